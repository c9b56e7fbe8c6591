"""``ta.HexMap``: ground that can be moved over under any game's chart."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from terrain_analysis.maps import mapfile
from terrain_analysis.maps.generator import generate
from terrain_analysis.maps.grid import Grid, Ints
from terrain_analysis.maps.ground import Ground, Layer, checked_level, checked_name
from terrain_analysis.maps.importing import Layout, from_frame, open_map, renamed, with_hexsides
from terrain_analysis.maps.standins import RIVERS, class_of
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.files import as_path
from terrain_analysis.model.names import fold
from terrain_analysis.model.resources import DATA

Hex = str | int
Hexes = Hex | Iterable[Hex]
_BUNDLED = DATA / "maps"


class HexMap:
    """A map. Get one from ``load``, ``from_frame``, ``filled`` or ``generate``. ``with_…`` makes a new one.

    A hex is its number (``"0101"``) or its label. A terrain is a class, or a name that some chart prints.
    """

    def __init__(self, _ground: Ground) -> None:
        self._ground = _ground

    @classmethod
    def filled(
        cls,
        columns: int,
        rows: int,
        terrain: str = "clear",
        *,
        orientation: str = "flat",
        shifted: str = "even",
        name: str | None = None,
    ) -> HexMap:
        """One terrain throughout. Hexes are ``"flat"`` or ``"pointed"`` on top.

        ``shifted`` says which columns stand half a hex lower or, if pointed, which rows stand further right.
        """
        ground = Ground.filled(Grid(columns, rows, orientation, shifted), checked_name(terrain))
        return cls(ground.but(name=_one_line(name)))

    @classmethod
    def generate(
        cls,
        columns: int = 26,
        rows: int = 18,
        *,
        seed: int = 0,
        orientation: str = "flat",
        shifted: str = "even",
        name: str | None = None,
    ) -> HexMap:
        """Invented country: rivers that join and leave the map, and towns linked by roads and bridges."""
        ground = generate(Grid(columns, rows, orientation, shifted), seed)
        return cls(ground if name is None else ground.but(name=_one_line(name)))

    @classmethod
    def load(
        cls,
        source: str | os.PathLike[str] | bytes,
        *,
        names: Mapping[str, str | None] | None = None,
        orientation: str | None = None,
        shifted: str | None = None,
    ) -> HexMap:
        """A map from a file or its bytes, or one of ``HexMap.bundled()`` by name.

        The file is a saved map, a grid of terrain names, a list of hex numbers and terrains, or a Tiled map.
        ``names`` is as in ``with_names``. A grid or list is taken as ``"flat"`` and ``"even"``, unless told.
        """
        layout = Layout(orientation, shifted)
        if isinstance(source, bytes):
            return cls(open_map(source, "The map file", layout)).with_names(names or {})
        if not isinstance(source, str | os.PathLike):
            raise ChartError(f"Expected the path of a map's file, but got {type(source).__name__}.")
        path = _BUNDLED / f"{source}.csv" if source in cls.bundled() else as_path(source, "map.csv")
        try:
            content = path.read_bytes()
        except OSError as error:
            raise ChartError(
                f"Could not open {path}: {error.strerror}. Give a map's file, "
                f"or a bundled map: {', '.join(cls.bundled())}."
            ) from error
        ground = open_map(content, path.name, layout, beside=lambda name: _read_if_there(path.parent / name))
        return cls(ground).with_names(names or {})

    @classmethod
    def from_frame(
        cls,
        frame: pd.DataFrame,
        hexsides: pd.DataFrame | None = None,
        *,
        names: Mapping[str, str | None] | None = None,
        orientation: str | None = None,
        shifted: str | None = None,
        name: str | None = None,
    ) -> HexMap:
        """A map from a table like ``hexes``, with one like ``hexsides``; or from a grid of terrain names."""
        for given in (frame, *([] if hexsides is None else [hexsides])):
            if not isinstance(given, pd.DataFrame):
                raise ChartError(f"Expected a pandas DataFrame, but got {type(given).__name__}.")
        layout = Layout(orientation or frame.attrs.get("orientation"), shifted or frame.attrs.get("shifted"))
        ground = from_frame(frame, layout).but(name=_one_line(name or frame.attrs.get("name")))
        return cls(ground if hexsides is None else with_hexsides(ground, hexsides)).with_names(names or {})

    @staticmethod
    def bundled() -> list[str]:
        return sorted(path.stem for path in _BUNDLED.glob("*.csv"))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the map as CSV. If the save is cut off, what was there before is still whole."""
        mapfile.save(self._ground, as_path(path, "map.csv"))

    @property
    def name(self) -> str:
        return self._ground.name

    @property
    def columns(self) -> int:
        return self._ground.grid.columns

    @property
    def rows(self) -> int:
        return self._ground.grid.rows

    @property
    def orientation(self) -> str:
        return self._ground.grid.orientation

    @property
    def shifted(self) -> str:
        return self._ground.grid.shifted

    @property
    def hexes(self) -> pd.DataFrame:
        """A row for each hex: ``hex``, ``terrain``, ``overlays``, ``elevation`` and ``label``."""
        table = mapfile.hex_table(self._ground)
        table.attrs = {"name": self.name, "orientation": self.orientation, "shifted": self.shifted}
        return table

    @property
    def hexsides(self) -> pd.DataFrame:
        """A row for each hexside that is not bare: ``hex``, ``neighbour``, ``features`` and ``routes``."""
        ground = self._ground
        features, routes = ground.hexsides.texts(), ground.routes.texts()
        at = np.nonzero((features != "") | (routes != ""))
        ends = {"hex": at[0], "neighbour": ground.grid.neighbours[at]}
        numbers = {column: ground.grid.numbers.take(hexes).to_pandas() for column, hexes in ends.items()}
        return pd.DataFrame({**numbers, "features": features[at], "routes": routes[at]})

    def neighbours(self, hex: Hex) -> list[str]:
        grid, index = self._ground.grid, self._ground.index(hex)
        return [grid.number(other) for other in sorted(grid.neighbours[index]) if other != index]

    def with_names(self, names: Mapping[str, str | None]) -> HexMap:
        """Say what names stand for: ``{"gravel": "desert"}``. None takes a name off, or its hexes away."""
        if not isinstance(names, Mapping):
            raise ChartError(f"names takes a dict such as {{'gravel': 'desert'}}, not {names!r}.")
        known = {fold(name): name for name in self._ground.names()}
        for name in names:
            if fold(str(name)) not in known:
                raise no_such("name", name, known.values(), "the map")
        meant = {fold(str(old)): None if new is None else checked_name(new) for old, new in names.items()}
        found = {name: meant[fold(name)] for name in self._ground.names() if fold(name) in meant}
        return HexMap(renamed(self._ground, found)) if found else self

    def with_terrain(self, hexes: Hexes, terrain: str) -> HexMap:
        name = checked_name(terrain)
        return self._but(terrain=self._ground.terrain.changed(self._indices(hexes), lambda _: (name,)))

    def with_overlay(self, hexes: Hexes, overlay: str | None) -> HexMap:
        """Add something that lies on these hexes, such as woods on hills. None takes all overlays off."""
        return self._but(overlays=_added(self._ground.overlays, self._indices(hexes), overlay))

    def with_elevation(self, hexes: Hexes, level: int) -> HexMap:
        elevation = self._ground.elevation.copy()
        elevation[self._indices(hexes)] = checked_level(level)
        return self._but(elevation=elevation)

    def with_label(self, hex: Hex, label: str | None) -> HexMap:
        """Name a place. None takes the name off."""
        labels = {**self._ground.labels, self._ground.index(hex): _one_line(label)}
        return self._but(labels={index: text for index, text in sorted(labels.items()) if text})

    def with_hexside(self, between: Iterable[Hex] | Iterable[Iterable[Hex]], feature: str | None) -> HexMap:
        """Add a river, bridge, wall or the like between a pair of hexes, or several pairs. None clears."""
        given = _listed(between)
        pairs = [given] if given and isinstance(given[0], str | int | np.integer) else given
        ends = [self._indices(pair).tolist() for pair in pairs]
        for pair, found in zip(pairs, ends, strict=True):
            if len(found) != 2:
                raise ChartError(f"A hexside lies between two hexes, as in ('0101', '0102'), not {pair!r}.")
        return self._but(hexsides=_added(self._ground.hexsides, self._sides(ends), feature))

    def with_route(
        self, through: Iterable[Hex], route: str | None = "road", *, bridges: bool = False
    ) -> HexMap:
        """Add a road, track or railway that runs straight from each hex to the next. None takes routes off.

        It crosses a river by a bridge only where the map has one. ``bridges=True`` builds those it needs.
        """
        ground, stops = self._ground, self._indices(through).tolist()
        if len(stops) < 2:
            raise ChartError(f"A route links two hexes or more, as in ['0101', '0501'], not {through!r}.")
        sides = self._sides(link for leg in pairwise(stops) for link in pairwise(ground.grid.line(*leg)))

        def bridged(stack: tuple[str, ...]) -> tuple[str, ...]:
            classes = set(map(class_of, stack))
            return (*stack, "bridge") if classes & set(RIVERS) and "crossing" not in classes else stack

        hexsides = ground.hexsides.changed(sides, bridged) if bridges and route else ground.hexsides
        return self._but(routes=_added(ground.routes, sides, route), hexsides=hexsides)

    def _but(self, **changes: Any) -> HexMap:
        return HexMap(self._ground.but(**changes))

    def _indices(self, hexes: Hexes) -> Ints:
        return np.array([self._ground.index(each) for each in _listed(hexes)], np.intp)

    def _sides(self, pairs: Iterable[Iterable[int]]) -> tuple[Ints, ...]:
        held = [self._ground.grid.holder(*pair) for pair in pairs]
        return tuple(np.array(held, np.intp).reshape(-1, 2).T)

    def __len__(self) -> int:
        return self._ground.grid.count

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HexMap):
            return NotImplemented
        return mapfile.csv_bytes(self._ground) == mapfile.csv_bytes(other._ground)

    def __hash__(self) -> int:
        return hash((self._ground.grid, self.name))

    def __repr__(self) -> str:
        names = ", ".join(self._ground.names())
        title = f" {self.name!r}" if self.name else ""
        return f"<HexMap{title}, {self.columns}×{self.rows} {self.orientation} hexes: {names}>"


def ground_of(map: HexMap | str) -> Ground:
    """The ``map`` argument of a public function: a HexMap, or what ``HexMap.load`` takes."""
    if not isinstance(map, HexMap | str | os.PathLike):
        raise ChartError(f"Expected a HexMap or a bundled map's name first, but got {type(map).__name__}.")
    return (map if isinstance(map, HexMap) else HexMap.load(map))._ground


def _read_if_there(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None


def _one_line(text: object) -> str:
    return " ".join(str(text or "").split())


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _added(layer: Layer, where: Any, name: str | None) -> Layer:
    return layer.changed(where, lambda _: ()) if name is None else layer.adding(where, checked_name(name))
