"""A footnote takes effect where words point at it."""

import pytest

import terrain_analysis as ta


def chart(name="Woods", foot="2", remark=""):
    rows = f"Terrain\tFoot MP\tTank MP\tNotes\nClear\t1\t1\t\n{name}\t{foot}\t3\t{remark}\nMarsh\t3\t4\t\n"
    return ta.read(text=rows + "\n1. Doubled in mud.\n2. Blocks line of sight.\n(a) Doubled in snow.")


def costs(game, weather):
    woods = game.terrains["terrain"][1]
    asked = ((woods, "Foot"), (woods, "Tank"), ("Marsh", "Foot"))
    moves = [ta.move_cost(game, terrain, unit=unit, weather=weather) for terrain, unit in asked]
    assert {move.status for move in moves} == {"read"}
    return [move.cost for move in moves]


@pytest.mark.parametrize(
    ("cell", "weather"),
    [
        ("2 (see note 1)", "Mud"),
        ("2; see notes 2 and 1", "Mud"),
        ("2 [Note 1]", "Mud"),
        ("2, see note a", "Snow"),
        ("2 see (a)", "Snow"),
    ],
)
def test_in_a_cell(cell, weather):
    assert costs(chart(foot=cell), weather) == [4, 3, 3]


@pytest.mark.parametrize(
    ("row", "weather"),
    [
        ({"name": "Woods (see note 1)"}, "Mud"),
        ({"remark": "See note 1"}, "Mud"),
        ({"remark": "1, 2"}, "Mud"),
        ({"remark": "(a)"}, "Snow"),
        ({"remark": "a"}, "Snow"),
    ],
)
def test_for_a_whole_row(row, weather):
    assert costs(chart(**row), weather) == [4, 6, 3]


@pytest.mark.parametrize("cell", ["2 (see 1.2)", "2 (see note 1.2)", "2 (see note 12)"])
def test_a_rule_of_the_rulebook_is_no_footnote(cell):
    assert chart(foot=cell).movement["marks"].isna().all()


@pytest.mark.parametrize(
    ("row", "unused"),
    [({"foot": "2 (see notes 1 and a)"}, 0), ({"remark": "a, 1"}, 0), ({"remark": "1"}, 1)],
)
def test_a_cited_note_is_not_reported_as_unused(row, unused):
    assert (ta.check(chart(**row))["code"] == "unused_mark").sum() == unused
