"""One line of flattened text as a name, the short entries after it, and the prose that is left."""

import re
from dataclasses import dataclass, field, replace

from terrain_analysis.formats.document import Cell
from terrain_analysis.notation.words import roles_in
from terrain_analysis.reading.layout.table import RULE_NUMBER, Reading
from terrain_analysis.reading.layout.words import cell_is, heading, is_terrain, one_line

FIGURE = re.compile(r"[-+−–×x\[]?[\d½⅓⅔¼¾]|[-–—•●]$|[A-Z]+[x+(]\d")
_ASIDE = re.compile(r"\(.*\)|\[.*\]|[*†]+")
_SUM = re.compile(r"\d [+x×&] C?OT\b|\bC?OT [+x×] \d|(?<= )[x×] (?=[\d½])")
_LONGEST_ENTRY = 5
_LONGEST_NAME = 8


@dataclass
class Line:
    cell: Cell
    name: str
    entries: list[str] = field(default_factory=list)
    prose: str = ""
    wraps: bool = False
    """Its words began on a line of their own."""
    broken: bool = False
    """It goes on over lines that may belong to any of its cells."""

    def carry_on(self, text: str) -> None:
        self.prose = f"{self.prose} {text}".strip()
        self.cell = replace(self.cell, text=one_line(f"{self.cell.text}\n{text}"))


def is_entry(text: str, reading: Reading) -> bool:
    if " " not in text and (FIGURE.match(text) or cell_is(text, "answers")):
        return True
    return reading.is_value(text) and not _ASIDE.fullmatch(text) and not is_terrain(text)


def _trails(token: str, reading: Reading) -> bool:
    """Whether the token can only be the rest of a cell: the MP of "2 MP", the left of "1 left"."""
    if _ASIDE.fullmatch(token):
        return True
    said = heading(token)
    suffix = said.known and not said.label and not token.casefold().startswith(("att", "def"))
    return (
        (suffix or token.islower())
        and not (len(token) < 3 and is_entry(token, reading))
        and not FIGURE.match(token)
    )


def _entry_length(tokens: list[str], reading: Reading) -> int:
    """How many of the tokens make the next cell, or 0 if it is prose."""
    lead = tokens[0] in ("+", "x", "×") or heading(tokens[0]).role == "combat" or tokens[0] == "Shift"
    sizes = [
        size
        for size in range(1, len(tokens) + 1)
        if (lead or not any(map(FIGURE.match, tokens[1:size]))) and is_entry(" ".join(tokens[:size]), reading)
    ]
    if tokens[0] == "No" and tokens[1:] and tokens[1].islower() and not is_entry(tokens[1], reading):
        sizes = [size for size in sizes if size > 1]
    if sizes[:2] == [1, 2] and cell_is(tokens[0], "answers") and cell_is(" ".join(tokens[:2]), "nothing"):
        del sizes[0]
    if not sizes or (
        sizes[0] > 1 and is_entry(" ".join(tokens[1 : sizes[0]]), reading) and is_terrain(tokens[0])
    ):
        return 0
    return max(size for size in sizes if all(_trails(token, reading) for token in tokens[sizes[0] : size]))


def parse(line: Cell, reading: Reading) -> Line:
    tokens = _SUM.sub(lambda found: found[0].replace(" ", "").replace("x", "×"), line.text).split()
    for at in range(1, min(len(tokens), _LONGEST_NAME)):
        in_name = (tokens[at] in ("A", "B", "C") and tokens[at] not in reading.legend.senses) or " ".join(
            tokens[:at]
        ).count("(") > " ".join(tokens[:at]).count(")")
        # The 1 of "Level 1 Hill".
        in_name |= (
            tokens[at].isdigit()
            and not is_terrain(tokens[at - 1])
            and is_terrain("".join(tokens[at + 1 :][:1]))
        )
        in_name |= RULE_NUMBER.fullmatch(tokens[at]) is not None and roles_in(tokens[at - 1]) != ("see",)
        if not in_name and _entry_length(tokens[at : at + _LONGEST_ENTRY], reading):
            break
    else:
        return Line(line, line.text)
    if at > 1 and roles_in(tokens[at - 1]) in (("see",), ("as",)) and tokens[at - 1].istitle():
        # The 6.4 of "Railroad See 6.4" is no cost.
        parsed = Line(line, " ".join(tokens[: at - 1]), [" ".join(tokens[at - 1 : at + 1])])
        at += 1
    elif (
        at > 1
        and tokens[at].islower()
        and len(tokens[at]) > 2
        and tokens[at - 1].istitle()
        and not is_terrain(tokens[at - 1])
    ):
        # The cell is a sentence that began a word earlier: "Road Negates other terrain".
        size = _entry_length(tokens[at : at + _LONGEST_ENTRY], reading)
        parsed = Line(line, " ".join(tokens[: at - 1]), [" ".join(tokens[at - 1 : at + size])])
        at += size
    else:
        parsed = Line(line, " ".join(tokens[:at]))
    while at < len(tokens) and (size := _entry_length(tokens[at : at + _LONGEST_ENTRY], reading)):
        parsed.entries.append(" ".join(tokens[at : at + size]))
        at += size
    parsed.prose = " ".join(tokens[at:])
    return parsed
