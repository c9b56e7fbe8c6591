"""Keeping a draft and handing it on: a folder of Parquet, the player aid, and CSV."""

import warnings
from collections.abc import Callable
from functools import partial

import ipywidgets as w
import pandas as pd

from terrain_analysis.drafting.editing import Draft, sheet_of
from terrain_analysis.model.charts import Charts, load
from terrain_analysis.model.errors import ChartWarning
from terrain_analysis.model.keeping import add_games, saved_games
from terrain_analysis.notation.writing import write_note
from terrain_analysis.output.aid.content import PAPERS
from terrain_analysis.output.player_aid import aid_bytes
from terrain_analysis.output.writers import csv_bytes
from terrain_analysis.widgets import kit


class Handing(kit.Frame):
    def __init__(
        self,
        current: Callable[[], Draft],
        on_open: Callable[[Charts], None],
        on_save: Callable[[Charts], None] | None,
    ) -> None:
        super().__init__("handing")
        self._current, self._on_open, self._on_save = current, on_open, on_save
        self._known: list[Charts] = []
        """What this workbench saved or opened, which it may replace without asking."""
        self._folder, self._replace = (
            kit.text("Folder", "my-charts"),
            w.Checkbox(description="Replace", indent=False),
        )
        self._paper = kit.pick_one("Paper", [(name, name) for name in PAPERS])
        buttons = [
            kit.button(self, "Save", self._save, primary=True),
            self._replace,
            kit.button(self, "Open", self._open),
        ]
        if on_save:
            buttons.append(kit.button(self, "Use in the other tabs", lambda: on_save(current().charts)))
        aids = [kit.Download(self, kind.upper(), partial(self._aid, kind)) for kind in ("pdf", "png", "xlsx")]
        csv = kit.Download(self, "CSV", lambda: (f"{current().name}.csv", _csv(current())))
        self.controls.children = [
            kit.form(self._folder.add_class("ta-long"), *buttons, self._paper, *aids, csv)
        ]

    def _save(self) -> None:
        folder, draft = kit.typed_path(self._folder), self._current()
        saved = saved_games(folder)
        ours = draft.name in saved and saved[draft.name] in self._known
        remedy = "Tick “Replace” and save again, or give the draft another id."
        add_games(folder, draft.charts, replace=ours or self._replace.value, remedy=remedy)
        self._known.append(draft.charts)
        self._replace.value = False  # leave given once is not leave for the next folder too
        if self._on_save:
            self._on_save(draft.charts)
        others = [game for game in saved if game != draft.name]
        beside = f", beside {', '.join(others)}" if others else ""
        self.say(f"Saved {draft.name} in {folder}{beside}.", "success")

    def _open(self) -> None:
        saved = load(kit.typed_path(self._folder))
        self._known += [saved[game] for game in saved]
        self._on_open(saved)
        self.say(f"“Start again from” now offers {', '.join(saved)}." if len(saved) > 1 else "")

    def _aid(self, kind: str) -> tuple[str, bytes]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ChartWarning)
            content = aid_bytes(self._current(), kind, paper=self._paper.value)
        self.say(" ".join(str(each.message) for each in caught if each.category is ChartWarning), "warning")
        return f"{self._current().name}.{kind}", content


def _csv(draft: Draft) -> bytes:
    """The grid, with the legend and footnotes under it: without them its marks could not be read back."""
    notes = [write_note(note) for note in sheet_of(draft).tables["notes"] if note["key"]]
    under = pd.DataFrame({"Terrain": ["", *notes] if notes else []}, dtype=str)
    return csv_bytes(pd.concat([draft.grid.reset_index(), under]).fillna(""))
