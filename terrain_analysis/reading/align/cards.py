"""A chart written as a card for each terrain: its name, then lines such as "Movement: 2"."""

import re
from dataclasses import dataclass, field, replace

from terrain_analysis.formats.document import Cell
from terrain_analysis.notation import Legend
from terrain_analysis.reading.tables.shapes import look
from terrain_analysis.reading.tables.table import Cells, Rebuilt, cells_of
from terrain_analysis.reading.tables.words import heading, is_corner

_PAIR = re.compile(r"(?:[-•*] )?([^\W\d][^:=]{1,40}?) ?[:=] +(\S.*)", re.DOTALL)
_MOST_KEYS = 40
_MOST_PROSE = 2


@dataclass
class _Card:
    start: int
    end: int
    name: Cell
    values: dict[str, Cell] = field(default_factory=dict)
    prose_lines: int = 0


def _is_name(text: str, legend: Legend) -> bool:
    short = len(text.split()) <= 5 and not text.endswith(".") and text[:1].isalpha()
    return short and look(text, legend).is_name and not is_corner(text) and "title" not in heading(text).tags


def _carries_on(before: Cell, line: Cell) -> bool:
    """Whether a line is the rest of an entry that wrapped."""
    return (
        line.text[0].islower()
        and not before.text.endswith(".")
        and (" " in line.text or line.text.endswith("."))
    )


def _cards(lines: Cells, legend: Legend) -> list[_Card]:
    cards: list[_Card] = []
    card = None
    for at, line in enumerate(lines):
        pair = _PAIR.fullmatch(line.text)
        inner = _PAIR.fullmatch(pair[2]) if pair and not heading(pair[1]).role else None
        if pair and inner and heading(inner[1]).role and _is_name(pair[1], legend):
            # The name and its first entry share a line.
            cards.append(card := _Card(at, at + 1, replace(line, text=pair[1])))
            card.values[inner[1]] = replace(line, text=inner[2], source=f"{line.source}, cell 2")
        elif pair and card and pair[1] not in card.values:
            card.values[pair[1]], card.end = replace(line, text=pair[2]), at + 1
            if pair[1].casefold() == "name":
                card.name = replace(line, text=card.values.pop(pair[1]).text.strip('"'))
        elif not pair and card and card.values and card.end == at and _carries_on(lines[at - 1], line):
            key, value = [*card.values.items()][-1]
            card.values[key], card.end = replace(value, text=f"{value.text} {line.text}"), at + 1
        elif not pair and _is_name(name := line.text.strip("[]"), legend):
            cards.append(card := _Card(at, at + 1, replace(line, text=name)))
        elif card and not pair and card.prose_lines < _MOST_PROSE:
            card.prose_lines += 1
        else:
            card = None
    return [card for card in cards if any(heading(key).role in ("movement", "combat") for key in card.values)]


def find(lines: Cells, legend: Legend) -> list[Rebuilt]:
    cards = _cards(lines, legend)
    keys = list(dict.fromkeys(key for card in cards for key in card.values))
    if len(cards) < 3 or len(keys) > _MOST_KEYS:
        return []
    rows = [cells_of(Cell("", f"above {cards[0].name.source}"), ["", *keys, "Description"])]
    for card, end in zip(cards, [*(card.start for card in cards[1:]), cards[-1].end], strict=True):
        used = {cell.source for cell in [card.name, *card.values.values()]}
        prose = " ".join(
            line.text
            for line in lines[card.start + 1 : end]
            if line.source not in used and not any(line.text in cell.text for cell in card.values.values())
        )
        _, *blanks, description = cells_of(card.name, [""] * (len(keys) + 1) + [prose])
        values = [card.values.get(key, blank) for key, blank in zip(keys, blanks, strict=True)]
        rows.append([card.name, *values, description])
    return [Rebuilt(cards[0].start, cards[-1].end, rows)]
