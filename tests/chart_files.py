"""Write a table as the bytes of a file, in every format that the package reads.

Each writer takes ``rows`` (lists of strings, in which ``^{1}`` is a raised 1 and ``\\n`` a line break) and:

- ``spans``: ``{(row, column): (rows, columns)}``. Covered cells are ``""`` in ``rows``. A format that has no
  merged cells leaves them empty.
- ``above`` and ``below``: lines of text around the table.
"""

import csv
import io
import re
import zipfile
from functools import partial
from html import escape

_RAISED = re.compile(r"\^\{(.*?)\}")


def runs(text):
    """(text, is raised) for each run."""
    return [(piece, bool(n % 2)) for n, piece in enumerate(_RAISED.split(text)) if piece]


def covered_by(spans):
    return {
        (row + down, column + across)
        for (row, column), (height, width) in (spans or {}).items()
        for down in range(height)
        for across in range(width)
        if down or across
    }


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def _tagged(text, line_break="<br>"):
    return _RAISED.sub(r"<sup>\1</sup>", escape(text, quote=False)).replace("\n", line_break)


def _lines(above, table, below):
    return "\n\n".join(filter(None, ["\n".join(above), "\n".join(table), "\n".join(below)])).encode() + b"\n"


def _as_sheet(rows, spans, above, below):
    """One grid with the text above and below, parted from the table by blank rows."""
    top = [[line] for line in above] + [[]] * bool(above)
    bottom = [[]] * bool(below) + [[line] for line in below]
    moved = {(row + len(top), column): span for (row, column), span in (spans or {}).items()}
    return [*top, *rows, *bottom], moved


def write_csv(rows, spans=None, *, above=(), below=(), delimiter=",", encoding="utf-8", line_end="\r\n"):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator=line_end).writerows(
        _as_sheet(rows, spans, above, below)[0]
    )
    return buffer.getvalue().encode(encoding)


def write_markdown(rows, spans=None, *, above=(), below=()):
    lines = [
        "| " + " | ".join(_tagged(text).replace("|", r"\|").replace("*", r"\*") for text in row) + " |"
        for row in rows
    ]
    return _lines(above, [lines[0], "|" + "---|" * len(rows[0]), *lines[1:]], below)


def _widths(rows, spans, gap):
    """Of each column in characters, so that every cell fits."""
    widths = [1] * len(rows[0])
    cells = [
        ((spans or {}).get((r, c), (1, 1))[1], c, text)
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
    ]
    for across, column, text in sorted(cells):
        room = sum(widths[column : column + across]) + gap * (across - 1)
        widths[column + across - 1] += max(0, max(map(len, text.split("\n"))) - room)
    return widths


def write_aligned(rows, spans=None, *, above=(), below=(), align="<"):
    """Lined up with spaces. ``align`` is ``<``, ``^`` or ``>``, for all columns but the first."""
    widths, covered, lines = _widths(rows, spans, 3), covered_by(spans), []
    for r, row in enumerate(rows):
        for depth in range(max(text.count("\n") for text in row) + 1):
            line = ""
            for c, text in enumerate(row):
                across = (spans or {}).get((r, c), (1, 1))[1]
                room = sum(widths[c : c + across]) + 3 * (across - 1)
                part = "".join(text.split("\n")[depth : depth + 1])
                if (r, c) not in covered:
                    line = line.ljust(sum(widths[:c]) + 3 * c) + f"{part:{align if c else '<'}{room}}"
            lines.append(line.rstrip())
    return _lines(above, lines, below)


def write_boxed(rows, spans=None, *, above=(), below=()):
    """A reStructuredText grid table."""
    widths, covered = _widths(rows, spans, 3), covered_by(spans)
    heights = [max(text.count("\n") for text in row) + 1 for row in rows]
    xs = [sum(widths[:n]) + 3 * n for n in range(len(widths) + 1)]
    ys = [sum(heights[:n]) + n for n in range(len(rows) + 1)]
    canvas, corners = {}, {}
    for r, c in ((r, c) for r in range(len(rows)) for c in range(len(widths)) if (r, c) not in covered):
        down, across = (spans or {}).get((r, c), (1, 1))
        sides, ends = (xs[c], xs[c + across]), (ys[r], ys[r + down])
        canvas |= {(y, x): "-" for y in ends for x in range(*sides)} | {
            (y, x): "|" for y in range(*ends) for x in sides
        }
        corners |= {(y, x): "+" for y in ends for x in sides}
        for y, line in enumerate(rows[r][c].split("\n"), ys[r] + 1):
            canvas |= {(y, x): letter for x, letter in enumerate(line, xs[c] + 2)}
    canvas |= corners
    return _lines(
        above, ["".join(canvas.get((y, x), " ") for x in range(xs[-1] + 1)) for y in range(ys[-1] + 1)], below
    )


def _uncovered(rows, spans):
    """Each row as (text, its span attributes)."""
    covered = covered_by(spans)
    attributes = {place: ' rowspan="{}" colspan="{}"'.format(*span) for place, span in (spans or {}).items()}
    return [
        [(text, attributes.get((r, c), "")) for c, text in enumerate(row) if (r, c) not in covered]
        for r, row in enumerate(rows)
    ]


def write_html(rows, spans=None, *, above=(), below=()):
    body = "".join(
        "<tr>" + "".join(f"<td{span}>{_tagged(text)}</td>" for text, span in row) + "</tr>"
        for row in _uncovered(rows, spans)
    )
    before, after = ("".join(f"<p>{_tagged(line)}</p>" for line in lines) for lines in (above, below))
    return f'<!DOCTYPE html><meta charset="utf-8">{before}<table border="1">{body}</table>{after}'.encode()


def write_wiki(rows, spans=None, *, above=(), below=()):
    lines = [
        "|-\n| " + " || ".join(f"{span} | " * bool(span) + _tagged(text) for text, span in row)
        for row in _uncovered(rows, spans)
    ]
    return _lines(above, ['{| class="wikitable"', *lines, "|}"], below)


def write_bbcode(rows, spans=None, *, above=(), below=()):
    lines = [
        "[tr]" + "".join(f"[td{span}]{text}[/td]" for text, span in row) + "[/tr]"
        for row in _uncovered(rows, spans)
    ]
    return _lines(
        above, ["[table]", *(_RAISED.sub(r"[sup]\1[/sup]", line) for line in lines), "[/table]"], below
    )


def write_xlsx(rows, spans=None, *, above=(), below=()):
    from openpyxl import Workbook
    from openpyxl.cell.rich_text import CellRichText, TextBlock
    from openpyxl.cell.text import InlineFont

    rows, spans = _as_sheet(rows, spans, above, below)
    book, font = Workbook(), InlineFont(vertAlign="superscript")
    for r, row in enumerate(rows, 1):
        for c, text in enumerate(row, 1):
            rich = CellRichText([TextBlock(font, piece) if raised else piece for piece, raised in runs(text)])
            book.active.cell(r, c, rich if "^{" in text else text).data_type = "s"
    for (r, c), (down, across) in spans.items():
        book.active.merge_cells(None, r + 1, c + 1, r + down, c + across)
    return saved(book)


def write_xls(rows, spans=None, *, above=(), below=()):
    import xlwt

    rows, spans = _as_sheet(rows, spans, above, below)
    book, fonts = xlwt.Workbook(), {False: xlwt.Font(), True: xlwt.easyfont("escapement superscript")}
    sheet = book.add_sheet("Sheet", cell_overwrite_ok=True)
    for (r, c), (down, across) in spans.items():
        sheet.merge(r, r + down - 1, c, c + across - 1)
    for r, row in enumerate(rows):
        for c, text in enumerate(row):
            if text:
                sheet.write_rich_text(r, c, [(piece, fonts[raised]) for piece, raised in runs(text)])
    return saved(book)


def encrypted_workbook():
    from xlwt.CompoundDoc import XlsDoc

    buffer = io.BytesIO()
    XlsDoc().save(buffer, b"x" * 5000)
    old, new = (f"{name}\0".encode("utf-16-le") for name in ("Workbook", "EncryptedPackage"))
    return buffer.getvalue().replace(old.ljust(64, b"\0") + b"\x12", new.ljust(64, b"\0") + b"\x22")


def write_ods(rows, spans=None, *, above=(), below=()):
    from odf import opendocument, style, table, text

    rows, spans = _as_sheet(rows, spans, above, below)
    book, sheet, covered = (
        opendocument.OpenDocumentSpreadsheet(),
        table.Table(name="Sheet"),
        covered_by(spans),
    )
    up = style.Style(name="Raised", family="text")
    up.addElement(style.TextProperties(textposition="super 58%"))
    book.automaticstyles.addElement(up)
    for r, row in enumerate(rows):
        line = table.TableRow(parent=sheet)
        for c, content in enumerate(row):
            if (r, c) in covered:
                table.CoveredTableCell(parent=line)
                continue
            down, across = spans.get((r, c), (1, 1))
            cell = table.TableCell(
                parent=line, valuetype="string", numberrowsspanned=down, numbercolumnsspanned=across
            )
            for part in content.splitlines():
                paragraph = text.P(parent=cell)
                for piece, raised in runs(part):
                    text.Span(parent=paragraph, text=piece, **({"stylename": up} if raised else {}))
    book.spreadsheet.addElement(sheet)
    return saved(book)


def write_docx(rows, spans=None, *, above=(), below=()):
    import docx

    def fill(paragraph, text):
        for piece, raised in runs(text):
            paragraph.add_run(piece).font.superscript = raised

    document, covered = docx.Document(), covered_by(spans)
    for line in above:
        fill(document.add_paragraph(), line)
    table = document.add_table(len(rows), len(rows[0]), "Table Grid")
    for (r, c), (down, across) in (spans or {}).items():
        table.cell(r, c).merge(table.cell(r + down - 1, c + across - 1))
    for r, row in enumerate(table.rows):
        for c, cell in enumerate(row.cells):
            if (r, c) not in covered:
                fill(cell.paragraphs[0], rows[r][c])
    for line in below:
        fill(document.add_paragraph(), line)
    return saved(document)


def pdf_table(rows, spans=None, *, rules="grid", align="<", valign="TOP"):
    """``rules`` is ``grid``, ``inner``, ``across``, ``zebra`` or ``none``. The font has only Windows-1252."""
    from reportlab.lib import colors
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.pdfbase.pdfmetrics import stringWidth
    from reportlab.platypus import Paragraph, Table

    styles = [
        ParagraphStyle("", fontSize=8, leading=9.6, alignment="<^>".index(side)) for side in ("<", align)
    ]
    widths = [0] * len(rows[0])
    for r, row in enumerate(rows):
        for c, text in enumerate(row):
            across = (spans or {}).get((r, c), (1, 1))[1]
            needed = max(stringWidth(line, "Helvetica", 8) for line in text.split("\n")) / across + 14
            widths[c : c + across] = [max(width, needed) for width in widths[c : c + across]]
    drawing = {
        "grid": [("GRID", (0, 0), (-1, -1), 0.5, colors.black)],
        "inner": [("INNERGRID", (0, 0), (-1, -1), 0.5, colors.black)],
        "across": [("LINEBELOW", (0, 0), (-1, -1), 0.5, colors.black)],
        "zebra": [("ROWBACKGROUNDS", (0, 0), (-1, -1), [colors.lightgrey, None])],
        "none": [],
    }[rules]
    merges = [
        ("SPAN", (c, r), (c + across - 1, r + down - 1)) for (r, c), (down, across) in (spans or {}).items()
    ]
    cells = [[Paragraph(_tagged(text, "<br/>"), styles[c > 0]) for c, text in enumerate(row)] for row in rows]
    return Table(cells, widths, style=[*drawing, *merges, ("VALIGN", (0, 0), (-1, -1), valign)])


def pdf_of(flowables, **options):
    from reportlab.platypus import SimpleDocTemplate

    buffer = io.BytesIO()
    SimpleDocTemplate(buffer, **{"pagesize": (1190, 842), "invariant": True, **options}).build(flowables)
    return buffer.getvalue()


def write_pdf(rows, spans=None, *, above=(), below=(), **look):
    from reportlab.platypus import Paragraph, Spacer

    before, after = ([Paragraph(_tagged(line)) for line in lines] for lines in (above, below))
    return pdf_of([*before, Spacer(1, 24), pdf_table(rows, spans, **look), Spacer(1, 24), *after])


WRITERS = {
    "csv": write_csv,
    "semicolons": partial(write_csv, delimiter=";", encoding="utf-8-sig"),
    "tsv": partial(write_csv, delimiter="\t", line_end="\n"),
    "unicode-text": partial(write_csv, delimiter="\t", encoding="utf-16"),
    "markdown": write_markdown,
    "aligned": write_aligned,
    "boxed": write_boxed,
    "wiki": write_wiki,
    "bbcode": write_bbcode,
    "html": write_html,
    "xlsx": write_xlsx,
    "xls": write_xls,
    "ods": write_ods,
    "docx": write_docx,
    "pdf": write_pdf,
    "pdf-zebra": partial(write_pdf, rules="zebra", align="^"),
    "pdf-unruled": partial(write_pdf, rules="none", align="^"),
}
KEEP_SPANS = ("boxed", "wiki", "bbcode", "html", "xlsx", "xls", "ods", "docx", "pdf")
