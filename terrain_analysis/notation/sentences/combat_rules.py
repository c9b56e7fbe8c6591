"""The rules that a clause gives for combat."""

from terrain_analysis.notation.sentences.clause import NotUnderstoodError
from terrain_analysis.notation.sentences.writer import ON_THE_MAP, Rule, Writer

_MAY_LAPSE = "A note limits this terrain to some cases, and may mean its effect on combat too."
_COMBAT_FIGURES = ("shift", "drm", "attack_multiplier", "defense_multiplier", "defense_bonus")


class CombatWriter(Writer):
    def rules(self) -> list[Rule]:
        clause = self.clause
        names_attacker = clause.roles & {"attacker", "against"} and (
            "against" in clause.roles or "defender" not in clause.roles
        )
        if clause.scope.whos and not names_attacker:
            if (
                clause.action in ("ignore", "treat_as")
                and not clause.table
                and "combat" not in self.note.cells
            ):
                return []  # "Ski units ignore woods" is about moving.
            self.assume("the unit that it names is taken to be the attacker")
        match clause.action:
            case "set" | "add" | "signed":
                return self._modifier()
            case "multiply":
                return self._multiply()
            case "ignore" | "prohibit" if not self.everywhere or clause.scope.weathers:
                return [self.rule(clause.action, placement=ON_THE_MAP)]
            case "treat_as":
                return [] if self.everywhere else self.treat_as()
            case "hold_only" | "hold_unless" if (
                "prohibited" not in self.kinds or "cell_mark" not in self.test
            ):
                action = ("ignore", None, None) if "cell_mark" in self.test else ("doubt", None, _MAY_LAPSE)
                return [Rule(self.table, test, *action) for test in self.lapses()]
            case "at_most" if self.everywhere:
                return [self.rule("at_most", clause.value, clause.target)]
            case "once":
                beside = {} if self.everywhere else {"with": self.test["terrain"]}
                test = {key: value for key, value in self.test.items() if key not in ("terrain", "cell_mark")}
                return [Rule(self.table, test | beside | {"placement": ON_THE_MAP}, "once", None, "terrain")]
        raise NotUnderstoodError("It does not say what becomes of the modifier.")

    def _multiply(self) -> list[Rule]:
        if self.kinds and self.kinds <= {"shift", "drm", "none", "other_terrain"}:
            if not self.clause.roles & {"shift", "drm"}:
                self.assume("it is taken to multiply the modifier, not a strength")
            return [self.rule("multiply", self.clause.value, kind=["shift", "drm"])]
        if self.kinds in ({"attack_multiplier"}, {"defense_multiplier"}):
            self.assume("its factor is taken to replace the cell's")
            return [self.rule("set", self.clause.value, *self.kinds)]
        raise NotUnderstoodError("It does not say what is multiplied.")

    def _modifier(self) -> list[Rule]:
        clause = self.clause
        printed = self.kinds & set(_COMBAT_FIGURES)
        kind = clause.target or (next(iter(printed)) if len(printed) == 1 else None)
        if not clause.target and kind == "shift" and clause.action != "signed" and clause.value:
            # "One less" counts the columns that the cell shifts, which are to the left.
            clause.target, clause.value, clause.roles = kind, -clause.value, clause.roles | {"unsigned"}
        if kind is None or (not clause.target and kind != "drm"):
            raise NotUnderstoodError("It does not say what kind of modifier its figure is.")
        if "unsigned" in clause.roles and any(
            r["kind"] == "shift" and r["value"] > 0 for r in self.chart.tables["combat"]
        ):
            raise NotUnderstoodError("It does not say which way the column shifts.")
        if "unsigned" in clause.roles and "attacker" in clause.roles and "defender" not in clause.roles:
            self.assume("the shift is taken to be to the left")
        if self.restates(kind):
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
            and (clause.value in same or ("shift" in clause.roles and clause.scope.whos))
        ):
            action = "add" if clause.value in same else action
            self.assume(
                f"its figure is taken to {'come on top of' if action == 'add' else 'replace'} the cell's"
            )
        elif action == "set" and kind == "drm" and same:
            self.assume("its figure is taken to replace the cell's")
        return [self.rule(action, clause.value, kind)]
