"""Flattened text with a cell on each line."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from terrain_analysis.formats.document import Cell
from terrain_analysis.reading.layout.finding import DEFINITION
from terrain_analysis.reading.layout.table import Cells, Found, Reading, share, unplaced
from terrain_analysis.reading.layout.words import cell_is, heading, is_section, is_terrain, is_unit

_MOST_COLUMNS = 30


def _is_name(line: Cell, reading: Reading) -> bool:
    text = line.text
    short = (
        len(text.partition("(")[0].split()) <= 6 and not text.endswith((".", ",", "-")) and text[0].isupper()
    )
    said = heading(text)
    about_effects = (said.role in ("movement", "combat") and said.strong) or (
        said.known and not is_terrain(text)
    )
    plain = (
        not about_effects and not cell_is(text.partition("/")[0], "answers") and not DEFINITION.match(text)
    )
    return (
        short
        and plain
        and reading.is_name(text)
        and not re.search(r"[+−]\s?\d|^(?:As|Per|See|Same|No|Not) ", text)
    )


def _join(first: Cell, second: Cell, between: str = " ") -> Cell:
    return replace(
        first,
        text=first.text[:-1] + second.text
        if re.search("[a-z]-$", first.text)
        else first.text + between + second.text,
    )


def _unwrapped(lines: Cells, count: int, reading: Reading) -> Cells:
    """Put a row's wrapped lines and raised footnote numbers back into their cells."""
    cells: Cells = []
    for line in lines:
        wraps = (line.text[0].islower() and not reading.is_value(line.text)) or line.text[0] == "/"
        if cells and (wraps or cells[-1].text.endswith((",", ";"))):
            cells[-1] = _join(cells[-1], line, "" if line.text[0] == "/" else " ")
        else:
            cells.append(line)
    raised = [
        at
        for at, (before, cell) in enumerate(pairwise(cells), 1)
        if re.fullmatch(r"\d", cell.text) and before.text.isalpha()
    ]
    if len(cells) - len(raised) == count:
        for at in reversed(raised):
            doubt = f"The lone {cells[at].text} at {cells[at].source} was read as a footnote mark. Put tabs between the cells to be sure."
            cells[at - 1 : at + 1] = [
                replace(cells[at - 1], text=f"{cells[at - 1].text}^{{{cells[at].text}}}", doubt=doubt)
            ]
    return cells


def _header(lines: Cells, end: int, width: int) -> Cells:
    """The headings over the first name, which may be wrapped; none if the lines there are not headings."""
    last = lines[max(0, end - width) : end]
    if (
        len(last) == width
        and not heading(last[0].text).role
        and share([heading(each.text).known for each in last]) >= 0.5
    ):
        if "terrain" in heading(last[0].text).tags or not any(
            "terrain" in heading(each.text).tags
            for each in lines[max(0, end - 4 * width) : end - width]
            if "title" not in heading(each.text).tags
        ):
            if not is_unit(last[0].text):
                return last
    corners = [
        at
        for at in range(max(0, end - 4 * width), end)
        if "terrain" in heading(lines[at].text).tags and heading(lines[at].text).known
    ]
    if not corners:
        return []
    corner, *rest = lines[corners[-1] : end]
    cells: Cells = []
    for line in rest:
        said = heading(line.text)
        starts = said.role and (
            not cells or "subject" in said.tags or said.role != heading(cells[-1].text).role
        )
        if starts or not cells:
            cells.append(line)
        else:
            cells[-1] = _join(cells[-1], line)
    if len(cells) == width - 1:
        return [corner, *cells]
    # Units or weathers listed after the headings that they stand under.
    lower = [line for line in rest if not heading(line.text).role]
    upper = [line for line in rest if heading(line.text).role]
    spread = [
        each
        for line in upper
        for each in ([_join(sub, line) for sub in lower] if heading(line.text).role == "movement" else [line])
    ]
    return [corner, *spread] if len(spread) == width - 1 else []


def _rows(lines: Cells, starts: list[int], width: int, reading: Reading) -> tuple[list[Cells], int]:
    """The rows, and the line after the last. A name is trusted where it is known, or due."""
    rows: list[Cells] = []
    known = [at for at in starts if is_terrain(lines[at].text)]
    names, upcoming = set(starts), iter([*known, len(lines)])
    at = following = starts[0]
    while at in names:
        while following <= at:
            following = next(upcoming)
        name, due = lines[at], at + width
        end = (
            due if due <= following and (due in names or due == following) else min(following, at + 4 * width)
        )
        if end not in names and end != due:
            end = next(
                (start for start in range(at + 2, end) if start in names and start >= due),
                min(due, len(lines)),
            )
        cells = lines[at + 1 : end]
        label = [cells.pop()] if len(cells) == width and is_section(cells[-1].text) else []
        if len(cells) >= width:
            cells = _unwrapped(cells, width - 1, reading)
        fits = len(cells) == width - 1
        if fits or not cells:
            rows.append([name, *cells])
        else:
            rows.append(unplaced(name, " ".join(cell.text for cell in cells), name.source, width - 1))
        rows += [label] if label else []
        at = end
    return rows, at


def find(lines: Cells, reading: Reading) -> list[Found]:
    starts = [at for at, line in enumerate(lines) if _is_name(line, reading)]
    known = [at for at in starts if is_terrain(lines[at].text)]
    anchors = (
        known
        if len(known) >= 3
        else [at for at in starts if at + 1 < len(lines) and reading.is_value(lines[at + 1].text)]
    )
    gaps = Counter(later - at for at, later in pairwise(anchors) if 1 < later - at <= _MOST_COLUMNS)
    if not gaps:
        return []
    width, seen = min(gaps.items(), key=lambda item: (-item[1], item[0]))
    first = next(at for at, later in pairwise(anchors) if later - at == width)
    # Earlier rows may have unknown names or wrapped cells.
    first = min(
        at
        for at in anchors
        if (first - at <= 4 * width
        and (at == first or not heading(lines[at].text).weather or is_terrain(lines[at].text))
        and at + 1 not in anchors)
        or at == first
    )
    while first - width in starts and not any(
        heading(line.text).known
        for line in lines[first - width + 1 : first]
        if not reading.is_value(line.text)
    ):
        first -= width
    header = _header(lines, first, width)
    rows, end = _rows(lines, [at for at in starts if at >= first], width, reading)
    if seen < 2 and not header:
        return []
    start = next((at for at in range(first) if header and lines[at].source == header[0].source), first)
    return [Found(start, end, [header, *rows] if header else rows)]
