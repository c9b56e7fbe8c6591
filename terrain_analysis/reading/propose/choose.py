"""From a table to its best Layout: which way it runs, where its headings stand, what its columns are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.hints import Hints
from terrain_analysis.model.layout import ColumnLayout, Doubt, Layout, StatedLayout
from terrain_analysis.model.names import fold
from terrain_analysis.notation import Legend
from terrain_analysis.reading.propose import score
from terrain_analysis.reading.propose.columns import columns_under, hint_keys, told_of
from terrain_analysis.reading.propose.headers import arrangements
from terrain_analysis.reading.propose.rows import row_layouts
from terrain_analysis.reading.propose.weights import MARGIN
from terrain_analysis.reading.tables.mixed_cells import with_roles_apart
from terrain_analysis.reading.tables.shapes import look
from terrain_analysis.reading.tables.table import BLANK, Cells, Table, filled, share, turned
from terrain_analysis.reading.tables.words import (
    is_corner,
    one_line,
)

_MOST_HEADER_ROWS = 5


@dataclass
class Choice:
    """A table, upright, with the layout that it is read by."""

    table: Table
    layout: Layout
    stacks: list[Cells]
    """The header cells over each column."""
    findings: list[tuple[Doubt, Cell]] = field(default_factory=list)
    used_hints: set[str] = field(default_factory=set)
    stated_roles: set[int] = field(default_factory=set)
    """The columns whose role the profile gives."""


class _Frame(NamedTuple):
    score: float
    table: Table
    turned: bool
    names: int


def _with_header(table: Table, stated: int | None, legend: Legend) -> Table:
    """The table with as many header rows as score best."""
    if stated is not None:
        return replace(table, header_rows=min(stated, len(table.rows)))
    rows = table.rows[:_MOST_HEADER_ROWS]
    scores = [score.header_score(row, upper, legend) for row, upper in zip(rows, [None, *rows], strict=False)]
    scores[0] += score.weigh({"first row": 1 + 2 * is_corner(rows[0][0].text)})
    totals = [0, *accumulate(scores[: max(1, len(table.rows) - 1)])]
    return replace(table, header_rows=totals.index(max(totals)))


def _frames(table: Table, stated: StatedLayout, hints: Hints, legend: Legend) -> Iterator[_Frame]:
    """Each way that the table may run, with each column that may hold its names."""
    ways = [(table, False)] if not stated.turned else []
    if stated.turned is not False and len(table.rows) > 1:
        first, last = (share(look(row[at].text, legend).is_name for row in table.rows[1:]) for at in (0, -1))
        ways.append((turned(table, headings_last=last > first + 0.5), True))
    told = {each.column - 1 for each in stated.columns if each.role == "terrain"}
    named = {fold(key) for key, hint in hints.columns.items() if hint.role == "terrain"}
    for way, is_turned in ways:
        headed = _with_header(way, stated.header_rows, legend)
        for at in range(headed.width):
            own = score.names_score(headed, at, legend)
            texts = [cell.text for cell in filled(row[at] for row in headed.head)]
            if at in told or (not is_turned and named & set(map(fold, [*texts, " ".join(texts)]))):
                own = 100
            elif own is None and at == 0 and (stated.use or stated.turned is not None):
                own = -100
            if own is not None:
                yield _Frame(own + score.direction_score(headed, at, turned=is_turned), headed, is_turned, at)


def _with_earlier_header(table: Table, before: Table | None) -> Table:
    """A table that repeats only the top or the bottom of the header before it has the rest too."""
    if before is None or not 0 < table.header_rows < before.header_rows or table.width != before.width:
        return table

    def texts(row: Cells) -> list[str]:
        return [one_line(cell.text) for cell in row[1:]]

    if texts(table.head[-1]) == texts(before.head[-1]):
        head = before.head[: -table.header_rows] + table.head
    elif table.header_rows == 1 and texts(table.head[0]) == texts(before.head[0]):
        head = table.head + [[BLANK, *row[1:]] for row in before.head[1:]]
    else:
        return table
    return replace(table, rows=head + table.body, header_rows=len(head))


def _doubted(columns: list[ColumnLayout], rivals: Sequence[list[ColumnLayout]]) -> list[ColumnLayout]:
    """Doubt each column that a close runner-up reads otherwise."""
    for rival in rivals:
        for at, (own, other) in enumerate(zip(columns, rival, strict=True)):
            if not own.doubt and (own.role, own.unit, own.weather) != (other.role, other.unit, other.weather):
                message = (
                    f"Column {at + 1} was read as {own.heading!r}, but may as well stand under "
                    f"{other.heading!r}. Repeat each heading over all of its columns to be sure."
                )
                columns[at] = replace(own, doubt=Doubt("doubtful_heading", message))
    return columns


def choose(
    table: Table, before: Choice | None, stated: StatedLayout, hints: Hints, legend: Legend
) -> Choice | None:
    """The best reading of the table as a terrain chart; None if no row or column of it holds names."""
    frames = sorted(_frames(table, stated, hints, legend), key=lambda frame: -frame.score)
    if not frames:
        return None
    lead, upright, is_turned, names = frames[0]
    upright = with_roles_apart(_with_earlier_header(upright, before.table if before else None), names, legend)
    earlier = before.layout.columns if before else ()
    ranked = []
    for each in arrangements(upright, names):
        misfit, columns = columns_under(upright, names, each.stacks, earlier, stated, hints, legend)
        own = {
            "headings moved": each.moved,
            "headings centred": each.centred,
            "cells against their heading": misfit,
        }
        fit = score.header_fit(upright, [column.headings for column in columns], names)
        ranked.append((score.weigh(own) + fit, columns, each))
    (best, columns, arrangement), *others = sorted(ranked, key=lambda each: -each[0])
    columns = _doubted(columns, [rival for total, rival, _ in others if best - total < MARGIN])
    if any(other.turned != is_turned and lead - other.score < MARGIN for other in frames):
        way = "across the top" if is_turned else "down the side"
        doubt = Doubt("doubtful_heading", f"The terrains were taken to be {way}. Turn the table if not.")
        columns = [replace(column, doubt=column.doubt or doubt) for column in columns]
    layout = Layout(is_turned, upright.header_rows, tuple(columns))
    return Choice(
        upright,
        replace(layout, rows=tuple(row_layouts(upright, layout, stated.section_rows, legend))),
        arrangement.stacks,
        [arrangement.finding] if arrangement.finding else [],
        {key for column in columns for key in hint_keys(column, hints)},
        {at for at, column in enumerate(columns) if told_of(at, column, stated, hints).role},
    )
