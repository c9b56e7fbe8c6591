"""Flattened text with a row on each line, and only single spaces between its cells."""

import re
from collections import Counter
from dataclasses import replace

from terrain_analysis.formats.document import Cell
from terrain_analysis.reading.layout.table import Cells, Found, Reading, unplaced
from terrain_analysis.reading.layout.words import (
    LONGEST_LABEL,
    Word,
    cell_is,
    heading,
    is_section,
    is_unit,
    words,
)

_FRACTION = re.compile(r"[½⅓⅔¼¾]|[123]/[234]")
_STARTS_VALUE = re.compile(r"[-+−–×x\[]?[\d½⅓⅔¼¾]|[-–—]$")
_LONGEST_VALUE = 4
_ROLE_TAGS = {
    "movement": "movement",
    "weak_movement": "movement",
    "combat": "combat",
    "weak_combat": "combat",
    "property": "property",
    "cover": "property",
}


def _kind(word: Word) -> str:
    return _ROLE_TAGS.get(word.tag) or (
        word.tag if word.tag in ("terrain", "word", "weather", "subject", "qualifier") else "filler"
    )


def _begins_heading(word: Word, current: list[Word], text: str) -> bool:
    kind, kinds, last = _kind(word), {_kind(each) for each in current}, current[-1]
    between, before = text[last.end : word.start], text[: word.start]
    if (
        kind == "filler"
        or before.count("(") > before.count(")")
        or "/" in between
        or last.tag in ("qualifier", "connector")
    ):
        return False
    if kind in ("movement", "combat"):
        if word.tag.startswith("weak"):
            return bool(kinds & {"terrain"})
        return bool(kinds & {"terrain", "property"} or kinds & {"movement", "combat"} - {kind}) or (
            (kind == "combat" and bool(kinds & {"word", "weather"}))
            or (kind in kinds and word.text.casefold() in ("attack", "defense", "defence"))
        )
    if kind == "word" and last.tag == "word" and not is_unit(word.text):
        return not is_unit(f"{last.text} {word.text}") or is_unit(last.text)
    return not (kind == "terrain" and kinds == {"terrain"})


def _headings(text: str) -> list[str]:
    """The headings of a header line: each unit, weather or role starts a new one."""
    groups: list[list[Word]] = []
    for word in words(text):
        if not groups or _begins_heading(word, groups[-1], text):
            groups.append([])
        groups[-1].append(word)
    starts = [0, *(group[0].start for group in groups[1:]), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, starts[1:], strict=False)]


def _header(lines: Cells, at: int) -> tuple[list[str], int]:
    """The headings that begin at this line, and how many lines they take."""
    text = lines[at].text
    if len(text) > LONGEST_LABEL or text.endswith(".") or "title" in heading(text).tags:
        return [], 0
    first, *rest = _headings(text)
    if "terrain" not in heading(first).tags and _heads_figures(first):
        first, rest = "", [first, *rest]
    if not rest or sum(heading(each).known for each in rest) * 2 < len(rest) + (not first):
        return [], 0
    below = lines[at + 1].text if at + 1 < len(lines) else ""
    lower = _headings(below) if len(below) < LONGEST_LABEL and not re.search(r"\d", below) else []
    groups = [each for each in rest if heading(each).role in ("movement", "combat")]
    if len(lower) < 2 or not groups or not all(heading(each).known for each in lower):
        return [first, *rest], 1
    under: dict[str, list[str]] = {}
    for each in lower:
        role = "combat" if "subject" in heading(each).tags else "movement"
        under.setdefault(next((g for g in groups if heading(g).role == role), groups[0]), []).append(each)
    return [first, *(f"{each} {sub}".strip() for each in rest for sub in under.get(each, [""]))], 2


def _heads_figures(text: str) -> bool:
    said = heading(text)
    return bool(said.label or said.weather or said.role)


def _is_entry(text: str, reading: Reading) -> bool:
    return reading.is_value(text) or cell_is(text.rstrip("*"), "answers")


def _entry_length(tokens: list[str], reading: Reading) -> int:
    """How many of the tokens make the next cell: "1 column left" is one cell, "1 1" is two."""
    for size in range(min(_LONGEST_VALUE, len(tokens)), 1, -1):
        tail = tokens[1:size]
        opens = (
            tokens[0] in ("+", "x", "×") or not _is_entry(tokens[0], reading) or tokens[0].casefold() == "no"
        )
        separate = any(_STARTS_VALUE.match(token) or _is_entry(token, reading) for token in tail[opens:])
        if not separate and reading.is_value(" ".join(tokens[:size])):
            return size
    return int(_is_entry(tokens[0], reading))


def _parse(text: str, reading: Reading) -> tuple[str, list[str], str]:
    """The name, the short entries after it, and the prose that is left."""
    tokens = text.split()
    for at in range(1, min(len(tokens), 8)):
        lettered = len(tokens[at]) == 1 and tokens[at] in "ABC"
        if not lettered and _entry_length(tokens[at : at + _LONGEST_VALUE], reading):
            break
    else:
        return text, [], ""
    name, entries = " ".join(tokens[:at]), []
    while at < len(tokens) and (size := _entry_length(tokens[at : at + _LONGEST_VALUE], reading)):
        entries.append(" ".join(tokens[at : at + size]))
        at += size
    return name, entries, " ".join(tokens[at:])


def _fit(entries: list[str], prose: str, headings: list[str], usual: int) -> list[str] | None:
    """One text for each heading, or None if there is no one way to share them out."""
    count, last = len(headings), heading(headings[-1]).role
    mixed = [
        at
        for at in range(1, len(entries))
        if entries[at - 1].lstrip("+").isdigit() and _FRACTION.fullmatch(entries[at])
    ]
    if len(entries) - usual == len(mixed) > 0:
        for at in reversed(mixed):
            entries[at - 1 : at + 1] = [" ".join(entries[at - 1 : at + 1])]
    if len(entries) == count and not prose:
        return entries
    takes_prose = last in ("combat", "property") or count == 1
    if (
        takes_prose
        and len(entries) >= count
        and not any(_STARTS_VALUE.match(entry) for entry in entries[count:])
    ):
        return [*entries[: count - 1], " ".join([*entries[count - 1 :], prose]).strip()]
    if takes_prose and len(entries) == count - 1 and (prose or (last == "property" and usual < count)):
        return [*entries, prose]
    if (
        count > 2
        and last == "property"
        and heading(headings[-2]).role == "combat"
        and len(entries) == count - 2
        and prose
    ):
        return [*entries, prose, ""]
    return None


def _table(lines: Cells, start: int, reading: Reading) -> Found | None:
    headings, depth = _header(lines, start)
    if not headings:
        return None
    parsed: list[tuple[Cell, str, list[str], str]] = []
    for line in (lines[at] for at in range(start + depth, len(lines))):
        name, entries, prose = _parse(line.text, reading)
        is_row = bool(entries) and reading.is_name(name) and name[0].isalpha() and not re.search("[=:]", name)
        if (
            not (is_row or (len(line.text.split()) <= 3 and is_section(line.text)))
            or _header([line], 0)[0] == headings
        ):
            break
        parsed.append((line, name, entries, prose))
    while parsed and not parsed[-1][2]:
        parsed.pop()
    if len(parsed) < 2:
        return None
    usual = Counter(len(entries) for _, _, entries, _ in parsed if entries).most_common(1)[0][0]
    rows = [_cells(lines[start], headings)]
    for line, name, entries, prose in parsed:
        if not entries:
            rows.append([line])
        elif texts := _fit(entries, prose, headings[1:], usual):
            rows.append(_cells(line, [name, *texts]))
        else:
            rest = line.text[len(name) :].strip()
            rows.append(unplaced(_cells(line, [name])[0], rest, line.source, len(headings) - 1))
    return Found(start, start + depth + len(parsed), rows)


def _cells(line: Cell, texts: list[str]) -> Cells:
    return [replace(line, text=text, source=f"{line.source}, cell {at}") for at, text in enumerate(texts, 1)]


def find(lines: Cells, reading: Reading) -> list[Found]:
    found, at = [], 0
    while at < len(lines):
        if table := _table(lines, at, reading):
            found.append(table)
        at = table.end if table else at + 1
    return found
