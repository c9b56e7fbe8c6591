"""``ta.compare_weather``: what each weather does to a step, against dry."""

from functools import partial

import numpy as np
import pandas as pd

from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.rules.naming import Names, words

_STEP = ["game", "terrain", "unit", "unit_class"]
_FROM_DRY = ["weather", "outcome", "cost", "own_cost", "allowance_share", "status", "reason", "note"]
_COLUMNS = [
    *("game", "terrain", "terrain_class", "unit", "unit_class", "weather", "weather_class", "change"),
    *("dry_cost", "cost", "ratio", "dry_outcome", "outcome", "dry_allowance_share", "allowance_share"),
    *("status", "reason", "effects", "note", "label", "placement", "raw", "source"),
    *("dry_own_cost", "own_cost", "own_change"),
]


def compare_weather(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    every_column: bool = False,
) -> pd.DataFrame:
    """A row for each game, terrain, unit class and weather other than dry, against the same step when dry.

    ``change`` is ``easier``, ``harder``, ``opens``, ``closes``, ``same``, or ``unknown`` where the chart does
    not say. ``ratio`` is ``cost`` over ``dry_cost``. A game without weather has no rows.
    ``own_cost`` is what the terrain itself adds to the step, and ``own_change`` is the change in that: a
    river that freezes is ``easier``, even where snow makes its bank dearer by as much.
    """
    charts = as_charts(charts)
    weathers = words(weather, "weather")
    compare = partial(
        compare_movement,
        charts,
        terrain=words(terrain, "terrain"),
        unit=words(unit, "unit"),
        when=words(when, "when"),
    )
    wet = compare(weather=weathers, every_column=every_column)
    dry = compare(weather="dry", every_column=every_column)
    dry = dry[[*_STEP, *_FROM_DRY]].rename(columns={name: f"dry_{name}" for name in _FROM_DRY})
    # The first of a game's dry columns is the one that represents them.
    table = wet.merge(dry.drop_duplicates(_STEP), how="left", on=_STEP)
    if not weathers:
        is_baseline = table["weather"].isna() | (table["weather"] == table["dry_weather"])
        table = table[~(is_baseline & (table["weather_class"] == "dry"))].reset_index(drop=True)

    change = _change(table, "cost")
    unsure = np.where(table["dry_status"] == "inferred", "inferred", table["status"])
    status = np.where(change == "unknown", "unknown", unsure)
    for name, values in (("change", change), ("own_change", _change(table, "own_cost")), ("status", status)):
        table[name] = pd.Series(values, dtype=table["outcome"].dtype)
    table["ratio"] = table["cost"] / table["dry_cost"].where(table["dry_cost"] > 0)
    for name in ("reason", "note"):
        table[name] = table[name].where(table[name].notna(), table[f"dry_{name}"])
    table.attrs = wet.attrs
    return table[_COLUMNS]


def _change(table: pd.DataFrame, points: str) -> np.ndarray:
    was, now = (table[name].to_numpy(dtype=object, na_value="") for name in ("dry_outcome", "outcome"))
    dry_cost, cost, dry_share, share = (
        table[name].to_numpy() for name in (f"dry_{points}", points, "dry_allowance_share", "allowance_share")
    )
    # Points and a part of the allowance cannot be ranked without the allowance. All of it is the dearest.
    dearer = (cost > dry_cost) | (share > dry_share) | ((share >= 1) & ~np.isnan(dry_cost))
    cheaper = (cost < dry_cost) | (share < dry_share) | ((dry_share >= 1) & ~np.isnan(cost))
    cases = {
        "opens": (was == "prohibited") & (now == "allowed"),
        "closes": (was == "allowed") & (now == "prohibited"),
        "harder": dearer,
        "easier": cheaper,
        "same": (cost == dry_cost) | (share == dry_share) | ((was == "prohibited") & (now == "prohibited")),
    }
    return np.select(list(cases.values()), list(cases), "unknown")
