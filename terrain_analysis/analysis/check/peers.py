"""Figures that are far from what other games charge. Points differ by game, so ratios are compared."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from terrain_analysis.analysis.check.costs import land_steps
from terrain_analysis.analysis.check.finding import Case, Finding, of_cases
from terrain_analysis.analysis.steps import own_line, said, step, weathers_of
from terrain_analysis.model.figures import figure
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import Heading, find_weather
from terrain_analysis.rules.receipt import Move

_FAR, _VERY_FAR = 2, 3
"""How many times beyond the range of the other games a figure must be."""
_ANY_SIZE = ("stream", "river", "major_river", "crossing", "fortification", "wall", "slope", "road")
"""Classes that run from a ditch to the Dnieper, so that published charts are far apart as it is."""
_ORDINARY = (1 / 10, 4)
_FEWEST_GAMES = 2
_GAMES_FOR_EACH_OUTLIER = 10
"""Among many games one is always odd, and would excuse any slip. A range leaves so many out at each end."""


def _ratios(game: Game, kind: str | None) -> list[tuple[str, Heading, Heading, Move, float]]:
    """The steps into a class of terrain, or any, each with its cost over that of dry clear ground."""
    if (key := (_ratios, kind)) not in game.memo:
        clear, dry = game.facts["clear_terrain"], find_weather(game, None)
        game.memo[key] = [
            (terrain, unit, weather, move, float(move.cost / base))
            for terrain, row in game.terrains.items()
            if clear and row["placement"] != "action" and kind in (None, row["terrain_class"])
            for unit, weather, move in land_steps(game, terrain)
            if move.cost and (base := step(game, clear, unit, dry).cost)
        ]
    return list(game.memo[key])


def _charged(others: Sequence[Game], kind: str | None, dry: bool, on_foot: bool) -> list[list[float]]:
    """Each game's ratios. What foot pays, or dry weather costs, is in the range of any unit or weather.

    A game without bad weather does not say what that may cost.
    """
    by_game = (
        [
            ratio
            for _, unit, weather, _, ratio in _ratios(game, kind)
            if ("dry" in weather.classes or not dry) and ("foot" in unit.classes or not on_foot)
        ]
        for game in others
        if dry or len(weathers_of(game)) > 1
    )
    return [ratios for ratios in by_game if ratios]


def _usual_most(figures: list[float]) -> float:
    return sorted(figures, reverse=True)[len(figures) // _GAMES_FOR_EACH_OUTLIER]


def far_costs(game: Game, others: Sequence[Game]) -> Iterator[Finding]:
    cases: dict[str, list[Case]] = defaultdict(list)
    for terrain, unit, weather, move, ratio in _ratios(game, None):
        # Where mud doubles clear ground, it may well double the woods too.
        clear = game.facts["clear_terrain"]
        ground = None if terrain == clear else step(game, clear, unit, weather).cost
        if (
            _ORDINARY[0] <= ratio
            and min(ratio, (move.cost or 0) / ground if ground else ratio) <= _ORDINARY[1]
        ):
            continue
        kind, case = (
            game.terrains[terrain]["terrain_class"],
            ("dry" in weather.classes, "foot" in unit.classes),
        )
        what, charged = kind.replace("_", " "), _charged(others, kind, *case)
        if kind == "other" or len(charged) < _FEWEST_GAMES:
            what, charged = "any terrain", _charged(others, None, *case)
        if len(charged) < min(_FEWEST_GAMES, len(others) or 1):
            continue
        least = -_usual_most([-min(ratios) for ratios in charged])
        most = _usual_most([max(ratios) for ratios in charged])
        if not least / _FAR <= ratio <= (max(most, _FAR) * _VERY_FAR if kind in _ANY_SIZE else most * _FAR):
            usual = f"×{figure(round(least, 2))} to ×{figure(round(most, 2))} for {what}"
            usual += f" in {counted(len(charged), 'game')}"
            figures = f"{said(move)} (×{figure(round(ratio, 2))} of dry clear ground, against {usual})"
            cases[terrain].append(Case(unit, weather, figures, [own_line(move, terrain).source]))
    claim, remedy = "is far from what other games charge", "Check for a slip of the pen."
    for terrain, found in cases.items():
        yield from of_cases(game, "far_from_other_games", terrain, found, claim, remedy)


def _modifiers(game: Game) -> list[Row]:
    rows = [row for rows in game.effects["combat"].values() for row in rows]
    return [row for row in rows if row["kind"] == "drm" and row["value"]]


def far_modifiers(game: Game, others: Sequence[Game]) -> Iterator[Finding]:
    """A modifier must stand out in its own chart too, since percentile dice make them all large."""
    own = _modifiers(game)
    for row in own:
        rest = [abs(other["value"]) for other in own if other["terrain"] != row["terrain"]]
        if not rest or abs(row["value"]) <= _FAR * max(rest):
            continue
        largest = [max(abs(r["value"]) for r in rows) for rows in map(_modifiers, others) if rows]
        if largest and abs(row["value"]) > _FAR * (most := _usual_most(largest)):
            message = (
                f"{game.label(row['terrain'])} modifies the die by {figure(row['value'], signed=True)}. "
                f"The rest of this chart stops at {figure(max(rest))}, and the usual range of "
                f"{counted(len(largest), 'other game')} at {figure(most)}. Check for a slip of the pen."
            )
            place = (row["terrain"], row["unit"], row["weather"])
            yield Finding("far_from_other_games", "warning", message, [row["source"]], *place)
