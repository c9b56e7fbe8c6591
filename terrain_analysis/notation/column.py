"""Reads the cells of a column together, since each tells something about the others."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from terrain_analysis.model.names import fold
from terrain_analysis.notation.cell import leading_costs, read_cell
from terrain_analysis.notation.citations import cited_in
from terrain_analysis.notation.claims import BRACKETS, Claim, Doubt
from terrain_analysis.notation.combat import combat_meaning
from terrain_analysis.notation.conventions import Conventions, conventions
from terrain_analysis.notation.damaged import damage
from terrain_analysis.notation.effect import Column, Effect, Entry
from terrain_analysis.notation.elsewhere import by_terrain
from terrain_analysis.notation.grammar import parse, tidy
from terrain_analysis.notation.legend import Legend
from terrain_analysis.notation.movement import Meaning, guess, movement_meaning
from terrain_analysis.notation.only import confined, only_for_some
from terrain_analysis.notation.slashes import Slashes, slashes
from terrain_analysis.notation.tags import FIGURES, has, tag
from terrain_analysis.notation.words import ground_of, roles_in

_UNREADABLE = Meaning("unknown", None, ("unreadable_cell", "could not be read"))
_UNEXPLAINED = Meaning("unknown", None, ("symbol_not_in_legend", "is not explained by the chart"))
_OFF_ROUTE = ("rival_figures", "has a cost by road or bridge; the other was taken as the ordinary one")
_ONE_OF_SEVERAL = ("rival_figures", "has several cases; the last was taken as the ordinary one")
_REMEDY = "Check it against the rules; a legend line or a correction in a profile settles it."
_MOST_EFFECTS = 200
_SIDES = frozenset({"attacker", "defender"})
_WHOLE_COSTS = ("cost", "allowance", "other_terrain")
_PLAIN = (("number",), ("prohibited",), ("no_effect",), ("number", "left"), ("left", "number"))
_SOLE = ("cost", "drm", "shift")
_EQUALS = re.compile(r"^= (?=[A-Z][a-z]+(?: [A-Za-z]+)*$)")
_EVERYBODY_ELSE = ("other", "others", "all others", "other units", "all other units")
_DOTS = ("•", "·", "●")
_ACCOUNTANTS = re.compile(r"\(\d+(?:[.,]\d+)?%?\)")
_USUAL_MARK = re.compile(r"[A-Za-z0-9*†‡§¶#@♦◆■●▲☉©°]+")
_COSTS_FIRST = re.compile(r"\(?\d+ [^\W\d_]")


def read_column(column: Column, legend: Legend) -> list[list[Effect]]:
    """For each entry its effects, the main one first; none for an empty cell."""
    return [list(effects) for effects in _read_column(column, legend)]


# The importer reads a chart again after every edit, which leaves most of its columns as they were.
@lru_cache(maxsize=256)
def _read_column(column: Column, legend: Legend) -> list[list[Effect]]:
    texts = [_EQUALS.sub("as ", tidy(entry.text)) for entry in column.entries]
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
        elif found and column.table == "combat" and _ACCOUNTANTS.fullmatch(cell.text):
            doubt = ("lone_parentheses", "is in parentheses, which a spreadsheet may use for a minus")
            effects.append(_effects([replace(found[0], doubt=doubt)], entry, column.table, known))
        elif cell.text in _DOTS and not (found and found[0].head):
            kind = "none" if column.table == "combat" else "other_terrain"
            effects.append([_effect(column.table, guess(kind, "no effect"), entry)])
        elif found and _is_unexplained(cell.text, found, legend):
            effects.append([_effect(column.table, _UNEXPLAINED, entry)])
        elif not found or cell.impossible or _count(found) > _MOST_EFFECTS:
            effects.append([_effect(column.table, harm or _UNREADABLE, entry)])
        else:
            own = _doubted(_for_the_column(_shared(found, cell, column), column), legend)
            effects.append(_effects(own, entry, column.table, known))
    return effects


def _for_the_column(claims: list[Claim], column: Column) -> list[Claim]:
    """Under "Naval", the subject of "Naval units cannot enter" is everybody."""
    headed = f" {fold(column.heading)} "
    names = {name for claim in claims for name, _ in claim.units}
    if (
        len(names) != 1
        or column.sharers.names
        or not all(name and f" {fold(name).split()[0]} " in headed for name in names)
    ):
        return claims
    return [replace(claim, units=tuple((None, left_out) for _, left_out in claim.units)) for claim in claims]


def _doubted(claims: list[Claim], legend: Legend) -> list[Claim]:
    """Doubt a cell with a sign that is no usual mark, or with two cells' units run together."""
    marks = [
        m for claim in claims for m in claim.marks if m not in legend.footnotes and m not in legend.senses
    ]
    names = {name for claim in claims for name, _ in claim.units if name}
    if strange := [mark for mark in marks if not _USUAL_MARK.fullmatch(mark)]:
        doubt = ("symbol_not_in_legend", f"has a sign that the chart does not explain ({strange[0]})")
    elif any(" " in name and names >= set(name.split()) for name in names):
        doubt = ("alternatives_run_together", "may be two cells that have run together")
    else:
        return claims
    return [replace(claim, doubt=claim.doubt or doubt) for claim in claims]


def _is_unexplained(text: str, claims: Sequence[Claim], legend: Legend) -> bool:
    """A cell of one or two letters or signs, which no line of the chart mentions."""
    lone = len(text) <= 2 and claims[0].head is None and claims[0].roles in (("mark",), ("word",))
    lone = lone and legend.sense(text) is None
    return lone and not any(re.search(rf"(?<!\w){re.escape(text)}(?![a-z])", s) for s in legend.sentences)


def _count(claims: Sequence[Claim]) -> int:
    return sum(max(len(claim.weathers), 1) * max(len(claim.units), 1) for claim in claims)


def _is_fused(column: Column, texts: Sequence[str], legend: Legend) -> bool:
    """Whether a column of movement exceptions has run into this combat column: "1 Lt Inf, Cav -1"."""
    for text in filter(_COSTS_FIRST.match, texts):
        tokens = tag(parse(text) or (), text, "combat", legend)
        count = leading_costs(tokens)
        if count and (has(tokens[count:][:1], "no_effect") or any(t.signed for t in tokens[count:][:1])):
            return True
    return any(fold(part) == "exceptions" for part in column.heading.split(" / "))


def _shared(claims: Sequence[Claim], cell: Slashes, column: Column) -> list[Claim]:
    """Hand the figures to the units that share the cell, in order."""
    names = column.sharers.names
    claims = [replace(c, doubt=c.doubt or cell.doubt) for c in claims] if cell.doubt else list(claims)
    if column.sharers.between == "(":
        claims = [
            replace(c, conditions=tuple("2nd figure" if e in BRACKETS else e for e in c.conditions))
            for c in claims
        ]
    places = [
        next((int(c[:-9]) for c in claim.conditions if re.fullmatch(r"\d+.. figure", c)), 1)
        for claim in claims
    ]
    if len(names) < 2 or max(places) == 1:
        return claims
    if max(places) != len(names):
        doubt = ("figures_and_units", f"has {max(places)} figures for {len(names)} units")
        return [replace(claim, doubt=doubt) for claim in claims]
    lent = tuple(role for role in claims[-1].roles if role in ("points", "drm", "column"))
    return [
        replace(
            claim,
            sharer=names[place - 1] or None,
            roles=(*claim.roles, *lent, *_SIDES.intersection(roles_in(names[place - 1]))),
            conditions=claim.worded,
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
    reason = f'"{shown}" {doubt[1]}.'
    told = f"{reason} {_REMEDY}"
    return Effect(table, meaning.kind, meaning.value, status=status, code=doubt[0], doubt=told, reason=reason)


def _effects(claims: Sequence[Claim], entry: Entry, table: str, known: Conventions) -> list[Effect]:
    stated: list[Effect] = []
    remarks: list[Effect] = []
    claims = by_terrain(confined(claims), entry.terrain) if table == "movement" else claims
    opening = _plain_use(claims[0], entry)
    if opening is not claims[0]:
        claims = [replace(c, conditions=("otherwise",)) if c.says("otherwise") else c for c in claims]
    else:
        opening, *others = _ordinary_first(claims, entry, table)
        claims = [opening, *others]
    if _is_unexplained_pair(claims, known):
        opening = replace(opening, doubt=("unexplained_pair", "does not say when each of its figures holds"))
    for claim in [opening, *claims[1:]]:
        # A bare mark, as the M of "M [4]", is the cell's main reading and no afterthought.
        main = claim.head is not None or set(claim.roles) == {"mark"}
        (stated if main else remarks).extend(_of_claim(claim, entry, claim.table or table, known))
    own = _rivals_doubted([effect for effect in stated if effect.table == table], entry)
    if any(effect.weather is None for effect in own):
        # A remark for one weather must not stand in for the effect that holds in all.
        covered = {None, *(effect.weather for effect in own)}
        remarks = [
            r if r.weather in covered else replace(r, weather=None, detail=f"{r.weather}: {r.detail}")
            for r in remarks
        ]
    first = _implied(claims, own, entry, table)
    return [*first, *own, *remarks, *(effect for effect in stated if effect.table != table)]


def _ordinary_first(claims: Sequence[Claim], entry: Entry, table: str) -> Sequence[Claim]:
    """The main effect of "Free by road, otherwise 3" is the 3, and of "OT, plus 1L" the shift."""
    first, *rest = claims
    ordinary = next((c for c in rest if c.head and _is_for_everybody_else(c)), None)
    if table == "movement" and ordinary and first.worded and not first.units:
        # The label of "Gurkhas: 2; Others: 3" is no known unit, and was kept as a condition.
        return [ordinary, *(claim for claim in claims if claim is not ordinary)]
    later = next((c for c in rest if c.head and not c.singles_out), None)
    if first.head is None or later is None or later.head is None:
        return claims
    others = [claim for claim in rest if claim is not later]
    if table == "combat":
        figure = later.head.role in FIGURES and not (later.doubt or later.qualified)
        return [later, first, *others] if first.head.role == "other_terrain" and figure else claims
    if later.says("otherwise") and len({claim.conditions for claim in [first, *others]} - {()}) > 1:
        # The "otherwise" may belong to the last of several cases.
        later = replace(later, doubt=later.doubt or _ONE_OF_SEVERAL)
    if "route" in ground_of(entry.terrain) or first.head.role == "prohibited" or not _is_by_route(first):
        return claims
    if not later.says("otherwise"):
        later = replace(later, doubt=later.doubt or _OFF_ROUTE)
    return [later, replace(first, conditions=first.conditions or (first.words,)), *others]


def _is_for_everybody_else(claim: Claim) -> bool:
    others = any(name and fold(name) in _EVERYBODY_ELSE for name, _ in claim.units)
    return others and not (claim.worded or claim.weathers)


def _is_by_route(claim: Claim) -> bool:
    """Whether it holds on a road or at a crossing, and not away from one."""
    words = " ".join([claim.words, *claim.conditions])
    away = {"negation", "except", "attacker"} & set(roles_in(words)) or "off" in fold(words).split()
    return "route" in ground_of(words) and not (away or claim.singles_out)


def _is_unexplained_pair(claims: Sequence[Claim], known: Conventions) -> bool:
    plain = all(
        claim.roles in _PLAIN and not (claim.marks or claim.doubt or claim.sharer) for claim in claims
    )
    return plain and not known.explains_pairs and any("2nd figure" in claim.conditions for claim in claims)


def _rivals_doubted(effects: list[Effect], entry: Entry) -> list[Effect]:
    """Two costs, or two modifiers, for the same case show that the cell was not understood."""

    def case(effect: Effect) -> tuple[str | None, ...]:
        kind = "cost" if effect.kind in _WHOLE_COSTS and effect.table == "movement" else effect.kind
        detail = effect.detail if effect.table == "combat" else None
        return kind, effect.unit, effect.weather, effect.condition, effect.applies_to, detail

    figures = Counter(key for key, _, _ in {(case(e), e.kind, e.value) for e in effects})
    rivals = {key for key, count in figures.items() if count > 1 and key[0] in _SOLE}
    if effects[1:] and effects[0].kind == "prohibited":
        # The cost after a ban is for an exception that was not understood.
        rivals.add(("cost", *case(effects[0])[1:]))
    if not rivals:
        return effects
    told = _effect("", Meaning("cost", None, ("rival_figures", "gives two figures for the same case")), entry)
    return [
        replace(e, status=told.status, code=told.code, doubt=told.doubt, reason=told.reason)
        if case(e) in rivals and not e.doubt
        else e
        for e in effects
    ]


def _plain_use(claim: Claim, entry: Entry) -> Claim:
    """A road "if moving along the road", or a river "when attacking across", is the ordinary case."""
    if len(claim.conditions) != 1 or claim.conditions[0] not in claim.words:
        return claim
    words = claim.conditions[0]
    roles, shared = set(roles_in(words)), ground_of(words) & ground_of(entry.terrain)
    known = roles_in(words).count("word") <= len(shared) + ("route" in shared)
    used = "route" in shared or ("across" in roles and "attacker" in roles)
    if known and used and roles <= {"filler", "word", "move", "across", "against", "attacker", "or"}:
        return replace(claim, conditions=(), detail=claim.words)
    return claim


def _implied(claims: Sequence[Claim], stated: Sequence[Effect], entry: Entry, table: str) -> list[Effect]:
    """The effect for the ordinary unit, where the cell only lets it be understood."""
    own = [claim for claim in claims if claim.table is None]
    if table == "combat" and own and not stated and all(_is_denial(claim) for claim in own):
        # A bare No, or "No strikes across", may as well mean that there is no combat.
        bare = own[0].roles in (("negation",), ("negation", "word", "across"))
        return [_effect(table, guess("none", "no effect") if bare else Meaning("none"), entry)]
    if table == "combat" and own and _only_by_route(own[0]) and "route" not in ground_of(entry.terrain):
        doubt = ("only_some_units", "holds only at a road or crossing; elsewhere it was taken as prohibited")
        return [_effect(table, Meaning("prohibited", None, doubt), entry)]
    general = [
        e for e in stated if e.unit is None and e.applies_to is None and e.condition != "parenthesized"
    ]
    if len(own) == 1 and stated and all(e.kind == "prohibited" and (e.unit or e.weather) for e in stated):
        # "No cavalry" says nothing of the rest.
        return [Effect(table, "text", detail=own[0].words)]
    if not own or not only_for_some(own[0], table) or (own[0].head and own[0].named):
        return []
    if general and (own[0].head or table == "combat"):
        return []
    # "+1 for tanks only" spares the rest, but "Mountain troops only, +1" shuts them out.
    opens = own[0].head and "only" not in own[0].roles[: own[0].roles.index(own[0].head.role)]
    added = opens and stated and stated[0].kind in ("extra", "multiplier")
    kind, words = ("other_terrain", "no effect") if added else ("prohibited", "prohibited")
    doubt = ("only_some_units", f"names only some units or ways; for the rest it was taken as {words}")
    return [_effect(table, Meaning(kind, None, doubt), entry)]


def _only_by_route(claim: Claim) -> bool:
    """Whether its label closes the terrain but for a crossing: "Bridge only: 2L"."""
    labels = [condition for condition in claim.conditions if condition not in claim.words]
    return any("only" in roles_in(label) and "route" in ground_of(label) for label in labels)


def _is_denial(claim: Claim) -> bool:
    """A remark such as "No overruns" takes a benefit away and changes no figure."""
    short = claim.roles[:1] == ("negation",) and len(claim.roles) <= 3 and not claim.weathers
    return short and (claim.says("effect") or not claim.says("mode", "unit", "permit", *_SIDES))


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
    marks = tuple(dict.fromkeys([*claim.marks, *cited_in(entry.text, known.footnotes)]))
    weathers: list[str | None] = [name.title() if name.isupper() else name for name in claim.weathers]
    for weather in weathers or [None]:
        for name, left_out in claim.units or ((None, None),):
            others = name is not None and fold(name) in _EVERYBODY_ELSE
            effect = replace(
                base,
                unit=claim.sharer or (name if table == "movement" and not others else None),
                weather=weather,
                condition=", ".join(claim.conditions) or None,
                marks=marks,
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
