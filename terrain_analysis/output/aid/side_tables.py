"""The tables of a game that are not about terrain, as an aid prints them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.dice_tables.stored import own_tables
from terrain_analysis.model.dice_tables.table import DiceTable
from terrain_analysis.output.aid.tables import Cell, Table, aligned, line_of_cells
from terrain_analysis.output.aid.wording import tidy

_LONGEST_LEGEND_LINE = 60
_TITLES = {"results": "Combat Results Table", "weather": "Weather Table"}


@dataclass(frozen=True)
class SideTable:
    title: str
    grid: Table
    notes: Sequence[str]
    is_needed: bool = False
    """It is printed even if the type must shrink for it."""

    @cached_property
    def table(self) -> Table:
        """With its notes as its last row, since their marks may be those of the terrain's notes too."""
        is_legend = all(len(note) <= _LONGEST_LEGEND_LINE and " = " in note for note in self.notes)
        text = "; ".join(note.rstrip(".") for note in self.notes) if is_legend else "\n".join(self.notes)
        last = [[Cell(text, "words", 0, self.grid.width)]] if text else []
        return replace(self.grid, body=self.grid.body + last)


def side_table_titles(game: Charts) -> list[str]:
    """A list that stands among the notes is printed there, and a table of dice as one."""
    elsewhere = {row["source"] for table in ("notes", "dice_tables") for row in rows(game, table)}
    cells = rows(game, "side_tables")
    printed = {cell["table"] for cell in cells if cell["source"] in elsewhere}
    return list(dict.fromkeys(cell["table"] for cell in cells if cell["table"] not in printed))


def side_table(game: Charts, title: str, notes: Sequence[str]) -> SideTable:
    cells = [cell for cell in rows(game, "side_tables") if cell["table"] == title]
    columns = list(dict.fromkeys(cell["column"] for cell in cells))
    lines = []
    for label, run in groupby(cells, lambda cell: cell["row"]):
        line: dict[str | None, str] = {}
        for cell in run:
            if cell["column"] in line:  # The next line has the same label.
                lines.append([label, *map(line.get, columns)])
                line = {}
            line[cell["column"]] = cell["value"]
        lines.append([label, *map(line.get, columns)])
    heading = [[None, *columns]] if any(columns) else []
    return SideTable(tidy(title), _titled(title, heading, lines), notes)


def dice_tables(game: Charts) -> list[SideTable]:
    """The results tables, without which no attack is played, and the weather tables."""
    found: list[SideTable] = []
    for table in own_tables(game, DiceTable):
        title = tidy(table.title) or _TITLES[table.kind]
        printed = _titled(title, *table.printed()), [tidy(note) for note in table.notes]
        found.append(SideTable(title, *printed, is_needed=table.kind == "results" and not found))
    return found


def _titled(
    title: str,
    headings: Sequence[Sequence[str | None]],
    lines: Sequence[Sequence[str | None]],
) -> Table:
    width = len(lines[0])
    head = [
        [Cell(tidy(title), "header", 0, width)],
        *([Cell(tidy(text), "header", at) for at, text in enumerate(line)] for line in headings),
    ]
    body = aligned([line_of_cells([tidy(text) for text in line]) for line in lines])
    return Table(head, body, [("side", None, None)] * (width - 1))
