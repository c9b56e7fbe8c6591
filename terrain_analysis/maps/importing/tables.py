"""A map from rows of text: a list with a line for each hex, or a grid with a cell for each."""

import re
import warnings
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
import pandas as pd

from terrain_analysis.maps.grid import Grid
from terrain_analysis.maps.ground import SEPARATOR, Ground, checked_name
from terrain_analysis.maps.importing.placing import ground_of_stacks, settled
from terrain_analysis.maps.mapfile import OF_A_HEX, HexLines, Line, at_line
from terrain_analysis.maps.standins import class_of
from terrain_analysis.model.errors import ChartError, ChartWarning
from terrain_analysis.model.names import fold
from terrain_analysis.model.phrases import in_words

FORMS = (
    "A map is a grid with a terrain name in each cell, or a list of hex numbers and terrains, as CSV or "
    "XLSX; or a hexagonal Tiled map (.tmx or .tmj)."
)
_HEADINGS = {
    "hex": "hex, hexes, hex number, hex no, hex id, number, id, coord, coordinate, coordinates, location",
    "terrain": "terrain, terrain type, type, tile, base terrain, ground",
    "overlays": "overlays, overlay, feature, features",
    "elevation": "elevation, level, height",
    "label": "label, name, place",
    "column": "column, col, x",
    "row": "row, y",
    "notes": "notes, note, comment, comments",
}
_HEADING_OF = {word: heading for heading, words in _HEADINGS.items() for word in words.split(", ")}
_HEX_NUMBER = re.compile(
    r"(?P<first>\d{1,8})(?:\.0|(?<=\d{4}) ?(?:[-–]|to) ?(?P<last>\d{4,8}))?"
    r"|(?P<column>\d{1,3}) ?[-,:.] ?(?P<row>\d{1,3})"
)
_LARGEST_RUN = 10_000
_NO_HEX = ("", "-", "–", "—", ".", "-1")
_LONGEST_NAME = 40


class Layout(NamedTuple):
    """How the hexes lie, which a grid or a list does not say. None where the user has not said either."""

    orientation: str | None = None
    shifted: str | None = None

    def grid(self, columns: int, rows: int, first_column: int = 1, first_row: int = 1) -> Grid:
        return Grid(
            columns, rows, self.orientation or "flat", self.shifted or "even", first_column, first_row
        )


def from_lines(lines: list[Line], file: str, layout: Layout) -> Ground:
    """``lines`` has every row, even the blank ones, which in a grid are holes."""
    filled = [(number, cells) for number, cells in lines if any(cells)]
    for at, (_, cells) in enumerate(filled[:5]):
        headings = [_HEADING_OF.get(fold(cell), cell) for cell in cells]
        if "terrain" in headings and ("hex" in headings or {"column", "row"} <= set(headings)):
            return _from_list(headings, filled[at + 1 :], file, layout)
    pairs = sum(bool(_HEX_NUMBER.fullmatch(c[0]) and len(c[0]) > 2 and any(c[1:2])) for _, c in filled)
    if 2 * pairs > len(filled) and all(not any(cells[len(OF_A_HEX) :]) for _, cells in filled):
        headed = not _HEX_NUMBER.fullmatch(filled[0][1][0]) and not class_of([*filled[0][1], ""][1])
        return _from_list(["hex", "terrain", "overlays"], filled[headed:], file, layout)
    try:
        return _from_grid([cells for _, cells in lines], layout)
    except ChartError as error:
        raise ChartError(f"{file}: {error}") from None


def _from_list(headings: list[str], lines: list[Line], file: str, layout: Layout) -> Ground:
    if not lines:
        raise ChartError(f"{file} has headings and no hexes.")
    headings = [h if h not in headings[:at] else f"{h} again" for at, h in enumerate(headings)]
    width = max(len(headings), *(len(cells) for _, cells in lines))
    headings += [f"column {at + 1}" for at in range(len(headings), width)]
    rows = {number: dict(zip(headings, cells, strict=False)) for number, cells in lines}
    places = _places(rows, file)
    corners = np.array([place for own in places.values() for place in own])
    (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
    with at_line(file, lines[0][0]):
        grid = layout.grid(int(right - left + 1), int(bottom - top + 1), int(left), int(top))
    kept = [h for h in headings if h in OF_A_HEX[1:] or re.fullmatch(r"(?i)(side|route) [NSEW]{1,2}", h)]
    unread = [
        h for h in headings if h not in (*kept, *_HEADINGS, "") and any(r.get(h) for r in rows.values())
    ]
    if unread:
        warnings.warn(
            f"{file}: {in_words(unread)} left out. A map's columns are {in_words(OF_A_HEX)}.",
            ChartWarning,
            stacklevel=6,
        )
    reader = HexLines(grid, ["hex", *kept, *["overlays"] * ("overlays" not in kept)])
    seen: dict[tuple[int, int], list[str]] = {}
    for number, row in rows.items():
        if row.get("terrain", "") not in _NO_HEX:
            terrain, *overlays = _stack(row["terrain"])
            row = row | {"terrain": terrain, "overlays": SEPARATOR.join([*overlays, row.get("overlays", "")])}
            cells = [row.get(heading, "") for heading in dict.fromkeys([*kept, "overlays"])]
            for column, line in places[number]:
                # A hex may come twice if it is the same both times.
                if seen.get((column, line)) != cells:
                    with at_line(file, number):
                        reader.read(number, [f"{column:0{grid.digits}}{line:0{grid.digits}}", *cells])
                seen[column, line] = cells
    with at_line(file, lines[-1][0]):
        return settled(reader.ground(""))


def _places(rows: dict[int, dict[str, str]], file: str) -> dict[int, list[tuple[int, int]]]:
    """The column and row of each hex that a line names."""
    written = {
        n: row["hex"] if "hex" in row else f"{row.get('column')},{row.get('row')}" for n, row in rows.items()
    }
    # A spreadsheet drops leading zeros, so the longest number tells how many digits there are.
    half = max([2, *((len(each) + 1) // 2 for text in written.values() for each in re.findall(r"\d+", text))])
    places = {}
    for number, text in written.items():
        with at_line(file, number):
            if not (found := _HEX_NUMBER.fullmatch(text)):
                raise ChartError(f"{text!r} is not a hex number. Give the column and the row, as in 0101.")
            if found["column"]:
                places[number] = [(int(found["column"]), int(found["row"]))]
                continue
            (left, top), (right, bottom) = (
                divmod(int(found[end] or found["first"]), 10**half) for end in ("first", "last")
            )
            if left > right or top > bottom or (right - left + 1) * (bottom - top + 1) > _LARGEST_RUN:
                raise ChartError(
                    f"{text} is no run of hexes. Give the first and last of a column, as in 0101-0105."
                )
        if left < right and top < bottom:
            message = f"{text} spans several columns, and is taken as a block with those corners."
            warnings.warn(f"{file}, line {number}: {message}", ChartWarning, stacklevel=7)
        places[number] = list(product(range(left, right + 1), range(top, bottom + 1)))
    return places


def _stack(cell: str) -> tuple[str, ...]:
    """Several names in one cell: ``hills + woods``."""
    names = tuple(name.strip() for name in re.split(r"[|+;]", cell) if name.strip())
    return names or (checked_name(cell),)


def _from_grid(rows: list[list[str]], layout: Layout) -> Ground:
    rows, name = _trimmed(rows), ""
    first = list(filter(None, rows[0])) if rows else []
    if len(first) == 1 and len(rows[0]) > 1 and not _is_a_hex(first[0], rows[1:]):
        rows, name = _trimmed(rows[1:]), first[0]
    if len(rows) < 2 or len(rows[0]) < 2:
        raise ChartError(f"it has no rows and columns of hexes. {FORMS}")
    first_row = _counts_from([row[0] for row in rows[1:]])
    first_column = _counts_from(rows[0][first_row is not None :])
    if first_column is None:
        first_row = _counts_from([row[0] for row in rows])
    rows = [row[first_row is not None :] for row in rows[first_column is not None :]]
    grid = layout.grid(len(rows[0]), len(rows), first_column or 1, first_row or 1)
    cells = {
        column * grid.rows + line: cell
        for line, row in enumerate(rows)
        for column, cell in enumerate(row)
        if cell not in _NO_HEX
    }
    _check_grid(cells, grid)
    stacks = {cell: _stack(cell) for cell in set(cells.values())}
    return ground_of_stacks(grid, {index: stacks[cell] for index, cell in cells.items()}).but(name=name)


def _is_a_hex(cell: str, other_rows: list[list[str]]) -> bool:
    """Whether a lone cell on the first line is a hex, and not a title."""
    return any(cell in row for row in other_rows) or (" " not in cell and class_of(cell) is not None)


def _trimmed(rows: list[list[str]]) -> list[list[str]]:
    """Rows of one length, without the blank lines and columns round them."""
    lines = [at for at, row in enumerate(rows) if any(row)]
    columns = [at for row in rows for at, cell in enumerate(row) if cell]
    if not lines:
        return []
    left, right = min(columns), max(columns) + 1
    return [[*row, *[""] * right][left:right] for row in rows[lines[0] : lines[-1] + 1]]


def _counts_from(cells: list[str]) -> int | None:
    """The first number of a line that only numbers the columns or the rows."""
    if len(cells) > 1 and [cell.upper() for cell in cells] == list(ascii_uppercase[: len(cells)]):
        return 1
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 5 for cell in cells):
        return None
    return int(cells[0]) if all(int(cell) == int(cells[0]) + at for at, cell in enumerate(cells)) else None


def _check_grid(cells: dict[int, str], grid: Grid) -> None:
    names = set(cells.values())
    if not names:
        raise ChartError(f"its grid is empty. {FORMS}")
    known = sum(class_of(name) is not None for name in names)
    worded = [name for name in names if not re.fullmatch(r"[-+×x]?[\d½¼¾./]+", name)]
    if known and 4 * sum(cell not in worded for cell in cells.values()) > len(cells):
        raise ChartError(f"it has terrains and figures, like a terrain chart, and is no map. {FORMS}")
    if max(map(len, names)) > _LONGEST_NAME or (2 * len(names) > len(cells) and 2 * known < len(names)):
        raise ChartError(f"its cells are not terrain names. {FORMS}")
    if len(cells) > 8 and not any(index + 1 in cells and (index + 1) % grid.rows for index in cells):
        raise ChartError("it has a gap under every hex. Give each hex one cell, with no empty rows between.")


def from_frame(frame: pd.DataFrame, layout: Layout) -> Ground:
    def lines(*rows: list[object]) -> list[Line]:
        return [(number, list(map(_text, row))) for number, row in enumerate(rows)]

    headings = {_HEADING_OF.get(fold(str(heading))) for heading in frame.columns}
    if "terrain" in headings:
        if headings.isdisjoint({"hex", "column"}):
            if isinstance(frame.index, pd.RangeIndex):
                raise ChartError("The table has a column of terrains and no hex numbers. Add a column 'hex'.")
            frame = frame.rename_axis("hex").reset_index()
        return from_lines(lines(list(frame.columns), *frame.to_numpy(object).tolist()), "The table", layout)
    rows = frame.to_numpy(object).tolist()
    if any(isinstance(heading, str) and class_of(heading.split(".")[0]) for heading in frame.columns):
        raise ChartError(
            "The table's headings are terrains, so it has lost its first line. Read it with header=None."
        )
    if all(_counts_from(list(map(_text, axis))) for axis in (frame.columns, frame.index)):
        rows = [["", *frame.columns], *([at, *row] for at, row in zip(frame.index, rows, strict=True))]
    return from_lines(lines(*rows), "The table", layout)


def _text(value: object) -> str:
    if value is None or value is pd.NA or value != value:
        return ""
    return f"{value:.0f}" if isinstance(value, float) and value.is_integer() else " ".join(str(value).split())


def with_hexsides(ground: Ground, table: pd.DataFrame) -> Ground:
    """``table`` is like ``HexMap.hexsides``."""
    if not {"hex", "neighbour"} <= set(table.columns):
        raise ChartError("A table of hexsides has the columns hex, neighbour, features and routes.")
    layers = {"features": ground.hexsides, "routes": ground.routes}
    places: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for row in table.to_dict("records"):
        ends = (ground.grid.index(_text(row[end]).zfill(4)) for end in ("hex", "neighbour"))
        side = ground.grid.holder(*ends)
        for column in layers:
            if cell := _text(row.get(column)):
                places.setdefault((column, cell), []).append(side)
    for (column, cell), sides in places.items():
        layers[column] = layers[column].adding(tuple(np.array(sides).T), *_stack(cell))
    return ground.but(hexsides=layers["features"], routes=layers["routes"])
