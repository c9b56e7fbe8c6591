"""The results table on which a game of odds is measured when its own is not known."""

from terrain_analysis.model.dice import dice_named
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.table import Column, Entry

_COLUMNS = {
    "1:3": "AE AE AE AR AR AR",
    "1:2": "AE AE AR AR AR DR",
    "1:1": "AE AR AR AR DR DR",
    "2:1": "AR AR AR DR DR DR",
    "3:1": "AR AR DR DR DR DE",
    "4:1": "AR DR DR DR DE DE",
    "5:1": "DR DR DR DE DE DE",
    "6:1": "DR DR DE DE DE DE",
}
_NOTES = (
    "AE = attacker eliminated",
    "AR = attacker retreats",
    "DR = defender retreats",
    "DE = defender eliminated",
    "Odds above 6:1 use the 6:1 column, and odds below 1:3 use the 1:3 column.",
)

REFERENCE = ResultsTable(
    title="the reference table",
    dice=dice_named("1d6"),
    die_inferred=False,
    heading_rows=("",),
    body=tuple(
        Column((odds,), tuple(Entry(str(roll), result, "") for roll, result in enumerate(results.split(), 1)))
        for odds, results in _COLUMNS.items()
    ),
    notes=_NOTES,
)
"""Each column is worth one face of the die: 1:1 succeeds twice in six, and 3:1 four times."""

REFERENCE_IN_WORDS = "one die, on which 1:1 succeeds 2 times in 6, 3:1 4 times in 6, and each column once more"
