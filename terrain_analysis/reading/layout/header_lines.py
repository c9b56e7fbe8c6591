"""The headings and names of flattened text: several on one line, or one over several lines."""

import re
from itertools import pairwise

from terrain_analysis.reading.layout.words import (
    Word,
    cell_is,
    heading,
    is_section,
    is_terrain,
    is_unit,
    words,
)

_EFFECT_ON = re.compile(r"effects? on (?:combat|move)", re.IGNORECASE)
_KINDS = {
    **dict.fromkeys(["word", "weather", "subject", "qualifier"], "label"),
    **dict.fromkeys(["property", "cover"], "property"),
    **{tag: tag for tag in ("terrain", "movement", "combat", "weak_movement", "weak_combat")},
}


def _begins_heading(word: Word, current: list[Word], text: str) -> bool:
    kind, kinds, last = _KINDS.get(word.tag), {_KINDS.get(each.tag) for each in current}, current[-1]
    before = text[: word.start]
    attached = before.count("(") > before.count(")") or "/" in text[last.end : word.start]
    if kinds & {"movement", "combat", "label"} and _EFFECT_ON.match(text, word.start):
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
    return [text[start:end].strip() for start, end in pairwise(starts)]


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
