"""Maps on ordinary Axes, whose data are hex radii and whose ticks are the map's columns and rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.legend_handler import HandlerBase
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from terrain_analysis.maps.ground import Ground
from terrain_analysis.plot import hex_art
from terrain_analysis.plot.canvas import Canvas, Wording
from terrain_analysis.plot.hex_symbols import Art, Shape, Word
from terrain_analysis.plot.lettering import fit, font
from terrain_analysis.plot.style import BODY, HEAD

_WIDTHS = {1: 720, 2: 470, 3: 350}
_TALLEST, _LARGEST_HEX, _NARROWEST = 620, 26, 270
_GAP, _RULER, _LINE = 18, 16, 12
_FOR_NUMBERS = 15
"""The least radius of a hex, in points, at which its number can be read."""


class MapCanvas(Canvas):
    """Room for maps that each have ``heading_lines`` above them. One map without any is ``ax`` itself."""

    def __init__(
        self,
        ground: Ground,
        ax: Axes | None,
        *,
        across: int = 1,
        down: int = 1,
        heading_lines: int = 0,
        title: Wording = None,
        caption: Wording = None,
    ) -> None:
        self._ground = ground
        self._corner, self._extent = hex_art.bounds(ground.grid)
        wide, high = map(float, self._extent)
        self.radius = min(_WIDTHS.get(across, 300) / wide, _TALLEST / high, _LARGEST_HEX)
        self.names = max(0.5, 6.2 / self.radius)
        """The size of place names, in hex radii."""
        self._map = wide * self.radius, high * self.radius
        self._heading = heading_lines * _LINE + 6 if heading_lines else 0
        self._pitch = (
            max(self._map[0], _NARROWEST) + _RULER + _GAP,
            self._map[1] + self._heading + _RULER + _GAP / 2,
        )
        whole = max(across * self._pitch[0] - _GAP, 480), down * self._pitch[1] - _GAP / 2
        super().__init__(ax, whole if heading_lines else self._map, title=title, caption=caption)
        self.handlers[_Sample] = _SampleHandler()
        if heading_lines:
            self.ax.set(xticks=[], yticks=[], frame_on=False)

    def numbers(self) -> Art:
        return hex_art.hex_numbers(self._ground.grid) if self.radius >= _FOR_NUMBERS else []

    def panel(self, across: int, down: int, heading: str, lines: Sequence[str]) -> Axes:
        left, top = across * self._pitch[0] + _RULER, down * self._pitch[1] + self._heading
        panel, room = self.inset(left, top, *self._map), self._pitch[0] - _RULER - _GAP
        pad = (len(lines) * _LINE + 5) * self.unit
        panel.set_title(
            fit(heading, room, HEAD, True), loc="left", pad=pad, fontproperties=self.font(HEAD, True)
        )
        for place, line in enumerate(reversed(lines)):
            above = self.shifted(panel.transAxes, 0, 8 + place * _LINE)
            self.text(0, 1, fit(line, room, BODY), on=panel, transform=above, colour=self.theme.muted)
        return panel

    def draw_map(self, ax: Axes, art: Art) -> None:
        grid, (left, top), (wide, high) = self._ground.grid, self._corner, self._extent
        every = next((step for step in (1, 2, 5, 10, 20, 50, 100) if step * self.radius >= 11), 500)
        for axis, first, count, step, along in (
            (ax.xaxis, grid.first_column, grid.columns, grid.rows, 0),
            (ax.yaxis, grid.first_row, grid.rows, 1, 1),
        ):
            numbers = [number for number in range(first, first + count) if number % every == 0]
            places = [grid.centres[(number - first) * step, along] for number in numbers]
            axis.set_ticks(places, [f"{number:02}" for number in numbers])
        ax.tick_params(length=0, pad=2, labelsize=6 * self.unit, labelcolor=self.theme.muted)
        ax.set(xlim=(left, left + wide), ylim=(top + high, top), aspect="equal", anchor="NW", frame_on=False)
        ax.grid(False)
        for part in art:
            if isinstance(part, Word) or len(part.outlines):
                artist = _MapText(part) if isinstance(part, Word) else _MapPatch(part)
                ax.add_artist(artist).set(zorder=2, in_layout=False, clip_on=False)

    def key_art(self, entries: Iterable[tuple[str, Art]]) -> None:
        for name, sample in entries:
            self.key(_Sample(sample), name)


def _points_per_radius(artist: Artist) -> float:
    figure = artist.get_figure()
    assert figure is not None
    return abs(float(artist.get_transform().get_matrix()[0, 0])) * 72 / figure.dpi


class _MapPatch(PathPatch):
    """Its lines keep their width in hex radii, whatever size the Axes has."""

    def __init__(self, shape: Shape) -> None:
        pen, outlines = shape.pen, shape.outlines
        closed, self._width = pen.fill != "none", pen.width
        if closed:
            outlines = np.concatenate([outlines, outlines[:, :1]], axis=1)
        codes = np.full(outlines.shape[:2], Path.LINETO)
        codes[:, 0], codes[:, -1] = Path.MOVETO, Path.CLOSEPOLY if closed else Path.LINETO
        super().__init__(
            Path(outlines.reshape(-1, 2), codes.ravel()),
            facecolor=pen.fill,
            edgecolor=pen.stroke,
            alpha=pen.opacity if pen.opacity < 1 else None,
            linestyle=(0, [dash / pen.width for dash in pen.dashes]) if pen.dashes else "solid",
            capstyle="butt" if pen.dashes else "round",
            joinstyle="round",
            snap=False,
        )

    def draw(self, renderer: RendererBase) -> None:
        self.set_linewidth(self._width * _points_per_radius(self))
        super().draw(renderer)


class _MapText(Text):
    def __init__(self, word: Word) -> None:
        super().__init__(word.x, word.y, word.text, color=word.colour, fontproperties=font(6, word.bold))
        self.set(ha="center", va="center_baseline", parse_math=False, usetex=False)
        self._word = word

    def draw(self, renderer: RendererBase) -> None:
        size = max(self._word.size * _points_per_radius(self), 1)
        self.set_fontsize(size)
        if self._word.halo:
            self.set_path_effects([withStroke(linewidth=size * 0.3, foreground=self._word.halo)])
        super().draw(renderer)


@dataclass(eq=False)
class _Sample:
    art: Art


class _SampleHandler(HandlerBase):
    def legend_artist(self, legend: Any, orig_handle: Any, fontsize: float, handlebox: Any) -> Artist:
        middle = handlebox.width / 2 - handlebox.xdescent, handlebox.height / 2 - handlebox.ydescent
        place = (
            Affine2D().scale(fontsize * 0.95, -fontsize * 0.95).translate(*middle) + handlebox.get_transform()
        )
        artists = [_MapText(part) if isinstance(part, Word) else _MapPatch(part) for part in orig_handle.art]
        for artist in artists:
            artist.set_transform(place)
            handlebox.add_artist(artist)
        return artists[0] if artists else Text()
