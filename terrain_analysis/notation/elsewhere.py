"""Figures that hold only in some other terrain, as a trail's "1 in clear, 2 in woods"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from terrain_analysis.notation.claims import BRACKETS, Claim
from terrain_analysis.notation.words import ground_of

_AFTER = re.compile(r"\b(?:in|into|on|from|through|for) (?:an? |the )?[^\W\d_]\D*", re.IGNORECASE)
_THE_REST = re.compile(r"\b(?:in|on|through|for) (?:all |any )?other terrains?$", re.IGNORECASE)
_HEXES = frozenset({"open", "slow"})


def by_terrain(claims: Sequence[Claim], terrain: str) -> Sequence[Claim]:
    """The claims, with each such terrain as a condition. One that holds "otherwise" comes first."""
    several = sum(claim.head is not None for claim in claims) > 1
    places = [_place(claim, terrain, several=several) for claim in claims]
    if not any(places):
        return _clear_as_terrain(claims)
    placed: list[Claim] = []
    listing = False
    for claim, place in zip(claims, places, strict=True):
        if listing and claim.head is None and set(claim.roles) <= {"ground", "or", "and"}:
            # The commas of "2 in woods, marsh or hills" have cut the list.
            placed[-1] = replace(placed[-1], conditions=(f"{placed[-1].conditions[0]} or {claim.words}",))
            continue
        placed.append(replace(claim, conditions=(place,)) if place else _the_rest(claim))
        listing = place is not None
    rest = next((c for c in placed if c.head and c.says("otherwise") and not c.qualified), None)
    return [rest, *(c for c in placed if c is not rest)] if places[0] and rest else placed


def _clear_as_terrain(claims: Sequence[Claim]) -> Sequence[Claim]:
    """Clear is a weather in "Clear: 1; Mud: 2", but not in "Clear: 1; Woods: 2"."""
    weathers = [name for claim in claims for name in claim.weathers]
    labels = [label for claim in claims for label in claim.worded if label not in claim.words]
    if not (weathers and all(map(_is_hex, weathers)) and any(map(_is_hex, labels))):
        return claims
    return [replace(claim, weathers=(), conditions=(*claim.weathers, *claim.conditions)) for claim in claims]


def _is_hex(words: str) -> bool:
    return frozenset() < ground_of(words) <= _HEXES


def _place(claim: Claim, terrain: str, *, several: bool) -> str | None:
    if claim.head is None or set(claim.worded) - set(BRACKETS):
        return None
    if not claim.says("ground") or claim.says("negation", "word"):
        return None
    if claim.says("other_terrain") and not several:
        return None
    if found := _AFTER.search(claim.words):
        words = found[0].split()
    elif several and claim.roles[:2] == ("ground", "number") and not claim.head.signed:
        words = claim.words.split()[:1]
    else:
        return None
    while words and not ground_of(words[-1]):
        words.pop()
    place = " ".join(words)
    # "2 in woods" only restates the row Woods, or the row Forest.
    restates = ground_of(place) & ground_of(terrain) and not claim.conditions
    return place if _is_hex(place) and not restates else None


def _the_rest(claim: Claim) -> Claim:
    """After a named terrain, "1 in other terrain" is a whole cost and adds nothing to that terrain."""
    if not _THE_REST.search(claim.words) or claim.says("and", "add", "times"):
        return claim
    return replace(claim, roles=tuple(role for role in claim.roles if role != "other_terrain"), conditions=())
