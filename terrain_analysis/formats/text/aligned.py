"""Find the tables among lines that are only lined up, and make their rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from terrain_analysis.formats.document import Grid
from terrain_analysis.formats.placing import Box, Boxes, place
from terrain_analysis.formats.text.columns import (
    MOST_COLUMNS,
    Column,
    Line,
    Placed,
    Word,
    find_columns,
    is_centred,
    overlapped,
    place_line,
    text_of,
)
from terrain_analysis.formats.text.spreading import spread

CHARACTER = 0.6
"""The width in ems of a typewriter's character."""
_MOST_LINES_BETWEEN = 4
_PIECE = re.compile(r"\S+(?:\s\S+)*")
_WORD = re.compile(r"\S+")
_KEY = re.compile(r"[-*•·]|\(?\w{1,2}[.)]|\d+(?:\.\d+)+\.?|\(\w\)|\[\w\]|\^\{.{1,3}\}|[*†‡]+")
_FIGURE = re.compile(r"\W?\d[\d/.,]*")
_RAISED = re.compile(r"[a-z](?:,[a-z])*")
_SHORT_VALUE = re.compile(r"[^a-z]{1,8}|\W{0,2}\d.{0,5}")


def typed_line(text: str, number: int, after_gap: bool) -> Line:
    pieces = [
        tuple(
            Word(word[0], word.start() * CHARACTER, word.end() * CHARACTER)
            for word in _WORD.finditer(text, *piece.span())
        )
        for piece in _PIECE.finditer(text)
    ]
    return mended(Line(pieces, number, after_gap))


def mended(line: Line) -> Line:
    """The gap after a bullet, a note's key or a sentence divides no cells."""
    pieces = line.pieces
    if len(pieces) == 2 and _KEY.fullmatch(text_of(pieces[0])) and len(pieces[1]) > 1:
        pieces = [pieces[0] + pieces[1]]
    if (
        len(pieces) > 1
        and len(pieces[0]) > 4
        and all(piece[-1].text.endswith((".", "!", "?", ":")) for piece in pieces[:-1])
    ):
        pieces = [tuple(word for piece in pieces for word in piece)]
    return replace(line, pieces=pieces)


def tables_among(lines: Sequence[Line]) -> Iterator[Line | tuple[list[Line], list[Column]]]:
    """Each table's lines and columns, and the other lines."""
    start = done = 0
    while start < len(lines):
        if not _is_row(lines[start]):
            start += 1
            continue
        end = _end(lines, start)
        rows = [line for line in lines[start:end] if _is_row(line)]
        columns = find_columns(rows)
        if is_table(rows, columns):
            start -= _header_apart(lines[max(done, start - 4) : start + 1], columns)
            while start > done and not lines[start].after_gap and is_head(lines[start - 1], columns):
                start -= 1
            while end < len(lines) and _is_tail(lines[end - 1], lines[end], columns):
                end += 1
            yield from lines[done:start]
            yield list(lines[start:end]), columns
            done = end
        start = end
    yield from lines[done:]


def _is_row(line: Line) -> bool:
    return 1 < len(line.pieces) <= MOST_COLUMNS


def _end(lines: Sequence[Line], start: int) -> int:
    """A table goes on past labels and blank lines for as long as its columns do."""
    last, fullest = start, lines[start]
    for number in range(start + 1, len(lines)):
        line = lines[number]
        if number - last > _MOST_LINES_BETWEEN:
            break
        if not _is_row(line):
            continue
        between = lines[last + 1 : number]
        is_broken = line.after_gap or any(other.after_gap for other in between)
        columns = [Column(piece[0].left, piece[-1].right, []) for piece in fullest.pieces]
        if any(
            len(other.pieces[0]) > 8 and len(overlapped(other.pieces[0], columns)) > 1 for other in between
        ):
            break
        if is_broken and (last > start or between) and not _resumes(lines[number : number + 4], columns):
            break
        if is_broken and between and len(line.pieces) > len(columns) + 1:
            break
        last = number
        fullest = line if len(line.pieces) > len(fullest.pieces) else fullest
    return last + 1


def _resumes(lines: Sequence[Line], columns: Sequence[Column]) -> bool:
    rows = [line for line in lines if _is_row(line)]
    return _fits(rows[0], columns) and max(len(line.pieces) for line in rows) >= len(columns) - (
        len(columns) > 3
    )


def _fits(line: Line, columns: Sequence[Column]) -> bool:
    wide = [Column(column.left - 0.5, column.right + 0.5, []) for column in columns]
    hits = [overlapped(piece, wide) for piece in line.pieces[: len(columns)]]
    return all(hits) and len({hit[0] for hit in hits}) == len(hits)


def is_table(rows: list[Line], columns: list[Column]) -> bool:
    if len(columns) < 2 or len(rows) < (2 if len(columns) > 2 else 3):
        return False
    # Prose in two columns, or stretched to the margin, has gaps too.
    short = sum(any(len(piece) < 4 for piece in line.pieces) for line in rows)
    shared = sum(len(column.members) > len(rows) / 2 for column in columns)
    return short > len(rows) / 2 and shared > 1


def is_head(line: Line, columns: Sequence[Column]) -> bool:
    """A heading over some of the columns, and not the title of them all."""
    piece = line.pieces[0]
    left, right = piece[0].left, piece[-1].right
    is_title = len(piece) > 2 and is_centred(left, right, columns[0], columns[-1])
    return len(line.pieces) == 1 and not is_title and columns[0].right < left < columns[-1].right


def _header_apart(lines: Sequence[Line], columns: Sequence[Column]) -> int:
    """How many lines are the header of rows that start with figures, where a blank line parts them."""
    *above, first = lines
    if not (first.after_gap and any(_FIGURE.fullmatch(text_of(piece)) for piece in first.pieces[1:])):
        return 0
    count = 0
    for number, line in enumerate(reversed(above), 1):
        if any(len(piece) > 4 or re.search(r"[\d=]", text_of(piece)) for piece in line.pieces):
            break
        if len(line.pieces) > 1 and any(overlapped(piece, columns[1:]) for piece in line.pieces):
            count = number
        if line.after_gap:
            break
    return count


def _is_tail(above: Line, line: Line, columns: Sequence[Column]) -> bool:
    """The line is part of the last row, in which a cell is wrapped."""
    hit = overlapped(line.pieces[0], columns)
    if len(hit) != 1 or len(line.pieces) > 1 or line.after_gap:
        return False
    return hit != [0] or runs_on(text_of(above.pieces[0]), text_of(line.pieces[0]))


def runs_on(upper: str, lower: str) -> bool:
    """A name goes on in the next line. Where nothing shows it, that line may as well be a section's label."""
    is_open = upper.endswith(("/", ",", "&")) or upper.count("(") > upper.count(")")
    is_open = is_open or (" " in upper and upper.split()[-1] in ("or", "and", "with", "of", "in"))
    return is_open or (upper[0].isupper() and bool(re.fullmatch(r"[a-z]{2}[^=:]*|\([^()]{3,}\)", lower)))


def aligned_grid(
    lines: Sequence[Line],
    columns: Sequence[Column],
    address: Callable[[int, int, int], str],
    shown: Callable[[str], str],
) -> Grid:
    """``address`` is given a cell's row, first line and column. ``shown`` makes its text ready."""
    rows: list[list[Placed]] = []
    numbers: list[int] = []
    in_body = False
    for line, cells in _whole_lines([(line, place_line(line, columns)) for line in lines]):
        if line.after_gap and rows and len(cells) == 1:
            rows.append([])
            numbers.append(line.number - 1)
        if rows and (_wraps(rows[-1], cells, line, in_body) or (not in_body and _flanks(rows[-1], cells))):
            _join(rows[-1], cells)
        else:
            rows.append(cells)
            numbers.append(line.number)
        in_body = in_body or (
            cells[0].first == 0 and any(re.match(r"\W?\d", cell.text) for cell in cells[1:])
        )
    body = next((n for n, row in enumerate(rows) if len(row) >= len(columns) - 1 and len(row) > 1), 0)
    boxes: Boxes = {}
    for index, row in enumerate(rows):
        for cell in spread(row, columns, rows[index + 1] if index < body else None):
            boxes[index, cell.first] = Box(shown(cell.text), 1, cell.last - cell.first + 1, doubt=cell.doubt)
    boxes.setdefault((0, len(columns) - 1), Box(""))
    return place(boxes, lambda row, column: address(row, numbers[row], column))


def _whole_lines(lines: list[tuple[Line, list[Placed]]]) -> Iterator[tuple[Line, list[Placed]]]:
    """Put back what a PDF's text sets half a line away: raised marks, and a name that wraps round its row."""
    at = 0
    while at < len(lines):
        (line, cells), *below = lines[at : at + 3]
        under = {cell.first: cell for cell in below[0][1]} if below else {}
        if 0 in under and all(c.first and c.first in under and _RAISED.fullmatch(c.text) for c in cells):
            for cell in cells:
                under[cell.first].text += f"^{{{cell.text}}}"
        elif len(below) == 2 and _wraps_round(lines[at : at + 3]):
            cells[0].text += "\n" + below[1][1][0].text
            yield line, [*cells, *below[0][1]]
            at += 2
        else:
            yield line, cells
        at += 1


def _wraps_round(lines: list[tuple[Line, list[Placed]]]) -> bool:
    (_, upper), (row, figures), (last, lower) = lines
    names = all(len(cells) == 1 and cells[0].last == 0 for cells in (upper, lower))
    apart = row.after_gap or last.after_gap
    return names and not apart and figures[0].first == 1 and bool(_SHORT_VALUE.fullmatch(figures[0].text))


def _wraps(above: list[Placed], cells: list[Placed], line: Line, in_body: bool) -> bool:
    if not above or line.after_gap or not in_body:
        return False
    over = {n: cell for cell in above for n in range(cell.first, cell.last + 1)}
    pairs = [(over[cell.first], cell) for cell in cells if cell.first in over]
    is_stacked = any(
        lower.first and _SHORT_VALUE.fullmatch(lower.text) and _SHORT_VALUE.fullmatch(upper.text)
        for upper, lower in pairs
    )
    if is_stacked or len(pairs) < len(cells):
        return False
    if cells[0].first == 0:
        if len(cells) > 1:
            is_prose = all(
                cell.text[0].islower() and over[cell.first].text.count(" ") > 1 for cell in cells[1:]
            )
            return is_prose and len(cells) < len(above)
        return len(above) > 1 and cells[0].last == 0 and runs_on(over[0].text, cells[0].text)
    # A row whose name was left off because it repeats fills as many columns as the row above.
    return len(cells) < len(above) - 1 or all(cell.text[0].islower() or cell.text[0] == "(" for cell in cells)


def _flanks(above: list[Placed], cells: list[Placed]) -> bool:
    """Headings two rows high stand half-way between the group headings and the row below those."""
    if len(cells) < 2 or not above or cells[0].first > 0:
        return False
    return all(cell.last < upper.first or upper.last < cell.first for upper in above for cell in cells)


def _join(row: list[Placed], cells: list[Placed]) -> None:
    for cell in cells:
        upper = next((other for other in row if other.first <= cell.last and cell.first <= other.last), None)
        if upper:
            upper.text += "\n" + cell.text
        else:
            row.append(cell)
    row.sort(key=lambda cell: cell.first)
