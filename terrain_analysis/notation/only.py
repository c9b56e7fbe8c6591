"""Cells that open a terrain only to some units, or only by road or bridge."""

from collections.abc import Sequence
from dataclasses import replace

from terrain_analysis.notation.claims import Claim
from terrain_analysis.notation.grammar import Token
from terrain_analysis.notation.words import ground_of, roles_in

_OFF_ROAD = (
    "only_some_units",
    "keeps some units to roads or crossings; elsewhere it was taken as prohibited",
)


def only_for_some(claim: Claim, table: str) -> bool:
    """Infantry only; only at a bridge."""
    roles = {*roles_in(claim.words), *claim.roles}
    if "only" not in roles or "topic" in roles:
        return False
    if table == "movement":
        terse = claim.roles in (("word", "only"), ("only", "word"), ("ground", "only"))
        return terse or "unit" in roles or "route" in ground_of(claim.words)
    if claim.head is None and {"attacker", "across"} <= roles and "route" in ground_of(claim.words):
        return "negation" not in roles
    harmless = {"group", "or", "and", "permit", "attacker", "across", "filler"}
    return claim.head is None and set(claim.roles) - harmless == {"unit", "only"}


def confined(claims: Sequence[Claim]) -> list[Claim]:
    """Spell out the movement remarks "Tanks only by road", and "Infantry only" before a cost."""
    found: list[Claim] = []
    limit: Claim | None = None
    for claim in claims:
        units = tuple((name, None) for name in claim.named)
        if claim.head is None and only_for_some(claim, "movement"):
            if not (units and "route" in ground_of(claim.words)):
                limit = None if found else claim
            elif not claim.says("negation") and claim.roles.index("unit") < _place_of_only(claim):
                barred = Token("prohibited", claim.words, 0, 0)
                claim = replace(claim, head=barred, units=units, doubt=_OFF_ROAD, detail=claim.words)
        elif limit and claim.head and claim.head.role != "prohibited" and not claim.qualified:
            whom = tuple((name, None) for name in limit.named)
            claim = replace(claim, units=whom) if whom else replace(claim, conditions=(limit.words,))
        found.append(claim)
    return found


def _place_of_only(claim: Claim) -> int:
    return claim.roles.index("only") if claim.says("only") else len(claim.roles)
