"""``ta.widgets.explorer``: the comparisons under controls, with a way from each figure to its cell."""

from typing import Any

import ipywidgets as w

from terrain_analysis.analysis.selection import as_class, games
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.schema import TERRAIN_CLASSES, UNIT_CLASSES, WEATHER_CLASSES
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


def explorer(charts: Charts | None = None) -> Any:
    """Compare movement, weather and combat across games, or look at one game's chart as printed."""
    return _Explorer(kit.given_charts(charts)).frame


class _Explorer:
    def __init__(self, charts: Charts) -> None:
        self._charts, self._variable = charts, kit.variable(charts)
        self.frame = frame = kit.Frame("explorer")
        self._view = w.ToggleButtons(options=[*VIEWS, _PRINTED])
        self._games = kit.pick_many("Games", rows=7)
        kit.offer(self._games, [_ALL, *kit.game_options(charts)])
        self._lists = {what: kit.pick_many(f"{what.title()}s", rows=7) for what in _CLASSES}
        self._baseline, self._attacker = kit.pick_one("Baseline", _BASELINES), kit.pick_one("Attacker")
        self._game = kit.pick_one("Game", kit.game_options(charts))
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
            figure=lambda: self._shown.figure,
        )
        self._compared = kit.stack(
            self._picture, kit.row(self._code, *save), self._table, self._detail, self._cells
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
            widget.layout.display = None if visible else "none"
        if view is None:
            self._printed.show(self._charts[self._game.value])
            return
        picked = kit.picked(self._games)
        self._offer(self._charts if picked is None else self._charts[picked])
        choices: dict[str, Any] = {what: kit.picked(self._lists[what]) for what in _CLASSES if what in takes}
        choices |= {"attacker": self._attacker.value, "baseline": self._baseline.value}
        selection = Selection(view, self._charts, picked, {what: choices[what] for what in takes})
        self._table.picked, self._table.value = "", selection.html()
        self._picture.show(selection.figure)
        self._code.value = kit.code(*selection.lines(self._variable))
        self._detail.value = kit.hint("Click a row for its receipt and its printed cell.")
        self._cells.value = ""
        self._shown = selection

    def _offer(self, charts: Charts) -> None:
        for what, picker in self._lists.items():
            kit.offer(picker, [_ALL, *_options(charts, what)], otherwise=_AT_FIRST[what])
        kit.offer(self._attacker, kit.attacker_options(charts))

    def _explain(self, _: object) -> None:
        if self._table.picked:
            self._detail.value = self._cells.value = ""
            questions = self._shown.questions(int(self._table.picked))
            self._detail.value = cards(question.card(self._variable) for question in questions)
            sources = {source for question in questions for source in question.sources}
            self._cells.value = excerpt_html(questions[0].game, sources)


def _options(charts: Charts, what: str) -> kit.Options:
    """The classes that these games have, then the printed names that are not the name of a class."""
    classes: set[str] = set()
    names: set[str] = set()
    for game in games(charts):
        if what == "terrain":
            classes |= {row["terrain_class"] for row in game.terrains.values()}
            names |= set(map(game.label, game.terrains))
            continue
        # A weather that only a profile adds gives no comparison rows.
        rows = game.units if what == "unit" else [row for row in game.weathers if not row["falls_back_to"]]
        classes |= {row[f"{what}_class"] for row in rows if row["representative"]}
        classes |= {"foot"} if what == "unit" and not has_unit_columns(game) else set()
        names |= {row["name"] for row in rows}
    return [
        *((kind.replace("_", " "), kind) for kind in _CLASSES[what] if kind in classes),
        *((name, name) for name in sorted(names, key=str.casefold) if not as_class(what, name)),
    ]
