"""A profile's edits of the grid itself, made before anything is read from it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from terrain_analysis.formats.document import Cell, Document, Grid, Text
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.schema import Row

# A merged cell stands in every place that it covers, so moving places about keeps its span right.
Places = list[list[Cell]]


def edited(document: Document, profile: Profile) -> tuple[Document, list[Row]]:
    """The document after the edits, and a finding for each edit whose cell no longer has the text it had."""
    blocks, findings = list(document.blocks), []
    for edit in profile["edits"]:
        for number, block in enumerate(blocks):
            if (changed := _edited_block(block, edit)) is not None:
                blocks[number : number + 1] = changed
                break
        else:
            findings.append(_stale(edit))
    return (replace(document, blocks=tuple(blocks)) if profile["edits"] else document), findings


def _stale(edit: Row) -> Row:
    return dict.fromkeys(("terrain", "unit", "weather")) | {
        "severity": "warning",
        "code": "stale_edit",
        "message": (
            f"The edit of {edit['cell']} ({edit['action'].replace('_', ' ')}) was not made, because the "
            f"chart does not have {edit['was']!r} there. Check that place, and edit it again."
        ),
        "raw": edit["was"],
        "source": None,
    }


def _edited_block(block: Grid | Text, edit: Row) -> Sequence[Grid | Text] | None:
    """What takes the block's place. None if the edit's cell is not in it."""
    wanted, action, text = (edit["cell"], edit["was"]), edit["action"], edit.get("text", "")
    if isinstance(block, Text):
        if (block.source, block.text) != wanted or action not in ("set", "insert_row", "delete_row"):
            return None
        if action == "insert_row":
            return [Text(text, f"a line before {block.source}"), block]
        return [replace(block, text=text, doubt=None)] if action == "set" else []
    places = _places(block)
    for row, line in enumerate(places):
        for column, cell in enumerate(line):
            if (cell.source, cell.text) == wanted:
                _change(places, row, column, action, text)
                return [replace(block, rows=_rows(places))] if any(places) else []
    return None


def _change(places: Places, row: int, column: int, action: str, text: str) -> None:
    at, taken = places[row][column], {cell.source for line in places for cell in line}

    def new(line: list[Cell], index: int, opposite: Cell | None) -> Cell:
        """A place that opens up inside a merged cell is part of it."""
        if index < len(line) and line[index] is opposite:
            return line[index]
        source = next(name for n in count(1) if (name := f"new cell {n} by {at.source}") not in taken)
        taken.add(source)
        return Cell("", source, header=index < len(line) and line[index].header and action != "insert_row")

    if action == "set":
        typed = replace(at, text=text, doubt=None)
        places[:] = [[typed if cell is at else cell for cell in line] for line in places]
    elif action == "insert_cell":
        places[row].insert(column, new(places[row], column, None))
    elif action == "delete_cell":
        del places[row][column]
    elif action == "insert_row":
        above = dict(enumerate(places[row - 1] if row else []))
        places.insert(row, [new(places[row], n, above.get(n)) for n in range(max(map(len, places)))])
    elif action == "delete_row":
        del places[row]
    else:
        # A title or a footnote is a row of one cell, and belongs to no column.
        for line in (line for line in places if column < len(line) and (len(line) > 1 or line[0] is at)):
            if action == "insert_column":
                line.insert(column, new(line, column, line[column - 1] if column else None))
            else:
                del line[column]


def _places(grid: Grid) -> Places:
    places = [list(row) for row in grid.rows]
    for row, line in enumerate(grid.rows):
        for column, cell in enumerate(line):
            for below in places[row : row + cell.row_span] if not cell.covered else ():
                for index in range(column, min(column + cell.column_span, len(below))):
                    below[index] = cell
    return places


def _rows(places: Places) -> tuple[tuple[Cell, ...], ...]:
    """Each merged cell spans the rectangle that it fills from its first place. Any rest of it is blank."""
    rows: list[list[Cell]] = [[] for _ in places]
    covered: set[tuple[int, int]] = set()
    seen: set[str] = set()
    for row, line in enumerate(places):
        for column, cell in enumerate(line):
            if cell.source in seen:
                source = f"{cell.source}, part {row + 1}.{column + 1}"
                rows[row].append(Cell("", source, covered=(row, column) in covered, header=cell.header))
                continue
            seen.add(cell.source)
            width = next(n for n in count(1) if line[column + n : column + n + 1] != [cell])
            below = (
                [each[column : column + width] for each in places[row:]] if cell.row_span > 1 else [[cell]]
            )
            height = next(n for n in count(1) if below[n : n + 1] != [[cell] * width])
            covered |= {(row + down, column + across) for down in range(height) for across in range(width)}
            rows[row].append(replace(cell, row_span=height, column_span=width))
    return tuple(map(tuple, rows))
