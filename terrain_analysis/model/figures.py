"""Figures as exact fractions, and as a chart would print them."""

from fractions import Fraction
from functools import lru_cache

_GLYPHS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
}


@lru_cache(maxsize=4096)
def exact(value: float | Fraction) -> Fraction:
    """The small fraction that a stored float stands for, so that three thirds are exactly 1."""
    return Fraction(value).limit_denominator(10_000)


@lru_cache(maxsize=4096)
def figure(value: float | Fraction, *, signed: bool = False) -> str:
    """``1½``, ``⅓``, ``+2`` or ``0.4``."""
    size = abs(exact(value))
    whole, part = divmod(size, 1)
    digits = f"{whole or ''}{_GLYPHS[part]}" if part in _GLYPHS else f"{round(float(size), 3):g}"
    return ("-" if value < 0 else "+" if signed else "") + digits
