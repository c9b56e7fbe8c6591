"""Whether a date, month or turn that is asked for falls in a period that a weather table prints."""

import re

from terrain_analysis.model.dice import parse_rolls, plain_label
from terrain_analysis.model.dice_tables.words import month_numbers, pattern

_DAYS_IN_A_MONTH = 31
_TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")


def turn_number(text: str) -> int | None:
    """7, from ``7`` or ``Turn 7``."""
    figure = pattern("headings", "turn").sub("", plain_label(text)).strip()
    return int(figure) if figure.isdecimal() else None


def has_turn(label: str, turn: int) -> bool:
    rolls = parse_rolls(pattern("headings", "turn").sub("", plain_label(label)))
    return rolls is not None and turn in rolls


def days_of(text: str) -> set[tuple[int, int]]:
    """Each month and day of ``October 15-29``, ``July-Oct``, ``Mar/Apr`` or ``20 Nov to 5 Dec``.

    Empty where the text holds anything else.
    """
    months = month_numbers()
    words = [word for word in _TOKEN.findall(plain_label(text)) if word not in (".", "st", "nd", "rd", "th")]
    shape = "".join(
        "M" if w in months else "d" if w.isdecimal() and len(w) < 3 else _LINKS.get(w, "?") for w in words
    )
    m = [months[word] for word in words if word in months]
    d = [int(word) for word in words if word.isdecimal()]
    if re.fullmatch(r"M(,M)*", shape):
        return {day for month in m for day in _between((month, 1), (month, _DAYS_IN_A_MONTH))}
    if shape == "M-M":
        return _between((m[0], 1), (m[1], _DAYS_IN_A_MONTH))
    if shape in ("Md", "dM", "Md-d", "d-dM", "Md-Md", "dM-dM") and all(1 <= n <= _DAYS_IN_A_MONTH for n in d):
        return _between((m[0], d[0]), (m[-1], d[-1]))
    return set()


_LINKS = {
    "-": "-",
    "to": "-",
    "through": "-",
    "thru": "-",
    ",": ",",
    "/": ",",
    "&": ",",
    "and": ",",
    "or": ",",
}


def _between(first: tuple[int, int], last: tuple[int, int]) -> set[tuple[int, int]]:
    year = [(month, day) for month in range(1, 13) for day in range(1, _DAYS_IN_A_MONTH + 1)]
    if first <= last:
        return {day for day in year if first <= day <= last}
    return {day for day in year if day >= first or day <= last}
