"""The pages of a PDF. Letters come from its text layer, and edges from its pixels."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import sqrt
from statistics import median
from threading import RLock
from typing import Any

import numpy as np
import pypdfium2
from PIL import Image

from terrain_analysis.formats import limits
from terrain_analysis.formats.page.edges import EM_PIXELS, find_edges
from terrain_analysis.formats.page.sheet import Matrix, Pixels, Sheet
from terrain_analysis.formats.pages import Pages, Region
from terrain_analysis.formats.pdf.letters import Letter, hide_text, letters_of, seen
from terrain_analysis.formats.pdf.phrases import phrases_of
from terrain_analysis.formats.pdf.weight import check_weight
from terrain_analysis.formats.picture import has_ocr
from terrain_analysis.formats.unread import UNREAD

_MOST_PIXELS = 8_000_000
_FAINTEST_EDGE = 6
_PDFIUM = RLock()
"""pdfium may be used by one thread at a time, even for different files."""
_QUARTER_TURN = np.array([[0.0, -1, 1], [1, 0, 0], [0, 0, 1]])
"""With the clock, in shares of the page."""


class PdfPages(Pages):
    def __init__(self, data: bytes) -> None:
        with _PDFIUM:
            try:
                self._pdf = pypdfium2.PdfDocument(data)
            except pypdfium2.PdfiumError as error:
                if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                    raise limits.password_protected() from error
                raise
            if len(self._pdf) > limits.PAGES:
                raise limits.too_large(f"the PDF has over {limits.PAGES:,} pages")
            check_weight(data)
            self._pdf.init_forms()
            self.titles = [f"Page {number + 1}" for number in range(len(self._pdf))]

    @contextmanager
    def _page(self, number: int) -> Iterator[Any]:
        with _PDFIUM:
            with closing(self._pdf[number - 1]) as page:
                # What was typed into form fields and notes becomes part of the page.
                if not pypdfium2.raw.FPDFPage_GetAnnotCount(page.raw):
                    yield page
                    return
                pypdfium2.raw.FPDFPage_Flatten(page.raw, pypdfium2.raw.FLAT_NORMALDISPLAY)
            with closing(self._pdf[number - 1]) as page:
                yield page

    def text(self, page: int) -> str:
        with _PDFIUM, closing(self._pdf[page - 1]) as opened:
            return str(opened.get_textpage().get_text_range())

    def _image(self, page: int, longest: int) -> Image.Image:
        with self._page(page) as opened:
            return Image.fromarray(_rendered(opened, longest / max(opened.get_size()), 0))

    def has_pictures(self, page: int) -> bool:
        with self._page(page) as opened:
            images = opened.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
            is_drawn = pypdfium2.raw.FPDFPage_CountObjects(opened.raw) > opened.get_textpage().count_chars()
            return is_drawn or any(min(image.get_px_size()) > 200 for image in images)

    def typeset(self, page: int, region: Region) -> Sheet | None:
        with self._page(page) as opened:
            text_page = opened.get_textpage()
            letters = _in_region(list(letters_of(text_page, _to_sheet(opened, 0))), region, opened.get_size())
            if sum(one.text == UNREAD for one in letters) >= len(letters) / 2:
                return None
            # A wide chart may be printed sideways.
            turns, count = Counter(round(letter.angle / 90) % 4 for letter in letters).most_common(1)[0]
            turns = turns if count > 0.7 * len(letters) else 0
            width, height = opened.get_size()[:: -1 if turns % 2 else 1]
            to_shown = np.linalg.matrix_power(_QUARTER_TURN, -turns)
            if turns:
                x, y, _ = np.linalg.inv(to_shown) @ [region[::2], region[1::2], (1, 1)]
                letters = list(letters_of(text_page, _to_sheet(opened, turns)))
                letters = _in_region(letters, (min(x), min(y), max(x), max(y)), (width, height))
            em = median(letter.size for letter in letters)
            scale = min(EM_PIXELS / em, sqrt(_MOST_PIXELS / (width * height)))
            whole = _rendered(opened, scale, turns)
            hide_text(opened)
            bare = _rendered(opened, scale, turns)
        letters = [letter.scaled(1 / em) for letter in letters]
        shown = seen(letters, whole, bare, scale * em)
        # A scanner's own invisible text is worse than our OCR, and better than none.
        letters = shown if len(shown) > len(letters) / 10 or has_ocr() else letters
        if not letters:
            return None
        across, down = find_edges(bare, scale * em, _FAINTEST_EDGE)
        to_shares = to_shown @ np.diag([em / width, em / height, 1])
        return Sheet(page, width / em, height / em, phrases_of(letters, down), across, down, to_shares)


def _to_sheet(page: Any, turns: int) -> Matrix:
    """From the PDF's coordinates to points from the top left corner of the turned crop box."""
    left, bottom, right, top = page.get_bbox()
    to_shares = np.diag([1 / (right - left), 1 / (top - bottom), 1]) @ [
        [1, 0, -left],
        [0, -1, top],
        [0, 0, 1],
    ]
    turned = np.linalg.matrix_power(_QUARTER_TURN, turns + page.get_rotation() // 90)
    result: Matrix = np.diag([*page.get_size()[:: -1 if turns % 2 else 1], 1]) @ turned @ to_shares
    return result


def _in_region(letters: list[Letter], region: Region, size: tuple[float, float]) -> list[Letter]:
    (left, top, right, bottom), (width, height) = region, size
    return [
        letter
        for letter in letters
        if left <= (letter.left + letter.right) / 2 / width <= right
        and top <= (letter.base - letter.size / 3) / height <= bottom
    ]


def _rendered(page: Any, scale: float, turns: int) -> Pixels:
    bitmap = page.render(scale, rotation=90 * turns, may_draw_forms=False, rev_byteorder=True)
    return np.array(bitmap.to_numpy()[..., :3])
