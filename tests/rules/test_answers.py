"""Answers that must not mislead, and what a receipt must say."""

import pytest

import terrain_analysis as ta
from terrain_analysis.output.printed import grids

TRAIL = "Terrain\tFoot\tTank\tDRM\nClear\t1\t1\t0\nWoods\t2\t3\t+1\nSwamp\t3\tP\t+1\nTrail\t1/2\tP\tOT\n"


def test_a_unit_ignores_a_route_that_it_may_not_use():
    game = ta.read(text=TRAIL)
    moves = {name: ta.move_cost(game, [name, "Trail"], unit="Tank") for name in ("Clear", "Woods", "Swamp")}
    assert {name: move.cost for name, move in moves.items()} == {"Clear": 1, "Woods": 3, "Swamp": None}
    assert moves["Clear"].status == "read"
    assert ta.move_cost(game, "Trail", unit="Tank").outcome == "prohibited"


@pytest.mark.parametrize(
    ("game", "word", "column"),
    [
        ("barbarossa", "infantry", "non-motorized"),
        ("barbarossa", "Tanks", "motorized"),
        ("asl", "armor", "Fully Tracked"),
        ("grand-europa", "infantry", "Other"),
    ],
)
def test_a_plain_word_stands_for_its_class(charts, game, word, column):
    assert ta.move_cost(charts[game], "Woods", unit=word).unit == column


def test_special_troops_do_not_stand_for_their_class(charts):
    with pytest.raises(ta.ChartError, match="no unit 'ski'"):
        ta.move_cost(charts["barbarossa"], "Woods", unit="ski")


def test_a_tank_attacks_as_armor(charts):
    assert ta.defense(charts["barbarossa"], "Mountains", unit="tank").attack_multiplier == 0.5


@pytest.mark.parametrize("weather", ["Mud", "Rain", "Winter"])
@pytest.mark.parametrize("ground", ["Clear", "Woods", "Forest"])
def test_a_paved_road_is_never_dearer_than_a_track(charts, ground, weather):
    road, track = (
        ta.move_cost(charts["grand-europa"], [ground, route], unit="Mot", weather=weather)
        for route in ("All-Weather Road", "Track")
    )
    assert road.cost <= track.cost
    assert road.status == "inferred"


def test_a_figure_leads_to_the_full_text_of_its_notes_and_no_others(charts):
    game = charts["barbarossa"]
    assert "apart from Soviet Armor" in " ".join(
        ta.move_cost(game, "Clear", unit="foot", weather="Mud").notes
    )
    assert ta.move_cost(game, "Clear", unit="foot", weather="Dry").notes == ()
    assert "Only Soviet defenders gain" in repr(ta.defense(game, "Fortified Belt"))
    assert "FFMO" not in repr(ta.move_cost(charts["asl"], "Open Ground", unit="Infantry"))
    assert "cancels FFMO" in repr(ta.defense(charts["asl"], "Open Ground", when="FFMO"))


@pytest.mark.parametrize(("game", "said"), [("asl", "+1 DRM"), ("grand-europa", "-1 DRM")])
def test_a_modifier_says_whom_it_helps(charts, game, said):
    assert f"= {said} (helps the defender)" in repr(ta.defense(charts[game], "Woods"))


def test_a_slipped_heading_is_shown_over_its_cells(charts):
    boxes = {box.text: box for box in reversed(grids(charts["barbarossa"])[0])}
    assert boxes["Combat DRM or Effect"].column == boxes["+ 1 DRM"].column
    assert boxes["Snow/ Arctic"].column == boxes["Arctic"].column
    assert boxes["Snow/ Arctic"].status == "corrected"
