"""``ta.compare_weather``: what each weather does to a step, against dry."""

import numpy as np
import pandas as pd

from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.rules.naming import Names, words

_STEP = ["game", "terrain", "unit", "unit_class"]
_FROM_DRY = ["outcome", "cost", "allowance_share", "status", "reason", "note"]
_COLUMNS = [
    *("game", "terrain", "terrain_class", "unit", "unit_class", "weather", "weather_class", "change"),
    *("dry_cost", "cost", "ratio", "dry_outcome", "outcome", "dry_allowance_share", "allowance_share"),
    *("status", "reason", "effects", "note", "label", "placement", "raw", "source"),
]


def compare_weather(
    charts: Games, *, terrain: Names = None, unit: Names = None, weather: Names = None, when: Names = ()
) -> pd.DataFrame:
    """A row for each game, terrain, unit class and weather other than dry, against the same step when dry.

    ``change`` is ``easier``, ``harder``, ``opens``, ``closes``, ``same``, or ``unknown`` where the chart does
    not say. ``ratio`` is ``cost`` over ``dry_cost``. A game without weather has no rows.
    """
    charts = as_charts(charts)
    terrains, units, weathers = words(terrain, "terrain"), words(unit, "unit"), words(weather, "weather")
    conditions = words(when, "when")
    wet = compare_movement(charts, terrain=terrains, unit=units, weather=weathers, when=conditions)
    if not weathers:
        wet = wet[wet["weather_class"] != "dry"]
    dry = compare_movement(charts, terrain=terrains, unit=units, weather="dry", when=conditions)
    dry = dry[[*_STEP, *_FROM_DRY]].rename(columns={name: f"dry_{name}" for name in _FROM_DRY})
    table = wet.merge(dry.drop_duplicates(_STEP), how="left", on=_STEP)

    change = _change(table)
    unsure = np.where(table["dry_status"] == "inferred", "inferred", table["status"])
    for name, values in (("change", change), ("status", np.where(change == "unknown", "unknown", unsure))):
        table[name] = pd.Series(values, dtype=table["outcome"].dtype)
    table["ratio"] = table["cost"] / table["dry_cost"].where(table["dry_cost"] > 0)
    for name in ("reason", "note"):
        table[name] = table[name].where(table[name].notna(), table[f"dry_{name}"])
    return table[_COLUMNS]


def _change(table: pd.DataFrame) -> np.ndarray:
    was, now = (table[name].to_numpy(dtype=object, na_value="") for name in ("dry_outcome", "outcome"))
    dry_cost, cost, dry_share, share = (
        table[name].to_numpy() for name in ("dry_cost", "cost", "dry_allowance_share", "allowance_share")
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
