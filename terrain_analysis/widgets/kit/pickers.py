"""Labelled lists of games, units and weathers."""

from collections.abc import Iterable
from typing import Any

from terrain_analysis.analysis.titles import titles
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.rules.combat import attackers, subjects
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.naming import has_unit_columns
from terrain_analysis.widgets.kit.frame import labelled
from terrain_analysis.widgets.kit.lists import PickMany, PickOne

Options = list[tuple[str, Any]]
"""Each choice's label and value."""
SEVERAL = "Ctrl-click or ⌘-click picks several."


def pick_one(label: str, options: Options | None = None) -> Any:
    return labelled(PickOne(description=label, options=options or []))


def pick_many(label: str, *, rows: int = 6) -> Any:
    return labelled(PickMany(description=label, rows=rows))


def offer(picker: Any, options: Options, *, otherwise: Iterable[object] = ()) -> None:
    """Give a picker new options. It keeps its choice if it can, else takes ``otherwise``, else the first."""
    if list(picker.options) == options:
        return
    several = isinstance(picker, PickMany)
    values = [value for _, value in options]
    chosen = (picker.value if several else [picker.value]) if picker.options else []
    kept = [v for v in chosen if v in values] or [v for v in otherwise if v in values] or values[:1]
    # Not in hold_sync: the browser drops its selection with the old options, and must be told it again.
    picker.options = options
    picker.index = tuple(map(values.index, kept)) if several else values.index(kept[0]) if kept else None


def game_options(charts: Charts) -> Options:
    """Labelled as plots name them."""
    return [(title, game) for game, title in titles(charts).items()]


def unit_options(game: Charts) -> Options:
    """One game's units, as ``move_cost`` takes them. None where its figures hold for all."""
    index = game_of(game)
    names = dict.fromkeys(unit["name"] for unit in index.units)
    return [*([] if has_unit_columns(index) else [("any unit", None)]), *((name, name) for name in names)]


def weather_options(game: Charts) -> Options:
    return [(name, name) for name in dict.fromkeys(weather["name"] for weather in game_of(game).weathers)]


def attacker_options(charts: Charts) -> Options:
    """The games' combat columns and the attackers that their cells single out."""
    games = [game_of(charts[game]) for game in charts]
    names = dict.fromkeys(name for game in games for name in (*subjects(game), *attackers(game)) if name)
    return [("ordinary", None), *((name, name) for name in names)]


def picked(picker: Any) -> list[str] | None:
    """What is picked in a list of several. None stands for all, and nothing at all is an error in words."""
    if not picker.value:
        raise ChartError(f"No {picker.description.lower()} are picked. Pick at least one.")
    return None if None in picker.value else list(picker.value)
