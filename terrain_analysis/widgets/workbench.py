"""``ta.widgets.workbench``: edit a draft in a grid, and see at once what each change does."""

from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets as w

from terrain_analysis.analysis.check import check
from terrain_analysis.drafting import Draft
from terrain_analysis.drafting import draft as start_draft
from terrain_analysis.drafting.editing import sheet_of
from terrain_analysis.model.charts import Charts, Games
from terrain_analysis.model.keeping import put_first
from terrain_analysis.model.records import records
from terrain_analysis.model.schema import Row
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.bench import entries
from terrain_analysis.widgets.bench.grid import Grid, places_of
from terrain_analysis.widgets.bench.handing import Handing
from terrain_analysis.widgets.bench.inspector import Fields, Inspector
from terrain_analysis.widgets.bench.panes import Checks, Views

_MOST_UNDONE = 200


def workbench(
    game: Charts | str | None = None,
    *,
    against: Games | None = None,
    on_save: Callable[[Charts], None] | None = None,
) -> Any:
    """Edit a chart, with its checks, comparisons and reach beside it. ``widget.draft`` is the Draft on show.

    ``game`` is a Draft, or a game to start from; without one it starts from what the games typically charge.
    ``against`` holds the games to compare with, the bundled ones by default; as in the other widgets, they
    may come first. ``on_save`` gets the draft's Charts when it is saved or handed over.
    """
    if isinstance(game, Charts) and len(game) != 1 and against is None:
        game, against = None, game
    games = kit.given_charts(against)
    return _Workbench(_typical(games) if game is None else start_draft(game), games, on_save)


def _typical(games: Charts) -> Draft:
    muddy = "mud" in set(games.weathers["weather_class"])
    return start_draft(typical=games, weathers=["Dry", "Mud"] if muddy else None)


class _Step(NamedTuple):
    draft: Draft
    start: Draft
    """What the changes are counted from."""


class _Workbench(kit.Frame):
    def __init__(self, first: Draft, games: Charts, on_save: Callable[[Charts], None] | None) -> None:
        super().__init__("workbench")
        self._steps, self._at = [_Step(first, first)], 0
        self._ticket: str | None = None
        self._followed: str | None = None
        self._grid, self._checks = Grid(), Checks(self._go)
        # The first row is clear ground, which every game has at 1×, so its comparison shows nothing.
        self._grid.selected = [min(1, len(sheet_of(first).terrains) - 1), 1]
        self._grid.on_msg(lambda _, request, __: self._receive(request))
        self._inspector = Inspector(self._edit, lambda terrain: setattr(self, "_followed", terrain))
        self._views = Views(self._edit, self._look)
        self._fields = fields = Fields(self._edit)
        self._facts = {
            "title": fields.text("Title", lambda d, text: d.set_game(title=text)).add_class("ta-long"),
            "name": fields.text("Id", lambda d, text: d.set_game(name=text)),
            "die": fields.text("Die", lambda d, text: d.set_game(die=text.strip())),
            "defender_sign": fields.choice(
                "Defender's sign", ("", "+", "-"), lambda d, sign: d.set_game(defender_sign=sign)
            ),
        }
        self._starts = kit.pick_one("Start again from")
        self._starts.observe(self.guard()(self._start_again), "value")
        self._undo = kit.button(self, "Undo", lambda: self._step(-1))
        self._redo = kit.button(self, "Redo", lambda: self._step(1))
        wide = w.ToggleButton(description="Wide grid").add_class("ta-action")
        self.controls.children = [kit.form(*self._facts.values(), self._starts, self._undo, self._redo, wide)]
        # Under the grid, a message does not move the cell that is being typed in.
        self.children: list[Any] = [child for child in self.children if child is not self.message]
        left = kit.stack(self._grid, self.message, self._inspector.box).add_class("ta-bench-left")
        wide.observe(
            lambda change: (left.add_class if change.new else left.remove_class)("ta-broad"), "value"
        )
        right = kit.stack(self._checks.box, self._views).add_class("ta-bench-right")
        handing = Handing(lambda: self.draft, self._opened, on_save)
        self.results.children = [kit.row(left, right), kit.panel(handing)]
        self._redraw(look=False)
        self.set_charts(games)

    @property
    def draft(self) -> Draft:
        """The draft on show. Setting it is an edit like any other, and can be undone."""
        return self._steps[self._at].draft

    @draft.setter
    def draft(self, draft: Draft) -> None:
        new = start_draft(draft)
        self._edit(lambda _: new)

    @kit.in_turn()
    def set_charts(self, charts: Charts) -> None:
        """Compare with these games from now on. The draft and its history are kept."""
        self._games = kit.given_charts(charts)
        templates = [
            ("…", ""),
            ("a blank template", "blank"),
            ("what these games typically charge", "typical"),
        ]
        kit.offer(self._starts, [*templates, *((game, (game,)) for game in self._games)])
        self._look()

    @kit.in_turn()
    def _receive(self, request: dict[str, Any]) -> None:
        """A request from the grid. Whatever comes of it, the grid is sent its ticket back."""
        if "look" in request:
            self._grid.selected = request["look"]
            self._look()
            return
        self._ticket = request["ticket"]
        if "step" in request:
            self._step(request["step"], look=False)
        elif "paste" in request:
            self._edit(lambda d: entries.pasted(d, request["paste"], *request["at"]), look=False)
        else:
            self._edit(
                lambda d: entries.filled(d, request["fill"], request["rows"], request["columns"]), look=False
            )

    @kit.in_turn()
    def _edit(self, change: Callable[[Draft], Draft], *, look: bool = True) -> None:
        self.say()
        with self.guard():
            self._record(_Step(change(self.draft), self._steps[self._at].start))
        self._redraw(look=look)

    def _record(self, step: _Step) -> None:
        if step != self._steps[self._at]:
            self._steps = [*self._steps[: self._at + 1], step][-_MOST_UNDONE:]
            self._at = len(self._steps) - 1

    @kit.in_turn()
    def _step(self, by: int, *, look: bool = True) -> None:
        self.say()
        self._at = min(max(self._at + by, 0), len(self._steps) - 1)
        self._redraw(look=look)

    def _start_again(self, _: object) -> None:
        if choice := self._starts.value:
            self._starts.index = 0
            if isinstance(choice, tuple):
                self._begin(start_draft(self._games[choice[0]]))
            else:
                self._begin(start_draft() if choice == "blank" else _typical(self._games))

    def _begin(self, first: Draft) -> None:
        self._record(_Step(first, first))
        self._step(0)

    def _opened(self, saved: Charts) -> None:
        self.set_charts(put_first(saved, self._games))
        if len(saved) == 1:
            self._begin(start_draft(saved))

    def _redraw(self, *, look: bool) -> None:
        draft, start = self._steps[self._at]
        findings: list[Row] = []
        with self.guard():
            findings = records(check(draft.charts))
        with self.guard():
            self._grid.show(draft, start, findings, self._ticket)
            self._checks.show(findings)
        self._undo.disabled, self._redo.disabled = self._at == 0, self._at == len(self._steps) - 1
        facts = sheet_of(draft).facts | {"name": draft.name}
        for key, control in self._facts.items():
            self._fields.fill(control, facts[key] or "")
        if self._followed in (names := list(sheet_of(draft).terrains)):
            self._select(names.index(self._followed), self._grid.selected[1])
        self._followed = None
        if look:
            self._look()

    @kit.in_turn()
    def _look(self) -> None:
        """Show what depends on the selected cell. On a name, that is the row's first cell."""
        draft, start = self._steps[self._at]
        names, columns = list(sheet_of(draft).terrains), sheet_of(draft).columns()
        row, column = self._grid.selected
        place = names[min(row, len(names) - 1)], columns[min(max(column, 1), len(columns)) - 1]
        with self.guard():
            self._inspector.show(draft, *place)
            self._views.show(draft, start, self._games, *place)

    def _go(self, finding: Row) -> None:
        for place in places_of(self.draft, finding)[:1]:
            self._select(*place)
            self._look()

    def _select(self, row: int, column: int) -> None:
        self._grid.selected = [row, column]
        self._grid.send({"go": [row, column]})
