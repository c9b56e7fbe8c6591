"""Put the names that a file gives for whole hexes where a map keeps them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from terrain_analysis.maps.grid import OWN_SIDES, Grid
from terrain_analysis.maps.ground import LAYERS, Ground, Layer, Stack
from terrain_analysis.maps.standins import ROUTES, class_of
from terrain_analysis.model.errors import ChartError

_JOINED_BY_ROUTES = ("town", "city", "crossing")


def ground_of_stacks(grid: Grid, stacks: Mapping[int, Stack]) -> Ground:
    """Each hex's first name is its terrain, and the rest lie on it. A place without names is a hole."""
    places: dict[Stack, list[int]] = {}
    for index, stack in stacks.items():
        places.setdefault(stack, []).append(index)
    terrain = overlays = Layer.of((), grid.size)
    for stack, hexes in places.items():
        terrain, overlays = terrain.adding(hexes, *stack[:1]), overlays.adding(hexes, *stack[1:])
    return settled(Ground.filled(grid, "clear").but(terrain=terrain, overlays=overlays))


def renamed(ground: Ground, names: Mapping[str, str | None]) -> Ground:
    return settled(ground.but(**{layer: getattr(ground, layer).renamed(names) for layer in LAYERS}))


def settled(ground: Ground) -> Ground:
    return _with_routes_linked(_with_holes(ground))


def _with_holes(ground: Ground) -> Ground:
    empty = ~ground.terrain.having(bool)
    if empty.all():
        raise ChartError("That leaves the map without a hex.")
    grid = replace(ground.grid, holes=frozenset(np.flatnonzero(empty).tolist()))
    if grid == ground.grid:
        return ground
    edge = ~grid.inner[:, :OWN_SIDES]
    return ground.but(
        grid=grid,
        overlays=ground.overlays.changed(empty, lambda _: ()),
        hexsides=ground.hexsides.changed(edge, lambda _: ()),
        routes=ground.routes.changed(edge, lambda _: ()),
        elevation=np.where(empty, 0, ground.elevation),
        labels={index: label for index, label in ground.labels.items() if not empty[index]},
    )


def _with_routes_linked(ground: Ground) -> Ground:
    """A road that is given for whole hexes links each to its neighbours that have it, and to towns."""
    in_hexes = dict.fromkeys([*ground.terrain.names(), *ground.overlays.names()])
    names = [name for name in in_hexes if class_of(name) in ROUTES]
    if not names:
        return ground
    beside, inner = ground.grid.neighbours[:, :OWN_SIDES], ground.grid.inner[:, :OWN_SIDES]
    layers, routes = (ground.terrain, ground.overlays), ground.routes
    stops = np.logical_or(*(each.having(lambda n: class_of(n) in _JOINED_BY_ROUTES) for each in layers))
    for name in names:
        own = np.logical_or(*(each.having(name.__eq__) for each in layers))
        met = own | stops
        routes = routes.adding(inner & (own[:, None] & met[beside] | met[:, None] & own[beside]), name)
    return ground.but(
        terrain=ground.terrain.renamed(dict.fromkeys(names, "clear")),
        overlays=ground.overlays.renamed(dict.fromkeys(names)),
        routes=routes,
    )
