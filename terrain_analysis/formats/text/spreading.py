"""With no rules to show a merged cell, tell from its position which columns it stands for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from terrain_analysis.formats.text.columns import Column, Placed, is_centred, text_of

_FARTHEST = 8
_LONGEST_FIGURE = 5
_DOUBT = "It is centred on several columns, and was taken to hold for them all."
_GROUP_DOUBT = (
    "No rule shows which columns this column's group heading stands over, so they were chosen by its place. "
    "Repeat the heading over each of them to be sure."
)


def spread(row: list[Placed], columns: Sequence[Column], below: list[Placed] | None) -> list[Placed]:
    """Widen headings, or words such as "Not allowed", over empty columns. ``below`` is given for headings."""
    if sum(cell.last - cell.first + 1 for cell in row) == len(columns):
        return row
    if below is None:
        if (
            len(row) == 1
            and row[0].text[0].isupper()
            and is_centred(row[0].left, row[0].right, columns[0], columns[-1])
        ):
            # A section's label.
            return [replace(row[0], first=0, last=len(columns) - 1)]
        return _widened(row, range(len(row)), columns, below)
    settled = _over_repeats(row, below)
    row = [settled.get(index, cell) for index, cell in enumerate(row)]
    rest = [index for index in range(len(row)) if index not in settled]
    # Whichever heading goes first may take a column from its neighbour, and groups tend to be alike.
    best, other = sorted(
        (_widened(row, order, columns, below) for order in (rest, rest[::-1])), key=_unevenness
    )
    return [
        cell if (cell.first, cell.last) == (rival.first, rival.last) else replace(cell, doubt=_GROUP_DOUBT)
        for cell, rival in zip(best, other, strict=True)
    ]


def _over_repeats(row: list[Placed], below: list[Placed]) -> dict[int, Placed]:
    """Where the headings below repeat, as in Foot, Horse, Foot, Horse, each round has one heading over it."""
    names = [cell.text for cell in below]
    for start, name in enumerate(names):
        width = names.index(name, start + 1) - start if name in names[start + 1 :] else 0
        groups: dict[int, Placed] = {}
        while (
            width > 1
            and names[(at := start + width * len(groups)) : at + width] == names[start : start + width]
        ):
            first, last = below[at].first, below[at + width - 1].last
            over = [n for n, cell in enumerate(row) if cell.first <= last and first <= cell.last]
            if len(over) != 1 or over[0] in groups:
                break
            groups[over[0]] = replace(row[over[0]], first=first, last=last)
        if len(groups) > 1:
            return groups
    return {}


def _unevenness(row: list[Placed]) -> int:
    widths = [cell.last - cell.first for cell in row if cell.first]
    return sum(abs(one - other) for one, other in pairwise(widths))


def _widened(
    original: list[Placed], order: Iterable[int], columns: Sequence[Column], below: list[Placed] | None
) -> list[Placed]:
    row = list(original)
    for index in order:
        cell = row[index]
        if cell.first == 0 or (below is None and not re.search(r"[^\W\d]{4}|[^\W\d]{3} \S", cell.text)):
            continue
        if all(abs(piece[0].left - cell.left) < 0.1 for piece in columns[cell.first].members[:9]):
            under = next((other.text for other in below or () if other.first == cell.first), "")
            if under and not under[0].islower():
                row[index] = replace(cell, last=max(cell.last, _group_end(row, index, columns)))
            continue
        first, last = _centred_span(row, index, columns)
        is_guess = below is None and cell.first == cell.last and first < last
        row[index] = replace(cell, first=first, last=last, doubt=_DOUBT if is_guess else cell.doubt)
    return row


def _centred_span(row: list[Placed], index: int, columns: Sequence[Column]) -> tuple[int, int]:
    cell = row[index]
    low = row[index - 1].last + 1 if index else 1
    high = row[index + 1].first - 1 if index + 1 < len(row) else len(columns) - 1
    spans = [
        (first, last)
        for first in range(max(low, cell.first - _FARTHEST), cell.first + 1)
        for last in range(cell.last, min(high, cell.last + _FARTHEST) + 1)
        if is_centred(cell.left, cell.right, columns[first], columns[last])
    ]
    return max(spans, key=lambda span: span[1] - span[0], default=(cell.first, cell.last))


def _group_end(row: list[Placed], index: int, columns: Sequence[Column]) -> int:
    """A heading set to the left runs on to the next. The last is like the one before, or covers figures."""
    first = row[index].first
    if index + 1 < len(row):
        return row[index + 1].first - 1
    if index and row[index - 1].first:
        return min(first + (first - row[index - 1].first), len(columns)) - 1
    lengths = ((n, median(len(text_of(p)) for p in columns[n].members)) for n in range(first, len(columns)))
    return next((n for n, length in lengths if length > _LONGEST_FIGURE), len(columns)) - 1
