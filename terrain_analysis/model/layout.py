"""How a table is laid out: what the reader chooses, the applier follows, and a profile may overrule."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

ROLES = ("terrain", "movement", "combat", "property", "unit", "weather", "label", "section")
"""Of a column. ``unit`` and ``weather`` say whom or when each row is for, ``label`` says that or names a
kind of the terrain, and ``section`` names runs of rows."""
EFFECT_ROLES = ("movement", "combat")


@dataclass(frozen=True, slots=True)
class Doubt:
    """Why a reading is not sure: a finding's code and its message."""

    code: str
    message: str


@dataclass(frozen=True)
class ColumnLayout:
    headings: tuple[str, ...] = ()
    """Top down, without footnote marks."""
    role: str = "property"
    unit: str = ""
    weather: str = ""
    marks: tuple[str, ...] = ()
    shared_by: tuple[str, ...] = ()
    """Units or weathers that each have a figure of their own in a cell such as 2/4."""
    shared_between: str = "/"
    doubt: Doubt | None = None

    @property
    def heading(self) -> str:
        return " / ".join(self.headings)


@dataclass(frozen=True, slots=True)
class RowLayout:
    kind: str = "terrain"
    """Or section, parent (a name over its sub-rows), sub_row, continuation (of the row above) or note."""
    role: str | None = None
    """That of its section, in a table whose rows are movement in one place and combat in another."""
    merged_across: tuple[int, ...] = ()
    merged_down: tuple[int, ...] = ()
    """The blank cells that are read as merged with the one beside them, or above them."""
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Layout:
    """Rows and columns are those of the table after it has been turned, so each terrain is a row."""

    turned: bool = False
    header_rows: int = 1
    columns: tuple[ColumnLayout, ...] = ()
    rows: tuple[RowLayout, ...] = ()
    """Those under the header."""
    unit: str = ""
    weather: str = ""
    condition: str = ""
    """What holds for the whole table, as its title or corner says."""

    @cached_property
    def names(self) -> int:
        """Which column names the terrain."""
        return [column.role for column in self.columns].index("terrain")

    @cached_property
    def effects(self) -> list[int]:
        """Which columns are about movement or combat."""
        return [at for at, column in enumerate(self.columns) if column.role in EFFECT_ROLES]


@dataclass(frozen=True)
class StatedColumn:
    """What a profile says of a column, counted from 1. None leaves a field to the reader."""

    column: int
    heading: str | None = None
    role: str | None = None
    unit: str | None = None
    weather: str | None = None


@dataclass(frozen=True)
class StatedLayout:
    """What a profile says of one of the file's tables, counted from 1. None leaves a field to the reader."""

    table: int = 1
    use: bool | None = None
    """True reads it as a terrain chart whatever its words are; False keeps it as a side table."""
    turned: bool | None = None
    header_rows: int | None = None
    section_rows: tuple[int, ...] = ()
    """Counted from 1, with the header."""
    unit: str | None = None
    weather: str | None = None
    columns: tuple[StatedColumn, ...] = ()
    headings: tuple[str, ...] = ()
    """Those after the name, where the chart has lost them."""


LAYOUT_KEYS: Mapping[str, Any] = {
    "table": int,
    "use": bool,
    "turned": bool,
    "header_rows": int,
    "unit": str,
    "weather": str,
    "columns": {"column": int, "heading": str, "role": ROLES, "unit": str, "weather": str},
    "sections": {"row": int},
    "headings": list,
}
"""The keys of a profile's [[layout]], as model/profile.py checks them."""


def stated_layout(entry: Mapping[str, Any]) -> StatedLayout:
    """From a checked [[layout]] entry."""
    plain = {key: value for key, value in entry.items() if key not in ("columns", "sections", "headings")}
    return StatedLayout(
        **plain,
        headings=tuple(entry.get("headings", ())),
        columns=tuple(StatedColumn(**column) for column in entry.get("columns", ())),
        section_rows=tuple(section["row"] for section in entry.get("sections", ())),
    )
