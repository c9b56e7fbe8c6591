"""Excel workbooks, read by openpyxl.

Its read-only sheets have no merges or hidden rows, and its full ones make an object for every cell that a
merge covers. So each sheet goes through the parser that both are built on.
"""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser

from terrain_analysis.formats import limits
from terrain_analysis.formats.archive import Archive
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.office.number_formats import DATE_DOUBT, format_code, number_box, text_in_format
from terrain_analysis.formats.placing import Box
from terrain_analysis.formats.runs import Position, Run, join_runs, tidy
from terrain_analysis.formats.sheets import Sheet, error_box, formula_box, sheet_blocks, text_box
from terrain_analysis.formats.unread import in_font

_TRUE = ("1", "true")
_LAST_COLUMN = 16_384
# "Strict Open XML" differs from the usual kind, which is all that openpyxl knows, by its namespaces.
_STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml/main": b"schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    b' conformance="strict"': b"",
}


def read_xlsx(archive: Archive, main_part: str) -> list[Grid | Text]:
    # A script that writes formulas gives each the value 0, and asks Excel to work them out on opening.
    is_uncalculated = archive.xml(main_part).find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    with warnings.catch_warnings(action="ignore"):  # of the features that a later save would lose
        book = load_workbook(_checked_copy(archive), read_only=True, rich_text=True, keep_links=False)
        blocks = sheet_blocks(_sheet(sheet, is_uncalculated) for sheet in book.worksheets)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [*blocks, *(line for sheet in shown for line in _text_boxes(archive, sheet))]


def _checked_copy(archive: Archive) -> io.BytesIO:
    """The parts that openpyxl reads, unpacked within our limits, for it has none of its own."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in archive.names:
            if (
                name.endswith((".xml", ".rels"))
                and "pivotCacheRecords" not in name
                and "/drawings/" not in name
            ):
                content = archive.read(name)
                limits.check_cells(content.count(b"<") // limits.TAGS_PER_CELL)
                for strict, usual in _STRICT.items():
                    content = content.replace(strict, usual)
                copy.writestr(name, content)
    return file


def _sheet(source: Any, is_uncalculated: bool) -> Sheet:
    sheet = Sheet(tidy(source.title), hidden=source.sheet_state != "visible")
    parser = _parser(source, data_only=True)
    formulas = {
        (cell.row, cell.column): str(getattr(cell.value, "text", cell.value)).removeprefix("=")
        for cell in _cells(source, _parser(source, data_only=False))
        if cell.data_type == "f"
    }
    centred_from = None
    for cell in _cells(source, parser):
        row, column = cell.row - 1, cell.column - 1
        formula = formulas.get((cell.row, cell.column))
        is_unsaved = (cell.value is None and cell.data_type == "n") or (is_uncalculated and cell.value == 0)
        if formula is not None and is_unsaved:
            sheet.put(row, column, formula_box(formula))
        elif cell.value is not None:
            sheet.put(row, column, _box(cell))
        # "Centre across selection" looks like a merge with the empty cells to its right.
        if cell.alignment.horizontal != "centerContinuous":
            centred_from = None
        elif cell.value is not None:
            centred_from = row, column
        elif centred_from and centred_from[0] == row:
            sheet.merges[centred_from] = row + 1, column + 1
    _add_merges_and_hidden(sheet, parser)
    return sheet


def _parser(source: Any, *, data_only: bool) -> Any:
    return WorkSheetParser(source._get_source(), source._shared_strings, data_only, rich_text=True)


def _cells(source: Any, parser: Any) -> Iterator[Any]:
    return (ReadOnlyCell(source, **cell) for _, cells in parser.parse() for cell in cells)


def _add_merges_and_hidden(sheet: Sheet, parser: Any) -> None:
    for merge in parser.merged_cells.mergeCell if parser.merged_cells else []:
        sheet.merges[merge.min_row - 1, merge.min_col - 1] = merge.max_row, merge.max_col
    sheet.hidden_rows = {
        int(row) - 1 for row, found in parser.row_dimensions.items() if found.get("hidden") in _TRUE
    }
    for found in parser.column_dimensions.values():
        if found.get("hidden") in _TRUE and len(sheet.hidden_columns) < _LAST_COLUMN:
            sheet.hidden_columns.update(range(int(found["min"]) - 1, int(found["max"]))[:_LAST_COLUMN])


def _box(cell: Any) -> Box:
    value, code = cell.value, format_code(cell.style_array.numFmtId, cell.number_format)
    if cell.data_type == "e":
        return error_box(value)
    if cell.data_type == "n":
        box = number_box(value, code, from_1904=cell.parent.parent.epoch == CALENDAR_MAC_1904)
        return text_box([_run(box.text, cell.font)], box.doubt)
    if cell.data_type in ("b", "d"):
        return Box(str(value).upper(), doubt=DATE_DOUBT if cell.data_type == "d" else None)
    runs = [
        _run(piece.text, piece.font) if isinstance(piece, TextBlock) else _run(piece, cell.font)
        for piece in (value if isinstance(value, CellRichText) else [value])
    ]
    box = text_box(runs)
    return box._replace(text=text_in_format(box.text, code))


def _run(text: str, font: Any) -> Run:
    positions: dict[str, Position] = {"superscript": "raised", "subscript": "lowered"}
    name = (font.rFont if isinstance(font, InlineFont) else font.name) or ""
    return in_font(unescape(text), name), "struck" if font.strike else positions.get(font.vertAlign, "plain")


def _text_boxes(archive: Archive, sheet: Any) -> Iterator[Text]:
    """The lines of the boxes that float over a sheet, and often hold its key. openpyxl drops them."""
    drawings = [archive.xml(part) for part in archive.related(sheet._worksheet_path, "drawing")]
    for number, line in enumerate(
        (line for one in drawings for line in one.iterfind(".//{*}txBody/{*}p")), 1
    ):
        runs: list[Run] = []
        for run in line.iterchildren("{*}r", "{*}br"):
            font = dict(run.find("{*}rPr").attrib) if run.find("{*}rPr") is not None else {}
            height: Position = "raised" if int(font.get("baseline", "0").rstrip("%")) > 0 else "plain"
            is_struck = font.get("strike", "noStrike") != "noStrike"
            runs.append((run.findtext("{*}t", " "), "struck" if is_struck else height))
        if text := join_runs(runs):
            yield Text(text, f"{tidy(sheet.title)}, text box line {number}")
