"""Sorts a document into terrain charts, other tables and lines of text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from terrain_analysis.formats.document import Document
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.hints import Hints
from terrain_analysis.model.layout import Doubt, Layout, StatedColumn, StatedLayout
from terrain_analysis.model.names import fold
from terrain_analysis.model.phrases import counted
from terrain_analysis.notation import Legend, read_legend
from terrain_analysis.reading.align.header_readings import header_readings
from terrain_analysis.reading.align.regrid import regridded
from terrain_analysis.reading.propose.choose import Choice, choose
from terrain_analysis.reading.propose.scopes import with_table_scopes
from terrain_analysis.reading.propose.score import chart_score
from terrain_analysis.reading.propose.weights import IS_CHART
from terrain_analysis.reading.tables.regions import (
    Blocks,
    keys_in_headings,
    legend_lines,
    loose_lines,
    regions,
)
from terrain_analysis.reading.tables.table import Cells, Note, Table, filled
from terrain_analysis.reading.tables.words import heading, is_corner, titles_of

_NO_NAMES = -100.0


@dataclass
class FoundTable:
    """One table of a document, with the layout that it has, or would have as a terrain chart."""

    number: int
    """From 1, as a profile's layout counts."""
    printed: Table
    choice: Choice
    fit: float
    """How much it is like a terrain chart."""
    used: bool

    @property
    def layout(self) -> Layout:
        return self.choice.layout

    @property
    def rows(self) -> list[Cells]:
        """Turned so that each terrain is a row, with the header first."""
        return self.choice.table.rows

    @property
    def title(self) -> str:
        first = ", ".join(" ".join(cell.text.split())[:20] for cell in filled(self.printed.rows[0])[:3])
        return (titles_of(self.printed) or [first])[-1]

    def columns_of(self, source: str) -> list[int]:
        """The columns that a cell is in, or that a heading stands over."""
        headed = [at for at, stack in enumerate(self.choice.stacks) if source in (c.source for c in stack)]
        return headed or sorted({at for row in self.rows for at, c in enumerate(row) if c.source == source})


@dataclass
class Survey:
    blocks: Blocks
    tables: list[FoundTable]
    notes: list[Note]

    @property
    def charts(self) -> list[FoundTable]:
        return [table for table in self.tables if table.used]

    @property
    def entries(self) -> int:
        """How many cells about movement or combat it has."""
        return sum(len(each.choice.table.texts(at)) for each in self.charts for at in each.layout.effects)


def legend_of(notes: Sequence[Note], blocks: Blocks, hints: Hints, terrains: Sequence[str] = ()) -> Legend:
    return read_legend(
        [*(note.cell.text for note in notes), *keys_in_headings(blocks)], hints.symbols, terrains
    )


def _headings_above(table: Table, count: int) -> list[str]:
    """The line over a table may be its header, with only single spaces between the headings."""
    line = table.above[-1].cell.text[:200] if table.above and not table.header_rows else ""
    for reading in header_readings((line,), cell_per_line=False)[:3] if line else ():
        if len(reading.stacks) == count + 1 and is_corner(reading.stacks[0][0]):
            return [" / ".join(stack) for stack in reading.stacks[1:]]
    return []


def _with_headings(choice: Choice, stated: StatedLayout, headings: Sequence[str]) -> StatedLayout | None:
    """The layout with these headings over the columns after the names; None if they do not fit."""
    columns = [at for at in range(choice.layout.names + 1, choice.table.width) if choice.table.texts(at)]
    headings = headings or _headings_above(choice.table, len(columns))
    if len(columns) != len(headings) or not columns:
        return None
    named = tuple(StatedColumn(at + 1, text) for at, text in zip(columns, headings, strict=True))
    return replace(stated, use=stated.use is not False, columns=named + stated.columns)


def _opened_as_guess(choice: Choice) -> Choice:
    """In a table that must be read, the first column that nothing explains is taken for movement."""
    layout, table = choice.layout, choice.table
    spare = [
        at
        for at, column in enumerate(layout.columns)
        if at > layout.names
        and column.role == "property"
        and table.texts(at)
        and not heading(column.heading).role
    ]
    if not spare or any(column.role == "movement" for column in layout.columns):
        return choice
    at = spare[0]
    doubt = Doubt("guessed_column", f"Column {at + 1} was read as movement, as a guess. Give it its role.")
    columns = list(layout.columns)
    columns[at] = replace(columns[at], role="movement", doubt=doubt)
    return replace(choice, layout=replace(layout, columns=tuple(columns)))


def _found(
    table: Table, earlier: list[FoundTable], headings: Sequence[str], hints: Hints, legend: Legend
) -> FoundTable:
    number = len(earlier) + 1
    stated = _stated(hints, number)
    before = next((each.choice for each in reversed(earlier) if each.used), None)
    choice = choose(table, before, stated, hints, legend)
    if choice is None:
        return FoundTable(number, table, Choice(table, Layout(), []), _NO_NAMES, used=False)
    fit = chart_score(choice.table, choice.layout, legend)
    if (fit >= IS_CHART or not earlier) and (named := _with_headings(choice, stated, headings)):
        choice, stated = choose(table, before, named, hints, legend) or choice, named
    if (
        stated.use
        and (fit < IS_CHART or not choice.layout.effects)
        and not any(c.role for c in stated.columns)
    ):
        choice = _opened_as_guess(choice)
    told = any(hints.columns[key].role == "terrain" for key in choice.used_hints)
    return FoundTable(
        number, table, choice, fit, told or fit >= IS_CHART if stated.use is None else stated.use
    )


def _stated(hints: Hints, number: int) -> StatedLayout:
    return next((each for each in reversed(hints.layouts) if each.table == number), StatedLayout(number))


def _survey(blocks: Blocks, hints: Hints, headings: Sequence[str]) -> Survey:
    legend = legend_of(loose_lines(blocks), blocks, hints)
    tables, notes = regions(blocks, legend)
    found: list[FoundTable] = []
    for table in tables:
        each = _found(table, found, headings, hints, legend)
        if not (each.used and each.layout.effects) and (lines := legend_lines(table)):
            notes += lines
        else:
            found.append(each)
    _set_strays_aside(found)
    charts = [each for each in found if each.used]
    layouts = with_table_scopes([each.choice.table for each in charts], [each.layout for each in charts])
    for each, layout in zip(charts, layouts, strict=True):
        stated = _stated(hints, each.number)
        unit = layout.unit if stated.unit is None else stated.unit
        weather = layout.weather if stated.weather is None else stated.weather
        each.choice.layout = replace(layout, unit=unit, weather=weather)
    return Survey(blocks, found, notes)


def _set_strays_aside(tables: list[FoundTable]) -> None:
    """A table without movement or combat gives properties only if it lists the chart's terrains."""
    names = {
        each.number: set(map(fold, each.choice.table.texts(each.layout.names)))
        for each in tables
        if each.used
    }
    priced = {name for each in tables if each.used and each.layout.effects for name in names[each.number]}
    for each in tables:
        if priced and each.used and not each.layout.effects:
            each.used = len(names[each.number] & priced) * 2 >= len(names[each.number])


def survey(document: Document, hints: Hints) -> Survey:
    """The document as its grids have it, or with grids rebuilt from its text if those hold more."""
    headings = hints.headings or next((each.headings for each in hints.layouts if each.headings), ())
    found = _survey(document.blocks, hints, headings)
    rows = sum(len(each.layout.rows) for each in found.charts if each.layout.effects)
    blocks = regridded(document.blocks, headings, hints.symbols, rows)
    if blocks:
        rebuilt = _survey(blocks, hints, ())
        if rebuilt.entries > 2 * found.entries or not found.tables:
            found = rebuilt
    given = [{fold(column.heading) for column in each.layout.columns} for each in found.charts]
    if headings and not any(len(set(map(fold, headings)) - each) * 2 < len(headings) for each in given):
        raise ChartError(
            f"No table in {document.name} has {counted(len(headings), 'column')} after its names, so these "
            f"headings do not fit: {', '.join(headings)}. Give one for each column, and none for the names."
        )
    return found


def find_tables(document: Document, hints: Hints) -> list[FoundTable]:
    """Every table of the document, whether or not it is read as a terrain chart."""
    return survey(document, hints).tables
