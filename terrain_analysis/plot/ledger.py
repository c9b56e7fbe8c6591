"""The frame of the bar and dot plots: a band for each game, a label for each terrain, and scales."""

from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, floor, log2

from matplotlib.ticker import MaxNLocator

from terrain_analysis.model.phrases import capital
from terrain_analysis.model.records import by_terrain, grouped
from terrain_analysis.model.schema import UNIT_CLASSES, Row
from terrain_analysis.plot.choice import Choice, unit_name
from terrain_analysis.plot.lettering import fit, width, wrap
from terrain_analysis.plot.page import Page
from terrain_analysis.plot.sheet import Scale
from terrain_analysis.plot.style import BAND, BODY, HEAD, LEADING, MUTED, RULE, SMALL

HEAD_ROOM = 18.0
_LINE, _BAND, _PAD = 13.0, 17.0, 2.0
_WIDEST_LABEL, _WIDEST_ASIDE = 175.0, 170.0


@dataclass
class Line:
    """One line of a terrain: a weather, say, with its row for each column."""

    aside: str
    cells: dict[str, Row]
    height: float = _LINE
    y: float = 0

    @property
    def row(self) -> Row:
        return next(iter(self.cells.values()))


def lines_of(
    rows: list[Row],
    *,
    down: Callable[[Row], str],
    across: Callable[[Row], str],
    figures: Sequence[str],
) -> list[Line]:
    """A line for each terrain and ``down``. Those of a terrain that agree in all ``figures`` are one line."""
    lines: list[Line] = []
    for terrain in by_terrain(rows).values():
        alike: dict[Hashable, Line] = {}
        for aside, own in grouped(terrain, down).items():
            cells = {across(row): row for row in own}
            look = tuple((column, *(row[name] for name in figures)) for column, row in cells.items())
            if look in alike:
                alike[look].aside += f", {aside}"
            else:
                alike[look] = Line(aside, cells)
        lines += alike.values()
    return lines


def unit_columns(rows: list[Row]) -> list[str]:
    """Give each row its ``column``: the unit's class, or its name where a game has two of one class."""
    names = grouped(rows, lambda row: (row["game"], row["unit_class"]))
    for own in names.values():
        several = len({row["unit"] for row in own}) > 1
        for row in own:
            row["column"] = unit_name(row) if several else row["unit_class"]
    return list(
        dict.fromkeys(
            row["column"] for row in sorted(rows, key=lambda row: UNIT_CLASSES.index(row["unit_class"]))
        )
    )


class Ledger:
    """Places the lines. Columns start at ``left``; ``draw`` adds the labels once the width is known."""

    def __init__(self, page: Page, choice: Choice, lines: list[Line]) -> None:
        self._page, self._choice, self.lines = page, choice, lines
        self._indent = min(_WIDEST_LABEL, max(width(line.row["label"]) for line in lines) + 1) + 16
        asides = min(_WIDEST_ASIDE, max(width(line.aside, SMALL) for line in lines) + 1)
        titles = {line.row["game"]: width(choice.title(line.row["game"]), BODY, True) for line in lines}
        short = (wide + 16 for wide in titles.values() if wide <= _WIDEST_LABEL)
        self.left = max([self._indent + asides + 10, *short])
        # A long title gets a line of its own, above the band's remarks.
        self._raised = {game: _LINE * (wide + 16 > self.left) for game, wide in titles.items()}
        self._bands: dict[str, float] = {}
        self._runs: dict[str, tuple[float, float]] = {}
        self._labels: list[tuple[tuple[str, ...], float, float]] = []
        y = HEAD_ROOM
        for game, own in groupby(lines, lambda line: str(line.row["game"])):
            y += self._raised[game]
            self._bands[game] = y + _BAND / 2
            start = y = y + _BAND
            for _, terrain in groupby(own, lambda line: line.row["terrain"]):
                y = self._place(list(terrain), y)
            self._runs[game] = start, y
        self.bottom = y

    def _place(self, lines: list[Line], top: float) -> float:
        label = wrap(lines[0].row["label"], _WIDEST_LABEL, BODY, False, 2)
        for line in lines:
            line.height = max(line.height, len(_aside(line)) * SMALL * LEADING + 1)
        needed = sum(line.height for line in lines)
        high = max(needed, len(label) * BODY * LEADING) + 2 * _PAD
        y = top + (high - needed) / 2
        for line in lines:
            line.y, y = y + line.height / 2, y + line.height
        self._labels.append((label, top + high / 2, top + high))
        return top + high

    def draw(self, wide: float) -> None:
        for game, y in self._bands.items():
            raised = self._raised[game]
            self._page.box(0, y - raised / 2, wide, _BAND + raised, BAND)
            self._page.text(4, y - raised, fit(self._choice.title(game), wide - 8, BODY, True), bold=True)
        for label, y, bottom in self._labels:
            self._page.text(4, y, label)
            self._page.line((0, bottom), (wide, bottom), RULE, 0.5)
        for line in self.lines:
            self._page.text(self.left - 8, line.y, _aside(line), size=SMALL, colour=MUTED, align="right")

    def head(self, x: float, room: float, text: str) -> None:
        self._page.text(x, HEAD_ROOM / 2 - 1, fit(capital(text), room, HEAD, True), size=HEAD, bold=True)

    def in_bands(self, x: float, room: float, said: dict[str, str]) -> None:
        """A remark in each game's band, such as its own name for the column's unit."""
        for game, text in said.items():
            self._page.text(x, self._bands[game], fit(text, room, SMALL), size=SMALL, colour=MUTED)

    def printed_units(self, column: str) -> dict[str, str]:
        named = {
            line.row["game"]: unit_name(line.cells[column]) for line in self.lines if column in line.cells
        }
        return dict.fromkeys(self._bands, "no such unit") | named

    def log_scale(
        self,
        left: float,
        wide: float,
        values: Iterable[float],
        label: Callable[[float], str],
        *,
        origin: bool = True,
        games: Container[str] | None = None,
    ) -> Scale:
        """A log scale of doublings that holds the values, and 1 if that is their ``origin``."""
        powers = [log2(value) for value in values if value > 0] + [0.0, 1.0] * origin
        low = min(powers)
        high = max(*powers, low + 1)
        step = ceil((high - low) / max(1, wide // 30))
        ticks = [2.0**power for power in range(ceil(low), floor(high) + 1) if power % step == 0]
        return self._scale(
            Scale(left, wide, 2.0**low, 2.0**high, log=True), ticks, label, 1 if origin else None, games
        )

    def linear_scale(
        self,
        left: float,
        wide: float,
        values: Iterable[float],
        label: Callable[[float], str],
        *,
        games: Container[str] | None = None,
    ) -> Scale:
        held = [0.0, *values]
        low, high = min(held), max(held) if any(held) else 1
        locator = MaxNLocator(max(1, int(wide // 30)), steps=[1, 2, 5, 10], integer=True)
        ticks = [float(tick) for tick in locator.tick_values(low, high) if low <= tick <= high]
        return self._scale(Scale(left, wide, low, high), ticks, label, 0, games)

    def _scale(
        self,
        scale: Scale,
        ticks: list[float],
        label: Callable[[float], str],
        origin: float | None,
        games: Container[str] | None,
    ) -> Scale:
        self._page.scales.append(scale)
        runs = [run for game, run in self._runs.items() if games is None or game in games]
        free = 0.0
        for tick in ticks:
            x, half = scale.at(tick), width(label(tick), SMALL) / 2
            for top, bottom in runs:
                self._page.line((x, top), (x, bottom), MUTED if tick == origin else RULE, 0.6)
            if x - half > free:
                self._page.text(x, self.bottom + 10, label(tick), size=SMALL, colour=MUTED, align="center")
                free = x + half + 3
        return scale

    def size(self, wide: float) -> tuple[float, float]:
        return wide, self.bottom + 14


def _aside(line: Line) -> tuple[str, ...]:
    return wrap(line.aside, _WIDEST_ASIDE, SMALL, False, 3)
