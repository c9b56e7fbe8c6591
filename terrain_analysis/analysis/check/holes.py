"""Cells that are left empty."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from terrain_analysis.analysis.check.finding import Finding, only, some
from terrain_analysis.model.charts import Charts, cached, rows
from terrain_analysis.model.schema import Row
from terrain_analysis.model.vocabulary import unit_classes, weather_class
from terrain_analysis.rules.game import Game, game_of

_MOSTLY = 2 / 3
_MOST_HEADING_WORDS = 3
Column = tuple[str | None, str | None]
"""A unit and a weather."""


def holes(chart: Charts) -> Iterator[Finding]:
    game, unlisted = game_of(chart), []
    for table in game.effects:
        columns = _columns(game, table)
        for terrain, facts in game.terrains.items():
            own = game.rows(table, terrain)
            missing = {
                column: _blank(chart, terrain, table, found)
                for column, found in columns.items()
                if not any(_covers(row, *column) for row in own) and facts["placement"] != "action"
            }
            # Where most of a column is empty, only a cell that is seen to be empty counts; and a terrain
            # with one cost for all units stands in another table than the units' columns.
            apart = any(row["unit"] is None for row in own)
            missing = {
                c: blank
                for c, blank in missing.items()
                if (blank and not (apart and c[0])) or _is_full(game, columns[c])
            }
            if any(missing.values()) or (
                missing and table == "movement" and own and facts["placement"] == "hex"
            ):
                yield _hole(game, table, terrain, list(missing), list(missing.values()))
            elif missing and table == "movement" and not own:
                unlisted.append(terrain)
    if unlisted:
        message = (
            f"The movement table has no row for {some([game.label(name) for name in unlisted])}. "
            "Add what is missing, or use the same names in every table."
        )
        sources = [game.terrains[name]["source"] for name in unlisted]
        yield Finding("hole", "warning", message, sources, only(unlisted))


def empty_columns(chart: Charts) -> Iterator[Finding]:
    """A unit or a weather with a heading and nothing under it, which gives no rows at all."""
    cells = rows(chart, "cells")
    named = {
        row[key] for t in ("movement", "combat") for row in rows(chart, t) for key in ("unit", "weather")
    }
    lines = {(cell["grid"], cell["row"]) for cell in cells if cell["role"] == "terrain"}
    for head in (
        cell for cell in cells if cell["role"] == "header" and cell["text"] and cell["column_span"] == 1
    ):
        unit, weather = (
            _heading_named(head["text"], unit_classes),
            _heading_named(head["text"], weather_class),
        )
        body = (
            [c for c in cells if c["grid"] == head["grid"] and c["row"] > head["row"]]
            if unit or weather
            else []
        )
        under = [c for c in body if (c["grid"], c["row"]) in lines and c["column"] == head["column"]]
        # A heading may stand beside its figures, where it has lost its merge or the header is shifted.
        is_priced = any(word and name and word in name for word in (unit, weather) for name in named)
        if under and not is_priced and not any(cell["text"] for cell in under):
            message = f"The column {head['text']} is empty. Fill it in, or take it out."
            yield Finding(
                "hole", "error", message, [c["source"] for c in under], None, unit or None, weather or None
            )


def _heading_named(text: str, classes: Callable[[str], object]) -> str:
    """The words of a short heading that have a class: Horse, in "Horse MP"."""
    words = text.split()
    return " ".join(filter(classes, words)) if len(words) <= _MOST_HEADING_WORDS else ""


def outside_combat(chart: Charts) -> set[str]:
    """The terrains that the combat table does not list. That is no hole, where an empty cell may be one."""
    game = game_of(chart)
    columns = _filled(game, "combat").values()
    return {
        terrain
        for terrain in game.terrains
        if columns
        and not game.rows("combat", terrain)
        and not any(_blank(chart, terrain, "combat", column) for column in columns)
    }


def _filled(game: Game, table: str) -> dict[Column, dict[str, Row]]:
    filled: dict[Column, dict[str, Row]] = defaultdict(dict)
    for row in (row for terrain in game.terrains for row in game.rows(table, terrain)):
        filled[row["unit"], row["weather"]].setdefault(row["terrain"], row)
    return filled


def _columns(game: Game, table: str) -> dict[Column, dict[str, Row]]:
    """Each column's rows by terrain. A unit or weather that some cells name in passing is no column."""
    filled, sharing = _filled(game, table), defaultdict(set)
    for name in game.effects:
        for row in (row for terrain in game.terrains for row in game.rows(name, terrain)):
            sharing[row["source"]].add((name, row["unit"], row["weather"]))
    if table == "combat":
        return {column: found for column, found in filled.items() if _spells_out(found, game)}
    return {
        column: found
        for column, found in filled.items()
        if _is_full(game, found) or all(len(sharing[row["source"]]) == 1 for row in found.values())
    }


def _is_full(game: Game, column: dict[str, Row]) -> bool:
    return len(column) * 2 >= len(game.terrains)


def _spells_out(column: dict[str, Row], game: Game) -> bool:
    """An empty combat cell means no effect, unless the column says that in words."""
    nothing = any(row["kind"] == "none" or row["value"] == 0 for row in column.values())
    return nothing and len(column) >= _MOSTLY * len(game.terrains)


def _covers(row: Row, unit: str | None, weather: str | None) -> bool:
    return all(
        None in (own, asked) or own == asked
        for own, asked in ((row["unit"], unit), (row["weather"], weather))
    )


def _blank(chart: Charts, terrain: str, table: str, column: dict[str, Row]) -> str | None:
    """The address of the empty cell where the terrain's line crosses the column, whichever way they run."""
    game, at = game_of(chart), cached(chart, _blank, lambda: {c["source"]: c for c in rows(chart, "cells")})
    own = [game.terrains[terrain], *game.rows(table, terrain)]
    for along, across in (("row", "column"), ("column", "row")):
        lines = {(cell["grid"], cell[along]) for row in own if (cell := at.get(row["source"]))}
        others = [cell for row in column.values() if (cell := at.get(row["source"]))]
        crossing = Counter((cell["grid"], cell[across]) for cell in others).most_common(1)
        for cell in at.values():
            on_line = (cell["grid"], cell[along]) in lines
            if on_line and not cell["text"] and crossing and (cell["grid"], cell[across]) == crossing[0][0]:
                return str(cell["source"])
    return None


def _hole(
    game: Game,
    table: str,
    terrain: str,
    missing: list[Column],
    blanks: list[str | None],
) -> Finding:
    names = [" in ".join(filter(None, column)) for column in missing]
    scope = f" for {some(names)}" if all(names) else ""
    what, remedy = (
        ("movement cost", "a cost, P or OT") if table == "movement" else ("combat effect", "one, or NE")
    )
    message = f"{game.label(terrain)} has no {what}{scope}. Write {remedy}."
    # Without it a move cannot be priced. A blank on a feature that has no costs at all may mean "nothing".
    priced = any(row["value"] is not None for row in game.rows(table, terrain))
    grave = table == "movement" and (priced or game.terrains[terrain]["placement"] == "hex")
    sources = blanks if any(blanks) else [game.terrains[terrain]["source"]]
    unit, weather = (only(column[index] for column in missing) for index in (0, 1))
    return Finding("hole", "error" if grave else "warning", message, sources, terrain, unit, weather)
