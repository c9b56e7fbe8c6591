"""``ta.widgets.importer``: read a chart of your own, see how it was read, correct it, and keep it."""

import os
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as w

from terrain_analysis.formats import Source
from terrain_analysis.model.charts import Charts, Games
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.profile_edits import profile_toml
from terrain_analysis.output.printed import key_html
from terrain_analysis.reading.proofing import review
from terrain_analysis.reading.proofing.proof import Proof, proof_of
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls, pages
from terrain_analysis.widgets.importing.comparison import Comparison
from terrain_analysis.widgets.importing.editor import Editor
from terrain_analysis.widgets.importing.facts import Facts
from terrain_analysis.widgets.importing.saving import Saving
from terrain_analysis.widgets.importing.sources import Opened, Sources

_PAGES = {"As read": pages.grid_html, "Classes": pages.classes_html, "Corrections": pages.profile_html}


def importer(
    source: Source | Charts | None = None,
    *,
    text: str | None = None,
    name: str | None = None,
    profile: str | os.PathLike[str] | None = None,
    against: Games | None = None,
    on_save: Callable[[Charts], None] | None = None,
) -> Any:
    """Upload, open or paste a chart, see how each cell was read, correct it, compare it and save it.

    ``source``, ``text``, ``name`` and ``profile`` are those of ``ta.read``, and open a chart at once.
    ``against`` holds the games to compare with, the bundled ones by default; as in the other widgets, they
    may come first. ``on_save`` gets the new game when it is saved or handed over.
    The widget's ``charts`` is the game as it now reads, and its ``profile`` the corrections as TOML.
    """
    if isinstance(source, Charts):
        source, against = None, source
    widget = _Importer(kit.given_charts(against), on_save, name)
    with widget.guard():
        widget._start(source, text, profile)
    return widget


class _Step(NamedTuple):
    """Where the work stood. Undo goes back a step, to an earlier chart too."""

    proof: Proof
    path: Path | None
    started_from: Profile


class _Importer(kit.Frame):
    def __init__(self, against: Charts, on_save: Callable[[Charts], None] | None, name: str | None) -> None:
        super().__init__("importer")
        self._steps: list[_Step] = []
        self._first_name, self._picked = name, ""
        self._sources = Sources(self, self._read, self._reread)
        self._editor, self._facts = Editor(self._correct), Facts(self, self._state, self._rename)
        self._saving, self._comparison = Saving(on_save), Comparison(against)
        self._tally, self._key = w.HTML(), w.HTML()
        self._doubts, self._sheet = controls.Steady().add_class("ta-doubts"), controls.Steady()
        self._page = kit.on_change(self, w.ToggleButtons(options=list(_PAGES)), lambda _: self._show_page())
        for box in (self._doubts, self._sheet):
            box.observe(self.guard()(lambda change: self._pick(change.new)), "picked")
        self._undo = kit.button(self, "Undo", self._go_back)
        self._carry = kit.button(self, "Apply the earlier corrections", self._carry_over)
        sheet = kit.stack(kit.form(self._page, self._key), self._sheet).add_class("ta-sheet")
        self._work = kit.stack(
            kit.form(self._tally, self._carry, self._undo),
            self._doubts,
            kit.row(sheet, self._editor.box),
            self._facts.box,
            self._saving.box,
            self._comparison.frame,
        )
        kit.show(self._work, False)
        style = w.HTML(f"<style>{controls.asset('importer.css')}</style>", layout={"display": "none"})
        self.controls.children = [style, self._sources.box]
        self.results.children = [self._sources.rescue, self._work]

    @property
    def charts(self) -> Charts:
        """The game as it now reads."""
        return self._proof.charts

    @property
    def profile(self) -> str:
        """The corrections so far, as the text of a TOML file."""
        return profile_toml(self._proof.profile)

    def _start(self, source: Source | None, text: str | None, profile: str | os.PathLike[str] | None) -> None:
        self._sources.profile.value = "" if profile is None else os.fspath(profile)
        if source is not None or text is not None:
            self._sources.open(source, text)

    def set_charts(self, charts: Charts) -> None:
        """The app's games have changed. Having this method spares the unsaved work."""
        self._comparison.others = charts
        if self._steps:
            self._comparison.show(self._proof)

    @property
    def _proof(self) -> Proof:
        if not self._steps:
            raise ChartError("The importer has read no chart yet. Upload one, give its path or paste it.")
        return self._steps[-1].proof

    def _read(self, chart: Opened, profile: Profile) -> None:
        last = self._steps[-1] if self._steps else None
        name = chart.name if last or self._first_name is None else self._first_name
        started_from, words = profile, ""
        if last and chart.path and (last.path, last.started_from) == (chart.path, profile):
            name, profile = last.proof.name, last.proof.profile
            words = f"Read {chart.document.name} again, and kept your corrections."
        proof = proof_of(chart.document, name, profile)
        self._picked = ""
        self._advance(_Step(proof, chart.path, started_from))
        self.say(words)

    def _reread(self, profile: Profile) -> None:
        if not self._steps:
            self.say(f"The chart will be read with {profile.name}.")
            return
        proof = proof_of(self._proof.document, self._proof.name, profile)
        self._advance(_Step(proof, self._steps[-1].path, profile))
        self.say(f"Read the chart again with {profile.name}. Undo brings back the earlier corrections.")

    def _revise(self, name: str, profile: Profile) -> str:
        """Read the chart again, and say what came of it. If it is refused, all stays as it was."""
        before = self._proof
        if (name, profile.sections) == (before.name, before.profile.sections):
            return "Nothing has changed."
        try:
            proof = proof_of(before.document, name, profile)
        except ChartError as error:
            self._facts.show(before)
            raise ChartError(f"That change was not made. {error}") from error
        self._advance(self._steps[-1]._replace(proof=proof))
        changed = review.changed_cells(before.charts, proof.charts) if name == before.name else 0
        return f"{counted(changed, 'cell')} changed." if changed else "No figure changed."

    def _correct(self, profile: Profile, words: str) -> None:
        self._editor.frame.say(f"{words} {self._revise(self._proof.name, profile)}", "success")

    def _state(self, profile: Profile) -> None:
        self._revise(self._proof.name, profile)

    def _rename(self, name: str) -> None:
        self._revise(name.strip(), self._proof.profile)

    def _earlier_corrections(self) -> Profile | None:
        """Those of the chart before this one, until this one gets its own. It may be the next edition."""
        if len(self._steps) < 2 or self._steps[-2].proof.document is self._proof.document:
            return None
        earlier = self._steps[-2].proof.profile
        return (
            earlier
            if any(earlier.sections.values()) and earlier.sections != self._proof.profile.sections
            else None
        )

    def _carry_over(self) -> None:
        if earlier := self._earlier_corrections():
            self.say(f"Applied the earlier corrections. {self._revise(self._proof.name, earlier)}", "success")

    def _advance(self, step: _Step) -> None:
        self._steps.append(step)
        self._draw()

    def _go_back(self) -> None:
        if len(self._steps) > 1:
            self._steps.pop()
            self._draw()

    def _draw(self) -> None:
        proof = self._proof
        self.say()
        kit.refill(self._sources.rescue)
        about = f"<b>{escape(proof.document.name)}</b> {escape(review.tally(proof.charts))}"
        self._tally.value = f'<div class="ta-tally">{about}</div>'
        self._undo.disabled = len(self._steps) < 2
        kit.show(self._carry, self._earlier_corrections())
        self._doubts.picked = self._sheet.picked = self._picked
        self._doubts.value = pages.doubts_html(proof.charts)
        self._show_page()
        self._editor.show(proof, self._picked)
        self._facts.show(proof)
        self._saving.show(proof)
        kit.show(self._work, True)
        self._comparison.show(proof)

    def _show_page(self) -> None:
        self._sheet.value = _PAGES[self._page.value](self._proof)
        self._key.value = key_html(self.charts) if self._page.index == 0 else ""

    def _pick(self, key: str) -> None:
        if key != self._picked:
            self._picked = self._doubts.picked = self._sheet.picked = key
            self._editor.show(self._proof, key)
