"""OpenDocument spreadsheets and texts (ODS, ODT). They store each cell's text as it is displayed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from terrain_analysis.formats import limits
from terrain_analysis.formats.archive import Element, attribute, tag
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.flow import Paragraph, Part, Slot, Table, flow_blocks, with_tabbed_tables
from terrain_analysis.formats.office.number_formats import DATE_DOUBT, rounding_doubt
from terrain_analysis.formats.placing import Box
from terrain_analysis.formats.runs import Position, Run, tidy
from terrain_analysis.formats.sheets import Sheet, error_box, formula_box, sheet_blocks, text_box
from terrain_analysis.formats.unread import UNREAD, in_font


class _Style(NamedTuple):
    position: Position | None = None
    font: str = ""


Styles = dict[str, _Style]
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_UNSEEN = ("annotation", "tracked-changes", "note-body", "frame", "custom-shape")
_CELLS = ("table-cell", "covered-table-cell")
_PLAIN_NUMBER = re.compile(r"\D{0,9}?(\d{1,9}(?:[.,]\d{1,2})?)[^\d%]{0,9}")
_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+")
_MOST_HIDDEN = 20_000


def read_opendocument(root: Element) -> list[Grid | Text]:
    definitions = list(root.iter("{*}style"))
    styles = {
        attribute(style, "name"): _Style(
            _position(style), attribute(style.find("{*}text-properties"), "font-name")
        )
        for style in definitions
    }
    if (text := root.find("{*}body/{*}text")) is not None:
        return flow_blocks(with_tabbed_tables(_parts(text, styles)))
    hidden = {
        attribute(style, "name")
        for style in definitions
        if attribute(style.find("{*}table-properties"), "display") == "false"
    }
    tables = root.findall("{*}body/{*}spreadsheet/{*}table")
    blocks = sheet_blocks(_sheet(table, styles, attribute(table, "style-name") in hidden) for table in tables)
    text_boxes = [
        part
        for table in tables
        if attribute(table, "style-name") not in hidden
        for box in table.iter("{*}text-box", "{*}custom-shape")
        for part in _parts(box, styles)
    ]
    return blocks + flow_blocks(text_boxes)


def _position(style: Element) -> Position | None:
    font = style.find("{*}text-properties")
    if attribute(font, "text-line-through-style", "none") != "none":
        return "struck"
    height = attribute(font, "text-position").partition(" ")[0]
    if height in ("", "0", "0%"):
        return "plain" if height or attribute(font, "text-line-through-style") else None
    return "lowered" if height == "sub" or height.startswith("-") else "raised"


def _count(element: Element, name: str) -> int:
    return max(1, int(attribute(element, name, "1")))


def _members(table: Element, name: str) -> Iterator[Element]:
    """Rows or columns, which may stand in groups."""
    for child in table:
        if tag(child) == name:
            yield child
        elif tag(child).endswith(("-group", "-rows", "-columns")):
            yield from _members(child, name)


def _sheet(table: Element, styles: Styles, hidden: bool) -> Sheet:
    sheet = Sheet(tidy(attribute(table, "name")), hidden)
    column = row = 0
    column_styles: list[str] = []
    for definition in _members(table, "table-column"):
        repeats = _count(definition, "number-columns-repeated")
        if attribute(definition, "visibility", "visible") != "visible":
            sheet.hidden_columns.update(range(column, min(column + repeats, _MOST_HIDDEN)))
        column_styles += [attribute(definition, "default-cell-style-name")] * min(
            repeats, _MOST_HIDDEN - column
        )
        column += repeats
    for line in _members(table, "table-row"):
        repeats = _count(line, "number-rows-repeated")
        if attribute(line, "visibility", "visible") != "visible":
            sheet.hidden_rows.update(range(row, min(row + repeats, _MOST_HIDDEN)))
        _fill(sheet, line, range(row, row + repeats), styles, column_styles)
        row += repeats
    return sheet


def _fill(sheet: Sheet, line: Element, rows: range, styles: Styles, column_styles: list[str]) -> None:
    column = 0
    for cell in line.iterchildren(*(f"{{*}}{name}" for name in _CELLS)):
        repeats = _count(cell, "number-columns-repeated")
        down, across = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")
        if tag(cell) == "table-cell" and (len(cell) or _holds_value(cell) or down * across > 1):
            limits.check_cells(max(len(sheet.boxes), len(sheet.merges)) + len(rows) * repeats)
            for row, left in ((row, left) for row in rows for left in range(column, column + repeats)):
                inherited = attribute(line, "default-cell-style-name") or "".join(
                    column_styles[left : left + 1]
                )
                sheet.put(row, left, _box(cell, styles, attribute(cell, "style-name", inherited)))
                if down * across > 1:
                    sheet.merges[row, left] = row + down, left + across
        column += repeats


def _holds_value(cell: Element) -> bool:
    return bool(attribute(cell, "value-type") or attribute(cell, "formula"))


def _box(cell: Element, styles: Styles, style_name: str) -> Box:
    style = styles.get(style_name, _Style())
    position = style.position or "plain"
    runs: list[Run] = []
    for paragraph in cell.iterfind("{*}p"):
        runs += [*_runs(paragraph, styles, position, style.font), ("\n", position)]
    kind, value, formula = attribute(cell, "value-type"), attribute(cell, "value"), attribute(cell, "formula")
    if not runs:
        value = value or attribute(cell, "string-value") or attribute(cell, "date-value")
        if formula and not value:
            return formula_box(formula.partition("=")[2])
        runs = [(value, position)]
    box = text_box(runs, DATE_DOUBT if kind in ("date", "time") else None)
    if formula and _ERROR.fullmatch(box.text):
        return error_box(box.text)
    if kind == "float" and value and (shown := _PLAIN_NUMBER.fullmatch(box.text)):
        return box._replace(doubt=rounding_doubt(abs(float(value)), float(shown[1].replace(",", "."))))
    return box


def _runs(element: Element, styles: Styles, position: Position, font: str = "") -> list[Run]:
    style = styles.get(attribute(element, "style-name"), _Style())
    position, font = style.position or position, style.font or font
    runs: list[Run] = [(in_font(element.text, font), position)] if element.text else []
    for child in element:
        name = tag(child)
        if name in _SPACES:
            runs.append((_SPACES[name], position))
        elif name == "frame" and child.find("{*}object") is not None:
            runs.append((UNREAD, position))  # an equation
        elif name and name not in _UNSEEN:
            runs += _runs(child, styles, "raised" if name == "note-citation" else position, font)
        if child.tail:
            runs.append((in_font(child.tail, font), position))
    return runs


def _parts(element: Element, styles: Styles) -> list[Part]:
    parts: list[Part] = []
    for child in element:
        if tag(child) in ("p", "h"):
            parts.append(Paragraph(_runs(child, styles, "plain"), heading=tag(child) == "h"))
            for frame in child.iterfind("{*}frame/{*}text-box"):
                parts += _parts(frame, styles)
        elif tag(child) == "table":
            parts.append(Table([_slots(row, styles) for row in _members(child, "table-row")]))
        elif tag(child) not in _UNSEEN:
            parts += _parts(child, styles)
    if tag(element) == "text":
        parts += [_note(note, styles) for note in element.iter("{*}note")]
    return parts


def _note(note: Element, styles: Styles) -> Paragraph:
    words = [
        run for paragraph in note.iter("{*}p") for run in [(" ", "plain"), *_runs(paragraph, styles, "plain")]
    ]
    return Paragraph([(note.findtext("{*}note-citation") or "", "raised"), *words])


def _slots(row: Element, styles: Styles) -> list[Slot]:
    slots = []
    for cell in row.iterfind("{*}table-cell"):
        repeats = _count(cell, "number-columns-repeated")
        limits.check_span(repeats, "a repeated cell")
        spans = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")
        slots += [Slot(_parts(cell, styles), *spans, tag(row.getparent()) == "table-header-rows")] * repeats
        limits.check_cells(len(slots))
    return slots
