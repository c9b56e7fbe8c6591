"""Flattened rows whose cells are words, have wrapped or stood across several columns."""

import pytest

HEAD = "Terrain Foot Motor Combat\nClear 1 1 None\nHills 2 3 1L\n"


@pytest.mark.parametrize(
    ("row", "foot", "motor", "combat"),
    [
        ("Marsh 3 Prohibited Shift two columns left", 3, "prohibited", -2),
        ("Marsh +1 MP to enter +2 MP to enter Attacker halved", 1, 2, 0.5),
        ("Marsh Not allowed No effect", "prohibited", "prohibited", "none"),
        ("Marsh Prohibited", "prohibited", "prohibited", "prohibited"),
        ("Marsh 3 5 (2 if using a\ntrail)\nDefender doubled", 3, 5, 2),
    ],
)
def test_a_row_that_can_be_cut_in_one_way(read, row, foot, motor, combat):
    chart = read(f"{HEAD}{row}\nTown 1 1 2L")
    assert (chart.movement("Marsh"), chart.combat("Marsh")) == ({"Foot": foot, "Motor": motor}, {"": combat})


def test_a_lone_cost_may_have_stood_across_all_units(read):
    chart = read(f"{HEAD}Road 1/2 No effect\nMarsh 3 No effect")
    assert chart.movement("Road") == {"Foot": 0.5, "Motor": 0.5}
    assert chart.statuses("movement", "Marsh") == ["inferred", "inferred"]


def test_rows_go_on_after_wrapped_cells_and_strange_names(read):
    chart = read("""
        Terrain Movement Combat
        Clear 1 MP No effect
        Mt. Tabor 5 MP (foot only; see Case
        4.12)
        Shift 2 columns left
        Town 1 MP Shift 1 column left
        Marsh 3 MP No effect
    """)
    assert (chart.movement("Mt. Tabor"), chart.combat("Mt. Tabor")) == ({"": 5}, {"": -2})
    assert chart.movement("Marsh") == {"": 3}


def test_rows_go_on_after_a_label_that_looks_like_a_header(read):
    assert read(f"{HEAD}Other Features\nBridge +1 +2 1L").movement("Bridge") == {"Foot": 1, "Motor": 2}


def test_rule_numbers_are_no_costs(read):
    chart = read("Terrain Movement Combat\nClear 1 NE\nWoods [7.2] 2 1L\nTown 7.3 1 2L\nRailroad See 6.4 NE")
    assert [chart.movement(name)[""] for name in ("Woods", "Town", "Railroad")] == [2, 1, "text"]


def test_a_factor_with_a_space_in_it(read):
    assert read(f"{HEAD}Town 1 1 x 3").combat("Town") == {"": 3}


@pytest.mark.parametrize(
    "text",
    [
        "Clear Light Woods Town Marsh\nInfantry 1 2 1 3\nCavalry 1 3 2 4",
        "          Clear Woods Town Marsh\nInfantry    1     2    1     3\nCavalry     1     3    2     4",
    ],
)
def test_terrains_across_with_single_spaces(read, text):
    assert read(f"Costs\n\n{text}").movement("Marsh") == {"Infantry": 3, "Cavalry": 4}


def test_a_pipe_row_that_begins_with_a_picture(read):
    chart = read("| Terrain | MP |\n|---|---|\n![]()\nClear |\n1 |\n| Hills | 2 |\n![]()\nMarsh |\n3 |")
    assert [chart.movement(name)[""] for name in ("Clear", "Hills", "Marsh")] == [1, 2, 3]


def test_a_number_that_ends_a_name(read):
    assert read(f"{HEAD}Depth 2 4 P NE").movement("Depth 2") == {"Foot": 4, "Motor": "prohibited"}


def test_a_row_with_a_cost_too_many_is_doubted(read):
    rows = read(f"{HEAD}Marsh 2 4 P NE").rows("movement")[4:]
    assert [row["status"] for row in rows] == ["inferred", "inferred"]


def test_units_of_two_words_under_terrains(read):
    chart = read("Unit Clear Woods Marsh\nInfantry 1 2 2\nHeavy Cavalry 1 3 4\nHorse Artillery 1 4 P")
    assert chart.movement("Woods") == {"Infantry": 2, "Heavy Cavalry": 3, "Horse Artillery": 4}


def test_a_row_named_with_a_heading_word(read):
    chart = read("Terrain Movement Combat\nClear 1 0\nWoods 2 1L\nTown 1 -\nSupply Dump NE NE\nHills 2 1L")
    assert chart.movement("Supply Dump") == {"": "other_terrain"}


def test_open_as_an_answer_about_sight(read):
    cells = "Terrain|LOS|MP|DRM|Field|Open|1|0|Woods|Blocks|2|-1|Marsh|Open|3|0|Town|Blocks|1|-2"
    assert read(cells.replace("|", "\n")).movement("Marsh") == {"": 3}


def test_sentences_with_and(read):
    chart = read("""
        Clear terrain costs 1 MP and has no effect on combat.
        Woods cost 2 MP. Defenders are doubled.
        Lakes are impassable.
    """)
    assert (chart.movement("Clear terrain"), chart.movement("Lakes")) == ({"": 1}, {"": "prohibited"})
