"""Tables as the bytes of a CSV, XLSX, Markdown or Parquet file. In each of them, text stays text."""

import html
import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from terrain_analysis.model.errors import ChartError
from terrain_analysis.output.flat import Value, flatten, grid, plain, unique

_PLAIN_NUMBER = re.compile(r"0|-?(?:[1-9]\d{0,14}|(?:0|[1-9]\d{0,6})\.\d{0,7}[1-9])")
# An apostrophe gets one too, so that taking one off always gives the text back.
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\n']|#[A-Z/0]+[!?]?$|\s*(?i:true|false)\s*$")
_DATE_WORD = re.compile(
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])|(?<=\d)(?:\s*[ap]m\b|\s+[ap]\s*$|[et](?=[-+]?\d))",
    re.IGNORECASE,
)
_ONLY_FIGURES = re.compile(r"(?=\D*\d)[-+\d\s.,:/%()$€£¥]+")
_MARKDOWN = re.compile(r"[\\`*|$~]|\](?=\()|(?<![^\W_])_|_(?![^\W_])")
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL, _LONGEST_SHEET_NAME = 1_048_576, 16_384, 32_767, 31
_WIDEST_COLUMN = 50


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the byte order mark without which Excel garbles ½."""
    lines = (",".join(map(_csv_field, row)) or '""' for row in grid(frame))
    return "".join(f"{line}\r\n" for line in lines).encode("utf-8-sig")


def _csv_field(value: Value) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = f"'{value}" if _would_change(value) else value
    # The csv module would leave ; and tab unquoted, and some spreadsheets split at those too.
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\n]', text) else text


def _would_change(text: str) -> bool:
    """Whether a spreadsheet would make a formula, date, time or differently written number of the text."""
    if _PLAIN_NUMBER.fullmatch(text):
        return False
    return bool(_FORMULA.match(text) or _ONLY_FIGURES.fullmatch(_DATE_WORD.sub("", text)))


def xlsx_bytes(frames: Mapping[str, pd.DataFrame]) -> bytes:
    """A workbook with a sheet for each frame."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name, frame in frames.items():
        rows = grid(frame)
        _refuse_oversize(name, rows)
        title = re.sub(r"[][\\/*?:'\s]+", " ", str(plain(name)))[: _LONGEST_SHEET_NAME - 5].strip() or "table"
        _fill(book.create_sheet(unique(title, book.sheetnames)), rows)
    return workbook_bytes(book)


def workbook_bytes(book: Any) -> bytes:
    """An openpyxl workbook of plain cells. Its own save needs temporary files, and crashes on a full disk."""
    from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
    from openpyxl.worksheet._writer import WorksheetWriter
    from openpyxl.writer.excel import ExcelWriter

    def write_in_memory(sheet: Any) -> None:
        sheet_writer = WorksheetWriter(sheet, out=io.BytesIO())
        sheet_writer.write()
        sheet._drawing, sheet._rels = SpreadsheetDrawing(), sheet_writer._rels
        archive.writestr(sheet.path[1:], sheet_writer.read())
        writer.manifest.append(sheet)

    archive = zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED)
    writer = ExcelWriter(book, archive)
    writer.write_worksheet = write_in_memory
    writer.save()
    return file.getvalue()


def _refuse_oversize(name: str, rows: list[list[Value]]) -> None:
    remedy = "Export it as .csv or .parquet."
    if len(rows) > _MOST_ROWS or len(rows[0]) > _MOST_COLUMNS:
        raise ChartError(f"{name} has more rows or columns than a worksheet holds. {remedy}")
    for number, row in enumerate(rows):
        for column, value in zip(rows[0], row, strict=True):
            if isinstance(value, str) and len(value) > _LONGEST_CELL:
                raise ChartError(
                    f"{name}, row {number}, {column!s:.40}: too long for a worksheet cell. {remedy}"
                )


def _fill(sheet: Any, rows: list[list[Value]]) -> None:
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    for index, column in enumerate(zip(*rows, strict=True), 1):
        for number, value in enumerate(column, 1):
            if value is not None:
                cell = sheet.cell(number, index, value)
                if isinstance(value, str):
                    # The type stops =1+1 being a formula now; the format, once the cell is edited.
                    cell.data_type, cell.number_format = "s", "@"
        sheet.cell(1, index).font = Font(bold=True)
        sheet.cell(1, index).alignment = Alignment(horizontal="left")
        widest = max(len(str(value)) for value in column)
        sheet.column_dimensions[get_column_letter(index)].width = min(widest + 4, _WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
    if rows[0]:
        sheet.auto_filter.ref = sheet.dimensions


def markdown_bytes(frames: Mapping[str, pd.DataFrame]) -> bytes:
    """A pipe table for each frame, under its name if there are several."""
    parts = []
    for name, frame in frames.items():
        if len(frames) > 1:
            parts.append(f"## {_markdown_cell(plain(name))}\n")
        headings, *rows = grid(frame)
        rule: list[Value] = ["---"] * len(headings)
        parts.append("".join(map(_markdown_row, [headings, rule, *rows])))
    return "\n".join(parts).encode()


def _markdown_row(row: Iterable[Value]) -> str:
    return f"| {' | '.join(map(_markdown_cell, row))} |\n"


def _markdown_cell(value: Value) -> str:
    text = "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
    return _MARKDOWN.sub(r"\\\g<0>", html.escape(text, quote=False)).replace("\n", "<br>")


def parquet_bytes(frame: pd.DataFrame) -> bytes:
    columns = {name: _arrow_column(column) for name, column in flatten(frame).items()}
    pq.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


def _arrow_column(column: pd.Series) -> pa.Array:
    """The column in its own type; failing that (fractions) as numbers; failing that (2 beside P) as text."""
    try:
        array = pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError, UnicodeError):
        values = [plain(cell) for cell in column]
        if all(value is None or type(value) in (int, float) for value in values):
            return pa.array([None if value is None else float(value) for value in values], pa.float64())
        array = pa.array([None if value is None else str(value) for value in values])
    return array.cast(pa.string()) if array.type in (pa.null(), pa.large_string()) else array
