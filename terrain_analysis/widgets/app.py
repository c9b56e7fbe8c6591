"""``ta.widgets.app``: all the widgets, a tab each. ``terrain-analysis app`` serves this."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from terrain_analysis.model.charts import Charts, Games
from terrain_analysis.model.keeping import put_first
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.calculator import calculator
from terrain_analysis.widgets.explorer import explorer
from terrain_analysis.widgets.importer import importer
from terrain_analysis.widgets.map import map as map_widget
from terrain_analysis.widgets.workbench import workbench

OnSave = Callable[[Charts], None]

TABS: dict[str, Callable[[Charts, OnSave], Any]] = {
    "Explorer": lambda charts, _: explorer(charts),
    "Calculator": lambda charts, _: calculator(charts),
    "Map": lambda charts, _: map_widget(charts),
    "Importer": lambda charts, on_save: importer(against=charts, on_save=on_save),
    "Workbench": lambda charts, on_save: workbench(against=charts, on_save=on_save),
}
"""How to build each tab. One that makes a game hands it to the others by calling its second argument.

The others are then built anew, with that game first. A widget that holds unsaved work avoids this by having
a method ``set_charts(charts)``, which is called instead.
"""


def app(charts: Games | None = None) -> Any:
    """Every widget in one set of tabs. A game made in one tab appears in the others."""
    return _App(kit.given_charts(charts)).frame


class _App:
    def __init__(self, charts: Charts) -> None:
        self._charts = charts
        self._pages = {title: kit.stack() for title in TABS}
        self._built: dict[str, Any] = {}
        self._tabs = w.Tab(list(self._pages.values()), titles=list(TABS))
        self.frame = kit.Frame("app")
        about = kit.hint("What terrain costs and what it gives a defender, by each game's own chart.")
        self.frame.controls.children = [w.HTML(f"<h1>Terrain analysis</h1>{about}")]
        self.frame.results.children = [self._tabs]
        self._tabs.observe(self._open, "selected_index")
        self._open()

    @kit.in_turn()
    def _open(self, _: object = None) -> None:
        title = list(self._pages)[self._tabs.selected_index or 0]
        page = self._pages[title]
        self.frame.say()
        if title not in self._built:
            page.children = [w.HTML(kit.hint("Opening…"))]
            with self.frame.guard():
                self._built[title] = TABS[title](self._charts, partial(self._add, title))
            page.children = [self._built[title]] if title in self._built else []

    def _add(self, giver: str, new: Charts) -> None:
        replaced = [game for game in new if game in self._charts]
        self._charts = put_first(new, self._charts)
        for title, widget in list(self._built.items()):
            if hasattr(widget, "set_charts") and title != giver:
                widget.set_charts(self._charts)
            elif title != giver:
                del self._built[title]
                self._pages[title].children = []
        instead = f", in place of the earlier {', '.join(replaced)}" if replaced else ""
        self.frame.say(f"The other tabs now have {', '.join(new)}{instead}.", "success")
