"""Charts: the tables of one or more games."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from terrain_analysis.model import store
from terrain_analysis.model.errors import ChartError, ChartWarning, no_such
from terrain_analysis.model.files import as_path
from terrain_analysis.model.resources import DATA, LIBRARY_FOLDER
from terrain_analysis.model.schema import SCHEMAS, Row, Tables, to_arrow
from terrain_analysis.model.summary import summary_html, summary_text

T = TypeVar("T")
_FOLDER = "my-charts"


class _Table:
    """Hands out a table as a DataFrame of the caller's own."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, charts: Charts | None, owner: type) -> pd.DataFrame:
        if charts is None:
            return self  # type: ignore[return-value]
        frame: pd.DataFrame = cached(charts, self, lambda: arrow_table(charts, self._name).to_pandas())
        return frame.copy()

    def __set__(self, charts: Charts, value: object) -> None:
        raise AttributeError("Charts never change in place. Use ta.draft to edit a chart.")


class Charts:
    """The tables of one or more games. Get one from ``ta.load`` or ``ta.read``; it never changes.

    ``charts["asl"]`` picks a game, ``charts[["asl", "barbarossa"]]`` several, ``a + b`` joins two sets,
    and iterating gives the game ids.
    """

    games = _Table()
    terrains = _Table()
    units = _Table()
    weathers = _Table()
    conditions = _Table()
    movement = _Table()
    combat = _Table()
    rules = _Table()
    cells = _Table()
    properties = _Table()
    notes = _Table()
    sentences = _Table()
    side_tables = _Table()
    dice_tables = _Table()
    findings = _Table()

    def __init__(self, _ids: Iterable[str], _table: Callable[[str], pa.Table]) -> None:
        self._ids = dict.fromkeys(_ids)
        self._table = _table
        self._cache: dict[Hashable, Any] = {}

    @cached_property
    def _games(self) -> dict[str, Charts]:
        if len(self) == 1:
            return dict.fromkeys(self, self)
        return {game: Charts([game], self._slicer(game)) for game in self}

    def _slicer(self, game: str) -> Callable[[str], pa.Table]:
        def table(name: str) -> pa.Table:
            whole = arrow_table(self, name)
            runs = cached(self, ("runs", name), lambda: _runs(whole))
            return pa.concat_tables([whole.slice(*run) for run in runs.get(game, [(0, 0)])])

        return table

    def __getitem__(self, games: str | Iterable[str]) -> Charts:
        if isinstance(games, str) or not isinstance(games, Iterable):
            return self._games[self._id(games)]
        return join(self._games[game] for game in dict.fromkeys(map(self._id, games)))

    def _id(self, asked: object) -> str:
        if isinstance(asked, str) and asked in self._ids:
            return asked
        for game in self:
            if game.casefold() == str(asked).casefold():
                return game
        raise no_such("game", asked, self)

    def __add__(self, other: Charts) -> Charts:
        if not isinstance(other, Charts):
            raise ChartError(
                f"Only Charts can be added to Charts, not {type(other).__name__}. "
                "Get them from ta.read() or ta.load()."
            )
        return join([self, other])

    def __radd__(self, other: int) -> Charts:
        # sum() starts from 0.
        return self if type(other) is int and other == 0 else self + cast(Charts, other)

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def __contains__(self, game: object) -> bool:
        return game in self._ids

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Charts):
            return NotImplemented
        return all(arrow_table(self, name).equals(arrow_table(other, name)) for name in SCHEMAS)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_arrow, (_arrow_tables(self),)

    def __repr__(self) -> str:
        return summary_text(self._table_by_name)

    def _repr_html_(self) -> str:
        return summary_html(self._table_by_name)

    def _table_by_name(self, name: str) -> pa.Table:
        return arrow_table(self, name)

    def save(self, folder: str | os.PathLike[str], *, add: bool = False) -> None:
        """Write the tables as Parquet, so that the folder holds exactly these games.

        With ``add``, the folder's other games stay. ``ta.restore`` brings back what a save dropped or
        replaced. If the save is cut off, what was there before still loads.
        """
        path = as_path(folder, _FOLDER)
        with store.locked(path):
            dropped = rewrite(path, merged(saved_games(path), self) if add else self)
        if dropped:
            warnings.warn(
                f"Saving to {path} dropped {', '.join(dropped)}. ta.restore({str(path)!r}) brings "
                f"{'it' if len(dropped) == 1 else 'them'} back. To keep a folder's games, give add=True.",
                ChartWarning,
                stacklevel=2,
            )


Games = Charts | str | Iterable[Charts | str]
"""The ``charts`` argument of a public function: Charts, a bundled game's id, or a list of either."""


def load(folder: str | os.PathLike[str] | None = None) -> Charts:
    """The bundled games, or those that ``Charts.save`` wrote to ``folder``."""
    return _from_arrow(store.read_folder(DATA / "parquet" if folder is None else as_path(folder, _FOLDER)))


# The rest is for the other packages, and is not public.


def saved_games(folder: Path) -> Charts:
    """The games in a folder, which may not exist yet. Damaged tables are an error, and never an empty set."""
    return load(folder) if store.has_tables(folder) else join([])


def merged(saved: Charts, new: Charts) -> Charts:
    """The saved games in their order, with the new ones in place of their namesakes or after them."""
    return join((new if game in new else saved)[game] for game in dict.fromkeys([*saved, *new]))


def rewrite(folder: Path, charts: Charts) -> list[str]:
    """Make a locked folder hold these games, keep those that this displaces, and name the dropped ones."""
    try:
        before = saved_games(folder)
    except ChartError:
        store.keep_damaged_tables(folder)
        before = join([])
    if displaced := [game for game in before if game not in charts or before[game] != charts[game]]:
        store.keep_earlier_games(folder, _arrow_tables(before[displaced]))
    store.replace_tables(folder, _arrow_tables(charts))
    return [game for game in before if game not in charts]


def _arrow_tables(charts: Charts) -> dict[str, pa.Table]:
    return {name: arrow_table(charts, name) for name in SCHEMAS}


def from_tables(game: str, tables: Tables) -> Charts:
    """One game, from rows that the caller will not change afterwards."""
    return _from_arrow({name: to_arrow(name, game, tables.get(name, [])) for name in SCHEMAS})


def join(sets: Iterable[Charts]) -> Charts:
    """All the games of several Charts. Each game keeps the results that it has cached."""
    games: dict[str, Charts] = {}
    for charts in sets:
        if twice := games.keys() & charts._games.keys():
            raise ChartError(
                f"The game id {min(twice)!r} is there twice. Read one of them with another name=."
            )
        games |= charts._games

    def table(name: str) -> pa.Table:
        parts = [arrow_table(game, name) for game in games.values()]
        return pa.concat_tables(parts).combine_chunks() if parts else SCHEMAS[name].empty_table()

    joined = Charts(games, table)
    joined._games = games
    return joined


def arrow_table(charts: Charts, name: str) -> pa.Table:
    return cached(charts, ("arrow", name), lambda: charts._table(name))


def rows(charts: Charts, name: str) -> list[Row]:
    """A table as plain dicts, with None for null."""
    return list(arrow_table(charts, name).to_pylist())


def cached(charts: Charts, key: Hashable, build: Callable[[], T]) -> T:
    """Work something out once for these Charts, which is safe because they never change."""
    if key not in charts._cache:
        charts._cache[key] = build()
    found: T = charts._cache[key]
    return found


def as_charts(charts: object) -> Charts:
    """A ``Games`` argument as Charts."""
    if isinstance(charts, Iterable) and not isinstance(charts, Charts | str | bytes | pd.DataFrame):
        return join(dict.fromkeys(map(_named, charts)))
    return _named(charts)


def _named(charts: object) -> Charts:
    if isinstance(charts, Charts):
        return charts
    if not isinstance(charts, str):
        raise ChartError(
            "Expected Charts, from ta.load() or ta.read(), or a bundled game's id, "
            f"but got {type(charts).__name__}."
        )
    bundled = bundled_charts() if charts.casefold() in bundled_charts() else library_charts()
    try:
        return bundled[charts]
    except ChartError as error:
        raise ChartError(f"{error} For a chart of your own, give what ta.read() returns.") from None


@cache
def bundled_charts() -> Charts:
    """One copy for all that name or consult a bundled game, so that they share its cached results."""
    return load()


@cache
def library_charts() -> Charts:
    """Every bundled game, in one copy for the same reason."""
    return load(DATA / "parquet" / LIBRARY_FOLDER)


def one_game(game: Charts | str) -> Charts:
    """The ``game`` argument of a public function: Charts with one game, or a bundled game's id."""
    charts = as_charts(game)
    if len(charts) != 1:
        example = next(iter(charts), "barbarossa")
        raise ChartError(f"Expected one game, but got {len(charts)}. Pick one, as in charts[{example!r}].")
    return charts


def _from_arrow(tables: Mapping[str, pa.Table]) -> Charts:
    return Charts(tables["games"]["game"].to_pylist(), tables.__getitem__)


def _runs(table: pa.Table) -> dict[str, list[tuple[int, int]]]:
    """Where each game's rows start and how many they are. One pass, however many games there are."""
    encoded = pc.run_end_encode(table["game"].combine_chunks())
    runs: dict[str, list[tuple[int, int]]] = {}
    start = 0
    for game, end in zip(encoded.values.to_pylist(), encoded.run_ends.to_pylist(), strict=True):
        runs.setdefault(game, []).append((start, end - start))
        start = end
    return runs
