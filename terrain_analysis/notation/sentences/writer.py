"""A rule, and the means to write those of one clause."""

from dataclasses import dataclass
from fractions import Fraction

from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row
from terrain_analysis.notation.sentences.cases import (
    Chart,
    Test,
)
from terrain_analysis.notation.sentences.clause import Clause, NotUnderstoodError
from terrain_analysis.notation.sentences.notes import Note

PRICED = ["cost", "extra", "allowance", "multiplier", "other_terrain", "same_as", "text"]
GROUND = ["hex", "overlay"]
ON_THE_MAP = ["hex", "overlay", "hexside", "route"]


@dataclass
class Rule:
    table: str
    test: Test
    action: str
    value: Fraction | None = None
    target: str | None = None


@dataclass
class Writer:
    """What the rules for movement and for combat have in common."""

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

    def restates(self, *kinds: str) -> bool:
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

    def _target(self) -> str:
        names = [name for place in self.clause.target for name in place.exactly]
        own = {self.chart.terrains[name]["placement"] == "hexside" for name in self.test.get("terrain", ())}
        # A copy of a terrain answers to its model's name too.
        names = [
            n for n in names if not set(listed(self.chart.terrains[n].get("aliases"))) & set(names)
        ] or names
        if len(names) > 1:
            names = [name for name in names if {self.chart.terrains[name]["placement"] == "hexside"} == own]
        if len(names) != 1 or names == self.test.get("terrain"):
            raise NotUnderstoodError("It does not name one terrain of the chart to stand in.")
        return str(names[0])

    def treat_as(self) -> list[Rule]:
        target = self._target()
        if self.everywhere:
            return [self.rule("treat_as", None, target, placement=["hex"], kind=PRICED)]
        placements = {name: self.chart.terrains[name]["placement"] for name in self.test["terrain"]}
        adds = {
            row["terrain"] for row in self.chart.rows("movement", list(placements)) if row["kind"] == "extra"
        }
        vanish = [
            n for n in placements if target == self.chart.clear and (placements[n] == "hexside" or n in adds)
        ]
        rest = [name for name in placements if name not in vanish]
        goal = self.chart.terrains[target]["placement"]
        unlike = any({goal, placements[n]} & {"hexside", "route"} and goal != placements[n] for n in rest)
        if unlike and target != self.chart.clear:
            self.assume(f"{target} is not the same kind of feature, but its figure is taken")
        return [
            *([self.rule("ignore", terrain=vanish)] if vanish else []),
            *([self.rule("treat_as", None, target, terrain=rest)] if rest else []),
        ]

    def lapses(self) -> list[Test]:
        """The cases in which the marked figure does not hold."""
        base = {key: value for key, value in self.test.items() if key != "except"}
        return [self.test] if self.clause.action == "hold_only" else [base | {"either": self.test["except"]}]
