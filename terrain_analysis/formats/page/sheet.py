"""What is printed on a page: phrases and straight edges. Distances are in ems of the page's usual type."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from terrain_analysis.formats.document import Area
from terrain_analysis.formats.text.columns import Piece, text_of

Pixels = NDArray[np.uint8]
Matrix = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Phrase:
    """Words on one line with no more than a space between them."""

    words: Piece
    base: float
    """The baseline, down from the top of the page."""
    size: float
    doubt: str | None = None
    order: int | None = None
    """Its place in a PDF's order of drawing."""

    @property
    def text(self) -> str:
        return text_of(self.words)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def top(self) -> float:
        return self.base - 0.7 * self.size

    @property
    def middle(self) -> float:
        return self.base - 0.35 * self.size


class Edge(NamedTuple):
    """A rule, or the side of a shaded band. It lies ``at`` one coordinate and runs along the other."""

    at: float
    start: float
    end: float

    def covers(self, place: float) -> bool:
        return self.start <= place <= self.end


@dataclass(frozen=True)
class Sheet:
    page: int
    width: float
    height: float
    phrases: list[Phrase]
    across: list[Edge]
    down: list[Edge]
    to_shares: Matrix
    """Takes a point to shares of the page as it is shown, before it was cropped, turned or straightened."""
    by_ocr: bool = False

    def area(self, left: float, top: float, right: float, bottom: float) -> Area:
        x, y, scale = self.to_shares @ [[left, right, right, left], [top, top, bottom, bottom], [1, 1, 1, 1]]
        sides = min(x / scale), min(y / scale), max(x / scale), max(y / scale)
        return Area(self.page, *(round(min(1.0, max(0.0, float(side))), 4) for side in sides))

    def area_of(self, phrases: Sequence[Phrase]) -> Area:
        return self.area(
            min(phrase.left for phrase in phrases),
            min(phrase.top - 0.15 * phrase.size for phrase in phrases),
            max(phrase.right for phrase in phrases),
            max(phrase.base + 0.25 * phrase.size for phrase in phrases),
        )


PhraseLine = list[Phrase]


def lines_of(phrases: Iterable[Phrase]) -> list[PhraseLine]:
    lines: list[PhraseLine] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.middle):
        if lines and phrase.middle - middle_of(lines[-1]) < 0.4 * min(phrase.size, size_of(lines[-1])):
            lines[-1].append(phrase)
        else:
            lines.append([phrase])
    return [sorted(line, key=lambda phrase: phrase.left) for line in lines]


def middle_of(line: Sequence[Phrase]) -> float:
    return median(phrase.middle for phrase in line)


def size_of(phrases: Iterable[Phrase]) -> float:
    return median(phrase.size for phrase in phrases)


def text_of_lines(phrases: Iterable[Phrase]) -> str:
    return "\n".join(" ".join(phrase.text for phrase in line) for line in lines_of(phrases))


def doubt_of(phrases: Iterable[Phrase]) -> str | None:
    return next((phrase.doubt for phrase in phrases if phrase.doubt), None)
