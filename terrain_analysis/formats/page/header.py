"""A table's headings: which lines they are, and which of them are one wrapped heading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from terrain_analysis.formats.page.columns import Columns, Fragment
from terrain_analysis.formats.page.rows import Border, Row
from terrain_analysis.formats.page.sheet import size_of
from terrain_analysis.formats.text.columns import is_centred, text_of
from terrain_analysis.formats.text.spreading import spread

_MOST_LINES = 7
_LONGEST_FIGURE = 6


def header_length(lines: Sequence[Row], borders: Sequence[Border], width: int) -> int:
    """It ends at the first named row of figures, or at a full edge under headings for most columns."""
    headed: set[int] = set()
    names: list[int] = []
    for number, line in enumerate(lines[: _MOST_LINES + 1]):
        above = lines[number - 1][0].middle if number else line[0].middle
        is_parted = any(
            above < b.at < line[0].middle and len(b.columns) >= width - (width > 3) for b in borders
        )
        has_name = line[0].is_name
        if is_parted and len(headed) > width / 2 and (names or has_name):
            return number
        if has_name and any(fragment.is_figure for fragment in line[1:]):
            break
        headed |= {fragment.placed.first for fragment in line}
        names += [number] if has_name and (len(line) > 1 or names) else []
    else:
        number = names[1] if len(names) > 1 else 1
    if len(names) > 1 and (len(names) > 2 or not _is_close(lines[names[1] - 1][0], lines[names[1]][0], 1.3)):
        number = names[1]
    # The first row may start above its name.
    while number > 1 and _is_close(lines[number - 1][0], lines[number][0], 0.8):
        number -= 1
    return number


def _is_close(upper: Fragment, lower: Fragment, step: float) -> bool:
    return lower.middle - upper.middle < step * size_of(upper.phrases + lower.phrases)


def header_rows(lines: Sequence[Row], borders: Sequence[Border], columns: Columns) -> list[Row]:
    """Each heading is one row below those over it, and reaches down to the body if none is under it."""
    lines = [[part for fragment in line for part in _at_slashes(fragment)] for line in lines]
    cells: list[tuple[int, list[Fragment]]] = []
    for number, line in enumerate(lines):
        beside = [f for other in lines if other is not line for f in other if _is_beside(f, line)]
        for fragment in _spread(line, beside, lines[number + 1 :], borders, columns):
            over = [(level, cell) for level, cell in cells if _overlap(cell[0], fragment)]
            if over and _wraps(over[-1][1][-1], fragment, borders):
                over[-1][1].append(fragment)
            else:
                cells.append((max((level + 1 for level, _ in over), default=0), [fragment]))
    rows: list[Row] = [[] for _ in range(max((level + 1 for level, _ in cells), default=0))]
    for level, cell in cells:
        levels = range(level, level + 1)
        if not any(lower > level and _overlap(other[0], cell[0]) for lower, other in cells):
            is_lowest = level == 0 and _is_close(cell[-1], lines[-1][0], 0.3)
            levels = range(len(rows) - 1 if is_lowest else level, len(rows))
        for number in levels:
            rows[number] += cell
    return rows


def _at_slashes(fragment: Fragment) -> Iterator[Fragment]:
    """Inf/Arm over two columns is a heading for each."""
    parts, (first, last) = [part.strip() for part in fragment.text.split("/")], fragment.span
    if len(parts) == last - first + 1 > 1 and all(parts) and not fragment.is_ruled:
        for column, part in enumerate(parts, first):
            yield replace(fragment, placed=replace(fragment.placed, text=part, first=column, last=column))
    else:
        yield fragment


def _is_beside(fragment: Fragment, line: Row) -> bool:
    """A heading that is centred on the header's height stands half a line off."""
    is_level = _is_close(fragment, line[0], 0.8) and _is_close(line[0], fragment, 0.8)
    return is_level and not any(_overlap(fragment, other) for other in line)


def _spread(
    line: Row, beside: Row, lower: Sequence[Row], borders: Sequence[Border], columns: Columns
) -> Iterator[Fragment]:
    if not lower:
        yield from line
        return
    below = max(lower, key=len)
    row = sorted([*line, *{fragment.span: fragment for fragment in beside}.values()], key=lambda f: f.span)
    spans = spread(
        [fragment.placed for fragment in row], columns.all, [fragment.placed for fragment in below]
    )
    widened = [
        placed for fragment, placed in zip(row, spans, strict=True) if any(fragment is f for f in line)
    ]
    single = sum(placed.first == placed.last > 0 for placed in widened)
    for fragment, placed in zip(line, widened, strict=True):
        # The first line of a wrapped heading is centred on its neighbours too. A group's columns are alike,
        # and it stands among other groups.
        is_short = all(
            median(len(text_of(piece)) for piece in column.members) <= _LONGEST_FIGURE
            for column in columns.all[placed.first : placed.last + 1]
        )
        is_middle = placed.first < fragment.span[0] == fragment.span[1] < placed.last
        runs_on = (
            any(f.span == fragment.span and f.text[0].islower() for f in lower[0])
            and not below[0].text[0].islower()
        )
        is_wrapped = runs_on or (is_middle and (not is_short or single > 1 + len(line) / 3))
        if not fragment.is_ruled and (group := _drawn_group(fragment, line, lower[0], borders, columns)):
            yield replace(
                fragment, placed=replace(fragment.placed, first=group[0], last=group[-1], doubt=None)
            )
        else:
            yield fragment if fragment.is_ruled or is_wrapped else replace(fragment, placed=placed)


def _drawn_group(
    fragment: Fragment, line: Row, below: Row, borders: Sequence[Border], columns: Columns
) -> range | None:
    """The columns of a short rule under a heading, or those between two edges that it is centred on."""
    first, last = fragment.span
    for border in borders:
        if fragment.middle < border.at < below[0].middle and {first, last} <= border.columns:
            start, end = first, last
            while start - 1 in border.columns:
                start -= 1
            while end + 1 in border.columns:
                end += 1
            if start > 0 and sum(start <= other.placed.first <= end for other in line) == 1:
                return range(start, end + 1)
    group = columns.between_edges(first, last)
    is_alone = sum(other.placed.first in group for other in line) == 1 and last > first and group[0] > 0
    ends = columns.all[group[0]], columns.all[group[-1]]
    is_inner = group[-1] < len(columns.all) - 1
    return (
        group
        if is_alone and is_inner and is_centred(fragment.placed.left, fragment.placed.right, *ends)
        else None
    )


def _overlap(one: Fragment, other: Fragment) -> bool:
    return one.placed.first <= other.placed.last and other.placed.first <= one.placed.last


def _wraps(upper: Fragment, lower: Fragment, borders: Sequence[Border]) -> bool:
    is_parted = any(upper.middle < b.at < lower.middle and lower.placed.first in b.columns for b in borders)
    return upper.span == lower.span and not is_parted and _is_close(upper, lower, 1.8)
