"""A chart with no profile."""

from fractions import Fraction

import pytest

import terrain_analysis as ta

CHART = """Terrain\tFoot MP\tMotor MP\tCombat
Clear\t1\t2\tNo effect
Woods\t+1\t+2 (a)\t1 column left
Hills\t2\t3\t1 column left
Swamp\t3\tP\tDefender doubled
Upslope\tx2\tx2\tNo effect
Road\t1/2\t1/3\tNo effect
Stream\t+1\t+2\tNo effect
River\tP\tP\tAttacker halved
Bridge\t+0\t+0\tAttacker halved
Ford\t+2\tP\tAttacker halved

P = Prohibited
(a) Costs 1 more for towed guns.
"""


@pytest.fixture(scope="module")
def game():
    return ta.read(text=CHART)


@pytest.mark.parametrize(
    ("terrain", "unit", "answer"),
    [
        ("Hills+Woods+Stream", "foot", 4),
        ("Road+Hills+Woods", "Motor", Fraction(1, 3)),
        ("Road+Stream", "foot", Fraction(3, 2)),
        ("Road+Bridge+River", "foot", Fraction(1, 2)),
        ("Ford+River", "foot", 3),
        ("Ford+Bridge+River", "Motor", 2),
        ("Upslope+Hills+Stream", "foot", 5),
        ("Ford+River", "Motor", None),
        ("Road+River", "foot", None),
        ("Road+Swamp", "Motor", None),
    ],
)
def test_steps(game, terrain, unit, answer):
    move = ta.move_cost(game, terrain.split("+"), unit=unit)
    assert (move.outcome, move.cost) == ("prohibited" if answer is None else "allowed", answer)


def test_a_footnote_for_other_units_is_shown(game):
    move = ta.move_cost(game, "Woods", unit="Motor")
    assert (move.cost, move.status) == (4, "read")
    assert any("towed guns" in note for note in move.notes)


def test_shifts_add_and_factors_multiply(game):
    assert ta.defense(game, ["Hills", "Woods"]).shift == -2
    result = ta.defense(game, ["Swamp", "River"])
    assert (result.attack_multiplier, result.defense_multiplier) == (Fraction(1, 2), 2)


def test_a_bridge_does_not_halve_the_attack_a_second_time(game):
    assert ta.defense(game, ["Bridge", "River"]).attack_multiplier == Fraction(1, 2)


def test_extras_alone_are_no_price():
    game = ta.read(text="Terrain\tMovement\nClear\tNo effect\nWoods\t+1\nRiver\t+2\n")
    assert ta.move_cost(game, "Woods").outcome == "unknown"


def test_a_unit_that_may_not_use_a_ford_can_wade_a_stream(game):
    assert ta.move_cost(game, ["Ford", "Stream"], unit="Motor").cost == 4


def test_a_reduction_stops_at_its_printed_limit():
    game = ta.read(text="Terrain\tMovement\nClear\t1\nWoods\t2\nHills\t4\nTrail\t-1 MP, not below 2 MPs\n")
    assert [ta.move_cost(game, [hex_, "Trail"]).cost for hex_ in ("Clear", "Woods", "Hills")] == [1, 2, 3]


def test_a_reduction_does_not_make_a_step_free():
    game = ta.read(text="Terrain\tMovement\nClear\t1\nWoods\t2\nHills\t3\nTrail\t-1 MP\n")
    assert ta.move_cost(game, ["Woods", "Trail"]).cost == 1
    assert ta.move_cost(game, "Trail").outcome == "unknown"


def test_a_bridge_with_a_whole_cost_is_not_priced_as_clear_ground():
    game = ta.read(text="Terrain\tWheeled MP\nClear\t2\nWoods\t3\nRoad\t1\nBridge\t1\n")
    assert ta.move_cost(game, "Bridge", unit="wheeled").cost == 1


def test_the_bonus_of_clear_ground_does_not_leak_into_other_terrain():
    game = ta.read(
        text="Terrain\tMovement\tCombat\nClear\t1\tAttacker x2\nWoods\t2\tAttacker x1\n"
        "Town\tOT\tAttacker x1/2\nRoad\t1/2\tOT\n\nOT = Other terrain in hex"
    )
    town = ta.defense(game, "Town")
    assert (town.attack_multiplier, town.status) == (Fraction(1, 2), "inferred")
    assert ta.defense(game, "Road").attack_multiplier == 2


def test_an_effect_on_armor_does_not_hide_the_main_modifier():
    game = ta.read(
        text="Terrain\tMovement\tCombat\nClear\t1\tNone\nHills\t2\t+1 DRM\n"
        "City\t1\t+1 DRM (Axis Defender) +2 DRM (Soviet Defender); Attacking Armor halved\n"
    )
    city = ta.defense(game, "City")
    assert (city.drm, city.status) == (1, "inferred")


def test_chart_text_stays_text_on_a_receipt():
    game = ta.read(text='Terrain,Foot MP\nClear,1\nWoods,2\n"Bog <3 & co",3\n')
    assert "Bog &lt;3 &amp; co" in ta.move_cost(game, "Bog <3 & co", unit="foot")._repr_html_()


@pytest.mark.parametrize(
    ("cell", "costs"),
    [
        ("1 in clear, 2 in woods", {"Clear": 1, "Woods": 2}),
        ("Clear 1, Mountain 2", {"Clear": 1, "Mountain": 2}),
        ("Clear: 1; Woods: 2", {"Clear": 1, "Woods": 2}),
        ("1 (2 in bog)", {"Clear": 1, "Woods": 1, "Swamp": 2}),
        ("1 (P in swamp)", {"Woods": 1, "Swamp": None}),
        ("1 in clear, OT in woods", {"Clear": 1, "Woods": 3}),
        ("1/2 in clear; 1 in other terrain", {"Clear": Fraction(1, 2), "Swamp": 1}),
        ("2 in woods, marsh or hills; otherwise 1", {"Woods": 2, "Swamp": 2, "Mountain": 1}),
    ],
)
def test_a_route_priced_by_the_terrain_that_it_crosses(cell, costs):
    chart = ta.read(text=f"Terrain\tMP\nClear\t1\nWoods\t3\nSwamp\t4\nMountain\t5\nTrail\t{cell}\n")
    moves = {terrain: ta.move_cost(chart, [terrain, "Trail"]) for terrain in costs}
    assert {terrain: move.cost for terrain, move in moves.items()} == costs
    assert {move.status for move in moves.values()} == {"read"}


@pytest.mark.parametrize(
    ("cell", "terrain"), [("1 in clear, 2 in woods", "Swamp"), ("1 (2 in forest)", "Woods")]
)
def test_a_route_in_terrain_that_its_cell_does_not_name_is_flagged(cell, terrain):
    chart = ta.read(text=f"Terrain\tMP\nClear\t1\nWoods\t3\nSwamp\t4\nTrail\t{cell}\n")
    assert ta.move_cost(chart, [terrain, "Trail"]).status == "inferred"
