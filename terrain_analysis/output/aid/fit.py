"""The largest type in which an aid goes on one page, and where all then stands. Lengths are in points."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, pairwise
from statistics import fmean

from terrain_analysis.output.aid.content import Aid
from terrain_analysis.output.aid.tables import Cell, Table
from terrain_analysis.output.aid.typeface import length

MARGIN, TITLE_ROOM, LEADING = 22.0, 23.0, 1.12
PAD_ACROSS, PAD_DOWN, GAP = 0.3, 0.26, 0.9
"""In ems."""
_SMALLEST, _LARGEST, _NOTE_MEASURE, _MOST_AIR = 2.0, 11.0, 24, 0.9
_SHORT_FIGURE, _NARROWEST_FIGURE = 7, 1.8
BOLD = ("header", "section", "terrain")


@dataclass(frozen=True)
class Placed:
    """A table, or a run of its rows under the same head."""

    table: Table
    rows: list[list[Cell]]
    widths: list[float]
    heights: list[float]
    left: float


@dataclass(frozen=True)
class Layout:
    page: tuple[float, float]
    size: float
    bands: list[list[Placed]]
    """For each table, its parts from left to right."""
    note_columns: list[list[tuple[str, ...]]]
    side_bands: list[list[Placed]]
    """The other tables, which stand under the notes."""
    height: float

    @property
    def room(self) -> tuple[float, float]:
        return self.page[0] - 2 * MARGIN, self.page[1] - 2 * MARGIN - TITLE_ROOM

    @property
    def notes_height(self) -> float:
        return _depth(self.note_columns) * LEADING * self.size

    @property
    def air(self) -> float:
        """What each row may grow by, where the page is not full."""
        count = sum(max(len(part.rows) for part in band) for band in self.bands + self.side_bands)
        return max(0, min((self.room[1] - self.height) / count, _MOST_AIR * self.size))


@lru_cache(maxsize=65536)
def wrapped(text: str, ems: float, bold: bool = False) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines.append("")
        used = 0.0
        for word in _words(paragraph):
            if lines[-1] and used + length(word.rstrip(), bold) > ems + 1e-6:
                lines.append("")
                used = 0.0
            lines[-1] += word
            used += length(word, bold)
    return tuple(line.rstrip() for line in lines)


@lru_cache(maxsize=16384)
def _words(text: str) -> tuple[str, ...]:
    """The pieces that a line may break after. A long word breaks at a slash, and an endless one anywhere."""
    pieces = []
    for word in text.split():
        parts = word.replace("/", "/\n").split() if len(word) > 11 else [word]
        pieces += [part[at : at + 24] for part in parts for at in range(0, len(part), 24)]
        pieces[-1] += " "
    return tuple(pieces)


def lines_of(cell: Cell, widths: list[float], size: float) -> tuple[str, ...]:
    room = sum(widths[cell.column :][: cell.columns]) / size - 2 * PAD_ACROSS
    return wrapped(cell.text, round(room + 0.005, 2), cell.role in BOLD)


def fit(aid: Aid, paper: tuple[float, float], most_parts: int) -> Layout | None:
    """Upright, unless the type is clearly larger with the page on its side. None if nothing fits."""
    best = None
    for page, handicap in ((paper, 1.0), (paper[::-1], 1.06)):
        low, high = best.size * handicap if best else _SMALLEST, _LARGEST
        size = high
        while high - low > 0.08:
            layout = _layout(aid, page, size, most_parts)
            if layout and layout.height <= layout.room[1]:
                best, low = layout, size
            else:
                high = size
            size = (low + high) / 2
    return best


def _layout(aid: Aid, page: tuple[float, float], size: float, most_parts: int) -> Layout | None:
    room, bands = page[0] - 2 * MARGIN, []
    for table in aid.tables:
        tries = [band for count in range(1, most_parts + 1) for band in _bands(table, count, room, size)]
        if not tries:
            return None
        # A table is split only for a clear gain.
        bands.append(min(tries, key=lambda band: band_height(band) * 1.15 ** len(band)))
    side_bands = _side_bands([side.table for side in aid.side_tables], room, size)
    if side_bands is None:
        return None
    counts = range(1, max(2, min(int(room / size / _NOTE_MEASURE), len(aid.notes)) + 1))
    notes = min((_note_columns(aid.notes, count, room / size) for count in counts), key=_depth)
    height = sum(band_height(band) + GAP * size for band in bands + side_bands)
    return Layout(page, size, bands, notes, side_bands, height + _depth(notes) * LEADING * size)


def _side_bands(tables: list[Table], room: float, size: float) -> list[list[Placed]] | None:
    """Each table across the page, or two side by side where that is shorter. None if one is too wide."""

    def placed(table: Table, width: float) -> Placed | None:
        return min((part for (part,) in _bands(table, 1, width, size)), key=_height, default=None)

    bands, half = list[list[Placed]](), (room - GAP * size) / 2
    for table in tables:
        if (alone := placed(table, room)) is None:
            return None
        if bands and len(bands[-1]) == 1:
            left, right = placed(bands[-1][0].table, half), placed(table, half)
            if left and right and band_height([left, right]) < band_height(bands[-1]) + _height(alone):
                bands[-1] = [left, replace(right, left=room - half)]
                continue
        bands.append([alone])
    return bands


def _height(part: Placed) -> float:
    return sum(part.heights)


def band_height(band: list[Placed], air: float = 0) -> float:
    return max(sum(part.heights) + air * len(part.rows) for part in band)


def _bands(table: Table, count: int, room: float, size: float) -> Iterator[list[Placed]]:
    """Ways to set the table as ``count`` parts side by side."""
    if count > 1 and len(table.body) < 12 * count:
        return
    each = (room - GAP * size * (count - 1)) / count
    for widths in _widths(table, each, size):
        head, body = _heights(table.head, widths, size), _heights(table.body, widths, size)
        cuts = [0, *_cuts(body, count), len(body)]
        # A section's label stays with its first row.
        cuts[1:-1] = [cut - (table.body[cut - 1][0].role == "section") for cut in cuts[1:-1]]
        band = []
        for at, (start, end) in enumerate(pairwise(cuts)):
            # A part that starts in the middle of a section says which.
            labels = [row for row in range(min(start + 1, end)) if table.body[row][0].role == "section"]
            kept = list(dict.fromkeys([*labels[-1:], *range(start, end)]))
            rows, heights = [table.body[row] for row in kept], [body[row] for row in kept]
            band.append(Placed(table, table.head + rows, widths, head + heights, at * (each + GAP * size)))
        yield band


def _cuts(heights: list[float], count: int) -> list[int]:
    sums = [0, *accumulate(heights)]
    return [
        min(range(len(sums)), key=lambda at: abs(sums[at] - sums[-1] * n / count)) for n in range(1, count)
    ]


def _widths(table: Table, room: float, size: float) -> Iterator[list[float]]:
    """A few sets of column widths that fill the room and break no word."""
    columns: list[list[Cell]] = [[] for _ in range(table.width)]
    for cell in (cell for row in table.head + table.body for cell in row if cell.columns == 1 and cell.text):
        columns[cell.column].append(cell)
    pad, ems = 2 * PAD_ACROSS, room / size
    least = [max((_narrowest(cell) for cell in cells), default=1) + pad for cells in columns]
    if sum(least) > ems:
        return
    whole = [
        sorted(_widest(cell) + pad for cell in cells if cell.role != "header") or [pad] for cells in columns
    ]
    most = [max(low, found[-1]) for low, found in zip(least, whole, strict=True)]
    if sum(most) <= ems:
        yield [(each + (ems - sum(most)) / len(most)) * size for each in most]
        return
    usual = [found[len(found) * 4 // 5] for found in whole]
    for weights in (
        [fmean(found) for found in whole],
        usual,
        [each**0.6 for each in usual],
        [1.0] * len(most),
    ):
        low, high = 0.0, ems
        for _ in range(24):
            scale = (low + high) / 2
            widths = [min(max(scale * w, a), b) for w, a, b in zip(weights, least, most, strict=True)]
            low, high = (scale, high) if sum(widths) < ems else (low, scale)
        yield [each * size for each in widths]


def _widest(cell: Cell) -> float:
    return max(length(line, cell.role in BOLD) for line in cell.text.split("\n"))


def _narrowest(cell: Cell) -> float:
    # Sub-rows must stay level with one another, so their lines are never broken.
    if "\n" in cell.text:
        return _widest(cell)
    if cell.role == "figure" and len(cell.text) <= _SHORT_FIGURE:
        return max(_widest(cell), _NARROWEST_FIGURE)
    return max(length(word.rstrip(), cell.role in BOLD) for word in _words(cell.text))


def _heights(rows: list[list[Cell]], widths: list[float], size: float) -> list[float]:
    heights = [0.0] * len(rows)
    cells = [(at, cell) for at, row in enumerate(rows) for cell in row]
    for at, cell in sorted(cells, key=lambda entry: entry[1].rows):
        needed = (len(lines_of(cell, widths, size)) * LEADING + PAD_DOWN) * size
        heights[at] += max(0, needed - sum(heights[at : at + cell.rows]))
    return heights


def _note_columns(notes: list[str], count: int, ems: float) -> list[list[tuple[str, ...]]]:
    # An em is kept for the bold key of the first line, and the indent of the others.
    lines = [wrapped(note, round(ems / count - GAP - 1, 2)) for note in notes]
    cuts = [0, *_cuts([len(note) for note in lines], count), len(lines)]
    return [lines[start:end] for start, end in pairwise(cuts)]


def _depth(columns: list[list[tuple[str, ...]]]) -> int:
    return max(sum(map(len, column)) for column in columns)
