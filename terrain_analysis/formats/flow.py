"""What web pages and word processors' files have in common: paragraphs, and tables that may hold tables."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.placing import Box, Boxes, numbered, place, within
from terrain_analysis.formats.runs import Run, join_runs
from terrain_analysis.formats.sheets import text_box
from terrain_analysis.formats.text.reader import read_text


@dataclass
class Paragraph:
    runs: list[Run]
    heading: bool = False
    picture: str = ""
    """The name of a picture in it, which stands in only where a cell has no text."""
    is_list_item: bool = False


@dataclass
class Slot:
    """A cell of a table, with all that is in it."""

    content: list["Part"]
    row_span: int = 1
    column_span: int = 1
    header: bool = False


@dataclass
class Table:
    rows: list[list[Slot]] = field(default_factory=list)
    """As in HTML, a row leaves out the cells that a span covers."""
    caption: str | None = None


@dataclass
class Preformatted:
    text: str


Part = Paragraph | Table | Preformatted


def flow_blocks(parts: list[Part]) -> list[Grid | Text]:
    blocks: list[Grid | Text] = []
    counts: Counter[str] = Counter()
    for part in _unframed(parts):
        if isinstance(part, Table):
            counts["tables"] += 1
            grid = _grid(part, f"table {counts['tables']}")
            counts["cells"] += sum(map(len, grid.rows))
            blocks += [grid] if grid.rows else []
        elif isinstance(part, Preformatted):
            counts["paragraphs"] += 1
            counts["cells"] += part.text.count("\n")
            blocks += within(f"paragraph {counts['paragraphs']}", read_text(part.text))
        else:
            for line in join_runs(part.runs).splitlines():
                counts["paragraphs"] += 1
                blocks.append(Text(line, f"paragraph {counts['paragraphs']}", part.heading))
        limits.check_cells(counts["cells"] + counts["paragraphs"])
    return blocks


def with_tabbed_tables(parts: list[Part]) -> list[Part]:
    """In a word processor, many people line a table up with tabs."""
    result: list[Part] = []
    for tabbed, group in groupby(parts, key=_is_tabbed):
        run = list(group)
        if tabbed and len(run) > 2:
            lines = ["\t".join(map(join_runs, _fields(part))) for part in run if isinstance(part, Paragraph)]
            result.append(Preformatted("\n".join(lines)))
        else:
            result += run
    return result


def _is_tabbed(part: Part) -> bool:
    return isinstance(part, Paragraph) and "\t" in "".join(text for text, _ in part.runs).strip()[3:]


def _fields(paragraph: Paragraph) -> list[list[Run]]:
    fields: list[list[Run]] = [[]]
    for text, position in paragraph.runs:
        first, *rest = text.split("\t")
        fields[-1].append((first, position))
        fields += [[(piece, position)] for piece in rest]
    return fields


def _unframed(parts: list[Part]) -> list[Part]:
    result: list[Part] = []
    for part in parts:
        if isinstance(part, Table) and _is_frame(part):
            result += [Paragraph([(part.caption, "plain")], heading=True)] if part.caption else []
            result += _unframed([inner for row in part.rows for slot in row for inner in slot.content])
        else:
            result.append(part)
    return result


def _is_frame(table: Table) -> bool:
    """It only arranges the page: it has one cell, or a cell that holds more of a table than it is itself."""
    return sum(map(len, table.rows)) <= 1 or _largest_inside(table) >= max(2, min(_size(table), 5))


def _size(table: Table) -> int:
    return sum(len(row) > 1 for row in table.rows)


def _largest_inside(table: Table) -> int:
    sizes = [
        max(_size(part), _largest_inside(part)) if isinstance(part, Table) else part.text.count("\n")
        for row in table.rows
        for slot in row
        for part in slot.content
        if not isinstance(part, Paragraph)
    ]
    return max(sizes, default=0)


def _grid(table: Table, where: str) -> Grid:
    address = numbered(where)
    boxes: Boxes = {}
    busy_until: dict[int, int] = {}
    for row, slots in enumerate(table.rows):
        column = 0
        for slot in slots:
            while busy_until.get(column, 0) > row:
                column += 1
            limits.check_span(max(slot.row_span, slot.column_span), address(row, column))
            down = min(slot.row_span, len(table.rows) - row)
            boxes[row, column] = _box(slot)._replace(row_span=down, column_span=slot.column_span)
            busy_until.update(dict.fromkeys(range(column, column + slot.column_span), row + down))
            column += slot.column_span
            limits.check_cells(column * len(table.rows))
    # colspan="99" means "the whole row".
    width = max((column + 1 for _, column in boxes), default=0)
    for (row, column), box in boxes.items():
        boxes[row, column] = box._replace(column_span=min(box.column_span, width - column))
    return place(boxes, address, table.caption)


def _box(slot: Slot) -> Box:
    box = text_box(_runs(slot.content))
    pictures = [part.picture for part in slot.content if isinstance(part, Paragraph) and part.picture]
    return box._replace(text=box.text or " ".join(pictures), header=slot.header)


def _runs(parts: list[Part]) -> list[Run]:
    """A small table inside a cell is a line for each of its rows."""
    runs: list[Run] = []
    for part in parts:
        if isinstance(part, Paragraph):
            runs += [*part.runs, ("\n", "plain")]
        elif isinstance(part, Preformatted):
            runs.append((part.text + "\n", "plain"))
        else:
            runs += [(" ".join(_box(slot).text for slot in row) + "\n", "plain") for row in part.rows]
    return runs
