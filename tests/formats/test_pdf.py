import io
from functools import partial

import pypdfium2
import pytest
from chart_files import pdf_of, pdf_table, write_aligned, write_pdf
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, Table
from seen import cells, table, tables, texts

from terrain_analysis.formats import open_pages
from terrain_analysis.model.errors import ChartError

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


def ruled(canvas, rows=RESULTS, x=100, y=700, gap=0):
    for row, line in enumerate(rows):
        for column, text in enumerate(line):
            canvas.rect(x + 60 * column, y - 20 * row, 60 - gap, 20 - gap)
            canvas.drawString(x + 4 + 60 * column, y + 5 - 20 * row, text)


def overprinted(canvas):
    ruled(canvas)
    ruled(canvas, x=100.4)


def cropped(canvas):
    ruled(canvas)
    ruled(canvas, ROWS[:2], y=400)
    canvas.setCropBox((80, 600, 400, 750))


def whited_out(canvas):
    ruled(canvas, [*RESULTS[:3], ["3", "AE", "DE"]])
    canvas.setFillColor("white")
    canvas.rect(162, 642, 26, 16, stroke=False, fill=True)
    canvas.setFillColor("black")
    canvas.drawString(192, 645, "DR")


def struck_out(canvas):
    ruled(canvas, [*RESULTS[:3], ["3", "AE DR", "DE"]])
    canvas.line(164, 648.5, 180, 648.5)


def underlined(canvas):
    ruled(canvas)
    for row in range(4):
        canvas.line(100, 703.5 - 20 * row, 160, 703.5 - 20 * row)


def typed_into_fields(canvas):
    ruled(canvas, [RESULTS[0], *([die, "", last] for die, _, last in RESULTS[1:])])
    for row, line in enumerate(RESULTS[1:], 1):
        canvas.acroForm.textfield(line[1], x=162, y=701 - 20 * row, width=50, height=18, borderWidth=0)
    canvas.showPage()


def hidden_text(canvas):
    ruled(canvas)
    canvas.drawString(200, 665, "9", mode=3)


def slanted(canvas):
    ruled(canvas, [["Die", "", ""], *RESULTS[1:]])
    canvas.rotate(45)
    canvas.drawString(622, 372, "1:1")
    canvas.drawString(664, 330, "2:1")


@pytest.mark.parametrize(
    "draw",
    [
        overprinted,
        cropped,
        whited_out,
        struck_out,
        underlined,
        typed_into_fields,
        hidden_text,
        slanted,
        partial(ruled, gap=3),
    ],
)
def test_a_pdf_gives_what_a_person_sees(draw):
    assert tables(drawn(draw)) == [RESULTS]


def test_page_headers_and_footers_are_left_out():
    def draw(canvas):
        for page in (1, 2):
            canvas.drawString(100, 810, "Moorland Rules")
            canvas.drawString(400, 810, "Second edition")
            ruled(canvas)
            canvas.drawString(100, 600, f"A note on table {page}.")
            canvas.drawString(290, 30, str(page))
            canvas.showPage()

    assert texts(drawn(draw)) == ["A note on table 1.", "A note on table 2."]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_cell_knows_its_place_on_a_turned_page(turn):
    pdf = pypdfium2.PdfDocument(drawn(partial(ruled, rows=[*RESULTS, ["4", "WWWW", ""]])))
    pdf[0].set_rotation(turn)
    pdf.save(buffer := io.BytesIO())
    pages = open_pages(buffer.getvalue())
    full, blank = (pages.crop(cell.area).convert("L") for cell in cells(buffer.getvalue())[-2:])
    assert sum(full.histogram()[:128]) > 800 > 2 * sum(blank.histogram()[:128]) - 800


def test_a_small_file_that_draws_one_part_a_million_times():
    def draw(canvas):
        for level in range(7):
            canvas.beginForm(f"part{level}")
            for _ in range(10):
                canvas.doForm(f"part{level - 1}") if level else canvas.line(0, 0, 9, 9)
            canvas.endForm()
        canvas.doForm("part6")

    with pytest.raises(ChartError, match="page 1 unpacks to over"):
        cells(drawn(draw))


def test_a_picture_that_would_fill_the_memory():
    data = drawn(lambda canvas: canvas.drawImage(ImageReader(Image.new("L", (1000, 1000))), 0, 0))
    huge = data.replace(b"/Height 1000", b"/Height 999999")
    with pytest.raises(ChartError, match="over 200 million pixels"):
        cells(huge)
