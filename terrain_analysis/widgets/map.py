"""``ta.widgets.map``: a unit's reach on a map that can be clicked and painted."""

from collections.abc import Iterable
from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as w
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from terrain_analysis.analysis.titles import bundled_ids, titles
from terrain_analysis.maps.advance import OUTCOMES, WHY_NOT, Advance
from terrain_analysis.maps.chokepoints import all_chokepoints, cheapest_path, chokepoint_table
from terrain_analysis.maps.ground import Ground
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.pricing import Mover
from terrain_analysis.maps.reach import crossing_words, figures, reach_table
from terrain_analysis.maps.standins import class_of
from terrain_analysis.model.charts import Charts, Games, rows
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import figure
from terrain_analysis.model.phrases import counted
from terrain_analysis.plot.chokepoints import (
    chokepoint_art,
    chokepoint_figure,
    chokepoint_legend,
    in_a_sentence,
)
from terrain_analysis.plot.hex_art import legend
from terrain_analysis.plot.hex_symbols import Art
from terrain_analysis.plot.reach import reach_figure, share_words
from terrain_analysis.plot.reach_art import reach_art, reach_legend
from terrain_analysis.plot.render import render
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.movement import checked_allowance
from terrain_analysis.rules.naming import (
    Names,
    condition_named,
    find_conditions,
    find_unit,
    find_weather,
    heading_rows,
    words,
)
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.mapping.board import Board, legend_html
from terrain_analysis.widgets.mapping.brushes import brush_options, painted
from terrain_analysis.widgets.mapping.files import MapFiles

_TURNS = 3
_FIRST_MAP = "river-line"
_Figures = list[tuple[str, str]]
"""Each figure in large type, with the words after it."""
_VIEWS = [("Reach: a click sets the start", "start"), ("Chokepoints: a click sets the goal", "goal")]


def map(
    charts: Games | None = None,
    *,
    map: HexMap | str | None = None,
    game: str | None = None,
    start: Hex | None = None,
    end: Hex | None = None,
    unit: str | None = None,
    weather: str | None = None,
    when: Names = (),
    allowance: float | Fraction | None = None,
    minimum_move: bool = False,
) -> "MapWidget":
    """Click a start, point at a hex for its route, switch game, unit and weather, and paint terrain.

    The options are what it opens with; an ``end`` shows the chokepoints on the way there.
    ``widget.map`` is the map as painted, ``widget.reach`` the table on
    show, and ``widget.set_charts(charts)`` swaps in changed games and keeps every choice.
    """
    hexmap = None if map is None else HexMap(ground_of(map))
    widget = MapWidget(kit.given_charts(charts), hexmap, "map")
    widget.open_with(game, start, end, unit, weather, when, allowance, minimum_move)
    kit.follow_folder(charts, widget.set_charts)
    return widget


def workbench_map(charts: Charts, game: str) -> "MapWidget":
    """A second widget on one page, whose unsaved painting is kept apart."""
    widget = MapWidget(charts, None, "workbench-map")
    widget.open_with(game)
    return widget


class MapWidget(kit.Frame):
    def __init__(self, charts: Charts, hexmap: HexMap | None, work: str) -> None:
        super().__init__("map")
        self._charts = charts
        self._advance: Advance | None = None
        self._offered: Game | None = None
        self._goal = 0
        self._files = MapFiles(self, hexmap, _FIRST_MAP, work, lambda: self.refresh(self._redraw))
        self._game = kit.pick_one("Game", kit.game_options(charts))
        self._unit, self._weather, self._brush, self._when = (
            kit.pick_one(label) for label in ("Unit", "Weather", "Paint", "Condition")
        )
        self._view = kit.pick_one("Show", _VIEWS)
        self._allowance = kit.text("Allowance", continuous_update=False)
        self._minimum = w.Checkbox(description="One-hex minimum move", indent=False).add_class("ta-map-check")
        self._undo = w.Button(description="Undo", layout={"width": "auto"}).add_class("ta-map-check")
        self._board, self._figures, self._legend, self._notes = Board(), w.HTML(), w.HTML(), w.HTML()

    def open_with(
        self,
        game: str | None,
        start: Hex | None = None,
        end: Hex | None = None,
        unit: str | None = None,
        weather: str | None = None,
        when: Names = (),
        allowance: float | Fraction | None = None,
        minimum_move: bool = False,
    ) -> None:
        charts, shown = self._charts, self._files.shown
        shown.start, shown.goal = (
            None if each is None else ground_of(shown.map).index(each) for each in (start, end)
        )
        self._view.value = "start" if end is None else "goal"
        self._game.value = next(iter(charts[game])) if game else _first_game(charts)
        self._allowance.value = "" if allowance is None else f"{float(checked_allowance(allowance)):g}"
        index = game_of(charts[self._game.value])
        self._offer(index)
        if unit is not None and (found := find_unit(index, unit)).printed:
            self._unit.value = found.name
        if weather is not None:
            self._weather.value = find_weather(index, weather).name or self._weather.value
        self._when.value, self._minimum.value = self._condition(index, when), bool(minimum_move)
        self._lay_out()
        self.refresh(self._redraw)
        self._files.recall()

    @property
    def map(self) -> HexMap:
        """The map on show, with all that has been painted on it."""
        return self._files.shown.map

    @property
    def reach(self) -> pd.DataFrame:
        """What ``ta.reach`` gives for the choices on show."""
        return reach_table(self._shown())

    @kit.in_turn()
    def set_charts(self, charts: Charts, game: str | None = None) -> None:
        """Use these games from now on, and turn to ``game``. The map and the choices are kept."""
        self._charts = kit.given_charts(charts)

        def swap() -> None:
            kit.offer(self._game, kit.game_options(self._charts))
            self._game.value = game or self._game.value
            self._files.read_folder()
            self._redraw()

        self.refresh(swap)

    @kit.in_turn()
    def rename_terrain(self, old: str, new: str) -> None:
        """Follow a game's terrain to its new name, wherever it was painted. Then call ``set_charts``."""
        self._files.rename_terrain(old, new)

    def turn_to(self, what: str, names: Iterable[str]) -> None:
        """Pick the first of these that is on offer as a ``unit`` or a ``weather``, if any is."""
        picker = self._unit if what == "unit" else self._weather
        offered = [value for _, value in picker.options]
        picker.value = next((name for name in names if name in offered), picker.value)

    def _condition(self, game: Game, when: Names) -> str | None:
        """The choice in the list for the ``when`` argument. None for what holds by default."""
        find_conditions(game, when)
        named = {condition_named(game, word) for word in words(when, "when")}
        rows = [row for key, row in game.conditions.items() if key in named and not row["default"]]
        if len(rows) > 1:
            raise ChartError("The map widget takes one condition at a time. Use ta.reach for several.")
        return rows[0]["condition"] if rows else None

    def _lay_out(self) -> None:
        moving = (self._game, self._unit, self._weather, self._when, self._allowance)
        self.controls.children = [
            kit.panel(
                kit.row(*moving, self._minimum),
                kit.row(self._view, self._brush, self._undo),
                self._files,
            ),
            self._files.questions,
        ]
        save = kit.Download(self, "Map file", self._files.download)
        downloads = kit.downloads(self, name=self._file_name, table=self._table, figure=self._figure)
        self.results.children = [
            self._figures,
            self._board,
            self._legend,
            kit.row(self._notes, save, *downloads),
        ]
        self.watch(self._redraw, *moving, self._minimum, self._view)
        self._brush.observe(lambda _: self._board.set_trait("painting", bool(self._brush.value)), "value")
        self._board.on_msg(lambda _, message, __: self._pointed(message))
        self._undo.on_click(self.guard()(lambda _: self._files.undo()))

    def _file_name(self) -> str:
        return f"{self._game.value}-{'reach' if self._view.value == 'start' else 'chokepoints'}"

    def _table(self) -> pd.DataFrame:
        if self._view.value == "start":
            return self.reach
        return chokepoint_table(
            self._shown(), all_chokepoints(self._shown(), cheapest_path(self._shown(), self._goal))
        )

    def _figure(self) -> Figure:
        if self._view.value == "start":
            return render(reach_figure, [self._shown()], _TURNS, titles(self._charts))
        return render(chokepoint_figure, self._shown(), self._goal, titles(self._charts)[self._game.value])

    def _offer(self, game: Game) -> None:
        """Fill the lists from a game. A unit or weather that it lacks gives way to one of the same class."""
        charts, earlier = self._charts[game.id], self._offered
        for picker, what, options, usual in (
            (self._unit, "unit", kit.unit_options(charts), ["tracked", "foot"]),
            (self._weather, "weather", kit.weather_options(charts), ["dry"]),
        ):
            rows = getattr(earlier, f"{what}s", [])
            classes = [row[f"{what}_class"] for row in rows if row["name"] == picker.value]
            alike = (heading_rows(getattr(game, f"{what}s"), what, word) for word in [*classes, *usual])
            kit.offer(picker, options, otherwise=[found[0]["name"] for found in alike if found])
        named = [row["condition"] for row in game.conditions.values() if not row["default"]]
        kit.offer(self._when, [("(none)", None), *((name, name) for name in named)])
        kit.offer(self._brush, brush_options(game))
        for picker in (self._unit, self._weather, self._when):
            picker.disabled = len(picker.options) < 2
        self._offered = game

    def _redraw(self) -> None:
        game, ground = self._charts[self._game.value], ground_of(self.map)
        self._advance, self._undo.disabled = None, len(self._files.shown.history) < 2
        self._offer(game_of(game))
        asked = (game, self._unit.value, self._weather.value, self._when.value)
        usual = Mover(*asked, None).allowance
        self._allowance.placeholder = f"usually {figure(usual)}" if usual else "type one"
        mover = Mover(*asked, kit.typed_allowance(self._allowance.value), lenient=True)
        shown = self._files.shown
        start = _usual_start(ground) if shown.start in (None, *ground.grid.holes) else shown.start
        advance = Advance(ground, mover, ground.grid.number(start or 0), self._minimum.value)
        self._files.questions.ask(advance)
        thick = max(1, ground.grid.size**0.5 / 70)
        if self._view.value == "start":
            art, signs = reach_art(advance, _TURNS, thick=thick), reach_legend([advance], _TURNS)
            self._figures.value = _in_a_line(_reach_figures(advance))
        else:
            self._goal = (
                _usual_goal(advance) if shown.goal is None or shown.goal in ground.grid.holes else shown.goal
            )
            art, signs, said = _chokepoints(advance, self._goal, thick)
            self._figures.value = _in_a_line(said)
        self._board.show(advance, art, self._view.value)
        self._legend.value = legend_html([*signs, *legend(ground)])
        self._notes.value = kit.hint(
            " ".join([*advance.notes(), *(f"{name}: {why}" for name, why in advance.doubts())])
        )
        self._advance = advance

    def _shown(self) -> Advance:
        if self._advance is None:
            raise ChartError("No reach is on show. See the widget's message.")
        return self._advance

    def _pointed(self, message: dict[str, Any]) -> None:
        with self.guard():
            if "start" in message:
                setattr(self._files.shown, self._view.value, ground_of(self.map).index(message["start"]))
                self.refresh(self._redraw)
            elif self._brush.value:
                self._files.change(painted(self.map, self._brush.value, message["stroke"]))


def _usual_start(ground: Ground) -> int:
    """The first named place, or else open ground near the middle of the west edge."""
    grid = ground.grid
    hexes = np.flatnonzero(grid.present)
    wet = ground.terrain.having(lambda name: class_of(name) == "water")[hexes]
    away = np.hypot(*(grid.centres[hexes] - grid.centres[grid.rows // 2]).T)
    return min(ground.labels, default=int(hexes[np.lexsort((away, wet))[0]]))


def _usual_goal(advance: Advance) -> int:
    """The dearest named place that can be reached, or else the dearest hex."""
    places = [index for index in advance.ground.labels if advance.reached[index] and index != advance.start]
    return max(places, key=advance.cost) if places else int(np.nanargmax(advance.costs))


def _chokepoints(advance: Advance, goal: int, thick: float) -> tuple[Art, list[tuple[str, Art]], _Figures]:
    ends = f"{advance.ground.called(advance.start)} to {advance.ground.called(goal)}"
    if not advance.reached[goal]:
        why = f"has no route: {WHY_NOT[OUTCOMES[advance.outcomes[goal]]]}"
        return reach_art(advance, _TURNS, thick=thick), reach_legend([advance], _TURNS), [(ends, why)]
    path = cheapest_path(advance, goal)
    found = all_chokepoints(advance, path)
    said = [
        (ends, f"costs {figure(advance.cost(goal))} {advance.mover.points}"),
        ("", in_a_sentence(advance, found)),
    ]
    return chokepoint_art(advance, path, found, thick=thick), chokepoint_legend(found), said


def _first_game(charts: Charts) -> str:
    """The user's own game. Failing that, one with mud and a usual allowance, which a map shows best."""
    if own := [game for game in charts if game not in bundled_ids()]:
        return own[0]
    muddy = {row["game"] for row in rows(charts, "weathers") if row["weather_class"] == "mud"}
    paced = {row["game"] for row in rows(charts, "units") if row["allowance"]}
    return max(charts, key=lambda game: (game in muddy, game in paced))


def _reach_figures(advance: Advance) -> _Figures:
    row = figures(advance)
    parts = [(advance.ground.called(advance.start), "is the start")]
    if row["hexes"]:
        parts += [
            (counted(row["hexes"], "hex"), f"in one turn, {share_words(row['share'])} of the map"),
            (share_words(figures(advance, _TURNS)["share"]), f"in {_TURNS} turns"),
            ("", crossing_words(row).capitalize()),
        ]
    else:
        parts.append(("", "Type an allowance to see how far a turn goes."))
    return parts


def _in_a_line(parts: _Figures) -> str:
    spans = (f"<span><b>{escape(big)}</b> {escape(small)}</span>" for big, small in parts)
    return f'<div class="ta-map-figures">{"".join(spans)}</div>'
