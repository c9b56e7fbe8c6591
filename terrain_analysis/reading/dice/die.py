"""Which dice a table is for."""

import re
from collections.abc import Iterable

from terrain_analysis.model.dice import Dice, Rolls, dice_named, ends_of, parse_rolls, plain_label
from terrain_analysis.reading.dice.block import Block

# The commoner first. A table that runs a little past 1 to 6 is for a modified d6, and seldom for a d8.
_USUAL = ("1d6", "2d6", "1d10", "d10(0-9)", "3d6", "1d20", "2d10", "d66", "d100", "d100(0-99)")
_WRITTEN = re.compile(r"\b([1-9]?)[dw](4|6|8|10|12|20|66|100)\b")
_SIDES = {"six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}
_COUNTS = {"one": 1, "a": 1, "single": 1, "two": 2, "three": 3}
_IN_WORDS = re.compile(r"\b(one|a|single|two|three|[123]) (?:(\w+)[- ]sided )?di(?:e|ce)\b(?! roll modifier)")


def rolls_of(block: Block) -> list[Rolls]:
    labels = dict.fromkeys(entry.rolls for entries in block.entries for entry in entries)
    return [rolls for label in labels if (rolls := parse_rolls(label))]


def covers(rolls: list[Rolls], dice: Dice) -> bool:
    low, high = ends_of(rolls)
    return low <= dice.faces[0] and dice.faces[-1] <= high


def overhang(rolls: list[Rolls], dice: Dice) -> int:
    """How far the printed figures run past the die's faces, or stop short of them."""
    figures = [figure for each in rolls for figure in each.figures]
    return abs(min(figures) - dice.faces[0]) + abs(max(figures) - dice.faces[-1])


def as_printed(rolls: list[Rolls], dice: Dice) -> Dice:
    """A ten-sided die reads 0 to 9 on a table that runs from 0 and stops at 9."""
    from_nought = {"1d10": "d10(0-9)", "d100": "d100(0-99)"}.get(dice.name)
    if from_nought and not covers(rolls, dice) and covers(rolls, dice_named(from_nought)):
        return dice_named(from_nought)
    return dice


def stated_dice(texts: Iterable[str], rolls: list[Rolls]) -> Dice | None:
    """The one kind of dice that the table's words name and that its rolls allow."""
    text = plain_label(" . ".join(texts))
    names = [f"{count}d{sides}" for count, sides in _WRITTEN.findall(text)]
    for count, sides in _IN_WORDS.findall(text):
        faces = _SIDES.get(sides, sides if sides.isdecimal() else 6)
        name = f"{_COUNTS.get(count, count)}d{faces}"
        # "One die" does not say of how many sides.
        if (sides and 1 < int(faces) <= 100) or (not sides and likeliest_dice(rolls).name == name):
            names.append(name)
    if re.search(r"\btens\b", text):
        names = ["d66" if _counts_in_sixes(rolls) else "d100"]
    if re.search(r"\b0 ?(?:-|to) ?9\b|\b0 (?:is|=|counts as|is read as) (?:0|zero)\b", text):
        names = [name.replace("1d10", "d10").replace("d10", "d10(0-9)") for name in names]
    fitting = {dice for name in names if covers(rolls, dice := as_printed(rolls, dice_named(name)))}
    return fitting.pop() if len(fitting) == 1 else None


def is_ambiguous(rolls: list[Rolls], dice: Dice) -> bool:
    """Whether "d10" could as well read 0 to 9 on this table."""
    return dice.name == "1d10" and any(0 in each.figures for each in rolls)


def likeliest_dice(rolls: list[Rolls]) -> Dice:
    if _counts_in_sixes(rolls):
        return dice_named("d66")
    usual = [dice_named(name) for name in _USUAL if name != "d66"]
    return min(usual, key=lambda dice: overhang(rolls, dice) + 2.5 * (not covers(rolls, dice)))


def _counts_in_sixes(rolls: list[Rolls]) -> bool:
    figures = [figure for each in rolls for figure in each.figures]
    return 40 < max(figures) < 90 and all(1 <= figure % 10 <= 6 for figure in figures if figure > 10)
