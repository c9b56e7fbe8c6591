"""An aid as a PDF with real text, and as a picture of that page."""

import io
import re
from contextlib import closing
from itertools import accumulate

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from terrain_analysis.output.aid.content import BAND, INK, RULE, SECTION, Aid, header_fill
from terrain_analysis.output.aid.fit import (
    BOLD,
    GAP,
    LEADING,
    MARGIN,
    PAD_ACROSS,
    TITLE_ROOM,
    Layout,
    Placed,
    band_height,
    lines_of,
)
from terrain_analysis.output.aid.typeface import NARROW, face, length

_TITLE, _SUBTITLE, _DPI = 16.0, 10.0, 200
_KEY = r"\S{1,6}(?= =)|\(\w{1,2}\)|\d{1,2}\.(?= )"


class _Pen:
    """Draws in points from the top left corner of the margins."""

    def __init__(self, canvas: Canvas, layout: Layout) -> None:
        self.canvas, self.top = canvas, layout.page[1] - MARGIN

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: str = INK,
        bold: bool = False,
        italic: bool = False,
    ) -> None:
        """``y`` is the middle of the line."""
        line = self.canvas.beginText(MARGIN + x, self.top - y - 0.35 * size)
        line.setFont(face(bold, italic), size)
        line.setHorizScale(100 * NARROW)
        line.setFillColor(colour)
        line.textOut(text)
        self.canvas.drawText(line)

    def box(self, x: float, y: float, width: float, height: float, fill: str | None) -> None:
        if fill:
            self.canvas.setFillColor(fill)
        self.canvas.rect(MARGIN + x, self.top - y - height, width, height, fill=bool(fill))


def pdf_bytes(aid: Aid, layout: Layout) -> bytes:
    file, size = io.BytesIO(), layout.size
    canvas = Canvas(file, pagesize=layout.page, invariant=True, initialFontName=face())
    canvas.setTitle(aid.title)
    canvas.setAuthor("")
    canvas.setSubject("Terrain Effects Chart")
    canvas.setStrokeColor(RULE)
    canvas.setLineWidth(0.35)
    pen = _Pen(canvas, layout)
    aside = length(aid.subtitle) * _SUBTITLE
    title = min(_TITLE, (layout.room[0] - aside - _TITLE) / max(length(aid.title, True), 1))
    pen.text(0, _TITLE / 2, aid.title, title, bold=True)
    pen.text(layout.room[0] - aside, _TITLE / 2 + 2, aid.subtitle, _SUBTITLE)
    y = _bands(pen, layout.bands, TITLE_ROOM, layout)
    remarks = aid.remarked
    for at, notes in enumerate(layout.note_columns):
        _notes(pen, notes, at * layout.room[0] / len(layout.note_columns), y, size, remarks)
        remarks -= len(notes)
    _bands(pen, layout.side_bands, y + layout.notes_height + GAP * size, layout)
    canvas.save()
    return file.getvalue()


def png_bytes(pdf: bytes) -> bytes:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        document[0].render(scale=_DPI / 72).to_pil().save(file := io.BytesIO(), "png", dpi=(_DPI, _DPI))
    return file.getvalue()


def _bands(pen: _Pen, bands: list[list[Placed]], y: float, layout: Layout) -> float:
    """Draw them from ``y`` down, and give where the next thing starts."""
    for band in bands:
        for part in band:
            _table(pen, part, y, layout)
        y += band_height(band, layout.air) + GAP * layout.size
    return y


def _table(pen: _Pen, part: Placed, top: float, layout: Layout) -> None:
    size = layout.size
    xs = list(accumulate(part.widths, initial=part.left))
    ys = list(accumulate((height + layout.air for height in part.heights), initial=top))
    for at, row in enumerate(part.rows):
        for cell in row:
            x, right, y, bottom = xs[cell.column], xs[cell.column + cell.columns], ys[at], ys[at + cell.rows]
            fills = {"header": header_fill(part.table, cell.column), "section": SECTION}
            banded = (at - len(part.table.head)) % 2
            pen.box(x, y, right - x, bottom - y, fills.get(cell.role, BAND if banded else None))
            lines, bold = lines_of(cell, part.widths, size), cell.role in BOLD
            for place, line in enumerate(lines):
                centred = cell.role in ("header", "figure")
                left = (x + right - length(line, bold) * size) / 2 if centred else x + PAD_ACROSS * size
                middle = (y + bottom) / 2 + (place - (len(lines) - 1) / 2) * LEADING * size
                if line:
                    colour = "#ffffff" if cell.role == "header" else INK
                    sub_row = cell.role == "terrain" and "\n" in cell.text and place > 0
                    pen.text(left, middle, line, size, colour, bold and not sub_row, cell.doubtful)


def _notes(pen: _Pen, notes: list[tuple[str, ...]], x: float, y: float, size: float, remarks: int) -> None:
    for at, (first, *rest) in enumerate(notes):
        found = re.match("[^:]*:" if at < remarks else _KEY, first)
        key, y = found[0] if found else "", y + LEADING * size / 2
        pen.text(x, y, key, size, bold=True)
        pen.text(x + length(key, True) * size, y, first[len(key) :], size)
        for line in rest:
            pen.text(x + size, y := y + LEADING * size, line, size)
        y += LEADING * size / 2
