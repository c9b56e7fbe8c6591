"""What can be painted on a map, and what a stroke of the pointer does with it."""

from itertools import groupby, pairwise

import numpy as np
from scipy.spatial import KDTree

from terrain_analysis.maps.grid import Floats, Grid, Ints
from terrain_analysis.maps.hexmap import HexMap, ground_of
from terrain_analysis.model.errors import ChartError
from terrain_analysis.rules.game import Game
from terrain_analysis.widgets import kit

Brush = tuple[str, str | int | None]
"""Where it paints, and what. None rubs out."""
_CLASSES = {
    "hex": "clear crops brush woods forest rough hills mountain marsh desert water town city",
    "overlay": "woods town fortification",
    "hexside": "stream river major_river bridge ford wall",
    "route": "road track rail",
}
_SAMPLE, _NEAR_THE_MIDDLE = 0.1, 0.3


def brush_options(game: Game) -> kit.Options:
    """The classes, which hold under any game, and the names that this game prints."""
    options: kit.Options = [("Nothing", None)]
    for place, classes in _CLASSES.items():
        own = [name for name, row in game.terrains.items() if row["placement"] == place]
        names = [*classes.split(), *(name for name in own if name.lower() not in classes.split())]
        options += [(f"{place.capitalize()}: {name.replace('_', ' ')}", (place, name)) for name in names]
        if place != "hex":
            options.append((f"{place.capitalize()}: rub out", (place, None)))
    return [*options, *((f"Elevation: level {level}", ("elevation", level)) for level in range(5))]


def painted(map: HexMap, brush: Brush, stroke: list[list[float]]) -> HexMap:
    grid, (place, what) = ground_of(map).grid, brush
    points = _filled_in(np.array(stroke, float))
    away, under = KDTree(grid.centres).query(points)
    on_the_map = (away <= 1) & grid.present[under]
    points, under = points[on_the_map], under[on_the_map]
    hexes = [grid.number(index) for index, _ in groupby(under)]
    if not hexes:
        return map
    if isinstance(what, int):
        return map.with_elevation(hexes, what)
    if place == "hexside":
        return map.with_hexside(_sides(grid, points, under), what)
    if place == "route":
        if len(hexes) < 2:
            raise ChartError("A route links hexes. Drag from one hex to another.")
        return map.with_route(hexes, what, bridges=True)
    return map.with_terrain(hexes, what) if place == "hex" and what else map.with_overlay(hexes, what)


def _filled_in(stroke: Floats) -> Floats:
    """A quick drag reports few points, but has passed over all that lies between them."""
    legs = [np.linspace(a, b, int(np.hypot(*(b - a)) / _SAMPLE) + 2) for a, b in pairwise(stroke)]
    return np.concatenate([stroke[:1], *legs])


def _sides(grid: Grid, points: Floats, under: Ints) -> list[tuple[str, str]]:
    """The hexsides whose middles the stroke passes; for a click, the nearest."""
    around = grid.neighbours[under]
    middles = (grid.centres[around] + grid.centres[under][:, None]) / 2
    away = np.where(grid.inner[under], np.linalg.norm(middles - points[:, None], axis=2), np.inf)
    near = np.isfinite(away) & (away <= max(_NEAR_THE_MIDDLE, away.min()))
    return sorted({(grid.number(under[at]), grid.number(around[at, side])) for at, side in np.argwhere(near)})
