"""All the claims of one cell: its clauses and its alternatives, under their labels."""

import re
from dataclasses import replace
from functools import lru_cache

from terrain_analysis.model.names import fold
from terrain_analysis.notation.claims import Claim, claim
from terrain_analysis.notation.clauses import Clause, cut
from terrain_analysis.notation.grammar import Token, parse
from terrain_analysis.notation.legend import Legend
from terrain_analysis.notation.tags import (
    FIGURES,
    HEADS,
    JOINTS,
    MEASURES,
    Tokens,
    has,
    marks_of,
    printed,
    tag,
)
from terrain_analysis.notation.words import vocabulary

_WRAP = re.compile(r"\b([A-Za-z]+)\n(?=([a-z]+))")
_TAKES_OFF = re.compile(
    r"\b(?:take|knock|drop)s? (?:away \w+|off \w+|\w+ (?:from|off|away))\b", re.IGNORECASE
)
_SHORT_CELL = 24
_GRADES = ("word", "grade", "effect", "defender", "no_effect")
_GLOSS = ("words_not_understood", "was read by its figure in brackets, and not by its words")
_LOST_SLASH = ("alternatives_run_together", "has two readings with nothing between them; the first was taken")


@lru_cache(maxsize=8192)
def read_cell(text: str, table: str, legend: Legend, *, fused: bool = False) -> tuple[Claim, ...] | None:
    """The claims of a tidy text, in printed order, or None if it makes no sense.

    A ``fused`` combat cell may begin with the movement costs of some units.
    """
    text = _WRAP.sub(_rejoined, text)
    # A key that stands for a whole effect, as in "D = defender doubled".
    meaning = legend.definitions.get(text, "").rstrip(".")
    spelled = _read(meaning, table, legend, fused=False) if meaning else None
    if spelled and spelled[0].head and not (spelled[0].doubt or spelled[0].conditions or spelled[0].detail):
        return spelled
    if spelled and text.isdigit() and spelled[0].head is None:
        return spelled  # A code such as "254 = must stop" says nothing by itself.
    return _read(text, table, legend, fused=fused)


def _rejoined(wrap: re.Match[str]) -> str:
    """A line may have wrapped inside a phrase, as in "all / other units"."""
    phrase, known = fold(f"{wrap[1]} {wrap[2]}"), vocabulary()
    return f"{wrap[1]} " if phrase in known.phrases or phrase in known.beginnings else wrap[0]


def _read(text: str, table: str, legend: Legend, *, fused: bool) -> tuple[Claim, ...] | None:
    parsed = parse(text)
    if parsed is None:
        return None
    tokens = _without_lost_superscripts(tag(parsed, text, table, legend), legend)
    if table == "movement":
        tokens = _per_hex(tokens, text)
    count = leading_costs(tokens) if fused else 0
    costs = [replace(c, table="movement") for c in _claims(tokens[:count], text, "movement", legend) or ()]
    claims = _claims(tokens[count:], text, table, legend)
    if claims is None:
        return None
    if table == "combat":
        claims = [_taken_off(c) for c in claims]
        claims = _by_subject([_in_prose(c) for c in claims] if len(tokens) > _SHORT_CELL else claims)
    return (*claims, *costs)


def _per_hex(tokens: list[Token], text: str) -> list[Token]:
    """ "3 hexes per MP" and "1 MP for 3 hexes" are a third of a point."""
    words = [token for token in tokens if token.role not in ("as", "filler", "stop")]
    roles = tuple("points" if token.role == "strength" else token.role for token in words)
    rates = (
        ("number", "hexes", "points"),
        ("number", "hexes", "number", "points"),
        ("number", "points", "number", "hexes"),
    )
    if roles not in rates or len(words) == len(tokens) or any(token.signed for token in words):
        return tokens
    counts = {role: word.value for word, role in zip(words, roles[1:], strict=False) if word.role == "number"}
    if not counts["hexes"]:
        return tokens
    cost = (counts.get("points") or 1) / counts["hexes"]
    return [words[0]._replace(value=cost), words[-1]._replace(role="points")]


def _taken_off(found: Claim) -> Claim:
    """ "Take 1 from the roll" subtracts."""
    bare = found.head and found.head.role == "number" and not found.head.signed
    return (
        replace(found, roles=("subtract", *found.roles)) if bare and _TAKES_OFF.search(found.words) else found
    )


def _in_prose(found: Claim) -> Claim:
    """In a long cell, a number with neither sign nor measure is a hex, a turn or a rule."""
    bare = found.head and found.head.role == "number" and not (found.head.signed or found.head.percent)
    said = found.says(*MEASURES, "times", "divided", "add", "subtract") or found.words == "0"
    return replace(found, head=None) if bare and not said and not found.qualified else found


def _by_subject(claims: list[Claim]) -> list[Claim]:
    """In "Fire -1, Melee -2" or "Inf x1, Armor x1/2" each subject has a figure, as if it had a column."""
    stated = [c for c in claims if c.head]
    subjects = [(c.units[0][0] if len(c.units) == 1 else None) or c.mode for c in stated]
    if len(stated) < 2 or None in subjects or len(set(subjects)) < len(stated):
        return claims
    own = [
        replace(c, sharer=name, units=(), conditions=c.worded, roles=tuple(r for r in c.roles if r != "mode"))
        for c, name in zip(stated, subjects, strict=True)
    ]
    return own + [c for c in claims if not c.head]


def leading_costs(tokens: Tokens) -> int:
    """How many tokens the unit costs take that open a cell such as "2 Mtn (2 Ski) -2; No AEC"."""
    count = 0
    for n, token in enumerate(tokens):
        cost = token.role == "number" and not token.signed and has(tokens[n + 1 : n + 2], "unit")
        listed = token.role in ("unit", "comma") and count > 0
        if not (cost or listed or (token.inner and leading_costs(token.inner) == len(token.inner))):
            break
        count = n + 1
    return count


def _without_lost_superscripts(tokens: list[Token], legend: Legend) -> list[Token]:
    """In copied text a raised 5 is a plain one: "Prohibited 5"."""
    for n, token in enumerate(tokens[1:], 1):
        closed = not tokens[n + 1 :] or tokens[n + 1].role == "slash"
        if (
            token.role == "number"
            and token.text in legend.footnotes
            and tokens[n - 1].role in HEADS
            and closed
        ):
            tokens[n] = token._replace(role="mark")
    return tokens


def _claims(tokens: Tokens, text: str, table: str, legend: Legend) -> list[Claim] | None:
    clauses = cut(tokens)
    mains: list[Claim] = []
    asides: list[list[Claim]] = []
    for clause in clauses:
        groups = [token for token in clause.tokens if _is_alternative(token)]
        rest = [token for token in clause.tokens if token not in groups]
        main = (
            _labelled(claim(rest, text, table, legend), clause, text, table, legend)
            if rest
            else Claim(None, "")
        )
        if groups and clause.tokens[0] == groups[0] and _is_marks(rest):
            main = Claim(None, "", marks=main.marks)
        elif figure := _glossed(main, rest, groups, text, table, legend):
            main, groups = _labelled(figure, clause, text, table, legend), []
        elif main.head is None and main.words and not _is_marks(rest):
            main, groups = replace(main, words=printed(clause.tokens, text)), []
        mains.append(main)
        asides.append([c for group in groups for c in _bracketed(group, main, text, table, legend)])
    numbered = _numbered(mains, clauses)
    if numbered is None:
        return None
    claims = [c for main, more in zip(numbered, asides, strict=True) for c in (main, *more) if c.words]
    return _share_marks(claims, tokens)


def _glossed(
    main: Claim, rest: Tokens, groups: Tokens, text: str, table: str, legend: Legend
) -> Claim | None:
    """The figure that explains a grade: "Difficult (2)", "Normal (1)", "Hard cover (-2)"."""
    if len(groups) != 1 or not 0 < len(rest) <= 2 or groups[0].start < rest[-1].start:
        return None
    if any(token.role not in _GRADES for token in rest) or has(groups[0].inner, "mark", "see"):
        return None
    inner = _claims(groups[0].inner, text, table, legend) or []
    if len(inner) != 1 or inner[0].qualified or not inner[0].head or inner[0].head.role not in FIGURES:
        return None
    if main.head and (table == "combat" or not inner[0].head.value or inner[0].head.signed):
        return None
    return replace(inner[0], doubt=inner[0].doubt or _GLOSS, detail=printed([*rest, *groups], text))


def _is_marks(tokens: Tokens) -> bool:
    return bool(tokens) and all(token.role == "mark" for token in tokens)


def _is_alternative(token: Token) -> bool:
    inner = token.inner
    return token.role == "group" and (has(inner, *HEADS) or (_is_marks(inner) and token.text[0] == "["))


def _labelled(found: Claim, clause: Clause, text: str, table: str, legend: Legend) -> Claim:
    """The claim under its clause's label: a list of weathers or units, a note, or else a condition."""
    label = [token for token in clause.label if token.role not in (*JOINTS, "mark")]
    target = legend.terrains.get(fold(found.words))
    if found.head is None and target and (label or table == "movement"):
        found = replace(found, head=clause.tokens[0]._replace(role="same_as", target=target))
    if not label or clause.tokens == clause.label or found.says("otherwise"):
        return found
    roles = {token.role for token in label} - {"if", "filler"}
    if "see" in roles or ("topic" in roles and not (len(label) == 1 and found.head)):
        return Claim(None, found.words, marks=found.marks)
    if roles == {"weather"}:
        return replace(found, weathers=tuple(token.text for token in label if token.role == "weather"))
    if roles - {"only"} == {"unit"} and any(name for name, _ in found.units):
        # The label of "Foot: 2; all others prohibited" does not reach the clause that has its own subject.
        return found
    if roles - {"only"} == {"unit"} and found.head:
        names = [token.text for token in label if token.role == "unit"]
        units = tuple((name, None) for name in (names if table == "movement" else [", ".join(names)]))
        return replace(found, units=units, roles=(*found.roles, *roles))
    if roles <= {"attacker", "defender", "move", "cost", "all", *MEASURES}:
        return replace(found, roles=(*(token.role for token in label), *found.roles))
    if clause.joint == "slash":
        return found
    words = printed(clause.label[clause.label[0].role == "if" :], text).replace(",", "")
    return replace(found, conditions=(words, *found.conditions))


def _numbered(claims: list[Claim], clauses: list[Clause]) -> list[Claim] | None:
    """Call a second figure that nothing else tells from the first "2nd figure"."""
    place = 1
    for n in range(1, len(claims)):
        this, last, joint = claims[n], claims[n - 1], clauses[n].joint
        if joint == "and" and this.conditions and not last.conditions:
            claims[n - 1] = replace(last, conditions=this.conditions)
        if (
            this.head is None
            or this.qualified
            or (last.head is None and not _is_marks(clauses[n - 1].tokens))
        ):
            continue
        if this.says("otherwise"):
            continue
        if joint == "none" and not last.qualified and not (this.head.signed and this.detail):
            if not this.head.mark and all(
                r in HEADS | {"mark", "points"} for r in (*last.roles, *this.roles)
            ):
                return None
            if last.roles == this.roles or this.head.mark or this.says("hexes", "points"):
                claims[n - 1], this = replace(last, doubt=_LOST_SLASH), replace(this, doubt=_LOST_SLASH)
        if (
            joint not in ("slash", "or")
            and not (this.head and this.head.mark)
            and not _alike(last, this, joint)
        ):
            claims[n] = _added(this, last) if joint == "and" else this
            continue
        place += 1
        claims[n] = replace(this, conditions=(f"{place}{ {2: 'nd', 3: 'rd'}.get(place, 'th') } figure",))
    return claims


def _added(this: Claim, last: Claim) -> Claim:
    """What follows "and" holds in the same case, and the 3 of "half & 3" comes on top."""
    roles = (*this.roles, "add") if last.roles == ("share",) else this.roles
    return replace(this, conditions=last.conditions, roles=roles)


def _alike(last: Claim, this: Claim, joint: str) -> bool:
    same = last.head is not None and this.head is not None and last.head.role == this.head.role
    return same and joint != "and" and not last.qualified and last.roles == this.roles


def _bracketed(group: Token, main: Claim, text: str, table: str, legend: Legend) -> list[Claim]:
    label = "bracketed" if group.text[0] == "[" else "parenthesized"
    if _is_marks(group.inner):
        return [replace(main, conditions=(label,), marks=marks_of(group.inner))]
    found = []
    for inner in _claims(group.inner, text, table, legend) or ():
        if _restates(inner, main):
            continue
        own = bool(inner.worded) or inner.singles_out
        # Bracketed costs at the head of a combat cell hold in the weather that the block's heading brackets.
        fused = table == "movement" and own and leading_costs(group.inner) and _opens(group, text)
        labelled = fused or not (own or inner.head is None or (not main.words and table == "combat"))
        if inner.head and inner.head.role in FIGURES and not inner.says(*MEASURES, "attacker", "defender"):
            lent = [r for r in main.roles if r in MEASURES | {"attacker", "defender"}]
            inner = replace(inner, roles=(*inner.roles, *(lent or ["attacker"] * _bans_attack(main, table))))
        conditions = (*([label] if labelled else []), *inner.conditions)
        marks = inner.marks if main.words else (*inner.marks, *main.marks)
        found.append(
            replace(inner, conditions=conditions, weathers=inner.weathers or main.weathers, marks=marks)
        )
    return found


def _bans_attack(main: Claim, table: str) -> bool:
    return table == "combat" and main.head is not None and main.head.role == "prohibited"


def _opens(group: Token, text: str) -> bool:
    """Whether something that is no cost follows the group, so that it stands in a fused cell."""
    return bool(text[group.end :].strip(" *")) and text[group.end :].lstrip()[0] not in ",;/(["


def _restates(inner: Claim, main: Claim) -> bool:
    """ "One column left (-1)" and "doubled (x2)" say the same thing twice."""
    if not (inner.head and main.head) or inner.qualified or not main.head.text[0].isalpha():
        return False
    return main.head.value is not None and abs(inner.head.value or 0) == abs(main.head.value)


def _share_marks(claims: list[Claim], tokens: Tokens) -> list[Claim]:
    """Marks before the first alternative or after the last belong to them all."""
    places = [n for n, token in enumerate(tokens) if token.role != "mark"]
    if len(claims) < 2 or not places or any(c.singles_out for c in claims):
        return claims
    leading = [token for token in tokens[: places[0]] if not token.text.isalpha()]
    shared = marks_of([*leading, *tokens[places[-1] + 1 :]])
    return [replace(c, marks=tuple(dict.fromkeys((*c.marks, *shared)))) for c in claims] if shared else claims
