"""``ta.compare_movement``: what a step costs, side by side."""

import pandas as pd

from terrain_analysis.analysis.selection import (
    Comparison,
    as_class,
    checked_conditions,
    checked_words,
    conditions_in,
    games,
    headings,
    receipt_row,
)
from terrain_analysis.model.charts import Games, as_charts, cached
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.movement import price
from terrain_analysis.rules.naming import Heading, Names, find_unit, find_weather, has_unit_columns, heading
from terrain_analysis.rules.receipt import Move

_COLUMNS: dict[str, type] = {
    **dict.fromkeys(
        ("game", "terrain", "terrain_class", "unit", "unit_class", "weather", "weather_class"), str
    ),
    "outcome": str,
    **dict.fromkeys(("cost", "vs_dry_clear", "vs_clear", "allowance_share"), float),
    **dict.fromkeys(("status", "reason", "effects", "note", "label", "placement", "raw", "source"), str),
}


def compare_movement(
    charts: Games, *, terrain: Names = None, unit: Names = None, weather: Names = None, when: Names = ()
) -> pd.DataFrame:
    """A row for each game, terrain, unit class and weather class, priced by ``move_cost``.

    ``cost`` is the whole step, with an overlay, hexside or road put on clear ground. ``vs_dry_clear``
    divides it by the unit's cost for clear ground in dry weather, and ``vs_clear`` in the same weather.
    Each filter takes a class or a printed name, or a list. ``when`` holds in the games that know it.
    """
    charts = as_charts(charts)
    units = checked_words(charts, "unit", unit)
    weathers = checked_words(charts, "weather", weather)
    conditions = checked_conditions(charts, when)
    # Classes filter the full result. Names are not in it, nor classes that a chart does not tell apart.
    in_full = cached(charts, has_unit_columns, lambda: all(map(has_unit_columns, games(charts))))
    own_units = () if in_full and all(as_class("unit", word) for word in units) else units
    own_weathers = () if all(as_class("weather", word) for word in weathers) else weathers

    def build() -> Comparison:
        rows = [
            row for game in games(charts) for row in _game_rows(game, own_units, own_weathers, conditions)
        ]
        return Comparison.of(charts, rows, _COLUMNS)

    result = cached(charts, (compare_movement, own_units, own_weathers, conditions), build)
    return result.where(terrain, unit=() if own_units else units, weather=() if own_weathers else weathers)


def movers(game: Game, asked: tuple[str, ...]) -> list[tuple[Heading, str]]:
    """The units that compare, each with its class. A chart without unit columns answers for any class."""
    found = [(heading(game, "unit", row), row["unit_class"]) for row in headings(game, "unit", asked)]
    if not has_unit_columns(game):
        classes = dict.fromkeys(filter(None, (as_class("unit", word) for word in asked or ["foot"])))
        found += [(find_unit(game, kind), kind) for kind in classes if kind not in {has for _, has in found}]
    return found


def _game_rows(
    game: Game, units: tuple[str, ...], weathers: tuple[str, ...], when: tuple[str, ...]
) -> list[Row]:
    conditions = conditions_in(game, when)
    columns = [
        [
            row | {"unit_class": unit_class, "weather_class": weather["weather_class"]}
            for row in _column(game, unit, heading(game, "weather", weather), conditions)
        ]
        for unit, unit_class in movers(game, units)
        for weather in headings(game, "weather", weathers)
    ]
    return [row for terrain in zip(*columns, strict=True) for row in terrain]


def _column(game: Game, unit: Heading, weather: Heading, conditions: frozenset[str]) -> list[Row]:
    """Every terrain's row for one unit in one weather."""
    key = (compare_movement, unit, weather, conditions)
    if key not in game.memo:
        clear = game.facts["clear_terrain"]
        baselines = [
            price(game, clear, unit, each, conditions) if clear else None
            for each in (find_weather(game, None), weather)
        ]
        stood_in = _stood_in(game, unit)
        game.memo[key] = [
            _row(terrain, price(game, name, unit, weather, conditions), baselines, stood_in)
            for name, terrain in game.terrains.items()
        ]
    rows: list[Row] = game.memo[key]
    return rows


def _stood_in(game: Game, unit: Heading) -> list[str]:
    clear = game.facts["clear_terrain"]
    notes = (
        []
        if unit.printed
        else ["The chart has no column for this unit, so its figures for all units stand in."]
    )
    if not clear:
        notes.append("The chart has no terrain that could stand in for clear ground, so there are no ratios.")
    elif game.terrains[clear]["terrain_class"] != "clear":
        notes.append(f"The chart has no clear terrain, so {game.label(clear)} stands in.")
    return notes


def _row(terrain: Row, move: Move, baselines: list[Move | None], stood_in: list[str]) -> Row:
    def ratio(baseline: Move | None) -> float | None:
        if move.cost is None or baseline is None or not baseline.cost or terrain["placement"] == "action":
            return None
        return float(move.cost / baseline.cost)

    return {
        **receipt_row(terrain, move, ("cost", "allowance_share"), stood_in),
        "vs_dry_clear": ratio(baselines[0]),
        "vs_clear": ratio(baselines[1]),
    }
