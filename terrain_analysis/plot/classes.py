"""``ta.plot.classes``: one row for each class of terrain, aligned across games, by weather."""

from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.classes import class_table
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.phrases import capital, in_words
from terrain_analysis.model.records import by_game, grouped, records
from terrain_analysis.model.schema import TERRAIN_CLASSES, Row
from terrain_analysis.plot.canvas import Wording, nothing
from terrain_analysis.plot.choice import Choice, class_name, unit_name
from terrain_analysis.plot.marked import Footnotes
from terrain_analysis.plot.marks import ABSENT, NO_BASELINE, Mark, doubted, no_cost, ratio_fill, short
from terrain_analysis.plot.movement import BASELINES, ON_CLEAR, ratio_column
from terrain_analysis.plot.table import Cell, Column, Table, draw_tables, once_each
from terrain_analysis.rules.naming import Names

Series = dict[tuple[str, str, str], dict[str, Cell]]
"""For each game's title, unit and weather: the cell of each terrain class."""
_MOST_GAMES_ACROSS, _MOST_ACROSS, _MOST_NAMED, _MOST_GAMES, _MOST_LINES = 8, 26, 3, 70, 100


def classes(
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
    """``ta.class_table`` as a picture: the cost as a multiple of clear ground, in each game and weather.

    With more games than fit side by side, the games run down and the classes across.
    """
    charts = as_charts(charts)
    ratio, choice = ratio_column(baseline), Choice(charts, terrain, unit, weather, when, every_column)
    rows = records(class_table(charts, **choice.filters, tidy=True))
    if not rows:
        return nothing(choice.why_empty(), ax, title=title, caption=caption)
    rows = choice.units(choice.games(rows, _MOST_GAMES), 5)
    if len({(row["game"], row["unit"], row["weather"]) for row in rows}) > _MOST_LINES:
        rows = choice.first_of(rows, "unit", even_if_asked=True)
    footnotes, few = Footnotes(), len(by_game(rows)) <= _MOST_NAMED

    def cell(own: list[Row]) -> Cell:
        row = own[0]
        priced = NO_BASELINE if row[ratio] is None else Mark(short(row[ratio]), ratio_fill(row[ratio]))
        # Among many games only a closed terrain has its footnote, which may give a way in.
        noted = few or row["outcome"] == "prohibited"
        return ((no_cost(row) or doubted(priced, row), footnotes.sign(row) if noted else ""),)

    names = {
        choice.title(game): {row["terrain_class"]: row["label"] for row in own}
        for game, own in by_game(rows).items()
    }
    table = aligned(series_of(choice, rows, cell), names if few else {})
    base, who = BASELINES[baseline][1], who_moves(rows)
    canvas = draw_tables([table], f"Cost to enter as a multiple of {base}. Units: {who}.", ax, title, caption)
    canvas.footnotes = footnotes
    canvas.key_ratios([row[ratio] for row in rows if row[ratio]], "clear ground (log scale)")
    said = choice.caption(
        rows,
        f"Baseline: what the same unit pays for {base}.",
        "Where a game has several terrains of a class, the plainest stands for them in every weather.",
        ON_CLEAR,
    )
    return canvas.finish("Each class of terrain, by game and weather", said)


def who_moves(rows: list[Row]) -> str:
    """One game's units by name, and those of several by class."""
    alone = len(by_game(rows)) == 1
    return in_words(list(dict.fromkeys(unit_name(row) if alone else row["unit_class"] for row in rows)), 4)


def series_of(choice: Choice, rows: list[Row], cell: Callable[[list[Row]], Cell]) -> Series:
    def heading(row: Row) -> tuple[str, str, str]:
        return choice.title(row["game"]), unit_name(row), choice.weather_name(row)

    return {
        name: {kind: cell(own) for kind, own in grouped(column, lambda row: row["terrain_class"]).items()}
        for name, column in grouped(rows, heading).items()
    }


def fits_across(headings: set[tuple[str, str, str]]) -> bool:
    games = {game for game, _, _ in headings}
    return len(games) == 1 or (len(games) <= _MOST_GAMES_ACROSS and len(headings) <= _MOST_ACROSS)


def aligned(series: Series, names: dict[str, dict[str, str]]) -> Table:
    """Classes down and games across, or the other way round. ``names`` are the games' own terrains."""
    kinds = [kind for kind in TERRAIN_CLASSES if any(kind in cells for cells in series.values())]
    labels = [capital(class_name(kind)) for kind in kinds]
    weathers = len({weather for _, _, weather in series}) > 1
    if fits_across(set(series)):
        columns: list[Column] = []
        for (game, unit, weather), cells in series.items():
            over = (game, unit) if weathers else (game,)
            if game in names and not any(column.over[0] == game for column in columns):
                own = [names[game].get(kind, "") for kind in kinds]
                columns.append(Column("", [], (game, "")[: len(over)], own))
            found = [cells.get(kind, ((ABSENT, ""),)) for kind in kinds]
            columns.append(Column(weather if weathers else unit, found, over))
        return Table(labels, columns)
    # A game or a unit is named on its first line only.
    above = [("", "", ""), *series]
    pairs = list(zip(series, above, strict=False))
    columns = [Column("", [], (), [this[1] * (this[:2] != last[:2]) for this, last in pairs])]
    columns += [Column("", [], (), [weather for _, _, weather in series])] * weathers
    columns += [
        Column(label, [cells.get(kind, ()) for cells in series.values()])
        for kind, label in zip(kinds, labels, strict=True)
    ]
    return Table(once_each([game for game, _, _ in series]), columns, tight=True, ruled=True)
