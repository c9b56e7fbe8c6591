"""Excel workbooks, read from their XML.

openpyxl would load a workbook twice for formulas and their values, and makes an object for every merged cell.
"""

import posixpath
import re
from dataclasses import dataclass

from terrain_analysis.formats.archive import Archive, Element, attribute, is_on
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.office.number_formats import DATE_DOUBT, number_box
from terrain_analysis.formats.placing import Box
from terrain_analysis.formats.runs import Position, Run, tidy
from terrain_analysis.formats.sheets import Sheet, error_box, formula_box, sheet_blocks, text_box

_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TRUE = ("1", "true")
_LAST_COLUMN = 16_384
_DATE = "m/d/yyyy"
BUILT_IN_FORMATS = {
    **dict.fromkeys([*range(27, 37), *range(50, 59)], _DATE),
    **dict.fromkeys([18, 19, 20, 21, 45, 46, 47], "h:mm"),
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?", 13: "# ??/??"},
    **{14: _DATE, 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 22: f"{_DATE} h:mm"},
}


@dataclass(frozen=True)
class _Workbook:
    strings: list[Element]
    styles: list[tuple[str, Position]]
    centred: frozenset[int]
    """The styles with "centre across selection", which looks like a merge."""
    from_1904: bool


def read_xlsx(archive: Archive) -> list[Grid | Text]:
    root = archive.xml("xl/workbook.xml")
    links = archive.xml("xl/_rels/workbook.xml.rels")
    parts = {link.get("Id"): _part(link) for link in links}
    by_kind = {link.get("Type").rpartition("/")[2]: _part(link) for link in links}
    styles = archive.optional_xml(by_kind.get("styles", ""))
    workbook = _Workbook(
        list(archive.optional_xml(by_kind.get("sharedStrings", "")).iterfind("{*}si")),
        _styles(styles),
        frozenset(
            number
            for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
            if attribute(style.find("{*}alignment"), "horizontal") == "centerContinuous"
        ),
        attribute(root.find("{*}workbookPr"), "date1904") in _TRUE,
    )
    return sheet_blocks(
        _sheet(entry, archive.xml(parts[attribute(entry, "id")]), workbook)
        for entry in root.iterfind("{*}sheets/{*}sheet")
        if attribute(entry, "id")
    )


def _part(link: Element) -> str:
    return posixpath.normpath(posixpath.join("/xl", str(link.get("Target")))).lstrip("/")


def _styles(root: Element) -> list[tuple[str, Position]]:
    own = {int(entry.get("numFmtId")): entry.get("formatCode") for entry in root.iterfind("{*}numFmts/*")}
    codes = BUILT_IN_FORMATS | own
    fonts = dict(enumerate(map(_position, root.iterfind("{*}fonts/{*}font"))))
    return [
        (codes.get(int(style.get("numFmtId", 0)), "General"), fonts.get(int(style.get("fontId", 0)), "plain"))
        for style in root.iterfind("{*}cellXfs/{*}xf")
    ]


def _position(font: Element) -> Position:
    if is_on(font.find("{*}strike")):
        return "struck"
    align = attribute(font.find("{*}vertAlign"), "val")
    return "raised" if align == "superscript" else "lowered" if align == "subscript" else "plain"


def _sheet(entry: Element, root: Element, workbook: _Workbook) -> Sheet:
    sheet = Sheet(tidy(entry.get("name")), hidden=entry.get("state", "visible") != "visible")
    row = -1
    for line in root.iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 2)) - 1, -1
        if line.get("hidden") in _TRUE:
            sheet.hidden_rows.add(row)
        start = end = None
        for cell in line.iterfind("{*}c"):
            column = _place(cell.get("r"))[1] if cell.get("r") else column + 1
            centred = int(cell.get("s", 0)) in workbook.centred
            if len(cell):
                sheet.put(row, column, _box(cell, workbook))
                start, end = column, column + 1 if centred else None
            elif centred and start is not None and column == end:
                end = column + 1
                sheet.merges[row, start] = row + 1, end
    for columns in root.findall("{*}cols/{*}col")[:_LAST_COLUMN]:
        if columns.get("hidden") in _TRUE and len(sheet.hidden_columns) < _LAST_COLUMN:
            sheet.hidden_columns.update(
                range(int(columns.get("min")) - 1, int(columns.get("max")))[:_LAST_COLUMN]
            )
    for merge in root.iterfind("{*}mergeCells/{*}mergeCell"):
        first, _, last = merge.get("ref").partition(":")
        bottom, right = _place(last or first)
        sheet.merges[_place(first)] = bottom + 1, right + 1
    return sheet


def _place(reference: str) -> tuple[int, int]:
    found = _REFERENCE.fullmatch(reference.upper())
    if not found:
        raise ValueError(f"{reference!r} is not a cell")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


def _box(cell: Element, workbook: _Workbook) -> Box:
    style = int(cell.get("s", 0))
    code, position = workbook.styles[style] if style < len(workbook.styles) else ("General", "plain")
    kind, value, formula = cell.get("t", "n"), cell.findtext("{*}v"), cell.findtext("{*}f")
    if (inline := cell.find("{*}is")) is not None:
        return text_box(_runs(inline, position))
    if not value:
        return formula_box(formula) if formula is not None and kind != "str" else Box("")
    if kind == "s":
        return text_box(_runs(workbook.strings[int(value)], position))
    if kind == "e":
        return error_box(value)
    if kind == "n":
        box = number_box(float(value), code, from_1904=workbook.from_1904)
        return text_box([(box.text, position)], box.doubt)
    if kind == "b":
        value = "TRUE" if value in _TRUE else "FALSE"
    return text_box([(value, position)], DATE_DOUBT if kind == "d" else None)


def _runs(string: Element, position: Position) -> list[Run]:
    runs: list[Run] = []
    for part in [string, *string.iterfind("{*}r")]:
        if text := part.findtext("{*}t"):
            font = part.find("{*}rPr")
            shown = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
            runs.append((shown, position if font is None else _position(font)))
    return runs
