"""``ta.compare_movement``: what a step costs, side by side."""

from typing import Any

import pandas as pd

from terrain_analysis.analysis.columns import as_class, classes_meant, headings, remarks
from terrain_analysis.analysis.selection import (
    Comparison,
    checked_conditions,
    checked_flag,
    checked_words,
    conditions_in,
    games,
    receipt_row,
)
from terrain_analysis.model.charts import Games, as_charts, cached
from terrain_analysis.model.schema import ERAS, Row
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.movement import price
from terrain_analysis.rules.naming import Heading, Names, find_weather, has_unit_columns, heading
from terrain_analysis.rules.receipt import Move

_COLUMNS: dict[str, type] = {
    **dict.fromkeys(
        ("game", "terrain", "terrain_class", "unit", "unit_class", "weather", "weather_class"), str
    ),
    "outcome": str,
    **dict.fromkeys(("cost", "vs_dry_clear", "vs_clear", "allowance_share"), float),
    **dict.fromkeys(("status", "reason", "effects", "note", "label", "placement", "raw", "source"), str),
    "own_cost": float,
}
# A chart with one column for all units says nothing of tanks if it is about 1757.
_MOTORS, _BEFORE_MOTORS = ("tracked", "wheeled", "air"), ERAS[: ERAS.index("ww1")]


def compare_movement(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    every_column: bool = False,
) -> pd.DataFrame:
    """A row for each game, terrain, unit class and weather class, priced by ``move_cost``.

    ``cost`` is the whole step, with an overlay, hexside or road put on clear ground. ``vs_dry_clear``
    divides it by the unit's cost for clear ground in dry weather, and ``vs_clear`` in the same weather.
    Each filter takes a class or a printed name, or a list. ``when`` holds in the games that know it.
    One column stands for each class and ``note`` names the others; ``every_column`` gives them rows too.
    """
    charts = as_charts(charts)
    units = checked_words(charts, "unit", unit)
    weathers = checked_words(charts, "weather", weather)
    conditions = checked_conditions(charts, when)
    every = checked_flag("every_column", every_column)
    # Classes filter the full result. Names are not in it, nor classes that a chart does not tell apart.
    in_full = cached(charts, has_unit_columns, lambda: all(map(has_unit_columns, games(charts))))
    own_units = () if in_full and all(as_class("unit", word) for word in units) else units
    own_weathers = () if all(as_class("weather", word) for word in weathers) else weathers

    asked = own_units, own_weathers, conditions, every

    def build() -> Comparison:
        rows = [row for game in games(charts) for row in _game_rows(game, *asked)]
        return Comparison.of(charts, rows, _COLUMNS)

    result = cached(charts, (compare_movement, *asked), build)
    return result.where(terrain, unit=() if own_units else units, weather=() if own_weathers else weathers)


def movers(game: Game, asked: tuple[str, ...], every_column: bool = False) -> list[tuple[Heading, str]]:
    """The units that compare, each with its class."""
    return [(unit, kind) for unit, kind, _ in _movers(game, asked, every_column)]


def _movers(game: Game, asked: tuple[str, ...], every_column: bool) -> list[tuple[Heading, str, list[str]]]:
    """Each with what ``note`` says of it. A chart without unit columns answers for any class."""
    rows = headings(game, "unit", asked, every_column)
    found = [
        (heading(game, "unit", row), row["unit_class"], remarks(game, "unit", asked, row, every_column))
        for row in rows
    ]
    if not has_unit_columns(game):
        for word in asked or ["foot"]:
            for kind in classes_meant("unit", word)[:1]:
                answered = any(row["representative"] for row in rows if row["unit_class"] == kind) or (
                    not as_class("unit", word) and headings(game, "unit", (word,))
                )
                answered = answered or (kind in _MOTORS and game.facts["era"] in _BEFORE_MOTORS)
                if not answered and (None, kind) not in [(unit.printed, has) for unit, has, _ in found]:
                    row = {"unit": None, "unit_class": kind}
                    ordinary = Heading(None, kind, (), frozenset([kind]))
                    found.insert(
                        0 if kind == "foot" else len(found),
                        (ordinary, kind, remarks(game, "unit", asked, row, every_column)),
                    )
    return found


def _game_rows(
    game: Game, units: tuple[str, ...], weathers: tuple[str, ...], when: tuple[str, ...], every_column: bool
) -> list[Row]:
    conditions = conditions_in(game, when)
    skies = [
        (
            heading(game, "weather", row),
            row["weather_class"],
            remarks(game, "weather", weathers, row, every_column),
        )
        for row in headings(game, "weather", weathers, every_column)
    ]
    columns = []
    for unit, unit_class, of_unit in _movers(game, units, every_column):
        for weather, weather_class, of_weather in skies:
            classes = {"unit_class": unit_class, "weather_class": weather_class}
            columns.append([row | classes for row in _column(game, unit, weather, conditions)])
            if said := " ".join([*of_unit, *of_weather]):
                for row in columns[-1]:
                    row["note"] = f"{row['note']} {said}" if row["note"] else said
    return [row for terrain in zip(*columns, strict=True) for row in terrain]


def _column(game: Game, unit: Heading, weather: Heading, conditions: frozenset[str]) -> list[Row]:
    """Every terrain's row for one unit in one weather."""
    # Classes that have no column fare alike, unless a rule names one of them.
    alike = not unit.columns and not any(_names_unit(rule.test, unit) for rule in game.rules["movement"])
    key = (compare_movement, None if alike else unit, weather, conditions)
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


def _names_unit(test: dict[str, Any], unit: Heading) -> bool:
    parts = (*test.get("either", ()), *test.get("except", ()))
    return unit.is_one_of(test.get("unit", [])) or any(_names_unit(part, unit) for part in parts)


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
        cost, base = move.cost, baseline.cost
        # The same as float(cost / base), without making a Fraction for each of thousands of rows.
        return cost.numerator * base.denominator / (cost.denominator * base.numerator)

    return {
        **receipt_row(terrain, move, ("cost", "allowance_share"), stood_in),
        "vs_dry_clear": ratio(baselines[0]),
        "vs_clear": ratio(baselines[1]),
        "own_cost": _own_cost(terrain, move, baselines[1]),
    }


def _own_cost(terrain: Row, move: Move, clear: Move | None) -> float | None:
    """The step without the clear ground that an overlay or hexside was put on, if that is paid for too."""
    if move.cost is None:
        return None
    if not any(step.cost for step in move.steps if step.terrain not in (None, terrain["terrain"])):
        return float(move.cost)
    if terrain["placement"] in ("hex", "action"):
        return float(move.cost)
    return None if clear is None or clear.cost is None else float(move.cost - clear.cost)
