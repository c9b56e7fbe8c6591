"""The geometry of a sheet of hexes. A hex is an index that runs down each column in turn."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from terrain_analysis.model.errors import ChartError, no_such

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

OWN_SIDES = 3
"""A hex holds its first three sides. Side ``d + 3`` is its neighbour's side ``d``."""
HALF_HEIGHT = 3**0.5 / 2
"""From a hex's centre to a side, where 1 reaches a corner."""
_COMPASS = {"flat": ("NE", "SE", "S", "SW", "NW", "N"), "pointed": ("SW", "SE", "E", "NE", "NW", "W")}
# Across the files of hexes, and along them in half hexes. A pointed map is a flat one, transposed.
_STEPS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))
_LONGEST_SIDE, _MOST_HEXES = 9999, 4_000_000


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


@dataclass(frozen=True)
class Grid:
    columns: int
    rows: int
    orientation: str = "flat"
    shifted: str = "even"
    """The columns that stand half a hex lower or, on a pointed map, the rows that stand further right."""
    first_column: int = 1
    first_row: int = 1
    holes: frozenset[int] = frozenset()
    """The places of the sheet that have no hex. Arrays keep a place for them."""

    def __post_init__(self) -> None:
        for what, count in (("columns", self.columns), ("rows", self.rows)):
            if not is_whole(count) or not 1 <= count <= _LONGEST_SIDE:
                raise ChartError(f"A map has from 1 to {_LONGEST_SIDE} {what}, not {count!r}.")
        for what, first, count in (
            ("column", self.first_column, self.columns),
            ("row", self.first_row, self.rows),
        ):
            if not is_whole(first) or not 0 <= first <= _LONGEST_SIDE + 1 - count:
                raise ChartError(
                    f"A map's first {what} cannot be {first!r}. They run from 0 to {_LONGEST_SIDE}."
                )
        if self.size > _MOST_HEXES:
            raise ChartError(f"A map has at most {_MOST_HEXES:,} hexes, not {self.size:,}.")
        if self.orientation not in tuple(_COMPASS):
            raise no_such("orientation", self.orientation, _COMPASS)
        if self.shifted not in ("even", "odd"):
            raise ChartError(f"shifted is 'even' or 'odd', not {self.shifted!r}.")

    @property
    def size(self) -> int:
        return int(self.columns) * int(self.rows)

    @property
    def count(self) -> int:
        """How many hexes there are."""
        return self.size - len(self.holes)

    @cached_property
    def present(self) -> Mask:
        found = np.ones(self.size, bool)
        found[list(self.holes)] = False
        return found

    @property
    def digits(self) -> int:
        return max(2, len(str(max(self.first_column + self.columns, self.first_row + self.rows) - 1)))

    @property
    def compass(self) -> tuple[str, ...]:
        return _COMPASS[self.orientation]

    def number(self, index: int) -> str:
        column, row = divmod(int(index), self.rows)
        return f"{column + self.first_column:0{self.digits}}{row + self.first_row:0{self.digits}}"

    @cached_property
    def numbers(self) -> pa.Array:
        """Every hex's number, made without a Python string for each."""
        columns, rows = (
            np.char.zfill(np.arange(first, first + count).astype("S"), self.digits).astype(f"S{self.digits}")
            for first, count in ((self.first_column, self.columns), (self.first_row, self.rows))
        )
        text = np.stack([columns.repeat(self.rows), np.tile(rows, self.columns)], axis=1)
        starts = np.arange(self.size + 1, dtype=np.int32) * np.int32(2 * self.digits)
        return pa.StringArray.from_buffers(self.size, pa.py_buffer(starts), pa.py_buffer(text.tobytes()))

    def index(self, number: object) -> int:
        """The hex with that number. A whole number has lost its leading zeros; 0101 does on any map."""
        text = f"{number:0{2 * self.digits}}" if is_whole(number) else str(number).strip()
        if not (text.isascii() and text.isdigit() and 3 <= len(text) <= 8):
            raise ChartError(f"{number!r} is not a hex number. Give the column and the row, as in '0101'.")
        half = (len(text) + 1) // 2
        column, row = int(text[:-half]) - self.first_column, int(text[-half:]) - self.first_row
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            span = f"{self.number(0)} to {self.number(self.size - 1)}"
            raise ChartError(f"Hex {text} is off the map, which runs from {span}.")
        if column * self.rows + row in self.holes:
            raise ChartError(f"The map has no hex {text}: it leaves that place empty.")
        return column * self.rows + row

    def _shift(self, across: Ints) -> Ints:
        first = self.first_column if self.orientation == "flat" else self.first_row
        return (across + (first - 1 + (self.shifted == "odd"))) & 1

    @cached_property
    def _doubled(self) -> tuple[Ints, Ints]:
        column, row = np.divmod(np.arange(self.size, dtype=np.int32), np.int32(self.rows))
        across, along = (column, row) if self.orientation == "flat" else (row, column)
        return across, 2 * along + self._shift(across)

    @cached_property
    def neighbours(self) -> Ints:
        """Six for each hex. Beyond the map's edge, the hex itself."""
        across, doubled = self._doubled
        own = np.arange(self.size, dtype=np.int32)
        found = np.empty((self.size, 6), np.int32)
        for side, (over, down) in enumerate(_STEPS):
            place = (across + over, (doubled + down) >> 1)
            column, row = place if self.orientation == "flat" else place[::-1]
            inside = (column >= 0) & (column < self.columns) & (row >= 0) & (row < self.rows)
            found[:, side] = np.where(inside, column * self.rows + row, own)
        if self.holes:
            return np.where(self.present[found] & self.present[:, None], found, own[:, None])
        return found

    @cached_property
    def inner(self) -> Mask:
        """The sides that have a hex beyond them."""
        found: Mask = self.neighbours != np.arange(self.size, dtype=np.int32)[:, None]
        return found

    def all_round(self, held: NDArray[Any]) -> NDArray[Any]:
        """From a figure for each hex's own sides, one for all six. It is 0 on the map's edge."""
        found = np.empty((self.size, 6), held.dtype)
        for side, own in enumerate(held.T):
            facing = side + OWN_SIDES
            found[:, side], found[:, facing] = (
                own,
                own.take(self.neighbours[:, facing]) * self.inner[:, facing],
            )
        return found

    @cached_property
    def centres(self) -> Floats:
        """x rightwards and y downwards."""
        across, doubled = self._doubled
        return self._turned(np.stack([1.5 * across, HALF_HEIGHT * doubled], axis=1))

    @cached_property
    def corners(self) -> Floats:
        """Seen from the centre. Side ``d`` runs from corner ``d`` to corner ``d + 1``."""
        angles = np.radians(np.arange(6) * 60 - 60)
        return self._turned(np.stack([np.cos(angles), np.sin(angles)], axis=1))

    def _turned(self, points: Floats) -> Floats:
        return points if self.orientation == "flat" else points[:, ::-1]

    def ends(self, hexes: Ints, sides: Ints) -> Floats:
        """The two ends of each of these hexsides."""
        return self.centres[hexes, None] + self.corners[np.stack([sides, (sides + 1) % 6], axis=-1)]

    def side(self, one: int, other: int) -> int:
        """The side of ``one`` that faces ``other``."""
        around = self.neighbours[one].tolist()
        if one == other or other not in around:
            raise ChartError(
                f"Hexes {self.number(one)} and {self.number(other)} share no hexside. Next to "
                f"{self.number(one)} are {', '.join(self.number(n) for n in sorted(around) if n != one)}."
            )
        return int(around.index(other))

    def holder(self, one: int, other: int) -> tuple[int, int]:
        """The hex and the side under which the hexside between two hexes is kept."""
        side = self.side(one, other)
        return (one, side) if side < OWN_SIDES else (other, side - OWN_SIDES)

    def line(self, start: int, end: int) -> list[int]:
        """The straightest run of hexes from one to another, with both."""
        run, (first, last) = [start], self.centres[[start, end]]
        (x, y), length = last - first, max(float(np.hypot(*(last - first))), 1)
        while run[-1] != end:
            around = self.neighbours[run[-1]]
            left = np.hypot(*(self.centres[around] - last).T)
            astray = np.abs((self.centres[around] - first) @ (y, -x)) / length
            nearer = left < np.hypot(*(self.centres[run[-1]] - last)) - 0.5
            if not nearer.any():
                ends = f"{self.number(start)} to {self.number(end)}"
                raise ChartError(f"The straight way from {ends} leaves the map. Name a hex in between.")
            run.append(int(around[np.argmin(left + astray + 1e6 * ~nearer)]))
        return run

    def far_edge(self, start: int) -> tuple[str, Ints, int]:
        """The edge of the map that is farthest from a hex: its name, its hexes, and how many hexes away."""
        hexes = np.flatnonzero(self.present) if self.holes else np.arange(self.size)
        (columns, rows), (column, row) = np.divmod(hexes, self.rows), divmod(start, self.rows)
        sides = {"east": columns - column, "west": column - columns, "south": rows - row, "north": row - rows}
        name = max(sides, key=lambda side: int(sides[side].max()))
        away = int(sides[name].max())
        return name, hexes[sides[name] == away], away
