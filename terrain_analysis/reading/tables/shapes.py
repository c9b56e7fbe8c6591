"""What a cell looks like before anything is known of its column."""

import re
from functools import lru_cache
from typing import NamedTuple

from terrain_analysis.notation import Legend, is_value, roles_in
from terrain_analysis.reading.tables.words import LONGEST_LABEL, cell_is, is_terrain

_FIGURES = {
    "shift": re.compile(r"[-+]?\d ?[LR](?![a-z]{2})|[LR]\d\b|\d? ?[←→]"),
    "percent": re.compile(r"[-+−–]? ?\d[\d.,]* ?%"),
    "factor": re.compile(r"\[?[x×] ?[\d.½⅓¼]|[\d.]+ ?[x×](?!\w)"),
    "minus": re.compile(r"[-−–] ?[\d½]"),
    "plus": re.compile(r"\+ ?[\d½⅓¼]"),
    "zero": re.compile(r"±?0(?![\d.,])"),
    "plain": re.compile(r"\*?(?:\d{1,3}(?![\d:]|-\d+$)|[.]\d|[½⅓¼¾⅔])"),
}
_NUMBER = re.compile(r"(\d+(?:\.\d+)?)(?:/([1-9]))?")
_FRACTIONS = {"½": 1 / 2, "⅓": 1 / 3, "¼": 1 / 4, "¾": 3 / 4, "⅔": 2 / 3}
_SYMBOLS = {
    "prohibited": "barred",
    "no_effect": "nothing",
    "other_terrain": "other_terrain",
    "all": "barred",
    "halt": "barred",
}
_MOVEMENT_WORDS = frozenset({"points", "allowance", "cost", "move", "speed", "halt"})
_COMBAT_WORDS = frozenset({"drm", "column", "attacker", "defender", "left", "right", "strength", "mode"})
_LETTERS = re.compile(r"[^\W\d_]{2}")
_LONGEST_NAME = 7


class Look(NamedTuple):
    shape: str
    """A key of _FIGURES, or barred, nothing, other_terrain, symbol, answer, words or prose."""
    is_value: bool
    """Short notation, and no name, heading or sentence."""
    is_name: bool
    says: str | None
    """The role that its own words name: "2 MP", "-1 DRM"."""
    cost: float | None
    """The figure, where that could be a cost."""


def role_named(roles: tuple[str, ...]) -> str | None:
    """Movement or combat, where a text's words speak of only one of them."""
    moves, fights = not _MOVEMENT_WORDS.isdisjoint(roles), not _COMBAT_WORDS.isdisjoint(roles)
    return None if moves == fights else "movement" if moves else "combat"


@lru_cache(maxsize=16384)
def look(text: str, legend: Legend) -> Look:
    text = text[: 2 * LONGEST_LABEL]
    roles = roles_in(text)
    value = bool(text) and is_value(text, legend)
    shape = next((name for name, pattern in _FIGURES.items() if pattern.match(text)), None)
    if shape is None and cell_is(text.rstrip("*"), "answers"):
        shape = "answer"
    elif shape is None and value:
        role = legend.senses[text].role if text in legend.senses else "".join(roles[:1])
        shape = _SYMBOLS.get(role, "symbol")
    elif shape is None:
        shape = "prose" if len(text.split()) > _LONGEST_NAME or text.endswith(".") else "words"
    wordy = len(text) < LONGEST_LABEL and _LETTERS.search(text) is not None
    is_name = wordy and (is_terrain(text) or not value)
    return Look(shape, value, is_name, role_named(roles), _cost(text) if shape == "plain" else None)


def _cost(text: str) -> float | None:
    found = _NUMBER.match(text)
    if found is None:
        return _FRACTIONS.get(text[0])
    # 2/4 is more often two costs than a fraction.
    return float(found[1]) / (int(found[2]) if found[2] and found[1] == "1" else 1)


def spelled_out(key: str, legend: Legend) -> str:
    """What the legend says that an abbreviated heading stands for."""
    if not 1 < len(key) < 8:
        return ""
    pattern = re.compile(rf"(?<!\S){re.escape(key)}(?: ?[=:] ?| - )([^;,.(=]+)")
    return next((found[1] for line in legend.sentences if (found := pattern.search(line))), "")
