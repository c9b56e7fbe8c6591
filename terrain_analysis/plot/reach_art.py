"""A reach as shapes and words, to lie over the map's own."""

import numpy as np

from terrain_analysis.maps.advance import OUTCOMES, Advance
from terrain_analysis.maps.grid import Floats, Ints
from terrain_analysis.model.figures import figure
from terrain_analysis.plot.hex_art import STROKE, filled_hexes, half_width, place_names
from terrain_analysis.plot.hex_symbols import DARK, Art, Pen, Shape, Word, box, ring

_FRONT, _UNKNOWN = "#5b1f9e", "#c2185b"
MOST_FIGURES = 400
_CROSS = Shape(np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]) * 0.15, Pen(stroke=_UNKNOWN, width=0.1))
_HATCH = np.array(
    [[(-0.62, 0.12), (0.12, -0.62)], [(-0.55, 0.55), (0.55, -0.55)], [(-0.12, 0.62), (0.62, -0.12)]]
)


def _front_pen(turn: int, thick: float = 1) -> Pen:
    return Pen(stroke=_FRONT, width=thick * (0.19 if turn == 1 else 0.09 if turn == 2 else 0.055))


def reach_art(
    advance: Advance, turns: int, *, figures: float = 0.54, names: float = 0.52, thick: float = 1
) -> Art:
    """Ground fades with each turn that it takes to get there, and a line marks the end of each turn.

    ``figures`` is the size of the costs in the first turn's hexes; 0 leaves them out. ``names`` is the
    size of the place names, which lie over the rest.
    """
    grid, outcomes = advance.ground.grid, advance.outcomes
    art: Art = []
    fronts = [advance.within(turn) for turn in range(1, turns + 1)] if advance.mover.allowance else []
    for inside, fading in zip(fronts, [0.3, *[0.3 / turns] * (turns - 1)], strict=False):
        art.append(filled_hexes(grid, ~inside, Pen("#ffffff", opacity=fading), "veil"))
    if fronts and not figures:
        art.append(filled_hexes(grid, fronts[0], Pen(_FRONT, opacity=0.17)))
    for outcome, colour in (("prohibited", DARK), ("too_dear", DARK), ("unknown", _UNKNOWN)):
        art.append(_hatching(colour).at(grid.centres[(outcomes == OUTCOMES.index(outcome)) & grid.present]))
    art.append(_CROSS.at(grid.ends(*advance.blocked).mean(axis=1)))
    for turn, inside in reversed(list(enumerate(fronts, 1))):
        rim = ~grid.inner & (turn == 1)
        edge = grid.ends(*np.nonzero(inside[:, None] & (~inside[grid.neighbours] | rim)))
        pen = _front_pen(turn, thick)
        art += [Shape(edge, Pen(stroke="#ffffff", width=pen.width + 0.1, opacity=0.8)), Shape(edge, pen)]
    places = place_names(advance.ground, names)
    if figures:
        near = figured(advance)
        # Without an allowance only the figures show the reach, so too many are cut short, not left out.
        near = near[np.argsort(advance.costs[near], kind="stable")[:MOST_FIGURES]]
        for index in near[near != advance.start].tolist():
            (x, y), text = grid.centres[index], figure(advance.cost(index))
            cost = Word(x, y, text, figures, "#2c0d52", bold=True, halo="#ffffff")
            # Half hidden, 3½ would be read as 3.
            if not any(_overlap(cost, place) for place in places):
                art.append(cost)
    return [*art, *_turn_badges(advance, len(fronts), thick), *counter(advance, thick), *places]


def figured(advance: Advance) -> Ints:
    """The hexes that call for a figure: the first turn's, or all in reach if turns are not counted."""
    return np.flatnonzero(advance.within(1) if advance.mover.allowance else advance.reached)


def _overlap(one: Word, other: Word) -> bool:
    reach = half_width(one.text, one.size) + half_width(other.text, other.size)
    return abs(one.x - other.x) < reach and abs(one.y - other.y) < 0.4 * (one.size + other.size)


def _hatching(colour: str) -> Shape:
    return Shape(_HATCH, Pen(stroke=colour, width=0.06, opacity=0.7))


def _turn_badges(advance: Advance, turns: int, thick: float) -> Art:
    """Each later turn's number, on the farthest hex that it reaches."""
    centres, art = advance.ground.grid.centres, Art()
    away = np.hypot(*(centres - centres[advance.start]).T)
    away[advance.around[list(advance.ground.labels)]] = away[list(advance.ground.labels)] = 0
    for turn in range(2, turns + 1):
        if (band := advance.turns == turn).any():
            art += _badge(centres[np.argmax(np.where(band, away, -1))], turn, thick)
    return art


def _badge(place: Floats, turn: int, size: float) -> Art:
    disc = Shape(ring(0.58 * size, 20)[None] + place, Pen(_FRONT, "#ffffff", 0.06))
    return [disc, Word(place[0], place[1], str(turn), 0.76 * size, "#ffffff", bold=True)]


def counter(advance: Advance, thick: float) -> list[Shape]:
    """The unit, with the usual sign for its kind: an oval for motors, a slash for horse, a dot for guns."""
    classes, line = advance.mover.unit.classes, Pen(stroke="#ffffff", width=0.07 * thick)
    frame = box(0.92, 0.62)
    if classes & {"tracked", "wheeled"}:
        sign = (ring(0.3, 16) * (1, 0.55))[None, [*range(16), 0]]
    elif "artillery" in classes:
        sign = ring(0.06, 6)[None, [*range(6), 0]]
    else:
        sign = frame[[[1, 3]] if "horse" in classes else [[1, 3], [0, 2]]]
    parts = [
        (box(1.3, 1.3)[None], Pen("#39434f", "#ffffff", 0.06)),
        (frame[None, [0, 1, 2, 3, 0]], line),
        (sign, line),
    ]
    place = advance.ground.grid.centres[advance.start]
    return [Shape(outlines * thick + place, pen) for outlines, pen in parts]


def reach_legend(advances: list[Advance], turns: int) -> list[tuple[str, Art]]:
    """The signs that ``reach_art`` has used for these advances."""
    outcomes = {
        OUTCOMES[code]
        for advance in advances
        for code in np.unique(advance.outcomes[advance.ground.grid.present])
    }
    timed = any(advance.mover.allowance for advance in advances)
    entries: list[tuple[object, str, Art]] = [
        (timed, "one turn", [Shape(STROKE, _front_pen(1, 1.5))]),
        (
            timed and turns > 1,
            "later turns",
            [Shape(STROKE, _front_pen(2, 1.5)), *_badge(np.zeros(2), 2, 1.2)],
        ),
        (outcomes & {"prohibited", "too_dear"}, "cannot be entered", [_hatching(DARK)]),
        ("unknown" in outcomes, "no known way in", [_hatching(_UNKNOWN)]),
        (
            any(advance.blocked[0].size for advance in advances),
            "cost of crossing unknown",
            [Shape(_CROSS.outlines * 2.5, Pen(stroke=_UNKNOWN, width=0.2))],
        ),
    ]
    return [(meaning, sample) for used, meaning, sample in entries if used]
