"""An aid as a worksheet that prints on one page, and one more for each side table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.utils.indexed_list import IndexedList

from terrain_analysis.model.vocabulary import unit_classes
from terrain_analysis.output.aid.content import BAND, INK, RULE, SECTION, Aid, header_fill
from terrain_analysis.output.aid.fit import BOLD, MARGIN, Layout, wrapped
from terrain_analysis.output.aid.side_tables import SideTable
from terrain_analysis.output.aid.tables import Cell, Table
from terrain_analysis.output.aid.typeface import length
from terrain_analysis.output.writers import workbook_bytes

_TYPE, _LINE, _PADDING = 9, 11.2, 3
_POINTS_IN_A_CHARACTER = 5.4
"""Column widths count the characters of the workbook's default font."""
_SLACK = 1.05
"""A spreadsheet does not grow a row round merged cells, and its type may be wider than ours."""
_STRETCH = 1.12
"""A sheet has its notes in one column, so it is taller than the page, and may as well be wider."""
_PAPER_CODES = {"Letter": 1, "A4": 9}
_TALLEST_ROW, _NARROWEST, _WIDEST = 409, 40.0, 170.0


def xlsx_bytes(aid: Aid, layout: Layout, paper: str) -> bytes:
    """``layout`` must have each table in one piece. The sheet takes its proportions."""
    book = Workbook()
    # Column widths are measured in this font, so it must be one that every spreadsheet has or can match.
    book._fonts = IndexedList([Font("Arial", 10)])
    book._named_styles["Normal"].font = Font("Arial", 10)
    sheet = book.active
    sheet.title = "Terrain Effects Chart"
    shared = max((band[0].widths for band in layout.bands), key=len)
    widths = [width / layout.size * _TYPE * _SLACK * _STRETCH for width in shared]
    _set_widths(sheet, widths)
    title = ": ".join(filter(None, (aid.title, aid.subtitle)))
    if in_page_header := bool(unit_classes(aid.title)):  # Over the table, "Panzer" would head its columns.
        title, sheet.oddHeader.center.text = sheet.title, aid.title[:120].replace("&", "&&")
    _put(sheet, 1, Cell(title, "title", 0, len(widths))).font = Font("Arial", 15, bold=True)
    sheet.row_dimensions[1].height, at = 22, 2
    for part in (band[0] for band in layout.bands):
        spans = _widest(part.table.width, widths)
        at = _table(sheet, part.table, at, widths, spans)
        sheet.row_dimensions[at].height, at = _LINE / 2, at + 1
    _notes(sheet, aid.notes, at, widths)
    _set_up_page(sheet, paper, layout.page[0] > layout.page[1])
    if in_page_header:
        sheet.page_margins.header, sheet.page_margins.top = MARGIN / 72, 2 * MARGIN / 72
    for number, side in enumerate(aid.side_tables, 1):
        _side_sheet(book.create_sheet(f"Table {number}"), side, paper)
    return workbook_bytes(book)


def _side_sheet(sheet: Any, side: SideTable, paper: str) -> None:
    """On a sheet of its own, a table's columns can have their own widths."""
    table = side.grid
    widths = [_NARROWEST] * table.width
    for cell in (cell for row in table.head + table.body for cell in row if cell.columns == 1):
        widths[cell.column] = min(max(widths[cell.column], (length(cell.text, True) + 2) * _TYPE), _WIDEST)
    _set_widths(sheet, widths)
    end = _table(sheet, table, 1, widths, _widest(table.width, widths))
    _notes(sheet, side.notes, end + 1, widths)
    _set_up_page(sheet, paper, False)


def _notes(sheet: Any, notes: Sequence[str], top: int, widths: list[float]) -> None:
    for row, note in enumerate(notes, top):
        _put(sheet, row, Cell(note, "note", 0, len(widths)))
        sheet.row_dimensions[row].height = min(_lines(note, sum(widths), False) * _LINE, _TALLEST_ROW)


def _set_widths(sheet: Any, widths: list[float]) -> None:
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width / _POINTS_IN_A_CHARACTER


def _set_up_page(sheet: Any, paper: str, landscape: bool) -> None:
    sheet.sheet_view.showGridLines = False
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.paperSize = _PAPER_CODES[paper]
    sheet.page_setup.orientation = "landscape" if landscape else "portrait"
    sheet.print_options.horizontalCentered = True
    for side in ("left", "right", "top", "bottom"):
        setattr(sheet.page_margins, side, MARGIN / 72)


def _widest(count: int, widths: list[float]) -> list[tuple[int, int]]:
    """The names' column, and the widest of the others. Merged cells would read back as several columns."""
    others = sorted(range(1, len(widths)), key=lambda column: -widths[column])[: count - 1]
    return [(column, column + 1) for column in [0, *sorted(others)]]


def _table(sheet: Any, table: Table, top: int, widths: list[float], spans: list[tuple[int, int]]) -> int:
    """Write a table, and give the number of the row after it."""
    rows, side = table.head + table.body, Side("thin", color=RULE[1:])
    # The sheet's columns that the table skips are ruled and tinted as part of the cell to their left.
    reaches = [*(start for start, _ in spans[1:]), len(widths)]
    heights = [_LINE + _PADDING] * len(rows)
    for at, row in enumerate(rows):
        for cell in row:
            last, bold = cell.column + cell.columns - 1, cell.role in BOLD
            start, end, reach = spans[cell.column][0], spans[last][1], reaches[last]
            runs_on = (
                reach > end and cell.columns == 1 and _lines(cell.text, sum(widths[start:reach]), bold) == 1
            )
            placed = replace(cell, column=start, columns=end - start)
            written = [
                _put(sheet, top + at, placed, Border(side, side if reach == end else None, side, side))
            ]
            for column in range(end, reach):
                border = Border(None, side if column == reach - 1 else None, side, side)
                written.append(
                    _put(sheet, top + at, replace(cell, text="", column=column, columns=1), border)
                )
            if runs_on:
                written[0].alignment = Alignment("left", "center")
            banded = BAND if (at - len(table.head)) % 2 else None
            fill = {"header": header_fill(table, cell.column), "section": SECTION}.get(cell.role, banded)
            for each in written if fill else ():
                each.fill = PatternFill("solid", fgColor=str(fill)[1:])
            needed = (1 if runs_on else _lines(cell.text, sum(widths[start:end]), bold)) * _LINE
            heights[at] += max(0, needed + _PADDING - sum(heights[at : at + cell.rows]))
    for row_number, height in enumerate(heights, top):
        sheet.row_dimensions[row_number].height = min(math.ceil(height), _TALLEST_ROW)
    return top + len(rows)


def _lines(text: str, width: float, bold: bool) -> int:
    return len(wrapped(text, round(width / _TYPE / _SLACK - 0.59, 2), bold))


def _put(sheet: Any, row: int, cell: Cell, border: Any = None) -> Any:
    written = sheet.cell(row, cell.column + 1, cell.text or None)
    # The type stops =1+1 being a formula now; the format stops +1 or 1/2 changing once the cell is edited.
    written.data_type, written.number_format = "s" if cell.text else "n", "@"
    colour = "ffffff" if cell.role == "header" else INK[1:]
    written.font = Font("Arial", _TYPE, bold=cell.role in BOLD, italic=cell.doubtful, color=colour)
    written.alignment = Alignment(
        "center" if cell.role in ("header", "figure") else "left", "center", wrap_text=True
    )
    if border:
        written.border = border
    if cell.columns > 1 or cell.rows > 1:
        last = {"end_row": row + cell.rows - 1, "end_column": cell.column + cell.columns}
        sheet.merge_cells(start_row=row, start_column=cell.column + 1, **last)
    return written
