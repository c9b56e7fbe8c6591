"""``ta.move_cost``: the price of one step."""

import math
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import product
from numbers import Integral, Real

from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.schema import Row
from terrain_analysis.rules import actions, usual
from terrain_analysis.rules.arithmetic import adjust, amount, points
from terrain_analysis.rules.cells import extras_beside, movement_row, remarks_beside, take, targets
from terrain_analysis.rules.game import Game, Rule, game_of
from terrain_analysis.rules.naming import Heading, Names, find_conditions, find_unit, find_weather
from terrain_analysis.rules.receipt import Move, Step, share_of_allowance
from terrain_analysis.rules.situation import Situation, Term, meet

_ADDS = ("cost", "extra")
_ZERO = Fraction(0)


def move_cost(
    game: Charts | str,
    terrain: str | Iterable[str],
    *,
    unit: str | None = None,
    weather: str | None = None,
    when: Names = (),
    climb: int = 0,
    allowance: float | Fraction | None = None,
) -> Move:
    """Price one step. ``terrain`` is all that it meets, in any order: hex, overlays, hexsides and road.

    ``unit`` may be left out only where the chart does not tell units apart. ``when`` names the conditions
    that hold (see ``game.conditions``), ``climb`` is the levels gained, and ``allowance`` turns a share
    such as ALL into points.
    """
    index = game_of(game)
    if isinstance(climb, bool) or not isinstance(climb, Integral):
        raise ChartError(f"climb is a whole number of levels, not {climb!r}.")
    return price(
        index,
        terrain,
        find_unit(index, unit),
        find_weather(index, weather),
        find_conditions(index, when),
        max(int(climb), 0),
        None if allowance is None else checked_allowance(allowance),
    )


def checked_allowance(allowance: object) -> Fraction:
    if isinstance(allowance, bool) or not isinstance(allowance, Real) or not 0 < float(allowance) < math.inf:
        raise ChartError(f"An allowance is a number of movement points above 0, not {allowance!r}.")
    return exact(float(allowance))


def price(
    game: Game,
    terrain: Names,
    unit: Heading,
    weather: Heading,
    conditions: frozenset[str],
    climb: int = 0,
    allowance: Fraction | None = None,
) -> Move:
    """``move_cost`` for callers that have looked the unit, the weather and the conditions up already."""
    meeting = meet(game, terrain, conditions)
    met = meeting.terrains
    # A unit follows one route and takes one crossing. Where there are several, it takes the best.
    routes = [name for name in met if game.terrains[name]["placement"] == "route"]
    crossings = [n for n in met if game.terrains[n]["terrain_class"] == "crossing" and n not in routes]
    moves = []
    for chosen in product(routes or [""], crossings or [""]):
        passed = [name for name in routes + crossings if name not in chosen]
        at = Situation(game, "movement", unit, weather, meeting.conditions, climb, notes=list(meeting.notes))
        at.notes += [f"{game.label(name)} is no better, so it is not used." for name in passed]
        at.terms = [at.term(name, name == meeting.assumed) for name in met if name not in passed]
        _work_out(at)
        moves.append(_receipt(at, met, allowance))
    return moves[0] if len(moves) == 1 else min(moves, key=_badness)


def _sum(costs: list[Fraction]) -> Fraction:
    """Adding fractions is slow, and most steps have only one."""
    return sum(costs[1:], costs[0]) if costs else _ZERO


def _badness(move: Move) -> tuple[int, Fraction, Fraction]:
    rank = ("allowed", "unknown", "prohibited").index(move.outcome)
    share = _ZERO if move.cost is not None else move.allowance_share or _ZERO
    return rank, share, sum((step.cost for step in move.steps), _ZERO)


def _work_out(at: Situation) -> None:
    named = list(at.terms)
    _price_terms(at, named)
    if closed := usual.closed_route(at):
        # Start again, because rules have seen a route that the unit does not follow.
        closed.dropped, closed.ignored = "not open to this unit, which moves without it", True
        closed.doubts = [f"{doubt} So it is {closed.dropped}." for doubt in closed.doubts]
        at.terms = [term if term is closed else at.term(term.terrain, term.assumed) for term in named]
        _price_terms(at, at.live())
    usual.bridge_rivers(at)
    usual.follow_route(at)
    usual.keep_one_whole_cost(at)
    actions.count_once(at, lambda term: term.value if term.kind in _ADDS else None)
    for term in at.live():
        if term.kind == "opened":
            term.kind = "not_stated"
            term.remarks.append("the chart gives no cost for that")
    adjust(at)
    for rule, term in at.firing("no_dearer_than"):
        _match_rival(at, rule, term)
    actions.attach_remarks(at)
    _check_ground(at)


def _price_terms(at: Situation, terms: list[Term]) -> None:
    for term in terms:
        _look_up(at, term, term.terrain)
    for term in actions.include(at):
        _look_up(at, term, term.terrain)
    for rule, term in at.firing(
        "ignore", "prohibit", "allow", "unknown", "set", "allowance", "as_extra", "keep"
    ):
        _recast(at, rule, term)


def _match_rival(at: Situation, rule: Rule, term: Term) -> None:
    """Lower the step to what it would cost with the rule's terrain in place of this one."""
    for other in targets(at, term, rule.target)[:1]:
        terms = [at.term(other if each is term else each.terrain, each.assumed) for each in at.terms]
        rival = replace(at, terms=terms, effects=[], notes=[], rivals=(*at.rivals, term.terrain))
        if other not in at.rivals:
            _work_out(rival)
            priced = all(
                t.kind in (*_ADDS, "other_terrain", "multiplier") for t in [*at.live(), *rival.live()]
            )
            saving = sum(map(points, rival.live()), _ZERO) - sum(map(points, at.live()), _ZERO)
            if priced and saving < 0:
                actions.rule_line(rule, term, figure(saving, signed=True), saving)


def _look_up(at: Situation, term: Term, terrain: str) -> None:
    """Find the term's row, and follow it to any terrain that it is priced as."""
    row = _stand_on_row(at, term, terrain)
    reader = at
    for rule, _ in at.firing("as_unit", "as_weather", among=[term]):
        if rule.action == "as_unit":
            reader = replace(reader, unit=find_unit(at.game, rule.target))
        else:
            reader = replace(reader, weather=find_weather(at.game, rule.target))
        term.doubts, term.lines = [], []
        term.remarks = [f"as for {rule.target}", term.note(rule, "by a rule")]
        term.earlier_marks |= term.marks
        row = _stand_on_row(reader, term, terrain)
    for rule, _ in at.firing("treat_as", among=[term]):
        for other in targets(at, term, rule.target)[:1]:
            term.earlier_marks |= term.marks
            term.marks, term.doubts, term.lines = frozenset(), [], []
            term.remarks = [f"as {at.game.label(other)}", term.note(rule, "by a rule")]
            term.priced_as.append(other)
            _look_up(at, term, other)
            return
    if row is not None and term.kind == "same_as":
        others = targets(at, term, row["target"] or "")
        found = [movement_row(at, at.term(other), other) or {} for other in others]
        if len({(each.get("kind"), each.get("value"), each.get("marks")) for each in found}) == 1:
            term.remarks.append(f"as {' or '.join(map(at.game.label, others))}")
            term.priced_as.append(others[0])
            _look_up(at, term, others[0])
        elif others:
            term.remarks.append(f"as {' or '.join(map(at.game.label, others))}, which differ")


def _stand_on_row(at: Situation, term: Term, terrain: str) -> Row | None:
    row = movement_row(at, term, terrain)
    term.kind, term.row = "not_stated", None
    if row is not None:
        take(at, term, row)
        if term.kind in _ADDS and row["per_level"] and at.climb:
            term.value *= at.climb
            term.remarks.append("for each level climbed")
        for extra in extras_beside(at, row):
            term.lines.append(replace(actions.line(at, term, figure(extra, signed=True), extra), remark=None))
    return row


def _recast(at: Situation, rule: Rule, term: Term) -> None:
    """The actions that change what a term is, before the terms meet one another."""
    match rule.action:
        case "ignore":
            actions.ignore(rule, term)
        case "prohibit":
            actions.become(rule, term, "prohibited", "prohibited")
        case "unknown":
            actions.become(rule, term, "not_stated", "not on the chart")
        case "allow" if term.kind == "prohibited":
            actions.become(rule, term, "opened", "allowed")
        case "as_extra" if term.kind == "cost":
            actions.become(rule, term, "extra", "added to the hex")
        case "keep":
            term.kept = True
        case "set" | "allowance":
            adds = term.kind == "extra" or (
                term.kind not in usual.WHOLE and term.placement in ("overlay", "hexside")
            )
            kind = "allowance" if rule.action == "allowance" else rule.target or ("extra" if adds else "cost")
            actions.doubt_rival_figures(rule, term)
            actions.become(rule, term, kind, "set")
            term.value, term.kept = amount(at, rule), term.kept or term.placement == "route"


def _check_ground(at: Situation) -> None:
    """Extras alone are no price: something must say what the hex itself costs."""
    live = at.live()
    if at.climb and not any(rule.test.get("climb") or rule.per_level for rule in at.game.rules["movement"]):
        at.notes.append("This game has no rule for climbing. Name the slope that is crossed.")
    if actions.outcome(live)[0] != "allowed":
        return
    ground = [term for term in live if term.placement != "action"]
    if ground and not any(term.kind in usual.WHOLE for term in ground):
        ground[0].kind, ground[0].lines = "not_stated", []
        ground[0].remarks.append("nothing in the step says what the hex itself costs")
    elif _comes_to_nothing(live):
        live[-1].kind = "not_stated"
        live[-1].remarks.append("nothing is left to pay, and the chart gives no minimum")


def _comes_to_nothing(live: list[Term]) -> bool:
    """A chart may print a cost of 0, but a reduction that leaves 0 has lost its minimum."""
    total = _sum([points(term) for term in live])
    if total or any(term.kind == "allowance" for term in live):
        return total < 0
    by_note = any(
        rule.from_note and rule.action == "add" and rule.value < 0 for term in live for rule in term.rules
    )
    return by_note or any(points(term) < 0 for term in live)


def _receipt(at: Situation, met: list[str], allowance: Fraction | None) -> Move:
    outcome, reason = actions.outcome(at.live())
    shares = [term for term in at.live() if term.kind == "allowance"]
    share = sum((term.value for term in shares), _ZERO) if shares and outcome == "allowed" else None
    if share and share >= 1 and sum(map(points, at.live())) > 0:
        shares[0].doubts.append(
            "It takes the whole allowance, and the chart does not say what becomes of the rest."
        )
    steps = [step for term in at.terms for step in _lines(at, term, allowance)]
    priced = outcome == "allowed" and (share is None or allowance is not None)
    called = next((row["points"] for row in at.game.units if row["unit"] == at.unit.printed), None)
    return Move(
        game=at.game.id,
        terrain=tuple(map(at.game.label, met)),
        unit=at.unit.printed,
        weather=at.weather.name,
        outcome=outcome,
        reason=reason,
        steps=tuple(steps),
        effects=tuple(dict.fromkeys(_effects(at, outcome))),
        notes=tuple(dict.fromkeys(at.notes)),
        cost=_sum([step.cost for step in steps]) if priced else None,
        allowance_share=share,
        points=called or "MP",
    )


def _effects(at: Situation, outcome: str) -> list[str]:
    """Nothing happens on a step that cannot be taken, apart from what the closed terrain itself says."""
    if outcome != "prohibited":
        said = [text for term in at.live() if term.row for text in remarks_beside(at, term.row, term.kind)]
        return [*at.effects, *said]
    closed = [term for term in at.live() if term.kind == "prohibited"]
    return [rule.target for rule, _ in at.firing("effect", among=closed)]


def _lines(at: Situation, term: Term, allowance: Fraction | None) -> list[Step]:
    if term.dropped:
        return [actions.line(at, term, None)]
    shown, cost = None, _ZERO
    match term.kind:
        case "cost" | "extra":
            shown, cost = figure(term.value, signed=term.kind == "extra"), term.value
        case "allowance":
            shown = "ALL" if term.value == 1 else f"{figure(term.value)} MA"
            cost = term.value * (allowance or 0)
            term.remarks.append(
                share_of_allowance(term.value) + (f" of {figure(allowance)}" if allowance else "")
            )
        case "other_terrain":
            shown = "+0"
        case "multiplier":
            return term.lines or [actions.line(at, term, f"×{figure(term.value)}")]
    return [actions.line(at, term, shown, cost), *term.lines]
