"""A draft's tables, and the grid that they make: a row for each terrain, a column for each case."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import SCHEMAS, Row, Tables
from terrain_analysis.notation.writing import write_cell
from terrain_analysis.rules.naming import heading_rows

EFFECTS = ("movement", "combat")
AXES = ("weather", "unit")


class Scope(NamedTuple):
    """A column, or all the columns under a cell: None stands for every unit or weather.

    Only in combat is a unit of None a column like any other, as it is for the calculator.
    """

    table: str
    weather: str | None
    unit: str | None

    def is_wide(self, axis: str) -> bool:
        return getattr(self, axis) is None and (self.table, axis) != ("combat", "unit")

    def meets(self, other: "Scope") -> bool:
        return self.table == other.table and all(
            self.is_wide(axis) or other.is_wide(axis) or getattr(self, axis) == getattr(other, axis)
            for axis in AXES
        )

    def at(self, axis: str, heading: str | None) -> "Scope":
        return self._replace(unit=heading) if axis == "unit" else self._replace(weather=heading)


Cells = dict[Scope, list[Row]]


@dataclass
class Sheet:
    """The rows of ``movement`` and ``combat`` have two keys more than their schema.

    ``findings`` holds what was doubtful in the row's cell, so that it comes and goes with the row. ``among``
    counts the rows that ``raw`` was written for: a cell with more or fewer has to be spelt anew.

    A row of ``terrains`` has ``outside_combat`` where the chart's combat table did not list it. It gets no
    empty combat cells, which the checks would take for holes.
    """

    name: str
    tables: Tables
    headings: dict[tuple[str, str], list[str | None]]
    """The headings of each table and axis. Without any, the list is ``[None]``."""

    def copy(self) -> "Sheet":
        tables = {name: [dict(row) for row in rows] for name, rows in self.tables.items()}
        return Sheet(self.name, tables, {key: list(names) for key, names in self.headings.items()})

    @property
    def facts(self) -> Row:
        return self.tables["games"][0]

    @property
    def terrains(self) -> dict[str, Row]:
        return {row["terrain"]: row for row in self.tables["terrains"]}

    def columns(self, *tables: str) -> list[Scope]:
        return [
            Scope(table, weather, unit)
            for table in tables or EFFECTS
            for weather, unit in product(*(self.headings[table, axis] for axis in AXES))
        ]

    def home(self, table: str, axis: str, heading: str | None) -> str | None:
        """The column that a heading's figures stand in: Cav under Other, Snow under Winter (Snow)."""
        columns, rows = self.headings[table, axis], self.tables[f"{axis}s"]
        for _ in range(len(rows) + 1):
            if heading is None or heading in columns or (table, axis) == ("combat", "unit"):
                return heading
            own = [row for row in rows if row[axis] == heading]
            names = {fold(row["name"]) for row in own}
            kin = [row for row in rows if row[axis] in columns and fold(row["name"]) in names]
            parent = next((row["falls_back_to"] for row in own if row["falls_back_to"]), "")
            heading = next((row[axis] for row in kin or heading_rows(rows, axis, parent)), None)
        return None

    def scope(self, table: str, row: Row) -> Scope:
        return Scope(table, *(self.home(table, axis, row[axis]) for axis in AXES))

    def cells(self, table: str, terrain: str | None = None) -> dict[str, Cells]:
        """Each terrain's cells. Rows that would share a column are one cell, as wide as it has to be."""
        homes: dict[tuple[str | None, str | None], Scope] = {}
        placed: dict[str, list[tuple[Scope, Row]]] = defaultdict(list)
        for row in self.tables[table]:
            if terrain in (None, row["terrain"]):
                if (key := (row["weather"], row["unit"])) not in homes:
                    homes[key] = self.scope(table, row)
                placed[row["terrain"]].append((homes[key], row))
        return defaultdict(dict, {name: _gathered(rows) for name, rows in placed.items()})

    def add(self, table: str, **values: object) -> Row:
        self.tables[table].append(row := new_row(table, **values))
        return row

    def drop_findings(self, *topics: str, **place: str | None) -> None:
        """Forget the guesses about these topics, which the designer has now settled. With none, all there."""
        self.tables["findings"] = [
            finding
            for finding in self.tables["findings"]
            if (topics and set(topics).isdisjoint(finding["code"].split("_")))
            or any(finding.get(key) != name for key, name in place.items())
        ]


def new_row(table: str, **values: object) -> Row:
    return dict.fromkeys(SCHEMAS[table].names) | values


def text_of(scope: Scope, rows: list[Row]) -> str:
    """A cell's text: as it was typed or printed, or else written from its effects."""
    if all((row["raw"], row["among"]) == (rows[0]["raw"], len(rows)) for row in rows):
        return str(rows[0]["raw"])
    return write_cell(rows, scope.unit, scope.weather)


def covering(cells: Cells, column: Scope) -> Scope | None:
    return next((scope for scope in cells if scope.meets(column)), None)


def _gathered(placed: list[tuple[Scope, Row]]) -> Cells:
    scopes: list[Scope] = []
    for scope in dict.fromkeys(scope for scope, _ in placed):
        while other := next((other for other in scopes if other.meets(scope)), None):
            scopes.remove(other)
            for axis in AXES:
                scope = scope if getattr(scope, axis) == getattr(other, axis) else scope.at(axis, None)
        scopes.append(scope)
    return {scope: [row for own, row in placed if scope.meets(own)] for scope in scopes}
