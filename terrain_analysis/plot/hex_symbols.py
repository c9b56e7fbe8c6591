"""How each class of terrain looks. Lengths are in hex radii, and y runs downwards."""

from dataclasses import dataclass, replace

import numpy as np

from terrain_analysis.maps.grid import Floats


@dataclass(frozen=True)
class Pen:
    fill: str = "none"
    stroke: str = "none"
    width: float = 0
    opacity: float = 1
    dashes: tuple[float, ...] = ()


@dataclass(frozen=True)
class Shape:
    """Outlines with the same number of points each. They are closed if they are filled."""

    outlines: Floats
    pen: Pen
    role: str = ""
    """Lets a stylesheet pick it out."""

    def at(self, places: Floats) -> "Shape":
        copies = places[:, None, None] + self.outlines
        return replace(self, outlines=copies.reshape(-1, *self.outlines.shape[1:]))


@dataclass(frozen=True)
class Word:
    x: float
    y: float
    text: str
    size: float
    colour: str
    bold: bool = False
    halo: str | None = None


Art = list[Shape | Word]

CLEAR = {"mud": "#dccba4", "snow": "#f6f8fa", "frost": "#e9ecdf", "dry": "#efe9c6"}
TINTS = {
    **{"crops": "#eadb8c", "brush": "#cfd79b", "woods": "#b7d08f", "forest": "#8db878", "rough": "#d6c4a1"},
    **{"hills": "#dfc48f", "mountain": "#bd9c72", "marsh": "#bfdccb", "desert": "#f3dc9f", "city": "#d9cdbf"},
    **dict.fromkeys(("water", "river", "major_river", "stream"), "#94c6e6"),
    **{"slope": "#dfc48f", "other": "#d5d0d8"},
}
BROWN, WATER, DARK = "#7d5a34", "#3f8fcb", "#33302b"
OTHER_TINTS = (
    *("#d5cfda", "#f4b6b0", "#b3cde3", "#fed9a6", "#b3e2cd", "#f4cae4", "#e6f5a9", "#c4a9d6"),
    *("#fff2ae", "#8fc9c9", "#d9b38c", "#aab7e8", "#e89bb0", "#a8c686", "#bdbdbd", "#f2a97a"),
)
SIDES = {
    "stream": [Pen(stroke=WATER, width=0.1)],
    "river": [Pen(stroke=WATER, width=0.22)],
    "major_river": [Pen(stroke="#2a6ea8", width=0.4), Pen(stroke="#7dbbe6", width=0.24)],
    "water": [Pen(stroke="#94c6e6", width=0.5)],
    "ford": [Pen(stroke="#fdf6dc", width=0.3), Pen(stroke=WATER, width=0.26, dashes=(0.08, 0.12))],
    "wall": [Pen(stroke="#4d5f3a", width=0.17), Pen(stroke="#9db077", width=0.07, dashes=(0.1, 0.1))],
    "slope": [Pen(stroke=BROWN, width=0.24, dashes=(0.07, 0.07))],
    "mountain": [Pen(stroke="#5d4024", width=0.3)],
    "fortification": [Pen(stroke=DARK, width=0.2, dashes=(0.14, 0.08))],
    "other": [Pen(stroke="#666666", width=0.12, dashes=(0.25, 0.1, 0.06, 0.1))],
}
ROUTES = {
    "track": [Pen(stroke=BROWN, width=0.07, dashes=(0.2, 0.12))],
    "road": [Pen(stroke=BROWN, width=0.16), Pen(stroke="#fdf6dc", width=0.08)],
    "main road": [Pen(stroke="#6e2314", width=0.22), Pen(stroke="#e2623a", width=0.14)],
    "rail": [Pen(stroke=DARK, width=0.06), Pen(stroke=DARK, width=0.2, dashes=(0.04, 0.24))],
}


def ring(radius: float, points: int = 12) -> Floats:
    angles = np.linspace(0, 2 * np.pi, points, endpoint=False)
    return np.stack([radius * np.cos(angles), radius * np.sin(angles)], axis=1)


def box(wide: float, high: float) -> Floats:
    return np.array([(x * wide / 2, y * high / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])


def _scatter(outline: object, pen: Pen, *places: tuple[float, float]) -> Shape:
    return Shape(np.array([outline], float), pen).at(np.array(places))


_FIVE = ((-0.42, -0.25), (0.15, -0.42), (0.5, 0.05), (-0.25, 0.35), (0.22, 0.48))
_THREE = ((-0.35, -0.22), (0.38, 0.0), (-0.12, 0.48))
_TUFT = [(-0.24, 0), (0, 0), (-0.12, -0.16), (0, 0), (0, -0.22), (0, 0), (0.12, -0.16), (0, 0), (0.24, 0)]
_HUMP = [(-0.3, 0.08), (-0.2, -0.06), (-0.07, -0.15), (0.07, -0.15), (0.2, -0.06), (0.3, 0.08)]
_PEAKS = ((-0.25, 0.0), (0.28, 0.25))
_BLOCKS = [
    (x * 0.33, y * 0.31) for x in (-1.5, -0.5, 0.5, 1.5) for y in (-1.5, -0.5, 0.5, 1.5) if abs(x * y) < 2
]
_TREE = ring(0.19, 14) * (1 + 0.12 * (np.arange(14) % 2))[:, None]
SYMBOLS = {
    "woods": [_scatter(_TREE, Pen("#79a85c", "#55843f", 0.03), *_FIVE)],
    "forest": [_scatter([(-0.18, 0.2), (0, -0.26), (0.18, 0.2)], Pen("#3f7647"), *_FIVE, (0.02, 0.02))],
    "brush": [_scatter(ring(0.08, 6), Pen("#8a9c52"), *_FIVE, (0.0, 0.0), (-0.6, 0.15))],
    "crops": [
        _scatter(
            [(-0.25, 0.45), (0.25, -0.45)],
            Pen("none", "#bfa73f", 0.05),
            (-0.4, 0),
            (-0.13, 0),
            (0.13, 0),
            (0.4, 0),
        )
    ],
    "rough": [_scatter([(-0.13, 0.08), (-0.04, -0.11), (0.09, -0.06), (0.14, 0.08)], Pen("#9d8864"), *_FIVE)],
    "hills": [_scatter(_HUMP, Pen("none", "#a37c43", 0.06), *_THREE)],
    "mountain": [
        _scatter([(-0.4, 0.25), (0, -0.42), (0.4, 0.25)], Pen("#8a6844"), *_PEAKS),
        _scatter([(-0.4, 0.25), (0, -0.42), (-0.05, 0.25)], Pen("#e3d2b4"), *_PEAKS),
    ],
    "marsh": [_scatter(_TUFT, Pen("none", "#3c8585", 0.04), *_THREE)],
    "desert": [_scatter(ring(0.04, 5), Pen("#bd9a4b"), *_FIVE, (0.0, 0.0))],
    "water": [
        _scatter(
            [(-0.24, 0), (-0.12, -0.06), (0, 0), (0.12, -0.06), (0.24, 0)],
            Pen("none", "#d7ebf8", 0.04),
            *_THREE,
        )
    ],
    "town": [
        _scatter(
            box(0.24, 0.19),
            Pen("#4a433c", "#fdf6dc", 0.03),
            (-0.3, -0.24),
            (0.05, -0.36),
            (0.34, 0.2),
            (-0.22, 0.3),
        )
    ],
    "city": [_scatter(box(0.26, 0.24), Pen("#6b554b"), *_BLOCKS)],
    "fortification": [
        _scatter([*ring(0.66, 8), (0.66, 0)], Pen("none", DARK, 0.13, dashes=(0.14, 0.1)), (0, 0))
    ],
    "other": [_scatter(ring(0.16, 4), Pen("#7b6f86"), (0.42, -0.36))],
}
