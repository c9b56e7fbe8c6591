"""From cells with positions and spans to a rectangular Grid."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Area, Cell, Grid, Text


class Box(NamedTuple):
    """A cell that has no address yet."""

    text: str
    row_span: int = 1
    column_span: int = 1
    header: bool = False
    doubt: str | None = None
    area: Area | None = None


Boxes = dict[tuple[int, int], Box]
Address = Callable[[int, int], str]


def numbered(place: str) -> Address:
    return lambda row, column: f"{place}, row {row + 1}, column {column + 1}"


def place(boxes: Mapping[tuple[int, int], Box], address: Address, name: str | None = None) -> Grid:
    """Positions are (row, column) from 0. Where two spans overlap, the later gives way."""
    height = max((row + box.row_span for (row, _), box in boxes.items()), default=0)
    width = max((column + box.column_span for (_, column), box in boxes.items()), default=0)
    limits.check_cells(height * width)
    covered: set[tuple[int, int]] = set()
    rows = []
    for row in range(height):
        cells = []
        for column in range(width):
            box, source = boxes.get((row, column)), address(row, column)
            if box is None or (row, column) in covered:
                cells.append(Cell("", source, covered=(row, column) in covered))
                continue
            limits.check_span(max(box.row_span, box.column_span), source)
            across = next(
                (n for n in range(1, box.column_span) if (row, column + n) in covered), box.column_span
            )
            if box.row_span * across > 1:
                covered.update(
                    (row + down, column + n) for down in range(box.row_span) for n in range(across)
                )
            cells.append(
                Cell(
                    box.text, source, box.row_span, across, header=box.header, doubt=box.doubt, area=box.area
                )
            )
        rows.append(tuple(cells))
    return Grid(tuple(rows), name, has_spans=True)


def within(where: str, blocks: list[Grid | Text]) -> list[Grid | Text]:
    """The blocks of a document inside a document, with addresses that are unique in the outer one."""
    return [
        replace(block, source=f"{where}, {block.source}")
        if isinstance(block, Text)
        else replace(
            block,
            rows=tuple(tuple(replace(c, source=f"{where}, {c.source}") for c in row) for row in block.rows),
        )
        for block in blocks
    ]
