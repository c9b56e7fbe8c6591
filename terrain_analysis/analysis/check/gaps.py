"""Where the chart gives no answer: cells that cannot be read, and readings that are guesses."""

import re
from collections import defaultdict
from collections.abc import Iterator

from terrain_analysis.analysis.check.finding import Finding, effect_rows, only
from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.names import alternatives
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.cells import points_at_movement
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import terrains_called, terrains_printed

_MOSTLY = 2 / 3
_TERM_OF_ART = re.compile(
    r"(?i:\b(see|rule|note|stop|halt|end|special|only|var|min|one|voir|arr[eê]t|siehe|ver\b|alto))"
    r'|\d\.\d|\d?[dD]\d|\d ?("|”|cm|in|hex)|§|\b[A-Z]{4,}\b'
)
"""Words that stand for a cost on published charts: a rule, a stop, dice, a distance or a term in capitals."""


def unreadable(game: Game) -> Iterator[Finding]:
    cells = {(row["source"], row["terrain"]): row for row in effect_rows(game) if row["kind"] == "unknown"}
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
