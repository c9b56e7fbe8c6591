"""Fills a template with medians, rounded and then made to fit one another.

Each median has other games behind it, so that by themselves they may cross: a town dearer than a mountain.
"""

from collections.abc import Callable, Iterator
from itertools import product
from math import floor, inf, log

from terrain_analysis.analysis.check.costs import FREEZES, PAVED
from terrain_analysis.drafting.cells import write
from terrain_analysis.drafting.medians import FACES, Median, Medians
from terrain_analysis.drafting.sheet import Scope, Sheet
from terrain_analysis.drafting.showing import column_name
from terrain_analysis.model.figures import figure

_SMALL_FIGURES = (1 / 4, 1 / 3, 1 / 2, 1, 1.5, 2)
_EASIER = {"mountain": ("hills", "rough", "woods"), "forest": ("woods",), "woods": ("brush", "crops")}
"""The classes that a class is never cheaper than."""
_COMBAT = Scope("combat", None, None)
_Limit = tuple[str, Callable[[float, float], float], tuple[str, Scope]]
"""A terrain whose cost must be the ``max`` or the ``min`` of itself and another cell's."""
Figures = dict[tuple[str, Scope], Median]


def fill(sheet: Sheet, medians: Medians) -> None:
    """A cell that no game has a figure for stays empty."""
    sheet.facts.update(die=f"d{FACES}", defender_sign="+")
    figures: Figures = {}
    for (name, terrain), column in product(sheet.terrains.items(), sheet.columns()):
        unit, weather = _classes(sheet, column)
        found = medians.modifier(terrain) if column == _COMBAT else medians.cost(terrain, unit, weather)
        if found and "other" not in (unit, weather):
            whole = column == _COMBAT or terrain["placement"] == "hexside"
            figures[name, column] = Median(_rounded(found.value, whole), found.explanation)
    _make_consistent(sheet, figures)
    _tell_apart(sheet, figures)
    _set_allowances(sheet, medians)
    for (name, column), found in figures.items():
        write(sheet, name, column, _text(sheet, name, column, figures))
        for row in sheet.cells(column.table, name)[name][column]:
            row["findings"] = ({"code": "typical_figure", "severity": "note", "message": found.explanation},)


def _classes(sheet: Sheet, column: Scope) -> tuple[str, str]:
    unit, weather = (
        next((row[f"{axis}_class"] for row in sheet.tables[f"{axis}s"] if row[axis] == heading), usual)
        for axis, heading, usual in (("unit", column.unit, "foot"), ("weather", column.weather, "dry"))
    )
    return unit, weather


def _rounded(value: float, whole: bool) -> float:
    if value == inf:
        return value
    if whole or value > max(_SMALL_FIGURES) or value <= 0:
        return floor(value + 0.5)
    return min(_SMALL_FIGURES, key=lambda printed: abs(log(printed / value)))


def _make_consistent(sheet: Sheet, figures: Figures) -> None:
    for column in sheet.columns("movement"):  # Those of dry weather come first.
        for name, pick, other in _limits(sheet, figures, column):
            own, bound = figures.get((name, column)), figures.get(other)
            if own and bound and bound.value < inf and pick(own.value, bound.value) != own.value:
                what = other[0] if other[0] != name else column_name(other[1])
                moved = "Raised" if pick is max else "Lowered"
                own.explanation += f" {moved} from {_cost_text(own.value)} to the cost of {what}."
                own.value = bound.value


def _limits(sheet: Sheet, figures: Figures, column: Scope) -> Iterator[_Limit]:
    """Nothing but paving beats clear ground, and bad weather helps nobody, nor turns the order round."""
    kinds, clear = (
        {name: row["terrain_class"] for name, row in sheet.terrains.items()},
        sheet.facts["clear_terrain"],
    )
    hexes = [name for name, row in sheet.terrains.items() if row["placement"] in ("hex", "overlay")]
    wild = [name for name in hexes if kinds[name] not in PAVED]
    dry, weather = (
        column._replace(weather=sheet.headings["movement", "weather"][0]),
        _classes(sheet, column)[1],
    )
    stays_bad = [name for name in kinds if weather == "mud" or kinds[name] not in FREEZES]
    in_dry = {
        name: figures[name, dry].value for name in hexes if (name, dry) in figures and name in stays_bad
    }

    yield from ((name, max, (name, dry)) for name in stays_bad if weather in ("mud", "snow"))
    yield from ((name, max, (clear, column)) for name in wild)
    on_foot = [each for each in sheet.columns("movement") if _classes(sheet, each) == ("foot", weather)]
    if _classes(sheet, column)[0] in ("tracked", "wheeled", "artillery"):
        yield from ((name, max, (name, each)) for name in wild for each in on_foot[:1] if name != clear)
    for name, other in product(sorted(wild, key=lambda name: in_dry.get(name, inf)), wild):
        if kinds[other] in _EASIER.get(kinds[name], ()) or in_dry.get(other, inf) < in_dry.get(name, 0):
            yield name, max, (other, column)
    for name, other in product((name for name in hexes if name not in wild), wild):
        if kinds[other] == "mountain" or (other != clear and in_dry.get(name, inf) <= in_dry.get(other, 0)):
            yield name, min, (other, column)
    yield from (
        (name, min, (clear, column)) for name, row in sheet.terrains.items() if row["placement"] == "route"
    )


def _tell_apart(sheet: Sheet, figures: Figures) -> None:
    """Two rows that round to the same figures would be one terrain. The later gets the better defence."""
    seen: dict[object, str] = {}
    for name, terrain in sheet.terrains.items():
        while True:
            values = [figures[name, c].value if (name, c) in figures else None for c in sheet.columns()]
            twin = seen.setdefault((terrain["placement"], *values), name)
            if twin == name or (name, _COMBAT) not in figures:
                break
            figures[name, _COMBAT].value += 1
            figures[name, _COMBAT].explanation += f" Raised by 1, or it would be the same as {twin}."


def _set_allowances(sheet: Sheet, medians: Medians) -> None:
    """Without one, a map could show no turns."""
    said = []
    for heading in filter(None, sheet.headings["movement", "unit"]):
        own = [row for row in sheet.tables["units"] if row["unit"] == heading]
        if found := medians.allowance(own[0]["unit_class"]):
            said.append(f"{heading}: {found.explanation}")
            for row in own:
                row["allowance"] = float(max(_rounded(found.value, True), 1))
    if said:
        sheet.facts["assumptions"] = (
            f"Allowances are medians, in hexes of dry clear ground. {'. '.join(said)}."
        )


def _text(sheet: Sheet, name: str, column: Scope, figures: Figures) -> str:
    value = figures[name, column].value
    if column == _COMBAT:
        return f"{value:+} DRM" if value else "NE"
    adds = sheet.terrains[name]["placement"] == "hexside"
    ground = figures.get((sheet.facts["clear_terrain"], column)) if adds else None
    step = value + (ground.value if ground else 0)
    if any(
        row["unit"] == column.unit and (row["allowance"] or inf) < step < inf for row in sheet.tables["units"]
    ):
        return "ALL"
    return "NE" if value <= 0 else f"+{figure(value)}" if adds and value < inf else _cost_text(value)


def _cost_text(value: float) -> str:
    return "P" if value == inf else figure(value)
