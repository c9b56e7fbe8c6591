"""A dice table as it is found in a sheet, before its die and notes are settled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from terrain_analysis.model.dice import plain_label
from terrain_analysis.model.dice_tables.table import Entry
from terrain_analysis.model.dice_tables.words import is_only, names_time_of_year, says
from terrain_analysis.reading.dice.sheet import Sheet

HeadingRows = list[tuple[str, list[str]]]
PROSE = 45
"""A longer cell is a note."""


@dataclass
class Block:
    sheet: Sheet
    rows: range
    columns: range
    """Where it lies in the sheet, headings and all."""
    heading_rows: HeadingRows
    """Each row's name, and its heading over each column."""
    entries: list[list[Entry]]
    corner: str = ""
    """The heading of the rolls, where it stands in the corner."""
    captions: list[str] = field(default_factory=list)
    """Words that stand over all the columns, such as "Odds"."""
    roll_caption: str = ""
    """Words that stand beside all the rolls."""
    rolls_in_cells: bool = False
    remarks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def area(self) -> set[tuple[int, int, int]]:
        """Its cells, as (block, row, column) of the sheet the right way up."""
        cells = ((row, column) for row in self.rows for column in self.columns)
        return {(self.sheet.block, *(cell[::-1] if self.sheet.turned else cell)) for cell in cells}

    def keep(self, columns: Sequence[int]) -> None:
        self.heading_rows = [(name, [texts[at] for at in columns]) for name, texts in self.heading_rows]
        self.entries = [self.entries[at] for at in columns]


def is_dash(text: str) -> bool:
    return re.fullmatch(r"[-•·.]*", plain_label(text)) is not None


def is_no_roll(text: str) -> bool:
    return is_dash(text) or is_only(text, "rolls", "never")


def names_die(text: str) -> bool:
    """In a corner such as "Die / Odds", the first word is about the column under it."""
    first = re.split(r"[/\\↓]", text)[0]
    return says(first, "headings", "die") or plain_label(first) in ("dé", "dés")


def names_columns(text: str) -> bool:
    """Whether the words are about strength or time, and so not about the die."""
    first = re.split(r"[/\\↓]", text)[0]
    about = says(first, "headings", "strength") or says(first, "headings", "period")
    return (about or names_time_of_year(first)) and not names_die(first)


def filled_forward(texts: Sequence[str]) -> list[str]:
    """A heading over a group of columns, which a text file gives only for the first."""
    filled: list[str] = []
    for text in texts:
        filled.append(text or (filled[-1] if filled else ""))
    return filled
