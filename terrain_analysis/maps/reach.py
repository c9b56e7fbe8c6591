"""``ta.reach`` and ``ta.compare_reach``: how far a unit gets on a map."""

import warnings
from collections.abc import Mapping
from fractions import Fraction

import numpy as np
import pandas as pd

from terrain_analysis.analysis.selection import checked_conditions, checked_words, frame
from terrain_analysis.maps.advance import OUTCOMES, Advance
from terrain_analysis.maps.grid import Ints, is_whole
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.mapfile import present_rows
from terrain_analysis.maps.pricing import Mover
from terrain_analysis.model.charts import Charts, Games, as_charts
from terrain_analysis.model.errors import ChartError, ChartWarning, no_such
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import Names, condition_named, find_unit, find_weather

Allowances = float | Fraction | Mapping[str, float] | None
_COLUMNS: dict[str, type] = {
    **dict.fromkeys(("game", "unit", "weather"), str),
    **dict.fromkeys(("allowance", "hexes", "share", "turns_to_cross", "days_to_cross", "km_to_cross"), float),
    **dict.fromkeys(("edge", "note"), str),
}


def reach(
    map: HexMap | str,
    game: Charts | str,
    start: Hex,
    *,
    unit: str | None = None,
    weather: str | None = None,
    when: Names = (),
    allowance: float | Fraction | None = None,
    minimum_move: bool = False,
) -> pd.DataFrame:
    """A row for each ``hex``: the least ``cost`` from the start, and the fewest ``turns``.

    Where ``outcome`` is not ``reachable`` both are missing. Points left over do not carry to the next turn.
    ``minimum_move`` lets a unit always go one hex that is not prohibited. ``attrs["notes"]`` says what
    stood in for terrain that the game lacks, and which unknown costs block steps; those warn too.
    """
    advance = Advance(ground_of(map), Mover(game, unit, weather, when, allowance), start, minimum_move)
    if unknown := advance.unknown_notes():
        warnings.warn(f"{advance.mover.game.id}: {' '.join(unknown)}", ChartWarning, stacklevel=2)
    return reach_table(advance)


def reach_table(advance: Advance) -> pd.DataFrame:
    prices, unknown = advance.prices, advance.outcomes == OUTCOMES.index("unknown")
    notes = [" ".join(price.stand_ins) for price in prices]
    notes += [f"A step into it is blocked: no cost is known for {', '.join(p.unpriced)}." for p in prices]
    noted = advance.last_steps.copy()
    noted[advance.around[advance.blocked]] = advance.ways[advance.blocked] + len(prices)
    status = np.where(unknown, 2, advance.inferred)
    table = pd.DataFrame(
        {
            "hex": advance.ground.grid.numbers.to_pandas(),
            "cost": advance.costs,
            "turns": pd.arrays.IntegerArray(advance.turns.astype(np.int64), advance.turns < 0),
            "outcome": _chosen(list(OUTCOMES), advance.outcomes),
            "step": _chosen([price.terrain for price in prices], advance.last_steps),
            "status": _chosen(["read", "inferred", "unknown"], status),
            "note": _chosen(notes, noted),
        }
    )
    table = present_rows(table, advance.ground.grid)
    stand_ins = {each.name: each.terrain for each in advance.matches if each.note}
    terrains = {each.name: each.terrain for each in advance.matches}
    table.attrs = {"notes": advance.notes(), "stand_ins": stand_ins, "terrains": terrains}
    return table


def _chosen(texts: list[str], picks: Ints) -> "pd.Categorical[str]":
    """A column of repeated texts. An empty text, and the pick -1, are missing."""
    distinct = {text: code for code, text in enumerate(dict.fromkeys(filter(None, texts)))}
    codes = np.array([distinct.get(text, -1) for text in [*texts, ""]], np.int32)
    return pd.Categorical.from_codes(codes[picks], pd.Index(list(distinct), dtype=str))


def compare_reach(
    map: HexMap | str,
    charts: Games,
    start: Hex,
    *,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    allowance: Allowances = None,
    minimum_move: bool = False,
    turns: int = 1,
) -> pd.DataFrame:
    """For each game, unit and weather: the ``share`` of the map within ``turns``, and ``days_to_cross``.

    To cross the map is to reach the ``edge`` that is farthest from the start. ``allowance`` may be a dict by
    game. A game that lacks a unit or a weather has no row for it.
    """
    found, left_out = advances(map, charts, start, unit, weather, when, allowance, minimum_move)
    table = frame([figures(advance, checked_turns(turns)) for advance in found], _COLUMNS)
    table = table.astype({"hexes": "Int64", "turns_to_cross": "Int64"})
    table.attrs = {"notes": left_out}
    return table


def checked_turns(turns: int) -> int:
    if not is_whole(turns) or turns < 1:
        raise ChartError(f"turns is a whole number from 1 up, not {turns!r}.")
    return turns


def figures(advance: Advance, turns: int = 1) -> Row:
    mover, (edge, away, crossing) = advance.mover, advance.crossing()
    hours, meters = mover.game.facts["turn_hours"], mover.game.facts["hex_meters"]
    hexes = int(advance.within(turns).sum()) if mover.allowance else None
    return {
        "game": mover.game.id,
        "unit": mover.unit.name,
        "weather": mover.weather.name or "dry",
        "allowance": mover.allowance and float(mover.allowance),
        "hexes": hexes,
        "share": hexes and hexes / advance.ground.grid.count,
        "turns_to_cross": crossing,
        "days_to_cross": crossing * hours / 24 if crossing is not None and hours else None,
        "km_to_cross": meters and away * meters / 1000,
        "edge": edge,
        "note": " ".join(advance.notes()) or None,
    }


def crossing_words(row: Row) -> str:
    """The time to cross the map, from a row of ``figures``."""
    turns, days = row["turns_to_cross"], row["days_to_cross"]
    if turns is None:
        return f"no known way to the {row['edge']} edge"
    words = f"{row['edge']} edge in {counted(turns, 'turn')}"
    if not days:
        return words
    amount, unit = (
        (days, "day") if days >= 1 else (days * 24, "hour") if days >= 1 / 12 else (days * 1440, "minute")
    )
    amount = round(amount, 1 if amount < 10 else 0)
    return f"{words} ({amount:g} {unit}{'s' * (amount != 1)})"


def advances(
    map: HexMap | str,
    charts: Games,
    start: Hex,
    unit: Names,
    weather: Names,
    when: Names,
    allowance: Allowances,
    minimum_move: bool,
) -> tuple[list[Advance], list[str]]:
    """An advance for each game, unit and weather, and a sentence on each that a game lacks."""
    ground, charts = ground_of(map), as_charts(charts)
    units = checked_words(charts, "unit", unit) or (None,)
    weathers = checked_words(charts, "weather", weather) or (None,)
    conditions = checked_conditions(charts, when)
    for name in allowance if isinstance(allowance, Mapping) else ():
        if name not in charts:
            raise no_such("game", name, charts)
    found: list[Advance] = []
    lacking: dict[str, ChartError] = {}
    for name in charts:
        game = game_of(charts[name])
        points = allowance.get(name) if isinstance(allowance, Mapping) else allowance
        holding = [word for word in conditions if condition_named(game, word)]
        for who, sky in ((who, sky) for who in units for sky in weathers):
            if absent := _absent(game, who, sky):
                lacking |= absent
                continue
            found.append(Advance(ground, Mover(charts[name], who, sky, holding, points), start, minimum_move))
    if not found:
        raise next(iter(lacking.values()), ChartError("These Charts have no games."))
    return found, list(lacking)


def _absent(game: Game, unit: str | None, weather: str | None) -> dict[str, ChartError]:
    """What the game lacks of the two: in a sentence, and as the error that asking for it raises."""
    absent = {}
    for find, word, what in ((find_unit, unit, "units"), (find_weather, weather, "weather")):
        try:
            if word is not None:
                find(game, word)
        except ChartError as error:
            absent[f"{game.id} has no {word} {what}."] = error
    return absent
