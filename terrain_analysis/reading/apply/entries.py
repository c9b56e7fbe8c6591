"""The cells of a chart with their effects, and what the cells of one terrain say about each other."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.layout import ColumnLayout
from terrain_analysis.notation import Effect
from terrain_analysis.reading.apply.listing import Content, Listing
from terrain_analysis.reading.tables.words import cell_is, heading, without_type


@dataclass
class Place:
    """One cell of one listing."""

    listing: Listing
    column: ColumnLayout
    content: Content
    role: str
    effects: list[Effect]


def once_where_merged(places: list[Place]) -> list[Place]:
    """A combat cell that is merged down over all of a terrain's sub-rows holds for them all."""
    groups: dict[tuple[int, str], list[Place]] = defaultdict(list)
    for place in places:
        groups[id(place.column), place.listing.name.terrain].append(place)
    spare: set[int] = set()
    for first, *others in groups.values():
        one_cell = all(each.content.cell is first.content.cell for each in others)
        alike = all(each.content.text == first.content.text for each in others)
        if others and one_cell and alike and first.role == "combat" and first.content.cell.row_span > 1:
            own = first.listing
            unit = own.unit if all(each.listing.unit == own.unit for each in others) else ""
            weather = own.weather if all(each.listing.weather == own.weather for each in others) else ""
            first.listing = replace(own, unit=unit, weather=weather)
            spare.update(map(id, others))
    return [place for place in places if id(place) not in spare]


def _closing(listing: Listing) -> Cell | None:
    """The property that shuts the terrain, as data files have it: Passable is false, or a tag Impassable."""
    for column, cell in zip(listing.layout.columns, listing.row, strict=True):
        if column.role == "property" and cell.text:
            name = without_type(column.heading)
            answer = "yes" if cell_is(name, "closed") else "no" if cell_is(name, "open") else None
            tags = [] if "property" in heading(name).tags else re.split(r"[,;|]", cell.text)
            if cell_is(cell.text, answer) if answer else any(cell_is(tag, "closed") for tag in tags):
                return cell
    return None


def close_impassable(places: list[Place]) -> None:
    for place in places:
        priced = place.role == "movement" and place.effects and place.effects[0].kind == "cost"
        if priced and not place.column.unit and (cell := _closing(place.listing)):
            doubt = (
                f"{place.listing.name.terrain} has a cost, but {cell.source} calls it impassable, so it was "
                "taken as prohibited. If the cost holds, correct the cell in a profile."
            )
            place.effects.insert(
                0, Effect("movement", "prohibited", status="inferred", code="conflict", doubt=doubt)
            )


def doubt_dashes(places: list[Place]) -> None:
    """Where a unit cannot go, the dash in its combat cell may mean that too."""
    moves: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for place in places:
        if place.role == "movement" and place.effects:
            for unit in {"", place.column.unit.casefold() or place.listing.unit.casefold()}:
                moves[place.listing.name.terrain, unit].append(place.effects[0].kind == "prohibited")
    for place in places:
        text, terrain = place.content.text, place.listing.name.terrain
        if place.role != "combat" or text.strip("-–—") or place.effects[0].status != "read":
            continue
        unit = place.column.unit.casefold() or place.listing.unit.casefold()
        barred = moves.get((terrain, unit)) or moves.get((terrain, ""))
        if place.effects[0].kind == "none" and barred and all(barred):
            doubt = (
                f'"{text}" was taken as no effect, but {terrain} is closed, so it may mean no combat. '
                "A legend line or a correction in a profile settles it."
            )
            place.effects[0] = replace(
                place.effects[0], status="inferred", code="symbol_not_in_legend", doubt=doubt
            )


def one_spelling(places: list[Place]) -> None:
    """A cell's "MUD:" is the header's Mud, and not a second weather."""
    printed = [place.column.weather for place in places]
    printed += [effect.weather or "" for place in places for effect in place.effects]
    spellings: dict[str, str] = {}
    for weather in sorted(dict.fromkeys(printed), key=str.isupper):
        spellings.setdefault(weather.casefold(), weather)
    for place in places:
        place.effects = [
            replace(effect, weather=spellings[effect.weather.casefold()]) if effect.weather else effect
            for effect in place.effects
        ]
