"""The text of a PDF page that is in no ruled table: its panels, their lines, and which lines make one row."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from terrain_analysis.formats.pdf.ruled import Rule, is_across
from terrain_analysis.formats.pdf.words import Term, base_of, is_gap, lines_of, pieces_of
from terrain_analysis.formats.text.aligned import mended
from terrain_analysis.formats.text.columns import Line


def panels(terms: list[Term], width: float) -> list[list[Term]]:
    """A page in two columns is two panels, after whatever is printed across the top of both."""
    lines = lines_of(terms)
    if len(lines) < 6:
        return [terms]
    drawn = sorted(terms, key=lambda term: term.order)
    # The gutter is seldom printed across, and seldom crossed in the order of drawing.
    best = min(
        (width * n / 100 for n in range(30, 71)),
        key=lambda x: (
            sum(_crosses(line, x) for line in lines) + 2 * (_turns(drawn, x) or len(lines)),
            abs(x - width / 2),
        ),
    )
    crossing = [n for n, line in enumerate(lines) if _crosses(line, best)]
    above, below = max(pairwise([-1, *crossing, len(lines)]), key=lambda pair: pair[1] - pair[0])
    middle = [term for line in lines[above + 1 : below] for term in line]
    left, right = (
        [term for term in middle if term.left < best],
        [term for term in middle if term.left >= best],
    )
    in_turn = _turns(sorted(middle, key=lambda term: term.order), best) < 3
    if not _are_apart(lines_of(left), lines_of(right), in_turn):
        return [terms]
    top, bottom = ([term for line in part for term in line] for part in (lines[: above + 1], lines[below:]))
    return [panel for panel in (top, left, right, bottom) if panel]


def _crosses(line: Sequence[Term], x: float) -> bool:
    return any(term.left - term.size / 2 < x < term.right + term.size / 2 for term in line)


def _turns(drawn: Sequence[Term], x: float) -> int:
    return sum((one.left < x) != (other.left < x) for one, other in pairwise(drawn))


def _are_apart(left: list[list[Term]], right: list[list[Term]], in_turn: bool) -> bool:
    """They are not the halves of one table. ``in_turn``: one was drawn after the other."""
    if min(len(left), len(right)) < 3:
        return False
    if _prose_share(left) > 0.6:
        return True
    if in_turn:
        return all(_prose_share(side) > 0.6 or _has_rows(side) for side in (left, right))
    bases = [{round(base_of(line)) for line in side if len(pieces_of(line, 1)) > 2} for side in (left, right)]
    shared = sum(bool({base - 1, base, base + 1} & bases[1]) for base in bases[0])
    return min(map(len, bases)) > 2 and shared < min(map(len, bases)) / 4


def _has_rows(lines: list[list[Term]]) -> bool:
    """Some of its lines were drawn from cell to cell, as those of a table drawn by columns are not."""
    steps = ((one, other) for line in lines for one, other in pairwise(line) if is_gap(one, other))
    return sum(other.order == one.order + 1 for one, other in steps) > 2


def _prose_share(lines: list[list[Term]]) -> float:
    return sum(len(line) > 5 and len(pieces_of(line, 1)) == 1 for line in lines) / len(lines)


def panel_lines(terms: list[Term], edges: Sequence[Rule], em: float, first: int) -> list[Line]:
    rows = [(line, pieces) for line in lines_of(terms) if (pieces := pieces_of(line, em))]
    bases = [base_of(line) for line, _ in rows]
    lines = [mended(Line(pieces, first + n)) for n, (_, pieces) in enumerate(rows)]
    across = [edge for edge in edges if is_across(edge) and edge.right - edge.left > 8 * em]
    depths = [max(term.depth for term in line) for line, _ in rows]
    gaps = [
        (below - above - depth) / em for (above, below), depth in zip(pairwise(bases), depths, strict=False)
    ]
    # A cell that wraps before its row ends shows that all wrapped cells were found by the order of drawing.
    is_whole = any(
        "\n" in term.letters[0].text
        for (line, _), following in pairwise(rows)
        if line[0].depth and line[0].left < following[0][0].right
        for term in line[:-1]
    )
    ruled = [_is_ruled(upper[0], lower[0], across) for upper, lower in pairwise(rows)]
    # Lines that have a name and more are rows of their own, so the gaps above them show what parts two rows.
    full = [n for n in range(len(gaps)) if _is_full(lines[n + 1], lines[max(0, n - 3) : n + 5])]
    pitch = median([gaps[n] for n in full] or [1.2])
    by_rules = len(full) > 1 and sum(any(ruled[max(0, n - 1) : n + 1]) for n in full) > 0.8 * len(full)
    by_rules = by_rules and sum(ruled) > 0.7 * len(full)
    usual = max(pitch, median(gaps or [1.2]))
    for line, gap, has_rule in zip(lines[1:], gaps, ruled, strict=True):
        line.after_gap = gap > max(1.6 * usual, 2.0) and not (by_rules and has_rule and gap < 4)
        if has_rule or (is_whole and gap > 0.9):
            line.close = False
        elif gap < 0.9 or (gap < 1.6 and (by_rules or gap < 0.88 * usual)):
            line.close = True
        elif gap > 1.55:
            line.close = False
    return lines


def _is_full(line: Line, near: Sequence[Line]) -> bool:
    return len(line.pieces) > max(1, max(len(other.pieces) for other in near) / 2)


def _is_ruled(upper: list[Term], lower: list[Term], across: Sequence[Rule]) -> bool:
    top, bottom, first = upper[0].middle, lower[0].middle, lower[0]
    return any(
        top < edge.top < bottom and edge.left < first.right and first.left < edge.right for edge in across
    )
