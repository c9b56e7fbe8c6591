"""A map as shapes and words, which the plots and the widget each draw in their own way."""

from collections.abc import Callable
from itertools import cycle

import numpy as np

from terrain_analysis.maps.grid import OWN_SIDES, Floats, Grid, Mask
from terrain_analysis.maps.ground import Ground
from terrain_analysis.maps.standins import RIVERS, class_of, has_word, is_main_road
from terrain_analysis.model.schema import TERRAIN_CLASSES
from terrain_analysis.plot import hex_symbols as look
from terrain_analysis.plot.hex_symbols import DARK, Art, Pen, Shape, Word, box

_MOST_DETAILED = 3000
"""On a larger map, symbols and figures are too small to make out."""
STROKE = np.array([[(-1.0, 0), (1, 0)]])
"""A line's sample in a legend."""


def bounds(grid: Grid) -> tuple[Floats, Floats]:
    """The top left corner of the map, and its width and height."""
    low = grid.centres.min(axis=0) + grid.corners.min(axis=0) - 0.15
    return low, grid.centres.max(axis=0) + grid.corners.max(axis=0) + 0.15 - low


def _kind(name: str) -> str:
    return class_of(name) or "other"


def _route_kind(name: str) -> str:
    return "main road" if is_main_road(name) else _kind(name) if _kind(name) in look.ROUTES else "track"


def _side_kind(name: str) -> str:
    if _kind(name) == "crossing":
        return "ford" if has_word(name, ("ford", "ferry")) else "bridge"
    return _kind(name) if _kind(name) in look.SIDES else "other"


def _is(kind: str, kind_of: Callable[[str], str] = _kind) -> Callable[[str], bool]:
    return lambda name: kind_of(name) == kind


def filled_hexes(grid: Grid, which: Mask, pen: Pen, role: str = "") -> Shape:
    return Shape(grid.corners[None], pen, role).at(grid.centres[which & grid.present])


def ground_art(ground: Ground, weather: str = "dry") -> Art:
    """``weather`` is a class, and colours the open ground."""
    grid, detailed = ground.grid, ground.grid.size <= _MOST_DETAILED
    everywhere = np.ones(grid.size, bool)
    art: Art = [filled_hexes(grid, everywhere, Pen(look.CLEAR.get(weather, look.CLEAR["dry"])))]
    bare = ground.terrain.having(_is("clear"))
    for kind, tint in look.TINTS.items():
        lying = ground.overlays.having(_is(kind)) & (bare | (not detailed)) & (kind != "other")
        art.append(filled_hexes(grid, ground.terrain.having(_is(kind)) | lying, Pen(tint)))
    for name, tint in _own_tints(ground).items():
        art.append(filled_hexes(grid, ground.terrain.having(name.__eq__), Pen(tint)))
    levels = np.unique(ground.elevation)
    for place, level in enumerate(levels[1:], 1):
        shade = Pen(look.BROWN, opacity=min(0.11, 0.36 / len(levels)) * place)
        art.append(filled_hexes(grid, ground.elevation == level, shade))
    if detailed:
        sides = grid.ends(*np.nonzero((~grid.inner | (np.arange(6) < OWN_SIDES)) & grid.present[:, None]))
        art += [Shape(sides, Pen(stroke="#6f6a55", width=0.03, opacity=0.45)), _hachures(ground)]
    symbols = {kind: _symbols(ground, kind, detailed) for kind in look.SYMBOLS}
    built = [*symbols.pop("town"), *symbols.pop("fortification")]
    art += [shape for shapes in symbols.values() for shape in shapes]
    return [*art, *_hexsides(ground), *_routes(ground), *built]


def _own_tints(ground: Ground) -> dict[str, str]:
    """Terrains of no known class, such as a Tiled map's numbered tiles, are told apart by colour."""
    names = sorted(name for name in ground.terrain.names() if _kind(name) == "other")
    return dict(zip(names, cycle(look.OTHER_TINTS)))


def _symbols(ground: Ground, kind: str, detailed: bool) -> list[Shape]:
    here = ground.terrain.having(_is(kind)) | ground.overlays.having(_is(kind))
    shown = look.SYMBOLS[kind] if detailed or kind in ("town", "city") else []
    return [shape.at(ground.grid.centres[here]) for shape in shown]


def _hachures(ground: Ground) -> Shape:
    """Short strokes that run downhill from each hexside where the level drops."""
    grid = ground.grid
    hexes, sides = np.nonzero(ground.elevation[:, None] > ground.elevation[grid.neighbours])
    ends = grid.ends(hexes, sides)
    down = (ends.mean(axis=1) - grid.centres[hexes]) * 0.2
    tops = [ends[:, 0] * share + ends[:, 1] * (1 - share) for share in (0.1, 0.3, 0.5, 0.7, 0.9)]
    strokes = [np.stack([top, top + down], axis=1) for top in tops]
    return Shape(np.concatenate([ends, *strokes]), Pen(stroke=look.BROWN, width=0.04, opacity=0.8))


def _hexsides(ground: Ground) -> list[Shape]:
    shapes = []
    for kind, pens in look.SIDES.items():
        hexes, sides = np.nonzero(ground.hexsides.having(_is(kind, _side_kind)))
        ends = ground.grid.ends(hexes, sides)
        along, run = np.linspace(0, 1, 7)[None, :, None], (ends[:, 1] - ends[:, 0])[:, None]
        # Water winds a little, the same way each time that it is drawn.
        sway = (
            0.06 * np.sin(2 * np.pi * along) * np.cos(hexes * 2.4 + sides)[:, None, None] * (kind in RIVERS)
        )
        shapes += [Shape(ends[:, :1] + run * along + run[..., ::-1] * (1, -1) * sway, pen) for pen in pens]
    return shapes


def _routes(ground: Ground) -> list[Shape]:
    grid = ground.grid
    links = {kind: ground.routes.having(_is(kind, _route_kind)) for kind in look.ROUTES}
    # A railway runs beside the road where they share a link.
    aside = grid.corners[1] * 0.3
    crossings = ground.hexsides.having(_is("bridge", _side_kind))
    roads = links["track"] | links["road"] | links["main road"]
    shapes = _bridges(grid, crossings & (roads | ~links["rail"]), 0 * aside)
    shapes += _bridges(grid, crossings & links["rail"], aside)
    for kind, pens in look.ROUTES.items():
        joined = grid.all_round(links[kind] if kind == "rail" else roads)
        curves = _curves(grid, grid.all_round(links[kind]), joined) + aside * (kind == "rail")
        shapes += [Shape(curves, pen) for pen in pens]
    return shapes


def _curves(grid: Grid, links: Mask, joined: Mask) -> Floats:
    """From each linked hexside inwards: round the bend where a route runs through, else to the centre."""
    hexes, sides = np.nonzero(links)
    middles = (grid.corners + np.roll(grid.corners, -1, axis=0)) / 2
    others = joined[hexes] & (np.arange(6) != sides[:, None])
    through = (others.sum(axis=1) == 1)[:, None, None]
    share = np.linspace(0, 0.5, 5)[None, :, None]
    near, far = middles[sides][:, None], middles[others.argmax(axis=1)][:, None]
    bend = near * (1 - share) ** 2 + far * share**2
    return np.asarray(grid.centres[hexes][:, None] + np.where(through, bend, near * (1 - 2 * share)))


def _bridges(grid: Grid, which: Mask, aside: Floats) -> list[Shape]:
    hexes, sides = np.nonzero(which)
    ends = grid.ends(hexes, sides)
    along = (ends[:, 1] - ends[:, 0])[:, None]
    across, middle = along[..., ::-1] * (1, -1), ends.mean(axis=1)[:, None] + aside

    def placed(outline: Floats) -> Floats:
        return np.asarray(middle + across * outline[:, :1] + along * outline[:, 1:])

    parapet = np.array([(-0.34, 0.27), (-0.24, 0.17), (0.24, 0.17), (0.34, 0.27)])
    parapets = np.concatenate([placed(parapet), placed(-parapet)])
    return [Shape(placed(box(0.5, 0.34)), Pen("#fdf6dc")), Shape(parapets, Pen(stroke=DARK, width=0.06))]


def hex_numbers(grid: Grid) -> Art:
    return [
        Word(x, y - 0.62, grid.number(index), 0.27, "#6f6a55")
        for index, (x, y) in enumerate(grid.centres.tolist())
        if index not in grid.holes
    ]


def half_width(text: str, size: float) -> float:
    return 0.34 * size * len(text)


def place_names(ground: Ground, size: float) -> list[Word]:
    (left, _), (wide, _) = bounds(ground.grid)
    art = []
    for index, label in ground.labels.items():
        x, y = ground.grid.centres[index]
        text = label if len(label) <= 24 else f"{label[:23]}…"
        half = min(half_width(text, size), wide / 2)
        x = min(max(x, left + half), left + wide - half)
        art.append(Word(x, y + 0.62 + size / 2, text, size, DARK, bold=True, halo="#fdfbf0"))
    return art


def legend(ground: Ground) -> list[tuple[str, Art]]:
    """Each name on the map, with a sample of it about the origin."""
    grid = Grid(1, 1, ground.grid.orientation)
    entries: dict[str, Art] = {}
    for name in [*ground.terrain.names(), *ground.overlays.names()]:
        fill = _own_tints(ground).get(name) or look.TINTS.get(_kind(name), look.CLEAR["dry"])
        tint = Pen(fill, "#9a957f", 0.05)
        entries[name] = [Shape(grid.corners[None], tint), *look.SYMBOLS.get(_kind(name), [])]
    for name in ground.hexsides.names():
        entries.setdefault(name, [Shape(STROKE, pen) for pen in look.SIDES.get(_side_kind(name), [])])
        if _side_kind(name) == "bridge":
            parapet = np.array([[(-0.7, 0.5), (-0.5, 0.3), (0.5, 0.3), (0.7, 0.5)]])
            entries[name] = [Shape(np.concatenate([parapet, -parapet]), Pen(stroke=DARK, width=0.12))]
    for name in ground.routes.names():
        entries[name] = [Shape(STROKE, pen) for pen in look.ROUTES[_route_kind(name)]]
    names = sorted(entries, key=lambda name: (TERRAIN_CLASSES.index(_kind(name)), name))
    return [(name.replace("_", " "), entries[name]) for name in names]
