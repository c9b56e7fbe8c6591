"""A game's steps, for every unit and weather that it prints and not only for those that compare."""

from fractions import Fraction

from terrain_analysis.model.figures import figure
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.movement import price
from terrain_analysis.rules.naming import Heading, find_conditions, find_unit, has_unit_columns, heading
from terrain_analysis.rules.receipt import Move, Step, share_of_allowance

MEANING = ("condition", "kind", "value", "marks", "target", "applies_to", "excepting", "detail")
"""The columns of an effect that say what it is, whatever the notation."""


def units_of(game: Game) -> list[Heading]:
    """One heading for each printed unit. Mot and Art are one if they share all their cells."""
    units = [heading(game, "unit", row) for row in game.units]
    for_all = [] if has_unit_columns(game) else [find_unit(game, None)]
    distinct: dict[object, Heading] = {}
    for unit in for_all + units:
        distinct.setdefault(unit.columns, unit)
    return list(distinct.values())


def weathers_of(game: Game) -> list[Heading]:
    """One heading for each weather with figures of its own."""
    distinct: dict[object, Heading] = {}
    for row in game.weathers:
        if row["from_note"] or not row["falls_back_to"]:
            weather = heading(game, "weather", row)
            distinct.setdefault((weather.columns, weather.classes), weather)
    return list(distinct.values())


def step(game: Game, terrain: str, unit: Heading, weather: Heading) -> Move:
    """The price of one terrain, on clear ground if it is no hex, with no condition named."""
    key = (step, terrain, unit, weather)
    if key not in game.memo:
        game.memo[key] = price(game, terrain, unit, weather, find_conditions(game, ()))
    move: Move = game.memo[key]
    return move


def own_line(move: Move, terrain: str) -> Step:
    """The line of the receipt that stands on the terrain's own cell."""
    return next(line for line in move.steps if line.terrain == terrain)


def said(move: Move) -> str:
    """A step's price in a word or a few."""
    if move.outcome != "allowed":
        return move.outcome if move.reason is None else move.reason.replace("_", " ")
    if move.cost is not None:
        return figure(move.cost)
    more = sum(line.cost for line in move.steps)
    return share_of_allowance(move.allowance_share or Fraction(1)) + (
        f" {figure(more, signed=True)}" if more else ""
    )
