"""What a modifier is worth on a game's dice."""

import re
from fractions import Fraction
from functools import cache
from math import ceil

DIE = re.compile(r"([1-9]?)[dD]([1-9]\d?|100)")


def die_swing(die: str | None, modifier: Fraction) -> Fraction | None:
    """The most that the modifier can change the chance of a result. None where the dice are not known."""
    if modifier == 0:
        return Fraction(0)
    if not (dice := DIE.fullmatch(die or "")):
        return None
    ways, width = _ways(int(dice[1] or 1), int(dice[2])), ceil(abs(modifier))
    return Fraction(max(sum(ways[start : start + width]) for start in range(len(ways))), sum(ways))


@cache
def _ways(count: int, faces: int) -> list[int]:
    """In how many ways each total can be rolled, from the lowest up."""
    ways = [1]
    for _ in range(count):
        ways = [sum(ways[max(0, total - faces + 1) : total + 1]) for total in range(len(ways) + faces - 1)]
    return ways
