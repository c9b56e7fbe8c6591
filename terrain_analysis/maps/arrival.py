"""``ta.arrival``: on which turn a unit gets there, when the weather is rolled for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

import pandas as pd

from terrain_analysis.maps.advance import OUTCOMES, WHY_NOT, Advance
from terrain_analysis.maps.ground import Ground
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.pricing import Mover
from terrain_analysis.maps.route import Route
from terrain_analysis.maps.search import path_to
from terrain_analysis.model.charts import Charts, one_game
from terrain_analysis.model.dice_tables.stored import own_tables, pick
from terrain_analysis.model.dice_tables.weather import Period, WeatherTable
from terrain_analysis.model.errors import ChartError
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.naming import Names
from terrain_analysis.rules.weather_rolls import Sky, chart_weather, rolled

_NEGLIGIBLE, _MOST_TURNS = Fraction(1, 10**12), 2000
Periods = Period | Iterable[Period]


def arrival(
    map: HexMap | str,
    game: Charts | str,
    start: Hex,
    end: Hex,
    *,
    unit: str | None = None,
    weather: Sky | str | None = None,
    periods: Periods = None,
    after: str | None = None,
    treat_as: Mapping[str, str] | None = None,
    when: Names = (),
    allowance: float | Fraction | None = None,
    minimum_move: bool = False,
    route: Route | Iterable[Hex] | None = None,
) -> pd.DataFrame:
    """For each ``turn``: the exact ``chance`` of arriving on it, and as a float of being there ``by_then``.

    ``weather`` is a weather table (by default the game's own) or a dict of chances. ``periods`` has the
    table's period for each turn, and the last goes on. ``after`` is the weather before the first turn.
    The unit keeps to one route, and waits where the weather bars the next step. ``attrs`` has that ``route``,
    the chance that it ``never`` arrives, the ``mean`` turn otherwise, and ``notes``.
    """
    ground, charts = ground_of(map), one_game(game)
    season = Season(_sky(charts, weather), periods, after)
    goal, by_weather, advances = ground.index(end), {}, dict[str, Advance]()
    for name in season.weathers():
        own = chart_weather(game_of(charts), season.sky, name, treat_as)["name"]
        if own not in advances:
            advances[own] = Advance(ground, Mover(charts, unit, own, when, allowance), start, minimum_move)
        by_weather[name] = advances[own]
    first = next(iter(advances.values()))
    if first.mover.allowance is None:
        raise ChartError(
            f"{first.mover.game.id} has no usual allowance for this unit. Give one to count turns."
        )
    paths = (
        _candidates(list(advances.values()), goal)
        if route is None
        else [_given(ground, route, first.start, goal)]
    )
    best = _best(paths, by_weather, season)
    turns = sorted(best.chances)
    chances = [best.chances[turn] for turn in turns]
    table = pd.DataFrame(
        {
            "turn": pd.Series(turns, dtype="int64"),
            "chance": pd.Series(chances, dtype=object),
            "by_then": pd.Series(list(accumulate(chances)), dtype=float),
        }
    )
    table.attrs = {
        "route": tuple(ground.grid.number(index) for index in best.path),
        "never": best.never,
        "mean": best.mean,
        "weathers": {name: advance.mover.weather.name or "dry" for name, advance in by_weather.items()},
        "notes": _notes(best, list(advances.values()), season.sky),
    }
    return table


def _sky(game: Charts, weather: object) -> Sky:
    if weather is None:
        if not (own := own_tables(game, WeatherTable)):
            raise ChartError(
                f"{next(iter(game))} has no weather table of its own. Give one, or a dict of chances."
            )
        return pick(own, None, next(iter(game)))
    if isinstance(weather, str):
        return {weather: 1}
    if not isinstance(weather, WeatherTable | Mapping):
        raise ChartError(f"weather takes a weather table or a dict of chances, not {type(weather).__name__}.")
    return weather


class Season:
    """The roll for each turn."""

    def __init__(self, sky: Sky, periods: Periods, after: str | None) -> None:
        self.sky = sky
        self.periods = (
            list(periods) if isinstance(periods, Iterable) and not isinstance(periods, str) else [periods]
        )
        self.periods = self.periods or [None]
        self._remembers = isinstance(sky, WeatherTable) and sky.remembers
        self.before = self.memory(after)
        self._rolls: dict[tuple[Period, str | None], dict[str, Fraction]] = {}

    def memory(self, weather: str | None) -> str | None:
        """What the next roll needs to know of this turn's weather."""
        return weather if self._remembers else None

    def roll(self, turn: int, after: str | None) -> dict[str, Fraction]:
        key = self.periods[min(turn, len(self.periods)) - 1], after
        if key not in self._rolls:
            self._rolls[key] = rolled(self.sky, *key)
        return self._rolls[key]

    def lasting(self, turn: int, after: str | None) -> set[str]:
        """The weathers that can still come from this turn on."""
        found: set[str] = set()
        seen, waiting = set(), [(min(turn, len(self.periods)), after)]
        while waiting:
            if (state := waiting.pop()) not in seen:
                seen.add(state)
                found |= self.roll(*state).keys()
                following = min(state[0] + 1, len(self.periods))
                waiting += [(following, self.memory(name)) for name in self.roll(*state)]
        return found

    def weathers(self) -> list[str]:
        possible = self.lasting(1, self.before)
        return [
            name
            for name in dict.fromkeys(n for roll in self._rolls.values() for n in roll)
            if name in possible
        ]


@dataclass
class _Journey:
    path: list[int]
    chances: dict[int, Fraction]
    never: Fraction

    @property
    def mean(self) -> float | None:
        total = sum(self.chances.values())
        return float(sum(turn * chance for turn, chance in self.chances.items()) / total) if total else None


def _candidates(advances: list[Advance], goal: int) -> list[list[int]]:
    """The cheapest and the quickest path in each weather."""
    paths = [
        tuple(path_to(before, goal))
        for advance in advances
        if advance.reached[goal]
        for before in (advance.before, advance.quickest[1])
    ]
    if not paths:
        first = advances[0]
        ends = f"{first.ground.called(first.start)} to {first.ground.called(goal)}"
        raise ChartError(f"There is no route from {ends}: {WHY_NOT[OUTCOMES[first.outcomes[goal]]]}.")
    return [list(path) for path in dict.fromkeys(paths)]


def _given(ground: Ground, route: Route | Iterable[Hex], start: int, goal: int) -> list[int]:
    hexes = route.hexes if isinstance(route, Route) else route
    if isinstance(hexes, str) or not isinstance(hexes, Iterable):
        raise ChartError(f"route takes what ta.route gives, or a list of hexes, not {route!r}.")
    stops = [start, *map(ground.index, hexes), goal]
    return [start, *(index for leg in pairwise(stops) for index in ground.grid.line(*leg)[1:])]


def _best(paths: list[list[int]], by_weather: dict[str, Advance], season: Season) -> _Journey:
    journeys, errors = [], []
    for path in paths:
        try:
            stops = {name: _stops(advance, path) for name, advance in by_weather.items()}
        except ChartError as error:
            errors.append(error)
        else:
            journeys.append(_travel(path, stops, season))
    if not journeys:
        raise errors[0]
    return min(journeys, key=lambda journey: (round(journey.never, 9), journey.mean or 0))


def _stops(advance: Advance, path: list[int]) -> list[int]:
    """For each place on the path, the place where a turn in this weather ends."""
    prices = [advance.price(*step) for step in pairwise(path)]
    for price, step in zip(prices, pairwise(path), strict=True):
        if price.outcome == "unknown":
            ends = " to ".join(map(advance.ground.grid.number, step))
            weather = advance.mover.weather.name or "dry weather"
            raise ChartError(f"The chart does not say what {price.terrain} costs in {weather}, from {ends}.")
    stops = []
    for start in range(len(prices)):
        at, left = start, advance.mover.allowance or Fraction(0)
        while at < len(prices) and (cost := prices[at].cost) is not None and cost <= left:
            at, left = at + 1, left - cost
        stops.append(at + (at == start and advance.minimum_move and prices[at].cost is not None))
    return stops


def _travel(path: list[int], stops: dict[str, list[int]], season: Season) -> _Journey:
    goal, journey = len(path) - 1, _Journey(path, defaultdict(Fraction), Fraction(0))
    if not goal:
        return _Journey(path, {0: Fraction(1)}, Fraction(0))
    under_way, turn = {(0, season.before): Fraction(1)}, 0
    # A unit that may have to wait can be late by any number of turns, so the tail is cut where it is tiny.
    while under_way and turn < _MOST_TURNS and (sum(under_way.values()) > _NEGLIGIBLE or turn < goal):
        turn += 1
        moved: dict[tuple[int, str | None], Fraction] = defaultdict(Fraction)
        for (at, after), chance in under_way.items():
            if all(stops[name][at] == at for name in season.roll(turn, after)) and all(
                stops[name][at] == at for name in season.lasting(turn, after)
            ):
                journey.never += chance
                continue
            for name, share in season.roll(turn, after).items():
                if stops[name][at] == goal:
                    journey.chances[turn] += chance * share
                else:
                    moved[stops[name][at], season.memory(name)] += chance * share
        under_way = moved
    return journey


def _notes(journey: _Journey, advances: list[Advance], sky: Sky) -> list[str]:
    prices = [advance.price(*step) for advance in advances for step in pairwise(journey.path)]
    notes: list[str | None] = [note for price in prices for note in price.stand_ins]
    notes += [f"{s.label}: {s.doubt}" for price in prices if price.move for s in price.move.steps if s.doubt]
    if isinstance(sky, WeatherTable) and sky.die_inferred:
        notes.append(f"The weather table's die is taken to be {sky.die}.")
    if journey.never:
        notes.append(f"In {float(journey.never):.0%} of games the weather bars this route for good.")
    return list(dict.fromkeys(filter(None, [*notes, advances[0].mover.allowance_note()])))
