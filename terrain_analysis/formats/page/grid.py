"""From a table's lines to its Grid."""

from collections.abc import Sequence

from terrain_analysis.formats.document import Grid
from terrain_analysis.formats.page.columns import Columns, Fragment
from terrain_analysis.formats.page.figures import settled
from terrain_analysis.formats.page.header import header_length, header_rows
from terrain_analysis.formats.page.rows import Row, body_rows, borders_of
from terrain_analysis.formats.page.sheet import PhraseLine, Sheet, doubt_of, middle_of
from terrain_analysis.formats.placing import Box, Boxes, numbered, place
from terrain_analysis.formats.runs import tidy
from terrain_analysis.formats.text.columns import Column
from terrain_analysis.formats.text.spreading import spread


def grid_of(sheet: Sheet, lines: list[PhraseLine], by_text: list[Column], name: str, continues: bool) -> Grid:
    """``continues``: the table began on the page before, so its first lines need be no headings."""
    columns = Columns(sheet, lines, by_text)
    width = len(columns.all)
    borders = borders_of(sheet, columns, middle_of(lines[0]), middle_of(lines[-1]))
    placed = [columns.fragments(line, _is_framed(sheet, line, columns.all)) for line in lines]
    count = header_length(placed, borders, width)
    if continues and not any(line[0].is_name and len(line) > 1 for line in placed[:count]):
        count = 0
    body = [_spread(row, columns.all) for row in body_rows(placed[count:], borders, width)]
    rows = header_rows(placed[:count], borders, columns) + body
    boxes = _boxes(sheet, rows, columns.all)
    return place(settled(boxes) if sheet.by_ocr else boxes, numbered(name))


def _is_framed(sheet: Sheet, line: PhraseLine, columns: Sequence[Column]) -> bool:
    middle = middle_of(line)
    return any(columns[0].left - 3 < e.at < columns[-1].right + 3 and e.covers(middle) for e in sheet.down)


def _cells(row: Row) -> list[list[Fragment]]:
    """Fragments that share a column are one cell."""
    cells: list[list[Fragment]] = []
    for fragment in sorted(row, key=lambda fragment: fragment.span):
        if cells and fragment.placed.first <= max(other.placed.last for other in cells[-1]):
            cells[-1].append(fragment)
        else:
            cells.append([fragment])
    return [sorted(cell, key=lambda fragment: fragment.middle) for cell in cells]


def _spread(row: Row, columns: Sequence[Column]) -> Row:
    """Words such as "Not allowed" hold for the empty columns that they are centred on."""
    cells = _cells(row)
    widest = [max(cell, key=lambda fragment: fragment.placed.right - fragment.placed.left) for cell in cells]
    for fragment, placed in zip(widest, spread([f.placed for f in widest], columns, None), strict=True):
        fragment.placed = fragment.placed if fragment.is_ruled else placed
    return row


def _boxes(sheet: Sheet, rows: list[Row], columns: Sequence[Column]) -> Boxes:
    boxes: Boxes = {}
    started: dict[int, tuple[int, int]] = {}
    for number, row in enumerate(rows):
        top, bottom = min(f.middle for f in row) - 0.6, max(f.middle for f in row) + 0.6
        for index, column in enumerate(columns):
            boxes[number, index] = Box("", area=sheet.area(column.left, top, column.right, bottom))
        for cell in _cells(row):
            if position := started.get(id(cell[0])):
                boxes[position] = boxes[position]._replace(row_span=number - position[0] + 1)
                continue
            first, last = min(f.placed.first for f in cell), max(f.placed.last for f in cell)
            started[id(cell[0])] = number, first
            phrases = [phrase for fragment in cell for phrase in fragment.phrases]
            boxes[number, first] = Box(
                tidy("\n".join(fragment.text for fragment in cell)),
                column_span=last - first + 1,
                doubt=doubt_of(phrases) or next((f.placed.doubt for f in cell if f.placed.doubt), None),
                area=sheet.area_of(phrases),
            )
    return boxes
