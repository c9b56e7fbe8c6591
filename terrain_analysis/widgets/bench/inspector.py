"""Controls for what the grid's cells cannot say: the selected row's and column's classes, and new columns."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from terrain_analysis.drafting.editing import Draft, sheet_of
from terrain_analysis.drafting.sheet import Scope
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import figure
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import PLACEMENTS, TERRAIN_CLASSES, UNIT_CLASSES, WEATHER_CLASSES
from terrain_analysis.widgets import kit

Edit = Callable[[Callable[[Draft], Draft]], None]
_KINDS = [("unit", "movement"), ("weather", "weather"), ("combat column", "combat"), ("terrain", "terrain")]


class Fields:
    """Makes controls that edit the draft when a person changes them, and not when they are filled in."""

    def __init__(self, edit: Edit) -> None:
        self._edit, self._filling = edit, False

    def text(self, label: str, change: Callable[[Draft, str], Draft]) -> Any:
        return self._bound(kit.text(label, continuous_update=False), change)

    def choice(self, label: str, words: tuple[str, ...], change: Callable[[Draft, str], Draft]) -> Any:
        return self._bound(kit.pick_one(label, options(words)), change)

    def button(self, label: str, change: Callable[[Draft], Draft], tooltip: str = "") -> Any:
        made = w.Button(description=label, tooltip=tooltip or label).add_class("ta-action")
        made.on_click(lambda _: self._edit(change))
        return made

    def fill(self, control: Any, value: str, words: tuple[str, ...] | None = None) -> None:
        self._filling = True
        try:
            if words:
                kit.offer(control, options(words))
            control.value = value
        finally:
            self._filling = False

    def _bound(self, control: Any, change: Callable[[Draft, str], Draft]) -> Any:
        @kit.in_turn()
        def changed(event: Any) -> None:
            if not self._filling:
                self._edit(lambda d: change(d, event.new))

        control.observe(changed, "value")
        return control


def options(words: tuple[str, ...]) -> kit.Options:
    return [(word.replace("_", " "), word) for word in words]


class Inspector:
    def __init__(self, edit: Edit, follow: Callable[[str], None]) -> None:
        self._fields, self._follow = Fields(edit), follow
        self._terrain, self._unit, self._weather, self._table = "", "", "", "movement"
        self._removers: dict[str, Any] = {}
        self._just_removed: str | None = None
        self._terrain_line = self._terrain_controls(self._fields)
        self._unit_line = self._unit_controls(self._fields)
        self._weather_line = self._weather_controls(self._fields)
        self._kind, self._name = kit.pick_one("Add a", _KINDS), kit.text("Called")
        add = self._fields.button(
            "Add", lambda draft: self._add(draft, copy=False), "Add it with empty cells"
        )
        copy = self._fields.button(
            "Add as a copy", lambda draft: self._add(draft, copy=True), "Copy the selected row or column"
        )
        kit.on_enter(self._name, add)
        adding = kit.form(self._kind, self._name, add, copy)
        self.box = kit.panel(self._terrain_line, self._unit_line, self._weather_line, adding)

    def _terrain_controls(self, f: Fields) -> Any:
        self._terrain_name = f.text("Terrain", lambda d, name: d.rename_terrain(self._terrain, name))
        self._class = f.choice(
            "Terrain class", TERRAIN_CLASSES, lambda d, kind: d.set_terrain(self._terrain, terrain_class=kind)
        ).add_class("ta-searched")
        self._placement = f.choice(
            "Placement", PLACEMENTS, lambda d, word: d.set_terrain(self._terrain, placement=word)
        )
        self._marks = f.text("Marks", lambda d, marks: d.set_terrain(self._terrain, marks=marks))
        return kit.form(
            self._terrain_name,
            self._marks.add_class("ta-short"),
            self._class,
            self._placement,
            f.button("↑", lambda d: self._moved(d, -1), "Move the row up"),
            f.button("↓", lambda d: self._moved(d, 1), "Move the row down"),
            self._remover("terrain", lambda d: d.remove_terrain(self._terrain)),
        )

    def _unit_controls(self, f: Fields) -> Any:
        self._unit_name = f.text("Unit", lambda d, name: d.rename_unit(self._unit, name, table=self._table))
        self._unit_class = f.choice(
            "Unit class", UNIT_CLASSES, lambda d, kinds: d.set_unit(self._unit, unit_class=listed(kinds))
        )
        self._allowance = f.text(
            "Usual allowance", lambda d, text: d.set_unit(self._unit, allowance=_points(text))
        )
        remove = self._remover("unit", lambda d: d.remove_unit(self._unit, table=self._table))
        return kit.form(self._unit_name, self._unit_class, self._allowance, remove)

    def _weather_controls(self, f: Fields) -> Any:
        self._weather_name = f.text("Weather", lambda d, name: d.rename_weather(self._weather, name))
        self._weather_class = f.choice(
            "Weather class", WEATHER_CLASSES, lambda d, kind: d.set_weather(self._weather, weather_class=kind)
        )
        remove = self._remover("weather", lambda d: d.remove_weather(self._weather))
        return kit.form(self._weather_name, self._weather_class, remove)

    def _remover(self, what: str, remove: Callable[[Draft], Draft]) -> Any:
        """It then waits until a cell is selected, or a double click would take the next one too."""

        def once(draft: Draft) -> Draft:
            if self._just_removed == what:
                return draft
            smaller = remove(draft)
            self._just_removed = what
            return smaller

        self._removers[what] = self._fields.button("Remove", once, f"Remove this {what}")
        return self._removers[what]

    def allow_removal(self) -> None:
        self._just_removed = None

    def show(self, draft: Draft, terrain: str, column: Scope) -> None:
        sheet, fill = sheet_of(draft), self._fields.fill
        self._terrain, self._table = terrain, column.table
        self._unit, self._weather = column.unit or "", column.weather or ""
        fill(self._terrain_name, terrain)
        fill(self._marks, ", ".join(listed(sheet.terrains[terrain]["marks"])))
        fill(self._class, sheet.terrains[terrain]["terrain_class"])
        fill(self._placement, sheet.terrains[terrain]["placement"])
        for axis, name, picker, usual in (
            ("unit", self._unit_name, self._unit_class, UNIT_CLASSES),
            ("weather", self._weather_name, self._weather_class, WEATHER_CLASSES),
        ):
            heading = getattr(column, axis) or ""
            own = [row for row in sheet.tables[f"{axis}s"] if row[axis] == heading]
            kinds = ", ".join(dict.fromkeys(row[f"{axis}_class"] for row in own)) or "other"
            fill(name, heading)
            fill(picker, kinds, tuple(dict.fromkeys([*usual, kinds])))
        points = [row["allowance"] for row in sheet.tables["units"] if row["unit"] == self._unit]
        fill(self._allowance, figure(points[0]) if points and points[0] else "")
        # Lines that do not apply keep their place, so that nothing jumps as the selection moves.
        for line, heading in ((self._unit_line, self._unit), (self._weather_line, self._weather)):
            for control in line.children:
                control.disabled = not heading
        for control in (self._unit_class, self._allowance):
            control.disabled |= column.table == "combat"
        self._removers["terrain"].disabled = False
        if self._just_removed:
            self._removers[self._just_removed].disabled = True
        kit.show(self._weather_line, any(each.weather for each in sheet.columns()))

    def _moved(self, draft: Draft, by: int) -> Draft:
        order = list(sheet_of(draft).terrains)
        above = [name for name in order if name != self._terrain][: max(order.index(self._terrain) + by, 0)]
        self._follow(self._terrain)
        return draft.move_terrain(self._terrain, after=above[-1] if above else None)

    def _add(self, draft: Draft, *, copy: bool) -> Draft:
        kind, name = self._kind.value, self._name.value
        if kind == "terrain":
            added = draft.add_terrain(name, like=self._terrain if copy else None, after=self._terrain)
        elif kind == "weather":
            added = draft.add_weather(name, like=(self._weather or "dry") if copy else None)
        elif copy and (kind != self._table or (kind == "combat" and not self._unit)):
            raise ChartError("Select a cell in the named column that is to be copied.")
        else:
            added = draft.add_unit(name, like=(self._unit or "Other") if copy else None, table=kind)
        self._name.value = ""
        return added


def _points(text: str) -> float:
    if (points := kit.typed_allowance(text)) is None:
        raise ChartError("Give the allowance as a number, such as 6.")
    return float(points)
