"""Costs that go against the sense of the terrain. Every figure is the calculator's, footnotes included."""

import math
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from terrain_analysis.analysis.check.finding import Case, Finding, of_cases
from terrain_analysis.analysis.steps import own_line, said, step, units_of, weathers_of
from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.names import fold
from terrain_analysis.model.vocabulary import terrain_class
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import Heading, find_weather, heading_rows
from terrain_analysis.rules.receipt import Move

# Streets are roads, so these are often cheaper than open ground, and meant to be.
PAVED = ("town", "city", "road", "track", "rail", "crossing", "fortification")
_PAVED_NAME = re.compile(r"port\b|harbou?r|air ?field|airstrip|runway|base\b|bridge")
FREEZES = ("marsh", "stream", "river", "major_river", "water", "crossing", "desert")
_FROZEN_NAME = re.compile(r"swamp|marsh|\b(bog|lake|canal|river|stream|tundra|padd|ice|winter|snow|froz)")
_BANKED = re.compile(r"sunken|raised|elevated|embank|causeway|hollow")
"""Such a road's cost is that of climbing on to it."""
_ON_SNOW = re.compile(r"\b(ski|sled|sleigh|snow)")


def land_steps(game: Game, terrain: str) -> Iterator[tuple[Heading, Heading, Move]]:
    """The terrain's price for each unit that moves over the ground, in each weather."""
    if "land movers" not in game.memo:
        units = [unit for unit in units_of(game) if unit.classes.isdisjoint(("air", "naval"))]
        game.memo["land movers"] = [(unit, weather) for unit in units for weather in weathers_of(game)]
    named = {row["unit"] for row in game.rows("movement", terrain)}
    for unit, weather in game.memo["land movers"]:
        # A unit that is only an exception in some cells would elsewhere repeat its column's findings.
        if len(unit.columns) <= 1 or not named.isdisjoint(unit.columns[0]):
            yield unit, weather, step(game, terrain, unit, weather)


def _against_clear(game: Game, terrain: str) -> Iterator[tuple[Case, Move, Move]]:
    clear = game.facts["clear_terrain"]
    if clear and clear != terrain:
        for unit, weather, move in land_steps(game, terrain):
            base = step(game, clear, unit, weather)
            if move.outcome == "allowed" and base.cost is not None:
                sources = [own_line(move, terrain).source, own_line(base, clear).source]
                yield Case(unit, weather, f"{said(move)} against {said(base)}", sources), move, base


def _dearness(move: Move) -> float:
    """NaN, which is neither above nor below anything, where the step cannot be ranked against points."""
    if move.cost is not None:
        return float(move.cost)
    return math.inf if move.outcome == "prohibited" or (move.allowance_share or 0) >= 1 else math.nan


def dear_roads(game: Game) -> Iterator[Finding]:
    ground = [name for name, row in game.terrains.items() if row["placement"] in ("hex", "overlay")]
    for terrain, row in game.terrains.items():
        if (
            row["terrain_class"] not in ("road", "track")
            or row["placement"] != "route"
            or _BANKED.search(fold(terrain))
        ):
            continue
        cases = [
            case for case, move, base in _against_clear(game, terrain) if _dearness(move) > _dearness(base)
        ]
        if row["terrain_class"] == "track" or _is_for_bad_ground(terrain):
            # A trail, or a road "(in woods)", is for bad ground. It need only beat some of that.
            cases = [
                case
                for case in cases
                if not any(
                    _dearness(step(game, terrain, case.unit, case.weather)) < _dearness(move)
                    for move in (step(game, name, case.unit, case.weather) for name in ground)
                    if move.outcome == "allowed"
                )
            ]
        claim = f"costs more than {game.label(game.facts['clear_terrain'])} beside it" if cases else ""
        yield from of_cases(
            game, "road_dearer_than_ground", terrain, cases, claim, "Units will walk beside it."
        )


def _is_for_bad_ground(road: str) -> bool:
    """ "Road (in woods)" and "Road (other terrain)" are, but "Road (clear terrain)" is not."""
    aside = road.partition("(")[2]
    return bool(aside) and terrain_class(aside.rstrip(")")) != "clear"


def cheaper_than_clear(game: Game) -> Iterator[Finding]:
    clear = game.facts["clear_terrain"]
    if not clear or game.terrains[clear]["terrain_class"] != "clear":
        return
    for terrain, row in game.terrains.items():
        paved = row["terrain_class"] in PAVED or _PAVED_NAME.search(fold(terrain))
        if paved or row["placement"] in ("route", "action"):
            continue
        cases = [
            case
            for case, move, base in _against_clear(game, terrain)
            if _dearness(move) < _dearness(base) and not _firmer(game, terrain, case)
        ]
        claim = f"is cheaper than {game.label(clear)}"
        yield from of_cases(game, "cheaper_than_clear", terrain, cases, claim, "Units will seek it out.")


def _firmer(game: Game, terrain: str, case: Case) -> bool:
    """Sand drains, ice is flat and skis run: in bad weather each may beat a field."""
    weather = case.weather
    drains = game.terrains[terrain]["terrain_class"] == "desert" and "dry" not in weather.classes
    return drains or ("snow" in weather.classes and (_freezes(game, terrain) or _skis(case.unit)))


def _skis(unit: Heading) -> bool:
    return bool(_ON_SNOW.search(fold(unit.printed or "")))


def _freezes(game: Game, terrain: str) -> bool:
    return game.terrains[terrain]["terrain_class"] in FREEZES or bool(_FROZEN_NAME.search(fold(terrain)))


def helpful_weather(game: Game) -> Iterator[Finding]:
    dry = find_weather(game, None)
    if "dry" not in dry.classes:
        return
    frosts = [weather for weather in weathers_of(game) if "frost" in weather.classes]
    for terrain in game.terrains:
        cases = []
        for unit, weather, move in land_steps(game, terrain):
            by_freezing = (
                _freezes(game, terrain)
                or _skis(unit)
                or any(_dearness(step(game, terrain, unit, frost)) <= _dearness(move) for frost in frosts)
            )
            # Frost is no worse than dry weather, and of a weather without a class nothing is known.
            if "mud" in weather.classes or ("snow" in weather.classes and not by_freezing):
                base = step(game, terrain, unit, dry)
                # A figure in doubt has a finding already.
                sure = move.outcome == "allowed" and not own_line(move, terrain).doubt
                if sure and _dearness(move) < _dearness(base):
                    sources = [own_line(each, terrain).source for each in (move, base)]
                    if sources[0] == sources[1] and game.terrains[terrain]["placement"] != "hex":
                        continue  # The ground under it is what changes, and that has its own finding.
                    cases.append(Case(unit, weather, f"{said(move)} against {said(base)}", sources))
        claim = f"is easier in bad weather than in {dry.name}"
        yield from of_cases(game, "weather_helps", terrain, cases, claim, "Freezing does not explain that.")


def over_allowance(game: Game, asked: Mapping[str | None, Fraction]) -> Iterator[Finding]:
    allowances = {unit: _allowance(game, unit, asked) for unit in units_of(game)}
    for terrain in game.terrains if any(allowances.values()) else ():
        cases = [
            Case(unit, weather, f"{said(move)} of {figure(whole)}", [own_line(move, terrain).source])
            for unit, weather, move in land_steps(game, terrain)
            if (whole := allowances[unit]) and (move.cost or 0) > whole
        ]
        remedy = "Prohibit it, lower the cost, or let a unit always move one hex."
        yield from of_cases(
            game, "over_allowance", terrain, cases, "costs more than the whole allowance", remedy
        )


def _allowance(game: Game, unit: Heading, asked: Mapping[str | None, Fraction]) -> Fraction | None:
    """What was asked for the unit by name, then by class, then for all; or else the profile's."""
    words = [word for word in asked if word is not None]
    named = [
        w for w in words if any(row["unit"] == unit.printed for row in heading_rows(game.units, "unit", w))
    ]
    classes = unit.classes or {"foot"}
    if found := named or [word for word in words if fold(word) in classes]:
        return asked[found[0]]
    stated = [row["allowance"] for row in game.units if row["unit"] == unit.printed and row["allowance"]]
    return asked.get(None) or (exact(max(stated)) if stated else None)
