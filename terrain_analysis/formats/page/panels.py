"""Part a page at its gutters, so that nothing stands beside a table but its own columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from terrain_analysis.formats.page.sheet import Edge, Phrase, PhraseLine, Sheet, lines_of, middle_of, size_of

_NARROWEST_GUTTER = 0.6
_NARROWEST_PANEL = 4
_FEWEST_LINES = 3
_TALLEST_ROW = 12
_MOST_GUTTERS = 60


@dataclass
class _Gutter:
    """A clear strip down the page. It may as well be the gap between two columns of a table."""

    x: float
    top: float
    bottom: float
    left: list[Phrase]
    right: list[Phrase]
    between_edges: bool

    @property
    def size(self) -> tuple[int, float]:
        width = min(phrase.left for phrase in self.right) - max(phrase.right for phrase in self.left)
        return len(self.left) + len(self.right), width


def panels(sheet: Sheet, phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    """In the order of reading: what is above the tallest gutter, left of it, right of it, and below."""
    gutters = sorted(_gutters(sheet, phrases), key=lambda gutter: gutter.size, reverse=True)
    gutter = next((gutter for gutter in gutters[:_MOST_GUTTERS] if _parts_two_things(sheet, gutter)), None)
    if gutter is None:
        yield from [phrases] if phrases else []
        return
    above = [phrase for phrase in phrases if phrase.middle <= gutter.top]
    below = [phrase for phrase in phrases if phrase.middle >= gutter.bottom]
    for part in (above, gutter.left, gutter.right, below):
        yield from panels(sheet, part)


def _gutters(sheet: Sheet, phrases: list[Phrase]) -> Iterator[_Gutter]:
    if len(phrases) < 2 * _FEWEST_LINES:
        return
    edges = [edge for edge in sheet.across if edge.end - edge.start > _NARROWEST_PANEL]
    half = _NARROWEST_GUTTER / 2
    obstacles = [(p.middle, p.left - half, p.right + half, False) for p in phrases]
    # Two frames may touch.
    obstacles += [(edge.at, edge.start + half, edge.end - half, True) for edge in edges]
    y, start, end, is_edge = np.array(sorted(obstacles)).T
    middle, centre = np.array([(phrase.middle, phrase.centre) for phrase in phrases]).T
    seen = set()
    for x in np.unique(np.ceil(end * 5 + 0.01) / 5):
        blocked = (start < x) & (x < end)
        stops, ruled = [-np.inf, *y[blocked], np.inf], [False, *is_edge[blocked], False]
        band = np.asarray(np.searchsorted(stops, middle))
        # What shares a line with an obstacle is not beside the gutter.
        clear = (middle > np.take(stops, band - 1) + 0.3) & (middle < np.take(stops, band) - 0.3)
        left, right = (
            np.bincount(band[clear & side], minlength=len(stops)) for side in (centre < x, centre > x)
        )
        for n in np.flatnonzero(np.minimum(left, right) >= _FEWEST_LINES):
            if (key := (stops[n - 1], stops[n], left[n])) not in seen:
                seen.add(key)
                inside = [phrases[index] for index in np.flatnonzero(clear & (band == n))]
                sides = [p for p in inside if p.centre < x], [p for p in inside if p.centre > x]
                yield _Gutter(x, stops[n - 1] + 0.3, stops[n] - 0.3, *sides, bool(ruled[n - 1] and ruled[n]))


def _parts_two_things(sheet: Sheet, gutter: _Gutter) -> bool:
    left, right = lines_of(gutter.left), lines_of(gutter.right)
    if min(len(left), len(right)) < _FEWEST_LINES or min(map(_width, (left, right))) < _NARROWEST_PANEL:
        return False
    if gutter.between_edges and gutter.bottom - gutter.top < _TALLEST_ROW:
        return False
    if _is_under_headings(sheet, gutter):
        return False
    if _is_prose(left) or (_has_title(left) and _has_title(right)) or _has_own_edges(sheet, gutter, left, 1):
        return True
    if _has_own_edges(sheet, gutter, right, 2) and (_is_prose(right) or _starts_with_names(right)):
        return True
    # A column of names, or of figures without names, is nothing on its own.
    is_table = sum(len(line) > 1 for line in left) > 2 and len(right) > _FEWEST_LINES
    is_worded = any(character.isalpha() for line in right for character in line[0].text)
    if is_table and is_worded and max(_level_share(left, right), _level_share(right, left)) < 0.7:
        return True
    return _drawn_in_turn(gutter) and _is_rows(left) and (_is_prose(right) or _is_rows(right))


def _width(lines: Sequence[PhraseLine]) -> float:
    return max(line[-1].right for line in lines) - min(line[0].left for line in lines)


def _is_under_headings(sheet: Sheet, gutter: _Gutter) -> bool:
    """It lies between the rule under a row of headings and a rule like it that closes the table."""
    edges = [edge for edge in sheet.across if edge.covers(gutter.x)]
    upper = max((edge for edge in edges if edge.at < gutter.top + 0.2), default=None)
    lower = min((edge for edge in edges if edge.at > gutter.bottom - 0.2), default=None)
    if not (upper and lower and abs(upper.start - lower.start) + abs(upper.end - lower.end) < 1):
        return False
    above = [p for p in sheet.phrases if 0 < upper.at - p.middle < 2 and upper.covers(p.centre)]
    return sum(phrase.text[0].isupper() for phrase in above) > max(2, 0.7 * len(above))


def _has_title(lines: Sequence[PhraseLine]) -> bool:
    is_table = sum(len(line) > 1 for line in lines) > 2
    return is_table and len(lines[0]) == 1 and lines[0][0].size > 1.3 * size_of(p for ln in lines for p in ln)


def _is_prose(lines: Sequence[PhraseLine]) -> bool:
    """And not a table with a wordy column, whose long lines start away from its left side."""
    margin = min(line[0].left for line in lines) + 3
    return sum(len(ln) == 1 and len(ln[0].words) > 5 and ln[0].left < margin for ln in lines) > len(lines) / 2


def _is_rows(lines: Sequence[PhraseLine]) -> bool:
    """Some lines were drawn from cell to cell, as those of a table drawn by columns are not."""
    return sum(len(line) > 1 and line[1].order == (line[0].order or 0) + 1 for line in lines) > 1


def _starts_with_names(lines: Sequence[PhraseLine]) -> bool:
    rows = [line for line in lines if len(line) > 1]
    return sum(line[0].text[:3].isalpha() for line in rows) > max(2, 0.7 * len(rows))


def _has_own_edges(sheet: Sheet, gutter: _Gutter, lines: Sequence[PhraseLine], fewest: int) -> bool:
    """Rules or bands run under several of this side's columns, and stop short of the other side."""
    is_left = lines[0][0].centre < gutter.x

    def is_own(edge: Edge) -> bool:
        near = [line for line in lines if abs(middle_of(line) - edge.at) < 4]
        phrases = [phrase for line in near for phrase in line]
        return (
            gutter.top < edge.at < gutter.bottom
            and (edge.start + edge.end < 2 * gutter.x) == is_left
            and any(len(line) > 1 or len(line[0].words) > 5 for line in near)
            and all(edge.start < phrase.right + 1 and phrase.left < edge.end for phrase in phrases)
        )

    return sum(is_own(edge) for edge in sheet.across if edge.end - edge.start > _NARROWEST_PANEL) >= fewest


def _level_share(lines: Sequence[PhraseLine], others: Sequence[PhraseLine]) -> float:
    """How many lines are level with one of the others, or midway between two, as cells of one row are."""
    own, other = (np.array([middle_of(line) for line in side]) for side in (lines, others))
    midway = ((other[1:] + other[:-1]) / 2)[np.diff(other) < 1.5]
    return float(np.mean(np.abs(own[:, None] - np.concatenate([other, midway])).min(axis=1) < 0.17))


def _drawn_in_turn(gutter: _Gutter) -> bool:
    drawn = sorted((p.order, p.centre < gutter.x) for p in gutter.left + gutter.right if p.order is not None)
    return 0 < sum(one[1] != other[1] for one, other in pairwise(drawn)) < 3
