"""PDFs that have text. Each table on each page is a Grid."""

import io
import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Any

from pdfminer.ascii85 import ascii85decode
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTPage
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream, resolve1

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.pdf.cells import with_whole_cells
from terrain_analysis.formats.pdf.ruled import Rule, ruled_tables, rules_of
from terrain_analysis.formats.pdf.unruled import panel_lines, panels
from terrain_analysis.formats.pdf.words import UNKNOWN, Term, terms_of
from terrain_analysis.formats.placing import numbered, place
from terrain_analysis.formats.runs import tidy
from terrain_analysis.formats.text.aligned import aligned_grid, tables_among
from terrain_analysis.formats.text.columns import Column, Line, text_of
from terrain_analysis.model.errors import ChartError

_FEWEST_LETTERS = 12
_UNKNOWN_DOUBT = "In the PDF, a character of this cell is not named, or is printed over another."


def read_pdf(data: bytes) -> list[Grid | Text]:
    with _quiet():
        try:
            pages = list(_pages(PDFDocument(PDFParser(io.BytesIO(data)))))
        except PDFEncryptionError as error:
            raise limits.password_protected() from error
    if not pages:
        raise ValueError("no pages")
    letters = [letter.text for page in pages for term in page.terms for letter in term.letters]
    if len(letters) < _FEWEST_LETTERS or letters.count(UNKNOWN) > len(letters) / 2:
        raise ChartError(
            "the PDF has no text layer, so it is probably a scan. Run it through OCR, or paste the text."
        )
    em = max(1.0, median(term.size for page in pages for term in page.terms))
    blocks: list[Grid | Text] = []
    columns: list[Column] = []
    for page in pages:
        page.columns = columns
        blocks += [_with_doubts(block) for block in page.blocks(em)]
        columns = page.columns
    return blocks


@contextmanager
def _quiet() -> Iterator[None]:
    """pdfminer logs a warning for every oddity of a font or a colour, none of which matters here."""
    logger = logging.getLogger("pdfminer")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


class _Device(PDFPageAggregator):
    """Counts what is drawn, since a small file can draw one part a million times."""

    objects = 0
    unpacked = 0

    def count(self, objects: int) -> None:
        self.objects += objects
        if self.objects > limits.PAGE_OBJECTS:
            raise limits.too_large(f"the PDF draws over {limits.PAGE_OBJECTS:,} letters and lines")

    def render_char(self, *arguments: Any, **options: Any) -> float:
        self.count(1)
        return super().render_char(*arguments, **options)

    def paint_path(self, *arguments: Any, **options: Any) -> None:
        self.count(2)
        super().paint_path(*arguments, **options)


class _Interpreter(PDFPageInterpreter):
    device: _Device

    def execute(self, streams: Any) -> None:
        self.device.count(10)
        for stream in map(resolve1, streams):
            self.device.unpacked += _unpacked_size(stream) if isinstance(stream, PDFStream) else 0
        if self.device.unpacked > limits.PAGE_BYTES:
            raise limits.too_large(
                f"the PDF's pages unpack to over {limits.PAGE_BYTES // limits.MEGABYTE} MB"
            )
        super().execute(streams)


def _unpacked_size(stream: PDFStream) -> int:
    """Measured here, up to the limit, because pdfminer would unpack all of it."""
    if stream.rawdata is None:
        return len(stream.get_data())
    data = stream.rawdata
    if stream.decipher and stream.objid is not None and stream.genno is not None:
        data = stream.decipher(stream.objid, stream.genno, data, stream.attrs)
    with suppress(zlib.error, ValueError):
        for method, _ in stream.get_filters():
            if method.name in ("FlateDecode", "Fl"):
                data = zlib.decompressobj().decompress(data, limits.PAGE_BYTES + 1)
            elif method.name in ("ASCII85Decode", "A85"):
                data = ascii85decode(data)
            if len(data) > limits.PAGE_BYTES:
                break
    return len(data)


def _pages(document: PDFDocument) -> Iterator["_Page"]:
    pages = []
    for page in PDFPage.create_pages(document):
        pages.append(page)
        if len(pages) > limits.PAGES:
            raise limits.too_large(f"the PDF has over {limits.PAGES} pages")
    resources = PDFResourceManager()
    device = _Device(resources)
    for number, page in enumerate(pages, 1):
        layout = _drawn(page, device)
        characters = [item for item in _items(layout) if isinstance(item, LTChar)]
        upended = [
            character.matrix[1]
            for character in characters
            if abs(character.matrix[1]) > abs(character.matrix[0])
        ]
        if len(upended) > len(characters) * 0.7:
            # A wide chart printed sideways.
            page.rotate = (page.rotate + (90 if median(upended) > 0 else 270)) % 360
            layout = _drawn(page, device)
        items = list(_items(layout))
        terms = terms_of((item for item in items if isinstance(item, LTChar)), layout.height)
        rules, shades = rules_of((item for item in items if isinstance(item, LTCurve)), layout.height)
        yield _Page(number, layout.width, terms, rules, shades)


def _drawn(page: PDFPage, device: _Device) -> LTPage:
    _Interpreter(device.rsrcmgr, device).process_page(page)
    return device.get_result()


def _items(container: LTContainer[Any]) -> Iterator[object]:
    for item in container:
        yield from _items(item) if isinstance(item, LTContainer) else [item]


@dataclass
class _Page:
    number: int
    width: float
    terms: list[Term]
    rules: list[Rule]
    shades: list[Rule]
    columns: list[Column] = field(default_factory=list)
    """Those of the last unruled table, in which the next page may go on."""
    tables: int = 0

    def blocks(self, em: float) -> Iterator[Grid | Text]:
        ruled = list(ruled_tables(self.rules, self.terms))
        used = {id(term) for table in ruled for term in table.terms}
        # The ruled tables' text still shows where the page's panels are.
        known, self.columns, lines_done = self.columns, [], 0
        for panel in panels(self.terms, self.width):
            own = {id(term) for term in panel}
            waiting = [table for table in ruled if id(table.terms[0]) in own]
            loose = with_whole_cells(
                [term for term in self.terms if id(term) in own and id(term) not in used]
            )
            for table in [*sorted(waiting, key=lambda table: (round(table.top / 20), table.left)), None]:
                above = [term for term in loose if table is None or term.middle < table.top]
                loose = [term for term in loose if table is not None and term.middle >= table.top]
                lines = panel_lines(above, self.rules + self.shades, em, lines_done + 1)
                lines_done += len(lines)
                yield from self._unruled(lines, known)
                known = []
                if table:
                    where = self._next_table()
                    yield place(table.boxes, numbered(where))

    def _next_table(self) -> str:
        self.tables += 1
        return f"page {self.number}" + (f", table {self.tables}" if self.tables > 1 else "")

    def _unruled(self, lines: list[Line], known: list[Column]) -> Iterator[Grid | Text]:
        for found in tables_among(lines, known):
            if isinstance(found, Line):
                yield Text(
                    tidy(" ".join(map(text_of, found.pieces)).replace("\n", " ")),
                    f"page {self.number}, line {found.number}",
                )
            else:
                yield self._aligned(*found)

    def _aligned(self, lines: list[Line], columns: list[Column]) -> Grid:
        self.columns, address = columns, numbered(self._next_table())
        return aligned_grid(lines, columns, lambda row, _, column: address(row, column), tidy)


def _with_doubts(block: Grid | Text) -> Grid | Text:
    if isinstance(block, Text):
        return block
    rows = (
        tuple(replace(c, doubt=_UNKNOWN_DOUBT) if UNKNOWN in c.text else c for c in row) for row in block.rows
    )
    return replace(block, rows=tuple(rows))
