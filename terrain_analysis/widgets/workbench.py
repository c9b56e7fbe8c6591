"""``ta.widgets.workbench``: edit a draft in a grid, and see at once what each change does."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from terrain_analysis.analysis.check import check
from terrain_analysis.analysis.similar import without_models
from terrain_analysis.drafting import Draft
from terrain_analysis.drafting import draft as start_draft
from terrain_analysis.drafting.editing import sheet_of
from terrain_analysis.drafting.opening import is_draft
from terrain_analysis.model.charts import Charts, Games, rows
from terrain_analysis.model.records import records
from terrain_analysis.model.schema import Row
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.bench import entries
from terrain_analysis.widgets.bench.checks import Checks
from terrain_analysis.widgets.bench.downloads import Downloads
from terrain_analysis.widgets.bench.grid import Grid, places_of
from terrain_analysis.widgets.bench.history import History, is_same_version
from terrain_analysis.widgets.bench.inspector import Fields, Inspector
from terrain_analysis.widgets.bench.views import Views

_LAST_SAVED = "last-saved-draft"
_FACTS = {"title": "Title", "name": "Id", "die": "Die", "hex_size": "Hex size", "turn_length": "Turn length"}
_EXAMPLES = {"die": "d6", "hex_size": "3 km", "turn_length": "2 days"}
_NO_CHOICE = ("…", "")


def workbench(
    game: Charts | str | None = None,
    *,
    against: Games | None = None,
    on_save: Callable[[Charts], None] | None = None,
) -> Any:
    """Edit a chart, with its checks, comparisons and reach beside it. ``widget.draft`` is the Draft on show.

    ``game`` is a Draft, or a game to start from. Without one it opens the draft that was last saved in the
    working folder, or else what the games typically charge. ``against`` holds the games to compare with, by
    default yours and the library; as in the other widgets, they may come first. ``on_save`` gets the draft's
    Charts when it is saved or handed over.
    """
    if isinstance(game, Charts) and len(game) != 1 and against is None:
        game, against = None, game
    games = kit.given_charts(against)
    first = start_draft(game) if game is not None else _last_saved() or _typical(games)
    bench = _Workbench(first, games, on_save)
    kit.follow_folder(against, bench.set_charts)
    return bench


def _saved_drafts() -> Charts:
    saved = kit.working_folder().games()
    return saved[[game for game in saved if is_draft(saved[game])]]


def _last_saved() -> Draft | None:
    drafts, last = (
        _saved_drafts(),
        (kit.working_folder().unsaved(_LAST_SAVED) or b"").decode(errors="replace"),
    )
    return start_draft(drafts[last if last in drafts else list(drafts)[-1]]) if len(drafts) else None


def _published(games: Charts) -> Charts:
    """A designer's own drafts do not say what is usual, unless there is nothing else."""
    return games[[game for game in games if not is_draft(games[game])] or list(games)]


def _typical(games: Charts) -> Draft:
    games = _published(games)
    muddy = "mud" in set(games.weathers["weather_class"])
    return start_draft(typical=games, weathers=["Dry", "Mud"] if muddy else None)


def _groups(games: Charts) -> dict[str, list[str]]:
    """The ids of all the games, and of those of each era and each level."""
    groups = {"all the games": list(games)}
    for column in ("era", "level"):
        for row in (row for row in rows(games, "games") if row[column]):
            groups.setdefault(f"{row[column].replace('_', ' ')} games", []).append(row["game"])
    return groups


class _Workbench(kit.Frame):
    def __init__(self, first: Draft, games: Charts, on_save: Callable[[Charts], None] | None) -> None:
        super().__init__("workbench")
        self._history, self._on_save = History(first), on_save
        self._games, self._peers = games, without_models(games)
        self._ticket: str | None = None
        self._followed: str | None = None
        self._grid, self._checks = Grid(), Checks(self._go)
        # The first row is clear ground, which every game has at 1×, so its comparison shows nothing.
        self._grid.selected = [min(1, len(sheet_of(first).terrains) - 1), 1]
        self._grid.on_msg(lambda _, request, __: self._receive(request))
        self._inspector = Inspector(self._edit, lambda terrain: setattr(self, "_followed", terrain))
        self._views, self._fields = Views(self._edit, self._look), Fields(self._edit)
        self._confirm, self._unsaved = kit.Confirm(self), kit.Unsaved(self, "workbench")
        self._lay_out()
        self._offer_games()
        self._unsaved.recall(self._resume)
        self._redraw(look=True)

    def _lay_out(self) -> None:
        self._facts = {key: self._fact(key) for key in _FACTS}
        self._facts["title"].add_class("ta-long")
        self._facts["defender_sign"] = self._fields.choice(
            "Defender's sign", ("", "+", "-"), lambda d, sign: d.set_game(defender_sign=sign)
        )
        self._opens = kit.on_change(self, kit.pick_one("Open a draft"), self._open)
        self._starts = kit.on_change(self, kit.pick_one("Start again from"), self._start_again)
        self._peer_choice = kit.on_change(self, kit.pick_one("Compare with"), self._compare_with)
        self._undo = kit.button(self, "Undo", lambda: self._step(-1))
        self._redo = kit.button(self, "Redo", lambda: self._step(1))
        wide = w.ToggleButton(description="Wide grid").add_class("ta-action")
        saving = [kit.button(self, "Save", self._save, primary=True), self._unsaved]
        if hand_over := self._on_save:
            saving.insert(1, kit.button(self, "Use in the other tabs", lambda: hand_over(self.draft.charts)))
        lists = [each.add_class("ta-long") for each in (self._opens, self._starts, self._peer_choice)]
        self.controls.children = [
            kit.form(*self._facts.values()),
            kit.form(*lists, self._undo, self._redo, wide, *saving),
            self._confirm,
        ]
        # Under the grid, a message does not move the cell that is being typed in.
        self.children: list[Any] = [child for child in self.children if child is not self.message]
        downloads = kit.panel(Downloads(lambda: self.draft))
        left = kit.stack(self._grid, self.message, self._inspector.box, downloads).add_class("ta-bench-left")
        wide.observe(
            lambda change: (left.add_class if change.new else left.remove_class)("ta-broad"), "value"
        )
        right = kit.stack(self._checks.box, self._views).add_class("ta-bench-right")
        self.results.children = [kit.row(left, right)]

    def _fact(self, key: str) -> Any:
        box = self._fields.text(_FACTS[key], lambda draft, text: draft.set_game(**{key: text.strip()}))
        box.placeholder = f"such as {_EXAMPLES[key]}" if key in _EXAMPLES else ""
        return box

    @property
    def draft(self) -> Draft:
        """The draft on show. Setting it is an edit like any other, and can be undone."""
        return self._history.draft

    @draft.setter
    def draft(self, draft: Draft) -> None:
        new = start_draft(draft)
        self._edit(lambda _: new)

    @kit.in_turn()
    def set_charts(self, charts: Charts) -> None:
        """Compare with these games from now on. The draft and its history are kept."""
        self._games = kit.given_charts(charts)
        self._offer_games()
        self._redraw(look=True)

    def _offer_games(self) -> None:
        templates = [("a blank template", "blank"), ("what the compared games typically charge", "typical")]
        games = [(title, (game,)) for title, game in kit.game_options(self._games)]
        kit.offer(self._starts, [_NO_CHOICE, *templates, *games])
        kit.offer(self._opens, [_NO_CHOICE, *kit.game_options(_saved_drafts())])
        self._opens.disabled = len(self._opens.options) == 1
        self._groups = _groups(without_models(self._games))
        kit.offer(self._peer_choice, [(f"{name} ({len(ids)})", name) for name, ids in self._groups.items()])
        self._peers = self._games[self._groups[self._peer_choice.value]]

    def _compare_with(self, group: str | None) -> None:
        if group in self._groups and self._groups[group] != list(self._peers):
            self._peers = self._games[self._groups[group]]
            self._redraw(look=True)

    @kit.in_turn()
    def _receive(self, request: dict[str, Any]) -> None:
        """A request from the grid. Whatever comes of it, the grid is sent its ticket back."""
        if "look" in request:
            self._grid.selected = request["look"]
            self._inspector.allow_removal()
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
            self._history.record(change(self.draft))
        self._changed(look=look)

    @kit.in_turn()
    def _step(self, by: int, *, look: bool = True) -> None:
        self.say()
        self._inspector.allow_removal()
        self._history.step(by)
        self._changed(look=look)

    def _open(self, game: str | None) -> None:
        if game:
            self._opens.index = 0
            self._begin(lambda: start_draft(kit.working_folder().games()[game]))

    def _start_again(self, choice: str | tuple[str] | None) -> None:
        def first() -> Draft:
            if not isinstance(choice, tuple):
                return start_draft() if choice == "blank" else _typical(self._peers)
            # What this workbench was given may be older than what has been saved since.
            saved, given = kit.working_folder().games(), self._games[choice[0]]
            return start_draft(saved[choice[0]] if is_draft(given) and choice[0] in saved else given)

        if choice:
            self._starts.index = 0
            self._begin(first)

    def _begin(self, first: Callable[[], Draft]) -> None:
        def begin() -> None:
            self._history.begin(first())
            self._step(0)

        if self._history.is_unsaved:
            question = f"{self.draft.name} has changes that are not saved. Leave them?"
            self._confirm.ask(question, "Leave them", begin)
        else:
            begin()

    def _save(self) -> None:
        draft, work, folder = self.draft, self._history.work, kit.working_folder()

        def done(words: str) -> None:
            work.saved = draft
            folder.keep_unsaved(_LAST_SAVED, draft.name.encode())
            self._unsaved.clear()
            self._offer_games()
            if self._on_save:
                self._on_save(draft.charts)
            self.say(words, "success")

        saved = folder.games()
        is_own = draft.name in saved and is_same_version(saved[draft.name], work.saved)
        kit.save_game(self._confirm, draft.charts, done, over=saved[draft.name] if is_own else None)

    def _resume(self, content: bytes) -> None:
        self._history.resume(content)
        self._changed(look=True)

    def _changed(self, *, look: bool) -> None:
        self._confirm.dismiss()
        with self.guard():
            if self._history.is_unsaved:
                self._unsaved.keep(self._history.to_bytes())
            else:
                self._unsaved.clear()
        self._redraw(look=look)

    def _redraw(self, *, look: bool) -> None:
        draft, start = self.draft, self._history.work.start
        findings: list[Row] = []
        with self.guard():
            findings = records(check(draft.charts, against=_published(self._peers)))
        with self.guard():
            self._grid.show(draft, start, findings, self._ticket)
            self._checks.show(findings)
            self._views.follow(draft)
        self._undo.disabled, self._redo.disabled = (not self._history.can_step(by) for by in (-1, 1))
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
        draft, start = self.draft, self._history.work.start
        names, columns = list(sheet_of(draft).terrains), sheet_of(draft).columns()
        row, column = self._grid.selected
        place = names[min(row, len(names) - 1)], columns[min(max(column, 1), len(columns)) - 1]
        with self.guard():
            self._inspector.show(draft, *place)
            self._views.show(draft, start, self._peers, *place)

    def _go(self, finding: Row) -> None:
        for place in places_of(self.draft, finding)[:1]:
            self._select(*place)
            self._look()

    def _select(self, row: int, column: int) -> None:
        self._grid.selected = [row, column]
        self._grid.send({"go": [row, column]})
