"""``ta.widgets.explorer``: the comparisons under controls, with a way from each figure to its cell."""

from typing import Any

import ipywidgets as w

from terrain_analysis.analysis.columns import CLASSES, as_class
from terrain_analysis.analysis.selection import games
from terrain_analysis.analysis.titles import bundled_ids, is_yardstick, titles
from terrain_analysis.model.charts import Charts, Games, cached
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.phrases import capital, counted
from terrain_analysis.model.schema import ERAS, LEVELS, Row
from terrain_analysis.output.brief import for_a_colleague
from terrain_analysis.output.printed import excerpt_html
from terrain_analysis.output.writers import csv_bytes
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.printed import PrintedView
from terrain_analysis.widgets.receipts import cards
from terrain_analysis.widgets.selection import Selection, classes_in, offered
from terrain_analysis.widgets.views import VIEWS

_ALL, _ORDINARY = ("(all)", None), ("(ordinary)", None)
_PRINTED = "As printed"
_SHELVES = {"era": ERAS, "level": LEVELS}
_SPELT = {"ww1": "World War I", "ww2": "World War II"}
_AT_FIRST = {"terrain": ["woods"], "unit": ["foot", "tracked"], "weather": ["dry", "mud"]}
_BASELINES = [("Clear, dry weather", "dry_clear"), ("Clear, same weather", "clear")]
_GROUPINGS = [("all games", None), ("each era", "era"), ("each level", "level")]
_ODDS = ("1:1", "3:2", "2:1", "3:1", "4:1", "5:1", "6:1")
_ROWS, _MOST_MARKED = 7, 3


def explorer(charts: Games | None = None) -> Any:
    """Compare movement, weather, combat and odds across games, or look at one game's chart as printed.

    With no ``charts`` it shows the library and the games of the working folder.
    """
    made = _Explorer(kit.given_charts(charts))
    kit.follow_folder(charts, made.set_charts)
    return made.frame


class _Explorer:
    def __init__(self, charts: Charts) -> None:
        self.frame = frame = kit.Frame("explorer")
        self._view = w.ToggleButtons(options=[*VIEWS, _PRINTED])
        self._shelves = {what: kit.pick_one(capital(what)) for what in _SHELVES}
        self._count = w.HTML()
        self._games, self._game = (
            kit.pick_many("Games", rows=_ROWS),
            kit.pick_one("Game").add_class("ta-narrow"),
        )
        self._games.layout.flex = "2 1 220px"
        self._lists = {what: kit.pick_many(f"{what.title()}s", rows=_ROWS) for what in CLASSES}
        self._controls = {
            **self._lists,
            "when": kit.pick_many("Conditions", rows=_ROWS),
            "baseline": kit.pick_one("Baseline", _BASELINES).add_class("ta-narrow"),
            "attacker": kit.pick_one("Attacker").add_class("ta-narrow"),
            "ratio": kit.pick_one("Odds", [(odds, odds) for odds in _ODDS]).add_class("ta-narrow"),
            "by": kit.pick_one("A row for", _GROUPINGS).add_class("ta-narrow"),
            "highlight": kit.pick_one("Mark").add_class("ta-narrow"),
            "every_column": w.Checkbox(
                description="Every printed column", indent=False, layout={"width": "auto"}
            ),
        }
        self._controls["ratio"].value = "3:1"
        lists = [self._controls[what] for what in (*CLASSES, "when")]
        others = [control for control in self._controls.values() if control not in lists]
        shelves = kit.stack(*self._shelves.values(), self._count)
        hint = w.HTML(
            kit.hint(f"Classes come first, then printed names. {kit.SEVERAL}"), layout={"padding": "0 0 5px"}
        )
        self._more = kit.row(*others, hint)
        self._more.layout.align_items = "flex-end"
        frame.controls.children = [
            self._view,
            kit.panel(kit.row(shelves, self._games, *lists, self._game), self._more),
        ]

        self._picture, self._code, self._detail = kit.Picture(), w.HTML(), w.HTML()
        self._table, self._cells = kit.Clickable(), kit.Clickable()
        save = kit.downloads(
            frame,
            name=lambda: self._shown.view.plot,
            table=lambda: self._shown.table,
            figure=lambda: self._shown.figure(),
        )
        brief = kit.Download(frame, "CSV for a colleague", self._brief)
        about = w.HTML(
            kit.hint("Click a row for its receipt and its printed cells. The plain CSV has every column.")
        )
        self._compared = kit.stack(
            self._picture, self._code, kit.row(about, brief, *save), self._table, self._detail, self._cells
        )
        self._table.observe(frame.guard()(self._explain), "picked")
        pickers = (self._view, self._games, self._game, *self._shelves.values(), *self._controls.values())
        frame.watch(self._redraw, *pickers)
        frame.set_charts = self.set_charts
        self.set_charts(charts)

    def set_charts(self, charts: Charts) -> None:
        """Show other games, with the choices kept as far as they still apply."""
        self._charts, self._variable = charts, kit.variable(charts)
        self._printed = PrintedView(self.frame, self._variable)
        self.frame.results.children = [self._compared, self._printed.box]
        self._classes = {what: classes_in(charts, what) for what in CLASSES}
        self.frame.refresh(self._redraw)

    def _redraw(self) -> None:
        view = VIEWS.get(self._view.value)
        shown = {
            **{control: view is not None and what in view.takes for what, control in self._controls.items()},
            **dict.fromkeys((self._games, self._more, self._compared), view is not None),
            **dict.fromkeys((self._game, self._printed.box), view is None),
        }
        for widget, visible in shown.items():
            kit.show(widget, visible)
        shelved = self._offer_games()
        if view is None:
            self._printed.show(self._charts[self._game.value])
            return
        ids = kit.picked(self._games) or shelved
        is_all = ids == list(self._charts)
        charts = (
            self._charts if is_all else cached(self._charts, (_Explorer, *ids), lambda: self._charts[ids])
        )
        self._offer(charts)
        selection = Selection(view, charts, {what: self._picked(what) for what in view.takes}, is_all=is_all)
        self._table.picked, self._table.value = "", selection.html()
        self._picture.show(selection.figure())
        self._code.value = kit.code(*selection.lines(self._variable))
        self._detail.value = self._cells.value = ""
        self._shown = selection

    def _offer_games(self) -> list[str]:
        """The ids of the games of the era and level. A user's own game that states neither stays."""
        facts = [game.facts for game in games(self._charts)]
        for what, picker in self._shelves.items():
            present = [kind for kind in _SHELVES[what] if any(each[what] == kind for each in facts)]
            kit.offer(picker, [_ALL, *((_SPELT.get(k) or capital(k.replace("_", " ")), k) for k in present)])

        def fits(game: Row, what: str) -> bool:
            unplaced = game[what] is None and game["game"] not in bundled_ids()
            return unplaced or self._shelves[what].value in (None, game[what])

        kept = {each["game"]: each for each in facts if all(fits(each, what) for what in _SHELVES)}
        yardstick = any(map(is_yardstick, kept.values()))
        count = counted(sum(not is_yardstick(each) for each in kept.values()), "game")
        self._count.value = kit.hint(count + ", and a yardstick" * yardstick)
        named = titles(self._charts)
        # The user's own stay in front, in their order.
        listed = sorted(kept, key=lambda game: named[game].casefold() if game in bundled_ids() else "")
        options = [(named[game], game) for game in listed]
        kit.offer(self._games, [_ALL, *options])
        kit.offer(self._controls["highlight"], [("(my own games)", None), *options])
        if not kept:
            raise ChartError("No game is of that era and level. Pick another, or (all).")
        kit.offer(self._game, options)
        return list(kept)

    def _picked(self, what: str) -> Any:
        control = self._controls[what]
        if what == "when":
            return [name for name in control.value if name]
        if what == "highlight":
            own = [game for game in self._charts if game not in bundled_ids()]
            return self._charts[[control.value] if control.value else own[:_MOST_MARKED]]
        if what not in CLASSES:
            return control.value
        # A plot that is not told its terrains shows only a few, so "all" has to be spelled out.
        return kit.picked(control) or (self._classes[what] if what == "terrain" else None)

    def _offer(self, charts: Charts) -> None:
        """The classes stay whichever games are picked, so that going from game to game loses no choice."""
        names = cached(
            charts,
            _printed_names,
            lambda: {what: _printed_names(charts, what) for what in (*CLASSES, "when")},
        )
        for what, picker in self._lists.items():
            classes = [(kind.replace("_", " "), kind) for kind in self._classes[what]]
            kit.offer(picker, [_ALL, *classes, *names[what]], otherwise=_AT_FIRST[what])
        kit.offer(self._controls["when"], [_ORDINARY, *names["when"]])
        kit.offer(
            self._controls["attacker"],
            cached(charts, kit.attacker_options, lambda: kit.attacker_options(charts)),
        )

    def _brief(self) -> tuple[str, bytes]:
        table = for_a_colleague(self._shown.table, titles(self._charts))
        return f"{self._shown.view.plot}-brief.csv", csv_bytes(table)

    def _explain(self, _: object) -> None:
        if self._table.picked:
            self._detail.value = self._cells.value = ""
            questions = self._shown.questions(int(self._table.picked))
            self._detail.value = cards(self._shown.cards(int(self._table.picked), self._variable))
            sources = {source for question in questions for source in question.sources}
            self._cells.value = excerpt_html(questions[0].game, sources)


def _printed_names(charts: Charts, what: str) -> kit.Options:
    """Those that are not the name of a class, which a comparison would take them for."""
    if what == "when":
        names = {row["condition"] for game in games(charts) for row in game.conditions.values()}
    else:
        rows = (row for game in games(charts) for row in offered(game, what))
        names = {row.get("name") or row.get("label") or row[what] for row in rows}
        names = {name for name in names if not as_class(what, name)}
    spellings = {name.casefold(): name for name in sorted(names, reverse=True)}
    return [(name, name) for _, name in sorted(spellings.items())]
