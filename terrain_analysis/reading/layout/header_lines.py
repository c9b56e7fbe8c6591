"""The headings and names of flattened text: several on one line, or one over several lines."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from terrain_analysis.reading.layout.table import Cells
from terrain_analysis.reading.layout.words import (
    LONGEST_LABEL,
    Word,
    cell_is,
    heading,
    is_corner,
    is_section,
    is_terrain,
    is_unit,
    weather_in,
    words,
)

_MOST_HEADER_LINES = 5
_SUFFIXES = ("MA", "CF")
_KINDS = {
    **dict.fromkeys(["word", "weather", "subject", "qualifier"], "label"),
    **dict.fromkeys(["property", "cover"], "property"),
    **{tag: tag for tag in ("terrain", "movement", "combat", "weak_movement", "weak_combat")},
}


def _begins_heading(word: Word, current: list[Word], text: str) -> bool:
    kind, kinds, last = _KINDS.get(word.tag), {_KINDS.get(each.tag) for each in current}, current[-1]
    before = text[: word.start]
    attached = before.count("(") > before.count(")") or "/" in text[last.end : word.start]
    if word.text in _SUFFIXES or (
        word.text.islower() and word.tag == "word" and text[0].isupper() and _is_titled(text)
    ):
        return False
    # "Effect on Combat", "Modificador al dado".
    following = [each.tag for each in words(text[word.end :][:12])[:1]]
    leads = word.tag in ("generic", "weak_combat") and word.text[0].isupper() and following == ["connector"]
    follows = kinds & {"movement", "label"} and _names_combat(text[word.start :])
    if leads and (kinds == {"terrain"} or follows):
        return True
    if kind is None or attached or last.tag in ("qualifier", "connector"):
        return False
    if kind.startswith("weak"):
        # "Cavalry Modifier" is two headings, unless every unit has its modifier.
        lone = kind == "weak_combat" and last.tag == "word" and text.count(word.text) == 1
        return lone or "terrain" in kinds
    if kind == "label" and text[word.end :].startswith("/") and "label" not in kinds:
        return not kinds & {"movement", "combat"}
    if kind == last.tag == "property" and cell_is(last.text, "answers"):
        # "Blocks LOS" is one question.
        return False
    if kind == "movement":
        return bool(kinds & {"terrain", "property", "combat"})
    if kind == "combat":
        # "Fire DRM" and "Combat DRM" are one heading; "Cavalry Combat" and "Attack Defense" are two.
        return not (last.tag == "subject" or (last.tag == "combat" and _is_suffix(word.text)))
    if word.tag == last.tag == "word":
        return is_unit(last.text) or not is_unit(f"{last.text} {word.text}") or not last.text.endswith("ed")
    return kinds != {"terrain"} or kind != "terrain"


def _is_titled(text: str) -> bool:
    return sum(token[0].isupper() for token in text.split()) > 2


def _names_combat(text: str) -> bool:
    """Whether the words that small words chain to the first of them come to combat."""
    found = words(text)
    chain = [b for a, b in pairwise(found) if a.tag == "connector"]
    return any(word.tag == "combat" for word in chain[:3]) and found[0].text.casefold() not in (
        "point",
        "points",
    )


def _is_suffix(text: str) -> bool:
    return not text.casefold().startswith(("att", "def", "off"))


def split(text: str) -> list[str]:
    """The headings of a header line: each unit, weather or role starts a new one."""
    groups: list[list[Word]] = []
    for word in words(text):
        if not groups or _begins_heading(word, groups[-1], text):
            groups.append([])
        groups[-1].append(word)
    starts = [0, *(group[0].start for group in groups[1:]), len(text)]
    found = [text[start:end].strip() for start, end in pairwise(starts)]
    # "Tank Shift?" is one question, although it holds a unit and a role.
    if len(found) > 3 and found[-1].endswith("?") and not heading(found[-2]).role and heading(found[-3]).role:
        found[-2:] = [" ".join(found[-2:])]
    return found


def refitted(headings: list[str], count: int) -> list[str]:
    """The headings cut or joined in one more place, to make ``count``; none if there is no one way."""
    ways = []
    for at, text in enumerate(headings[1:], 1):
        tokens = text.split()
        for cut in range(1, len(tokens)) if len(headings) == count - 1 else []:
            halves = [" ".join(tokens[:cut]), " ".join(tokens[cut:])]
            if halves[1][0].isupper() and all(map(_can_head, halves)):
                ways.append([*headings[:at], *halves, *headings[at + 1 :]])
        if len(headings) == count + 1 and at + 1 < len(headings) and not heading(text).known:
            ways.append([*headings[:at], " ".join(headings[at : at + 2]), *headings[at + 2 :]])
    return ways[0] if len(ways) == 1 else []


def _can_head(text: str) -> bool:
    return bool(is_unit(text) or weather_in(text) or heading(text).strong or is_terrain(text))


def stacked(texts: list[str]) -> list[str]:
    """One heading a column, from the rows of a header run together: roles, then weathers, then units."""
    upper = list(takewhile(lambda text: not _is_lower(text), texts))
    lower = texts[len(upper) :]
    weathers = list(takewhile(weather_in, lower))
    if crossed := by_weather(upper, lower):
        return crossed
    lower = by_weather(weathers, lower[len(weathers) :]) or lower
    return spread(upper, lower) if upper and lower else []


def _is_lower(text: str) -> bool:
    said = heading(text)
    return said.known and not said.role and bool(is_unit(said.label) or said.weather)


def joined(lines: list[str]) -> list[str]:
    """Headings that wrapped: a line goes on from the one before unless it starts another role."""
    found: list[str] = []
    for line in lines:
        said = heading(line)
        two_units = bool(found) and is_unit(line) and is_unit(found[-1]) and not cell_is(found[-1], "kinds")
        if (
            not found
            or two_units
            or (said.role and ("subject" in said.tags or said.role != heading(found[-1]).role))
        ):
            found.append(line)
        else:
            found[-1] += f" {line}"
    return found


def is_one_name(upper: str, lower: str) -> bool:
    """Whether a name has wrapped: "Light" over "Woods", "Town or" over "Village", "River" over "Hexside"."""
    if upper.endswith(("/", "&", ",", " or", " and")):
        return True
    if is_terrain(upper):
        return not is_terrain(lower) and is_section(lower) and " " not in lower
    return is_terrain(lower) and cell_is(upper, "kinds")


def terrains_across(text: str) -> list[str]:
    """The corner and the names of a header that lists terrains; none if the line is anything else."""
    tokens = text.split() if len(text) < 2 * LONGEST_LABEL and not re.search(r"[\d.,:;=]", text) else []
    first = next((at for at, token in enumerate(tokens) if is_terrain(token) or cell_is(token, "kinds")), 0)
    corner, names = " ".join(tokens[:first]), list[str]()
    for token in tokens[first:]:
        if names and is_one_name(names[-1], token):
            names[-1] += f" {token}"
        else:
            names.append(token)
    known = sum(map(is_terrain, names)) if sum(bool(weather_in(name)) for name in names) < 2 else 0
    return (
        [corner, *names]
        if known >= max(3, 0.6 * len(names)) and (not corner or heading(corner).known)
        else []
    )


def by_weather(upper: list[str], lower: list[str]) -> list[str]:
    """Dry Leg, Dry Mech, Mud Leg and Mud Mech, from weathers over units that come round for each."""
    weathers = [text for text in upper if weather_in(text)]
    units = list(takewhile(lambda text: not heading(text).role, lower))
    own = list(dict.fromkeys(units))
    if len(weathers) < 2 or not own or own * len(weathers) != units:
        return []
    after = lower[len(units) :] or upper[upper.index(weathers[-1]) + 1 :]
    return [*(f"{weather} {unit}" for weather in weathers for unit in own), *after]


def spread(upper: list[str], lower: list[str]) -> list[str]:
    """One heading a column, from a row of roles and the units, weathers or subjects listed after it."""
    groups = {heading(text).role: text for text in reversed(upper)}
    under: dict[str, list[str]] = {}
    for text in lower:
        role = "combat" if heading(text).role == "combat" or "movement" not in groups else "movement"
        if role not in groups:
            return []
        under.setdefault(groups[role], []).append(text)
    # The group's own aside, as in "Movement (road rate)", would become part of each unit's name.
    return [
        f"{sub} {text.partition('(')[0].strip()}" if sub else text
        for text in upper
        for sub in under.get(text, [""])
    ]


def _heading_line(lines: Cells, at: int) -> list[str]:
    text = lines[at].text if at < len(lines) else ""
    if not text or len(text) > LONGEST_LABEL or text.endswith(".") or re.search(r"\d|=", text):
        return []
    return [] if "title" in heading(text).tags else split(text)


def at_line(lines: Cells, at: int) -> tuple[list[str], int]:
    """The headings that begin at this line, the corner first, and how many lines they take."""
    found = _heading_line(lines, at)
    if found and (heading(found[0]).label or heading(found[0]).weather or heading(found[0]).role):
        found.insert(0, "")
    corner, rest = found[:1], found[1:]
    known = sum(heading(each).known for each in rest)
    if not rest or (known * 2 < len(rest) and not is_corner(corner[0])) or (known < 2 and not corner[0]):
        return [], 0
    lower = _heading_line(lines, at + 1)
    lower_corner = [text for text in lower[:1] if is_corner(text)]
    if crossed := by_weather(rest, lower[len(lower_corner) :]):
        return (lower_corner or corner) + crossed, 2
    if len(lower) > 1 and all(heading(each).known and not is_corner(each) for each in lower):
        under = spread(rest, lower)
        return (corner + under, 2) if under else ([], 0)
    return found, 1


def readings(lines: Cells, at: int) -> Iterator[tuple[list[str], int]]:
    """Each way to take the header, the plainest first."""
    plain = at_line(lines, at)
    found = [plain] if plain[0] else []
    for depth in range(2, _MOST_HEADER_LINES + 1):
        last = _heading_line(lines, at + depth - 1)
        if (
            not last
            or (is_terrain(last[0]) and not all(map(weather_in, last)))
            or not _heading_line(lines, at)
        ):
            break
        # A heading that wrapped breaks the header's line in the middle.
        joined = replace(lines[at], text=" ".join(line.text for line in lines[at : at + depth]))
        rows = [text for line in range(at, at + depth) for text in _heading_line(lines, line)]
        if is_corner(rows[0]) and (columns := stacked(rows[1:])):
            found.append(([rows[0], *columns], depth))
        if not is_corner(last[0]) and (headings := at_line([joined], 0)[0]) and headings[0]:
            found.append((headings, depth))
    for headings, depth in found:
        yield headings, depth
        # A column of pictures leaves no text.
        if len(worded := [text for text in headings if not cell_is(text, "pictures")]) < len(headings):
            yield worded, depth
        # The group heading that made sense of a last "Effect" or "Value" stands on the line above.
        unit, _, word = headings[-1].rpartition(" ")
        upper = _heading_line(lines, at - 1) if at else []
        if upper and heading(upper[-1]).role and heading(unit).label and heading(word).tags == {"generic"}:
            yield [*headings[:-1], unit, f"{upper[-1]} {word}"], depth
        # Where one column of words ends and the next begins cannot be seen, and matters little.
        wordy = len(list(takewhile(_is_wordy, reversed(headings[2:]))))
        if wordy > 1:
            yield [*headings[:-wordy], " / ".join(headings[-wordy:])], depth


def _is_wordy(text: str) -> bool:
    return heading(text).role == "property" and heading(text).strong
