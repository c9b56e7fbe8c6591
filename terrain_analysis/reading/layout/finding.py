"""Finding the tables in a document, and the lines of text between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from terrain_analysis.formats.document import Cell, Grid, Text
from terrain_analysis.reading.layout.header_lines import at_line
from terrain_analysis.reading.layout.table import BLANK, Cells, Note, Reading, Table, cells_of, filled, share
from terrain_analysis.reading.layout.words import (
    KEY_IN_HEADING,
    cell_is,
    heading,
    is_corner,
    is_section,
    is_terrain,
    mentions,
    one_line,
    placement_in,
    unit_in,
    weather_in,
)

_MOST_HEADER_ROWS = 5
DEFINITION = re.compile(r"\S{1,8} ?[=:] ?\S+ ?\S|[*†‡¹²³]|\^\{|[(\[]\w[)\]] \w")


@dataclass
class _Run:
    """Neighbouring rows with more than one cell each."""

    grid: Grid
    above: list[Note]
    rows: list[Cells] = field(default_factory=list)


def _across(cell: Cell) -> Cells:
    """Typed headings with one space between look like one over several columns, with a word for each."""
    names = cell.text.split()
    if 2 < len(names) == cell.column_span and cell.row_span == 1:
        known = share([is_terrain(name) or bool(unit_in(name)) for name in names])
        if known > 0.7 and all(name[0].isupper() for name in names):
            return [replace(cell, text=name, column_span=1) for name in names]
    return [cell] * cell.column_span


def _unmerged(grid: Grid) -> list[Cells]:
    rows = [list(row) for row in grid.rows]
    for top, row in enumerate(grid.rows):
        for left, cell in enumerate(row):
            if not cell.covered and (cell.row_span > 1 or cell.column_span > 1):
                for below in rows[top : top + cell.row_span]:
                    below.extend([BLANK] * (left + cell.column_span - len(below)))
                    below[left : left + cell.column_span] = _across(cell)
    return rows


def _without_rulers(rows: list[Cells]) -> list[Cells]:
    """A spreadsheet that is saved as a page, or printed, may keep its column letters and row numbers."""
    letters = "".join(cell.text for cell in rows[0]) if rows else ""
    if len(letters) < 2 or letters not in ascii_uppercase:
        return rows
    numbers = [row[0].text for row in rows[1:] if row and row[0].text]
    return [row[1:] for row in rows[1:]] if numbers and all(map(str.isdigit, numbers)) else rows


def _begins_a_table(cells: Cells) -> bool:
    """Whether a column that follows an empty one starts something new: a second table, or the legend."""
    said = [heading(cell.text) for cell in cells[:3]]
    if any(
        each.tags & {"terrain", "other", "title", "unit_key"} and "property" not in each.tags
        for each in said[:2]
    ):
        return not said[0].role or bool(said[0].tags & {"other", "title"})
    return share([DEFINITION.match(cell.text) is not None for cell in cells]) >= 0.5


def _panels(rows: list[Cells]) -> list[list[Cells]]:
    """The parts of a sheet that stand side by side with an empty column between them."""
    columns: dict[int, Cells] = {}
    for row in rows:
        for at, cell in enumerate(row):
            if cell.text and (at == 0 or cell is not row[at - 1]):
                columns.setdefault(at, []).append(cell)
    used = sorted(columns)
    starts = used[:1] + [at for at in used[2:] if at - 1 not in columns and _begins_a_table(columns[at])]
    ends = [*starts[1:], max(map(len, rows), default=0)]
    return [[row[start:end] for row in rows] for start, end in zip(starts, ends, strict=False)]


def _is_group_heading(row: Cells) -> bool:
    """A lone "Movement cost" over some of the columns."""
    said = heading(filled(row)[0].text)
    return not row[0].text and said.known and "title" not in said.tags and bool(said.role or said.weather)


def _stays_in(row: Cells, above: Cells) -> bool:
    """Whether a lone cell is no title or note: a terrain whose cells are blank, or a line that wrapped."""
    cell = filled(row)[0]
    text, at = cell.text, row.index(cell)
    under_text = 0 < at < len(above) and len(above[at].text) > 3
    if under_text and (text[0].islower() or above[at].text.count("(") > above[at].text.count(")")):
        return True
    if cell.column_span > 1 or not _is_label(text):
        return False
    if at == 0 and is_corner(text) and all(heading(cell.text).known for cell in filled(above)):
        return True
    if at > 0 and "/" in text and is_corner(filled(above)[0].text):
        return True
    if at == 1 and under_text:
        return not heading(text).known
    return at == 0 and is_terrain(text) and not (is_section(text) or heading(text).role or ":" in text)


def as_line(cells: Cells) -> Cell:
    """A key and its meaning, which stand in two cells, as a line of the legend."""
    key, *rest = (cell.text.strip("= ") for cell in cells)
    between = " " if key.endswith(":") or not key.isalpha() else " = "
    return replace(cells[0], text=between.join([key, *rest]))


def _is_footnote(cells: Cells, above: Cells) -> bool:
    """A key or "Notes:" with its text, straight under a wider table of names."""
    if len(cells) != 2 or len(filled(above)) < 3 or len(filled(above)[0].text) < 3:
        return False
    key, meaning = (cell.text for cell in cells)
    keyed = len(key) < 3 or (len(key) < 12 and mentions(key, "cells", "notes"))
    return keyed and len(meaning) > 5


def _is_legend(cells: Cells) -> bool:
    return all("=" in cell.text[:12] and DEFINITION.match(cell.text) for cell in cells)


def _runs(blocks: Sequence[Grid | Text]) -> Iterator[_Run | Note]:
    for block in blocks:
        if isinstance(block, Text):
            yield Note(Cell(block.text, block.source), block.heading)
            continue
        for panel in _panels(_without_rulers(_unmerged(block))):
            run = None
            for row, below in zip(panel, [*panel[1:], []], strict=True):
                cells = filled(row)
                if run and _is_footnote(cells, run.rows[-1]):
                    cells = [as_line(cells)]
                over_columns = len(cells) == 1 and len(filled(below)) > 1 and _is_group_heading(row)
                if (
                    over_columns
                    or (run and len(cells) == 1 and cells[0] in row and _stays_in(row, run.rows[-1]))
                    or (len(cells) > 1 and not _is_legend(cells))
                ):
                    if run is None:
                        yield (run := _Run(block, []))
                    run.rows.append(row)
                else:
                    run = None
                    yield from (Note(cell, sheet=block.name) for cell in cells)


def loose_lines(blocks: Sequence[Grid | Text]) -> list[Note]:
    return [item for item in _runs(blocks) if isinstance(item, Note)]


def keys_in_headings(blocks: Sequence[Grid | Text]) -> list[str]:
    """The legend lines of headings such as "Cost (0 = impassable)"."""
    rows = [row for block in blocks if isinstance(block, Grid) for row in block.rows[:_MOST_HEADER_ROWS]]
    return [line for row in rows for cell in row for line in KEY_IN_HEADING.findall(cell.text)]


def _figures(cells: Cells, reading: Reading) -> float:
    return share(
        [
            reading.is_value(cell.text)
            and not heading(cell.text).known
            and not (cell.text.isalpha() and len(cell.text) > 1 and cell.text in reading.legend.definitions)
            for cell in cells
        ]
    )


def _lists_terrains(cells: Cells) -> bool:
    if any(heading(cell.text).role and re.search(r"\d", cell.text) for cell in cells):
        return False
    return len(cells) > 2 and share([len(c.text.split()) <= 3 and is_terrain(c.text) for c in cells]) > 0.6


def _is_header(row: Cells, reading: Reading) -> bool:
    """Whether the row's own words make it a header, wherever it stands."""
    first, *rest = filled(row)
    if not rest or not any(map(str.isalpha, first.text[:20])) or (figures := _figures(rest, reading)) >= 0.5:
        return False
    said = heading(first.text)
    if is_corner(first.text):
        headed = any(heading(cell.text).known for cell in rest) or _lists_terrains(rest)
        prose = any(len(cell.text.split()) > 6 or is_terrain(cell.text) for cell in rest[:1])
        return (headed or not figures) and (not prose or _lists_terrains(rest))
    if all(reading.is_value(cell.text) for cell in rest):
        # "Other terrain" and "Normal" are heading words, but in every column they are entries.
        return False
    if (is_terrain(first.text) and not said.known) or (len(rest) == 1 and not said.known):
        return False
    return share([heading(cell.text).known for cell in rest]) > 0.6 and not figures


def _is_terrain_row(cells: Cells, figures: float) -> bool:
    """Whether a row with no figures to give it away is a terrain's, after a section label or not."""
    if any(is_corner(cell.text) for cell in cells[1:]) or heading(cells[0].text).role:
        return False
    first, second = (is_terrain(c.text) and (figures >= 0.5 or not heading(c.text).known) for c in cells[:2])
    wordy = max(len(cell.text) for cell in cells) > 30
    return first or (second and not heading(cells[1].text).role and (figures > 0 or wordy))


def _may_head(row: Cells, upper: Cells | None, reading: Reading) -> bool:
    """Whether a row at the top of a table is part of its header."""
    cells = filled(row)
    if len(cells) == 1:
        shares_out = not row[0].text and "/" in cells[0].text
        return _is_group_heading(row) or (upper is not None and (is_corner(row[0].text) or shares_out))
    figures = _figures(cells[1:], reading)
    if _is_header(row, reading) or (_lists_terrains(cells) and not figures):
        return True
    if (upper is None or not upper[0].text) and is_corner(cells[0].text) and not placement_in(cells[0].text):
        return True
    if _is_terrain_row(cells, figures):
        return False
    unnamed = not row[0].text and (cells[0].text[0].isdigit() or not reading.is_name(cells[0].text))
    if upper is None:
        return figures < 0.4 or unnamed or all(cell.header for cell in cells)
    under_corner = not row[0].text or row[0] is upper[0] or len(filled(upper)) == 1
    short = max(len(cell.text.split()) for cell in cells) <= 8
    # Figures head columns only where they divide the headings above, as "1-2 SP" and "3+ SP" do.
    divides = len(filled(upper)) <= len(cells) or any(
        cell.text and not over.text for cell, over in zip(row[1:], upper[1:], strict=True)
    )
    return under_corner and short and (figures < 0.5 or (unnamed and divides))


def _renames_columns(row: Cells, above: Cells, reading: Reading) -> bool:
    """Dry and Mud, or Up and Down, where the row above has figures: the rows below have other columns."""
    pairs = [(cell.text, over.text) for cell, over in zip(row[1:], above[1:], strict=False) if cell.text]
    return len({text for text, _ in pairs}) == len(pairs) > 1 and all(
        (unit_in(text) or weather_in(text) or cell_is(text, "kinds")) and reading.is_value(over)
        for text, over in pairs
    )


def _pieces(run: _Run, reading: Reading) -> Iterator[Table]:
    """The run, cut before each header that follows data."""
    width = max(max(at for at, cell in enumerate(row) if cell.text) for row in run.rows) + 1
    table = Table([], [], run.above, run.grid.name or "", run.grid.has_spans)
    for short in run.rows:
        row = short[:width] + [BLANK] * (width - len(short))
        repeats = bool(table.head) and [cell.text for cell in row] == [cell.text for cell in table.head[0]]
        merged_down = bool(table.body) and bool(row[0].text) and row[0] is table.body[-1][0]
        if table.body and not merged_down and (repeats or _is_header(row, reading)):
            yield table
            table = Table([], [], [], table.name, table.has_spans)
        elif table.head and table.body and _renames_columns(row, table.body[-1], reading):
            yield table
            kept = [
                next((each[at] for each in table.head[::-1] if each[at].text), BLANK) for at in range(width)
            ]
            header = [cell if cell.text else old for cell, old in zip(row, kept, strict=True)]
            table = Table([header], [], [], table.name, table.has_spans)
            continue
        upper = table.head[-1] if table.head else None
        heads = not table.body and len(table.head) < _MOST_HEADER_ROWS and _may_head(row, upper, reading)
        (table.head if heads else table.body).append(row)
    yield table


def _continues(table: Table, before: Table, reading: Reading) -> bool:
    """Whether the rows go on from the table before, after a label, a gap or the end of a page."""
    if table.head and before.body and _renames_columns(table.head[0], before.body[-1], reading):
        return False
    if not before.head or table.name != before.name or table.width > before.width + 1 or len(table.above) > 4:
        return False
    known_headings = share([heading(cell.text).known for row in table.head for cell in filled(row)[1:]])
    if known_headings > 0.3 or (table.head and _is_header(table.head[0], reading)):
        return False
    rows = [filled(row) for row in table.head + table.body]
    names = [row[0].text for row in rows]
    if share([reading.is_name(name) and len(name) > 2 for name in names]) < 0.6:
        return False
    if share([is_terrain(cell.text) for row in rows for cell in row[:2]]) >= 0.25 or not before.body:
        return table.width >= min(3, before.width - 1)
    if share([bool(unit_in(name)) for name in names]) >= 0.5:
        # Units go on only under units, or as the sub-rows of a terrain.
        over = [filled(before.body[-1])[0].text, *(note.cell.text for note in table.above[-1:])]
        return table.width == before.width and (
            bool(unit_in(over[0])) or (is_terrain(over[-1]) and len(over) > 1)
        )
    return table.width == before.width and not table.head


def _extend(before: Table, table: Table) -> list[Note]:
    """Join the rows on, and return the lines between that have become labels."""
    width = max(before.width, table.width)
    if width > before.width:
        for row in before.head + before.body:
            row.append(BLANK)
    labels = [note for note in table.above[-2:] if _is_label(note.cell.text)]
    rows = [[note.cell] for note in labels] + table.head + table.body
    before.body += [row + [BLANK] * (width - len(row)) for row in rows]
    return labels


def _is_label(text: str) -> bool:
    plain = len(text.partition("(")[0].split()) <= 7 and not text.endswith(".") and not DEFINITION.match(text)
    return (
        plain and "title" not in heading(text).tags and not re.search(r"\bpage \d|^\d+$", text, re.IGNORECASE)
    )


def _take_header(table: Table) -> list[str]:
    """The line over a table is its header, if it has as many headings with only single spaces between."""
    line = table.above[-1].cell
    headings, _ = at_line([line], 0)
    if len(headings) != table.width or not is_corner(headings[0]):
        return []
    table.head, table.above = [cells_of(line, headings)], table.above[:-1]
    return [line.source]


def _inherit(table: Table, before: Table) -> None:
    """A block that repeats only the lowest header row, or only the top one, stands under the others too."""
    if 0 < len(table.head) < len(before.head):
        lowest = [[one_line(cell.text) for cell in each.head[-1][1:]] for each in (table, before)]
        if lowest[0] == lowest[1]:
            table.head[:0] = [list(row) for row in before.head[: -len(table.head)]]
        elif len(table.head) == 1 and lowest[0] == [one_line(cell.text) for cell in before.head[0][1:]]:
            table.head += [[BLANK, *row[1:]] for row in before.head[1:]]


def find_tables(blocks: Sequence[Grid | Text], reading: Reading) -> tuple[list[Table], list[Note]]:
    """The tables, and the lines that belong to none."""
    runs: list[_Run] = []
    notes: list[Note] = []
    since = 0
    for item in _runs(blocks):
        if isinstance(item, Note):
            notes.append(replace(item, after_table=bool(runs) and since == len(notes)))
        else:
            item.above = [note for note in notes[since:] if note.sheet in (None, item.grid.name)]
            since = len(notes)
            runs.append(item)
    tables: list[Table] = []
    labels: set[str] = set()
    for table in (piece for run in runs for piece in _pieces(run, reading)):
        if tables and _continues(table, tables[-1], reading):
            labels.update(note.cell.source for note in _extend(tables[-1], table))
            continue
        if not table.head and table.above:
            labels.update(_take_header(table))
        if tables:
            _inherit(table, tables[-1])
        tables.append(table)
    return tables, [note for note in notes if note.cell.source not in labels]
