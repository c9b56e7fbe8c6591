"""Cell notation: from the text of a chart's cells, and its legend, to effects."""

from terrain_analysis.notation.column import read_column
from terrain_analysis.notation.effect import Column, Effect, Entry, Sharers
from terrain_analysis.notation.legend import Legend, read_legend, split_note
from terrain_analysis.notation.qualifiers import fill_qualifiers
from terrain_analysis.notation.shapes import is_value, split_marks, split_stack
from terrain_analysis.notation.words import ground_of, phrase_at, roles_in

__all__ = [
    "Column",
    "Effect",
    "Entry",
    "Legend",
    "Sharers",
    "fill_qualifiers",
    "ground_of",
    "is_value",
    "phrase_at",
    "read_column",
    "read_legend",
    "roles_in",
    "split_marks",
    "split_note",
    "split_stack",
]
