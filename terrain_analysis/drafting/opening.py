"""From one game's Charts to a sheet. No figure is read again: only the cells' texts are checked."""

from collections import Counter, defaultdict

from terrain_analysis.analysis.check.holes import outside_combat
from terrain_analysis.drafting.printing import TITLE_ADDRESS, heading_address
from terrain_analysis.drafting.sheet import AXES, EFFECTS, Scope, Sheet, covering
from terrain_analysis.drafting.typed import read_texts
from terrain_analysis.model.charts import Charts, arrow_table, rows
from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import SCHEMAS, Row
from terrain_analysis.notation import Effect
from terrain_analysis.notation.sentences import FINDINGS, adopt_notes
from terrain_analysis.notation.sentences.headings import remove_from_notes
from terrain_analysis.notation.writing import write_cell
from terrain_analysis.rules.combat import subjects
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.naming import has_unit_columns


def is_draft(game: Charts) -> bool:
    """Whether one game's Charts were made by a draft, even if they have been saved and loaded since."""
    return bool(arrow_table(game, "cells")["source"][:1].to_pylist() == [TITLE_ADDRESS])


def open_sheet(game: Charts) -> Sheet:
    tables = {name: rows(game, name) for name in SCHEMAS}
    printed, tables["cells"], was_draft = tables["cells"], [], is_draft(game)
    adopt_notes(tables)
    # What the notes give is worked out again after each edit.
    remove_from_notes(tables)
    tables["rules"] = [rule for rule in tables["rules"] if not rule["sentence"]]
    tables["findings"] = [finding for finding in tables["findings"] if finding["code"] not in FINDINGS]
    sheet = Sheet(next(iter(game)) + ("" if was_draft else "-draft"), tables, {})
    _attach_findings(sheet, was_draft)
    if was_draft:
        sheet.headings = {(table, axis): _saved(printed, table, axis) for table in EFFECTS for axis in AXES}
    else:
        _find_columns(sheet, game)
    for name in outside_combat(game):
        sheet.terrains[name]["outside_combat"] = True
    for table in EFFECTS:
        cells = sheet.cells(table)
        if not was_draft:
            _choose_texts(sheet, table)
        for cell in (cell for own in cells.values() for cell in own.values()):
            for row in cell:
                row["among"] = len(cell)
    return sheet


def weather_columns(sheet: Sheet) -> list[str | None]:
    return _columns(sheet.tables["weathers"], "weather", sheet.tables["movement"] + sheet.tables["combat"])


def _saved(cells: list[Row], table: str, axis: str) -> list[str | None]:
    start = heading_address(table, axis, "")
    names = [cell["text"] for cell in cells if cell["role"] == "header" and cell["source"].startswith(start)]
    return list(dict.fromkeys(names)) or [None]


def _columns(headings: list[Row], axis: str, effects: list[Row]) -> list[str | None]:
    """Those that neither fall back on another heading nor are one of its names."""
    used = Counter(row[axis] for row in effects)
    names: dict[str | None, set[str]] = defaultdict(set)
    for row in headings:
        if not row["falls_back_to"]:
            names[row[axis]].add(fold(row["name"]))
    kept: list[str | None] = []
    for heading in sorted(names, key=lambda name: (-len(names[name]), -len(name or ""), -used[name])):
        if not any(names[heading] <= names[other] and used[heading] * 2 <= used[other] for other in kept):
            kept.append(heading)
    return [heading for heading in names if heading in kept] or [None]


def _find_columns(sheet: Sheet, game: Charts) -> None:
    index, tables = game_of(game), sheet.tables
    units = _columns(tables["units"] if has_unit_columns(index) else [], "unit", tables["movement"])
    sheet.headings = {("movement", "unit"): units, ("combat", "unit"): subjects(index)}
    weathers = weather_columns(sheet)
    for table in EFFECTS:
        sheet.headings[table, "weather"] = weathers
        named: dict[tuple[str, str], set[str | None]] = defaultdict(set)
        for row in tables[table]:
            named[row["terrain"], row["source"]].add(sheet.home(table, "weather", row["weather"]))
        # Weather that only the cells' own words speak of stays in the cells.
        headed = sum(len(homes) == 1 and None not in homes for homes in named.values())
        if None in weathers or not headed or 3 * headed < len(named):
            sheet.headings[table, "weather"] = [None]


def _attach_findings(sheet: Sheet, was_draft: bool) -> None:
    by_source: dict[str, list[tuple[str, Row]]] = defaultdict(list)
    for table in EFFECTS:
        for row in sheet.tables[table]:
            row["findings"] = ()
            by_source[row["source"]].append((table, row))
    loose = []
    for finding in sheet.tables["findings"]:
        if (
            not was_draft and finding["source"]
        ):  # Its message may cite an address that the draft does not have.
            finding["message"] = f"In the chart that this draft began from: {finding['message']}"
        near = [
            row
            for table, row in by_source[finding["source"]]
            if finding["terrain"] in (None, row["terrain"])
            and (row["status"] != "read" or finding["table"] in (None, table))
        ]
        meant = [
            row
            for row in near
            if was_draft
            or row["status"] != "read"
            or all(finding[axis] in (None, row[axis]) for axis in AXES)
        ]
        for row in meant:
            row["findings"] += (finding,)
        loose += [] if meant else [finding]
    sheet.tables["findings"] = loose


def _choose_texts(sheet: Sheet, table: str) -> None:
    """Keep a cell's printed text if typing it here would give its effects. "+1 +2" for two rows would not."""
    cells, done = sheet.cells(table), set()
    sharers = Counter((row["terrain"], row["source"]) for row in sheet.tables[table])
    for column in sheet.columns(table):
        scopes = {terrain: scope for terrain, own in cells.items() if (scope := covering(own, column))}
        found = {terrain: cells[terrain][scope] for terrain, scope in scopes.items()}
        printed = {terrain: " ".join((cell[0]["raw"] or "").split()) for terrain, cell in found.items()}
        written = {
            terrain: write_cell(cell, scopes[terrain].unit, scopes[terrain].weather)
            for terrain, cell in found.items()
        }
        as_printed, as_written = (read_texts(sheet, table, texts) for texts in (printed, written))
        for terrain, cell in found.items():
            scope = scopes[terrain]
            if (terrain, scope) in done:
                continue
            done.add((terrain, scope))
            whole = all(sharers[terrain, row["source"]] == len(cell) for row in cell)
            keep = _agree(as_printed[terrain], scope, cell) or (
                whole and not _agree(as_written[terrain], scope, cell)
            )
            for row in cell:
                row["raw"] = printed[terrain] if keep else written[terrain]


def _agree(effects: list[Effect], scope: Scope, cell: list[Row]) -> bool:
    """Whether a reading is the cell's, apart from what a profile or a heading has renamed or marked."""
    return len(effects) == len(cell) and all(
        (effect.table, effect.kind, effect.value) == (scope.table, row["kind"], row["value"])
        and bool(effect.condition) == bool(row["condition"])
        and all((getattr(effect, axis) or getattr(scope, axis)) == row[axis] for axis in AXES)
        and (effect.status == "read" or row["status"] == effect.status)
        for effect, row in zip(effects, cell, strict=True)
    )
