"""``ta.plot.matrix``: every class of terrain in every game, at a glance."""

from dataclasses import replace
from statistics import median_low

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.phrases import in_words
from terrain_analysis.model.records import by_game, records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.canvas import Wording, nothing
from terrain_analysis.plot.choice import Choice, unit_name
from terrain_analysis.plot.classes import aligned, fits_across, series_of, who_moves
from terrain_analysis.plot.marks import NO_BASELINE, Mark, no_cost, ratio_fill, short
from terrain_analysis.plot.movement import BASELINES, ON_CLEAR, ratio_column
from terrain_analysis.plot.table import Cell, draw_tables
from terrain_analysis.rules.naming import Names

_MOST_WAYS_IN, _FEWEST_GAMES, _MOST_LINES = 8, 8, 70


def matrix(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    baseline: str = "dry_clear",
    every_column: bool | None = None,
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """Terrain class by game: the cost as a multiple of clear ground, for foot in dry weather unless told.

    Where a game has several terrains of one class, the cell gives their range.
    """
    charts = as_charts(charts)
    ratio, choice = ratio_column(baseline), Choice(charts, terrain, unit, weather, when, every_column)
    rows = choice.steps(records(compare_movement(charts, **choice.filters)))
    if not rows:
        return nothing(choice.why_empty(), ax, title=title, caption=caption)
    each = max(1, len(choice.asked["unit"])) * max(1, len(choice.asked["weather"]))
    rows = choice.games(rows, max(_FEWEST_GAMES, _MOST_LINES // each))
    if len(by_game(rows)) > 1:
        for what in () if every_column else ("unit", "weather"):
            rows = choice.first_of(rows, what)
    else:
        rows = choice.units(rows, 9, usual=2)
    weathers = choice.weathers(rows)

    few = fits_across({(row["game"], unit_name(row), choice.weather_name(row)) for row in rows})

    def cell(own: list[Row]) -> Cell:
        marks = _marks(own, ratio)
        return tuple((mark, "") for mark in (marks if few else [_cheapest(marks)]))

    base = BASELINES[baseline][1]
    several = (
        "A cell covers all of a game's terrains of one class. A range has the colour of its median."
        if few
        else "A cell gives the cheapest of a class, with + if others differ, in the colour of their median."
    )
    remarks = [ON_CLEAR, several, *(_ways_in(choice, rows) if few else [])]
    who = who_moves(rows)
    measure = f"Cost to enter as a multiple of {base}. Units: {who}. Weather: {in_words(weathers)}."
    canvas = draw_tables([aligned(series_of(choice, rows, cell), {})], measure, ax, title, caption)
    canvas.key_ratios([row[ratio] for row in rows if row[ratio]], "clear ground (log scale)")
    said = choice.caption(rows, f"Baseline: what the same unit pays for {base}.", *remarks)
    return canvas.finish("What each kind of terrain costs", said)


def _ways_in(choice: Choice, rows: list[Row]) -> list[str]:
    """A bare P misleads where the chart gives a way in, as for a bridge that must be entered by road."""
    closed = [row for row in rows if row["outcome"] == "prohibited" and row["effects"]]
    alone = len(by_game(rows)) == 1
    said = (
        f"{choice.title(row['game'])}, " * (not alone) + f"{row['label']}: {row['effects']}."
        for row in closed
    )
    return list(dict.fromkeys(said))[:_MOST_WAYS_IN]


def _marks(rows: list[Row], ratio: str) -> list[Mark]:
    """The range of the figures, and then each other kind of answer once."""
    priced = [row for row in rows if row[ratio] is not None]
    others = dict.fromkeys(no_cost(row) or NO_BASELINE for row in rows if row[ratio] is None)
    marks = [mark for mark in others if not (mark.inferred and replace(mark, inferred=False) in others)]
    if not priced:
        return marks
    ratios = sorted(row[ratio] for row in priced)
    ends = dict.fromkeys([ratios[0], ratios[-1]])
    certain = {row[ratio] for row in priced if row["status"] != "inferred"}
    text, fill = "–".join(dict.fromkeys(map(short, ends))), ratio_fill(median_low(ratios))
    return [Mark(text, fill, inferred=not certain.issuperset(ends)), *marks]


def _cheapest(marks: list[Mark]) -> Mark:
    text, dash, _ = marks[0].text.partition("–")
    return replace(marks[0], text=text + "+" * bool(dash or marks[1:]))
