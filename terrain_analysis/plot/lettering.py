"""Measuring and fitting text without drawing it, in points."""

from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

from terrain_analysis.plot.style import BODY

# Hinting widens small text a little at screen resolutions.
_SLACK = 1.05
_EAST_ASIAN = ("Noto Sans CJK JP", "Yu Gothic", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS")


@cache
def _families() -> list[str]:
    """The face that comes with matplotlib, so that layouts agree everywhere; then others for its gaps."""
    installed = set(fontManager.get_font_names())
    return ["DejaVu Sans", *(name for name in _EAST_ASIAN if name in installed)]


@cache
def font(size: float, bold: bool = False, italic: bool = False) -> FontProperties:
    return FontProperties(
        family=_families(),
        style="oblique" if italic else "normal",
        weight="bold" if bold else "normal",
        stretch="normal",
        size=size,
    )


@cache
def _advance(letter: str, bold: bool) -> float:
    # Between two bars, because the width of a lone letter is that of its ink.
    with_letter, without = (
        text_to_path.get_text_width_height_descent(text, font(100, bold), ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return (with_letter - without) / 100


@lru_cache(maxsize=16384)
def width(text: str, size: float = BODY, bold: bool = False) -> float:
    return sum(_advance(letter, bold) for letter in text) * size * _SLACK


@lru_cache(maxsize=4096)
def wrap(text: str, room: float, size: float = BODY, bold: bool = False, most: int = 99) -> tuple[str, ...]:
    """Lines no wider than ``room``. Text that needs more than ``most`` of them ends in an ellipsis."""
    lines: list[str] = []
    used = room
    for word in "".join(letter if letter.isprintable() else " " for letter in text).split():
        if (used := used + width(f" {word}", size, bold)) <= room:
            lines[-1] += f" {word}"
            continue
        while width(word, size, bold) > room and len(word) > 1 and len(lines) <= most:
            lines.append(_start(word, room, size, bold))
            word = word[len(lines[-1]) :]
        lines.append(word)
        used = width(word, size, bold)
    if len(lines) > most:
        rest = " ".join(lines[most - 1 : most + 1])
        lines[most - 1 :] = [_start(rest, room - width("…", size, bold), size, bold).rstrip(" ,;") + "…"]
    return tuple(lines) or ("",)


def fit(text: str, room: float, size: float = BODY, bold: bool = False) -> str:
    return wrap(text, room, size, bold, 1)[0]


def _start(text: str, room: float, size: float, bold: bool) -> str:
    used = 0.0
    for count, letter in enumerate(text):
        if (used := used + width(letter, size, bold)) > room:
            return text[: max(count, 1)]
    return text
