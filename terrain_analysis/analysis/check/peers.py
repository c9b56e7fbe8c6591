"""Figures that are far from what the bundled games charge. Points differ by game, so ratios are compared."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from terrain_analysis.analysis.check.costs import land_steps
from terrain_analysis.analysis.check.finding import Case, Finding, of_cases
from terrain_analysis.analysis.selection import games
from terrain_analysis.analysis.steps import own_line, said, step
from terrain_analysis.model.charts import bundled_charts
from terrain_analysis.model.figures import figure
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import Heading, find_weather
from terrain_analysis.rules.receipt import Move

_FAR, _VERY_FAR = 2, 3
"""How many times beyond the most extreme of the other games a figure must be."""
_ANY_SIZE = ("stream", "river", "major_river", "crossing", "fortification", "wall", "slope", "road")
"""Classes that run from a ditch to the Dnieper, so that published charts are far apart as it is."""
_ORDINARY = (1 / 10, 4)
_FEWEST_GAMES = 2
Key = tuple[str | None, bool, bool]
"""A terrain class, or None for any; whether the weather is dry; whether the unit is on foot."""


@cache
def _bundled() -> list[Game]:
    return games(bundled_charts())


def _ratios(game: Game) -> Iterator[tuple[str, Key, Heading, Heading, Move, float]]:
    """Each step's cost over that of clear ground in dry weather."""
    clear, dry = game.facts["clear_terrain"], find_weather(game, None)
    for terrain, row in game.terrains.items():
        if clear and row["placement"] != "action":
            for unit, weather, move in land_steps(game, terrain):
                if move.cost and (base := step(game, clear, unit, dry).cost):
                    key = (row["terrain_class"], "dry" in weather.classes, "foot" in unit.classes)
                    yield terrain, key, unit, weather, move, float(move.cost / base)


@cache
def _charged() -> dict[Key, dict[str, set[float]]]:
    found: dict[Key, dict[str, set[float]]] = defaultdict(lambda: defaultdict(set))
    for game in _bundled():
        for _, (kind, dry, on_foot), _, _, _, ratio in _ratios(game):
            # What foot pays, or what dry weather costs, is within the range of any unit or weather.
            for key in {(k, d, f) for k in (kind, None) for d in (dry, False) for f in (on_foot, False)}:
                found[key][game.id].add(ratio)
    return dict(found)


def _range(game: Game, key: Key) -> tuple[float, float, str]:
    """The least and the most that other games charge, and for what. A class that few have takes any's."""
    others = [ratios for name, ratios in _charged().get(key, {}).items() if name != game.id]
    if key[0] and (key[0] == "other" or len(others) < _FEWEST_GAMES):
        return _range(game, (None, *key[1:]))
    ratios = set().union(*others)
    return min(ratios), max(ratios), (key[0] or "any terrain").replace("_", " ")


def far_costs(game: Game) -> Iterator[Finding]:
    cases: dict[str, list[Case]] = defaultdict(list)
    ranges: dict[Key, tuple[float, float, str]] = {}
    for terrain, key, unit, weather, move, ratio in _ratios(game):
        least, most, what = ranges[key] = ranges.get(key) or _range(game, key)
        highest = max(most, _FAR) * _VERY_FAR if key[0] in _ANY_SIZE else most * _FAR
        if not min(least / _FAR, _ORDINARY[0]) <= ratio <= max(highest, _ORDINARY[1]):
            usual = f"×{figure(round(least, 2))} to ×{figure(round(most, 2))} for {what}"
            figures = f"{said(move)} (×{figure(round(ratio, 2))} of dry clear ground, against {usual})"
            cases[terrain].append(Case(unit, weather, figures, [own_line(move, terrain).source]))
    claim, remedy = "is far from what the bundled games charge", "Check for a slip of the pen."
    for terrain, found in cases.items():
        yield from of_cases(game, "far_from_other_games", terrain, found, claim, remedy)


def _modifiers(game: Game) -> list[Row]:
    rows = [row for rows in game.effects["combat"].values() for row in rows]
    return [row for row in rows if row["kind"] == "drm" and row["value"]]


def far_modifiers(game: Game) -> Iterator[Finding]:
    """A modifier must stand out in its own chart too, since percentile dice make them all large."""
    most = max(abs(row["value"]) for other in _bundled() if other.id != game.id for row in _modifiers(other))
    own = _modifiers(game)
    for row in own:
        rest = [abs(other["value"]) for other in own if other["terrain"] != row["terrain"]]
        if rest and abs(row["value"]) > _FAR * max(most, *rest):
            message = (
                f"{game.label(row['terrain'])} modifies the die by {figure(row['value'], signed=True)}. No "
                f"bundled game goes beyond {figure(most)}, nor the rest of this chart beyond "
                f"{figure(max(rest))}. Check for a slip of the pen."
            )
            place = (row["terrain"], row["unit"], row["weather"])
            yield Finding("far_from_other_games", "warning", message, [row["source"]], *place)
