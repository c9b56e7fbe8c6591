"""``ta.plot.arrival``: on which turn a unit gets there, for one game or several."""

from collections.abc import Iterable, Mapping
from itertools import cycle

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from terrain_analysis.analysis.titles import titles
from terrain_analysis.maps.arrival import Periods
from terrain_analysis.maps.arrival import arrival as arrival_table
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.reach import Allowances
from terrain_analysis.maps.route import Route
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.phrases import in_words
from terrain_analysis.plot.canvas import Canvas, Wording
from terrain_analysis.plot.style import BLUE, GREEN, ORANGE, PURPLE, SKY, SMALL, VERMILION
from terrain_analysis.rules.naming import Names, words
from terrain_analysis.rules.odds import percent
from terrain_analysis.rules.weather_rolls import Sky

_COLOURS, _MARKERS = (BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY), "os^DvP"
_ALL_BUT = 0.995
"""The axis ends once this share of the arrivals is in."""


def arrival(
    map: HexMap | str,
    charts: Games,
    start: Hex,
    end: Hex,
    *,
    unit: Names = None,
    weather: Sky | str | None = None,
    periods: Periods = None,
    after: str | None = None,
    treat_as: Mapping[str, str] | None = None,
    when: Names = (),
    allowance: Allowances = None,
    minimum_move: bool = False,
    route: Route | Iterable[Hex] | None = None,
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """The chance of being there by each turn, with a line for each game and unit.

    The arguments are those of ``ta.arrival``; ``allowance`` may be a dict by game. One line alone also gets
    bars, for the chance of each turn.
    """
    ground, charts = ground_of(map), as_charts(charts)
    units: list[str | None] = [*words(unit, "unit")] or [None]
    if isinstance(periods, Iterable) and not isinstance(periods, str):
        periods = list(periods)
    for name in allowance if isinstance(allowance, Mapping) else ():
        if name not in charts:
            raise no_such("game", name, charts)
    tables, errors = dict[str, pd.DataFrame](), dict[str, ChartError]()
    for game, who in ((game, who) for game in charts for who in units):
        name = ", ".join(
            [titles(charts)[game]] * (len(charts) > 1 or len(units) < 2) + [who or ""] * (len(units) > 1)
        )
        try:
            tables[name] = arrival_table(
                HexMap(ground),
                charts[game],
                start,
                end,
                unit=who,
                weather=weather,
                periods=periods,
                after=after,
                treat_as=treat_as,
                when=when,
                minimum_move=minimum_move,
                route=route,
                allowance=allowance.get(game) if isinstance(allowance, Mapping) else allowance,
            )
        except ChartError as error:
            errors[name] = error
    if not tables:
        raise next(iter(errors.values()), ChartError("These Charts have no games."))
    canvas = Canvas(ax, (520, 230), title=title, caption=caption)
    _draw(canvas, tables, periods if isinstance(periods, list) else [periods])
    ends = " to ".join(ground.called(ground.index(each)) for each in (start, end))
    left_out = [f"{name} ({str(error).partition('. ')[0].rstrip('.')})" for name, error in errors.items()]
    said = [*_captions(tables), f"Left out: {in_words(left_out, 4, comma='; ')}." if errors else ""]
    return canvas.finish(f"{ends}: on which turn?", said)


def _draw(canvas: Canvas, tables: dict[str, pd.DataFrame], periods: list[str | int | None]) -> None:
    ax, arriving = canvas.ax, [table for table in tables.values() if len(table)]
    first = max(min((int(table["turn"].min()) for table in arriving), default=1) - 1, 0)
    ends = (t["turn"][t["by_then"] >= _ALL_BUT * t["by_then"].max()].min() for t in arriving)
    turns = range(first, int(max(ends, default=first + 2)) + 2)
    for at, ((name, table), colour, marker) in enumerate(
        zip(tables.items(), cycle(_COLOURS), cycle(_MARKERS))
    ):
        each = table.set_index("turn")["chance"].astype(float).reindex(turns, fill_value=0)
        mean, weight = table.attrs["mean"], 1 - at / len(tables)
        label = f"{name}: never" if mean is None else f"{name}: turn {mean:.1f} on average"
        look = {"markersize": (3 + 4 * weight) * canvas.unit, "linewidth": (1 + weight) * canvas.unit}
        (line,) = ax.plot(turns, each.cumsum(), color=colour, marker=marker, **look)  # type: ignore[arg-type]
        canvas.key(line, "there by this turn" if len(tables) == 1 else label)
        if len(tables) == 1:
            canvas.key(ax.bar(turns, each, 0.7, color=SKY, alpha=0.55), "arrives on this turn")
            for turn, chance in (
                (t, c) for t, c in zip(turns, each, strict=True) if c >= 0.005 and len(turns) <= 16
            ):
                above = canvas.shifted(ax.transData, 0, 7)
                canvas.text(
                    turn,
                    0 if chance > 0.08 else chance,
                    percent(chance),
                    transform=above,
                    size=SMALL,
                    align="center",
                )
    ax.set(xlim=(turns[0] - 0.5, turns[-1] + 0.5), ylim=(0, 1.05), xlabel="Turn", ylabel="Chance")
    if len(tables) > 1:
        ax.set_ylabel("Chance of being there")
    ax.xaxis.set_major_locator(MaxNLocator(16, integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(axis="y")
    named = [periods[min(turn, len(periods)) - 1] if turn else None for turn in turns]
    changes = [
        (turn, period)
        for at, (turn, period) in enumerate(zip(turns, named, strict=True))
        if period and named[at - 1 : at] != [period]
    ]
    if changes and len(changes) <= 5:
        ax.set_xlabel(
            f"Turn ({'; '.join(f'{period} from turn {periods.index(period) + 1}' for _, period in changes)})"
        )


def _captions(tables: dict[str, pd.DataFrame]) -> list[str]:
    said: dict[str, list[str]] = {}
    for name, table in tables.items():
        route, mean = table.attrs["route"], table.attrs["mean"]
        via = route[1 : -1 : max(1, len(route) // 5)]
        sentences = [f"The route has {len(route) - 1} steps{f', by {in_words(via)}' if via else ''}."]
        sentences += [f"On average it takes {mean:.1f} turns."] if mean and len(tables) == 1 else []
        said.setdefault(" ".join([*sentences, *table.attrs["notes"]]), []).append(name)
    return [f"{in_words(names)}: {text}" for text, names in list(said.items())[:6]]
