"""A clause's who, where and when, as the tests of a rule."""

from dataclasses import dataclass, replace
from typing import Any

from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.notation.sentences.clause import Clause, NotUnderstoodError, Place, Scope, Who
from terrain_analysis.notation.sentences.headings import Units, Weathers, unit_key
from terrain_analysis.notation.sentences.notes import Note

Test = dict[str, Any]
"""As in a profile's rule, and also ``either`` and ``except``, each a list of tests."""


@dataclass
class Chart:
    tables: Tables
    units: Units
    weathers: Weathers

    def __post_init__(self) -> None:
        self.terrains = {row["terrain"]: row for row in self.tables["terrains"]}
        self.routes = [name for name, row in self.terrains.items() if row["placement"] == "route"]
        self.roads = [name for name in self.routes if self.terrains[name]["terrain_class"] != "rail"]
        self.clear: str | None = self.tables["games"][0].get("clear_terrain")

    def rows(self, table: str, terrains: list[str]) -> list[Row]:
        return [row for row in self.tables[table] if row["terrain"] in terrains and row["kind"] != "text"]

    def of_class(self, *classes: str) -> list[str]:
        return [name for name, row in self.terrains.items() if row["terrain_class"] in classes]


def terrains_of(places: tuple[Place, ...]) -> list[str]:
    return list(dict.fromkeys(name for place in places for name in place.broadly))


def case_test(chart: Chart, scope: Scope, table: str) -> Test:
    """Who, in which weather, under which conditions and by which route."""
    test: Test = {}
    kinds = [_who_test(chart, who, table) for who in scope.whos]
    if kinds and all(kind.keys() == {"unit"} for kind in kinds):
        test["unit"] = list(dict.fromkeys(name for kind in kinds for name in kind["unit"]))
        test["unit"] += [
            name
            for name in chart.units.meant_together([who.words for who in scope.whos])
            if name not in test["unit"]
        ]
    elif len(kinds) == 1 and "except" not in kinds[0]:
        test |= kinds[0]
    elif kinds and all(kinds):
        test["either"] = kinds
    if scope.weathers:
        test["weather"] = list(
            dict.fromkeys(n for word in scope.weathers for n in chart.weathers.meant_by(word))
        )
    if scope.conditions:
        test["when"] = [*test.get("when", []), *scope.conditions]
    if scope.routes or scope.on_road:
        test["with"] = terrains_of(scope.routes) if scope.routes else chart.roads
    return test


def _who_test(chart: Chart, who: Who, table: str) -> Test:
    test: Test = {"when": list(who.conditions)} if who.conditions else {}
    if who.words:
        test["unit"] = chart.units.meant_by(who.words)
        if table == "combat":
            test["unit"] += [name for name in chart.units.attackers if unit_key(name) == unit_key(who.words)]
    if who.negated:
        return {"except": [test]}
    aloft = [row["name"] for row in chart.units.rows if row["unit_class"] in ("air", "naval")]
    return test | {"except": [{"unit": aloft}]} if who.on_ground and aloft else test


def exception_tests(chart: Chart, clause: Clause, table: str) -> list[Test]:
    found = []
    for scope in clause.exceptions:
        test = case_test(chart, scope, table)
        if scope.places:
            is_about_the_whole = table == "combat" and clause.action in ("at_most", "once")
            test["with" if is_about_the_whole else "terrain"] = terrains_of(scope.places)
        if not test:
            raise NotUnderstoodError("Its exception takes in every unit.")
        found.append(test)
    return found


def place_tests(chart: Chart, note: Note, clause: Clause, test: Test, table: str) -> list[Test]:
    """Where the clause holds: a test for marked names, and one for marked cells. {} holds everywhere."""
    places, marked = terrains_of(clause.scope.places), note.terrains()
    if clause.scope.places and not places:
        raise NotUnderstoodError("The chart has no such terrain.")
    if note.is_loose:
        return [{"terrain": places} if places else {}]
    cell_test = "mark" if table == "movement" else "cell_mark"
    if places and not set(places) & set(marked):
        is_on_top = all(chart.terrains[name]["placement"] != "hex" for name in marked)
        if set(marked) <= set(chart.routes) and "in_place" in clause.roles:
            # "+1 in mountains", on a road, is about the road.
            own = replace(clause, scope=replace(clause.scope, places=()))
            return [each | {"with": places} for each in place_tests(chart, note, own, test, table)]
        if set(marked) <= set(chart.routes) or (is_on_top and clause.action in ("ignore", "free")):
            beside = {"with": note.named} if note.named else {"with_mark": [note.key]}
            return [{"terrain": places} | beside]
        if set(places) <= set(chart.routes) and clause.action != "allow":
            return [{"terrain": places, "with": marked}]
        raise NotUnderstoodError("It names another terrain than the one that it is marked on.")
    if any(not set(place.broadly) & set(marked) for place in clause.scope.places):
        return [{"terrain": places}]
    named = [name for name in note.named if not places or name in places]
    cells = [row for row in note.cells.get(table, []) if row["terrain"] not in named]
    cells = [row for row in cells if not places or row["terrain"] in places]
    if not named and not any(_is_for(chart, row, test, table) for row in cells):
        clause.assumptions.append("its mark is on another cell of the row than the one that it speaks of")
        return [{"terrain": [name for name in marked if not places or name in places]}]
    in_cells = list(dict.fromkeys(row["terrain"] for row in cells))
    return [
        *([{"terrain": named}] if named else []),
        *([{"terrain": in_cells, cell_test: [note.key]}] if cells else []),
    ]


def _is_for(chart: Chart, row: Row, test: Test, table: str) -> bool:
    """Whether a unit and weather that pass the test may use this cell."""
    axes = [
        ("weather", chart.weathers.columns_of),
        *([("unit", chart.units.columns_of)] if table == "movement" else []),
    ]
    return all(
        not row.get(what) or not test.get(what) or any(row[what] in columns(name) for name in test[what])
        for what, columns in axes
    )


def rows_in(chart: Chart, test: Test, table: str) -> list[Row]:
    """The printed effects that a test may hold for."""
    marks = test.get("mark") or test.get("cell_mark")
    return [
        row
        for row in chart.rows(table, test.get("terrain") or list(chart.terrains))
        if _is_for(chart, row, test, table) and (not marks or marks[0] in (row.get("marks") or "").split(","))
    ]


def may_overlap(one: Test, other: Test, keys: tuple[str, ...] = ("unit", "weather", "terrain")) -> bool:
    """False only where two tests plainly exclude each other. Names are compared as they are written."""

    def names(test: Test, key: str) -> set[str]:
        return set(map(fold, test.get(key, [])))

    return not (
        names(one, "when") & names(other, "unless") or names(one, "unless") & names(other, "when")
    ) and all(names(one, key) & names(other, key) for key in keys if one.get(key) and other.get(key))
