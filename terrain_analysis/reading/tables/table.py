"""A rectangle of cells, and the lines of text around it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from terrain_analysis.formats.document import Cell

BLANK = Cell("", "")
"""A place that the file has no cell for."""
_SAMPLE_ROWS = 200

Cells = list[Cell]
"""A row or column. A merged cell stands at every place that it covers."""


@dataclass(frozen=True, slots=True)
class Unplaced(Cell):
    """Text that belongs to one of several columns, with nothing to say which."""


@dataclass(frozen=True, slots=True)
class Note:
    """A line outside the tables."""

    cell: Cell
    heading: bool = False
    after_table: bool = False
    sheet: str | None = None


@dataclass(frozen=True, eq=False)
class Table:
    rows: list[Cells]
    """Of equal length."""
    above: list[Note]
    """The lines since the table before, nearest last."""
    name: str = ""
    """The sheet's name or the caption."""
    has_spans: bool = False
    header_rows: int = 0

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def head(self) -> list[Cells]:
        return self.rows[: self.header_rows]

    @property
    def body(self) -> list[Cells]:
        return self.rows[self.header_rows :]

    @cached_property
    def _sample(self) -> list[Cells]:
        return [row for row in self.body[:_SAMPLE_ROWS] if len(filled(row)) > 1]

    def column(self, at: int) -> Cells:
        """Enough of a column's cells to judge it by, without the rows that are only labels."""
        return [row[at] for row in self._sample]

    def texts(self, at: int) -> list[str]:
        return [row[at].text for row in self._sample if row[at].text]


@dataclass(frozen=True)
class Rebuilt:
    """The rows that were made of the lines ``start`` to ``end`` of flattened text."""

    start: int
    end: int
    rows: list[Cells]
    after: list[Cell] = field(default_factory=list)
    """Those of the lines that are no part of the table."""


def turned(table: Table, *, headings_last: bool = False) -> Table:
    """Columns as rows. A label over a run of rows becomes a heading over a run of columns."""
    rows, label = list[Cells](), BLANK
    for row in table.rows:
        if len(filled(row)) == 1 and rows:
            label = filled(row)[0]
        else:
            rows.append([label, row[-1], *row[:-1]] if headings_last else [label, *row])
    return replace(table, rows=[list(column) for column in zip(*rows, strict=True) if filled(column)])


def filled(row: Iterable[Cell]) -> Cells:
    """The cells that have text, a merged one only once."""
    cells: Cells = []
    for cell in row:
        if cell.text and not (cells and cell is cells[-1]):
            cells.append(cell)
    return cells


def share(flags: Iterable[object]) -> float:
    listed = list(flags)
    return sum(map(bool, listed)) / len(listed) if listed else 0.0


def cells_of(line: Cell, texts: Iterable[str]) -> Cells:
    """The cells that a line of text was cut into."""
    return [
        Cell(text, f"{line.source}, cell {at}", doubt=line.doubt, area=line.area)
        for at, text in enumerate(texts, 1)
    ]
