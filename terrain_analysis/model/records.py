"""A result's rows as plain dicts, and groups of them."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

import pandas as pd

from terrain_analysis.model.schema import Row

Key = TypeVar("Key", bound=Hashable)


def records(table: pd.DataFrame) -> list[Row]:
    """Plain dicts with None for null, several times faster than ``to_dict``."""
    null: Any = None  # pandas takes None here, though its stubs do not.
    columns = [column.to_numpy(dtype=object, na_value=null) for _, column in table.items()]
    names = list(map(str, table.columns))
    return [dict(zip(names, values, strict=True)) for values in zip(*columns, strict=True)]


def grouped(rows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups: dict[Key, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def by_game(rows: Iterable[Row]) -> dict[str, list[Row]]:
    return grouped(rows, lambda row: str(row["game"]))


def by_terrain(rows: Iterable[Row]) -> dict[tuple[str, str], list[Row]]:
    return grouped(rows, lambda row: (row["game"], row["terrain"]))
