"""Which lines of a table make one row: edges say so first, then spacing, then the text."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from terrain_analysis.formats.page.columns import Columns, Fragment
from terrain_analysis.formats.page.edges import grouped
from terrain_analysis.formats.page.sheet import Sheet, size_of
from terrain_analysis.formats.text.aligned import runs_on

Row = list[Fragment]

_TOUCHING = 0.8
_WIDEST_LEADING = 1.55


class Border(NamedTuple):
    """Edges across a table at one height."""

    at: float
    columns: frozenset[int]


def borders_of(sheet: Sheet, columns: Columns, top: float, bottom: float) -> list[Border]:
    borders = []
    for edges in grouped([edge for edge in sheet.across if top < edge.at < bottom]):
        covered = frozenset(
            number
            for number, column in enumerate(columns.all)
            for slack in [0.2 + (column.right - column.left) / 5]
            if any(edge.covers(column.left + slack) and edge.covers(column.right - slack) for edge in edges)
        )
        # An edge in one column alone is an icon's, unless it parts a ruled cell in two.
        if len(covered) > 1 or (
            covered & columns.filled and columns.is_ruled and _meets_rules(sheet, edges[0].at, edges[0][1:])
        ):
            borders.append(Border(edges[0].at, covered))
    return borders


def _meets_rules(sheet: Sheet, y: float, ends: Sequence[float]) -> bool:
    return all(
        any(abs(e.at - x) < 0.4 and e.start < y - 2 and y + 2 < e.end for e in sheet.down) for x in ends
    )


def body_rows(lines: list[Row], borders: list[Border], width: int) -> list[Row]:
    """A cell that spans rows is in each of them."""
    heights = [border.at for border in borders]
    tall = list(_tall_cells(lines, borders))
    spanning = {id(fragment) for cell, _ in tall for fragment in cell}
    bands: dict[int, list[Row]] = defaultdict(list)
    for line in lines:
        if rest := [fragment for fragment in line if id(fragment) not in spanning]:
            bands[bisect(heights, rest[0].middle)].append(rest)
    counts = [sum(_is_full(line, width) for line in band) for band in bands.values()]
    is_banded = len(bands) > 1 and sum(count > 1 for count in counts) < 0.4 * len(bands)
    leading = _leading([pair for band in bands.values() for pair in pairwise(band)], width)
    rows = []
    for number, band in sorted(bands.items()):
        whole = is_banded and sum(_has_figures(line) for line in band) < 2
        for row in [sum(band, [])] if whole else _rows_by_text(band, leading, is_banded, width):  # noqa: RUF017
            rows.append(row + [fragment for cell, over in tall if number in over for fragment in cell])
    return rows


def _tall_cells(lines: list[Row], borders: list[Border]) -> Iterator[tuple[list[Fragment], range]]:
    """One block of text between two edges, where the edges that part the other columns leave it out."""
    heights = [border.at for border in borders]
    cells: dict[tuple[tuple[int, int], int, int], list[Fragment]] = defaultdict(list)
    for fragment in (fragment for line in lines for fragment in line):
        own = [n for n, border in enumerate(borders) if fragment.placed.first in border.columns]
        after = bisect([heights[n] for n in own], fragment.middle)
        first = own[after - 1] + 1 if after else 0
        cells[fragment.span, first, own[after] if after < len(own) else len(borders)].append(fragment)
    filled = {bisect(heights, line[0].middle) for line in lines}
    for (_, first, last), cell in cells.items():
        over = filled & set(range(first, last + 1))
        is_block = all(_step([upper], [lower]) < _WIDEST_LEADING for upper, lower in pairwise(cell))
        is_fewer = len({bisect(heights, fragment.middle) for fragment in cell}) < len(over)
        is_wrapped = is_fewer or not any(
            len(line) > 1 and any(f is fragment for f in line) for fragment in cell[1:] for line in lines
        )
        if len(over) > 1 and is_block and is_wrapped and (cell[0].is_ruled or cell[0].is_name):
            yield cell, range(first, last + 1)


def _step(upper: Row, lower: Row) -> float:
    size = size_of(phrase for fragment in upper + lower for phrase in fragment.phrases)
    return (lower[0].middle - upper[0].middle) / size


def _has_name(line: Row) -> bool:
    return line[0].is_name


def _has_figures(line: Row) -> bool:
    return _has_name(line) and any(fragment.is_figure for fragment in line[1:])


def _is_full(line: Row, width: int) -> bool:
    starts = sum(not fragment.text[0].islower() and fragment.text[0] != "(" for fragment in line)
    return _has_figures(line) or (_has_name(line) and starts == len(line) > width / 2)


def _leading(pairs: list[tuple[Row, Row]], width: int) -> float:
    """The widest step between two lines of a cell, if rows are set wider apart than that. Otherwise 0."""
    steps = [(_step(*pair), pair) for pair in pairs if _step(*pair) > _TOUCHING]
    between_rows = [step for step, pair in steps if all(_is_full(line, width) for line in pair)]
    # Where cells are centred beside wrapped ones, a cell's next line is two lines down.
    skipping = [
        _step(one[0], other[1])
        for one, other in pairwise(pairs)
        if _step(*one) < _TOUCHING > _step(*other) and one[1] is other[0]
    ]
    lowest = min((step for step in [*skipping, *(step for step, _ in steps)] if step > _TOUCHING), default=0)
    wide = [step for step, _ in steps if step > 1.13 * lowest]
    if between_rows and median(between_rows) < 1.13 * lowest:
        is_stacked = 2 * len(wide) >= len(between_rows) and len(wide) > 1
        return 1.13 * lowest if is_stacked and lowest < 1.3 else 0
    return min(1.13 * lowest, _WIDEST_LEADING) if wide else 0


def _rows_by_text(lines: list[Row], leading: float, is_banded: bool, width: int) -> list[Row]:
    rows = [list(lines[0])]
    for above, line in pairwise(lines):
        step = _step(above, line)
        if step < _TOUCHING:
            starts = False
        elif is_banded:
            starts = _has_figures(line) and (step > _WIDEST_LEADING or sum(map(_has_figures, lines)) > 2)
        elif leading or step > _WIDEST_LEADING:
            starts = step > leading or (_is_stacked(rows[-1], line) > 1 and _has_name(line))
        else:
            starts = _starts_row(rows[-1], line, width)
        if starts:
            rows.append([])
        rows[-1] += line
    return rows


def _is_stacked(row: Row, line: Row) -> int:
    """How many of the line's figures stand under figures."""
    taken = {fragment.placed.first for fragment in row if fragment.is_figure}
    return sum(fragment.is_figure and fragment.placed.first in taken for fragment in line)


def _starts_row(row: Row, line: Row, width: int) -> bool:
    """Where lines and rows are spaced alike."""
    names = [fragment.text for fragment in row if fragment.is_name]
    goes_on = [fragment.text[0].islower() or fragment.text[0] == "(" for fragment in line]
    if not _has_name(line):
        # A row whose name was left off because it repeats fills as many columns as the row above.
        return _is_stacked(row, line) > 0 or (len(line) >= width - 1 > 1 and not any(goes_on))
    if len(line) == 1:
        return not (
            names and line[0].placed.last == line[0].placed.first and runs_on(names[-1], line[0].text)
        )
    return _is_stacked(row, line) > 0 or not all(goes_on[1:]) or len(line[1].text) < 4
