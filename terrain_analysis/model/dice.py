"""Dice, the rolls that a table prints, and what a modifier is worth."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil, inf

from terrain_analysis.model.errors import ChartError

DIE = re.compile(r"([1-9]?)[dD]([1-9]\d?|100)(?: ?\(0+-(?:9|99)\))?")
"""A game's die: ``d10``, ``2d6``, ``d66``, or ``d10(0-9)`` where the faces count from nought."""

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | {"≦": "≤", "≧": "≥", "⩽": "≤", "⩾": "≥", "…": "..."})
_MARKS = re.compile(r"\^\{[^}]*\}|[*†‡§¹²³⁰⁴-⁹]+")
_NUMBER = r"[+-]?\d{1,3}"
_RANGE = re.compile(rf"({_NUMBER})(?: ?(?:-|\.{{2,3}}|to|thru|through|bis|à|a|~) ?({_NUMBER}))?")
_OR = "(?:or|and|&|ou|et|oder|und|o|y)"
OR_LESS = rf"{_OR} ?(?:less|lower|worse|below|under|fewer|moins|weniger|menos|-)"
OR_MORE = rf"{_OR} ?(?:more|higher|greater|better|above|over|up|plus|mehr|höher|más|\+)"
_AT_MOST = re.compile(
    rf"(?:≤|<=|=<|up to|at most|bis|jusqu'à) ?({_NUMBER})"
    rf"|({_NUMBER}) ?(?:-|\(-\)|{OR_LESS})"
)
_AT_LEAST = re.compile(
    rf"(?:≥|>=|=>|at least|ab|dès) ?({_NUMBER})"
    rf"|({_NUMBER}) ?(?:\+|\(\+\)|{OR_MORE})"
)
_BELOW = re.compile(rf"(?:<|less than|under|below) ?({_NUMBER})")
_ABOVE = re.compile(rf"(?:>|more than|greater than|over|above) ?({_NUMBER})")


@dataclass(frozen=True)
class Dice:
    name: str
    ways: tuple[tuple[int, int], ...]
    """Each roll, from the lowest up, with the number of ways in which it falls."""

    @property
    def faces(self) -> list[int]:
        return [roll for roll, _ in self.ways]

    def chances(self, modifier: int = 0) -> dict[int, Fraction]:
        total = sum(ways for _, ways in self.ways)
        return {self.add(roll, modifier): Fraction(ways, total) for roll, ways in self.ways}

    def add(self, roll: int, modifier: int) -> int:
        """Tens and units count in sixes: on d66, 16 + 1 is 21."""
        if self.name != "d66":
            return roll + modifier
        tens, units = divmod(roll // 10 * 6 + roll % 10 - 1 + modifier, 6)
        return tens * 10 + units + 1

    def can_show(self, roll: int) -> bool:
        """Whether some modifier leads to this roll."""
        return self.name != "d66" or 1 <= roll % 10 <= 6


def dice_named(name: object) -> Dice:
    written = re.sub(r"\s", "", name).translate(_DASHES).lower() if isinstance(name, str) else ""
    found = DIE.fullmatch(written.replace("d%", "d100"))
    if not found or found[2] == "1":
        raise ChartError(f"{name!r} is not a die. Write it as 1d6, 2d6, 1d10, d10(0-9), d66 or d100.")
    count, sides = int(found[1] or 1), int(found[2])
    if sides == 66:
        return Dice("d66", tuple((10 * tens + units, 1) for tens in range(1, 7) for units in range(1, 7)))
    if "(" in written:
        name = f"{count if count > 1 else ''}d{sides}(0-{sides - 1})"
        return Dice(name, tuple(enumerate(_ways(count, sides))))
    return Dice("d100" if sides == 100 else f"{count}d{sides}", tuple(enumerate(_ways(count, sides), count)))


def die_swing(die: str | None, modifier: Fraction) -> Fraction | None:
    """The most that the modifier can change the chance of a result. None where the dice are not known."""
    if modifier == 0:
        return Fraction(0)
    if not (dice := DIE.fullmatch(die or "")):
        return None
    sides = 36 if dice[2] == "66" else int(dice[2])
    ways, width = _ways(int(dice[1] or 1), sides), ceil(abs(modifier))
    return Fraction(max(sum(ways[start : start + width]) for start in range(len(ways))), sum(ways))


@cache
def _ways(count: int, faces: int) -> list[int]:
    """In how many ways each total can be rolled, from the lowest up."""
    ways = [1]
    for _ in range(count):
        ways = [sum(ways[max(0, total - faces + 1) : total + 1]) for total in range(len(ways) + faces - 1)]
    return ways


@dataclass(frozen=True)
class Rolls:
    """The rolls of a label such as ``4-6``, ``1, 3`` or ``7+``. An open end is infinite."""

    ranges: tuple[tuple[float, float], ...]

    def __contains__(self, roll: float) -> bool:
        return any(low <= roll <= high for low, high in self.ranges)

    @property
    def low(self) -> float:
        return min(low for low, _ in self.ranges)

    @property
    def high(self) -> float:
        return max(high for _, high in self.ranges)

    @property
    def figures(self) -> list[int]:
        """The ends that are not open."""
        return [int(end) for ends in self.ranges for end in ends if abs(end) != inf]

    def overlaps(self, other: "Rolls") -> bool:
        return any(a <= d and c <= b for a, b in self.ranges for c, d in other.ranges)


def plain_label(text: str) -> str:
    """A heading or roll in lower case, with one kind of dash and of space, and without footnote marks."""
    return " ".join(_MARKS.sub("", text).translate(_DASHES).casefold().split())


def label_key(text: str) -> str:
    """What two spellings of one label share. Signs count, so that +1 is not -1."""
    return plain_label(text).replace(" ", "")


@lru_cache(maxsize=8192)
def parse_rolls(text: str) -> Rolls | None:
    """None unless the whole text is rolls."""
    plain = re.sub(r"\((or \w+)\)", r"\1", plain_label(text))
    if not plain or len(plain) > 40:
        return None
    if whole := _one_range(plain):
        return Rolls((whole,))
    parts = [_one_range(part) for part in re.split(rf" ?(?:, or|,|;|&| {_OR} ) ?", plain)]
    return Rolls(tuple(part for part in parts if part)) if all(parts) else None


def _one_range(text: str) -> tuple[float, float] | None:
    if found := _RANGE.fullmatch(text):
        low, high = int(found[1]), int(found[2] or found[1])
        if low > 0 and found[2] in ("0", "00"):
            high = 10 ** len(found[2])  # "8-0" on a ten-sided die, "96-00" on two.
        elif high < low <= 0:
            low, high = high, low
        return (low, high) if low <= high else None
    if found := _AT_MOST.fullmatch(text):
        return -inf, int(found[1] or found[2])
    if found := _AT_LEAST.fullmatch(text):
        return int(found[1] or found[2]), inf
    if found := _BELOW.fullmatch(text):
        return -inf, int(found[1]) - 1
    return (int(found[1]) + 1, inf) if (found := _ABOVE.fullmatch(text)) else None


def ends_of(rolls: Iterable[Rolls]) -> tuple[float, float]:
    every = list(rolls)
    return min(each.low for each in every), max(each.high for each in every)
