"""Colours and type. Hues follow Okabe and Ito, and no hue is the only sign of anything."""

from functools import lru_cache
from math import log2
from typing import Any, NamedTuple

import matplotlib
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgb

WHITE, BLACK = "#fefefe", "#14181e"
"""For what lies on a colour. They differ from any theme's paper and ink, so a dark page leaves them be."""
BLUE, SKY, GREEN, ORANGE, VERMILION = "#0072b2", "#56b4e9", "#007a5a", "#e69f00", "#d55e00"
PURPLE, YELLOW, SAND, SLATE = "#7b3f8c", "#f0e442", "#d8d0b4", "#626973"
WEATHER_COLOURS = {"dry": ORANGE, "mud": "#8f5a33", "frost": SKY, "snow": BLUE, "other": SLATE}

TITLE, HEAD, BODY, SMALL = 14.0, 10.0, 9.0, 8.0
"""In points, while matplotlib's ``font.size`` is 10."""
LEADING = 1.36
INK_SHARES = {"paper": 0.0, "band": 0.07, "rule": 0.14, "muted": 0.63, "ink": 1.0}


class Theme(NamedTuple):
    """The greys of a plot, from its background to its text."""

    paper: str
    band: str
    rule: str
    muted: str
    ink: str


def theme() -> Theme:
    """The greys that go with matplotlib's current style."""
    rc = matplotlib.rcParams
    ground = next((rc[key] for key in ("axes.facecolor", "figure.facecolor") if rc[key] != "none"), "white")
    return _theme(to_rgb(ground), to_rgb(rc["text.color"]))


@lru_cache(maxsize=16)
def _theme(paper: tuple[float, ...], ink: tuple[float, ...]) -> Theme:
    def mixed(share: float) -> str:
        red, green, blue = (low + (high - low) * share for low, high in zip(paper, ink, strict=True))
        return to_hex((red, green, blue))

    return Theme(**{name: mixed(share) for name, share in INK_SHARES.items()})


def styled(key: Any, ours: Any) -> Any:
    """The user's setting in ``rcParams``, or ``ours`` while that is still matplotlib's default."""
    theirs = matplotlib.rcParams[key]
    return ours if theirs == matplotlib.rcParamsDefault[key] else theirs


_RATIOS = LinearSegmentedColormap.from_list(
    "ratios",
    ["#0b3d73", "#2f79b5", "#9cc8e4", "#f4f3f0", "#fbcb94", "#ec8434", "#a8400a"],
    N=255,
)
_DOUBLINGS = 3


@lru_cache(maxsize=1024)
def ratio_colour(ratio: float) -> str:
    """Blue below 1 and orange above, on a log scale from ⅛ to 8 that is the same in every figure."""
    return to_hex(_RATIOS(0.5 + log2(max(ratio, 2**-_DOUBLINGS)) / _DOUBLINGS / 2))


@lru_cache(maxsize=1024)
def ink_on(fill: str) -> str:
    red, green, blue = to_rgb(fill)
    return BLACK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.52 else WHITE
