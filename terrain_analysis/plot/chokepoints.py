"""``ta.plot.chokepoints``: a route on the map, and the places that decide it."""

from fractions import Fraction
from math import inf

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.titles import titles
from terrain_analysis.maps.advance import Advance
from terrain_analysis.maps.chokepoints import Chokepoint, all_chokepoints, cheapest_path
from terrain_analysis.maps.grid import Floats
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.pricing import Mover
from terrain_analysis.model.charts import Charts, one_game
from terrain_analysis.model.figures import figure
from terrain_analysis.model.phrases import capital, in_words
from terrain_analysis.plot import hex_art
from terrain_analysis.plot.canvas import Wording
from terrain_analysis.plot.hex_symbols import DARK, Art, Pen, Shape, Word, box, ring
from terrain_analysis.plot.map_page import MapCanvas
from terrain_analysis.plot.reach_art import counter
from terrain_analysis.rules.naming import Names

_MOST_MARKED = 12
_ROUTE = (Pen(stroke=DARK, width=0.3), Pen(stroke="#ffd43b", width=0.18))
_DELAYS, _CUTS, _CROSSING = "#b3400a", "#14181e", "#0b4f8a"


def chokepoints(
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
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """The cheapest route, with the detour that the loss of each hex or crossing on it would force."""
    ground = ground_of(map)
    advance = Advance(ground, Mover(game, unit, weather, when, allowance), start, minimum_move)
    return chokepoint_figure(
        advance,
        ground.index(end),
        titles(one_game(game))[advance.mover.game.id],
        title=title,
        caption=caption,
        ax=ax,
    )


def chokepoint_figure(
    advance: Advance,
    goal: int,
    name: str,
    *,
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    ground, mover, path = advance.ground, advance.mover, cheapest_path(advance, goal)
    found, canvas = all_chokepoints(advance, path), MapCanvas(ground, ax, title=title, caption=caption)
    art = hex_art.ground_art(ground, min(mover.weather.classes, default="dry"))
    over = chokepoint_art(advance, path, found, names=canvas.names, thick=max(1, 12 / canvas.radius))
    canvas.draw_map(canvas.ax, [*art, *canvas.numbers(), *over])
    canvas.key_art([*chokepoint_legend(found), *hex_art.legend(ground)])
    who = ", ".join(filter(None, (name, advance.who(), mover.weather.name)))
    said = [
        f"{who}: the route costs {figure(advance.cost(goal))} {mover.points}.",
        in_a_sentence(advance, found),
    ]
    ends = f"{ground.called(advance.start)} to {ground.called(goal)}"
    return canvas.finish(f"What decides the way from {ends}", [" ".join(said), " ".join(advance.notes())])


def in_a_sentence(advance: Advance, found: list[Chokepoint]) -> str:
    if not found:
        return "No one hex or crossing matters: there is always another way as cheap."
    worst = [place_name(advance, each) for each in found if each.detour == found[0].detour]
    effect = (
        "cuts the way" if found[0].detour == inf else f"adds {figure(found[0].detour)} {advance.mover.points}"
    )
    more = f" Only the {_MOST_MARKED} dearest hexes are marked." if len(_marked(found)) < len(found) else ""
    return capital(f"losing {'any of ' * (len(worst) > 1)}{in_words(worst, 4)} {effect}.{more}")


def place_name(advance: Advance, point: Chokepoint) -> str:
    number = advance.ground.grid.number
    if point.beyond is None:
        return advance.ground.called(point.hex)
    return f"the crossing {number(point.hex)}–{number(point.beyond)}"


def chokepoint_art(
    advance: Advance, path: list[int], found: list[Chokepoint], *, names: float = 0.52, thick: float = 1
) -> Art:
    grid = advance.ground.grid
    art: Art = [Shape(grid.centres[path][None], pen) for pen in _ROUTE]
    art += [Shape(grid.corners[None, [*range(6), 0]] + grid.centres[path[-1]], pen) for pen in _ROUTE]
    art += counter(advance, thick)
    for point in reversed(_marked(found)):
        place = grid.centres[point.hex]
        if point.beyond is not None:
            # Beside the route, where the marks of the two hexes leave room.
            (x, y), middle = grid.centres[point.beyond] - place, (place + grid.centres[point.beyond]) / 2
            place = middle + np.array([y, -x]) * (0.6 if x >= 0 else -0.6) * thick
            art.append(Shape(np.array([[middle, place]]), Pen(stroke=_CROSSING, width=0.14)))
        art += _mark(place, point.detour, thick, crossing=point.beyond is not None)
    return [*art, *hex_art.place_names(advance.ground, names)]


def _marked(found: list[Chokepoint]) -> list[Chokepoint]:
    hexes = [each for each in found if each.beyond is None][:_MOST_MARKED]
    return [each for each in found if each.beyond is not None or each in hexes]


def _mark(place: Floats, detour: float, size: float, *, crossing: bool, worded: bool = True) -> Art:
    outline = box(1.35 * size, 0.85 * size) if crossing else ring(0.66 * size, 20)
    colour = _CROSSING if crossing else _CUTS if detour == inf else _DELAYS
    text = "cut" if detour == inf else figure(detour, signed=True)
    word = Word(place[0], place[1], text, min(0.58, 1.55 / len(text)) * size, "#ffffff", bold=True)
    return [Shape(outline[None] + place, Pen(colour, "#ffffff", 0.07)), *[word][:worded]]


def chokepoint_legend(found: list[Chokepoint]) -> list[tuple[str, Art]]:
    entries: dict[str, Art] = {"cheapest route": [Shape(hex_art.STROKE, pen) for pen in _ROUTE]}
    for point in _marked(found):
        crossing = point.beyond is not None
        meaning = "points added if this hex is lost" if point.detour < inf else "no way without this hex"
        sample = _mark(np.zeros(2), point.detour, 1.4, crossing=crossing, worded=False)
        entries["if this crossing is lost" if crossing else meaning] = sample
    return list(entries.items())
