"""Grids rebuilt from text that has lost its columns."""

from collections.abc import Sequence
from dataclasses import replace

from terrain_analysis.formats.document import Cell, Grid, Text
from terrain_analysis.reading.layout import cell_lines, row_lines
from terrain_analysis.reading.layout.table import Cells, Found, Reading, filled


def _lines(blocks: Sequence[Grid | Text]) -> Cells:
    lines = []
    for block in blocks:
        if isinstance(block, Text):
            lines.append(Cell(block.text, block.source))
        else:
            # A comma or a double space in the prose may have been taken for a column break.
            rows = filter(None, (filled(list(row)) for row in block.rows))
            lines += [replace(row[0], text=" ".join(cell.text for cell in row)) for row in rows]
    return lines


def _blocks(lines: Cells, tables: list[Found]) -> list[Grid | Text]:
    blocks: list[Grid | Text] = []
    done = 0
    for table in tables:
        blocks += [Text(line.text, line.source) for line in lines[done : table.start]]
        blocks.append(Grid(tuple(map(tuple, table.rows)), has_spans=True))
        done = table.end
    return blocks + [Text(line.text, line.source) for line in lines[done:]]


def rebuilt(blocks: Sequence[Grid | Text], reading: Reading) -> list[Grid | Text]:
    """The document with a grid wherever its lines are rows or cells; empty if they are neither."""
    lines = _lines(blocks)
    tables = max(
        (style.find(lines, reading) for style in (row_lines, cell_lines)),
        key=lambda found: sum(len(table.rows) for table in found),
    )
    return _blocks(lines, tables) if tables else []
