"""The rules that a clause gives for movement."""

from dataclasses import replace
from fractions import Fraction
from math import isclose

from terrain_analysis.notation.sentences.cases import (
    Test,
)
from terrain_analysis.notation.sentences.clause import NotUnderstoodError, Who
from terrain_analysis.notation.sentences.writer import GROUND, ON_THE_MAP, PRICED, Rule, Writer


class MovementWriter(Writer):
    def rules(self) -> list[Rule]:
        clause = self.clause
        by_action = {
            **dict.fromkeys(("add", "signed", "multiply"), self._change),
            **dict.fromkeys(("ignore", "free"), self._no_effect),
            **dict.fromkeys(("hold_only", "hold_unless"), self._hold),
            **dict.fromkeys(("as_unit", "as_weather"), self._borrow),
            "set": self._price,
            "prohibit": self._prohibit,
            "treat_as": self.treat_as,
            "exempt": self._exempt,
        }
        if clause.action in by_action:
            return by_action[clause.action]()
        match clause.action:
            case "allowance":
                return [self.rule("allowance", clause.value, **self._priced())]
            case "ignore_route" if (
                self._placements() == {"route"} and clause.scope.weathers + clause.scope.whos
            ):
                return [self.rule("ignore")]
            case "on_top" if not self.everywhere and "hex" not in self._placements():
                return [self.rule("as_extra", kind=["cost"])] if "cost" in self.kinds else []
            case "replaces" if self._placements() == {"route"} and self.kinds == {"cost"}:
                # That a route replaces the ground is the calculator's usual rule.
                test = self.test | {"with": self.test["terrain"], "placement": ["hexside"]}
                del test["terrain"]
                return [Rule(self.table, test, "doubt", None, "A note may free the route of this cost too.")]
            case "allow" if clause.scope and "must" not in clause.roles:
                return [self.rule("allow")]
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
            case "pace" if self.restates("allowance"):
                return []
        raise NotUnderstoodError("It does not say what becomes of the cost.")

    def _placements(self) -> set[str]:
        return {self.chart.terrains[name]["placement"] for name in self.test.get("terrain", ())}

    def _priced(self) -> Test:
        if self.everywhere:
            return {"placement": GROUND, "kind": ["cost"]}
        return {} if self.opens else {"kind": PRICED}

    def _price(self) -> list[Rule]:
        if "total" in self.clause.roles and "extra" in self.kinds and not self.everywhere:
            raise NotUnderstoodError("It gives a total, where the cell adds to the hex.")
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
        if self.restates("multiplier" if action == "multiply" else "extra") or self._describes(action):
            return []
        printed = set(self.test.get("weather", ())) & {
            row["name"] for row in self.chart.weathers.rows if row["weather"] in self.chart.weathers.printed
        }
        if printed and self.note.is_loose and not clause.scope.whos:
            self.assume("it is taken to come on top of the printed costs for that weather")
        where: Test = {}
        if self.everywhere:
            where = {"placement": ON_THE_MAP} | (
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
        if clause.than and not isinstance(clause.than, Who):
            # The cell's marks stay on record when it is priced as another terrain, but not its figure's.
            found = [
                replace(r, test={"cell_mark" if k == "mark" else k: v for k, v in r.test.items()})
                for r in found
            ]
            clause.target = clause.than
            found[:0] = self.treat_as()
        elif isinstance(clause.than, Who) and clause.than.words:
            found.insert(
                0, self.rule("as_unit", None, self._one(self.chart.units.meant_by(clause.than.words)))
            )
        limits = (("at_least", clause.at_least), ("at_most", clause.at_most))
        found += [self.rule(name, limit, **where) for name, limit in limits if limit is not None]
        return found + ([self.rule("round", None, clause.rounding, **where)] if clause.rounding else [])

    def _describes(self, action: str) -> bool:
        """Beside a 2, where clear ground costs 1, a bare "costs double" only says how the 2 came about."""
        if self.clause.scope or self.clause.exceptions or self.kinds != {"cost"} or not self.chart.clear:
            return False
        value = float(self.clause.value or 0)
        clear = {
            (row["unit"], row["weather"]): row["value"]
            for row in self.chart.rows("movement", [self.chart.clear])
        }
        bases = [(row["value"], clear.get((row["unit"], row["weather"])) or 1) for row in self.rows]
        if not any(
            isclose(own, base * value if action == "multiply" else base + value) for own, base in bases
        ):
            return False
        self.assume("it is taken to explain the cell, and not to change it")
        return True

    def _signed_on_extras(self, extras: list[float]) -> list[Rule]:
        """Under a +1, "+3 in rain" is the new figure. "+1 in rain" would say nothing, so it is added."""
        value = self.clause.value or Fraction(0)
        if 0 < value <= min(extras):
            self.assume("its figure is taken to come on top of the cell's")
            return [self.rule("add", value)]
        if 0 < value <= max(extras):
            self.assume("its figure is taken to replace the cell's")
        others = [kind for kind in PRICED if kind != "extra"]
        return [
            self.rule("set", value, kind=["extra"]),
            *([self.rule("add", value, kind=others)] if self.kinds & set(others) else []),
        ]

    def _prohibit(self) -> list[Rule]:
        exceptions = [self._with_bridges(test) for test in self.test.get("except", [])]
        base = {key: value for key, value in self.test.items() if key != "except"}
        if not self.everywhere and any(
            set(base["terrain"]) <= set(test.get("with", ())) for test in exceptions
        ):
            return []  # "Must follow the road", on the road
        where: Test = {"placement": GROUND} if self.everywhere else {}
        where |= {"except": exceptions} if exceptions else {}
        found = [self.rule("prohibit", **where)]
        for test in exceptions:
            # "Only by road" opens a prohibited cell to the road. "Only in winter" opens it at no known cost.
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
        if not (self.clause.scope or self.clause.exceptions or "with" in self.test) and self.kinds & {
            "cost",
            "extra",
        }:
            self.assume("it is taken to cancel the printed figure for every unit, in any weather")
        closed: Test = {} if self.opens else {"kind": PRICED}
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

    def _hold(self) -> list[Rule]:
        for_some = self.clause.action == "hold_only" and self.clause.exceptions[0].whos
        in_cells = "mark" in self.test
        # On a ford's name, "not in winter" may close it, but "does not apply in winter" lifts its cost.
        is_about_the_figure = in_cells or ("apply" in self.clause.roles and not for_some)
        on_routes = set(self.test["terrain"]) <= set(self.chart.routes)
        if self.kinds == {"prohibited"} and (in_cells or not for_some):
            action = "allow"
        elif on_routes or (is_about_the_figure and self.kinds <= {"extra", "multiplier"}):
            action = "ignore"
        elif for_some:
            self.assume("it is taken as closed to the rest")
            return self._prohibit()
        else:
            raise NotUnderstoodError("It limits the figure, and does not say what is paid otherwise.")
        return [Rule(self.table, test, action) for test in self.lapses()]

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
