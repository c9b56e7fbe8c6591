"""The views beside the grid, which follow the draft."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w
from matplotlib.figure import Figure

from terrain_analysis import plot
from terrain_analysis.analysis.similar import similar
from terrain_analysis.analysis.titles import titles
from terrain_analysis.drafting.editing import Draft, sheet_of
from terrain_analysis.drafting.sheet import AXES, Scope
from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.records import records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.render import render
from terrain_analysis.plot.spread import spread
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.bench.inspector import Edit
from terrain_analysis.widgets.bench.notes_view import NotesView
from terrain_analysis.widgets.bench.odds_view import OddsView
from terrain_analysis.widgets.map import MapWidget, workbench_map

_MOST_NEAREST, _MOST_BARS = 10, 6


class Views(kit.Frame):
    """Only the view on show is worked out. ``redraw`` is called when another is chosen."""

    def __init__(self, edit: Edit, redraw: Callable[[], None]) -> None:
        super().__init__("views")
        self._choice = w.ToggleButtons(options=["Compare", "Changes", "Odds", "Map", "Nearest", "Footnotes"])
        self._choice.observe(lambda _: redraw(), "value")
        self._picture, self._table, self._notes = kit.Picture(), w.HTML(), NotesView(edit)
        self._odds = OddsView(edit)
        self._map: MapWidget | None = None
        self._mapped: Scope | None = None
        self._shown: object = None
        self._terrains: list[str] = []
        self.controls.children = [self._choice]

    def follow(self, draft: Draft) -> None:
        """Call this with each new draft, so that the painted map follows a terrain that is renamed."""
        before, self._terrains = self._terrains, list(sheet_of(draft).terrains)
        renamed = [pair for pair in zip(before, self._terrains, strict=False) if pair[0] != pair[1]]
        if self._map is not None and len(before) == len(self._terrains) and len(renamed) == 1:
            self._map.rename_terrain(*renamed[0])

    def show(self, draft: Draft, start: Draft, games: Charts, terrain: str, column: Scope) -> None:
        view = self._choice.value
        about = {
            "Compare": (column.table, _asked(draft, terrain, column)),
            "Map": column,
            "Odds": column,
        }.get(view)
        if (state := (view, draft, start, games, about)) != self._shown:
            self._shown = state
            others = games[[game for game in games if game != draft.name]]
            self.refresh(lambda: self._draw(draft, start, others, terrain, column))

    def _draw(self, draft: Draft, start: Draft, others: Charts, terrain: str, column: Scope) -> None:
        view, shown = self._choice.value, self._picture
        if view == "Compare":
            asked = _asked(draft, terrain, column)
            self._picture.show(_comparison(draft, others, column.table, asked))
        elif view == "Odds":
            shown = self._odds.show(draft, column.unit if column.table == "combat" else None, column.weather)
        elif view == "Changes":
            self._picture.show(render(plot.diff, start, draft))
        elif view == "Nearest":
            shown, self._table.value = self._table, _nearest(draft, others)
        elif view == "Footnotes":
            shown = self._notes.show(draft)
        else:
            shown = self._reach(draft, others, column)
        self.results.children = [shown]

    def _reach(self, draft: Draft, others: Charts, column: Scope) -> Any:
        """The map turns to each newly selected column, or an edit in mud would seem to do nothing."""
        if self._map is None:
            self._map = workbench_map(draft + others, draft.name)
        else:
            self._map.set_charts(draft + others, game=draft.name)
        if column != self._mapped and column.table == "movement":
            self._mapped = column
            for axis in AXES:
                own = [
                    row for row in sheet_of(draft).tables[f"{axis}s"] if row[axis] == getattr(column, axis)
                ]
                names = [row["name"] for row in sorted(own, key=lambda row: not row["representative"])]
                self._map.turn_to(axis, names)
        return self._map


def _comparison(draft: Draft, others: Charts, table: str, asked: Row) -> Figure:
    """A few games get a bar each, and many a dot each. In combat, the nearest stand for all."""
    if len(others) > _MOST_BARS and table == "movement":
        return render(spread, others, highlight=draft, **asked)
    if len(others) > _MOST_BARS:
        kin = {row["game"] for row in rows(others, "terrains") if row["terrain_class"] == asked["terrain"]}
        others = others[[game for game in similar(others, draft)["game"] if game in kin][:_MOST_BARS]]
    return render(getattr(plot, table), draft + others, **asked)


def _asked(draft: Draft, terrain: str, column: Scope) -> Row:
    """The selected cell in classes, which other games answer to. What has none is asked for by name."""
    sheet = sheet_of(draft)

    def word(axis: str, usual: str) -> str:
        own = [row for row in sheet.tables[f"{axis}s"] if row[axis] == getattr(column, axis) is not None]
        kinds = [
            row[f"{axis}_class"] for row in own if row["representative"] and row[f"{axis}_class"] != "other"
        ]
        return str(kinds[0] if kinds else own[0]["name"] if own else usual)

    kind = sheet.terrains[terrain]["terrain_class"]
    asked = {"terrain": terrain if kind == "other" else kind, "weather": word("weather", "dry")}
    return asked | ({"unit": word("unit", "foot")} if column.table == "movement" else {})


def _nearest(draft: Draft, others: Charts) -> str:
    title_of = titles(others)
    lines = [
        [
            title_of[row["game"]],
            "" if row["distance"] is None else f"{row['distance']:.2f}",
            str(row["shared_figures"]),
            " ".join(filter(None, (row["differs_most"], row["note"] and f"({row['note']})"))),
        ]
        for row in records(similar(others, draft))[:_MOST_NEAREST]
    ]
    headings = ("Game", "Distance", "Figures shared", "Differs most")
    return kit.table(headings, lines, right=headings[1:3]) + kit.hint(
        "Distance is the mean difference of the shared costs: 0 is the same, and 1 is twice or half."
    )
