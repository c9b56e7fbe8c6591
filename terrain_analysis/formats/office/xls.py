"""Excel 97-2003 workbooks, and the other things that come in the same container."""

import io
from collections.abc import Iterator
from typing import Any

import olefile
import xlrd

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.office.number_formats import format_code, number_box, text_in_format
from terrain_analysis.formats.placing import Box
from terrain_analysis.formats.runs import Position, Run, tidy
from terrain_analysis.formats.sheets import Sheet, error_box, sheet_blocks, text_box
from terrain_analysis.formats.unread import in_font
from terrain_analysis.model.errors import ChartError


def read_xls(data: bytes) -> list[Grid | Text]:
    with olefile.OleFileIO(io.BytesIO(data)) as container:
        if container.exists("EncryptedPackage"):
            raise limits.password_protected()
        if not (container.exists("Workbook") or container.exists("Book")) and container.listdir():
            raise ChartError("it is an old Office document, such as a .doc. Save it as DOCX or PDF.")
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise limits.password_protected() from error
        raise
    return sheet_blocks(_sheets(book))


def _sheets(book: Any) -> Iterator[Sheet]:
    for index in range(book.nsheets):
        source = book.sheet_by_index(index)
        sheet = Sheet(tidy(source.name), hidden=bool(source.visibility))
        limits.check_cells(sum(map(source.row_len, range(source.nrows))) // limits.TAGS_PER_CELL)
        for row in range(source.nrows):
            for column, kind in enumerate(source.row_types(row)):
                if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    sheet.put(row, column, _box(book, source, row, column))
        sheet.merges = {(top, left): (below, beyond) for top, below, left, beyond in source.merged_cells}
        sheet.hidden_rows = {row for row, info in source.rowinfo_map.items() if info.hidden}
        sheet.hidden_columns = {column for column, info in source.colinfo_map.items() if info.hidden}
        book.unload_sheet(index)
        yield sheet


def _box(book: Any, source: Any, row: int, column: int) -> Box:
    cell = source.cell(row, column)
    style = book.xf_list[cell.xf_index]
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return error_box(xlrd.error_text_from_code.get(cell.value, "#ERROR"))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return Box("TRUE" if cell.value else "FALSE")
    code = format_code(style.format_key, getattr(book.format_map.get(style.format_key), "format_str", None))
    if cell.ctype == xlrd.XL_CELL_TEXT:
        starts = [(0, style.font_index), *source.rich_text_runlist_map.get((row, column), ())]
        ends = [start for start, _ in starts[1:]] + [len(cell.value)]
        pieces = zip(starts, ends, strict=True)
        box = text_box([_run(cell.value[a:b], book.font_list[font]) for (a, font), b in pieces if a < b])
        return box._replace(text=text_in_format(box.text, code))
    box = number_box(cell.value, code, from_1904=bool(book.datemode))
    return text_box([_run(box.text, book.font_list[style.font_index])], box.doubt)


def _run(text: str, font: Any) -> Run:
    positions: dict[int, Position] = {1: "raised", 2: "lowered"}
    return in_font(text, font.name), "struck" if font.struck_out else positions.get(font.escapement, "plain")
