"""``ta.plot.spread``: what games charge for a terrain, each game a dot."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, floor, log2
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from terrain_analysis.analysis.titles import is_yardstick, titles
from terrain_analysis.analysis.typical import (
    CLASSES,
    class_key,
    game_figures,
    in_rows,
    odds_figures,
    row_keys,
    summary,
)
from terrain_analysis.model.charts import Charts, Games, as_charts, join
from terrain_analysis.model.errors import no_such
from terrain_analysis.model.keeping import put_first
from terrain_analysis.model.phrases import capital, in_words
from terrain_analysis.model.records import grouped
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.canvas import Canvas, Wording, nothing
from terrain_analysis.plot.marks import times
from terrain_analysis.plot.style import BLUE, GREEN, ORANGE, PURPLE, SKY, SLATE, VERMILION
from terrain_analysis.rules.naming import Names, words
from terrain_analysis.rules.odds import Ratio

_Look = dict[str, Any]
_WIDE, _LANE, _DOT, _STACK, _MOST_ROWS = 430.0, 44.0, 5.2, 6, 48
_COLOURS = {"priced": BLUE, "whole_allowance": PURPLE, "prohibited": SLATE}
_MOST_NAMED = 6
_MARKED = [(VERMILION, "*", 12.0), (GREEN, "s", 6.5), (ORANGE, "^", 8.0), (PURPLE, "v", 8.0)]
_NAMES = {"ww1": "WW1", "ww2": "WW2", None: "not given"}


@dataclass(frozen=True)
class _Measure:
    column: str
    title: str
    axis: str
    lanes: dict[str, tuple[str, str]]
    """The tick and the meaning of each answer that is no number."""
    why_left_out: str


_COST = _Measure(
    "vs_dry_clear",
    "What games charge",
    "Cost to enter, as a multiple of dry clear ground (log scale)",
    {"whole_allowance": ("ALL", "takes the allowance (ALL)"), "prohibited": ("P", "prohibited (P)")},
    "for want of a figure, or of a cost for clear ground",
)
_ODDS = _Measure(
    "strength_needed",
    "What terrain is worth to a defender",
    "How many times stronger the attacker must be than in clear (log scale)",
    {"prohibited": ("never", "prohibited, or no odds will do")},
    "because their combat has no odds, or the chart no figure",
)
_MEASURES = {measure.column: measure for measure in (_COST, _ODDS)}


@dataclass(frozen=True)
class _Line:
    """One row of the plot."""

    key: tuple[str, ...]
    counted: list[Row]
    marked: list[Row]
    yardsticks: list[Row]


def spread(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    highlight: Games | None = None,
    by: str | None = None,
    value: str = "vs_dry_clear",
    ratio: Ratio = "3:1",
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """The games behind ``ta.typical``, with the median, the middle half and the number of games.

    ``highlight`` marks games, and counts only those that are among ``charts``. ``by`` is ``"era"``,
    ``"level"`` or ``"medium"``. Units are foot unless named, and the weather is dry if no terrain is.
    ``value="strength_needed"`` shows that column of ``ta.compare_odds`` instead, for an attack at ``ratio``.
    """
    charts, keys = as_charts(charts), row_keys(by)
    if not isinstance(value, str) or value not in _MEASURES:
        raise no_such("value", value, _MEASURES)
    measure, marked = _MEASURES[value], join([]) if highlight is None else as_charts(highlight)
    terrains, units = words(terrain, "terrain"), words(unit, "unit")
    weathers = words(weather, "weather") or (() if terrains else "dry")

    def figures(games: Charts) -> list[Row]:
        if measure is _ODDS:
            return odds_figures(games, terrains, units, weathers, when, ratio)
        return game_figures(games, terrains, units or "foot", weathers, when)

    found = figures(charts)
    lines = _lines(found, _marked_figures(charts, marked, figures), keys)
    if not lines:
        why = "None of these games has a figure for that terrain, unit and weather."
        return nothing(why, ax, title=title, caption=caption)

    shown = lines[:_MOST_ROWS]
    canvas = _draw(shown, measure, ax, title, caption)
    said = [
        "Each game counts once in a row, with its plainest terrain of the class. The median and the middle "
        "half are those of the games that give a figure.",
        _odds_note(lines, ratio) if measure is _ODDS else "",
        *_left_out(found, lines, marked, measure),
    ]
    return canvas.finish(": ".join(filter(None, (measure.title, _subject(shown)))), said)


def _odds_note(lines: list[_Line], ratio: Ratio) -> str:
    lacking = {row["game"] for line in lines for row in line.counted if row["table"] == "reference"}
    reference = f" A reference table stands in for the results table of {_games(len(lacking))}."
    return f"The chance to win back is that of an attack at {ratio} in clear.{reference * bool(lacking)}"


def _marked_figures(charts: Charts, marked: Charts, figures: Callable[[Charts], list[Row]]) -> list[Row]:
    if not marked:
        return []
    members = {game for game in marked if game in charts and charts[game] == marked[game]}
    # Asked of both sets, so that a name which only the others print is no error.
    found = figures(put_first(marked, charts))
    return [row | {"is_member": row["game"] in members} for row in found if row["game"] in marked]


def _lines(found: list[Row], marked: list[Row], keys: list[str]) -> list[_Line]:
    """A user's own game and the yardstick stand beside every group."""
    found, marked = ([row for row in own if row["answer"] != "no_figure"] for own in (found, marked))
    yardsticks, marks = grouped(filter(is_yardstick, found), class_key), grouped(marked, class_key)
    lines = []
    for key, counted in in_rows((row for row in found if not is_yardstick(row)), keys).items():
        classes, ids = class_key(counted[0]), {row["game"] for row in counted}
        own = [row for row in marks.get(classes, []) if row["game"] in ids or not row["is_member"]]
        lines.append(_Line(key, counted, own, yardsticks.get(classes, [])))
    return lines


def _left_out(found: list[Row], lines: list[_Line], marked: Charts, measure: _Measure) -> list[str]:
    said, counted = [], {row["game"] for line in lines for row in line.counted}
    silent = {row["title"]: None for row in found if row["game"] not in counted and not is_yardstick(row)}
    if silent:
        said.append(f"Left out {measure.why_left_out}: {in_words(list(silent), _MOST_NAMED)}.")
    drawn = {row["game"] for line in lines[:_MOST_ROWS] for row in line.marked}
    if absent := [name for game, name in titles(marked).items() if game not in drawn]:
        said.append(f"No figure to mark for {in_words(absent, _MOST_NAMED)}.")
    if len(lines) > _MOST_ROWS:
        said.append(f"Only the first {_MOST_ROWS} of {len(lines)} rows are shown.")
    return said


def _name(part: str | None) -> str:
    return _NAMES.get(part) or str(part).replace("_", " ")


def _varying(lines: list[_Line]) -> list[int]:
    """The parts of a row's key that its label needs. The title has the others."""
    places = range(len(lines[0].key))
    return [at for at in places if at >= len(CLASSES) or len({line.key[at] for line in lines}) > 1]


def _subject(lines: list[_Line]) -> str:
    forms = ("{}", "{} units", "{} weather")
    same = [at for at in range(len(CLASSES)) if at not in _varying(lines) and lines[0].key[at]]
    return ", ".join(forms[at].format(_name(lines[0].key[at])) for at in same)


def _games(count: int) -> str:
    return f"{count} game{'s' * (count != 1)}"


class _Scale:
    """A log scale in doublings, with lanes beyond its end for the answers that are not numbers."""

    def __init__(self, rows: list[Row], measure: _Measure) -> None:
        self.measure = measure
        ratios = [row[measure.column] for row in rows if row["answer"] == "priced"]
        powers = [0.0, *(log2(ratio) for ratio in ratios if ratio > 0)]
        self.ticks = range(floor(min(powers) + 1e-9), max(ceil(max(powers) - 1e-9), 1) + 1)
        lanes = [lane for lane in measure.lanes if any(row["answer"] == lane for row in rows)]
        self.free = any(ratio <= 0 for ratio in ratios)
        self.per_point = (len(self.ticks) - 1) / (_WIDE - _LANE * (len(lanes) + self.free + 1))
        step = _LANE * self.per_point
        self.lanes = {lane: self.ticks[-1] + step * place for place, lane in enumerate(lanes, 1)}
        self.zero = self.ticks[0] - step
        self.limits = (
            (self.zero if self.free else self.ticks[0]) - step / 2,
            self.ticks[-1] + step * (len(lanes) + 0.5),
        )

    def at(self, ratio: float) -> float:
        return log2(ratio) if ratio > 0 else self.zero

    def of(self, row: Row) -> float:
        return self.lanes[row["answer"]] if row["answer"] in self.lanes else self.at(row[self.measure.column])

    def dress(self, canvas: Canvas) -> None:
        ticks = {self.zero: "0"} if self.free else {}
        ticks |= {power: times(2.0**power) for power in self.ticks}
        if 1 / self.per_point > 2 * _LANE:
            ticks |= {log2(1.5) + power: times(1.5 * 2.0**power) for power in self.ticks[:-1]}
        ticks |= {x: self.measure.lanes[lane][0] for lane, x in self.lanes.items()}
        canvas.ax.set_xticks(sorted(ticks), [ticks[x] for x in sorted(ticks)])
        canvas.ax.set(xlim=self.limits, xlabel=self.measure.axis)
        canvas.ax.vlines(list(self.ticks), 0, canvas.size[1], color=canvas.theme.rule, lw=0.6, zorder=0.5)
        if self.lanes:
            start = min(self.lanes.values()) - _LANE * self.per_point / 2
            canvas.ax.axvspan(start, self.limits[1], color=canvas.theme.band, lw=0, zorder=0.4)


def _stacks(line: _Line, scale: _Scale) -> list[list[Row]]:
    """The games whose dots would touch."""
    stacks: list[list[Row]] = []
    for row in sorted(line.counted, key=scale.of):
        if not stacks or scale.of(row) - scale.of(stacks[-1][0]) > _DOT * scale.per_point:
            stacks.append([])
        stacks[-1].append(row)
    return stacks


def _draw(lines: list[_Line], measure: _Measure, ax: Axes | None, title: Wording, caption: Wording) -> Canvas:
    scale = _Scale([row for line in lines for row in line.counted + line.marked + line.yardsticks], measure)
    stacks = [_stacks(line, scale) for line in lines]
    heights = [max(2, min(_STACK, max(map(len, own)))) * _DOT + 16 for own in stacks]
    canvas = Canvas(ax, (_WIDE, sum(heights)), title=title, caption=caption)
    middles = [sum(heights[:place]) + high / 2 for place, high in enumerate(heights)]
    scale.dress(canvas)
    varying = _varying(lines) or [0]
    names = [capital(", ".join(_name(line.key[at]) for at in varying)) for line in lines]
    labels = [f"{name} ({_games(len(line.counted))})" for name, line in zip(names, lines, strict=True)]
    canvas.ax.set_yticks(middles, labels)
    canvas.ax.set_ylim(sum(heights), 0)
    canvas.ax.tick_params(axis="y", length=0)
    canvas.ax.spines["left"].set_visible(False)
    edges = [middle + high / 2 for middle, high in zip(middles, heights, strict=True)]
    canvas.ax.hlines(edges[:-1], *scale.limits, color=canvas.theme.rule, lw=0.6, zorder=0.5)

    _draw_dots(canvas, scale, stacks, middles)
    _draw_quartiles(canvas, scale, lines, middles, heights)
    _draw_marked(canvas, scale, lines, middles)
    return canvas


def _draw_dots(canvas: Canvas, scale: _Scale, stacks: list[list[list[Row]]], middles: list[float]) -> None:
    """A tall stack folds into columns side by side, centred on its figure."""
    dots: dict[tuple[str, bool], list[tuple[float, float]]] = defaultdict(list)
    for own, middle in zip(stacks, middles, strict=True):
        for stack in own:
            across = ceil(len(stack) / _STACK)
            down = ceil(len(stack) / across)
            for place, row in enumerate(stack):
                x = scale.of(row) + (place % across - (across - 1) / 2) * _DOT * scale.per_point
                y = middle + (place // across - (down - 1) / 2) * _DOT
                dots[row["answer"], row["status"] == "inferred"].append((x, y))
    meanings = {"priced": "a game"} | {lane: said for lane, (_, said) in scale.measure.lanes.items()}
    for answer, meaning in meanings.items():
        colour = _COLOURS[answer]
        for inferred in (False, True):
            if points := dots.get((answer, inferred)):
                look: _Look = {"mfc": canvas.theme.paper if inferred else colour, "mec": colour, "mew": 0.8}
                (drawn,) = canvas.ax.plot(
                    *zip(*points, strict=True),
                    "o",
                    ms=(_DOT - 1.4) * canvas.unit,
                    gid="games",
                    zorder=3,
                    **look,
                )
                canvas.key(drawn, "inferred: a best guess" if inferred else meaning)


def _draw_quartiles(
    canvas: Canvas, scale: _Scale, lines: list[_Line], middles: list[float], heights: list[float]
) -> None:
    for line, middle, high in zip(lines, middles, heights, strict=True):
        figures, reach = summary(line.counted, scale.measure.column), high / 2 - 3
        if figures["priced"] < 2:
            continue
        low, median, top = (scale.at(figures[key]) for key in ("low", "median", "high"))
        band: _Look = {"color": SKY, "alpha": 0.25, "lw": 0}
        canvas.ax.fill_betweenx([middle - reach, middle + reach], low, top, zorder=1, **band)
        (tick,) = canvas.ax.plot(
            [median] * 2, [middle - reach, middle + reach], color=canvas.theme.ink, lw=1.3, gid="median"
        )
        canvas.key(Line2D([], [], color=tick.get_color(), marker="|", ms=10, mew=1.3, ls=""), "median")
        canvas.key(Patch(**band), "middle half")


def _draw_marked(canvas: Canvas, scale: _Scale, lines: list[_Line], middles: list[float]) -> None:
    yardsticks: dict[str, list[tuple[float, float]]] = defaultdict(list)
    marked: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for line, middle in zip(lines, middles, strict=True):
        for row in line.yardsticks:
            yardsticks[f"{row['title']} (not counted)"].append((scale.of(row), middle))
        for place, row in enumerate(line.marked):
            name = row["title"] + " (not counted)" * (not row["is_member"])
            marked[name].append((scale.of(row), middle + (place - (len(line.marked) - 1) / 2) * _DOT))
    for name, points in yardsticks.items():
        look: _Look = {"ms": 8 * canvas.unit, "mfc": "none", "mec": canvas.theme.ink, "mew": 1.1}
        (drawn,) = canvas.ax.plot(*zip(*points, strict=True), "D", zorder=4, gid="yardstick", **look)
        canvas.key(drawn, name)
    for place, (name, points) in enumerate(marked.items()):
        colour, marker, size = _MARKED[place % len(_MARKED)]
        look = {"ms": size * canvas.unit, "mfc": colour, "mec": canvas.theme.paper, "mew": 0.6}
        (drawn,) = canvas.ax.plot(*zip(*points, strict=True), marker, zorder=5, gid="highlight", **look)
        canvas.key(drawn, name)
