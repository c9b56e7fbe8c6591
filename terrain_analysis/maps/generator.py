"""Invented country. Rivers find the low ground, and roads find the easy going between towns."""

from itertools import pairwise

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra, minimum_spanning_tree
from scipy.stats import rankdata

from terrain_analysis.maps.grid import HALF_HEIGHT, OWN_SIDES, Floats, Grid, Ints, is_whole
from terrain_analysis.maps.ground import Ground, Layer
from terrain_analysis.maps.search import cheapest, path_to
from terrain_analysis.model.errors import ChartError

_HEXES_A_SPRING, _TOWN_SPACING, _TRUNK_SPACING = 75, 6, 24
# How many springs feed a hexside, at least, for it to be each of these.
_WATERS = {"stream": 1, "river": 2, "major_river": 6}
_GOING = {"clear": 1, "woods": 2, "forest": 3, "hills": 2.5, "marsh": 6, "mountain": 8}


def generate(grid: Grid, seed: int) -> Ground:
    if not is_whole(seed) or not 0 <= seed < 2**32:
        raise ChartError(f"A seed is a whole number from 0 to {2**32 - 1}, not {seed!r}.")
    # Unlike numpy's newer generators, this one gives the same numbers in every release.
    dice = np.random.RandomState(seed)
    relief = _noise(grid, dice, 2.4)
    flow = _rivers(grid, dice, relief)
    ground = _land(grid, dice, relief, flow).but(name=f"Seed {seed}")
    sizes = np.digitize(flow, list(_WATERS.values())).astype(np.int32)
    ground = ground.but(hexsides=Layer(((), *((name,) for name in _WATERS)), sizes))
    return _settle(ground, dice, sizes)


def _noise(grid: Grid, dice: np.random.RandomState, width: float) -> Floats:
    """Smooth, and spread evenly between 0 and 1, so that a threshold is a share of the map."""
    smooth = gaussian_filter(dice.standard_normal((grid.columns, grid.rows)), width, mode="wrap")
    return np.asarray(rankdata(smooth) / grid.size)


def _rivers(grid: Grid, dice: np.random.RandomState, relief: Floats) -> Ints:
    """The springs upstream of each hexside. All drain, from corner to corner, to one mouth in the south."""
    flow = np.zeros((grid.size, OWN_SIDES), np.int32)
    if min(grid.columns, grid.rows) < 3:
        return flow
    hexes, sides = np.nonzero(grid.inner[:, :OWN_SIDES])
    steps = (0.5, HALF_HEIGHT) if grid.orientation == "flat" else (HALF_HEIGHT, 0.5)
    x, y = np.rint(grid.ends(hexes, sides).reshape(-1, 2) / steps).astype(np.int64).T + 2
    _, first, corners = np.unique(x * (y.max() + 1) + y, return_index=True, return_inverse=True)
    x, y, ends = x[first] / x.max(), y[first] / y.max(), corners.reshape(-1, 2)
    height = (relief[hexes] + relief[grid.neighbours[hexes, sides]]) / 2
    effort = 0.1 + 3 * height**2 + dice.uniform(0, 0.7, len(hexes))
    graph = coo_array((effort, tuple(ends.T.astype(np.int32))), shape=(len(x), len(x))).tocsr()
    rim = np.flatnonzero(np.bincount(corners) == 1)
    head, mouth = (
        rim[np.argmin(np.hypot(x[rim] - dice.uniform(0.4, 0.65), 4 * (y[rim] - end)))] for end in (0, 1)
    )
    _, below = dijkstra(graph, directed=False, indices=mouth, return_predecessors=True)
    springs = dice.choice(len(x), grid.size // _HEXES_A_SPRING)
    carried = np.zeros(len(x), np.int32)
    for spring in [head, head, *springs]:
        carried[path_to(below, spring)] += 1
    for upper, lower in (ends.T, ends.T[::-1]):
        runs = below[upper] == lower
        flow[hexes[runs], sides[runs]] = carried[upper[runs]]
    return flow


def _land(grid: Grid, dice: np.random.RandomState, relief: Floats, flow: Ints) -> Ground:
    trees, damp = _noise(grid, dice, 1.1), _noise(grid, dice, 1.3)
    banks = grid.all_round(flow).max(axis=1) >= _WATERS["river"]
    high = (relief > 0.8) & ~banks
    marsh = (relief < 0.3) & (damp > np.where(banks, 0.55, 0.85))
    covers = {
        "mountain": high & (relief > 0.97),
        "hills": high,
        "marsh": marsh,
        "forest": trees > 0.95,
        "woods": trees > 0.77,
    }
    codes = np.select(list(covers.values()), range(1, len(covers) + 1)).astype(np.int32)
    ground = Ground.filled(grid, "clear")
    return ground.but(
        terrain=Layer((("clear",), *((name,) for name in covers)), codes),
        overlays=ground.overlays.adding(high & (trees > 0.7) & ~covers["mountain"], "woods"),
        elevation=high.astype(np.int32) + covers["mountain"],
    )


def _settle(ground: Ground, dice: np.random.RandomState, waters: Ints) -> Ground:
    """Towns, the roads that join them all, and a bridge wherever a road crosses water."""
    grid = ground.grid
    going = np.array([_GOING[name] for (name,) in ground.terrain.stacks])[ground.terrain.codes]
    going = going + dice.uniform(0, 0.8, grid.size)
    sheet = np.arange(grid.size).reshape(grid.columns, grid.rows)
    bands = np.array_split(sheet, -(-grid.columns // _TOWN_SPACING))
    plots = [plot for band in bands for plot in np.array_split(band, -(-grid.rows // _TOWN_SPACING), axis=1)]
    plots = [plot[1:-1, 1:-1] if min(plot.shape) > 2 else plot for plot in plots]
    towns = np.array([plot.flat[np.argmin(going[plot])] for plot in plots])
    trunks = [("Main Road", sheet[0, row], sheet[-1, row]) for row in _spaced(grid.rows, 0.5)] + [
        ("rail", sheet[column, 0], sheet[column, -1]) for column in _spaced(grid.columns, 0.7)
    ]
    stops = np.unique([*towns, *(end for _, *ends in trunks for end in ends)])
    weights = (going[:, None] + going[grid.neighbours]) / 2 + 3 * grid.all_round(waters)
    routes = ground.routes
    for name, links in _network(grid, weights, stops, trunks, dice).items():
        laid = np.zeros(routes.codes.shape, bool)
        for link in links:
            laid[grid.holder(*link)] = True
        routes = routes.adding(laid if name == "rail" else laid & (routes.codes == 0), name)
    degree = grid.all_round(routes.codes > 0).sum(axis=1)[towns]
    cities = towns[np.argsort(-degree, kind="stable")[: len(towns) // 7]]
    return ground.but(
        routes=routes,
        hexsides=ground.hexsides.adding((routes.codes > 0) & (waters > 0), "bridge"),
        terrain=ground.terrain.changed(cities, lambda _: ("city",)),
        overlays=ground.overlays.changed(towns, lambda _: ()).adding(np.setdiff1d(towns, cities), "town"),
    )


def _spaced(length: int, phase: float) -> list[int]:
    count = max(1, round(length / _TRUNK_SPACING))
    return [int((each + phase) * length / count) for each in range(count)]


def _network(
    grid: Grid, weights: Floats, stops: Ints, trunks: list[tuple[str, int, int]], dice: np.random.RandomState
) -> dict[str, list[tuple[int, int]]]:
    """The links of each kind of route. One search gives each stop its district, and neighbours are joined."""
    costs, before, nearest = cheapest(grid.neighbours, weights, stops)
    district = np.searchsorted(stops, nearest)
    hexes, sides = np.nonzero(district[:, None] < district[grid.neighbours])
    others = grid.neighbours[hexes, sides]
    lengths = costs[hexes] + weights[hexes, sides] + costs[others]
    order = np.argsort(lengths, kind="stable")
    pairs = np.stack([district[hexes], district[others]], axis=1).astype(np.int32)
    best = order[np.unique(pairs[order], axis=0, return_index=True)[1]]
    legs = {
        (a, b): path_to(before, int(hexes[at])) + path_to(before, int(others[at]))[::-1]
        for (a, b), at in zip(pairs[best].tolist(), best, strict=True)
    }
    graph = coo_array((lengths[best], tuple(pairs[best].T)), shape=(len(stops), len(stops))).tocsr()
    chosen: dict[str, list[tuple[int, int]]] = {"Main Road": [], "Minor Road": [], "track": [], "rail": []}
    for name, *ends in trunks:
        start, end = np.searchsorted(stops, ends)
        _, previous = dijkstra(graph, directed=False, indices=start, return_predecessors=True)
        chosen[name] += pairwise(path_to(previous, int(end)))
    chosen["Minor Road"] += zip(*minimum_spanning_tree(graph).nonzero(), strict=True)
    chosen["track"] += [leg for leg in legs if dice.uniform() < 0.25]
    return {
        name: [link for pair in found for link in pairwise(legs[min(pair), max(pair)])]
        for name, found in chosen.items()
    }
