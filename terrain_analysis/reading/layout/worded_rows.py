"""Flattened rows whose movement and combat cells are words, and may run over several lines."""

import re
from dataclasses import replace
from itertools import takewhile

from terrain_analysis.formats.document import Cell
from terrain_analysis.notation.words import roles_in
from terrain_analysis.reading.layout.header_lines import is_one_name
from terrain_analysis.reading.layout.table import RULE_NUMBER, Cells, Reading, cells_of, unplaced
from terrain_analysis.reading.layout.words import (
    cell_is,
    heading,
    is_corner,
    is_section,
    is_terrain,
    mentions,
    one_line,
)

_LONGEST_NAME = 5
_MOST_LINES = 6
_ENDS_CHART = re.compile(
    r"[\[(]?\d+\.\d+[\])]? [A-Z]|[*†‡©]|\S{1,6} = |\(\w\) |Notes?\b|Page \d|[A-Z ]{8,}:?$"
)
_LEADS_ON = {"and", "or", "if", "as", "except", "against", "across", "add", "subtract", "column"}
_OPENS_COMBAT = {
    "attacker",
    "defender",
    "column",
    "drm",
    "add",
    "subtract",
    "factor",
    "number",
    "no_effect",
    "prohibited",
    "negation",
    "as",
    "other_terrain",
    "filler",
    "unit",
    "permit",
}


def _name_length(tokens: list[str]) -> int:
    """How many of the words are a terrain's name: capitals up to the last word for a terrain or a hex."""
    length = 0
    for at, token in enumerate(tokens[:_LONGEST_NAME]):
        if not (token[0].isupper() or (length and (token in ("or", "&", "/") or _is_place(token)))):
            break
        if is_terrain(token) or _is_place(token):
            length = at + 1 if not (length and roles_in(token) == ("prohibited",)) else length
        elif length and token[0].isupper():
            break
    return length if is_terrain(" ".join(tokens[:length])) else 0


def _strange_name(tokens: list[str], reading: Reading) -> int:
    """The length of a name that is not known, but has a cost after it: "Mt. Tabor 6 MP"."""
    capitals = list(takewhile(lambda token: token[0].isupper() and not reading.is_value(token), tokens))
    name, rest = " ".join(capitals), tokens[len(capitals) :]
    roles = roles_in(name)
    plain = "word" in (roles[:1] + roles[-1:]) and heading(name).role in (None, "property")
    priced = any(reading.is_value(" ".join(rest[:size])) for size in (1, 2)) and not rest[0].islower()
    return len(capitals) if plain and priced and len(capitals) <= _LONGEST_NAME else 0


def name_length(text: str, reading: Reading) -> int:
    """How many words at the start of the line are a row's name."""
    tokens = text.split()
    return max(_name_length(tokens), _strange_name(tokens, reading))


def _is_place(token: str) -> bool:
    return mentions(token, "sections", "hex") or mentions(token, "sections", "hexside")


def _leads_on(text: str) -> bool:
    last = text.split()[-1]
    small = roles_in(last)[-1:] == ("filler",) and len(last) < 4 and not _is_place(last)
    linking = small or roles_in(last)[-1:] in (("as",), ("if",), ("against",))
    return last.endswith((",", ";")) or (linking and last.islower() and last.isalpha() and last != "it")


def _cuts(tokens: list[str], reading: Reading) -> list[int]:
    """Where the combat cell may begin."""
    cuts = []
    for at, token in enumerate(tokens[1:], 1):
        before, rest = tokens[at - 1], " ".join(tokens[at:])
        inside = " ".join(tokens[:at]).count("(") > " ".join(tokens[:at]).count(")")
        if token[0].islower() or token[0] == "(" or inside or before.endswith((",", ";")):
            continue
        roles = set(roles_in(before))
        small = roles == {"filler"} and len(before) < 5 and not _is_place(before)
        if before[0].isalpha() and not before.endswith(".") and (small or roles <= _LEADS_ON | {"see"}):
            continue
        tags, first = heading(" ".join(tokens[at : at + 12])).tags, set(roles_in(rest[:40])[:1])
        if "combat" in heading(" ".join(tokens[:at])).tags or "points" in roles_in(" ".join(tokens[at:][:3])):
            continue
        worded = first & _OPENS_COMBAT or not token[0].isalpha()
        if reading.is_value(rest) or (worded and ("combat" in tags or first - {"filler", "unit", "word"})):
            cuts.append(at)
    return cuts


def _row(lines: Cells, reading: Reading) -> Cells:
    line = lines[0]
    tokens = one_line("\n".join(each.text for each in lines)).split()
    length = name_length(line.text, reading)
    if length == len(line.text.split()) and tokens[length:] and _is_place(tokens[length]):
        length += 1
    length += any(map(RULE_NUMBER.fullmatch, tokens[length : length + 1]))
    name, rest = " ".join(tokens[:length]), tokens[length:]
    cuts = _cuts(rest, reading)
    if not cuts:
        return unplaced(cells_of(line, [name])[0], " ".join(rest), line.source, 2)
    if len(lines) > 1 or len(cuts) > 1:
        doubt = (
            f"The row of {name} ({line.source}) has no breaks between its cells; its combat entry was taken "
            f"to begin at {rest[cuts[0]]!r}. Put tabs between the cells to be sure."
        )
        line = replace(line, doubt=doubt)
    return cells_of(line, [name, " ".join(rest[: cuts[0]]), " ".join(rest[cuts[0] :])])


def worded_rows(lines: Cells, start: int, reading: Reading) -> tuple[list[Cells], int]:
    """The rows of a chart with one movement and one combat column, and the line after them."""
    groups: list[list[Cell]] = []
    for at, line in enumerate(lines[start:], start):
        wrapped_name = groups and len(groups[-1]) == 1 and is_one_name(groups[-1][0].text, line.text)
        if name_length(line.text, reading) and not (
            wrapped_name or (groups and _leads_on(groups[-1][-1].text))
        ):
            groups.append([line])
        elif (
            groups
            and len(groups[-1]) < _MOST_LINES
            and not _ENDS_CHART.match(line.text)
            and (_goes_on(groups[-1], line, reading) or more_rows(lines, at, reading))
        ):
            groups[-1].append(line)
        else:
            break
    return [_row(group, reading) for group in groups], start + sum(map(len, groups))


def more_rows(lines: Cells, at: int, reading: Reading) -> bool:
    """Whether the line must be part of a cell: it is no label or note, and a terrain's row soon follows."""
    for line in lines[at : at + _MOST_LINES - 1]:
        if _name_length(line.text.split()):
            return line is not lines[at]
        if _ENDS_CHART.match(line.text) or is_section(line.text) or is_corner(line.text.split()[0]):
            break
        if (
            "title" in heading(line.text).tags
            or cell_is(line.text, "kinds")
            or name_length(line.text, reading)
        ):
            break
    return False


def _goes_on(row: Cells, line: Cell, reading: Reading) -> bool:
    tokens = " ".join(each.text for each in row).split()
    unfinished = not _cuts(tokens[name_length(row[0].text, reading) :], reading) or _leads_on(row[-1].text)
    return line.text[0].islower() or line.text[0] == "(" or unfinished
