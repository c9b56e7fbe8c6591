"""``ta.plot.units``: whom a weather hurts more."""

from collections import Counter
from dataclasses import replace

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from terrain_analysis.analysis.weather import compare_weather
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.phrases import capital, in_words
from terrain_analysis.model.records import by_game, records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.canvas import Wording, nothing
from terrain_analysis.plot.choice import Choice
from terrain_analysis.plot.ledger import Ledger, Place, Scale
from terrain_analysis.plot.lettering import width
from terrain_analysis.plot.lines import Line, lines_of, unit_columns
from terrain_analysis.plot.marks import CLOSES, OPENS, doubted, no_cost, times
from terrain_analysis.plot.movement import ON_CLEAR, movement
from terrain_analysis.plot.style import BLUE, GREEN, HEAD, ORANGE, PURPLE, SKY, SLATE, SMALL, VERMILION
from terrain_analysis.plot.weather import NO_WEATHER, transition
from terrain_analysis.rules.naming import Names

# Each is smaller than the last, so that units which fare alike nest and none is hidden.
_DOTS = (
    *(("o", SKY, 10.5), ("D", VERMILION, 5.0), ("^", "ink", 3.6), ("s", PURPLE, 3.2), ("v", ORANGE, 3.0)),
    *(("x", GREEN, 6.0), ("+", BLUE, 8.0), ("|", SLATE, 11.0), ("1", PURPLE, 9.0), ("2", VERMILION, 9.0)),
)
_PANEL, _WIDEST_CELL, _MOST_GAMES = 270.0, 115.0, 30


def units(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    every_column: bool | None = None,
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """How many times its dry cost each unit pays in a weather.

    One game shows all its weathers, and several show mud, or else the first that each has.
    Where no game has weather, the units are compared on dry ground instead.
    """
    charts = as_charts(charts)
    choice = Choice(charts, terrain, unit, weather, when, every_column)
    rows = choice.wet(choice.steps(records(compare_weather(charts, **choice.filters))))
    if not rows and choice.wants_only_dry():
        return movement(charts, **choice.filters, title=title, caption=caption, ax=ax)
    if not rows:
        return nothing(choice.why_empty(), ax, title=title, caption=caption)
    rows = choice.games(rows, _MOST_GAMES, NO_WEATHER)
    if not choice.every:
        rows = choice.first_of(rows, "weather")
    rows = choice.units(rows, 5, usual=3 if len(by_game(rows)) == 1 else 2)
    rows = choice.terrains(rows, choice.share(rows, 26), first=_telling)
    columns = unit_columns(rows)
    if surplus := columns[len(_DOTS) :]:
        choice.leave_out(f"{in_words(surplus)} (no room)")
        columns, rows = columns[: len(_DOTS)], [row for row in rows if row["column"] not in surplus]
    figures = (
        "change",
        "cost",
        "dry_cost",
        "allowance_share",
        "dry_allowance_share",
        "status",
        "reason",
        "effects",
    )
    lines = lines_of(rows, down=choice.weather_name, across=lambda row: row["column"], figures=figures)
    weathers = choice.weathers(rows)
    if len(weathers) == 1:
        lines = [replace(line, aside="") for line in lines]
        order = {game: place for place, game in enumerate(by_game(rows))}
        lines.sort(
            key=lambda line: (order[line.row["game"]], -max(row["ratio"] or 0 for row in line.cells.values()))
        )
    ledger = Ledger(lines, choice.names)
    cell = max(92 if len(columns) < 4 else 70, *(width(transition(row), SMALL, True) + 30 for row in rows))
    # Cut short, "All Terrain Leg" and "All Terrain Tracked" would be the same heading.
    cell = max(cell, *(min(width(capital(column), HEAD, True) + 10, _WIDEST_CELL) for column in columns))
    canvas = ledger.open(_PANEL + cell * len(columns), ax, title, caption)
    scale = ledger.log_scale(Place(0, _PANEL, 26, 9), (row["ratio"] or 1 for row in rows), times)
    for line in lines:
        _dumbbell(scale, line, columns)
    for place, (column, (shape, colour, size)) in enumerate(zip(columns, _DOTS, strict=False)):
        left = _PANEL + place * cell
        canvas.key(
            Line2D([], [], ls="none", marker=shape, ms=size * canvas.unit, color=canvas.colour(colour)),
            column,
        )
        ledger.head(left, cell - 6, column)
        ledger.in_bands(left, cell - 6, ledger.printed_units(column))
        for line in lines:
            if column in line.cells:
                _figures(ledger, left, line.y, line.cells[column])
    said = choice.caption(
        rows,
        f"{_tally(lines)}.",
        "Baseline: the same terrain and unit in dry weather.",
        "2→3 is the cost when dry, and then in this weather.",
        "A step that is closed, or has no cost in points, has no dot.",
        ON_CLEAR,
    )
    usual = f"Whom {in_words(weathers, 4)} {'hurts' if len(weathers) == 1 else 'hurt'} more"
    return ledger.finish(usual, "Times the dry cost (log scale)", said)


def _telling(rows: list[Row]) -> float:
    return rows[0]["terrain_class"] == "clear" or any(row["change"] == "closes" for row in rows)


def _dumbbell(scale: Scale, line: Line, columns: list[str]) -> None:
    dots = [(row, _DOTS[columns.index(name)]) for name, row in line.cells.items() if row["ratio"]]
    if ratios := [row["ratio"] for row, _ in dots]:
        scale.stroke((min(ratios), line.y), (max(ratios), line.y), "muted", 1.2)
    for row, (shape, colour, size) in dots:
        scale.dot(row["ratio"], line.y, colour, shape=shape, size=size, hollow=row["status"] == "inferred")


def _figures(ledger: Ledger, x: float, y: float, row: Row) -> None:
    sign = ledger.canvas.footnotes.sign(row)
    if row["change"] in ("opens", "closes"):
        mark = doubted(OPENS if row["change"] == "opens" else CLOSES, row)
        ledger.chip(x, y, replace(mark, text=transition(row)), sign)
    elif row["cost"] is None and (found := no_cost(row)):
        unchanged = row["change"] in ("same", "unknown")
        ledger.chip(x, y, found if unchanged else replace(found, text=transition(row)), sign)
    else:
        after = ledger.canvas.doubt(row)
        ledger.text(x, y, transition(row) + after + sign, colour=None, italic=bool(after))


def _tally(lines: list[Line]) -> str:
    """Who comes off worst, in the lines where two or more units have a ratio or are shut out."""
    worst: Counter[str] = Counter()
    for line in lines:
        harm = {
            name: float("inf") if row["change"] == "closes" else row["ratio"]
            for name, row in line.cells.items()
        }
        harm = {name: ratio for name, ratio in harm.items() if ratio}
        if len(harm) > 1:
            losers = [name for name, ratio in harm.items() if ratio == max(harm.values())]
            worst[losers[0] if len(losers) == 1 else ""] += 1
    counts = [f"{name} in {count}" for name, count in worst.most_common() if name]
    if not worst:
        return "No row has figures for two units, so there is nobody to set against"
    if not counts:
        return f"No one unit comes off worst in the {worst.total()} rows that compare"
    return f"Hit hardest, in the {worst.total()} rows that compare: {in_words(counts)}"
