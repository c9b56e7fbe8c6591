"""``ta.widgets.explorer``: the comparisons under controls, with a way from each figure to its cell."""

from typing import Any

import ipywidgets as w

from terrain_analysis.analysis.selection import as_class, games
from terrain_analysis.model.charts import Charts, Games, rows
from terrain_analysis.model.schema import TERRAIN_CLASSES, UNIT_CLASSES, WEATHER_CLASSES, Row
from terrain_analysis.output.printed import excerpt_html
from terrain_analysis.rules.naming import has_unit_columns
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.printed import PrintedView
from terrain_analysis.widgets.receipts import cards
from terrain_analysis.widgets.views import VIEWS, Selection

_ALL = ("(all)", None)
_PRINTED = "As printed"
_CLASSES = {"terrain": TERRAIN_CLASSES, "unit": UNIT_CLASSES, "weather": WEATHER_CLASSES}
_AT_FIRST = {"terrain": ["woods"], "unit": ["foot", "tracked"], "weather": ["dry", "mud"]}
_BASELINES = [("Clear ground, dry weather", "dry_clear"), ("Clear ground, same weather", "clear")]


def explorer(charts: Games | None = None) -> Any:
    """Compare movement, weather and combat across games, or look at one game's chart as printed."""
    return _Explorer(kit.given_charts(charts)).frame


class _Explorer:
    def __init__(self, charts: Charts) -> None:
        self._charts, self._variable = charts, kit.variable(charts)
        self._classes = {what: _classes(charts, what) for what in _CLASSES}
        self.frame = frame = kit.Frame("explorer")
        self._view = w.ToggleButtons(options=[*VIEWS, _PRINTED])
        self._games = kit.pick_many("Games", rows=7)
        kit.offer(self._games, [_ALL, *kit.game_options(charts)])
        self._lists = {what: kit.pick_many(f"{what.title()}s", rows=7) for what in _CLASSES}
        self._baseline, self._attacker = kit.pick_one("Baseline", _BASELINES), kit.pick_one("Attacker")
        self._game = kit.pick_one("Game", kit.game_options(charts)).add_class("ta-narrow")
        self._several = w.HTML(kit.hint(f"Classes come first, then printed names. {kit.SEVERAL}"))
        self._side = kit.stack(self._baseline, self._attacker, self._several).add_class("ta-wide")
        pickers = kit.row(self._games, *self._lists.values(), self._side, self._game)
        frame.controls.children = [self._view, kit.panel(pickers)]

        self._picture, self._code, self._detail = kit.Picture(), w.HTML(), w.HTML()
        self._table, self._cells = kit.Clickable(), kit.Clickable()
        save = kit.downloads(
            frame,
            name=lambda: self._shown.view.name,
            table=lambda: self._shown.table,
            figure=lambda: self._shown.figure(),
        )
        about = w.HTML(
            kit.hint("Click a row for its receipt and its printed cells. The CSV has every column.")
        )
        self._compared = kit.stack(
            self._picture, self._code, kit.row(about, *save), self._table, self._detail, self._cells
        )
        self._printed = PrintedView(frame, self._variable)
        frame.results.children = [self._compared, self._printed.box]
        self._table.observe(frame.guard()(self._explain), "picked")
        controls = (self._view, self._games, self._game, self._baseline, self._attacker)
        frame.watch(self._redraw, *controls, *self._lists.values())
        frame.refresh(self._redraw)

    def _redraw(self) -> None:
        view = VIEWS.get(self._view.value)
        takes = view.takes if view else ()
        shown = {
            **{picker: what in takes for what, picker in self._lists.items()},
            **dict.fromkeys((self._games, self._side, self._compared), view is not None),
            **dict.fromkeys((self._game, self._printed.box), view is None),
            self._baseline: "baseline" in takes,
            self._attacker: "attacker" in takes,
        }
        for widget, visible in shown.items():
            kit.show(widget, visible)
        if view is None:
            self._printed.show(self._charts[self._game.value])
            return
        picked = kit.picked(self._games)
        self._offer(self._charts if picked is None else self._charts[picked])
        choices: dict[str, Any] = {what: self._picked(what) for what in _CLASSES if what in takes}
        choices |= {"attacker": self._attacker.value, "baseline": self._baseline.value}
        selection = Selection(view, self._charts, picked, {what: choices[what] for what in takes})
        self._table.picked, self._table.value = "", selection.html()
        self._picture.value = selection.picture
        self._code.value = kit.code(*selection.lines(self._variable))
        self._detail.value = self._cells.value = ""
        self._shown = selection

    def _picked(self, what: str) -> list[str] | None:
        # A plot that is not told its terrains and units shows only a few, so "all" has to be spelled out.
        return kit.picked(self._lists[what]) or (None if what == "weather" else self._classes[what])

    def _offer(self, charts: Charts) -> None:
        """The classes stay whichever games are picked, so that going from game to game loses no choice."""
        for what, picker in self._lists.items():
            classes = [(kind.replace("_", " "), kind) for kind in self._classes[what]]
            names = [(name, name) for name in _printed_names(charts, what)]
            kit.offer(picker, [_ALL, *classes, *names], otherwise=_AT_FIRST[what])
        kit.offer(self._attacker, kit.attacker_options(charts))

    def _explain(self, _: object) -> None:
        if self._table.picked:
            self._detail.value = self._cells.value = ""
            questions = self._shown.questions(int(self._table.picked))
            self._detail.value = cards(question.card(self._variable) for question in questions)
            sources = {source for question in questions for source in question.sources}
            self._cells.value = excerpt_html(questions[0].game, sources)


def _offered(charts: Charts, what: str) -> list[Row]:
    # A weather that only a profile adds gives no comparison rows.
    return [row for row in rows(charts, f"{what}s") if what != "weather" or not row["falls_back_to"]]


def _classes(charts: Charts, what: str) -> list[str]:
    found = {row[f"{what}_class"] for row in _offered(charts, what) if row.get("representative", True)}
    if what == "unit" and not all(map(has_unit_columns, games(charts))):
        found.add("foot")
    return [kind for kind in _CLASSES[what] if kind in found]


def _printed_names(charts: Charts, what: str) -> list[str]:
    """Those that are not the name of a class, which a comparison would take them for."""
    names = {row.get("name") or row.get("label") or row[what] for row in _offered(charts, what)}
    return sorted(
        (name for name in names if not as_class(what, name)), key=lambda name: (name.casefold(), name)
    )
