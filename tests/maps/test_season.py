"""Arrival under rolled weather, and chokepoints, each against the plain way of finding it."""

import random
from collections import Counter
from fractions import Fraction as F
from itertools import pairwise, product
from math import inf

import pytest
from figures import words

import terrain_analysis as ta
from terrain_analysis.plot.render import render

CHART = "Terrain\tDry\tMud\nClear\t1\t2\nWoods\t2\t3\nMarsh\t3\tP\nLake\tP\tP\n"
CHART += "River hexside\t+3\t+3\nRoad\t1/2\t1\n"
SKY = "Die\tOctober\tNovember\n1-2\tFair\tFair\n3-4\tFair\tRain\n5-6\tRain\tRain\n"
STRIP = ta.HexMap.filled(1, 9)
FOOT = {"unit": "foot", "allowance": 4}


@pytest.fixture(scope="module")
def game():
    return ta.read(text=CHART, name="own")


def country(seed, kinds):
    pick, land = random.Random(seed), ta.HexMap.filled(5, 4, orientation=["flat", "pointed"][seed % 2])
    for number in land.hexes.hex[1:-1]:
        land = land.with_terrain(number, pick.choice(kinds))
    return land


@pytest.mark.parametrize("seed", range(6))
def test_arrival_agrees_with_playing_every_roll(game, seed):
    land, remembers = country(seed, ["clear", "clear", "woods", "marsh"]), seed % 3 == 0
    sky = ta.weather_table(text=SKY + "\n+2 if the previous turn was Rain." * remembers, die="1d6")
    table = ta.arrival(
        land, game, "0101", "0504", weather=sky, periods=["October"] * 2 + ["November"], **FOOT
    )
    terrain = land.hexes.set_index("hex").terrain
    costs = {
        w: [ta.move_cost(game, terrain[h], unit="foot", weather=w).cost for h in table.attrs["route"][1:]]
        for w in ("Dry", "Mud")
    }
    arrivals = Counter()
    for rolls in product((1, 3, 5), repeat=6):
        at, mud = 0, False
        for turn, roll in enumerate(rolls, 1):
            mud = roll + 2 * (mud and remembers) >= (5 if turn <= 2 else 3)
            left, ahead = 4, costs["Mud" if mud else "Dry"]
            while at < len(ahead) and ahead[at] is not None and ahead[at] <= left:
                at, left = at + 1, left - ahead[at]
            if at == len(ahead):
                arrivals[turn] += F(1, 3**6)
                break
    assert arrivals and dict(zip(table.turn, table.chance, strict=True)).items() >= arrivals.items()
    assert table[table.turn <= 6].turn.tolist() == sorted(arrivals)
    assert float(table.chance.sum() + table.attrs["never"]) == pytest.approx(1)


def test_a_dict_of_chances_and_a_route_of_ones_own(game):
    table = ta.arrival(STRIP, game, "0101", "0109", weather={"dry": 2, "mud": 1}, **FOOT)
    assert dict(zip(table.turn, table.chance, strict=True)) == {2: F(4, 9), 3: F(14, 27), 4: F(1, 27)}
    by_a_corner = ta.arrival(
        ta.HexMap.filled(5, 5), game, "0101", "0105", weather="dry", route=["0503"], **FOOT
    )
    assert "0503" in by_a_corner.attrs["route"] and by_a_corner.turn.tolist() == [2]


def test_weather_that_bars_the_way_for_good(game):
    sky = ta.weather_table(text="Month\tDry\tMud\nMay\t1-3\t4-6\nJune\t-\t1-6", die="1d6")
    land = STRIP.with_terrain("0102", "marsh")
    table = ta.arrival(land, game, "0101", "0103", weather=sky, periods=["May", "June"], **FOOT)
    assert table.chance.tolist() == [F(1, 2)] and table.attrs["never"] == F(1, 2)


def test_a_weather_that_the_chart_lacks_is_an_error(game):
    sky = {"Fog": 0.5, "Rain": 0.5}
    with pytest.raises(ta.ChartError, match="Fog matches none in own"):
        ta.arrival(STRIP, game, "0101", "0109", weather=sky, **FOOT)
    table = ta.arrival(STRIP, game, "0101", "0109", weather=sky, treat_as={"fog": "Dry"}, **FOOT)
    assert table.attrs["weathers"] == {"Fog": "Dry", "Rain": "Mud"}
    for bad in (None, {"dry": 0.5}, {"dry": -1}, {}, 3):
        with pytest.raises(ta.ChartError):
            ta.arrival(STRIP, game, "0101", "0109", weather=bad, **FOOT)


def test_pace_weighs_the_weathers(game):
    asked = {"terrain": ["clear", "marsh"], **FOOT}
    assert ta.pace(game, weather={"dry": 0.75, "mud": 0.25}, **asked).hexes.tolist() == [3.5, 0.75]
    by_month = ta.pace(game, weather=ta.weather_table(text=SKY), terrain="clear", **FOOT)
    assert dict(zip(by_month.period, by_month.hexes * 3, strict=True)) == pytest.approx(
        {"October": 10, "November": 8}
    )


def test_the_plot_compares_variants(game):
    both = game + ta.read(text=CHART.replace("Clear\t1\t2", "Clear\t1\t4"), name="deeper")
    figure = render(ta.plot.arrival, STRIP, both, "0101", "0109", weather={"dry": 1, "mud": 1}, **FOOT)
    own, deeper = (dict(zip(*line.get_data(), strict=True)) for line in figure.axes[0].lines)
    assert (own[3], deeper[3]) == (7 / 8, 1 / 2) and "deeper" in " ".join(words(figure))


@pytest.mark.parametrize("seed", range(8))
def test_chokepoints_agree_with_closing_each_hex(game, seed):
    land = country(seed, ["clear", "clear", "clear", "woods", "woods", "marsh", "Lake"])
    land = land.with_terrain(ta.route(country(seed, ["clear"]), game, "0101", "0504", **FOOT).hexes, "clear")
    cost, expected = ta.route(land, game, "0101", "0504", **FOOT).cost, {}
    for number in land.hexes.hex[1:-1]:
        without = ta.route(land.with_terrain(number, "Lake"), game, "0101", "0504", **FOOT).cost
        if without != cost:
            expected[number] = inf if without is None else without - cost
    found = ta.chokepoints(land, game, "0101", "0504", **FOOT)
    assert dict(zip(found.hex, found.detour, strict=True)) == expected
    assert all(a >= b for a, b in pairwise(found.detour))


def test_a_lost_bridge_leaves_its_river(game):
    land = STRIP.with_hexside(("0104", "0105"), "river").with_route(["0101", "0109"], bridges=True)
    found = ta.chokepoints(land, game, "0101", "0109", crossings=True, **FOOT)
    assert found[["hex", "neighbour", "detour"]].to_numpy().tolist() == [["0104", "0105", 3.5]]
    assert ta.chokepoints(land, game, "0101", "0109", crossings=True, weather="mud", **FOOT).detour[0] == inf
    said = words(render(ta.plot.chokepoints, land, game, "0101", "0109", **FOOT))
    assert "+3½" in said and list(said).count("cut") == 7
    with pytest.raises(ta.ChartError, match="no route"):
        ta.chokepoints(STRIP.with_terrain("0105", "Lake"), game, "0101", "0109", **FOOT)
