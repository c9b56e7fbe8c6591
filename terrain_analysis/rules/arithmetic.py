"""The sums on a step, once it is settled which of its terrains count."""

import math
from fractions import Fraction

from terrain_analysis.model.figures import exact, figure
from terrain_analysis.rules import actions, usual
from terrain_analysis.rules.game import Rule
from terrain_analysis.rules.situation import Situation, Term

_ZERO = Fraction(0)
_USUAL_FLOOR = Rule({}, "floor", _ZERO, "", False, False, "The reduction has a lower limit", "its cell")


def amount(at: Situation, rule: Rule) -> Fraction:
    return rule.value * (at.climb if rule.per_level else 1)


def points(term: Term) -> Fraction:
    own = term.value if term.kind in ("cost", "extra") else _ZERO
    return sum((line.cost for line in term.lines), own) if term.lines else own


def _hex_points(at: Situation) -> Fraction:
    return sum((points(t) for t in at.live() if t.placement not in ("hexside", "action")), _ZERO)


def adjust(at: Situation) -> None:
    """In this order: additions, floors, factors on a term, factors on the hex, rounding and limits."""
    for rule, term in at.firing("add"):
        if (more := amount(at, rule)) and _may_change(rule, term):
            actions.rule_line(rule, term, figure(more, signed=True), more)
    for term in at.terms:
        if term.row and term.row["floor"] is not None and term.dropped is None:
            _floor(at, next((rule for rule, _ in at.firing("floor", among=[term])), _USUAL_FLOOR), term)
    for rule, term in at.firing("multiply"):
        if _may_change(rule, term):
            _multiply(at, rule, term)
    for term in at.terms:
        if term.kind == "multiplier" and not term.dropped and any(t.kind in usual.WHOLE for t in at.live()):
            term.lines.append(actions.line(at, term, f"×{figure(term.value)}", _scale_hex(at, term.value)))
    for rule, term in at.firing("multiply_hex"):
        actions.rule_line(rule, term, f"×{figure(rule.value)}", _scale_hex(at, rule.value))
    for rule, term in at.firing("round", "at_least", "at_most"):
        if term.kind in ("cost", "extra") and (more := _trimmed(rule, term) - points(term)):
            actions.rule_line(rule, term, figure(more, signed=True), more)


def _may_change(rule: Rule, term: Term) -> bool:
    """Notes do not say how they combine, so the usual reading is taken and the answer is unsure."""
    if not rule.from_note:
        return True
    if term.kind == "prohibited":
        return False
    earlier = [other for other in term.rules if other.from_note]
    if "weather" in rule.test and any(other.action == "set" and "weather" in other.test for other in earlier):
        term.doubts.append(
            f"Its figure for this weather is taken as final, without {rule.text} ({rule.cites})."
        )
        return False
    if rule.action == "multiply" and any(other.action == "add" for other in earlier):
        term.doubts.append("One note adds and another multiplies. The addition is taken first.")
    return True


def _multiply(at: Situation, rule: Rule, term: Term) -> None:
    shown = f"×{figure(rule.value)}"
    if own := points(term):
        actions.rule_line(rule, term, shown, own * (rule.value - 1))
    if not rule.from_note:
        return
    if term.kind == "allowance":
        term.value = min(term.value * rule.value, Fraction(1))
        term.remarks.append(term.note(rule, shown))
    elif term.kind == "other_terrain" and not own and "terrain" in rule.test and term.placement != "hexside":
        actions.rule_line(rule, term, shown, _scale_hex(at, rule.value))
        term.doubts.append("It has no cost of its own, so the note is taken to mean the hex's.")


def _trimmed(rule: Rule, term: Term) -> Fraction:
    now = points(term)
    if rule.action == "round":
        return Fraction(math.ceil(now) if rule.target == "up" else math.floor(now))
    # A lower limit stops a reduction, and never raises the printed cost.
    return min(now, rule.value) if rule.action == "at_most" else max(now, min(rule.value, term.value))


def _scale_hex(at: Situation, factor: Fraction) -> Fraction:
    """The points that a factor adds to the hex. A share of the allowance grows too, but never past ALL."""
    for term in at.live():
        if term.kind == "allowance" and term.value < 1:
            term.value = min(term.value * factor, Fraction(1))
    return _hex_points(at) * (factor - 1)


def _floor(at: Situation, rule: Rule, term: Term) -> None:
    """A reduction stops at its cell's floor, and never raises a cost."""
    if term.row and term.kind == "extra" and term.value < 0:
        reduced = _hex_points(at)
        lowest = min(exact(term.row["floor"]), reduced - term.value)
        if reduced < lowest:
            actions.rule_line(rule, term, figure(lowest - reduced, signed=True), lowest - reduced)
