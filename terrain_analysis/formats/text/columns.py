"""Find the columns of text that is only lined up: a forum post, or a printed table without rules.

Distances across are in ems, so that the same rules serve both.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from terrain_analysis.formats import limits

MOST_COLUMNS = 100
_IN_LINE = 0.3
_CENTRED = 0.8


class Word(NamedTuple):
    text: str
    left: float
    right: float


Piece = tuple[Word, ...]
"""Words with no more than a space between them."""


@dataclass
class Line:
    pieces: list[Piece]
    number: int
    after_gap: bool = False
    """There is a blank line above it."""


@dataclass
class Column:
    left: float
    right: float
    members: list[Piece]


@dataclass
class Placed:
    text: str
    first: int
    last: int
    left: float
    right: float
    doubt: str | None = None


def text_of(piece: Piece) -> str:
    return " ".join(word.text for word in piece)


def overlapped(piece: Piece, columns: Sequence[Column]) -> list[int]:
    left, right = piece[0].left, piece[-1].right
    return [n for n, column in enumerate(columns) if left < column.right and column.left < right]


def find_columns(lines: Sequence[Line], known: Sequence[Column] = ()) -> list[Column]:
    """The fullest lines set the columns, and the others widen them or add what those left blank."""
    columns = [Column(column.left, column.right, list(column.members)) for column in known]
    rows = [line.pieces for line in lines if len(line.pieces) > 1]
    if not columns:
        rows.sort(key=len, reverse=True)
        rows.insert(0, _typical(rows))
    for pieces in rows:
        _learn(columns, pieces)
        limits.check_cells(len(columns) * len(lines))
        if len(columns) > MOST_COLUMNS:
            return []
    return _without_strays(columns, rows)


def _typical(rows: list[list[Piece]]) -> list[Piece]:
    """Of the fullest lines, the one most like the others, and not one that a long name pushed aside."""
    fullest = [pieces for pieces in rows if len(pieces) == len(rows[0])]
    middles = [median(_middle(piece) for piece in column) for column in zip(*fullest, strict=True)]
    return min(
        fullest, key=lambda pieces: sum(abs(_middle(p) - m) for p, m in zip(pieces, middles, strict=True))
    )


def _middle(piece: Piece) -> float:
    return (piece[0].left + piece[-1].right) / 2


def _learn(columns: list[Column], pieces: list[Piece]) -> None:
    hits = [overlapped(piece, columns) for piece in pieces]
    if _goes_in_order(pieces, hits, columns):
        for index, piece in enumerate(pieces):
            _widen(columns, index, piece)
        return
    taken = {index for hit in hits for index in hit}
    new = []
    for piece, hit in zip(pieces, hits, strict=True):
        if len(hit) == 1 and not _grazes(piece, columns[hit[0]]):
            _widen(columns, hit[0], piece)
        elif not hit:
            after = sum(column.right <= piece[0].left for column in columns)
            is_outside = after in (0, len(columns))
            near = [n for n in (after - 1, after) if 0 <= n < len(columns) and n not in taken]
            if not near or (is_outside and _distance(piece, columns[near[0]]) > 2):
                new.append(Column(piece[0].left, piece[-1].right, [piece]))
    columns += new
    columns.sort(key=lambda column: column.left)


def _goes_in_order(pieces: list[Piece], hits: list[list[int]], columns: Sequence[Column]) -> bool:
    """A full line, even if a long name has pushed it out of true."""
    if len(pieces) != len(columns):
        return False
    is_pushed = hits[0][:1] == [0] and (len(hits[0]) > 1 or all(len(hit) < 2 for hit in hits))
    astray = [n for n, hit in enumerate(hits) if hit and n not in hit]
    return not astray or (is_pushed and astray[0] == 1)


def _grazes(piece: Piece, column: Column) -> bool:
    """It only reaches into the column, as a heading over two narrow columns may."""
    return not column.left <= _middle(piece) <= column.right and not is_in_line(piece, column)


def _distance(piece: Piece, column: Column) -> float:
    return max(column.left - piece[-1].right, piece[0].left - column.right)


def _widen(columns: list[Column], index: int, piece: Piece) -> None:
    column = columns[index]
    left, right = min(column.left, piece[0].left), max(column.right, piece[-1].right)
    if (index == 0 or columns[index - 1].right < left) and (
        index + 1 == len(columns) or right < columns[index + 1].left
    ):
        column.left, column.right = left, right
        if not column.members or column.members[-1] is not piece:
            column.members.append(piece)


def _without_strays(columns: list[Column], rows: list[list[Piece]]) -> list[Column]:
    """Two spaces in one cell make no column: other lines run across the place, or none has a cell there."""
    kept = columns[:1]
    for column in columns[1:]:
        before = kept[-1]
        is_alone = len({id(piece) for piece in column.members}) == 1 and len(rows) > 3
        is_heading = any(column.members[0] is piece for piece in rows[0]) and column.left - before.right > 1.3
        crossed = is_alone and any(
            len(overlapped(piece, (before, column))) == 2 for row in rows for piece in row
        )
        is_stray = is_alone and not is_heading and (crossed or _follows_sentence(before, column))
        if is_stray or _is_second_word(before, column, rows):
            before.right = column.right
        else:
            kept.append(column)
    return kept


def _is_second_word(before: Column, column: Column, rows: list[list[Piece]]) -> bool:
    """Its few words follow a typewriter's wide space, at a place that longer names run across."""
    pairs = [pair for row in rows for pair in pairwise(row) if any(pair[1] is p for p in column.members)]
    return (
        0 < len(pairs) < len(rows) / 2
        and all(other[0].left - one[-1].right < 1.15 and other[0].text.isalpha() for one, other in pairs)
        and any(len(overlapped(row[0], (before, column))) == 2 for row in rows)
    )


def _follows_sentence(before: Column, column: Column) -> bool:
    gaps = [(column.left - piece[-1].right, piece[-1].text) for piece in before.members]
    return any(gap < 1.3 and word.endswith((".", ";", ":", ",")) for gap, word in gaps)


def place_line(line: Line, columns: Sequence[Column]) -> list[Placed]:
    pieces = line.pieces
    hits = [overlapped(piece, columns) for piece in pieces]
    if _goes_in_order(pieces, hits, columns):
        return [_placed(piece, n, n) for n, piece in enumerate(pieces)]
    if len(pieces) > 1 or len(hits[0]) > 2:
        pieces = [part for piece, hit in zip(pieces, hits, strict=True) for part in _cut(piece, hit, columns)]
        hits = [overlapped(piece, columns) for piece in pieces]
    taken = {index for hit in hits for index in hit}
    cells: list[Placed] = []
    for piece, hit in zip(pieces, hits, strict=True):
        if len(hit) == 1 and _grazes(piece, columns[hit[0]]):
            other = hit[0] + (1 if _middle(piece) > columns[hit[0]].right else -1)
            first, last = sorted((hit[0], other))
            if (
                other not in taken
                and first > 0
                and last < len(columns)
                and is_centred(piece[0].left, piece[-1].right, columns[first], columns[last])
            ):
                hit = [first, last]
        cell = _placed(piece, hit[0], hit[-1]) if hit else _between(piece, columns, taken)
        if cells and cell.first <= cells[-1].last:
            _resolve(cells, cell)
        else:
            cells.append(cell)
    return cells


def _placed(piece: Piece, first: int, last: int, doubt: str | None = None) -> Placed:
    return Placed(text_of(piece), first, last, piece[0].left, piece[-1].right, doubt)


def _resolve(cells: list[Placed], cell: Placed) -> None:
    """Two pieces claim one column."""
    before = cells[-1]
    if before.first < cell.first:
        before.last = cell.first - 1
    elif cell.last > before.last:
        cell.first = before.last + 1
    else:
        before.text, before.right = f"{before.text} {cell.text}", cell.right
        return
    cells.append(cell)


def _between(piece: Piece, columns: Sequence[Column], taken: set[int]) -> Placed:
    after = sum(column.right <= piece[0].left for column in columns)
    near = [n for n in (after - 1, after) if 0 <= n < len(columns)]
    free = [n for n in near if n not in taken] or near
    if len(free) == 2 and is_centred(piece[0].left, piece[-1].right, columns[free[0]], columns[free[1]]):
        return _placed(piece, free[0], free[1])
    nearest = min(free, key=lambda n: _distance(piece, columns[n]))
    doubt = "It stands between two columns, and was put in the nearer." if len(free) == 2 else None
    return _placed(piece, nearest, nearest, doubt)


def is_centred(left: float, right: float, first: Column, last: Column) -> bool:
    """Over the columns' text or over their middles, since the cells' own edges cannot be seen."""
    over_text = (first.left + last.right) / 2
    over_middles = (first.left + first.right + last.left + last.right) / 4
    low, high = sorted((over_text, over_middles))
    return low - _CENTRED <= (left + right) / 2 <= high + _CENTRED


def _cut(piece: Piece, hit: list[int], columns: Sequence[Column]) -> list[Piece]:
    """Cells that only a space divides, as in "Fortification 1": each part must be in line with its column."""
    if len(hit) < 2 or len(piece) < 2:
        return [piece]
    starts = [0]
    for index in hit[1:]:
        start = next((n for n, word in enumerate(piece) if word.right > columns[index].left), 0)
        if start <= starts[-1] or piece[start].text[0].islower():
            return [piece]
        starts.append(start)
    parts = [piece[start:end] for start, end in pairwise([*starts, len(piece)])]
    is_true = all(is_in_line(part, columns[index]) for part, index in zip(parts, hit, strict=True))
    return parts if is_true else [piece]


def is_in_line(piece: Piece, column: Column) -> bool:
    return any(
        abs(piece[0].left - other[0].left) < _IN_LINE
        or abs(piece[-1].right - other[-1].right) < _IN_LINE
        or abs(_middle(piece) - _middle(other)) <= _IN_LINE
        for other in column.members[:20]
    )
