"""Rows that hold several listings: Woods (foot) (tracked) beside 2 3, or Uphill / Downhill beside +2 / 0."""

import re
from collections import defaultdict
from dataclasses import replace

from terrain_analysis.model.layout import Doubt
from terrain_analysis.notation import Legend, is_value, split_stack
from terrain_analysis.reading.apply.listing import Listing, narrowed
from terrain_analysis.reading.apply.names import read_name, run_together, sub_rows
from terrain_analysis.reading.apply.output import Output
from terrain_analysis.reading.tables.words import is_terrain, is_unit, last_parenthesis, unit_in, weather_in

_SET_OFF = re.compile(r"(.{3,40}?)(?: [-–—]|[,:]) (.{2,30})")


def stacks(listing: Listing, count: int, legend: Legend) -> dict[int, list[str]]:
    """The cells that hold one value for each of ``count`` sub-rows."""
    found = {}
    for at, content in listing.contents.items():
        parts = split_stack(content.text, count, legend)
        if parts and (
            listing.layout.columns[at].role == "movement" or all(is_value(p, legend) for p in parts)
        ):
            found[at] = parts
    return found


def _shared_out(whole: Listing, parts: list[Listing], stacked: dict[int, list[str]]) -> list[Listing]:
    """Give each sub-row its value. A cell that does not split holds for them all."""
    common = {at: content for at, content in whole.contents.items() if at not in stacked}
    one_terrain = len({part.name.terrain for part in parts}) == 1
    for index, part in enumerate(parts):
        own = {at: replace(whole.contents[at], text=stack[index]) for at, stack in stacked.items()}
        part.contents = own if one_terrain else own | common
    return [*parts, replace(whole, name=parts[0].name, contents=common)] if one_terrain else parts


def split(listing: Listing, text: str, output: Output) -> list[Listing]:
    """The listings of one printed row, whose name cell has this text."""
    layout, legend = listing.layout, output.legend

    def named(name: str) -> Listing:
        return replace(listing, name=read_name(name, layout.columns[layout.names].heading, legend))

    base, labels = sub_rows(text, legend)
    if labels and (stacked := stacks(listing, len(labels), legend)):
        kind = "weather" if all(map(weather_in, labels)) else "unit" if any(map(unit_in, labels)) else "label"
        return _shared_out(listing, [narrowed(named(base), label, kind) for label in labels], stacked)
    for between in ("\n", " / "):
        names = [name.strip() for name in text.split(between.strip(" "))]
        parted = any(content.text.count(between) == len(names) - 1 for content in listing.contents.values())
        shared = between != "\n" and any(layout.columns[at].shared_by for at in listing.contents)
        several = len(names) > 1 and parted and not shared and all(map(is_terrain, names))
        if several and (stacked := stacks(listing, len(names), legend)):
            return _shared_out(listing, list(map(named, names)), stacked)
    names = run_together(text)
    if len(names) == 1:
        return [named(text)]
    message = (
        f"The cell at {listing.cell.source} was read as {len(names)} names run together: {'; '.join(names)}. "
        "Give each a row of its own to be sure."
    )
    output.find(Doubt("names_run_together", message), listing.cell, "note")
    return _shared_out(listing, list(map(named, names)), stacks(listing, len(names), legend))


def _label_in(name: str) -> tuple[str, str]:
    """``Marsh`` and ``Armor`` for ``Marsh (Armor)``, ``Marsh - Armor`` or ``Marsh, Armor``."""
    base, label = last_parenthesis(name)
    found = None if label else _SET_OFF.fullmatch(name)
    if found and is_terrain(found[1]) and (unit_in(found[2]) or weather_in(found[2])):
        return found[1], found[2]
    return base, label


def join_twin_names(listings: list[Listing]) -> None:
    """``River (Dry)`` beside ``River (Snow)`` is one terrain in two weathers; likewise for units."""
    kin: dict[str, list[tuple[Listing, str]]] = defaultdict(list)
    for listing in listings:
        base, label = _label_in(listing.name.terrain)
        kin[base].append((listing, label))
    for base, group in kin.items():
        labels = {label for _, label in group}
        weathers = all(weather_in(label) for label in labels if label)
        units = all(is_unit(label) for label in labels if label) and any(map(unit_in, labels))
        for listing, label in group if len(labels) > 1 and (weathers or units) else []:
            listing.name = replace(listing.name, terrain=base)
            if weathers:
                listing.weather = weather_in(label) or listing.weather
            else:
                listing.unit = label or listing.unit


def with_listed_names_apart(listings: list[Listing]) -> list[Listing]:
    """``Town Slope`` is two terrains for a unit that has no row for either, where another unit has one."""
    named: dict[str, set[str]] = defaultdict(set)
    for listing in listings:
        named[listing.unit].add(listing.name.terrain)
    everywhere = {name for names in named.values() for name in names}
    found = []
    for listing in listings:
        words = listing.name.terrain.split()
        apart = len(words) > 1 and everywhere & {*words} and not named[listing.unit] & {*words}
        if listing.unit and apart and all(map(is_terrain, words)):
            message = f"{listing.name.terrain!r} ({listing.cell.source}) was read as several terrains."
            doubt = Doubt("names_run_together", f"{message} Give each a row or column to be sure.")
            found += [
                replace(listing, name=replace(listing.name, terrain=w), doubt=listing.doubt or doubt)
                for w in words
            ]
        else:
            found.append(listing)
    return found
