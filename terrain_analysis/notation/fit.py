"""How well some words would do as one whole cell, for cutting text that has lost its columns."""

import re
from functools import lru_cache

from terrain_analysis.notation.cell import read_cell
from terrain_analysis.notation.grammar import tidy
from terrain_analysis.notation.legend import Legend
from terrain_analysis.notation.words import roles_in

_FOREIGN = {
    "movement": frozenset({"attacker", "defender", "column", "drm", "left", "right"}),
    "combat": frozenset({"points", "allowance", "cost"}),
}
_LEADS_ON = frozenset({"if", "except", "against", "as", "and", "or", "see", "add", "subtract", "divided"})
_PARTED = re.compile(r"[;,.:/(\[]| (?:and|or|but) ")
_LARGEST_BARE = 4
_SHIFT = re.compile(r"\b(?:\d[LR]|[LR]\d)\b")


@lru_cache(maxsize=8192)
def awkwardness(text: str, table: str, legend: Legend) -> int | None:
    """0 for a cell that is fully understood, more for each part that is not, and None if it is no cell."""
    last = text.rpartition(" ")[2]
    if last.endswith((",", ";", ":", "/")) or (last.isalpha() and set(roles_in(last)) <= _LEADS_ON):
        return None
    claims = read_cell(tidy(text), table, legend)
    if not claims or (table == "movement" and _SHIFT.search(text)):
        return None
    if any(
        (claim.head or claim is claims[0]) and _FOREIGN[table].intersection(claim.roles) for claim in claims
    ):
        return None
    stated = [claim for claim in claims if claim.head]
    # Two effects with nothing between them are two cells, unless each has its unit.
    if sum(not claim.qualified for claim in stated) > 1 + len(_PARTED.findall(text)):
        return None
    if not stated and not text[0].isupper():
        return None
    if table == "combat" and text.isdecimal() and int(text) > _LARGEST_BARE:
        return 2
    remarks = 2 * (not stated) + (len(claims) - len(stated) > 0)
    return remarks + 2 * sum(claim.doubt is not None for claim in stated)
