"""Our own export of movement and combat, which has a row for each effect and needs no layout."""

from terrain_analysis.formats.document import Cell, Document, Grid
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.schema import COMBAT_KINDS, MOVEMENT_KINDS, SCHEMAS, STATUSES, Row
from terrain_analysis.reading.apply.output import Output

_NEEDED = {"terrain", "unit", "weather", "primary", "kind", "value", "status", "raw"}
_KINDS = {"movement": MOVEMENT_KINDS, "combat": COMBAT_KINDS}


def _effect(cells: dict[str, Cell], table: str, name: str) -> Row:
    # The export puts an apostrophe before text that a spreadsheet would take for a formula.
    row: Row = {
        key: cells[key].text.removeprefix("'") or None for key in SCHEMAS["movement"].names if key in cells
    }
    try:
        for key in ("value", "floor"):
            row[key] = float(row[key].replace(",", ".")) if row.get(key) else None
    except ValueError:
        row["kind"] = None
    if row["kind"] not in _KINDS.get(table, ()) or row["status"] not in STATUSES or not row["terrain"]:
        raise ChartError(
            f"{name} is an export, but its row at {cells['kind'].source} lacks a table, terrain, kind, value "
            "or status that can be read. Mend that row, or export the chart again."
        )
    flags = {key: (row.get(key) or "").casefold() == "true" for key in ("primary", "per_level")}
    return (
        {key: row.get(key) for key in SCHEMAS["movement"].names[1:]} | flags | {"source": cells["raw"].source}
    )


def exported_tables(document: Document, output: Output) -> bool:
    """Fill the tables from an export, if that is what the document is."""
    games: set[str] = set()
    terrains: dict[str, Row] = {}
    for grid in (block for block in document.blocks if isinstance(block, Grid) and block.rows):
        keys = [cell.text for cell in grid.rows[0]]
        if not set(keys) >= _NEEDED:
            continue
        output.mark(grid.rows[0], "header")
        rows = [dict(zip(keys, row, strict=False)) for row in grid.rows[1:] if any(cell.text for cell in row)]
        moves = grid.name != "combat" and all(
            row["kind"].text in MOVEMENT_KINDS for row in rows if "kind" in row
        )
        for row in rows:
            cells = dict.fromkeys(keys, Cell("", row[keys[0]].source)) | row
            table = cells["table"].text if "table" in cells else "movement" if moves else "combat"
            effect = _effect(cells, table, document.name)
            games.add(cells["game"].text if "game" in cells else "")
            output.tables[table].append(effect)
            output.mark([cells["raw"]], table)
            output.mark([cells["terrain"]], "terrain")
            output.mark(cells.values(), "property")
            blank = dict.fromkeys(("marks", "section", "placement"))
            terrains.setdefault(
                effect["terrain"], blank | {"terrain": effect["terrain"], "source": cells["terrain"].source}
            )
    if len(games) > 1:
        raise ChartError(
            f"{document.name} holds several games ({', '.join(sorted(games))}). Export one at a time."
        )
    output.tables["terrains"] = list(terrains.values())
    output.tables["games"] = [{"title": None, "file": document.name}]
    return bool(terrains)
