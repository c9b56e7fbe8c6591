"""An ordinary matplotlib Axes, with what every plot has round it: a title, a legend and a caption."""

from collections.abc import Sequence
from math import ceil
from typing import Any, Literal, NamedTuple

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, ScaledTranslation, Transform

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.phrases import capital
from terrain_analysis.plot.caption import Caption
from terrain_analysis.plot.lettering import families, font, width, wrap
from terrain_analysis.plot.render import is_for_people, new_figure
from terrain_analysis.plot.style import BODY, HEAD, LEADING, SMALL, TITLE, styled, theme
from terrain_analysis.plot.svg import Label

Wording = str | bool | None
"""A plot's ``title`` or ``caption``: the user's own text, False for none, or None for the usual one."""
Align = Literal["left", "center", "right"]

_INCH, _EDGE, NARROWEST = 72.0, 14.0, 480.0
_PANEL_GAP, _PANEL_TITLE, _HANDLE = 16.0, 20.0, 16.0
# In multiples of the legend's type size.
_HANDLE_HEIGHT, _HANDLE_GAP, _COLUMN_GAP, _LEGEND_LINE = 1.5, 0.6, 1.6, 2.0


class Margins(NamedTuple):
    """How far ticks and labels stand out from the Axes, in points."""

    left: float
    bottom: float
    right: float
    top: float


class Canvas:
    """Draw on ``ax`` with matplotlib's own calls, and then return ``finish(...)``.

    ``size`` is that of the Axes without its labels. Like every length here, it is in points while
    ``font.size`` is 10, and grows with the style's type. A user's own Axes keeps the room that it has.
    """

    def __init__(
        self, ax: Axes | None, size: tuple[float, float], *, title: Wording = None, caption: Wording = None
    ) -> None:
        if not isinstance(ax, Axes | None):
            raise ChartError(f"ax takes one matplotlib Axes, not {type(ax).__name__}.")
        for name, given in (("title", title), ("caption", caption)):
            if not isinstance(given, str | bool | None):
                raise ChartError(f"{name} takes text, or False for none, not {type(given).__name__}.")
        self._title, self._caption, self._own = title, caption, ax is None
        self.theme, self.size = theme(), size
        usual = matplotlib.rcParams["font.size"] / 10
        self.unit: float = max(usual, _points(styled("ytick.labelsize", 1)) / BODY)
        """What a length or a type size is multiplied by."""
        inches = [length * self.unit / _INCH for length in size]
        self.ax: Axes = ax or new_figure(*inches).add_subplot()
        self.figure: Figure = self.ax.figure.figure
        if self._own:
            self.figure.subplots_adjust(0, 0, 1, 1)
        self._to_inches = Affine2D().scale(self.unit / _INCH)
        self.points: Transform = self._to_inches + self.figure.dpi_scale_trans
        """From lengths to pixels."""
        self._shifts: dict[tuple[int, float, float], Transform] = {}
        self._fonts: dict[tuple[float, bool, bool], FontProperties] = {}
        self._insets: list[Axes] = []
        self._entries: dict[str, Any] = {}
        self.handlers: dict[Any, Any] = {}
        """The legend's ``handler_map``."""
        self._handle_widths: dict[str, float] = {}
        self.margins: Margins | None = None
        """Set by a plot that knows them, which spares measuring every tick."""
        self._dress(self.ax)

    def _dress(self, ax: Axes) -> None:
        """Our look, in all that the user's style leaves open."""
        rc = matplotlib.rcParams
        for side in ("top", "right"):
            ax.spines[side].set_visible(styled(f"axes.spines.{side}", False))
        ax.spines[:].set_edgecolor(styled("axes.edgecolor", self.theme.muted))
        for name, axis, size, ink in (("x", ax.xaxis, SMALL, "muted"), ("y", ax.yaxis, BODY, "ink")):
            axis.set_tick_params(
                which="both",
                labelsize=styled(f"{name}tick.labelsize", size * self.unit),
                color=styled(f"{name}tick.color", self.theme.muted),
                labelcolor=styled(
                    f"{name}tick.labelcolor", styled(f"{name}tick.color", getattr(self.theme, ink))
                ),
                grid_color=rc["grid.color"] if rc["axes.grid"] else self.theme.rule,
                grid_linewidth=styled("grid.linewidth", 0.6),
            )
            axis.label.set_fontsize(styled("axes.labelsize", BODY * self.unit))
            axis.label.set_color(styled("axes.labelcolor", self.theme.muted))
        ax.set_axisbelow(True)

    def inset(self, left: float, top: float, wide: float, high: float, **options: Any) -> Axes:
        """Another Axes inside ``ax``, placed from its top left corner."""
        across, down = self.size
        bounds = (left / across, 1 - (top + high) / down, wide / across, high / down)
        panel = self.ax.inset_axes(bounds, **options)
        self._dress(panel)
        self._insets.append(panel)
        return panel

    def panels(self, headings: Sequence[str], *, across: int | None = None, share: bool = True) -> list[Axes]:
        """A titled Axes for each heading, ``across`` in a row. Axis labels for them all go on ``ax``."""
        across = across or len(headings)
        down = ceil(len(headings) / across)
        wide = (self.size[0] + _PANEL_GAP) / across - _PANEL_GAP
        high = (self.size[1] + _PANEL_GAP) / down - _PANEL_GAP
        self.ax.set(xticks=[], yticks=[], frame_on=False)
        made: list[Axes] = []
        for place, heading in enumerate(headings):
            row, column = divmod(place, across)
            shared: dict[str, Any] = dict.fromkeys(("sharex", "sharey"), made[0]) if made and share else {}
            corner = column * (wide + _PANEL_GAP), row * (high + _PANEL_GAP) + _PANEL_TITLE
            made.append(self.inset(*corner, wide, high - _PANEL_TITLE, **shared))
            made[-1].set_title(wrap(heading, wide, HEAD, True, 1)[0], fontproperties=self.font(HEAD, True))
            if share:
                made[-1].tick_params(labelleft=not column, labelbottom=place + across >= len(headings))
        return made

    def font(self, size: float, bold: bool = False, italic: bool = False) -> FontProperties:
        if (key := (size, bold, italic)) not in self._fonts:
            self._fonts[key] = font(size * self.unit, bold, italic)
        return self._fonts[key]

    def shifted(self, transform: Transform, right: float, up: float = 0) -> Transform:
        if (key := (id(transform), right, up)) not in self._shifts:
            self._shifts[key] = transform + ScaledTranslation(right, up, self.points)  # type: ignore[arg-type]
        return self._shifts[key]

    def text(
        self,
        x: float,
        y: float,
        text: str | Sequence[str],
        *,
        on: Axes | None = None,
        transform: Transform | None = None,
        right: float = 0,
        size: float = BODY,
        colour: str | None = None,
        align: Align = "left",
        bold: bool = False,
        italic: bool = False,
    ) -> Text:
        """One line or several at a point of the data, centred on ``y`` and moved ``right`` by a length."""
        ax = on or self.ax
        where = transform or ax.transData
        text = text if isinstance(text, str) else "\n".join(text)
        label = Label(
            x,
            y,
            text,
            color=colour or self.theme.ink,
            verticalalignment="center" if "\n" in text else "center_baseline",
            horizontalalignment=align,
            fontproperties=self.font(size, bold, italic),
        )
        label.set_transform(self.shifted(where, right) if right else where)
        label.set_in_layout(False)
        if text:
            ax.add_artist(label)
        return label

    def key(self, handle: Any, meaning: str, wide: float = _HANDLE) -> None:
        """An entry of the legend. Artists that were drawn with a ``label`` get theirs without this."""
        self._entries.setdefault(meaning, handle)
        self._handle_widths.setdefault(meaning, wide)

    def finish(self, title: str, caption: Sequence[str] = ()) -> Figure:
        """Add the plot's usual title and paragraphs of caption, unless the user gave others."""
        ax, unit = self.ax, self.unit
        title = _chosen(self._title, capital(title))
        said = _chosen(self._caption, "\n".join(filter(None, caption)))
        labelled = [each.get_legend_handles_labels() for each in (ax, *self._insets)]
        entries = {name: each for pair in labelled for each, name in zip(*pair, strict=True)} | self._entries
        self._keep_as_text(ax)
        edge = self.margins or self._measured_margins()
        wide = max(self.size[0] * unit, NARROWEST * unit - edge.left - edge.right)
        span = edge.left + wide + edge.right

        title_size = _points(styled("axes.titlesize", TITLE * unit))
        lines = [line for part in title.splitlines() for line in wrap(part, span, title_size, True, 3)]
        above = edge.top + (len(lines) * title_size * 1.2 + 8 * unit if lines else 0)
        key_size = _points(styled("legend.fontsize", SMALL * unit))
        widths = [width(name, SMALL) + self._handle_widths.get(name, _HANDLE) for name in entries]
        columns = _legend_columns(widths, span / key_size * SMALL)
        under_key = edge.bottom + (ceil(len(entries) / columns) * _LEGEND_LINE + 1) * key_size * bool(entries)
        caption_lines = Caption.lines(said, edge.left + wide, SMALL * unit)
        below = under_key + (len(caption_lines) * SMALL * LEADING + 5) * unit * bool(said)

        outer = Margins(edge.left, below, edge.right, above)
        zoom = self._size_figure(wide, outer) if self._own else self._fit_users_axes(wide, outer)
        corner = self.shifted(ax.transAxes, -edge.left / unit)
        if lines:
            self._add_title("\n".join(lines), title_size * zoom, corner)
        if entries:
            anchor = self.shifted(corner, 0, -(edge.bottom + key_size) / unit)
            self._add_legend(entries, columns, key_size * zoom, anchor)
        if said:
            text = Caption(
                0, 0, said, color=self.theme.muted, va="top", fontproperties=self.font(SMALL * zoom)
            )
            text.set(transform=self.shifted(corner, 0, -under_key / unit - 5), linespacing=LEADING)
            text.set(gid="caption", clip_on=False, parse_math=False, usetex=False)
            ax.add_artist(text)
        return self.figure

    @staticmethod
    def _keep_as_text(artist: Artist) -> None:
        """A dollar sign in a chart is no formula, and no letter is lost for want of a typeface."""
        face = list(families())
        for text in artist.findobj(Text):
            if words := text.get_text():
                text.set_usetex(False)
                if "$" in words and r"\mathdefault" not in words:
                    text.set_parse_math(False)
                if not (words.isascii() or isinstance(text, Label)):
                    text.set_fontfamily(face)

    def _measured_margins(self) -> Margins:
        ax, to_points = self.ax, _INCH / self.figure.dpi
        if self._insets:
            # Insets follow ``ax`` only when they are drawn or measured. Labels for them all must clear them.
            inner = Bbox.union([ax.bbox, *(box for each in self._insets for box in _extents(each))])
            if not len(ax.get_xticks()):
                ax.xaxis.labelpad += (ax.bbox.y0 - inner.y0) * to_points
            if not len(ax.get_yticks()):
                ax.yaxis.labelpad += (ax.bbox.x0 - inner.x0) * to_points
        else:
            inner = ax.bbox
        whole = Bbox.union([inner, *_extents(ax)])
        gaps = ax.bbox.x0 - whole.x0, ax.bbox.y0 - whole.y0, whole.x1 - ax.bbox.x1, whole.y1 - ax.bbox.y1
        return Margins(*(gap * to_points for gap in gaps))

    def _size_figure(self, wide: float, outer: Margins) -> float:
        left, bottom, right, top = (margin + _EDGE for margin in outer)
        across, down = left + wide + right, bottom + self.size[1] * self.unit + top
        self.figure.set_size_inches(across / _INCH, down / _INCH)
        self.figure.subplots_adjust(left / across, bottom / down, 1 - right / across, 1 - top / down)
        if is_for_people():
            # So that a label added later, or another size, finds room.
            self.figure.set_layout_engine("constrained", w_pad=_EDGE / _INCH, h_pad=_EDGE / _INCH)
        return 1.0

    def _fit_users_axes(self, wide: float, outer: Margins) -> float:
        """Make the type smaller where the room is, and return by how much."""
        ax, cell = self.ax, self.ax.get_subplotspec()
        arranged = self.figure.get_layout_engine() is not None and cell is not None
        room = ax.get_position(original=True)
        if arranged and cell is not None:
            rows, columns = cell.get_gridspec().get_geometry()
            room = Bbox.from_bounds(0, 0, 0.96 * len(cell.colspan) / columns, 0.96 * len(cell.rowspan) / rows)
        across, down = (length * _INCH / self.figure.dpi for length in ax.figure.bbox.size)
        needed = outer.left + wide + outer.right, outer.bottom + self.size[1] * self.unit + outer.top
        zoom = float(min(1, room.width * across / needed[0], room.height * down / needed[1]))
        if zoom < 1:
            self._shrink(zoom)
        if not arranged:
            left, bottom, right, top = (margin * zoom for margin in outer)
            ends = (
                room.x0 + left / across,
                room.y0 + bottom / down,
                room.x1 - right / across,
                room.y1 - top / down,
            )
            ax.set_position(Bbox.from_extents(*ends))
            ax.set_in_layout(True)
        return zoom

    def _shrink(self, zoom: float) -> None:
        self._to_inches.scale(zoom)
        for text in self.ax.findobj(Text):
            text.set_fontsize(float(text.get_fontsize()) * zoom)
        for line in self.ax.findobj(Line2D):
            line.set_markersize(line.get_markersize() * zoom)
        for axis in (axis for ax in (self.ax, *self._insets) for axis in (ax.xaxis, ax.yaxis)):
            axis.labelpad *= zoom
            first: list[Any] = axis.get_major_ticks()[:1]
            for tick in first:
                axis.set_tick_params(pad=tick.get_pad() * zoom)

    def _add_title(self, text: str, size: float, corner: Transform) -> None:
        # Finding a place clear of the ticks takes long, and is needless where nothing stands above the Axes.
        y = styled("axes.titley", 1 if self.margins and not self.margins.top else None)
        weight, pad = styled("axes.titleweight", "bold"), styled("axes.titlepad", size * 0.75)
        pad += self.margins.top if self.margins and y is not None else 0
        title = self.ax.set_title(text, fontsize=size, fontweight=weight, pad=pad, y=y)
        self._keep_as_text(title)
        if styled("axes.titlelocation", "left") == "left":
            # Moved by its transform, which ``ax.set_title`` resets, so that a new title takes its place.
            to_corner = Affine2D().translate(-title.get_position()[0], 0) + corner
            title.set_transform(to_corner + ScaledTranslation(0, pad / _INCH, self.figure.dpi_scale_trans))
            title.set_horizontalalignment("left")

    def _add_legend(self, entries: dict[str, Any], columns: int, size: float, anchor: Transform) -> None:
        # matplotlib fills a legend column by column, and people read it line by line.
        names = [name for column in range(columns) for name in list(entries)[column::columns]]
        legend = self.ax.legend(
            [entries[name] for name in names],
            ["" for _ in names],  # A label that starts with an underscore would be dropped.
            loc="upper left",
            bbox_to_anchor=(0, 0),
            bbox_transform=anchor,
            ncols=columns,
            fontsize=size,
            frameon=styled("legend.frameon", False),
            handler_map=self.handlers,
            handlelength=_HANDLE / SMALL,
            handleheight=_HANDLE_HEIGHT,
            handletextpad=_HANDLE_GAP,
            columnspacing=_COLUMN_GAP,
            labelspacing=_LEGEND_LINE - _HANDLE_HEIGHT,
            borderpad=0,
            borderaxespad=0,
        )
        for text, name in zip(legend.get_texts(), names, strict=True):
            text.set_text(wrap(name, NARROWEST * 0.8, SMALL, False, 1)[0])
        self._keep_as_text(legend)


def nothing(why: str, ax: Axes | None, *, title: Wording = None, caption: Wording = None) -> Figure:
    """The picture of an empty selection."""
    lines = wrap(why, NARROWEST, HEAD, False, 8)
    canvas = Canvas(ax, (NARROWEST, len(lines) * HEAD * LEADING + 8), title=title, caption=caption)
    canvas.ax.set_axis_off()
    canvas.text(0, 0.5, lines, transform=canvas.ax.transAxes, size=HEAD, colour=canvas.theme.muted)
    return canvas.finish("Nothing to draw")


def _chosen(given: Wording, usual: str) -> str:
    return given if isinstance(given, str) else "" if given is False else usual


def _points(size: float | str) -> float:
    """A type size such as "large" in points."""
    return FontProperties(size=size).get_size_in_points()


def _extents(ax: Axes) -> list[Bbox]:
    """The boxes of an Axes and of its ticks and axis labels."""
    locator: Any = ax.get_axes_locator()
    ax.apply_aspect(locator(ax, None) if locator else None)
    boxes = [axis.get_tightbbox(for_layout_only=True) for axis in (ax.xaxis, ax.yaxis) if ax.axison]
    return [ax.bbox, *(box for box in boxes if box is not None)]


def _legend_columns(widths: list[float], room: float) -> int:
    """The fewest columns that give the fewest lines, for entries of these widths in small type."""
    for lines in range(1, len(widths)):
        columns = ceil(len(widths) / lines)
        gaps = (columns * _HANDLE_GAP + (columns - 1) * _COLUMN_GAP) * SMALL
        if sum(max(widths[column::columns]) for column in range(columns)) + gaps <= room:
            return columns
    return 1
