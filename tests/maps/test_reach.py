from fractions import Fraction

import pandas as pd
import pytest

import terrain_analysis as ta

pytestmark = pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")
STRIP = ta.HexMap.filled(1, 8)
SIDE = ("0101", "0102")
DRAFT = """Terrain\tFoot\tMotor
Open\t1\t1
Heavy Woods\t2\t4
Swamp\t3\tsee rule 9
Village\t1\t2
Creek hexside\t+1\t+2
Uphill hexside\t+1\t+3
Highway\t1/2\t1/3
"""


@pytest.fixture(scope="module")
def draft():
    return ta.read(text=DRAFT, name="draft")


def reach(hexmap, game, start="0101", **options):
    return ta.reach(hexmap, game, start, **options).set_index("hex")


def step(hexmap, game, unit="foot", **options):
    return ta.route(hexmap, game, *SIDE, unit=unit, allowance=20, **options).cost


def test_thirds_sum_exactly(charts):
    pike = ta.HexMap.filled(1, 40).with_route(["0101", "0140"], "Pike")
    found = reach(pike, charts["dead-of-winter"], unit="Infantry", when="march order", allowance=6)
    assert found.cost["0104"] == 1
    assert list(found.turns[["0101", "0119", "0120", "0137", "0138"]]) == [0, 1, 2, 2, 3]


def test_points_left_over_are_lost():
    found = reach(STRIP, "barbarossa", unit="motorized", weather="mud", allowance=5)
    assert (found.cost["0106"], found.turns["0106"]) == (15, 5)


def test_the_quickest_path_need_not_be_the_cheapest():
    # With 5 points a turn, steps of 3, 3 and 3 take three turns, and 2, 3, 2 and 3 take two.
    chart = ta.read(text="Terrain\tFoot\nClear\t1\nWoods\t2\nRough\t3\nLake\tP\n", name="plain")
    hexmap = ta.HexMap.filled(2, 4, "Lake").with_terrain(["0102", "0103", "0104", "0202"], "Rough")
    hexmap = hexmap.with_terrain(["0201", "0203"], "Woods").with_hexside(
        [("0102", "0202"), ("0102", "0201")], "Lake"
    )
    hexmap = hexmap.with_hexside([("0103", "0202"), ("0103", "0203")], "Lake")
    cheap = ta.route(hexmap, chart, "0101", "0104", unit="foot", allowance=5)
    quick = ta.route(hexmap, chart, "0101", "0104", unit="foot", allowance=5, by="turns")
    assert [(cheap.cost, cheap.turns), (quick.cost, quick.turns)] == [(9, 3), (10, 2)]
    assert "takes 2 turns" in cheap.notes[0]
    assert list(reach(hexmap, chart, unit="foot", allowance=5).loc["0104", ["cost", "turns"]]) == [9, 2]


def test_a_step_dearer_than_the_allowance_needs_the_minimum_move():
    asked = {"unit": "motorized", "allowance": 5}
    hexmap = STRIP.with_terrain("0103", "mountain")
    found = reach(hexmap, "grand-europa", **asked | {"unit": "Mot"})
    assert list(found.outcome[:4]) == ["reachable", "reachable", "too_dear", "too_dear"]
    assert found.cost[2:].isna().all() and found.turns[2:].isna().all()
    assert list(reach(hexmap, "grand-europa", unit="Mot", allowance=5, minimum_move=True).turns[:4]) == [
        0,
        1,
        2,
        3,
    ]
    lake = STRIP.with_terrain("0102", "water")
    assert set(reach(lake, "barbarossa", minimum_move=True, **asked).outcome[1:]) == {"prohibited"}


def test_a_share_of_the_allowance_is_priced_by_the_allowance():
    marsh = STRIP.with_terrain("0103", "marsh")
    found = reach(marsh, "asl", unit="Infantry", allowance=6)
    assert list(found.cost[:4]) == [0, 1, 7, 8]
    assert list(found.turns[:4]) == [0, 1, 2, 3]


def test_without_any_allowance_there_are_costs_and_no_turns():
    found = reach(STRIP, "terrain-key", unit="foot")
    assert found.cost["0108"] == 7
    assert found.turns.isna().all()
    assert "No allowance is known" in found.attrs["notes"][-1]


def test_a_road_counts_only_along_its_link():
    hexmap = ta.HexMap.filled(2, 2).with_route(["0102", "0202"], "Main Road")
    asked = {"unit": "motorized", "weather": "mud"}
    assert reach(hexmap, "barbarossa", **asked).cost[["0102", "0202"]].tolist() == [3, 4]
    assert reach(hexmap, "barbarossa", "0202", **asked).cost["0102"] == 1


def test_a_road_that_is_dearer_or_unpriced_is_passed_up():
    city = STRIP.with_terrain("0102", "city").with_route(SIDE, "Minor Road")
    assert step(city, "barbarossa", "motorized") == Fraction(1, 2)
    found = reach(STRIP.with_route(SIDE, "rail"), "grand-europa", unit="foot")
    assert found.cost["0102"] == 1
    assert any("No cost is known along Railroads" in note for note in found.attrs["notes"])


def test_a_road_over_a_river_is_a_bridge_only_where_the_map_says_so():
    river = STRIP.with_hexside(SIDE, "river")
    assert step(river.with_route(SIDE), "dead-of-winter") is None
    assert step(river.with_route(SIDE, bridges=True), "dead-of-winter") == 1
    assert step(river, "terrain-key") == 2
    assert step(river.with_route(SIDE, bridges=True), "terrain-key") == 1


def test_elevation_is_a_climb_or_a_slope(draft):
    hill = STRIP.with_elevation("0102", 1).with_elevation("0104", 2)
    assert list(reach(hill, "asl", unit="Fully Tracked").cost[:3]) == [0, 5, 6]
    assert list(reach(hill, "dead-of-winter", unit="foot").cost[:5]) == [0, 2, 3, 6, 8]
    assert list(reach(hill, draft, unit="Motor").cost[:3]) == [0, 4, 5]
    assert "The chart puts no price on elevation." in reach(hill, "barbarossa", unit="foot").attrs["notes"]


def test_a_named_slope_turns_round_for_the_way_down():
    hill = STRIP.with_elevation("0101", 1).with_hexside(SIDE, "Up Steep Slope")
    assert ta.route(hill, "dead-of-winter", *SIDE, unit="foot").moves[0].terrain[-1] == "Down Steep Slope"


@pytest.mark.parametrize(
    ("game", "met", "cost"),
    [
        ("barbarossa", ("Hills", "Woods"), 4),
        ("grand-europa", ("Wooded Rough",), 3),
        ("asl", ("Woods", "Hill"), 20),
    ],
)
def test_woods_on_hills_are_what_each_game_makes_of_them(game, met, cost):
    hexmap = STRIP.with_terrain("0102", "hills").with_overlay("0102", "woods")
    route = ta.route(hexmap, game, *SIDE, unit="tracked", allowance=20)
    assert (route.moves[0].terrain, route.cost) == (met, cost)


def test_a_stream_that_the_game_keeps_in_a_hex_never_makes_a_hex_cheaper():
    stream = STRIP.with_hexside(SIDE, "stream")
    assert step(stream, "asl") == 2
    assert step(stream.with_terrain("0102", "woods"), "asl") == 4
    assert step(stream.with_terrain("0102", "marsh"), "asl") == 20


def test_a_class_takes_the_plainest_row():
    hexmap = STRIP.with_terrain("0103", "water").with_hexside(SIDE, "major_river")
    terrains = reach(hexmap, "grand-europa", unit="foot").attrs["terrains"]
    assert (terrains["water"], terrains["major_river"]) == ("All-Sea/Lake", "Major River or Narrow Strait")


def test_stand_ins_are_named_and_mark_all_that_rests_on_them():
    found = reach(STRIP.with_terrain("0103", "Cedars"), "barbarossa", unit="foot")
    assert found.attrs["stand_ins"] == {"Cedars": "Woods"}
    assert found.note["0103"] == "Woods stands in for Cedars."
    assert list(found.status) == ["read"] * 2 + ["inferred"] * 6


def test_what_nothing_stands_in_for_blocks_or_is_left_out():
    found = reach(
        STRIP.with_hexside(SIDE, "wall").with_terrain("0103", "water"), "dead-of-winter", unit="foot"
    )
    assert list(found.outcome[:3]) == ["reachable", "reachable", "unknown"]
    assert found.attrs["stand_ins"] == {"water": None, "wall": None}


def test_an_unknown_cost_blocks_and_is_reported(draft):
    with pytest.warns(ta.ChartWarning, match="Swamp, which blocks 1 step, such as 0102 to 0103"):
        found = reach(STRIP.with_terrain("0103", "marsh"), draft, unit="Motor", allowance=9)
    assert set(found.outcome[2:]) == set(found.status[2:]) == {"unknown"}
    assert "Swamp" in found.note["0103"]
    route = ta.route(STRIP.with_terrain("0103", "marsh"), draft, "0101", "0105", unit="Motor")
    assert (route.outcome, route.cost, route.hexes) == ("unknown", None, ())
    assert "Swamp" in repr(route)


@pytest.mark.parametrize("name", [*ta.HexMap.bundled(), "generated"])
def test_one_map_works_under_every_game(charts, draft, name):
    hexmap = ta.HexMap.generate(seed=4) if name == "generated" else ta.HexMap.load(name)
    table = ta.compare_reach(hexmap, charts + draft, "0107", unit="foot", allowance=6, turns=99)
    assert list(table.game) == [*charts, "draft"]
    assert (table.share > 0.9).all()


def test_the_figures_for_a_design(charts):
    table = ta.compare_reach(ta.HexMap.filled(1, 20), charts, "0101", unit="tracked", weather="mud")
    row = table.set_index("game").loc["barbarossa"]
    assert (row.hexes, row.share, row.edge, row.turns_to_cross, row.days_to_cross) == (
        3,
        0.15,
        "south",
        10,
        20,
    )
    assert row.km_to_cross == pytest.approx(19 * 8.047)
    assert list(table.game) == ["barbarossa", "grand-europa"]
    assert "asl has no mud weather." in table.attrs["notes"]


def test_a_route_has_a_receipt():
    hexmap = STRIP.with_terrain("0103", "woods").with_label("0103", "<b>$x$")
    route = ta.route(hexmap, "barbarossa", "0101", "<b>$x$", unit="motorized", allowance=3)
    expected = {"hex": ["0102", "0103"], "step": ["Clear", "Clear + Woods"], "total": [1, 4], "turn": [1, 2]}
    assert route.steps[list(expected)].to_dict("list") == expected
    assert "4 MP in 2 turns" in repr(route)
    assert "<b>$x$" not in route._repr_html_()
    assert isinstance(ta.route(STRIP, "asl", "0101", "0101", unit="foot").steps, pd.DataFrame)


@pytest.mark.parametrize(
    ("hexmap", "start", "options", "said"),
    [
        (STRIP, "0209", {}, "Hex 0209 is off the map, which runs from 0101 to 0108"),
        (STRIP, "A1", {}, "'A1' is not a hex number"),
        (
            STRIP.with_terrain("0104", "wods"),
            "0101",
            {},
            "Hex 0104: There is no terrain 'wods'.*Nearest: woods",
        ),
        (STRIP.with_hexside(SIDE, "rivr"), "0101", {}, "Hexside 0101-0102: There is no terrain 'rivr'"),
        (STRIP.with_terrain("0104", "road"), "0101", {}, "Hex 0104: 'road' links hexes"),
        (STRIP.with_route(SIDE, "woods"), "0101", {}, "cannot be a route"),
        (STRIP, "0101", {"allowance": 0}, "above 0"),
        (STRIP, "0101", {"weather": "fog"}, "no weather 'fog'"),
        ("nowhere", "0101", {}, "bundled map: lake-pass"),
        (None, "0101", {}, "Expected a HexMap"),
    ],
)
def test_mistakes_are_named(hexmap, start, options, said):
    with pytest.raises(ta.ChartError, match=said):
        ta.reach(hexmap, "barbarossa", start, unit="foot", **options)
