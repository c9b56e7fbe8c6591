"""What one step on a map costs: the calculator's answer for the best way to take it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product

from terrain_analysis.analysis.pace import usual_allowance
from terrain_analysis.maps import standins
from terrain_analysis.maps.ground import Way
from terrain_analysis.maps.standins import RIVERS, Match, match
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import figure
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.movement import checked_allowance, price
from terrain_analysis.rules.naming import Names, find_conditions, find_unit, find_weather
from terrain_analysis.rules.receipt import Move

_RANKS = ("allowed", "unknown", "prohibited")


@dataclass(frozen=True)
class Price:
    outcome: str
    cost: Fraction | None
    move: Move | None
    """The receipt. None where the game has nothing to price the step by."""
    terrain: str
    """What the step meets, in the game's words."""
    stand_ins: tuple[str, ...] = ()
    unpriced: tuple[str, ...] = ()
    """What has no known cost: it blocks the step, or else it is a route or a crossing that goes unused."""

    @cached_property
    def inferred(self) -> bool:
        return bool(self.stand_ins) or (self.move is not None and self.move.status == "inferred")

    @cached_property
    def rank(self) -> tuple[int, float]:
        return _RANKS.index(self.outcome), float(self.cost or 0)


class Mover:
    """A unit of one game, in one weather."""

    def __init__(
        self,
        game: Charts | str,
        unit: str | None,
        weather: str | None,
        when: Names,
        allowance: float | Fraction | None,
        *,
        lenient: bool = False,
    ) -> None:
        """``lenient`` gives a name that means nothing an unknown cost, where otherwise it is an error."""
        self._lenient = lenient
        self.game = index = game_of(game)
        self.unit, self.weather = find_unit(index, unit), find_weather(index, weather)
        self._conditions = find_conditions(index, when)
        self.assumed = allowance is None
        self.allowance = usual_allowance(index, self.unit) if self.assumed else checked_allowance(allowance)
        self.points: str = (
            next((u["points"] for u in index.units if u["unit"] == self.unit.printed), "") or "MP"
        )
        ruled = any(rule.test.get("climb") or rule.per_level for rule in index.rules["movement"])
        cells = (row for rows in index.effects["movement"].values() for row in rows)
        self._climbs = ruled or any(row["per_level"] for row in cells)
        self._slopes = {"up": [], "down": []} if ruled else standins.directed_slopes(index)
        self.heeds_elevation = ruled or any(self._slopes.values())
        key = ("map prices", self.unit, self.weather, self._conditions, self.allowance, lenient)
        self._prices: dict[Way, Price]
        self._moves: dict[tuple[frozenset[str], int], Move]
        self._prices, self._moves = index.memo.setdefault(key, ({}, {}))
        self._options: dict[object, Price] = {}

    def allowance_note(self) -> str | None:
        if self.allowance is None:
            return "No allowance is known, so turns are not counted. Give one."
        points = f"{figure(self.allowance)} {self.points}"
        return f"The allowance of {points} is the profile's assumption." if self.assumed else None

    def match(self, name: str, layer: str) -> Match:
        try:
            return match(self.game, name, layer)
        except ChartError:
            if not self._lenient:
                raise
            return Match(name, None, None, blocks=True)

    def price(self, way: Way) -> Price:
        """The unit follows one of the routes or none, and takes one of the crossings or none."""
        way = way if self.heeds_elevation else way._replace(rise=0)
        if (known := self._prices.get(way)) is None:
            known = self._prices[way] = self._best(way)
        return known

    def _best(self, way: Way) -> Price:
        ground = [self.match(way.terrain, "terrain"), *(self.match(n, "overlays") for n in way.overlays)]
        sides = [self.match(name, "hexsides") for name in way.hexside]
        crossings = [each for each in ground[1:] + sides if each.kind == "crossing"]
        if crossings:
            ground, sides = ([each for each in part if each not in crossings] for part in (ground, sides))
        routes = [self.match(name, "routes") for name in way.routes]
        options = []
        for route, crossing in product([*routes, None], [*crossings, None]):
            # Ways that differ only in their routes and crossings have most of their options in common.
            key = (tuple(ground), tuple(sides), route, crossing, way.rise)
            if (option := self._options.get(key)) is None:
                option = self._options[key] = self._option(ground, sides, route, crossing, way.rise)
            options.append(option)
        # Of equal prices, one that rests on no guess.
        best = min(options, key=lambda option: (option.rank, option.inferred))
        unpriced = tuple(dict.fromkeys(name for option in options for name in option.unpriced))
        if best.outcome == "allowed":
            # What is unknown only off the road or beside the bridge does not matter.
            unpriced = tuple(name for name in unpriced if name not in options[-1].unpriced)
        return best if unpriced == best.unpriced else replace(best, unpriced=unpriced)

    def _option(
        self, ground: list[Match], sides: list[Match], route: Match | None, crossing: Match | None, rise: int
    ) -> Price:
        if crossing:
            sides = [each for each in sides if not self._cancelled(each, crossing)]
        met = [*ground, *sides, *filter(None, (route, crossing))]
        notes = [each.note for each in met if each.note]
        terrains = self._with_slope([each.terrain for each in met if each.terrain], rise)
        # The game's "hexside" may be a whole hex, and crossing it must not make the hex beyond cheaper.
        inside = [each.terrain for each in sides if each.terrain and not self._is(each.terrain, "hexside")]
        rivals = [t for t in terrains if t in inside or self._is(t, "hex")]
        rest = [terrain for terrain in terrains if terrain not in rivals]
        if route and route.terrain in rivals:
            rivals = [route.terrain]
        rivals = [t for t in rivals if t != self.game.facts["clear_terrain"]] or rivals
        if both := standins.blend(self.game, rivals):
            rivals = [both]
        elif len(rivals) > 1:
            notes.append(f"{' with '.join(map(self.game.label, rivals))} is priced as the dearer of them.")
        climb = max(rise, 0) if self._climbs else 0
        steps = [[rival, *rest] for rival in rivals] or [rest]
        prices = [self._ask(step, climb, tuple(notes)) for step in steps if step]
        worst = max(prices, key=lambda each: each.rank, default=None)
        missing = tuple(each.name for each in met if each.blocks)
        if worst is None or (missing and worst.outcome != "prohibited"):
            return Price("unknown", None, None, " + ".join(each.name for each in met), tuple(notes), missing)
        return worst

    def _cancelled(self, side: Match, crossing: Match) -> bool:
        """The calculator lets a bridge open a river only where the game prints both, as hexsides."""
        printed = crossing.terrain and side.terrain and self._is(side.terrain, "hexside")
        opened = printed and self.game.terrains[side.terrain or ""]["terrain_class"] in RIVERS
        return side.kind in RIVERS and not opened

    def _is(self, terrain: str, placement: str) -> bool:
        return bool(self.game.terrains[terrain]["placement"] == placement)

    def _with_slope(self, terrains: list[str], rise: int) -> list[str]:
        """One level is the gentle slope and more are the steep one, unless the map names the slope itself."""
        terrains = list(dict.fromkeys(terrains))
        if not rise:
            return terrains
        named = [t for t in terrains if t in self._slopes["up"] + self._slopes["down"]]
        steep = standins.is_steep(named[0]) if named else abs(rise) > 1
        slopes = self._slopes["up" if rise > 0 else "down"]
        best = sorted(slopes, key=lambda slope: (slope not in named, standins.is_steep(slope) != steep))
        return [terrain for terrain in terrains if terrain not in named] + best[:1]

    def _ask(self, terrains: list[str], climb: int, notes: tuple[str, ...]) -> Price:
        key = (frozenset(terrains), climb)
        if key not in self._moves:
            asked = (self.unit, self.weather, self._conditions, climb, self.allowance)
            self._moves[key] = price(self.game, terrains, *asked)
        move = self._moves[key]
        said = " + ".join(move.terrain) + (f", up {climb}" if climb else "")
        if move.outcome == "prohibited" or move.cost is not None:
            return Price(move.outcome, move.cost, move, said, notes)
        if move.outcome == "allowed":
            return Price("unknown", None, move, said, notes, ("a share of an allowance that was not given",))
        silent = tuple(step.label for step in move.steps if step.shown in ("no figure", "n/a"))
        return Price("unknown", None, move, said, notes, silent or (said,))
