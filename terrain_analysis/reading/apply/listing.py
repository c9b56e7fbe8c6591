"""A listing: one terrain, for one unit and weather, with its cells."""

import re
from dataclasses import dataclass, field, replace

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.layout import Doubt, Layout
from terrain_analysis.model.names import fold
from terrain_analysis.reading.apply.names import Name
from terrain_analysis.reading.tables.table import Cells
from terrain_analysis.reading.tables.words import cell_is, heading, placement_in, unit_in, weather_in

_LEAD_IN = re.compile(r"^\w+ (?:in|by|for|of) ")


@dataclass(frozen=True, slots=True)
class Content:
    """What a place in the grid says, which may be printed in another cell."""

    cell: Cell
    text: str
    doubt: Doubt | None = None


@dataclass
class Listing:
    layout: Layout
    titles: list[str]
    name: Name
    cell: Cell
    """Where the name is printed."""
    row: Cells = field(default_factory=list)
    contents: dict[int, Content] = field(default_factory=dict)
    """By column, for those about movement or combat."""
    section: str = ""
    placement: str | None = None
    unit: str = ""
    weather: str = ""
    role: str | None = None
    """Given by a label, in a table whose rows are movement in one place and combat in another."""
    condition: str = ""
    doubt: Doubt | None = None


def narrowed(listing: Listing, label: str, kind: str = "label") -> Listing:
    """The listing under a label, which is a weather, a unit, a role or else part of the name."""
    said = heading(label)
    if kind == "weather" or (kind == "label" and weather_in(label) and not cell_is(label, "kinds")):
        return replace(listing, weather=weather_in(label) or label)
    if kind == "unit" or unit_in(label):
        # "Moving in Column Formation" is the unit "Column Formation".
        unit = _LEAD_IN.sub("", label) if said.label and "movement" in said.tags else label
        return replace(listing, unit="" if fold(label) in ("all", "any") else unit)
    if said.role and said.known:
        subject = label if said.role == "property" else said.label
        return replace(listing, role=said.role, unit=subject or listing.unit)
    if fold(label) == fold(listing.name.terrain):
        return listing
    name = replace(listing.name, terrain=f"{listing.name.terrain} ({label})")
    return replace(listing, name=name, placement=placement_in(label) or listing.placement)
