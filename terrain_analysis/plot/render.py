"""Where figures come from: pyplot for people, and plain Figures for widgets and files."""

import io
import re
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from terrain_analysis.plot.style import INK_SHARES, styled, theme

DPI = 110
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_COLOUR_IN_A_TAG = re.compile("#[0-9a-f]{6}(?=[^<>]*>)")
_LAST_TYPEFACE = re.compile("""'(?=[;"][^<>]*>)""")
_plain: ContextVar[bool] = ContextVar("plain", default=False)
_glancing: ContextVar[bool] = ContextVar("glancing", default=False)


class _ShownOnce(Figure):
    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        """Jupyter shows a cell's value, and then every open figure. So one that was shown is closed."""
        from matplotlib import pyplot

        if "inline" in matplotlib.get_backend():
            pyplot.close(self)
        return {}


def new_figure(width: float, height: float) -> Figure:
    """A figure of that many inches, with no layout engine."""
    options: dict[str, Any] = {"figsize": (width, height), "dpi": styled("figure.dpi", DPI), "layout": "none"}
    if _plain.get():
        return FigureCanvasAgg(Figure(**options)).figure
    from matplotlib import pyplot

    return pyplot.figure(FigureClass=_ShownOnce, **options)


def is_for_people() -> bool:
    """Whether the figure goes to someone who may change it, and not straight into a widget or a file."""
    return not _plain.get()


def render(plot_function: Callable[..., Figure], *args: Any, **kwargs: Any) -> Figure:
    """Call a public plot function so that it draws on a Figure that pyplot knows nothing of."""
    token = _plain.set(True)
    try:
        return plot_function(*args, **kwargs)
    finally:
        _plain.reset(token)


def glance(plot_function: Callable[..., Figure], *args: Any, **kwargs: Any) -> bytes:
    """The same PNG as ``picture(render(...))``, but sooner, since no figure has to be kept."""
    token = _glancing.set(True)
    try:
        return picture(render(plot_function, *args, **kwargs))
    finally:
        _glancing.reset(token)


def only_pixels_wanted() -> bool:
    return _glancing.get()


def picture(figure: Figure, format: str = "png", *, dpi: float | None = None) -> bytes:
    """The figure as a file's bytes."""
    figure.savefig(out := io.BytesIO(), format=format, dpi=dpi or "figure")
    return out.getvalue()


def themed_svg(figure: Figure) -> str:
    """The figure as an ``<svg>`` element, whose greys are those of the Jupyter page that it stands in."""
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(out := io.StringIO(), format="svg", metadata=_NO_METADATA)
    greys = theme()
    paper, ink = f"var(--jp-layout-color0, {greys.paper})", f"var(--jp-ui-font-color0, {greys.ink})"
    mixes = {
        colour: f"color-mix(in srgb, {ink} {INK_SHARES[name]:.0%}, {paper})"
        for name, colour in greys._asdict().items()
    }
    svg = out.getvalue()
    # matplotlib's own style rule would reach every other drawing on the page.
    svg = re.sub("<style.*?</style>", "", svg[svg.index("<svg") :], count=1)
    svg = _COLOUR_IN_A_TAG.sub(lambda found: mixes.get(found[0], found[0]), svg)
    # A reader's machine may lack the typeface, and Verdana is as wide as the usual one.
    svg = _LAST_TYPEFACE.sub(r"\g<0>, Verdana, sans-serif", svg)
    style = f"fill: {mixes[greys.ink]}; stroke-linejoin: round; max-width: 100%; height: auto"
    return svg.replace("<svg", f'<svg role="img" style="{style}"', 1)
