"""A key of captioned drawings has no rows or columns: each block of text is a heading and what follows it."""

from dataclasses import replace
from itertools import pairwise, takewhile

from terrain_analysis.formats.document import Grid
from terrain_analysis.formats.page.sheet import Phrase, Sheet, doubt_of, lines_of, text_of_lines
from terrain_analysis.formats.placing import Box, Boxes, numbered, place
from terrain_analysis.formats.runs import tidy

_WIDEST_STEP = 1.8
_MOST_WORDS = 45
_LARGER = 1.25


def captions_of(sheet: Sheet) -> Grid:
    """A row for each block: its heading, and its caption."""
    boxes: Boxes = {}
    words = [phrase for phrase in sheet.phrases if len(phrase.text) > 6 or not phrase.doubt]
    blocks = [block for block in _blocks(words) if sum(len(p.words) for p in block) <= _MOST_WORDS]
    for row, parts in enumerate(filter(all, map(_heading_and_caption, blocks))):
        for column, phrases in enumerate(parts):
            text = tidy(text_of_lines(phrases))
            boxes[row, column] = Box(text, doubt=doubt_of(phrases), area=sheet.area_of(phrases))
    return replace(place(boxes, numbered(f"page {sheet.page}")), is_key=True)


def _blocks(phrases: list[Phrase]) -> list[list[Phrase]]:
    blocks: list[list[Phrase]] = []
    for phrase in (phrase for line in lines_of(phrases) for phrase in line):
        near = [block for block in blocks if any(_is_under(other, phrase) for other in block[-3:])]
        if near:
            near[-1].append(phrase)
        else:
            blocks.append([phrase])
    return blocks


def _is_under(upper: Phrase, lower: Phrase) -> bool:
    is_close = lower.middle - upper.middle < _WIDEST_STEP * max(upper.size, lower.size)
    is_heading = lower.size > _LARGER * max(1, upper.size)
    return is_close and not is_heading and upper.left < lower.right and lower.left < upper.right


def _heading_and_caption(block: list[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    lines = lines_of(block)
    # The key's title may stand close over its first heading, and a heading in larger type may wrap.
    if len(lines) > 2 and all(a[0].size > _LARGER * b[0].size for a, b in pairwise(lines[:3])):
        del lines[0]
    smallest = _LARGER * max(1, lines[-1][0].size)
    count = max(1, len(list(takewhile(lambda line: line[0].size > smallest, lines))))
    return [p for line in lines[:count] for p in line], [p for line in lines[count:] for p in line]
