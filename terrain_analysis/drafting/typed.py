"""Reads what a designer types, by the grammar that reads printed charts and with the draft's own legend."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, replace

from terrain_analysis.analysis.check.gaps import DOUBTFUL_ENTRY
from terrain_analysis.drafting.sheet import Scope, Sheet, covering, new_row, text_of
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.schema import Row
from terrain_analysis.notation import Column, Effect, Entry, Legend, fill_qualifiers, read_column, read_legend
from terrain_analysis.notation.words import roles_in
from terrain_analysis.notation.writing import write_note

TITLES = {"movement": "Movement cost", "combat": "Combat effect"}
_EXAMPLES = {"movement": "2, ½, +1, ALL, P or OT", "combat": "+1 DRM, 1L, Defender ×2, Attacker halved or NE"}
_LAST_PARENTHESIS = re.compile(r"\S\s*\(([^()]+)\)\s*$")
_ZERO = re.compile(r"0+([.,]0+)?( ?MPs?)?", re.IGNORECASE)
_LABEL = re.compile(r"bracketed|parenthesized|\d+.. figure")


def legend_of(sheet: Sheet) -> Legend:
    return read_legend([write_note(note) for note in sheet.tables["notes"]], {}, list(sheet.terrains))


def column_texts(sheet: Sheet, column: Scope) -> dict[str, str]:
    return {
        terrain: text_of(scope, cells[scope])
        for terrain, cells in sheet.cells(column.table).items()
        if (scope := covering(cells, column))
    }


def read_texts(sheet: Sheet, table: str, texts: Mapping[str, str]) -> dict[str, list[Effect]]:
    """One column's texts by terrain. They are read together, as each tells what the others' dashes mean."""
    terrains = sheet.terrains
    entries = tuple(Entry(text, name, terrains[name]["section"] or "") for name, text in texts.items())
    read = read_column(Column(table, TITLES[table], entries), legend_of(sheet))
    # To the grammar "frozen" is a weather. A game may have made it a condition.
    conditions = {fold(row["condition"]) for row in sheet.tables["conditions"]}
    conditions -= {fold(row["name"]) for row in sheet.tables["weathers"]}

    def settled(effect: Effect) -> Effect:
        if not effect.weather or fold(effect.weather) not in conditions:
            return effect
        return replace(effect, weather=None, condition=", ".join([effect.weather, *listed(effect.condition)]))

    return {name: list(map(settled, effects)) for name, effects in zip(texts, read, strict=True)}


def read_typed(sheet: Sheet, terrain: str, scope: Scope, text: str) -> list[Row]:
    """The rows of a cell. Their unit and weather are as the text names them, and else None."""
    column = next(column for column in sheet.columns(scope.table) if column.meets(scope))
    effects = read_texts(sheet, scope.table, column_texts(sheet, column) | {terrain: text})[terrain]
    is_term = legend_of(sheet).sense(text) or any(
        (row["kind"], row["raw"]) == ("text", text) for row in sheet.tables[scope.table]
    )
    if effects and not is_term and _is_nonsense(effects, scope.table):
        return [unread(terrain, scope.table, text, "could not be read")]
    rows, headed = [], _heading_marks(sheet, column)
    for effect in effects:
        row = new_row(scope.table, terrain=terrain, raw=text) | asdict(effect)
        row["marks"] = ",".join(dict.fromkeys([*effect.marks, *headed])) or None
        inner = _LAST_PARENTHESIS.search(scope.weather or "")
        if inner and effect.condition == "parenthesized":  # "3 (4)" under "Winter (Snow)"
            row.update(weather=inner[1].strip(), condition=None)
        row["condition"] = _condition(sheet, terrain, column, row["condition"])
        row["findings"] = (_finding(effect, scope.table),) if effect.doubt else ()
        rows.append(row)
    fill_qualifiers(rows)
    # On a hexside, 0 can only mean that nothing is added.
    is_ground = sheet.terrains[terrain]["placement"] in ("hex", "overlay", "route")
    if scope.table == "movement" and is_ground and _ZERO.fullmatch(text) and not rows[0]["findings"]:
        message = f'"{text}" may mean a free step, or that nothing is added. Write a cost, or OT.'
        rows[0]["findings"] = ({"code": DOUBTFUL_ENTRY, "severity": "warning", "message": message},)
    return rows


def _heading_marks(sheet: Sheet, column: Scope) -> list[str]:
    """Marks that most cells of a column have without printing them: they stood on its heading."""
    cells = [own[scope] for own in sheet.cells(column.table).values() if (scope := covering(own, column))]
    unprinted = Counter(mark for row, *_ in cells for mark in listed(row["marks"]) if mark not in row["raw"])
    return [mark for mark, count in unprinted.items() if 2 * count > len(cells)]


def unread(terrain: str, table: str, text: str, reason: str, remedy: str | None = None) -> Row:
    remedy = remedy or f"Write it as a chart would, such as {_EXAMPLES[table]}."
    finding = {"code": "unreadable_cell", "severity": "error", "message": f'"{text}" {reason}. {remedy}'}
    return new_row(table, terrain=terrain, kind="unknown", status="unknown", raw=text, findings=(finding,))


def _is_nonsense(effects: list[Effect], table: str) -> bool:
    """A printed chart's strange words are a remark. Typed alone into a cell, they are a slip."""
    if any(effect.table != table or effect.code == "unreadable_cell" for effect in effects):
        return True
    return all(
        effect.kind == "text"
        and not effect.marks
        and set(roles_in(effect.detail or "")) <= {"word", "number"}
        for effect in effects
    )


def _finding(effect: Effect, table: str) -> Row:
    """The reader's remedy is a profile. Here the cell itself can be mended."""
    remedy = f"To leave no doubt, write it like {_EXAMPLES[table]}, or add a legend line."
    code, severity = (effect.code, "error") if effect.status == "unknown" else (DOUBTFUL_ENTRY, "warning")
    return {"code": code, "severity": severity, "message": f"{effect.reason} {remedy}"}


def _condition(sheet: Sheet, terrain: str, column: Scope, typed: str | None) -> str | None:
    """The condition in the game's own words: BU is "buttoned up", and a road's "(½)" may be "march order"."""
    if typed and _LABEL.search(typed):
        typed = _meaning(sheet, terrain, column, typed) or typed
    known = {
        fold(word): row["condition"]
        for row in sheet.tables["conditions"]
        for word in (*listed(row["aliases"]), row["condition"])
    }
    return ", ".join(dict.fromkeys(known.get(fold(word), word) for word in listed(typed))) or None


def _meaning(sheet: Sheet, terrain: str, column: Scope, label: str) -> str | None:
    """What a label means in this terrain's row, or else in the rest of the column if that is one thing."""
    cells = sheet.cells(column.table)

    def meanings(name: str, scope: Scope | None) -> set[str]:
        if scope is None:
            return set()
        rows = cells[name][scope]
        effects = read_texts(sheet, column.table, {name: text_of(scope, rows)})[name]
        pairs = zip(effects, rows, strict=True) if len(effects) == len(rows) else ()
        return {row["condition"] for effect, row in pairs if effect.condition == label and row["condition"]}

    here = covering(cells[terrain], column)
    if here and cells[terrain][here][0]["status"] == "corrected":
        # A cell that needed correcting does not follow its neighbours' pattern.
        return next(iter(meanings(terrain, here)), None)
    for places in (
        [(terrain, here)],
        [(terrain, scope) for scope in cells[terrain]],
        [(name, covering(own, column)) for name, own in cells.items()],
    ):
        if found := {meaning for place in places for meaning in meanings(*place)}:
            return found.pop() if len(found) == 1 else None
    return None
