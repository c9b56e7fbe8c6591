"""The headings over each column, with lost merges and slips put right."""

from dataclasses import replace
from itertools import pairwise

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.names import fold
from terrain_analysis.notation import split_marks
from terrain_analysis.reading.layout.table import BLANK, Cells, Doubt, Field, Reading, Table, filled
from terrain_analysis.reading.layout.words import heading, one_line


def _centred(owners: list[int], columns: list[int], lower: Cells) -> tuple[dict[int, int], bool]:
    """Group headings that stand over the middle of their columns, and whether only their places say so."""
    starts = [at for at in columns if lower[at].text == lower[columns[0]].text]
    if by_place := len(starts) != len(owners):
        starts = columns[:1]
        for owner, following in pairwise(owners):
            starts.append(min(max(2 * owner - starts[-1], owner) + 1, following))
    return {at: owners[sum(start <= at for start in starts) - 1] for at in columns}, by_place


def _spread(upper: Cells, lower: Cells, first: int, has_spans: bool, edges: set[int]) -> Cells:
    """The upper row with each group heading over all of its columns. None reaches across an edge."""
    row = list(upper)
    stretches: list[list[int]] = [[]]
    for at in range(first, len(row)):
        # A column with a role of its own, or with no lower heading, is in no group.
        said = heading(lower[at].text)
        alone = (
            not upper[at].text
            and said.strong
            and not said.label
            and not said.weather
            and "combat" not in said.tags
        )
        if not lower[at].text or lower[at] is upper[at] or alone:
            stretches.append([])
        elif at in edges:
            stretches.append([at])
        else:
            stretches[-1].append(at)
    for columns in stretches:
        owners = [at for at in columns if upper[at].text]
        if not owners or (has_spans and any(upper[at].column_span > 1 for at in owners)):
            continue
        lead, by_place = heading(lower[columns[0]].text), False
        if owners[0] > columns[0] and not lead.role and (lead.known or heading(upper[owners[0]].text).known):
            groups, by_place = _centred(owners, columns, lower)
        else:
            groups = {at: max(o for o in owners if o <= at) for at in columns if at >= owners[0]}
        for at, owner in groups.items():
            role = heading(upper[owner].text).role
            if heading(upper[owner].text).known or role in ("movement", "combat") or _repeats(lower, columns):
                row[at] = _placed(upper[owner]) if by_place and at != owner else upper[owner]
    return row


def _placed(group: Cell) -> Cell:
    doubt = (
        f"The chart does not show which columns {one_line(group.text)!r} ({group.source}) stands over, so "
        "they were chosen by its place. Repeat it over each of them to be sure."
    )
    return replace(group, doubt=doubt)


def _repeats(lower: Cells, columns: list[int]) -> bool:
    return len({lower[at].text for at in columns}) < len(columns)


def stacks(table: Table, first: int) -> list[Cells]:
    """For each column its header cells, top down. Group headings are spread from the column ``first`` on."""
    rows = list(table.head[-1:])
    for depth, upper in reversed(list(enumerate(table.head[:-1]))):
        # Where a merged heading higher up begins and ends, and where one wraps onto this row.
        edges = {
            at
            for row in table.head[:depth]
            for at, pair in enumerate(pairwise(row), 1)
            if pair[0] is not pair[1]
            and (
                any(cell.text and cell.column_span > 1 for cell in pair) or (pair[1].text and upper[at].text)
            )
        }
        lower = [next((row[at] for row in rows if row[at].text), BLANK) for at in range(table.width)]
        rows.insert(0, _spread(upper, lower, first, table.has_spans, edges))
    return [filled([row[at] for row in rows]) for at in range(table.width)]


def _mend_shift(columns: list[Cells], empty: list[bool], reading: Reading) -> None:
    """A heading that spilled into a second column has pushed the later ones right, the last over nothing."""
    if not (empty[-1] and columns[-1]):
        return
    for at in range(len(columns) - 2, 1, -1):
        if not (columns[at] and columns[at - 1]):
            continue
        spilled, own = columns[at][-1], columns[at - 1][-1]
        if set(fold(own.text).split()) < set(fold(spilled.text).split()):
            message = (
                f"The header is shifted: {one_line(spilled.text)!r} ({spilled.source}) was read as the "
                "heading of the column to its left, and each later heading likewise. "
                "Mend the header if that is wrong."
            )
            reading.find(Doubt("shifted_header", message), spilled)
            columns[at - 1][-1] = spilled
            columns[at:] = [*columns[at + 1 :], []]
            return


def fields_of(table: Table, names_at: int, reading: Reading) -> list[Field]:
    """A field for each column that has any text."""
    columns = stacks(table, names_at + 1 if names_at < table.width - 1 else 0)
    empty = [not any(cell.text for cell in table.column(at)) for at in range(table.width)]
    _mend_shift(columns, empty, reading)
    fields = []
    for at, cells in enumerate(columns):
        if empty[at]:
            continue
        if at > 0 and empty[at - 1] and columns[at - 1]:
            # "Summer | MP" over a picture and its figure.
            left, own = heading(columns[at - 1][-1].text), heading(cells[-1].text if cells else "")
            if (
                left.known
                and (left.weather or left.label)
                and not (own.label or own.weather or own.role == "property")
            ):
                cells = [*columns[at - 1], *cells]
        split = [split_marks(one_line(cell.text), reading.legend) for cell in cells]
        marks = tuple(mark for _, found in split for mark in found)
        headings = [text or one_line(cell.text) for (text, _), cell in zip(split, cells, strict=True)]
        doubt = next((Doubt("doubtful_heading", cell.doubt) for cell in cells if cell.doubt), None)
        fields.append(Field(at, headings, marks=marks, doubt=doubt))
    return fields
