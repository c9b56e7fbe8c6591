"""``ta.compare_combat``: what a defender gets, side by side."""

import pandas as pd

from terrain_analysis.analysis.columns import as_class, headings, remarks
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
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.combat import assess, attackers, find_attacker, subjects
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import Heading, Names, heading, words
from terrain_analysis.rules.receipt import Defense, bonus_unit

_FIGURES = (
    "drm",
    "defender_drm",
    "die_swing",
    "shift",
    "attack_multiplier",
    "defense_multiplier",
    "defense_bonus",
)
_COLUMNS: dict[str, type] = {
    **dict.fromkeys(("game", "terrain", "terrain_class", "weather", "weather_class", "unit", "outcome"), str),
    **dict.fromkeys(_FIGURES, float),
    **dict.fromkeys(("effects", "status", "reason", "note", "label", "placement", "raw", "source"), str),
    "bonus_unit": str,
}


def compare_combat(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    every_column: bool = False,
) -> pd.DataFrame:
    """A row for each game, terrain, weather class and combat column, worked out by ``defense``.

    The figures are for the ordinary attacker, unless ``unit`` names a column (Shock) or an attacker
    (Armor), and all attack across a hexside. They stay apart, because without the combat results table
    no honest sum of a modifier, a shift and a multiplier exists. ``every_column`` gives each printed weather
    its rows, where a chart has several of one class.
    """
    charts = as_charts(charts)
    weathers = checked_words(charts, "weather", weather)
    units, conditions = tuple(words(unit, "unit")), checked_conditions(charts, when)
    asked = units, weathers, conditions, checked_flag("every_column", every_column)

    def build() -> Comparison:
        for word in units:
            if not any(attackers_in(game, (word,)) for game in games(charts)):
                valid = [
                    name for game in games(charts) for name in (*subjects(game), *attackers(game)) if name
                ]
                raise no_such("combat column or attacker", word, valid, "these games")
        rows = [row for game in games(charts) for row in _game_rows(game, *asked)]
        return Comparison.of(charts, rows, _COLUMNS)

    return cached(charts, (compare_combat, *asked), build).where(terrain)


def defense_in(game: Game, terrain: str, unit: Heading, weather: Heading, when: frozenset[str]) -> Defense:
    """``assess``, worked out once for all the comparisons that ask."""
    if (key := (defense_in, terrain, unit, weather, when)) not in game.memo:
        game.memo[key] = assess(game, terrain, unit, weather, when)
    found: Defense = game.memo[key]
    return found


def attacker_called(game: Game, asked: list[str]) -> Heading:
    """A word such as "tank" stands for its class in a game that does not print it."""
    return find_attacker(game, asked, by_class=not any(as_class("unit", word) for word in asked))


def attackers_in(game: Game, asked: tuple[str, ...]) -> list[Heading]:
    if not asked:
        return [find_attacker(game, subject) for subject in subjects(game)]
    found = []
    for word in asked:
        try:
            attacker = attacker_called(game, [word])
        except ChartError:
            continue  # A name need only be in one of the games.
        is_column = attacker.name == attacker.printed
        found += (
            [attacker]
            if is_column
            else [attacker_called(game, [word, *filter(None, [s])]) for s in subjects(game)]
        )
    return list(dict.fromkeys(found))


def _row(terrain: Row, answer: Defense, notes: list[str]) -> Row:
    return receipt_row(terrain, answer, _FIGURES, notes) | {"bonus_unit": bonus_unit(answer)}


def _game_rows(
    game: Game, units: tuple[str, ...], weathers: tuple[str, ...], when: tuple[str, ...], every_column: bool
) -> list[Row]:
    conditions, attacking = conditions_in(game, when), attackers_in(game, units)
    columns = []
    for weather in headings(game, "weather", weathers, every_column):
        said = remarks(game, "weather", weathers, weather, every_column)
        for unit in attacking:
            key = (compare_combat, unit, weather["weather"], weather["name"], conditions, *said)
            if key not in game.memo:
                sky = heading(game, "weather", weather)
                game.memo[key] = [
                    _row(terrain, defense_in(game, name, unit, sky, conditions), said)
                    for name, terrain in game.terrains.items()
                ]
            columns.append([row | {"weather_class": weather["weather_class"]} for row in game.memo[key]])
    return [row for terrain in zip(*columns, strict=True) for row in terrain]
