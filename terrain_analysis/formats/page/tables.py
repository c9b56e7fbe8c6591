"""Tell which of a panel's lines make a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from terrain_analysis.formats.page.sheet import Edge, PhraseLine, Sheet, middle_of, size_of
from terrain_analysis.formats.text.aligned import is_head, is_table, mended, runs_on
from terrain_analysis.formats.text.columns import Column, Line, find_columns, is_in_line, overlapped

_MOST_LINES_BETWEEN = 4
_TITLE_SIZE = 1.2
_LEADING = 1.6


def as_line(line: PhraseLine) -> Line:
    return Line([phrase.words for phrase in line], 0)


def _with_touching(lines: Sequence[PhraseLine]) -> list[PhraseLine]:
    """A cell centred beside a wrapped one stands half a line off, and counts with the lines it touches."""
    whole = []
    for number, line in enumerate(lines):
        phrases = list(line)
        for other in lines[max(0, number - 1) : number + 2]:
            if abs(middle_of(other) - middle_of(line)) < 0.8 * size_of(line):
                phrases += [p for p in other if all(p.right < q.left or q.right < p.left for q in phrases)]
        whole.append(sorted(phrases, key=lambda phrase: phrase.left))
    return whole


def columns_of(lines: Sequence[PhraseLine], known: Sequence[Column] = ()) -> list[Column]:
    whole = [as_line(line) for line in _with_touching(lines)]
    return find_columns(whole, known) if known or any(len(line.pieces) > 1 for line in whole) else []


def tables_among(
    sheet: Sheet, lines: list[PhraseLine], known: Sequence[Column] = ()
) -> Iterator[tuple[list[PhraseLine], list[Column], bool]]:
    """Runs of lines, with their columns if they are a table, and whether it goes on in the ``known`` ones."""
    sheet = replace(sheet, down=[edge for edge in sheet.down if _is_inner(edge, lines)])
    done = 0
    for start, end in _runs(sheet, lines):
        start = max(start, done)
        continues = bool(known) and _aligned_share(lines[start:end], known) > 0.9
        columns = columns_of(lines[start:end], known if continues else ())
        rows = [as_line(line) for line in _with_touching(lines[start:end]) if len(line) > 1]
        is_ruled = len(columns) > 1 and any(_share_rule(sheet, *pair) for pair in pairwise(lines[start:end]))
        if not (is_ruled or continues or is_table(rows, columns)):
            continue
        while start > done and _is_above(sheet, lines[start - 1], lines[start], columns):
            start -= 1
        while end < len(lines) and _is_below(sheet, lines[end - 1], lines[end], columns):
            end += 1
        yield lines[done:start], [], False
        yield lines[start:end], columns, continues
        known, done = (), end
    yield lines[done:], [], False


def _is_row(line: PhraseLine) -> bool:
    return len(mended(as_line(line)).pieces) > 1


def _runs(sheet: Sheet, lines: list[PhraseLine]) -> list[tuple[int, int]]:
    """Cut at every label and wide gap, then join the parts that have the same columns."""
    rows = [number for number, line in enumerate(_with_touching(lines)) if _is_row(line)]
    steps = [middle_of(lower) - middle_of(upper) for upper, lower in pairwise(lines)]
    parts: list[tuple[int, int]] = []
    for n in rows:
        usual = median(steps[max(0, n - 4) : n + 3] or [0])
        if parts and parts[-1][1] == n and steps[n - 1] < max(1.5 * usual, 1.2 * _LEADING):
            parts[-1] = parts[-1][0], n + 1
        else:
            parts.append((n, n + 1))
    runs = parts[:1]
    for start, end in parts[1:]:
        first, last = runs[-1]
        if _goes_on(sheet, lines[first:last], lines[last:start], lines[start:end]):
            runs[-1] = first, end
        else:
            runs.append((start, end))
    return runs


def _goes_on(
    sheet: Sheet, upper: list[PhraseLine], between: list[PhraseLine], lower: list[PhraseLine]
) -> bool:
    if all(_share_rule(sheet, *pair) for pair in pairwise([upper[-1], *between, lower[0]])):
        return True
    above, below = columns_of(upper[-30:]), columns_of(lower[:30])
    labels = [line for line in between if overlapped(line[0].words, above)[:1] == [0]]
    is_titled = any(size_of(line) > _TITLE_SIZE * size_of(lower[0]) for line in between)
    is_prose = any(len(line[0].words) > 8 and len(overlapped(line[0].words, above)) > 1 for line in labels)
    is_banded = _share_bands(sheet, upper[-1], lower[0])
    if not is_banded and (is_prose or len(labels) > _MOST_LINES_BETWEEN):
        return False
    is_header = len(upper) < 4 and not labels and not any(p.text[0].isdigit() for ln in upper for p in ln)
    widest = max(middle_of(b) - middle_of(a) for a, b in pairwise([upper[-1], *between, lower[0]]))
    has_figures = any(character.isdigit() for phrase in lower[0] for character in phrase.text)
    if is_header and (is_banded or widest < (5 if has_figures else 2.6)):
        return _apart_share(upper, below) > 0.7 or _apart_share(lower, above) > 0.7
    if (is_titled or labels) and len(lower) > 2 and len(upper) > 2 and abs(len(above) - len(below)) > 1:
        return False
    share = _apart_share if is_banded and not is_titled else _aligned_share
    return share(lower, above) > 0.7 or (not labels and share(upper, below) > 0.7)


def _apart_share(lines: Sequence[PhraseLine], columns: Sequence[Column]) -> float:
    """How many phrases have a column to themselves."""
    wide = [Column(column.left - 0.5, column.right + 0.5, []) for column in columns]
    own = sum(len({hit[0] for p in line if (hit := overlapped(p.words, wide))}) for line in lines)
    return own / sum(map(len, lines))


def _aligned_share(lines: Sequence[PhraseLine], columns: Sequence[Column]) -> float:
    """How many phrases are in line with a column. One that spans columns says nothing."""
    hits = [(phrase.words, overlapped(phrase.words, columns)) for line in lines for phrase in line]
    votes = [bool(hit) and is_in_line(words, columns[hit[0]]) for words, hit in hits if len(hit) < 2]
    return sum(votes) / len(votes) if 2 * len(votes) >= len(hits) > 0 else 0


def _is_inner(edge: Edge, lines: Sequence[PhraseLine]) -> bool:
    """It parts columns, as the side of a frame does not."""
    beside = [line for line in lines if edge.covers(line[0].middle)]
    left, right = (
        sum(ln[0].right < edge.at + 0.3 for ln in beside),
        sum(ln[-1].left > edge.at - 0.3 for ln in beside),
    )
    return min(left, right) > 1


def _share_rule(sheet: Sheet, upper: PhraseLine, lower: PhraseLine) -> bool:
    top, bottom = middle_of(upper), middle_of(lower)
    return any(edge.covers(top) and edge.covers(bottom) for edge in sheet.down)


def _share_bands(sheet: Sheet, upper: PhraseLine, lower: PhraseLine) -> bool:
    """An edge lies between the two lines, and another of its length above or below them."""
    top, bottom = middle_of(upper), middle_of(lower)
    edges = [edge for edge in sheet.across if all(edge.covers(p.centre) for p in upper + lower)]
    return any(
        any(not top < other.at < bottom for other in alike)
        for edge in edges
        if top < edge.at < bottom
        for alike in [[e for e in edges if abs(e.start - edge.start) + abs(e.end - edge.end) < 1]]
    )


def _same_cell_row(sheet: Sheet, upper: PhraseLine, lower: PhraseLine) -> bool:
    top, bottom = middle_of(upper), middle_of(lower)
    centres = [phrase.centre for phrase in min(upper, lower, key=len)]
    is_parted = any(top < edge.at < bottom and all(map(edge.covers, centres)) for edge in sheet.across)
    return not is_parted and bottom - top < _LEADING * size_of(upper + lower)


def _is_above(sheet: Sheet, line: PhraseLine, first: PhraseLine, columns: Sequence[Column]) -> bool:
    """A heading over some of the columns, or the first line of a wrapped one."""
    step = (middle_of(first) - middle_of(line)) / size_of(first)
    if step < 0.8 or _share_rule(sheet, line, first):
        return True
    if size_of(line) > _TITLE_SIZE * size_of(first) or step > 2.6:
        return False
    is_wrapped = len(line) == 1 and overlapped(line[0].words, columns) == [0] and step < 1.3
    is_group = all(is_head(as_line([phrase]), columns) for phrase in line)
    return is_group or (is_wrapped and len(line[0].words) < 3)


def _is_below(sheet: Sheet, last: PhraseLine, line: PhraseLine, columns: Sequence[Column]) -> bool:
    """The rest of a wrapped cell."""
    if _share_rule(sheet, last, line):
        return True
    hit = overlapped(line[0].words, columns)
    if len(hit) > 1 or _is_row(line) or not _same_cell_row(sheet, last, line):
        return False
    middle = middle_of(line)
    is_closed = any(0 < edge.at - middle < 3 and edge.covers(line[0].centre) for edge in sheet.across)
    is_tight = middle - middle_of(last) < 1.25 * line[0].size and len(line[0].words) < 4
    return hit != [0] or is_closed or is_tight or runs_on(last[0].text, line[0].text)
