"""What a format module does not understand makes its cell doubtful.

A module writes one of two signs into the text, wherever in its markup it is, and ``with_doubts`` turns them
into ``Cell.doubt`` once the cells are known.
"""

import re
from dataclasses import replace

from terrain_analysis.formats.document import Cell, Grid, Text

UNREAD = "\ufffd"
"""Stands for something that a person sees and we cannot read: an equation, a field, a pictogram."""
GUESSED = "\U0010fffd"
"""Follows text that is only a guess at what some markup shows."""

_DOUBT = "The cell holds something that could not be read, such as an equation, a template or a symbol."
# Word keeps the signs of symbol fonts under private code points, which mean nothing without the font.
_SIGNS = re.compile(f"[{UNREAD}\ue000-\uf8ff]+")
_ANY_SIGN = re.compile(f"[{UNREAD}{GUESSED}\ue000-\uf8ff]")
# What the wrong code page makes of ½, × and the minus sign: a stray letter or quote beside a figure.
_GARBLED = re.compile(r"[À-ÖØ-öø-ɏΩ«‚◊](?:[½¼¾]|\d)|\d[À-ÖØ-öø-ɏΩº«](?![a-z])|â[€ˆ]|Ã—|^‚\w$")
_GARBLED_DOUBT = "The cell looks garbled, as by the wrong encoding. Save the chart as CSV UTF-8, or as XLSX."
_PICTOGRAM_FONT = re.compile(r"dings|dingbats|marlett|awesome|monotype sorts|mt extra", re.IGNORECASE)
_SYMBOL_FONT = {sign: sign for sign in "0123456789+-=*/()<>[].,:;% "}
_SYMBOL_FONT |= {"\xb4": "×", "\xb8": "÷", "\xb1": "±", "\xb7": "•", "\xac": "←", "\xae": "→"}


def in_font(text: str, font: str) -> str:
    """The text as this font shows it. In Webdings, the code of the digit 3 is an arrow."""
    if font.strip(" '\"").casefold() == "symbol":
        codes = (chr(ord(sign) - 0xF000) if "\uf000" <= sign <= "\uf0ff" else sign for sign in text)
        return "".join(_SYMBOL_FONT.get(code, code if code > "\xff" else UNREAD) for code in codes)
    return re.sub(r"\S+", UNREAD, text) if _PICTOGRAM_FONT.search(font) else text


def with_doubts(block: Grid | Text) -> Grid | Text:
    if isinstance(block, Text):
        return replace(block, text=_shown(block.text)) if _ANY_SIGN.search(block.text) else block
    if all(cell.text.isascii() for row in block.rows for cell in row):
        return block
    return replace(block, rows=tuple(tuple(map(_with_doubt, row)) for row in block.rows))


def _with_doubt(cell: Cell) -> Cell:
    if _GARBLED.search(cell.text):
        cell = replace(cell, doubt=cell.doubt or _GARBLED_DOUBT)
    if not _ANY_SIGN.search(cell.text):
        return cell
    return replace(cell, text=_shown(cell.text), doubt=cell.doubt or _DOUBT)


def _shown(text: str) -> str:
    """Beside a figure the gap stays in sight, for it may be part of it. Beside a name it is an icon."""
    has_figure = any(map(str.isnumeric, text))
    return _SIGNS.sub(UNREAD if has_figure else "", text.replace(GUESSED, "")).strip()
