"""``ta.pace``: how far a unit gets."""

from collections.abc import Mapping
from fractions import Fraction

import pandas as pd

from terrain_analysis.analysis.average_pace import averaged
from terrain_analysis.analysis.movement import compare_movement, movers
from terrain_analysis.analysis.selection import checked_conditions, checked_words, conditions_in, frame, games
from terrain_analysis.model.charts import Charts, Games, as_charts
from terrain_analysis.model.dice_tables.weather import Period, WeatherTable
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.figures import exact
from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.movement import checked_allowance, price
from terrain_analysis.rules.naming import Heading, Names, find_weather
from terrain_analysis.rules.situation import Situation
from terrain_analysis.rules.weather_rolls import Sky

Allowances = float | Mapping[str, float | Mapping[str, float]] | None
_KEYS = ("game", "terrain", "terrain_class", "unit", "unit_class", "weather", "weather_class")
_COLUMNS: dict[str, type] = {
    **dict.fromkeys((*_KEYS, "outcome"), str),
    **dict.fromkeys(("cost", "allowance", "hexes", "km_per_day"), float),
    **dict.fromkeys(("status", "reason", "note", "label", "placement"), str),
}


def pace(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names | Sky = None,
    when: Names = (),
    allowance: Allowances = None,
    period: Period = None,
    after: str | None = None,
    treat_as: Mapping[str, str] | None = None,
    every_column: bool = False,
) -> pd.DataFrame:
    """Whole ``hexes`` of one terrain in a phase, and ``km_per_day`` where the scale is known.

    ``allowance`` replaces the profiles' usual ones: a number for all, or a dict by unit (``{"foot": 5}``),
    by game, or by both (``{"asl": {"Truck": 24}}``). ``km_per_day`` is one phase a turn, round the clock.

    ``weather`` may be a weather table or a dict of chances. The figures are then averages over the roll, with
    a row for each of the table's periods unless ``period`` names one. The rest is as in ``ta.arrival``.
    """
    charts = as_charts(charts)
    if isinstance(weather, WeatherTable | Mapping):

        def in_weather(name: str) -> pd.DataFrame:
            return pace(
                charts,
                terrain=terrain,
                unit=unit,
                weather=name,
                when=when,
                allowance=allowance,
                every_column=every_column,
            )

        return averaged(charts, weather, period, after, treat_as, in_weather)
    if (period, after, treat_as) != (None, None, None):
        raise ChartError("period, after and treat_as go with a weather table or a dict of chances.")
    table = compare_movement(
        charts, terrain=terrain, unit=unit, weather=weather, when=when, every_column=every_column
    )
    if terrain is None:
        table = table[table["placement"].isin(["hex", "overlay", "route"])]
    units, conditions = checked_words(charts, "unit", unit), checked_conditions(charts, when)
    _check(charts, allowance)
    index = {game.id: game for game in games(charts)}
    headings = {
        (game.id, mover.printed, kind): mover
        for game in index.values()
        for mover, kind in movers(game, units, every_column)
    }
    rows = []
    for record in table[table["placement"] != "action"].to_dict("records"):
        row = {str(key): None if pd.isna(value) else value for key, value in record.items()}
        mover = headings[str(row["game"]), row["unit"], str(row["unit_class"])]
        rows.append(row | _pace(index[str(row["game"])], row, mover, conditions, allowance))
    return frame(rows, _COLUMNS)


def usual_allowance(game: Game, unit: Heading) -> Fraction | None:
    """The allowance that the game's profile assumes for this unit."""
    found = (
        row["allowance"] for row in game.units if row["unit"] == unit.printed and row["name"] == unit.name
    )
    return next((exact(value) for value in found if value), None)


def _check(charts: Charts, allowance: Allowances) -> None:
    if not isinstance(allowance, Mapping):
        if allowance is not None:
            checked_allowance(allowance)
        return
    for key, value in allowance.items():
        if key in charts:
            _check(charts[key], value)
        elif isinstance(value, Mapping):
            raise no_such("game", key, charts)
        else:
            try:
                checked_words(charts, "unit", key)
            except ChartError as error:
                raise ChartError(f"An allowance is given by game or by unit. {error}") from error
            checked_allowance(value)


def _given(game: Game, unit: Heading, unit_class: str, allowance: Allowances) -> Fraction | None:
    if not isinstance(allowance, Mapping):
        return None if allowance is None else checked_allowance(allowance)
    by_unit = {fold(key): value for key, value in allowance.items()}
    named = [by_unit.get(fold(name)) for name in (unit.name, unit.printed, unit_class) if name]
    found = (_given(game, unit, unit_class, value) for value in (allowance.get(game.id), *named))
    return next(filter(None, found), None)


def _pace(game: Game, row: Row, unit: Heading, when: tuple[str, ...], allowance: Allowances) -> Row:
    points, notes = _given(game, unit, row["unit_class"], allowance), [row["note"]]
    if points is None:
        points = usual_allowance(game, unit)
        notes.append(
            "The allowance is the profile's assumption." if points else "No allowance is known; give one."
        )
    weather, conditions = find_weather(game, row["weather"]), conditions_in(game, when)
    at = Situation(game, "pace", unit, weather, conditions)
    at.terms = [at.term(row["terrain"])]
    for rule, _ in at.firing("multiply"):
        points = points and points * rule.value
        notes.append(f"{rule.text} ({rule.cites}).")
    move = price(game, row["terrain"], unit, weather, conditions, allowance=points)
    hexes: int | None = (
        0 if move.outcome == "prohibited" else points // move.cost if points and move.cost else None
    )
    if move.cost is None and move.allowance_share and not any(line.cost for line in move.steps):
        hexes = 1 // move.allowance_share
    meters, hours = game.facts["hex_meters"], game.facts["turn_hours"]
    return {
        "cost": None if move.cost is None else float(move.cost),
        "allowance": points and float(points),
        "hexes": hexes,
        "km_per_day": hexes * meters / 1000 * 24 / hours if hexes is not None and meters and hours else None,
        "note": " ".join(filter(None, notes)) or None,
    }
