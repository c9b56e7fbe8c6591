"""Terrains that a chart lists twice: as a hex and a hexside, or in a second run of rows."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import groupby

from terrain_analysis.model.hints import Hints
from terrain_analysis.model.layout import Doubt
from terrain_analysis.model.names import fold
from terrain_analysis.reading.apply.listing import Listing
from terrain_analysis.reading.apply.output import Output


def _places(listing: Listing) -> dict[Hashable, int]:
    """What the listing gives figures for, and in which column."""
    layout = listing.layout
    scope = (fold(listing.name.terrain), listing.unit or layout.unit, listing.weather or layout.weather)
    scope_of_row = (*scope, listing.role, listing.condition)
    return {
        (*scope_of_row, column.role, column.unit, column.weather): at
        for at, column in enumerate(layout.columns)
        if at in listing.contents
    }


def _name_hexsides(listings: list[Listing]) -> None:
    def claims(listing: Listing) -> set[tuple[str, str]]:
        return {
            (fold(listing.name.terrain), listing.layout.columns[at].role) for at in listing.layout.effects
        }

    hexes = {claim for listing in listings if listing.placement != "hexside" for claim in claims(listing)}
    hexsides = [listing for listing in listings if listing.placement == "hexside"]
    both = {name for listing in hexsides for name, _ in claims(listing) & hexes}
    for listing in hexsides:
        if fold(listing.name.terrain) in both:
            listing.name = replace(listing.name, terrain=f"{listing.name.terrain} (hexside)")


def _sections(listings: list[Listing]) -> list[list[Listing]]:
    return [list(run) for _, run in groupby(listings, key=lambda each: (id(each.layout), each.section))]


def _follow(hints: Hints, listings: list[Listing], output: Output) -> None:
    sections = _sections(listings)
    for hint in hints.sections:
        starts = [
            run[at:]
            for run in sections
            for at, each in enumerate(run)
            if fold(each.name.terrain) == fold(hint.starts_at)
        ]
        if not starts:
            message = (
                f"The profile starts a section at {hint.starts_at!r}, but the chart has no such terrain, so "
                f"{hint.condition!r} was not applied. Mend the name in the profile."
            )
            output.find(Doubt("unused_hint", message))
            continue
        # Of a name that is listed twice, it is the later listing that needs a condition.
        run = next(start for start in starts if start[0].cell is starts[-1][0].cell)
        for listing in run:
            listing.condition = hint.condition
        message = (
            f"The rows from {hint.starts_at} ({run[0].cell.source}) on have no heading of their own; "
            f"the profile gives them the condition {hint.condition!r}. Change it there if that is wrong."
        )
        output.find(Doubt("lost_heading", message), run[0].cell, "note", terrain=run[0].name.terrain)


def _second_run(run: list[Listing], repeated: list[int]) -> list[Listing]:
    if len(repeated) < 3:
        return [run[at] for at in repeated]
    start = repeated[0]
    names = {fold(listing.name.terrain) for listing in run[:start]}
    # "Canal or River" just before the first repeat already belongs to the second run.
    while (
        start
        and len(parts := run[start - 1].name.terrain.split(" or ")) > 1
        and names >= set(map(fold, parts))
    ):
        start -= 1
    return run[start:] if len(repeated) * 2 >= len(run) - start else [run[at] for at in repeated]


def _doubt_first(second: Listing, seen: dict[Hashable, Listing]) -> None:
    """Where two listings disagree and no heading tells them apart, the first is no surer than the second."""
    for place, at in _places(second).items():
        first = seen[place]
        own = _places(first).get(place)
        if own is not None and first.contents[own].text != second.contents[at].text:
            message = (
                f"{first.name.terrain} ({first.cell.source}) is listed again with another entry "
                f"({second.cell.source}), and the chart does not say when each holds. "
                "Give the later rows a heading, or a condition in a profile."
            )
            first.contents[own] = replace(first.contents[own], doubt=Doubt("second_listing", message))


def settle_repeats(listings: list[Listing], hints: Hints, output: Output) -> None:
    """Leave no two listings that give figures for the same terrain, unit, weather and condition."""
    _name_hexsides(listings)
    _follow(hints, listings, output)
    seen: dict[Hashable, Listing] = {}
    for run in _sections(listings):
        repeated, elsewhere = [], True
        for at, listing in enumerate(run):
            places = _places(listing)
            if earlier := {seen[place].section for place in places if place in seen}:
                repeated.append(at)
                elsewhere &= listing.section not in earlier
            seen.update(dict.fromkeys((place for place in places if place not in seen), listing))
        for listing in _second_run(run, repeated):
            if elsewhere and listing.section:
                listing.condition = listing.section.replace(",", "")
                continue
            _doubt_first(listing, seen)
            listing.condition = "second listing"
            listing.doubt = Doubt(
                "second_listing",
                f"{listing.name.terrain} ({listing.cell.source}) is among rows that list terrain "
                "a second time, and the chart does not say when they hold. "
                "Give them a heading, or a condition in a profile.",
            )
