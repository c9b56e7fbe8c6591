"""The paragraphs under a plot."""

from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from terrain_analysis.plot.lettering import wrap


class Caption(Text):
    """Paragraphs that reach to the right edge of their Axes, whatever size the figure is given."""

    @staticmethod
    def lines(text: str, room: float, size: float) -> list[str]:
        return [line for paragraph in text.splitlines() for line in wrap(paragraph, room + 1, size)]

    def _while_wrapped(self, method: Any, *args: Any, **options: Any) -> Any:
        assert self.axes is not None
        whole, left = self.get_text(), self.get_transform().transform(self.get_position())[0]
        size, room = float(self.get_fontsize()), (self.axes.bbox.x1 - left) * 72 / self.axes.figure.dpi
        # An interactive backend would take the change of text for a reason to draw again.
        callback, self.stale_callback = self.stale_callback, None
        self.set_text("\n".join(self.lines(whole, max(room, 20 * size), size)))
        try:
            return method(*args, **options)
        finally:
            self.set_text(whole)
            self.stale_callback = callback

    def draw(self, renderer: RendererBase) -> None:
        self._while_wrapped(super().draw, renderer)

    def get_window_extent(self, renderer: RendererBase | None = None, dpi: float | None = None) -> Bbox:
        box: Bbox = self._while_wrapped(super().get_window_extent, renderer, dpi)
        return box
