"""Rows of <div> or <li>, with equal numbers of parts, that a style sheet shows as a table."""

import re
from collections import Counter
from collections.abc import Iterator

from terrain_analysis.formats.web.page import Element

_ROW_GROUP = re.compile(r"(?:table|t)-?(?:body|head)", re.IGNORECASE)
_SAMPLED_ROWS = 40


def rows_of_blocks(element: Element) -> list[list[Element]]:
    """The cells of each row, or no rows if the element is no such table."""
    if len(element.children) < 2 or element.tag == "p":
        return []
    rows = list(_rows(element))
    widths = Counter(len(_cells(row)) for row in rows[:_SAMPLED_ROWS] if row.children)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    if width < 2 or count < 3 or count < widths.total() * 0.7:
        return []
    if any(inner.tag in ("table", "pre", "h1", "h2") for inner in element.descendants()):
        return []
    return [_cells(row) or [row] for row in rows if row.text().strip()]


def _rows(element: Element) -> Iterator[Element]:
    for child in element.children:
        is_group = child.attributes.get("role") == "rowgroup" or _ROW_GROUP.search(
            child.attributes.get("class", "")
        )
        holds_cells = len(_cells(child)) == len(child.children) > 1 and not child.children[0].children
        yield from child.children if is_group and not holds_cells else [child]


def _cells(row: Element) -> list[Element]:
    while not any(isinstance(piece, str) and piece.strip() for piece in row.content):
        children = row.children
        if len(children) != 1:
            return children if all(child.tag in ("div", "span", "li", "img") for child in children) else []
        row = children[0]
    return []
