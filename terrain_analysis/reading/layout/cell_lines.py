"""Flattened text with a cell on each line."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from terrain_analysis.reading.layout import header_lines
from terrain_analysis.reading.layout.table import Cells, Found, Reading, cells_of, share, unplaced
from terrain_analysis.reading.layout.words import cell_is, heading, is_corner, is_section, is_terrain

_MOST_COLUMNS = 30
_WIDTHS_TRIED = 4
_NOTE = re.compile(r"[*†‡]+ ?\w{2}|\S{1,6} = |\d\.(?: [A-Z]|$)|\(\w\) \w|Notes?:|Page \d|\^\{|[¹²³]")
_EFFECT = re.compile(r"[+−]\s?\d|^(?:As|Per|See|Same|No|Not|Use|Only|Must|May) ")


def _is_name(text: str, reading: Reading) -> bool:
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
        wraps = line.text[0].islower() and not reading.is_value(line.text) and " " in last
        if wraps or last.endswith((",", ";")):
            text = last[:-1] + line.text if re.search("[a-z]-$", last) else f"{last} {line.text}"
            cells[-1] = replace(cells[-1], text=text)
        else:
            cells.append(line)
    raised = [
        at
        for at in range(1, len(cells))
        if re.fullmatch(r"\d", cells[at].text) and cells[at - 1].text.isalpha()
    ]
    for at in reversed(raised) if len(cells) - len(raised) == count else []:
        mark = cells.pop(at)
        doubt = (
            f"The lone {mark.text} at {mark.source} was read as a footnote mark. "
            "Put tabs between the cells to be sure."
        )
        cells[at - 1] = replace(cells[at - 1], text=f"{cells[at - 1].text}^{{{mark.text}}}", doubt=doubt)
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
    if len(cells) != width - 1:
        text = " ".join(cell.text for cell in cells)
        return -1, [unplaced(name, text, name.source, width - 1), *label]
    credible = is_terrain(name.text) or any(reading.is_value(cell.text) for cell in cells)
    return (3 if credible else -1), [[name, *cells], *label]


def _body(lines: Cells, starts: list[int], width: int, reading: Reading) -> tuple[int, Found]:
    """The best chain of rows, and its merit. A row never runs over a known terrain's name or a note."""
    stops = [at for at, line in enumerate(lines) if _NOTE.match(line.text)] + [len(lines)]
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
    return best[first][0], Found(first, at, body)


def _headings(texts: list[str], width: int) -> list[str]:
    """``width`` - 1 headings from the lines between the corner and the first name, or none."""
    roles = [text for text in texts if heading(text).role and "subject" not in heading(text).tags]
    lower = [text for text in texts if text not in roles]
    readings = [texts, header_lines.joined(texts), header_lines.spread(roles, lower)]
    readings += [header_lines.split(texts[0])] if len(texts) == 1 else []
    return next((each for each in readings if len(each) == width - 1), [])


def _with_header(lines: Cells, body: Found, width: int) -> Found | None:
    """None where there are headings that do not fit the rows."""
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
    headings = _headings([line.text for line in over], width)
    start = body.start - len(over) - len(label) - bool(corner)
    return (
        Found(start, body.end, [cells_of(lines[start], [corner, *headings]), *label, *body.rows])
        if headings
        else None
    )


def _table(lines: Cells, reading: Reading) -> Found | None:
    starts = [at for at, line in enumerate(lines) if _is_name(line.text, reading)]
    gaps = Counter(later - at for at, later in pairwise(starts) if 1 < later - at <= _MOST_COLUMNS)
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
    ]
    found = []
    for start, end in pairwise([0, *corners, len(lines)]):
        if table := _table(lines[start:end], reading):
            found.append(Found(start + table.start, start + table.end, table.rows))
    return found
