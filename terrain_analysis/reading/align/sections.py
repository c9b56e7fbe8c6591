"""Where in flattened text each table's header and body lie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from terrain_analysis.reading.align.tokens import VALUES, Line, has_cell_per_line
from terrain_analysis.reading.tables.table import share
from terrain_analysis.reading.tables.words import heading, is_section, is_terrain, is_unit, words

_CORNER_TAGS = frozenset({"terrain", "generic", "connector", "qualifier"})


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


def _known(line: Line) -> float:
    """The share of its words that headings are made of."""
    return share(word.tag != "word" or is_unit(word.text) for word in words(line.cell.text[:300]))


def _is_title(line: Line) -> bool:
    said = heading(line.cell.text)
    return (
        "title" in said.tags
        and len(line.tokens) < 12
        and all(t.kind != "figure" for t in line.tokens[1:])
        and line.tokens[0].kind != "link"
    )


def _is_sentence(line: Line) -> bool:
    text = line.cell.text
    return line.is_note or " = " in text or (text.endswith(".") and len(line.tokens) > 3 and _known(line) < 1)


def _is_label(line: Line) -> bool:
    """Hexsides, or Other terrain."""
    said = heading(line.cell.text)
    return (
        is_section(line.cell.text)
        and "terrain" in said.tags
        and not (said.role or said.weather)
        and len(line.tokens) < 3
    )


class _Text:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines, self.by_cell = lines, has_cell_per_line(lines)

    def has_corner(self, at: int) -> bool:
        line = self.lines[at]
        if _is_title(line) or _is_sentence(line):
            return False
        if self.by_cell and (line.cell.text.count(" ") < 3 or _known(line) < 0.6):
            said = heading(line.cell.text.partition("/")[0])
            return (
                "terrain" in said.tags
                and said.known
                and not (said.label or "movement" in said.tags or "weak_combat" in said.tags)
            )
        first, *others = ("terrain" in heading(word).tags for word in line.cell.text.split()[:3])
        figures = any(token.kind == "figure" for token in line.tokens)
        if first or any(word.tag == "terrain" for word in words(line.cell.text[:100])[:1]):
            return not (
                line.values and any(token.is_terrain for token in line.tokens[:3]) and _known(line) < 0.7
            )
        return any(others) and not figures and not line.tokens[0].is_terrain and _known(line) > 0.6

    def lists_terrains(self, at: int) -> bool:
        line = self.lines[at]
        if self.by_cell:
            return (
                is_terrain(line.cell.text)
                and len(line.tokens) < 6
                and not line.values
                and not line.cell.text.endswith(".")
            )
        return not line.values and len(line.tokens) > 2 and share(t.is_terrain for t in line.tokens) >= 0.6

    def starts_row(self, at: int) -> bool:
        line, first = self.lines[at], self.lines[at].tokens[0]
        if line.is_note or self.has_corner(at) or _is_title(line):
            return False
        if at + 1 < len(self.lines) and self.has_corner(at + 1) and not _is_label(self.lines[at + 1]):
            return False
        figures = sum(t.kind == "figure" or (t.kind == "symbol" and len(t.text) > 1) for t in line.tokens)
        named = any(token.is_terrain and not token.lower for token in line.tokens[:3])
        if (
            not self.by_cell
            and figures
            and (figures * 4 >= len(line.tokens) or (named and not _is_sentence(line)))
        ):
            return _known(line) < 1
        if (
            at + 1 == len(self.lines)
            or self.lines[at + 1].is_note
            or (self.lists_terrains(at) and not self.by_cell)
        ):
            return False
        after = self.lines[at + 1]
        under_terrains = at > 1 and any(map(self.lists_terrains, (at - 1, at - 2)))
        if after.tokens[0].kind in VALUES and first.kind not in VALUES and len(line.tokens) < 8:
            # A heading starts a row only under terrains, and a lone letter may be the initial of a unit.
            initial = after.cell.text.isalpha() and len(after.cell.text) == 1
            return (
                named or under_terrains or not (_known(line) == 1 or initial or heading(line.cell.text).role)
            )
        if self.by_cell:
            alone = self.lists_terrains(at) and not self.lists_terrains(at + 1) and not under_terrains
            return alone and (_known(after) < 1 or _known(line) < 1 < len(after.tokens))
        return first.is_terrain and _known(line) < 0.7

    def header_start(self, since: int, first_row: int) -> int:
        top, lines = first_row, self.lines
        while top > max(since, first_row - 60) and not (
            _is_title(lines[top - 1]) or _is_sentence(lines[top - 1])
        ):
            top -= 1
        corners = [at for at in range(top, first_row) if self.has_corner(at)]
        # A corner word straight over the rows is the label of a section.
        corners = [at for at in corners if at < first_row - 1 or not _is_label(lines[at])]
        above = start = corners[-1] if corners else first_row
        while above > top and (
            start == first_row == above or "terrain" not in heading(lines[above - 1].cell.text).tags
        ):
            # Where there is no corner to go by, a short line may be any heading.
            tokens = lines[above - 1].tokens
            short = (
                len(tokens) < 3
                if self.by_cell
                else above == first_row and any(heading(t.text).role for t in tokens)
            )
            if _known(lines[above - 1]) < (0.9 if corners else 0.5) and (
                corners or not (short or self.lists_terrains(above - 1))
            ):
                break
            above -= 1
        # One heading over the corner is a title, and several are the headings of groups.
        text = " ".join(line.cell.text for line in lines[above:start])
        groups = [word.tag for word in words(text) if word.tag in ("movement", "combat", "weather")]
        several = (
            len(groups) > 1
            and (len(set(groups)) > 1 or groups[0] == "weather")
            and "connector" not in heading(text).tags
        )
        keyed = (
            self.by_cell
            and above < start
            and heading(lines[start - 1].cell.text).tags & {"units", "unit_key"}
        )
        if not corners and self.lists_terrains(first_row - 1) and not self.by_cell:
            return first_row - 1
        return above if several or not corners else start - bool(keyed)

    def is_in_body(self, at: int, first_row: int) -> bool:
        """Whether the line over the first figures' name is a label, a name or a first column's entry."""
        line = self.lines[at]
        recurs = sum(each.tokens == line.tokens for each in self.lines[first_row : first_row + 25]) > 1
        return _is_label(line) or (
            self.by_cell
            and (
                recurs
                or (line.values > _known(line) and len(line.cell.text) > 1)
                or (self.lists_terrains(at) and _known(line) < 1)
            )
        )

    def ends_table(self, at: int) -> bool:
        """Whether another table's title or header begins here."""
        line = self.lines[at]
        if _is_sentence(line) or any(token.kind in ("figure", "symbol") for token in line.tokens):
            return False
        if _is_title(line):
            return not line.tokens[-1].lower
        if self.by_cell:
            said, run = heading(line.cell.text), self.lines[at : at + 4]
            headings = [
                _known(each) >= 0.6
                and not each.values
                and not (self.lists_terrains(n) and len(each.tokens) == 1)
                for n, each in enumerate(run, at)
            ]
            cornered = self.has_corner(at) or (said.known and "other" in said.tags)
            return headings[1:2] == [True] and (
                cornered
                or (
                    all(headings[:3])
                    and not self.lines[at - 1].tokens[0].is_terrain
                    and len(run) > 3
                    and not run[3].values
                )
            )
        units = sum(token.kind == "unit" for token in line.tokens)
        if self.has_corner(at):
            return (
                _known(line) >= 0.6
                and not _is_label(line)
                and not heading(line.cell.text).tags <= _CORNER_TAGS
            )
        return _known(line) == 1 and units > 1 and not line.tokens[0].lower


def sections(lines: Sequence[Line]) -> Iterator[Section]:
    text, since = _Text(lines), 0
    while (first := next(filter(text.starts_row, range(since, len(lines))), None)) is not None:
        start = text.header_start(since, first)
        named = [
            token.is_terrain and token.kind != "unit" for line in lines[start:first] for token in line.tokens
        ]
        across = sum(named) > 2 and share(named) >= 0.5
        names_last = across and (
            text.lists_terrains(first) if text.by_cell else lines[first].tokens[0].kind in VALUES
        )
        first += names_last and text.by_cell
        while first - 1 > start and not across and text.is_in_body(first - 1, first):
            first -= 1
        # A header of terrains has no corner word to know it by, but comes again word for word.
        listed = next(
            (
                at
                for at in range(start, first)
                if text.lists_terrains(at) and not heading(lines[at].cell.text).weather
            ),
            start,
        )
        again = [line.tokens for line in lines[listed:first][:3]] if across else None
        size = listed - start
        ends = (
            at
            for at in range(first + 2, len(lines))
            if text.ends_table(at)
            or (again and again == [line.tokens for line in lines[at + size :][: len(again)]])
        )
        since = next(ends, len(lines))
        yield Section(start, since, lines[start:first], lines[first:since], text.by_cell, across, names_last)
