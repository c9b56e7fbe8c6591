"""Where figures come from: pyplot for people, and plain Figures for widgets and files."""

import io
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from terrain_analysis.plot.style import PAPER

DPI = 110
_plain: ContextVar[bool] = ContextVar("plain", default=False)


class _ShownOnce(Figure):
    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        """Jupyter shows a cell's value, and then every open figure. So one that was shown is closed."""
        from matplotlib import pyplot

        if "inline" in matplotlib.get_backend():
            pyplot.close(self)
        return {}


def new_figure(width: float, height: float) -> Figure:
    """An opaque figure of that many inches, which no layout engine will rearrange."""
    options: dict[str, Any] = {"figsize": (width, height), "dpi": DPI, "facecolor": PAPER, "layout": "none"}
    if _plain.get():
        return FigureCanvasAgg(Figure(**options)).figure
    from matplotlib import pyplot

    return pyplot.figure(FigureClass=_ShownOnce, **options)


def render(plot_function: Callable[..., Figure], *args: Any, **kwargs: Any) -> Figure:
    """Call a public plot function so that it draws on a Figure that pyplot knows nothing of."""
    token = _plain.set(True)
    try:
        return plot_function(*args, **kwargs)
    finally:
        _plain.reset(token)


def picture(figure: Figure, format: str = "png", *, dpi: float | None = None) -> bytes:
    """The figure as a file's bytes. Without ``dpi``, a PNG is made for the screen, and quickly."""
    out = io.BytesIO()
    if format == "png" and dpi is None and isinstance(figure.canvas, FigureCanvasAgg):
        pixels, size = figure.canvas.print_to_buffer()  # type: ignore[no-untyped-call]
        Image.frombuffer("RGBA", size, pixels).convert("RGB").save(out, "png", compress_level=1)
    else:
        figure.savefig(out, format=format, dpi=dpi or "figure", facecolor=PAPER, transparent=False)
    return out.getvalue()
