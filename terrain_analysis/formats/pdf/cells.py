"""Find wrapped cells from the order of drawing.

Nearly every program draws a table a cell at a time. A line drawn straight after the one above it is therefore
in the same cell, which its position alone often cannot show.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from terrain_analysis.formats.pdf.words import Letter, Term, is_gap, share_line, text_of_terms

_WIDEST_LEADING = 1.55
_MOST_NAME_LINES = 6


@dataclass
class _Block:
    """Lines drawn one under another."""

    lines: list[list[Term]]
    left: float
    right: float

    @property
    def top(self) -> float:
        return _main(self.lines[0]).base

    @property
    def bottom(self) -> float:
        return _main(self.lines[-1]).base


def _main(line: list[Term]) -> Term:
    return max(line, key=lambda term: term.size)


def _block(lines: list[list[Term]]) -> _Block:
    return _Block(lines, min(line[0].left for line in lines), max(line[-1].right for line in lines))


def with_whole_cells(terms: list[Term]) -> list[Term]:
    """Each wrapped cell becomes one term, and all the cells of its row stand on one line."""
    rows = list(_rows(_blocks(terms)))
    full = [row for row in rows if len(row) > 1]
    steps = [min(b.top for b in lower[1:]) - max(b.bottom for b in upper) for upper, lower in pairwise(full)]
    pitch = min((step for step in steps if step > 0), default=0)
    result: list[Term] = []
    for row in rows:
        if len(row) > 1:
            while _starts_above_row(row, pitch):
                result += row[0].lines.pop(0)
            row[0] = _block(row[0].lines)
        if len(full) > 1 and _is_wrapped_row(row):
            result += _on_one_line(row)
        else:
            result += [term for block in row for line in block.lines for term in line]
    return result


def _blocks(terms: list[Term]) -> list[_Block]:
    pieces: list[list[Term]] = []
    for before, term in zip([None, *terms], terms, strict=False):
        if before and share_line(before, term) and before.left < term.left and not is_gap(before, term):
            pieces[-1].append(term)
        else:
            pieces.append([term])
    blocks: list[_Block] = []
    for piece in pieces:
        if blocks and _is_under(blocks[-1], piece):
            last = blocks[-1]
            last.lines.append(piece)
            last.left, last.right = min(last.left, piece[0].left), max(last.right, piece[-1].right)
        else:
            blocks.append(_block([piece]))
    return blocks


def _is_under(block: _Block, piece: list[Term]) -> bool:
    step = (_main(piece).base - block.bottom) / max(_main(piece).size, 1)
    return 0.6 < step < _WIDEST_LEADING and piece[0].left < block.right and block.left < piece[-1].right


def _rows(blocks: list[_Block]) -> Iterator[list[_Block]]:
    row: list[_Block] = []
    top = bottom = 0.0
    for block in blocks:
        slack = _main(block.lines[0]).size * 0.6
        is_beside = bool(row) and row[-1].lines[-1][-1].right < block.left
        if is_beside and block.top < bottom + slack and top - slack < block.bottom:
            row.append(block)
            top, bottom = min(top, block.top), max(bottom, block.bottom)
        else:
            yield from [row] if row else []
            row, top, bottom = [block], block.top, block.bottom
    yield from [row] if row else []


def _starts_above_row(row: list[_Block], pitch: float) -> bool:
    """A title or a section's label is drawn just before the first cell below it, too."""
    first, *others = row
    top, bottom = min(block.top for block in others), max(block.bottom for block in others)
    if len(first.lines) < 2 or first.top > top - 1:
        return False
    upper, lower = _main(first.lines[0]), _main(first.lines[1])
    if first.lines[0][-1].right > others[0].left or len(first.lines) > _MOST_NAME_LINES:
        return True
    is_centred = abs(first.top + first.bottom - top - bottom) < upper.size / 2
    return not is_centred and (lower.base - upper.base > pitch - 0.2 or upper.font != lower.font)


def _is_wrapped_row(row: list[_Block]) -> bool:
    """And not a whole table drawn a column at a time, or two columns of prose."""
    counts = [len(block.lines) for block in row]
    if len(row) < 2 or max(counts) == 1 or counts[0] > _MOST_NAME_LINES:
        return False
    return counts[0] < 4 or counts[1] != counts[0]


def _on_one_line(row: list[_Block]) -> Iterator[Term]:
    top, bottom = min(block.top for block in row), max(block.bottom for block in row)
    for block in row:
        main = _main(block.lines[0])
        letter = Letter("\n".join(map(text_of_terms, block.lines)), block.left, block.right, top, main.size)
        yield replace(
            main, letters=[letter], left=block.left, right=block.right, base=top, depth=bottom - top
        )
