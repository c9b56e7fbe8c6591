"""Find the ink of each phrase: along the lines that OCR found, and then wherever it found none."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from terrain_analysis.formats.page.sheet import Pixels

Mask = NDArray[np.bool_]

_WIDEST_SPACE = 1.15
"""In heights of the line's tallest letters."""
_FAINTEST = 28


@dataclass
class Ink:
    """The strokes of a phrase, or of a part of one, cropped close."""

    left: int
    top: int
    strokes: Mask
    is_stray: bool = False
    """OCR did not take it for text."""

    @property
    def width(self) -> int:
        return int(self.strokes.shape[1])

    @property
    def height(self) -> int:
        return int(self.strokes.shape[0])

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def is_dash(self) -> bool:
        return self.width > 1.6 * self.height and self.strokes.mean() > 0.6

    def part(self, strokes: Mask) -> "Ink":
        x, y, width, height = cv2.boundingRect(strokes.view(np.uint8))
        return Ink(self.left + x, self.top + y, strokes[y : y + height, x : x + width], self.is_stray)

    def between(self, start: int, end: int) -> "Ink":
        columns = np.arange(self.width)
        return self.part(self.strokes & (start <= columns) & (columns < end))

    def gaps(self) -> list[tuple[int, int]]:
        changes = np.flatnonzero(np.diff(self.strokes.any(axis=0))) + 1
        return list(zip(changes[::2].tolist(), changes[1::2].tolist(), strict=True))

    def blobs(self) -> list["Ink"]:
        count, labels = cv2.connectedComponents(self.strokes.astype(np.uint8))
        return sorted(
            (self.part(labels == n) for n in range(1, count)), key=lambda blob: blob.left + blob.right
        )


def united(inks: list[Ink]) -> Ink:
    left, top = min(ink.left for ink in inks), min(ink.top for ink in inks)
    strokes = np.zeros((max(ink.bottom for ink in inks) - top, max(ink.right for ink in inks) - left), bool)
    for ink in inks:
        strokes[ink.top - top : ink.bottom - top, ink.left - left : ink.right - left] |= ink.strokes
    return Ink(left, top, strokes, all(ink.is_stray for ink in inks))


def _box(width: float, height: float) -> Pixels:
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def _contrast(pixels: Pixels, em: float, is_dark: bool) -> Pixels:
    """How far each pixel of a thin stroke differs from the ground around it, whatever colour that is."""
    differences = cv2.morphologyEx(
        pixels, cv2.MORPH_BLACKHAT if is_dark else cv2.MORPH_TOPHAT, _box(em / 2, em / 2)
    )
    grey = cv2.cvtColor(differences, cv2.COLOR_RGB2GRAY)
    return np.asarray(np.maximum(grey, cv2.max(differences[..., 0], differences[..., 2]) // 2), np.uint8)


def _rules(strokes: Pixels, across: float, down: float) -> tuple[Pixels, Pixels]:
    level, upright = (
        cv2.dilate(cv2.morphologyEx(strokes, cv2.MORPH_OPEN, box, borderValue=0), _box(3, 3))
        for box in (_box(across, 1), _box(1, down))
    )
    return level, upright


def line_inks(pixels: Pixels, mask: Pixels, em: float) -> tuple[list[Ink], list[Ink]]:
    """The phrases along the stripes of ``mask``, and the stripes that stand on end."""
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
    level: list[Ink] = []
    on_end = []
    for number in range(1, count):
        x, y, width, height, area = boxes[number].tolist()
        if height > 1.7 * em and height > 2 * width:
            on_end.append(Ink(x, y, labels[y : y + height, x : x + width] == number))
        elif height > 0.2 * em:
            level += _along_stripe(pixels, labels, number, (x, y, width, height), area / width, em)
    return level, on_end


def _along_stripe(
    pixels: Pixels, labels: NDArray[np.int32], number: int, box: tuple[int, ...], thickness: float, em: float
) -> Iterator[Ink]:
    x, y, width, height = box
    size = max(em, thickness * (2 if width > 5 * thickness else 1.3))
    left, top = max(0, round(x - size)), max(0, round(y - 0.8 * size))
    window = np.s_[top : round(y + height + 0.8 * size), left : round(x + width + size)]
    own, patch = labels[window] == number, pixels[window]
    grey = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY)
    near = cv2.dilate(own.view(np.uint8), _box(0.5 * size, 0.6 * size)).view(bool)
    darkest, lightest = np.percentile(grey[own], [3, 97])
    ground = np.median(
        grey[near & ~cv2.dilate(own.view(np.uint8), _box(0.3 * size, 0.3 * size)).view(bool)].tolist()
        or [255]
    )
    contrast = _contrast(patch, size, ground - darkest > lightest - ground)
    strongest = np.percentile(contrast[own], 97)
    if strongest < _FAINTEST:
        return
    strokes = (contrast > 0.45 * strongest).view(np.uint8)
    level, upright = _rules(strokes, 2.2 * size, max(1.45 * size, height + 0.6 * size))
    # The letters of heavy type run together, and are no rule.
    strokes &= ~((level & ~own) | upright)
    count, blobs, boxes, _ = cv2.connectedComponentsWithStats(strokes)
    others = (labels[window] > 0) & ~own
    inside, touching, foreign = (np.bincount(blobs[where], minlength=count) for where in (near, own, others))
    area = boxes[:, 4]
    is_text = (inside > 0.5 * area) & (touching >= foreign) & (area > (size / 14) ** 2)
    is_text |= (touching > 0.25 * area) & (boxes[:, 3] < 2.6 * size)
    is_text[0] = False
    kept = is_text[blobs]
    # Where a tail touches the line below, only this line's share of the blob is kept.
    kept &= ~(((foreign > 0) | (boxes[:, 3] > 1.4 * size))[blobs] & ~near)
    if kept.any():
        whole = Ink(left, top, kept).part(kept)
        ruled = upright[whole.top - top + whole.height // 2, whole.left - left :]
        tall = min(whole.height, max(0.72 * em, np.percentile(boxes[is_text, 3], 80)))
        cuts = [
            end for start, end in whole.gaps() if end - start > _WIDEST_SPACE * tall or ruled[start:end].any()
        ]
        yield from (whole.between(start, end) for start, end in pairwise([0, *cuts, whole.width]))


def painted(inks: list[Ink], shape: tuple[int, ...]) -> Pixels:
    mask = np.zeros(shape[:2], np.uint8)
    for ink in inks:
        mask[ink.top : ink.bottom, ink.left : ink.right] |= ink.strokes
    return mask


def stray_inks(pixels: Pixels, found: list[Ink], em: float) -> Iterator[Ink]:
    """Marks of the size of type on plain ground, which OCR passed over: mostly lone digits and dashes."""
    taken = cv2.dilate(painted(found, pixels.shape), _box(em / 4, em / 4))
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    dark, light = (
        cv2.morphologyEx(grey, kind, _box(em / 2, em / 2)) for kind in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)
    )
    usual = np.percentile(np.maximum(dark, light)[taken.view(bool)], 85) if found else 255
    for contrast in (dark, light):
        strokes = (contrast > max(_FAINTEST, 0.25 * usual)).view(np.uint8)
        level, upright = _rules(strokes, 2.2 * em, 1.45 * em)
        known = taken | level | upright
        strokes &= ~known
        count, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(strokes, _box(em / 2, em / 4)))
        for number in range(1, count):
            x, y, width, height, _ = boxes[number].tolist()
            if height < 1.5 * em and 0.58 * em < width < 6 * em:
                window = np.s_[y : y + height, x : x + width]
                own = (labels[window] == number) & strokes[window].view(bool)
                peak = contrast[window][own].max()
                ink = Ink(x, y, own, True).part(own & (contrast[window] > 0.5 * peak))
                is_sized = ink.height > 0.45 * em or (ink.is_dash and ink.height < em / 4 < 1.3 * ink.width)
                if is_sized and _stands_alone(grey, known, ink, em, peak):
                    yield ink


def _stands_alone(grey: Pixels, known: Pixels, ink: Ink, em: float, peak: float) -> bool:
    margin, halo = round(0.45 * em), round(0.15 * em)
    left, top = max(0, ink.left - margin), max(0, ink.top - margin)
    window = np.s_[top : ink.bottom + margin, left : ink.right + margin]
    around = ~known[window].view(bool)
    around[
        max(0, ink.top - top - halo) : ink.bottom - top + halo,
        max(0, ink.left - left - halo) : ink.right - left + halo,
    ] = False
    ground = grey[window][around].astype(np.int16)
    if len(ground) < around.size / 4:
        return False
    own = np.median(grey[ink.top : ink.bottom, ink.left : ink.right][ink.strokes])
    return bool(
        np.mean(abs(ground - np.median(ground)) > 0.35 * peak) < 0.12
        and abs(own - np.median(ground)) > 0.4 * peak
    )


def joined(inks: list[Ink], pixels: Pixels, em: float) -> list[Ink]:
    """OCR may break a phrase in two, or leave out the dash before its figure."""
    result: list[Ink] = []
    for ink in sorted(inks, key=lambda ink: ink.left):
        for number, other in enumerate(result):
            if (
                ink.left - other.right < 0.45 * em
                and _is_level(other, ink, em)
                and _is_clear(pixels, other, ink)
            ):
                result[number] = united([other, ink])
                break
        else:
            result.append(ink)
    return result


def _is_level(one: Ink, other: Ink, em: float) -> bool:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    lower, higher = sorted((one.height, other.height))
    return shared > 0.65 * lower and higher < max(1.3 * em, 1.5 * lower)


def _is_clear(pixels: Pixels, one: Ink, other: Ink) -> bool:
    """No rule runs between them."""
    between = pixels[min(one.top, other.top) : max(one.bottom, other.bottom), one.right + 2 : other.left - 2]
    return not between.size or bool(np.ptp(between.mean(axis=(0, 2))) < _FAINTEST)
