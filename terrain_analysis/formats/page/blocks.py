"""From pages to their tables and text, in the order of reading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.page.grid import grid_of
from terrain_analysis.formats.page.panels import panels
from terrain_analysis.formats.page.sheet import Edge, Phrase, PhraseLine, Sheet, doubt_of, lines_of, middle_of
from terrain_analysis.formats.page.tables import tables_among
from terrain_analysis.formats.page.text_columns import in_reading_order
from terrain_analysis.formats.runs import tidy
from terrain_analysis.formats.text.columns import Column, Word

_MARGIN = 0.08
_PAGE_MARK = re.compile(
    r"(?:https?|file)://\S+|page \d+(?: of \d+)?|\d+/\d+/\d+, \d+:\d+.{0,3}", re.IGNORECASE
)
_PAGE_NUMBER = re.compile(r"\W{0,2}\d{1,4}\W{0,2}")
_LEADER = re.compile(r"[.…·]{3,}")


def blocks_of(sheets: Sequence[Sheet]) -> list[Grid | Text]:
    repeats = Counter(_shape(line) for sheet in sheets for line in _outermost(sheet))
    blocks: list[Grid | Text] = []
    known: list[Column] = []
    for before, sheet in zip([None, *sheets], sheets, strict=False):
        running = [line for line in _outermost(sheet) if repeats[_shape(line)] > 1 or _is_page_mark(line)]
        printed = [phrase for phrase in sheet.phrases if not any(phrase in line for line in running)]
        sheet = replace(sheet, across=[edge for edge in sheet.across if not _is_underline(edge, sheet)])
        known = _scaled(known, sheet.width / before.width) if before and before.page == sheet.page - 1 else []
        page, known = _page(sheet, [part for phrase in printed for part in _parts(phrase, sheet)], known)
        blocks += page
    return blocks


def _page(sheet: Sheet, phrases: list[Phrase], known: list[Column]) -> tuple[list[Grid | Text], list[Column]]:
    """And the columns of its last table, in which the next page may go on."""
    blocks: list[Grid | Text] = []
    tables = number = 0
    last: list[Column] = []
    for panel in panels(sheet, phrases):
        # OCR reads a sign or two into a drawing.
        printed = [line for line in lines_of(panel) if not all(p.doubt and len(p.text) < 3 for p in line)]
        for lines, columns, continues in tables_among(sheet, printed, [] if tables else known):
            if columns:
                tables, last = tables + 1, columns
                name = f"page {sheet.page}" + (f", table {tables}" if tables > 1 else "")
                blocks.append(grid_of(sheet, lines, columns, name, continues))
            else:
                lines = list(in_reading_order(lines))
                for count, line in enumerate(lines, number + 1):
                    text, source = tidy(" ".join(p.text for p in line)), f"page {sheet.page}, line {count}"
                    blocks.append(Text(text, source, doubt=doubt_of(line), area=sheet.area_of(line)))
            number += len(lines)
    return blocks, last


def _scaled(columns: list[Column], by: float) -> list[Column]:
    return [
        Column(
            column.left * by,
            column.right * by,
            [tuple(Word(word.text, word.left * by, word.right * by) for word in p) for p in column.members],
        )
        for column in columns
    ]


def _outermost(sheet: Sheet) -> list[PhraseLine]:
    """The first and last line, where they stand apart in the margin as a page's header and footer do."""
    lines = lines_of(sheet.phrases)
    return [
        line
        for line, neighbour in ([lines[:2], lines[:-3:-1]] if len(lines) > 2 else [])
        if not _MARGIN < middle_of(line) / sheet.height < 1 - _MARGIN
        and abs(middle_of(line) - middle_of(neighbour)) > 1.5
        and len(line) <= 3
        and sum(any(p.left < q.right and q.left < p.right for q in neighbour) for p in line) < 3
    ]


def _shape(line: PhraseLine) -> str:
    return re.sub(r"\d+", "0", " ".join(sorted(phrase.text for phrase in line)))


def _is_page_mark(line: PhraseLine) -> bool:
    is_number = len(line) == 1 and _PAGE_NUMBER.fullmatch(line[0].text)
    return bool(is_number) or any(_PAGE_MARK.fullmatch(phrase.text) for phrase in line)


def _is_underline(edge: Edge, sheet: Sheet) -> bool:
    return any(
        -0.1 < edge.at - p.base < 0.3 * p.size and p.left - 0.5 < edge.start and edge.end < p.right + 0.5
        for p in sheet.phrases
    )


def _parts(phrase: Phrase, sheet: Sheet) -> Iterator[Phrase]:
    """Dot leaders part two cells, and so does an edge in a gap that is a little wider than a space."""
    words = phrase.words
    edges = [e.at for e in sheet.down if phrase.left < e.at < phrase.right and e.covers(phrase.middle)]
    starts = [
        number
        for number, (one, other) in enumerate(pairwise(words), 1)
        if _LEADER.fullmatch(one.text)
        or (other.left - one.right > 0.45 * phrase.size and any(one.right < x < other.left for x in edges))
    ]
    for start, end in pairwise([0, *starts, len(words)]):
        if part := tuple(word for word in words[start:end] if not _LEADER.fullmatch(word.text)):
            yield replace(phrase, words=part) if starts else phrase
