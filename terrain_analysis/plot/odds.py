"""``ta.plot.odds``: the chance of success against the odds, with a line for each terrain."""

from collections.abc import Hashable
from itertools import cycle
from math import ceil, nan
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from terrain_analysis.analysis.classes import plainest
from terrain_analysis.analysis.odds import Case, cases, chances_of_success, printed_attacks
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.dice_tables.reference import REFERENCE, REFERENCE_IN_WORDS
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.phrases import capital, in_words
from terrain_analysis.plot.canvas import Canvas, Wording, nothing
from terrain_analysis.plot.choice import Choice, class_name
from terrain_analysis.plot.style import BLUE, GREEN, ORANGE, PURPLE, SKY, SMALL, VERMILION
from terrain_analysis.rules.naming import Names

_USUAL_CLASSES = ("clear", "woods", "town", "river")
_NEAREST_CLASS = {"forest": "woods", "city": "town", "major_river": "river"}
"""For a game that lacks one of the usual classes."""
_COLOURS = (GREEN, VERMILION, BLUE, ORANGE, PURPLE, SKY, "#8f5a33", "#cc79a7")
_MARKERS = "s^DvPX<>"
_MOST_PANELS, _MOST_LINES = 12, 8
_X_LABELS = {"odds": "Odds", "differential": "Difference in strength", "fire": "Firepower"}


class _Line(NamedTuple):
    case: Case
    chances: tuple[float | None, ...]
    unsure: bool


Panels = dict[tuple[str, str], dict[str, _Line]]
"""By game and weather, and then by the line's name."""


def odds(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    table: ResultsTable | None = None,
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """The chance that an attack succeeds at each column of the results table, in a panel for each weather.

    One game shows every terrain, with those that do the same on one line. Several games get a panel each,
    and a line for each class of terrain. ``table`` replaces the games' own tables.
    """
    charts = as_charts(charts)
    choice, alone = Choice(charts, terrain, unit, weather, when), len(charts) == 1
    asked = choice.asked["terrain"]
    every = list(cases(charts, terrain=asked or None, unit=unit, weather=weather, when=when, table=table))
    usable = [case for case in every if case.table and (alone or case.system == "odds")]
    usable = [case for case in usable if case.row["placement"] != "route" or asked]
    if not alone and not asked:
        usable = _of_usual_classes(usable)
    panels, left_out = _panels(choice, _with_clear(_first_attacker(usable)), alone=alone)
    shown = {game for game, _ in panels}
    placed = {case.game.id for case in usable}
    others = (case.game.id for case in every if case.system != "odds" and case.game.id not in placed)
    if unplaced := list(dict.fromkeys(others)):
        left_out.append(f"{choice.titles(unplaced)} (combat is not by odds)")
    if not panels:
        why = f"No chance of success can be drawn. Left out: {'; '.join(left_out)}."
        return nothing(why if left_out else choice.why_empty(), ax, title=title, caption=caption)
    if len(panels) > _MOST_PANELS:
        kept = sorted(panels, key=lambda key: _table_of(panels[key]) is REFERENCE)[:_MOST_PANELS]
        left_out.append(
            f"{choice.titles(dict.fromkeys(g for g, w in panels if (g, w) not in kept), 3)} (no room)"
        )
        panels = {key: panels[key] for key in kept}
    across = min(len(panels), 2 if len(panels) == 4 else 3)
    size = (max(480, 250 * across), 250 if len(panels) <= across else 175 * ceil(len(panels) / across))
    canvas = Canvas(ax, size, title=title, caption=caption)
    _draw(canvas, choice, panels, across, alone=alone)
    about = f" in {choice.title(next(iter(shown)))}" if alone else ""
    said = [_caption(choice, panels), f"Left out: {'; '.join(left_out)}." if left_out else ""]
    return canvas.finish(f"The chance that an attack succeeds{about}", said)


def _of_usual_classes(found: list[Case]) -> list[Case]:
    present = {(case.game.id, case.row["terrain_class"]) for case in found}
    kept = []
    for case in found:
        kind = case.row["terrain_class"]
        if kind in _NEAREST_CLASS and (case.game.id, _NEAREST_CLASS[kind]) not in present:
            kind = _NEAREST_CLASS[kind]
        if kind in _USUAL_CLASSES:
            kept.append(case._replace(row=case.row | {"terrain_class": kind}))
    return sorted(kept, key=lambda case: _USUAL_CLASSES.index(case.row["terrain_class"]))


def _with_clear(found: list[Case]) -> list[Case]:
    """Every panel needs the line that the others are set against, even if the chart has no row for it."""
    firsts = {(case.game.id, case.row["weather"]): case for case in reversed(found)}
    for case in found:
        if case.row["terrain_class"] == "clear":
            firsts.pop((case.game.id, case.row["weather"]), None)
    added = []
    for case in reversed(firsts.values()):
        name = case.game.facts["clear_terrain"]
        clear = {
            "terrain": name,
            "label": case.game.label(name) if name else "Clear",
            "terrain_class": "clear",
        }
        added.append(case._replace(row=case.row | clear, defense=case.clear))
    return [*added, *found]


def _first_attacker(found: list[Case]) -> list[Case]:
    first: dict[str, str | None] = {}
    return [case for case in found if first.setdefault(case.game.id, case.row["unit"]) == case.row["unit"]]


def _table_of(lines: dict[str, _Line]) -> ResultsTable:
    table = next(iter(lines.values())).case.table
    assert table is not None
    return table


def _panels(choice: Choice, found: list[Case], *, alone: bool) -> tuple[Panels, list[str]]:
    panels: Panels = {}
    unknown: dict[str, str] = {}
    for case in found if alone else _one_of_each_class(found):
        chances = chances_of_success(case)
        name = case.row["label"] if alone else capital(class_name(case.row["terrain_class"]))
        if all(chance is None for chance in chances):
            why = "no attack" if case.defense.outcome == "prohibited" else "not stated"
            why += f" in {choice.weather_name(case.row)}" * (case.row["weather_class"] != "dry")
            unknown.setdefault(name if alone else f"{name.lower()} in {choice.titles([case.game.id])}", why)
        else:
            key = case.game.id, capital(choice.weather_name(case.row))
            panels.setdefault(key, {})[name] = _Line(case, chances, case.defense.status != "read")
    order = list(choice.facts).index
    panels = dict(sorted(panels.items(), key=lambda item: order(item[0][0])))
    if not alone:
        panels = {key: lines for key, lines in panels.items() if len(lines) > 1 or choice.asked["terrain"]}
    panels = _without_repeated_weather(panels)
    left_out = [in_words([f"{name} ({why})" for name, why in unknown.items()], 5)] if unknown else []
    if alone:
        panels, crowded = _alike_together(panels)
        left_out += [f"{in_words(crowded, 4)} (no room)"] if crowded else []
    return panels, left_out


def _one_of_each_class(found: list[Case]) -> list[Case]:
    members: dict[tuple[str, str], dict[str, None]] = {}
    stated = {(c.game.id, c.row["terrain_class"]) for c in found if c.defense.outcome != "unknown"}
    for case in found:
        if case.defense.outcome != "unknown" or (case.game.id, case.row["terrain_class"]) not in stated:
            members.setdefault((case.game.id, case.row["terrain_class"]), {})[case.row["terrain"]] = None
    return [
        case
        for case in found
        if case.row["terrain"] is None
        or case.row["terrain"]
        == plainest(case.game, list(members[case.game.id, case.row["terrain_class"]]), any_will_do=True)
    ]


def _without_repeated_weather(panels: Panels) -> Panels:
    """Weathers in which a game's lines are the same share a panel."""
    alike: dict[Hashable, list[tuple[str, str]]] = {}
    for key, lines in panels.items():
        alike.setdefault((key[0], *((name, line.chances) for name, line in lines.items())), []).append(key)
    return {
        (keys[0][0], ", ".join(weather for _, weather in keys)): panels[keys[0]] for keys in alike.values()
    }


def _alike_together(panels: Panels) -> tuple[Panels, list[str]]:
    alike: dict[Hashable, list[str]] = {}
    for name in dict.fromkeys(name for lines in panels.values() for name in lines):
        look = tuple(lines[name].chances if name in lines else None for lines in panels.values())
        alike.setdefault(look, []).append(name)
    groups = list(alike.values())
    together = {
        key: {
            in_words(names, 3): lines[names[0]]._replace(unsure=any(lines[name].unsure for name in names))
            for names in groups[:_MOST_LINES]
            if names[0] in lines
        }
        for key, lines in panels.items()
    }
    return {key: lines for key, lines in together.items() if lines}, [
        n for ns in groups[_MOST_LINES:] for n in ns
    ]


def _draw(canvas: Canvas, choice: Choice, panels: Panels, across: int, *, alone: bool) -> None:
    clear = {
        n
        for lines in panels.values()
        for n, line in lines.items()
        if line.case.row["terrain_class"] == "clear"
    }
    names = sorted(dict.fromkeys(n for lines in panels.values() for n in lines), key=lambda n: n not in clear)
    others = zip(cycle(_COLOURS), cycle(_MARKERS))
    inks = {
        name: (canvas.theme.ink, "o") if name == names[0] and name in clear else next(others)
        for name in names
    }
    # Each line is thinner than the one under it, so that where two coincide both show.
    looks = {name: _look(canvas, *inks[name], 1 - at / len(names)) for at, name in enumerate(names)}
    several = {game for game, _ in panels if sum(other == game for other, _ in panels) > 1}
    headings = [
        weather if alone else choice.title(game) + (f": {weather.lower()}" if game in several else "")
        for game, weather in panels
    ]
    axes = [canvas.ax] if alone and len(panels) == 1 else canvas.panels(headings, across=across, share=False)
    for at, (panel, lines) in enumerate(zip(axes, panels.values(), strict=True)):
        columns = list(printed_attacks(next(iter(lines.values())).case))
        for name, line in lines.items():
            panel.plot(
                range(len(columns)),
                [nan if chance is None else chance for chance in line.chances],
                linestyle="--" if line.unsure else "-",
                gid=name,
                zorder=2 + names.index(name) / 100,
                **looks[name],
            )
        step = ceil(len(columns) * max(map(len, columns)) * 6.5 * across / canvas.size[0])
        panel.set_xticks(range(0, len(columns), step), columns[::step])
        panel.set(xlim=(-0.5, len(columns) - 0.5), ylim=(-0.05, 1.05), yticks=[0, 0.25, 0.5, 0.75, 1])
        panel.yaxis.set_major_formatter(PercentFormatter(1))
        panel.tick_params(labelleft=not at % across)
        panel.grid(axis="y")
        if _table_of(lines).body is REFERENCE.body:
            muted, corner = canvas.theme.muted, panel.transAxes
            canvas.text(0.03, 0.89, "reference table", on=panel, transform=corner, size=SMALL, colour=muted)
    for name in names:
        canvas.key(Line2D([], [], **looks[name]), name)
    if any(line.unsure for lines in panels.values() for line in lines.values()):
        canvas.key(Line2D([], [], color=canvas.theme.muted, linestyle="--"), "the terrain's effect is unsure")
    measures = _table_of(next(iter(panels.values()))).measures
    canvas.ax.set(xlabel=f"{_X_LABELS.get(measures, 'Column')} before terrain", ylabel="Chance of success")


def _look(canvas: Canvas, colour: str, marker: str, weight: float) -> dict[str, Any]:
    size, width = (3 + 5 * weight) * canvas.unit, (0.8 + 1.4 * weight) * canvas.unit
    return {"color": colour, "marker": marker, "markersize": size, "linewidth": width, "markeredgewidth": 0}


def _caption(choice: Choice, panels: Panels) -> str:
    tables = {game: _table_of(lines) for (game, _), lines in panels.items()}
    said = []
    if len(tables) == 1:
        (table,) = tables.values()
        reading = table.success_reading
        said += [f"Success is {in_words(reading.results, 5)}: {reading.rule}.", reading.doubt or ""]
        said += [f"The die is taken to be {table.die}."] * table.die_inferred
    else:
        said.append("Success is a result that drives the defender out or eliminates it.")
    if borrowed := [game for game, table in tables.items() if table.body is REFERENCE.body]:
        said.append(
            f"The results table of {choice.titles(borrowed, 3)} is not known, so a reference table "
            f"stands in: {REFERENCE_IN_WORDS}."
        )
    if any(None in line.chances for lines in panels.values() for line in lines.values()):
        said.append("A line has no point where the attack falls off the table, or the chart does not say.")
    units = {line.case.row["unit"] for lines in panels.values() for line in lines.values()}
    if len(tables) == 1 and (unit := units.pop()):
        said.append(f"The attack is {unit}.")
    return " ".join(filter(None, said))
