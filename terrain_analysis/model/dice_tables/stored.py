"""A game's results and weather tables as rows of ``Charts.dice_tables``, and back."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from terrain_analysis.model.charts import Charts, cached, from_tables, rows
from terrain_analysis.model.dice import dice_named
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.table import Column, DiceTable, Entry
from terrain_analysis.model.dice_tables.weather import WeatherTable
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import SCHEMAS, Row, Tables

T = TypeVar("T", bound=DiceTable)


def to_rows(tables: Iterable[DiceTable]) -> list[Row]:
    return [
        {"kind": table.kind, "number": number} | row
        for number, table in enumerate(tables, 1)
        for row in _rows_of(table)
    ]


def _rows_of(table: DiceTable) -> list[Row]:
    found: list[Row] = [
        {"part": "title", "text": table.title},
        {"part": "die", "key": "inferred" if table.die_inferred else "given", "text": table.die},
    ]
    for at, column in enumerate(table.body, 1):
        found += [
            {"part": "heading", "column": at, "key": name, "text": text}
            for name, text in zip(table.heading_rows, column.headings, strict=True)
        ]
        found += [
            {
                "part": "result",
                "column": at,
                "key": entry.rolls,
                "text": entry.outcome,
                "source": entry.source,
            }
            for entry in column.entries
        ]
    found += [{"part": "note", "text": note} for note in table.notes]
    found += [{"part": "remark", "text": remark} for remark in table.remarks]
    if isinstance(table, ResultsTable) and table.chosen_success is not None:
        found += [{"part": "success", "text": text} for text in table.chosen_success or [None]]
    return found


def from_rows(stored: Iterable[Row]) -> list[DiceTable]:
    by_table: dict[tuple[int, str], dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in stored:
        by_table[row["number"], row["kind"]][row["part"]].append(row)
    return [_table_of(kind, parts) for (_, kind), parts in by_table.items()]


def _table_of(kind: str, parts: dict[str, list[Row]]) -> DiceTable:
    body = tuple(
        Column(
            tuple(row["text"] for row in parts["heading"] if row["column"] == at),
            tuple(Entry(r["key"], r["text"], r["source"]) for r in parts["result"] if r["column"] == at),
        )
        for at in dict.fromkeys(row["column"] for row in parts["result"])
    )
    table = (ResultsTable if kind == "results" else WeatherTable)(
        title=parts["title"][0]["text"],
        dice=dice_named(parts["die"][0]["text"]),
        die_inferred=parts["die"][0]["key"] == "inferred",
        heading_rows=tuple(row["key"] for row in parts["heading"] if row["column"] == 1),
        body=body,
        notes=tuple(row["text"] for row in parts["note"]),
        remarks=tuple(row["text"] for row in parts["remark"]),
    )
    if isinstance(table, ResultsTable) and parts["success"]:
        chosen = tuple(row["text"] for row in parts["success"] if row["text"] is not None)
        return replace(table, chosen_success=chosen)
    return table


def own_tables(game: Charts, kind: type[T]) -> list[T]:
    """One game's tables of a kind: ``ResultsTable``, ``WeatherTable``, or ``DiceTable`` for all."""
    every = cached(game, from_rows, lambda: from_rows(rows(game, "dice_tables")))
    return [table for table in every if isinstance(table, kind)]


def attach(tables: Tables, table: DiceTable) -> None:
    """Put a table among a game's rows, in place of those of its kind."""
    others = [each for each in from_rows(tables.get("dice_tables", [])) if each.kind != table.kind]
    tables["dice_tables"] = to_rows([*others, table])


def detach(tables: Tables, kind: str) -> None:
    tables["dice_tables"] = to_rows(t for t in from_rows(tables.get("dice_tables", [])) if t.kind != kind)


def with_table(game: Charts, table: DiceTable) -> Charts:
    tables = {name: rows(game, name) for name in SCHEMAS}
    attach(tables, table)
    return from_tables(next(iter(game)), tables)


def pick(tables: list[T], title: str | int | None, where: str) -> T:
    """One of several tables, by words of its title or by its number from 1."""
    names = [table.title or f"table {number}" for number, table in enumerate(tables, 1)]
    if title is None:
        if len(tables) == 1:
            return tables[0]
        listed = "; ".join(f"{number}: {name}" for number, name in enumerate(names, 1))
        raise ChartError(
            f"{where} has {len(tables)} {tables[0].kind} tables. Pick one by its title or number ({listed})."
        )
    if isinstance(title, int) and 1 <= title <= len(tables):
        return tables[title - 1]
    asked = fold(str(title))
    found = [n for n in names if fold(n) == asked] or [n for n in names if asked in fold(n)]
    if len(found) != 1:
        raise no_such(f"one {tables[0].kind} table called", title, names, where)
    return tables[names.index(found[0])]
