"""Footnote sentences to rules. docs/footnotes.md has the grammar.

``notes`` cuts the notes into sentences, ``tokens`` and ``lexicons`` tag their words, and ``phrases`` joins
those. ``parse`` divides a sentence into clauses, which ``scopes`` and ``actions`` read. ``cases`` and
``rules`` fit a clause to the chart, and ``apply`` puts the result into the tables.
"""

from terrain_analysis.notation.sentences.apply import (
    FINDINGS,
    adopt_notes,
    apply_notes,
    decide,
    leave_to_profile,
)
from terrain_analysis.notation.sentences.headings import is_same_name, plain_unit_classes
from terrain_analysis.notation.sentences.profile_rules import checksum

__all__ = [
    "FINDINGS",
    "adopt_notes",
    "apply_notes",
    "checksum",
    "decide",
    "is_same_name",
    "leave_to_profile",
    "plain_unit_classes",
]
