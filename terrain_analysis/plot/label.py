"""Text that is quick to draw many times over.

Setting type is most of the time that matplotlib takes over a table, and a table repeats a few figures. So on
a raster each distinct label is set once and then stamped. Everywhere else it is ordinary text.
"""

from functools import lru_cache
from math import ceil

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from numpy.typing import NDArray

_SHARE_TO_THE_LEFT = {"left": 0.0, "center": 0.5, "right": 1.0}


class Label(Text):
    def draw(self, renderer: RendererBase) -> None:
        text = self.get_text()
        restyled = self.get_rotation() or self.get_path_effects() or self.get_bbox_patch() or "\n" in text
        if not isinstance(renderer, RendererAgg) or restyled or self.get_verticalalignment() != "baseline":
            super().draw(renderer)
        elif self.get_visible() and text:
            colour = to_rgba(self.get_color(), self.get_alpha())
            stamp, wide, edge = _stamp(text, self.get_fontproperties().copy(), colour, renderer.dpi)
            x, y = self.get_transform().transform(self.get_unitless_position())
            x -= wide * _SHARE_TO_THE_LEFT[self.get_horizontalalignment()]
            renderer.draw_image(renderer.new_gc(), round(x) - edge, round(y) - edge, stamp)
            self.stale = False


@lru_cache(maxsize=2048)
def _stamp(
    text: str, font: FontProperties, colour: tuple[float, float, float, float], dpi: float
) -> tuple[NDArray[np.uint8], float, int]:
    """The text's pixels, bottom row first; its width; and the margin left of it and below its baseline."""
    wide = RendererAgg(1, 1, dpi).get_text_width_height_descent(text, font, False)[0]
    edge = ceil(font.get_size_in_points() * dpi / 72 * 0.4)
    canvas = RendererAgg(ceil(wide) + 2 * edge, 4 * edge, dpi)
    pen = canvas.new_gc()
    pen.set_foreground(colour)
    canvas.draw_text(pen, edge, 3 * edge, text, font, 0)
    return np.asarray(canvas.buffer_rgba())[::-1].copy(), wide, edge
