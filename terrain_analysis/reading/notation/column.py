"""Reads the cells of a column together, since each tells something about the others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from terrain_analysis.model.names import fold
from terrain_analysis.reading.notation.cell import leading_costs, read_cell
from terrain_analysis.reading.notation.claims import Claim, Doubt
from terrain_analysis.reading.notation.combat import combat_meaning
from terrain_analysis.reading.notation.conventions import Conventions, conventions
from terrain_analysis.reading.notation.damaged import damage
from terrain_analysis.reading.notation.effect import Column, Effect, Entry
from terrain_analysis.reading.notation.grammar import parse, tidy
from terrain_analysis.reading.notation.legend import Legend
from terrain_analysis.reading.notation.movement import Meaning, movement_meaning
from terrain_analysis.reading.notation.slashes import Slashes, slashes
from terrain_analysis.reading.notation.tags import has, tag
from terrain_analysis.reading.notation.words import ground_of, roles_in

_UNREADABLE = Meaning("unknown", None, ("unreadable_cell", "could not be read"))
_REMEDY = "Check it against the rules; a legend line or a correction in a profile settles it."
_COSTS_FIRST = re.compile(r"\(?\d+ [^\W\d_]")


def read_column(column: Column, legend: Legend) -> list[list[Effect]]:
    """For each entry its effects, the main one first; none for an empty cell."""
    texts = [tidy(entry.text) for entry in column.entries]
    fused = column.table == "combat" and _is_fused(column, texts, legend)
    cells = slashes(column, texts)
    spoilt = [damage(text, column.table) for text in texts]
    claims = [
        None if harm else read_cell(cell.text, column.table, legend, fused=fused)
        for cell, harm in zip(cells, spoilt, strict=True)
    ]
    known = conventions(column, [(e, c or ()) for e, c in zip(column.entries, claims, strict=True)], legend)
    effects: list[list[Effect]] = []
    for entry, cell, harm, found in zip(column.entries, cells, spoilt, claims, strict=True):
        if not cell.text:
            effects.append([])
        elif not found or cell.impossible:
            effects.append([_effect(column.table, harm or _UNREADABLE, entry)])
        else:
            effects.append(_effects(_shared(found, cell, column), entry, column.table, known))
    return effects


def _is_fused(column: Column, texts: Sequence[str], legend: Legend) -> bool:
    """Whether a column of movement exceptions has run into this combat column: "1 Lt Inf, Cav -1"."""
    for text in filter(_COSTS_FIRST.match, texts):
        tokens = tag(parse(text) or (), text, "combat", legend)
        count = leading_costs(tokens)
        if count and (has(tokens[count:][:1], "no_effect") or any(t.signed for t in tokens[count:][:1])):
            return True
    return any(fold(part) == "exceptions" for part in column.heading.split(" / "))


def _shared(claims: Sequence[Claim], cell: Slashes, column: Column) -> list[Claim]:
    """Hand the slashed figures to the units that the heading names, in order."""
    claims = [replace(c, doubt=c.doubt or cell.doubt) for c in claims] if cell.doubt else list(claims)
    places = [
        next((int(c[:-9]) for c in claim.conditions if re.fullmatch(r"\d+.. figure", c)), 1)
        for claim in claims
    ]
    if len(column.sharers) < 2 or max(places) == 1:
        return claims
    if max(places) != len(column.sharers):
        doubt = ("figures_and_units", f"has {max(places)} figures for {len(column.sharers)} units")
        return [replace(claim, doubt=doubt) for claim in claims]
    lent = tuple(role for role in claims[-1].roles if role in ("points", "drm", "column"))
    return [
        replace(
            claim,
            sharer=column.sharers[place - 1],
            roles=(*claim.roles, *lent),
            conditions=tuple(c for c in claim.conditions if not c.endswith(" figure")),
        )
        for claim, place in zip(claims, places, strict=True)
    ]


def _effect(table: str, meaning: Meaning, entry: Entry, doubt: Doubt | None = None) -> Effect:
    doubt = None if meaning.kind == "text" else meaning.doubt or doubt
    if doubt is None:
        return Effect(table, meaning.kind, meaning.value)
    shown = " ".join(tidy(entry.text[:200]).split())
    shown = shown if len(shown) <= 60 else f"{shown[:57]}..."
    status = "unknown" if meaning.kind == "unknown" else "inferred"
    sentence = f'"{shown}" {doubt[1]}. {_REMEDY}'
    return Effect(table, meaning.kind, meaning.value, status=status, code=doubt[0], doubt=sentence)


def _effects(claims: Sequence[Claim], entry: Entry, table: str, known: Conventions) -> list[Effect]:
    stated: list[Effect] = []
    remarks: list[Effect] = []
    for claim in claims:
        # A bare mark, as the M of "M [4]", is the cell's main reading and no afterthought.
        main = claim.head is not None or set(claim.roles) == {"mark"}
        (stated if main else remarks).extend(_of_claim(claim, entry, claim.table or table, known))
    own = [effect for effect in stated if effect.table == table]
    if any(effect.weather is None for effect in own):
        # A remark for one weather must not stand in for the effect that holds in all.
        covered = {None, *(effect.weather for effect in own)}
        remarks = [
            r if r.weather in covered else replace(r, weather=None, detail=f"{r.weather}: {r.detail}")
            for r in remarks
        ]
    first = _implied(claims, own, entry, table)
    return [*first, *own, *remarks, *(effect for effect in stated if effect.table != table)]


def _implied(claims: Sequence[Claim], stated: Sequence[Effect], entry: Entry, table: str) -> list[Effect]:
    """The effect for the ordinary unit, where the cell only lets it be understood."""
    own = [claim for claim in claims if claim.table is None]
    if table == "combat" and own and not stated and all(_is_denial(claim) for claim in own):
        return [Effect(table, "none")]
    if not own or any(
        effect.unit is None
        and effect.applies_to is None
        and effect.kind != "text"
        and effect.condition != "parenthesized"
        for effect in stated
    ):
        return []
    roles = roles_in(own[0].words) + own[0].roles
    for_some = "unit" in roles or (table == "movement" and ground_of(own[0].words) & {"route"})
    if (
        "only" in roles
        and for_some
        and "topic" not in roles
        and (table == "movement" or len(roles_in(own[0].words)) < 5 and own[0].head is None)
    ):
        added = bool(stated) and stated[0].kind in ("extra", "multiplier")
        doubt = (
            "only_some_units",
            f"names only some units or ways; for the rest it was taken as {'no effect' if added else 'prohibited'}",
        )
        return [_effect(table, Meaning("other_terrain" if added else "prohibited", None, doubt), entry)]
    return []


def _is_denial(claim: Claim) -> bool:
    """ "No overruns" takes a benefit away and changes no figure."""
    return (
        claim.roles[:1] == ("negation",)
        and len(claim.roles) <= 3
        and not claim.weathers
        and not claim.says("mode", "unit", "attacker", "defender")
    )


def _of_claim(claim: Claim, entry: Entry, table: str, known: Conventions) -> Iterator[Effect]:
    meaning = Meaning("text")
    if claim.head:
        meaning = (movement_meaning if table == "movement" else combat_meaning)(
            claim.head, claim, entry, known
        )
    base = _effect(table, meaning, entry, claim.doubt)
    percent = (
        meaning.kind == "defense_bonus" and claim.head and (claim.head.percent or "percent" in known.heading)
    )
    detail = claim.words if meaning.kind == "text" else "%" if percent else claim.detail
    for weather in [w.title() if w.isupper() else w for w in claim.weathers] or [None]:
        for name, left_out in claim.units or ((None, None),):
            others = name is not None and fold(name) in _EVERYBODY_ELSE
            effect = replace(
                base,
                unit=claim.sharer or (name if table == "movement" and not others else None),
                weather=weather,
                condition=", ".join(claim.conditions) or None,
                marks=claim.marks,
                target=claim.head.target if claim.head else None,
                applies_to=name if table == "combat" and not others else None,
                excepting=left_out,
                detail=detail,
            )
            yield effect
            if table == "movement" and left_out:
                # The cell gives these units no figure, so the main one must not answer for them.
                for unit in left_out.split(", "):
                    yield Effect(table, "text", unit=unit, weather=weather, detail=claim.words)


_EVERYBODY_ELSE = ("other", "others", "all others", "other units", "all other units")
