"""A table cut down for a reader who has never seen this package: titles, few columns, round figures."""

from collections.abc import Mapping

import pandas as pd

from terrain_analysis.output.flat import flatten

# Addresses, the reader's workings, and columns that repeat another in other terms.
_LEFT_OUT = {"source", "file", "label", "placement", "primary", "raw", "reason", "note", "unit_class"}
_LEFT_OUT |= {"weather_class", "vs_clear", "title"}
# A column that says only this, in every row, says nothing.
_USUAL: dict[str, object] = {"outcome": "allowed", "dry_outcome": "allowed", "per_level": False, "shift": 0}
_USUAL |= {"attack_multiplier": 1, "defense_multiplier": 1, "defense_bonus": 0}
_HEADINGS = {
    "terrain_class": "Kind of terrain",
    "vs_dry_clear": "Times dry clear",
    "allowance_share": "Share of allowance",
    "dry_allowance_share": "Dry share of allowance",
    "drm": "Die modifier",
    "defender_drm": "It helps",
    "die_swing": "Share of rolls that it changes",
    "shift": "Column shift",
    "bonus_unit": "Bonus is in",
    "dry_own_cost": "Dry cost of the terrain itself",
    "own_cost": "Cost of the terrain itself",
    "own_change": "Its change",
    "km_per_day": "Km a day",
    "status": "Certainty",
}
_CERTAINTY = {
    "read": "sure",
    "corrected": "corrected",
    "inferred": "best guess",
    "unknown": "not known",
}
_CODED = ("outcome", "dry_outcome", "terrain_class", "kind", "change", "own_change", "era", "level")
_DECIMALS = 2


def for_a_colleague(frame: pd.DataFrame, titles: Mapping[str, str]) -> pd.DataFrame:
    """Columns that this package does not know, such as the user's own, are kept."""
    table = flatten(frame)
    if "title" in table and "game" in table:
        titles = {**titles, **dict(zip(table["game"], table["title"], strict=True))}
    _fill_from(table, "outcome", "reason", table.get("outcome", pd.Series(dtype=str)) == "unknown")
    for name in ("unit", "weather"):
        if name in table:
            _fill_from(table, name, f"{name}_class", table[name].isna())
    # A class stays where the table has no printed name beside it.
    kept = {name for name in ("unit_class", "weather_class") if name.removesuffix("_class") not in table}
    left_out = _LEFT_OUT - kept | (set() if "own_change" in table else {"own_cost"})
    columns = {
        _HEADINGS.get(name) or _heading(name): _in_words(name, table[name], titles)
        for name in table.columns
        if name not in left_out and not _says_nothing(name, table[name])
    }
    brief = pd.DataFrame(columns)
    # A printed column that serves two classes is one row here.
    return brief[~brief.astype(str).duplicated()] if "unit_class" in table else brief


def _fill_from(table: pd.DataFrame, column: str, other: str, where: pd.Series) -> None:
    if column in table and other in table:
        table[column] = table[column].astype(object).mask(where & table[other].notna(), table[other])


def _says_nothing(name: str, values: pd.Series) -> bool:
    return len(values) > 0 and bool((values.isna() | values.isin([_USUAL.get(name)])).all())


def _heading(name: str) -> str:
    return name.replace("_", " ").capitalize() if name.isidentifier() and name.islower() else name


def _in_words(name: str, values: pd.Series, titles: Mapping[str, str]) -> pd.Series:
    if name == "game":
        return values.map(lambda game: titles.get(game) or game)
    if name == "status":
        return values.map(lambda status: _CERTAINTY.get(status, status))
    # Games disagree on the sign of a modifier. It stays as printed, and words say whom it helps.
    if name == "defender_drm":
        return values.map(lambda drm: "defender" if drm > 0 else "attacker" if drm < 0 else None)
    if name == "shift":
        return values.map(_shift_in_words)
    if name == "die_swing":
        values = values.abs()
    if name in _CODED:
        return values.map(lambda code: code.replace("_", " ") if isinstance(code, str) else code)
    return values.map(lambda value: round(value, _DECIMALS) if isinstance(value, float) else value)


def _shift_in_words(shift: float) -> str | None:
    if pd.isna(shift) or not shift:
        return None
    return f"{abs(shift):g} for the {'defender' if shift < 0 else 'attacker'}"
