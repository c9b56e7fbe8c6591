"""``ta.diff``: what changed between two editions of a chart, and what that does in play."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import pandas as pd

from terrain_analysis.analysis.answers import Answer, answer, effect_of
from terrain_analysis.analysis.selection import frame
from terrain_analysis.analysis.steps import units_of, weathers_of
from terrain_analysis.model.charts import Charts, one_game, rows
from terrain_analysis.model.dice_tables.stored import own_tables
from terrain_analysis.model.dice_tables.table import DiceTable
from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.combat import find_attacker, subjects
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import Heading

_COLUMNS: dict[str, type] = {
    **dict.fromkeys(("table", "terrain", "unit", "weather", "detail", "change", "old", "new"), str),
    **dict.fromkeys(("effect", "old_result", "new_result"), str),
    **dict.fromkeys(("old_cost", "new_cost", "cost_change"), float),
    **dict.fromkeys(("status", "old_source", "new_source"), str),
}
_SAME_ROW = [name for name in _COLUMNS if name not in ("unit", "weather")]
Pair = tuple[Heading | None, Heading | None]


def diff(old: Charts | str, new: Charts | str) -> pd.DataFrame:
    """A row for each cell that was ``changed``, ``added`` or ``removed``, with its result before and after.

    ``knock_on`` rows are steps or attacks whose own cell is as it was, and whose result moved all the same.
    Terrains, units and weathers are matched by name, so order, layout and the game's id do not matter; nor
    does notation (``1/2`` for ``½``). Properties, notes and the other tables follow movement and combat.
    """
    before, after = one_game(old), one_game(new)
    games = game_of(before), game_of(after)
    found = [*_effects(*games, "movement"), *_effects(*games, "combat"), *_texts(before, after)]
    return frame([dict.fromkeys(_COLUMNS) | row for row in found], _COLUMNS)


def _terrains(old: Game, new: Game) -> list[tuple[str | None, str | None]]:
    """In the new chart's order, then those that are gone."""
    left = [name for name in old.terrains if name not in new.terrains]
    pairs: list[tuple[str | None, str | None]] = []
    for name in new.terrains:
        respelt = next((other for other in left if fold(other) == fold(name)), None)
        pairs.append((name if name in old.terrains else respelt, name))
        left = [other for other in left if other != pairs[-1][0]]
    return [*pairs, *((name, None) for name in left)]


def _paired(old: list[Heading], new: list[Heading], *, for_all: bool) -> list[Pair]:
    """Headings by name. A chart's one nameless heading stands for all the other's, or for its dry weather."""

    def partner(heading: Heading, others: list[Heading]) -> Heading | None:
        for name in ("name", "printed"):
            for other in others:
                if fold(getattr(other, name) or "") == fold(getattr(heading, name) or ""):
                    return other
        nameless = (other for other in others if other.printed is None)
        return next((other for other in nameless if for_all or other.classes == heading.classes), None)

    pairs: list[Pair] = [(partner(heading, old), heading) for heading in new]
    taken = {first for first, _ in pairs}
    return pairs + [(heading, partner(heading, new)) for heading in old if heading not in taken]


def _units(game: Game, table: str) -> list[Heading]:
    return units_of(game) if table == "movement" else [find_attacker(game, name) for name in subjects(game)]


def _effects(old: Game, new: Game, table: str) -> Iterator[Row]:
    units = _paired(_units(old, table), _units(new, table), for_all=True)
    weathers = _paired(weathers_of(old), weathers_of(new), for_all=False)
    for terrains in _terrains(old, new):
        found: list[Row] = []
        for unit, weather in product(units, weathers):
            sides = list(zip((old, new), terrains, unit, weather, strict=True))
            mover = unit[1] or unit[0]
            place = {
                "table": table,
                "terrain": terrains[1] or terrains[0],
                "unit": mover and mover.printed,
                "weather": next((each.name for each in reversed(weather) if each and each.name), None),
                "exception": mover and len(mover.columns) > 1,
            }
            ordinary = [answer(table, *side) for side in sides]
            if change := _change(*ordinary):
                found.append(place | _row(change, *ordinary))
            # "1 (1/3)" to "1 (1/2)" changes nothing, except in march order.
            for case in (
                sorted({c for each in ordinary if each for c in each.cases}) if change == "changed" else ()
            ):
                special = [answer(table, *side, case) for side in sides]
                results = [[each and each.result for each in pair] for pair in (special, ordinary)]
                if all(special) and results[0] != results[1] and len(set(results[0])) > 1:
                    found.append(place | _row("changed", *special) | {"detail": case})
        yield from _gathered(found, len(units), len(weathers))


def _change(old: Answer | None, new: Answer | None) -> str | None:
    if old is None or new is None:
        return "added" if new and new.text else "removed" if old and old.text else None
    if old.text != new.text and old.meaning != new.meaning:
        return "added" if not old.text else "removed" if not new.text else "changed"
    # A port or a border costs what the ground under it costs, and that has a row already.
    echo = old.adds_nothing and new.adds_nothing
    return "knock_on" if old.result != new.result and not echo else None


def _row(change: str, old: Answer | None, new: Answer | None) -> Row:
    row: Row = {"change": change}
    for side, each in (("old", old), ("new", new)):
        if each:
            row |= {side: each.text, f"{side}_source": each.source}
            row |= {f"{side}_result": each.result, f"{side}_cost": each.cost}
    if old and new:
        row["effect"] = effect_of(old.receipt, new.receipt)
        row["cost_change"] = None if old.cost is None or new.cost is None else new.cost - old.cost
    statuses = {each.receipt.status for each in (old, new) if each}
    return row | {"status": next(word for word in ("unknown", "inferred", "read") if word in statuses)}


def _gathered(found: list[Row], units: int, weathers: int) -> Iterator[Row]:
    """One row, with no unit or no weather, where one cell does the same to them all."""
    alike = defaultdict(list)
    for row in found:
        alike[tuple(row.get(name) for name in _SAME_ROW)].append(row)
    for group in alike.values():
        for what, count in (("unit", units), ("weather", weathers)):
            named = {row[what] for row in group}
            crossed = len(named) * len({row["weather" if what == "unit" else "unit"] for row in group})
            if count > 1 and len(named) == count and crossed == len(group):
                group = [row | {what: None} for row in group if row[what] == group[0][what]]
        # A unit that only some cells name pays what its column pays, and need not be told again.
        yield from [row for row in group if not row["exception"]] or group


def _texts(old: Charts, new: Charts) -> Iterator[Row]:
    for table in ("properties", "notes", "side_tables", "dice_tables"):
        before, after = _entries(old, table), _entries(new, table)
        for key in after | before:
            was, now = before.get(key, {}), after.get(key, {})
            if was.get("text") != now.get("text"):
                yield {
                    "table": table,
                    **{name: (now or was)[name] for name in ("terrain", "detail")},
                    "change": "changed" if was and now else "added" if now else "removed",
                    **{"old": was.get("text"), "old_source": was.get("source")},
                    **{"new": now.get("text"), "new_source": now.get("source")},
                }


def _entries(chart: Charts, table: str) -> dict[object, Row]:
    entries: dict[object, Row] = {}
    seen: dict[object, int] = defaultdict(int)
    for row in _dice_cells(chart) if table == "dice_tables" else rows(chart, table):
        if row.get("kind") != "title":
            text = " ".join((row.get("value") or row.get("text") or "").split())
            names = (row.get(name) for name in ("property", "key", "table", "row", "column"))
            detail = ", ".join(filter(None, names)) or None
            key = (fold(row.get("terrain") or ""), detail or text)
            seen[key] += 1
            entries[key, seen[key]] = row | {"terrain": row.get("terrain"), "detail": detail, "text": text}
    return entries


def _dice_cells(chart: Charts) -> list[Row]:
    """The cells of results and weather tables, each named by its table, roll and heading."""
    return [
        {"table": f"{table.kind} table", "row": f"roll {entry.rolls}", "column": table.column_name(column)}
        | {"value": entry.outcome, "source": entry.source}
        for table in own_tables(chart, DiceTable)
        for column in table.body
        for entry in column.entries
    ]
