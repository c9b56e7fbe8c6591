"""Cuts a document into tables, and the lines of text between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from terrain_analysis.formats.document import Cell, Grid, Text
from terrain_analysis.notation import Legend
from terrain_analysis.reading.propose.score import header_score, terrain_share
from terrain_analysis.reading.propose.weights import NEW_TABLE
from terrain_analysis.reading.tables.shapes import look
from terrain_analysis.reading.tables.table import BLANK, Cells, Note, Table, filled, share
from terrain_analysis.reading.tables.words import (
    DEFINITION,
    KEY_IN_HEADING,
    cell_is,
    heading,
    is_corner,
    is_terrain,
    mentions,
    unit_in,
    weather_in,
)

Blocks = Sequence[Grid | Text]
_PAGE_NUMBER = re.compile(r"\bpage \d|^\d+$", re.IGNORECASE)
_MOST_LINES_BETWEEN = 4


def _unmerged(grid: Grid) -> list[Cells]:
    rows = [list(row) for row in grid.rows]
    for top, row in enumerate(grid.rows):
        for left, cell in enumerate(row):
            if not cell.covered and (cell.row_span > 1 or cell.column_span > 1):
                for below in rows[top : top + cell.row_span]:
                    below.extend([BLANK] * (left + cell.column_span - len(below)))
                    below[left : left + cell.column_span] = _across(cell)
    letters = "".join(cell.text for cell in rows[0]) if rows else ""
    numbers = [row[0].text for row in rows[1:] if row and row[0].text]
    # A spreadsheet that is saved as a page, or printed, may keep its column letters and row numbers.
    rulers = len(letters) > 1 and letters in ascii_uppercase and share(map(str.isdigit, numbers)) == 1
    return [row[1:] for row in rows[1:]] if rulers else rows


def _across(cell: Cell) -> Cells:
    """Typed headings with one space between look like one heading over several columns."""
    names = cell.text.split()
    fits = 2 < len(names) == cell.column_span and cell.row_span == 1
    if fits and share(name[0].isupper() and (is_terrain(name) or unit_in(name)) for name in names) > 0.7:
        return [replace(cell, text=name, column_span=1) for name in names]
    return [cell] * cell.column_span


def _panels(rows: list[Cells]) -> list[list[Cells]]:
    """The parts of a sheet that stand side by side with an empty column between them."""
    columns: dict[int, Cells] = {}
    for row in rows:
        for at, cell in enumerate(row):
            if cell.text and (at == 0 or cell is not row[at - 1]):
                columns.setdefault(at, []).append(cell)

    def begins_something(cells: Cells) -> bool:
        tags = [heading(cell.text).tags for cell in cells[:2]]
        if any(each & {"terrain", "other", "title", "unit_key"} and "property" not in each for each in tags):
            return not heading(cells[0].text).role or bool(tags[0] & {"other", "title"})
        return share(DEFINITION.match(cell.text) for cell in cells) >= 0.5

    used = sorted(columns)
    starts = used[:1] + [at for at in used[2:] if at - 1 not in columns and begins_something(columns[at])]
    ends = [*starts[1:], max(map(len, rows), default=0)]
    return [[row[start:end] for row in rows] for start, end in zip(starts, ends, strict=False)]


def as_legend_line(cells: Cells) -> Cell:
    """A key and its meaning, which stand in two cells."""
    key, *rest = (cell.text.strip("= ") for cell in cells)
    between = " " if key.endswith(":") or not key.isalpha() else " = "
    return replace(cells[0], text=between.join([key, *rest]))


def _is_label(text: str) -> bool:
    plain = len(text.partition("(")[0].split()) <= 7 and not text.endswith(".") and not DEFINITION.match(text)
    return plain and "title" not in heading(text).tags and not _PAGE_NUMBER.search(text)


def _lines_in(row: Cells, above: Cells, below: Cells) -> Cells | None:
    """The row as lines of text, or None if it is a row of a table. ``above`` is that table's last row."""
    cells, over = filled(row), filled(above)
    if len(cells) == 2 and len(over) > 2 and len(over[0].text) > 2 and len(cells[1].text) > 5:
        key = cells[0].text
        if len(key) < 3 or (len(key) < 12 and mentions(key, "cells", "notes")):
            return [as_legend_line(cells)]
    if len(cells) != 1:
        return cells if all("=" in c.text[:12] and DEFINITION.match(c.text) for c in cells) else None
    text, at = cells[0].text, row.index(cells[0])
    said = heading(text)
    over_columns = at > 0 and said.known and "title" not in said.tags and (said.role or said.weather)
    if over_columns and len(filled(below)) > 1:
        return None
    wraps = (
        0 < at < len(above) and above[at].text and cells[0].column_span == 1 and not DEFINITION.match(text)
    )
    named = at == 0 and over and _is_label(text) and (is_terrain(text) or is_corner(text)) and not said.role
    return None if wraps or (named and len(filled(below)) < 2) else cells


def _runs(blocks: Blocks) -> Iterator[Table | Note]:
    """Each run of rows that have several cells, and each line between."""
    for block in blocks:
        if isinstance(block, Text):
            yield Note(Cell(block.text, block.source, doubt=block.doubt, area=block.area), block.heading)
            continue
        for panel in _panels(_unmerged(block)):
            rows: list[Cells] = []
            for row, below in zip([*panel, []], [*panel[1:], [], []], strict=False):
                lines = _lines_in(row, rows[-1] if rows else [], below)
                if lines is None:
                    rows.append(row)
                    continue
                if rows:
                    yield Table(_rectangle(rows), [], block.name or "", block.has_spans)
                rows = []
                yield from (Note(cell, sheet=block.name) for cell in lines)


def _rectangle(rows: list[Cells]) -> list[Cells]:
    width = max(at for row in rows for at, cell in enumerate(row) if cell.text) + 1
    return [row[:width] + [BLANK] * (width - len(row)) for row in rows]


def loose_lines(blocks: Blocks) -> list[Note]:
    return [item for item in _runs(blocks) if isinstance(item, Note)]


def _renames_columns(row: Cells, above: Cells, legend: Legend) -> bool:
    """Dry and Mud, or Up and Down, where the row above has figures."""
    pairs = [(cell.text, over.text) for cell, over in zip(row[1:], above[1:], strict=False) if cell.text]
    return len({text for text, _ in pairs}) == len(pairs) > 1 and all(
        (unit_in(text) or weather_in(text) or cell_is(text, "kinds")) and look(over, legend).is_value
        for text, over in pairs
    )


def _cut_at_headers(table: Table, legend: Legend) -> Iterator[Table]:
    rows: list[Cells] = []
    has_data = False
    for row in table.rows:
        score = header_score(row, None, legend) if len(filled(row)) > 1 else 0
        again = bool(rows) and [cell.text for cell in row] == [cell.text for cell in rows[0]]
        renames = has_data and _renames_columns(row, rows[-1], legend)
        merged_down = bool(rows and row[0].text) and row[0] is rows[-1][0]
        if has_data and not merged_down and (score >= NEW_TABLE or (again and score > 0) or renames):
            yield replace(table, rows=rows)
            first = [new if new.text or not renames else old for new, old in zip(row, rows[0], strict=True)]
            table, rows, has_data = replace(table, above=[]), [first], False
        else:
            rows.append(row)
            has_data |= score < 0 and len(rows) > 1 and bool(row[0].text or row[1].text)
    yield replace(table, rows=rows)


def _continues(table: Table, before: Table, legend: Legend) -> bool:
    """Whether the rows go on from the table before, after a label, a gap or the end of a page."""
    near = table.name == before.name and len(table.above) <= _MOST_LINES_BETWEEN
    first = next((row for row in table.rows if len(filled(row)) > 1), None)
    if not near or table.width > before.width + 1 or first is None:
        return False
    may_head = len(table.rows) > 1 or is_corner(first[0].text)
    if (may_head and header_score(first, None, legend) > 0) or _renames_columns(
        first, before.rows[-1], legend
    ):
        return False
    rows = [filled(row) for row in table.rows]
    # A picture's name or a number may stand before the terrain's.
    names = [next((c.text for c in row[:2] if is_terrain(c.text)), row[0].text) for row in rows]
    if share(look(name, legend).is_name and len(name) > 2 for name in names) < 0.6:
        return False
    if share(is_terrain(cell.text) for row in rows for cell in row[:2]) >= 0.25 or len(before.rows) == 1:
        return table.width >= min(3, before.width - 1)
    if share(map(unit_in, names)) >= 0.5:
        # Units go on only under units, or as the sub-rows of a terrain.
        under_terrain = any(is_terrain(note.cell.text) for note in table.above[-1:])
        return table.width == before.width and (under_terrain or bool(unit_in(before.rows[-1][0].text)))
    return table.width == before.width


def _side_by_side(table: Table, legend: Legend) -> list[Table]:
    """Cut before each later column that has names of its own, and figures after them."""
    body = replace(table, header_rows=1)
    lists = [at for at in range(table.width) if share(look(t, legend).is_name for t in body.texts(at)) > 0.6]
    first = max(lists[:2], key=lambda at: terrain_share(body.texts(at)), default=table.width)
    starts = [0]
    for at in (at for at in lists if first + 1 < at < table.width - 1):
        names, texts, top = body.texts(first), body.texts(at), table.rows[0][at]
        if len(set(texts)) < len(texts) * 0.8 or (top.text and top is table.rows[0][at - 1]):
            continue
        said = heading(top.text)
        figures = share(look(text, legend).is_value for text in body.texts(at + 1)) > 0.6
        keyed = said.known and said.tags & {"unit_key", "units", "weather_key"} and not said.role
        if (
            (top.text and top.text == table.rows[0][first].text)
            or (terrain_share(texts) >= 0.6 and (is_corner(top.text) or (figures and not said.label)))
            or (keyed and figures and len(set(names)) == len(names))
        ):
            starts.append(at)
    if len(starts) == 1:
        return [table]
    return [
        replace(table, rows=[row[start:end] for row in table.rows if filled(row[start:end])])
        for start, end in zip(starts, [*starts[1:], table.width], strict=True)
    ]


def regions(blocks: Blocks, legend: Legend) -> tuple[list[Table], list[Note]]:
    """The tables, and the lines that belong to none."""
    tables: list[Table] = []
    notes: list[Note] = []
    since = 0
    for item in _runs(blocks):
        if isinstance(item, Note):
            notes.append(replace(item, after_table=bool(tables) and since == len(notes)))
            continue
        above = [note for note in notes[since:] if note.sheet in (None, item.name)]
        for table in _cut_at_headers(replace(item, above=above), legend):
            if tables and _continues(table, tables[-1], legend):
                labels = [note for note in table.above[-2:] if _is_label(note.cell.text)]
                notes[since:] = [note for note in notes[since:] if note not in labels]
                rows = [*tables[-1].rows, *([note.cell] for note in labels), *table.rows]
                tables[-1] = replace(tables[-1], rows=_rectangle(rows))
            else:
                tables.append(table)
        since = len(notes)
    return [part for table in tables for part in _side_by_side(table, legend)], notes


def legend_lines(table: Table) -> list[Note]:
    """The text of a table that is none: a legend set as keys and meanings, or a title beside its version."""
    rows = [filled(row) for row in table.rows]
    if len(rows) == 1 and len(rows[0]) == 2 and len(rows[0][0].text) > 5 and not is_corner(rows[0][0].text):
        return [Note(cell) for cell in rows[0]]
    pairs = [row for row in rows if len(row) == 2]
    keyed = share([len(key.text) <= 5 and len(meaning.text) > len(key.text) for key, meaning in pairs])
    if keyed < 0.6 or any(len(row) > 2 for row in rows) or "other" in heading(rows[0][0].text).tags:
        return []
    return [Note(as_legend_line(row)) for row in rows]


def keys_in_headings(blocks: Blocks) -> list[str]:
    """The legend lines of headings such as "Cost (0 = impassable)"."""
    rows = [row for block in blocks if isinstance(block, Grid) for row in block.rows[:5]]
    return [line for row in rows for cell in row for line in KEY_IN_HEADING.findall(cell.text)]
