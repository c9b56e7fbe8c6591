"""Find the tables among lines that are only lined up, and make their rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from terrain_analysis.formats.columns import (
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
from terrain_analysis.formats.document import Grid
from terrain_analysis.formats.placing import Box, Boxes, place

CHARACTER = 0.6
"""The width in ems of a typewriter's character."""
_MOST_LINES_BETWEEN = 4
_PIECE = re.compile(r"\S+(?:\s\S+)*")
_WORD = re.compile(r"\S+")
_KEY = re.compile(r"[-*•·]|\(?\w{1,2}[.)]|\d+(?:\.\d+)+\.?|\(\w\)|\[\w\]|\^\{.{1,3}\}|[*†‡]+")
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


def tables_among(
    lines: Sequence[Line], known: Sequence[Column] = ()
) -> Iterator[Line | tuple[list[Line], list[Column]]]:
    """Each table's lines and columns, and the other lines. The first table may continue in ``known`` columns."""
    start = 0
    while start < len(lines):
        if not _is_row(lines[start]):
            yield lines[start]
            start += 1
            continue
        end = _end(lines, start)
        table = list(lines[start:end])
        rows = [line for line in table if _is_row(line)]
        continues = bool(known) and all(_fits(line, known) for line in rows)
        columns = find_columns(table, known if continues else ())
        if _is_table(rows, columns, continues):
            while end < len(lines) and _is_tail(lines[end], columns):
                table.append(lines[end])
                end += 1
            yield table, columns
            known = ()
        else:
            yield from table
        start = end


def _is_row(line: Line) -> bool:
    return 1 < len(line.pieces) <= MOST_COLUMNS


def _end(lines: Sequence[Line], start: int) -> int:
    """A table goes on past labels and blank lines for as long as its columns do."""
    last, fullest = start, lines[start]
    for number in range(start + 1, len(lines)):
        line = lines[number]
        if number - last > _MOST_LINES_BETWEEN and not line.close:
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
        if is_broken and last > start and not _resumes(lines[number : number + 4], columns):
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
    hits = [overlapped(piece, wide) for piece in line.pieces]
    return all(hits) and len({hit[0] for hit in hits}) == len(hits)


def _is_table(rows: list[Line], columns: list[Column], continues: bool) -> bool:
    if len(columns) < 2 or (len(rows) < (2 if len(columns) > 2 else 3) and not continues):
        return False
    # Prose in two columns, or stretched to the margin, has gaps too.
    short = sum(any(len(piece) < 4 for piece in line.pieces) for line in rows)
    shared = sum(len(column.members) > len(rows) / 2 for column in columns)
    return short > len(rows) / 2 and shared > 1


def _is_tail(line: Line, columns: Sequence[Column]) -> bool:
    """The end of a wrapped cell in the last row."""
    hit = overlapped(line.pieces[0], columns)
    return len(hit) == 1 and not line.after_gap and (bool(line.close) or (line.close is None and hit != [0]))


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
    for line in lines:
        cells = place_line(line, columns)
        if line.after_gap and rows and len(cells) == 1:
            rows.append([])
            numbers.append(line.number - 1)
        if rows and _wraps(rows[-1], cells, line, in_body):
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
        _spread(row, columns, rows[index + 1] if index < body else None)
        for cell in row:
            boxes[index, cell.first] = Box(shown(cell.text), 1, cell.last - cell.first + 1, doubt=cell.doubt)
    boxes.setdefault((0, len(columns) - 1), Box(""))
    return place(boxes, lambda row, column: address(row, numbers[row], column))


def _wraps(above: list[Placed], cells: list[Placed], line: Line, in_body: bool) -> bool:
    if not above or line.after_gap or line.close is False:
        return False
    over = {n: cell for cell in above for n in range(cell.first, cell.last + 1)}
    pairs = [(over[cell.first], cell) for cell in cells if cell.first in over]
    if any((upper.first, upper.last) != (lower.first, lower.last) for upper, lower in pairs if not in_body):
        return False
    is_stacked = any(
        lower.first and _SHORT_VALUE.fullmatch(lower.text) and _SHORT_VALUE.fullmatch(upper.text)
        for upper, lower in pairs
    )
    if line.close:
        return not (is_stacked and 0 in over and cells[0].first == 0) and (
            in_body or len(pairs) < 2 or len(cells) <= len(above)
        )
    if not in_body or is_stacked or len(pairs) < len(cells):
        return False
    if cells[0].first == 0:
        return len(cells) < len(above) - 1 and cells[0].text[0].islower() and over[0].text[0].isupper()
    # A row whose name was left off because it repeats fills as many columns as the row above.
    return len(cells) < len(above) - 1 or all(cell.text[0].islower() or cell.text[0] == "(" for cell in cells)


def _join(row: list[Placed], cells: list[Placed]) -> None:
    for cell in cells:
        upper = next((other for other in row if other.first <= cell.last and cell.first <= other.last), None)
        if upper:
            upper.text += "\n" + cell.text
        else:
            row.append(cell)
    row.sort(key=lambda cell: cell.first)


def _spread(row: list[Placed], columns: Sequence[Column], below: list[Placed] | None) -> None:
    """Widen a heading, or words such as "Not allowed", over the empty columns that it is centred on."""
    for index, cell in enumerate(row):
        if cell.first == 0 or (below is None and not re.search(r"[^\W\d]{4}", cell.text)):
            continue
        low = row[index - 1].last + 1 if index else 1
        high = row[index + 1].first - 1 if index + 1 < len(row) else len(columns) - 1
        own = columns[cell.first]
        starts_it = abs(cell.left - own.left) < 0.1 and all(
            abs(piece[0].left - own.left) < 0.1 for piece in own.members[:9]
        )
        if starts_it:
            # Where headings stand to the left, a group runs on to the next heading.
            under = next((other.text for other in below or () if other.first == cell.first), "")
            cell.last = (
                high
                if under and not under[0].islower() and (index + 1 < len(row) or cell.first < 3)
                else cell.last
            )
            continue
        spans = [
            (first, last)
            for first in range(max(low, cell.first - 8), cell.first + 1)
            for last in range(cell.last, min(high, cell.last + 8) + 1)
            if is_centred(cell.left, cell.right, columns[first], columns[last])
        ]
        first, last = max(spans, key=lambda span: span[1] - span[0], default=(cell.first, cell.last))
        if below is None and cell.first == cell.last and first < last:
            cell.doubt = "It is centred on several columns, and was taken to hold for them all."
        cell.first, cell.last = first, last
