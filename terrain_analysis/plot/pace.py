"""``ta.plot.pace``: how far a unit gets, on the map and on the ground."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.pace import Allowances
from terrain_analysis.analysis.pace import pace as pace_table
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.figures import figure
from terrain_analysis.model.records import by_game, grouped, records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.choice import OTHER_TERRAIN, Choice, unit_name
from terrain_analysis.plot.ledger import Ledger, Line, lines_of
from terrain_analysis.plot.marks import refusal
from terrain_analysis.plot.page import Page, nothing
from terrain_analysis.plot.sheet import Scale
from terrain_analysis.plot.style import MUTED, WEATHER_COLOURS
from terrain_analysis.rules.naming import Names

_PANEL, _LABEL_ROOM, _YARDSTICK = 250.0, 96.0, 12
_FIGURES = ("outcome", "reason", "status", "cost", "allowance", "hexes")


def pace(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    allowance: Allowances = None,
    ax: Axes | None = None,
) -> Figure:
    """Whole hexes of one terrain in a phase, and kilometres a day where the scale is known.

    ``allowance`` is as in ``ta.pace``. Where none is known at all, the hexes are for every 12 points.
    """
    charts = as_charts(charts)
    choice = Choice(charts, terrain, unit, weather, when)
    asked = {what: names or None for what, names in choice.asked.items()}
    clear = [facts["clear_terrain"] for facts in choice.facts.values()]
    if not choice.asked["terrain"] and len(clear) > 1 and all(clear):
        asked["terrain"] = clear
        choice.leave_out(OTHER_TERRAIN)
    rows = records(pace_table(charts, **asked, allowance=allowance))
    if not rows:
        return nothing(choice.why_empty(), ax)
    rows = choice.games(rows, 10)
    yardstick = not any(row["allowance"] for row in rows)
    if yardstick:
        shown, measured = by_game(rows), records(pace_table(charts, **asked, allowance=_YARDSTICK))
        rows = [row | {"km_per_day": None} for row in measured if row["game"] in shown]
    rows = choice.units(_with_allowance(choice, choice.subject(rows, ("clear",))), 5)
    kinds = len({(row["unit_class"], row["weather_class"]) for row in rows})
    rows = choice.terrains(rows, choice.share(rows, 48 // max(2, min(kinds, 6))))
    page, lines = Page(), _lines(choice, rows)
    ledger = Ledger(page, choice, lines)
    speeds = [row["km_per_day"] for row in rows if row["km_per_day"]]
    wide = ledger.left + _PANEL * (2 if speeds else 1.5)
    ledger.draw(wide)
    ledger.head(ledger.left, _PANEL, f"Hexes for {_YARDSTICK} points" if yardstick else "Hexes in a phase")
    room = _PANEL * (1 if speeds else 1.5) - _LABEL_ROOM
    scale = ledger.linear_scale(ledger.left + 2, room, (row["hexes"] or 0 for row in rows), figure)
    for line in lines:
        _hexes(page, scale, line)
    if speeds:
        left = ledger.left + _PANEL
        ledger.head(left, _PANEL, "Kilometres a day (log scale)")
        ledger.in_bands(left, _PANEL - 4, {game: _map_scale(choice.facts[game]) for game in by_game(rows)})
        scale = ledger.log_scale(left + 8, _PANEL - 50, speeds, figure, origin=False)
        for line in (line for line in lines if line.row["km_per_day"]):
            speed, after = line.row["km_per_day"], page.doubt(line.row)
            scale.dot(speed, line.y, WEATHER_COLOURS[line.row["weather_class"]], hollow=bool(after))
            page.note(
                scale.at(speed) + 7, line.y, f"{speed:.{0 if speed >= 10 else 1}f}{after}", italic=bool(after)
            )
    choice.own_up(rows)
    caption = choice.caption(rows, *_assumptions(rows, yardstick, allowance is not None))
    subtitle = "Whole hexes of one terrain. In brackets: the allowance ÷ the cost of a hex"
    return page.finish(f"{choice.about(rows)}: how far a unit gets", subtitle, caption, ledger.size(wide), ax)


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
        for line in lines_of(own, down=choice.weather_name, across=lambda _: "", figures=_FIGURES):
            line.aside = unit_name(line.row) + (f": {line.aside}" if line.row["weather"] else "")
            lines.append(line)
    return lines


def _hexes(page: Page, scale: Scale, line: Line) -> None:
    row, origin = line.row, scale.at(0)
    if mark := refusal(row):
        page.chip(origin + 3, line.y, mark)
    elif row["hexes"] is None:
        page.note(
            origin + 4,
            line.y,
            "costs nothing" if row["allowance"] else "no allowance known",
            colour=MUTED,
            italic=True,
        )
    else:
        after, end = page.doubt(row), scale.at(row["hexes"])
        page.bar(origin, end, line.y, WEATHER_COLOURS[row["weather_class"]], inferred=bool(after))
        page.note(end + 4, line.y, f"{row['hexes']:.0f}{after}  ({_division(row)})", italic=bool(after))


def _division(row: Row) -> str:
    """A step that takes a share, such as ALL, has a count of hexes even where no allowance is known."""
    return "fixed share" if row["cost"] is None else f"{figure(row['allowance'])} ÷ {figure(row['cost'])}"


def _map_scale(facts: Row) -> str:
    if not (facts["hex_meters"] and facts["turn_hours"]):
        return "scale not known"
    return f"hex: {facts['hex_size']}; turn: {facts['turn_length']}"


def _assumptions(rows: list[Row], yardstick: bool, given: bool) -> list[str]:
    whose = "the allowances given, or else" if given else "the allowances are"
    said = [
        f"Baseline: {_YARDSTICK} points, because no allowance is known; give the real one with allowance=."
        if yardstick
        else f"Baseline: {whose} the profiles' assumptions; change them with allowance=.",
        "No minimum move is counted.",
    ]
    if any(row["km_per_day"] for row in rows):
        said.append("A day is one phase a turn, round the clock, which flatters short turns.")
    return said
