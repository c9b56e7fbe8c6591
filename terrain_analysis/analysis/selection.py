"""Which rows of a comparison some terrain, unit and weather words ask for."""

from collections.abc import Callable, Container
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from terrain_analysis.analysis.columns import CLASSES, classes_meant
from terrain_analysis.analysis.columns import as_class as as_class
from terrain_analysis.analysis.titles import titles
from terrain_analysis.model.charts import Charts, cached
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.schema import TERRAIN_CLASSES, Row
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import (
    Names,
    condition_named,
    find_conditions,
    heading_rows,
    terrains_called,
    words,
)
from terrain_analysis.rules.receipt import Defense, Move

_TEXT = pd.Series([""]).dtype  # object before pandas 3, str since
Mask = NDArray[np.bool_]


def games(charts: Charts) -> list[Game]:
    return cached(charts, games, lambda: [game_of(charts[game]) for game in charts])


def frame(rows: list[Row], columns: dict[str, type]) -> pd.DataFrame:
    """A DataFrame whose types do not depend on what happens to be in it."""
    return pd.DataFrame(
        {
            name: pd.Series([row[name] for row in rows], dtype=_TEXT if kind is str else kind)
            for name, kind in columns.items()
        }
    )


def receipt_row(terrain: Row, answer: Move | Defense, figures: tuple[str, ...], notes: list[str]) -> Row:
    """What both comparisons say of one terrain."""
    own = next(step for step in answer.steps if step.terrain == terrain["terrain"])
    doubts = [step.doubt for step in answer.steps if step.doubt]
    if answer.outcome == "unknown" and own.remark:
        doubts.append(f"{own.label}: {own.remark}.")
    row = {
        "game": terrain["game"],
        "terrain": terrain["terrain"],
        "terrain_class": terrain["terrain_class"],
        "label": terrain["label"],
        "placement": terrain["placement"],
        "unit": answer.unit,
        "weather": answer.weather,
        "outcome": answer.outcome,
        "status": answer.status,
        "reason": answer.reason,
        "effects": "; ".join(answer.effects) or None,
        "note": " ".join(dict.fromkeys([*notes, *doubts])) or None,
        "raw": own.raw,
        "source": own.source,
    }
    for key in figures:
        row[key] = None if (value := getattr(answer, key)) is None else float(value)
    return row


def checked_words(charts: Charts, what: str, asked: Names) -> tuple[str, ...]:
    """The words of a ``unit`` or ``weather`` argument. A name need only be in one of the games."""
    found = tuple(words(asked, what))
    for word in found:
        if not classes_meant(what, word):
            tables = [game.units if what == "unit" else game.weathers for game in games(charts)]
            if not any(heading_rows(rows, what, word) for rows in tables):
                names = [row["name"] for rows in tables for row in rows]
                raise no_such(what, word, [*CLASSES[what], *names], "these games")
    return found


def checked_flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ChartError(f"{name} is True or False, not {value!r}.")
    return bool(value)


def checked_conditions(charts: Charts, when: Names) -> tuple[str, ...]:
    found = tuple(words(when, "when"))
    for word in found:
        if not any(condition_named(game, word) for game in games(charts)):
            names = [row["condition"] for game in games(charts) for row in game.conditions.values()]
            raise no_such("condition", word, names, "these games")
    return found


def conditions_in(game: Game, when: tuple[str, ...]) -> frozenset[str]:
    """The conditions that hold in one game, of those named for several."""
    return find_conditions(game, [word for word in when if condition_named(game, word)])


def terrains_meant(charts: Charts, word: str) -> set[tuple[str, str]]:
    """The (game, terrain) pairs that a word selects: a whole class, or else a name wherever it is printed."""
    if kind := as_class("terrain", word):
        return {
            (g.id, name)
            for g in games(charts)
            for name, row in g.terrains.items()
            if row["terrain_class"] == kind
        }
    if found := {(game.id, name) for game in games(charts) for name in terrains_called(game, word)}:
        return found
    names = [game.label(name) for game in games(charts) for name in game.terrains]
    raise no_such("terrain", word, [*TERRAIN_CLASSES, *names], "these games")


@dataclass(frozen=True)
class Comparison:
    """A full result, with its key columns as codes so that a filter on it is quick."""

    charts: Charts
    table: pd.DataFrame
    codes: dict[str, tuple[NDArray[np.intp], list[object]]]

    @classmethod
    def of(cls, charts: Charts, rows: list[Row], columns: dict[str, type]) -> "Comparison":
        keys: dict[str, Callable[[Row], object]] = {
            "terrain_name": lambda row: (row["game"], row["terrain"]),
            "terrain": lambda row: row["terrain_class"],
            "unit": lambda row: row.get("unit_class"),
            "weather": lambda row: row["weather_class"],
        }
        codes = {}
        for name, key in keys.items():
            seen: dict[object, int] = {}
            codes[name] = (
                np.array([seen.setdefault(key(row), len(seen)) for row in rows], dtype=np.intp),
                list(seen),
            )
        return cls(charts, frame(rows, columns), codes)

    def where(self, terrain: Names, **classes: tuple[str, ...]) -> pd.DataFrame:
        """A copy of the rows for these terrain words, and these classes of unit or weather."""
        keep = np.ones(len(self.table), dtype=bool)
        if asked := words(terrain, "terrain"):
            keep &= np.logical_or.reduce([self._terrain(word) for word in asked])
        for what, named in classes.items():
            if named:
                keep &= self._among(what, {as_class(what, word) for word in named})
        found = self.table.take(np.flatnonzero(keep))
        found.index = pd.RangeIndex(len(found))
        found.attrs["titles"] = titles(self.charts)
        return found

    def _terrain(self, word: str) -> Mask:
        if kind := as_class("terrain", word):
            return self._among("terrain", {kind})
        return self._among(
            "terrain_name", cached(self.charts, ("terrain", word), lambda: terrains_meant(self.charts, word))
        )

    def _among(self, key: str, wanted: Container[object]) -> Mask:
        codes, values = self.codes[key]
        return np.array([value in wanted for value in values], dtype=bool)[codes]
