"""What goes into the reading of a column's cells, and what comes out."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Entry:
    """One cell to be read, with what its row says about it."""

    text: str
    terrain: str
    section: str = ""
    """The label over its run of rows, such as "Hexsides (add to the hex)"."""


@dataclass(frozen=True)
class Sharers:
    """Units or weathers that share each cell: Leg and AFV under "Movement Cost Leg/AFV"."""

    names: tuple[str, ...] = ()
    """In the order of their figures. An empty name stands for all the others."""
    between: str = "/"
    """What parts the figures: a slash, a hyphen, a comma, or "(" where the second is in brackets."""


@dataclass(frozen=True)
class Column:
    """Cells that are read by the same conventions: one column, or several under one heading."""

    table: str
    """movement or combat."""
    heading: str
    """All the header text over the cells, and the table's title, joined by " / "."""
    entries: tuple[Entry, ...]
    sharers: Sharers = field(default_factory=Sharers)


@dataclass(frozen=True)
class Effect:
    """One effect of one cell. The fields are the columns of ``Charts.movement`` and ``Charts.combat``."""

    table: str
    """Usually the column's, but "1 Lt Inf, Cav -1" in a combat column has movement effects too."""
    kind: str
    value: float | None = None
    unit: str | None = None
    """A unit that the cell itself gives its own figure to."""
    weather: str | None = None
    condition: str | None = None
    marks: tuple[str, ...] = ()
    target: str | None = None
    applies_to: str | None = None
    excepting: str | None = None
    detail: str | None = None
    status: str = "read"
    code: str | None = None
    """For a finding: the reason code and the sentence. Every inferred or unknown effect has them."""
    doubt: str | None = None
    reason: str | None = None
    """The sentence of ``doubt`` without its remedy."""
