"""The letters of a PDF page, and which of them a person sees."""

import ctypes
from collections.abc import Iterator, Sequence
from math import atan2, degrees, hypot
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as pdfium

from terrain_analysis.formats import limits
from terrain_analysis.formats.page.sheet import Matrix, Pixels
from terrain_analysis.formats.unread import UNREAD, in_font

_LINE_END_HYPHENS = (0x02, 0xFFFE)
_FAINTEST = 12


class Letter(NamedTuple):
    text: str
    left: float
    right: float
    base: float
    size: float
    angle: float
    """Degrees against the clock."""
    spaced: bool
    """A space character was drawn before it."""
    drawing: int
    """The same for letters that one instruction drew."""

    def scaled(self, by: float) -> "Letter":
        return Letter(self.text, self.left * by, self.right * by, self.base * by, self.size * by, *self[5:])


def letters_of(text_page: Any, to_sheet: Matrix) -> Iterator[Letter]:
    """In the order of drawing. ``to_sheet`` takes the PDF's coordinates to those from the top left corner."""
    count, raw = text_page.count_chars(), text_page.raw
    if count > limits.PAGE_LETTERS:
        raise limits.too_large(f"a page of the PDF has over {limits.PAGE_LETTERS:,} letters")
    (a, b, c), (d, e, f), _ = to_sheet.tolist()
    x, y, box, matrix = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    name = ctypes.create_string_buffer(200)
    spaced, drawing, font, size, angle = False, None, "", 0.0, 0.0
    for index in range(count):
        code = pdfium.FPDFText_GetUnicode(raw, index)
        if pdfium.FPDFText_IsGenerated(raw, index) or chr(code).isspace():
            spaced = spaced or not pdfium.FPDFText_IsGenerated(raw, index)
            continue
        own = ctypes.cast(pdfium.FPDFText_GetTextObject(raw, index), ctypes.c_void_p).value or 0
        if own != drawing:
            pdfium.FPDFText_GetMatrix(raw, index, matrix)
            pdfium.FPDFText_GetFontInfo(raw, index, name, len(name), None)
            drawing, font = own, name.value.decode(errors="replace").rpartition("+")[2]
            size = abs(pdfium.FPDFText_GetFontSize(raw, index)) * hypot(matrix.c, matrix.d)
            angle = degrees(atan2(-(d * matrix.a + e * matrix.b), a * matrix.a + b * matrix.b))
        pdfium.FPDFText_GetCharOrigin(raw, index, x, y)
        pdfium.FPDFText_GetLooseCharBox(raw, index, box)
        left, base = a * x.value + b * y.value + c, d * x.value + e * y.value + f
        right = max(a * box.left + b * box.top, a * box.right + b * box.bottom) + c
        # A bitmap font states no true size.
        shown = size if size > (right - left) / 4 else 1.8 * (right - left)
        if shown > 0:
            yield Letter(_text(code, font), left, right, base, shown, angle, spaced, own)
        spaced = False


def _text(code: int, font: str) -> str:
    if code in _LINE_END_HYPHENS:
        return "-"
    if code < 0x20 or 0xD800 <= code <= 0xDFFF:
        return UNREAD
    # pdfium knows the Symbol font's own codes, but Word gives its signs private ones.
    return in_font(chr(code), "symbol" if 0xF000 <= code <= 0xF0FF else "" if font == "Symbol" else font)


def hide_text(page: Any) -> None:
    waiting = [pdfium.FPDFPage_GetObject(page.raw, n) for n in range(pdfium.FPDFPage_CountObjects(page.raw))]
    while waiting:
        item = waiting.pop()
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            pdfium.FPDFPageObj_SetIsActive(item, False)
        elif kind == pdfium.FPDF_PAGEOBJ_FORM:
            waiting += [
                pdfium.FPDFFormObj_GetObject(item, n) for n in range(pdfium.FPDFFormObj_CountObjects(item))
            ]


def seen(letters: Sequence[Letter], whole: Pixels, bare: Pixels, em: float) -> list[Letter]:
    """Each once, and none that is covered, cropped away, invisible or struck out.

    ``whole`` is the page, and ``bare`` the page without its text: a letter that shows makes a difference.
    """
    shows = (np.maximum(whole, bare) - np.minimum(whole, bare)).reshape(len(whole), -1) >= _FAINTEST
    shade = bare[..., 1].astype(np.int16)
    kept: list[Letter] = []
    places: dict[tuple[str, int, int], list[Letter]] = {}
    for letter in letters:
        left, right, base, size = (round(value * em) for value in letter[1:5])
        if abs(letter.angle) < 6:
            inset = (right - left) // 4
            box = base - size * 4 // 5, base + size // 5 + 1, left + inset, right - inset + 1
        else:
            box = base - size, base + size, left - size, left + size
        top, bottom, start, end = (max(0, side) for side in box)
        x, y = round(letter.left), round(letter.base)
        twins = (
            one for n in (-1, 0, 1) for m in (-1, 0, 1) for one in places.get((letter.text, x + n, y + m), ())
        )
        # Some programs make bold, or a shadow, by drawing twice.
        is_twin = any(
            hypot(one.left - letter.left, one.base - letter.base) < 0.14 * one.size
            for one in twins
            if one.drawing != letter.drawing
        )
        places.setdefault((letter.text, x, y), []).append(letter)
        if not is_twin and shows[top:bottom, 3 * start : 3 * end].any() and not _is_struck(shade, letter, em):
            kept.append(letter)
    return kept


def _is_struck(shade: Any, letter: Letter, em: float) -> bool:
    """A thin line runs through all of it, at half the height of a small letter."""
    left, right, base, size = (round(value * em) for value in letter[1:5])
    top, bottom = base - size * 2 // 3, base + 1
    if min(left, top) < 0 or right - left < 3 or abs(letter.angle) > 6:
        return False
    patch = shade[top:bottom, left + 1 : right - 1]
    if len(patch) < 5 or not patch.size or patch[0, 0] != patch[-1, -1] or patch.min() == patch.max():
        return False
    differs = np.abs(patch - patch[0, 0]) > 40
    return bool(differs[2:-2].all(axis=1).any() and not differs[[0, -1]].any())
