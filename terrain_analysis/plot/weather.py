"""``ta.plot.weather``: cost as the number, and the change from dry as the colour."""

from dataclasses import replace

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.analysis.weather import compare_weather
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.phrases import capital
from terrain_analysis.model.records import by_game, by_terrain, grouped, records
from terrain_analysis.model.schema import Row
from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.plot.canvas import Wording, nothing
from terrain_analysis.plot.choice import Choice, unit_name
from terrain_analysis.plot.lines import unit_columns
from terrain_analysis.plot.marked import Footnotes
from terrain_analysis.plot.marks import CLOSES, NO_DRY, OPENS, Mark, doubted, no_cost, points, ratio_fill
from terrain_analysis.plot.movement import ON_CLEAR
from terrain_analysis.plot.table import Cell, Column, Table, draw_tables, once_each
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
_MOST_TABLES, _MOST_COLUMNS, _MOST_LINES = 4, 16, 48


def weather(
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
    """A table for each game that has weather: what a step costs, coloured by its change from dry.

    Terrain that opens or closes is never left out before terrain that does not.
    """
    charts = as_charts(charts)
    choice = Choice(charts, terrain, unit, weather, when, every_column)
    wet = choice.wet(records(compare_weather(charts, **choice.filters)))
    dry = records(compare_movement(charts, **choice.filters_with(weather=["dry"])))
    # Without any weather to compare, the dry costs are still worth a look.
    only_dry = not wet and choice.wants_only_dry()
    rows = [row | {"ratio": row["vs_clear"]} for row in dry] if only_dry else wet
    if not rows:
        return nothing(choice.why_empty(), ax, title=title, caption=caption)
    rows = choice.games(rows, _MOST_LINES, NO_WEATHER)
    count = len(by_game(rows))
    crowded = count > _MOST_TABLES
    rows = choice.units(rows, 5, usual=5 if only_dry and not crowded else 2, apart=not crowded)
    if crowded:
        most = max(1, _MOST_LINES // count)
    else:
        most = 80 if choice.asked["terrain"] else 45 if count == 1 else 20 if count < 3 else 12
    rows = choice.terrains(rows, most, first=_interest)
    steps = {_step(row) for row in rows}
    others = set(map(id, choice.wet(dry)))
    shown = ([] if only_dry else [row for row in dry if _step(row) in steps and id(row) not in others]) + rows
    order = list(by_game(rows))
    shown.sort(key=lambda row: order.index(row["game"]))
    footnotes = Footnotes()
    if crowded:
        tables = [_one_table(choice, shown, footnotes)]
    else:
        tables = [table for own in by_game(shown).values() for table in _tables(choice, own, footnotes)]
    usual, colour, key, baseline = _ONLY_DRY if only_dry else _AGAINST_DRY
    measure = f"The number is the cost in the game's own points; the colour is {colour}"
    canvas = draw_tables(tables, measure, ax, title, caption)
    canvas.footnotes = footnotes
    canvas.key_ratios([row["ratio"] for row in rows if row["ratio"]], f"{key} (log scale)")
    return canvas.finish(usual, choice.caption(rows, f"Baseline: {baseline}.", ON_CLEAR))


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
        return replace(no_cost(row) or doubted(Mark("", ratio_fill(1)), row), text=transition(row))
    if row is None or row["cost"] is None:
        return no_cost(row) or Mark("")
    text = points(row["cost"])
    if change == "unknown":
        return replace(NO_DRY, text=text)
    return doubted(Mark(text, ratio_fill(row.get("ratio") or 1)), row)


def transition(row: Row) -> str:
    """``2→3`` or ``P→3``: the step when dry, and in the row's weather."""
    dry = {name: row[f"dry_{name}"] for name in ("outcome", "cost", "allowance_share")}
    return "→".join(
        mark.text if (mark := no_cost(step)) else points(step["cost"]) for step in (row | dry, row)
    )


def _tables(choice: Choice, rows: list[Row], footnotes: Footnotes) -> list[Table]:
    """One game: terrain down; units, and under them weathers, across.

    Where that would be too wide, special troops that differ in a few rows get small tables of those.
    """
    game, terrains = rows[0]["game"], by_terrain(rows)
    labels = [own[0]["label"] for own in terrains.values()]
    units: dict[tuple[str, str], list[Column]] = {}
    for own in grouped(rows, lambda row: (row["unit"], row["unit_class"])).values():
        columns = []
        for name, column in grouped(own, choice.weather_name).items():
            found = {row["terrain"]: row for row in column}
            cells = [found.get(terrain) for _, terrain in terrains]
            columns.append(
                Column(name, [((_mark(row), footnotes.sign(row)),) for row in cells], (_heading(own[0]),))
            )
        # One printed column may answer for several classes.
        if not any(
            unit == own[0]["unit"] and not _differences(columns, seen) for (unit, _), seen in units.items()
        ):
            units[own[0]["unit"], own[0]["unit_class"]] = columns
    parents = choice.parents(game) if len(units) * len(choice.weathers(rows)) > _MOST_COLUMNS else {}
    by_name = {unit: columns for (unit, _), columns in reversed(units.items())}
    special = {
        unit: parents[unit]
        for unit, columns in by_name.items()
        if unit in parents and 2 * len(_differences(columns, by_name.get(parents[unit], []))) < len(labels)
    }
    main = [column for (unit, _), columns in units.items() if unit not in special for column in columns]
    tables = [Table(labels, main, title=choice.title(game))]
    for unit, parent in reversed(special.items()):
        if places := _differences(by_name[unit], by_name[parent]):
            over = (f"where unlike {parent}",)
            columns = [Column(each.name, [each.cells[at] for at in places], over) for each in by_name[unit]]
            tables.append(Table([labels[at] for at in places], columns, title=unit))
        else:
            choice.leave_out(f"{unit} (the same as {parent} here)")
    return tables


def _one_table(choice: Choice, rows: list[Row], footnotes: Footnotes) -> Table:
    """Many games, one under another, with their units and weathers lined up by class."""
    units = unit_columns(rows)
    weathers = choice.weathers(rows)
    lines = [own for game in by_game(rows).values() for own in by_terrain(game).values()]
    found = [{(row["column"], choice.weather_name(row)): row for row in own} for own in lines]

    def cell(row: Row | None) -> Cell:
        return ((_mark(row), footnotes.sign(row)),) if row else ()

    columns = [Column("", [], ("",), [own[0]["label"] for own in lines])] + [
        Column(name, [cell(cells.get((unit, name))) for cells in found], (capital(unit),))
        for unit in units
        for name in weathers
        if any((unit, name) in cells for cells in found)
    ]
    titles = [choice.title(own[0]["game"]) for own in lines]
    return Table(once_each(titles), columns, ruled=True)


def _differences(columns: list[Column], others: list[Column]) -> list[int]:
    """The places of the rows in which two units differ. All do, if there are no ``others``."""
    if not others:
        return list(range(len(columns[0].cells)))
    lines = (zip(*(column.cells for column in each), strict=True) for each in (columns, others))
    return [at for at, (one, other) in enumerate(zip(*lines, strict=True)) if one != other]


def _heading(row: Row) -> str:
    """The printed name of a unit, and its class where that is a catch-all such as "Other"."""
    vague = row["unit"] and unit_classes(row["unit"]) in ((), CATCH_ALL) and row["unit_class"] != "other"
    return f"{row['unit']} ({row['unit_class']})" if vague else unit_name(row)
