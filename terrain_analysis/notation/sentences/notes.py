"""A chart's notes, cut into sentences, each with the cells and names that its mark stands on."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.notation.citations import cited_in, listed_in
from terrain_analysis.notation.sentences.tokens import Token, stems, words_in

EFFECTS = ("movement", "combat")
BULLET = re.compile(r"[-–—•·▪●◦*] +")


@dataclass
class Note:
    """A footnote, a line of the legend that explains a mark, a cell of a Notes column, or a loose line."""

    text: str
    source: str | None
    holders: list[Row]
    """The rows of ``notes`` or ``properties`` that hold its text: several where it runs over lines."""
    key: str | None = None
    terrain: str | None = None
    """Set for a cell of a Notes column."""
    named: list[str] = field(default_factory=list)
    """The terrains that it hangs on as a whole."""
    cells: dict[str, list[Row]] = field(default_factory=dict)
    """By table, the effects that carry its mark."""
    is_title: bool = False
    shares_key: bool = False
    subheading: list[list[Token]] = field(default_factory=list)
    """The senses of a line such as "In mud:" that it stands under."""
    is_surely_under_it: bool = True

    @property
    def id(self) -> str | None:
        return self.key or self.terrain

    @property
    def is_loose(self) -> bool:
        return not (self.named or self.cells)

    @property
    def cites(self) -> str:
        if self.key:
            return f"note ({self.key})"
        return f"the note on {self.terrain}" if self.terrain else self.source or "the chart's text"

    def terrains(self, table: str | None = None) -> list[str]:
        rows = [row for name, rows in self.cells.items() if table in (None, name) for row in rows]
        return list(dict.fromkeys([*self.named, *(row["terrain"] for row in rows)]))


def notes_of(tables: Tables) -> list[Note]:
    on_names: dict[str, list[str]] = {}
    on_cells: dict[str, dict[str, list[Row]]] = {}
    keys = {bare_key(row.get("key")) for row in tables["notes"] if row["kind"] == "footnote"}
    remarks = in_notes_columns(tables["properties"])
    for row in tables["terrains"]:
        own = [remark["value"] for remark in remarks if remark["terrain"] == row["terrain"]]
        cited = cited_in(row["terrain"], keys) + [key for text in own for key in listed_in(text, keys)]
        for mark in dict.fromkeys([*listed(row.get("marks")), *cited]):
            on_names.setdefault(mark, []).append(row["terrain"])
    for table in EFFECTS:
        for row in tables[table]:
            for mark in listed(row.get("marks")):
                on_cells.setdefault(mark, {}).setdefault(table, []).append(row)
    notes = _printed(tables["notes"], {*on_names, *on_cells})
    kinds = Counter((note.key, note.holders[0]["kind"]) for note in notes)
    for note in notes:
        if note.key:
            kind = note.holders[0]["kind"]
            # Where a key has a line of the legend and a footnote, as d and [d], the legend is the cells'.
            split = note.key in on_names and note.key in on_cells and kinds[note.key, "legend"]
            split = split and kinds[note.key, "footnote"]
            note.named = [] if split and kind == "legend" else on_names.get(note.key, [])
            note.cells = {} if split and kind != "legend" else on_cells.get(note.key, {})
            note.shares_key = kinds[note.key, kind] > 1
    return notes + [
        Note(row["value"], row.get("source"), [row], terrain=row["terrain"], named=[row["terrain"]])
        for row in remarks
    ]


def in_notes_columns(properties: Sequence[Row]) -> list[Row]:
    headings = {word for phrase in words_in()["note_columns"] for word in stems(phrase)}
    about_topics = {phrase[0] for phrase in map(stems, words_in("roles")["topic"]) if len(phrase) == 1}
    return [
        row
        for row in properties
        if row["value"] and row["terrain"] and headings & (heading := set(stems(row["property"] or "")))
        if not heading & about_topics
    ]


def _printed(rows: list[Row], marks: set[str]) -> list[Note]:
    notes: list[Note] = []
    previous = None
    for at, row in enumerate(rows):
        text, key = row["text"] or "", bare_key(row.get("key"))
        follows = bool(notes) and notes[-1].holders[-1] is previous and row["kind"] == "text"
        if follows and _runs_on(notes[-1].text, text):
            notes[-1].text += f" {text}"
            notes[-1].holders.append(row)
        elif follows and _belongs_to(notes[-1], text, rows[at:]):
            notes[-1].text += f"\n{text}"
            notes[-1].holders.append(row)
        elif row["kind"] != "legend" or key in marks:
            notes.append(Note(text, row.get("source"), [row], key, is_title=row["kind"] == "title"))
        elif key and key.isalpha() and key.istitle() and len(key) > 2:
            # "Ski: pay 1 in snow" looks like a line of the legend.
            notes.append(Note(f"{key}: {text}", row.get("source"), [row], is_title=True))
        previous = row
    return notes


def bare_key(key: str | None) -> str | None:
    return key and (key.strip("()[]") or key)


def _is_next_key(key: str | None, later: str | None) -> bool:
    later = bare_key(later)
    if key and later and key.isdecimal() and later.isdecimal():
        return int(later) == int(key) + 1
    return bool(
        key and later and len(key) == len(later) == 1 and key.isalpha() and ord(later) == ord(key) + 1
    )


def _runs_on(before: str, line: str) -> bool:
    is_open = not before.rstrip("\"”')").endswith((".", "!", "?"))
    return is_open and (line[:1].islower() or before.split(" ")[-1] in words_in()["line_ends"])


def _belongs_to(note: Note, line: str, later: list[Row]) -> bool:
    """A footnote's own list, or a line that points back, as "This applies in mud only" does."""
    last = note.text.split("\n")[-1]
    is_listed = last.endswith(":") or (BULLET.match(last) and BULLET.match(line))
    points_back = any(line.casefold().startswith(f"{words} ") for words in words_in()["pointing_back"])
    # A line between (l) and (m) is part of (l).
    is_between = _is_next_key(note.key, next((row["key"] for row in later if row["kind"] != "text"), None))
    return bool(note.key and is_listed) or points_back or is_between


@cache
def _sentence_end() -> re.Pattern[str]:
    short = "".join(rf"(?<!\b(?i:{re.escape(word)})\.)" for word in words_in()["abbreviations"])
    return re.compile(rf"(?<=[.!?]){short}\s+(?![a-z])|\s*\n\s*(?![a-z])")


def sentences_in(text: str) -> list[str]:
    return list(dict.fromkeys(" ".join(part.split()) for part in _sentence_end().split(text) if part.strip()))
