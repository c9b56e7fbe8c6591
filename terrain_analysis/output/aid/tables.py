"""From an aid's cells to its tables. Terrains that share their columns share a table."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row
from terrain_analysis.model.vocabulary import unit_classes
from terrain_analysis.notation.writing import with_marks
from terrain_analysis.output.aid.wording import MIXED, Slot, Wording, tidy

_LONGEST_FIGURE = 14
"""Characters. A longer text is words, which are set flush left and are not repeated side by side."""
_MOST_COLUMNS = 20
_IN_THE_NAME = {"Description": " ({})", "Bracketed": " [{}]"}


@dataclass(frozen=True)
class Cell:
    text: str
    role: str
    """header, section, terrain, figure or words."""
    column: int
    columns: int = 1
    rows: int = 1
    doubtful: bool = False


@dataclass(frozen=True)
class Table:
    head: list[list[Cell]]
    body: list[list[Cell]]
    slots: list[Slot]

    @property
    def width(self) -> int:
        return len(self.slots) + 1


@dataclass
class _Line:
    """One terrain, or its second listing."""

    terrain: Row
    case: str | None
    cells: dict[Slot, list[Wording]] = field(default_factory=lambda: defaultdict(list))
    units: list[str] = field(default_factory=list)
    """Its sub-rows, where most terrains have one figure for all units."""


def tables_of(game: Charts, cells: Sequence[Wording]) -> list[Table]:
    terrains = {row["terrain"]: row for row in rows(game, "terrains")}
    lines: dict[tuple[str, str | None], _Line] = {}
    stacked = _stacked_weathers(cells)
    for cell in cells:
        line = lines.setdefault((cell.terrain, cell.case), _Line(terrains[cell.terrain], cell.case))
        table, unit, weather = cell.slot
        if table == "movement" and unit and weather in stacked:
            line.units += [unit] * (unit not in line.units)
            unit = None
        line.cells[table, unit, weather].append(cell)
    for name in terrains.keys() - {name for name, _ in lines}:
        lines[name, None] = _Line(terrains[name], None)
    order = {name: place for place, name in enumerate(terrains)}
    first_seen = {key: place for place, key in enumerate(lines)}
    ordered = sorted(lines, key=lambda key: (key[1] or "", first_seen[key] if key[1] else order[key[0]]))
    tables = []
    for group in _groups([lines[key] for key in ordered]):
        blocks = _weather_blocks(group)
        tables += [_table(game, block, with_properties=block is blocks[-1]) for block in blocks]
    return tables


def _weather_blocks(lines: list[_Line]) -> list[list[_Line]]:
    """A table too wide for a page, as a block for each weather. What holds in all goes with the last."""
    slots = list(dict.fromkeys(slot for line in lines for slot in line.cells))
    weathers = list(dict.fromkeys(weather for _, _, weather in slots if weather))
    if len(slots) <= _MOST_COLUMNS or len(weathers) < 2:
        return [lines]
    return [
        [
            replace(
                line, cells={s: found for s, found in line.cells.items() if (s[2] or weathers[-1]) == weather}
            )
            for line in lines
        ]
        for weather in weathers
    ]


def _stacked_weathers(cells: Sequence[Wording]) -> set[str | None]:
    """The weathers in which only a few terrains tell two or three units apart, and tell them all apart."""
    units: dict[str | None, dict[str, set[str | None]]] = defaultdict(lambda: defaultdict(set))
    for cell in cells:
        if cell.slot[0] == "movement":
            units[cell.slot[2]][cell.terrain].add(cell.slot[1])
    stacked = set()
    for weather, terrains in units.items():
        split = [found for found in terrains.values() if found != {None}]
        named = all(
            2 <= len(found) <= 3 and all(unit and unit_classes(unit) for unit in found) for found in split
        )
        if named and len(split) * 2 < len(terrains):
            stacked.add(weather)
    return stacked


def _groups(lines: list[_Line]) -> list[list[_Line]]:
    columns: list[set[Slot]] = []
    homes = {}
    for line in sorted(lines, key=lambda line: -len(line.cells)):
        own = set(line.cells)
        moves = {slot for slot in own if slot[0] == "movement"} or own
        home = next(
            (at for at, slots in enumerate(columns) if len(moves & slots) * 2 >= len(moves)), len(columns)
        )
        columns[home:] = [own | set().union(*columns[home : home + 1]), *columns[home + 1 :]]
        homes[id(line)] = home
    groups = defaultdict(list)
    for line in lines:
        groups[homes[id(line)]].append(line)
    return list(groups.values())


def _table(game: Charts, lines: list[_Line], *, with_properties: bool) -> Table:
    fullest = sorted(lines, key=lambda line: -len(line.cells))
    slots = list(dict.fromkeys(slot for line in fullest for slot in line.cells))
    weathers = [weather for _, _, weather in slots]
    slots.sort(key=lambda slot: (slot[0] == "combat", weathers.index(slot[2])))
    names = {line.terrain["terrain"]: line.terrain["source"] for line in lines}
    asides: dict[str, dict[str, str]] = defaultdict(dict)
    properties: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows(game, "properties"):
        if with_properties and row["terrain"] in names:
            # A property that was read from the name's own cell goes back there.
            in_name = row["property"] in _IN_THE_NAME and row["source"] == names[row["terrain"]]
            own = (asides if in_name else properties)[row["property"]]
            own[row["terrain"]] = "; ".join(filter(None, (own.get(row["terrain"]), tidy(row["value"]))))
    paths = [("Terrain",), *_headings(game, slots, lines), *((tidy(name),) for name in properties)]
    body: list[list[Cell]] = []
    sections = {tidy(cell["text"]) for cell in rows(game, "cells") if cell["role"] == "section"}
    for (section, case), run in groupby(lines, lambda line: (line.terrain["section"], line.case)):
        label = case if case in sections else f"{section or 'Terrain'}, if {case}" if case else section
        if label or body:
            body.append([Cell(tidy(label or "Other"), "section", 0, len(paths))])
        for line in run:
            said = ["" if case else found.get(line.terrain["terrain"], "") for found in properties.values()]
            extra = [Cell(text, "figure", at) for at, text in enumerate(said, len(slots) + 1)]
            terrain = line.terrain["terrain"]
            aside = "".join(
                _IN_THE_NAME[name].format(found[terrain])
                for name, found in asides.items()
                if terrain in found
            )
            body.append([*_cells(line, slots, aside), *extra])
    return Table(_head(paths), aligned(body), [*slots, *(("property", name, None) for name in properties)])


def _headings(game: Charts, slots: list[Slot], lines: list[_Line]) -> list[tuple[str, ...]]:
    """For each column, its headings from the top down."""
    paths = []
    for slot in slots:
        table, unit, weather = slot
        kin = [
            cell for line in lines for key, found in line.cells.items() if key[0] == table for cell in found
        ]
        own = [cell for line in lines for cell in line.cells.get(slot, [])]
        mixed = any(row["table"] != table for cell in kin for row in cell.rows)
        top = "Movement cost" if table == "movement" else MIXED if mixed else "Combat"
        if sum(other[0] == table for other in slots) == 1 and not (unit or weather or mixed):
            top = _heading_of_pairs(game, own) or top
        beside_others = any(other[0] == table and other[1:] != (None, weather) for other in slots)
        path = [top, *map(tidy, filter(None, (weather, unit)))]
        path += ["Basic cost" if table == "movement" else "Basic effect"] * (beside_others and len(path) == 1)
        # A mark that every cell has, and not every cell prints, was the heading's.
        marks = [
            m for m in listed(own[0].rows[0]["marks"]) if all(m in listed(c.rows[0]["marks"]) for c in own)
        ]
        hidden = [
            mark for mark in marks if not all(mark in cell.text for cell in own) and mark not in path[-1]
        ]
        paths.append((*path[:-1], with_marks(path[-1], hidden)))
    return paths


def _heading_of_pairs(game: Charts, cells: list[Wording]) -> str | None:
    """A column's printed heading, such as "TEM / Indirect", where that is what explains its "+2/+1"."""
    grid = rows(game, "cells")
    sources = {cell.rows[0]["source"] for cell in cells if re.search(r"\d/[-+]\d", cell.text)}
    places = {(cell["grid"], cell["column"]) for cell in grid if cell["source"] in sources}
    above = [tidy(c["text"]) for c in grid if c["role"] == "header" and {(c["grid"], c["column"])} == places]
    return next((text for text in above if "/" in text), None)


def _head(paths: list[tuple[str, ...]]) -> list[list[Cell]]:
    depth = max(map(len, paths))
    head: list[list[Cell]] = [[] for _ in range(depth)]
    for level in range(depth):
        for _, run in groupby(enumerate(paths), lambda entry: entry[1][: level + 1]):  # noqa: B023
            (column, path), *rest = run
            if level < len(path):
                last = all(len(each) == level + 1 for each in (path, *(other for _, other in rest)))
                head[level].append(
                    Cell(path[level], "header", column, len(rest) + 1, depth - level if last else 1)
                )
    return head


def _cells(line: _Line, slots: list[Slot], aside: str) -> list[Cell]:
    name = with_marks(tidy(line.terrain["terrain"]) + aside, listed(line.terrain["marks"]))
    cells = [Cell("\n".join([name, *(f"({unit})" for unit in line.units)]), "terrain", 0)]
    for column, slot in enumerate(slots, 1):
        found = line.cells.get(slot, [])
        text = "; ".join(dict.fromkeys(cell.text for cell in found))
        if line.units and any(cell.slot[1] for cell in found) and slot[0] == "movement":
            # The first line is left for the name, so that each figure stands beside its unit.
            parts = {cell.slot[1]: cell.text for cell in found}
            text = "\n".join(["", *(parts.get(unit, "") for unit in line.units)])
        doubtful = any(row["status"] in ("inferred", "unknown") for cell in found for row in cell.rows)
        last = cells[-1]
        if (
            column > 1
            and text == last.text
            and len(text) > _LONGEST_FIGURE
            and slots[column - 2][0] == slot[0]
        ):
            cells[-1] = replace(last, columns=last.columns + 1, doubtful=last.doubtful or doubtful)
        else:
            cells.append(Cell(text, "figure", column, doubtful=doubtful))
    return cells


def line_of_cells(texts: Sequence[str]) -> list[Cell]:
    """A name and its figures. The same words side by side are one cell."""
    cells = [Cell(texts[0], "terrain", 0)]
    for column, text in enumerate(texts[1:], 1):
        if column > 1 and text == cells[-1].text and len(text) > _LONGEST_FIGURE:
            cells[-1] = replace(cells[-1], columns=cells[-1].columns + 1)
        else:
            cells.append(Cell(text, "figure", column))
    return cells


def aligned(body: list[list[Cell]]) -> list[list[Cell]]:
    """A column that is mostly words is set flush left."""
    lengths = defaultdict(list)
    for cell in (cell for row in body for cell in row if cell.text and cell.columns == 1):
        lengths[cell.column].append(len(cell.text))
    worded = {
        column for column, found in lengths.items() if column and sum(found) > _LONGEST_FIGURE * len(found)
    }
    return [
        [replace(c, role="words") if c.column in worded and c.columns == 1 else c for c in row]
        for row in body
    ]
