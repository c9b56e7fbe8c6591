"""What every file format becomes: grids of cells, and the text around them."""

from dataclasses import dataclass
from typing import NamedTuple


class Area(NamedTuple):
    """A rectangle on a page of a PDF or picture, in shares of the page from its top left corner."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell as a person sees it.

    ``text`` has no markup, entities or control characters. A line break is ``\\n``. A raised run is
    written ``^{1}``, so that 2 with footnote 1 is never 21. Characters such as ½ and ¹ stay as they are.
    """

    text: str
    source: str
    """Unique in the document: ``Summer!B4``, ``line 7, column 2``, ``page 1, row 3, column 2``."""
    row_span: int = 1
    column_span: int = 1
    covered: bool = False
    """It lies under another cell's span, and has no text of its own."""
    header: bool = False
    """The format itself calls it a heading: <th>, a Markdown table's first row."""
    doubt: str | None = None
    """Why the text may not be what its author meant, as a sentence: unsure OCR, markup that was not read."""
    area: Area | None = None
    """Where it is printed, in the formats that have pages."""


@dataclass(frozen=True)
class Grid:
    """A table, or a whole sheet or delimited file with its titles, blank rows and footnotes.

    A row is only as long as the file makes it, so a line of prose in a text file is a row of one cell.
    """

    rows: tuple[tuple[Cell, ...], ...]
    name: str | None = None
    """The sheet's name or the table's caption."""
    has_spans: bool = False
    """The format records merged cells, so an empty cell is truly empty and not a merge that was lost."""
    is_key: bool = False
    """It is no table but a key of captioned drawings: each row is a heading and its caption."""


@dataclass(frozen=True)
class Text:
    """A line or paragraph outside any grid, written as ``Cell.text`` is. A list item keeps its ``1.``."""

    text: str
    source: str
    heading: bool = False
    doubt: str | None = None
    area: Area | None = None


@dataclass(frozen=True)
class Document:
    name: str
    """The file's name, for messages."""
    blocks: tuple[Grid | Text, ...]
    pages: tuple[int, ...] = ()
    """Those that were read, in the formats that have pages."""

    def area_of(self, source: str) -> Area | None:
        """Where the cell or line with this address is printed. An address may go on to name a part of it."""
        for block in self.blocks:
            for piece in [block] if isinstance(block, Text) else (cell for row in block.rows for cell in row):
                if f"{source},".startswith(f"{piece.source},"):
                    return piece.area
        return None
