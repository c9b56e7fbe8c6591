"""The actions of rules that mean the same for a move and for an attack, and the lines of a receipt."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from terrain_analysis.rules.cells import targets
from terrain_analysis.rules.footnotes import show_notes
from terrain_analysis.rules.game import Rule
from terrain_analysis.rules.receipt import Step
from terrain_analysis.rules.situation import Situation, Term

_NO_ANSWER = {
    "unknown": "unreadable",
    "text": "not_stated",
    "not_stated": "not_stated",
    "same_as": "not_stated",
    "not_applicable": "not_applicable",
}


def include(at: Situation) -> list[Term]:
    """The terrains that rules bring into the step."""
    new = []
    for rule, term in at.firing("include"):
        for terrain in targets(at, term, rule.target)[:1]:
            if not at.meets([terrain]):
                at.terms.append(added := at.term(terrain))
                added.remarks.append(added.note(rule, "included"))
                new.append(added)
    return new


def ignore(rule: Rule, term: Term) -> None:
    term.dropped, term.ignored = term.note(rule, "ignored"), True


def become(rule: Rule, term: Term, kind: str, default: str) -> None:
    term.kind = kind
    term.remarks.append(term.note(rule, default))


def count_once(at: Situation, worth: Callable[[Term], Fraction | None]) -> None:
    """Of the terms in a group, only the terrain that is worth most counts. None stays out of it."""
    groups: dict[str, list[tuple[Rule, Term, Fraction]]] = {}
    for rule, term in at.firing("once"):
        if (value := worth(term)) is not None:
            groups.setdefault(rule.target, []).append((rule, term, value))
    for members in groups.values():
        best = max(members, key=lambda member: member[2])[1]
        for rule, term, _ in members:
            if term.terrain != best.terrain:
                term.dropped = term.note(rule, "not cumulative")


def doubt_rival_figures(rule: Rule, term: Term) -> None:
    """Call before a note's rule gives a figure."""
    if rule.from_note and any(
        other.from_note
        and other.action == "set"
        and other.target == rule.target
        and other.value != rule.value
        for other in term.rules
    ):
        term.doubts.append("Two notes give a figure for this case. The later one is taken.")


def attach_remarks(at: Situation) -> None:
    for rule, term in at.firing("effect"):
        at.effects.append(rule.target)
        term.rules += (rule,)
    # A note that is not understood may be about the very terrain that a road or bridge has replaced.
    for rule, term in at.firing("doubt", dropped_too=True):
        if not (term.dropped and rule.test.keys() & {"printed", "kind"}):
            (next(iter(at.live()), term) if term.dropped else term).doubts.append(rule.target)
    for term in at.terms:
        if term.dropped is None or term.rules:
            show_notes(at, term)


def outcome(terms: Iterable[Term]) -> tuple[str, str | None]:
    """Prohibited wins; then whatever has no answer, with the reason."""
    kinds = {term.kind for term in terms}
    if "prohibited" in kinds:
        return "prohibited", None
    reason = next((reason for kind, reason in _NO_ANSWER.items() if kind in kinds), None)
    return "unknown" if reason else "allowed", reason


def line(at: Situation, term: Term, shown: str | None, cost: Fraction = Fraction(0)) -> Step:
    """A term's line on the receipt. Without ``shown`` it has no figure, and the line says why."""
    remarks = [*term.remarks, *filter(None, [term.dropped])]
    if term.dropped:
        shown = "–"
    elif shown is None:
        shown = {"prohibited": "prohibited", "not_applicable": "n/a"}.get(term.kind, "no figure")
        if term.kind in ("text", "same_as"):
            remarks.append("the cell gives no figure")
        elif term.row is None:
            remarks.append("the chart has no entry")
    row = term.row or {}
    # What does not count cannot put the answer in doubt, unless the doubt is whether it counts.
    opened = term.kind == "opened"
    doubts = [doubt for doubt in term.doubts if not term.dropped or opened or term.dropped in doubt]
    return Step(
        at.game.label(term.terrain),
        shown,
        cost,
        term.terrain,
        row.get("raw"),
        row.get("source"),
        "; ".join(dict.fromkeys(remarks)) or None,
        " ".join(dict.fromkeys(doubts)) or None,
    )


def rule_line(rule: Rule, term: Term, shown: str, cost: Fraction = Fraction(0)) -> None:
    assumed = "The note can be read in another way." if rule.from_note else "The profile assumes this."
    doubt = assumed if rule.assumed else None
    term.rules += (rule,)
    term.lines.append(
        Step(rule.text or "By a rule", shown, cost, term.terrain, None, rule.cites, None, doubt)
    )
