"""The shapes that pass between the steps of the layout reader."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.schema import Tables, empty_tables
from terrain_analysis.notation import Legend, Sharers, is_value
from terrain_analysis.reading.layout.words import LONGEST_LABEL, is_terrain

BLANK = Cell("", "")
COST = re.compile(r"\+?[\d½⅓¼][\d/.½]*\*?|P")
RULE_NUMBER = re.compile(r"[(\[]\d\d?\.\d+[)\]]|(?:[4-9]|\d\d)\.(?![05]$)\d\d?")
_SAMPLE = 200
_LETTERS = re.compile(r"[^\W\d_]{2}")

Cells = list[Cell]
"""A row. A merged cell stands at every place that it covers."""


@dataclass(frozen=True, slots=True)
class Unplaced(Cell):
    """The figures of a flattened row that cannot be shared out among its columns."""


@dataclass(frozen=True, slots=True)
class Note:
    """A line outside the tables."""

    cell: Cell
    heading: bool = False
    after_table: bool = False
    sheet: str | None = None


@dataclass
class Table:
    """Rows of equal length. A body row with one cell is a label over the rows below it."""

    head: list[Cells]
    body: list[Cells]
    above: list[Note]
    """The lines since the table before, nearest last."""
    name: str = ""
    """The sheet's name or the caption."""
    has_spans: bool = False

    @property
    def width(self) -> int:
        return len((self.head or self.body)[0])

    @cached_property
    def _rows(self) -> list[Cells]:
        return [row for row in self.body if len(filled(row)) > 1]

    def column(self, at: int) -> Cells:
        """The column's cells, less the labels. Ask only once the body is complete."""
        return [row[at] for row in self._rows]

    def sample(self, at: int) -> Cells:
        """Enough of a column to judge what it holds."""
        return [row[at] for row in self._rows[:_SAMPLE]]


@dataclass(frozen=True)
class Found:
    """The rows that were rebuilt from the lines ``start`` to ``end`` of flattened text."""

    start: int
    end: int
    rows: list[Cells]

    @property
    def placed(self) -> int:
        """How many rows have each of their cells in a column."""
        return sum(len(row) > 1 and not isinstance(row[-1], Unplaced) for row in self.rows)


@dataclass(frozen=True, slots=True)
class Doubt:
    code: str
    message: str


@dataclass
class Field:
    """A column of a terrain chart, with what its heading and cells say that it is."""

    at: int
    headings: list[str]
    role: str = "property"
    """terrain, section, key (it holds units or weathers), movement, combat or property."""
    unit: str = ""
    weather: str = ""
    sharers: Sharers = field(default_factory=Sharers)
    marks: tuple[str, ...] = ()
    by_unit: bool = False
    """A key whose labels come round for each terrain, and so are units even if they are not known."""
    excepts: bool = False
    """Its cells name the units that do not pay the cost beside it."""
    stated: bool = False
    """Its own heading or the profile gives the role."""
    doubt: Doubt | None = None

    @property
    def heading(self) -> str:
        return " / ".join(self.headings)


@dataclass
class Chart:
    """A table that is about terrain."""

    table: Table
    fields: list[Field]
    names: Field
    titles: list[str]
    unit: str = ""
    weather: str = ""
    condition: str = ""

    @property
    def effects(self) -> list[Field]:
        return [each for each in self.fields if each.role in ("movement", "combat")]


@dataclass
class Reading:
    """What has been made of the document so far."""

    legend: Legend
    tables: Tables = field(default_factory=empty_tables)
    roles: dict[str, str] = field(default_factory=dict)
    """By cell source."""

    def __post_init__(self) -> None:
        self.is_value = lru_cache(maxsize=None)(self._is_value)

    def _is_value(self, text: str) -> bool:
        return 0 < len(text) < LONGEST_LABEL and is_value(text, self.legend)

    def is_name(self, text: str) -> bool:
        wordy = len(text) < LONGEST_LABEL and _LETTERS.search(text) is not None
        return wordy and (is_terrain(text) or not self.is_value(text))

    def spelled_out(self, key: str) -> str:
        """What the legend says that an abbreviated heading stands for."""
        if not 1 < len(key) < 8:
            return ""
        pattern = re.compile(rf"(?<!\S){re.escape(key)}(?: ?[=:] ?| - )([^;,.(=]+)")
        return next((found[1] for line in self.legend.sentences if (found := pattern.search(line))), "")

    def mark(self, cells: Cells, role: str) -> None:
        for cell in cells:
            if cell.text:
                self.roles.setdefault(cell.source, role)

    def find(self, doubt: Doubt, cell: Cell = BLANK, severity: str = "warning", **where: str | None) -> None:
        self.tables["findings"].append(
            {"code": doubt.code, "severity": severity, "message": doubt.message}
            | {"raw": cell.text or None, "source": cell.source or None}
            | where
        )


def filled(row: Cells) -> Cells:
    """The row's cells that have text, a merged one only once."""
    return [cell for at, cell in enumerate(row) if cell.text and (at == 0 or cell is not row[at - 1])]


def share(flags: list[bool]) -> float:
    return sum(flags) / len(flags) if flags else 0.0


def cells_of(line: Cell, texts: list[str]) -> Cells:
    """The cells that a line of flattened text was cut into."""
    return [Cell(text, f"{line.source}, cell {at}", doubt=line.doubt) for at, text in enumerate(texts, 1)]


def guessed_header(line: Cell, headings: list[str]) -> Cells:
    doubt = (
        f"The header at {line.source} has no breaks between its cells, and was taken to be: "
        f"{'; '.join(filter(None, headings))}. Put tabs between them to be sure."
    )
    return cells_of(replace(line, doubt=doubt), headings)


def short_row(name: Cell, cells: Cells, count: int) -> Cells:
    """A row of costs that ends early: the last of its ``count`` columns are taken to be blank."""
    doubt = (
        f"The row of {name.text} ({name.source}) has fewer entries than columns, and the last were taken "
        "to be blank. Put tabs between its cells to be sure."
    )
    return [name, *(replace(cell, doubt=doubt) for cell in cells), *[BLANK] * (count - len(cells))]


def unplaced(name: Cell, text: str, source: str, count: int) -> Cells:
    """A row whose text does not fit its ``count`` columns: each of them gets all of it, and no value."""
    doubt = (
        f"The row of {name.text} ({source}) does not have one entry for each of its {count} columns, "
        "so none was read. Put tabs between its cells."
    )
    return [name, *(Unplaced(text, f"{source}, cell {at + 2}", doubt=doubt) for at in range(count))]
