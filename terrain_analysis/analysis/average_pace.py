"""A unit's pace, averaged over the roll for weather."""

import warnings
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

import pandas as pd

from terrain_analysis.analysis.selection import games
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.dice_tables.weather import Period, WeatherTable
from terrain_analysis.model.errors import ChartError, ChartWarning
from terrain_analysis.model.phrases import in_words
from terrain_analysis.model.records import records
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.weather_rolls import Sky, chances_in_words, chart_weather, rolled

_AVERAGED = ("cost", "allowance", "hexes", "km_per_day")
_LEAST_SURE = ("unknown", "inferred", "corrected", "read")


def averaged(
    charts: Charts,
    sky: Sky,
    period: Period,
    after: str | None,
    treat_as: Mapping[str, str] | None,
    pace_in: Callable[[str], pd.DataFrame],
) -> pd.DataFrame:
    """``pace_in`` gives all the games' rows in the weather of that name."""
    every: list[Period] = [*sky.periods] if isinstance(sky, WeatherTable) and period is None else []
    rolls = {each: rolled(sky, each, after) for each in every or [period]}
    table_in = cache(pace_in)
    rows, errors = [], {}
    for game in games(charts):
        try:
            own = {n: chart_weather(game, sky, n, treat_as)["name"] for roll in rolls.values() for n in roll}
        except ChartError as error:
            errors[game.id] = error
            continue
        found = {
            name: {
                (row["terrain"], row["unit"], row["unit_class"]): row
                for row in records(table_in(weather))
                if row["game"] == game.id
            }
            for name, weather in own.items()
        }
        for each, roll in rolls.items():
            keys = [key for key in found[next(iter(roll))] if all(key in found[name] for name in roll)]
            rows += [
                _average({name: found[name][key] for name in roll}, roll) | {"period": each} for key in keys
            ]
    if len(errors) == len(charts):
        raise next(iter(errors.values()), ChartError("These Charts have no games."))
    if errors:
        message = f"Left out, for lack of one of these weathers: {in_words(list(errors))}."
        warnings.warn(message, ChartWarning, stacklevel=3)
    like = table_in(next(iter(own.values())))
    table = pd.DataFrame(rows, columns=[*like.columns, "period"])
    return table.astype(dict.fromkeys(_AVERAGED, float))


def _average(by_weather: dict[str, Row], roll: dict[str, Fraction]) -> Row:
    rows = list(by_weather.values())
    outcomes = {row["outcome"] for row in rows}
    barred = [name for name, row in by_weather.items() if row["outcome"] == "prohibited"]
    notes = [f"Prohibited in {in_words(barred)}, which counts as no hexes."] * (0 < len(barred) < len(rows))
    figures = {
        column: None
        if any(row[column] is None for row in rows)
        else float(sum(roll[name] * Fraction(row[column]) for name, row in by_weather.items()))
        for column in _AVERAGED
    }
    return (
        rows[0]
        | figures
        | {
            "weather": chances_in_words(roll),
            "weather_class": rows[0]["weather_class"]
            if len({r["weather_class"] for r in rows}) == 1
            else "other",
            "outcome": "unknown"
            if "unknown" in outcomes
            else "allowed"
            if "allowed" in outcomes
            else "prohibited",
            "status": min((row["status"] for row in rows), key=_LEAST_SURE.index),
            "reason": next((row["reason"] for row in rows if row["reason"]), None),
            "note": " ".join(dict.fromkeys([*notes, *(row["note"] for row in rows if row["note"])])) or None,
        }
    )
