"""``ta.plot.movement``: a terrain across games, as a multiple of clear ground."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.errors import no_such
from terrain_analysis.model.figures import figure
from terrain_analysis.model.records import records
from terrain_analysis.plot.choice import Choice
from terrain_analysis.plot.ledger import Ledger, Line, lines_of, unit_columns
from terrain_analysis.plot.marks import no_cost, times
from terrain_analysis.plot.page import Page, nothing
from terrain_analysis.plot.sheet import Scale
from terrain_analysis.plot.style import MUTED, WEATHER_COLOURS
from terrain_analysis.rules.naming import Names

BASELINES = {
    "dry_clear": ("how slow is it?", "clear ground in dry weather"),
    "clear": ("is it worth going round?", "clear ground in the same weather"),
}
ON_CLEAR = "An overlay, hexside or road is priced on clear ground."
_LABEL_ROOM = 66.0


def movement(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    baseline: str = "dry_clear",
    ax: Axes | None = None,
) -> Figure:
    """What a terrain costs in each game and weather, over the cost of clear ground, on a log scale.

    ``baseline`` is ``"dry_clear"`` (how slow am I?) or ``"clear"``, in the same weather (should I go round?).
    With no ``terrain``, several games are compared on woods and forest, and one game shows its terrains.
    """
    charts = as_charts(charts)
    ratio, choice = ratio_column(baseline), Choice(charts, terrain, unit, weather, when)
    rows = choice.steps(records(compare_movement(charts, **choice.asked)))
    if not rows:
        return nothing(choice.why_empty(), ax)
    rows = choice.subject(choice.units(choice.games(rows, 12), 5), ("woods", "forest"))
    rows = choice.terrains(
        rows, choice.share(rows, 24 if len({row["weather_class"] for row in rows}) < 3 else 16)
    )
    columns, page = unit_columns(rows), Page()
    figures = ("outcome", "cost", ratio, "allowance_share", "status", "reason", "effects")
    lines = lines_of(rows, down=choice.weather_name, across=lambda row: row["column"], figures=figures)
    if not any(row["weather"] for row in rows):
        for line in lines:
            line.aside = ""
    ledger = Ledger(page, choice, lines)
    panel = max(150, min(340, 600 / len(columns)))
    wide = ledger.left + panel * len(columns)
    ledger.draw(wide)
    for place, column in enumerate(columns):
        left = ledger.left + place * panel
        ledger.head(left, panel - 8, column)
        ledger.in_bands(left, panel - 8, ledger.printed_units(column))
        having = {row["game"] for row in rows if row["column"] == column}
        scale = ledger.log_scale(
            left + 6, panel - _LABEL_ROOM - 16, (row[ratio] or 1 for row in rows), times, games=having
        )
        for line in lines:
            if column in line.cells:
                _lollipop(page, scale, line, column, ratio)
    question, base = BASELINES[baseline]
    caption = choice.caption(
        rows,
        f"Baseline: what the same unit pays for {base}.",
        "In brackets: the cost in the game's own points, where that differs.",
        ON_CLEAR,
    )
    title = f"{choice.about(rows)}: {question}"
    return page.finish(
        title, f"Cost to enter, as a multiple of {base} (log scale)", caption, ledger.size(wide), ax
    )


def ratio_column(baseline: str) -> str:
    if not isinstance(baseline, str) or baseline not in BASELINES:
        raise no_such("baseline", baseline, BASELINES)
    return f"vs_{baseline}"


def _lollipop(page: Page, scale: Scale, line: Line, column: str, ratio: str) -> None:
    row, origin = line.cells[column], scale.at(1)
    if mark := no_cost(row):
        page.chip(origin + 5, line.y, mark, page.sign(row))
        return
    cost, after = figure(row["cost"]), page.doubt(row)
    if not row[ratio]:
        # Nothing to divide by, or a free step, which a log scale has no place for.
        said = f"costs {cost}{after}{page.sign(row)}"
        page.note(origin + 5, line.y, said, colour=MUTED, italic=True)
        return
    colour, x = WEATHER_COLOURS[row["weather_class"]], scale.at(row[ratio])
    page.line((origin, line.y), (x, line.y), colour, 1.6)
    scale.dot(row[ratio], line.y, colour, hollow=bool(after))
    said = times(row[ratio]) + after + (f" ({cost})" if row["cost"] != row[ratio] else "") + page.sign(row)
    page.note(max(x, origin) + 7, line.y, said, italic=bool(after))
