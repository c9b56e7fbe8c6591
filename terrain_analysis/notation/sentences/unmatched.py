"""Finds a profile's rules that can match nothing on the chart."""

import json
from collections.abc import Iterator
from operator import itemgetter

from terrain_analysis.model.names import bare, fold, listed
from terrain_analysis.model.records import grouped
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.notation.sentences.notes import EFFECTS
from terrain_analysis.notation.sentences.profile_rules import MARK_TESTS


def idle_rules(tables: Tables) -> Iterator[str]:
    """A sentence for each. A name that the chart lacks altogether is reported as ``profile_unmatched``."""
    own = (row for row in tables["rules"] if not row.get("sentence"))
    on_names = {row["terrain"]: set(listed(row.get("marks"))) for row in tables["terrains"]}
    in_cells = {name: {mark for row in tables[name] for mark in listed(row.get("marks"))} for name in EFFECTS}
    # A rule for both tables has two rows, and need only match in one.
    for twins in grouped(own, itemgetter("test", "action")).values():
        test, tested = (
            json.loads(twins[0]["test"]),
            ["combat" if r["table"] == "combat" else "movement" for r in twins],
        )
        whys = [
            _missing_mark(test, table, in_cells[table], on_names) or _no_cell(tables, table, test, on_names)
            for table in tested
        ]
        if all(whys):
            name = (
                f"“{twins[0]['text']}”" if twins[0].get("text") else f"with the action {twins[0]['action']}"
            )
            yield f"The profile's rule {name} can match nothing: {whys[0]}. Correct its test, or remove it."


def _missing_mark(test: Row, table: str, in_cells: set[str], on_names: dict[str, set[str]]) -> str | None:
    in_names = set().union(*on_names.values())
    places = {"terrain_mark": (in_names, "no terrain's name"), "cell_mark": (in_cells, f"no {table} cell")}
    for key in (key for key in MARK_TESTS if key in test):
        marks, where = places.get(key, (in_cells | in_names, f"no {table} cell or name"))
        if marks.isdisjoint(test[key]):
            return f"{where} has the mark {' or '.join(test[key])}"
    return None


def _no_cell(tables: Tables, table: str, test: Row, on_names: dict[str, set[str]]) -> str | None:
    if not test.keys() & {"mark", "terrain_mark", "placement", "alternative"}:
        return None
    named = [row for row in tables["terrains"] if "terrain" not in test or _is_one_of(row, test["terrain"])]
    # Another terrain may be priced as the one that the rule names.
    borrowed = any(row["kind"] == "same_as" for row in tables[table])
    borrowed = borrowed or any(rule["action"] == "treat_as" for rule in tables["rules"])
    if not named or (borrowed and "terrain" in test and "mark" not in test):
        return None
    placed = {
        row["terrain"] for row in named if row["placement"] in test.get("placement", [row["placement"]])
    }
    rows = (row for row in tables[table] if row["terrain"] in placed)
    if any(_may_pass(tables, row, test, on_names[row["terrain"]]) for row in rows):
        return None
    return "no cell passes all its tests together"


def _may_pass(tables: Tables, row: Row, test: Row, on_name: set[str]) -> bool:
    carried = {"mark": on_name | set(listed(row.get("marks"))), "terrain_mark": on_name}
    cases = set(map(fold, listed(row.get("condition"))))
    return (
        not any(marks.isdisjoint(test[key]) for key, marks in carried.items() if key in test)
        and ("alternative" not in test or not cases.isdisjoint(map(fold, test["alternative"])))
        and all(
            _may_use(tables[f"{what}s"], what, row, test[what])
            for what in ("unit", "weather")
            if what in test
        )
    )


def _is_one_of(terrain: Row, names: list[str]) -> bool:
    spellings = [terrain["terrain"], terrain.get("label"), *listed(terrain.get("aliases"))]
    called = {
        fold(each) for name in spellings if name for each in (name, bare(name), name.removesuffix(" hexside"))
    }
    return terrain["terrain_class"] in names or not called.isdisjoint(map(fold, names))


def _may_use(headings: list[Row], what: str, row: Row, names: list[str]) -> bool:
    """Whether one of the units or weathers named may use this cell. One that falls back on another may."""
    asked = set(map(fold, names))
    meant = [h for h in headings if asked & {fold(h[key] or "") for key in (what, "name", f"{what}_class")}]
    is_column = any(heading[what] == row.get(what) for heading in headings if heading[what])
    return not (meant and is_column) or any(h[what] == row[what] or h.get("falls_back_to") for h in meant)
