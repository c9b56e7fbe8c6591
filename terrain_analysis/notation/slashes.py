"""Whether 1/2 is a half, or a 1 and a 2."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from terrain_analysis.notation.claims import Doubt
from terrain_analysis.notation.effect import Column, Entry
from terrain_analysis.notation.words import ground_of

_FRACTION = re.compile(r"(?<![\d/x×])(?<![x×] )(?<!\d[ -])(1/[2-68]|2/[35]|3/[458]|5/[68])(?![\d/])")
_PAIR = re.compile(r"[+-]?(?:[\d.½]+|[A-Z]{1,3})\W?/[+-]?(?:[\d.½]+|[A-Z]{1,3})\W?")
_SINGLE = re.compile(r"\d+\W?")
_TWO_FIGURES = re.compile(r"(\d+)/(\d+)")
_TWO_FRACTIONS = re.compile(r"(1/[234])/(1/[234])")


class Slashes(NamedTuple):
    text: str
    """The cell, with spaces round each slash that parts two figures."""
    doubt: Doubt | None = None
    impossible: bool = False


def slashes(column: Column, texts: Sequence[str]) -> list[Slashes]:
    pairs = sum(bool(_PAIR.fullmatch(t)) and not _FRACTION.search(t) and t.upper() != "N/A" for t in texts)
    singles = sum(bool(_SINGLE.fullmatch(text)) for text in texts)
    paired = (bool(column.sharers.names) and column.sharers.between == "/") or (
        pairs > 1 and pairs >= singles
    )
    return [
        _read(text, entry, column, paired=paired, mixed=pairs > 1)
        for text, entry in zip(texts, column.entries, strict=True)
    ]


def _read(text: str, entry: Entry, column: Column, *, paired: bool, mixed: bool) -> Slashes:
    count, between = len(column.sharers.names), column.sharers.between
    parts = [part.strip() for part in text.split(None if between == " " else between)]
    if len(parts) == count and all(parts) and (between in "-, " or (between == "/" and count > 2)):
        return Slashes(" / ".join(parts))
    if "/" not in text:
        return Slashes(text)
    ground, moving = ground_of(entry.terrain), column.table == "movement"
    if _TWO_FRACTIONS.fullmatch(text) and count != 4:
        return Slashes(_TWO_FRACTIONS.sub(r"\1 / \2", text))
    if _FRACTION.search(text) and text.count("/") == 1:
        parted = text.replace("/", " / ")
        if paired and moving and "route" in ground:
            return Slashes(
                text, ("fraction_or_pair", "was taken as a fraction, although others here are pairs")
            )
        if paired:
            return Slashes(parted)
        if (
            moving
            and _FRACTION.match(text)
            and len(text) < 6
            and (ground == {"slow"} or (mixed and not ground & {"route", "place"}))
        ):
            return Slashes(
                parted, ("fraction_or_pair", "was taken as two figures, since it is cheap for a fraction")
            )
    figures = _TWO_FIGURES.fullmatch(text)
    if figures and not paired and not _FRACTION.fullmatch(text):
        doubt = ("fraction_or_pair", "was taken as two figures, although it may be a fraction")
        return Slashes(text, None if mixed else doubt, impossible=moving and not figures[2].strip("0"))
    return Slashes(text)
