"""Searches over a table of neighbours, with a weight for each hex and side. An infinite weight is no step.

Weights are whole numbers held as floats, so sums are exact.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from terrain_analysis.maps.grid import Floats, Ints, Mask

_FINITE = 1e300


def cheapest(around: Ints, weights: Floats, starts: int | Ints) -> tuple[Floats, Ints, Ints]:
    """For each hex: the least cost from a start, the hex before it (negative if none), and which start."""
    size, sides = around.shape
    rows = np.arange(0, size * sides + 1, sides, dtype=np.int32)
    graph = csr_array((weights.ravel(), around.ravel(), rows), shape=(size, size))
    costs, before, start = dijkstra(
        graph, indices=starts, min_only=True, return_predecessors=True, limit=_FINITE
    )
    return costs, before, start


def quickest(around: Ints, weights: Floats, start: int, allowance: float) -> tuple[Ints, Ints]:
    """For each hex: the fewest turns (-1 if never), and the hex before it on such a path.

    Points do not carry over, so this is no sum along a path, and a turn is searched from all the hexes that
    the last one reached. scipy would go over the whole map for each turn; this touches only the front.
    A step dearer than the allowance is a minimum move: it is the only step of its turn.
    """
    turns, before = np.full(len(around), -1, np.int32), np.full(len(around), -1, np.intp)
    spent = np.full(len(around), allowance + 1)
    front, turn = np.array([start]), 0
    sides = around.shape[1]
    forcing = bool(((weights > allowance) & (weights < np.inf)).any())
    while front.size:
        turns[front], spent[front] = turn, 0
        turn += 1
        moving, reached = front, []
        while moving.size:
            # Flat arrays, and indices of numpy's own size, spare it a conversion at every call.
            targets = around.take(moving, 0).ravel().astype(np.intp)
            totals = weights.take(moving, 0).ravel() + spent.take(moving).repeat(sides)
            (better,) = (totals < spent.take(targets)).nonzero()
            totals, targets = totals.take(better), targets.take(better)
            np.minimum.at(spent, targets, totals)
            (best,) = (totals == spent.take(targets)).nonzero()
            targets, sources = targets.take(best), moving.take(better.take(best) // sides)
            before[targets] = sources
            # Of equally good steps into a hex, one was written last, so this lists each hex once.
            moving = targets.compress(before.take(targets) == sources)
            reached.append(moving)
        if forcing:
            rows, ways = np.nonzero(np.isfinite(weights[front]) & (spent[around[front]] > allowance))
            reached.append(forced := around[front[rows], ways])
            before[forced] = front[rows]
        front = _distinct(np.concatenate(reached))
    return turns, before


def _distinct(hexes: Ints) -> Ints:
    """As ``np.unique``, which hashes and takes several times as long."""
    hexes = np.sort(hexes)
    return hexes[np.diff(hexes, prepend=-1) > 0]


def beyond(around: Ints, passable: Mask, inside: Mask) -> Mask:
    """The hexes outside a region that passable steps lead to from it."""
    seen = inside.copy()
    front = _distinct(around[passable & inside[:, None] & ~inside[around]])
    while front.size:
        seen[front] = True
        targets = around[front][passable[front]]
        front = _distinct(targets[~seen[targets]])
    return seen & ~inside


def path_to(before: Ints, end: int) -> list[int]:
    path = [end]
    while before[path[-1]] >= 0:
        path.append(int(before[path[-1]]))
    return path[::-1]


def downstream(before: Ints, marked: Mask) -> Mask:
    """The hexes whose path from the start has a marked hex on it."""
    up = np.where(before < 0, np.arange(len(before)), before)
    while True:
        marked = marked | marked.take(up)
        if np.array_equal(higher := up.take(up), up):
            return marked
        up = higher
