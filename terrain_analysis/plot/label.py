"""Text that is quick to draw many times over.

Setting type is most of the time that matplotlib takes over a table. So on a raster each letter is set once,
and labels are stamped from those. Everywhere else it is ordinary text.
"""

import re
from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
_Stamp = tuple[Pixels, float, int]
"""A text's pixels, bottom row first; its width; and the margin left of it and below its baseline."""
# Latin, Greek, Cyrillic and signs. Accents that combine and scripts that join are set as a whole.
_SEPARATE_LETTERS = re.compile("[ -~\\u00a1-\\u02ff\\u0370-\\u0482\\u2010-\\u2027\\u2150-\\u25ff]+")
_SHARE_TO_THE_LEFT = {"left": 0.0, "center": 0.5, "right": 1.0}


class Label(Text):
    def set_clip_path(self, path: object, transform: object = None) -> None:
        """A label is never clipped, and working out where it would be takes longer than drawing it."""

    def draw(self, renderer: RendererBase) -> None:
        text = self.get_text()
        restyled = self.get_rotation() or self.get_path_effects() or self.get_bbox_patch() or "\n" in text
        if not isinstance(renderer, RendererAgg) or restyled or self.get_verticalalignment() != "baseline":
            super().draw(renderer)
        elif self.get_visible() and text:
            colour = to_rgba(self.get_color(), self.get_alpha())
            stamp = _stamp(text, self.get_fontproperties().copy(), colour, renderer.dpi)
            x, y = self.get_transform().transform(self.get_unitless_position())
            _press(renderer, renderer.new_gc(), x, y, self.get_horizontalalignment(), stamp)
            self.stale = False


class Words(NamedTuple):
    """A line of text on its baseline, before it is a ``Label``."""

    x: float
    y: float
    text: str
    face: FontProperties
    colour: str
    align: str
    upright: bool

    def label(self) -> Label:
        options: dict[str, Any] = {"rotation": 90 * self.upright, "horizontalalignment": self.align}
        options |= {"rotation_mode": "anchor", "usetex": False, "parse_math": False, "clip_on": False}
        return Label(self.x, self.y, self.text, color=self.colour, fontproperties=self.face, **options)

    @property
    def is_plain(self) -> bool:
        return not self.upright and "\n" not in self.text


class Stamps(Artist):
    """Many plain labels as one artist, for a raster only. Making a ``Text`` takes longer than stamping it."""

    zorder = Text.zorder

    def __init__(self, words: list[Words]) -> None:
        super().__init__()
        self._words = words

    def draw(self, renderer: RendererBase) -> None:
        assert isinstance(renderer, RendererAgg)
        places = self.get_transform().transform([(each.x, each.y) for each in self._words])
        context = renderer.new_gc()
        for each, (x, y) in zip(self._words, places.tolist(), strict=True):
            stamp = _stamp(each.text, each.face, to_rgba(each.colour), renderer.dpi)
            _press(renderer, context, x, y, each.align, stamp)


def _press(
    renderer: RendererAgg, context: GraphicsContextBase, x: float, y: float, align: str, stamp: _Stamp
) -> None:
    pixels, wide, edge = stamp
    renderer.draw_image(context, round(x - wide * _SHARE_TO_THE_LEFT[align]) - edge, round(y) - edge, pixels)


@lru_cache(maxsize=2048)
def _stamp(text: str, font: FontProperties, colour: tuple[float, float, float, float], dpi: float) -> _Stamp:
    edge, case = ceil(font.get_size_in_points() * dpi / 72 * 0.4), _type_case(font, dpi)
    letters = text if _SEPARATE_LETTERS.fullmatch(text) else ""
    for letter in set(letters) - case.keys():
        case[letter] = _set(letter, font, dpi, edge)
    pieces = [case[letter] for letter in letters]
    # Letters are only evenly spaced if hinting has made each a whole number of pixels wide.
    if not pieces or any(abs(advance - round(advance)) > 0.02 for _, advance in pieces):
        pieces = [_set(text, font, dpi, edge)]
    starts = list(accumulate((advance for _, advance in pieces), initial=0.0))
    stamp = np.zeros((4 * edge, ceil(starts[-1]) + 2 * edge + 2, 4), dtype=np.uint8)
    for (ink, _), start in zip(pieces, starts, strict=False):
        place = stamp[:, round(start) : round(start) + ink.shape[1], 3]
        np.maximum(place, ink, out=place)
    stamp[..., :3] = [round(255 * part) for part in colour[:3]]
    if colour[3] < 1:
        stamp[..., 3] = stamp[..., 3] * colour[3]
    return stamp, starts[-1], edge


@lru_cache(maxsize=64)
def _type_case(font: FontProperties, dpi: float) -> dict[str, tuple[Pixels, float]]:
    """The letters that have been set in this font so far."""
    return {}


def _set(piece: str, font: FontProperties, dpi: float, edge: int) -> tuple[Pixels, float]:
    """A piece's ink, and how far it moves the pen."""
    agg: Any = RendererAgg  # It has no type annotations.
    advance = _measured(f"|{piece}|", font, dpi) - _measured("||", font, dpi)
    canvas = agg(ceil(advance) + 2 * edge, 4 * edge, dpi)
    canvas.draw_text(canvas.new_gc(), edge, 3 * edge, piece, font, 0)
    return np.asarray(canvas.buffer_rgba())[::-1, :, 3].copy(), advance


@lru_cache(maxsize=64)
def _measured(text: str, font: FontProperties, dpi: float) -> float:
    agg: Any = RendererAgg
    return float(agg(1, 1, dpi).get_text_width_height_descent(text, font, False)[0])
