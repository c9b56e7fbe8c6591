"""Flattened text with a cell on each line."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from itertools import pairwise, takewhile

from terrain_analysis.formats.document import Cell
from terrain_analysis.reading.layout import header_lines
from terrain_analysis.reading.layout.table import (
    COST,
    Cells,
    Found,
    Reading,
    cells_of,
    guessed_header,
    share,
    short_row,
    unplaced,
)
from terrain_analysis.reading.layout.words import cell_is, heading, is_corner, is_section, is_terrain, is_unit

_MOST_COLUMNS = 30
_WIDTHS_TRIED = 4
_LONG_CELL = 8
_NOTE = re.compile(r"[*†‡]+ ?\w{2}|\S{1,6} = |\d\.(?: [A-Z]|$)|\(\w\) \w|Notes?:|Page \d|\^\{|[¹²³]")
_NUMBERED = re.compile(r"\d\d?\. [A-Z][^.]{2,24}")
_EFFECT = re.compile(r"[+−]\s?\d|^(?:As|Per|See|Same|No|Not|Use|Only|Must|May) ")


def _is_numbered(text: str) -> bool:
    return _NUMBERED.fullmatch(text) is not None and is_terrain(text)


def _is_name(text: str, reading: Reading) -> bool:
    if _is_numbered(text):
        return True
    if len(text.partition("(")[0].split()) > 6 or text.endswith((".", ",", "-")) or not text[0].isupper():
        return False
    said = heading(text)
    about_effects = (said.role and not is_terrain(text)) or said.tags & {"movement", "combat", "title"}
    if about_effects or (said.known and not is_terrain(text)) or cell_is(text.partition("/")[0], "answers"):
        return False
    return reading.is_name(text) and not _EFFECT.search(text)


def _unwrapped(lines: Cells, count: int, reading: Reading) -> Cells:
    """Put a row's wrapped lines and raised footnote numbers back into their cells."""
    cells: Cells = []
    for line in lines:
        last = cells[-1].text if cells else ""
        wordy = " " in last and not reading.is_value(line.text)
        wraps = line.text[0].islower() and (wordy or (last.isalpha() and heading(last).role is not None))
        wraps = wraps or (
            line.text[0].islower() and last.isalpha() and reading.is_value(f"{last} {line.text}")
        )
        if cells and re.fullmatch("[a-h]", line.text):
            cells[-1] = replace(cells[-1], text=f"{last}^{{{line.text}}}")
        elif wraps or last.endswith((",", ";")) or (last.endswith(".") and line.text.endswith(".")):
            text = last[:-1] + line.text if re.search("[a-z]-$", last) else f"{last} {line.text}"
            cells[-1] = replace(cells[-1], text=text)
        else:
            cells.append(line)
    digits = [at for at in range(1, len(cells)) if re.fullmatch("[1-9]", cells[at].text)]
    after_words = [at for at in digits if cells[at - 1].text.isalpha()]
    after_figures = [at for at in digits if not COST.fullmatch(cells[at - 1].text) or at in after_words]
    raised = next((each for each in (after_words, after_figures) if len(cells) - len(each) == count), [])
    for at in reversed(raised):
        mark = cells.pop(at)
        doubt = (
            f"The lone {mark.text} at {mark.source} was read as a footnote mark. "
            "Put tabs between the cells to be sure."
        )
        cells[at - 1] = replace(cells[at - 1], text=f"{cells[at - 1].text}^{{{mark.text}}}", doubt=doubt)
        if cells[at:] and cells[at].text.isdigit():
            # Of two digits in a row, either may be the mark.
            cells[at] = replace(cells[at], doubt=doubt)
    return cells


def _rows(lines: Cells, width: int, reading: Reading) -> tuple[int, list[Cells]]:
    """How well the lines from one name to the next make a row, and that row with any label after it."""
    name, *cells = lines
    label = (
        [[cells.pop()]]
        if len(cells) >= width and is_section(cells[-1].text) and not reading.is_value(cells[-1].text)
        else []
    )
    if len(cells) >= width:
        cells = _unwrapped(cells, width - 1, reading)
    if not cells:
        return -1, [[name]]
    if 1 < len(cells) == width - 2 and all(COST.fullmatch(cell.text) for cell in cells):
        return 1, [short_row(name, cells, width - 1), *label]
    if len(cells) != width - 1:
        text = " ".join(cell.text for cell in cells)
        return -1, [unplaced(name, text, name.source, width - 1), *label]
    credible = is_terrain(name.text) or any(reading.is_value(cell.text) for cell in cells)
    return (3 if credible else -1), [[name, *cells], *label]


def _body(lines: Cells, starts: list[int], width: int, reading: Reading) -> tuple[int, Found]:
    """The best chain of rows, and its merit. A row never runs over a known terrain's name or a note."""
    stops = [at for at, line in enumerate(lines) if _NOTE.match(line.text) and not _is_numbered(line.text)]
    stops.append(len(lines))
    best: dict[int, tuple[int, int, list[Cells], bool]] = {}
    for index, at in reversed(list(enumerate(starts))):
        stop = stops[bisect_right(stops, at)]
        ends = []
        for following in starts[index + 1 : index + 1 + width]:
            if following < min(stop, at + 4 * width):
                ends.append(following)
            if is_terrain(lines[following].text):
                stop = min(stop, following)
                break
        choices = []
        for end, goes_on in [*((end, True) for end in ends), (min(at + width, stop), False)]:
            merit, rows = _rows(lines[at:end], width, reading)
            # A known terrain is worth listing even where its cells do not fit.
            merit += 2 * (merit < 0 and is_terrain(lines[at].text)) + (best[end][0] if goes_on else 0)
            choices.append((merit, end, rows, goes_on))
        best[at] = max(choices, key=lambda choice: choice[0])
    first = at = max(starts, key=lambda start: best[start][0])
    body, goes_on = [], True
    while goes_on:
        _, at, rows, goes_on = best[at]
        body += rows
    return best[first][0], Found(first, at, [*map(_before_bare_name, body, [*body[1:], []])])


def _before_bare_name(row: Cells, below: Cells) -> Cells:
    """A long cell before a terrain that has no cells may hold that terrain's too."""
    last = row[-1]
    if len(below) != 1 or not is_terrain(below[0].text) or len(last.text.split()) < _LONG_CELL or last.doubt:
        return row
    doubt = (
        f"{below[0].text} ({below[0].source}) has no cells, so the long line at {last.source} may be several "
        "cells run together. Put each beside its terrain, after a tab."
    )
    return [*row[:-1], replace(last, doubt=doubt)]


def _is_out_of_step(headings: list[str]) -> bool:
    """Name or ID among the headings shows that the lines only happen to be as many as the columns."""
    return any(heading(text).tags == {"generic"} for text in headings[:4])


def _header(line: Cell, corner: str, texts: list[str], width: int) -> Cells:
    """The header's row from the lines between the corner and the first name, or none."""
    roles = [text for text in texts if heading(text).role and "subject" not in heading(text).tags]
    lower = [text for text in texts if text not in roles]
    spread = header_lines.spread(roles, lower) if texts[0] in roles else []
    known = all(heading(text).known for text in lower)
    joined = header_lines.joined(texts)
    readings = [
        (texts, not _is_out_of_step(texts)),
        (header_lines.stacked(texts), True),
        (spread if known else [], True),
        (joined, not any(is_unit(text) and "/" not in text for text in texts)),
        (spread, False),
        (header_lines.split(texts[0]) if len(texts) == 1 else [], True),
    ]
    for headings, sure in readings:
        if len(headings) == width - 1:
            return (cells_of if sure else guessed_header)(line, [corner, *headings])
    return []


def _with_header(lines: Cells, body: Found, width: int) -> Found | None:
    """None where there are headings that do not fit the rows."""
    top = [cell.text for cell in body.rows[0]]
    if _is_out_of_step(top[1:]):
        body = replace(body, rows=[guessed_header(body.rows[0][0], top), *body.rows[1:]])
    over = lines[max(0, body.start - 4 * width) : body.start]
    if over and is_corner(over[0].text):
        corner, over = over[0].text, over[1:]
    else:
        corner, over = "", over[1 - width :]
        if (
            share([heading(line.text).known and "title" not in heading(line.text).tags for line in over])
            < 0.5
        ):
            return body
    label = [[over.pop()]] if len(over) >= width and is_section(over[-1].text) else []
    if not over:
        return body
    start = body.start - len(over) - len(label) - bool(corner)
    header = _header(lines[start], corner, [line.text for line in over], width)
    return Found(start, body.end, [header, *label, *body.rows]) if header else None


def _by_columns(lines: Cells, reading: Reading) -> Found | None:
    """Text copied a column at a time: all the names, then each heading with all its cells."""
    if not lines or not is_corner(lines[0].text):
        return None
    height = 1 + len(list(takewhile(lambda line: _is_name(line.text, reading), lines[1:])))
    columns = [lines[:height]]
    for start in range(height, len(lines) - height + 1, height):
        top = lines[start].text
        if reading.is_value(top) or not (heading(top).known or heading(top).role):
            break
        columns.append(lines[start : start + height])
    end = height * len(columns)
    # A blank cell leaves no line, and would put every later cell in the wrong row.
    even = not any(heading(cell.text).known and not reading.is_value(cell.text) for cell in columns[-1][-1:])
    if height < 4 or len(columns) < 2 or not even or any(reading.is_value(c.text) for c in lines[end:][:1]):
        return None
    return Found(0, end, [list(row) for row in zip(*columns, strict=True)])


def _whole_names(lines: Cells) -> tuple[Cells, list[int]]:
    """The lines with wrapped names joined, and where each stood, and the end."""
    joined: Cells = []
    places = []
    for at, line in enumerate(lines):
        if joined and re.search("[a-z]-$", joined[-1].text) and line.text[0].isalpha():
            # A hyphen before a capital is part of the word, as in Non-Mech.
            start = joined[-1].text.removesuffix("-" * line.text[0].islower())
            joined[-1] = replace(joined[-1], text=start + line.text)
        elif joined and header_lines.is_one_name(joined[-1].text, line.text) and line.text[0].isupper():
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
            places.append(at)
    return joined, [*places, len(lines)]


def _best_table(lines: Cells, reading: Reading) -> Found | None:
    tables = [_by_columns(lines, reading), _table(lines, reading)]
    joined, places = _whole_names(lines)
    if len(joined) < len(lines) and (table := _table(joined, reading)):
        tables.insert(1, Found(places[table.start], places[table.end], table.rows))
    return max(filter(None, tables), key=lambda table: table.placed, default=None)


def _table(lines: Cells, reading: Reading) -> Found | None:
    starts = [at for at, line in enumerate(lines) if _is_name(line.text, reading)]
    # Clear, with no cells after it, is what the row above does to sight.
    ends = {len(lines), *starts, *(at for at, line in enumerate(lines) if line.text.endswith("."))}
    starts = [at for at in starts if not (cell_is(lines[at].text, "sights") and at + 1 in ends)]
    # So is an Open that comes round, straight after a name.
    sights = Counter(lines[at].text for at in starts if cell_is(lines[at].text, "sights"))
    starts = [at for at in starts if not (sights[lines[at].text] > 1 and at - 1 in ends)]
    # Impassable, straight after a name, is that terrain's cost.
    starts = [at for at in starts if not (at - 1 in ends and reading.is_value(lines[at].text))]
    # A last column of words hides the width from the first count, and unknown names from the second.
    known = [at for at in starts if is_terrain(lines[at].text)]
    pairs = {*pairwise(starts), *pairwise(known)}
    gaps = Counter(later - at for at, later in sorted(pairs) if 1 < later - at <= _MOST_COLUMNS)
    tables = []
    for width, _ in gaps.most_common(_WIDTHS_TRIED):
        merit, body = _body(lines, starts, width, reading)
        if merit >= 6 and (table := _with_header(lines, body, width)):
            tables.append((merit, table))
    return max(tables, key=lambda pair: pair[0])[1] if tables else None


def find(lines: Cells, reading: Reading) -> list[Found]:
    """A table begins afresh at each heading such as "Terrain"."""
    corners = [
        at
        for at, line in enumerate(lines)
        if line.text[0].isupper()
        and is_corner(line.text)
        and not heading(line.text).tags & {"title", "movement", "combat"}
        and not (at and header_lines.is_one_name(lines[at - 1].text, line.text))
        and not any(COST.fullmatch(following.text) for following in lines[at + 1 : at + 2])
    ]
    found = []
    for start, end in pairwise([0, *corners, len(lines)]):
        if table := _best_table(lines[start:end], reading):
            found.append(Found(start + table.start, start + table.end, table.rows))
    return found
