"""Where the chart gives no answer: cells that are unreadable or empty, and readings that are guesses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from terrain_analysis.analysis.check.finding import Finding, only, some
from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.names import alternatives
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.cells import points_at_movement
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import terrains_called, terrains_printed

_MOSTLY = 2 / 3
_TERM_OF_ART = re.compile(
    r"(?i:\b(see|rule|note|stop|halt|end|special|only|var|min|one|voir|arr[eê]t|siehe|ver\b|alto))"
    r'|\d\.\d|\d?[dD]\d|\d ?("|”|cm|in|hex)|§|\b[A-Z]{4,}\b'
)
"""Words that stand for a cost on published charts: a rule, a stop, dice, a distance or a term in capitals."""


def _effects(game: Game) -> list[Row]:
    return [row for table in game.effects.values() for found in table.values() for row in found]


def unreadable(game: Game) -> Iterator[Finding]:
    cells = {(row["source"], row["terrain"]): row for row in _effects(game) if row["kind"] == "unknown"}
    for row in cells.values():
        where = ", ".join(filter(None, (game.label(row["terrain"]), row["unit"], row["weather"])))
        message = f"A cell cannot be read ({where}). {game.doubt(row)}"
        place = (row["terrain"], row["unit"], row["weather"])
        yield Finding("unreadable_cell", "error", message, [row["source"]], *place)
    for terrain in game.terrains:
        for table in game.effects:
            if circle := _circle(game, table, terrain):
                message = (
                    f"{game.label(terrain)} is given “{circle['raw']}”, which leads back to itself and to "
                    "no figure. Give one of them a figure."
                )
                place = (terrain, circle["unit"], circle["weather"])
                yield Finding("circular_reference", "error", message, [circle["source"]], *place)


def stray_words(game: Game) -> Iterator[Finding]:
    """A lone word where the rest of the column has figures: a slip, or a cell that is yet to be filled."""
    columns = defaultdict(list)
    for row in (row for found in game.effects["movement"].values() for row in found if row["primary"]):
        columns[row["unit"], row["weather"]].append(row)
    told = set()
    for column in columns.values():
        worded = [row for row in column if row["kind"] == "text" or _dangles(game, row)]
        for row in worded if len(worded) <= (1 - _MOSTLY) * len(column) else ():
            raw = " ".join(row["raw"].split())
            stray = (
                len(raw.removeprefix("As ").split()) == 1
                and not _TERM_OF_ART.search(raw)
                and not row["marks"]
            )
            if stray and raw not in game.notes and row["source"] not in told:
                told.add(row["source"])
                message = (
                    f"{game.label(row['terrain'])} has “{raw}” for a movement cost, which is no figure, no "
                    "terrain of this chart and no term of its legend. Write a cost, or explain it."
                )
                place = (row["terrain"], row["unit"], row["weather"])
                yield Finding("no_figure", "error", message, [row["source"]], *place)


def _dangles(game: Game, row: Row) -> bool:
    """Whether it is priced as a terrain that the chart does not have."""
    names = [row["target"] or "", *alternatives(row["target"] or "")]
    return row["kind"] == "same_as" and not any(terrains_called(game, name) for name in names)


def _circle(game: Game, table: str, terrain: str) -> Row | None:
    """The terrain's "As ..." cell, if following it comes back to the terrain."""
    for start in game.rows(table, terrain):
        row: Row | None = start
        for hop in range(len(game.terrains)):
            if not row or row["kind"] != "same_as" or not row["primary"] or points_at_movement(row["target"]):
                break
            target = next(iter(terrains_printed(game, row["target"] or "")), "")
            if target == terrain and hop:
                return start
            same = (r for r in game.rows(table, target) if r["primary"] and target != row["terrain"])
            row = next(
                (r for r in same if (r["unit"], r["weather"]) == (start["unit"], start["weather"])), None
            )
    return None


def guesses(chart: Charts) -> Iterator[Finding]:
    """The reader's warnings, with those that differ only in their cell told once."""
    alike = defaultdict(list)
    for row in rows(chart, "findings"):
        if row["severity"] == "warning":
            gist = re.sub(r'\(.*?\)|^".*"', "", row["message"].replace(row["source"] or "\0", ""))
            alike[row["code"], gist].append(row)
    for (code, _), found in alike.items():
        sources = list(dict.fromkeys(row["source"] for row in found))
        more = f" The same goes for {len(sources) - 1} more of the cells." * (len(sources) > 1)
        place = (only(row[key] for row in found) for key in ("terrain", "unit", "weather"))
        yield Finding(code, "note", found[0]["message"] + more, sources, *place)


def holes(chart: Charts) -> Iterator[Finding]:
    game, unlisted = game_of(chart), []
    for table in game.effects:
        filled: dict[tuple[str | None, str | None], dict[str, Row]] = defaultdict(dict)
        for terrain in game.terrains:
            for row in game.rows(table, terrain):
                filled[row["unit"], row["weather"]].setdefault(terrain, row)
        # A unit or weather that a few cells name is an exception, and no column.
        columns = {
            column: found
            for column, found in filled.items()
            if len(found) >= max(1, len(game.terrains) / 2)
            and (table == "movement" or _spells_out(found, game))
        }
        for terrain, facts in game.terrains.items():
            own = game.rows(table, terrain)
            missing = [column for column in columns if not any(_covers(row, *column) for row in own)]
            if missing and facts["placement"] != "action":
                blanks = [_blank(chart, terrain, table, columns[column]) for column in missing]
                if any(blanks) or (table == "movement" and own and facts["placement"] == "hex"):
                    yield _hole(game, table, terrain, missing, blanks)
                elif table == "movement" and not own:
                    unlisted.append(terrain)
    if unlisted:
        message = (
            f"The movement table has no row for {some([game.label(name) for name in unlisted])}. "
            "Add what is missing, or use the same names in every table."
        )
        sources = [game.terrains[name]["source"] for name in unlisted]
        yield Finding("hole", "warning", message, sources, only(unlisted))


def _spells_out(column: dict[str, Row], game: Game) -> bool:
    """An empty combat cell means no effect, unless the column says that in words."""
    nothing = any(row["kind"] == "none" or row["value"] == 0 for row in column.values())
    return nothing and len(column) >= _MOSTLY * len(game.terrains)


def _covers(row: Row, unit: str | None, weather: str | None) -> bool:
    return all(
        None in (own, asked) or own == asked
        for own, asked in ((row["unit"], unit), (row["weather"], weather))
    )


def _blank(chart: Charts, terrain: str, table: str, column: dict[str, Row]) -> str | None:
    """The address of the empty cell where the terrain's line crosses the column, whichever way they run."""
    game, cells = game_of(chart), rows(chart, "cells")
    at = {cell["source"]: cell for cell in cells}
    own = [game.terrains[terrain], *game.rows(table, terrain)]
    for along, across in (("row", "column"), ("column", "row")):
        lines = {(cell["grid"], cell[along]) for row in own if (cell := at.get(row["source"]))}
        others = [cell for row in column.values() if (cell := at.get(row["source"]))]
        crossing = Counter((cell["grid"], cell[across]) for cell in others).most_common(1)
        for cell in cells:
            on_line = (cell["grid"], cell[along]) in lines
            if on_line and not cell["text"] and crossing and (cell["grid"], cell[across]) == crossing[0][0]:
                return str(cell["source"])
    return None


def _hole(
    game: Game,
    table: str,
    terrain: str,
    missing: list[tuple[str | None, str | None]],
    blanks: list[str | None],
) -> Finding:
    names = [" in ".join(filter(None, column)) for column in missing]
    scope = f" for {some(names)}" if all(names) else ""
    what, remedy = (
        ("movement cost", "a cost, P or OT") if table == "movement" else ("combat effect", "one, or NE")
    )
    message = f"{game.label(terrain)} has no {what}{scope}. Write {remedy}."
    # Without it a move cannot be priced. A blank on a feature that has no costs at all may mean "nothing".
    priced = any(row["value"] is not None for row in game.rows(table, terrain))
    grave = table == "movement" and (priced or game.terrains[terrain]["placement"] == "hex")
    sources = blanks if any(blanks) else [game.terrains[terrain]["source"]]
    unit, weather = (only(column[index] for column in missing) for index in (0, 1))
    return Finding("hole", "error" if grave else "warning", message, sources, terrain, unit, weather)
