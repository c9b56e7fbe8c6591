"""A first look at the new chart beside other games."""

import ipywidgets as w

from terrain_analysis import plot
from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.schema import TERRAIN_CLASSES
from terrain_analysis.plot.render import render
from terrain_analysis.reading.proofing.proof import Proof, proof_of
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls
from terrain_analysis.widgets.importing.pages import words

_TELLING = ("woods", "forest", "rough", "hills", "marsh", "mountain", "river", "town", "city")


class Comparison:
    def __init__(self, others: Charts) -> None:
        self.others, self.frame = others, controls.part()
        self._view, self._terrain = kit.pick_one("Compare"), kit.pick_one("Terrain class")
        self._picture = kit.Picture()
        title = w.HTML('<div class="ta-tally"><b>Beside the other games</b></div>')
        self.frame.controls.children = [kit.form(title, self._view, self._terrain)]
        self.frame.results.children = [self._picture]
        self.frame.watch(self._draw, self._view, self._terrain)

    def show(self, proof: Proof) -> None:
        # The user's own edition of a bundled game is worth seeing beside it.
        name = proof.name
        while name in self.others:
            name = f"my-{name}"
        self._game = (
            proof.charts if name == proof.name else proof_of(proof.document, name, proof.profile).charts
        )
        self.frame.refresh(self._draw)

    def _draw(self) -> None:
        has = {row["terrain_class"] for row in rows(self._game, "terrains")}
        kit.offer(self._view, [(table, table) for table in ("movement", "combat") if rows(self._game, table)])
        kit.offer(
            self._terrain,
            [(words(kind), kind) for kind in TERRAIN_CLASSES if kind in has],
            otherwise=_TELLING,
        )
        draw = getattr(plot, self._view.value)
        self._picture.show(render(draw, self.others + self._game, terrain=self._terrain.value))
