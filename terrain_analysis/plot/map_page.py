"""A page that holds hex art too, and how matplotlib draws that art."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from terrain_analysis.maps.ground import Ground
from terrain_analysis.plot import hex_art
from terrain_analysis.plot.hex_symbols import Art, Shape, Word
from terrain_analysis.plot.lettering import fit, font, width
from terrain_analysis.plot.page import Page
from terrain_analysis.plot.style import MUTED, SMALL

_WIDTHS = {1: 720, 2: 470, 3: 350}
_TALLEST, _LARGEST_HEX = 620, 26
GAP, RULER = 16, 12
_FOR_NUMBERS = 15
"""The least radius of a hex, in points, at which its number can be read."""


class MapPage(Page):
    def __init__(self, ground: Ground, across: int) -> None:
        super().__init__()
        self._ground = ground
        self._corner, size = hex_art.bounds(ground.grid)
        self.radius = float(min(_WIDTHS.get(across, 300) / size[0], _TALLEST / size[1], _LARGEST_HEX))
        self.wide, self.high = max(float(size[0]) * self.radius, 300), float(size[1]) * self.radius
        self.names = max(0.5, 6.2 / self.radius)
        self._span = max(across * (self.wide + RULER + GAP) - GAP, 480)
        self._art: list[tuple[Art, float, float, float]] = []

    def numbers(self) -> Art:
        return hex_art.hex_numbers(self._ground.grid) if self.radius >= _FOR_NUMBERS else []

    def panel(self, x: float, y: float, art: Art) -> None:
        """The map from (x, y), with the numbers of its columns above and of its rows to the left."""
        grid = self._ground.grid
        left, top = np.array([x + RULER, y]) - self._corner * self.radius
        self._art.append((art, left, top, self.radius))
        every = next((step for step in (1, 2, 5, 10, 20, 50, 100) if step * self.radius >= 11), 500)
        for column in range(every - 1, grid.columns, every):
            at = left + grid.centres[column * grid.rows, 0] * self.radius
            self.text(at, y - 5, f"{column + 1:02}", size=6, colour=MUTED, align="center")
        for row in range(every - 1, grid.rows, every):
            at = top + grid.centres[row, 1] * self.radius
            self.text(x + RULER - 2, at, f"{row + 1:02}", size=6, colour=MUTED, align="right")

    def legend(self, entries: Iterable[tuple[str, Art]], y: float) -> float:
        x, y = 0.0, y + 18
        for name, sample in entries:
            text = fit(name, 200, SMALL)
            if x + 22 + width(text, SMALL) > self._span:
                x, y = 0, y + 20
            self._art.append((sample, x + 9, y, 9))
            self.text(x + 22, y, text, size=SMALL)
            x += 34 + width(text, SMALL)
        return y + 4

    def done(self, title: str, subtitle: str, caption: list[str], bottom: float, ax: Axes | None) -> Figure:
        figure = self.finish(title, subtitle, caption, (self._span, bottom), ax)
        ax = ax or figure.axes[0]
        ax.apply_aspect()
        zoom = ax.bbox.width / figure.dpi * 72 / float(np.ptp(ax.get_xlim()))
        for art, x, y, radius in self._art:
            for part in art:
                if isinstance(part, Word):
                    artist = _text(replace(part, x=x + part.x * radius, y=y + part.y * radius), radius * zoom)
                elif len(part.outlines):
                    artist = _patch(replace(part, outlines=part.outlines * radius + (x, y)), radius * zoom)
                else:
                    continue
                ax.add_artist(artist).set(zorder=2, in_layout=False)
        return figure


def _patch(shape: Shape, radius: float) -> Artist:
    pen, outlines = shape.pen, shape.outlines
    closed = pen.fill != "none"
    if closed:
        outlines = np.concatenate([outlines, outlines[:, :1]], axis=1)
    codes = np.full(outlines.shape[:2], Path.LINETO)
    codes[:, 0], codes[:, -1] = Path.MOVETO, Path.CLOSEPOLY if closed else Path.LINETO
    return PathPatch(
        Path(outlines.reshape(-1, 2), codes.ravel()),
        facecolor=pen.fill,
        edgecolor=pen.stroke,
        linewidth=pen.width * radius,
        alpha=pen.opacity if pen.opacity < 1 else None,
        linestyle=(0, [dash / pen.width for dash in pen.dashes]) if pen.dashes else "solid",
        capstyle="butt" if pen.dashes else "round",
        joinstyle="round",
        snap=False,
    )


def _text(word: Word, radius: float) -> Artist:
    size = word.size * radius
    text = Text(word.x, word.y, word.text, color=word.colour, fontproperties=font(size, word.bold))
    text.set(ha="center", va="center_baseline", parse_math=False, usetex=False)
    if word.halo:
        text.set_path_effects([withStroke(linewidth=size * 0.3, foreground=word.halo)])
    return text
