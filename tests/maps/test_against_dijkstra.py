"""Reach and route against a plain search that has its own geometry and asks move_cost about every step."""

import heapq
import math
import random
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import terrain_analysis as ta

pytestmark = pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")
GAMES = ["asl", "barbarossa", "grand-europa", "dead-of-winter", "terrain-key"]
SLOPES = {1: "Up Gradual Slope", 2: "Up Steep Slope", -1: "Down Gradual Slope", -2: "Down Steep Slope"}


def centre(number, orientation, shifted):
    across, along = int(number[:2]), int(number[2:])
    if orientation == "pointed":
        across, along = along, across
    return across * math.sqrt(3) / 2, along + 0.5 * (across % 2 == (shifted == "odd"))


@dataclass
class Country:
    map: ta.HexMap
    in_hex: dict
    level: dict
    between: dict
    """For each pair of neighbours: features, crossings and routes."""


def random_country(game, dice):
    terrains = game.terrains.query("terrain_class != 'slope'")
    crossings = list(terrains.query("terrain_class == 'crossing'").terrain)
    placed = terrains.query("terrain_class != 'crossing'").groupby("placement").terrain.agg(list).to_dict()

    def some(names, chance):
        return [dice.choice(names)] if names and dice.random() < chance else []

    layout = {"orientation": dice.choice(["flat", "pointed"]), "shifted": dice.choice(["even", "odd"])}
    hexmap = ta.HexMap.filled(dice.randint(1, 5), dice.randint(2, 5), **layout)
    in_hex, level, between = {}, {}, {}
    for number in hexmap.hexes.hex:
        (base,) = some(placed["hex"], 0.5) or game.games.clear_terrain
        in_hex[number], level[number] = (
            [base, *some(placed.get("overlay"), 0.2)],
            dice.choice([0, 0, 0, 1, 2]),
        )
        hexmap = hexmap.with_terrain(number, base).with_elevation(number, level[number])
        for overlay in in_hex[number][1:]:
            hexmap = hexmap.with_overlay(number, overlay)
    for pair in product(in_hex, repeat=2):
        if pair[0] < pair[1] and math.dist(*(centre(number, **layout) for number in pair)) < 1.01:
            sides, bridges = some(placed["hexside"], 0.25), some(crossings, 0.15)
            routes = some(placed["route"], 0.3) + some(placed["route"], 0.1)
            between[pair] = between[pair[::-1]] = sides, bridges, routes
            for feature in sides + bridges:
                hexmap = hexmap.with_hexside(pair, feature)
            for route in routes:
                hexmap = hexmap.with_route(pair, route)
    return Country(hexmap, in_hex, level, between)


def step_costs(country, game, asked, minimum_move):
    costs = {}
    for (here, there), (sides, bridges, routes) in country.between.items():
        rise = country.level[there] - country.level[here]
        slope = [SLOPES[rise]] if rise and "dead-of-winter" in game else []
        moves = [
            ta.move_cost(
                game, [*country.in_hex[there], *sides, *slope, *filter(None, by)], climb=rise, **asked
            )
            for by in product([*bridges, None], [*routes, None])
        ]
        allowed = [move.cost for move in moves if move.outcome == "allowed"]
        if allowed and (minimum_move or min(allowed) <= asked["allowance"]):
            costs[here, there] = min(allowed)
    return costs


def dijkstra(costs, start, label, extend):
    best, queue = {}, [(label, start)]
    while queue:
        label, here = heapq.heappop(queue)
        if here not in best:
            best[here] = label
            for (one, there), cost in costs.items():
                if one == here:
                    heapq.heappush(queue, (extend(label, cost), there))
    return best


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=30)
@given(seed=st.integers(0, 10**6))
def test_reach_and_route_agree_with_a_plain_dijkstra(charts, name, seed):
    game, dice = charts[name], random.Random(seed)
    country = random_country(game, dice)
    allowance, minimum_move = dice.choice([1, 2, 3, Fraction(9, 2), 7, 14]), dice.random() < 0.5
    asked = {
        "unit": dice.choice(list(game.units.name)),
        "weather": dice.choice(list(game.weathers.name)),
        "when": dice.sample(list(game.conditions.condition), dice.randint(0, 1)),
        "allowance": allowance,
    }
    start, end = dice.choices(list(country.in_hex), k=2)
    costs = step_costs(country, game, asked, minimum_move)

    def by_turns(label, cost):
        turn, spent = label
        return (turn, spent + cost) if spent + cost <= allowance else (turn + 1, cost)

    cheapest = dijkstra(costs, start, Fraction(0), lambda total, cost: total + cost)
    quickest = dijkstra(costs, start, (0, math.inf), by_turns)

    found = ta.reach(country.map, game, start, minimum_move=minimum_move, **asked).set_index("hex")
    assert found.cost.dropna().to_dict() == {number: float(cost) for number, cost in cheapest.items()}
    assert found.turns.dropna().to_dict() == {number: turn for number, (turn, _) in quickest.items()}
    assert set(found.index[found.outcome == "reachable"]) == set(cheapest)

    cheap, quick = (
        ta.route(country.map, game, start, end, minimum_move=minimum_move, by=by, **asked)
        for by in ("cost", "turns")
    )
    assert cheap.cost == cheapest.get(end)
    assert quick.turns == (None if pd.isna(found.turns[end]) else found.turns[end])
    for route in (cheap, quick):
        assert [move.cost for move in route.moves] == [costs[step] for step in pairwise(route.hexes)]
