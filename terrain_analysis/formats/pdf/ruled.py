"""Tables whose cells are ruled on a PDF page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pdfminer.layout import LTCurve, LTRect
from pdfplumber.table import cells_to_tables, edges_to_intersections, intersections_to_cells, merge_edges

from terrain_analysis.formats.pdf.words import Term, lines_of, pieces_of, text_of_terms
from terrain_analysis.formats.placing import Box, Boxes

_THIN = 3.0
_NEAR = 3.0
_MOST_RULES = 20_000
_MOST_CROSSINGS = 6_000


class Rule(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass
class Ruled:
    top: float
    left: float
    boxes: Boxes
    terms: list[Term]


def rules_of(shapes: Iterable[LTCurve], height: float) -> tuple[list[Rule], list[Rule]]:
    """The lines that are drawn, and the top and bottom edges of shading, which would make false cells."""
    rules, shades = [], []
    for shape in shapes:
        left, top, right, bottom = shape.x0, height - shape.y1, shape.x1, height - shape.y0
        if shape.height <= _THIN < shape.width:
            rules.append(Rule(left, (top + bottom) / 2, right, (top + bottom) / 2))
        elif shape.width <= _THIN < shape.height:
            rules.append(Rule((left + right) / 2, top, (left + right) / 2, bottom))
        elif shape.stroke:
            corners = [(x, height - y) for x, y in shape.pts]
            for (x, y), (to_x, to_y) in pairwise(corners + corners[: isinstance(shape, LTRect)]):
                if (abs(x - to_x) < 0.5) != (abs(y - to_y) < 0.5):
                    rules.append(Rule(min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y)))
        elif isinstance(shape, LTRect) and shape.height > _THIN:
            shades += [Rule(left, top, right, top), Rule(left, bottom, right, bottom)]
    return (_merged(rules), _merged(shades)) if len(rules) + len(shades) < _MOST_RULES else ([], [])


def is_across(rule: Rule) -> bool:
    return rule.right - rule.left > rule.bottom - rule.top


def _edge(rule: Rule) -> dict[str, float | str]:
    """As pdfplumber wants it."""
    left, top, right, bottom = rule
    shape = {
        "x0": left,
        "x1": right,
        "top": top,
        "bottom": bottom,
        "width": right - left,
        "height": bottom - top,
    }
    return {**shape, "doctop": top, "orientation": "h" if is_across(rule) else "v"}


def _merged(rules: list[Rule]) -> list[Rule]:
    edges = merge_edges([_edge(rule) for rule in rules], _NEAR, _NEAR, _NEAR, _NEAR)
    return [Rule(edge["x0"], edge["top"], edge["x1"], edge["bottom"]) for edge in edges]


def _closed(across: list[Rule], down: list[Rule]) -> list[Rule]:
    """Many tables have no frame: their rules just end."""
    frame = []
    for rule in down:
        if len(met := [other for other in across if _meet(other, rule)]) > 1:
            ends = min(other.left for other in met), max(other.right for other in met)
            frame += [Rule(x, rule.top, x, rule.bottom) for x in ends]
    for rule in across:
        if len(met := [other for other in down + frame if _meet(rule, other)]) > 1:
            ends = min(other.top for other in met), max(other.bottom for other in met)
            frame += [Rule(rule.left, y, rule.right, y) for y in ends] if len(frame) < _MOST_CROSSINGS else []
    return _merged(across + down + frame)


def _meet(across: Rule, down: Rule) -> bool:
    return (
        across.left - _NEAR <= down.left <= across.right + _NEAR
        and down.top - _NEAR <= across.top <= down.bottom + _NEAR
    )


def ruled_tables(rules: list[Rule], terms: Sequence[Term]) -> Iterator[Ruled]:
    across, down = (
        [rule for rule in rules if is_across(rule)],
        [rule for rule in rules if not is_across(rule)],
    )
    if not 0 < len(across) * len(down) < _MOST_CROSSINGS:
        return
    crossings = edges_to_intersections([_edge(rule) for rule in _closed(across, down)], _NEAR, _NEAR)
    free = list(terms)
    for table in cells_to_tables(intersections_to_cells(crossings)):
        cells = {Rule(*cell): list[Term]() for cell in table}
        outside: list[Term] = []
        for term in free:
            x = (term.left + term.right) / 2
            cell = next((c for c in cells if c.top <= term.middle < c.bottom and c.left <= x < c.right), None)
            (outside if cell is None else cells[cell]).append(term)
        if _is_fully_ruled(cells):
            free = outside
            yield _table(cells)


def _is_fully_ruled(cells: dict[Rule, list[Term]]) -> bool:
    """Where a cell holds rows or columns of its own, the text's alignment tells more than the rules."""
    filled = {cell: lines_of(terms) for cell, terms in cells.items() if terms}
    if len({cell.left for cell in filled}) < 2:
        return False
    rows = len({cell.top for cell in filled})
    left = min(cell.left for cell in filled)
    names = sum(len(lines) for cell, lines in filled.items() if cell.left == left)
    stacks = sum(
        len(lines) > 2 and all(len(line) < 3 for line in lines)
        for cell, lines in filled.items()
        if cell.left > left
    )
    lines = [line for lines in filled.values() for line in lines]
    gapped = sum(len(line) < 9 and len(pieces_of(line, 1)) * 2 > len(line) + 1 for line in lines)
    return not (names > 2 * rows and stacks >= rows - 1) and gapped < max(2, rows / 2)


def _table(cells: dict[Rule, list[Term]]) -> Ruled:
    tops, lefts = sorted({cell.top for cell in cells}), sorted({cell.left for cell in cells})
    boxes = {
        (tops.index(cell.top), lefts.index(cell.left)): Box(
            text_of_terms(terms),
            sum(cell.top <= top < cell.bottom for top in tops),
            sum(cell.left <= left < cell.right for left in lefts),
        )
        for cell, terms in cells.items()
    }
    return Ruled(tops[0], lefts[0], boxes, [term for terms in cells.values() for term in terms])
