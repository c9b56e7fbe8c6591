"""The aid's type: DejaVu Sans, which matplotlib brings and which has ½, ♦ and ☉, set narrow."""

from functools import cache, lru_cache
from pathlib import Path

import matplotlib
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

NARROW = 0.84
"""DejaVu is a wide face. This brings it to the width of Helvetica, less a little."""


@cache
def face(bold: bool = False, italic: bool = False) -> str:
    name = "DejaVuSans" + ("-Bold" if bold else "-Oblique" if italic else "")
    pdfmetrics.registerFont(TTFont(name, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")))
    return name


@lru_cache(maxsize=65536)
def length(text: str, bold: bool = False) -> float:
    """In ems."""
    return float(pdfmetrics.stringWidth(text, face(bold), NARROW))


def lacking(text: str) -> list[str]:
    """The letters that the type cannot print."""
    glyphs = pdfmetrics.getFont(face()).face.charToGlyph
    return sorted({letter for letter in text if not letter.isspace() and ord(letter) not in glyphs})
