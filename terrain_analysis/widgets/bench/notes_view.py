"""The draft's footnotes with the rules that they became, and its legend."""

from typing import Any

import ipywidgets as w

from terrain_analysis.drafting.editing import Draft, decided, sheet_of
from terrain_analysis.model.schema import Row
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.bench.inspector import Edit, Fields
from terrain_analysis.widgets.note_rules import NoteRules

_HELP = (
    "Give a mark (a, *) and type it into cells, as in 2 (a), or under “Marks” for a whole row. A note "
    "without a mark holds everywhere. A capital (X) defines a symbol. A mark with no words is removed."
)


class NotesView:
    def __init__(self, edit: Edit) -> None:
        self._keyed = list[Row]()
        self._rules = NoteRules(lambda decision: edit(lambda draft: decided(draft, decision)))
        self._list, self._key = kit.Clickable(), kit.text("Mark")
        self._text = kit.text("Says", placeholder="Mountain units pay 1 less.").add_class("ta-long")
        done = Fields(edit).button("Set", self._set)
        kit.on_enter(self._text, done)
        self._list.observe(self._picked, "picked")
        self._all = w.Accordion([self._list], titles=["Every mark and symbol, to edit"])
        adding = kit.panel(kit.form(self._key, self._text, done), w.HTML(kit.hint(_HELP)))
        self._box = kit.stack(adding, self._rules.box, self._all)

    def show(self, draft: Draft) -> Any:
        self._rules.show(draft.charts)
        self._keyed = [note for note in sheet_of(draft).tables["notes"] if note["key"]]
        lines = [(note["key"], note["text"] or "") for note in self._keyed]
        self._list.picked, self._list.value = "", kit.table(("Mark", "Says"), lines, keyed=True)
        kit.show(self._all, lines)
        return self._box

    def _set(self, draft: Draft) -> Draft:
        key, text = self._key.value.strip(), self._text.value
        edited = draft.set_note(key, text) if key else draft.add_note(text)
        self._key.value = self._text.value = ""
        return edited

    @kit.in_turn()
    def _picked(self, _: object) -> None:
        if self._list.picked:
            note = self._keyed[int(self._list.picked)]
            self._key.value, self._text.value = note["key"], note["text"] or ""
