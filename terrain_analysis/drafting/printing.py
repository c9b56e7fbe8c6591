"""From a sheet to Charts, whose grid of cells and whose addresses are the draft's own."""

from itertools import groupby

from terrain_analysis.drafting.sheet import AXES, EFFECTS, Cells, Scope, Sheet, covering, text_of
from terrain_analysis.drafting.typed import TITLES
from terrain_analysis.model.charts import Charts, from_tables
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.notation.sentences import apply_notes
from terrain_analysis.notation.writing import write_note

TITLE_ADDRESS = "draft › title"
"""The address by which a saved draft is known again."""


def address(*parts: object) -> str:
    """By name, as in ``Woods › movement › Mud › Foot``, so that it survives the adding of a row."""
    return " › ".join(str(part) for part in parts if part is not None)


def heading_address(table: str, axis: str, *parts: object) -> str:
    return address("heading", table, axis, *parts)


def to_charts(sheet: Sheet) -> Charts:
    sheet = sheet.copy()
    tables = sheet.tables
    for row in tables["terrains"]:
        row["source"] = address(row["terrain"], "name")
    for finding in tables["findings"]:
        finding["source"] = address(finding["terrain"], "name") if finding.get("terrain") else None
    cells = {table: sheet.cells(table) for table in EFFECTS}
    for table in EFFECTS:
        for terrain, own in cells[table].items():
            for scope, rows in own.items():
                _stamp(tables, terrain, scope, rows)
    tables["cells"] = []
    properties = list(dict.fromkeys(row["property"] for row in tables["properties"]))
    width = 1 + len(sheet.columns()) + len(properties)
    _put(tables, 0, 0, sheet.facts["title"] or sheet.name, "title", TITLE_ADDRESS, column_span=width)
    top = _header(sheet, properties)
    for line, (name, row) in enumerate(sheet.terrains.items(), top):
        _line(sheet, line, row, cells["movement"][name] | cells["combat"][name])
    _properties(sheet, top, properties)
    moved_notes: dict[str, str] = {}
    for line, note in enumerate(tables["notes"]):
        source = address("note", line + 1, "text")
        if note.get("source"):
            moved_notes[note["source"]] = source
        note["source"] = source
        if note["kind"] != "title":
            at = top + len(tables["terrains"]) + line
            _put(tables, at, 0, write_note(note), "note", note["source"], column_span=width)
    earlier = [cell["source"] for cell in tables["side_tables"]]
    _side_tables(tables, moved_notes)
    moved = dict(zip(earlier, (cell["source"] for cell in tables["side_tables"]), strict=True))
    for row in tables["dice_tables"]:
        row["source"] = moved.get(row.get("source"), row.get("source"))
    tables["cells"].sort(key=lambda cell: (cell["grid"], cell["row"], cell["column"]))
    apply_notes(tables)
    return from_tables(sheet.name, tables)


def _stamp(tables: Tables, terrain: str, scope: Scope, rows: list[Row]) -> None:
    printed = {"raw": text_of(scope, rows), "source": address(terrain, *scope)}
    findings = {finding["message"]: finding for row in rows for finding in row["findings"]}
    for finding in findings.values():
        tables["findings"].append(finding | scope._asdict() | printed | {"terrain": terrain})
    for row in rows:
        row.update(printed)


def _put(
    tables: Tables, row: int, column: int, text: str | None, role: str, source: str, **more: int
) -> None:
    place = {"grid": 0, "row": row, "column": column, "row_span": 1, "column_span": 1} | more
    tables["cells"].append(place | {"text": text or None, "role": role, "source": source})


def _header(sheet: Sheet, properties: list[str]) -> int:
    """Print the header under the title, and give the number of the first row after it."""
    tables, columns = sheet.tables, sheet.columns()
    axes = [axis for axis in AXES if any(getattr(column, axis) for column in columns)]
    for level, key in enumerate(["table", *axes]):
        at, depth = 1, Scope._fields.index(key) + 1
        for names, run in groupby(columns, lambda column: column[:depth]):  # noqa: B023
            table, span = str(names[0]), len(list(run))
            text = TITLES[table] if key == "table" else names[-1]
            _put(tables, 1 + level, at, text, "header", heading_address(table, key, at), column_span=span)
            at += span
    for at, name in [(0, "Terrain"), *enumerate(properties, 1 + len(columns))]:
        _put(tables, 1, at, name, "header", address("heading", "column", at), row_span=1 + len(axes))
    return 2 + len(axes)


def _line(sheet: Sheet, line: int, terrain: Row, cells: Cells) -> None:
    name = terrain["terrain"]
    marks = "".join(f" ({mark})" if mark.isalnum() else mark for mark in listed(terrain["marks"]))
    _put(sheet.tables, line, 0, name + marks, "terrain", terrain["source"])
    at, printed = 1, set()
    listed_in_combat = not terrain.get("outside_combat") or any(scope.table == "combat" for scope in cells)
    tables = EFFECTS if listed_in_combat else ("movement",)
    for scope, run in groupby(sheet.columns(*tables), lambda column: covering(cells, column) or column):
        columns = list(run)
        # A cell for one unit in every weather lies in several places. The later ones repeat its text.
        source = address(name, *(columns[0] if scope in printed else scope))
        text, role = (cells[scope][0]["raw"], scope.table) if scope in cells else (None, "blank")
        _put(sheet.tables, line, at, text, role, source, column_span=len(columns))
        printed.add(scope)
        at += len(columns)


def _properties(sheet: Sheet, top: int, properties: list[str]) -> None:
    lines = {name: line for line, name in enumerate(sheet.terrains, top)}
    values: dict[tuple[str, str], list[str]] = {}
    for row in sheet.tables["properties"]:
        row["source"] = address(row["terrain"], "property", row["property"])
        values.setdefault((row["terrain"], row["property"]), []).append(row["value"])
    left = 1 + len(sheet.columns())
    for (terrain, name), said in values.items():
        source = address(terrain, "property", name)
        _put(sheet.tables, lines[terrain], left + properties.index(name), "; ".join(said), "property", source)


def _side_tables(tables: Tables, moved_notes: dict[str, str]) -> None:
    for grid, (title, run) in enumerate(groupby(tables["side_tables"], lambda cell: cell["table"]), 1):
        cells = list(run)
        if all(cell["source"] in moved_notes for cell in cells):
            # A list that stands among the notes is printed there.
            for cell in cells:
                cell["source"] = moved_notes[cell["source"]]
            continue
        columns = list(dict.fromkeys(cell["column"] for cell in cells))
        _put(tables, 0, 0, title, "title", address("table", grid, 0), grid=grid, column_span=1 + len(columns))
        for at, name in enumerate(columns, 1):
            _put(tables, 1, at, name, "side_table", address("table", grid, 1, at), grid=grid)
        line, label, last = 1, None, len(columns)
        for cell in cells:
            at = 1 + columns.index(cell["column"])
            if cell["row"] != label or at <= last:
                line, label = line + 1, cell["row"]
                _put(tables, line, 0, label, "side_table", address("table", grid, line, 0), grid=grid)
            cell["source"], last = address("table", grid, line, at), at
            _put(tables, line, at, cell["value"], "side_table", cell["source"], grid=grid)
