"""What rules do to the modifiers of an attack."""

from dataclasses import replace
from fractions import Fraction
from math import prod

from terrain_analysis.rules import actions
from terrain_analysis.rules.game import Game, Rule
from terrain_analysis.rules.receipt import combat_figure
from terrain_analysis.rules.situation import Situation, Term

SUMS = ("drm", "shift", "defense_bonus")
FACTORS = ("attack_multiplier", "defense_multiplier")
FIGURES = (*SUMS, *FACTORS)


def defender_sign(game: Game) -> int | None:
    """1 where a positive die roll modifier helps the defender, -1 where a negative one does."""
    return {"+": 1, "-": -1}.get(game.facts["defender_sign"])


def recast(at: Situation) -> None:
    done: set[tuple[int, str]] = set()
    for rule, term in at.firing("ignore", "prohibit", "unknown", "set", "add", "multiply"):
        if rule.action == "ignore":
            actions.ignore(rule, term)
        elif rule.action in ("prohibit", "unknown"):
            actions.become(
                rule, term, "prohibited" if rule.action == "prohibit" else "not_stated", "by a rule"
            )
        elif rule.action == "multiply":
            term.value *= rule.value
            term.remarks.append(term.note(rule, "multiplied"))
        elif not rule.target:
            term.value = rule.value + (term.value if rule.action == "add" else 0)
            actions.become(rule, term, term.kind if term.kind in FIGURES else "drm", "set")
        elif (id(rule), term.terrain) not in done and term.kind != "prohibited":
            done.add((id(rule), term.terrain))
            _change(at, rule, term)


def _change(at: Situation, rule: Rule, first: Term) -> None:
    """A rule that names a kind of figure changes the terrain's figure of that kind, or gives it one."""
    own = [term for term in at.live() if term.terrain == first.terrain]
    term = next((term for term in own if term.kind == rule.target), None)
    if term is None:
        term = first
        if first.kind not in ("none", "other_terrain"):
            at.terms.append(term := replace(first, remarks=[], doubts=[], lines=[]))
        term.value = Fraction(0)
    if rule.action == "set":
        actions.doubt_rival_figures(rule, term)
    term.value = rule.value + (term.value if rule.action == "add" else 0)
    actions.become(rule, term, rule.target, "set")


def combine(at: Situation) -> None:
    """Drop what is not cumulative, and keep the totals within their limits."""
    for kind in ("drm", "shift", *FACTORS):
        actions.count_once(at, lambda term: _worth(at, term) if term.kind == kind else None)  # noqa: B023
    for rule, _ in at.firing("at_most"):
        terms = [term for term in at.live() if term.kind == (rule.target or "drm")]
        if rule.target in FACTORS:
            _limit_factor(rule, terms)
            continue
        total = sum((term.value - term.excess for term in terms), Fraction(0))
        if abs(total) > rule.value:
            excess = total - (rule.value if total > 0 else -rule.value)
            terms[-1].excess += excess
            actions.rule_line(rule, terms[-1], combat_figure(terms[-1].kind, -excess))


def _limit_factor(rule: Rule, terms: list[Term]) -> None:
    total = prod((term.value - term.excess for term in terms), start=Fraction(1))
    if total > rule.value:
        last, share = terms[-1], rule.value / total
        last.excess = last.value - (last.value - last.excess) * share
        actions.rule_line(rule, last, combat_figure(last.kind, share))


def _worth(at: Situation, term: Term) -> Fraction | None:
    """How much it helps the defender. None where it does nothing."""
    if term.value == (term.kind in FACTORS):
        return None
    signs = {"drm": defender_sign(at.game) or 1, "shift": -1, "attack_multiplier": -1}
    return signs.get(term.kind, 1) * term.value
