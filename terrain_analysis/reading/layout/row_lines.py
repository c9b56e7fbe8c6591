"""Flattened text with a row on each line, and only single spaces between its cells."""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile

from terrain_analysis.notation.words import roles_in
from terrain_analysis.reading.layout import header_lines
from terrain_analysis.reading.layout.entries import FIGURE, Line, is_entry, parse
from terrain_analysis.reading.layout.table import (
    COST,
    Cells,
    Found,
    Reading,
    cells_of,
    guessed_header,
    share,
    short_row,
    unplaced,
)
from terrain_analysis.reading.layout.worded_rows import more_rows, worded_rows
from terrain_analysis.reading.layout.words import (
    LONGEST_LABEL,
    cell_is,
    heading,
    is_section,
    is_terrain,
    unit_in,
    weather_in,
)

_FRACTION = re.compile(r"[½⅓⅔¼¾]|[123]/[234]")
_COMBAT = re.compile(r"\d[LR]\b|DRM|\b(?:left|right|shifts?)\b", re.IGNORECASE)
_MODIFIER = re.compile(r"\d+ (?:DRM|col|shift)", re.IGNORECASE)
_GOES_ON = re.compile(r"[a-zà-ÿ](?![.)] )")
_NAME = re.compile(r"[^\W\d](?![.)] )|\d\d?\. [^.]*$")
_LEADS_ON = frozenset({"if", "except", "against", "filler", "or", "and", "unit", "only", "way", "otherwise"})


def _mixed(entries: list[str]) -> list[int]:
    """Where a fraction follows a whole number, and may be part of it."""
    return [
        at
        for at in range(1, len(entries))
        if entries[at - 1].lstrip("+").isdigit() and _FRACTION.fullmatch(entries[at])
    ]


def _fit(line: Line, headings: list[str], usual: int) -> list[str] | None:
    """One text for each heading, or None if there is no one way to share them out."""
    entries, prose, count = list(line.entries), line.prose, len(headings)
    roles = [heading(text).role for text in headings]
    mixed = _mixed(entries)
    if len(entries) - len(mixed) in ((count - 1,) if line.wraps else (usual, count)):
        for at in reversed(mixed):
            entries[at - 1 : at + 1] = [" ".join(entries[at - 1 : at + 1])]
    if len(entries) == count + 1 and entries[-2] in ("-", "−", "–") and _MODIFIER.match(entries[-1]):
        entries[-2:] = [" ".join(entries[-2:])]
    if not is_terrain(headings[0]) and any(
        role in (None, "movement") and _COMBAT.search(text)
        for role, text in zip(roles, entries, strict=False)
    ):
        return None
    # The Defense of "+2 Defense" does not begin the notes.
    word, _, rest = prose.partition(" ")
    figure = bool(entries) and entries[-1][0] in "+-−x×" and entries[-1][-1].isdigit()
    if figure and roles[len(entries) - 1 :][:2] == ["combat", "property"] and heading(word).role == "combat":
        entries[-1], prose = f"{entries[-1]} {word.rstrip(',')}", rest
    if len(entries) == count and not prose:
        return entries
    if roles[-1] not in ("combat", "property") and count > 1:
        return None
    # The last column may be prose, or a figure that goes on in words.
    if len(entries) >= count:
        answered = roles[-1] == "property" and cell_is(entries[count - 1], "answers")
        if (any(map(FIGURE.match, entries[count:])) and not answered) or (
            COST.fullmatch(entries[count - 1]) and entries[count - 1][0] != "+" and usual < len(entries)
        ):
            return None
        return [*entries[: count - 1], " ".join([*entries[count - 1 :], prose]).strip()]
    if len(entries) == count - 1 and (line.prose or (roles[-1] == "property" and usual < count)):
        # After "if" or "except" the words are the cost's, and the last cell begins somewhere among them.
        trails = prose[:1] == "(" or (prose[:1].islower() and _LEADS_ON.intersection(roles_in(prose)[:1]))
        return None if trails and roles[-1] == "combat" else [*entries, prose]
    if roles[-2:] == ["combat", "property"] and len(entries) == count - 2 and prose and usual < count - 1:
        return [*entries, prose, ""]
    return None


def _holds_entries(lines: Cells, reading: Reading) -> bool:
    """Whether a line has a row's cells but not its name, which stands on the line before."""
    tokens = lines[0].text.split()[:2] if lines else []
    return len(tokens) == 2 and all(is_entry(token, reading) for token in tokens)


def _is_combat_cell(line: Line, above: Line, headings: list[str]) -> bool:
    """Whether the line is the words of the last column, which the row above has yet to finish."""
    costs = len(headings) - 2
    only_costs = all(map(COST.fullmatch, above.entries))
    short = len(above.entries) - costs in (0, len(_mixed(above.entries)) * only_costs)
    if costs < 1 or heading(headings[-1]).role != "combat" or not short:
        return False
    text = line.cell.text
    is_row = is_terrain(line.name) or (
        len(line.entries) >= costs and heading(line.name).role in (None, "property")
    )
    is_other = is_section(text) or re.search(r" = |^\W(?!\d)", text) or "title" in heading(text).tags
    begins = not above.prose and (heading(text).role == "combat" or bool(line.entries))
    goes_on = bool(above.prose) and not above.prose.endswith(".") and not line.cell.text.isupper()
    return not (is_row or is_other) and (begins or (goes_on and above.wraps))


def _is_unfinished(line: Line, headings: list[str]) -> bool:
    wanted = sum(heading(text).role != "property" for text in headings[1:])
    return len(line.prose) < LONGEST_LABEL and (line.broken or 0 < len(line.entries) < wanted)


def _is_rest_of_row(lines: Cells, at: int, reading: Reading) -> bool:
    text = lines[at].text
    first = text.split()[0]
    last_cell = reading.is_value(text) and not is_terrain(text)
    sub_row = _is_label(first) or cell_is(first, "kinds")
    return last_cell or (not sub_row and more_rows(lines, at, reading))


def _is_section_label(text: str) -> bool:
    return is_section(text) and len(text.split()) < 3 and not heading(text).role


def _body(lines: Cells, start: int, headings: list[str], reading: Reading) -> tuple[list[Line], int]:
    body: list[Line] = []
    kept, end = 0, start
    for at in range(start, len(lines)):
        if at < end:
            continue
        line = parse(lines[at], reading)
        own_line = not line.entries and _holds_entries(lines[at + 1 : at + 2], reading)
        if own_line:
            line = parse(replace(lines[at], text=f"{lines[at].text} {lines[at + 1].text}"), reading)
        text = line.cell.text
        if body and body[-1].entries and _GOES_ON.match(text) and not is_terrain(line.name):
            body[-1].carry_on(text)
        elif body and _is_combat_cell(line, body[-1], headings):
            body[-1].carry_on(text)
            body[-1].wraps = True
        elif body and _is_unfinished(body[-1], headings) and _is_rest_of_row(lines, at, reading):
            body[-1].carry_on(text)
            body[-1].broken, own_line = True, False
        elif (re.search("[=:] ", line.name + " ") and not is_section(text)) or not _NAME.match(text):
            break
        elif (
            line.entries
            and reading.is_name(line.name)
            and not (text.endswith(".") and len(line.name.split()) > 4)
        ):
            body.append(line)
        elif (
            len(body) - kept < 2
            and (not header_lines.at_line(lines, at)[0] or _is_section_label(text))
            and "title" not in heading(text).tags
        ):
            body.append(Line(line.cell, text))
            continue
        else:
            break
        kept, end = len(body), at + 1 + own_line
    return body[:kept], end


def _guessed(line: Line, headings: list[str]) -> Cells:
    """A row that lacks entries: its costs have run together ("3PP"), or it has costs and nothing else."""
    entries, count = line.entries, len(headings)
    moves = len(list(takewhile(lambda text: heading(text).role in (None, "movement"), headings)))
    if line.prose or not entries or moves < 2:
        return []
    name, *cells = cells_of(line.cell, [line.name, *entries])
    if len(entries) == moves < count and all(map(COST.fullmatch, entries)):
        return short_row(name, cells, count)
    if re.fullmatch(f"[1-9½P]{{{moves}}}", entries[0]) and len(entries) + moves - 1 == count:
        doubt = (
            f"{entries[0]!r} ({line.cell.source}) was read as {moves} cells that have run together. "
            "Put tabs between them to be sure."
        )
        return cells_of(replace(line.cell, doubt=doubt), [line.name, *entries[0], *entries[1:]])
    return []


def _row(line: Line, headings: list[str], usual: int) -> Cells:
    if texts := _fit(line, headings, usual) if line.entries and not line.broken else None:
        return cells_of(line.cell, [line.name, *texts])
    if guessed := _guessed(line, headings):
        return guessed
    text = line.cell.text
    # Where its first cell is prose, the name ends at the next capital after a terrain word.
    tokens = line.name.split()
    ends = [
        at
        for at in range(1, len(tokens))
        if is_terrain(tokens[at - 1]) and not is_terrain(tokens[at]) and tokens[at][0].isupper()
    ]
    name = " ".join(tokens[: ends[0]]) if ends and len(tokens) > 3 else line.name
    if not line.entries and name == text:
        return [line.cell]
    return unplaced(
        cells_of(line.cell, [name])[0], text[len(name) :].strip(), line.cell.source, len(headings)
    )


def _best_table(lines: Cells, start: int, reading: Reading) -> Found | None:
    if names := header_lines.terrains_across(lines[start].text):
        across = _table(lines, start, names, 1, reading)
        if across and across.placed == len(across.rows):
            return across
    tables = []
    for headings, depth in header_lines.readings(lines, start):
        table = _table(lines, start, headings, depth, reading)
        if [heading(text).role for text in headings[1:]] == ["movement", "combat"]:
            rows, end = worded_rows(lines, start + depth, reading)
            worded = Found(start, end, [cells_of(lines[start], headings), *rows])
            wraps = end - start - depth > len(rows) and (table is None or end >= table.end)
            if len(rows) > 2 and (table is None or wraps or worded.placed > table.placed):
                table = worded
        tables += [table] if table else []
    if tables or not is_terrain(lines[start].text.partition(" ")[0]):
        # A single column fits any line, so it counts for less.
        return max(tables, key=lambda table: table.placed * min(len(table.rows[0]) - 1, 2), default=None)
    return _table(lines, start, [], 0, reading)


def _mend(body: list[Line], usual: int, reading: Reading) -> list[Line]:
    """Join names that wrapped, and take from a name the word that is its first cell."""
    mended: list[Line] = []
    for line in body:
        name, _, last = line.name.rpartition(" ")
        if name and 0 < len(line.entries) < usual and (reading.is_value(last) or cell_is(last, "sights")):
            line = replace(line, name=name, entries=[last, *line.entries])
        elif len(line.entries) == usual + 1 and line.entries[0].isdigit() and cell_is(last, "numbered"):
            line = replace(line, name=f"{line.name} {line.entries[0]}", entries=line.entries[1:])
        above = mended[-1] if mended else None
        if above and not above.entries and line.entries and header_lines.is_one_name(above.name, line.name):
            text = f"{mended.pop().name} {line.cell.text}"
            line = replace(line, cell=replace(line.cell, text=text), name=f"{above.name} {line.name}")
        mended.append(line)
    return mended


def _sub_rows(body: list[Line]) -> list[Line]:
    """Woods (Foot) and Woods (Horse), for "Woods Foot" over a row that is only "Horse"."""
    named, terrain = [], ""
    for line, below in zip(body, [*body[1:], body[0]], strict=True):
        base, _, label = line.name.rpartition(" ")
        if base and _is_label(label) and _is_label(below.name) and not _is_label(line.name):
            terrain, line = base, replace(line, name=f"{base} ({label})")
        elif terrain and _is_label(line.name):
            line = replace(line, name=f"{terrain} ({line.name})")
        else:
            terrain = ""
        named.append(line)
    return named


def _is_label(text: str) -> bool:
    return bool(unit_in(text) or weather_in(text))


def _table(lines: Cells, start: int, headings: list[str], depth: int, reading: Reading) -> Found | None:
    body, end = _body(lines, start + depth, headings, reading)
    counts = Counter(len(line.entries) for line in body if line.entries)
    if counts.total() < 2:
        return None
    usual, seen = counts.most_common(1)[0]
    body = _sub_rows(_mend(body, usual, reading))
    if headings:
        rows = [_row(line, headings[1:], usual) for line in body]
        table = Found(start, end, [cells_of(lines[start], headings), *rows])
        if table.placed * 2 < len(rows) and (other := header_lines.refitted(headings, usual + 1)):
            rows = [_row(line, other[1:], usual) for line in body]
            return Found(start, end, [guessed_header(lines[start], other), *rows])
        return table
    # With no header, only a movement cell and a combat cell can be told apart.
    if usual > 2 or seen < 3 or not body[0].entries or share([is_terrain(line.name) for line in body]) < 0.6:
        return Found(start, end, [])
    return Found(start, end, [_row(line, ["Movement", "Combat"][:usual], usual) for line in body])


def find(lines: Cells, reading: Reading) -> list[Found]:
    found, at = [], 0
    while at < len(lines):
        table = _best_table(lines, at, reading)
        found += [table] if table and table.rows else []
        at = table.end if table else at + 1
    return found
