"""A profile's changes to the cells: names for alternatives, corrections, and doubts."""

from dataclasses import asdict

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import figure
from terrain_analysis.model.names import alternatives, bare, fold, listed
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.schema import SCHEMAS, Row, Tables
from terrain_analysis.notation import Column, Entry, read_column, read_legend

_PLACE = ("terrain", "unit", "weather")
_WITH_FIGURE = {"cost", "extra", "multiplier", "allowance", "drm", "shift", "defense_bonus"}
_WITH_FIGURE |= {"attack_multiplier", "defense_multiplier"}


def correct(tables: Tables, profile: Profile) -> None:
    for correction in profile["corrections"]:
        _apply(tables, correction, profile)
    for entry in profile["alternatives"]:
        printed = {fold(name) for name in entry["printed"]}
        for _, row in _cells(tables, entry):
            parts = [entry["means"] if fold(part) in printed else part for part in listed(row["condition"])]
            row["condition"] = ", ".join(dict.fromkeys(listed(", ".join(parts)))) or None
    for entry in profile["findings"]:
        _add_finding(tables, entry)


def _reading(row: Row) -> str:
    """A row's reading as a correction's ``was`` may state it: ``cost 2``, ``prohibited``."""
    return str(row["kind"]) + ("" if row["value"] is None else f" {figure(row['value'])}")


def _is_named(printed: str | None, names: list[str]) -> bool:
    """Whether a profile that says one of ``names`` means this printed terrain."""
    return printed is not None and not {fold(printed), fold(bare(printed))}.isdisjoint(map(fold, names))


def _cells(tables: Tables, entry: Row) -> list[tuple[str, Row]]:
    """The rows that an entry points at. What it leaves out matches all."""
    found = [
        (table, row)
        for table in ([entry["table"]] if "table" in entry else ["movement", "combat"])
        for row in tables[table]
    ]
    if "terrain" in entry:
        meant = terrains_named(tables, entry["terrain"])
        found = [(table, row) for table, row in found if row["terrain"] in meant]
    for key in {"unit", "weather"} & entry.keys():
        found = [
            (table, row)
            for table, row in found
            if any(_is_named(name, entry[key]) for name in [row[key] or "", *alternatives(row[key] or "")])
        ]
    return found


def terrains_named(tables: Tables, names: list[str]) -> set[str]:
    """A name means the terrain printed just so; only if there is none, those with a parenthesis more."""
    printed = [row["terrain"] for row in tables["terrains"]]
    meant: set[str] = set()
    for name in names:
        same = {terrain for terrain in printed if fold(terrain) == fold(name)}
        meant |= same or {terrain for terrain in printed if _is_named(terrain, [name])}
    return meant


def _apply(tables: Tables, correction: Row, profile: Profile) -> None:
    table, was = correction["table"], "".join(correction["was"].split())
    cells: dict[tuple[str, ...], list[Row]] = {}
    for _, row in _cells(tables, correction):
        cells.setdefault((row["source"], *(row[key] for key in _PLACE)), []).append(row)
    matching = [
        old
        for old in cells.values()
        if was in ("".join((old[0]["raw"] or "").split()), _reading(old[0]).replace(" ", ""))
    ]
    for old in matching:
        effects = _effects(tables, correction, old[0], profile)
        others = [
            other[0] for other in matching if other is not old and other[0]["source"] == old[0]["source"]
        ]
        _replace(tables, table, old, _share(effects, old[0], others), correction["reason"])
    if not matching:
        first = next(iter(cells.values()), [{"terrain": correction["terrain"][0]}])[0]
        now = f"now reads {first['raw']!r}" if cells else "is not on this chart"
        message = (
            f"A correction in {profile.name} was skipped: it replaces {correction['was']!r}, but the cell "
            f"{now}. Update or remove the correction."
        )
        tables["findings"].append(_finding(table, first, "correction_skipped", "warning", message))


def _effects(tables: Tables, correction: Row, cell: Row, profile: Profile) -> list[Row]:
    now, table = correction["now"], correction["table"]
    effects: list[Row] = now
    if isinstance(now, str):
        lines = [f"{note['key']} = {note['text']}" for note in tables["notes"] if note.get("key")]
        legend = read_legend(lines, profile["symbols"], [row["terrain"] for row in tables["terrains"]])
        (read,) = read_column(Column(table, table, (Entry(now, cell["terrain"]),)), legend)
        effects = [asdict(e) | {"marks": ",".join(e.marks) or None} for e in read if e.table == table]
        if now.lstrip().startswith(("-", "−", "–")) and effects and effects[0]["kind"] == "extra":
            # A chart may print -3 for "3 more", but a correction means its sign.
            effects[0]["value"] = -abs(effects[0]["value"])
    if not effects or any(
        (e["kind"] == "unknown" and isinstance(now, str))
        or (e["kind"] in _WITH_FIGURE) != (e.get("value") is not None)
        for e in effects
    ):
        raise ChartError(
            f"{profile.name}: the correction of {cell['terrain']} cannot be read: now = {now!r}. "
            "Write it as a chart would, or give a kind with its value."
        )
    return effects


def _share(effects: list[Row], part: Row, others: list[Row]) -> list[Row]:
    """The effects for one part of a cell. "2 (Ski 1)" has a part for Ski, and one for the rest."""
    for key in ("unit", "weather"):
        elsewhere = {other[key] for other in others} - {None, part[key]}
        own = [effect for effect in effects if part[key] and effect.get(key) == part[key]]
        effects = own or [effect for effect in effects if effect.get(key) not in elsewhere] or effects
    return effects


def _listing(rows: list[Row], old: list[Row]) -> list[str]:
    """The condition of a terrain's second listing. It is not in the cell, so a correction must keep it."""
    cell = old[0]
    twins = (row for row in rows if all(row[key] == cell[key] for key in _PLACE))
    if all(row["source"] == cell["source"] for row in twins):
        return []
    shared = [name for name in listed(cell["condition"]) if all(name in listed(r["condition"]) for r in old)]
    return [name for name in shared if fold(name) not in fold(cell["raw"])]


def _replace(tables: Tables, table: str, old: list[Row], effects: list[Row], reason: str) -> None:
    cell, rows = old[0], tables[table]
    new = [
        {column: effect.get(column) for column in SCHEMAS[table].names}
        | {key: effect.get(key) or cell[key] for key in (*_PLACE, "raw", "source")}
        | {"status": "unknown" if effect["kind"] == "unknown" else "corrected"}
        for effect in effects
    ]
    for row in new:
        row["condition"] = ", ".join(dict.fromkeys(_listing(rows, old) + listed(row["condition"]))) or None
    gone = {id(row) for row in old}
    at = next(index for index, row in enumerate(rows) if id(row) in gone)
    rows[:] = [row for row in rows if id(row) not in gone]
    taken = {tuple(row[key] for key in _PLACE) for row in rows if row["primary"]}
    for row in new:
        place = tuple(row[key] for key in _PLACE)
        row["primary"] = place not in taken
        taken.add(place)
    rows[at:at] = new
    # The reader's own doubts about this cell are settled now.
    tables["findings"][:] = [
        finding
        for finding in tables["findings"]
        if finding.get("source") != cell["source"]
        or any(finding.get(key) not in (None, cell[key]) for key in _PLACE)
    ]
    message = f"The profile corrects the reading of {cell['raw']!r}. {reason}"
    tables["findings"].append(_finding(table, cell, "corrected", "note", message))


def _add_finding(tables: Tables, entry: Row) -> None:
    code, message = entry["code"], entry["message"]
    if not entry.keys() & set(_PLACE):
        tables["findings"].append(_finding(entry.get("table"), {}, code, "note", message))
        return
    cells = _cells(tables, entry)
    if not entry.get("unsure"):
        # One finding for each terrain is enough where no figure hangs on it.
        cells = list({row["terrain"]: (table, row) for table, row in reversed(cells)}.values())[::-1]
    seen = set()
    for table, row in cells:
        if entry.get("unsure") and row["status"] != "unknown":
            row["status"] = "inferred"
        if (cell := (row["source"], row["terrain"])) not in seen:
            seen.add(cell)
            severity = "warning" if entry.get("unsure") else "note"
            tables["findings"].append(_finding(table, row, code, severity, message))


def _finding(table: str | None, cell: Row, code: str, severity: str, message: str) -> Row:
    place = {key: cell.get(key) for key in (*_PLACE, "raw", "source")}
    return place | {"table": table, "code": code, "severity": severity, "message": message}
