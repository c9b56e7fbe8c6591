"""``ta.plot.reach`` and ``ta.plot.hexmap``: a map, and how far a unit gets on it."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.titles import titles
from terrain_analysis.maps.advance import Advance
from terrain_analysis.maps.hexmap import Hex, HexMap, ground_of
from terrain_analysis.maps.reach import Allowances, advances, checked_turns, crossing_words, figures
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.phrases import capital, counted, in_words
from terrain_analysis.plot import hex_art
from terrain_analysis.plot.canvas import Wording
from terrain_analysis.plot.map_page import MapCanvas
from terrain_analysis.plot.reach_art import MOST_FIGURES, figured, reach_art, reach_legend
from terrain_analysis.rules.naming import Names

_MOST_PANELS = 12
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
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """The map, with the ground that a unit reaches in each of its first ``turns``.

    Several games, units or weathers make a panel each. ``allowance`` may be a dict by game.
    """
    turns = checked_turns(turns)
    found, lacking = advances(map, charts, start, unit, weather, when, allowance, minimum_move)
    return reach_figure(found, turns, titles(as_charts(charts)), lacking, title=title, caption=caption, ax=ax)


def hexmap(
    map: HexMap | str, *, title: Wording = None, caption: Wording = None, ax: Axes | None = None
) -> Figure:
    """The map alone, with its hex numbers."""
    ground = ground_of(map)
    canvas = MapCanvas(ground, ax, title=title, caption=caption)
    names = hex_art.place_names(ground, canvas.names)
    canvas.draw_map(canvas.ax, [*hex_art.ground_art(ground), *canvas.numbers(), *names])
    canvas.key_art(hex_art.legend(ground))
    return canvas.finish(ground.name or "Map", [f"{ground.grid.columns} columns by {ground.grid.rows} rows."])


def reach_figure(
    found: list[Advance],
    turns: int,
    names: Mapping[str, str],
    lacking: Sequence[str] = (),
    *,
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """``names`` has the games' titles."""
    if len(found) > _MOST_PANELS:
        raise ChartError(
            f"That makes {len(found)} maps, and {_MOST_PANELS} fit. Pick fewer games or weathers."
        )
    ground, rows = found[0].ground, _rows(found)
    canvas = MapCanvas(
        ground, ax, across=max(map(len, rows)), down=len(rows), heading_lines=3, title=title, caption=caption
    )
    thick = max(1, min(1.25, 10 / canvas.radius), 5 / canvas.radius)
    costs = max(0.54, 5.4 / canvas.radius) if canvas.radius >= _FOR_COSTS else 0
    for down, row in enumerate(rows):
        for across, advance in enumerate(row):
            mover = advance.mover
            heading = " · ".join(filter(None, (names[mover.game.id], mover.weather.name, advance.who())))
            art = hex_art.ground_art(ground, min(mover.weather.classes, default="dry"))
            over = reach_art(advance, turns, figures=costs, names=canvas.names, thick=thick)
            panel = canvas.panel(across, down, heading, _figure_lines(advance, turns))
            canvas.draw_map(panel, [*art, *canvas.numbers(), *over])
    canvas.key_art([*reach_legend(found, turns), *hex_art.legend(ground)])
    said = f"{ground.name or 'The map'}, from {ground.called(found[0].start)}."
    if costs:
        said += " A figure is the cost of getting there."
        if any(len(figured(advance)) > MOST_FIGURES for advance in found):
            said += f" Only the {MOST_FIGURES} nearest hexes have one."
    return canvas.finish(_title(found), [said, *_captions(found, names), " ".join(lacking)])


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


def _figure_lines(advance: Advance, turns: int) -> list[str]:
    row = figures(advance)
    if not row["hexes"]:
        return ["No allowance is known, so turns are not counted.", ""]
    later = f"; {share_words(figures(advance, turns)['share'])} in {turns} turns" if turns > 1 else ""
    first = f"{counted(row['hexes'], 'hex')} in one turn, {share_words(row['share'])} of the map{later}"
    return [first, capital(crossing_words(row))]


def share_words(share: float) -> str:
    """Only the whole map is 100%."""
    return "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def _captions(found: list[Advance], titles: Mapping[str, str]) -> list[str]:
    notes: dict[str, dict[str, None]] = {}
    doubted: dict[str, dict[str, None]] = {}
    for advance in found:
        notes.setdefault(advance.mover.game.id, {}).update(dict.fromkeys(advance.notes()))
        doubted.setdefault(advance.mover.game.id, {}).update(
            dict.fromkeys(name for name, _ in advance.doubts())
        )
    for game, names in doubted.items():
        if names:
            notes[game][f"Unsure, for reasons that a route's receipt gives: {in_words(list(names))}."] = None
    return [f"{titles[game]}: {' '.join(said)}" for game, said in notes.items() if said]
