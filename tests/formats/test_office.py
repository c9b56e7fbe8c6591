from datetime import datetime

import docx
import pytest
import xlwt
from chart_files import saved, zipped
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from seen import cells, grids, table, tables, texts

from terrain_analysis.formats.office.number_formats import number_box


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1, "+0;-0;0", "+1"),
        (-2, "+0;-0;0", "-2"),
        (0, '+0;-0;"NE"', "NE"),
        (-1, '0"R";[Red]0\\L', "1L"),
        (2, '"x"General', "x2"),
        (-1, '0" DRM"', "-1 DRM"),
        (0.25, "+0%", "+25%"),
        (1 / 3, "# ?/?", "1/3"),
        (1.5, "# ?/?", "1 1/2"),
        (2, "# ?/?", "2"),
        (1.5, "?/?", "3/2"),
        (0.5, "# ?/10", "5/10"),
        (1 / 3, "0.00", "0.33"),
        (0.5, "#.##", ".5"),
        (1200, "#,##0_)", "1,200"),
        (99, '[=99]"P";0', "P"),
        (3, "@", "3"),
    ],
)
def test_number_formats(value, code, shown):
    assert number_box(value, code)[::4] == (shown, None)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.5, "0", "1"),
        (45293, "d-mmm", "2-Jan"),
        (45293, "m/d", "1/2"),
        (61 / 1440, "h:mm", "1:01"),
        (1e9, "d", "########"),
    ],
)
def test_formats_that_hide_what_was_typed_leave_a_doubt(value, code, shown):
    box = number_box(value, code)
    assert box.text == shown
    assert box.doubt


def test_xlsx_cells_that_are_not_what_they_seem():
    book = Workbook()
    book.active.title = "Summer"
    book.active.append(["Road", datetime(2024, 1, 2), "=B1*2", "#REF!", 3, True])
    book.active["B1"].number_format = "d-mmm"
    book.active["E1"].font = Font(strike=True)
    found = cells(saved(book))
    assert [cell.text for cell in found] == ["Road", "2-Jan", "=B1*2", "#REF!", "", "TRUE"]
    assert [cell.source for cell in found if cell.doubt] == [f"Summer!{column}1" for column in "BCDE"]


def test_what_a_workbook_hides_is_left_out_and_named():
    book = Workbook()
    for row in (["Fen", 9, 2], ["Old Fen", 9, 9], ["Sea", 9, "P"]):
        book.active.append(row)
    book.active.row_dimensions[2].hidden = book.active.column_dimensions["B"].hidden = True
    book.create_sheet("Draft").append(["Fen", 7])
    book["Draft"].sheet_state = "hidden"
    assert table(saved(book)) == [["Fen", "2"], ["Sea", "P"]]
    assert "row 2 of Sheet, column B of Sheet, sheet Draft" in texts(saved(book))[0]


def test_a_stray_cell_in_the_far_corner_costs_nothing():
    book = Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Fen", "x"
    found = cells(saved(book))
    assert len(found) < 50
    assert found[-1].source == "Sheet!XFD1048576"


def test_xls_number_formats():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Costs")
    for column, (value, code) in enumerate([(1, "+0"), (0.5, "# ?/?"), (45293, "d-mmm"), (2, "General")]):
        sheet.write(0, column, value, xlwt.easyxf(num_format_str=code))
    assert [(cell.text.upper(), bool(cell.doubt)) for cell in cells(saved(book))] == [
        ("+1", False),
        ("1/2", False),
        ("2-JAN", True),
        ("2", False),
    ]


def test_ods_repeats_comments_and_dates():
    content = """<d><body><spreadsheet><table name="Costs"><table-row number-rows-repeated="2">
    <table-cell><annotation><p>was 9</p></annotation><p>Salt<s/>Pan</p></table-cell>
    <table-cell number-columns-repeated="2" value-type="float" value="1"><p>+1</p></table-cell>
    <table-cell value-type="date"><p>01/02/24</p></table-cell><table-cell number-columns-repeated="16000"/>
    </table-row><table-row number-rows-repeated="1000000"><table-cell/></table-row>
    </table></spreadsheet></body></d>"""
    data = zipped({"content.xml": content})
    assert table(data) == [["Salt Pan", "+1", "+1", "01/02/24"]] * 2
    assert [cell.source for cell in cells(data) if cell.doubt] == ["Costs!D1", "Costs!D2"]


def test_odt_tables_and_footnotes():
    content = """<d><body><text><h>Costs</h><table><table-row><table-cell><p>Fen</p></table-cell><table-cell>
    <p>2<note><note-citation>1</note-citation><note-body><p>Dry only.</p></note-body></note></p>
    </table-cell></table-row></table></text></body></d>"""
    data = zipped({"content.xml": content})
    assert (table(data), texts(data)) == ([["Fen", "2^{1}"]], ["Costs", "^{1} Dry only."])


def test_word_tracked_changes_lists_and_a_table_in_a_frame():
    document = docx.Document()
    document.add_heading("Costs")
    inner = document.add_table(1, 2).cell(0, 1).add_table(2, 2)
    inner.cell(0, 0).text, inner.cell(1, 0).text, inner.cell(1, 1).text = "Fen", "Sea", "P"
    for change in (
        "<w:del {}><w:r><w:delText>3</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>2</w:t></w:r></w:ins>",
    ):
        inner.cell(0, 1).paragraphs[0]._p.append(parse_xml(change.format(nsdecls("w"))))
    for note in ("Dry only.", "No guns."):
        document.add_paragraph(note, "List Number")
    assert tables(saved(document)) == [[["Fen", "2"], ["Sea", "P"]]]
    assert texts(saved(document)) == ["Costs", "1. Dry only.", "2. No guns."]


def test_a_word_table_made_with_tabs():
    document = docx.Document()
    for line in ("Terrain\tMP", "Marsh\t2", "Water\tP"):
        document.add_paragraph(line)
    assert table(saved(document)) == [["Terrain", "MP"], ["Marsh", "2"], ["Water", "P"]]
    assert grids(saved(document))[0].rows[1][1].source == "paragraph 1, line 2, column 2"


def test_text_that_is_centred_across_a_selection_spans_it():
    book = Workbook()
    book.active.append(["Terrain", "Foot", "Horse", "Combat"])
    book.active.append(["Lake", "Prohibited", None, "NE"])
    for cell in book.active["B2:C2"][0]:
        cell.alignment = Alignment(horizontal="centerContinuous")
    assert [cell.column_span for cell in grids(saved(book))[0].rows[1] if not cell.covered] == [1, 2, 1]
