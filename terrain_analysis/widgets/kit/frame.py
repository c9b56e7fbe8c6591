"""A widget's outer box: its stylesheet, its layout, and the place where it reports trouble."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Unicode

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.working_folder import in_app
from terrain_analysis.output.printed import PRINTED_CSS
from terrain_analysis.widgets.kit.turns import in_turn

_CSS = Path(__file__).with_name("kit.css").read_text(encoding="utf-8") + PRINTED_CSS
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())
_APP_GONE = (
    "The app has stopped, so this page cannot answer. Reload it, or else start the app again. "
    "Your work is kept, saved or not."
)
_KERNEL_GONE = (
    "The notebook's kernel has stopped, so this widget cannot answer. "
    "Start JupyterLab again if it has stopped too, and choose Run ▸ Run All Cells."
)


def script(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class _Page(AnyWidget):  # type: ignore[misc]
    """Keeps keys from JupyterLab, and shows ``gone`` over a greyed widget once the kernel is out of reach."""

    _esm = script("page.js")
    gone = Unicode().tag(sync=True)


class Frame(w.VBox):  # type: ignore[misc]
    """Holds ``controls``, a message, and ``results``. Fill the two boxes through their ``children``.

    Run every callback through ``watch`` or ``guard``: Jupyter would send its error to a log nobody reads.
    One that does more than that must be ``in_turn`` as a whole.
    """

    def __init__(self, name: str) -> None:
        self.controls, self.results = stack(), stack()
        self.message = w.HTML(layout={"display": "none"})
        self._name = name
        self._busy = False
        style = w.HTML(f"<style>{_CSS}</style>", layout={"display": "none"})
        super().__init__(
            [
                style,
                _Page(gone=_APP_GONE if in_app() else _KERNEL_GONE),
                self.controls,
                self.message,
                self.results,
            ]
        )
        for css_class in ("ta", f"ta-{name}", "tex2jax_ignore", "mathjax_ignore"):
            self.add_class(css_class)

    def say(self, words: str = "", kind: str = "info") -> None:
        """Show plain text as ``info``, ``success``, ``warning`` or ``error``. No words clear the message."""
        role = "alert" if kind == "error" else "status"
        self.message.value = words and f'<div class="ta-message {kind}" role="{role}">{escape(words)}</div>'
        self.message.layout.display = None if words else "none"

    @contextmanager
    def guard(self, *, hide_results: bool = False) -> Iterator[None]:
        """Show an error in the widget, in place of raising it. Also works as a decorator."""
        with in_turn():
            try:
                yield
            except Exception as error:
                if isinstance(error, ChartError):
                    self.say(str(error), "warning")
                else:
                    _log.exception("The %s failed", self._name)
                    self.say(f"That did not work. {type(error).__name__}: {error}", "error")
                if hide_results:
                    self.results.layout.display = "none"

    def watch(self, redraw: Callable[[], None], *controls: Any) -> None:
        """``refresh`` whenever one of the controls changes."""
        for control in controls:
            control.observe(lambda _: self.refresh(redraw), "value")

    @in_turn()
    def refresh(self, redraw: Callable[[], None]) -> None:
        """Run ``redraw``, which may set controls without being run again for it.

        If it raises, the results are hidden, so that old figures never stand under new choices.
        """
        if self._busy:
            return
        self._busy = True
        try:
            with self.guard(hide_results=True):
                self.say()
                redraw()
                self.results.layout.display = None
        finally:
            self._busy = False

    def __repr__(self) -> str:
        # All that a saved notebook shows of a widget.
        return f"Choose Run ▸ Run All Cells to open the {self._name} here."


def row(*children: Any) -> Any:
    """Side by side, wrapping where the window is narrow."""
    return w.HBox(children).add_class("ta-row")


def panel(*children: Any) -> Any:
    """A tinted box for controls."""
    return stack(*children).add_class("ta-panel")


def stack(*children: Any) -> Any:
    return w.VBox(children).add_class("ta-stack")


def labelled(control: Any) -> Any:
    """Put any control's description over it, and let it share a row's width."""
    control.style.description_width = "initial"
    return control.add_class("ta-field")
