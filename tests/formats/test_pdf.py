import io
from functools import partial

import pytest
from chart_files import pdf_of, pdf_table, write_aligned, write_pdf
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, Table
from seen import cells, table, tables

ROWS = [
    ["Terrain", "Foot", "Horse", "Combat"],
    ["Heath", "1", "1", "None"],
    ["Walled\nFarm", "2^{1}", "", "Doubled against\nAll Horse"],
    ["Causeway", "1/2", "1/2", "None"],
    ["Great\nRiver", "+2", "P", "Halved"],
]
RESULTS = [["Die", "1:1", "2:1"], ["1", "AR", "DR"], ["2", "EX", "DR"], ["3", "DR", "DE"]]


def drawn(draw):
    buffer = io.BytesIO()
    canvas = Canvas(buffer)
    draw(canvas)
    canvas.save()
    return buffer.getvalue()


@pytest.mark.parametrize("rules", ["grid", "inner", "across", "zebra", "none"])
@pytest.mark.parametrize(("align", "valign"), [("<", "TOP"), ("^", "MIDDLE"), (">", "BOTTOM")])
def test_wrapped_and_blank_cells_in_every_look(rules, align, valign):
    assert (
        table(write_pdf(ROWS, above=["Costs"], below=["P = No."], rules=rules, align=align, valign=valign))
        == ROWS
    )


@pytest.mark.parametrize("rules", ["grid", "none"])
def test_a_table_beside_a_table_or_prose(rules):
    def page(*sides):
        return pdf_of(
            [Table([sides], [250, 250], style=[("VALIGN", (0, 0), (-1, -1), "TOP")])], pagesize=(595, 842)
        )

    prose = "A unit may always move one hex, unless the terrain is closed to it. " * 12
    assert tables(page(pdf_table(ROWS, rules=rules), pdf_table(RESULTS, rules=rules))) == [ROWS, RESULTS]
    assert table(page(Paragraph(prose), pdf_table(ROWS, rules=rules))) == ROWS
    assert table(page(pdf_table(ROWS, rules=rules), Paragraph(prose))) == ROWS


def test_the_next_page_keeps_a_column_that_it_leaves_blank():
    widths, rest = [90, 50, 50], [["Sea", "", "P"]]
    data = pdf_of([Table(RESULTS, widths), PageBreak(), Table(rest, widths)])
    assert tables(data) == [RESULTS, rest]
    assert cells(data)[-1].source == "page 2, row 1, column 3"


def test_a_sideways_table_drawn_by_columns_under_a_watermark():
    def draw(canvas):
        canvas.rotate(90)
        for column in range(3):
            for row, line in enumerate(RESULTS):
                canvas.drawString(100 + 60 * column, -100 - 14 * row, line[column])
        canvas.rotate(-45)
        canvas.drawString(180, 0, "DRAFT")

    assert table(drawn(draw)) == RESULTS


def test_text_printed_over_text_is_in_doubt():
    def draw(canvas):
        for row, line in enumerate(RESULTS):
            for column, text in enumerate(line):
                canvas.drawString(100 + 60 * column, 700 - 20 * row, text)
        canvas.drawString(162, 680, "7")

    assert [cell.source for cell in cells(drawn(draw)) if cell.doubt] == ["page 1, row 2, column 2"]


@pytest.mark.parametrize("write", [write_aligned, partial(write_pdf, rules="none")], ids=["typed", "pdf"])
@pytest.mark.parametrize("align", "<^")
@pytest.mark.parametrize("units", [2, 3, 4])
@pytest.mark.parametrize(("before", "after"), [(0, 0), (1, 0), (0, 1), (1, 1)])
@pytest.mark.parametrize("merged", [True, False])
def test_each_unruled_group_heading_gets_its_own_columns(write, align, units, before, after, merged):
    names = ["Foot", "Horse", "Guns", "Carts"][:units]
    rows = [
        [""] * (1 + before)
        + [text for season in ("Dry", "Mud") for text in [season] + [""] * (units - 1)]
        + [""] * after,
        ["Terrain", *["Cover"] * before, *names * 2, *["Combat"] * after],
        *([name, *["1"] * (before + 2 * units + after)] for name in ("Heath", "Fen", "Down")),
    ]
    spans = {(0, 1 + before + n * units): (1, units) for n in (0, 1)}
    data = write(rows, spans if merged else None, align=align)
    assert table(data) == rows
    assert [cell.column_span for cell in cells(data) if cell.text in ("Dry", "Mud")] == [units, units]


def test_tall_headings_and_a_centred_section_label():
    rows = [
        ["Terrain", "Movement", "", "Combat"],
        ["", "Foot", "Horse", ""],
        ["Heath", "1", "1", "None"],
        ["Hexsides", "", "", ""],
        ["Brook", "+1", "+2", "Halved"],
    ]
    merges = [
        ("SPAN", *corners)
        for corners in [((0, 0), (0, 1)), ((1, 0), (2, 0)), ((3, 0), (3, 1)), ((0, 3), (3, 3))]
    ]
    centred = [("ALIGN", (0, 0), (-1, -1), "CENTER"), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    assert table(pdf_of([Table(rows, 70, 30, style=merges + centred)])) == rows
