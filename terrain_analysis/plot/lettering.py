"""Measuring and fitting text without drawing it, in points."""

from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

import matplotlib
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.textpath import text_to_path

from terrain_analysis.plot.style import BODY

# Hinting widens small text a little at screen resolutions.
_SLACK = 1.05
_EAST_ASIAN = ("Noto Sans CJK JP", "Yu Gothic", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS")
_FACES: dict[tuple[str, ...], tuple[str, ...]] = {}


@cache
def _east_asian() -> list[str]:
    installed = set(fontManager.get_font_names())
    return [name for name in _EAST_ASIAN if name in installed]


def families() -> tuple[str, ...]:
    """The style's typeface, and then others for the letters that it lacks."""
    rc: Any = matplotlib.rcParams
    named = rc["font.family"]
    settings = (*named, *rc.get(f"font.{named[0]}", ()))
    if settings not in _FACES:
        own = get_font(findfont(FontProperties())).family_name
        _FACES[settings] = tuple(dict.fromkeys([own, "DejaVu Sans", *_east_asian()]))
    return _FACES[settings]


def font(size: float, bold: bool = False, italic: bool = False) -> FontProperties:
    return _font(families(), size, bold, italic)


@lru_cache(maxsize=256)
def _font(face: tuple[str, ...], size: float, bold: bool, italic: bool) -> FontProperties:
    return FontProperties(
        family=list(face),
        style="italic" if italic else "normal",
        weight="bold" if bold else "normal",
        size=size,
    )


@cache
def _advance(face: tuple[str, ...], letter: str, bold: bool) -> float:
    # Between two bars, because the width of a lone letter is that of its ink.
    with_letter, without = (
        text_to_path.get_text_width_height_descent(text, _font(face, 100, bold, False), ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return (with_letter - without) / 100


@lru_cache(maxsize=16384)
def _ems(face: tuple[str, ...], text: str, bold: bool) -> float:
    return sum(_advance(face, letter, bold) for letter in text) * _SLACK


def width(text: str, size: float = BODY, bold: bool = False) -> float:
    return _ems(families(), text, bold) * size


def wrap(text: str, room: float, size: float = BODY, bold: bool = False, most: int = 99) -> tuple[str, ...]:
    """Lines no wider than ``room``. Text that needs more than ``most`` of them ends in an ellipsis."""
    return _wrap(families(), text, room / size, bold, most)


@lru_cache(maxsize=4096)
def _wrap(face: tuple[str, ...], text: str, room: float, bold: bool, most: int) -> tuple[str, ...]:
    def start(word: str, room: float) -> str:
        ends = accumulate(_ems(face, letter, bold) for letter in word)
        return word[: max(1, sum(end <= room for end in ends))]

    lines: list[str] = []
    used = room
    for word in "".join(letter if letter.isprintable() else " " for letter in text).split():
        if (used := used + _ems(face, f" {word}", bold)) <= room:
            lines[-1] += f" {word}"
            continue
        while _ems(face, word, bold) > room and len(word) > 1 and len(lines) <= most:
            lines.append(start(word, room))
            word = word[len(lines[-1]) :]
        lines.append(word)
        used = _ems(face, word, bold)
    if len(lines) > most:
        rest = " ".join(lines[most - 1 : most + 1])
        lines[most - 1 :] = [start(rest, room - _ems(face, "…", bold)).rstrip(" ,;") + "…"]
    return tuple(lines) or ("",)


def fit(text: str, room: float, size: float = BODY, bold: bool = False) -> str:
    return wrap(text, room, size, bold, 1)[0]
