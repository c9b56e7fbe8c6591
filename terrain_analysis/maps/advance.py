"""One unit's advance from one hex: what reaches, routes, plots and the widget all read."""

from fractions import Fraction
from functools import cached_property
from math import lcm

import numpy as np

from terrain_analysis.maps import search
from terrain_analysis.maps.grid import Floats, Ints, Mask
from terrain_analysis.maps.ground import LAYERS, Ground, Layer
from terrain_analysis.maps.pricing import Mover, Price
from terrain_analysis.maps.standins import Match, class_of
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import figure
from terrain_analysis.model.phrases import counted
from terrain_analysis.rules.naming import terrains_printed

OUTCOMES = ("reachable", "too_dear", "unknown", "prohibited")
WHY_NOT = {
    "too_dear": "every way in has a step dearer than the whole allowance",
    "unknown": "the only ways in have a step whose cost is unknown",
    "prohibited": "every way in is prohibited",
}
_OFF_THE_MAP = Price("prohibited", None, None, "")


class Advance:
    def __init__(self, ground: Ground, mover: Mover, start: object, minimum_move: bool = False) -> None:
        self.ground, self.mover, self.start = ground, mover, ground.index(start)
        self.around = ground.grid.neighbours
        self.matches = _matches(ground, mover)
        self.ways, ways = ground.ways
        self.prices = [mover.price(way) if way else _OFF_THE_MAP for way in ways]
        allowance = mover.allowance
        self.scale = lcm(*(n.denominator for n in (allowance, *(p.cost for p in self.prices)) if n))
        scaled = np.array([np.inf if p.cost is None else float(p.cost * self.scale) for p in self.prices])
        self.minimum_move = minimum_move
        self._limit = float(allowance * self.scale) if allowance else np.inf
        self._priced = np.isfinite(scaled)
        self._too_dear = self._priced & (scaled > self._limit) & (not minimum_move)
        self._unknown = np.array([price.outcome == "unknown" for price in self.prices])
        self.weights = np.where(self._too_dear, np.inf, scaled).take(self.ways)
        self._scaled, self.before, _ = search.cheapest(self.around, self.weights, self.start)
        self.reached: Mask = np.isfinite(self._scaled)

    @property
    def costs(self) -> Floats:
        return np.where(self.reached, self._scaled / self.scale, np.nan)

    def cost(self, index: int) -> Fraction:
        return Fraction(int(self._scaled[index]), self.scale)

    @cached_property
    def quickest(self) -> tuple[Ints, Ints]:
        """The fewest turns to each hex, and the hex before it. Both are -1 without an allowance."""
        if self.mover.allowance is None:
            never = np.full(len(self.around), -1)
            return never, never
        return search.quickest(self.around, self.weights, self.start, self._limit)

    @property
    def turns(self) -> Ints:
        return self.quickest[0]

    def within(self, turns: int) -> Mask:
        return (self.turns >= 0) & (self.turns <= turns)

    @cached_property
    def outcomes(self) -> Ints:
        """For each hex, its place in ``OUTCOMES``."""
        found = np.where(self.reached, 0, OUTCOMES.index("prohibited"))
        inside, passable = self.reached, self._priced & ~self._too_dear
        for outcome, steps in (("too_dear", self._too_dear), ("unknown", self._unknown)):
            passable = passable | steps
            if steps.any() and not inside.all():
                more = search.beyond(self.around, passable[self.ways], inside)
                found[more], inside = OUTCOMES.index(outcome), inside | more
        return found

    @cached_property
    def last_steps(self) -> Ints:
        """For each hex, which of ``prices`` enters it on the cheapest path. -1 where none does."""
        hexes = np.flatnonzero(self.before >= 0)
        sources = self.before[hexes]
        sides = (self.around.take(sources, 0) == hexes[:, None]).argmax(axis=1)
        found = np.full(len(self.around), -1)
        found[hexes] = self.ways[sources, sides]
        return found

    @cached_property
    def inferred(self) -> Mask:
        """The hexes whose cheapest path rests on a stand-in or a doubtful cell."""
        marked = np.array([*(price.inferred for price in self.prices), False])[self.last_steps]
        return search.downstream(self.before, marked) if marked.any() else marked

    @cached_property
    def blocked(self) -> tuple[Ints, Ints]:
        """The hex and side of each step that the unit could try, but whose cost is unknown."""
        hexes, sides = np.divmod(np.flatnonzero(self._unknown.take(self.ways)), 6)
        return hexes[self.reached[hexes]], sides[self.reached[hexes]]

    def price(self, one: int, other: int) -> Price:
        return self.prices[int(self.ways[one, self.ground.grid.side(one, other)])]

    def crossing(self) -> tuple[str, int, int | None]:
        """The farthest edge, how many hexes away it is, and the fewest turns to it."""
        edge, hexes, away = self.ground.grid.far_edge(self.start)
        turns = self.turns[hexes]
        return edge, away, int(turns[turns >= 0].min()) if (turns >= 0).any() else None

    def stand_ins(self) -> list[str]:
        notes = [each.note for each in self.matches if each.note]
        return list(dict.fromkeys([*notes, *(note for price in self.prices for note in price.stand_ins)]))

    def _classes_taken(self) -> str | None:
        """Which row answers for each class that the game does not print by that name."""
        game = self.mover.game
        taken = dict.fromkeys(
            f"{each.name} as {game.label(each.terrain)}"
            for each in self.matches
            if each.terrain and not each.note and not terrains_printed(game, each.name)
        )
        return f"Taken by class: {', '.join(taken)}." if taken else None

    def unknown_notes(self) -> list[str]:
        """A sentence for each terrain whose unknown cost blocks steps, with the first of those steps."""
        hexes, sides = self.blocked
        ways, first, counts = np.unique(self.ways[hexes, sides], return_index=True, return_counts=True)
        found: dict[str, tuple[int, int]] = {}
        for way, at, count in zip(ways.tolist(), first.tolist(), counts.tolist(), strict=True):
            for name in self.prices[way].unpriced:
                earliest, total = found.get(name, (at, 0))
                found[name] = min(at, earliest), total + count
        number = self.ground.grid.number
        return [
            f"No cost is known for {name}, which blocks {counted(total, 'step')}, "
            f"such as {number(hexes[at])} to {number(self.around[hexes[at], sides[at]])}."
            for name, (at, total) in found.items()
        ]

    def notes(self) -> list[str]:
        """All that a reader of the figures should know."""
        unused = dict.fromkeys(
            n for price in self.prices if price.outcome == "allowed" for n in price.unpriced
        )
        flat = np.ptp(self.ground.elevation) and not self.mover.heeds_elevation
        notes = [
            *self.unknown_notes(),
            *self.stand_ins(),
            self._classes_taken(),
            *(f"No cost is known along {name}, so the ground is paid for." for name in unused),
            "The chart puts no price on elevation." if flat else None,
            self.mover.allowance_note(),
        ]
        return [note for note in notes if note]

    def doubts(self) -> list[tuple[str, str]]:
        """The terrains on the cheapest paths whose cells are in doubt, and why."""
        moves = (self.prices[way].move for way in np.unique(self.last_steps) if way >= 0)
        steps = (step for move in moves if move for step in move.steps if step.doubt)
        return list(dict.fromkeys((step.label, step.doubt or "") for step in steps))

    def who(self) -> str:
        """The unit and its allowance, in words."""
        mover = self.mover
        points = mover.allowance and f"{figure(mover.allowance)} {mover.points}"
        return ", ".join(filter(None, (mover.unit.name, points or None)))


def _matches(ground: Ground, mover: Mover) -> list[Match]:
    """Every name on the map, in the game. A name that means nothing is refused with its first hex."""
    found = []
    for part in LAYERS:
        layer: Layer = getattr(ground, part)
        for name in layer.names():
            try:
                found.append(mover.match(name, part))
            except ChartError as error:
                index, *side = np.argwhere(layer.having(name.__eq__))[0]
                ends = [index, *ground.grid.neighbours[index, side]]
                place = "-".join(map(ground.grid.number, ends))
                remedy = (
                    "" if class_of(name) else f" Say what it stands for: with_names({{{name!r}: 'rough'}})."
                )
                raise ChartError(f"{'Hexside' if side else 'Hex'} {place}: {error}{remedy}") from None
    return found
