"""What one clause claims, before the column's conventions say what its figure is a figure of."""

from dataclasses import dataclass, replace
from itertools import groupby

from terrain_analysis.model.names import fold
from terrain_analysis.notation.grammar import Token
from terrain_analysis.notation.legend import Legend
from terrain_analysis.notation.tags import FIGURES, HEADS, JOINTS, Tokens, has, marks_of, printed

Doubt = tuple[str, str]
"""A reason code, and a sentence that follows the cell's text."""

BRACKETS = ("bracketed", "parenthesized")
"""The conditions of an alternative that only its brackets set apart."""

_TAILS = ("if", "against", "except", "aside", "see")
_ONCE_INSIDE = ("battle", "combat", "farther", "further")
_FIGHTING = ("combat", "battles")
_STRANGE = ("word", "cancels", "means", "dash_name", "topic", "month", "grade", "other_measure")


@dataclass(frozen=True)
class Claim:
    head: Token | None
    """The figure or symbol; None for a remark."""
    words: str
    roles: tuple[str, ...] = ()
    """The roles of the words round the head, in order, without its conditions and exceptions."""
    units: tuple[tuple[str | None, str | None], ...] = ()
    """Whom it concerns: each a name (None for everybody) and those left out."""
    named: tuple[str, ...] = ()
    """The units that a remark speaks of."""
    weathers: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    detail: str | None = None
    doubt: Doubt | None = None
    mode: str | None = None
    """The kind of combat that it names: fire, melee."""
    sharer: str | None = None
    """Its unit, where the heading says that several share the cell."""
    table: str | None = None
    """Set where the claim is not about its column's table."""

    def says(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)

    @property
    def worded(self) -> tuple[str, ...]:
        """The conditions, less the label of its place in a row of figures."""
        return tuple(condition for condition in self.conditions if not condition.endswith(" figure"))

    @property
    def singles_out(self) -> bool:
        """Whether it holds only for some units or in some weathers."""
        return bool(self.weathers) or any(name for name, _ in self.units)

    @property
    def qualified(self) -> bool:
        return self.singles_out or bool(self.conditions)


def claim(tokens: Tokens, text: str, table: str, legend: Legend) -> Claim:
    """Read a clause whose bracketed alternatives have been taken out."""
    words, marks = printed(tokens, text), marks_of(tokens)
    if like := _likeness(tokens, text, legend):
        return replace(like, marks=marks)
    body, tails = _split_tails(tokens)
    head = _head(body, table)
    found = Claim(head, words, tuple(token.role for token in body), marks=marks)
    # "max +5" limits the effect before it.
    limit = len(tokens) == 2 and tokens[0].role == "aside"
    if head is None or limit or _is_remark(head, body, table):
        groups = [printed(t.inner, text) for t in tokens if t.role == "group" and has(t.inner[-1:], "only")]
        conditions = [c for tail in tails if (c := _condition(tail, text)) == "all across"]
        weathers = tuple(
            t.text for tail in tails if tail[0].role == "if" for t in tail if t.role == "weather"
        )
        named = tuple(token.text for token in body if token.role == "unit")
        return replace(found, head=None, conditions=(*groups, *conditions), weathers=weathers, named=named)
    found = _with_body(found, body, text, table)
    for tail in [*tails, *(token.inner for token in body if token.role == "group" and token.inner)]:
        found = _with_tail(found, tail, text, table)
    return found


def _likeness(tokens: Tokens, text: str, legend: Legend) -> Claim | None:
    """As Clear; treat as woods."""
    at = next((n for n, token in enumerate(tokens) if token.role not in ("filler", "cost", "move")), 0)
    rest = [token for token in tokens[at + 1 :] if token.role != "mark"]
    if tokens[at].role != "as" or not rest or has(rest, *HEADS):
        return None
    while len(rest) > 1 and rest[0].role == "filler":
        del rest[0]
    named = [(n, legend.terrains.get(fold(printed(rest[:n], text)))) for n in range(min(len(rest), 8), 0, -1)]
    count, target = next(((n, name) for n, name in named if name and rest[n - 1].role != "group"), (0, None))
    if target is None:
        if len(rest) > 3 or not has(rest, "ground"):
            return None
        count = max(n + 1 for n, token in enumerate(rest) if token.role != "filler")
        target = printed(rest[:count], text)
    more = [token for token in rest[count:] if token.role != "filler"]
    words, head = printed(tokens, text), tokens[at]._replace(role="same_as", target=target)
    if has(more, "weather") and all(token.role in ("weather", "if", *JOINTS) for token in more):
        return Claim(head, words, weathers=tuple(token.text for token in more if token.role == "weather"))
    return Claim(head, words, detail=words if more else None)


def _split_tails(tokens: Tokens) -> tuple[list[Token], list[list[Token]]]:
    """The statement itself, and each "if ...", "except ..." or "see ..." that hangs on it."""
    body: list[Token] = []
    tails: list[list[Token]] = []
    current = body
    for n, token in enumerate(tokens):
        leading = not has(body, *HEADS) and has(tokens[n:], *HEADS)
        if (
            token.role in _TAILS
            and not (token.role == "except" and n == 0)
            and (current is body or token.role != "against")
        ):
            current = []
            tails.append(current)
        elif leading and (
            token.role in HEADS or (token.role == "comma" and not has(tokens[n + 1 : n + 2], "unit"))
        ):
            # In "if across a river attacker halved" the subject has gone into the condition.
            subject = (
                token.role != "comma" and current is not body and has(current[-1:], "attacker", "defender")
            )
            body += [current.pop()] if subject and len(current) > 2 else []
            current = body
        current.append(token)
    return body, tails


def _head(body: Tokens, table: str) -> Token | None:
    heads = [token for token in body if token.role in HEADS]
    if heads:
        return next((token for token in heads if token.role in FIGURES), heads[-1])
    if body and all(
        token.role == body[0].role in ("left", "right") and len(token.text) == 1 for token in body
    ):
        return body[0]._replace(role="number", value=float(len(body))) if table == "combat" else None
    denial = next((token for token in body if token.role == "negation"), None)
    if denial is None:
        return _whole_move(body) if table == "movement" else None
    if has(body, "effect", "cost", "column", "drm", "add", "points"):
        return None if table == "combat" and has(body, "unit") else denial._replace(role="no_effect")
    act = "move" if table == "movement" else "attacker"
    barred = has(body, act) or (has(body, "permit") and not has(body, "word") and table == "movement")
    said = [token for token in body if token.role not in ("permit", "across", "mark")]
    fighting = (*_FIGHTING, "battle") if has(body, "across") else _FIGHTING
    barred = barred or (table == "combat" and fold(said[-1].text) in fighting)
    barred = barred or (table == "movement" and (has(body, "unit") or len(body) == 1 or has(body, "permit")))
    # "No battle on entry" and "may move no farther" both let the unit in.
    enters = table == "movement" and any(t.role == "attacker" or fold(t.text) in _ONCE_INSIDE for t in body)
    return denial._replace(role="prohibited") if barred and not enters else None


def _whole_move(body: Tokens) -> Token | None:
    """To spend all one's points is the whole allowance, but a "full move" by itself is no hindrance."""
    whole = next((token for token in body if token.role == "all"), None)
    if (
        whole is None
        or not has(body, "points", "allowance", "move")
        or has(body, *_STRANGE, "unit", "permit")
    ):
        return None
    free = fold(whole.text) == "full" and not has(body, "cost", "points", "allowance")
    return whole._replace(role="no_effect") if free else whole._replace(role="share", value=1.0)


def _is_remark(head: Token, body: Tokens, table: str) -> bool:
    """Whether the figure or symbol is about something other than the terrain's cost or combat effect."""
    strange = sum(token.role in _STRANGE for token in body)
    at = next(n for n, token in enumerate(body) if token.start == head.start)
    if head.role in FIGURES:
        measured = head.role != "number" or has(body, "points", "drm", "column", "left", "right", "strength")
        denied = any(
            t.role == "negation" and not has(body[n + 1 : n + 2], "unit") for n, t in enumerate(body[:at])
        )
        other = has(body[:at], "topic") or (
            has(body[at : at + 3], "topic") and not has(body, "points", "column")
        )
        inches = any(token.text in ('"', "″", "cm") for token in body)
        return denied or other or inches or (not measured and _is_stray(head, body, at, table))
    if head.role == "prohibited" and has(body[:at][-1:], "negation"):
        return True
    if head.role == "no_effect" and has(body, "or", "and") and fold(body[-1].text) == table:
        # "No effect on sight or combat".
        return False
    if has(body, "topic") or (table == "combat" and has(body, "move", "mode") and head.role != "no_effect"):
        return True
    if head.role in ("prohibited", "no_effect"):
        # "Combat across the gate prohibited" is a ban whatever it is across.
        other_ban = table == "combat" and head.role == "prohibited" and not has(body[:at], "across")
        return strange > 3 or (strange > 0 and other_ban)
    if head.role == "other_terrain":
        return strange > 2 or has(body, "negation", "cancels")
    return strange > 1 or has(body, "negation") or (strange > 0 and at > 0)


def _is_stray(head: Token, body: Tokens, at: int, table: str) -> bool:
    """A number with no measure among words that are not understood may count anything."""
    strange = sum(token.role in _STRANGE for token in body)
    if head.signed or has(body, "cost"):
        return at > 0 and strange > 3
    if table == "combat":
        return strange > 0 and not head.percent
    return at > 0 and (strange > 3 or (strange > 0 and not has(body, "unit") and len(body) > 3))


def _with_body(found: Claim, body: Tokens, text: str, table: str) -> Claim:
    """Who, and in what weather. Words that are not understood leave a doubt."""
    known_unit, body = has(body, "unit"), _named(body, text, table)
    found = replace(
        found, units=_subjects(body, table), weathers=tuple(t.text for t in body if t.role == "weather")
    )
    conditions = [token.text for token in body if token.role == "case"]
    strange = [token.text for token in body if token.role in _STRANGE]
    if has(body, "all") and has(body, "across") and has(body, "only"):
        conditions.append("all across")
    doubt = None
    if strange:
        doubt = ("words_not_understood", f"has words that were not understood ({' '.join(strange)[:60]})")
    elif has(body, "unit") and not known_unit:
        doubt = ("unit_not_known", "has a word that was taken as the name of a unit")
    elif found.head and found.head.role in FIGURES and has(body, "negation"):
        doubt = ("negation", "has a negation that may turn its sense round")
    elif found.head and found.head.signed and table == "movement" and has(body[:2], "ground"):
        doubt = (
            "added_to_named_terrain",
            "adds to the terrain that it names, which may not be the hex's own",
        )
    modes = [token.text for token in body if token.role == "mode"]
    found = replace(found, mode=modes[0] if len(modes) == 1 else None)
    keep = doubt or (table == "movement" and has(body, "way", "halt")) or has(body, "mode")
    return replace(found, conditions=tuple(conditions), doubt=doubt, detail=found.words if keep else None)


def _named(body: Tokens, text: str, table: str) -> list[Token]:
    """Make one token of each run of words that names a case ("Axis only", "Engineer Effects") or a unit."""
    named: list[Token] = []
    parts = ("side", "word", "unit", "only", "month", "way", "effect", "slash", "ground", "mode")
    for is_part, group in groupby(body, lambda token: token.role in parts):
        run = list(group)
        role = _role_of_run(run, body, table) if is_part else None
        if role is None:
            named += run
        elif role == "side":
            following = [t for t in body if t.start > run[-1].start][:1]
            units = [token for token in run if token.role == "unit"]
            side = [t for t in run if t.role != "unit"] + [
                t for t in following if not units and t.role in ("attacker", "defender")
            ]
            named += [Token("case", printed(side, text), run[0].start, run[-1].end), *units]
        else:
            named.append(Token(role, printed(run, text), run[0].start, run[-1].end))
    return named


def _role_of_run(run: Tokens, body: Tokens, table: str) -> str | None:
    roles = {token.role for token in run}
    capitals = all(token.text[0].isupper() for token in run if token.role in ("word", "effect"))
    if "only" in roles:
        return "case" if roles - {"only", "unit"} else None
    if table == "movement" and run[-1].role == "unit" and roles <= {"side", "word", "unit"} and capitals:
        return "unit"
    if roles <= {"side", "unit"} and "side" in roles:
        return "side"
    if "month" in roles or (table == "combat" and "way" in roles and not has(body, "column")):
        return "case"
    if table == "combat" and "unit" in roles and roles & {"word", "effect"}:
        return "case" if capitals or (run[0].role == "word" and run[-1].role == "word") else None
    if roles <= {"word", "slash"} and "word" in roles and capitals and len(run) <= 3 and has(body, *FIGURES):
        if table == "movement":
            alone = sum(token.role == "word" for token in body) <= len(run)
            return "unit" if alone and len(run[0].text) > 3 and not run[0].text.isupper() else None
        return "case" if len(run) > 1 or (has(body, "attacker") and run[0].text.isupper()) else None
    return None


def _subjects(body: Tokens, table: str) -> tuple[tuple[str | None, str | None], ...]:
    """ "Mot attacker (not Art) & GS" is two subjects, the first with an exception."""
    if table == "movement" or not has(body, "attacker", "defender"):
        names = [token.text for token in body if token.role == "unit"]
        if table == "movement":
            return tuple((name, None) for name in names)
        return ((", ".join(names), _left_out(body)),) if names else ((None, _left_out(body)),)
    subjects = []
    for is_joint, group in groupby(body, lambda token: token.role in JOINTS):
        run = list(group)
        names = [token.text for token in run if token.role == "unit"]
        ordinary = has(run, "attacker", "defender") and not has(run, "across") and not has(run[-1:], "filler")
        if not is_joint and (names or ordinary):
            subjects.append((", ".join(names) or None, _left_out(run)))
    return tuple(dict.fromkeys(subjects))


def _left_out(tokens: Tokens) -> str | None:
    groups = [token.inner for token in tokens if token.role == "group" and _excepts_units(token.inner)]
    return ", ".join(token.text for inner in groups for token in inner if token.role == "unit") or None


def _excepts_units(tail: Tokens) -> bool:
    plain = all(token.role in ("unit", "filler", *JOINTS) for token in tail[1:])
    return has(tail[:1], "negation", "except") and has(tail, "unit") and plain


def _condition(tail: Tokens, text: str) -> str:
    if has(tail, "all", "only") and has(tail, "across") and not has(tail, "negation"):
        return "all across"
    words = [token for token in tail[tail[0].role == "if" :] if token.role != "mark"]
    return printed(words, text).replace(",", "")


def _with_tail(found: Claim, tail: Tokens, text: str, table: str) -> Claim:
    names = [token for token in tail if token.role not in ("if", "filler", "only", "mark", *JOINTS)]
    roles = {token.role for token in names}
    if _excepts_units(tail):
        left_out = ", ".join(token.text for token in names[1:])
        if any(old for _, old in found.units):
            return found
        return replace(found, units=tuple((name, left_out) for name, _ in found.units or [(None, None)]))
    if roles == {"weather"}:
        return replace(found, weathers=(*found.weathers, *(token.text for token in names)))
    if roles == {"unit"}:
        units = [token.text for token in names]
        subjects = tuple((name, None) for name in (units if table == "movement" else [", ".join(units)]))
        return replace(
            found, units=subjects, roles=(*found.roles, *(t.role for t in tail if t.role == "only"))
        )
    if (
        roles
        and tail[0].role != "if"
        and roles <= {"attacker", "defender", "drm", "column", "points", "left", "right", "strength"}
    ):
        return replace(found, roles=(*found.roles, *(token.role for token in names)))
    if roles <= {"against", "attacker", "defender"} and tail[0].role == "against":
        return found
    conditional = (
        tail[0].role in ("if", "against") or tail[-1].role == "only" or has(tail[:1], "side", "month", "way")
    )
    if conditional and names:
        return replace(found, conditions=(*found.conditions, _condition(tail, text)))
    said = printed(tail, text)
    if tail[0].role == "except" and found.head and found.head.role == "no_effect":
        found = replace(found, doubt=("exception_not_read", "has an exception that was not read"))
    return (
        found
        if said in (found.detail or "")
        else replace(found, detail="; ".join(filter(None, [found.detail, said])))
    )
