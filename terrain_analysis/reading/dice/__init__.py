"""``ta.results_table`` and ``ta.weather_table``: from a file to a table that is rolled on."""

import warnings
from pathlib import Path
from typing import TypeVar

from terrain_analysis.formats import Region, Source, open_document
from terrain_analysis.formats.document import Document
from terrain_analysis.model.charts import Charts, one_game
from terrain_analysis.model.dice import DIE, Dice, dice_named
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.stored import own_tables, pick, to_rows, with_table
from terrain_analysis.model.dice_tables.table import DiceTable
from terrain_analysis.model.dice_tables.weather import WeatherTable
from terrain_analysis.model.errors import ChartError, ChartWarning
from terrain_analysis.model.schema import Tables
from terrain_analysis.reading.dice.finding import Request, find_tables, may_hold_tables
from terrain_analysis.reading.dice.pages import RANKS

__all__ = ["add_dice_tables", "results_table", "weather_table", "with_tables_beside"]

T = TypeVar("T", bound=DiceTable)
_EXPECTED = {
    "results": "a row or column of die rolls, headings such as 1:1 and 2:1, and a result in each cell",
    "weather": "die rolls with a weather for each, or a heading for each weather with its rolls under it",
}


def results_table(
    source: Source | Charts | None = None,
    *,
    text: str | None = None,
    die: str | None = None,
    title: str | int | None = None,
    rolls: str | None = None,
    page: int | None = None,
    region: Region | None = None,
) -> ResultsTable:
    """Read a Combat Results Table from any file that ``ta.read`` takes, or give a game's own.

    ``die`` is 1d6, 2d6, 1d10, d10(0-9), d66, d100 or the like; left out, it is inferred and flagged.
    ``title`` picks one of several tables. ``rolls`` is ``"down"`` or ``"across"``, where that is in doubt.
    ``page`` and ``region`` are as in ``ta.read``.
    """
    return _table(ResultsTable, source, text, die, title, rolls, page, region)


def weather_table(
    source: Source | Charts | None = None,
    *,
    text: str | None = None,
    die: str | None = None,
    title: str | int | None = None,
    rolls: str | None = None,
    page: int | None = None,
    region: Region | None = None,
) -> WeatherTable:
    """Read a weather table, or give a game's own. The arguments are those of ``ta.results_table``."""
    return _table(WeatherTable, source, text, die, title, rolls, page, region)


def _table(
    kind: type[T],
    source: Source | Charts | None,
    text: str | None,
    die: str | None,
    title: str | int | None,
    rolls: str | None,
    page: int | None,
    region: Region | None,
) -> T:
    if isinstance(source, Charts):
        game = one_game(source)
        if not (own := own_tables(game, kind)):
            raise ChartError(f"{next(iter(game))} has no {kind.kind} table of its own.")
        if die is not None:
            raise ChartError("A game's own table has its die already. Leave die= out.")
        return pick(own, title, next(iter(game)))
    if rolls not in (None, "down", "across"):
        raise ChartError(f"rolls= is 'down' or 'across', and not {rolls!r}.")
    request = Request(
        dice=None if die is None else dice_named(die), rolls=rolls, every=isinstance(title, str)
    )
    document = open_document(source, text=text, page=page, region=region, rank=RANKS[kind.kind])
    table = pick(_found(document, kind, request), title, document.name)
    if faults := [finding.message for finding in table.finding_list if finding.severity == "error"]:
        warnings.warn(f"{document.name}: {' '.join(faults[:3])} See .findings.", ChartWarning, stacklevel=3)
    return table


def _found(document: Document, kind: type[T], request: Request) -> list[T]:
    try:
        tables = find_tables(document, kind, request)
    except ChartError as error:
        raise ChartError(f"{document.name}: {error}") from None
    if not tables:
        raise ChartError(f"{document.name}: no {kind.kind} table was found. One has {_EXPECTED[kind.kind]}.")
    return tables


def add_dice_tables(document: Document, tables: Tables) -> None:
    """Give a game the results and weather tables that stand in its chart's own file."""
    if not may_hold_tables(document):
        return
    request = Request(game_dice=_game_dice(tables), among_others=True)
    found: list[DiceTable] = []
    for kind in (ResultsTable, WeatherTable):
        try:
            found += find_tables(document, kind, request)
        except ChartError:
            continue  # In doubt which way it runs, it stays a side table. Reading it by itself says why.
    tables["dice_tables"] = to_rows(found)
    tables["findings"] += [
        {
            "table": "dice_tables",
            **finding._asdict(),
            "severity": "note" if finding.severity != "error" else "warning",
        }
        for table in found
        for finding in table.finding_list
    ]


def with_tables_beside(game: Charts, chart: Path) -> Charts:
    """A bundled game with the results.tsv and weather.tsv that stand beside its chart."""
    for name, read in (("results.tsv", results_table), ("weather.tsv", weather_table)):
        if chart.with_name(name).exists():
            game = with_table(game, read(chart.with_name(name)))
    return game


def _game_dice(tables: Tables) -> Dice | None:
    name = tables["games"][0].get("die") if tables["games"] else None
    return dice_named(name) if name and DIE.fullmatch(name) else None
