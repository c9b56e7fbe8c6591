"""``ta.plot.movement``: a terrain across games, as a multiple of clear ground."""

from math import inf

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.errors import no_such
from terrain_analysis.model.records import by_game, records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.canvas import Wording, nothing
from terrain_analysis.plot.choice import MOST_BANDS, Choice
from terrain_analysis.plot.ledger import Ledger, Place, Scale
from terrain_analysis.plot.lines import dearest_first, lines_of, unit_columns
from terrain_analysis.plot.marks import no_cost, points, times
from terrain_analysis.plot.style import WEATHER_COLOURS
from terrain_analysis.rules.naming import Names

BASELINES = {
    "dry_clear": ("how slow is it?", "clear ground in dry weather"),
    "clear": ("is it worth going round?", "clear ground in the same weather"),
}
ON_CLEAR = "An overlay, hexside or road is priced on clear ground."
_LABEL_ROOM = 68.0


def movement(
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
    """What a terrain costs in each game and weather, over the cost of clear ground, on a log scale.

    ``baseline`` is ``"dry_clear"`` (how slow am I?) or ``"clear"``, in the same weather (should I go round?).
    With no ``terrain``, several games are compared on woods and forest, and one game shows its terrains.
    """
    charts = as_charts(charts)
    ratio, choice = ratio_column(baseline), Choice(charts, terrain, unit, weather, when, every_column)
    rows = choice.steps(records(compare_movement(charts, **choice.filters)))
    if not rows:
        return nothing(choice.why_empty(), ax, title=title, caption=caption)
    rows = choice.crowd(choice.subject(rows, ("woods", "forest")))
    crowded = len(by_game(rows)) > MOST_BANDS
    rows = choice.units(rows, 5, usual=2 if crowded else 3)
    if not crowded:
        weathers = len(choice.weathers(rows))
        rows = choice.terrains(rows, choice.share(rows, 24 if weathers < 3 else 16))
    columns = unit_columns(rows)
    figures = ("outcome", "cost", ratio, "allowance_share", "status", "reason", "effects")
    lines = lines_of(rows, down=choice.weather_name, across=lambda row: row["column"], figures=figures)
    with_weather = {row["game"] for row in rows if row["weather"]}
    for line in lines:
        if line.row["game"] not in with_weather if crowded else not with_weather:
            line.aside = ""
    ledger = Ledger(
        dearest_first(lines, lambda row: _dearness(row, ratio)) if crowded else lines, choice.names
    )
    panel = max(120, min(380, (480 if crowded else 600) / len(columns)))
    ledger.open(panel * len(columns), ax, title, caption)
    for place, column in enumerate(columns):
        ledger.head(place * panel, panel - 8, column)
        ledger.in_bands(place * panel, panel - 8, ledger.printed_units(column))
        scale = ledger.log_scale(
            Place(place * panel, panel, _LABEL_ROOM), (row[ratio] or 1 for row in rows), times
        )
        for line in lines:
            if column in line.cells:
                _lollipop(scale, line.y, line.cells[column], ratio)
    question, base = BASELINES[baseline]
    said = choice.caption(
        rows,
        f"Baseline: what the same unit pays for {base}.",
        "In brackets: the cost in the game's own points, where that differs.",
        "A blank: the game has no column for that unit." * (crowded and len(columns) > 1),
        ON_CLEAR,
    )
    measure = f"Cost to enter, as a multiple of {base} (log scale)"
    return ledger.finish(f"{choice.about(rows)}: {question}", measure, said)


def _dearness(row: Row, ratio: str) -> float:
    return float(row[ratio] or (inf if row["outcome"] == "prohibited" or row["allowance_share"] else 0))


def ratio_column(baseline: str) -> str:
    if not isinstance(baseline, str) or baseline not in BASELINES:
        raise no_such("baseline", baseline, BASELINES)
    return f"vs_{baseline}"


def _lollipop(scale: Scale, y: float, row: Row, ratio: str) -> None:
    sign = scale.canvas.footnotes.sign(row)
    if mark := no_cost(row):
        scale.chip(1, y, mark, sign)
        return
    cost, after = points(row["cost"]), scale.canvas.doubt(row)
    if not row[ratio]:
        # Nothing to divide by, or a free step, which a log scale has no place for.
        scale.note(1, y, f"costs {cost}{after}{sign}", faint=True, italic=True)
        return
    colour = WEATHER_COLOURS[row["weather_class"]]
    scale.stroke((1, y), (row[ratio], y), colour, 1.6)
    scale.dot(row[ratio], y, colour, hollow=bool(after))
    said = times(row[ratio]) + after + (f" ({cost})" if f"{cost}×" != times(row[ratio]) else "") + sign
    scale.note(max(row[ratio], 1), y, said, 7, italic=bool(after))
