"""The ways in which the words of a flattened header may be cut into headings, and stand over columns."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.reading.propose.nesting import kind_of, nestings
from terrain_analysis.reading.propose.weights import HEADER_COSTS, HEADING_GAP_COSTS
from terrain_analysis.reading.tables.words import (
    cell_is,
    heading,
    is_corner,
    is_terrain,
    is_unit,
    mentions,
    words,
)

_LONGEST_HEADING = 12
_KEPT_PER_COUNT = 3
_NESTED_CUTS = 8
_MOST_COST = 9.0
_ROLE_TAGS = ("movement", "combat", "subject", "property", "cover", "weak_movement", "weak_combat")


class HeaderReading(NamedTuple):
    cost: float
    stacks: tuple[tuple[str, ...], ...]
    """The headings over each column, top down."""
    names: int

    @property
    def is_printed(self) -> bool:
        return any(map(any, self.stacks))


class _Heading(NamedTuple):
    text: str
    starts_line: bool


def _tags(tokens: Sequence[str]) -> list[tuple[str, int]]:
    """For each word its tag, and where the phrase of the vocabulary that it is in begins."""
    found, tags, start = words(" ".join(tokens)), [], 0
    if found and found[0].tag != "terrain" and is_corner(tokens[0]) and len(tokens) > 2:
        # The Terrain of "Terrain Cost Combat" is the corner.
        return [("terrain", -1), *_tags(tokens[1:])]
    for token in tokens:
        word = next((w for w in reversed(found) if w.start < start + len(token) and w.end > start), None)
        tag = word.tag if word else "mark"
        if word and (tag == "word" or (tag == "connector" and token.isupper() and len(token) < 3)):
            tag = (
                "unit"
                if unit_classes(token) not in ((), CATCH_ALL)
                else "ground"
                if is_terrain(token)
                else "unknown"
            )
        tags.append(
            (
                "unit qualifier" if tag == "qualifier" and unit_classes(token) else tag,
                word.start if word else start,
            )
        )
        start += len(token) + 1
    return tags


def _gap(before: str, after: str, tags: Sequence[tuple[str, int]], *, capitals: bool) -> str:
    """The key in HEADING_GAP_COSTS for the place between two words. ``tags`` has one word more."""
    (left, left_phrase), (right, right_phrase), *following = tags
    if cell_is(before, "leading") or cell_is(after, "leading"):
        return "one phrase" if cell_is(before, "leading") else "apart"
    if after.endswith("?") and left in ("unit", "unknown"):
        return "likely one"
    if left == "unit qualifier":
        return "likely one" if right == "unit" else "likely apart"
    if (
        left in ("connector", "qualifier")
        or before[-1] in "/&,-"
        or after[0] in "([/&^*<>="
        or right in ("connector", "mark")
    ):
        return "bound"
    if left_phrase == right_phrase or (capitals and after.islower() and right not in ("weather", "unit")):
        return "one phrase"
    if right in ("generic", "units", "title", "weak_movement", "weak_combat", "weather_key"):
        leads_on = any(tag == "connector" for tag, _ in following) or (
            right == "weak_combat" and left == "unit"
        )
        return "either" if leads_on else "one phrase"
    if left in _ROLE_TAGS and right in _ROLE_TAGS:
        same = right in ("movement", "combat") and (
            left.endswith(right) or (left, right) == ("subject", "combat")
        )
        return (
            "likely one" if same and (after.isupper() or left == "subject") else "either" if same else "apart"
        )
    if right in ("movement", "combat") and left != "terrain":
        return "likely one" if right == "movement" or after.isupper() else "likely apart"
    if (left, right) == ("movement", "weather"):
        return "either"
    if (left in ("weather", "weather_key") and right == "unit") or (
        "/" in after and left in (*_ROLE_TAGS, "generic")
    ):
        return "likely one"
    loose = (
        "unknown" in (left, right)
        or (left in _ROLE_TAGS and right in ("unit", "weather"))
        or (left == "generic" and right != "property")
    )
    return "likely apart" if loose and left != "terrain" else "apart"


@lru_cache(maxsize=8192)
def _heading_cost(text: str) -> float:
    """One heading has one role, one unit and one weather, unless it lists several."""
    tags = [tag for tag, _ in _tags(text.split())]
    roles = {heading(word.text).role for word in words(text) if word.tag in _ROLE_TAGS[:4]}
    several = sum(max(0, tags.count(tag) - 1) for tag in ("unit", "weather", "ground")) + (len(roles) > 1)
    listed = re.search(r"[/&,(]| (?:and|or) ", text) is not None
    unclosed = text.count("(") != text.count(")")
    repeats = len(set(text.split())) < len(text.split())
    cornered = "terrain" in tags and not listed and not {"units", "weather", "unit"}.isdisjoint(tags)
    empty = set(tags) <= {"generic", "connector", "weak_movement", "mark"}
    return HEADER_COSTS["unknown word alone"] * (tags == ["unknown"] and len(text) > 2) + HEADER_COSTS[
        "two headings in one"
    ] * (several * (not listed) + 2 * unclosed + repeats + empty + 2 * cornered)


def _cuts(lines: Sequence[str], *, cell_per_line: bool) -> list[tuple[float, tuple[_Heading, ...]]]:
    """The likeliest cuts of the words into headings, a few for each number of headings."""
    tokens, places = [], []
    wraps = any(
        (line[0].islower() > lines[0][0].islower() and not heading(line).known)
        or _tags(line.split())[-1][0] == "connector"
        for line in lines
    )
    line_break = "line break" if wraps else "line break, and none wraps"
    for line in lines:
        for number, part in enumerate(line.split("|")):
            for at, word in enumerate(part.split()):
                tokens.append(word)
                whole = cell_per_line or "|" in line
                places.append(
                    "inside a cell's line" if at and whole else "" if at else "bar" if number else line_break
                )
    capitals = sum(word[0].isupper() for word in tokens) * 3 > len(tokens)
    joins, breaks, tags = [0.0], [0.0], _tags(tokens)
    for at in range(1, len(tokens)):
        gap = _gap(tokens[at - 1], tokens[at], tags[at - 1 : at + 2], capitals=capitals)
        (join, cut), (more_join, more_cut) = HEADING_GAP_COSTS[gap], HEADING_GAP_COSTS[places[at]]
        joins.append((0 if more_cut > 0 else join) + more_join * (gap != "bound" or places[at] == "bar"))
        breaks.append(max(0, cut + more_cut))
    found: list[list[tuple[float, tuple[_Heading, ...]]]] = [[(0, ())]]
    for end in range(1, len(tokens) + 1):
        by_count: dict[int, list[tuple[float, tuple[_Heading, ...]]]] = {}
        for start in range(max(0, end - _LONGEST_HEADING), end):
            if (own := breaks[start] + sum(joins[start + 1 : end])) > _MOST_COST:
                continue
            text = " ".join(tokens[start:end])
            own += _heading_cost(text) * (not cell_per_line or line_break in places[start + 1 : end])
            for cost, before in found[start]:
                last = _Heading(text, places[start] == line_break)
                by_count.setdefault(len(before), []).append((cost + own, (*before, last)))
        kept = sorted(each for same in by_count.values() for each in sorted(same)[:_KEPT_PER_COUNT])
        found.append([each for each in kept if each[0] <= kept[0][0] + _MOST_COST])
    return found[-1]


def _in_turn(texts: Sequence[str]) -> list[tuple[str, ...]]:
    """Each group heading followed by its own units, as a copy that goes cell by cell has them."""
    stacks: list[tuple[str, ...]] = []
    parent = ""
    for text, following in zip(texts, [*texts[1:], ""], strict=False):
        opens = kind_of(text) in ("movement", "combat", "weather") and not heading(text).label
        if (
            opens
            and kind_of(following) in ("unit", "subject", "weather")
            and kind_of(following) != kind_of(text)
        ):
            parent = text
        elif parent and kind_of(text) in ("unit", "subject", "weather", "unknown"):
            stacks.append((parent, text))
        else:
            parent = ""
            stacks.append((text,))
    return stacks


def _stackings(
    headings: Sequence[_Heading], *, nest: bool, corner: int
) -> Iterator[tuple[float, list[tuple[str, ...]]]]:
    texts = [each.text for each in headings]
    groups = [
        at
        for at, text in enumerate(texts)
        if kind_of(text) == "movement"
        and not (heading(text).label or heading(text).weather or "units" in heading(text).tags)
    ]
    unused = (
        any(is_unit(heading(text).label) or kind_of(text) == "weather" for text in texts[groups[0] :])
        if groups
        else False
    )
    flat = (
        HEADER_COSTS["twin headings"] * (len(texts) - len(set(texts)))
        + HEADER_COSTS["units beside their group heading"] * unused
    )
    yield flat, [(text,) for text in texts]
    stacks = _in_turn(texts)
    if any(left[:-1] == right[:-1] != () for left, right in pairwise(stacks)):
        yield (
            HEADER_COSTS["another header row"]
            + HEADER_COSTS["twin headings"] * (len(stacks) - len(set(stacks))),
            stacks,
        )
    starts = [at for at, each in enumerate(headings) if at and each.starts_line and nest]
    if len(starts) > 3:
        starts = [
            at
            for at in starts
            if at == corner or kind_of(texts[at]) not in (kind_of(texts[at - 1]), "property")
        ][:8]
    for splits in (each for count in (1, 2) for each in combinations(starts, count)):
        tiers = [texts[start:end] for start, end in pairwise([0, *splits, len(texts)])]
        # A corner after other headings begins a row of the header.
        if len(tiers[-1]) > 1 and corner in (0, *splits):
            for cost, places in nestings(tiers)[:6]:
                stacks = [tuple(tiers[tier][place] for tier, place in stack) for stack in places]
                yield cost + HEADER_COSTS["another header row"] * len(splits), stacks


def _is_corner(text: str) -> bool:
    said = heading(text.partition("/")[0])
    return (
        "terrain" in said.tags and (not said.strong or is_corner(text.split()[-1]))
    ) or text.casefold() in ("name", "type", "id")


@lru_cache(maxsize=64)
def header_readings(lines: tuple[str, ...], *, cell_per_line: bool) -> list[HeaderReading]:
    """The cheapest first."""
    found: dict[tuple[tuple[tuple[str, ...], ...], int], float] = {}
    for rank, (cost, headings) in enumerate(_cuts(lines, cell_per_line=cell_per_line)):
        across = sum(is_terrain(each.text) for each in headings) > len(headings) / 2
        corners = [
            at
            for at, each in enumerate(headings)
            if _is_corner(each.text) or (across and not at and not is_terrain(each.text))
        ]
        at = next((at for at in corners if is_corner(headings[at].text)), corners[0] if corners else None)
        # The corner may have a second word under it, as Name under Terrain.
        gone = [
            n
            for n in corners
            if n == at
            or (headings[n].starts_line and (not cell_per_line or headings[n].text.casefold() == "name"))
        ]
        rest = [
            each._replace(starts_line=each.starts_line or (n - 1 in gone and headings[n - 1].starts_line))
            for n, each in enumerate(headings)
            if n not in gone
        ]
        corner = ("",) if at is None else (headings[at].text,)
        for more, stacks in _stackings(
            rest, nest=rank < _NESTED_CUTS and not across, corner=at or max(gone[-1] - 1 if gone else 0, 0)
        ):
            # Headings before the corner are those of columns, or else of groups on a row of their own.
            place = 0 if at is None or any(len(stack) > 1 for stack in stacks) else at
            key = ((*stacks[:place], corner, *stacks[place:]), place)
            found[key] = min(found.get(key, cost + more), cost + more)
    return sorted(HeaderReading(cost, *key) for key, cost in found.items() if len(key[0]) > 1)


def column_kinds(reading: HeaderReading) -> tuple[str, ...]:
    """What the aligner should expect in each column: one of CELL_KINDS."""

    units = sum(kind_of(stack[-1]) in ("unit", "weather") for stack in reading.stacks)

    def kind(stack: tuple[str, ...]) -> str:
        said = [heading(text) for text in reversed(stack)]
        role = next((each.role for each in said if each.strong), next((e.role for e in said if e.role), None))
        if cell_is(stack[-1], "pictures"):
            return "picture"
        catch_all = unit_classes(stack[-1]) == CATCH_ALL
        if (mentions(stack[-1], "cells", "remarks") and role in (None, "property")) or (
            catch_all and not units
        ):
            return "notes"
        if (
            not role
            and said[0].tags & {"unit_key", "units", "weather_key"}
            and not (said[0].label or said[0].weather)
        ):
            return "label"
        if role and "cover" not in said[0].tags:
            return role
        return (
            "figures"
            if any(kind_of(text) in ("unit", "weather") for text in stack) or catch_all
            else "unknown"
        )

    return tuple("name" if at == reading.names else kind(stack) for at, stack in enumerate(reading.stacks))
