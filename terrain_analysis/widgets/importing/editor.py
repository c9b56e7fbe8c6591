"""The panel beside the grid: what the picked cell or name was read as, and the forms that correct it."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from terrain_analysis.model import schema
from terrain_analysis.model.charts import rows
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.profile_edits import with_entry, with_symbol
from terrain_analysis.output.printed import Box, grids
from terrain_analysis.reading.proofing import review
from terrain_analysis.reading.proofing.cells import choices, with_reading
from terrain_analysis.reading.proofing.proof import MEANINGS, check_symbol
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls
from terrain_analysis.widgets.importing.grid_editor import grid_forms, text_form
from terrain_analysis.widgets.importing.layout_panel import column_form, column_key, columns_at
from terrain_analysis.widgets.importing.pages import cell_html, quoted_html, remarks_html, words
from terrain_analysis.widgets.importing.steps import Step

Apply = Callable[[Profile, str], None]
"""Reads the chart again with a profile. The words say what was changed."""
_CLASSES = {"terrain": schema.TERRAIN_CLASSES, "unit": schema.UNIT_CLASSES, "weather": schema.WEATHER_CLASSES}
_LONGEST_SYMBOL, _MOST_NAMES = 4, 4
_START = "Click any cell, heading or name to see how it was read, and to correct it."


class Editor:
    def __init__(self, apply: Apply, edit_grid: Apply, pick: Callable[[str], None]) -> None:
        self._apply, self._edit_grid, self._pick = apply, edit_grid, pick
        self.frame = controls.part()

    def show(self, step: Step, key: str, *, as_grid: bool) -> None:
        self._step, forms = step, []
        if step.proof and not as_grid:
            self._proof, self._game = step.proof, step.proof.charts
            forms = self._about(key) if key else [w.HTML(kit.hint(_START))]
        self.frame.say()
        kit.refill(self.frame.controls, *(forms or grid_forms(self.frame, step, key, self._edit_grid)))

    def _about(self, key: str) -> list[Any]:
        for grid in grids(self._game):
            for box in grid:
                if key and box.source == key:
                    return self._cell(box)
        kind, _, name = key.partition(": ")
        if kind in _CLASSES and name in review.classes(self._game, kind):
            printed = [
                row for row in rows(self._game, "terrains") if (kind, name) == ("terrain", row["terrain"])
            ]
            return [
                w.HTML(quoted_html(kind, name) + remarks_html(self._game, key)),
                self._class_form(kind, name),
                *filter(None, (self._text_form(row["source"]) for row in printed)),
            ]
        if (found := columns_at(self._step, key)) and column_key(found[0], found[1][0]) == key:
            column = found[0].layout.columns[found[1][0]]
            doubt = kit.hint(column.doubt.message) if column.doubt else ""
            return [
                w.HTML(quoted_html(key, column.heading or "(no heading)") + doubt),
                self._column_form(key),
            ]
        return []

    def _cell(self, box: Box) -> list[Any]:
        found, under = columns_at(self._step, box.source), []
        if found and box.role == "header":
            cells = (row[at] for row in found[0].rows for at in found[1] if at < len(row))
            under = [row for cell in cells for row in review.effects_by_cell(self._game).get(cell.source, [])]
        forms = []
        if effects := review.effects_by_cell(self._game).get(box.source):
            short = len(box.text) <= _LONGEST_SYMBOL and (effects[0]["value"] is None or box.text.isalpha())
            symbol = box.text if short else next(iter(listed(effects[0]["marks"])), "")
            forms += [self._cell_form(box), (symbol or box.status != "read") and self._symbol_form(symbol)]
        elif box.role == "header":
            forms += [self._column_form(box.source)]
        elif box.role == "note":
            keys = [row["key"] for row in rows(self._game, "notes") if row["source"] == box.source]
            forms += [self._symbol_form(key) for key in keys[:1] if key]
        forms += [self._class_form(kind, name) for kind, name in self._names_in(box)[:_MOST_NAMES]]
        if not effects:
            forms += [self._text_form(box.source)]
        if found and found[0].used and box.role != "header":
            key = column_key(found[0], found[1][0])
            forms += [kit.form(kit.button(self.frame, "Its column…", lambda: self._pick(key)))]
        return [w.HTML(cell_html(self._game, box, under)), *filter(None, forms)]

    def _text_form(self, source: str) -> Any:
        return text_form(self.frame, self._step, source, self._edit_grid)

    def _names_in(self, box: Box) -> list[tuple[str, str]]:
        if box.role == "terrain":
            terrains = rows(self._game, "terrains")
            own = [row for row in terrains if row["source"] == box.source]
            again = [row for row in terrains if fold(row["terrain"]) == fold(box.text)]
            return [("terrain", row["terrain"]) for row in own or again]
        if box.role not in ("header", "section", "title"):
            return []
        found = columns_at(self._step, box.source)
        columns = [found[0].layout.columns[at] for at in found[1]] if found else []
        return [
            (kind, name)
            for kind in ("unit", "weather")
            for name in review.classes(self._game, kind)
            if f" {fold(name)} " in f" {fold(box.text)} "
            or {getattr(each, kind) for each in columns} == {name}
        ]

    def _cell_form(self, box: Box) -> Any:
        parts = choices(self._proof, box.source)
        which = kit.pick_one("For", [(label or "the whole cell", label) for label in parts])
        which.layout.flex = "1 1 100%"
        kit.show(which, len(parts) > 1)
        now = kit.text("Should read", placeholder="2, +1, 1L …")
        now.layout.flex = "1 1 80px"

        def correct() -> None:
            if not now.value.strip():
                raise ChartError("Type what the cell should read, as a chart would print it.")
            self._apply(with_reading(self._proof, parts[which.value], now.value), f"Corrected {box.source}.")

        def confirm() -> None:
            effects = review.effects_by_cell(self._game)[box.source]
            guessed = {
                (row["terrain"], row["unit"], row["weather"])
                for row in effects
                if row["status"] == "inferred"
            }
            every = dict.fromkeys(part for each in parts.values() for part in each if part[2:] in guessed)
            self._apply(with_reading(self._proof, list(every), None), f"Confirmed {box.source}.")

        buttons = [kit.button(self.frame, "Correct", correct, primary=True)]
        kit.on_enter(now, buttons[0])
        if box.status == "inferred":
            buttons.append(kit.button(self.frame, "It is right", confirm))
        return kit.form(which, now, *buttons)

    def _symbol_form(self, printed: str) -> Any:
        symbol = kit.text("Symbol", printed)
        symbol.layout.flex = "0 0 64px"
        now = self._proof.profile["symbols"].get(printed)
        means = _dropdown(
            "Everywhere means", dict.fromkeys([*MEANINGS, now or MEANINGS[0]]), now or MEANINGS[0]
        )

        def define() -> None:
            typed = symbol.value.strip()
            check_symbol(self._game, typed)
            self._apply(
                with_symbol(self._proof.profile, typed, means.value), f"{typed} now means {means.value}."
            )

        return kit.form(symbol, means, kit.button(self.frame, "Define", define))

    def _column_form(self, key: str) -> Any:
        found = columns_at(self._step, key)
        return found and column_form(self.frame, self._step, *found, self._apply)

    def _class_form(self, kind: str, name: str) -> Any:
        now = review.classes(self._game, kind)[name]
        if kind == "terrain":
            (row,) = [row for row in rows(self._game, "terrains") if row["terrain"] == name]
            pickers = {
                "class": _dropdown("Class", _CLASSES[kind], now[0]),
                "placement": _dropdown("Placement", schema.PLACEMENTS, row["placement"]),
            }
        else:
            pickers = {"class": kit.pick_many("Class", rows=5)}
            kit.offer(pickers["class"], [(each, each) for each in _CLASSES[kind]], otherwise=now)

        def save() -> None:
            keys = {
                key: picker.value if kind == "terrain" else list(picker.value)
                for key, picker in pickers.items()
            }
            if not keys["class"]:
                raise ChartError("Pick at least one class.")
            self._apply(with_entry(self._proof.profile, f"{kind}s", name, keys), f"Classed {name}.")

        about = w.HTML(kit.hint(f"The {kind} {name} is compared with other games by its class."))
        about.layout.flex = "1 1 100%"
        return kit.form(about, *pickers.values(), kit.button(self.frame, "Set", save, primary=True))


def _dropdown(label: str, values: Any, value: str | None) -> Any:
    picker = kit.pick_one(label, [(words(each or "as it was read"), each) for each in values])
    picker.index = list(values).index(value)
    return picker
