"""The title and the notes that belong to a dice table."""

import re
from typing import NamedTuple

from terrain_analysis.formats.document import Document, Text
from terrain_analysis.model.dice_tables.legend import legend_of
from terrain_analysis.model.dice_tables.words import says
from terrain_analysis.reading.dice.block import PROSE, Block, names_die
from terrain_analysis.reading.dice.sheet import Sheet, note_lines

_LONGEST_TITLE = 70
_MOST_LINES_NEAR = 25


class _Line(NamedTuple):
    place: tuple[int, int]
    """The document's block, and the row in it."""
    texts: list[str]
    is_heading: bool
    """It starts something else: a heading, or a row of another table."""


class Surroundings:
    def __init__(
        self, document: Document, sheets: list[Sheet], blocks: list[Block], *, only_near: bool
    ) -> None:
        self._only_near = only_near or bool(document.pages) or len(sheets) > 3
        self._areas = {id(block): block.area() for block in blocks}
        taken = set().union(*self._areas.values())
        self._lines: list[_Line] = []
        if not blocks:
            return
        if not sheets[0].from_words:
            for at, block in enumerate(document.blocks):
                if isinstance(block, Text):
                    self._lines.append(_Line((at, 0), [" ".join(block.text.split())], block.heading))
        for sheet in sheets:
            for row, boxes in enumerate(sheet.rows):
                free = [
                    box for at, box in enumerate(boxes) if (sheet.block, row, at) not in taken and box.text
                ]
                texts = (
                    [" ".join(box.text for box in free)] if sheet.from_words and free else note_lines(free)
                )
                if texts:
                    starts_sheet = bool(sheet.name) and row == 0 and len(texts) == 1 and _is_title(texts[0])
                    self._lines.append(_Line((sheet.block, row), texts, starts_sheet or len(set(free)) > 4))
        self._lines.sort()
        # A page may set a code's meaning on the next line, or over several.
        at = 0
        while at < len(self._lines) - 1:
            line, following = self._lines[at : at + 2]
            last = line.texts[-1]
            runs_on = " = " in last and not last.endswith(".") and following.texts[0][:1].islower()
            if last.endswith("=") or (runs_on and not legend_of(following.texts[:1])):
                joined = [*line.texts[:-1], f"{line.texts[-1]} {following.texts[0]}", *following.texts[1:]]
                self._lines[at : at + 2] = [line._replace(texts=joined, is_heading=False)]
            else:
                at += 1

    def title(self, block: Block) -> str:
        line = self._title_line(block)
        captions = [
            c for c in block.captions if says(c, "headings", "results_title") or "table" in c.casefold()
        ]
        return captions[-1] if captions else line.texts[0] if line else block.sheet.name

    def _title_line(self, block: Block) -> _Line | None:
        area = self._areas[id(block)]
        start, end = min(area)[:2], max(area)[:2]
        earlier = [max(other)[:2] for other in self._areas.values() if max(other)[:2] < start]
        # The title of a table whose rolls run across may lie within its rows, in the corner.
        before = [
            line for line in self._lines if max(earlier, default=(-1, 0)) < line.place < min(start, end)
        ]
        # The last line of another table is no title, and nor is anything on another sheet.
        before = [
            line
            for line in before
            if line.place[0] == start[0] or not (block.sheet.name or line.place[1] > 0)
        ]
        titles = [line for line in before[-4:] if len(line.texts) == 1 and _is_title(line.texts[0])]
        named = [line for line in titles if re.search(r"(?i)\b(?:table|crt|chart)\b", line.texts[0])]
        return (named or titles)[-1] if titles else None

    def notes(self, block: Block) -> list[str]:
        """In a file of its own all other text. Among other tables, what follows it, and its codes."""
        area, title = self._areas[id(block)], self._title_line(block)
        start = title.place if title else min(area)[:2]
        later = [min(other)[:2] for other in self._areas.values() if min(other)[:2] > max(area)[:2]]
        lines = [line for line in self._lines if line is not title]
        if not self._only_near and len(self._areas) == 1:
            return [text for line in lines for text in line.texts]
        near: list[str] = []
        for line in [line for line in lines if line.place > start][:_MOST_LINES_NEAR]:
            other_sheet = bool(block.sheet.name) and line.place[0] != block.sheet.block
            titled = len(line.texts) == 1 and _is_title(line.texts[0])
            own_title = titled and any(says(line.texts[0], "headings", w) for w in ("legend", "modifier"))
            if other_sheet or any(line.place > each for each in later):
                break
            if (line.is_heading or titled) and not own_title and line.place > max(area)[:2]:
                break
            near += line.texts
        outcomes = {entry.outcome for entries in block.entries for entry in entries}
        codes = [
            text
            for line in lines
            for text in line.texts
            if any(code in outcomes and not code.isdigit() for code in legend_of([text]))
        ]
        explained = legend_of(near)
        return [*near, *(text for text in codes if explained.keys().isdisjoint(legend_of([text])))]


def _is_title(text: str) -> bool:
    is_sentence = text.endswith((".", ":")) or "=" in text or bool(legend_of([text])) or len(text.split()) > 8
    only_die = names_die(text) and len(text) < PROSE / 4
    return len(text) <= _LONGEST_TITLE and not is_sentence and not only_die and text[0] not in "+-−–*†"
