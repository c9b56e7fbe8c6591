"""Tables drawn in characters: reStructuredText grids, database listings and box drawing."""

import re
from itertools import pairwise

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Grid
from terrain_analysis.formats.placing import Box, Boxes, place
from terrain_analysis.formats.text.markup import plain

_DRAWING = dict.fromkeys(range(0x250C, 0x2571), ord("+")) | str.maketrans("─━┄┈═│┃┆┊║", "----=|||||")
_DRAWN = re.compile("[\u2500-\u2570]")
_BORDER = re.compile(r" *\+(?:[-=:]++\+)++ *")
_STROKE = re.compile(r"\+[-=:]{2,}+(?=\+)")
_FIGURE = re.compile(r"\W{0,2}\d.{0,5}|[A-Z]{1,3}")


def in_ascii(line: str) -> str:
    return line.translate(_DRAWING) if _DRAWN.search(line) else line


def boxed_table(lines: list[str], start: int, first_line: int) -> tuple[Grid | None, int]:
    """The table whose top border is this line, if any, and the line after it.

    With no table, that line is the end of what need not be tried again.
    """
    if not _BORDER.fullmatch(lines[start]):
        return None, start
    end = start + 1
    while end < len(lines) and lines[end].lstrip().startswith(("|", "+-", "+=", "+:")):
        end += 1
    drawn = [line.rstrip() for line in lines[start:end]]
    strokes = [[found.span() for found in _STROKE.finditer(line)] for line in drawn]
    walls = sorted({x for spans in strokes for span in spans for x in span})
    limits.check_cells(len(walls) * len(drawn))
    # Where a wall is out of line, the pipes still count the cells.
    if len(walls) < 3 or len(drawn) < 3 or not all(_is_true(line, set(walls)) for line in drawn):
        return None, end
    borders = [n for n, spans in enumerate(strokes) if spans]
    bands = [range(top + 1, bottom) for top, bottom in pairwise([*borders, len(drawn)]) if bottom > top + 1]
    bands = [part for band in bands for part in _tiers(drawn, band)]
    bands = [part for band in bands for part in _rows(drawn, band, walls, len(bands))]
    boxes = _boxes(drawn, bands, walls)
    return place(
        boxes, lambda row, column: f"line {first_line + start + bands[row].start}, column {column + 1}"
    ), end


def _is_true(line: str, walls: set[int]) -> bool:
    return len(line) == max(walls) + 1 and all(x in walls for x, sign in enumerate(line) if sign == "|")


def _tiers(drawn: list[str], band: range) -> list[range]:
    """A line with more walls than the one above it is a row of headings under a group's."""
    starts = [n for n in band if n == band.start or drawn[n].count("|") > drawn[n - 1].count("|")]
    return [range(top, bottom) for top, bottom in pairwise([*starts, band.stop])]


def _rows(drawn: list[str], band: range, walls: list[int], count: int) -> list[range]:
    """Where only the heading or the sections are ruled off, each line with a name and more starts a row."""
    named = [
        n for n in band if drawn[n][walls[0] + 1 : walls[1]].strip() and drawn[n][walls[1] :].strip("| ")
    ]
    figures = [n for n in named if any(_FIGURE.fullmatch(field.strip()) for field in drawn[n].split("|")[2:])]
    if len(figures) < 2 and not (count <= 2 and len(named) > 3):
        return [band]
    if count > 3 and sum(bool(_STROKE.search(line)) for line in drawn) * 3 > len(drawn):
        return [band]
    return [range(top, bottom) for top, bottom in pairwise([band.start, *named[1:], band.stop])]


def _boxes(drawn: list[str], bands: list[range], walls: list[int]) -> Boxes:
    heading_ends = next((n for n, line in enumerate(drawn[1:-1], 1) if "+==" in line), 0)
    boxes: Boxes = {}
    covered: set[tuple[int, int]] = set()
    for row, band in enumerate(bands):
        edges = [n for n, x in enumerate(walls) if drawn[band.start][x] == "|"]
        for first, beyond in pairwise(edges):
            if (row, first) in covered:
                continue
            left, right, last = walls[first] + 1, walls[beyond], row
            while last + 1 < len(bands) and _is_open(drawn, bands[last], bands[last + 1], left, right):
                last += 1
                covered.add((last, first))
            text = "\n".join(line[left:right] for line in drawn[band.start : bands[last].stop])
            boxes[row, first] = Box(plain(text), last - row + 1, beyond - first, band.start < heading_ends)
    return boxes


def _is_open(drawn: list[str], above: range, below: range, left: int, right: int) -> bool:
    return above.stop < below.start and bool(drawn[above.stop][left:right].strip("-=:+"))
