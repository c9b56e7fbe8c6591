"""``ta.plot.matrix``: every class of terrain in every game, at a glance."""

from dataclasses import replace
from statistics import median_low

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.phrases import in_words
from terrain_analysis.model.records import by_game, grouped, records
from terrain_analysis.model.schema import TERRAIN_CLASSES, Row
from terrain_analysis.plot.choice import Choice, class_name, unit_name
from terrain_analysis.plot.lettering import fit, width, wrap
from terrain_analysis.plot.marks import ABSENT, NO_BASELINE, Mark, no_cost, short
from terrain_analysis.plot.movement import BASELINES, ON_CLEAR, ratio_column
from terrain_analysis.plot.page import Page, mark_width, nothing
from terrain_analysis.plot.style import BODY, INK, LEADING, MUTED, SMALL, ratio_colour
from terrain_analysis.rules.naming import Names

_ROW, _MOST_ACROSS, _MOST_DOWN, _WIDEST_NAME = 18.0, 8, 60, 190.0
Series = dict[tuple[str, str], dict[str, list[Mark]]]
"""For each game's title and its unit and weather: the marks of each terrain class."""


def matrix(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    baseline: str = "dry_clear",
    ax: Axes | None = None,
) -> Figure:
    """Terrain class by game: the cost as a multiple of clear ground, for foot in dry weather unless told.

    Where a game has several terrains of one class, the cell gives their range.
    """
    charts = as_charts(charts)
    ratio, choice = ratio_column(baseline), Choice(charts, terrain, unit, weather, when)
    rows = choice.steps(records(compare_movement(charts, **choice.asked)))
    if not rows:
        return nothing(choice.why_empty(), ax)
    each = max(1, len(choice.asked["unit"])) * max(1, len(choice.asked["weather"]))
    rows = choice.games(rows, max(_MOST_ACROSS, _MOST_DOWN // each))
    if len(by_game(rows)) > 1:
        for what in ("unit", "weather"):
            rows = choice.first_of(rows, what)
    else:
        rows = choice.units(rows, 9, usual=2)
    weathers = choice.weathers(rows)

    def heading(row: Row) -> tuple[str, str]:
        return choice.title(row["game"]), unit_name(row) + (
            f", {choice.weather_name(row)}" if len(weathers) > 1 else ""
        )

    series = {
        name: {
            kind: _marks(own, ratio) for kind, own in grouped(rows, lambda row: row["terrain_class"]).items()
        }
        for name, rows in grouped(rows, heading).items()
    }
    kinds = [kind for kind in TERRAIN_CLASSES if any(kind in cells for cells in series.values())]
    page, few = Page(), len(series) <= _MOST_ACROSS
    size = (_games_across if few else _games_down)(page, series, kinds)
    page.key_ratios([row[ratio] for row in rows if row[ratio]], "clear ground (log scale)")
    base = BASELINES[baseline][1]
    several = (
        "A cell covers all of a game's terrains of one class. A range has the colour of its median."
        if few
        else "A cell gives the cheapest of a class, with + if others differ, in the colour of their median."
    )
    remarks = [ON_CLEAR, several, *(_ways_in(choice, rows) if few else [])]
    caption = choice.caption(rows, f"Baseline: what the same unit pays for {base}.", *remarks)
    who = in_words(list(dict.fromkeys(row["unit_class"] for row in rows)), 4)
    subtitle = f"Cost to enter as a multiple of {base}. Units: {who}. Weather: {in_words(weathers)}."
    return page.finish("What each kind of terrain costs", subtitle, caption, size, ax)


def _ways_in(choice: Choice, rows: list[Row]) -> list[str]:
    """A bare P misleads where the chart gives a way in, as for a bridge that must be entered by road."""
    closed = [row for row in rows if row["outcome"] == "prohibited" and row["effects"]]
    said = (f"{choice.title(row['game'])}, {row['label']}: {row['effects']}." for row in closed)
    return list(dict.fromkeys(said))[:_MOST_ACROSS]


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
    text, fill = "–".join(dict.fromkeys(map(short, ends))), ratio_colour(median_low(ratios))
    return [Mark(text, fill, inferred=not certain.issuperset(ends)), *marks]


def _games_across(page: Page, series: Series, kinds: list[str]) -> tuple[float, float]:
    x = max(width(class_name(kind)) for kind in kinds) + 10
    fullest = max(sum(map(mark_width, marks)) for cells in series.values() for marks in cells.values())
    wide = max(fullest + 8, min(130, 640 / len(series)))
    top = 4 * BODY * LEADING
    for place, kind in enumerate(kinds):
        page.text(0, top + (place + 0.5) * _ROW, class_name(kind).capitalize())
    for (title, who), cells in series.items():
        lines, below = wrap(title, wide - 6, BODY, True, 2), wrap(who, wide - 6, SMALL, False, 2)
        foot = top - 3 - len(below) * SMALL * LEADING
        page.text(x + wide / 2, foot - len(lines) * BODY * LEADING / 2, lines, bold=True, align="center")
        page.text(x + wide / 2, (foot + top - 3) / 2, below, size=SMALL, colour=MUTED, align="center")
        for place, kind in enumerate(kinds):
            marks, left = cells.get(kind, [ABSENT]), x + 2
            stretch = (wide - 4) / sum(map(mark_width, marks))
            for mark in marks:
                page.mark(
                    left + 0.5, top + (place + 0.5) * _ROW, mark_width(mark) * stretch - 1, _ROW - 1.6, mark
                )
                left += mark_width(mark) * stretch
        x += wide
    return x, top + len(kinds) * _ROW


def _games_down(page: Page, series: Series, kinds: list[str]) -> tuple[float, float]:
    top, high = max(width(class_name(kind)) for kind in kinds) + 6, 14.5
    middles = [top + (place + 0.5) * high for place in range(len(series))]
    x = 0.0
    for part, (room, size, colour) in enumerate([(_WIDEST_NAME, BODY, INK), (110, SMALL, MUTED)]):
        names = [fit(name[part], room, size) for name in series]
        for name, y in zip(names, middles, strict=True):
            page.text(x, y, name, size=size, colour=colour)
        x += max(width(name, size) for name in names) + 8
    for kind in kinds:
        marks = [_cheapest(cells.get(kind, [ABSENT])) for cells in series.values()]
        wide = max(mark_width(mark, "", SMALL) for mark in marks) + 1
        page.text(x + wide / 2, top - 4, class_name(kind).capitalize(), upright=True)
        for mark, y in zip(marks, middles, strict=True):
            page.mark(x + 0.5, y, wide - 1, high - 1, mark, size=SMALL)
        x += wide
    return x, top + len(series) * high


def _cheapest(marks: list[Mark]) -> Mark:
    text, dash, _ = marks[0].text.partition("–")
    return replace(marks[0], text=text + "+" * bool(dash or marks[1:]))
