"""``ta.plot.weather``: cost as the number, and the change from dry as the colour."""

from dataclasses import dataclass, replace

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.analysis.weather import compare_weather
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.figures import figure
from terrain_analysis.model.records import by_game, by_terrain, grouped, records
from terrain_analysis.model.schema import Row
from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.plot.choice import Choice, unit_name
from terrain_analysis.plot.lettering import fit, width, wrap
from terrain_analysis.plot.marks import CLOSES, NO_DRY, OPENS, Mark, doubted, no_cost
from terrain_analysis.plot.movement import ON_CLEAR
from terrain_analysis.plot.page import Page, mark_width, nothing
from terrain_analysis.plot.style import BODY, HEAD, INK, LEADING, MUTED, SMALL, ratio_colour
from terrain_analysis.rules.naming import Names

NO_WEATHER = "no weather on the chart"
_AGAINST_DRY = (
    "What weather does to movement",
    "the change from dry",
    "the dry cost",
    "the same terrain and unit in dry weather",
)
_ONLY_DRY = (
    "Dry only: there is no weather to compare",
    "against clear ground",
    "clear ground",
    "what the same unit pays for clear ground",
)
_ROW, _HEAD, _GAP, _GUTTER = 16.0, 48.0, 7.0, 22.0
_WIDEST_LABEL, _WIDEST_PAGE = 150.0, 900.0


def weather(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    ax: Axes | None = None,
) -> Figure:
    """A table for each game that has weather: what a step costs, coloured by its change from dry.

    Terrain that opens or closes is never left out before terrain that does not.
    """
    charts = as_charts(charts)
    choice = Choice(charts, terrain, unit, weather, when)
    wet = [row for row in records(compare_weather(charts, **choice.asked)) if row["weather_class"] != "dry"]
    dry = records(compare_movement(charts, **choice.asked | {"weather": ["dry"]}))
    # Without any weather to compare, the dry costs are still worth a look.
    only_dry = not wet and choice.wants_only_dry()
    rows = [row | {"ratio": row["vs_clear"]} for row in dry] if only_dry else wet
    if not rows:
        return nothing(choice.why_empty(), ax)
    rows = choice.games(rows, 6, NO_WEATHER)
    alone = len(by_game(rows)) == 1
    rows = choice.units(rows, 5, usual=5 if only_dry else 3 if alone else 2, apart=True)
    most = 80 if choice.asked["terrain"] else 45 if alone else 20 if len(by_game(rows)) < 3 else 12
    rows = choice.terrains(rows, most, first=_interest)
    steps = {_step(row) for row in rows}
    shown = ([] if only_dry else [row for row in dry if _step(row) in steps]) + rows
    page = Page()
    size = _arrange(page, [_Table.of(page, choice, own) for own in by_game(shown).values()])
    title, colour, key, baseline = _ONLY_DRY if only_dry else _AGAINST_DRY
    page.key_ratios([row["ratio"] for row in rows if row["ratio"]], f"{key} (log scale)")
    caption = choice.caption(rows, f"Baseline: {baseline}.", ON_CLEAR)
    subtitle = f"The number is the cost in the game's own points; the colour is {colour}"
    return page.finish(title, subtitle, caption, size, ax)


def _step(row: Row) -> tuple[str, ...]:
    return row["game"], row["terrain"], row["unit"], row["unit_class"]


def _interest(rows: list[Row]) -> float:
    return rows[0]["terrain_class"] == "clear" or any(
        row.get("change") in ("opens", "closes") for row in rows
    )


def _mark(row: Row | None) -> Mark:
    change = row and row.get("change")
    if row is not None and change in ("opens", "closes"):
        return replace(doubted(OPENS if change == "opens" else CLOSES, row), text=transition(row))
    if row is not None and change in ("harder", "easier") and not row["ratio"]:
        # A step from or to the whole allowance, or nothing, has a direction but no ratio to colour.
        return replace(no_cost(row) or doubted(Mark("", ratio_colour(1)), row), text=transition(row))
    if row is None or row["cost"] is None:
        return no_cost(row) or Mark("")
    text = figure(row["cost"])
    if change == "unknown":
        return replace(NO_DRY, text=text)
    return doubted(Mark(text, ratio_colour(row.get("ratio") or 1)), row)


def transition(row: Row) -> str:
    """``2→3`` or ``P→3``: the step when dry, and in the row's weather."""
    dry = {name: row[f"dry_{name}"] for name in ("outcome", "cost", "allowance_share")}
    return "→".join(
        mark.text if (mark := no_cost(step)) else figure(step["cost"]) for step in (row | dry, row)
    )


@dataclass
class _Table:
    """One game: terrain down; units, and under them weathers, across."""

    title: str
    labels: list[tuple[str, ...]]
    units: list[tuple[str, dict[str, list[tuple[Mark, str]]]]]

    @classmethod
    def of(cls, page: Page, choice: Choice, rows: list[Row]) -> "_Table":
        terrains = by_terrain(rows)
        units: list[tuple[str, dict[str, list[tuple[Mark, str]]]]] = []
        seen = []
        for own in grouped(rows, lambda row: (row["unit"], row["unit_class"])).values():
            columns = {}
            for name, column in grouped(own, choice.weather_name).items():
                cells = [{row["terrain"]: row for row in column}.get(terrain) for _, terrain in terrains]
                columns[name] = [(_mark(row), page.sign(row)) for row in cells]
            # One printed column may answer for several classes.
            if (unit_name(own[0]), columns) not in seen:
                seen.append((unit_name(own[0]), columns))
                units.append((_heading(own[0]), columns))
        return cls(
            choice.title(rows[0]["game"]),
            [wrap(own[0]["label"], _WIDEST_LABEL, BODY, False, 2) for own in terrains.values()],
            units,
        )

    def __post_init__(self) -> None:
        self.left = max(width(line) for label in self.labels for line in label) + 6
        self.heights = [max(_ROW, len(label) * BODY * LEADING + 2) for label in self.labels]
        self.widths = [
            [
                max(
                    28,
                    min(width(name, SMALL), 60) + 5,
                    min(width(unit) + 4, 100) / len(columns),
                    *(mark_width(*cell, _size(cell[0])) for cell in set(cells)),
                )
                for name, cells in columns.items()
            ]
            for unit, columns in self.units
        ]
        self.wide = max(
            self.left + sum(sum(widths) + _GAP for widths in self.widths) - _GAP,
            min(width(self.title, HEAD + 1, True) + 1, 260),
        )
        self.high = _HEAD + sum(self.heights)

    def draw(self, page: Page, left: float, top: float) -> None:
        page.text(left, top + 7, fit(self.title, self.wide, HEAD + 1, True), size=HEAD + 1, bold=True)
        page.line((left, top + 17), (left + self.wide, top + 17), INK, 0.8)
        middles = [
            top + _HEAD + sum(self.heights[:place]) + high / 2 for place, high in enumerate(self.heights)
        ]
        for label, y in zip(self.labels, middles, strict=True):
            page.text(left, y, label)
        x = left + self.left
        for (unit, columns), widths in zip(self.units, self.widths, strict=True):
            page.text(x + sum(widths) / 2, top + 27, fit(unit, sum(widths)), align="center")
            for (name, cells), wide in zip(columns.items(), widths, strict=True):
                page.text(
                    x + wide / 2,
                    top + 40,
                    fit(name, wide - 3, SMALL),
                    size=SMALL,
                    colour=MUTED,
                    align="center",
                )
                for (mark, sign), y, high in zip(cells, middles, self.heights, strict=True):
                    page.mark(x + 0.7, y, wide - 1.4, high - 1.4, mark, sign=sign, size=_size(mark))
                x += wide
            x += _GAP


def _heading(row: Row) -> str:
    """The printed name of a unit, and its class where that is a catch-all such as "Other"."""
    vague = row["unit"] and unit_classes(row["unit"]) in ((), CATCH_ALL) and row["unit_class"] != "other"
    return f"{row['unit']} ({row['unit_class']})" if vague else unit_name(row)


def _size(mark: Mark) -> float:
    return SMALL if len(mark.text) > 2 else BODY


def _arrange(page: Page, tables: list[_Table]) -> tuple[float, float]:
    """Side by side while they fit, and then on a new shelf."""
    x = top = right = bottom = 0.0
    for table in tables:
        if x and x + table.wide > _WIDEST_PAGE:
            x, top = 0, bottom + _GUTTER
        table.draw(page, x, top)
        right, bottom = max(right, x + table.wide), max(bottom, top + table.high)
        x += table.wide + _GUTTER
    return right, bottom
