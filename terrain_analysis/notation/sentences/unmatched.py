"""Finds a profile's rules that can match nothing on the chart."""

import json
from collections.abc import Callable, Iterator

from terrain_analysis.model.names import bare, fold, listed
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.notation.sentences.profile_rules import MARK_TESTS


def idle_rules(tables: Tables) -> Iterator[str]:
    """A sentence for each. A name that the chart lacks altogether is reported as ``profile_unmatched``."""
    own = [row for row in tables["rules"] if not row.get("sentence")]
    for row in own:
        test = json.loads(row["test"])
        twins = [each for each in own if (each["test"], each["action"]) == (row["test"], row["action"])]
        whys = [_why_idle(tables, each["table"], test) for each in twins]
        if all(whys) and row is twins[0]:
            name = f"“{row['text']}”" if row.get("text") else f"with the action {row['action']}"
            yield f"The profile's rule {name} can match nothing: {whys[0]}. Correct its test, or remove it."


def _why_idle(tables: Tables, table: str, test: Row) -> str | None:
    effects = tables["combat" if table == "combat" else "movement"]
    on_names = {row["terrain"]: set(listed(row.get("marks"))) for row in tables["terrains"]}
    for key in test.keys() & set(MARK_TESTS):
        in_cells = (
            set() if key == "terrain_mark" else {mark for row in effects for mark in listed(row.get("marks"))}
        )
        in_names = set() if key == "cell_mark" else set().union(*on_names.values())
        if not set(test[key]) & (in_cells | in_names):
            where = {"terrain_mark": "no terrain's name", "cell_mark": f"no {table} cell"}.get(key)
            return f"{where or f'no {table} cell or name'} has the mark {' or '.join(test[key])}"
    rows = [row for row in effects if _may_pass(tables, row, test, on_names)]
    follows_others = any(row["kind"] == "same_as" for row in effects) or any(
        rule["action"] == "treat_as" for rule in tables["rules"]
    )
    picks = test.keys() & {"mark", "terrain_mark", "placement", "alternative"}
    known = "terrain" not in test or any(_is_one_of(row, test["terrain"]) for row in tables["terrains"])
    if picks and known and not rows and not (follows_others and "terrain" in test and "mark" not in test):
        return "no cell passes all its tests together"
    return None


def _may_pass(tables: Tables, row: Row, test: Row, on_names: dict[str, set[str]]) -> bool:
    terrain = next(each for each in tables["terrains"] if each["terrain"] == row["terrain"])
    named = on_names[row["terrain"]]
    checks: dict[str, Callable[[list[str]], object]] = {
        "terrain": lambda names: _is_one_of(terrain, names),
        "placement": lambda names: terrain["placement"] in names,
        "mark": lambda marks: set(marks) & (named | set(listed(row.get("marks")))),
        "terrain_mark": lambda marks: set(marks) & named,
        "alternative": lambda names: set(map(fold, names)) & set(map(fold, listed(row.get("condition")))),
        "unit": lambda names: _may_use(tables["units"], "unit", row, names),
        "weather": lambda names: _may_use(tables["weathers"], "weather", row, names),
    }
    return all(check(test[key]) for key, check in checks.items() if key in test)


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
