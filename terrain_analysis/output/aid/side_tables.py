"""The tables of a game that are not about terrain, as an aid prints them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.output.aid.tables import Cell, Table, aligned, line_of_cells
from terrain_analysis.output.aid.wording import tidy


@dataclass(frozen=True)
class SideTable:
    title: str
    table: Table
    is_needed: bool = False
    """It is printed even if the type must shrink for it."""


def side_table_titles(game: Charts) -> list[str]:
    """A list that stands among the notes is printed there."""
    in_notes = {note["source"] for note in rows(game, "notes")}
    return list(
        dict.fromkeys(row["table"] for row in rows(game, "side_tables") if row["source"] not in in_notes)
    )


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
    return SideTable(tidy(title), titled_table(title, heading, lines, notes))


def titled_table(
    title: str,
    headings: Sequence[Sequence[str | None]],
    lines: Sequence[Sequence[str | None]],
    notes: Sequence[str],
) -> Table:
    """Its notes are its own last row, since their marks may be those of the terrain's notes too."""
    width = len(lines[0])
    head = [
        [Cell(tidy(title), "header", 0, width)],
        *([Cell(tidy(text), "header", at) for at, text in enumerate(line)] for line in headings),
    ]
    body = aligned([line_of_cells([tidy(text) for text in line]) for line in lines])
    body += [[Cell("\n".join(notes), "words", 0, width)]] if notes else []
    return Table(head, body, [("side", None, None)] * (width - 1))
