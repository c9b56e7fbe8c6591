"""All that stands around a chart: its title, legend, footnotes, lists and other tables."""

import re
from dataclasses import replace

from terrain_analysis.model.layout import Doubt
from terrain_analysis.notation import split_note
from terrain_analysis.reading.apply.output import Output
from terrain_analysis.reading.tables.table import Note, Table, filled, share
from terrain_analysis.reading.tables.words import heading, mentions, one_line, titles_of, weather_in

_ITEM = re.compile(r"(?:(\d{1,2})[.)]|[-•])\s+(.+)", re.DOTALL)
_LABELLED = re.compile(r"([^\d:]+?):?\s+(\d.*)", re.DOTALL)
_LONGEST_TITLE = 12


def add_side_table(table: Table, output: Output) -> None:
    # A heading over several columns has the headings of those on the row below.
    grouped = len(table.rows) > 2 and len(filled(table.rows[0])) < len(filled(table.rows[1]))
    table = replace(table, header_rows=(len(table.rows) > 1) + grouped)
    titles = titles_of(table)
    stacks = [
        [one_line(cell.text) for cell in filled(row[at] for row in table.head)] for at in range(table.width)
    ]
    columns = ["".join(stack[-1:]) for stack in stacks]
    if len(set(columns)) < len(columns):
        columns = [" / ".join(stack) for stack in stacks]
    named = [title for title in titles if "title" in heading(title).tags]
    name = (named or titles or [columns[0] or "Table"])[-1]
    texts = [cell.text for row in table.body for cell in row[1:] if cell.text]
    merges_lost = not table.has_spans and share([len(text.split()) > 2 for text in texts]) > 0.5
    blanks = []
    for row in table.rows:
        output.mark(row, "side_table")
    for row in table.body:
        value = ""
        for at, cell in enumerate(row[1:], 1):
            if not cell.text and value and merges_lost and columns[at]:
                blanks.append(row[0])
            else:
                value = one_line(cell.text)
            if value or (at == 1 and len(filled(row)) == 1):
                entry = {"table": name, "row": one_line(row[0].text) or None, "column": columns[at] or None}
                output.tables["side_tables"].append(
                    entry | {"value": value or None, "source": cell.source or row[0].source}
                )
    if blanks:
        message = (
            f"{name} seems to have lost its merged cells: {len(blanks)} blanks, the first in the row at "
            f"{blanks[0].source}, were filled from the cell to their left. If that is wrong, fill them in."
        )
        output.find(Doubt("merged_cell", message), blanks[0], table="side_tables")


def _heads_list(note: Note) -> bool:
    text = note.cell.text
    return note.heading or (len(text.split()) <= 8 and (text.isupper() or text.endswith(":")))


def _add_list(name: str, items: list[Note], output: Output) -> None:
    matches = [match for note in items if (match := _ITEM.fullmatch(note.cell.text))]
    labelled = [_LABELLED.fullmatch(match[2][:2000]) for match in matches]
    for number, (note, match, parts) in enumerate(zip(items, matches, labelled, strict=True), 1):
        by_label = all(labelled) and "(" not in (parts[1] if parts else "")
        row, value = (
            (parts[1], match[2][parts.start(2) :])
            if parts and by_label
            else (match[1] or str(number), match[2])
        )
        output.tables["side_tables"].append(
            {"table": name, "row": row, "value": one_line(value), "source": note.cell.source}
        )


def add_lists(notes: list[Note], output: Output) -> None:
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
        _add_list(name, items, output)


def title_of(table: Table, notes: list[Note]) -> str | None:
    """The first short line that calls itself a terrain chart, else the line over the chart."""
    titles = titles_of(table)
    lines = [one_line(note.cell.text) for note in notes]
    over = [title for title in titles if title != table.name and not weather_in(title)]
    for line in [*titles[::-1], *lines]:
        said = heading(line)
        short = len(line.split()) <= _LONGEST_TITLE and not line.endswith((".", ":")) and "=" not in line
        if (
            short
            and "terrain" in said.tags
            and line != table.name
            and (line in titles or "title" in said.tags)
        ):
            return line
    return over[0] if over else None


def add_notes(notes: list[Note], titles: set[str], output: Output) -> None:
    for note in notes:
        text = one_line(note.cell.text)
        parts = split_note(note.cell.text)
        if note.heading or (text in titles and all(kind == "text" for kind, _, _ in parts)):
            parts = [("title", None, text)]
        output.mark([note.cell], "title" if parts and parts[0][0] == "title" else "note")
        output.tables["notes"] += [
            {"kind": kind, "key": key, "text": words, "source": note.cell.source}
            for kind, key, words in parts
        ]
