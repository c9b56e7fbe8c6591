"""The frame of the bar and dot plots: a band for each game, a label for each terrain, and scales."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, floor, log2
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator
from matplotlib.transforms import ScaledTranslation, blended_transform_factory

from terrain_analysis.model.phrases import capital
from terrain_analysis.plot.canvas import Align, Margins, Wording
from terrain_analysis.plot.choice import MOST_BANDS, unit_name
from terrain_analysis.plot.lettering import fit, width, wrap
from terrain_analysis.plot.lines import Line
from terrain_analysis.plot.marked import MarkedCanvas
from terrain_analysis.plot.marks import Mark
from terrain_analysis.plot.style import BODY, HEAD, LEADING, SMALL

HEAD_ROOM = 18.0
_BAND, _PAD, _BAR = 17.0, 2.0, 9.0
_WIDEST_LABEL, _WIDEST_TITLE, _WIDEST_ASIDE = 175.0, 210.0, 170.0


@dataclass(frozen=True)
class Place:
    """Where a scale goes, with room ``before`` its lowest value and ``after`` its highest."""

    left: float
    wide: float
    after: float
    before: float = 7

    @property
    def for_values(self) -> float:
        return self.wide - self.before - self.after


class Scale:
    """The part of a ledger that has one horizontal axis. Its marks are at their true values."""

    def __init__(self, canvas: MarkedCanvas, ax: Axes) -> None:
        self.canvas, self.ax = canvas, ax
        self._dots: dict[tuple[str, str, bool, float], list[tuple[float, float]]] = defaultdict(list)
        self._strokes: list[tuple[list[tuple[float, float]], str, float]] = []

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
        self._dots[shape, colour, hollow, size].append((value, y))

    def stroke(
        self, start: tuple[float, float], end: tuple[float, float], colour: str, weight: float
    ) -> None:
        self._strokes.append(([start, end], self.canvas.colour(colour), weight))

    def bar(self, start: float, end: float, y: float, colour: str, *, inferred: bool = False) -> None:
        """An inferred bar is only an outline."""
        fill, edge = ("paper", colour) if inferred else (colour, "none")
        self.canvas.box(
            (start, y - _BAR / 2, end, y + _BAR / 2), fill, on=self.ax, edge=edge, dashed=inferred
        )

    def note(
        self,
        value: float,
        y: float,
        text: str,
        right: float = 5,
        *,
        faint: bool = False,
        italic: bool = False,
    ) -> None:
        colour = "muted" if faint else "ink"
        self.canvas.note(value, y, text, on=self.ax, right=right, colour=colour, italic=italic)

    def chip(self, value: float, y: float, mark: Mark, sign: str = "") -> None:
        self.canvas.chip(value, y, mark, sign, on=self.ax, right=5)

    def draw(self) -> None:
        if self._strokes:
            ends, colours, weights = zip(*self._strokes, strict=True)
            strokes = LineCollection(ends, colors=colours, linewidths=weights, zorder=1.1)
            self.ax.add_collection(strokes, autolim=False)
        for (shape, colour, hollow, size), points in self._dots.items():
            self.ax.plot(
                *zip(*points, strict=True),
                linestyle="none",
                marker=shape,
                markersize=size * self.canvas.unit,
                color=self.canvas.colour(colour),
                markerfacecolor=self.canvas.colour("paper" if hollow else colour),
                markeredgewidth=1.2,
                zorder=2.9 - size / 100,
                scalex=False,
                scaley=False,
            )


class Ledger:
    """Lines down one Axes, whose y ticks name them. Lengths run from the left end of its x axis.

    The first scale is that Axes itself, and any others are insets. With more games than bands have room
    for, the ticks name the games, and each terrain is named beside its line.
    """

    def __init__(self, lines: list[Line], titles: dict[str, str]) -> None:
        self.lines, self._titles = lines, titles
        self._scales: list[Scale] = []
        self._bands: dict[str, tuple[float, float]] = {}
        self._labels: list[tuple[tuple[str, ...], float, bool]] = []
        self._rules: list[float] = []
        games = [list(own) for _, own in groupby(lines, lambda line: line.row["game"])]
        self.crowded = len(games) > MOST_BANDS
        y = HEAD_ROOM
        for own in games:
            game = own[0].row["game"]
            if self.crowded:
                for line in own:
                    line.aside = ": ".join(filter(None, [fit(line.row["label"], 110, SMALL), line.aside]))
                y = self._place((fit(titles[game], _WIDEST_TITLE),), own, y, 0.5)
                continue
            title = wrap(titles[game], _WIDEST_TITLE, BODY, True, 2)
            self._bands[game] = y, y + _BAND + (len(title) - 1) * BODY * LEADING
            self._labels.append((title, sum(self._bands[game]) / 2, True))
            y = self._bands[game][1]
            for _, terrain in groupby(own, lambda line: line.row["terrain"]):
                first, *rest = terrain
                y = self._place(
                    wrap(first.row["label"], _WIDEST_LABEL, BODY, False, 2), [first, *rest], y, _PAD
                )
        self.bottom = y
        asides = max(width(text, SMALL) for line in lines for text in _aside(line))
        self._indent = 14 + max(
            width(text, BODY, bold) + (asides + 8) * (not bold)
            for label, _, bold in self._labels
            for text in label
        )

    def _place(self, label: tuple[str, ...], lines: list[Line], top: float, pad: float) -> float:
        for line in lines:
            line.height = max(line.height, len(_aside(line)) * SMALL * LEADING + 1)
        needed = sum(line.height for line in lines)
        high = max(needed, len(label) * BODY * LEADING) + 2 * pad
        y = top + (high - needed) / 2
        for line in lines:
            line.y, y = y + line.height / 2, y + line.height
        self._labels.append((label, top + high / 2, False))
        self._rules.append(top + high)
        return top + high

    def open(self, wide: float, ax: Axes | None, title: Wording, caption: Wording) -> MarkedCanvas:
        """Draw the labels and bands, once the width is known."""
        self.canvas = canvas = MarkedCanvas(ax, (wide, self.bottom), title=title, caption=caption)
        self._wide, ax = wide, canvas.ax
        ax.set(ylim=(self.bottom, 0), xticks=[])
        ax.spines[:].set_visible(False)
        ax.grid(False, axis="y")
        ax.tick_params(axis="y", length=0, pad=(self._indent - 4) * canvas.unit)
        labels, places, bolds = zip(*self._labels, strict=True)
        ticks = ax.set_yticks(places, ["\n".join(label) for label in labels], ha="left")
        for tick, label, bold in zip(ticks, labels, bolds, strict=True):
            tick.label1.set_verticalalignment("center" if label[1:] else "center_baseline")
            tick.label1.set_fontweight("bold" if bold else tick.label1.get_fontweight())
        ax.yaxis.set_zorder(3)
        self._across = ax.get_yaxis_transform()
        self._draw_bands()
        for line in self.lines:
            self.text(0, line.y, _aside(line), right=-8, align="right")
        return canvas

    def _draw_bands(self) -> None:
        ax, theme = self.canvas.ax, self.canvas.theme
        # The part under the labels keeps its width when the figure is resized, and the rest stretches.
        beside = blended_transform_factory(self.canvas.points + _from_left_edge(ax), ax.transData)
        for transform, left, right in ((beside, -self._indent, 0.5), (self._across, 0, 1)):
            strips = [*self._bands.values(), *[(0, HEAD_ROOM)] * (left == 0)]
            outlines = [[(left, top), (right, top), (right, low), (left, low)] for top, low in strips]
            fills = [theme.band] * len(self._bands) + [theme.paper]
            rules = [[(left, y), (right, y)] for y in [HEAD_ROOM, *self._rules]]
            for collection in (
                PolyCollection(outlines, facecolors=fills, linewidths=0, zorder=1),
                LineCollection(rules, colors=theme.rule, linewidths=0.5, zorder=1),
            ):
                collection.set(transform=transform, clip_on=False, in_layout=False)
                ax.add_collection(collection, autolim=False)

    def text(
        self, x: float, y: float, text: str | Sequence[str], *, align: Align = "left", **look: Any
    ) -> None:
        """Small faint words, unless ``look`` says otherwise."""
        if any(text):
            look = {"size": SMALL, "colour": self.canvas.theme.muted, **look}
            self.canvas.text(x / self._wide, y, text, transform=self._across, align=align, **look)

    def chip(self, x: float, y: float, mark: Mark, sign: str = "", right: float = 0) -> float:
        """A chip in a column of words. Returns how far right of ``x`` it ends."""
        return self.canvas.chip(x / self._wide, y, mark, sign, transform=self._across, right=right)

    def head(self, x: float, room: float, text: str) -> None:
        self.text(
            x, HEAD_ROOM / 2 - 1, fit(capital(text), room, HEAD, True), size=HEAD, colour=None, bold=True
        )

    def in_bands(self, x: float, room: float, said: dict[str, str]) -> None:
        """A remark in each game's band, such as its own name for the column's unit."""
        for game, band in self._bands.items():
            self.text(x, sum(band) / 2, fit(said.get(game, ""), room, SMALL))

    def printed_units(self, column: str) -> dict[str, str]:
        named = {
            line.row["game"]: unit_name(line.cells[column]) for line in self.lines if column in line.cells
        }
        for_all = {line.row["game"]: "as for all units" for line in self.lines if line.row["unit"] is None}
        return dict.fromkeys(self._bands, "no such unit") | for_all | named

    def log_scale(
        self, place: Place, values: Iterable[float], label: Callable[[float], str], *, origin: bool = True
    ) -> Scale:
        """A log scale of doublings that holds the values, and 1 if that is their ``origin``."""
        powers = [log2(value) for value in values if value > 0] + [0.0, 1.0] * origin
        low = min(powers)
        high = max(*powers, low + 1)
        step = ceil((high - low) / max(1, place.for_values // 30))
        ticks = [2.0**power for power in range(ceil(low), floor(high) + 1) if power % step == 0]
        ax, ends = self._axes(place, low, high)
        ax.set_xscale("log")
        ax.xaxis.set_minor_locator(NullLocator())
        return self._scale(ax, (2.0 ** ends[0], 2.0 ** ends[1]), ticks, label, 1 if origin else None)

    def linear_scale(self, place: Place, values: Iterable[float], label: Callable[[float], str]) -> Scale:
        held = [0.0, *values]
        low, high = min(held), max(held) if any(held) else 1
        locator = MaxNLocator(max(1, int(place.for_values // 30)), steps=[1, 2, 5, 10], integer=True)
        ticks = [float(tick) for tick in locator.tick_values(low, high) if low <= tick <= high]
        return self._scale(*self._axes(place, low, high), ticks, label, 0)

    def _axes(self, place: Place, low: float, high: float) -> tuple[Axes, tuple[float, float]]:
        """An Axes for a scale, and the limits that put ``low`` and ``high`` in their places on it."""
        left, right = place.left, place.left + place.wide
        if self._scales:
            # Beneath the bands, which hide its grid.
            ax = self.canvas.inset(left, 0, place.wide, self.bottom, zorder=0.9, frame_on=False)
            ax.set(ylim=(self.bottom, 0), yticks=[])
        else:
            ax, left, right = self.canvas.ax, 0, self._wide
        start, per_point = place.left + place.before, (high - low) / place.for_values
        return ax, (low - (start - left) * per_point, low + (right - start) * per_point)

    def _scale(
        self,
        ax: Axes,
        limits: tuple[float, float],
        ticks: list[float],
        label: Callable[[float], str],
        origin: float | None,
    ) -> Scale:
        ax.set_xticks(ticks, [label(tick) for tick in ticks])
        ax.set_xlim(limits)
        ax.tick_params(axis="x", length=0, pad=5 * self.canvas.unit)
        ax.grid(True, axis="x")
        self._scales.append(scale := Scale(self.canvas, ax))
        if origin is not None:
            top = HEAD_ROOM
            for start, end in [*self._bands.values(), (self.bottom, self.bottom)]:
                scale.stroke((origin, top), (origin, start), "muted", 0.6)
                top = end
        return scale

    def finish(self, title: str, measure: str, caption: Sequence[str]) -> Figure:
        """``measure`` labels the x axis."""
        for scale in self._scales:
            scale.draw()
        canvas, axis = self.canvas, self.canvas.ax.xaxis
        size = float(axis.label.get_fontsize())
        lines = wrap(measure, max(self._wide, 300) * canvas.unit, size)
        canvas.ax.set_xlabel("\n".join(lines), loc="left")
        ticks = [5 * canvas.unit + float(tick.label1.get_fontsize()) for tick in axis.get_major_ticks()[:1]]
        below = sum(ticks) + (axis.labelpad + 1.2 * size * len(lines)) * bool(measure)
        canvas.margins = Margins((self._indent - 4) * canvas.unit, below, 0, 0)
        return self.canvas.finish(title, caption)


def _from_left_edge(ax: Axes) -> ScaledTranslation:
    return ScaledTranslation(0, 0, ax.transAxes)  # type: ignore[arg-type]


def _aside(line: Line) -> tuple[str, ...]:
    return wrap(line.aside, _WIDEST_ASIDE, SMALL, False, 3)
