"""``ta.chokepoints``: the hexes and crossings whose loss delays a move most."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np
import pandas as pd

from terrain_analysis.analysis.selection import checked_flag, frame
from terrain_analysis.maps import search
from terrain_analysis.maps.advance import OUTCOMES, WHY_NOT, Advance
from terrain_analysis.maps.ground import Way
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.pricing import Mover
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.rules.naming import Names


class Chokepoint(NamedTuple):
    hex: int
    beyond: int | None
    """The hex on the far side of a crossing. None where the hex itself is lost."""
    detour: float
    what: str


def chokepoints(
    map: HexMap | str,
    game: Charts | str,
    start: Hex,
    end: Hex,
    *,
    unit: str | None = None,
    weather: str | None = None,
    when: Names = (),
    allowance: float | Fraction | None = None,
    minimum_move: bool = False,
    crossings: bool = False,
) -> pd.DataFrame:
    """Each ``hex`` whose loss makes the move dearer, and the ``detour`` in points: inf where it cuts the way.

    The dearest come first. With ``crossings``, a row is a bridge or ford from ``hex`` to ``neighbour``, which
    is lost with its road while the river stays. ``attrs`` has the ``route``, its ``cost`` and ``notes``.
    """
    ground, wanted = ground_of(map), checked_flag("crossings", crossings)
    advance = Advance(ground, Mover(game, unit, weather, when, allowance), start, minimum_move)
    path = cheapest_path(advance, goal := ground.index(end))
    table = chokepoint_table(advance, (lost_crossings if wanted else lost_hexes)(advance, path))
    table = table.drop(columns=[] if wanted else ["neighbour"])
    route = tuple(ground.grid.number(index) for index in path)
    table.attrs = {"route": route, "cost": advance.cost(goal), "notes": advance.notes()}
    return table


def chokepoint_table(advance: Advance, found: list[Chokepoint]) -> pd.DataFrame:
    number = advance.ground.grid.number
    rows = [
        {
            "hex": number(each.hex),
            "neighbour": None if each.beyond is None else number(each.beyond),
            "detour": each.detour,
            "terrain": each.what,
            "label": advance.ground.labels.get(each.hex),
        }
        for each in found
    ]
    return frame(rows, {"hex": str, "neighbour": str, "detour": float, "terrain": str, "label": str})


def cheapest_path(advance: Advance, goal: int) -> list[int]:
    if not advance.reached[goal]:
        ends = f"{advance.ground.called(advance.start)} to {advance.ground.called(goal)}"
        raise ChartError(f"There is no route from {ends}: {WHY_NOT[OUTCOMES[advance.outcomes[goal]]]}.")
    return search.path_to(advance.before, goal)


def all_chokepoints(advance: Advance, path: list[int]) -> list[Chokepoint]:
    return _dearest_first([*lost_hexes(advance, path), *lost_crossings(advance, path)])


def lost_hexes(advance: Advance, path: list[int]) -> list[Chokepoint]:
    """Only a hex of the cheapest path can matter, since that path outlives the loss of any other."""
    ground = advance.ground
    return _dearest_first(
        Chokepoint(
            index,
            None,
            _detour(advance, path[-1], {(index, side): inf for side in range(6)}),
            " + ".join([*ground.terrain.at(index), *ground.overlays.at(index)]),
        )
        for index in path[1:-1]
    )


def lost_crossings(advance: Advance, path: list[int]) -> list[Chokepoint]:
    ground, mover, found = advance.ground, advance.mover, []
    for one, other in pairwise(path):
        features = ground.hexsides.at(*ground.grid.holder(one, other))
        rest = tuple(name for name in features if mover.match(name, "hexsides").kind != "crossing")
        if rest == features:
            continue
        rise = int(ground.elevation[other] - ground.elevation[one])
        cost = mover.price(Way(ground.terrain.at(other)[0], ground.overlays.at(other), rest, (), rise)).cost
        barred = cost is None or (mover.allowance and cost > mover.allowance and not advance.minimum_move)
        weight = inf if barred or cost is None else float(cost * advance.scale)
        detour = _detour(advance, path[-1], {(one, ground.grid.side(one, other)): weight})
        found.append(Chokepoint(one, other, detour, " + ".join(features)))
    return _dearest_first(found)


def _detour(advance: Advance, goal: int, changed: dict[tuple[int, int], float]) -> float:
    weights = advance.weights.copy()
    weights[tuple(np.array(list(changed)).T)] = list(changed.values())
    cost = search.cheapest(advance.around, weights, advance.start)[0][goal]
    return float(cost - float(advance.cost(goal) * advance.scale)) / advance.scale


def _dearest_first(found: Iterable[Chokepoint]) -> list[Chokepoint]:
    return sorted((each for each in found if each.detour > 0), key=lambda each: -each.detour)
