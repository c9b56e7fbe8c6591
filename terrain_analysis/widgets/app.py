"""``ta.widgets.app``: all the widgets, a tab each. ``terrain-analysis app`` serves this."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import ipywidgets as w

from terrain_analysis.model.charts import Charts, Games, join
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.keeping import put_first
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.calculator import calculator
from terrain_analysis.widgets.explorer import explorer
from terrain_analysis.widgets.importer import importer
from terrain_analysis.widgets.kit.games import known_as, with_all_games
from terrain_analysis.widgets.map import map as map_widget
from terrain_analysis.widgets.saved_work import SavedWork
from terrain_analysis.widgets.workbench import workbench

TABS: dict[str, Callable[[Charts], Any]] = {
    "Explorer": explorer,
    "Calculator": calculator,
    "Map": map_widget,
    "Importer": lambda charts: importer(against=charts),
    "Workbench": lambda charts: workbench(against=charts),
    "Saved": lambda _: SavedWork(),
}
"""How to build each tab. After a save, its ``set_charts(charts)`` is called, or else it is built anew."""
_TABS_WITH_WORK = ("Map", "Importer", "Workbench")
_OPEN_TAB = "app-tab"


def app(charts: Games | None = None) -> Any:
    """Every widget in one set of tabs. A game saved in one tab appears in the others, and is there next time.

    It shows the working folder's games, with ``charts`` or else with the library.
    """
    if charts is None:
        return app_with_library(join([]), "")
    given = kit.given_charts(charts)
    return _App(given, kit.variable(given), library=False).frame


def app_with_library(first: Charts, python: str) -> Any:
    """``first`` holds the charts named on the command line, and ``python`` is the source that reads them."""
    return _App(first, python, library=True).frame


class _App:
    def __init__(self, first: Charts, python: str, *, library: bool) -> None:
        self._first, self._python, self._library = first, python, library
        self._folder = kit.working_folder()
        self._saved = self._folder.games()
        self._charts = self._all_games([])
        self._pages = {title: kit.stack() for title in TABS}
        self._built: dict[str, Any] = {}
        self._stale: set[str] = set()
        self._tabs = w.Tab(list(self._pages.values()), titles=list(TABS))
        if kit.in_app() and (last := (self._folder.unsaved(_OPEN_TAB) or b"").decode()) in TABS:
            self._tabs.selected_index = list(TABS).index(last)
        self.frame = kit.Frame("app")
        about = kit.hint("What terrain costs and what it gives a defender, by each game's own chart.")
        self.frame.controls.children = [w.HTML(f"<h1>Terrain analysis</h1>{about}")]
        self.frame.results.children = [self._tabs]
        self._tabs.observe(self._open, "selected_index")
        self._folder.watch(self._follow_folder)
        self._open()

    @property
    def _title(self) -> str:
        return list(self._pages)[self._tabs.selected_index or 0]

    @kit.in_turn()
    def _open(self, _: object = None) -> None:
        with self.frame.guard():
            self._folder.refresh()
        self.frame.say(" ".join(self._folder.problems), "warning")
        # Someone who only looks should not find a new folder afterwards.
        if kit.in_app() and (self._folder.path.exists() or self._title in _TABS_WITH_WORK):
            with suppress(ChartError):
                self._folder.keep_unsaved(_OPEN_TAB, self._title.encode())
        self._bring_up_to_date(self._title)

    def _bring_up_to_date(self, title: str) -> None:
        page, stale = self._pages[title], title in self._stale
        self._stale.discard(title)
        if stale and not hasattr(self._built[title], "set_charts"):
            del self._built[title]
        with self.frame.guard():
            if title not in self._built:
                page.children = [w.HTML(kit.hint("Opening…"))]
                self._built[title] = TABS[title](self._charts)
            elif stale:
                self._built[title].set_charts(self._charts)
        page.children = [self._built[title]] if title in self._built else []

    @kit.in_turn()
    def _follow_folder(self) -> None:
        before, self._saved = self._saved, self._folder.games()
        if before == self._saved:
            return
        new = [game for game in self._saved if game not in before or before[game] != self._saved[game]]
        if any(game in self._first for game in new):
            kept = [game for game in self._first if game not in new]
            self._first, self._python = self._first[kept], f"({self._python})[{kit.literal(kept)}]"
        self._charts = self._all_games(new)
        # The hidden tabs catch up when they are opened, so that a save is quick.
        self._stale = set(self._built)
        if hasattr(self._built.get(self._title), "set_charts"):
            self._bring_up_to_date(self._title)

    def _all_games(self, latest: list[str]) -> Charts:
        """What was saved last comes first, since a tab opens on its first game."""
        if not self._library and not self._saved:
            return self._first
        every = with_all_games(self._first, self._python)
        ids = list(put_first(self._first, self._saved) if not self._library else every)
        python = kit.variable(every) + ("" if self._library else f"[{kit.literal(ids)}]")
        return known_as(every[[*latest, *ids]], python)
