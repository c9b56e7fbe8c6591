from fractions import Fraction

import pytest

import terrain_analysis as ta
from terrain_analysis.model.dice import die_swing

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)


@pytest.mark.parametrize(
    ("game", "terrain", "options", "drm", "attack"),
    [
        ("barbarossa", "Hills+River+Strongpoint", {}, 3, 1),
        ("barbarossa", "Hills+River", {"when": "not all across"}, 1, 1),
        ("barbarossa", "Hills+River", {"weather": "Arctic"}, 1, 1),
        ("barbarossa", "Mountains", {}, 2, 1),
        ("barbarossa", "Mountains+Major River", {"unit": "Armor"}, 2, QUARTER),
        ("barbarossa", "Mountains", {"unit": "tracked"}, 2, HALF),
        ("barbarossa", "Major City", {"when": "Soviet defender"}, 2, 1),
        ("barbarossa", "Major City", {"when": ["axis", "engineers"]}, 1, 1),
        ("barbarossa", "Major City", {"when": "Axis defender"}, 1, 1),
        ("barbarossa", "Town", {"weather": "Mud", "when": "engineers"}, 0, 1),
        ("barbarossa", "Fortified Belt+Hills", {"when": "Soviet defender"}, 2, 1),
        ("barbarossa", "Fortified Belt+Hills", {"when": "Axis defender"}, 1, 1),
        ("barbarossa", "Fortified Belt", {}, 1, 1),
        ("barbarossa", "Fortified Belt+Major City", {}, 3, 1),
        ("barbarossa", "City+Strongpoint", {"when": "engineers"}, 1, 1),
        ("barbarossa", "Fortified Line", {"when": ["engineers", "not all across"]}, 0, 1),
        ("barbarossa", "Brest-Litovsk Citadel", {"when": ["axis", "engineers"]}, 0, 1),
        ("barbarossa", "Fortified Island", {}, 1, 1),
        ("barbarossa", "Swamp", {}, 0, 1),
        ("barbarossa", "Swamp", {"weather": "Frost"}, 0, 1),
        ("barbarossa", "Swamp", {"when": "attacking from"}, 0, HALF),
        ("barbarossa", "Bridges+River", {}, 1, 1),
        ("grand-europa", "Mountain", {"unit": "Mtn"}, -2, 1),
        ("grand-europa", "Mountain", {"unit": "foot"}, -2, HALF),
        ("grand-europa", "Mountain", {"unit": "GS"}, -2, HALF),
        ("grand-europa", "Mountain", {"unit": "High Mtn"}, -2, 1),
        ("grand-europa", "Major River", {"unit": "Amphibious"}, 0, HALF),
        ("grand-europa", "Major River", {"unit": "GS"}, 0, 1),
        ("grand-europa", "Forest", {}, -2, 1),
        ("grand-europa", "Forest", {"unit": "Mot"}, -2, HALF),
        ("grand-europa", "Forest", {"unit": "artillery"}, -2, 1),
        ("grand-europa", "Woods+Major River", {}, -1, QUARTER),
        ("grand-europa", "Woods+Major River", {"unit": "Amph"}, -1, HALF),
        ("grand-europa", "Woods+Major River", {"when": "frozen"}, -1, 1),
        ("grand-europa", "Great River or All-Sea/Lake", {"unit": "Art"}, 0, QUARTER),
        ("grand-europa", "Great City", {"when": "Ax/Svt"}, -2, HALF),
        ("grand-europa", "Major City", {"when": "Ax/Svt", "unit": "Eng"}, -1, 1),
        ("grand-europa", "Escarpment", {}, 0, HALF),
        ("grand-europa", "Escarpment", {"when": "down"}, 0, 1),
        ("grand-europa", "Seasonal River", {"when": "August"}, 0, 1),
        ("grand-europa", "Seasonal River", {"when": "frozen"}, 0, 1),
        ("grand-europa", "Seasonal Swamp", {}, -1, 1),
        ("grand-europa", "Seasonal Swamp", {"when": "Jul-Oct"}, 0, 1),
        ("grand-europa", "Coastal or Lake Cliffs", {}, 0, 1),
        ("grand-europa", "Coastal or Lake Cliffs", {"when": "amphibious landing"}, 0, HALF),
        ("asl", "Woods", {"when": "indirect"}, -1, 1),
        ("asl", "Wall+Woods", {}, 2, 1),
        ("asl", "Wall+Building Stone", {}, 3, 1),
        ("asl", "Hedge", {"when": "indirect"}, 0, 1),
        ("asl", "Building Stone", {"when": "indirect"}, 3, 1),
        ("asl", "Building Stone", {"when": ["indirect", "level above"]}, 4, 1),
        ("asl", "Open Ground", {}, 0, 1),
        ("asl", "Road", {"when": "FFMO"}, -1, 1),
        ("asl", "Open Ground", {"when": ["FFMO", "height advantage"]}, 1, 1),
        ("asl", "Hill+Building Wooden", {"when": "height advantage"}, 2, 1),
        ("asl", "Railroads", {"when": "FFMO"}, -1, 1),
        ("asl", "Roadblock+Open Ground", {"when": "FFMO"}, 2, 1),
        ("asl", "Bridge", {"when": "FFMO"}, 1, 1),
        ("asl", "Bridge", {"when": ["FFMO", "along road"]}, -1, 1),
        ("asl", "Bridge", {"when": ["indirect", "along road"]}, 1, 1),
        ("asl", "Hillside Wall/Hedge", {"when": "indirect"}, 1, 1),
        ("asl", "Rubble", {"when": "stone"}, 3, 1),
        ("asl", "Hillside Wall/Hedge", {"when": ["hedge", "indirect"]}, 0, 1),
        ("asl", "Cliff+Woods", {}, 1, 1),
        ("dead-of-winter", "Town+Stream", {"unit": "Shock"}, -3, 1),
        ("dead-of-winter", "Town+Stream", {"unit": "Fire"}, -1, 1),
        ("dead-of-winter", "Pike+Woods", {"unit": "Shock"}, -1, 1),
        ("dead-of-winter", "Bridge+River", {"unit": "Shock"}, -2, 1),
    ],
    ids=str,
)
def test_figures(charts, game, terrain, options, drm, attack):
    result = ta.defense(charts[game], terrain.split("+"), **options)
    assert (result.outcome, result.drm, result.attack_multiplier) == ("allowed", drm, attack)


@pytest.mark.parametrize(
    ("game", "terrain", "options", "outcome"),
    [
        ("dead-of-winter", "River", {"unit": "Shock"}, "prohibited"),
        ("barbarossa", "Alpine", {"weather": "Snow"}, "prohibited"),
        ("barbarossa", "Swamp", {"weather": "Frost", "unit": "Artillery Support"}, "unknown"),
        ("grand-europa", "High Mtn Pass", {}, "prohibited"),
        ("grand-europa", "Fortifications", {}, "unknown"),
        ("asl", "Stream-Woods", {}, "unknown"),
        ("asl", "Pillbox", {}, "unknown"),
        ("terrain-key", "Woods", {}, "unknown"),
    ],
)
def test_no_figures(charts, game, terrain, options, outcome):
    result = ta.defense(charts[game], terrain, **options)
    assert (result.outcome, result.drm, result.attack_multiplier) == (outcome, None, None)


def test_what_hits_others_is_among_the_effects(charts):
    effects = ta.defense(charts["barbarossa"], "City").effects
    assert {
        "attack ×½ for Armor",
        "NO CAB",
        "-1 DRM, which helps the attacker (only if engineer effects)",
    } <= set(effects)


def test_the_citadel_doubles_a_soviet_defender(charts):
    result = ta.defense(charts["barbarossa"], "Brest-Litovsk Citadel", when="Soviet defender")
    assert (result.drm, result.defense_multiplier) == (1, 2)


def test_an_assumed_side_is_flagged(charts):
    assert ta.defense(charts["barbarossa"], "Major City").status == "inferred"
    assert ta.defense(charts["barbarossa"], "Fortified Belt").status == "inferred"
    assert ta.defense(charts["barbarossa"], "Major City", when="Axis defender").status == "read"


def test_an_unknown_attacker_gets_the_valid_ones(charts):
    with pytest.raises(ta.ChartError, match="Shock"):
        ta.defense(charts["dead-of-winter"], "Woods", unit="Melee")


@pytest.mark.parametrize(
    ("die", "modifier", "swing"),
    [("d10", 1, "1/10"), ("2d6", -3, "16/36"), ("3d6", 1, "27/216"), ("d6", 9, "1"), (None, 0, "0")],
)
def test_die_swing(die, modifier, swing):
    assert die_swing(die, Fraction(modifier)) == Fraction(swing)


@pytest.mark.parametrize(("printed", "total"), [("+75%", "defence +75%"), ("+2 strength", "defence +2")])
def test_a_total_keeps_the_unit_of_its_bonus(printed, total):
    game = ta.read(text=f"Terrain,MP,Defence bonus\nClear,1,None\nVillage,1,{printed}")
    assert f"  = {total}" in str(ta.defense(game, "Village")).splitlines()
