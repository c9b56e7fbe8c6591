"""A canvas for answers that are not numbers: cells and chips, with their legend and footnotes."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerBase
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Transform

from terrain_analysis.model.schema import Row
from terrain_analysis.plot.canvas import Canvas, Wording
from terrain_analysis.plot.lettering import fit, font, width
from terrain_analysis.plot.marks import INFERRED, KEY, Mark, ratio_fill, times
from terrain_analysis.plot.style import BLACK, BODY, SMALL, Theme, ink_on

# Not letters or figures, which a reader would take for the chart's own footnotes.
_SIGNS, _LAST_SIGN = "†‡§¶‖#◊", "*"
_DASHES: Any = (0, (2.6, 1.8))
_CHIP_HEIGHT = 11.5
_Corners = tuple[float, float, float, float]


class _Plate(NamedTuple):
    """A box of a fixed size behind some words, which goes where a point of the data goes."""

    corners: _Corners
    fill: str
    edge: str
    point: tuple[float, float]
    transform: Transform


class Footnotes:
    """Signs for what else happens in a step. They are given out before the layout, which needs their room."""

    def __init__(self) -> None:
        self._signs: dict[str, str] = {}

    def sign(self, row: Row | None) -> str:
        if row is None or not row.get("effects"):
            return ""
        return self._signs.setdefault(row["effects"], _SIGNS[len(self._signs) :][:1] or _LAST_SIGN)

    def text(self) -> str:
        notes = {sign: fit(text.rstrip("."), 520, SMALL) for text, sign in self._signs.items()}
        if list(self._signs.values()).count(_LAST_SIGN) > 1:
            notes[_LAST_SIGN] = "More applies, as the chart says"
        return " ".join(f"{sign} {text}." for sign, text in notes.items())


class MarkedCanvas(Canvas):
    """Boxes are gathered and drawn as a few collections, because a table has hundreds."""

    def __init__(
        self, ax: Axes | None, size: tuple[float, float], *, title: Wording = None, caption: Wording = None
    ) -> None:
        super().__init__(ax, size, title=title, caption=caption)
        self.footnotes = Footnotes()
        self._meanings: set[str] = set()
        self._boxes: dict[tuple[Axes, bool], list[tuple[_Corners, str, str]]] = defaultdict(list)
        self._cells: dict[tuple[Axes, bool], dict[tuple[str, str], list[_Corners]]] = defaultdict(
            lambda: defaultdict(list)
        )
        self._plates: dict[tuple[Axes, int, bool], list[_Plate]] = defaultdict(list)

    def colour(self, name: str) -> str:
        return str(getattr(self.theme, name, name))

    def box(
        self,
        corners: _Corners,
        fill: str,
        *,
        on: Axes | None = None,
        edge: str = "none",
        dashed: bool = False,
    ) -> None:
        """A rectangle between ``(x0, y0, x1, y1)`` in the data."""
        self._boxes[on or self.ax, dashed].append((corners, self.colour(fill), self.colour(edge)))

    def cell(
        self, corners: _Corners, mark: Mark, sign: str = "", *, on: Axes | None = None, size: float = BODY
    ) -> None:
        fill, edge, ink = _colours(mark, self.theme)
        if (fill, edge) != (self.theme.paper, "none"):
            self._cells[on or self.ax, mark.inferred][fill, edge].append(corners)
        x, y = (corners[0] + corners[2]) / 2, (corners[1] + corners[3]) / 2
        text = self._wording(mark, sign)
        self.text(
            x, y, text, on=on, size=size, colour=ink, align="center", bold=mark.bold, italic=mark.inferred
        )

    def chip(
        self,
        x: float,
        y: float,
        mark: Mark,
        sign: str = "",
        *,
        on: Axes | None = None,
        transform: Transform | None = None,
        right: float = 0,
    ) -> float:
        """A small mark in place of a bar or a dot, starting ``right`` of a point. Returns where it ends."""
        wide, (fill, edge, ink) = mark_width(mark, sign, SMALL), _colours(mark, self.theme)
        corners = right, -_CHIP_HEIGHT / 2, right + wide, _CHIP_HEIGHT / 2
        ax = on or self.ax
        where = transform or ax.transData
        self._plates[ax, id(where), mark.inferred].append(_Plate(corners, fill, edge, (x, y), where))
        self.text(
            x,
            y,
            self._wording(mark, sign),
            on=ax,
            transform=where,
            right=right + wide / 2,
            size=SMALL,
            colour=ink,
            align="center",
            bold=mark.bold,
            italic=mark.inferred,
        )
        return right + wide

    def note(
        self,
        x: float,
        y: float,
        text: str,
        *,
        on: Axes | None = None,
        transform: Transform | None = None,
        right: float = 0,
        colour: str = "ink",
        italic: bool = False,
    ) -> None:
        """The figure beside a bar or a dot, which no grid line runs through."""
        corners, ax = (right - 1, -5, right + width(text, SMALL), 5), on or self.ax
        where = transform or ax.transData
        self._plates[ax, id(where), False].append(_Plate(corners, self.theme.paper, "none", (x, y), where))
        self.text(
            x,
            y,
            text,
            on=ax,
            transform=where,
            right=right,
            size=SMALL,
            colour=self.colour(colour),
            italic=italic,
        )

    def doubt(self, row: Row) -> str:
        """The question mark after an inferred figure."""
        if row["status"] != "inferred":
            return ""
        self._meanings.add(INFERRED.meaning)
        return "?"

    def key_marks(self, *marks: Mark) -> None:
        """An entry of the legend: a run of swatches, with the meaning on the last."""
        if marks[-1].meaning not in self._entries:
            wide = sum(mark_width(mark, "", SMALL) for mark in marks)
            self.key(self.ax.add_artist(_Swatches(marks, self.theme)), marks[-1].meaning, wide)

    def key_ratios(self, ratios: Sequence[float], meaning: str) -> None:
        """A key to ``ratio_fill`` that spans these ratios."""
        low, high = min([0.5, *ratios]), max([2, *ratios])
        steps = [2.0**power for power in range(-3, 4) if low / 2 < 2.0**power < high * 2]
        self.key_marks(*(Mark(times(step), ratio_fill(step), meaning) for step in steps))

    def _wording(self, mark: Mark, sign: str) -> str:
        self._meanings.add(mark.meaning)
        if mark.inferred:
            self._meanings.add(INFERRED.meaning)
        return mark.text + "?" * mark.inferred + sign

    def finish(self, title: str, caption: Sequence[str] = ()) -> Figure:
        for (ax, dashed), boxes in self._boxes.items():
            _add_boxes(ax, boxes, dashed, ax.transData).set_zorder(1.2 + dashed / 10)
        for (ax, dashed), cells in self._cells.items():
            _add_cells(ax, cells, dashed)
        for (ax, _, dashed), plates in self._plates.items():
            places = {"offsets": [plate.point for plate in plates], "offset_transform": plates[0].transform}
            _add_boxes(ax, plates, dashed, self.points, **places).set(zorder=1.4, clip_on=False)
        for mark in KEY:
            if mark.meaning in self._meanings:
                self.key_marks(mark)
        return super().finish(title, [self.footnotes.text(), *caption])


def mark_width(mark: Mark, sign: str = "", size: float = BODY) -> float:
    return max(20, width(mark.text + "?" * mark.inferred + sign, size, mark.bold) + 7)


def _colours(mark: Mark, theme: Theme) -> tuple[str, str, str]:
    """Its fill, edge and ink."""
    fill, edge = (getattr(theme, name, name) for name in (mark.fill, mark.edge))
    usual = theme.ink if mark.fill in theme._fields else ink_on(fill)
    ink = getattr(theme, mark.ink, mark.ink) if mark.ink else usual
    if mark.inferred and ink not in (theme.ink, BLACK):
        # Dashes do not show on a dark cell, so it is hollow, like an inferred bar or dot.
        return theme.paper, fill, theme.ink
    return fill, ink if mark.inferred else edge, ink


def _add_boxes(
    ax: Axes, boxes: Sequence[Any], dashed: bool, transform: Transform, **places: Any
) -> PolyCollection:
    collection = PolyCollection(
        _outlines([box[0] for box in boxes]),
        facecolors=[box[1] for box in boxes],
        edgecolors=[box[2] for box in boxes],
        linewidths=0.8,
        linestyles=[_DASHES if dashed else "solid"],
        transform=transform,
        in_layout=False,
        **places,
    )
    ax.add_collection(collection, autolim=False)
    return collection


def _add_cells(ax: Axes, cells: dict[tuple[str, str], list[_Corners]], dashed: bool) -> None:
    """One path for all the cells of a colour, which is drawn many times faster than a path for each."""
    fills, edges = zip(*cells, strict=True)
    collection = PathCollection(
        [Path.make_compound_path_from_polys(_outlines(corners)) for corners in cells.values()],
        facecolors=fills,
        edgecolors=edges,
        linewidths=0.8,
        linestyles=[_DASHES if dashed else "solid"],
        zorder=1.2 + dashed / 10,
        in_layout=False,
    )
    ax.add_collection(collection, autolim=False)


def _outlines(corners: Sequence[_Corners]) -> Any:
    return np.array(corners, dtype=float)[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2)


class _Swatches(Rectangle):
    """An entry of the legend. It lies on the Axes without a size, so that ``ax.legend()`` finds it again."""

    def __init__(self, marks: Sequence[Mark], theme: Theme) -> None:
        super().__init__((0, 0), 0, 0, label=marks[-1].meaning, visible=False, in_layout=False)
        self.marks, self.theme = marks, theme


class _SwatchHandler(HandlerBase):
    def legend_artist(self, legend: Any, orig_handle: Any, fontsize: float, handlebox: Any) -> Any:
        zoom, left, drawn = fontsize / SMALL, 0.0, []
        high, bottom = handlebox.height, -handlebox.ydescent
        for mark in orig_handle.marks:
            wide, (fill, edge, ink) = mark_width(mark, "", SMALL) * zoom, _colours(mark, orig_handle.theme)
            look: dict[str, Any] = {
                "fc": fill,
                "ec": edge,
                "lw": 0.8,
                "ls": _DASHES if mark.inferred else "solid",
            }
            drawn.append(Rectangle((left, bottom), wide, high, **look))
            handlebox.add_artist(drawn[-1])
            if mark.text:
                look = {"color": ink, "fontproperties": font(fontsize, mark.bold, mark.inferred)}
                middle = left + wide / 2, bottom + high / 2
                handlebox.add_artist(Text(*middle, mark.text, ha="center", va="center_baseline", **look))
            left += wide
        handlebox.width = left
        return drawn[0]


Legend.update_default_handler_map({_Swatches: _SwatchHandler()})
