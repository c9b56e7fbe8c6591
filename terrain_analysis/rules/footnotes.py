"""The notes that a receipt shows: those on the cells and names that its figure rests on."""

import re
from collections import defaultdict

from terrain_analysis.model.charts import rows
from terrain_analysis.model.names import listed
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.situation import Situation, Term

_REMARKS = re.compile(r"note|remar|comment", re.IGNORECASE)
_FIGURE_IN_WORDS = re.compile(r"\d|\b(doubl|tripl|halve|twice|extra\b|additional)", re.IGNORECASE)
_MARK_TESTS = ("mark", "cell_mark", "terrain_mark", "with_mark")


class _Notes:
    def __init__(self, game: Game) -> None:
        sentences = rows(game.charts, "sentences")
        whole: dict[tuple[str, str], list[str]] = defaultdict(list)
        for row in sentences:
            whole[row["key"], row["source"]].append(row["sentence"])
        self.texts: dict[str, dict[str, str]] = defaultdict(dict)
        """By mark and kind: d in the legend and the footnote [d] are two notes."""
        for note in rows(game.charts, "notes"):
            if note["key"]:
                key = note["key"].strip("()[]")
                joined = " ".join(whole[key, note["source"]])
                self.texts[key].setdefault(
                    note["kind"], joined if joined.startswith(note["text"]) else note["text"]
                )
        rules = [rule for table in game.rules.values() for rule in table if not rule.from_note]
        self.applied = {mark for rule in rules for key in _MARK_TESTS for mark in rule.test.get(key, [])}
        self.applied |= {
            r["key"]
            for r in sentences
            if r["status"] in ("rule", "assumed") and r["state"] in (None, "confirmed")
        }
        self.read = {row["key"] for row in sentences if row["state"] != "saved"}
        self.remarks = {
            row["terrain"]: row["value"]
            for row in rows(game.charts, "properties")
            if _REMARKS.search(row["property"])
        }
        self.starred = {
            terrain
            for table in game.effects.values()
            for terrain, effects in table.items()
            if any(mark.startswith("*") for row in effects for mark in listed(row["marks"]))
        }

    def text(self, mark: str, *, in_cell: bool) -> str | None:
        kinds = self.texts.get(mark, {})
        return kinds.get("legend" if in_cell else "footnote") or next(iter(kinds.values()), None)


def show_notes(at: Situation, term: Term) -> None:
    if _Notes not in at.game.memo:
        at.game.memo[_Notes] = _Notes(at.game)
    notes: _Notes = at.game.memo[_Notes]
    if not (notes.texts or notes.remarks):
        return
    label, in_cells = at.game.label(term.terrain), term.marks | term.earlier_marks
    # Where a star ties the Notes column to one cell of the row, the note is no other cell's.
    starred = term.terrain not in notes.starred or any(mark.startswith("*") for mark in in_cells)
    cited = {mark for rule in term.rules for mark in rule.cited_notes}
    if (remark := notes.remarks.get(term.terrain)) and (starred or term.terrain in cited):
        at.notes.append(f"{label}: {remark}")
    for mark in sorted(in_cells | at.name_marks(term) | cited):
        if not (text := notes.text(mark, in_cell=mark in in_cells)):
            continue
        if mark in notes.applied or mark in cited:
            at.notes.append(f"{label}, note ({mark}): {text}")
            continue
        at.notes.append(f"{label}, mark {mark} (shown, not applied): {text}")
        # The notes of a game in format 1 were never read. There, a figure in one makes the answer unsure,
        # unless the mark is on the name and a profile has passed it over.
        unread = mark not in notes.read and (mark in term.marks or at.table not in at.game.profiled)
        if unread and _FIGURE_IN_WORDS.search(text):
            term.doubts.append(f"Footnote {mark} has a figure, and no rule says how it applies.")
