"""The columns that one arrangement of the headings gives, with all that the profile says of them."""

from collections.abc import Sequence
from dataclasses import replace

from terrain_analysis.model.hints import ColumnHint, Hints
from terrain_analysis.model.layout import EFFECT_ROLES, ColumnLayout, Doubt, StatedLayout
from terrain_analysis.model.names import fold
from terrain_analysis.notation import Legend, split_marks
from terrain_analysis.reading.propose.roles import choose_roles
from terrain_analysis.reading.propose.scopes import scoped
from terrain_analysis.reading.tables.table import Cells, Table, filled, share
from terrain_analysis.reading.tables.words import (
    heading,
    is_section,
    is_terrain,
    one_line,
    unit_in,
    weather_in,
)


def hint_keys(column: ColumnLayout, hints: Hints) -> list[str]:
    """The profile's [columns] keys for this column, the one for its whole heading last."""
    spellings = set(map(fold, [*column.headings, column.heading, " ".join(column.headings + column.marks)]))
    found = [key for key in hints.columns if fold(key) in spellings]
    return sorted(found, key=lambda key: fold(key) == fold(column.heading))


def told_of(at: int, column: ColumnLayout, stated: StatedLayout, hints: Hints) -> ColumnHint:
    """All that the profile says of a column, by its heading or by its number."""
    told = [hints.columns[key] for key in hint_keys(column, hints)]
    told += [
        ColumnHint(each.role, each.unit, each.weather) for each in stated.columns if each.column == at + 1
    ]
    said = {name: value for each in told for name, value in vars(each).items() if value is not None}
    return ColumnHint(**said)


def _headed(at: int, cells: Cells, stated: StatedLayout, legend: Legend) -> ColumnLayout:
    for each in reversed(stated.columns):
        if each.column == at + 1 and each.heading is not None:
            return ColumnLayout(tuple(filter(None, each.heading.split(" / "))))
    split = [split_marks(one_line(cell.text), legend) for cell in cells]
    doubt = next((Doubt("doubtful_heading", cell.doubt) for cell in cells if cell.doubt), None)
    marks = tuple(mark for _, found in split for mark in found)
    return ColumnLayout(tuple(text for text, _ in split), marks=marks, doubt=doubt)


def _label_role(table: Table, at: int, names: int, column: ColumnLayout) -> str:
    """Which kind of label a column holds."""
    tags, texts = heading("".join(column.headings[-1:])).tags, set(table.texts(at))
    scopes = {text for text in texts if weather_in(text) or unit_in(text)}
    if share(t not in scopes and (is_section(t) or (at < names and is_terrain(t))) for t in texts) > 0.6:
        return "section"
    if share(heading(text).known and heading(text).role and not heading(text).label for text in texts) >= 0.5:
        return "label"
    if "weather_key" in tags:
        return "weather"
    # Unknown labels that come round for each terrain are units, or ways of moving.
    comes_round = at < names or len(texts) * 2 <= len(table.texts(at)) == len(table.column(at))
    return (
        "unit" if tags & {"unit_key", "units"} or (comes_round and len(scopes) * 2 < len(texts)) else "label"
    )


def _guessed(table: Table, at: int, column: ColumnLayout, role: str) -> Doubt:
    first = filled(table.column(at))[0].source
    return Doubt(
        "guessed_column",
        f"The column {repr(column.heading) if column.headings else f'that starts at {first}'} was read as "
        f"{role}, but the chart does not clearly say so. "
        "Put Movement or Combat in its heading, or give its role in a profile.",
    )


def _with_told_scope(column: ColumnLayout, told: ColumnHint) -> ColumnLayout:
    if told.unit is not None:
        twin = column.doubt and column.doubt.code == "twin_columns"
        column = replace(column, unit=told.unit, shared_by=(), doubt=None if twin else column.doubt)
    return column if told.weather is None else replace(column, weather=told.weather)


def columns_under(
    table: Table,
    names: int,
    stacks: Sequence[Cells],
    earlier: Sequence[ColumnLayout],
    stated: StatedLayout,
    hints: Hints,
    legend: Legend,
) -> tuple[float, list[ColumnLayout]]:
    """How much the cells speak against these headings, and the columns. ``earlier`` are the last table's."""
    columns = [_headed(at, cells, stated, legend) for at, cells in enumerate(stacks)]
    told = [told_of(at, column, stated, hints) for at, column in enumerate(columns)]
    roles = {at: each.role for at, each in enumerate(told) if each.role and each.role != "terrain"}
    known = {each.headings: each.role for each in earlier if each.headings and not each.doubt}
    misfit, chosen = choose_roles(table, [each.headings for each in columns], names, roles, known, legend)
    for at, (role, sure) in chosen.items():
        column = columns[at]
        if at in roles:
            columns[at] = replace(column, role=role, doubt=None)
        elif role == "label":
            columns[at] = replace(column, role=_label_role(table, at, names, column))
        elif role == "property":
            columns[at] = replace(column, role="movement" if told[at].unit or told[at].weather else role)
        else:
            doubt = None if sure else _guessed(table, at, column, role)
            columns[at] = replace(column, role=role, doubt=column.doubt or doubt)
    columns[names] = replace(columns[names], role="terrain")
    for role in EFFECT_ROLES:
        own = {at: column for at, column in enumerate(columns) if column.role == role}
        for at, column in scoped(table, own, legend).items():
            columns[at] = _with_told_scope(column, told[at])
    return misfit, columns
