"""The part of a profile that steers the reading of the grid."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from terrain_analysis.model.layout import StatedLayout

COLUMN_ROLES = ("terrain", "movement", "combat", "property")


@dataclass(frozen=True)
class ColumnHint:
    """What a column is. A field that is None stays as the reader finds it; an empty one means all."""

    role: str | None = None
    unit: str | None = None
    weather: str | None = None


@dataclass(frozen=True)
class SectionHint:
    """A run of rows that has lost its heading: from the terrain ``starts_at`` to the end of its section."""

    starts_at: str
    condition: str


@dataclass(frozen=True)
class Hints:
    symbols: Mapping[str, str] = field(default_factory=dict)
    """Legend lines that outrank the chart's own: ``{"X": "prohibited"}``."""
    columns: Mapping[str, ColumnHint] = field(default_factory=dict)
    """By printed heading: one header cell above the column, or all of them, top down, joined by " / "."""
    sections: tuple[SectionHint, ...] = ()
    layouts: tuple[StatedLayout, ...] = ()
    headings: tuple[str, ...] = ()
    """The headings after the name, where the chart has lost them."""
