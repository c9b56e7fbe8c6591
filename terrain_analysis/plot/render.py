"""Where figures come from: pyplot for people, and plain Figures for widgets and files."""

import io
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from terrain_analysis.plot.style import styled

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


def picture(figure: Figure, format: str = "png", *, dpi: float | None = None) -> bytes:
    """The figure as a file's bytes."""
    figure.savefig(out := io.BytesIO(), format=format, dpi=dpi or "figure")
    return out.getvalue()
