"""``ta.plot.reach`` and ``ta.plot.hexmap``: a map, and how far a unit gets on it."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.maps.advance import Advance
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.reach import Allowances, advances, checked_turns, crossing_words, figures
from terrain_analysis.model.charts import Games
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.phrases import capital, counted, in_words
from terrain_analysis.plot import hex_art
from terrain_analysis.plot.lettering import fit
from terrain_analysis.plot.map_page import GAP, RULER, MapPage
from terrain_analysis.plot.reach_art import MOST_FIGURES, figured, reach_art, reach_legend
from terrain_analysis.plot.style import BODY, HEAD, MUTED
from terrain_analysis.rules.naming import Names

_MOST_PANELS, _HEADING = 12, 44
_FOR_COSTS = 9
"""The least radius of a hex, in points, at which its cost can be read."""


def reach(
    map: HexMap | str,
    charts: Games,
    start: Hex,
    *,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    allowance: Allowances = None,
    minimum_move: bool = False,
    turns: int = 3,
    ax: Axes | None = None,
) -> Figure:
    """The map, with the ground that a unit reaches in each of its first ``turns``.

    Several games, units or weathers make a panel each. ``allowance`` may be a dict by game.
    """
    turns = checked_turns(turns)
    found, lacking = advances(map, charts, start, unit, weather, when, allowance, minimum_move)
    return reach_figure(found, turns, lacking, ax)


def hexmap(map: HexMap | str, *, ax: Axes | None = None) -> Figure:
    """The map alone, with its hex numbers."""
    ground = ground_of(map)
    sheet = MapPage(ground, 1)
    sheet.panel(
        0, RULER, [*hex_art.ground_art(ground), *sheet.numbers(), *hex_art.place_names(ground, sheet.names)]
    )
    bottom = sheet.legend(hex_art.legend(ground), RULER + sheet.high)
    size = f"{ground.grid.columns} columns by {ground.grid.rows} rows"
    return sheet.done(ground.name or "Map", size, [], bottom, ax)


def reach_figure(
    found: list[Advance], turns: int, lacking: Sequence[str] = (), ax: Axes | None = None
) -> Figure:
    if len(found) > _MOST_PANELS:
        raise ChartError(
            f"That makes {len(found)} maps, and {_MOST_PANELS} fit. Pick fewer games or weathers."
        )
    ground, rows = found[0].ground, _rows(found)
    sheet = MapPage(ground, max(map(len, rows)))
    thick = max(1, min(1.25, 10 / sheet.radius), 5 / sheet.radius)
    costs = max(0.54, 5.4 / sheet.radius) if sheet.radius >= _FOR_COSTS else 0
    pitch = _HEADING + RULER + sheet.high + GAP / 2
    for down, row in enumerate(rows):
        for across, advance in enumerate(row):
            x, y = across * (sheet.wide + RULER + GAP), down * pitch
            _heading(sheet, x + RULER, y, advance, turns)
            art = hex_art.ground_art(ground, min(advance.mover.weather.classes, default="dry"))
            over = reach_art(advance, turns, figures=costs, names=sheet.names, thick=thick)
            sheet.panel(x, y + _HEADING + RULER, [*art, *sheet.numbers(), *over])
    bottom = sheet.legend([*reach_legend(found, turns), *hex_art.legend(ground)], len(rows) * pitch - GAP / 2)
    subtitle = f"{ground.name or 'The map'}, from {ground.called(found[0].start)}."
    if costs:
        subtitle += " A figure is the cost of getting there."
        if any(len(figured(advance)) > MOST_FIGURES for advance in found):
            subtitle += f" Only the {MOST_FIGURES} nearest hexes have one."
    return sheet.done(_title(found), subtitle, [*_captions(found), " ".join(lacking)], bottom, ax)


def _rows(found: list[Advance]) -> list[list[Advance]]:
    """A row for each game and unit, if weathers make the columns."""
    groups: dict[object, list[Advance]] = {}
    for advance in found:
        groups.setdefault((advance.mover.game.id, advance.mover.unit), []).append(advance)
    if 1 < len(groups) < len(found):
        return list(groups.values())
    across = 2 if len(found) == 4 else 3
    return [found[at : at + across] for at in range(0, len(found), across)]


def _title(found: list[Advance]) -> str:
    counts = [row["hexes"] for row in map(figures, found) if row["hexes"]]
    if not counts:
        return "What it costs to get there"
    if min(counts) == max(counts):
        return f"One turn's reach is {counted(counts[0], 'hex')}"
    return f"One turn's reach runs from {max(counts):,} hexes down to {min(counts):,}"


def _heading(sheet: MapPage, x: float, y: float, advance: Advance, turns: int) -> None:
    row, room = figures(advance), sheet.wide
    name = " · ".join(filter(None, (row["game"], advance.mover.weather.name, advance.who())))
    sheet.text(x, y + 10, fit(name, room, HEAD, True), size=HEAD, bold=True)
    lines: tuple[str, ...] = ("No allowance is known, so turns are not counted.",)
    if row["hexes"]:
        later = f"; {share_words(figures(advance, turns)['share'])} in {turns} turns" if turns > 1 else ""
        first = f"{counted(row['hexes'], 'hex')} in one turn, {share_words(row['share'])} of the map{later}"
        lines = (first, capital(crossing_words(row)))
    for place, line in enumerate(lines):
        sheet.text(x, y + 24 + 12 * place, fit(line, room, BODY), colour=MUTED)


def share_words(share: float) -> str:
    """Only the whole map is 100%."""
    return "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def _captions(found: list[Advance]) -> list[str]:
    notes: dict[str, dict[str, None]] = {}
    doubted: dict[str, dict[str, None]] = {}
    for advance in found:
        notes.setdefault(advance.mover.game.id, {}).update(dict.fromkeys(advance.notes()))
        doubted.setdefault(advance.mover.game.id, {}).update(
            dict.fromkeys(name for name, _ in advance.doubts())
        )
    for game, names in doubted.items():
        if names:
            notes[game][f"Unsure, for reasons that ta.route gives: {in_words(list(names))}."] = None
    return [f"{game}: {' '.join(said)}" for game, said in notes.items() if said]
