"""A panel with each sentence of a chart's notes, the rule that it became, and the figures that it changes."""

from collections.abc import Callable
from html import escape
from pathlib import Path

import ipywidgets as w

from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.note_changes import Change, note_changes
from terrain_analysis.widgets import kit

_CSS = Path(__file__).with_name("note_rules.css").read_text(encoding="utf-8")
_MOST_CHANGES = 8
_FIRST = ("unread", "assumed", "rule", "off", "profile", "idle")


class NoteRules:
    """Place ``box``, and call ``show`` after each change. ``on_decide`` gets what ``decide`` takes."""

    def __init__(self, on_decide: Callable[[Row], None]) -> None:
        self._on_decide = on_decide
        self._sentences: dict[str, Row] = {}
        self._summary, self._trouble, self.list = w.HTML(), w.HTML(), kit.Clickable()
        self._wording = kit.text("Wording").add_class("ta-wide")
        self._reword = self._button("Reword", self._send_wording)
        self._confirm = self._button("Confirm", lambda: self._send(state="confirmed"))
        self._off = self._button("Switch off", lambda: self._send(state="off"))
        self._on = self._button("Switch on", lambda: self._send(state="on"))
        self._actions = kit.form(self._wording, self._reword, self._confirm, self._off, self._on)
        style = w.HTML(f"<style>{_CSS}</style>", layout={"display": "none"})
        self.box = kit.stack(style, self._summary, self.list, self._actions, self._trouble).add_class(
            "ta-notes"
        )
        kit.on_enter(self._wording, self._reword)
        self.list.observe(lambda _: self._offer(), "picked")
        self.show(None)

    def show(self, game: Charts | None) -> None:
        found = [] if game is None else note_changes(game)
        # A loose line that changes nothing is most often a title or a page number.
        found = [
            (row, changes) for row, changes in found if row["key"] or row["terrain"] or _kind(row) != "idle"
        ]
        keyed = {_key(row): (row, changes) for row, changes in found}
        was, self._sentences = (
            self._sentences.get(self.list.picked),
            {key: row for key, (row, _) in keyed.items()},
        )
        ordered = sorted(keyed.items(), key=lambda entry: _kind(entry[1][0]) in ("profile", "idle"))
        self.list.value = "".join(_entry(key, row, changes) for key, (row, changes) in ordered)
        self._summary.value = "" if game is None else kit.hint(_summary(list(self._sentences.values())))
        if self.list.picked not in keyed:
            # A reworded sentence stays picked. Otherwise the first that needs a look is.
            same_note = [key for key, (row, _) in ordered if was and row["source"] == was["source"]]
            urgent = sorted(keyed, key=lambda key: _FIRST.index(_kind(keyed[key][0])))
            self.list.picked = next(iter(same_note + urgent), "")
        self._offer()

    def _offer(self) -> None:
        row = self._sentences.get(self.list.picked)
        kit.show(self._actions, row)
        self._trouble.value = ""
        if row:
            kind = _kind(row)
            self._wording.value = row["sentence"]
            kit.show(self._confirm, row["state"] is None and kind != "idle")
            kit.show(self._off, kind in ("unread", "assumed", "rule"))
            kit.show(self._on, kind == "off")
            self._confirm.description = "It changes no figure" if kind == "unread" else "Confirm"

    def _button(self, label: str, act: Callable[[], None]) -> w.Button:
        def guarded(_: object) -> None:
            with kit.in_turn():
                try:
                    act()
                except ChartError as error:
                    self._trouble.value = (
                        f'<div class="ta-message warning" role="status">{escape(str(error))}</div>'
                    )

        made = w.Button(description=label).add_class("ta-action")
        made.on_click(guarded)
        return made

    def _send_wording(self) -> None:
        if not self._wording.value.strip():
            raise ChartError("Type the new wording. To do without the sentence, switch it off.")
        self._send(now=self._wording.value.strip())

    def _send(self, **decision: str) -> None:
        row = self._sentences.get(self.list.picked)
        if row and decision.get("now") != row["sentence"]:
            note = {key: row[key] for key in ("key", "terrain") if row[key]}
            self._on_decide({"was": row["sentence"], **note, **decision})


def _key(row: Row) -> str:
    return f"{row['key'] or row['terrain'] or ''} {row['sentence']}"


def _kind(row: Row) -> str:
    if row["state"] in ("off", "saved") and row["status"] != "no_bearing":
        return "off"
    if row["status"] == "not_understood":
        return "idle" if row["state"] == "confirmed" else "unread"
    if row["status"] == "assumed" and row["state"]:
        return "rule"
    return "idle" if row["status"] == "no_bearing" else str(row["status"])


def _summary(sentences: list[Row]) -> str:
    if not sentences:
        return "The chart has no footnotes. One such as “(a) Doubled in mud.” takes effect as it is written."
    kinds = [_kind(row) for row in sentences]
    counts = {
        "in force": kinds.count("rule") + kinds.count("assumed"),
        "to confirm": kinds.count("assumed"),
        "not understood": kinds.count("unread"),
        "switched off": kinds.count("off"),
        "left to the profile": kinds.count("profile"),
        "about something else": kinds.count("idle"),
    }
    said = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    return f"Sentences: {said}. Pick one to confirm it, reword it or switch it off."


def _entry(key: str, row: Row, changes: list[Change]) -> str:
    kind = _kind(row)
    badge = {
        "rule": "✓ confirmed" if row["state"] else "in force",
        "assumed": "? confirm",
        "unread": "? not understood",
        "off": "off",
        "profile": "profile",
        "idle": "no figure",
    }[kind]
    reading = row["reading"]
    if row["status"] == "not_understood":
        reading = {
            "unread": f"{reading} Answers that it may touch are unsure.",
            "idle": "Confirmed: it changes no figure.",
        }.get(kind, reading)
    chips = [_chip(change) for change in changes[:_MOST_CHANGES]]
    if len(changes) > _MOST_CHANGES:
        chips.append(f"<span>and {len(changes) - _MOST_CHANGES} more</span>")
    mark = f"({row['key']})" if row["key"] else row["terrain"] or ""
    return (
        f'<div class="ta-note {kind}" data-key="{escape(key)}" tabindex="0">'
        f'<div><span class="badge">{badge}</span><b>{escape(mark)}</b> {escape(row["sentence"])}</div>'
        f'<div class="reading">{escape(reading)}</div><div class="changes">{"".join(chips)}</div></div>'
    )


def _chip(change: Change) -> str:
    case = change.terrain + (f", for {change.unit}" if change.unit else "")
    case += f", in {change.weather}" if change.weather else ""
    return f"<span>{escape(case)}: {escape(change.before)} → <b>{escape(change.after)}</b></span>"
