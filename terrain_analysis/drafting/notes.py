"""Editing a draft's footnotes and legend, and deciding which of their sentences take effect."""

import json
from collections.abc import Sequence

from terrain_analysis.drafting.cells import write
from terrain_analysis.drafting.sheet import EFFECTS, Sheet, covering
from terrain_analysis.drafting.typed import column_texts, read_texts
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import Row
from terrain_analysis.notation.sentences import decide


def set_note(sheet: Sheet, key: str, text: str) -> None:
    before = sheet.copy()
    key = key.strip("()[]") or key
    notes = sheet.tables["notes"]
    old = [note for note in notes if (note["key"] or "").strip("()[]") == key]
    if old:
        old[0]["text"] = text
        stays = old[0] if text else None
        notes[:] = [note for note in notes if note is stays or not any(note is each for each in old)]
    elif text:
        is_symbol = key.isupper() or (len(key) > 2 and key.isalpha()) or key in "-–—"
        sheet.add("notes", kind="legend" if is_symbol else "footnote", key=key, text=text)
    _read_again(before, sheet)


def add_note(sheet: Sheet, text: str) -> None:
    if not text:
        raise ChartError("A note needs words, such as 'In mud, all off-road movement costs +1.'")
    sheet.add("notes", kind="text", text=text)


def sentences_called(sentences: list[Row], asked: str) -> list[Row]:
    """Those of a mark, of a terrain's Notes cell, or else the one sentence that has these words."""
    key, words = asked.strip("()[]") or asked, fold(asked)
    for found in (
        [row for row in sentences if row["key"] == key],
        [row for row in sentences if row["terrain"] and fold(row["terrain"]) == words],
        [row for row in sentences if fold(row["sentence"]) == words],
    ):
        if found:
            return found
    found = [row for row in sentences if f" {words} " in f" {fold(row['sentence'])} " and " " in words]
    if len(found) > 1:
        raise ChartError(
            f"{len(found)} sentences have the words {asked!r}. Give more of the one that you mean."
        )
    if not found:
        raise no_such("note", asked, dict.fromkeys(row["key"] or row["sentence"] for row in sentences))
    return found


def decide_sentences(sheet: Sheet, decisions: Sequence[Row]) -> None:
    """Each is the ``was`` of a sentence, with its ``key`` and ``terrain``, and a ``state`` or its ``now``."""
    before = sheet.copy()
    cited = {key for rule in sheet.tables["rules"] for key in json.loads(rule.get("note_text") or "{}")}
    for decision in decisions:
        note = decision.get("key") or decision.get("terrain")
        if decision.get("state") == "off" and note in cited:
            raise ChartError(
                f"The game's profile has a rule for the note {note}, which would still apply. "
                "Reword the note or remove it, and the rule gives way."
            )
        decide(sheet.tables, decision)
    _read_again(before, sheet)


def _read_again(before: Sheet, sheet: Sheet) -> None:
    """Those cells, and only those, that the notes give another meaning."""
    for table in EFFECTS:
        for column in before.columns(table):
            texts = column_texts(before, column)
            was, now = (read_texts(each, table, texts) for each in (before, sheet))
            for terrain in (terrain for terrain in texts if was[terrain] != now[terrain]):
                cells = sheet.cells(table, terrain)[terrain]
                if scope := covering(cells, column):
                    write(sheet, terrain, scope, texts[terrain], again=True)
