"""The ways in which a table's headings may stand over its columns."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.layout import Doubt
from terrain_analysis.model.names import fold
from terrain_analysis.reading.propose.nesting import nestings
from terrain_analysis.reading.tables.table import BLANK, Cells, Table, filled
from terrain_analysis.reading.tables.words import heading, is_corner, one_line


class Arrangement(NamedTuple):
    stacks: list[Cells]
    """For each column its header cells, top down."""
    moved: bool = False
    centred: bool = False
    finding: tuple[Doubt, Cell] | None = None


def _stacks(rows: Sequence[Cells], width: int) -> list[Cells]:
    return [filled(row[at] for row in rows) for at in range(width)]


def _owners(upper: Cells, lower: Cells, columns: list[int], *, centred: bool) -> dict[int, int]:
    """For each of the columns, the one that has its group heading."""
    owners = [at for at in columns if upper[at].text]
    if not centred or not owners:
        return {at: max(o for o in owners if o <= at) for at in columns if owners and at >= owners[0]}
    starts = [at for at in columns if lower[at].text == lower[columns[0]].text]
    if len(starts) != len(owners):
        starts = columns[:1]
        for owner, following in pairwise(owners):
            starts.append(min(max(2 * owner - starts[-1], owner) + 1, following))
    return {at: owners[sum(start <= at for start in starts) - 1] for at in columns}


def _spread(table: Table, names: int, *, centred: bool) -> list[Cells]:
    """Each group heading over all of its columns, where the file has lost its merged cells."""
    rows = table.head[-1:]
    for depth, upper in reversed(list(enumerate(table.head[:-1]))):
        lower = [next((row[at] for row in rows if row[at].text), BLANK) for at in range(table.width)]
        texts = [cell.text for cell in lower]
        stretches: list[list[int]] = [[]]
        for at in range(table.width):
            # No group reaches across the start of a heading higher up.
            edge = any(row[at].text and row[at] is not row[at - 1] for row in table.head[:depth])
            if at == names or not lower[at].text or lower[at] is upper[at] or (at < names < table.width - 1):
                stretches.append([])
            elif edge and upper[at].text:
                stretches.append([at])
            else:
                stretches[-1].append(at)
        row = list(upper)
        merged = table.has_spans and any(cell.column_span > 1 for cell in upper[names + 1 :])
        for columns in [] if merged else stretches:
            for at, owner in _owners(upper, lower, columns, centred=centred).items():
                group, own = heading(upper[owner].text), heading(texts[at])
                repeats = texts.count(texts[at]) > 1
                stands_alone = own.strong and own.known and not own.label and own.role != group.role
                if at == owner or repeats or ((group.known or group.strong) and not stands_alone):
                    row[at] = upper[owner]
        rows.insert(0, row)
    return _stacks(rows, table.width)


def _packed_left(table: Table, names: int) -> Iterator[list[Cells]]:
    """A copy from a browser drops the places that merged headings cover."""
    columns = [at for at in range(names + 1, table.width) if table.texts(at)]
    tiers = [filled(row) for row in table.head]
    if any(tier != row[: len(tier)] for tier, row in zip(tiers[1:], table.head[1:], strict=True)):
        return
    corner = [tier.pop(0) for tier in tiers if tier and is_corner(tier[0].text)]
    for _, stacks in nestings([[cell.text for cell in tier] for tier in tiers]):
        if len(stacks) == len(columns):
            placed = dict(zip(columns, stacks, strict=True))
            yield [
                corner if at == names else [tiers[tier][place] for tier, place in placed.get(at, ())]
                for at in range(table.width)
            ]


def _unspilled(stacks: list[Cells]) -> Iterator[Arrangement]:
    """A heading that spilled into a second column has pushed the later ones right."""
    for at in range(2, len(stacks) - 1):
        if stacks[at] and stacks[at - 1]:
            spilled, own = stacks[at][-1], stacks[at - 1][-1]
            if set(fold(own.text).split()) < set(fold(spilled.text).split()):
                message = (
                    f"The header is shifted: {one_line(spilled.text)!r} ({spilled.source}) was read as the "
                    "heading of the column to its left, and each later heading likewise. "
                    "Mend the header if that is wrong."
                )
                mended = [*stacks[: at - 1], [*stacks[at - 1][:-1], spilled], *stacks[at + 1 :], []]
                yield Arrangement(mended, finding=(Doubt("shifted_header", message), spilled))


def _lent(table: Table, stacks: list[Cells]) -> list[Cells]:
    """A weather or unit over a column of pictures belongs to the figures beside them."""
    stacks = list(stacks)
    for at in range(1, table.width):
        if stacks[at - 1] and stacks[at] and not table.texts(at - 1):
            left, own = heading(stacks[at - 1][-1].text), heading(stacks[at][-1].text)
            bare = own.known and not (own.label or own.weather or own.role == "property")
            if bare and left.known and (left.weather or left.label):
                stacks[at - 1 : at + 1] = [[], stacks[at - 1] + stacks[at]]
    return stacks


def arrangements(table: Table, names: int) -> Iterator[Arrangement]:
    """The plainest first."""
    plain = _spread(table, names, centred=False)
    yield Arrangement(_lent(table, plain))
    if table.header_rows > 1:
        if (centred := _spread(table, names, centred=True)) != plain:
            yield Arrangement(centred, centred=True)
        yield from (Arrangement(stacks, True) for stacks in _packed_left(table, names) if stacks != plain)
    if table.header_rows and not plain[-1] and table.texts(table.width - 1):
        # The header has no cell over the names, or over a column of pictures.
        yield Arrangement([[], *plain[:-1]], True)
    if plain[-1] and not table.texts(table.width - 1):
        yield from _unspilled(plain)
