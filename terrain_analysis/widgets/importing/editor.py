"""The panel beside the grid: what the picked cell or name was read as, and the forms that correct it."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from terrain_analysis.model import schema
from terrain_analysis.model.charts import rows
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.hints import COLUMN_ROLES
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.profile_edits import entry_of, with_entry, with_symbol
from terrain_analysis.output.printed import Box, grids
from terrain_analysis.reading.proofing import review
from terrain_analysis.reading.proofing.cells import choices, with_reading
from terrain_analysis.reading.proofing.proof import MEANINGS, check_symbol
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls
from terrain_analysis.widgets.importing.grid_editor import grid_forms, text_form
from terrain_analysis.widgets.importing.headings import effects_under, headings_for
from terrain_analysis.widgets.importing.pages import cell_html, quoted_html, remarks_html, words
from terrain_analysis.widgets.importing.steps import Step

Apply = Callable[[Profile, str], None]
"""Reads the chart again with a profile. The words say what was changed."""
_CLASSES = {"terrain": schema.TERRAIN_CLASSES, "unit": schema.UNIT_CLASSES, "weather": schema.WEATHER_CLASSES}
_ALL, _LONGEST_SYMBOL, _MOST_NAMES = "all", 4, 4
_START = "Click any cell, heading or name to see how it was read, and to correct it."


class Editor:
    def __init__(self, apply: Apply, edit_grid: Apply) -> None:
        self._apply, self._edit_grid = apply, edit_grid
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
                    return self._cell(grid, box)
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
        return []

    def _cell(self, grid: list[Box], box: Box) -> list[Any]:
        column = effects_under(self._game, grid, box) if box.role == "header" else []
        forms = []
        if effects := review.effects_by_cell(self._game).get(box.source):
            short = len(box.text) <= _LONGEST_SYMBOL and (effects[0]["value"] is None or box.text.isalpha())
            symbol = box.text if short else next(iter(listed(effects[0]["marks"])), "")
            forms += [self._cell_form(box), self._symbol_form(symbol)]
        elif box.role in ("header", "side_table"):
            forms += [self._heading_form(headings_for(self._proof, grid, box))]
        elif box.role == "note":
            keys = [row["key"] for row in rows(self._game, "notes") if row["source"] == box.source]
            forms += [self._symbol_form(key) for key in keys[:1] if key]
        elif box.role == "property":
            forms += [w.HTML(kit.hint("If this column is about movement or combat, click its heading."))]
        forms += [self._class_form(kind, name) for kind, name in self._names_in(box)[:_MOST_NAMES]]
        if not effects:
            forms += [self._text_form(box.source)]
        return [w.HTML(cell_html(self._game, box, column)), *filter(None, forms)]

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
        hint = entry_of(self._proof.profile, "columns", box.text)
        return [
            (kind, name)
            for kind in ("unit", "weather")
            for name in review.classes(self._game, kind)
            if f" {fold(name)} " in f" {fold(box.text)} " or name == hint.get(kind)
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

    def _heading_form(self, headings: kit.Options) -> Any:
        if not headings:
            return None
        heading, role = kit.pick_one("Column", headings), _dropdown("Holds", (None, *COLUMN_ROLES), None)
        names = {key: kit.text(f"For {key}", placeholder=f"a name, or {_ALL}") for key in ("unit", "weather")}

        def fill(chosen: str) -> None:
            hint = entry_of(self._proof.profile, "columns", chosen)
            role.value = hint.get("role")
            for key, box in names.items():
                box.value = (hint[key] or _ALL) if key in hint else ""

        def correct() -> None:
            typed = {key: box.value.strip() for key, box in names.items()}
            hint = {key: "" if name.casefold() == _ALL else name or None for key, name in typed.items()}
            profile = with_entry(self._proof.profile, "columns", heading.value, {"role": role.value, **hint})
            self._apply(profile, f"Corrected the column {heading.value}.")

        fill(kit.on_change(self.frame, heading, fill).value)
        done = kit.button(self.frame, "Correct the column", correct, primary=True)
        for box in names.values():
            kit.on_enter(box, done)
        return kit.form(heading, role, *names.values(), done)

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
