"""``ta.plot.pace``: how far a unit gets, on the map and on the ground."""

from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.pace import Allowances
from terrain_analysis.analysis.pace import pace as pace_table
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.dice_tables.weather import Period, WeatherTable
from terrain_analysis.model.figures import figure
from terrain_analysis.model.records import by_game, by_terrain, grouped, records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.canvas import Wording, nothing
from terrain_analysis.plot.choice import MOST_BANDS, OTHER_TERRAIN, Choice, unit_name
from terrain_analysis.plot.ledger import Ledger, Place, Scale
from terrain_analysis.plot.lines import Line, lines_of
from terrain_analysis.plot.marks import refusal
from terrain_analysis.plot.style import WEATHER_COLOURS
from terrain_analysis.rules.naming import Names
from terrain_analysis.rules.weather_rolls import Sky

_PANEL, _LABEL_ROOM, _YARDSTICK = 250.0, 96.0, 12
_FIGURES = ("outcome", "reason", "status", "cost", "allowance", "hexes")


def pace(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names | Sky = None,
    when: Names = (),
    allowance: Allowances = None,
    period: Period = None,
    after: str | None = None,
    treat_as: Mapping[str, str] | None = None,
    every_column: bool | None = None,
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """Whole hexes of one terrain in a phase, and kilometres a day where the scale is known.

    The arguments are those of ``ta.pace``. Where no allowance is known, the hexes are for every 12 points.
    """
    charts = as_charts(charts)
    named = None if isinstance(weather, WeatherTable | Mapping) else weather
    choice = Choice(charts, terrain, unit, named, when, every_column)
    asked: dict[str, Any] = {what: names or None for what, names in choice.asked.items()}
    asked |= {"every_column": choice.every, "period": period, "after": after, "treat_as": treat_as} | (
        {} if named is weather else {"weather": weather}
    )
    clear = [facts["clear_terrain"] for facts in choice.facts.values()]
    if not choice.asked["terrain"] and len(clear) > 1 and (all(clear) or len(clear) > MOST_BANDS):
        asked["terrain"] = list(filter(None, clear))
        choice.leave_out(OTHER_TERRAIN)
    rows = records(pace_table(charts, **asked, allowance=allowance))
    if not rows:
        return nothing(choice.why_empty(), ax, title=title, caption=caption)
    rows = choice.crowd(_comparable(rows), 10, "no known allowance, or no clear ground")
    yardstick = not any(row["allowance"] for row in rows)
    if yardstick:
        shown, measured = by_terrain(rows), records(pace_table(charts, **asked, allowance=_YARDSTICK))
        rows = [row | {"km_per_day": None} for row in measured if (row["game"], row["terrain"]) in shown]
    rows = choice.units(_with_allowance(choice, choice.subject(rows, ("clear",))), 5)
    kinds = len({(row["unit_class"], row["weather_class"]) for row in rows})
    rows = choice.terrains(rows, choice.share(rows, 48 // max(2, min(kinds, 6))))
    lines = _lines(choice, rows)
    ledger = Ledger(lines, choice.names)
    speeds = [row["km_per_day"] for row in rows if row["km_per_day"]]
    ledger.open(_PANEL * (2 if speeds else 1.5), ax, title, caption)
    ledger.head(0, _PANEL, f"Hexes for {_YARDSTICK} points" if yardstick else "Hexes in a phase")
    place = Place(0, _PANEL * (1 if speeds else 1.5), _LABEL_ROOM, 3)
    scale = ledger.linear_scale(place, (row["hexes"] or 0 for row in rows), figure)
    for line in lines:
        _hexes(scale, line)
    if speeds:
        ledger.head(_PANEL, _PANEL, "Kilometres a day (log scale)")
        ledger.in_bands(_PANEL, _PANEL - 4, {game: _map_scale(choice.facts[game]) for game in by_game(rows)})
        scale = ledger.log_scale(Place(_PANEL, _PANEL, 42), speeds, figure, origin=False)
        for line in (line for line in lines if line.row["km_per_day"]):
            speed, after = line.row["km_per_day"], scale.canvas.doubt(line.row)
            scale.dot(speed, line.y, WEATHER_COLOURS[line.row["weather_class"]], hollow=bool(after))
            scale.note(speed, line.y, f"{speed:.{0 if speed >= 10 else 1}f}{after}", 7, italic=bool(after))
    choice.own_up(rows)
    said = choice.caption(rows, *_assumptions(rows, yardstick, allowance is not None))
    measure = "Whole hexes of one terrain. In brackets: the allowance ÷ the cost of a hex"
    return ledger.finish(f"{choice.about(rows)}: how far a unit gets", measure, said)


def _comparable(rows: list[Row]) -> list[Row]:
    """Of many games, only those with a known allowance, if there are any."""
    known = {row["game"] for row in rows if row["allowance"]}
    if len(by_game(rows)) <= MOST_BANDS or not known:
        return rows
    return [row for row in rows if row["game"] in known]


def _with_allowance(choice: Choice, rows: list[Row]) -> list[Row]:
    """Unless units were asked for: those with an allowance, or one unit of a game that has none."""
    if choice.asked["unit"]:
        return rows
    shown = []
    for own in by_game(rows).values():
        shown += [row for row in own if row["allowance"]] or [
            row for row in own if row["unit"] == own[0]["unit"]
        ]
    if len(shown) < len(rows):
        choice.leave_out("units with no known allowance")
    return shown


def _lines(choice: Choice, rows: list[Row]) -> list[Line]:
    lines = []
    for own in grouped(rows, lambda row: (row["game"], row["terrain"], row["unit"])).values():
        for line in lines_of(
            own,
            down=lambda row: row.get("period") or choice.weather_name(row),
            across=lambda _: "",
            figures=_FIGURES,
        ):
            line.aside = unit_name(line.row) + (f": {line.aside}" if line.row["weather"] else "")
            lines.append(line)
    return lines


def _hexes(scale: Scale, line: Line) -> None:
    row = line.row
    if mark := refusal(row):
        scale.chip(0, line.y, mark)
    elif row["hexes"] is None:
        scale.note(
            0, line.y, "costs nothing" if row["allowance"] else "no allowance known", faint=True, italic=True
        )
    else:
        after = scale.canvas.doubt(row)
        scale.bar(0, row["hexes"], line.y, WEATHER_COLOURS[row["weather_class"]], inferred=bool(after))
        scale.note(row["hexes"], line.y, f"{row['hexes']:.3g}{after}  ({_division(row)})", italic=bool(after))


def _division(row: Row) -> str:
    """A step that takes a share, such as ALL, has a count of hexes even where no allowance is known."""
    if "period" in row:
        return "on average"
    return "fixed share" if row["cost"] is None else f"{figure(row['allowance'])} ÷ {figure(row['cost'])}"


def _map_scale(facts: Row) -> str:
    if not (facts["hex_meters"] and facts["turn_hours"]):
        return "scale not known"
    return f"hex: {facts['hex_size']}; turn: {facts['turn_length']}"


def _assumptions(rows: list[Row], yardstick: bool, given: bool) -> list[str]:
    whose = "the allowances given, or else" if given else "the allowances are"
    said = [
        f"Baseline: {_YARDSTICK} points, because no allowance is known."
        if yardstick
        else f"Baseline: {whose} the profiles' assumptions.",
        "No minimum move is counted.",
    ]
    if any(row["km_per_day"] for row in rows):
        said.append("A day is one phase a turn, round the clock, which flatters short turns.")
    return said
