"""From a sentence to its clauses. It is understood only if every word finds its place."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise, product

from terrain_analysis.model.vocabulary import weather_class
from terrain_analysis.notation.sentences.bearing import is_aside, tables_borne_on
from terrain_analysis.notation.sentences.clause import Clause, Scope
from terrain_analysis.notation.sentences.phrases import join_phrases
from terrain_analysis.notation.sentences.scopes import read_clause
from terrain_analysis.notation.sentences.tokens import Token, has, is_all, spans, value_of

_MOST_READINGS = 48
_MOST_WORDS = 60
# The calculator takes it that all the attackers come across a hexside, and that a unit follows its road.
_USUAL_CASE = (
    "(here|apply|use|shift|drm|be|only)* if all (attacker|units|be)+ in (a|here|hexside|place|or|word)*"
    "|(here|apply|be|only)* if (units|be)* move from (further|a) route hex?"
)
_JOINTS = ("comma", "and", "but")


def parse(senses: list[list[Token]], *, marked: bool) -> list[Clause] | None:
    """The clauses that bear on a figure; None if some part that may is not understood."""
    clauses: list[Clause] = []
    is_after_other_matter = False
    senses = _units_settled(_without_freezing(senses))
    first = [each[0] for each in senses]
    cuts = [-1, *(start for start, _ in spans("semi", first)), len(senses)]
    for start, end in pairwise(cuts):
        part = senses[start + 1 : end]
        found = [] if is_all(_USUAL_CASE, first[start + 1 : end]) else _parse_part(part)
        if found is None and tables_borne_on(part, marked=marked):
            return None
        if found and is_after_other_matter and not found[0].scope:
            return None
        is_after_other_matter = found is None
        if found and clauses:
            found[0].joint = "semi"
        clauses += found or []
    return clauses


def _without_freezing(senses: list[list[Token]]) -> list[list[Token]]:
    """ "Rivers freeze in snow and cost nothing" is "rivers in snow cost nothing"."""
    first = [each[0] for each in senses]
    for start, end in spans("be? sky (in|if) sky season* (and|comma|colon|semi)+ they?", first):
        found = first[start:end]
        if weather_class(value_of(found, "sky")) == "frost":
            ((left, right),) = spans("(in|if) sky season*", found)
            return [*senses[:start], *senses[start + left : start + right], *senses[end:]]
    for start, end in spans("^.* sky .* (place|route) (?P<it>be? sky and)", first):
        if weather_class(value_of(first[start:end], "sky")) == "frost":
            return [*senses[:start], *senses[end:]]
    return senses


def _units_settled(senses: list[list[Token]]) -> list[list[Token]]:
    """The first word of "mountain units" or "mountain infantry" is no terrain, unless it follows "in"."""
    settled = list(senses)
    for at, (this, after) in enumerate(pairwise(senses)):
        as_unit = [sense for sense in this if sense.role in ("troop", "grade", "state")]
        if as_unit and after[0].role in ("units", "troop") and has("place|route", this):
            settled[at] = as_unit + (this if at and senses[at - 1][0].role == "in" else [])
    return settled


def _parse_part(senses: list[list[Token]]) -> list[Clause] | None:
    """Try each sense of each word, the likeliest first: "Mountain" is a terrain, unless it pays."""
    if len(senses) > _MOST_WORDS or _is_prose([each[0] for each in senses if len(each) == 1]):
        return None
    for words in islice(product(*senses), _MOST_READINGS):
        tokens = join_phrases(list(words))
        if (found := _divide(tokens)) is not None:
            return found
        if sum(token.role == "word" for token in tokens) > 1 and not has("topic|firing|blocks", tokens):
            break
    return None


def _is_prose(words: list[Token]) -> bool:
    """A quick no. An unknown word may only name a unit, and another topic needs a clause of its own."""
    if has("topic|firing|tracing", words):
        return not has("and|but|except|not", words)
    return has("word .* word .* word", words) or (
        has("word", words) and not has("units|troop|pay|may|cannot|closed|for|and", words)
    )


def _divide(tokens: list[Token]) -> list[Clause] | None:
    """The division into the fewest clauses. If two are as good, the sentence is ambiguous."""
    joints = [at for at, token in enumerate(tokens) if token.role in _JOINTS]

    @cache
    def clause_at(start: int, end: int) -> Clause | None:
        words = tokens[start:end]
        if words and words[-1].role in _JOINTS and end < len(tokens):
            return None  # The joint belongs to the next clause.
        if is_aside(words, None if start else tokens[end:]):
            return Clause("aside")
        clause = read_clause(words)
        if clause and start:
            clause.joint = next((t.role for t in words[:2] if t.role in ("and", "but")), "comma")
            stands_alone = "shifted" in clause.roles or (
                clause.has_verb or clause.scope or clause.roles & {"other", "otherwise", "elsewhere"}
            )
            return clause if stands_alone else None
        return clause

    @cache
    def divisions(start: int, count: int) -> list[tuple[Clause, ...]]:
        def every() -> Iterator[tuple[Clause, ...]]:
            for end in [len(tokens)] if count == 1 else (at for at in joints if at > start):
                if clause := clause_at(start, end):
                    yield from (
                        (clause, *rest) for rest in ([()] if count == 1 else divisions(end, count - 1))
                    )

        return list(islice(every(), 2))

    for count in range(1, len(joints) + 2):
        if found := divisions(0, count):
            clauses = [clause for clause in found[0] if clause.action not in ("aside", "usual")]
            return clauses if len(found) == 1 else None
    return None


def share_scopes(clauses: list[Clause], earlier: list[Clause]) -> bool:
    """Give each clause what it leaves unsaid: the "in mud" of "In mud, foot pay 2 and horse 3".

    ``earlier`` holds the clauses of the note's earlier sentences. False if a clause points back at nothing.
    """
    # A clause takes over its neighbour's verb below, so this is noted first.
    verbless = {id(clause) for clause in clauses if not clause.has_verb}
    for at, clause in enumerate(clauses):
        before = [*earlier, *clauses[:at]]
        if clause.roles & {"other", "otherwise", "elsewhere", "which"} and not before:
            return False
        if before and clause.action in ("hold_only", "hold_unless"):
            if not _limit(before[-1], clause):
                return False
            for other in before[:-1]:
                other.assumptions.append("a later limit is taken to be about the last rule alone")
        elif before:
            _inherit(clause, before, same_sentence=at > 0)
    for clause, later in reversed(list(pairwise(clauses))):
        parallel = clause.scope.whos and later.scope.whos and clause.scope.whos != later.scope.whos
        trailing = later.scope.weathers and "weathers" not in later.fronted and not clause.scope.weathers
        if parallel and trailing and later.joint in ("and", "comma") and id(later) in verbless:
            clause.scope = replace(clause.scope, weathers=later.scope.weathers)
            clause.assumptions.append("the weather at the end is taken to hold for the whole sentence")
            clause.may_reach_further = True
        elif parallel and trailing and later.joint == "and":
            clause.perhaps_only_in = later.scope.weathers
    return True


def _limit(rule: Clause, limit: Clause) -> bool:
    """After a rule, "Mud only" and "Except ski units" are about that rule, and not about the cell."""
    parts = {key: part for key, part in vars(limit.exceptions[0]).items() if part}
    if limit.scope or (limit.action == "hold_only" and any(getattr(rule.scope, key) for key in parts)):
        return False
    if limit.action == "hold_only":
        rule.scope = replace(rule.scope, **parts)
    else:
        rule.exceptions += limit.exceptions
    limit.action = "limit"
    return True


def _inherit(clause: Clause, before: list[Clause], *, same_sentence: bool) -> None:
    last = before[-1]
    clause.table = clause.table or (None if clause.has_verb and "they" not in clause.roles else last.table)
    if "otherwise" in clause.roles:
        _take_the_rest(clause, before)
        return
    _share_action(last, clause, same_sentence)
    own = clause.scope
    if "which" in clause.roles or ("they" in clause.roles and last.exceptions and not last.scope.whos):
        own = last.exceptions[-1] if last.exceptions else last.scope
    if (
        last.action == "prohibit" != clause.action
        and len(last.exceptions) == 1
        and not own
        and "other" not in clause.roles
    ):
        # The "at no extra cost" of "only by road, at no extra cost" is about the road.
        clause.scope = replace(
            last.scope, **{key: part for key, part in vars(last.exceptions[0]).items() if part}
        )
        return
    shared = {key: value for key, value in vars(last.scope).items() if value and not getattr(own, key)}
    if "other" in clause.roles:
        clause.exceptions += filter(
            None, (Scope(each.scope.whos, conditions=each.scope.conditions) for each in before)
        )
        shared.pop("conditions", None)
        if last.action == "prohibit" and not last.scope.whos:
            clause.exceptions += last.exceptions
    if "elsewhere" in clause.roles:
        named = [each.scope.places + each.scope.routes for each in before]
        clause.exceptions += [Scope(places=places) for places in named if places]
        shared = {key: value for key, value in shared.items() if key not in ("places", "routes")}
    if clause.roles & {"other", "who"}:
        shared.pop("whos", None)
    if not (own or clause.roles & {"other", "who", "elsewhere"}):
        # "In mud a road has no effect; use the other terrain" says one thing twice.
        clause.exceptions = clause.exceptions or list(last.exceptions)
        if not same_sentence and clause.action != last.action and "they" not in clause.roles and shared:
            _assume(clause, "it is taken to hold in the same case as the sentence before")
    elif clause.has_verb or not same_sentence:
        shared = {
            key: value for key, value in shared.items() if _carries_over(key, last, clause, same_sentence)
        }
    clause.scope = replace(own, **shared)
    clause.fronted |= last.fronted & shared.keys()
    if same_sentence and (not clause.has_verb or "they" in clause.roles):
        clause.roles |= last.roles & {"cost", "pay", "attacker", "against"}
    clause.roles |= last.roles & {"colon"} if "weathers" in shared else frozenset()


def _share_action(last: Clause, clause: Clause, same_sentence: bool) -> None:
    if last.action not in ("add", "signed", "multiply") or "shifted" in clause.roles:
        return
    if clause.action in ("set", "likewise") and same_sentence and not clause.has_verb and last.value:
        if (
            last.roles & {"add", "subtract", "increase", "reduce"}
            and last.action != "multiply"
            and clause.value
        ):
            # "Add 1 in mud, 2 in snow"
            clause.action, clause.value = "add", clause.value if last.value > 0 else -clause.value
            clause.roles |= last.roles & {"add", "subtract", "increase", "reduce"}
        else:
            clause.assumptions.append("its bare figure is taken as the whole cost")
    elif clause.action in ("ignore", "free") and clause.scope.whos and not clause.scope.places:
        # "+1 in snow. Ski units ignore this."
        clause.action = "exempt"
        if not clause.roles & {"apply", "affect"}:
            clause.assumptions.append("it is taken to lift the change before it, and not the whole cost")


def _take_the_rest(clause: Clause, before: list[Clause]) -> None:
    last = before[-1]
    if last.action == "prohibit" and last.exceptions and not clause.scope:
        clause.scope, clause.exceptions = last.scope, [*clause.exceptions, *last.exceptions]
        return
    if last.scope.whos and (last.scope.weathers or last.scope.routes) and not clause.scope.whos:
        # "Tanks pay 1 by road, otherwise 4" is still about tanks.
        clause.scope = replace(clause.scope, whos=last.scope.whos)
        _assume(clause, "it is taken to be about the same units")
    clause.scope = replace(clause.scope, places=clause.scope.places or last.scope.places)
    clause.exceptions += [each.scope for each in before if each.scope]


def _carries_over(part: str, last: Clause, clause: Clause, same_sentence: bool) -> bool:
    """Whether a part of the last clause's scope holds for this one, which has a verb of its own."""
    if clause.roles & {"other", "elsewhere", "which"} or (
        part in last.fronted and (same_sentence or "colon" in last.roles)
    ):
        return True
    if part in ("whos", "places") and (clause.joint in ("and", "but") or "they" in clause.roles):
        return part == "whos" or not clause.scope.whos or clause.joint == "but"
    if clause.action == "exempt" and part != "whos":
        return True
    refines = (
        clause.scope.whos and not last.scope.whos and (part in last.fronted or clause.action == last.action)
    )
    if refines and part == "weathers":
        if clause.joint != "but":
            _assume(clause, "it is taken to hold in the same weather as the clause before")
        return True
    if part in last.fronted or (same_sentence and (clause.joint != "semi" or part == "whos")):
        _assume(clause, "it is taken not to share the limits of the clause before")
    return False


def _assume(clause: Clause, what: str) -> None:
    clause.assumptions.append(what)
    clause.may_reach_further = True
