"""How a table is laid out, and the controls that overrule that: the table as a whole, and its columns."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.layout import ROLES
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.profile_edits import typed_headings, with_headings, with_layout
from terrain_analysis.reading import FoundTable
from terrain_analysis.reading.proofing.layouts import with_columns, with_only_table, with_turned
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls
from terrain_analysis.widgets.importing.steps import Step

Apply = Callable[[Profile, str], None]
_MOST_HEADER_ROWS = 4
_ROLE_WORDS = {
    "terrain": "terrain names",
    "property": "something else",
    "unit": "each row's unit",
    "weather": "each row's weather",
    "label": "each row's label",
    "section": "names of groups of rows",
}


class LayoutPanel:
    def __init__(self, apply: Apply) -> None:
        self._apply = apply
        self._step: Step | None = None
        self.frame = frame = controls.part()
        self._table = kit.pick_one("Table").add_class("ta-long")
        self._header_rows = kit.pick_one("Header rows", [(str(n), n) for n in range(_MOST_HEADER_ROWS + 1)])
        self._weather = kit.text("Its weather", placeholder="if all is for one", continuous_update=False)
        self._headings = kit.text(
            "Lost headings", placeholder="Foot MP, Tank MP, Combat", continuous_update=False
        ).add_class("ta-long")
        self._instead = kit.button(frame, "Read it instead", self._read_instead, primary=True)
        self._too = kit.button(frame, "Read it too", lambda: self._state("Added the table.", use=True))
        self._drop = kit.button(frame, "Leave it out", lambda: self._state("Left it out.", use=False))
        self._turn = kit.button(frame, "Turn the table", self._turn_table)
        self._of_used = [self._header_rows, self._turn, self._weather, self._headings]
        frame.controls.children = [
            kit.form(self._table, self._instead, self._too, self._drop, *self._of_used)
        ]
        frame.watch(self._fill, self._table)
        for control in (self._header_rows, self._weather, self._headings):
            kit.on_change(frame, control, partial(self._changed, control))
        self._filling = False

    def show(self, step: Step) -> None:
        same_chart = self._step is not None and self._step.opened is step.opened
        self._step = step
        kit.show(self.frame, step.document.blocks)

        def offer() -> None:
            labels = [
                (f"{each.number}. {each.title}{'' if each.used else ' (not read)'}", each.number)
                for each in step.tables
            ]
            kit.offer(self._table, labels)
            if step.tables and not same_chart:
                self._table.value = max(step.tables, key=lambda each: (each.used, each.fit)).number
            self._fill()

        self.frame.refresh(offer)

    def follow(self, source: str) -> None:
        """Turn to the table that a cell is in."""
        for table in self._step.tables if self._step else []:
            if table.columns_of(source):
                self._table.value = table.number

    @property
    def _shown(self) -> tuple[Step, FoundTable]:
        assert self._step
        return self._step, self._step.tables[self._table.value - 1]

    def _fill(self) -> None:
        assert self._step
        step = self._step
        table = self._shown[1] if step.tables else None
        used = [each for each in step.tables if each.used] if step.proof else []
        adjustable = table and (table.used or not used)
        visible: dict[Any, object] = dict.fromkeys(self._of_used, adjustable)
        visible |= dict.fromkeys((self._instead, self._too), table and not adjustable)
        visible |= {self._table: len(step.tables) > 1, self._drop: table and table.used and len(used) > 1}
        # Text in which no table was found may become one by its headings.
        for control, shown in (visible | {self._headings: adjustable or not table}).items():
            kit.show(control, shown)
        self._filling = True
        try:
            if table:
                self._header_rows.value = min(table.layout.header_rows, _MOST_HEADER_ROWS)
                self._weather.value = table.layout.weather
            stated = (entry["headings"] for entry in step.full_profile["layout"] if "headings" in entry)
            headings: list[str] = next(stated, [])
            self._headings.value = ("; " if "," in "".join(headings) else ", ").join(headings)
        finally:
            self._filling = False

    def _changed(self, control: Any, value: Any) -> None:
        if self._filling:
            return
        try:
            if control is self._header_rows:
                words = f"The header has {counted(value, 'row')}."
                self._state(words, header_rows=value, turned=self._shown[1].layout.turned, use=True)
            elif control is self._weather:
                self._state("Set the table's weather.", weather=value.strip())
            elif self._step:
                profile = with_headings(self._step.full_profile, typed_headings(value))
                self._apply(profile, "Named the columns.")
        finally:
            self._fill()

    def _state(self, words: str, **keys: object) -> None:
        step, table = self._shown
        self._apply(with_layout(step.full_profile, table.number, **keys), words)

    def _read_instead(self) -> None:
        step, table = self._shown
        self._apply(with_only_table(step.full_profile, step.tables, table.number), "Read that table.")

    def _turn_table(self) -> None:
        step, table = self._shown
        self._apply(with_turned(step.full_profile, table), "Turned the table.")


def column_key(table: FoundTable, at: int) -> str:
    return f"table {table.number}: column {at + 1}"


def column_lines(step: Step) -> list[tuple[str, list[str]]]:
    """For each column of the chart its key, then its place, heading, role, unit and weather."""
    used = [table for table in step.tables if table.used]
    return [
        (
            column_key(table, at),
            [
                f"{table.number}.{at + 1}" if len(used) > 1 else str(at + 1),
                column.heading or "(no heading)",
                _ROLE_WORDS.get(column.role, column.role) + " ?" * bool(column.doubt),
                column.unit or " / ".join(column.shared_by),
                column.weather or table.layout.weather,
            ],
        )
        for table in used
        for at, column in enumerate(table.layout.columns)
    ]


def columns_at(step: Step, key: str) -> tuple[FoundTable, list[int]] | None:
    """The columns that a key stands for: that of a column, or a cell's address."""
    for table in step.tables:
        named = [at for at in range(len(table.layout.columns)) if column_key(table, at) == key]
        if columns := named or table.columns_of(key):
            return table, columns
    return None


def column_form(frame: kit.Frame, step: Step, table: FoundTable, columns: Sequence[int], apply: Apply) -> Any:
    """For one column, or for all that are under a group heading."""

    def common(field: str) -> str:
        values = {getattr(table.layout.columns[at], field) for at in columns}
        return str(values.pop()) if len(values) == 1 else ""

    mixed = [] if common("role") else [("as they were read", "")]
    role = kit.pick_one("Holds", [*mixed, *((_ROLE_WORDS.get(each, each), each) for each in ROLES)])
    role.value = common("role")
    boxes = {field: kit.text(f"For {field}", common(field)) for field in ("unit", "weather")}
    if len(columns) == 1:
        boxes = {"heading": kit.text("Heading", common("heading"), "such as Tank MP"), **boxes}

    def correct() -> None:
        told = {
            field: box.value.strip() for field, box in boxes.items() if box.value.strip() != common(field)
        }
        # A new heading says what the column holds. Otherwise the role is stated, which settles a guess.
        if role.value and (role.value != common("role") or "heading" not in told):
            told["role"] = role.value
        if not told:
            raise ChartError("Change what these columns hold, their unit or their weather first.")
        profile = with_columns(step.opened.document, step.full_profile, table, columns, told)
        apply(profile, f"Corrected {counted(len(columns), 'column')}.")

    label = "Correct the column" if len(columns) == 1 else f"Correct {len(columns)} columns"
    done = kit.button(frame, label, correct, primary=True)
    for box in boxes.values():
        kit.on_enter(box, done)
    *heading, unit, weather = boxes.values()
    line_break = w.HTML(" ", layout={"flex": "1 1 100%", "height": "0"})
    return kit.form(*heading, role, line_break, unit, weather, done)
