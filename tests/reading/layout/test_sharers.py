"""Whose each figure is, where a cell has several."""

import pytest


@pytest.mark.parametrize(
    ("heading", "clear", "woods", "note", "expected"),
    [
        ("MF Foot / MP Heavy guns", "1 MF / 1 MP", "2 MF / 6 MP", "", {"Foot": 2, "Heavy guns": 6}),
        ("MP (Inf-Cav-Art)", "1-1-1", "2-3-P", "", {"Inf": 2, "Cav": 3, "Art": "prohibited"}),
        ("MP (Inf, Cav)", "1, 1", "2, 3", "", {"Inf": 2, "Cav": 3}),
        ("Foot (Mech) MP", "1 (1)", "2 (4)", "", {"Foot": 2, "Mech": 4}),
        ("MP (Mech)", "1", "2 (4)", "", {"": 2, "Mech": 4}),
        ("Dry [Mud] MP", "1 [2]", "2 [4]", "", {"Dry": 2, "Mud": 4}),
        ("MP", "1/1", "2/4", "Costs are shown as Leg/Mech.", {"Leg": 2, "Mech": 4}),
        (
            "MP",
            "1/1",
            "2/4",
            "The first is for foot, the second for light tanks.",
            {"foot": 2, "light tanks": 4},
        ),
        ("MP", "1", "2 (4)", "Figures in parentheses apply in mud.", {"": 2, "mud": 4}),
    ],
)
def test_each_gets_its_own_figure(read, heading, clear, woods, note, expected):
    chart = read(f"Terrain¦{heading}\nClear¦{clear}\nWoods¦{woods}\n\n{note}")
    assert chart.movement("Woods") == expected
    assert set(chart.statuses("movement", "Woods")) == {"read"}


def test_a_half_stays_a_half_where_brackets_part_the_figures(read):
    chart = read("Terrain¦Foot (Mech) MP\nClear¦1 (1)\nWoods¦2 (4)\nRoad¦1/2")
    assert chart.movement("Road") == {"": 0.5}


def test_a_pair_whose_note_is_not_understood_is_doubted(read):
    chart = read("Terrain¦MP\nClear¦1/1\nWoods¦2/4\n\nTanks ignore whichever comes first.")
    assert chart.statuses("movement", "Woods")[0] == "inferred"
