"""What some games typically charge: medians of their ratios, each game counted once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import ceil, inf
from statistics import median, median_low
from typing import Any

from terrain_analysis.analysis.classes import plainest
from terrain_analysis.analysis.combat import compare_combat
from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.analysis.pace import usual_allowance
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.records import by_terrain, records
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.naming import find_unit, terrains_printed

FACES = 10
_MOST_NAMED, _FEWEST_GAMES = 6, 3
_STEPS_IN_A_TURN = 5
"""What ALL counts as, so that the dearest answers do not drop out of a median."""
ByGame = dict[str, float]


@dataclass
class Median:
    value: float
    """Infinite for prohibited."""
    explanation: str


class Medians:
    """Costs are in steps of dry clear ground. Units and weathers are given by class.

    ``wider`` answers where too few of the games do.
    """

    def __init__(self, games: Charts, wider: Charts | None = None) -> None:
        self._own, self._wider = _Figures(games), None if wider is None else _Figures(wider)
        self._fewest = min(_FEWEST_GAMES, ceil(len(games) / 2))

    def cost(self, terrain: Row, unit: str, weather: str) -> Median | None:
        """For a hexside, what it adds.

        Few games have weather, and few some units. Their own differences are put on the median for foot in
        dry weather, which nearly all have, or mud might come out the cheaper.
        """
        is_hexside = terrain["placement"] == "hexside"
        base_case = (unit, "dry") if weather != "dry" else ("foot", "dry")
        base = None if (unit, weather) == base_case else self.cost(terrain, *base_case)
        if base and base.value == inf and (weather != "dry" or unit not in ("air", "naval")):
            return base
        # Mud lies on top of the terrain, while wheels are slowed in proportion to it.
        adds = is_hexside or weather != "dry"
        change = self._median(lambda games: games.change(terrain, base_case, (unit, weather), adds))
        is_well_known = weather == "dry" and len(self._own.charged(terrain, unit, weather)) >= _FEWEST_GAMES
        if base and base.value < inf and change and not is_well_known:
            case = f"in {weather}" if weather != "dry" else f"for {unit} units"
            said = f"{'Plus' if adds else 'Times'} the median change {case}: {change.explanation}."
            value = base.value + change.value if adds else base.value * change.value
            return Median(value, f"{base.explanation} {said}")
        what = "what it adds, in steps of" if is_hexside else "its cost over that of"
        case = f"for {unit} units" + (f" in {weather}" if weather != "dry" else "")
        found = self._median(lambda games: games.charged(terrain, unit, weather))
        return found and Median(
            found.value, f"The median of {what} dry clear ground, {case}: {found.explanation}."
        )

    def modifier(self, terrain: Row) -> Median | None:
        found = self._median(lambda games: games.modifiers(terrain))
        said = f"The median of the defender's modifiers, each as on a d{FACES}"
        return found and Median(found.value, f"{said}: {found.explanation}.")

    def allowance(self, unit: str) -> Median | None:
        return self._median(lambda games: games.allowances(unit))

    def _median(self, ask: Callable[["_Figures"], ByGame]) -> Median | None:
        values, origin = ask(self._own), ""
        if self._wider and len(values) < self._fewest:
            values, origin = ask(self._wider), " (from the whole library, as too few of these games say)"
        return Median(_median(values), _listed(values) + origin) if values else None


class _Figures:
    """Each game's one figure for a question."""

    def __init__(self, charts: Charts) -> None:
        self._games = [game_of(charts[name]) for name in charts]
        self._moves = by_terrain(records(compare_movement(charts)))
        self._fights = by_terrain(records(compare_combat(charts, weather="dry")))

    def change(self, terrain: Row, old: tuple[str, str], new: tuple[str, str], adds: bool) -> ByGame:
        """From one unit and weather to another, as a difference or else as a factor."""
        now = self.charged(terrain, *new)
        return {
            game: now[game] - was if adds else now[game] / was
            for game, was in self.charged(terrain, *old).items()
            if game in now and (adds or was) and was < inf
        }

    def modifiers(self, terrain: Row) -> ByGame:
        """Only die roll modifiers count: a shift or a multiplier has no honest match in one."""
        swings: dict[str, list[float]] = {}
        for row in (row for key in self._kin(terrain) for row in self._fights.get(key, [])):
            plain = (row["shift"], row["attack_multiplier"], row["defense_multiplier"]) == (0, 1, 1)
            counts = row["defender_drm"] or (plain and not row["defense_bonus"])
            if row["outcome"] == "allowed" and row["die_swing"] is not None and counts:
                swing = abs(row["die_swing"]) * FACES
                swings.setdefault(row["game"], []).append(-swing if row["defender_drm"] < 0 else swing)
        # Woods of no effect in a game that has no modifiers at all say nothing about their size.
        return {game: median(values) for game, values in swings.items() if self._has_modifiers(game)}

    def allowances(self, unit: str) -> ByGame:
        steps = {}
        for game in self._games:
            for row in self._moves.get((game.id, game.facts["clear_terrain"]), []):
                on_clear = (row["unit_class"], row["weather_class"]) == (unit, "dry") and row["cost"]
                if on_clear and (points := usual_allowance(game, find_unit(game, unit))):
                    steps[game.id] = float(points) / row["cost"]
        return steps

    def _has_modifiers(self, name: str) -> bool:
        game = next(game for game in self._games if game.id == name)
        return any(row["kind"] == "drm" for rows in game.effects["combat"].values() for row in rows)

    def charged(self, terrain: Row, unit: str, weather: str) -> ByGame:
        def ratios(keys: list[tuple[str, str]]) -> ByGame:
            found: dict[str, list[float]] = {}
            for row in (row for key in keys for row in self._moves.get(key, [])):
                ratio = inf if row["outcome"] == "prohibited" else row["vs_dry_clear"]
                if ratio is None and row["allowance_share"]:
                    ratio = row["allowance_share"] * _STEPS_IN_A_TURN
                if (row["unit_class"], row["weather_class"]) == (unit, weather) and ratio is not None:
                    found.setdefault(row["game"], []).append(ratio)
            return {game: _median(dict(enumerate(values))) for game, values in found.items()}

        found = ratios(self._kin(terrain))
        if terrain["placement"] != "hexside":
            return found
        ground = ratios([(game.id, game.facts["clear_terrain"]) for game in self._games])
        return {game: ratio - ground[game] for game, ratio in found.items() if ground.get(game, inf) < inf}

    def _kin(self, terrain: Row) -> list[tuple[str, str]]:
        """In each game, the terrain of that name, or else the plainest of its class that lies as it does."""
        kind, found = terrain["terrain_class"], []
        for game in self._games:
            alike = [name for name, row in game.terrains.items() if _lies(row) == _lies(terrain)]
            named = [name for name in terrains_printed(game, terrain["terrain"]) if name in alike]
            classed = [name for name in alike if game.terrains[name]["terrain_class"] == kind != "other"]
            if kind == "clear" and game.facts["clear_terrain"]:
                classed = [game.facts["clear_terrain"]]
            if name := next(iter(named), None) or (plainest(game, classed) if classed else None):
                found.append((game.id, name))
        return found


def _lies(terrain: Row) -> str:
    return "hex" if terrain["placement"] == "overlay" else str(terrain["placement"])


def _median(values: Mapping[Any, float]) -> float:
    """Prohibited is dearer than any cost, and is typical only where most games say so."""
    middle = median(values.values())
    return middle if middle < inf else median_low(values.values())


def _listed(values: ByGame) -> str:
    def short(value: float) -> str:
        return "P" if value == inf else f"{round(value, 2):g}"

    if len(values) > _MOST_NAMED:
        least, most = short(min(values.values())), short(max(values.values()))
        spread = f"all {least}" if least == most else f"from {least} to {most}"
        return f"{counted(len(values), 'game')}, {spread}"
    return ", ".join(f"{game} {short(value)}" for game, value in values.items())
