"""Where the words of a flattened header may be cut into headings."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.reading.propose.weights import HEADER_COSTS, HEADING_GAP_COSTS
from terrain_analysis.reading.tables.words import cell_is, heading, is_corner, is_terrain, words

_LONGEST_HEADING, _LONGEST_HEADER = 12, 200
_KEPT_PER_COUNT = 3
_MOST_COST = 9.0
_STRONG_TAGS = ("movement", "combat", "subject", "property")
_ROLE_TAGS = (*_STRONG_TAGS, "cover", "weak_movement", "weak_combat")
_TRAILING_TAGS = ("generic", "units", "title", "weak_movement", "weak_combat", "weather_key")


class CutHeading(NamedTuple):
    text: str
    starts_line: bool


Cut = tuple[float, tuple[CutHeading, ...]]
"""A cost, and the headings in printed order."""


class _Word(NamedTuple):
    text: str
    tag: str
    """As in headings.toml, or weather, unit, unit qualifier, ground, unknown or mark."""
    phrase: int
    """Where the vocabulary's phrase that it is in begins."""


def _closer_tag(text: str, tag: str) -> str:
    classes = unit_classes(text)
    if tag == "qualifier" and classes:
        return "unit qualifier"
    # A capital such as Y is a unit's initial, and no Spanish "and".
    if tag != "word" and not (tag == "connector" and text.isupper() and len(text) < 3):
        return tag
    if classes not in ((), CATCH_ALL):
        return "unit"
    return "ground" if is_terrain(text) else "unknown"


def _tagged(texts: Sequence[str]) -> list[_Word]:
    phrases, found, start = words(" ".join(texts)), [], 0
    if phrases and phrases[0].tag != "terrain" and is_corner(texts[0]) and len(texts) > 2:
        # The Terrain of "Terrain Cost Combat" is the corner.
        return [_Word(texts[0], "terrain", -1), *_tagged(texts[1:])]
    for text in texts:
        own = next((p for p in reversed(phrases) if p.start < start + len(text) and p.end > start), None)
        found.append(
            _Word(text, _closer_tag(text, own.tag), own.start) if own else _Word(text, "mark", start)
        )
        start += len(text) + 1
    return found


def _gap_by_grammar(before: _Word, after: _Word, *, capitals: bool) -> str | None:
    """The key in HEADING_GAP_COSTS, where the form of the words settles it."""
    if cell_is(before.text, "leading") or cell_is(after.text, "leading"):
        return "one phrase" if cell_is(before.text, "leading") else "apart"
    if after.text.endswith("?") and before.tag in ("unit", "unknown"):
        return "likely one"
    if before.tag == "unit qualifier":
        return "likely one" if after.tag == "unit" else "likely apart"
    leads_on = before.tag in ("connector", "qualifier") or before.text[-1] in "/&,-"
    if leads_on or after.tag in ("connector", "mark") or after.text[0] in "([/&^*<>=":
        return "bound"
    small = capitals and after.text.islower() and after.tag not in ("weather", "unit")
    return "one phrase" if small or before.phrase == after.phrase else None


def _gap_by_sense(before: _Word, after: _Word, following: Sequence[_Word]) -> str:
    left, right, abbreviated = before.tag, after.tag, after.text.isupper()
    if right in _TRAILING_TAGS:
        # "Effect on Combat" and "Cost to Enter" begin a heading.
        begins = any(word.tag == "connector" for word in following) or (left, right) == (
            "unit",
            "weak_combat",
        )
        return "either" if begins else "one phrase"
    if (left, right) == ("subject", "combat"):
        return "likely one"
    if left in _ROLE_TAGS and right in _ROLE_TAGS:
        if right not in ("movement", "combat") or not left.endswith(right):
            return "apart"
        return "likely one" if abbreviated else "either"
    if right in ("movement", "combat") and left != "terrain":
        return "likely one" if right == "movement" or abbreviated else "likely apart"
    if (left, right) == ("movement", "weather"):
        return "either"
    shares_cells = "/" in after.text and left in (*_ROLE_TAGS, "generic")
    if shares_cells or (left in ("weather", "weather_key") and right == "unit"):
        return "likely one"
    may_go_on = (left in _ROLE_TAGS and right in ("unit", "weather")) or (
        left == "generic" and right != "property"
    )
    return "likely apart" if (may_go_on or "unknown" in (left, right)) and left != "terrain" else "apart"


@lru_cache(maxsize=8192)
def _heading_cost(text: str) -> float:
    """One heading has one role, one unit and one weather, unless it lists several."""
    texts = text.split()
    tags = [word.tag for word in _tagged(texts)]
    if tags == ["unknown"] and len(text) > 2:
        return HEADER_COSTS["unknown word alone"]
    faults = 2 * (text.count("(") != text.count(")")) + (len(set(texts)) < len(texts))
    faults += set(tags) <= {"generic", "connector", "weak_movement", "mark"}
    if not re.search(r"[/&,(]| (?:and|or) ", text):
        faults += len({heading(word.text).role for word in words(text) if word.tag in _STRONG_TAGS}) > 1
        faults += sum(max(0, tags.count(tag) - 1) for tag in ("unit", "weather", "ground"))
        faults += 2 * ("terrain" in tags and not {"units", "weather", "unit"}.isdisjoint(tags))
    return HEADER_COSTS["two headings in one"] * faults


def _placed_words(lines: Sequence[str], *, cell_per_line: bool) -> list[tuple[str, str]]:
    """Each word, with the key in HEADING_GAP_COSTS for its place in the text."""
    wraps = any(
        (line[0].islower() and not lines[0][0].islower() and not heading(line).known)
        or _tagged(line.split())[-1].tag == "connector"
        for line in lines
    )
    found = []
    for line in lines:
        inside = "inside a cell's line" if cell_per_line or "|" in line else ""
        for number, part in enumerate(line.split("|")):
            opening = "bar" if number else "line break" if wraps else "line break, and none wraps"
            found += [(word, inside if at else opening) for at, word in enumerate(part.split())]
    return found


def heading_cuts(lines: Sequence[str], *, cell_per_line: bool) -> list[Cut]:
    """The likeliest cuts, a few for each number of headings, the cheapest first."""
    placed = _placed_words(lines, cell_per_line=cell_per_line)
    if len(placed) > _LONGEST_HEADER:
        return []
    texts, places = [word for word, _ in placed], [place for _, place in placed]
    starts_line = [place.startswith("line break") for place in places]
    tagged, capitals = _tagged(texts), sum(text[0].isupper() for text in texts) * 3 > len(texts)
    joins, cuts = [0.0], [0.0]
    for at in range(1, len(texts)):
        before, after, *following = tagged[at - 1 : at + 2]
        gap = _gap_by_grammar(before, after, capitals=capitals) or _gap_by_sense(before, after, following)
        (join, cut), (more_join, more_cut) = HEADING_GAP_COSTS[gap], HEADING_GAP_COSTS[places[at]]
        wrapped = starts_line[at] and (
            gap == "bound" or (gap == "one phrase" and after.tag != "generic" and not cell_per_line)
        )
        joins.append((0 if more_cut > 0 else join) + (0 if wrapped else more_join))
        cuts.append(max(0, cut + more_cut))
    up_to: list[list[Cut]] = [[(0, ())]]
    for end in range(1, len(texts) + 1):
        by_count: dict[int, list[Cut]] = {}
        for start in range(max(0, end - _LONGEST_HEADING), end):
            if (own := cuts[start] + sum(joins[start + 1 : end])) > _MOST_COST:
                continue
            last = CutHeading(" ".join(texts[start:end]), starts_line[start])
            if not cell_per_line or any(starts_line[start + 1 : end]):
                own += _heading_cost(last.text)
            for cost, earlier in up_to[start]:
                by_count.setdefault(len(earlier), []).append((cost + own, (*earlier, last)))
        kept = sorted(each for same in by_count.values() for each in sorted(same)[:_KEPT_PER_COUNT])
        up_to.append([each for each in kept if each[0] <= kept[0][0] + _MOST_COST])
    return up_to[-1]
