"""``ta.class_table``: one row for each class of terrain, aligned across games."""

import pandas as pd

from terrain_analysis.analysis.columns import as_class
from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.analysis.selection import checked_flag, games
from terrain_analysis.analysis.titles import titles
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.errors import no_such
from terrain_analysis.model.figures import figure
from terrain_analysis.model.names import alternatives, bare, fold
from terrain_analysis.model.records import grouped, records
from terrain_analysis.model.schema import TERRAIN_CLASSES, Row
from terrain_analysis.model.vocabulary import weather_class
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import Names, words

_VALUES = ("cost", "vs_dry_clear", "vs_clear")
_HEXSIDES = ("stream", "river", "major_river", "slope", "wall", "crossing")
_WINTRY = ("frost", "snow")
_NO_ANSWER = {"not_applicable": "n/a", "unreadable": "?"}


def class_table(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    every_column: bool = False,
    value: str = "cost",
    tidy: bool = False,
) -> pd.DataFrame:
    """A row for each terrain class, and a column for each game, unit and weather, as a chart would print it.

    One terrain stands for each class in each game, in every weather. ``value`` is ``"cost"``,
    ``"vs_dry_clear"`` or ``"vs_clear"``. Without ``unit``, each game has its first: foot, if it has any.
    ``tidy`` gives the rows of ``compare_movement`` that the cells come from.
    """
    charts = as_charts(charts)
    if not isinstance(value, str) or value not in _VALUES:
        raise no_such("value", value, _VALUES)
    terrains, units = words(terrain, "terrain"), words(unit, "unit")
    table = compare_movement(
        charts, terrain=terrains, unit=units, weather=weather, when=when, every_column=every_column
    )
    index = {game.id: game for game in games(charts)}
    keys = list(zip(*(table[name].tolist() for name in ("game", "terrain_class", "terrain")), strict=True))
    candidates = grouped(({"key": key} for key in dict.fromkeys(keys)), lambda each: each["key"][:2])
    by_name = any(not as_class("terrain", word) for word in terrains)
    kept = set()
    for (game, kind), own in candidates.items():
        found = plainest(index[game], [each["key"][2] for each in own], any_will_do=by_name)
        if found and (terrains or kind != "other"):
            kept.add((game, kind, found))
    table = table[pd.Series([key in kept for key in keys], dtype=bool)]
    if not (units or every_column):
        table = table[table["unit_class"] == table.groupby("game")["unit_class"].transform("first")]
    table = table.reset_index(drop=True)
    return table if checked_flag("tidy", tidy) else _side_by_side(records(table), titles(charts), value)


def plainest(game: Game, names: list[str], *, any_will_do: bool = False) -> str | None:
    """The terrain that stands for others of its class: an ordinary one, by the class's name, printed first.

    A row for one season, such as Frozen Lake, stands for no class, and nor does a change of facing.
    """

    def oddness(name: str) -> tuple[int, ...]:
        row = game.terrains[name]
        kind, label = row["terrain_class"], game.label(name)
        name_of_class = fold(kind).removesuffix("s")
        called = {fold(part).removesuffix("s") for part in alternatives(bare(label))}
        priced = any(
            effect["kind"] not in ("text", "unknown", "not_applicable")
            for effect in game.rows("movement", name)
        )
        return (
            name != game.facts["clear_terrain"]
            and (row["placement"] == "action" or weather_class(label) in _WINTRY),
            name != game.facts["clear_terrain"],
            not priced,
            (row["placement"] == "hexside") != (kind in _HEXSIDES),
            name_of_class not in called,
            # Lake is plainer than Filling Reservoir, but Motorway is not plainer than Main Road.
            0
            if any(name_of_class in part for part in called)
            else min(len(part.split()) for part in called or [""]),
        )

    for name in names:
        if (plainest, name) not in game.memo:
            game.memo[plainest, name] = oddness(name)
    best = min(names, key=lambda name: game.memo[plainest, name])
    return best if any_will_do or not game.memo[plainest, best][0] else None


def _side_by_side(rows: list[Row], named: dict[str, str], value: str) -> pd.DataFrame:
    def heading(row: Row) -> tuple[str, str, str]:
        return named[row["game"]], row["unit"] or "all units", row["weather"] or row["weather_class"]

    columns = {
        name: {row["terrain_class"]: _cell(row, value) for row in own}
        for name, own in grouped(rows, heading).items()
    }
    kinds = [kind for kind in TERRAIN_CLASSES if any(kind in cells for cells in columns.values())]
    return pd.DataFrame(
        [[cells.get(kind, "") for cells in columns.values()] for kind in kinds],
        index=pd.Index(kinds, name="terrain_class"),
        columns=pd.MultiIndex.from_tuples(list(columns), names=["game", "unit", "weather"]),
    )


def _cell(row: Row, value: str) -> str:
    if row["outcome"] == "unknown":
        return _NO_ANSWER.get(row["reason"], "n/s")
    if row["outcome"] == "prohibited":
        said = "P"
    elif row["cost"] is None:
        said = "ALL" if (row["allowance_share"] or 1) == 1 else f"{figure(row['allowance_share'])} ALL"
    else:
        said = "—" if row[value] is None else figure(_rounded(row[value]))
    return f"{said}?" if row["status"] == "inferred" else said


def _rounded(ratio: float) -> float:
    return ratio if "." not in figure(ratio) else round(ratio, 2)
