"""A draft to download: the player aid, and the grid as CSV."""

import warnings
from collections.abc import Callable
from functools import partial

import pandas as pd

from terrain_analysis.drafting.editing import Draft, sheet_of
from terrain_analysis.model.errors import ChartWarning
from terrain_analysis.model.names import listed
from terrain_analysis.notation.writing import with_marks, write_note
from terrain_analysis.output.aid.content import PAPERS
from terrain_analysis.output.player_aid import aid_bytes
from terrain_analysis.output.writers import csv_bytes
from terrain_analysis.widgets import kit


class Downloads(kit.Frame):
    def __init__(self, current: Callable[[], Draft]) -> None:
        super().__init__("downloads")
        self._current = current
        self._paper = kit.pick_one("Player aid on", [(name, name) for name in PAPERS])
        aids = [kit.Download(self, kind.upper(), partial(self._aid, kind)) for kind in ("pdf", "png", "xlsx")]
        csv = kit.Download(self, "CSV", lambda: (f"{current().name}.csv", _csv(current())))
        self.controls.children = [kit.form(self._paper, *aids, csv)]

    def _aid(self, kind: str) -> tuple[str, bytes]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ChartWarning)
            content = aid_bytes(self._current(), kind, paper=self._paper.value)
        self.say(" ".join(str(each.message) for each in caught if each.category is ChartWarning), "warning")
        return f"{self._current().name}.{kind}", content


def _csv(draft: Draft) -> bytes:
    """The grid, with the notes under it: without them its marks and rules could not be read back."""
    notes = [write_note(note) for note in sheet_of(draft).tables["notes"] if note["kind"] != "title"]
    under = pd.DataFrame({"Terrain": ["", *notes] if notes else []}, dtype=str)
    grid = draft.grid.reset_index()
    grid["Terrain"] = [
        with_marks(name, listed(row["marks"])) for name, row in sheet_of(draft).terrains.items()
    ]
    return csv_bytes(pd.concat([grid, under]).fillna(""))
