"""Find rules and the sides of shaded bands in a page's pixels, however they were drawn."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter1d, minimum_filter1d

from terrain_analysis.formats.page.sheet import Edge, Pixels

EM_PIXELS = 12
"""How large type should be in the pixels. Finer ones only take longer."""
_SHORTEST_ACROSS = 1.8
_SHORTEST_DOWN = 0.9
_SAME_EDGE = 0.4
"""The two sides of a rule, or a double rule, are one edge."""


def find_edges(
    pixels: Pixels, em: float, contrast: int, text: NDArray[np.bool_] | None = None
) -> tuple[list[Edge], list[Edge]]:
    """The edges across and down. ``text`` marks the pixels of letters, where they could not be left out."""
    planes = np.ascontiguousarray(pixels.transpose(2, 0, 1)).astype(np.int16)
    across = _edges(planes, em, contrast, text, _SHORTEST_ACROSS)
    turned = np.ascontiguousarray(planes.transpose(0, 2, 1))
    return across, _edges(turned, em, contrast, None if text is None else text.T, _SHORTEST_DOWN)


def _edges(
    planes: NDArray[np.int16], em: float, contrast: int, text: NDArray[np.bool_] | None, shortest: float
) -> list[Edge]:
    change = planes[:, 2:] - planes[:, :-2]
    hidden = np.zeros(change.shape[1:], bool) if text is None else text[2:] | text[:-2]
    runs: list[Edge] = []
    # Along a true edge the colour changes the same way throughout, as it does not in a pattern.
    for changed in (change.max(axis=0) >= contrast, change.min(axis=0) <= -contrast):
        changed &= ~hidden
        rows = np.flatnonzero(changed.sum(axis=1) >= shortest * em)
        shown = changed[rows].view(np.int8)
        # An edge goes on behind a letter that touches it.
        closed = _closed(shown, 0.3 * em) | (_closed(shown, em) & hidden[rows])
        row, x = np.nonzero(np.diff(closed, prepend=0, append=0))
        row, start, end = row[::2], x[::2], x[1::2]
        counts = np.pad(shown, ((0, 0), (1, 0))).cumsum(axis=1, dtype=np.int32)
        long = (end - start >= shortest * em) & (counts[row, end] - counts[row, start] > 0.7 * (end - start))
        runs += map(Edge._make, (np.stack([rows[row] + 1.5, start, end], axis=1)[long] / em).tolist())
    return _merged(runs)


def _closed(rows: NDArray[np.int8], gap: float) -> NDArray[np.int8]:
    return np.asarray(minimum_filter1d(maximum_filter1d(rows, int(gap) | 1), int(gap) | 1))


def _merged(runs: list[Edge]) -> list[Edge]:
    """The longest runs take in those that they touch, so a slightly skewed rule is one edge too."""
    near: dict[int, list[Edge]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: run.start - run.end):
        level = int(run.at / _SAME_EDGE)
        touched = [
            (edges, edge)
            for edges in (near[level - 1], near[level], near[level + 1])
            for edge in edges
            if abs(edge.at - run.at) < _SAME_EDGE
            and edge.start - _SAME_EDGE < run.end
            and run.start < edge.end + _SAME_EDGE
        ]
        for edges, edge in touched:
            edges.remove(edge)
        parts = [run, *(edge for _, edge in touched)]
        at = max(parts, key=lambda edge: edge.end - edge.start).at
        whole = Edge(at, min(edge.start for edge in parts), max(edge.end for edge in parts))
        near[int(at / _SAME_EDGE)].append(whole)
    return sorted(edge for edges in near.values() for edge in edges)


def grouped(edges: list[Edge]) -> list[list[Edge]]:
    """Edges that lie on one line, with or without gaps between them."""
    groups: list[list[Edge]] = []
    for edge in sorted(edges):
        if groups and edge.at - groups[-1][0].at < 1.5 * _SAME_EDGE:
            groups[-1].append(edge)
        else:
            groups.append([edge])
    return groups
