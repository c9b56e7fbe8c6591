"""Lines under a heading of their own, and other notes whose case stands elsewhere."""

import pytest
from footnoted import footnoted

import terrain_analysis as ta


def answer(game, terrain, unit="Foot", weather=None):
    move = ta.move_cost(game, terrain, unit=unit, weather=weather)
    return move.cost, move.status


@pytest.mark.parametrize(
    "lines",
    [
        "During mud turns:\n- Clear costs 2.\n- Woods cost 1 more.",
        "In mud the following apply:\n1. Clear costs 2.\n2. Woods cost 3.",
        "MUD\n• Clear costs 2\n• Woods cost 3",
        "Mud effects:\n- Clear costs 2.\n- Woods cost 3.\n\nSnow:\n- Woods cost 5.",
    ],
)
def test_a_list_holds_in_the_weather_of_its_heading(lines):
    game = footnoted("", lines)
    assert [answer(game, name) for name in ("Clear", "Woods")] == [(1, "read"), (2, "read")]
    assert [answer(game, name, weather="Mud") for name in ("Clear", "Woods")] == [(2, "read"), (3, "read")]


def test_a_list_holds_for_the_units_of_its_heading():
    game = footnoted("", "Mountain units:\nPay 1 in woods.")
    assert (answer(game, "Woods", "Mountain"), answer(game, "Woods")) == ((1, "read"), (2, "read"))


def test_a_list_ends_with_its_bullets():
    game = footnoted("", "Mud:\n- Clear costs 2.\nCavalry pays 3 in woods.")
    assert answer(game, "Woods", "Cavalry") == (3, "read")


def test_without_bullets_a_later_line_is_unsure_in_every_weather():
    game = footnoted("", "Mud:\nClear costs 2.\n\nMotorized units pay 5 in woods.")
    assert answer(game, "Clear", weather="Mud") == (2, "read")
    assert answer(game, "Woods", "Motorized", "Mud") == (5, "inferred")
    assert answer(game, "Woods", "Motorized") == (3, "inferred")


@pytest.mark.parametrize("heading", ["Optional rules:", "In the 1943 scenario:"])
def test_a_heading_that_is_not_understood_leaves_the_printed_figure_unsure(heading):
    game = footnoted("", f"{heading}\nMotorized units pay 5 in woods.")
    assert answer(game, "Woods", "Motorized") == (3, "inferred")


@pytest.mark.parametrize("heading", ["Notes:", "Movement:", "Special rules:"])
def test_a_heading_that_names_no_case_limits_nothing(heading):
    game = footnoted("", f"{heading}\nCavalry pays 3 in woods.\nMotorized units pay 5 in woods.")
    assert answer(game, "Woods", "Motorized") == (5, "read")


def test_a_line_that_contradicts_the_table_is_unsure_and_one_that_repeats_it_is_not():
    game = footnoted("", "Turns 5 to 8 are wet. Towns cost 1. Woods cost 5.\nClear costs 1.")
    assert (answer(game, "Woods")[1], answer(game, "Clear")) == ("inferred", (1, "read"))


def test_a_figure_in_brackets_may_be_the_mark_of_a_numbered_note():
    game = ta.read(text="Terrain,Foot MP,Tank MP\nClear,1,1\nWoods,2,6 (1)\nMarsh,3,4\n\n1. Doubled in mud.")
    assert (answer(game, "Woods", "Tank"), answer(game, "Woods")) == ((6, "inferred"), (2, "read"))


@pytest.mark.parametrize(
    "note",
    [
        "In mud:\n- Foot pays 3.\n- Motorized pays 5.",
        "Motorized units pay 5 in\nMud.",
        "Motorized units pay 5.\nThis applies in mud only.",
    ],
)
def test_the_last_footnote_keeps_the_lines_that_go_on_with_it(note):
    game = footnoted("Woods", note)
    assert answer(game, "Woods", "Motorized") == (3, "read")
    assert answer(game, "Woods", "Motorized", "Mud") == (5, "read")
    assert answer(game, "Clear", "Motorized", "Mud") == (1, "read")


def test_a_list_holds_in_the_terrain_of_its_heading():
    game = footnoted("", "Woods:\n- Foot pays 3 in mud.")
    assert [answer(game, name, weather="Mud") for name in ("Clear", "Woods")] == [(1, "read"), (3, "read")]


@pytest.mark.parametrize(
    ("marked", "note"),
    [
        ("", "Woods are dense. Foot pays 3."),
        ("Woods", "Foot pays 3 and motorized pays 5 when it is muddy."),
        ("Woods", "Foot pays 3, and motorized pays 5. This applies in mud only."),
    ],
)
def test_a_price_whose_limits_may_stand_in_other_words_is_unsure(marked, note):
    assert answer(footnoted(marked, note), "Woods")[1] == "inferred"


def test_a_line_that_opens_with_an_exception_is_no_part_of_the_footnote_before_it():
    game = footnoted("Woods", "Cavalry pays 3.\nExcept for ski units, all units pay 1 more per hex in snow.")
    assert answer(game, "Clear", weather="Snow") == (2, "read")
