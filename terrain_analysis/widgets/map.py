"""``ta.widgets.map``: a unit's reach on a map that can be clicked and painted."""

from collections.abc import Iterable
from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as w
import pandas as pd

from terrain_analysis.analysis.titles import titles
from terrain_analysis.maps import mapfile
from terrain_analysis.maps.advance import Advance
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.pricing import Mover
from terrain_analysis.maps.reach import crossing_words, figures, reach_table
from terrain_analysis.model.charts import Charts, Games
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import figure
from terrain_analysis.model.phrases import counted
from terrain_analysis.plot.hex_art import legend
from terrain_analysis.plot.reach import reach_figure, share_words
from terrain_analysis.plot.reach_art import reach_legend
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

_TURNS, _SEEDS, _MOST_UNDONE = 3, 3, 100
_FIRST_MAP = "river-line"


def map(
    charts: Games | None = None,
    *,
    map: HexMap | str | None = None,
    game: str | None = None,
    start: Hex | None = None,
    unit: str | None = None,
    weather: str | None = None,
    when: Names = (),
    allowance: float | Fraction | None = None,
    minimum_move: bool = False,
) -> "MapWidget":
    """Click a start, point at a hex for its route, switch game, unit and weather, and paint terrain.

    The options are what it opens with. ``widget.map`` is the map as painted, ``widget.reach`` the table on
    show, and ``widget.set_charts(charts)`` swaps in changed games and keeps every choice.
    """
    charts = kit.given_charts(charts)
    hexmap = HexMap(ground_of(_FIRST_MAP if map is None else map))
    return MapWidget(charts, hexmap, game, start, unit, weather, when, allowance, minimum_move)


class MapWidget(kit.Frame):
    def __init__(
        self,
        charts: Charts,
        hexmap: HexMap,
        game: str | None,
        start: Hex | None,
        unit: str | None,
        weather: str | None,
        when: Names,
        allowance: float | Fraction | None,
        minimum_move: bool,
    ) -> None:
        super().__init__("map")
        self._charts = charts
        self._advance: Advance | None = None
        self._offered: Game | None = None
        self._history, self._starts = (
            [[hexmap]],
            {0: ground_of(hexmap).index(start)} if start is not None else {},
        )
        self._maps = kit.pick_one("Map", self._map_options(hexmap))
        self._game = kit.pick_one("Game", kit.game_options(charts))
        self._game.value = next(iter(charts[game])) if game else _richest(charts)
        self._unit, self._weather, self._brush = (
            kit.pick_one(label) for label in ("Unit", "Weather", "Paint")
        )
        self._when = kit.pick_one("Condition")
        self._allowance = kit.text("Allowance", continuous_update=False)
        self._allowance.value = "" if allowance is None else f"{float(checked_allowance(allowance)):g}"
        self._minimum = w.Checkbox(description="One-hex minimum move", indent=False).add_class("ta-map-check")
        self._undo = w.Button(description="Undo", layout={"width": "auto"}).add_class("ta-map-check")
        self._open = w.FileUpload(description="Open a map", accept=".csv,.tsv,.txt", layout={"width": "auto"})
        self._board, self._figures, self._legend, self._notes = Board(), w.HTML(), w.HTML(), w.HTML()
        index = game_of(charts[self._game.value])
        self._offer(index)
        if unit is not None and (found := find_unit(index, unit)).printed:
            self._unit.value = found.name
        if weather is not None:
            self._weather.value = find_weather(index, weather).name or self._weather.value
        self._when.value, self._minimum.value = self._condition(index, when), bool(minimum_move)
        self._lay_out()
        self.refresh(self._redraw)

    @property
    def map(self) -> HexMap:
        """The map on show, with all that has been painted on it."""
        return self._history[int(self._maps.value)][-1]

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
            self._redraw()

        self.refresh(swap)

    @kit.in_turn()
    def rename_terrain(self, old: str, new: str) -> None:
        """Follow a game's terrain to its new name, wherever it was painted. Then call ``set_charts``."""
        for maps in self._history:
            maps[:] = [_renamed(each, old, new) for each in maps]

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

    def _map_options(self, first: HexMap) -> kit.Options:
        others = [HexMap.load(name) for name in HexMap.bundled()]
        others += [HexMap.generate(seed=seed) for seed in range(1, _SEEDS + 1)]
        others.append(HexMap.filled(20, 14, name="Blank"))
        self._history += [[other] for other in others if other.name != first.name]
        return [(maps[0].name or "Your map", place) for place, maps in enumerate(self._history)]

    def _lay_out(self) -> None:
        moving = (self._game, self._unit, self._weather, self._when, self._allowance)
        self.controls.children = [
            kit.panel(
                kit.row(*moving, self._minimum),
                kit.row(self._maps, self._brush, self._undo, self._open.add_class("ta-map-check")),
            )
        ]
        save = kit.Download(self, "Map file", lambda: ("map.csv", mapfile.csv_bytes(ground_of(self.map))))
        downloads = kit.downloads(
            self,
            name=lambda: f"{self._game.value}-reach",
            table=lambda: self.reach,
            figure=lambda: render(reach_figure, [self._shown()], _TURNS, titles(self._charts)),
        )
        self.results.children = [
            self._figures,
            self._board,
            self._legend,
            kit.row(self._notes, save, *downloads),
        ]
        self.watch(self._redraw, *moving, self._minimum, self._maps)
        self._brush.observe(lambda _: self._board.set_trait("painting", bool(self._brush.value)), "value")
        self._board.on_msg(lambda _, message, __: self._pointed(message))
        self._undo.on_click(lambda _: self._take_back())
        self._open.observe(lambda _: self._opened(), "value")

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
        self._advance, self._undo.disabled = None, len(self._history[self._maps.value]) < 2
        self._offer(game_of(game))
        asked = (game, self._unit.value, self._weather.value, self._when.value)
        usual = Mover(*asked, None).allowance
        self._allowance.placeholder = f"usually {figure(usual)}" if usual else "type one"
        middle_west = min(ground.labels, default=ground.grid.rows // 2)
        start = ground.grid.number(self._starts.get(self._maps.value, middle_west))
        advance = Advance(
            ground, Mover(*asked, kit.typed_allowance(self._allowance.value)), start, self._minimum.value
        )
        self._board.show(advance, _TURNS)
        self._figures.value = _figures(advance)
        self._legend.value = legend_html([*reach_legend([advance], _TURNS), *legend(ground)])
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
                self._starts[self._maps.value] = ground_of(self.map).index(message["start"])
            elif self._brush.value:
                history = self._history[self._maps.value]
                history.append(painted(self.map, self._brush.value, message["stroke"]))
                del history[:-_MOST_UNDONE]
            self.refresh(self._redraw)

    @kit.in_turn()
    def _take_back(self) -> None:
        if len(history := self._history[self._maps.value]) > 1:
            history.pop()
        self.refresh(self._redraw)

    @kit.in_turn()
    def _opened(self) -> None:
        for file in self._open.value:
            with self.guard():
                self._history.append([HexMap(mapfile.parse(bytes(file["content"]), file["name"]))])
                kit.offer(self._maps, [*self._maps.options, (file["name"], len(self._history) - 1)])
                self._maps.value = len(self._history) - 1
        self._open.value = ()


def _renamed(hexmap: HexMap, old: str, new: str) -> HexMap:
    ground = ground_of(hexmap)
    layers = {
        name: layer.changed(..., lambda stack: tuple(new if each == old else each for each in stack))
        for name in ("terrain", "overlays", "hexsides", "routes")
        if old in (layer := getattr(ground, name)).names()
    }
    return HexMap(ground.but(**layers)) if layers else hexmap


def _richest(charts: Charts) -> str:
    """The first game that has weather, which is what a map shows best; else the first."""
    weathers = {game: {row["weather_class"] for row in game_of(charts[game]).weathers} for game in charts}
    return max(charts, key=lambda game: "mud" in weathers[game])


def _figures(advance: Advance) -> str:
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
    spans = (f"<span><b>{escape(big)}</b> {escape(small)}</span>" for big, small in parts)
    return f'<div class="ta-map-figures">{"".join(spans)}</div>'
