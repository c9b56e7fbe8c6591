"""A document as rectangular sheets of text, in which a dice table may stand anywhere."""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from terrain_analysis.formats.document import Document, Grid

MOST_CELLS = 6000
"""A sheet with more is data, and is not searched."""
_WIDEST = 200
_RAISED = str.maketrans("0123456789abcdefgh", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰ")


class Box(NamedTuple):
    text: str
    source: str
    doubtful: bool = False


@dataclass(frozen=True)
class Sheet:
    rows: tuple[tuple[Box, ...], ...]
    """All of one length. A merged cell is repeated wherever it reaches."""
    block: int
    """Its place among the document's blocks."""
    name: str = ""
    has_spans: bool = False
    from_words: bool = False
    """Its cells were cut at spaces, so a blank cell has left no trace."""
    turned: bool = False
    remarks: tuple[str, ...] = ()
    """What was taken for granted in cutting it."""

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    def text(self, row: int, column: int) -> str:
        inside = 0 <= row < len(self.rows) and 0 <= column < self.width
        return self.rows[row][column].text if inside else ""

    def transposed(self) -> "Sheet":
        return replace(self, rows=tuple(zip(*self.rows, strict=True)), turned=not self.turned)


def grid_sheets(document: Document) -> list[Sheet]:
    grids = [(at, block) for at, block in enumerate(document.blocks) if isinstance(block, Grid)]
    return [_of_grid(grid, at) for at, grid in grids if _cells(grid) <= MOST_CELLS]


def _cells(grid: Grid) -> int:
    return sum(bool(cell.text) for row in grid.rows for cell in row)


def _of_grid(grid: Grid, block: int) -> Sheet:
    rows = padded([[Box(shown(c.text), c.source, c.doubt is not None) for c in row] for row in grid.rows])
    filled = [list(row) for row in rows]
    for top, row in enumerate(grid.rows):
        for left, cell in enumerate(row[:_WIDEST]):
            if cell.row_span > 1 or cell.column_span > 1:
                for line in filled[top : top + cell.row_span]:
                    reach = len(line[left : left + cell.column_span])
                    line[left : left + reach] = [rows[top][left]] * reach
    return Sheet(tuple(map(tuple, filled)), block, grid.name or "", grid.has_spans)


def padded(rows: list[list[Box]]) -> tuple[tuple[Box, ...], ...]:
    width = min(max(map(len, rows), default=0), _WIDEST)
    return tuple(
        (*row[:width], *(Box("", f"row {number}, column {at + 1}") for at in range(len(row), width)))
        for number, row in enumerate(rows, 1)
    )


def shown(text: str) -> str:
    return " ".join(re.sub(r"\^\{([^}]*)\}", lambda mark: mark[1].translate(_RAISED), text).split())


def note_lines(boxes: list[Box]) -> list[str]:
    """A row of cells outside any table, as text. A code and its meaning become ``DR: retreat``."""
    texts = [text for text, _ in groupby(box.text for box in boxes if box.text) if text != "="]
    if len(texts) % 2 == 0 and all(len(code) <= 30 and "=" not in code for code in texts[::2]):
        return [
            f"{code.rstrip(':')}: {meaning}" for code, meaning in zip(texts[::2], texts[1::2], strict=True)
        ]
    if len(texts) == 3 and len(texts[0]) <= 8:
        return [f"{texts[0]}: {texts[1]}. {texts[2]}"]
    return texts
