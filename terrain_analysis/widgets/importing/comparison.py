"""A first look at the new chart beside other games."""

import ipywidgets as w

from terrain_analysis import plot
from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.schema import TERRAIN_CLASSES, UNIT_CLASSES, WEATHER_CLASSES
from terrain_analysis.plot.render import render
from terrain_analysis.plot.spread import spread
from terrain_analysis.reading.proofing.proof import Proof, proof_of
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls
from terrain_analysis.widgets.importing.pages import words

_TELLING = ("woods", "forest", "rough", "hills", "marsh", "mountain", "river", "town", "city")
_CLASSES = {"terrain": TERRAIN_CLASSES, "unit": UNIT_CLASSES, "weather": WEATHER_CLASSES}
_MOST_NAMED_GAMES = 8


class Comparison:
    def __init__(self, others: Charts) -> None:
        self.others, self.frame = others, controls.part()
        self._view, self._terrain = kit.pick_one("Compare"), kit.pick_one("Terrain class")
        self._unit = kit.pick_one("Unit class")
        self._picture = kit.Picture()
        title = w.HTML('<div class="ta-tally"><b>Beside the other games</b></div>')
        self.frame.controls.children = [kit.form(title, self._view, self._terrain, self._unit)]
        self.frame.results.children = [self._picture]
        self.frame.watch(self._draw, self._view, self._terrain, self._unit)

    def show(self, proof: Proof) -> None:
        # The user's own edition of another game is worth seeing beside it, but not a saved copy of itself.
        name, saved = proof.name, kit.working_folder().games()
        self._others = self.others[[game for game in self.others if game != name or game not in saved]]
        while name in self._others:
            name = f"my-{name}"
        self._game = (
            proof.charts if name == proof.name else proof_of(proof.document, name, proof.profile).charts
        )
        self.frame.refresh(self._draw)

    def _classes(self, what: str) -> list[str]:
        has = {row[f"{what}_class"] for row in rows(self._game, f"{what}s")} - {"other"}
        return [kind for kind in _CLASSES[what] if kind in has]

    def _draw(self) -> None:
        has = {row["terrain_class"] for row in rows(self._game, "terrains")}
        kit.offer(self._view, [(table, table) for table in ("movement", "combat") if rows(self._game, table)])
        classes = [(words(kind), kind) for kind in TERRAIN_CLASSES if kind in has]
        # Among many games, each is a dot, and all the terrains fit.
        many = len(self._others) > _MOST_NAMED_GAMES
        as_dots = many and self._view.value == "movement"
        kit.offer(
            self._terrain, [("(all)", None)] * as_dots + classes, otherwise=[None] if as_dots else _TELLING
        )
        terrain = self._terrain.value
        kit.offer(self._unit, [(kind, kind) for kind in self._classes("unit") or ["foot"]])
        kit.show(self._unit, as_dots)
        if as_dots:
            terrains, weathers = terrain or self._classes("terrain"), self._classes("weather") or ["dry"]
            unit, weathers = self._unit.value, weathers if terrain else weathers[:1]
            figure = render(
                spread, self._others, terrain=terrains, unit=unit, weather=weathers, highlight=self._game
            )
        else:
            named = self._others[list(self._others)[:_MOST_NAMED_GAMES]]
            figure = render(getattr(plot, self._view.value), named + self._game, terrain=terrain)
        self._picture.show(figure)
