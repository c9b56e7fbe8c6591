"""Marks that nothing explains, and explanations that nothing points at."""

import re
from collections import defaultdict
from collections.abc import Iterator
from unicodedata import normalize

from terrain_analysis.analysis.check.finding import Finding, effect_rows, only, some
from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row
from terrain_analysis.notation.citations import cited_in, listed_in
from terrain_analysis.notation.sentences.notes import in_notes_columns
from terrain_analysis.rules.game import Game, game_of

_MARK = re.compile(r"[A-Z]{1,4}|[a-z]|\d{1,2}|[^\w\s#]{1,3}")
"""Other keys of a legend are terms or patterns (att, #L)."""
_RAISED = re.compile("[⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉᶠᵍʰ]+")


def _uses(game: Game) -> dict[str, list[Row]]:
    uses = defaultdict(list)
    for row in [*game.terrains.values(), *effect_rows(game)]:
        for mark in listed(row["marks"]):
            # A letter of the cell's own words, as in "S-H Artillery", is no mark.
            if not (mark.isalpha() and _stands_in(mark, row.get("detail") or "")):
                uses[mark].append(row)
    return uses


def _stands_in(mark: str, text: str) -> bool:
    """Whether the mark is in the text, other than as part of a word."""
    pattern = rf"(?<![^\W\d]){re.escape(mark)}(?![^\W\d])" if mark.isalpha() else re.escape(mark)
    return bool(re.search(pattern, text))


def undefined(chart: Charts) -> Iterator[Finding]:
    game = game_of(chart)
    prose = [row["text"] or "" for row in rows(chart, "notes")]
    prose += [row["value"] or "" for row in rows(chart, "properties")]
    for mark, uses in _uses(game).items():
        # A key may also open a sentence in a Notes column, or in a paragraph of several notes.
        key = re.escape(mark)
        opens = rf"(^|\s)(\^?[(\[{{]{key}[)\]}}]|{key}\s*[=:)]" + (
            r")" if mark.isalnum() else rf"|{key}\s*\w)"
        )
        opens += rf"|^{key}\s+[A-Z][a-z]" * mark.isdigit()
        if mark not in game.notes and not any(re.search(opens, text) for text in prose):
            terrains = list(dict.fromkeys(row["terrain"] for row in uses))
            message = (
                f"The mark {mark} stands on {some([game.label(name) for name in terrains])}, but no footnote "
                "or legend line defines it. Add one, or take the mark off."
            )
            unit, weather = (only(row.get(key) for row in uses) for key in ("unit", "weather"))
            sources = [row["source"] for row in uses]
            yield Finding("undefined_mark", "warning", message, sources, only(terrains), unit, weather)


def unused(chart: Charts) -> Iterator[Finding]:
    used, notes = _uses(game_of(chart)), rows(chart, "notes")
    printed = [row["text"] for row in rows(chart, "cells") if row["text"] and row["role"] != "note"]
    printed = [_RAISED.sub(lambda raised: f"({normalize('NFKC', raised[0])})", text) for text in printed]
    remarks = in_notes_columns(rows(chart, "properties"))
    in_words = {mark for text in printed for mark in cited_in(text, used)}
    numbered = any(mark.isdigit() and mark not in in_words for mark in used)
    for note in notes:
        key = (note["key"] or "").strip("()[]")
        # Notes are often numbered only to make a list.
        if not _MARK.fullmatch(key) or key in used or (key.isdigit() and not numbered):
            continue
        others = [other["text"] or "" for other in notes if other is not note]
        if key.isdigit() or (key.isalpha() and len(key) == 1 and note["kind"] == "footnote"):
            # "a" is a word too, and 2 a cost.
            marked = re.compile(rf"[(\[{{,]\s*{key}\s*[)\]}},]" + rf"|\d{key}\b" * key.isalpha())
            found = (
                any(marked.search(text) or cited_in(text, {key}) for text in printed + others)
                or any(listed_in(row["value"] or "", {key}) for row in remarks)
                or (key.isalpha() and key in printed)
            )
        else:
            found = any(_stands_in(key, text) for text in printed + (others if len(key) > 1 else []))
        if not found:
            what = "Footnote" if note["kind"] == "footnote" else "The legend's"
            message = (
                f"{what} {key} is defined, but no cell uses it. Put it where it belongs, or take it out."
            )
            severity = "warning" if note["kind"] == "footnote" else "note"
            yield Finding("unused_mark", severity, message, [note["source"]])
