"""A reach against networkx and against a larger map, and chokepoints against routes."""

import gc
import time
import tracemalloc
import warnings
from dataclasses import replace

import networkx as nx
import numpy as np

import terrain_analysis as ta
from terrain_analysis.maps.hexmap import ground_of
from terrain_analysis.maps.pricing import Mover
from terrain_analysis.rules.game import game_of

UNIT, WEATHER, ALLOWANCE = "motorized", "dry", 7
ROUNDS = 5


def fresh(hexmap):
    """The same map with nothing worked out yet, so that every run builds its graph."""
    ground = ground_of(hexmap)
    return ta.HexMap(ground.but(grid=replace(ground.grid)))


def with_reach(hexmap, game):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ta.ChartWarning)
        return ta.reach(fresh(hexmap), game, "0101", unit=UNIT, weather=WEATHER, allowance=ALLOWANCE)


def edges_of(hexmap, game):
    """Every step that can be taken, with its cost. networkx is handed these, and is not timed for them."""
    ground, mover = ground_of(hexmap), Mover(game, UNIT, WEATHER, (), ALLOWANCE)
    codes, ways = ground.ways
    costs = [mover.price(way).cost if way else None for way in ways]
    weights = np.array([np.inf if cost is None else float(cost) for cost in costs])[codes]
    at = np.nonzero(weights <= ALLOWANCE)
    return list(zip(at[0].tolist(), ground.grid.neighbours[at].tolist(), weights[at].tolist(), strict=True))


def with_networkx(edges):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(edges)
    return nx.single_source_dijkstra_path_length(graph, 0)


def fastest(runs):
    """The least processor time of each. They take turns, so that a busy machine slows all alike."""
    times = {name: [] for name in runs}
    for _ in range(ROUNDS):
        for name, run in runs.items():
            gc.collect()
            began = time.process_time()
            run()
            times[name].append(time.process_time() - began)
    return {name: min(each) for name, each in times.items()}


def peak_memory(run):
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def chokepoints_over_routes(game):
    """Across a 60×60 map, against one route for each hex of the path."""
    land, asked = (
        ta.HexMap.generate(60, 60, seed=1),
        {"unit": UNIT, "weather": WEATHER, "allowance": ALLOWANCE},
    )
    with warnings.catch_warnings(action="ignore", category=ta.ChartWarning):
        reached = ta.reach(land, game, "0130", **asked).dropna(subset="cost")
    ends = "0130", reached["hex"].iloc[-1]
    path = ta.route(land, game, *ends, **asked).hexes
    if len(path) < 60 or ta.chokepoints(land, game, *ends, **asked).empty:
        raise AssertionError("The path must cross the map, and have chokepoints.")
    seconds = fastest(
        {
            "chokepoints": lambda: ta.chokepoints(land, game, *ends, **asked),
            "routes": lambda: [ta.route(land, game, *ends, **asked) for _ in path],
        }
    )
    return seconds["chokepoints"] / seconds["routes"]


def measure():
    """The ratios by name. networkx finds costs alone; ``ta.reach`` also counts turns and makes its table."""
    game = ta.load()["barbarossa"]
    small, large = ta.HexMap.generate(200, 200, seed=1), ta.HexMap.generate(633, 632, seed=1)
    edges = edges_of(small, game)
    ours = with_reach(small, game)["cost"].dropna().to_dict()
    if len(ours) < len(small) / 2 or ours != with_networkx(edges):
        raise AssertionError("The two searches must cover the map, and agree.")

    def unpriced():
        game_of(game).memo.clear()
        with_reach(small, game)

    runs = {
        "unpriced": unpriced,
        "small": lambda: with_reach(small, game),
        "large": lambda: with_reach(large, game),
        "networkx": lambda: with_networkx(edges),
    }
    seconds = fastest(runs)
    return {
        "times as fast as networkx": seconds["networkx"] / seconds["small"],
        "times as fast as networkx, pricing the steps too": seconds["networkx"] / seconds["unpriced"],
        "time for ten times the hexes": seconds["large"] / seconds["small"],
        "memory for ten times the hexes": peak_memory(runs["large"]) / peak_memory(runs["small"]),
        "chokepoints over one route for each hex of the path": chokepoints_over_routes(game),
    }


if __name__ == "__main__":
    for name, ratio in measure().items():
        print(f"{ratio:6.2f}  {name}")
