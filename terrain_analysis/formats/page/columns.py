"""A table's columns, from the edges that run down it and from how its text lines up between them."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import median

from terrain_analysis.formats.page.edges import grouped
from terrain_analysis.formats.page.sheet import Edge, Phrase, PhraseLine, Sheet, middle_of
from terrain_analysis.formats.page.tables import as_line, columns_of
from terrain_analysis.formats.text.columns import Column, Placed, place_line


@dataclass
class Fragment:
    """One line of a cell."""

    placed: Placed
    phrases: list[Phrase]
    is_ruled: bool
    """Edges settle its columns, so its place among them says nothing."""
    is_name: bool
    """It stands in the column of names, or before that."""

    @property
    def middle(self) -> float:
        return middle_of(self.phrases)

    @property
    def span(self) -> tuple[int, int]:
        return self.placed.first, self.placed.last

    @property
    def text(self) -> str:
        return self.placed.text

    @property
    def is_figure(self) -> bool:
        """Or a sign or a code that stands where figures do."""
        return not self.is_name and bool(
            re.fullmatch(
                r"[A-Z]|N/?[AE]|OT|[LR]\d|[^\w(]{1,4}|[^\w(]{0,2}[\d½¼¾⅓].{0,5}",
                re.sub(r"\^\{.*?\}", "", self.text),
            )
        )


class Columns:
    def __init__(self, sheet: Sheet, lines: list[PhraseLine], by_text: list[Column]) -> None:
        left, right = min(line[0].right for line in lines), max(line[-1].left for line in lines)
        self._borders = [
            border
            for border in grouped([edge for edge in sheet.down if left < edge.at < right])
            if sum(_is_drawn(border, line) for line in lines) >= max(2, len(lines) / 4)
        ]
        self._places = [border[0].at for border in self._borders]
        self._parts = [(middle_of(line), self._by_compartments(line)) for line in lines]
        self.all = self._between_borders() if self._borders else by_text
        self._compartments = [bisect(self._places, (c.left + c.right) / 2) for c in self.all]
        # Icons, or a label on end, may stand before the names.
        counts = [len(column.members) for column in self.all]
        self.filled = frozenset(n for n, count in enumerate(counts) if count > median(counts) / 2)
        self._names = min(self.filled)

    @property
    def is_ruled(self) -> bool:
        return bool(self._borders)

    def between_edges(self, first: int, last: int) -> range:
        """These columns and the others that no edge parts from them."""
        own = [
            n
            for n, c in enumerate(self._compartments)
            if self._compartments[first] <= c <= self._compartments[last]
        ]
        return range(own[0], own[-1] + 1)

    def _between_borders(self) -> list[Column]:
        inside: list[list[PhraseLine]] = [[] for _ in range(len(self._borders) + 1)]
        parts = [part for _, line in self._parts for part in line]
        for (first, last), phrases in sorted(parts, key=lambda part: part[0][1] - part[0][0]):
            if first == last or not any(inside[first : last + 1]):
                inside[bisect(self._places, phrases[0].centre)].append(phrases)
        columns = []
        for own in filter(None, inside):
            several = columns_of(own) if sum(len(line) > 1 for line in own) >= max(2, 0.3 * len(own)) else []
            phrases = [phrase for line in own for phrase in line]
            one = Column(
                min(p.left for p in phrases), max(p.right for p in phrases), [p.words for p in phrases]
            )
            columns += several or [one]
        return columns

    def _by_compartments(self, line: PhraseLine) -> list[tuple[tuple[int, int], PhraseLine]]:
        """The line's phrases, by the first and last compartment that no edge parts them from."""
        drawn = [n for n, border in enumerate(self._borders) if _is_drawn(border, line)]
        places, ends = [self._places[n] for n in drawn], [-1, *drawn, len(self._borders)]
        return [
            ((ends[n] + 1, ends[n + 1]), list(phrases))
            for n, phrases in groupby(line, key=lambda phrase: bisect(places, phrase.centre))
        ]

    def _is_one_text(self, line: PhraseLine, compartments: tuple[int, int]) -> bool:
        middle = middle_of(line)
        near = (part for other, parts in self._parts if abs(other - middle) < 1.6 for part in parts)
        return all(len(phrases) == 1 for own, phrases in near if own == compartments)

    def fragments(self, line: PhraseLine, is_framed: bool) -> list[Fragment]:
        """``is_framed``: the line is inside the table's rules, where a missing one means a merged cell."""
        fragments = []
        for (first, last), phrases in self._by_compartments(line):
            own = [n for n, compartment in enumerate(self._compartments) if first <= compartment <= last]
            own = own or [min(bisect(self._compartments, first), len(self.all) - 1)]
            is_merged = (
                is_framed
                and self._is_one_text(line, (first, last))
                and len({self._compartments[n] for n in own}) == len(own)
            )
            if len(own) == 1 or is_merged:
                text = " ".join(phrase.text for phrase in phrases)
                placed = Placed(text, own[0], own[-1], phrases[0].left, phrases[-1].right)
                fragments.append(Fragment(placed, phrases, True, placed.first <= self._names))
                continue
            for placed in place_line(as_line(phrases), [self.all[n] for n in own]):
                under = [p for p in phrases if p.left <= placed.right and placed.left <= p.right]
                placed = replace(placed, first=own[placed.first], last=own[placed.last])
                fragments.append(Fragment(placed, under, False, placed.first <= self._names))
        return fragments


def _is_drawn(border: Sequence[Edge], line: PhraseLine) -> bool:
    """Shading may go on under text that spans columns."""
    middle = middle_of(line)
    return any(
        edge.covers(middle) and not any(p.left + 0.4 < edge.at < p.right - 0.4 for p in line)
        for edge in border
    )
