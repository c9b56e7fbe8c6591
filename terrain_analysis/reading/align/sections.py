"""Where in flattened text each table's header and body lie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from terrain_analysis.reading.align.tokens import VALUES, Line, has_cell_per_line
from terrain_analysis.reading.tables.table import share
from terrain_analysis.reading.tables.words import heading, is_section, is_terrain, is_unit, words

_CORNER_TAGS = frozenset({"terrain", "generic", "connector", "qualifier"})
_MOST_HEADER_LINES = 60
_MOSTLY = 0.6


@dataclass(frozen=True)
class Section:
    start: int
    end: int
    header: Sequence[Line]
    body: Sequence[Line]
    cell_per_line: bool
    across: bool
    """The header lists the terrains."""
    names_last: bool


@lru_cache(maxsize=8192)
def _tags(text: str) -> tuple[str, ...]:
    """The tag of each word or phrase; "word" for one that headings are not made of."""
    return tuple("unit" if w.tag == "word" and is_unit(w.text) else w.tag for w in words(text[:300]))


def _known(line: Line) -> float:
    return share(tag != "word" for tag in _tags(line.cell.text))


def _has_figures(line: Line) -> bool:
    return any(token.kind == "figure" for token in line.tokens)


def _is_title(line: Line) -> bool:
    short = len(line.tokens) < 12 and line.tokens[0].kind != "link"
    return short and "title" in _tags(line.cell.text) and all(t.kind != "figure" for t in line.tokens[1:])


def _is_sentence(line: Line) -> bool:
    text = line.cell.text
    return line.is_note or " = " in text or (text.endswith(".") and len(line.tokens) > 3 and _known(line) < 1)


def _is_label(line: Line) -> bool:
    """Hexsides, or Other terrain."""
    said = heading(line.cell.text)
    plain = "terrain" in said.tags and not (said.role or said.weather)
    return plain and len(line.tokens) < 3 and is_section(line.cell.text)


def _is_headings(line: Line) -> bool:
    return _known(line) >= _MOSTLY and not line.values and not _is_sentence(line)


class _RowPerLine:
    """Text in which each row, and each row of the header, begins a line."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines

    def has_corner(self, at: int) -> bool:
        line = self.lines[at]
        if _is_title(line) or _is_sentence(line):
            return False
        first, *others = ("terrain" in _tags(word) for word in line.cell.text.split()[:3])
        if first or _tags(line.cell.text)[:1] == ("terrain",):
            # "Hexes Clear 1 1" is a row after its section's label.
            return not (line.values and line.is_named and _known(line) < _MOSTLY)
        return any(others) and _is_headings(line) and not line.tokens[0].is_terrain

    def lists_terrains(self, at: int) -> bool:
        line = self.lines[at]
        return (
            not line.values and len(line.tokens) > 2 and share(t.is_terrain for t in line.tokens) >= _MOSTLY
        )

    def looks_like_row(self, at: int) -> bool:
        line, after = self.lines[at], self.lines[at + 1 : at + 2]
        if after and not line.is_named and len(after[0].tokens) > 2 and _is_headings(after[0]):
            return False
        figures = sum(t.kind == "figure" or (t.kind == "symbol" and len(t.text) > 1) for t in line.tokens)
        if figures * 4 >= len(line.tokens) or (figures and line.is_named and not _is_sentence(line)):
            return _known(line) < 1
        if not after or self.lists_terrains(at):
            return False
        over_values = after[0].tokens[0].kind in VALUES and not after[0].is_note and len(line.tokens) < 8
        return (line.tokens[0].is_terrain and _known(line) < _MOSTLY) or (over_values and line.is_named)

    def may_be_heading(self, at: int, first_row: int) -> bool:
        """Where there is no corner to go by."""
        line = self.lines[at]
        has_role = at == first_row - 1 and any(heading(token.text).role for token in line.tokens)
        return _known(line) >= 0.5 or has_role or self.lists_terrains(at)

    def belongs_to_body(self, at: int, first_row: int) -> bool:
        return _is_label(self.lines[at])

    def begins_header(self, at: int) -> bool:
        line = self.lines[at]
        if not _is_headings(line):
            return False
        if self.has_corner(at):
            return not (_is_label(line) or _CORNER_TAGS.issuperset(_tags(line.cell.text)))
        return _known(line) == 1 and _tags(line.cell.text).count("unit") > 1 and not line.tokens[0].lower


class _CellPerLine(_RowPerLine):
    def has_corner(self, at: int) -> bool:
        line = self.lines[at]
        if line.cell.text.count(" ") > 2 and _known(line) >= _MOSTLY:
            # The header may be on one line although the cells are not.
            return super().has_corner(at)
        said = heading(line.cell.text.partition("/")[0])
        plain = said.known and not (
            said.label or said.weather or said.tags & {"movement", "weak_combat", "title"}
        )
        return plain and "terrain" in said.tags

    def lists_terrains(self, at: int) -> bool:
        line = self.lines[at]
        return len(line.tokens) < 6 and is_terrain(line.cell.text) and not (line.values or _is_sentence(line))

    def looks_like_row(self, at: int) -> bool:
        if at + 1 == len(self.lines) or self.lines[at + 1].is_note:
            return False
        line, after = self.lines[at : at + 2]
        under_terrains = at > 1 and any(map(self.lists_terrains, (at - 1, at - 2)))
        if after.tokens[0].kind in VALUES and line.tokens[0].kind not in VALUES and len(line.tokens) < 8:
            # A heading starts a row only under terrains, and a lone letter may be the initial of a unit.
            in_header = (
                _known(line) == 1
                or heading(line.cell.text).role
                or len(after.cell.text) == 1 == after.cell.text.isalpha()
            )
            return line.is_named or under_terrains or not in_header
        alone = self.lists_terrains(at) and not (under_terrains or self.lists_terrains(at + 1))
        return alone and (_known(after) < 1 or (_known(line) < 1 and len(after.tokens) > 1))

    def may_be_heading(self, at: int, first_row: int) -> bool:
        line = self.lines[at]
        short = len(line.tokens) < 3 and not _has_figures(line)
        return _known(line) >= 0.5 or short or self.lists_terrains(at)

    def belongs_to_body(self, at: int, first_row: int) -> bool:
        """A label, a name before a column of words, or an entry of a column before the names."""
        line = self.lines[at]
        recurs = sum(each.tokens == line.tokens for each in self.lines[first_row : first_row + 25]) > 1
        entry = line.values > 0 and len(line.cell.text) > 1 and _known(line) < 1
        return _is_label(line) or recurs or entry or (self.lists_terrains(at) and _known(line) < 1)

    def begins_header(self, at: int) -> bool:
        run = self.lines[at : at + 4]
        headings = [_is_headings(each) and not (each.is_named and len(each.tokens) == 1) for each in run]
        if self.has_corner(at):
            return headings[1:2] == [True]
        return len(run) == 4 and all(headings[:3]) and not (run[3].values or self.lines[at - 1].is_named)


def _starts_row(text: _RowPerLine, at: int) -> bool:
    line = text.lines[at]
    over_header = at + 1 < len(text.lines) and text.has_corner(at + 1) and not _is_label(text.lines[at + 1])
    return not (
        line.is_note or over_header or _is_title(line) or text.has_corner(at)
    ) and text.looks_like_row(at)


def _header_start(text: _RowPerLine, since: int, first_row: int) -> int:
    lines, top = text.lines, first_row
    while top > max(since, first_row - _MOST_HEADER_LINES) and not (
        _is_title(lines[top - 1]) or _is_sentence(lines[top - 1])
    ):
        top -= 1
    # A corner word straight over the rows is the label of a section.
    corners = [
        at
        for at in range(top, first_row)
        if text.has_corner(at) and not (at == first_row - 1 and _is_label(lines[at]))
    ]
    if not corners:
        start = first_row
        while start > top and text.may_be_heading(start - 1, first_row):
            start -= 1
            if len(lines[start].tokens) > 2 and text.lists_terrains(start):
                break
        return start
    start = above = corners[-1]
    while (
        above > top and _known(lines[above - 1]) >= 0.5 and "terrain" not in _tags(lines[above - 1].cell.text)
    ):
        above -= 1
    # One heading over the corner is a title, and several are the headings of groups.
    tags = [tag for line in lines[above:start] for tag in _tags(line.cell.text)]
    if {"movement", "combat"} <= set(tags) or tags.count("weather") > 1:
        return above if "connector" not in tags or start - above > 1 or tags.count("connector") > 1 else start
    return start - (isinstance(text, _CellPerLine) and tags[-1:] in (["units"], ["unit_key"]))


def _ends_table(text: _RowPerLine, at: int) -> bool:
    """Whether another table's title or header begins here."""
    line = text.lines[at]
    if _is_sentence(line) or line.tokens[0].lower:
        return text.has_corner(at) and text.begins_header(at)
    # A results table begins with Die or Roll, and has no words.
    of_dice = (
        _tags(line.cell.text)[:1] == ("other",)
        and line.cell.text[0].isalpha()
        and all(t.kind == "figure" or t.text.istitle() for t in line.tokens)
    )
    return of_dice or (_is_title(line) and not line.tokens[-1].lower) or text.begins_header(at)


def sections(lines: Sequence[Line]) -> Iterator[Section]:
    by_cell = has_cell_per_line(lines)
    text, since = _CellPerLine(lines) if by_cell else _RowPerLine(lines), 0
    while (first := next((at for at in range(since, len(lines)) if _starts_row(text, at)), None)) is not None:
        start = _header_start(text, since, first)
        named = [
            token.is_terrain and token.kind != "unit" for line in lines[start:first] for token in line.tokens
        ]
        across = sum(named) > 2 and share(named) >= 0.5
        names_last = across and (
            text.lists_terrains(first) if by_cell else lines[first].tokens[0].kind in VALUES
        )
        first += names_last and by_cell
        while first - 1 > start and not across and text.belongs_to_body(first - 1, first):
            first -= 1
        # A header of terrains has no corner word to know it by, but its last line comes again.
        size, last = first - start, lines[first - 1].tokens
        again = (
            at for at in range(first + 2, len(lines) - size) if across and lines[at + size - 1].tokens == last
        )
        ends = (at for at in range(first + 2, len(lines)) if _ends_table(text, at))
        since = min(next(again, len(lines)), next(ends, len(lines)))
        yield Section(start, since, lines[start:first], lines[first:since], by_cell, across, names_last)
