"""What XLSX, XLS and ODS have in common: sparse cells, merges, and parts that are hidden."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.placing import Box, Boxes, place
from terrain_analysis.formats.runs import Run, join_runs, tidy

_WIDEST_GAP = 3
_MOST_NAMED = 10


@dataclass
class Sheet:
    name: str
    hidden: bool = False
    boxes: Boxes = field(default_factory=dict)
    merges: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)
    """From a merge's first row and column to the row and column after its last."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)

    def put(self, row: int, column: int, box: Box) -> None:
        if box.text or box.doubt:
            self.boxes[row, column] = box
            limits.check_cells(len(self.boxes))


def text_box(runs: list[Run], doubt: str | None = None) -> Box:
    """A cell's own font is seldom raised on purpose, so a cell that is all raised reads as plain."""
    if all(position in ("raised", "lowered") for _, position in runs) and len({run[1] for run in runs}) == 1:
        runs = [(text, "plain") for text, _ in runs]
    text = join_runs(runs)
    if not text and (struck := tidy("".join(run[0] for run in runs))):
        return Box("", doubt=f"The cell's text, {struck[:60]!r}, is struck out.")
    return Box(text, doubt=doubt)


def formula_box(formula: str) -> Box:
    doubt = "The formula has no saved value. Open the file in a spreadsheet program and save it again."
    return Box(tidy(f"={formula}"), doubt=doubt)


def error_box(code: str) -> Box:
    return Box(tidy(code), doubt="The spreadsheet shows an error here. Type the cell again, as text.")


def sheet_blocks(sheets: Iterable[Sheet]) -> list[Grid | Text]:
    """A grid for each sheet that a person sees, and last a line about what was hidden."""
    grids: list[Grid | Text] = []
    hidden: list[str] = []
    count = 0
    for sheet in sheets:
        count += len(sheet.boxes)
        limits.check_cells(count)
        if sheet.hidden:
            hidden += [f"sheet {sheet.name}"] if sheet.boxes else []
            continue
        rows, columns = {row for row, _ in sheet.boxes}, {column for _, column in sheet.boxes}
        hidden += [f"row {row + 1} of {sheet.name}" for row in sorted(rows & sheet.hidden_rows)]
        hidden += [f"column {_letters(n)} of {sheet.name}" for n in sorted(columns & sheet.hidden_columns)]
        grid = _grid(sheet, _shown(rows, sheet.hidden_rows), _shown(columns, sheet.hidden_columns))
        if grid.rows:
            count += len(grid.rows) * len(grid.rows[0]) - len(sheet.boxes)
            grids.append(grid)
    if hidden:
        named = ", ".join(hidden[:_MOST_NAMED]) + (" and more" if len(hidden) > _MOST_NAMED else "")
        grids.append(Text(f"Whatever the workbook hides was left out ({named}).", "hidden cells"))
    return grids


def _shown(used: set[int], hidden: Collection[int]) -> list[int]:
    """The rows or columns in use and the gaps between, cut short so that a stray far cell costs nothing."""
    shown: list[int] = []
    ordered = sorted(used)
    for index, following in pairwise(ordered):
        shown += range(index, min(following, index + 1 + _WIDEST_GAP))
    return [index for index in shown + ordered[-1:] if index not in hidden]


def _grid(sheet: Sheet, rows: list[int], columns: list[int]) -> Grid:
    limits.check_cells(len(rows) * len(columns))
    boxes: Boxes = {}
    for row, column in sheet.merges.keys() | sheet.boxes.keys():
        below, beyond = sheet.merges.get((row, column), (row + 1, column + 1))
        top, left = bisect_left(rows, row), bisect_left(columns, column)
        down, across = bisect_left(rows, below) - top, bisect_left(columns, beyond) - left
        if down > 0 and across > 0:
            box = sheet.boxes.get((row, column), Box(""))
            if box.text or (top, left) not in boxes:
                boxes[top, left] = box._replace(row_span=down, column_span=across)
    return place(boxes, lambda row, n: f"{sheet.name}!{_letters(columns[n])}{rows[row] + 1}", sheet.name)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
