"""``ta.route``: the cheapest path between two hexes, with its receipt."""

from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import pairwise

import pandas as pd

from terrain_analysis.maps.advance import OUTCOMES, WHY_NOT, Advance
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.pricing import Mover
from terrain_analysis.maps.search import path_to
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import figure
from terrain_analysis.model.phrases import counted
from terrain_analysis.rules.naming import Names
from terrain_analysis.rules.receipt import Move

_COLUMNS = ("hex", "step", "cost", "total", "turn", "effects")
_Line = tuple[str, str, Fraction, Fraction, int | None, str]


@dataclass(frozen=True, repr=False)
class Route:
    """A path and what it costs. Where there is none, ``outcome`` says why and ``hexes`` is empty."""

    outcome: str
    hexes: tuple[str, ...]
    """From the start to the end, with both."""
    cost: Fraction | None
    turns: int | None
    """Along this path. None without an allowance."""
    moves: tuple[Move, ...]
    """The calculator's receipt for each step."""
    notes: tuple[str, ...]
    _title: str
    _lines: tuple[_Line, ...]

    @property
    def steps(self) -> pd.DataFrame:
        """The receipt: a row for each hex entered."""
        table = pd.DataFrame(self._lines, columns=list(_COLUMNS))
        return table.astype({"cost": float, "total": float, "turn": "Int64"})

    def _printed(self) -> pd.DataFrame:
        lines = [(a, b, figure(c), figure(d), turn or "", also) for a, b, c, d, turn, also in self._lines]
        table = pd.DataFrame(lines, columns=list(_COLUMNS))
        return table.loc[:, (table != "").any()]

    def __repr__(self) -> str:
        table = [self._printed().to_string(index=False)] if self._lines else []
        return "\n".join([self._title, *table, *(f"Note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        table = self._printed().to_html(index=False, border=0) if self._lines else ""
        notes = "".join(f"<div><b>Note:</b> {escape(note)}</div>" for note in self.notes)
        return f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(self._title)}</b>{table}{notes}</div>'


def route(
    map: HexMap | str,
    game: Charts | str,
    start: Hex,
    end: Hex,
    *,
    unit: str | None = None,
    weather: str | None = None,
    when: Names = (),
    allowance: float | Fraction | None = None,
    minimum_move: bool = False,
    by: str = "cost",
) -> Route:
    """The cheapest path or, with ``by="turns"``, one that takes the fewest turns. Options are ``reach``'s."""
    if by not in ("cost", "turns"):
        raise ChartError(f"by is 'cost' or 'turns', not {by!r}.")
    ground, mover = ground_of(map), Mover(game, unit, weather, when, allowance)
    if by == "turns" and mover.allowance is None:
        raise ChartError(f"{mover.game.id} has no usual allowance for this unit. Give one to count turns.")
    goal, advance = ground.index(end), Advance(ground, mover, start, minimum_move)
    asked = ", ".join(filter(None, (mover.game.id, advance.who(), mover.weather.name)))
    title = f"{ground.called(advance.start)} to {ground.called(goal)} ({asked})"
    if (outcome := OUTCOMES[advance.outcomes[goal]]) != "reachable":
        return Route(outcome, (), None, None, (), tuple(advance.notes()), f"{title}: {WHY_NOT[outcome]}", ())
    path = path_to(advance.before if by == "cost" else advance.quickest[1], goal)
    return _along(advance, path, title)


def _along(advance: Advance, path: list[int], title: str) -> Route:
    mover, number = advance.mover, advance.ground.grid.number
    total, left, turn = Fraction(0), Fraction(-1), 0
    lines, moves, notes = [], [], []
    for one, other in pairwise(path):
        price = advance.price(one, other)
        assert price.move is not None and price.cost is not None
        if mover.allowance and price.cost > left:
            turn, left = turn + 1, mover.allowance
        total, left = total + price.cost, left - price.cost
        effects = [*price.move.effects, *(["minimum move"] if mover.allowance and left < 0 else [])]
        lines.append((number(other), price.terrain, price.cost, total, turn or None, "; ".join(effects)))
        moves.append(price.move)
        notes += [*price.stand_ins, *(f"{s.label}: {s.doubt}" for s in price.move.steps if s.doubt)]
    if 0 <= (fewest := int(advance.turns[path[-1]])) < turn:
        notes.insert(0, f"Another path wastes fewer points and takes {counted(fewest, 'turn')}: by='turns'.")
    notes += [*advance.unknown_notes(), *filter(None, [mover.allowance_note()])]
    turns = turn if mover.allowance else None
    title += f": {figure(total)} {mover.points}" + (f" in {counted(turn, 'turn')}" if turns else "")
    hexes, said = tuple(number(index) for index in path), tuple(dict.fromkeys(notes))
    return Route("reachable", hexes, total, turns, tuple(moves), said, title, tuple(lines))
