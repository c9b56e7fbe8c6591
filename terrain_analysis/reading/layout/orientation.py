"""Which way a table runs, and which of its columns names the terrain."""

from dataclasses import replace

from terrain_analysis.reading.layout.table import BLANK, Cells, Reading, Table, filled, share
from terrain_analysis.reading.layout.words import heading, is_section, is_terrain, is_unit, weather_in


def terrain_share(cells: Cells) -> float:
    """How many of the different texts name a terrain. Clear, Mud and Snow may be weathers, and do not count."""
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
        cells = table.column(at)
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
    sides = [table.column(0), table.column(table.width - 1), table.column(1)]
    if max(map(terrain_share, sides)) >= 0.5:
        return False
    if terrain_share(names) >= 0.5:
        return True
    # Invented names: the headings are at the side, and there are none on top.
    headings = max(share([heading(cell.text).known for cell in filled(side)]) for side in sides)
    return (
        headings > 0.6
        and share([heading(cell.text).known or bool(heading(cell.text).role) for cell in names]) < 0.3
    )


def _transposed(table: Table, reading: Reading) -> Table:
    def is_labels(at: int) -> bool:
        named = any(is_terrain(row[at].text) for row in table.head)
        return (
            not named
            and share(
                [
                    not reading.is_value(c.text) or (len(c.text) == 1 and c.text.isalpha())
                    for c in filled(table.column(at))
                ]
            )
            > 0.6
        )

    rows, label = [[BLANK, *row] for row in table.head], BLANK
    for row in table.body:
        if len(filled(row)) == 1:
            label = filled(row)[0]
        else:
            rows.append([label, *row])
    columns = [list(column) for column in zip(*rows, strict=True)]
    if not is_labels(0) and is_labels(table.width - 1):
        columns.insert(1, columns.pop())
    depth = (
        3
        if table.width > 2
        and is_labels(0)
        and is_labels(1)
        and not any(
            row[1].text and row[1] is not row[0] and not heading(row[1].text).known for row in table.head
        )
        else 2
    )
    return replace(table, head=[row for row in columns[:depth] if filled(row)], body=columns[depth:])


def _give_corner(table: Table, reading: Reading) -> None:
    """A header that leaves out the empty corner cell stands one column too far left."""
    for row in table.head:
        said = heading(row[0].text)
        misplaced = (
            is_terrain(row[0].text) or is_unit(said.label) or said.weather
        ) and "terrain" not in said.tags
        if row[-1].text or not misplaced or any(other[-1].text for other in table.head if other is row):
            continue
        lone = (
            len(table.head) == 1
            and share([reading.is_value(c.text) for c in table.column(table.width - 1)]) > 0.5
        )
        if (
            lone
            and share([reading.is_name(cell.text) for cell in table.column(0)]) > 0.5
            and all(c.text for c in row[:-1])
        ):
            row.insert(0, row.pop())


def _halves(table: Table, reading: Reading) -> list[Table]:
    """Tables side by side, each with its own column of names."""
    first = name_column(table, reading)
    if first is None:
        return [table]
    starts = [0]
    for at in range(first + 2, table.width - 1):
        repeated = bool(table.head) and all(row[at].text == row[first].text for row in table.head)
        cells = filled(table.column(at))
        if (repeated or heads_names(table, at)) and share(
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
    if table.head and _runs_across(table, reading):
        return [_transposed(table, reading)]
    return _halves(table, reading)
