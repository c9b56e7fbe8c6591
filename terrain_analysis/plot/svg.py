"""A figure as part of a web page: the browser sets its text, and the page's theme gives its greys."""

import io
import re
from typing import Any

import matplotlib
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

from terrain_analysis.plot.lettering import families, width
from terrain_analysis.plot.style import INK_SHARES, theme

_POINTS = 72
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_COLOUR_IN_A_TAG = re.compile("#[0-9a-f]{6}(?=[^<>]*>)")
_TYPEFACES_IN_A_TAG = re.compile('font-family: [^;"]*;?(?=[^<>]*>)')
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
# In multiples of the type size.
_HEIGHT, _DESCENT, _HALF_A_FIGURE = 0.97, 0.21, 0.36


class _PageRenderer(RendererSVG):
    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        """An estimate does, because each text is anchored, and the browser may set it in another face."""
        size = prop.get_size_in_points()
        return width(s, size, prop.get_weight() == "bold"), size * _HEIGHT, size * _DESCENT


class Label(Text):
    """A short annotation, of which a table has a thousand."""

    def set_clip_path(self, path: object, transform: object = None) -> None:
        """A label is never clipped, and working out where it would be takes longer than drawing it."""

    def draw(self, renderer: RendererBase) -> None:
        if not isinstance(renderer, _PageRenderer) or self.get_verticalalignment() != "center_baseline":
            super().draw(renderer)
            return
        # Laying text out is most of matplotlib's time, and the browser does that again anyway.
        x, y = self.get_transform().transform(self.get_unitless_position())
        size = float(self.get_fontsize())
        style = (
            f"font-size: {size:.4g}px; font-weight: {self.get_fontweight()}; "
            f"font-style: {self.get_fontstyle()}; fill: {to_hex(self.get_color())}; "
            f"text-anchor: {_ANCHORS[self.get_horizontalalignment()]}"
        )
        down = renderer.height - y + size * _HALF_A_FIGURE
        writer: Any = renderer.writer  # It has no type annotations.
        writer.element("text", self.get_text(), x=f"{x:.1f}", y=f"{down:.1f}", style=style)


def themed_svg(figure: Figure) -> str:
    """The figure as an ``<svg>`` element, whose greys are those of the Jupyter page that it stands in."""
    svg, greys = _drawn(figure), theme()
    # matplotlib's own style rule would reach every other drawing on the page.
    svg = re.sub("<style.*?</style>", "", svg[svg.index("<svg") :], count=1)
    names = {colour: f"var(--ta-{name})" for name, colour in greys._asdict().items()}
    svg = _COLOUR_IN_A_TAG.sub(lambda found: names.get(found[0], found[0]), _TYPEFACES_IN_A_TAG.sub("", svg))
    paper, ink = f"var(--jp-layout-color0, {greys.paper})", f"var(--jp-ui-font-color0, {greys.ink})"
    style = [
        *(
            f"--ta-{name}: color-mix(in srgb, {ink} {share:.0%}, {paper})"
            for name, share in INK_SHARES.items()
        ),
        # A reader's machine may lack the typeface, and Verdana is as wide as the usual one.
        f"font-family: '{families()[0]}', Verdana, sans-serif",
        "fill: var(--ta-ink); stroke-linejoin: round; max-width: 100%; height: auto",
    ]
    return svg.replace("<svg", f'<svg role="img" style="{"; ".join(style)}"', 1)


def _drawn(figure: Figure) -> str:
    untyped: Any = _PageRenderer  # matplotlib's SVG backend has no type annotations.
    out, dpi = io.StringIO(), figure.dpi
    figure.dpi = _POINTS
    try:
        with matplotlib.rc_context({"svg.fonttype": "none"}):
            renderer = untyped(*figure.bbox.size, out, metadata=_NO_METADATA)
            figure.draw(renderer)
            renderer.finalize()
    finally:
        figure.dpi = dpi
    return out.getvalue()
