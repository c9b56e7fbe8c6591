"""Tables of coloured cells, whose ticks name the rows and columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from terrain_analysis.plot.canvas import NARROWEST, Margins, Wording
from terrain_analysis.plot.lettering import fit, width, wrap
from terrain_analysis.plot.marked import MarkedCanvas, mark_width
from terrain_analysis.plot.marks import Mark
from terrain_analysis.plot.style import BODY, HEAD, LEADING, SMALL

Cell = tuple[tuple[Mark, str], ...]
"""Marks side by side, each with its footnote sign."""
_ROW, _TIGHT_ROW, _TITLE, _GAP, _GUTTER = 16.0, 13.5, 21.0, 7.0, 22.0
_WIDEST_LABEL, _WIDEST_HEADING, _WIDEST_NAME, _WIDEST_PAGE = 190.0, 100.0, 62.0, 960.0
_WIDEST_WORDS = 120.0


@dataclass
class Column:
    name: str
    cells: list[Cell]
    over: tuple[str, ...] = ()
    """The headings above its name, such as a game and a unit. Neighbours share those that are the same."""
    words: list[str] = field(default_factory=list)
    """Faint words in place of cells."""


class Table:
    """Lengths run from the top left corner of the cells.

    ``tight`` is for many rows, under upright names. ``ruled`` draws a line above each label.
    """

    def __init__(
        self,
        labels: Sequence[str],
        columns: list[Column],
        *,
        title: str = "",
        tight: bool = False,
        ruled: bool = False,
    ) -> None:
        self._title, self._columns, self._tight, self._ruled = title, columns, tight, ruled
        self._labels = [
            wrap(label, _WIDEST_LABEL, BODY, False, 1 if tight or ruled else 2) for label in labels
        ]
        self.indent = max(width(line) for label in self._labels for line in label) + 6
        heights = [
            max(_TIGHT_ROW if tight else _ROW, len(label) * BODY * LEADING + 1) for label in self._labels
        ]
        self._edges = [0.0, *accumulate(heights)]
        widths = [self._width(column) for column in columns]
        self._levels = len(columns[0].over)
        for level in reversed(range(self._levels)):
            for heading, places in self._groups(level):
                lacking = _heading_width(heading, self._is_bold(level)) - sum(widths[at] for at in places)
                for at in places:
                    widths[at] += max(lacking, 0) / len(places)
        if self._levels == 1 and len(self._groups(0)) == len(columns) and not title:
            widths = [max(widths)] * len(widths)
        self._spans, x = [], 0.0
        for before, column, wide in zip([columns[0], *columns], columns, widths, strict=False):
            x += _GAP * (before.over != column.over)
            self._spans.append((x, x := x + wide))
        self.wide = max(x, min(width(title, HEAD + 1, True) + 1, 260) - self.indent)
        self._names = [
            (column.name,) if tight else wrap(column.name, right - left - 2, SMALL, False, 2)
            for column, (left, right) in zip(columns, self._spans, strict=True)
        ]
        names = (
            max(width(name, SMALL) for (name,) in self._names)
            if tight
            else max(map(len, self._names)) * SMALL * LEADING
        )
        self._headings = [self._wrapped(level) for level in range(self._levels)]
        self._floors = list(
            accumulate(
                (
                    max(len(lines) for lines, _, _ in own) * BODY * LEADING + 3
                    for own in reversed(self._headings)
                ),
                initial=names + 4,
            )
        )[::-1]
        self.head = self._floors[0] + _TITLE * bool(title)
        self.high = self.head + self._edges[-1]

    def _width(self, column: Column) -> float:
        if not column.cells:
            return max(width(fit(text, _WIDEST_WORDS, SMALL), SMALL) for text in column.words) + 8
        fullest = max(
            sum(mark_width(*each, self._size(each[0])) for each in cell) for cell in set(column.cells)
        )
        return (
            fullest + 1 if self._tight else max(28, fullest, min(width(column.name, SMALL), _WIDEST_NAME) + 5)
        )

    def _size(self, mark: Mark) -> float:
        is_figure = len(mark.text) < 3 or (mark.text[0].isnumeric() and "→" not in mark.text)
        return BODY if is_figure and not self._tight else SMALL

    def _is_bold(self, level: int) -> bool:
        return not level and not self._title

    def _groups(self, level: int) -> list[tuple[str, list[int]]]:
        runs = groupby(range(len(self._columns)), lambda at: self._columns[at].over[: level + 1])
        return [(over[-1], list(places)) for over, places in runs]

    def _wrapped(self, level: int) -> list[tuple[tuple[str, ...], float, float]]:
        ends = [
            (text, self._spans[places[0]][0], self._spans[places[-1]][1])
            for text, places in self._groups(level)
        ]
        return [
            (wrap(text, right - left, BODY, self._is_bold(level), 3), left, right)
            for text, left, right in ends
        ]

    def draw(self, canvas: MarkedCanvas, ax: Axes) -> None:
        """On an Axes whose data are lengths."""
        theme, edges = canvas.theme, self._edges
        ax.grid(False)
        ax.spines[:].set_visible(False)
        ax.spines["top"].set_position(("data", 0))
        ax.tick_params(axis="y", length=0, pad=self.indent * canvas.unit)
        ax.tick_params(
            axis="x", length=0, pad=3 * canvas.unit, bottom=False, labelbottom=False, labeltop=True
        )
        ax.xaxis.set_ticks_position("top")
        middles = [(top + bottom) / 2 for top, bottom in pairwise(edges)]
        named = [(y, label) for y, label in zip(middles, self._labels, strict=True) if any(label)]
        ticks = ax.set_yticks([y for y, _ in named], ["\n".join(label) for _, label in named], ha="left")
        for tick, (_, label) in zip(ticks, named, strict=True):
            tick.label1.set_verticalalignment("center" if label[1:] else "center_baseline")
        names = ["\n".join(name) for name in self._names]
        ax.set_xticks([sum(span) / 2 for span in self._spans], names, rotation=90 * self._tight)
        rules = []
        if self._title:
            title = fit(self._title, self.wide + self.indent, HEAD + 1, True)
            canvas.text(0, 7 - self.head, title, on=ax, right=-self.indent, size=HEAD + 1, bold=True)
            rules.append([(-self.indent, 17 - self.head), (self.wide, 17 - self.head)])
        for level, headings in enumerate(self._headings):
            floor, bold = -self._floors[level + 1], self._is_bold(level)
            for lines, left, right in headings:
                y = floor - 2 - len(lines) * BODY * LEADING / 2
                canvas.text((left + right) / 2, y, lines, on=ax, align="center", bold=bold)
                rules += [[(left, floor - 0.5), (right, floor - 0.5)]] * (bold and self._levels > 1)
        inks = [theme.ink] * len(rules)
        tops = [top for top, label in zip(edges, self._labels, strict=False) if any(label) and self._ruled]
        rules += [[(-self.indent, top), (self.wide, top)] for top in tops]
        inks += [theme.rule] * len(tops)
        ruling = LineCollection(rules, colors=inks, linewidths=0.7, clip_on=False, in_layout=False, zorder=1)
        ax.add_collection(ruling, autolim=False)
        for column, (left, right) in zip(self._columns, self._spans, strict=True):
            for text, y in zip(column.words, middles, strict=False):
                canvas.text(
                    left + 2, y, fit(text, right - left - 4, SMALL), on=ax, size=SMALL, colour=theme.muted
                )
            for cell, (top, bottom) in zip(column.cells, pairwise(edges), strict=False):
                shares = [0.0, *accumulate(mark_width(*each) for each in cell)]
                for (mark, sign), ends in zip(cell, pairwise(shares), strict=True):
                    x0, x1 = (left + (right - left) * end / shares[-1] for end in ends)
                    corners = x0 + 0.7, top + 0.7, x1 - 0.7, bottom - 0.7
                    canvas.cell(corners, mark, sign, on=ax, size=self._size(mark))


def draw_tables(
    tables: list[Table], measure: str, ax: Axes | None, title: Wording, caption: Wording
) -> MarkedCanvas:
    """``measure`` labels the x axis, above the tables.

    The first table is on the canvas's own Axes, and the others are insets.
    """
    first, corners = tables[0], _packed(tables)
    wide = max(left + table.wide for table, (left, _) in zip(tables, corners, strict=True))
    high = max(top + table.high for table, (_, top) in zip(tables, corners, strict=True))
    wide = max(wide, NARROWEST - first.indent)
    canvas = MarkedCanvas(ax, (wide, high), title=title, caption=caption)
    for table, corner in zip(tables, corners, strict=True):
        own = table is first
        panel = canvas.ax if own else canvas.inset(*corner, table.wide, table.high, frame_on=False)
        table.draw(canvas, panel)
        panel.set_xlim(0, wide if own else table.wide)
        panel.set_ylim((high if own else table.high) - table.head, -table.head)
    axis = canvas.ax.xaxis
    axis.set_label_position("top")
    size = float(axis.label.get_fontsize())
    lines = wrap(measure, (wide + first.indent) * canvas.unit, size)
    axis.set_label_text("\n".join(lines), ha="left", va="bottom")
    canvas.margins = Margins(first.indent * canvas.unit, 0, 0, 8 * canvas.unit + 1.2 * size * len(lines))
    axis.set_label_coords(0, 1, canvas.shifted(canvas.ax.transAxes, -first.indent, 8))
    return canvas


def _packed(tables: list[Table]) -> list[tuple[float, float]]:
    """Each table's corner: under the last if the shelf has room, else beside it, else on a new shelf."""
    corners: list[tuple[float, float]] = []
    left = right = shelf = floor = below = 0.0
    for table in tables:
        wide = table.indent + table.wide
        if below + table.high > floor or left + wide > _WIDEST_PAGE:
            left, below = right, shelf
        if corners and left + wide > _WIDEST_PAGE:
            left = right = 0
            shelf = below = floor + _GUTTER
        corners.append((left + table.indent - tables[0].indent, below))
        right, floor = max(right, left + wide + _GUTTER), max(floor, below + table.high)
        below += table.high + _GUTTER / 2
    return corners


def once_each(labels: Sequence[str]) -> list[str]:
    """Labels without those that only repeat the one above."""
    return [label * (label != above) for above, label in pairwise(["", *labels])]


def _heading_width(text: str, bold: bool) -> float:
    return max(width(line, BODY, bold) for line in wrap(text, _WIDEST_HEADING, BODY, bold, 3)) + 2
