"""Blank cells that were once merged with a neighbour."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.names import fold
from terrain_analysis.reading.layout.table import Cells, Chart, Doubt, Field, Reading, filled, share
from terrain_analysis.reading.layout.words import cell_is, is_terrain, listed_words

_FIGURE = re.compile(r"[^a-zA-Z]*")


@dataclass(frozen=True, slots=True)
class Content:
    """What a place in the grid says, which may be printed in another cell."""

    cell: Cell
    text: str
    doubt: Doubt | None = None


def _borrowed(blank: Cell, printed: Cell, where: str) -> Content:
    place = blank.source or f"the cell beside {printed.source}"
    message = (
        f"The cell at {place} is blank, and was read as merged with the one {where} ({printed.source}). "
        "If that is wrong, fill it in."
    )
    return Content(blank if blank.source else printed, printed.text, Doubt("merged_cell", message))


def _merges_down(cells: Cells) -> bool:
    """Many blanks in a column of words, which spells out "No effect" where it means that."""
    texts = [cell.text for cell in cells if cell.text]
    blanks = len(cells) - len(texts)
    wordy = share([not _FIGURE.fullmatch(text) for text in texts]) >= 0.6
    return blanks >= max(3, len(cells) / 6) and wordy and any(cell_is(text, "nothing") for text in texts)


def _is_top_of_name(above: Cells, name: Cell, chart: Chart) -> bool:
    """ "Minor River" alone, over a row of figures that is named "Hexside", and has no "Hex" beside it."""
    top = above[chart.names.at]
    lone = filled(above) == [top] and top.column_span == 1 and is_terrain(top.text)
    names = {fold(cell.text) for cell in chart.table.column(chart.names.at)} if lone else set()
    return lone and fold(name.text) in listed_words("sections", "hexside") and "hex" not in names


def unwrapped(chart: Chart, reading: Reading) -> list[Cells]:
    """The body, with each nameless row of words joined to the cells above it, which it carries on."""
    labels = [each.at for each in chart.fields if each.role in ("terrain", "key", "section")]
    roles = {each.at: each.role for each in chart.fields}
    rows: list[Cells] = []
    for row in chart.table.body:
        places = [at for at, cell in enumerate(row) if cell.text]
        name = row[chart.names.at]
        if rows and len(places) > 1 and _is_top_of_name(rows[-1], name, chart):
            top = rows.pop()[chart.names.at]
            reading.mark([name], "terrain")
            rows.append([replace(top, text=f"{top.text}\n{name.text}") if c is name else c for c in row])
            continue
        carries_on = rows and all(
            at not in labels
            and rows[-1][at].text
            and row[at] is not rows[-1][at]
            and not row[at].text[0].isdigit()
            and not _FIGURE.fullmatch(row[at].text)
            and not _FIGURE.fullmatch(rows[-1][at].text)
            for at in places
        )
        if not carries_on:
            rows.append(list(row))
            continue
        for at in places:
            reading.mark([row[at]], roles.get(at, "note"))
            rows[-1][at] = replace(rows[-1][at], text=f"{rows[-1][at].text}\n{row[at].text}")
    return rows


class Blanks:
    """Fills the rows of one chart, top down."""

    def __init__(self, chart: Chart) -> None:
        lost = not chart.table.has_spans
        self._fields = chart.effects
        self._groups = [list(group) for _, group in groupby(self._fields, key=lambda each: each.role) if lost]
        rows = [
            row for row in chart.table.body if len(filled(row)) > 1 or is_terrain(row[chart.names.at].text)
        ]
        self._down = {
            each.at for each in self._fields if lost and _merges_down([row[each.at] for row in rows])
        }
        self._above: dict[int, Cell] = {}

    def new_section(self) -> None:
        self._above = {}

    def fill(self, row: Cells) -> dict[int, Content]:
        """By column. A cell that is simply empty is left out."""
        found: dict[int, Content] = {}
        for group in self._groups:
            found |= self._across(row, group)
        for each in self._fields:
            cell, above = row[each.at], self._above.get(each.at)
            if above and cell_is(cell.text, "ditto"):
                found[each.at] = Content(cell, above.text)
            elif cell.text:
                found[each.at], self._above[each.at] = Content(cell, cell.text), cell
            elif above and each.at in self._down and each.at not in found:
                found[each.at] = _borrowed(cell, above, "above")
        return found

    def _across(self, row: Cells, group: list[Field]) -> dict[int, Content]:
        """The only cell among columns of one role spanned them, if it is words or the first of many."""
        printed = [row[each.at] for each in group if row[each.at].text]
        if len(printed) != 1 or any(each.at in self._down for each in group):
            return {}
        cell = printed[0]
        first, in_words = cell is row[group[0].at], not _FIGURE.fullmatch(cell.text)
        if group[0].role == "movement":
            spans = (first and (in_words or len(group) > 2)) or len(cell.text.split()) > 2
        else:
            spans = first and len(cell.text) > 5 and not re.search(r"\d", cell.text) and len(group) > 2
        return {each.at: _borrowed(row[each.at], cell, "beside it") for each in group if spans}
