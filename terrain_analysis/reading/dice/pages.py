"""How much a page of a rulebook, or a chart's title in a module, looks like a dice table. 1 is enough."""

import re
from collections.abc import Callable

from terrain_analysis.model.dice_tables.words import says

_LONGEST_TITLE = 60
_ODDS = re.compile(r"(?<![\d.])(?:1 ?[:–-] ?\d|\d\d? ?[:–-] ?1)(?![\d.])")
_ROLL_LINE = re.compile(r"^\W?\d\d?\b.{0,100}$", re.MULTILINE)
_ENOUGH_ODDS, _ENOUGH_ROLLS = 5, 12


def _titles(text: str) -> list[str]:
    return [line for line in text.splitlines() if len(line) < _LONGEST_TITLE]


def _rolls(text: str) -> float:
    return min(len(_ROLL_LINE.findall(text)) / _ENOUGH_ROLLS, 0.5)


def _results(text: str) -> float:
    """Rules name the table often, but only the table has a row of odds."""
    titled = any(says(line, "headings", "results_title") for line in _titles(text))
    if "\n" not in text.strip():
        return float(titled)
    in_a_row = max(len(_ODDS.findall(line)) for line in text.splitlines())
    return in_a_row / _ENOUGH_ODDS + 0.5 * titled + _rolls(text)


def _weather(text: str) -> float:
    titled = any(says(line, "headings", "weather_title") for line in _titles(text))
    if "\n" not in text.strip():
        return float(titled)
    return titled * (0.6 + _rolls(text) + 0.4 * any(says(line, "headings", "die") for line in _titles(text)))


RANKS: dict[str, Callable[[str], float]] = {"results": _results, "weather": _weather}
