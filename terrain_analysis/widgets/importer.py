"""``ta.widgets.importer``: read a chart of your own, see how it was read, correct it, and keep it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from itertools import count
from typing import Any

import ipywidgets as w

from terrain_analysis.formats import Region, Source
from terrain_analysis.model.charts import Charts, Games
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.profile import Profile, open_profile
from terrain_analysis.model.profile_edits import (
    profile_toml,
    typed_headings,
    with_added,
    with_headings,
    without_addresses,
)
from terrain_analysis.output.printed import key_html
from terrain_analysis.reading.proofing import review
from terrain_analysis.reading.proofing.proof import Proof, checked_id
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls, grid_editor, pages
from terrain_analysis.widgets.importing.comparison import Comparison
from terrain_analysis.widgets.importing.earlier import earlier_corrections
from terrain_analysis.widgets.importing.editor import Editor
from terrain_analysis.widgets.importing.facts import Facts
from terrain_analysis.widgets.importing.layout_panel import LayoutPanel, column_lines
from terrain_analysis.widgets.importing.page_panel import PagePanel
from terrain_analysis.widgets.importing.save_panel import SavePanel
from terrain_analysis.widgets.importing.sources import Sources
from terrain_analysis.widgets.importing.steps import Opened, Step, steps_from_json, steps_json
from terrain_analysis.widgets.note_rules import NoteRules

_AS_READ, _COLUMNS, _GRID = "As read", "Columns", "Edit the grid"
_GUESSED = (
    "Nothing here reads as a terrain chart by its words, so the likeliest table is open as a guess. "
    "Click each heading, and say what its column holds."
)
_VIEWS = {_AS_READ: pages.grid_html, "Classes": pages.classes_html, "Corrections": pages.profile_html}


def importer(
    source: Source | Charts | None = None,
    *,
    text: str | None = None,
    name: str | None = None,
    profile: str | os.PathLike[str] | None = None,
    page: int | None = None,
    region: Region | None = None,
    columns: Sequence[str] | None = None,
    against: Games | None = None,
    on_save: Callable[[Charts], None] | None = None,
) -> Any:
    """Upload, open or paste a chart, see how each cell was read, correct it, compare it and save it.

    The arguments up to ``columns`` are those of ``ta.read``, and open a chart at once. ``against`` holds the
    games to compare with, by default your saved ones and the library; as in the other widgets, they may come
    first. ``on_save`` gets the new game when it is saved or handed over.
    The widget's ``charts`` is the game as it now reads, and its ``profile`` the corrections as TOML.
    """
    if isinstance(source, Charts):
        source, against = None, source
    widget = _Importer(kit.given_charts(against), on_save, name, columns)
    kit.follow_folder(against, widget.set_charts)
    with widget.guard():
        widget.start(source, text, profile, page, region)
    return widget


class _Importer(kit.Frame):
    def __init__(
        self,
        against: Charts,
        on_save: Callable[[Charts], None] | None,
        name: str | None,
        columns: Sequence[str] | None,
    ) -> None:
        super().__init__("importer")
        self._steps: list[Step] = []
        self._first_name, self._picked, self._starting = name, "", False
        self._first_headings = columns
        self._sources = Sources(self, self._read, self._reread)
        self._editor, self._facts = (
            Editor(self._correct, self._edit_grid, self._pick),
            Facts(self, self._state, self._rename),
        )
        self._saving, self._comparison = SavePanel(self._mark_unsaved, on_save), Comparison(against)
        self._layout = LayoutPanel(self._lay_out)
        self._picture = PagePanel(self, self._read_part, self._pick)
        self._unsaved, self._offer = kit.Unsaved(self, "importer"), kit.Confirm(self)
        self._tally, self._key, self._crop = w.HTML(), w.HTML(), w.HTML()
        self._doubts, self._sheet = controls.Steady().add_class("ta-doubts"), controls.Steady()
        self._view = w.ToggleButtons(options=[_AS_READ, _COLUMNS, _GRID, *list(_VIEWS)[1:]])
        kit.on_change(self, self._view, lambda _: self._show_view())
        for box in (self._doubts, self._sheet):
            box.observe(self.guard()(lambda change: self._pick(change.new)), "picked")
        self._undo = kit.button(self, "Undo", self._go_back)
        self._work_bar = [self._undo, *self._saving.buttons]
        self._views = kit.form(self._view)
        sheet = kit.stack(self._views, self._sheet, self._key).add_class("ta-sheet")
        editor = kit.panel(self._crop, self._editor.frame).add_class("ta-editor")
        self._cells = kit.row(sheet, editor).add_class("ta-cells")
        self._notes = NoteRules(lambda made: self._state(with_added(self._step.profile, "sentences", made)))
        self._footnotes = kit.stack(w.HTML('<div class="ta-tally"><b>Footnotes</b></div>'), self._notes.box)
        self._reading = kit.stack(self._footnotes, self._comparison.frame)
        self._work = kit.stack(
            self._saving.frame,
            self._offer,
            self._facts.box,
            self._doubts,
            self._layout.frame,
            kit.row(self._picture.box, self._cells),
            self._reading,
        )
        for widget in (self._work, *self._work_bar):
            kit.show(widget, False)
        style = w.HTML(f"<style>{controls.asset('importer.css')}</style>", layout={"display": "none"})
        self.controls.children = [style, self._sources.box]
        self.results.children = [kit.form(self._tally, self._unsaved, *self._work_bar), self._work]

    @property
    def charts(self) -> Charts:
        """The game as it now reads."""
        return self._proof.charts

    @property
    def profile(self) -> str:
        """The corrections so far, as the text of a TOML file."""
        return profile_toml(self._step.full_profile)

    def start(
        self,
        source: Source | None,
        text: str | None,
        profile: str | os.PathLike[str] | None,
        page: int | None,
        region: Region | None,
    ) -> None:
        self._unsaved.recall(self._resume)
        self._sources.profile.value = "" if profile is None else os.fspath(profile)
        if source is not None or text is not None:
            self._starting = True
            try:
                self._sources.open(source, text, page, region)
            finally:
                self._starting = False

    def set_charts(self, charts: Charts) -> None:
        """Compare with these games from now on."""
        self._comparison.others = charts
        if self._steps and self._step.proof:
            self._comparison.show(self._proof)
            self._mark_unsaved()

    @property
    def _step(self) -> Step:
        if not self._steps:
            raise ChartError("The importer has read no chart yet. Upload one, give its path or paste it.")
        return self._steps[-1]

    @property
    def _proof(self) -> Proof:
        if self._step.proof is None:
            raise ChartError(self._step.refusal)
        return self._step.proof

    def _resume(self, content: bytes) -> None:
        self._steps += steps_from_json(content)
        self._draw()

    def _read(self, opened: Opened, name: str | None, profile: Profile | None) -> None:
        last = self._steps[-1] if self._steps else None
        self._picked, self._view.value = "", _AS_READ
        if last and profile is None and opened.path and opened.path == last.opened.path:
            self._advance(replace(last, opened=opened))
            if self._step.proof:
                self.say(f"Read {opened.document.name} again, and kept your corrections.")
            return
        if not last and self._first_name is not None:
            name = checked_id(self._first_name)
        profile = profile or open_profile(None)
        if not last and (headings := self._first_headings):
            profile = with_headings(
                profile, typed_headings(headings) if isinstance(headings, str) else headings
            )
        self._advance(Step(opened, name or self._new_id(), profile))

    def _new_id(self) -> str:
        folder = kit.working_folder()
        taken = {*folder.games(), *folder.profiles(), *(step.name for step in self._steps)}
        ids = ("my-chart" if number == 1 else f"my-chart-{number}" for number in count(1))
        return next(name for name in ids if name not in taken)

    def _read_part(self, page: int, region: Region | None) -> None:
        if path := self._step.opened.path:
            self._picked, opened = "", self._sources.opened(path, page, region)
            self._advance(Step(opened, self._step.name, without_addresses(self._step.profile)))

    def _reread(self, profile: Profile) -> bool:
        if not self._steps:
            self.say(f"The next chart will be read with {profile.name}.")
            return False
        self._revise(replace(self._step, profile=profile))
        if self._step.proof:
            self.say(f"Read the chart again with {profile.name}. Undo brings back the earlier corrections.")
        return True

    def _revise(self, step: Step, *, must_read: bool = True) -> str:
        """Take a step, and say what came of it. If it makes the chart unreadable, all stays as it was."""
        before = self._step
        if (step.name, step.profile.sections) == (before.name, before.profile.sections):
            return "Nothing has changed."
        if must_read and before.proof and not step.proof:
            self._facts.show(before.proof)
            raise ChartError(f"That change was not made. {step.refusal}")
        self._advance(step)
        if not (before.proof and step.proof) or step.name != before.name:
            return ""
        changed = review.changed_cells(before.proof.charts, step.proof.charts)
        return f"{counted(changed, 'cell')} changed." if changed else "No figure changed."

    def _correct(self, profile: Profile, words: str) -> None:
        self._editor.frame.say(f"{words} {self._revise(replace(self._step, profile=profile))}", "success")

    def _edit_grid(self, profile: Profile, words: str) -> None:
        # Half-way through mending a grid, it may not read at all.
        outcome = self._revise(replace(self._step, profile=profile), must_read=False)
        self._editor.frame.say(f"{words} {outcome}", "success")

    def _lay_out(self, profile: Profile, words: str) -> None:
        # A turned table may need its header rows set before it reads.
        outcome = self._revise(replace(self._step, profile=profile), must_read=False)
        if self._step.proof:
            self._layout.frame.say(f"{words} {outcome}", "success")

    def _state(self, profile: Profile) -> None:
        self._revise(replace(self._step, profile=profile))

    def _rename(self, name: str) -> None:
        self._facts.show(self._proof)
        self._revise(replace(self._step, name=checked_id(name)))

    def _apply_earlier(self, profile: Profile) -> None:
        self.say(f"Applied the corrections. {self._revise(replace(self._step, profile=profile))}", "success")

    def _advance(self, step: Step) -> None:
        self._steps.append(step)
        self._draw()

    def _go_back(self) -> None:
        if len(self._steps) > 1:
            self._steps.pop()
            self._draw()

    def _draw(self) -> None:
        step, proof = self._step, self._step.proof
        self._mark_unsaved()
        self.say(step.refusal or _GUESSED * (step.full_profile is not step.profile), "warning")
        self._layout.show(step)
        tally = review.tally(proof.charts) if proof else "not read"
        self._tally.value = f'<div class="ta-tally"><b>{escape(step.document.name)}</b> {escape(tally)}</div>'
        self._undo.disabled = len(self._steps) < 2
        self._saving.show(proof)
        self._picture.show(step.opened)
        self._doubts.picked = self._sheet.picked = self._picked
        self._doubts.value = pages.doubts_html(step, proof.charts) if proof else ""
        shown = {self._work: True, self._undo: True, self._cells: step.document.blocks}
        for widget, visible in (
            shown | dict.fromkeys((self._views, self._facts.box, self._reading), proof)
        ).items():
            kit.show(widget, visible)
        self._show_view()
        if proof:
            self._facts.show(proof)
            self._notes.show(proof.charts)
            kit.show(self._footnotes, self._notes.list.value)
            self._comparison.show(proof)
        self._offer.dismiss()
        if offer := earlier_corrections(self._steps):
            self._offer.ask(
                offer.words, "Apply its corrections", lambda: self._apply_earlier(offer.profile), no="No"
            )

    def _mark_unsaved(self) -> None:
        step, saved = self._step, kit.working_folder().games()
        if step.proof and step.name in saved and saved[step.name] == step.proof.charts:
            self._unsaved.clear()
        else:
            # What a notebook's cell opened, running the cell opens again.
            self._unsaved.keep(None if self._starting else steps_json(self._steps))

    def _show_view(self) -> None:
        if not self._steps:
            return
        proof, view = self._step.proof, self._view.value
        if proof and view in _VIEWS:
            self._sheet.value = _VIEWS[view](proof)
        elif proof and view == _COLUMNS:
            headings = ["Column", "Heading", "Holds", "Unit", "Weather"]
            self._sheet.value = pages.keyed_table(headings, column_lines(self._step))
        else:
            self._sheet.value = grid_editor.document_html(self._step.document)
        self._key.value = key_html(proof.charts) if proof and view == _AS_READ else ""
        self._show_picked()

    def _show_picked(self) -> None:
        self._crop.value = self._picture.crop_html(self._picked)
        self._editor.show(self._step, self._picked, as_grid=self._view.value == _GRID)

    def _pick(self, key: str) -> None:
        if key != self._picked:
            self._picked = self._doubts.picked = self._sheet.picked = key
            self._layout.follow(key)
            self._show_picked()
