"""Look-ups in data/vocabulary/dice.toml."""

import re
from functools import cache

from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.vocabulary import vocabulary


@cache
def pattern(section: str, name: str) -> re.Pattern[str]:
    """Matches any word of a list, in folded text."""
    words = listed(" ".join(vocabulary("dice")[section][name].split()))
    return re.compile(rf"\b(?:{'|'.join(word.replace('*', '[a-z]*') for word in words)})\b")


def says(text: str, section: str, name: str) -> bool:
    return pattern(section, name).search(fold(text)) is not None


def is_only(text: str, section: str, name: str) -> bool:
    return pattern(section, name).fullmatch(fold(text)) is not None


@cache
def month_numbers() -> dict[str, int]:
    months = vocabulary("dice")["calendar"]["months"]
    return {name: number for number, names in enumerate(months, 1) for name in listed(names)}


def names_time_of_year(text: str) -> bool:
    return says(text, "calendar", "seasons") or any(word in month_numbers() for word in fold(text).split())
