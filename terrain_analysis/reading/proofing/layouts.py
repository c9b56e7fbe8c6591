"""From "this table is laid out so" to what a profile says of it."""

from collections.abc import Sequence

from terrain_analysis.formats.document import Document
from terrain_analysis.model.hints import COLUMN_ROLES
from terrain_analysis.model.names import fold
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.profile_edits import layout_of, with_entry, with_layout
from terrain_analysis.model.schema import Row
from terrain_analysis.reading import FoundTable, find_tables
from terrain_analysis.reading.proofing.grid_edits import edited


def tables_of(document: Document, profile: Profile) -> list[FoundTable]:
    return find_tables(edited(document, profile)[0], profile.hints)


def with_only_table(profile: Profile, tables: Sequence[FoundTable], number: int) -> Profile:
    for table in tables:
        if table.used or table.number == number:
            profile = with_layout(profile, table.number, use=table.number == number)
    return profile


def with_turned(profile: Profile, table: FoundTable) -> Profile:
    """Rows become columns, so what was said of either by its number is dropped."""
    forgotten = dict.fromkeys(("header_rows", "columns", "sections", "headings"))
    return with_layout(profile, table.number, turned=not table.layout.turned, use=True, **forgotten)


def with_columns(
    document: Document, profile: Profile, table: FoundTable, columns: Sequence[int], told: Row
) -> Profile:
    """State the ``heading``, ``role``, ``unit`` or ``weather`` of some columns, which count from 0.

    A group heading that is given a weather was perhaps taken for part of each unit's name, and leaves it.
    """
    profile = _with_stated(document, profile, table, columns, told)
    if len(columns) < 2 or not told.get("weather") or "unit" in told:
        return profile
    group = set.intersection(*(set(table.layout.columns[at].headings) for at in columns))
    for at in columns:
        unit = table.layout.columns[at].unit
        for heading in group:
            if unit.startswith(f"{heading} "):
                own = {"unit": unit.removeprefix(heading).strip()}
                profile = _with_stated(document, profile, table, [at], own)
    return profile


def _with_stated(
    document: Document, profile: Profile, table: FoundTable, columns: Sequence[int], told: Row
) -> Profile:
    """By their heading where that will do, since the next edition may order the columns otherwise."""
    stated = {each["column"]: each for each in layout_of(profile, table.number).get("columns", [])}
    by_number = "heading" in told or any(at + 1 in stated for at in columns) or not table.used
    if not by_number and told.get("role", "movement") in COLUMN_ROLES:
        before = tables_of(document, profile)
        if heading := _heading_of_just(before, table, columns):
            named = with_entry(profile, "columns", heading, told)
            now = tables_of(document, named)[table.number - 1].layout.columns
            if all(at < len(now) and getattr(now[at], key) == told[key] for at in columns for key in told):
                return named
    for at in columns:
        stated[at + 1] = stated.get(at + 1, {"column": at + 1}) | told
    # The numbers hold only while the table lies as it does.
    lie = {"turned": table.layout.turned, "header_rows": table.layout.header_rows, "use": True}
    return with_layout(profile, table.number, **lie, columns=[stated[n] for n in sorted(stated)])


def _heading_of_just(tables: Sequence[FoundTable], table: FoundTable, columns: Sequence[int]) -> str | None:
    """A heading, or a stack of them, that stands over these columns and no others."""
    first = table.layout.columns[columns[0]]
    for heading in filter(None, (*reversed(first.headings), first.heading)):
        under = [
            (each.number, at)
            for each in tables
            for at, column in enumerate(each.layout.columns)
            if fold(heading) in map(fold, (*column.headings, column.heading))
        ]
        if under == [(table.number, at) for at in columns]:
            return heading
    return None
