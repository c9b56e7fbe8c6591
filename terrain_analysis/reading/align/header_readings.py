"""The ways in which the headings of a flattened header may stand over columns."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.reading.align.heading_cuts import CutHeading, heading_cuts
from terrain_analysis.reading.propose.nesting import kind_of, nestings
from terrain_analysis.reading.propose.weights import HEADER_COSTS
from terrain_analysis.reading.tables.words import cell_is, heading, is_corner, is_terrain, is_unit, mentions

_NESTED_CUTS, _MOST_SPLITS, _NESTINGS_PER_SPLIT = 8, 8, 6
_GROUPED_KINDS = ("unit", "subject", "weather")
Stack = tuple[str, ...]
"""The headings over one column, top down."""


class HeaderReading(NamedTuple):
    cost: float
    stacks: tuple[Stack, ...]
    names: int

    @property
    def is_printed(self) -> bool:
        return any(map(any, self.stacks))


def _twins_cost(stacks: Sequence[Stack]) -> float:
    return HEADER_COSTS["twin headings"] * (len(stacks) - len(set(stacks)))


def _in_one_row(texts: Sequence[str]) -> tuple[float, list[Stack]]:
    said = [heading(text) for text in texts]
    bare = [
        each.role == "movement" and not (each.label or each.weather or "units" in each.tags) for each in said
    ]
    later = texts[bare.index(True) :] if any(bare) else ()
    ungrouped = any(is_unit(heading(text).label) or kind_of(text) == "weather" for text in later)
    stacks: list[Stack] = [(text,) for text in texts]
    return _twins_cost(stacks) + HEADER_COSTS["units beside their group heading"] * ungrouped, stacks


def _group_by_group(texts: Sequence[str]) -> Iterator[tuple[float, list[Stack]]]:
    """Each group heading followed by its own units, as a copy that goes cell by cell has them."""
    stacks: list[Stack] = []
    parent = ""
    for text, following in pairwise([*texts, ""]):
        kind = kind_of(text)
        may_open = kind in ("movement", "combat", "weather") and not heading(text).label
        if may_open and kind_of(following) in _GROUPED_KINDS and kind_of(following) != kind:
            parent = text
        elif parent and kind in (*_GROUPED_KINDS, "unknown"):
            stacks.append((parent, text))
        else:
            parent = ""
            stacks.append((text,))
    if any(len(left) > 1 and left[:-1] == right[:-1] for left, right in pairwise(stacks)):
        yield HEADER_COSTS["another header row"] + _twins_cost(stacks), stacks


def _row_by_row(headings: Sequence[CutHeading], corner: int) -> Iterator[tuple[float, list[Stack]]]:
    """In two or three rows. ``corner`` is where a row must begin because the corner stood there, or 0."""
    texts = [each.text for each in headings]
    starts = [at for at, each in enumerate(headings) if at and each.starts_line]
    if len(starts) > 3:
        # Where each heading has its line, a row of them most likely begins with a new kind.
        kinds = list(map(kind_of, texts))
        starts = [at for at in starts if at == corner or kinds[at] not in (kinds[at - 1], "property")]
    for splits in (each for count in (1, 2) for each in combinations(starts[:_MOST_SPLITS], count)):
        tiers = [texts[start:end] for start, end in pairwise([0, *splits, len(texts)])]
        if len(tiers[-1]) > 1 and corner in (0, *splits):
            for cost, places in nestings(tiers)[:_NESTINGS_PER_SPLIT]:
                stacks = [tuple(tiers[tier][place] for tier, place in stack) for stack in places]
                yield cost + HEADER_COSTS["another header row"] * len(splits), stacks


def _may_head_names(text: str) -> bool:
    said = heading(text.partition("/")[0])
    of_terrain = "terrain" in said.tags and (not said.strong or is_corner(text.split()[-1]))
    return of_terrain or text.casefold() in ("name", "type", "id")


def _readings_of(
    headings: Sequence[CutHeading], *, nest: bool, cell_per_line: bool
) -> Iterator[HeaderReading]:
    texts = [each.text for each in headings]
    across = sum(map(is_terrain, texts)) > len(texts) / 2
    corners = [
        n
        for n, text in enumerate(texts)
        if _may_head_names(text) or (across and not n and not is_terrain(text))
    ]
    at = next((n for n in corners if is_corner(texts[n])), corners[0] if corners else None)
    # The corner may have a second word under it, as Name under Terrain.
    under = [
        n for n in corners if headings[n].starts_line and (not cell_per_line or texts[n].casefold() == "name")
    ]
    gone = sorted({*under, *([] if at is None else [at])})
    rest = [
        each._replace(starts_line=each.starts_line or (n - 1 in gone and headings[n - 1].starts_line))
        for n, each in enumerate(headings)
        if n not in gone
    ]
    found = [_in_one_row([each.text for each in rest]), *_group_by_group([each.text for each in rest])]
    if nest and not across:
        found += _row_by_row(rest, at or max([1, *gone]) - 1)
    for cost, stacks in found:
        # Headings before the corner are those of columns, or else of groups on a row of their own.
        place = 0 if at is None or any(len(stack) > 1 for stack in stacks) else min(at, len(stacks))
        corner = "" if at is None else texts[at]
        yield HeaderReading(cost, (*stacks[:place], (corner,), *stacks[place:]), place)


@lru_cache(maxsize=64)
def header_readings(lines: tuple[str, ...], *, cell_per_line: bool) -> list[HeaderReading]:
    """The cheapest first."""
    readings = sorted(
        each._replace(cost=cost + each.cost)
        for rank, (cost, headings) in enumerate(heading_cuts(lines, cell_per_line=cell_per_line))
        for each in _readings_of(headings, nest=rank < _NESTED_CUTS, cell_per_line=cell_per_line)
    )
    cheapest = {(each.stacks, each.names): each for each in reversed(readings) if len(each.stacks) > 1}
    return sorted(cheapest.values())


def _column_kind(stack: Stack, *, among_units: bool) -> str:
    said = [heading(text) for text in reversed(stack)]
    role = next((each.role for each in said if each.strong), next((e.role for e in said if e.role), None))
    is_other = unit_classes(stack[-1]) == CATCH_ALL
    if cell_is(stack[-1], "pictures"):
        return "picture"
    if (mentions(stack[-1], "cells", "remarks") and role in (None, "property")) or (
        is_other and not among_units
    ):
        return "notes"
    if said[0].tags & {"unit_key", "units", "weather_key"} and not (role or said[0].label or said[0].weather):
        return "label"
    if role and "cover" not in said[0].tags:
        return role
    return "figures" if is_other or any(kind_of(text) in ("unit", "weather") for text in stack) else "unknown"


def column_kinds(reading: HeaderReading) -> tuple[str, ...]:
    """What the aligner should expect in each column: one of CELL_KINDS."""
    units = any(kind_of(stack[-1]) in ("unit", "weather") for stack in reading.stacks)
    kinds = [_column_kind(stack, among_units=units) for stack in reading.stacks]
    kinds[reading.names] = "name"
    return tuple(kinds)
