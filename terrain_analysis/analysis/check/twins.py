"""Terrains that play alike, or that one cell keeps apart."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from terrain_analysis.analysis.check.finding import Finding, some
from terrain_analysis.analysis.steps import MEANING, step, units_of, weathers_of
from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import Game, game_of

_NO_EFFECT_ON_PLAY = re.compile(r"^(rule|ref|id|example|symbol|icon|image|sprite|colou?r|page)|\bart\b")
_NO_FIGURE = {"prohibited", "other_terrain", "none", "not_applicable", "same_as", "text"}
_FEWEST_AGREEING = 3
Place = tuple[str, str | None, str | None]
"""A table with a unit and a weather, or "property" with its name."""


@dataclass
class _Terrain:
    name: str
    meanings: dict[Place, frozenset[object]]
    cells: dict[Place, Row]

    @property
    def sources(self) -> list[str]:
        return list(
            dict.fromkeys(row["source"] for place, row in self.cells.items() if place[0] != "property")
        )


def twins(chart: Charts) -> Iterator[Finding]:
    game = game_of(chart)
    properties = defaultdict(list)
    for row in rows(chart, "properties"):
        if not _NO_EFFECT_ON_PLAY.search(fold(row["property"])):
            properties[row["terrain"]].append(row)
    # Only like is set against like: a city and a motorway may cost the same and are not one terrain.
    kinds: dict[object, dict[object, list[_Terrain]]] = defaultdict(lambda: defaultdict(list))
    for name, row in game.terrains.items():
        if row["placement"] != "action" and _has_figures(game, name):
            terrain = _terrain(game, name, properties[name])
            kind = (row["placement"].replace("overlay", "hex"), frozenset(listed(row["marks"])))
            kinds[kind][frozenset(terrain.meanings.items())].append(terrain)
    for groups in kinds.values():
        for group in groups.values():
            yield from _the_same(game, group)
        yield from _one_cell_apart(game, [group[0] for group in groups.values()])


def _has_figures(game: Game, name: str) -> bool:
    """Seas and glaciers, or borders and ports, are alike of necessity, and so are rows with half missing."""
    aloft = {row["unit"] for row in game.units if row["unit_class"] == "air"}
    kinds = {
        row["kind"] for table in game.effects for row in game.rows(table, name) if row["unit"] not in aloft
    }
    whole = bool(game.rows("movement", name)) or not game.effects["movement"]
    return whole and "unknown" not in kinds and not kinds <= _NO_FIGURE


def _terrain(game: Game, name: str, properties: list[Row]) -> _Terrain:
    meanings: dict[Place, set[object]] = defaultdict(set)
    cells: dict[Place, Row] = {}
    for table in game.effects:
        for row in game.rows(table, name):
            cells.setdefault(place := (table, row["unit"], row["weather"]), row)
            nothing = row["kind"] in ("drm", "shift") and not row["value"]
            row = row | {"kind": "none", "value": None} if nothing else row
            meanings[place].add(tuple(row[key] for key in MEANING))
    for row in properties:
        cells[place := ("property", row["property"], None)] = row | {"raw": row["value"]}
        meanings[place].add(fold(row["value"]))
    return _Terrain(name, {place: frozenset(found) for place, found in meanings.items()}, cells)


def _the_same(game: Game, group: list[_Terrain]) -> Iterator[Finding]:
    # Names that share their cells are one row of the chart already.
    group = list({tuple(terrain.sources): terrain for terrain in reversed(group)}.values())[::-1]
    alike: dict[object, list[_Terrain]] = defaultdict(list)
    for terrain in group if len(group) > 1 else ():
        # A profile's rule may tell apart what the cells do not.
        moves = [step(game, terrain.name, u, w) for u in units_of(game) for w in weathers_of(game)]
        alike[tuple((move.outcome, move.cost, move.effects) for move in moves)].append(terrain)
    for same in alike.values():
        if len(same) > 1:
            message = (
                f"{some([game.label(terrain.name) for terrain in same])} are the same in every effect on "
                "the chart. Give them one row, or something that tells them apart."
            )
            sources = [source for terrain in same for source in terrain.sources]
            yield Finding("same_terrain", "warning", message, sources, same[0].name)


def _one_cell_apart(game: Game, terrains: list[_Terrain]) -> Iterator[Finding]:
    told: set[str] = set()
    for first, second in combinations(terrains, 2):
        if second.name in told or first.meanings.keys() != second.meanings.keys():
            continue
        places = [place for place, meaning in first.meanings.items() if second.meanings[place] != meaning]
        cells = {(first.cells[place]["source"], second.cells[place]["source"]) for place in places}
        if len(cells) > 1 or not _is_slight(game, first, second, places[0]):
            continue
        told.add(second.name)
        table, unit, weather = places[0]
        column = ", ".join(filter(None, (table if table != "property" else "", unit, weather)))
        one, other = (" ".join(terrain.cells[places[0]]["raw"].split()) for terrain in (first, second))
        message = (
            f"Only one cell keeps {game.label(first.name)} and {game.label(second.name)} apart ({column}): "
            f"“{one}” against “{other}”. Ask whether that is worth a row."
        )
        unit, weather = (unit, weather) if table != "property" and len(places) == 1 else (None, None)
        yield Finding("nearly_same_terrain", "note", message, cells.pop(), second.name, unit, weather)


def _is_slight(game: Game, first: _Terrain, second: _Terrain, place: Place) -> bool:
    """On a narrow chart one cell is much of a row, and terrains differ by no more as a matter of course."""
    if first.cells[place]["source"] == second.cells[place]["source"]:
        return False
    agreeing = len(first.sources) - (place[0] != "property")
    classes = {game.terrains[terrain.name]["terrain_class"] for terrain in (first, second)}
    kin = (len(classes) == 1 and classes != {"other"}) or classes == {"woods", "forest"}
    return agreeing >= _FEWEST_AGREEING - kin
