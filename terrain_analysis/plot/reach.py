"""``ta.plot.reach`` and ``ta.plot.hexmap``: a map, and how far a unit gets on it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from terrain_analysis.maps.advance import Advance, counted
from terrain_analysis.maps.ground import Ground
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.reach import Allowances, advances, checked_turns, crossing_words, figures
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.plot import hex_art
from terrain_analysis.plot.hex_symbols import Art, Shape, Word
from terrain_analysis.plot.lettering import fit, font, in_words, width
from terrain_analysis.plot.page import Page
from terrain_analysis.plot.reach_art import reach_art, reach_legend
from terrain_analysis.plot.style import BODY, HEAD, MUTED, SMALL
from terrain_analysis.rules.naming import Names

_WIDTHS = {1: 720, 2: 470, 3: 350}
_TALLEST, _LARGEST_HEX, _MOST_PANELS = 620, 26, 12
_GAP, _HEADING, _RULER = 16, 44, 12
# The least radius of a hex, in points, at which its cost and its number can be read.
_FOR_COSTS, _FOR_NUMBERS = 9, 15


def reach(
    map: HexMap | str,
    charts: Charts | str,
    start: Hex,
    *,
    unit: Names = None,
    weather: Names = None,
    allowance: Allowances = None,
    when: Names = (),
    minimum_move: bool = False,
    turns: int = 3,
    ax: Axes | None = None,
) -> Figure:
    """The map, with the ground that a unit reaches in each of its first ``turns``.

    Several games, units or weathers make a panel each. ``allowance`` may be a dict by game.
    """
    turns = checked_turns(turns)
    found, lacking = advances(map, charts, start, unit, weather, allowance, when, minimum_move)
    return reach_figure(found, turns, lacking, ax)


def hexmap(map: HexMap | str, *, ax: Axes | None = None) -> Figure:
    """The map alone, with its hex numbers."""
    ground = ground_of(map)
    sheet = _MapPage(ground, 1)
    sheet.panel(
        0, _RULER, [*hex_art.ground_art(ground), *sheet.numbers(), *hex_art.place_names(ground, sheet.names)]
    )
    bottom = sheet.legend(hex_art.legend(ground), _RULER + sheet.high)
    size = f"{ground.grid.columns} columns by {ground.grid.rows} rows"
    return sheet.done(ground.name or "Map", size, [], bottom, ax)


def reach_figure(
    found: list[Advance], turns: int, lacking: Sequence[str] = (), ax: Axes | None = None
) -> Figure:
    if len(found) > _MOST_PANELS:
        raise ChartError(
            f"That makes {len(found)} maps, and {_MOST_PANELS} fit. Pick fewer games or weathers."
        )
    ground, rows = found[0].ground, _rows(found)
    sheet = _MapPage(ground, max(map(len, rows)))
    thick = max(1, min(1.25, 10 / sheet.radius), 5 / sheet.radius)
    costs = max(0.54, 5.4 / sheet.radius) if sheet.radius >= _FOR_COSTS else 0
    pitch = _HEADING + _RULER + sheet.high + _GAP / 2
    for down, row in enumerate(rows):
        for across, advance in enumerate(row):
            x, y = across * (sheet.wide + _RULER + _GAP), down * pitch
            _heading(sheet, x + _RULER, y, advance, turns)
            art = hex_art.ground_art(ground, min(advance.mover.weather.classes, default="dry"))
            over = reach_art(advance, turns, figures=costs, names=sheet.names, thick=thick)
            sheet.panel(x, y + _HEADING + _RULER, [*art, *sheet.numbers(), *over])
    bottom = sheet.legend(
        [*reach_legend(found, turns), *hex_art.legend(ground)], len(rows) * pitch - _GAP / 2
    )
    subtitle = f"{ground.name or 'The map'}, from {ground.called(found[0].start)}."
    if costs:
        subtitle += " A figure is the cost of getting there."
    return sheet.done(_title(found), subtitle, [*_captions(found), " ".join(lacking)], bottom, ax)


def _rows(found: list[Advance]) -> list[list[Advance]]:
    """A row for each game and unit, if weathers make the columns."""
    groups: dict[object, list[Advance]] = {}
    for advance in found:
        groups.setdefault((advance.mover.game.id, advance.mover.unit), []).append(advance)
    if 1 < len(groups) < len(found):
        return list(groups.values())
    across = 2 if len(found) == 4 else 3
    return [found[at : at + across] for at in range(0, len(found), across)]


def _title(found: list[Advance]) -> str:
    counts = [row["hexes"] for row in map(figures, found) if row["hexes"]]
    if not counts:
        return "What it costs to get there"
    if min(counts) == max(counts):
        return f"One turn's reach is {counted(counts[0], 'hex')}"
    return f"One turn's reach runs from {max(counts):,} hexes down to {min(counts):,}"


def _heading(sheet: "_MapPage", x: float, y: float, advance: Advance, turns: int) -> None:
    row, room = figures(advance), sheet.wide
    name = " · ".join(filter(None, (row["game"], advance.mover.weather.name, advance.who())))
    sheet.text(x, y + 10, fit(name, room, HEAD, True), size=HEAD, bold=True)
    lines: tuple[str, ...] = ("No allowance is known, so turns are not counted.",)
    if row["hexes"]:
        later = f"; {share_words(figures(advance, turns)['share'])} in {turns} turns" if turns > 1 else ""
        first = f"{counted(row['hexes'], 'hex')} in one turn, {share_words(row['share'])} of the map{later}"
        crossing = crossing_words(row)
        lines = (first, crossing[0].upper() + crossing[1:])
    for place, line in enumerate(lines):
        sheet.text(x, y + 24 + 12 * place, fit(line, room, BODY), colour=MUTED)


def share_words(share: float) -> str:
    """Only the whole map is 100%."""
    return "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def _captions(found: list[Advance]) -> list[str]:
    notes: dict[str, dict[str, None]] = {}
    doubted: dict[str, dict[str, None]] = {}
    for advance in found:
        notes.setdefault(advance.mover.game.id, {}).update(dict.fromkeys(advance.notes()))
        doubted.setdefault(advance.mover.game.id, {}).update(
            dict.fromkeys(name for name, _ in advance.doubts())
        )
    for game, names in doubted.items():
        if names:
            notes[game][f"Unsure, for reasons that ta.route gives: {in_words(list(names))}."] = None
    return [f"{game}: {' '.join(said)}" for game, said in notes.items() if said]


class _MapPage(Page):
    """A page that holds hex art too."""

    def __init__(self, ground: Ground, across: int) -> None:
        super().__init__()
        self._ground = ground
        self._corner, size = hex_art.bounds(ground.grid)
        self.radius = float(min(_WIDTHS.get(across, 300) / size[0], _TALLEST / size[1], _LARGEST_HEX))
        self.wide, self.high = max(float(size[0]) * self.radius, 300), float(size[1]) * self.radius
        self.names = max(0.5, 6.2 / self.radius)
        self._span = max(across * (self.wide + _RULER + _GAP) - _GAP, 480)
        self._art: list[tuple[Art, float, float, float]] = []

    def numbers(self) -> Art:
        return hex_art.hex_numbers(self._ground.grid) if self.radius >= _FOR_NUMBERS else []

    def panel(self, x: float, y: float, art: Art) -> None:
        """The map from (x, y), with the numbers of its columns above and of its rows to the left."""
        grid = self._ground.grid
        left, top = np.array([x + _RULER, y]) - self._corner * self.radius
        self._art.append((art, left, top, self.radius))
        every = next((step for step in (1, 2, 5, 10, 20, 50, 100) if step * self.radius >= 11), 500)
        for column in range(every - 1, grid.columns, every):
            at = left + grid.centres[column * grid.rows, 0] * self.radius
            self.text(at, y - 5, f"{column + 1:02}", size=6, colour=MUTED, align="center")
        for row in range(every - 1, grid.rows, every):
            at = top + grid.centres[row, 1] * self.radius
            self.text(x + _RULER - 2, at, f"{row + 1:02}", size=6, colour=MUTED, align="right")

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
