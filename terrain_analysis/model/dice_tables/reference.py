"""The results table on which a game of odds is measured when its own is not known."""

from terrain_analysis.model.dice import dice_named
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.table import Column, Entry

_ODDS = ("1:3", "1:2", "1:1", "2:1", "3:1", "4:1", "5:1", "6:1")
_ROLLS = range(-5, 13)
_NOTES = (
    "AE = attacker eliminated",
    "AR = attacker retreats",
    "DR = defender retreats",
    "DE = defender eliminated",
    "Odds above 6:1 are treated as 6:1. Odds below 1:3 are treated as 1:3.",
)


def _result(score: int) -> str:
    return "AE" if score <= 3 else "AR" if score <= 6 else "DR" if score <= 9 else "DE"


REFERENCE = ResultsTable(
    title="the reference table",
    dice=dice_named("1d6"),
    die_inferred=False,
    heading_rows=("",),
    body=tuple(
        Column((odds,), tuple(Entry(str(roll), _result(roll + place), "") for roll in _ROLLS))
        for place, odds in enumerate(_ODDS)
    ),
    notes=_NOTES,
)
"""Each column is worth one face of the die: 1:1 succeeds twice in six, and 3:1 four times."""

REFERENCE_IN_WORDS = "1:1 succeeds a third of the time, 3:1 two thirds, and each column adds a sixth"
