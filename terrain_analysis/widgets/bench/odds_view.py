"""The chance of success in each of the draft's terrains, and the results table that it is worked out on."""

from io import BytesIO
from typing import Any

import ipywidgets as w

from terrain_analysis.drafting.editing import Draft
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.stored import own_tables
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.names import listed
from terrain_analysis.plot.odds import odds
from terrain_analysis.plot.render import render
from terrain_analysis.reading import results_table
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.bench.inspector import Edit, Fields

_EXAMPLE = "Die\t1:1\t2:1\t3:1\n1\tDR\tDR\tDE\n2\tEX\tDR\tDR\n…"


class OddsView:
    def __init__(self, edit: Edit) -> None:
        self._edit, self._fields = edit, Fields(edit)
        self._picture, self._table = kit.Picture(), w.HTML().add_class("ta-results-table")
        self._pasted = kit.labelled(
            w.Textarea(description="Paste a results table, with its legend", placeholder=_EXAMPLE, rows=4)
        )
        self._die = kit.text("Its die", placeholder="such as 2d6; else it is inferred")
        self._file = w.FileUpload(description="From a file", layout={"width": "auto"}).add_class("ta-action")
        self._file.observe(self._attach_file, "value")
        self._success = self._fields.text("Results that count as success", _with_success).add_class("ta-long")
        attach = self._fields.button("Attach", self._attach_pasted, "Use the pasted table")
        detach = self._fields.button("Take it off", lambda draft: draft.set_results_table(None))
        self._attached = kit.form(self._success, detach)
        self._box = kit.stack(
            self._picture, self._table, self._attached, self._pasted, kit.form(self._die, attach, self._file)
        )

    def show(self, draft: Draft, unit: str | None, weather: str | None) -> Any:
        own = own_tables(draft, ResultsTable)
        self._picture.show(render(odds, draft, unit=unit, weather=weather, table=own[0] if own else None))
        self._table.value = own[0]._repr_html_() if own else kit.hint("The draft has no results table yet.")
        self._fields.fill(self._success, ", ".join(own[0].success) if own else "")
        kit.show(self._attached, own)
        return self._box

    @property
    def _typed_die(self) -> str | None:
        return self._die.value.strip() or None

    def _attach_pasted(self, draft: Draft) -> Draft:
        if not self._pasted.value.strip():
            raise ChartError("Paste a results table into the box first.")
        attached = draft.set_results_table(results_table(text=self._pasted.value, die=self._typed_die))
        self._pasted.value = ""
        return attached

    @kit.in_turn()
    def _attach_file(self, _: object) -> None:
        for file in self._file.value[:1]:
            source = BytesIO(file["content"])
            source.name = file["name"]
            self._file.value = ()
            self._edit(lambda draft: draft.set_results_table(results_table(source, die=self._typed_die)))  # noqa: B023


def _with_success(draft: Draft, results: str) -> Draft:
    table = own_tables(draft, ResultsTable)[0]
    return draft.set_results_table(table.with_success(listed(results)))
