"""From a clause to the rules that the calculator runs."""

from dataclasses import dataclass, replace
from fractions import Fraction

from terrain_analysis.model.schema import Row
from terrain_analysis.notation.sentences.cases import (
    Chart,
    Test,
    case_test,
    exception_tests,
    place_tests,
    rows_in,
)
from terrain_analysis.notation.sentences.clause import Clause, NotUnderstoodError
from terrain_analysis.notation.sentences.notes import Note

_PRICED = ["cost", "extra", "allowance", "multiplier", "other_terrain", "same_as", "text"]
_GROUND = ["hex", "overlay"]
_ON_THE_MAP = ["hex", "overlay", "hexside", "route"]
_COMBAT_FIGURES = ("shift", "drm", "attack_multiplier", "defense_multiplier", "defense_bonus")
_FOR_BOTH_TABLES = ("treat_as", "ignore", "hold_only", "hold_unless")


@dataclass
class Rule:
    table: str
    test: Test
    action: str
    value: Fraction | None = None
    target: str | None = None


def rules_of(chart: Chart, note: Note, clause: Clause) -> list[Rule]:
    """This may add to the clause's assumptions, and settles its action and table."""
    _check_reach(note, clause)
    found = []
    for table in _tables(chart, note, clause):
        test = case_test(chart, clause.scope, table)
        exceptions = exception_tests(chart, clause, table)
        for place in place_tests(chart, note, clause, test, table):
            if "with" in place and "with" in test:
                if not set(place["with"]) <= set(test["with"]):
                    raise NotUnderstoodError("It names one route, and is marked on another.")
            whole = _on_the_route(chart, test | place, clause) | (
                {"except": exceptions} if exceptions else {}
            )
            writer = _Writer(chart, note, clause, table, whole, rows_in(chart, whole, table))
            found += writer.movement() if table == "movement" else writer.combat()
    return found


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


def _tables(chart: Chart, note: Note, clause: Clause) -> list[str]:
    in_cells = [] if note.named else list(note.cells)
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
    is_ground = all(chart.terrains[name]["placement"] in _GROUND for name in own)
    replaces = any(row["kind"] == "cost" for row in chart.rows("movement", routes))
    if clause.action in ("set", "add", "signed", "multiply") and is_ground and replaces:
        beside = {"with_mark": rest.pop("mark")} if "mark" in rest else {}
        return rest | {"terrain": routes, "with": own} | beside
    return test


@dataclass
class _Writer:
    chart: Chart
    note: Note
    clause: Clause
    table: str
    test: Test
    rows: list[Row]
    """The printed effects that the test may hold for."""

    def rule(
        self, action: str, value: Fraction | None = None, target: str | None = None, **more: object
    ) -> Rule:
        return Rule(self.table, self.test | more, action, value, target)

    def doubt(self, why: str, **more: object) -> Rule:
        return self.rule("doubt", None, why, **more)

    def assume(self, what: str) -> None:
        self.clause.assumptions.append(what)

    @property
    def everywhere(self) -> bool:
        return "terrain" not in self.test

    @property
    def kinds(self) -> set[str]:
        return {row["kind"] for row in self.rows}

    @property
    def opens(self) -> bool:
        """Whether a price is meant for a prohibited cell too, or only for those that have a price."""
        for_some = bool(self.clause.scope.whos) and "other" not in self.clause.roles
        return not self.everywhere and (
            self.kinds == {"prohibited"} or for_some or "may" in self.clause.roles
        )

    def _restates(self, *kinds: str) -> bool:
        """ "+1 to cross" beside a +1 explains the cell, and is not paid a second time."""
        scope = self.clause.scope
        printed = not scope.conditions and not any(who.conditions for who in scope.whos)
        for what, names in (("unit", self.chart.units.rows), ("weather", self.chart.weathers.rows)):
            printed &= not any(
                row.get("from_note") and row["name"] in self.test.get(what, ()) for row in names
            )
        if (
            not printed
            or not self.rows
            or self.clause.exceptions
            or self.clause.roles & {"more", "further", "less"}
        ):
            return False
        if any(row["kind"] not in kinds or abs(row["value"] - self.clause.value) > 1e-6 for row in self.rows):
            return False
        if scope.whos or scope.weathers:
            self.assume("it is taken to repeat the cell, and not to add to it")
        return True

    def movement(self) -> list[Rule]:
        clause = self.clause
        if clause.action in ("add", "signed", "multiply"):
            return self._change()
        match clause.action:
            case "set":
                return self._price()
            case "allowance":
                return [self.rule("allowance", clause.value, **self._priced())]
            case "prohibit":
                return self._prohibit()
            case "allow":
                return [self.rule("allow")]
            case "ignore" | "free":
                return self._no_effect()
            case "treat_as":
                return self._treat_as()
            case "hold_only" | "hold_unless":
                return self._hold()
            case "as_unit" | "as_weather":
                return self._borrow()
            case "at_most":
                return [
                    self.rule(
                        "at_most", clause.value, kind=["cost"] if self.everywhere else ["cost", "extra"]
                    )
                ]
            case "stop":
                return [self.rule("effect", None, "Must stop")]
            case "pace" if self.note.is_loose and self.everywhere:
                return [replace(self.rule("multiply", clause.value), table="pace")]
            case "pace" if self._restates("allowance"):
                return []
            case "exempt":
                return self._exempt()
        raise NotUnderstoodError("It does not say what becomes of the cost.")

    def _priced(self) -> Test:
        if self.everywhere:
            return {"placement": _GROUND, "kind": ["cost"]}
        return {} if self.opens else {"kind": _PRICED}

    def _price(self) -> list[Rule]:
        overlays = [row for row in self.rows if self.chart.terrains[row["terrain"]]["placement"] == "overlay"]
        if not self.everywhere and any(row["kind"] == "extra" for row in overlays):
            self.assume("its figure is taken to be added to the hex, as the cell's is")
        whole = (
            overlays and all(row["kind"] != "extra" for row in self.rows) and len(overlays) == len(self.rows)
        )
        found = [self.rule("set", self.clause.value, "cost" if whole else None, **self._priced())]
        if self.clause.scope.routes and "with" in self.test and self.test["terrain"][0] in self.chart.routes:
            found.append(self.rule("allow", **{"terrain": self.test["with"], "with": self.test["terrain"]}))
        return found

    def _change(self) -> list[Rule]:
        clause, value = self.clause, self.clause.value or Fraction(0)
        action = "multiply" if clause.action == "multiply" else "add"
        if self._restates("multiplier" if action == "multiply" else "extra"):
            return []
        printed = set(self.test.get("weather", ())) & {
            row["name"] for row in self.chart.weathers.rows if row["weather"] in self.chart.weathers.printed
        }
        if printed and self.note.is_loose and not clause.scope.whos:
            self.assume("it is taken to come on top of the printed costs for that weather")
        where: Test = {}
        if self.everywhere:
            where = {"placement": _ON_THE_MAP} | (
                {} if action == "multiply" else {"kind": ["cost", "allowance"]}
            )
        found = [self.rule(action, value, **where)]
        extras = [row["value"] for row in self.rows if row["kind"] == "extra" and not self.everywhere]
        if extras and clause.action == "signed" and value >= 0:
            found = self._signed_on_extras(extras)
        elif extras and action == "add" and "extra" in clause.roles and value > min(extras):
            self.assume("its extra points are taken to come on top of the cell's")
        if clause.action == "signed" and self.opens and "prohibited" in self.kinds:
            found.insert(0, self.rule("set", value, placement=["hexside"], kind=["prohibited"]))
            found[1:] = [replace(r, test=r.test | {"printed": True}) for r in found[1:]]
        if not self.everywhere and (self.kinds == {"prohibited"} or "may" in clause.roles):
            found.append(self.doubt("It changes a cost that the cell does not give.", kind=["prohibited"]))
        if clause.than and clause.than.words:
            found.insert(
                0, self.rule("as_unit", None, self._one(self.chart.units.meant_by(clause.than.words)))
            )
        limits = (("at_least", clause.at_least), ("at_most", clause.at_most))
        found += [self.rule(name, limit, **where) for name, limit in limits if limit is not None]
        return found + ([self.rule("round", None, clause.rounding, **where)] if clause.rounding else [])

    def _signed_on_extras(self, extras: list[float]) -> list[Rule]:
        """Under a +1, "+3 in rain" is the new figure. A "+1 in rain" would then say nothing, so it is added."""
        value = self.clause.value or Fraction(0)
        if 0 < value <= min(extras):
            self.assume("its figure is taken to come on top of the cell's")
            return [self.rule("add", value)]
        if 0 < value <= max(extras):
            self.assume("its figure is taken to replace the cell's")
        others = [kind for kind in _PRICED if kind != "extra"]
        return [
            self.rule("set", value, kind=["extra"]),
            *([self.rule("add", value, kind=others)] if self.kinds & set(others) else []),
        ]

    def _prohibit(self) -> list[Rule]:
        exceptions = [self._with_bridges(test) for test in self.test.get("except", [])]
        base = {key: value for key, value in self.test.items() if key != "except"}
        where = {"placement": _GROUND} if self.everywhere else {}
        found = [self.rule("prohibit", **where, **({"except": exceptions} if exceptions else {}))]
        for test in exceptions:
            # "Only by road" opens a prohibited cell to the road. "Only in winter" opens it, but at no known cost.
            if not self.everywhere and (
                "with" in test or self.kinds == {"prohibited"} or not base.get("weather")
            ):
                if "with" in test and not test["with"]:
                    continue
                joined = base | test if base.keys().isdisjoint(test) else base | {"either": [test]}
                found.append(Rule(self.table, joined, "allow"))
        return found

    def _with_bridges(self, test: Test) -> Test:
        """A road crosses a river by a bridge."""
        rivers = self.chart.of_class("stream", "river", "major_river")
        by_road = set(test.get("with", ())) & set(self.chart.roads)
        if by_road and set(self.test.get("terrain", ())) & set(rivers):
            return test | {"with": [*test["with"], *self.chart.of_class("crossing")]}
        return test

    def _no_effect(self) -> list[Rule]:
        """A hex of no effect is clear ground, and a free one costs nothing. Anything else drops out."""
        if self.everywhere and self.clause.action == "free":
            raise NotUnderstoodError("It does not say which costs it lifts.")
        terrains = self.test.get("terrain") or list(self.chart.terrains)
        closed: Test = {} if self.opens else {"kind": _PRICED}
        is_free = self.clause.action == "free" and not self.clause.roles & {
            "extra",
            "more",
            "further",
            "penalty",
        }
        hexes = [name for name in terrains if self.chart.terrains[name]["placement"] == "hex"]
        whole = (
            list(dict.fromkeys(row["terrain"] for row in self.rows if row["kind"] == "cost"))
            if is_free
            else []
        )
        rest = [name for name in terrains if name not in (*hexes, *whole)]
        if self.everywhere:
            rest = [name for name in rest if name not in self.chart.routes]
        found = [self.rule("ignore", terrain=rest, **closed)] if rest else []
        if is_free and (hexes or whole):
            if self.clause.roles & {"ignore", "ignored", "cancel"}:
                raise NotUnderstoodError("It lifts the cost of a hex, and does not say what is paid instead.")
            found.append(self.rule("set", Fraction(0), terrain=list(dict.fromkeys(hexes + whole)), **closed))
        elif hexes:
            if not self.chart.clear:
                raise NotUnderstoodError("The chart has no clear terrain to stand in for the hex.")
            found.append(self.rule("treat_as", None, self.chart.clear, terrain=hexes, **closed))
        return found

    def _target(self) -> str:
        names = [name for place in self.clause.target for name in place.exactly]
        own = {self.chart.terrains[name]["placement"] == "hexside" for name in self.test.get("terrain", ())}
        if len(names) > 1:
            names = [name for name in names if {self.chart.terrains[name]["placement"] == "hexside"} == own]
        if len(names) != 1 or names == self.test.get("terrain"):
            raise NotUnderstoodError("It does not name one terrain of the chart to stand in.")
        return str(names[0])

    def _treat_as(self) -> list[Rule]:
        target = self._target()
        if self.everywhere:
            return [self.rule("treat_as", None, target, placement=["hex"], kind=_PRICED)]
        placements = {name: self.chart.terrains[name]["placement"] for name in self.test["terrain"]}
        adds = {
            row["terrain"] for row in self.chart.rows("movement", list(placements)) if row["kind"] == "extra"
        }
        vanish = [
            n for n in placements if target == self.chart.clear and (placements[n] == "hexside" or n in adds)
        ]
        rest = [name for name in placements if name not in vanish]
        goal = self.chart.terrains[target]["placement"]
        if any({goal, placements[name]} & {"hexside", "route"} and goal != placements[name] for name in rest):
            if target != self.chart.clear:
                self.assume(f"{target} is not the same kind of feature, but its figure is taken")
        return [
            *([self.rule("ignore", terrain=vanish)] if vanish else []),
            *([self.rule("treat_as", None, target, terrain=rest)] if rest else []),
        ]

    def _lapses(self) -> list[Test]:
        """The cases in which the marked figure does not hold."""
        base = {key: value for key, value in self.test.items() if key != "except"}
        return [self.test] if self.clause.action == "hold_only" else [base | {"either": self.test["except"]}]

    def _hold(self) -> list[Rule]:
        for_some = self.clause.action == "hold_only" and self.clause.exceptions[0].whos
        in_cells = "mark" in self.test
        on_routes = set(self.test["terrain"]) <= set(self.chart.routes)
        if self.kinds == {"prohibited"} and (in_cells or not for_some):
            action = "allow"
        elif on_routes or (in_cells and self.kinds <= {"extra", "multiplier"}):
            action = "ignore"
        elif for_some:
            self.assume("it is taken as closed to the rest")
            return self._prohibit()
        else:
            raise NotUnderstoodError("It limits the figure, and does not say what is paid otherwise.")
        return [Rule(self.table, test, action) for test in self._lapses()]

    def _borrow(self) -> list[Rule]:
        wanted = self.clause.target[0]
        if self.clause.action == "as_unit":
            names = self.chart.units.meant_by(wanted.words) if wanted.words else []
        else:
            names = self.chart.weathers.meant_by(wanted)
        return [self.rule(self.clause.action, None, self._one(names if len(self.clause.target) == 1 else []))]

    def _one(self, names: list[str]) -> str:
        if not names:
            raise NotUnderstoodError("It does not name one column of the chart to stand in.")
        return names[0]

    def _exempt(self) -> list[Rule]:
        """``exempt`` is no action of the calculator's. It becomes an exception to the other notes' rules."""
        if not self.clause.scope.weathers and self.kinds == {"extra"}:
            self.assume("it is taken to lift the cell's figure")
            return [self.rule("ignore")]
        found = [self.rule("exempt")]
        weathers = [row for row in self.chart.weathers.rows if row["name"] in self.test.get("weather", ())]
        if any(row["weather"] in self.chart.weathers.printed for row in weathers):
            if self.clause.roles & {"n", "signed", "factor"}:
                raise NotUnderstoodError("It denies a change, and the chart prints that weather's costs.")
            found.append(self.rule("as_weather", None, "dry"))
        return found

    def combat(self) -> list[Rule]:
        clause = self.clause
        if clause.scope.whos and not clause.roles & {"attacker", "against"}:
            if clause.action == "ignore" and not clause.table:
                return []  # "Ski units ignore woods" is about moving.
            if clause.action != "treat_as":
                self.assume("the unit that it names is taken to be the attacker")
        elif clause.scope.whos and "defender" in clause.roles and "against" not in clause.roles:
            self.assume("the unit that it names is taken to be the attacker")
        match clause.action:
            case "set" | "add" | "signed":
                return self._modifier()
            case "multiply" if self.kinds and self.kinds <= {"shift", "drm", "none", "other_terrain"}:
                if not clause.roles & {"shift", "drm"}:
                    self.assume("it is taken to multiply the modifier, not a strength")
                return [self.rule("multiply", clause.value, kind=["shift", "drm"])]
            case "multiply" if len(self.kinds) == 1 and self.kinds <= {
                "attack_multiplier",
                "defense_multiplier",
            }:
                self.assume("its factor is taken to replace the cell's")
                return [self.rule("set", clause.value, *self.kinds)]
            case "ignore" | "prohibit" if not self.everywhere or clause.scope.weathers:
                return [self.rule(clause.action, placement=_ON_THE_MAP)]
            case "treat_as" if self.everywhere or (
                clause.scope.whos and not clause.table and "combat" not in self.note.cells
            ):
                return []
            case "treat_as":
                return self._treat_as()
            case "hold_only" | "hold_unless" if "cell_mark" in self.test and "prohibited" not in self.kinds:
                return [Rule(self.table, test, "ignore") for test in self._lapses()]
            case "hold_only" | "hold_unless" if "cell_mark" not in self.test:
                return [
                    Rule(self.table, test, "doubt", None, "It may limit the effect on combat too.")
                    for test in self._lapses()
                ]
            case "at_most" if self.everywhere:
                return [self.rule("at_most", clause.value, clause.target)]
            case "once":
                beside = {} if self.everywhere else {"with": self.test["terrain"]}
                test = {key: value for key, value in self.test.items() if key not in ("terrain", "cell_mark")}
                return [Rule(self.table, test | beside | {"placement": _ON_THE_MAP}, "once", None, "terrain")]
        raise NotUnderstoodError("It does not say what becomes of the modifier.")

    def _modifier(self) -> list[Rule]:
        clause = self.clause
        printed = self.kinds & set(_COMBAT_FIGURES)
        kind = clause.target or (next(iter(printed)) if len(printed) == 1 else None)
        if kind is None or (not clause.target and kind != "drm"):
            raise NotUnderstoodError("It does not say what kind of modifier its figure is.")
        if "unsigned" in clause.roles and any(
            r["kind"] == "shift" and r["value"] > 0 for r in self.chart.tables["combat"]
        ):
            raise NotUnderstoodError("It does not say which way the column shifts.")
        if "unsigned" in clause.roles and "attacker" in clause.roles and "defender" not in clause.roles:
            self.assume("the shift is taken to be to the left")
        if self._restates(kind):
            return []
        if self.everywhere:
            return [self.rule("add" if kind in ("shift", "drm") else "set", clause.value, kind)]
        same = [row["value"] for row in self.rows if row["kind"] == kind]
        action = "add" if clause.action == "add" else "set"
        if action == "set" and printed - {kind} and not same:
            self.assume("it is taken to come on top of the cell's effect")
        elif (
            action == "set"
            and kind in ("shift", "drm")
            and (clause.value in same or "shift" in clause.roles and clause.scope.whos)
        ):
            action = "add" if clause.value in same else action
            self.assume(
                f"its figure is taken to {'come on top of' if action == 'add' else 'replace'} the cell's"
            )
        elif action == "set" and kind == "drm" and same:
            self.assume("its figure is taken to replace the cell's")
        return [self.rule(action, clause.value, kind)]
