"""Which way a table runs, and which of its columns names the terrain."""

from dataclasses import replace
from itertools import pairwise, takewhile

from terrain_analysis.reading.layout.table import BLANK, Cells, Reading, Table, filled, share
from terrain_analysis.reading.layout.words import (
    heading,
    is_corner,
    is_section,
    is_terrain,
    is_unit,
    unit_in,
    weather_in,
)


def terrain_share(cells: Cells) -> float:
    """How many of the texts name a terrain. Clear, Mud and Snow may be weathers, and do not count."""
    texts = {cell.text for cell in cells if cell.text}
    return share(
        [is_terrain(text) for text in texts if not weather_in(text)]
        or [len(texts) == 1 and is_terrain(*texts)]
    )


def heads_names(table: Table, at: int) -> bool:
    said = [heading(row[at].text) for row in table.head]
    return any(
        "terrain" in each.tags and (each.role is None or table.head[0][at] is table.head[0][0])
        for each in said
    )


def name_column(table: Table, reading: Reading) -> int | None:
    def merit(at: int) -> float:
        cells = table.sample(at)
        texts = [cell.text for cell in cells if cell.text]
        names = {text for text in texts if reading.is_name(text)}
        if not names or share([text in names for text in texts]) < 0.5:
            return 0
        said = [heading(row[at].text) for row in table.head]
        stated = heads_names(table, at)
        otherwise = not stated and any(
            each.strong or each.tags & {"unit_key", "weather_key"} for each in said
        )
        wordy = share([len(name.split()) > 7 for name in names])
        labels = share([(is_section(name) or is_unit(name)) and not is_terrain(name) for name in names])
        known = terrain_share(cells) * min(1, len(names) / min(3, len(cells)))
        return (
            3
            + len(names) / len(cells)
            + 2 * known
            + stated
            - 2 * otherwise
            - wordy
            - 2 * labels
            - at / table.width / 2
        )

    best, at = max((merit(at), -at) for at in range(table.width))
    return -at if best > 0 else None


def _runs_across(table: Table, reading: Reading) -> bool:
    top = max(
        table.head or table.body[:1], key=lambda row: (terrain_share(filled(row)[1:]), len(filled(row)))
    )
    names = filled(top)[1:]
    if len(names) < 2 or share([reading.is_name(cell.text) for cell in names]) < 0.6:
        return False
    sides = [table.sample(0), table.sample(table.width - 1), table.sample(1)]
    # "Forest bonus" and "Mountain" may be kinds of troops, where the top row is terrain through and through.
    beside = max(map(terrain_share, sides))
    if beside >= 0.5 and (len(names) < 5 or terrain_share(names) < beside + 0.3):
        return False
    if terrain_share(names) >= 0.5:
        return True
    # Invented names: the headings are at the side, and there are none on top.
    headings = max(share([heading(cell.text).known for cell in filled(side)]) for side in sides)
    return (
        headings > 0.6
        and share([heading(cell.text).known or bool(heading(cell.text).role) for cell in names]) < 0.3
    )


def _holds_labels(table: Table, at: int, reading: Reading) -> bool:
    """Whether a column of a table that runs across names its rows, as Infantry or F does."""
    if any(is_terrain(row[at].text) or (at == 1 and heading(row[at].text).role) for row in table.head):
        return False
    texts = [cell.text for cell in filled(table.sample(at))]
    return (
        share(
            [reading.is_name(text) or is_unit(text) or (len(text) == 1 and text.isalpha()) for text in texts]
        )
        > 0.6
    )


def _transposed(table: Table, reading: Reading) -> list[Table]:
    rows, label = [[BLANK, *row] for row in table.head], BLANK
    for upper, lower in pairwise(rows):
        # A terrain over Move and Defense has lost its merge.
        for at in range(2, len(upper)):
            if not upper[at].text and is_terrain(upper[at - 1].text) and heading(lower[at].text).known:
                upper[at] = upper[at - 1]
    for row in table.body:
        if len(filled(row)) == 1:
            label = filled(row)[0]
        else:
            rows.append([label, *row])
    columns = [list(column) for column in zip(*rows, strict=True)]
    depth = 2
    if not _holds_labels(table, 0, reading) and _holds_labels(table, table.width - 1, reading):
        columns.insert(1, columns.pop())
    elif table.width > 2 and _holds_labels(table, 1, reading):
        depth += all(not row[1].text or heading(row[1].text).known for row in table.head)
    head = [row for row in columns[:depth] if filled(row)]
    body, aside = list[Cells](), list[Cells]()
    for row in filter(filled, columns[depth:]):
        # A unit's own Move or Notes, among the terrains.
        name = filled(row)[0].text
        (aside if heading(name).known and heading(name).role and not is_terrain(name) else body).append(row)
    return [
        replace(table, head=head, body=body),
        *([replace(table, head=head[-1:] + aside, body=[])] if aside else []),
    ]


def _give_corner(table: Table, reading: Reading) -> None:
    """A header that leaves out the empty corner cell stands one column too far left."""
    if len(table.head) != 1:
        return
    *headings, last = row = table.head[0]
    said = heading(row[0].text)
    misplaced = is_terrain(row[0].text) or is_unit(said.label) or said.weather or said.role
    if last.text or not misplaced or "terrain" in said.tags or not all(cell.text for cell in headings):
        return
    names = share([reading.is_name(cell.text) for cell in table.sample(0)])
    if min(names, share([reading.is_value(cell.text) for cell in table.sample(table.width - 1)])) > 0.5:
        row.insert(0, row.pop())


def _skip_pictures(table: Table, reading: Reading) -> None:
    """Likewise one that has no heading for a first column of pictures."""
    if len(table.head) != 1 or table.width < 3 or table.head[0][-1].text:
        return
    row = table.head[0]
    second = heading(row[1].text)
    if not is_corner(row[0].text) or filled(table.sample(0)) or not (is_unit(second.label) or second.role):
        return
    names = share([reading.is_name(cell.text) for cell in table.sample(1)])
    if min(names, share([bool(cell.text) for cell in table.sample(table.width - 1)])) > 0.5:
        row.insert(0, row.pop())


def _indent_units(table: Table) -> None:
    """Likewise a second header row of units, which belong under the heading about movement."""
    if len(table.head) != 2 or not is_corner(table.head[0][0].text):
        return
    upper, lower = table.head
    units = list(takewhile(lambda cell: unit_in(cell.text), lower))
    start = next((at for at, cell in enumerate(upper) if heading(cell.text).role == "movement"), 0)
    under = upper[start + 1 : start + len(units)]
    room = len(under) == len(units) - 1 and all(not cell.text or cell is upper[start] for cell in under)
    if start and len(units) > 1 and units == filled(lower) and room:
        lower[:] = [*[BLANK] * start, *lower[:-start]]


def _lists_them_again(table: Table, first: int, at: int, reading: Reading) -> bool:
    """A column of terrains, each once, that has figures of its own: its rows are not those of the first."""
    cells = [cell for cell in table.sample(at) if cell.text]
    texts = {cell.text for cell in cells}
    if len(texts) < max(3, len(cells)) or terrain_share(cells) < 0.6:
        return False
    apart = not any(cell.text for cell in table.sample(at - 1))
    again = len(texts & {cell.text for cell in table.sample(first)}) >= 0.6 * len(texts)
    figures = share([reading.is_value(cell.text) for cell in table.sample(at + 1) if cell.text]) > 0.6
    return figures and (apart or again)


def _lists_something_else(table: Table, first: int, at: int, reading: Reading) -> bool:
    """Units or weathers, each once, after the figures of terrains that are each listed once."""
    said = [heading(row[at].text) for row in table.head if row[at].text]
    keyed = any(each.tags & {"unit_key", "units", "weather_key"} for each in said)
    if not keyed or not all(each.known and not (each.role or each.label or each.weather) for each in said):
        return False
    names, own = ([cell.text for cell in table.sample(each) if cell.text] for each in (first, at))
    once = len(set(own)) == len(own) > 1 and len(set(names)) == len(names) >= len(own)
    before = next(filter(None, (filled(table.sample(each)) for each in range(at - 1, first, -1))), [])
    figures = (
        share([reading.is_value(c.text) for c in cells]) for cells in (before, filled(table.sample(at + 1)))
    )
    return once and all(map(reading.is_name, own)) and min(figures) > 0.6


def _halves(table: Table, reading: Reading) -> list[Table]:
    """Tables side by side, each with its own column of names."""
    first = name_column(table, reading)
    if first is None:
        return [table]
    starts = [0]
    for at in range(first + 2, table.width - 1):
        repeated = bool(table.head) and all(row[at].text == row[first].text for row in table.head)
        cells = filled(table.sample(at))
        if _lists_them_again(table, first, at, reading) or _lists_something_else(table, first, at, reading):
            starts.append(at)
        elif (repeated or heads_names(table, at)) and share(
            [reading.is_name(cell.text) for cell in cells]
        ) > 0.8:
            own_heading = any(row[at].text and row[at] is not row[at - 1] for row in table.head)
            if (repeated and own_heading) or terrain_share(cells) >= 0.5:
                starts.append(at)
    return [
        replace(
            table,
            head=[row[start:end] for row in table.head],
            body=[row[start:end] for row in table.body if filled(row[start:end])],
        )
        for start, end in zip(starts, [*starts[1:], table.width], strict=True)
    ]


def upright(table: Table, reading: Reading) -> list[Table]:
    """The table with one terrain a row, as several tables where they stand side by side."""
    if not table.body:
        return [table]
    _give_corner(table, reading)
    _skip_pictures(table, reading)
    _indent_units(table)
    if table.head and _runs_across(table, reading):
        return _transposed(table, reading)
    return _halves(table, reading)
