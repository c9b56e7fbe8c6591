"""What is on a map, as arrays. ``HexMap`` is its public face."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from terrain_analysis.maps.grid import OWN_SIDES, Grid, Ints, Mask, is_whole
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.names import fold

Stack = tuple[str, ...]
"""The names in one hex, or on one hexside."""
SEPARATOR = "|"
LAYERS = ("terrain", "overlays", "hexsides", "routes")
_HIGHEST = 999


@dataclass(frozen=True, eq=False)
class Layer:
    """A stack of names for each hex, or for each of a hex's own sides."""

    stacks: tuple[Stack, ...]
    codes: Ints

    @classmethod
    def of(cls, stack: Stack, *shape: int) -> Layer:
        return cls((stack,), np.zeros(shape, np.int32))

    def at(self, *place: int) -> Stack:
        return self.stacks[int(self.codes[place])]

    def changed(self, where: Any, change: Callable[[Stack], Stack]) -> Layer:
        """A copy, with the stacks at some places changed."""
        known = {stack: code for code, stack in enumerate(self.stacks)}
        recoded = np.arange(len(known), dtype=np.int32)
        for code in np.unique(self.codes[where]):
            names = {fold(name): name for name in reversed(change(self.stacks[code]))}
            recoded[code] = known.setdefault(tuple(names[key] for key in sorted(names)), len(known))
        codes = self.codes.copy()
        codes[where] = recoded[codes[where]]
        return Layer(tuple(known), codes)

    def adding(self, where: Any, *names: str) -> Layer:
        return self.changed(where, lambda stack: (*stack, *names))

    def having(self, wanted: Callable[[str], bool]) -> Mask:
        found: Mask = np.array([any(map(wanted, stack)) for stack in self.stacks])[self.codes]
        return found

    def renamed(self, names: Mapping[str, str | None]) -> Layer:
        """None takes a name off."""
        return self.changed(..., lambda stack: tuple(filter(None, (names.get(each, each) for each in stack))))

    def names(self) -> list[str]:
        """The names in use."""
        used = np.flatnonzero(np.bincount(self.codes.ravel()))
        return list(dict.fromkeys(name for code in used for name in self.stacks[code]))

    def texts(self) -> np.ndarray[Any, Any]:
        return np.array([f" {SEPARATOR} ".join(stack) for stack in self.stacks], object)[self.codes]


class Way(NamedTuple):
    """All that a step meets, in the map's words."""

    terrain: str
    overlays: Stack
    hexside: Stack
    routes: Stack
    rise: int


@dataclass(frozen=True, eq=False)
class Ground:
    grid: Grid
    terrain: Layer
    overlays: Layer
    elevation: Ints
    hexsides: Layer
    routes: Layer
    labels: Mapping[int, str] = field(default_factory=dict)
    name: str = ""

    @classmethod
    def filled(cls, grid: Grid, terrain: str) -> Ground:
        sides = Layer.of((), grid.size, OWN_SIDES)
        level = np.zeros(grid.size, np.int32)
        return cls(grid, Layer.of((terrain,), grid.size), Layer.of((), grid.size), level, sides, sides)

    def but(self, **changes: Any) -> Ground:
        return replace(self, **changes)

    def index(self, asked: object) -> int:
        """A hex by its number or its label."""
        if isinstance(asked, str) and not asked.strip().isdigit():
            found = [index for index, label in self.labels.items() if fold(label) == fold(asked)]
            if len(found) > 1:
                numbers = " and ".join(map(self.grid.number, found))
                raise ChartError(f"Hexes {numbers} are each labelled {asked!r}. Give the number.")
            if found:
                return found[0]
        return self.grid.index(asked)

    def names(self) -> list[str]:
        return list(dict.fromkeys(name for layer in LAYERS for name in getattr(self, layer).names()))

    def called(self, index: int) -> str:
        number = self.grid.number(index)
        return f"{self.labels[index]} ({number})" if index in self.labels else number

    @cached_property
    def ways(self) -> tuple[Ints, list[Way | None]]:
        """The distinct steps, and which of them leaves each hex by each side. None leaves the map."""
        around = self.grid.neighbours
        hexes, entered = _pairs(self.terrain, self.overlays)
        held, crossed = _pairs(self.hexsides, self.routes)
        sides = self.grid.all_round(held)
        span = int(np.ptp(self.elevation))
        key = (hexes * len(crossed) * (2 * span + 1) + self.elevation).take(around)
        sides *= 2 * span + 1
        key += sides
        key += (span - self.elevation).repeat(6).reshape(key.shape)
        key[~self.grid.inner] = -1
        codes, keys = pd.factorize(key.ravel(), size_hint=1024)
        ways: list[Way | None] = []
        for each in keys.tolist():
            rest, rise = divmod(each, 2 * span + 1)
            (terrain, overlays), (side, routes) = entered[rest // len(crossed)], crossed[rest % len(crossed)]
            ways.append(None if each < 0 else Way(terrain[0], overlays, side, routes, rise - span))
        return codes.reshape(around.shape), ways


def _pairs(first: Layer, second: Layer) -> tuple[Ints, list[tuple[Stack, Stack]]]:
    count = len(second.stacks)
    codes, keys = pd.factorize((first.codes.astype(np.int64) * count + second.codes).ravel(), size_hint=1024)
    pairs = [(first.stacks[key // count], second.stacks[key % count]) for key in keys.tolist()]
    return codes.reshape(first.codes.shape), pairs


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip() or SEPARATOR in name:
        raise ChartError(f"A terrain is a class or a printed name, without {SEPARATOR}, not {name!r}.")
    return " ".join(name.split())


def checked_level(level: Any) -> int:
    if not is_whole(level) or abs(level) > _HIGHEST:
        raise ChartError(f"An elevation is a whole number of levels, up to {_HIGHEST}, not {level!r}.")
    return int(level)
