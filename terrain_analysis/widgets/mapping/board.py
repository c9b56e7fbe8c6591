"""The map itself, as SVG. Hovers are answered in the browser; clicks and brush strokes come to Python."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
from anywidget import AnyWidget
from traitlets import Bool, Dict, Unicode

from terrain_analysis.maps.advance import OUTCOMES, WHY_NOT, Advance
from terrain_analysis.maps.grid import Floats
from terrain_analysis.maps.ground import Ground
from terrain_analysis.maps.pricing import Price
from terrain_analysis.model.figures import figure
from terrain_analysis.plot import hex_art
from terrain_analysis.plot.hex_symbols import Art, Shape, Word

_UNITS = 100
"""SVG units to a hex's radius, so that whole numbers are exact enough."""
_MOST_NUMBERED = 900


class Board(AnyWidget):  # type: ignore[misc]
    """Sends ``{"start": hex}`` for a click or, while ``painting``, ``{"stroke": [[x, y], ...]}``."""

    _esm = Path(__file__).with_name("board.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("map.css").read_text(encoding="utf-8")
    sheet = Dict().tag(sync=True)
    ground = Dict().tag(sync=True)
    reach = Dict().tag(sync=True)
    painting = Bool().tag(sync=True)
    about = Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._drawn: tuple[Ground | None, str] = (None, "")

    def show(self, advance: Advance, art: Art, aim: str) -> None:
        """``art`` lies over the map, and ``aim`` is what a click sets."""
        ground, weather = advance.ground, min(advance.mover.weather.classes, default="dry")
        with self.hold_sync():
            if self._drawn != (ground, weather):
                self.sheet, self.ground = _sheet(ground), _ground(ground, weather)
                self._drawn = (ground, weather)
            self.reach = _reach(advance, art) | {"aim": aim}
            self.about = f"{ground.name or 'Map'}, with the reach from {ground.called(advance.start)}"


def _whole(points: Floats) -> Any:
    return np.rint(points * _UNITS).astype(int).tolist()


def _sheet(ground: Ground) -> dict[str, Any]:
    grid = ground.grid
    return {
        "box": _whole(np.concatenate(hex_art.bounds(grid))),
        "corners": _whole(grid.corners),
        "centres": _whole(grid.centres),
        "numbers": grid.numbers.to_pylist(),
        "holes": sorted(grid.holes),
        "columns": int(grid.columns),
        "units": _UNITS,
    }


def _ground(ground: Ground, weather: str) -> dict[str, Any]:
    numbers = hex_art.hex_numbers(ground.grid) if ground.grid.size <= _MOST_NUMBERED else []
    overlays, levels = ground.overlays.texts(), ground.elevation.tolist()
    return {
        "svg": svg([*hex_art.ground_art(ground, weather), *numbers]),
        "holds": [
            ", ".join(
                filter(None, (ground.labels.get(n), name, overlays[n], levels[n] and f"level {levels[n]}"))
            )
            for n, name in enumerate(ground.terrain.texts())
        ],
    }


def _reach(advance: Advance, art: Art) -> dict[str, Any]:
    """The art, and all that a hover needs to trace a route and write its receipt."""
    costs, which = np.unique(np.nan_to_num(advance.costs), return_inverse=True)
    return {
        "svg": svg(art),
        "start": advance.start,
        "before": advance.before.clip(-1).tolist(),
        "costs": np.array([figure(cost) for cost in costs], object)[which].tolist(),
        "turns": advance.turns.tolist(),
        "outcomes": advance.outcomes.tolist(),
        "why": [WHY_NOT.get(outcome, "") for outcome in OUTCOMES],
        "steps": advance.last_steps.tolist(),
        "prices": [_price(price) for price in advance.prices],
        "points": advance.mover.points,
    }


def _price(price: Price) -> dict[str, Any]:
    return {
        "what": price.terrain,
        "cost": "" if price.cost is None else figure(price.cost),
        "also": "; ".join(price.move.effects if price.move else ()),
        "unsure": price.inferred,
    }


def svg(art: Iterable[Shape | Word]) -> str:
    return "".join(_word(part) if isinstance(part, Word) else _shape(part) for part in art)


def _shape(shape: Shape) -> str:
    if not len(shape.outlines):
        return ""
    pen, (count, points, _) = shape.pen, shape.outlines.shape
    outline = "M" + " ".join(["%d"] * 2 * points) + "z" * (pen.fill != "none")
    path = (outline * count) % tuple(_whole(shape.outlines.ravel()))
    dashes = " ".join(f"{dash * _UNITS:g}" for dash in pen.dashes)
    return (
        f'<path class="{shape.role}" d="{path}" fill="{pen.fill}" stroke="{pen.stroke}" '
        f'stroke-width="{pen.width * _UNITS:g}" opacity="{pen.opacity:g}" stroke-linejoin="round" '
        + (f'stroke-dasharray="{dashes}"/>' if dashes else 'stroke-linecap="round"/>')
    )


def _word(word: Word) -> str:
    size = word.size * _UNITS
    halo = f' stroke="{word.halo}" stroke-width="{size * 0.3:.0f}"' if word.halo else ""
    return (
        f'<text x="{word.x * _UNITS:.0f}" y="{word.y * _UNITS + 0.36 * size:.0f}" font-size="{size:.0f}" '
        f'font-weight="{700 if word.bold else 400}" fill="{word.colour}"{halo}>{escape(word.text)}</text>'
    )


def legend_html(entries: Iterable[tuple[str, Art]]) -> str:
    box = f"{-1.2 * _UNITS:g} {-1.1 * _UNITS:g} {2.4 * _UNITS:g} {2.2 * _UNITS:g}"
    items = (
        f'<span><svg viewBox="{box}">{svg(sample)}</svg>{escape(name)}</span>' for name, sample in entries
    )
    return f'<div class="ta-map-legend">{"".join(items)}</div>'
