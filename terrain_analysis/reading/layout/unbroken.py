"""A chart that was copied as one line, with not even a break between its rows."""

import re
from dataclasses import replace
from itertools import pairwise

from terrain_analysis.formats.document import Cell
from terrain_analysis.reading.layout.table import Cells, Reading
from terrain_analysis.reading.layout.words import cell_is, heading, is_corner, is_terrain, mentions

_SHORTEST, _LONGEST = 12, 3000
"""Words."""
_LONGEST_NAME = 4
_FEWEST_ROWS = 3
_FIGURE = re.compile(r"[-+−–x×]?[\d½⅓¼]|[-–—]$")
_NOTE = re.compile(r"(?:Notes?|Key|Legend):|[*†‡]+\w|Page$")


def _is_entry(token: str, reading: Reading) -> bool:
    return bool(_FIGURE.match(token)) or (reading.is_value(token) and not is_terrain(token))


def _is_name_word(token: str, reading: Reading) -> bool:
    if not token[0].isupper() or _is_entry(token, reading) or cell_is(token, "answers"):
        return False
    said = heading(token)
    in_names = is_terrain(token) or cell_is(token, "kinds") or mentions(token, "sections", "hexside")
    return in_names or not (said.known or said.role)


def _starts(tokens: list[str], reading: Reading) -> list[int]:
    """Where each name begins that has an entry straight after it."""
    starts: list[int] = []
    for end in range(1, len(tokens)):
        if not _is_entry(tokens[end], reading) or tokens[end + 1 : end + 2] == ["="]:
            continue
        start = end
        while start and end - start < _LONGEST_NAME and _is_name_word(tokens[start - 1], reading):
            start -= 1
        known = is_terrain(" ".join(tokens[start:end]))
        if start < end and (known or (starts and _is_entry(tokens[start - 1], reading))):
            starts.append(start)
    return starts


def broken_up(line: Cell, reading: Reading) -> Cells:
    """The line as the text before the chart, its header, its rows and the text after; or else as it is."""
    tokens = line.text.split()
    starts = _starts(tokens, reading) if _SHORTEST <= len(tokens) <= _LONGEST else []
    corners = [at for at in range(starts[0] if starts else 0) if tokens[at].istitle() or tokens[at].isupper()]
    corner = max((at for at in corners if is_corner(tokens[at])), default=None)
    if len(starts) < _FEWEST_ROWS or corner is None:
        return [line]
    notes = (
        at
        for at in range(starts[_FEWEST_ROWS - 1], len(tokens))
        if _NOTE.match(tokens[at]) or tokens[at + 1 : at + 2] == ["="]
    )
    end = next(notes, len(tokens))
    cuts = sorted({0, corner, *(start for start in starts if start < end), end, len(tokens)})
    return [
        replace(line, text=" ".join(tokens[start:stop]), source=f"{line.source}, part {number}")
        for number, (start, stop) in enumerate(pairwise(cuts), 1)
    ]
