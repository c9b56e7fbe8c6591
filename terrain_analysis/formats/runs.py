"""The text of one cell or paragraph, written as ``Cell.text`` asks."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Literal
from unicodedata import normalize

Position = Literal["plain", "raised", "lowered", "struck"]
Run = tuple[str, Position]

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff\ud800-\udfff]"
)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_NUMERATOR = re.compile(r"(\d?)\^\{(\d{1,3})\} ?(?:⁄|/(?= ?\x00)) ?\x00?(?=\d)")


def tidy(text: str) -> str:
    """Without what cannot be seen or stored, with single spaces, and with no empty lines."""
    if not text.isascii():
        text = normalize("NFC", text).translate(_LIGATURES)
    if text.isprintable():
        return " ".join(text.split())
    text = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def join_runs(runs: Iterable[Run]) -> str:
    """Struck-out runs are gone and raised ones are ``^{..}``, but raised 1, slash, lowered 2 is 1/2."""
    pieces = []
    for position, group in groupby(runs, key=lambda run: run[1]):
        text = "".join(run[0] for run in group)
        if position == "raised" and text.strip():
            lead, trail = text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]
            pieces.append(f"{lead}^{{{' '.join(text.split())}}}{trail}")
        elif position == "lowered":
            pieces.append("\x00" + text)
        elif position != "struck":
            pieces.append(text)
    text = "".join(pieces)
    if "^{" in text:
        text = _NUMERATOR.sub(lambda found: f"{found[1]}{' ' if found[1] else ''}{found[2]}/", text)
    if "\x00" in text:
        # A lowered mark must no more run into its figure than a raised one.
        text = re.sub(r"(?<=\d)\x00(\d+)", r"^{\1}", text)
    return tidy(text)
