"""A page laid out by hand, in points from the top left, that becomes a Figure with few artists."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import log
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import Collection, LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from terrain_analysis.model.errors import ChartError
from terrain_analysis.plot.label import Stamps, Words
from terrain_analysis.plot.lettering import font
from terrain_analysis.plot.render import new_figure, only_pixels_wanted
from terrain_analysis.plot.style import BODY, INK, LEADING, PAPER, RULE

_POINTS = 72
_MARGIN = 16
Align = Literal["left", "center", "right"]
Point = tuple[float, float]


@dataclass
class Scale:
    """A panel with a horizontal scale. Its dots go on an Axes of its own, at their true values."""

    left: float
    width: float
    low: float
    high: float
    log: bool = False
    dots: dict[tuple[str, str, bool, float], list[Point]] = field(default_factory=lambda: defaultdict(list))

    def at(self, value: float) -> float:
        if self.log:
            return self.left + self.width * log(value / self.low) / log(self.high / self.low)
        return self.left + self.width * (value - self.low) / (self.high - self.low)

    def dot(
        self,
        value: float,
        y: float,
        colour: str,
        *,
        shape: str = "o",
        hollow: bool = False,
        size: float = 6.5,
    ) -> None:
        self.dots[shape, colour, hollow, size].append((value, y))


class Sheet:
    def __init__(self) -> None:
        self.scales: list[Scale] = []
        self._words: list[Words] = []
        self._boxes: dict[bool, list[tuple[list[Point], str, str]]] = defaultdict(list)
        self._lines: list[tuple[list[Point], str, float]] = []
        self._symbols: list[Line2D] = []

    def text(
        self,
        x: float,
        y: float,
        text: str | tuple[str, ...],
        *,
        size: float = BODY,
        colour: str = INK,
        align: Align = "left",
        bold: bool = False,
        italic: bool = False,
        upright: bool = False,
    ) -> None:
        """One line or several, centred on ``y``. ``upright`` text reads from ``y`` upwards."""
        lines = (text,) if isinstance(text, str) else text
        for place, line in enumerate(lines):
            down = size * (0.36 + LEADING * (place - (len(lines) - 1) / 2))
            if line:
                at = (x + down, y) if upright else (x, y + down)
                self._words.append(Words(*at, line, font(size, bold, italic), colour, align, upright))

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        *,
        edge: str = "none",
        dashed: bool = False,
    ) -> None:
        """A rectangle from ``x`` rightwards, centred on ``y``."""
        top, bottom = y - height / 2, y + height / 2
        self._boxes[dashed].append(
            ([(x, top), (x + width, top), (x + width, bottom), (x, bottom)], fill, edge)
        )

    def line(self, start: Point, end: Point, colour: str = RULE, weight: float = 0.6) -> None:
        self._lines.append(([start, end], colour, weight))

    def symbol(self, x: float, y: float, colour: str, shape: str, size: float) -> None:
        """A dot outside any scale, for a key."""
        self._symbols.append(_markers([(x, y)], shape, colour, False, size))

    def figure(self, width: float, top: float, bottom: float, ax: Axes | None = None) -> Figure:
        """Draw on a new figure of just this size, or scaled to fit ``ax``."""
        left, right, top, bottom = -_MARGIN, width + _MARGIN, top - _MARGIN, bottom + _MARGIN
        own = ax is None
        if ax is None:
            ax = new_figure((right - left) / _POINTS, (bottom - top) / _POINTS).add_axes((0, 0, 1, 1))
            ax.figure.set_facecolor(PAPER)
        elif not isinstance(ax, Axes):
            raise ChartError(f"ax takes one matplotlib Axes, not {type(ax).__name__}.")
        ax.set_axis_off()
        ax.set(xlim=(left, right), ylim=(bottom, top))
        if not own:
            ax.add_artist(Rectangle((left, top), right - left, bottom - top, color=PAPER, zorder=0))
        drawn: list[Artist] = [*self._shapes(ax), *map(ax.add_line, self._symbols), *self._lettering(ax)]
        figure = ax.figure.figure
        for scale in (scale for scale in self.scales if scale.dots):
            place = ((scale.left - left) / (right - left), 0, scale.width / (right - left), 1)
            drawn += _dots(figure.add_axes(place) if own else ax.inset_axes(place), scale, (bottom, top))
        if not own:
            ax.set_aspect("equal", adjustable="box", anchor="N")
            ax.add_artist(_Zoom(drawn, right - left))
        return figure

    def _lettering(self, ax: Axes) -> list[Artist]:
        quick = only_pixels_wanted()
        artists: list[Artist] = [each.label() for each in self._words if not (quick and each.is_plain)]
        if quick:
            artists.append(Stamps([each for each in self._words if each.is_plain]))
        return [ax.add_artist(artist) for artist in artists]

    def _shapes(self, ax: Axes) -> list[Collection]:
        shapes: list[Collection] = []
        for dashed, boxes in self._boxes.items():
            corners, fills, edges = zip(*boxes, strict=True)
            outlines: Any = np.array(corners)  # matplotlib is much quicker with one array than with a list.
            style: Any = (0, (2.6, 1.8)) if dashed else "solid"
            shapes.append(
                PolyCollection(
                    outlines,
                    facecolors=fills,
                    edgecolors=edges,
                    linewidths=0.8,
                    linestyles=[style],
                    zorder=1 + dashed / 2,
                )
            )
        if self._lines:
            ends, colours, weights = zip(*self._lines, strict=True)
            shapes.append(LineCollection(ends, colors=colours, linewidths=weights, zorder=0.5))
        return [ax.add_collection(shape, autolim=False) for shape in shapes]


def _dots(panel: Axes, scale: Scale, rows: Point) -> list[Line2D]:
    panel.set_axis_off()
    if scale.log:
        panel.set_xscale("log")
    panel.set(xlim=(scale.low, scale.high), ylim=rows)
    return [panel.add_line(_markers(points, *look)) for look, points in scale.dots.items()]


def _markers(points: list[Point], shape: str, colour: str, hollow: bool, size: float) -> Line2D:
    across, down = zip(*points, strict=True)
    line = Line2D(across, down, linestyle="none", marker=shape, markersize=size, color=colour, clip_on=False)
    line.set(markerfacecolor=PAPER if hollow else colour, markeredgewidth=1.2, zorder=100 - size)
    return line


class _Zoom(Artist):
    """Keeps type and dots in proportion to a user's Axes, whose size is only settled when it is drawn."""

    def __init__(self, artists: list[Artist], width: float) -> None:
        super().__init__()
        self.set(zorder=-1, in_layout=False)
        self._artists, self._width = artists, width
        for artist in artists:
            artist.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        assert self.axes is not None
        width = self.axes.bbox.width / self.axes.figure.dpi * _POINTS
        zoom, self._width = width / self._width, width
        for artist in self._artists:
            if isinstance(artist, Text):
                artist.set_fontsize(float(artist.get_fontsize()) * zoom)
            elif isinstance(artist, Line2D):
                artist.set_markersize(artist.get_markersize() * zoom)
