"""Where the chart gives no answer: cells that cannot be read, and readings that are guesses."""

import re
from collections import defaultdict
from collections.abc import Iterator

from terrain_analysis.analysis.check.costs import PAVED, land_steps
from terrain_analysis.analysis.check.finding import Case, Finding, effect_rows, of_cases, only
from terrain_analysis.analysis.steps import own_line, step
from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.names import alternatives
from terrain_analysis.model.schema import Row
from terrain_analysis.notation.sentences import FINDINGS as NOTE_FINDINGS
from terrain_analysis.rules.cells import points_at_movement
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import Heading, terrains_called, terrains_printed

DOUBTFUL_ENTRY = "doubtful_entry"
"""The code of a doubt about what a designer typed. Unlike a printed cell, that can be typed again."""
_FOR_THE_DESIGNER = (DOUBTFUL_ENTRY, *NOTE_FINDINGS)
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


def no_cost(game: Game) -> Iterator[Finding]:
    """Cells that can be read, and still leave a step with nothing to pay."""
    clear = game.rows("movement", game.facts["clear_terrain"])
    is_clear_priced = any(row["kind"] == "cost" for row in clear)
    for terrain, facts in game.terrains.items():
        cells = {row["source"]: row for row in game.rows("movement", terrain) if row["primary"]}
        cases = []
        for unit, weather, move in land_steps(game, terrain):
            row = cells.get(own_line(move, terrain).source)
            if row and move.reason == "not_stated" and _prices_nothing(game, facts, row, unit, weather):
                cases.append(Case(unit, weather, f"“{' '.join(row['raw'].split())}”", [row["source"]]))
        claim, remedy = "is left with no cost", "Write a cost above 0, or give a reduction its minimum."
        # Charts that print "no effect" for clear ground leave its cost to the rules.
        severity = "error" if is_clear_priced else "note"
        yield from of_cases(game, "no_cost", terrain, cases, claim, remedy, severity)


def _prices_nothing(game: Game, terrain: Row, row: Row, unit: Heading, weather: Heading) -> bool:
    if terrain["placement"] == "hex":
        return row["kind"] in ("other_terrain", "extra", "multiplier")
    clear = game.facts["clear_terrain"]
    reduces = row["kind"] == "extra" and row["value"] < 0
    # A trail's -1 is meant for woods, and may well come to nothing on clear ground.
    on_ground = terrain["placement"] == "overlay" and terrain["terrain_class"] not in PAVED
    return bool(reduces and on_ground and clear and step(game, clear, unit, weather).cost)


def guesses(chart: Charts) -> Iterator[Finding]:
    """The warnings about cells and notes, with the cells that share a reason told once."""
    alike = defaultdict(list)
    for row in rows(chart, "findings"):
        if row["severity"] == "warning":
            of_its_own = row["code"] in _FOR_THE_DESIGNER or not row["raw"]
            alike[row["code"], row["message"] if of_its_own else row["table"]].append(row)
    for (code, _), found in alike.items():
        sources = list(dict.fromkeys(row["source"] for row in found))
        more = f" There is a like doubt about {len(sources) - 1} more of the cells." * (len(sources) > 1)
        place = (only(row[key] for row in found) for key in ("terrain", "unit", "weather"))
        severity = "warning" if code in _FOR_THE_DESIGNER else "note"
        yield Finding(code, severity, found[0]["message"] + more, sources, *place)
