"""From a clause to the rules that the calculator runs."""

from terrain_analysis.model.schema import Row
from terrain_analysis.notation.sentences.cases import (
    Chart,
    Test,
    case_test,
    exception_tests,
    place_tests,
    rows_in,
    terrains_of,
)
from terrain_analysis.notation.sentences.clause import Clause, NotUnderstoodError, Scope
from terrain_analysis.notation.sentences.combat_rules import CombatWriter
from terrain_analysis.notation.sentences.movement_rules import MovementWriter
from terrain_analysis.notation.sentences.notes import Note
from terrain_analysis.notation.sentences.writer import GROUND, Rule

_CHANGE_A_FIGURE = ("set", "add", "signed", "multiply", "prohibit", "treat_as", "allowance")
_FOR_BOTH_TABLES = ("treat_as", "ignore", "hold_only", "hold_unless")


def rules_of(chart: Chart, note: Note, clause: Clause) -> list[Rule]:
    """This may add to the clause's assumptions, and settles its action and table."""
    if clause.action == "limit":
        return []
    _check_reach(note, clause)
    _check_subject(note, clause)
    on_routes = not note.is_loose and set(note.terrains()) <= set(chart.routes) - set(
        chart.of_class("crossing")
    )
    if "cross" in clause.roles and on_routes and not clause.scope.places:
        raise NotUnderstoodError("It is about crossing a route, and the cells are for following it.")
    found = []
    for table in _tables(chart, note, clause):
        test = case_test(chart, clause.scope, table)
        if test.get("with") == []:
            raise NotUnderstoodError("The chart has no such route.")
        exceptions = exception_tests(chart, clause, table)
        if clause.beside:
            test["with"] = terrains_of(clause.beside)
        for place in place_tests(chart, note, clause, test, table):
            if "with" in test and not set(place.get("with", ())) <= set(test["with"]):
                raise NotUnderstoodError("It names one route, and is marked on another.")
            whole = _on_the_route(chart, test | place, clause) | (
                {"except": exceptions} if exceptions else {}
            )
            writer = MovementWriter if table == "movement" else CombatWriter
            rows = rows_in(chart, whole, table)
            rules = writer(chart, note, clause, table, whole, rows).rules()
            if note.is_loose and rules and _overrules_the_chart(clause, rows):
                clause.assumptions.append("it is taken to overrule the chart for every unit, in any weather")
            found += rules
    return found


def _overrules_the_chart(clause: Clause, rows: list[Row]) -> bool:
    """A chart seldom contradicts its own table, so "Woods cost 3" likely has its case in another line."""
    if clause.scope != Scope(places=clause.scope.places) or clause.exceptions or clause.beside:
        return False
    figures = {row["value"] for row in rows if row["kind"] in ("cost", "extra")}
    repeats = clause.action == "set" and figures == {float(clause.value or 0)}
    return bool(figures and clause.action in _CHANGE_A_FIGURE and not repeats)


def _check_reach(note: Note, clause: Clause) -> None:
    """A line without a mark must say by itself where it holds, and that it is about costs."""
    is_bare = not (clause.scope or clause.exceptions or clause.has_verb or "mp" in clause.roles)
    if is_bare and (note.terrain or clause.action == "set"):
        raise NotUnderstoodError("It gives a figure, and does not say when that holds.")
    if not note.is_loose or clause.action in ("at_most", "once"):
        return
    scope = clause.scope
    has_place = scope.places or scope.routes or "elsewhere" in clause.roles
    if note.key and not (has_place or ("all" in clause.roles and scope.weathers)):
        raise NotUnderstoodError(f"Nothing on the chart has the mark {note.key}.")
    has_weather = scope.weathers or any(each.weathers for each in clause.exceptions)
    says_cost = clause.roles & {"pay", "cost", "rate", "penalty"} or (
        has_weather and clause.roles & {"mp", "move", "offroad"}
    )
    everywhere = has_weather or (
        scope.whos and clause.action in ("set", "add", "signed", "multiply", "as_unit")
    )
    is_figure = clause.action in ("set", "add", "signed", "multiply", "allowance")
    if (
        not (has_place or everywhere or (scope.conditions and says_cost))
        or ("hexside" in clause.roles and not scope.places)
        or clause.action in ("hold_only", "hold_unless", "stop")
        or (is_figure and clause.table != "combat" and not says_cost and not (has_place and has_weather))
        or (not has_place and clause.action in ("ignore", "allow", "treat_as") and "here" not in clause.roles)
        or (
            clause.action == "prohibit"
            and not has_place
            and not clause.roles & {"move", "by", "offroad", "route"}
        )
    ):
        raise NotUnderstoodError("It has no mark, and does not say which costs it changes.")


def _check_subject(note: Note, clause: Clause) -> None:
    """ "Infantry is doubled" and "4 MP in mud" may be about a strength or an allowance."""
    roles = clause.roles
    is_subject = clause.scope.whos and not roles & {"for", "to", "against", "if", "colon", "by"}
    is_about_cost = roles & {"pay", "cost", "rate", "speed", "penalty", "as_much", "need"}
    on_movement_only = "movement" in note.cells and "combat" not in note.cells and not note.named
    if is_subject and not is_about_cost and clause.table != "combat":
        if clause.action == "multiply" and not on_movement_only and "mp" not in roles:
            raise NotUnderstoodError("It does not say whether a cost or a strength is meant.")
        if clause.action == "ignore" and {"have", "effect"} <= roles and "in" not in roles:
            raise NotUnderstoodError("It does not say what has no effect.")
    names_ground = clause.scope.places or clause.scope.routes or roles & {"each", "here", "offroad"}
    says_where = names_ground or clause.exceptions or "all" in roles
    if note.is_loose and "mp" in roles and not (is_about_cost or names_ground):
        clause.assumptions.append("its MPs are taken as a cost, not as an allowance")
    elif note.is_loose and clause.action == "set" and clause.table != "combat" and not says_where:
        # "Tanks pay 5" may have its terrain in the line before.
        clause.assumptions.append("it is taken to hold in every hex")


def _tables(chart: Chart, note: Note, clause: Clause) -> list[str]:
    in_cells = [] if note.named else list(note.cells)
    if "or_attack" in clause.roles:
        return ["movement", "combat"]
    if clause.table and not (
        clause.action == "prohibit" and in_cells == ["combat"] and "move" not in clause.roles
    ):
        return [clause.table]
    if clause.action in _FOR_BOTH_TABLES:
        return in_cells or ["movement", "combat"]
    if len(in_cells) > 1 and clause.action != "prohibit":
        raise NotUnderstoodError("It is marked on movement and on combat, and does not say which it means.")
    if not in_cells and clause.action in ("signed", "multiply") and not clause.roles & {"pay", "cost", "mp"}:
        rival = ("drm",) if clause.action == "signed" else ("defense_multiplier", "attack_multiplier")
        if any(row["kind"] in rival for row in chart.tables["combat"]):
            clause.assumptions.append("it is taken to be about movement, not combat")
    return in_cells or ["movement"]


def _on_the_route(chart: Chart, test: Test, clause: Clause) -> Test:
    """What is said of a step along a road is said of the road's figure, since that replaces the ground's."""
    routes = test.get("with")
    if not clause.scope.routes or routes is None:
        return test
    rest = {key: value for key, value in test.items() if key != "with"}
    own = test.get("terrain")
    if own is None:
        return rest | {"terrain": routes}
    if set(own) <= set(routes):
        return rest
    is_ground = all(chart.terrains[name]["placement"] in GROUND for name in own)
    replaces = any(row["kind"] == "cost" for row in chart.rows("movement", routes))
    if clause.action in ("set", "add", "signed", "multiply") and is_ground and replaces:
        beside = {"with_mark": rest.pop("mark")} if "mark" in rest else {}
        return rest | {"terrain": routes, "with": own} | beside
    return test
