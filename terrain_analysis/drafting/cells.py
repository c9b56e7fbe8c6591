"""Putting text into cells. A cell that several columns share is split when one of them is edited."""

from terrain_analysis.drafting.sheet import AXES, Scope, Sheet, text_of
from terrain_analysis.drafting.typed import read_typed, unread
from terrain_analysis.model.names import alternatives, fold, listed
from terrain_analysis.model.schema import Row
from terrain_analysis.model.vocabulary import unit_classes, weather_class
from terrain_analysis.reading import infer_defender_sign


def write(
    sheet: Sheet, terrain: str, scope: Scope, text: str, only: str | None = None, *, again: bool = False
) -> None:
    """Put the text under every column of the scope. With ``only``, it is for that unit among the cell's."""
    cells = sheet.cells(scope.table, terrain)[terrain]
    met = [other for other in cells if other.meets(scope)]
    if not (only or again) and met and all(text_of(other, cells[other]) == text for other in met):
        columns = [column for column in sheet.columns(scope.table) if column.meets(scope)]
        if all(any(other.meets(column) for other in met) for column in columns):
            return  # Reading it again would undo what a profile has corrected.
    new = _placed(sheet, scope, read_typed(sheet, terrain, scope, text), only)
    for axis in AXES:
        # A cell that was printed once for all units stays so. Otherwise each column gets its own.
        if scope.is_wide(axis) and not (met and all(other.is_wide(axis) for other in met)):
            new = split(sheet, scope.table, new, axis)
    kept: list[Row] = []
    for other, rows in cells.items():
        if other.meets(scope) and any(other.is_wide(axis) and not scope.is_wide(axis) for axis in AXES):
            rows = split(sheet, scope.table, rows, "weather")
            rows = rows if scope.is_wide("unit") else split(sheet, scope.table, rows, "unit")
        kept += [
            row
            for row in rows
            if not sheet.scope(scope.table, row).meets(scope) or only not in (None, row["unit"])
        ]
    replace_rows(sheet, scope.table, terrain, [*kept, *new])
    _follow(sheet, scope.table, terrain, [row for rows in cells.values() for row in rows])


def replace_rows(sheet: Sheet, table: str, terrain: str, rows: list[Row]) -> None:
    """Give a terrain these rows, and keep the table in the order of the grid."""
    main: dict[tuple[str | None, str | None], Row] = {}
    for row in sorted(rows, key=lambda row: not row["primary"]):
        row["primary"] = main.setdefault((row["unit"], row["weather"]), row) is row
    sheet.tables[table] = [row for row in sheet.tables[table] if row["terrain"] != terrain] + rows
    columns, cells = sheet.columns(table), sheet.cells(table)
    sheet.tables[table] = [
        row
        for name in sheet.terrains
        for scope in sorted(
            cells[name], key=lambda own: [column.meets(own) for column in columns].index(True)
        )
        for row in cells[name][scope]
    ]


def split(sheet: Sheet, table: str, rows: list[Row], axis: str) -> list[Row]:
    """The rows with a copy for each column of those that held for all, unless the column has its own."""
    found = [row for row in rows if row[axis] is not None]
    other = "unit" if axis == "weather" else "weather"
    for heading in sheet.headings[table, axis]:
        own = [row for row in rows if row[axis] and sheet.home(table, axis, row[axis]) == heading]
        found += [
            row | {axis: heading}
            for row in rows
            if row[axis] is None
            and not any(
                (each[other], each["condition"]) == (row[other], row["condition"])
                and (each[axis] == heading if table == "movement" else _outranks(each, row))
                for each in own
            )
        ]
    if table == "movement" and axis == "unit":
        found.sort(key=lambda row: row["unit"] not in sheet.headings[table, axis])  # Exceptions come last.
    return found if sheet.headings[table, axis] != [None] else rows


def _outranks(special: Row, general: Row) -> bool:
    """As in the calculator, two combat figures of different kinds both count."""
    if "text" in (special["kind"], general["kind"]) or special["applies_to"] != general["applies_to"]:
        return False
    return special["kind"] == general["kind"] or None in (special["value"], general["value"])


def _placed(sheet: Sheet, scope: Scope, rows: list[Row], only: str | None) -> list[Row]:
    """The rows under their headings. Units and weathers that only the text names are added to the chart."""
    before = sheet.copy() if any(row[axis] for row in rows for axis in AXES) else None
    for row in rows:
        for axis in AXES:
            named = row[axis] and _heading(sheet, scope, axis, row[axis])
            if before and row[axis] and not (named and _belongs(sheet, scope, axis, named)):
                sheet.tables, sheet.headings = before.tables, before.headings
                reason = f"has a figure for {row[axis]}, which is not this column's {axis}"
                remedy = f"Type that figure under its own {axis}; add the {axis} if it is not there."
                return _placed(
                    sheet, scope, [unread(row["terrain"], scope.table, row["raw"], reason, remedy)], only
                )
            row[axis] = named or (only if axis == "unit" and only else getattr(scope, axis))
        row["among"] = 0 if only else len(rows)
    # Of two headings that share a name, the calculator takes the first: Art before Mot/Art.
    return sorted(rows, key=lambda row: not _is_part(row["unit"], scope.unit))


def _is_part(name: str | None, heading: str | None) -> bool:
    return bool(name and heading and name != heading and fold(name) in map(fold, alternatives(heading)))


def _belongs(sheet: Sheet, scope: Scope, axis: str, heading: str) -> bool:
    if (scope.table, axis) == ("combat", "unit"):
        return scope.unit in (None, heading)
    return scope.is_wide(axis) or sheet.home(scope.table, axis, heading) == getattr(scope, axis)


def _heading(sheet: Sheet, scope: Scope, axis: str, word: str) -> str | None:
    columns = sheet.headings[scope.table, axis]
    if (scope.table, axis) == ("combat", "unit"):
        if fold(word) not in [fold(name) for name in columns if name]:
            columns.append(word)
        return next(name for name in columns if name and fold(name) == fold(word))
    rows = sheet.tables[f"{axis}s"]
    for key in (axis, "name"):
        named = [row for row in rows if row[axis] and fold(row[key]) == fold(word)]
        if named and not _is_part(word, named[0][axis]):
            return str(named[0][axis])
    if axis == "weather" and columns != [None]:
        return None
    classes = unit_classes(word) if axis == "unit" else (weather_class(word) or "other",)
    for kind in classes or ("other",):
        taken = any(row[f"{axis}_class"] == kind and row["representative"] for row in rows)
        parent = scope.unit or columns[0] if axis == "unit" and not named else None
        own = {axis: word, f"{axis}_class": kind}
        sheet.add(f"{axis}s", name=word, representative=not taken, falls_back_to=parent, **own)
    return word


def _follow(sheet: Sheet, table: str, terrain: str, old: list[Row]) -> None:
    """Bring the other tables into line with a terrain's new cells."""
    tables = sheet.tables
    new = [row for row in tables[table] if row["terrain"] == terrain]
    known = {fold(row["condition"]) for row in tables["conditions"]}
    for name in dict.fromkeys(name for row in new for name in listed(row["condition"])):
        if fold(name) not in known:
            sheet.add("conditions", condition=name)
    for axis in AXES:
        named = [row[axis] for each in ("movement", "combat") for row in tables[each]]
        named += [*sheet.headings["movement", axis], *sheet.headings["combat", axis], None]
        gone = {row[axis] for row in old} - set(named)
        tables[f"{axis}s"] = [row for row in tables[f"{axis}s"] if row[axis] not in gone]
    if table == "movement":
        row, placement = sheet.terrains[terrain], _priced_as(new)
        turned = placement and placement != _priced_as(old) and row["placement"] in ("hex", "overlay")
        if turned and terrain != sheet.facts["clear_terrain"]:
            row["placement"] = placement
    elif not sheet.facts["defender_sign"] or any("sign" in f["code"].split("_") for f in tables["findings"]):
        sheet.drop_findings("sign")
        infer_defender_sign(tables)


def _priced_as(rows: list[Row]) -> str | None:
    """A terrain with only whole costs is a hex, and one that is ever an extra lies on a hex."""
    kinds = {row["kind"] for row in rows} & {"cost", "extra", "multiplier"}
    return "hex" if kinds == {"cost"} else "overlay" if kinds else None
