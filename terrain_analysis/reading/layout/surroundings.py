"""All that stands around a chart: its title, legend, footnotes, lists and other tables."""

import re
from dataclasses import replace

from terrain_analysis.notation import split_note
from terrain_analysis.reading.layout.columns import titles_of
from terrain_analysis.reading.layout.finding import as_line
from terrain_analysis.reading.layout.header import stacks
from terrain_analysis.reading.layout.table import Chart, Doubt, Note, Reading, Table, filled, share
from terrain_analysis.reading.layout.words import heading, is_corner, mentions, one_line, weather_in

_ITEM = re.compile(r"(?:(\d{1,2})[.)]|[-•])\s+(.+)", re.DOTALL)
_LABELLED = re.compile(r"([^\d:]+?):?\s+(\d.*)", re.DOTALL)
_LONGEST_TITLE = 12


def legend_lines(table: Table) -> list[Note]:
    """The text of a table that is none: a legend set as keys and meanings, or a title beside its version."""
    rows = [filled(row) for row in table.head + table.body]
    if len(rows) == 1 and len(rows[0]) == 2 and len(rows[0][0].text) > 5 and not is_corner(rows[0][0].text):
        return [Note(cell) for cell in rows[0]]
    pairs = [row for row in rows if len(row) == 2]
    keyed = share([len(key.text) <= 5 and len(meaning.text) > len(key.text) for key, meaning in pairs])
    if keyed < 0.6 or any(len(row) > 2 for row in rows) or "other" in heading(rows[0][0].text).tags:
        return []
    return [Note(as_line(row)) for row in rows]


def add_side_table(table: Table, reading: Reading) -> None:
    if not table.head or not table.body:
        rows = table.head + table.body
        table = replace(table, head=rows[:1] if len(rows) > 1 else [], body=rows[1:] or rows)
    titles = titles_of(table)
    columns = [one_line(stack[-1].text) if stack else "" for stack in stacks(table, 1)]
    if len(set(columns)) < len(columns):
        columns = [" / ".join(one_line(cell.text) for cell in stack) for stack in stacks(table, 1)]
    named = [title for title in titles if "title" in heading(title).tags]
    name = (named or titles or [columns[0] or "Table"])[-1]
    texts = [cell.text for row in table.body for cell in row[1:] if cell.text]
    merges_lost = not table.has_spans and share([len(text.split()) > 2 for text in texts]) > 0.5
    blanks = []
    for row in table.head + table.body:
        reading.mark(row, "side_table")
    for row in table.body:
        value = ""
        for at, cell in enumerate(row[1:], 1):
            if not cell.text and value and merges_lost and columns[at]:
                blanks.append(row[0])
            else:
                value = one_line(cell.text)
            if value or (at == 1 and len(filled(row)) == 1):
                entry = {"table": name, "row": one_line(row[0].text) or None, "column": columns[at] or None}
                reading.tables["side_tables"].append(
                    entry | {"value": value or None, "source": cell.source or row[0].source}
                )
    if blanks:
        message = (
            f"{name} seems to have lost its merged cells: {len(blanks)} blanks, the first in the row at "
            f"{blanks[0].source}, were filled from the cell to their left. If that is wrong, fill them in."
        )
        reading.find(Doubt("merged_cell", message), blanks[0], table="side_tables")


def _heads_list(note: Note) -> bool:
    text = note.cell.text
    return note.heading or (len(text.split()) <= 8 and (text.isupper() or text.endswith(":")))


def _add_list(name: str, items: list[Note], reading: Reading) -> None:
    matches = [match for note in items if (match := _ITEM.fullmatch(note.cell.text))]
    labelled = [_LABELLED.fullmatch(match[2][:2000]) for match in matches]
    for number, (note, match, parts) in enumerate(zip(items, matches, labelled, strict=True), 1):
        by_label = all(labelled) and "(" not in (parts[1] if parts else "")
        row, value = (
            (parts[1], match[2][parts.start(2) :])
            if parts and by_label
            else (match[1] or str(number), match[2])
        )
        reading.tables["side_tables"].append(
            {"table": name, "row": row, "value": one_line(value), "source": note.cell.source}
        )


def add_lists(notes: list[Note], reading: Reading) -> None:
    """Numbered and bulleted lists under a heading, apart from lists of footnotes."""
    lists: list[tuple[str, list[Note]]] = []
    name, distance = "", 0
    for note in notes:
        if note.after_table:
            name = ""
        if not _ITEM.fullmatch(note.cell.text):
            distance += 1
            if _heads_list(note):
                name, distance = one_line(note.cell.text).rstrip(":"), 0
                lists.append((name, []))
        elif name and distance <= 1 and not mentions(name, "cells", "notes"):
            lists[-1][1].append(note)
    for name, items in lists:
        _add_list(name, items, reading)


def title_of(charts: list[Chart], notes: list[Note]) -> str | None:
    """The first short line that calls itself a terrain chart, else the line over the chart."""
    lines = [one_line(note.cell.text) for note in notes]
    over = [title for title in charts[0].titles if title != charts[0].table.name and not weather_in(title)]
    for line in [*charts[0].titles[::-1], *lines]:
        said = heading(line)
        short = len(line.split()) <= _LONGEST_TITLE and not line.endswith((".", ":")) and "=" not in line
        if (
            short
            and "terrain" in said.tags
            and line != charts[0].table.name
            and (line in charts[0].titles or "title" in said.tags)
        ):
            return line
    return over[0] if over else None


def add_notes(notes: list[Note], titles: set[str], reading: Reading) -> None:
    for note in notes:
        text = one_line(note.cell.text)
        parts = split_note(note.cell.text)
        if note.heading or (text in titles and all(kind == "text" for kind, _, _ in parts)):
            parts = [("title", None, text)]
        reading.mark([note.cell], "title" if parts and parts[0][0] == "title" else "note")
        reading.tables["notes"] += [
            {"kind": kind, "key": key, "text": words, "source": note.cell.source}
            for kind, key, words in parts
        ]
