"""Finding, adding, renaming, classing and removing a draft's units and weathers."""

from collections.abc import Sequence

from terrain_analysis.drafting.cells import replace_rows, split
from terrain_analysis.drafting.opening import weather_columns
from terrain_analysis.drafting.references import add_aliases, names_in_notes, release_name, reword_rules
from terrain_analysis.drafting.sheet import EFFECTS, Sheet, new_row
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.names import alternatives, fold
from terrain_analysis.model.schema import UNIT_CLASSES, WEATHER_CLASSES, Row
from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes, weather_class
from terrain_analysis.rules.naming import heading_rows

CLASSES = {"unit": UNIT_CLASSES, "weather": WEATHER_CLASSES}


def find(sheet: Sheet, axis: str, word: str) -> str | None:
    """The heading that a name or class means. None is the dry weather of a chart that names no other."""
    rows = sheet.tables[f"{axis}s"]
    found = [row for row in rows if row[axis] == word] or heading_rows(rows, axis, word)
    if not found:
        raise no_such(axis, word, [row[axis] or row["name"] for row in rows], sheet.name)
    heading: str | None = found[0][axis]
    # Snow in a cell's words and the column Snow/Arctic are one weather.
    is_alias = axis == "weather" and not found[0]["falls_back_to"]
    return (sheet.home("movement", axis, heading) if is_alias else None) or heading


def find_subject(sheet: Sheet, word: str) -> str:
    columns = [name for name in sheet.headings["combat", "unit"] if name]
    for name in columns:
        if fold(word) in map(fold, [name, *alternatives(name)]):
            return name
    raise no_such("combat column", word, columns, sheet.name)


def give_weather_columns(sheet: Sheet, table: str) -> None:
    """Lay a table out by weather. Figures that named none beside a named mud become those of dry weather."""
    if sheet.headings[table, "weather"] == [None]:
        for row in sheet.tables["weathers"]:
            if row["weather"] is None:
                row.update(weather="Dry", name="Dry")
        other = next(each for each in EFFECTS if each != table)
        sheet.headings[table, "weather"] = list(filter(None, sheet.headings[other, "weather"])) or list(
            weather_columns(sheet)
        )


def add(sheet: Sheet, axis: str, name: str, like: str | None) -> None:
    """Unless it is ``like`` another, a new column has only the cells that are printed once for all."""
    unnamed = sheet.headings["movement", axis] == [None]
    if axis == "weather":
        give_weather_columns(sheet, "movement")
    elif unnamed:
        _add_names(sheet, axis, "Other", ["foot"])
        sheet.headings["movement", axis] = ["Other"]
        for row in sheet.tables["units"]:
            row["falls_back_to"] = "Other" if row["unit"] != "Other" else None
    if unnamed:
        for terrain, cells in sheet.cells("movement").items():
            rows = [row for cell in cells.values() for row in cell]
            replace_rows(sheet, "movement", terrain, split(sheet, "movement", rows, axis))
    model = like and find(sheet, axis, like)
    release_name(sheet.tables[f"{axis}s"], name)
    _add_names(sheet, axis, name, classes_called(axis, name) or _classes_of(sheet, axis, model) or ["other"])
    for table in EFFECTS if axis == "weather" else ("movement",):
        if sheet.headings[table, axis] != [None]:
            sheet.headings[table, axis].append(name)
    if model:
        _copy(sheet, axis, model, name)


def add_subject(sheet: Sheet, name: str, like: str | None) -> None:
    model = like and find_subject(sheet, like)
    columns = sheet.headings["combat", "unit"]
    columns[:] = [*(columns if sheet.tables["combat"] else filter(None, columns)), name]
    sheet.tables["combat"] += [
        row | {"unit": name} for row in sheet.tables["combat"] if model and row["unit"] == model
    ]


def rename(sheet: Sheet, axis: str, old: str, new: str, tables: Sequence[str]) -> None:
    for table in tables:
        for cells in sheet.cells(table).values():
            for scope, rows in cells.items():
                for row in (row for row in rows if row[axis] == old):
                    row.update({axis: new, "among": row["among"] if getattr(scope, axis) == old else 0})
        sheet.headings[table, axis] = [new if name == old else name for name in sheet.headings[table, axis]]
    for finding in sheet.tables["findings"]:
        finding[axis] = new if finding.get(axis) == old else finding.get(axis)
    reword_rules(sheet, (axis,), lambda word: [word, new] if fold(word) == fold(old) else [word])
    if "movement" not in tables:
        return
    rows = sheet.tables[f"{axis}s"]
    guessed = set(_classes_of(sheet, axis, old)) == set(classes_called(axis, old) or ["other"])
    own = [row for row in rows if row[axis] == old]
    add_aliases(own, names_in_notes(sheet, own))
    release_name(rows, new)
    # The other names of a heading such as Mot/Art stay, since rules and cells may use them.
    for row in rows:
        if fold(row["falls_back_to"] or "") == fold(old):
            row["falls_back_to"] = new
        if fold(row["name"]) == fold(old):
            row["name"] = new
        if row[axis] == old:
            row[axis] = new
    is_dry = axis == "weather" and "dry" in _classes_of(sheet, axis, new)
    if guessed and not is_dry and (classes := classes_called(axis, new)):
        set_classes(sheet, axis, new, classes)


def remove(sheet: Sheet, axis: str, name: str, tables: Sequence[str]) -> None:
    """With a column go the exceptions that stood in its cells."""
    gone = {name}
    for table in tables:
        columns = sheet.headings[table, axis]
        if columns == [name]:
            raise ChartError(f"{name} is the draft's only {axis}. Rename it, or add another first.")
        named = [row[axis] for row in sheet.tables[f"{axis}s"] if row[axis] and "movement" in tables]
        gone |= {other for other in named if sheet.home(table, axis, other) == name}
    for table in tables:
        sheet.headings[table, axis] = [other for other in sheet.headings[table, axis] if other != name]
        sheet.tables[table] = [row for row in sheet.tables[table] if row[axis] not in gone]
    if "movement" in tables:
        sheet.drop_findings(**{axis: name})
        sheet.tables[f"{axis}s"] = [row for row in sheet.tables[f"{axis}s"] if row[axis] not in gone]
        _settle(sheet, axis)


def set_classes(sheet: Sheet, axis: str, heading: str | None, classes: Sequence[str]) -> None:
    rows, key = sheet.tables[f"{axis}s"], f"{axis}_class"
    old = [row for row in rows if row[axis] == heading]
    stood = {(row["name"], row[key]) for row in old if row["representative"]}
    new = [
        old[0] | {"name": name, key: kind, "representative": (name, kind) in stood}
        for name in dict.fromkeys(row["name"] for row in old)
        for kind in classes
    ]
    at = rows.index(old[0])
    rows[at:] = [*new, *(row for row in rows[at:] if row[axis] != heading)]
    sheet.drop_findings("class", **{axis: heading})
    _settle(sheet, axis)


def classes_called(axis: str, name: str) -> list[str]:
    if axis == "weather":
        return list(filter(None, [weather_class(name)]))
    return [] if unit_classes(name) == CATCH_ALL else list(unit_classes(name))


def _classes_of(sheet: Sheet, axis: str, heading: str | None) -> list[str]:
    own = (row for row in sheet.tables[f"{axis}s"] if heading and row[axis] == heading)
    return list(dict.fromkeys(row[f"{axis}_class"] for row in own))


def _add_names(sheet: Sheet, axis: str, heading: str, classes: list[str]) -> None:
    sheet.tables[f"{axis}s"] += [
        new_row(f"{axis}s", **{axis: heading, "name": name, f"{axis}_class": kind})
        for name in alternatives(heading)
        for kind in (name != heading and classes_called(axis, name)) or classes
    ]
    _settle(sheet, axis)


def _copy(sheet: Sheet, axis: str, model: str, name: str) -> None:
    rows: list[Row] = sheet.tables[f"{axis}s"]
    own = [row for row in rows if row[axis] == model]
    words = {fold(row[key]) for row in own for key in (axis, "name")}
    add_aliases([row for row in rows if row[axis] == name], names_in_notes(sheet, own))
    classes = _classes_of(sheet, axis, model)
    reword_rules(sheet, (axis,), lambda w: [w, name] if fold(w) in words or w in classes else [w])
    for row in rows:
        if row[axis] == name and axis == "unit":
            row.update(allowance=own[0]["allowance"], points=own[0]["points"])
    kin = {model} | {row[axis] for row in rows if axis == "weather" and fold(row["name"]) in words}
    for table in EFFECTS if axis == "weather" else ("movement",):
        for terrain, cells in sheet.cells(table).items():
            had = [row for cell in cells.values() for row in cell]
            # A unit that is only an exception takes its column's figure where it has none of its own.
            wanted = (
                kin if any(row[axis] in kin for row in had) else {sheet.home(table, axis, model)} - {None}
            )
            if copies := [row | {axis: name} for row in had if row[axis] in wanted]:
                replace_rows(sheet, table, terrain, had + copies)


def _settle(sheet: Sheet, axis: str) -> None:
    """Give each class a representative. A weather that only a profile adds is never one."""
    rows, key = sheet.tables[f"{axis}s"], f"{axis}_class"
    for row in rows:
        if not any(other["representative"] for other in rows if other[key] == row[key]):
            row["representative"] = axis == "unit" or not row["falls_back_to"]
    if axis == "weather" and not any(row[key] == "dry" for row in rows):
        raise ChartError(
            "The draft would have no dry weather, which the others are measured against. "
            "Give another weather the class dry first."
        )
