"""From a table to its best Layout: which way it runs, where its headings stand, what its columns are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.hints import ColumnHint, Hints
from terrain_analysis.model.layout import EFFECT_ROLES, ColumnLayout, Doubt, Layout, StatedLayout
from terrain_analysis.model.names import fold
from terrain_analysis.notation import Legend, split_marks
from terrain_analysis.reading.propose import score
from terrain_analysis.reading.propose.headers import Arrangement, arrangements
from terrain_analysis.reading.propose.roles import choose_roles
from terrain_analysis.reading.propose.rows import row_layouts
from terrain_analysis.reading.propose.scopes import scoped
from terrain_analysis.reading.propose.weights import MARGIN
from terrain_analysis.reading.tables.mixed_cells import with_roles_apart
from terrain_analysis.reading.tables.shapes import look
from terrain_analysis.reading.tables.table import BLANK, Cells, Table, filled, share, turned
from terrain_analysis.reading.tables.words import (
    heading,
    is_corner,
    is_section,
    is_terrain,
    one_line,
    unit_in,
    weather_in,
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


def _hints_for(column: ColumnLayout, hints: Hints) -> list[str]:
    """The profile's keys for this column, the one for its whole heading last."""
    keys = {
        fold(text) for text in (*column.headings, column.heading, " ".join(column.headings + column.marks))
    }
    found = [key for key in hints.columns if fold(key) in keys]
    return sorted(found, key=lambda key: fold(key) == fold(column.heading))


def _headed(cells: Cells, legend: Legend) -> ColumnLayout:
    split = [split_marks(one_line(cell.text), legend) for cell in cells]
    doubt = next((Doubt("doubtful_heading", cell.doubt) for cell in cells if cell.doubt), None)
    marks = tuple(mark for _, found in split for mark in found)
    return ColumnLayout(tuple(text for text, _ in split), marks=marks, doubt=doubt)


def _label_role(table: Table, at: int, names: int, column: ColumnLayout) -> str:
    tags, texts = heading("".join(column.headings[-1:])).tags, set(table.texts(at))
    if (
        share(
            (is_section(t) or (at < names and is_terrain(t))) and not (weather_in(t) or unit_in(t))
            for t in texts
        )
        > 0.6
    ):
        return "section"
    if tags & {"weather_key", "unit_key", "units"}:
        return "weather" if "weather_key" in tags else "unit"
    understood = share(weather_in(t) or unit_in(t) or heading(t).role for t in texts)
    return (
        "unit"
        if understood < 0.5 and len(texts) * 2 <= len(table.texts(at)) == len(table.column(at))
        else "label"
    )


def _guessed(table: Table, at: int, column: ColumnLayout, role: str) -> Doubt:
    named = (
        repr(column.heading) if column.headings else f"that starts at {filled(table.column(at))[0].source}"
    )
    return Doubt(
        "guessed_column",
        f"The column {named} was read as {role}, but the chart does not clearly say so. "
        "Put Movement or Combat in its heading, or give its role in a profile.",
    )


def _columns(
    frame: _Frame, arrangement: Arrangement, stated: StatedLayout, hints: Hints, legend: Legend
) -> tuple[float, list[ColumnLayout]]:
    """The score of one arrangement of the headings, and the columns that it gives."""
    table, names = frame.table, frame.names
    columns = [_headed(cells, legend) for cells in arrangement.stacks]
    told = {at: [hints.columns[key] for key in _hints_for(each, hints)] for at, each in enumerate(columns)}
    for each in (each for each in stated.columns if 0 < each.column <= table.width):
        told[each.column - 1].append(ColumnHint(each.role, each.unit, each.weather))
        if each.heading is not None:
            columns[each.column - 1] = ColumnLayout(tuple(filter(None, each.heading.split(" / "))))
    roles = {at: hint.role for at in told for hint in told[at] if hint.role and hint.role != "terrain"}
    headings = [column.headings for column in columns]
    misfit, chosen = choose_roles(table, headings, names, roles, legend)
    for at, (role, sure) in chosen.items():
        column = columns[at]
        if role == "property" and at not in roles and any(hint.unit or hint.weather for hint in told[at]):
            role, sure = "movement", True
        elif role == "label" and at not in roles:
            role = _label_role(table, at, names, column)
        doubt = _guessed(table, at, column, role) if role in EFFECT_ROLES and not sure else None
        columns[at] = replace(column, role=role, doubt=None if at in roles else column.doubt or doubt)
    columns[names] = replace(columns[names], role="terrain")
    for role in EFFECT_ROLES:
        for at, column in scoped(
            table, {n: c for n, c in enumerate(columns) if c.role == role}, legend
        ).items():
            for hint in told[at]:
                if hint.unit is not None:
                    twin = column.doubt and column.doubt.code == "twin_columns"
                    column = replace(
                        column, unit=hint.unit, shared_by=(), doubt=None if twin else column.doubt
                    )
                column = column if hint.weather is None else replace(column, weather=hint.weather)
            columns[at] = column
    prior = score.weigh(
        {
            "headings moved": arrangement.moved,
            "headings centred": arrangement.centred,
            "cells against their heading": misfit,
        }
    )
    return prior + score.header_fit(table, headings, names), columns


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
    table: Table, before: Table | None, stated: StatedLayout, hints: Hints, legend: Legend
) -> Choice | None:
    """The best reading of the table as a terrain chart; None if no row or column of it holds names."""
    frames = sorted(_frames(table, stated, hints, legend), key=lambda frame: -frame.score)
    if not frames:
        return None
    frame = frames[0]
    upright = with_roles_apart(_with_earlier_header(frame.table, before), frame.names, legend)
    frame = frame._replace(table=upright)
    ranked = [
        (*_columns(frame, each, stated, hints, legend), each) for each in arrangements(upright, frame.names)
    ]
    (best, columns, arrangement), *others = sorted(ranked, key=lambda each: -each[0])
    columns = _doubted(columns, [rival for total, rival, _ in others if best - total < MARGIN])
    if any(other.turned != frame.turned and frame.score - other.score < MARGIN for other in frames):
        way = "across the top" if frame.turned else "down the side"
        doubt = Doubt(
            "doubtful_heading", f"The terrains were taken to be {way}. Say which in a profile's layout."
        )
        columns = [replace(column, doubt=column.doubt or doubt) for column in columns]
    layout = Layout(frame.turned, upright.header_rows, tuple(columns))
    layout = replace(layout, rows=tuple(row_layouts(upright, layout, stated.section_rows, legend)))
    findings = [arrangement.finding] if arrangement.finding else []
    used = {key for column in columns for key in _hints_for(column, hints)}
    roles = {
        at
        for at, column in enumerate(columns)
        for key in _hints_for(column, hints)
        if hints.columns[key].role
    }
    roles |= {each.column - 1 for each in stated.columns if each.role}
    return Choice(upright, layout, arrangement.stacks, findings, used, roles)
