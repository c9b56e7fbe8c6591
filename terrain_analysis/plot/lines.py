"""A comparison's rows, gathered into the lines and columns of a bar or dot plot."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from terrain_analysis.model.records import by_terrain, grouped
from terrain_analysis.model.schema import UNIT_CLASSES, Row
from terrain_analysis.plot.choice import unit_name


@dataclass
class Line:
    """One line of a terrain: a weather, say, with its row for each column."""

    aside: str
    cells: dict[str, Row]
    height: float = 13.0
    y: float = 0

    @property
    def row(self) -> Row:
        return next(iter(self.cells.values()))


def lines_of(
    rows: list[Row],
    *,
    down: Callable[[Row], str],
    across: Callable[[Row], str],
    figures: Sequence[str],
) -> list[Line]:
    """A line for each terrain and ``down``. Those of a terrain that agree in all ``figures`` are one line."""
    lines: list[Line] = []
    for terrain in by_terrain(rows).values():
        alike: dict[Hashable, Line] = {}
        for aside, own in grouped(terrain, down).items():
            cells = {across(row): row for row in own}
            look = tuple((column, *(row[name] for name in figures)) for column, row in cells.items())
            if look in alike:
                alike[look].aside += f", {aside}"
            else:
                alike[look] = Line(aside, cells)
        lines += alike.values()
    return lines


def unit_columns(rows: list[Row]) -> list[str]:
    """Give each row its ``column``: the unit's class, or its name where a game has two of one class."""
    names = grouped(rows, lambda row: (row["game"], row["unit_class"]))
    alone = len({game for game, _ in names}) == 1
    for own in names.values():
        first, *others = dict.fromkeys(row["unit"] for row in own)
        for row in own:
            # Among several games, a game's first column of a class stays in line with the other games'.
            by_name = others and (alone or row["unit"] != first)
            row["column"] = unit_name(row) if by_name else row["unit_class"]
    return list(
        dict.fromkeys(
            row["column"] for row in sorted(rows, key=lambda row: UNIT_CLASSES.index(row["unit_class"]))
        )
    )


def dearest_first(lines: list[Line], measure: Callable[[Row], float]) -> list[Line]:
    """The games in the order of their first lines, which is how a long list of them is best read."""
    firsts = {line.row["game"]: measure(line.row) for line in reversed(lines)}
    return sorted(lines, key=lambda line: -firsts[line.row["game"]])
