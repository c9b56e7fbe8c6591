"""Grids rebuilt from text that has lost its columns."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from terrain_analysis.formats.document import Cell, Grid, Text
from terrain_analysis.reading.layout import cards, cell_lines, row_lines, sentences
from terrain_analysis.reading.layout.recutting import recut
from terrain_analysis.reading.layout.table import Cells, Found, Reading, Unplaced, filled, share
from terrain_analysis.reading.layout.unbroken import broken_up

_SENTENCE = re.compile(r"\b(?:must|may|is|are|can)\b|'s$")
_MANY = 0.4
_PAGE_EDGE = re.compile(
    r"(?:\d+ )?(?:©|\(c\) \d{4}|copyright).{0,80}"
    r"|page \d+(?: of \d+)?|[^.]{0,50}\b(?:rules|rulebook)\b[^.]{0,12} \d\d+",
    re.IGNORECASE,
)


def _is_lines(block: Grid | Text) -> bool:
    """A comma or a double space in a few lines may have been taken for a column break."""
    return isinstance(block, Text) or share([len(filled(list(row))) > 1 for row in block.rows]) < 0.5


def _lines(block: Grid | Text) -> Cells:
    if isinstance(block, Text):
        return [Cell(block.text, block.source)] if block.text else []
    rows = filter(None, (filled(list(row)) for row in block.rows))
    return [replace(row[0], text=" ".join(cell.text for cell in row)) for row in rows]


def _weighed(table: Found) -> list[Cells]:
    """Where many rows do not fit the columns, the others may fit them only by chance."""
    # A sentence that was cut in the wrong place leaves some of its words in the name.
    misfits = [isinstance(row[-1], Unplaced) or _SENTENCE.search(row[0].text) for row in table.rows]
    if sum(map(bool, misfits)) < table.placed * _MANY:
        return table.rows
    doubt = (
        "Many rows of this text do not fit its columns, so this one may not have been cut rightly either. "
        "Put tabs between the cells."
    )
    return [[replace(cell, doubt=cell.doubt or doubt) for cell in row] for row in table.rows]


def _merit(found: list[Found]) -> tuple[int, int]:
    """The rows that are placed, and then the fewest that took a guess."""
    guessed = sum(
        row[-1].doubt is not None and not isinstance(row[-1], Unplaced) for t in found for row in t.rows
    )
    return sum(table.placed for table in found), -guessed


def _regridded(lines: Cells, reading: Reading) -> list[Grid | Text]:
    """The lines with the tables of whichever style places the most rows; empty if there are none."""
    tables = max(
        (style.find(lines, reading) for style in (cards, row_lines, cell_lines, sentences)),
        key=_merit,
    )
    blocks: list[Grid | Text] = []
    done = 0
    for table in tables:
        blocks += [Text(line.text, line.source) for line in lines[done : table.start]]
        blocks.append(Grid(tuple(map(tuple, recut(_weighed(table), reading))), has_spans=True))
        done = table.end
    return blocks and blocks + [Text(line.text, line.source) for line in lines[done:]]


def rebuilt(blocks: Sequence[Grid | Text], reading: Reading) -> list[Grid | Text]:
    """The document with a grid wherever its lines are the rows or the cells of a chart."""
    found: list[Grid | Text] = []
    for loose, group in groupby(blocks, key=_is_lines):
        stretch = list(group)
        lines = [line for block in stretch for line in _lines(block)] if loose else []
        parts = [part for line in lines for part in broken_up(line, reading)]
        # A page may end in the middle of the chart.
        parts.sort(key=lambda line: _PAGE_EDGE.fullmatch(line.text) is not None)
        found += _regridded(parts, reading) or stretch
    return found
