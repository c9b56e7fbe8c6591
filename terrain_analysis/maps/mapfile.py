"""A map as CSV: a few lines of settings, then a line for each hex. It survives a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from terrain_analysis.formats.encoding import decode
from terrain_analysis.maps.grid import OWN_SIDES, Grid
from terrain_analysis.maps.ground import SEPARATOR, Ground, Layer, checked_level, checked_name
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.files import write_files

FORMAT_VERSION = 2
"""Version 2 adds the settings of a partial sheet. A whole one from 0101 is still written as version 1."""
_FORMAT = "terrain-analysis map"
_SETTINGS = ("name", "columns", "rows", "orientation", "shifted")
_OF_A_PART = ("first column", "first row", "hexes")
OF_A_HEX = ("hex", "terrain", "overlays", "elevation", "label")
_LAYERS = {"side": "hexsides", "route": "routes"}
# Text that does not start as a word may become a formula or a number; these words, a date or a truth value.
_SAFE = re.compile(r"(?!(?:true|false)$|[a-z]{3,9}[-./ ]*\d[-\d./, ]*$)[^\W\d_]|$", re.IGNORECASE)
_WHOLE = re.compile(r"([-+]?\d{1,9})(?:[.,]0*)?")
Line = tuple[int, list[str]]


def hex_table(ground: Ground) -> pd.DataFrame:
    labels = np.full(ground.grid.size, "", object)
    labels[list(ground.labels)] = list(ground.labels.values())
    texts = (ground.terrain.texts(), ground.overlays.texts())
    columns = (ground.grid.numbers.to_pandas(), *texts, ground.elevation.astype(np.int64), labels)
    return present_rows(pd.DataFrame(dict(zip(OF_A_HEX, columns, strict=True))), ground.grid)


def present_rows(table: pd.DataFrame, grid: Grid) -> pd.DataFrame:
    """A table with a row for each place of the sheet, without those that have no hex."""
    return table[grid.present].reset_index(drop=True) if grid.holes else table


def csv_bytes(ground: Ground) -> bytes:
    grid, table = ground.grid, hex_table(ground)
    for word, layer in _LAYERS.items():
        table[[f"{word} {point}" for point in grid.compass[:OWN_SIDES]]] = getattr(ground, layer).texts()[
            grid.present
        ]
    for column in table.columns.difference(["hex", "elevation"]):
        table[column] = table[column].map({text: _field(text) for text in table[column].unique()})
    values = (_field(ground.name), grid.columns, grid.rows, grid.orientation, grid.shifted)
    settings = {_FORMAT: 1, **dict(zip(_SETTINGS, values, strict=True))}
    if (part := (grid.first_column, grid.first_row, grid.count)) != (1, 1, grid.size):
        settings |= {_FORMAT: FORMAT_VERSION, **dict(zip(_OF_A_PART, part, strict=True))}
    # Every line is as wide as the table, so that any CSV viewer shows the file.
    padding = "," * (len(table.columns) - 2)
    lines = [f"{key},{value}{padding}" for key, value in settings.items()]
    lines += map(",".join, [table.columns, *table.astype(str).to_numpy().tolist()])
    return "".join(f"{line}\n" for line in lines).encode("utf-8-sig")


def _field(text: str) -> str:
    text = text if _SAFE.match(text) else f"'{text}"
    return '"' + text.replace('"', '""') + '"' if re.search('[",;]', text) else text


def save(ground: Ground, path: Path) -> None:
    if path.suffix.lower() != ".csv":
        raise ChartError(f"A map is saved as CSV. Name the file {path.stem or 'map'}.csv, not {path.name}.")
    write_files({path: csv_bytes(ground)})


def is_map_file(content: bytes) -> bool:
    start = content[:400].replace(b"\0", b"").lower()
    return _FORMAT.encode() in start or re.search(rb"[\r\n]columns[,;\t]\d", start) is not None


def parse(content: bytes, file: str) -> Ground:
    return parse_lines(csv_lines(content, file), file)


def parse_lines(lines: Iterator[Line], file: str) -> Ground:
    number, cells = next(lines, (1, [""]))
    with at_line(file, number):
        _check_version(cells)
    settings: dict[str, str | int] = {}
    for number, cells in lines:
        key, value = cells[0].lower(), [*cells, ""][1]
        if "terrain" in map(str.lower, cells) and key not in _SETTINGS:
            break
        with at_line(file, number):
            if key not in (*_SETTINGS, *_OF_A_PART):
                raise no_such("setting", cells[0], _SETTINGS)
            key = key.replace(" ", "_")
            settings[key] = value if key == "name" else _whole(value.lower())
            if key not in ("name", "hexes"):
                Grid(**{"columns": 1, "rows": 1, key: settings[key]})  # type: ignore[arg-type]
    else:
        raise ChartError(f"{file} ends at line {number}, before the headings: {', '.join(OF_A_HEX)}.")
    name, count = str(settings.pop("name", "")), settings.pop("hexes", None)
    with at_line(file, number):
        if missing := [key for key in ("columns", "rows") if key not in settings]:
            raise ChartError(f"The map's size must come first. Add a line such as '{missing[0]},20' above.")
        reader = HexLines(Grid(**settings), cells)  # type: ignore[arg-type]
    for number, cells in lines:
        with at_line(file, number):
            reader.read(number, cells)
    with at_line(file, number):
        reader.check_count(count)
        return reader.ground(name)


@contextmanager
def at_line(file: str, line: int) -> Iterator[None]:
    try:
        yield
    except ChartError as error:
        raise ChartError(f"{file}, line {line}: {error}") from None


def csv_lines(content: bytes, file: str) -> Iterator[Line]:
    """The lines that hold something, with their numbers."""
    try:
        text = decode(content)
    except ChartError:
        raise ChartError(f"{file} is not text. Save the map from the spreadsheet as CSV.") from None
    delimiter = max(",;\t", key=text[:4096].count)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)
    last = 0
    try:
        for cells in reader:
            if any("\n" in cell.strip() for cell in cells):
                raise csv.Error("a cell runs over several lines")
            last = reader.line_num
            cells = [cell and " ".join(cell.split()).removeprefix("'") for cell in cells]
            if any(cells) and cells[0] != "sep=":
                yield last, cells
    except csv.Error as error:
        raise ChartError(f"{file}, line {last + 1}: {error}. Look for a stray quotation mark.") from None


def _whole(text: str) -> int | str:
    """The number, however a spreadsheet wrote it. Other text is left for the caller to refuse."""
    found = _WHOLE.fullmatch(text.replace("−", "-"))
    return int(found[1]) if found else text


def _check_version(cells: list[str]) -> None:
    version = _whole([*cells, ""][1])
    if cells[0].lower() != _FORMAT or isinstance(version, str) or version < 1:
        raise ChartError(f"A map file starts with '{_FORMAT},1'. Save a HexMap to see the layout.")
    if version > FORMAT_VERSION:
        raise ChartError(
            f"The map is in format {version}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade terrain-analysis."
        )


class HexLines:
    """Gathers the lines of the table."""

    def __init__(self, grid: Grid, headings: list[str]) -> None:
        self._grid = grid
        self._sides = {
            f"{word} {point}": (layer, side)
            for word, layer in _LAYERS.items()
            for side, point in enumerate(grid.compass)
        }
        valid = {heading.lower(): heading for heading in (*OF_A_HEX, *self._sides, "notes", "")}
        for heading in headings:
            if heading.lower() not in valid:
                raise no_such("column", heading, filter(None, valid.values()), f"a {grid.orientation} map")
        self._headings = [valid[heading.lower()] for heading in headings]
        for heading in filter(None, ["hex", *self._headings]):
            if self._headings.count(heading) != 1:
                raise ChartError(f"The table needs one column {heading!r}, and only one.")
        self._lines: dict[int, int] = {}
        self._labels: dict[int, str] = {}
        self._elevation = np.zeros(grid.size, np.int32)
        self._places: dict[tuple[str, str], list[tuple[int, ...]]] = {}

    def read(self, line: int, cells: list[str]) -> None:
        headings = self._headings + [""] * (len(cells) - len(self._headings))
        row = {heading: cell for heading, cell in zip(headings, cells, strict=False) if cell}
        if "" in row:
            raise ChartError(f"{row['']!r} is under no heading. Move it, or head its column 'notes'.")
        index = self._grid.index(_whole(row.get("hex", "")))
        if self._lines.setdefault(index, line) != line:
            raise ChartError(f"Hex {self._grid.number(index)} is on line {self._lines[index]} too. Keep one.")
        if "terrain" not in row:
            raise ChartError(f"Hex {self._grid.number(index)} has no terrain. Give it one, such as clear.")
        checked_name(row["terrain"])
        self._elevation[index] = checked_level(_whole(row.get("elevation", "0")))
        if "label" in row:
            self._labels[index] = row["label"]
        for heading, cell in row.items():
            if heading in ("terrain", "overlays"):
                self._places.setdefault((heading, cell), []).append((index,))
            elif heading in self._sides:
                layer, side = self._sides[heading]
                if (other := int(self._grid.neighbours[index, side])) == index:
                    raise ChartError(
                        f"The {heading} of hex {self._grid.number(index)} is off the map. Clear that cell."
                    )
                self._places.setdefault((layer, cell), []).append(self._grid.holder(index, other))

    def check_count(self, count: object) -> None:
        """So that a file that was cut short does not pass for a map with holes."""
        grid = self._grid
        if count is not None and count != len(self._lines):
            raise ChartError(f"The file has {len(self._lines)} hexes, and its setting 'hexes' says {count}.")
        if count is None and (missing := grid.size - len(self._lines)):
            first = next(index for index in range(grid.size) if index not in self._lines)
            others = f" and {missing - 1} more" if missing > 1 else ""
            raise ChartError(
                f"The file ends without hex {grid.number(first)}{others}. "
                f"A map of {grid.columns} columns and {grid.rows} rows needs a line for each hex."
            )

    def ground(self, name: str) -> Ground:
        """The places that had no line are holes."""
        grid = self._grid
        if len(self._lines) < grid.size:
            grid = replace(grid, holes=frozenset(range(grid.size)) - self._lines.keys())
        layers = {layer: Layer.of((), grid.size) for layer in ("terrain", "overlays")}
        layers |= {layer: Layer.of((), grid.size, OWN_SIDES) for layer in _LAYERS.values()}
        for (layer, cell), places in self._places.items():
            names = filter(None, map(str.strip, cell.split(SEPARATOR)))
            layers[layer] = layers[layer].adding(tuple(np.array(places).T), *names)
        for layer in _LAYERS.values() if grid.holes else ():
            layers[layer] = layers[layer].changed(~grid.inner[:, :OWN_SIDES], lambda _: ())
        labels = dict(sorted(self._labels.items()))
        return Ground(grid, elevation=self._elevation, labels=labels, name=name, **layers)
