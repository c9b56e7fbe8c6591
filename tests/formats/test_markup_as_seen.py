"""Markup is read as a person sees it. What is not understood makes its cell doubtful."""

import io
import zipfile
from email.message import EmailMessage

import docx
import pytest
from chart_files import saved, zipped
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl import Workbook
from openpyxl.styles import Font
from seen import cells, table, texts

import terrain_analysis as ta

ROWS = [["Hex", "Foot", "Horse"], ["Fen", "2", "3"], ["Sea", "4", "P"]]
HEAD = "<tr><th>Hex<th>Foot<th>Horse"


def changed(data, change):
    """A copy of an Office file, whose parts ``change`` has altered in a dict by name."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode("latin-1") for name in archive.namelist()}
    return zipped({name: text.encode("latin-1") for name, text in change(parts).items()})


def replacing(*pairs):
    def swap(text):
        for old, new in pairs:
            text = text.replace(old, new)
        return text

    return lambda parts: {swap(name): swap(text) for name, text in parts.items()}


def page_cell(markup, style=""):
    return cells(f"<html><style>{style}</style><table>{HEAD}<tr><td>Fen<td>2<td>{markup}</table>")[-1]


def word_table(last_cell=""):
    document = docx.Document()
    grid = document.add_table(3, 3)
    for row, line in zip(grid.rows, ROWS, strict=True):
        for cell, text in zip(row.cells, line, strict=True):
            cell.text = text
    for element in parse_xml(f"<w:p {nsdecls('w', 'm')}>{last_cell}</w:p>"):
        grid.cell(2, 1).paragraphs[0]._p.append(element)
    return document


def workbook():
    book = Workbook()
    for row in ROWS:
        book.active.append(row)
    return book


@pytest.mark.parametrize(
    "page",
    [
        f"<table>{HEAD}</tr><td>Fen<td>2<td>3</tr><tr><td>Sea<td>4<td>P</table>",
        f"<table>{HEAD}<tr><td><b><font size=1>Fen<td><font>2<td><b>3<tr><td><i>Sea<td>4<td>P</table>",
        "<html><style>.wide{display:none} @media (min-width:40em){.wide{display:table-cell}}"
        "@media (max-width:30em){td{display:none}} td:nth-child(4){display:none}</style>"
        f"<table>{HEAD}<tr><td>Fen<td class=wide>2<td>3<td>9<tr><td>Sea<td class=wide>4<td>P</table>",
    ],
)
def test_a_page_is_repaired_and_styled_as_a_browser_does_it(page):
    assert table(page) == ROWS


def test_an_invisible_cell_keeps_its_place_and_a_span_ends_with_its_group():
    page = f'<table>{HEAD}<tbody><tr><td>Fen<td rowspan=0>2<td style="visibility:hidden">3<tr><td>Bog<td>5'
    page += "</tbody><tbody><tr><td>Sea<td>4<td>P</table>"
    assert table(page)[1:] == [["Fen", "2", ""], ["Bog", "", "5"], ["Sea", "4", "P"]]


@pytest.mark.parametrize(
    "rule",
    ["vertical-align: 0.4em", "position: relative; top: -5px", "vertical-align: top; font-size: 70%",
     "font-variant-position: super", "position: relative; bottom: 1ex"],
)  # fmt: skip
def test_raised_in_a_page_however_it_was_done(rule):
    assert page_cell("3<span>1</span>", f"table td > span {{{rule}}}").text == "3^{1}"
    assert page_cell(f'3<small style="{rule}">1</small>').text == "3^{1}"


@pytest.mark.parametrize(
    ("markup", "style"),
    [
        ("1<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", ""),
        ('1<font face="Webdings">3</font>', ""),
        ("<span>1</span>", 'span::before {content: "+"}'),
    ],
)
def test_rare_markup_in_a_page_is_doubtful(markup, style):
    assert page_cell(markup, style).doubt
    assert not page_cell("<span>1</span>").doubt


def test_a_page_saved_as_one_file():
    message = EmailMessage()
    rows = "".join(f"<tr><td>{name}<td>1½<i>1</i>" for name in ("Fen", "Sea"))
    message.add_related(f"<table>{rows}</table>", subtype="html", cte="quoted-printable")
    message.add_related("i {vertical-align: super}", subtype="css")
    assert table(bytes(message)) == [["Fen", "1½^{1}"], ["Sea", "1½^{1}"]]


def test_json_is_refused_by_name():
    with pytest.raises(ta.ChartError, match=r"it is JSON.*CSV"):
        ta.read(text='[\n{"terrain": "Clear", "cost": 1},\n{"terrain": "Woods", "cost": 2}\n]')


def test_words_main_part_is_found_by_its_relationship():
    assert table(changed(saved(word_table()), replacing(("document.xml", "main7.xml")))) == ROWS


def test_raised_in_word_by_its_position():
    run = '<w:r><w:rPr><w:position w:val="6"/></w:rPr><w:t>1</w:t></w:r>'
    assert table(saved(word_table(run)))[2][1] == "4^{1}"


@pytest.mark.parametrize(
    "markup",
    [
        r"<w:r><w:instrText>EQ \F(1,2)</w:instrText></w:r>",
        r'<w:fldSimple w:instr="SYMBOL 189"/>',
        '<w:r><w:sym w:font="Webdings" w:char="F034"/></w:r>',
        '<w:r><w:rPr><w:rFonts w:ascii="Wingdings 3"/></w:rPr><w:t>5</w:t></w:r>',
        "<m:oMath><m:sSup><m:e><m:r><m:t>2</m:t></m:r></m:e></m:sSup></m:oMath>",
    ],
)
def test_rare_markup_in_word_is_doubtful(markup):
    assert [cell.text for cell in cells(saved(word_table(markup))) if cell.doubt] == ["4\ufffd"]


def test_the_symbol_fonts_own_signs_are_read():
    data = saved(word_table('<w:r><w:sym w:font="Symbol" w:char="F0B4"/></w:r>'))
    assert (table(data)[2][1], any(cell.doubt for cell in cells(data))) == ("4×", False)


def test_a_sliver_of_a_column_in_word_is_no_column():
    document = word_table()
    grid = document.tables[0]
    grid._tbl.tblGrid.insert(2, parse_xml(f'<w:gridCol {nsdecls("w")} w:w="10"/>'))
    for row, wide in zip(grid._tbl.tr_lst, (2, 1, 2), strict=True):
        row.tc_lst[wide].grid_span = 2
    assert table(saved(document)) == ROWS


def test_a_text_format_and_a_symbol_font_in_a_workbook():
    book = workbook()
    book.active["B2"].number_format = '"+"@'
    book.active["B3"].font = Font(name="Wingdings")
    assert table(saved(book))[1] == ["Fen", "+2", "3"]
    assert [cell.source for cell in cells(saved(book)) if cell.doubt] == ["Sheet!B3"]


@pytest.mark.parametrize(("value", "shown"), [("0", "=B2*2"), ("4", "4")])
def test_a_scripts_placeholder_is_not_a_formulas_value(value, shown):
    book = workbook()
    book.active["B3"] = "=B2*2"
    data = changed(
        saved(book), replacing(("</f><v></v>", f"</f><v>{value}</v>"), ("</f><v/>", f"</f><v>{value}</v>"))
    )
    assert (table(data)[2][1], bool(cells(data)[7].doubt)) == (shown, value == "0")


def test_a_key_in_a_text_box_over_a_sheet():
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/drawing"
    added = {
        "xl/worksheets/_rels/sheet1.xml.rels": f'<r><link Type="{kind}" Target="../drawings/key.xml"/></r>',
        "xl/drawings/key.xml": "<d><sp><txBody><p><r><t>Q = closed</t></r></p></txBody></sp></d>",
    }
    assert texts(changed(saved(workbook()), lambda parts: parts | added)) == ["Q = closed"]


def test_a_workbook_saved_as_strict_open_xml():
    strict = replacing(
        ("schemas.openxmlformats.org/spreadsheetml/2006/main", "purl.oclc.org/ooxml/spreadsheetml/main"),
        ("schemas.openxmlformats.org/officeDocument/2006/rel", "purl.oclc.org/ooxml/officeDocument/rel"),
        ("<workbook ", '<workbook conformance="strict" '),
    )
    assert table(changed(saved(workbook()), strict)) == ROWS


def test_a_column_that_is_struck_out_by_its_style():
    content = """<d><style name="gone"><text-properties text-line-through-style="solid"/></style>
    <body><spreadsheet><table name="A"><table-column/><table-column default-cell-style-name="gone"/>
    <table-row><table-cell><p>Fen</p></table-cell>
    <table-cell number-columns-repeated="2"><p>2</p></table-cell></table-row>
    <shapes><frame><text-box><p>Q = closed</p></text-box></frame></shapes></table></spreadsheet></body></d>"""
    data = zipped({"content.xml": content})
    assert (table(data), texts(data)) == ([["Fen", "", "2"]], ["Q = closed"])


def test_links_in_markdown():
    text = "|Hex|Foot|Horse|\n|-|-|-|\n|[Fen][a]|[2][]|3|\n|[[seas|Sea]]|4|P|\n"
    text += "\n[a]: fen.md\n[2]: #two\n[b]: Dry only"
    assert (table(text), texts(text)) == (ROWS, ["[b]: Dry only"])


def test_a_wikis_templates_are_a_guess():
    text = "{|\n! Hex !! Foot !! Horse\n|-\n| Fen || 2{{note|5 at night}} || 3\n"
    text += "|-\n| Sea || 4 || {{sort|9|P}}\n|}"
    assert table(text) == ROWS
    assert [cell.text for cell in cells(text) if cell.doubt] == ["2", "P"]


def test_latex_signs_styles_and_drawings():
    lines = [r"\begin{tabular}{lll}", r"Hex & \textbf{Foot} & Fire \\ \hline"]
    lines += [
        r"\drawhex[size=2]{fen} Fen & \cellcolor{red!20}\sfrac{1}{2} & \texttimes 2 \\",
        r"\end{tabular}",
    ]
    assert table("\n".join(lines)) == [["Hex", "Foot", "Fire"], ["Fen", "1/2", "× 2"]]
    assert [cell.text for cell in cells("\n".join(lines)) if cell.doubt] == ["Fen"]


@pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")
@pytest.mark.parametrize("garbled", ["1Â½", "1«", "1Ω", "1œ", "1\ufffd", "â€“1", "Ð1", "Ã—2", "ž2"])
def test_a_figure_in_the_wrong_code_page_is_never_sure(garbled):
    chart = ta.read(text=f"Terrain,MP\nClear,1\nForêt,1½\nRough,{garbled}\nMarsh,3")
    assert chart.movement.query("status == 'read'").terrain.tolist() == ["Clear", "Forêt", "Marsh"]
