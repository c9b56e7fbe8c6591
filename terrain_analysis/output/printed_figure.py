"""One game's chart as printed, drawn as a picture."""

from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from terrain_analysis.model.charts import Charts
from terrain_analysis.output.printed import (
    KEY,
    PROSE,
    ROLE_TINTS,
    STATUS_SIGNS,
    STATUS_TINTS,
    Box,
    grids,
    loose_notes,
    size,
)
from terrain_analysis.plot import lettering

# Lengths are in points.
_TYPE, _LINE, _PADDING, _MARGIN = 8, 10.5, 4, 12
_NARROWEST_PAGE, _NARROWEST, _WIDEST = 480, 24, 170
_BOLD = ("title", "header", "section", "terrain")


def printed_figure(game: Charts) -> Figure:
    """The grids one under another, then the notes that stood outside them, then a key to the signs."""
    statuses = {box.status for boxes in grids(game) for box in boxes}
    signs = "   ".join(f"{sign} {KEY[status]}" for status, sign in STATUS_SIGNS.items() if status in statuses)
    notes = [Box(row, 0, text=text, role="note") for row, text in enumerate(loose_notes(game))]
    blocks = [*grids(game), notes, [Box(0, 0, text=signs, role="note")] if signs else []]
    sized = [(boxes, _column_widths(boxes)) for boxes in blocks if boxes]
    width = max([_NARROWEST_PAGE, *(sum(widths) for _, widths in sized)])
    figure = Figure(facecolor="white")
    ax = figure.add_axes((0, 0, 1, 1))
    top = 0.0
    for boxes, widths in sized:
        top += _draw(ax, boxes, [each * width / sum(widths) for each in widths], top) + _MARGIN
    ax.set(xlim=(-_MARGIN, width + _MARGIN), ylim=(top, -_MARGIN))
    ax.set_axis_off()
    figure.set_size_inches((width + 2 * _MARGIN) / 72, (top + _MARGIN) / 72)
    return figure


def _draw(ax: Axes, boxes: list[Box], widths: list[float], top: float) -> float:
    """Draw one grid, and give its height."""
    heights = [_LINE + _PADDING] * size(boxes)[0]
    texts = {box: _wrapped(box, sum(widths[box.column :][: box.column_span])) for box in boxes}
    for box in sorted(boxes, key=lambda box: box.row_span):
        needed = (texts[box].count("\n") + 1) * _LINE + _PADDING
        heights[box.row] += max(0, needed - sum(heights[box.row :][: box.row_span]))
    for box, text in texts.items():
        x, y = sum(widths[: box.column]), top + sum(heights[: box.row])
        width, height = sum(widths[box.column :][: box.column_span]), sum(heights[box.row :][: box.row_span])
        tint = STATUS_TINTS.get(box.status or "") or ROLE_TINTS.get(box.role, "none")
        ax.add_artist(Rectangle((x, y), width, height, facecolor=tint, edgecolor="#bbbbbb", linewidth=0.5))
        left = box.role in (*PROSE, "terrain", "side_table")
        ax.text(
            x + (_PADDING if left else width / 2),
            y + height / 2,
            text,
            ha="left" if left else "center",
            va="center",
            fontproperties=lettering.font(_TYPE, box.role in _BOLD),
            color="#222222",
            parse_math=False,
        )
    return sum(heights)


def _column_widths(boxes: list[Box]) -> list[float]:
    widths = [float(_NARROWEST)] * size(boxes)[1]
    for box in boxes:
        if box.column_span == 1:
            longest = max(_length(box, line) for line in _text(box).split("\n"))
            widths[box.column] = max(widths[box.column], min(longest + 2 * _PADDING + 1, _WIDEST))
    return widths


def _wrapped(box: Box, width: float) -> str:
    def fitted(line: str) -> str:
        room, length = width - 2 * _PADDING, _length(box, line)
        if length <= room:
            return line
        tries = (fill(line, letters) for letters in range(int(len(line) * room / length), 1, -1))
        return next((t for t in tries if all(_length(box, part) <= room for part in t.split("\n"))), line)

    return "\n".join(map(fitted, _text(box).split("\n")))


def _text(box: Box) -> str:
    return f"{box.text} {STATUS_SIGNS.get(box.status or '', '')}".expandtabs(1).strip()


def _length(box: Box, line: str) -> float:
    return lettering.width(line, _TYPE, box.role in _BOLD)
