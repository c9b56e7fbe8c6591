"""Excel 97-2003 workbooks, and the other things that come in the same container."""

import io
from collections.abc import Iterator
from typing import Any

import olefile
import xlrd

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.office.number_formats import number_box
from terrain_analysis.formats.office.xlsx import BUILT_IN_FORMATS
from terrain_analysis.formats.placing import Box
from terrain_analysis.formats.runs import Position, tidy
from terrain_analysis.formats.sheets import Sheet, error_box, sheet_blocks, text_box
from terrain_analysis.model.errors import ChartError

_FIRST_OWN_FORMAT = 50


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
    if cell.ctype == xlrd.XL_CELL_TEXT:
        starts = [(0, style.font_index), *source.rich_text_runlist_map.get((row, column), ())]
        ends = [start for start, _ in starts[1:]] + [len(cell.value)]
        pieces = zip(starts, ends, strict=True)
        return text_box([(cell.value[a:b], _position(book, font)) for (a, font), b in pieces if a < b])
    own = getattr(book.format_map.get(style.format_key), "format_str", None)
    code = (
        own if own and style.format_key >= _FIRST_OWN_FORMAT else BUILT_IN_FORMATS.get(style.format_key, "")
    )
    box = number_box(cell.value, code, from_1904=bool(book.datemode))
    return text_box([(box.text, _position(book, style.font_index))], box.doubt)


def _position(book: Any, index: int) -> Position:
    font = book.font_list[index]
    if font.struck_out:
        return "struck"
    return "raised" if font.escapement == 1 else "lowered" if font.escapement == 2 else "plain"
