"""Steps worked out from the five charts. Each line: terrain; unit; options -> answer."""

from fractions import Fraction

import pytest

import terrain_analysis as ta

SHA = "super heavy artillery"
CASES = {
    "barbarossa": [
        ("Sand", "motorized", {"weather": "Frost"}, 3),
        ("Sand", "non-motorized", {"when": "orange MA"}, 3),
        ("Mountains+Woods", "motorized", {"weather": "Arctic", "when": "soviet armor"}, 5),
        ("Marsh+Canal", "tracked", {"weather": "mud"}, 5),
        ("Minor Road+Woods", "motorized", {}, 1),
        ("Minor Road+Woods", "motorized", {"weather": "Mud"}, 3),
        ("Minor Road+Town", "foot", {}, "1/2"),
        ("Minor Road+Mountains", "motorized", {"weather": "Mud"}, 4),
        ("Main Road+Hills+Woods+Strongpoint", "foot", {}, "3/2"),
        ("Main Road+River", "foot", {}, "3/2"),
        ("Main Road+Railroad+Woods", "foot", {}, "1/2"),
        ("Railroad+Hills+Woods+Major River", "foot", {}, 2),
        ("Bridges+Major River", "foot", {"weather": "Mud"}, 2),
        ("Motorway+Hills", "foot", {"when": "axis"}, 2),
        ("Motorway+Hills", "foot", {"when": ["axis", "green MA"]}, "1/2"),
        ("Motorway+Hills", "foot", {"when": "soviet"}, "1/2"),
        ("Motorway", "foot", {"when": ["axis", SHA]}, 1),
        ("Main Road", "motorized", {"when": SHA, "weather": "Frost"}, 1),
        ("Minor Road+Hills", "motorized", {"when": SHA}, 1),
        ("Minor Road", "motorized", {"when": SHA, "weather": "Snow"}, "prohibited"),
        ("Minor Road", "motorized", {"when": [SHA, "lingering mud"]}, "prohibited"),
        ("Major River", "foot", {"when": "artillery", "weather": "Snow"}, "prohibited"),
        ("Major River+Railroad", "foot", {"when": "artillery"}, 1),
        ("Woods", "foot", {"when": "lingering mud"}, "unknown"),
        ("Alpine", "motorized", {"weather": "Frost"}, "prohibited"),
        ("Alpine+Railroad", "motorized", {"weather": "Frost"}, 3),
        ("Swamp+Railroad", "motorized", {}, "unknown"),
        ("Swamp+Minor Road", "motorized", {}, 1),
        ("Fortified Belt+Strongpoint", "foot", {}, 2),
        ("Brest-Litovsk Citadel", "foot", {"when": "axis"}, 2),
        ("Brest-Litovsk Citadel", "foot", {"when": "soviet"}, 1),
        ("Inland Sea/Lake (hex)", "foot", {"weather": "Snow"}, 2),
        ("Inland Sea/Lake (hexside)+Main Road", "foot", {}, "prohibited"),
        ("Sea", "foot", {"when": "flotilla"}, "unknown"),
        ("City", "motorized", {"weather": "Mud"}, "1/2"),
        ("City+Minor Road", "motorized", {"weather": "Snow"}, "1/2"),
        ("City+Main Road", "motorized", {"when": SHA}, 1),
        ("Inland Sea/Lake+Hills", "foot", {"weather": "Snow"}, 3),
    ],
    "grand-europa": [
        ("Rough", "Mtn", {"weather": "Frost"}, 1),
        ("Rough", "Mtn", {"weather": "Rain"}, 3),
        ("Clear", "Sleigh", {"weather": "Snow"}, 1),
        ("Clear", "Cav", {"weather": "Winter"}, 2),
        ("Mountain", "Mtn", {"weather": "Snow"}, 3),
        ("Mountain", "High Mtn", {}, 2),
        ("Double Escarpment", "Art", {}, "prohibited"),
        ("Double Escarpment", "Cav", {}, 4),
        ("Double Escarpment", "Mtn", {}, 3),
        ("Karst", "High Mtn", {}, 4),
        ("Karst", "High Mtn", {"when": "frozen"}, 5),
        ("Karst", "Mtn", {"when": "frozen"}, "prohibited"),
        ("High Mtn Pass", "Mtn", {}, 7),
        ("Great River or All-Sea/Lake", "Amph", {}, 5),
        ("Great River or All-Sea/Lake", "Other", {"when": "frozen"}, 1),
        ("River/Canal", "Other", {"when": "frozen", "weather": "Winter"}, 2),
        ("Seasonal River", "Other", {"when": "frozen"}, 1),
        ("All-Sea", "Other", {}, "unknown"),
        ("Track+Clear", "Other", {}, 1),
        ("Track+Mountain+Wadi", "Other", {}, 3),
        ("Track+Forest", "Mot", {"weather": "Winter"}, 5),
        ("Track+Forest", "Mot", {"weather": "Snow"}, 6),
        ("Track+Mountain", "Mot", {"weather": "Winter"}, "prohibited"),
        ("All-Weather Road+Mountain", "Mot", {"weather": "Winter"}, 3),
        ("Fair-Weather Road+Forest", "Mot", {}, 1),
        ("Fair-Weather Road+Forest", "Mot", {"weather": "Mud"}, 5),
        ("Fair-Weather Road+Forest", "Mot", {"weather": "Snow"}, 6),
        ("Winter Road+Forest", "Mot", {"weather": "Snow"}, 3),
        ("Winter Road+Forest", "Mot", {"weather": "Winter"}, 5),
        ("Seasonal Swamp", "Cav", {"when": "March"}, 2),
        ("Seasonal Swamp", "Mot", {"when": "Jul-Oct"}, 1),
        ("Special Swamp", "Mot", {}, 1),
        ("Special Swamp", "Mot", {"when": "dams blown"}, 6),
        ("Special Seasonal Swamp", "Mot", {"when": ["dams blown", "August"]}, 1),
        ("Filling Reservoir", "Other", {"when": "filled"}, "prohibited"),
        ("Great City", "Mot", {"weather": "Mud"}, 4),
        ("Mountain (hexside)+Woods", "Other", {}, 3),
        ("Bridge+River/Canal", "Other", {}, 1),
        ("Railroads", "Other", {}, "unknown"),
        ("Woods", "Cav", {"weather": "Clear or Frost Weather"}, 1),
        ("All-Weather Road+Sand", "Mot", {"weather": "Mud"}, 3),
    ],
    "asl": [
        ("Grain", "Truck", {"when": "out of season"}, 4),
        ("Brush", "Truck", {"weather": "Deep Snow"}, 4),
        ("Gully", "Infantry", {}, 2),
        ("Gully+Woods", "Infantry", {}, 4),
        ("Gully+Brush", "Halftrack", {}, 5),
        ("Shellholes", "Infantry", {"when": "using shellholes"}, 2),
        ("Shellholes+Road", "Truck", {}, "9/2"),
        ("Stream", "Cavalry", {"when": "shallow"}, 3),
        ("Stream", "Truck", {"when": "deep"}, 10),
        ("Stream-Orchard", "Infantry", {"when": ["deep", "in stream"]}, 4),
        ("Stream-Orchard", "Motorcycle", {"when": ["deep", "in stream"]}, "prohibited"),
        ("Stream-Woods", "Truck", {"allowance": 24}, 24),
        ("Stream-Woods", "Truck", {"when": "in stream"}, 10),
        ("Stream-Woods", "Fully Tracked", {"when": "half", "allowance": 14}, 10),
        ("Woods", "Fully Tracked", {"when": "half", "allowance": 13}, "13/2"),
        ("Woods+Road", "Motorcycle", {}, "1/2"),
        ("Woods+Road+Wreck", "Halftrack", {}, "1/2+2"),
        ("Road Sunken+Road+Wreck", "Truck", {}, "1/2+4"),
        ("Road+Bridge+Stream", "Truck", {"when": "buttoned up"}, 1),
        ("Road+Bridge+Water Obstacle", "Infantry", {}, 1),
        ("Road+Crag", "Truck", {}, "prohibited"),
        ("Road+Wire", "Truck", {}, "9/2"),
        ("Wall+Hill+Woods", "Infantry", {"climb": 1}, 5),
        ("Woods", "Cavalry", {"climb": 1}, 8),
        ("Hill", "Halftrack", {"climb": 2}, 9),
        ("Hill", "Infantry", {}, 1),
        ("Hillside Wall/Hedge", "Infantry", {}, 2),
        ("Hillside Wall/Hedge", "Halftrack", {}, "unknown"),
        ("Hillside Wall/Hedge", "Halftrack", {"when": "hedge"}, 3),
        ("Hillside Wall/Hedge", "Halftrack", {"when": "wall"}, "prohibited"),
        ("Cactus Hedge", "Armored Car", {}, 6),
        ("Cactus Hedge", "Infantry", {"allowance": 4}, 4),
        ("Marsh", "Infantry", {"when": "mudflat"}, 2),
        ("Marsh", "Truck", {"when": "mudflat"}, "prohibited"),
        ("Graveyard", "Truck", {"when": "grave road"}, 1),
        ("Graveston", "Truck", {}, "prohibited"),
        ("Entrenchment", "Halftrack", {"when": "trench"}, "prohibited"),
        ("Pillbox+Brush", "Infantry", {"when": "beneath"}, 3),
        ("Tower hex", "Infantry", {"when": "tower location", "climb": 2}, 2),
        ("Trench", "Truck", {}, "prohibited"),
        ("Entrenchment", "Truck", {}, 8),
        ("Mudflat", "Cavalry", {}, 2),
        ("Tower Location", "Fully Tracked", {}, "unknown"),
        ("Cliff", "Infantry", {}, "unknown"),
        ("Wall", "Motorcycle", {"when": "pushed"}, "unknown"),
    ],
    "dead-of-winter": [
        ("Road+Cedars", "Artillery", {"when": "march order"}, "1/2"),
        ("Pike+Up Steep Slope", "Cavalry", {"when": "march"}, "7/3"),
        ("Ford A+Stream+Woods", "Artillery", {}, 5),
        ("Bridge+River", "Cavalry", {"when": "attack order"}, "prohibited"),
        ("Ford A+Stream", "Artillery", {"when": "attack order"}, 4),
        ("Pike+River", "Infantry", {}, "prohibited"),
        ("Railroad+Woods", "Cavalry", {}, 1),
        ("Breastworks+Down Gradual Slope", "horse", {}, 3),
    ],
    "terrain-key": [
        ("Hedge+Town", "Command unit", {}, 1),
        ("Hedge+Stream", "Cavalry", {}, 3),
        ("trail+Woods", "foot", {}, 1),
        ("Change facing", "Infantry", {}, 1),
        ("Change facing+Woods", "artillery", {}, 3),
        ("Change formation", "Infantry", {}, "unknown"),
        ("Change formation+Change facing", "artillery", {}, 1),
    ],
}


@pytest.mark.parametrize(
    ("game", "terrain", "unit", "options", "answer"),
    [(game, *case) for game, cases in CASES.items() for case in cases],
    ids=str,
)
def test_step(charts, game, terrain, unit, options, answer):
    move = ta.move_cost(charts[game], terrain.split("+"), unit=unit, **options)
    if answer in ("prohibited", "unknown"):
        assert (move.outcome, move.cost) == (answer, None)
    else:
        assert (move.outcome, move.cost) == ("allowed", sum(map(Fraction, str(answer).split("+"))))


@pytest.mark.parametrize(
    ("game", "terrain", "unit", "when", "word", "happens"),
    [
        ("asl", "Vineyard", "Truck", (), "bog", True),
        ("asl", "Vineyard+Road", "Truck", (), "bog", False),
        ("asl", "Shellholes", "Motorcycle", (), "wreck check", True),
        ("asl", "Stream", "Infantry", "deep", "cx", True),
        ("asl", "Stream", "Infantry", (), "cx", False),
        ("asl", "Stream-Woods", "Truck", (), "minimum move", True),
        ("asl", "Hedge", "Motorcycle", (), "pushed", True),
        ("asl", "Bridge", "Infantry", (), "only by road", True),
        ("asl", "Woods", "Infantry", (), "only by road", False),
        ("dead-of-winter", "Cedars", "Artillery", (), "automatic disorder", True),
        ("dead-of-winter", "Cedars", "Cavalry", (), "automatic", False),
        ("dead-of-winter", "Cedars+Pike", "Cavalry", (), "disorder", False),
        ("terrain-key", "Hedge", "Infantry", (), "disorder", False),
        ("terrain-key", "Hedge", "Infantry", "minimum fire zone", "disorder", True),
    ],
)
def test_effects(charts, game, terrain, unit, when, word, happens):
    move = ta.move_cost(charts[game], terrain.split("+"), unit=unit, when=when)
    assert (word in " ".join(move.effects).casefold()) == happens


def test_a_share_has_no_cost_until_there_is_an_allowance(charts):
    move = ta.move_cost(charts["asl"], "Rubble", unit="tracked")
    assert (move.outcome, move.cost, move.allowance_share) == ("allowed", None, Fraction(1, 2))
    assert "½ of the allowance" in repr(move)


def test_the_receipt_cites_cells_and_footnotes(charts):
    move = ta.move_cost(charts["barbarossa"], ["Woods", "Sand"], unit="motorized")
    assert [(step.cost, step.raw) for step in move.steps] == [(2, "2 (a)"), (1, None), (2, "+1 (b) +2 (b)")]
    assert move.steps[1].source == "note (a)"
    assert move.steps[0].source in set(charts["barbarossa"].cells.source)
    assert move.status == "read"


def test_a_conflict_shows_on_the_receipt(charts):
    move = ta.move_cost(charts["barbarossa"], "Alpine", unit="foot", weather="snow")
    assert (move.cost, move.status) == (3, "inferred")
    assert "Prohibited" in move.steps[0].doubt
    assert "Unsure" in repr(move)
    assert "Unsure" in move._repr_html_()


@pytest.mark.parametrize(
    ("game", "terrain", "unit", "options"),
    [
        ("barbarossa", "Alpine+Main Road", "motorized", {}),
        ("barbarossa", "City+Main Road", "motorized", {"weather": "Mud"}),
        ("asl", "Shellholes+Woods", "Infantry", {}),
        ("asl", "Road+Building Stone", "Fully Tracked", {}),
        ("asl", "Road Elevated", "Infantry", {"climb": 1}),
    ],
)
def test_what_the_chart_leaves_open_is_unsure(charts, game, terrain, unit, options):
    assert ta.move_cost(charts[game], terrain.split("+"), unit=unit, **options).status == "inferred"


def test_not_applicable_is_not_the_same_as_not_stated(charts):
    assert ta.move_cost(charts["terrain-key"], "Change facing", unit="Skirmish").reason == "not_applicable"
    assert ta.move_cost(charts["asl"], "Railroads", unit="Truck").reason == "not_stated"


@pytest.mark.parametrize(
    ("terrain", "options", "message"),
    [
        ("Wods", {}, "Nearest: Woods"),
        (["Hills", "Marsh"], {}, "only one"),
        ([], {}, "at least one terrain"),
        ([3], {}, "list of names"),
        ("Clear", {"unit": "Camel"}, "non-motorized"),
        ("Clear", {"unit": None}, "Say which unit"),
        ("Clear", {"weather": "Fog"}, "Frost"),
        ("Clear", {"weather": "Lingering Mud"}, "is a condition here"),
        ("Clear", {"when": "mud"}, "is a weather here"),
        ("Clear", {"when": "sovet armor"}, "Nearest: soviet armor"),
        ("Clear", {"when": ["axis", "soviet armor"]}, "cannot both hold"),
        ("Clear", {"allowance": -1}, "above 0"),
        ("Clear", {"allowance": float("nan")}, "above 0"),
        ("Clear", {"climb": 0.5}, "whole number"),
    ],
)
def test_mistakes_say_what_is_valid(charts, terrain, options, message):
    with pytest.raises(ta.ChartError, match=message):
        ta.move_cost(charts["barbarossa"], terrain, **{"unit": "foot", **options})


def test_one_game_at_a_time(charts):
    with pytest.raises(ta.ChartError, match="Pick one"):
        ta.move_cost(charts, "Clear", unit="foot")
    with pytest.raises(ta.ChartError, match="no weather 'mud'"):
        ta.move_cost("dead-of-winter", "Clear", unit="foot", weather="mud")
