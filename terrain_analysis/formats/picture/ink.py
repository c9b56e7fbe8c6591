"""Find the ink of each phrase: along the lines that OCR found, and then wherever it found none."""

from collections.abc import Iterable, Iterator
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
        return Ink(self.left + x, self.top + y, strokes[y : y + height, x : x + width])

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


class Stripes:
    """Where OCR found lines of text, numbered from 1."""

    def __init__(self, mask: Pixels) -> None:
        _, self.labels, self.boxes, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)

    def all(self) -> Iterator[tuple[int, Ink]]:
        for number, (x, y, width, height, _) in enumerate(self.boxes[1:].tolist(), 1):
            yield number, Ink(x, y, self.labels[y : y + height, x : x + width] == number)


def united(inks: list[Ink]) -> Ink:
    left, top = min(ink.left for ink in inks), min(ink.top for ink in inks)
    strokes = np.zeros((max(ink.bottom for ink in inks) - top, max(ink.right for ink in inks) - left), bool)
    for ink in inks:
        strokes[ink.top - top : ink.bottom - top, ink.left - left : ink.right - left] |= ink.strokes
    return Ink(left, top, strokes)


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


def line_inks(pixels: Pixels, stripes: Stripes, numbers: Iterable[int], em: float) -> Iterator[Ink]:
    """The phrases along these stripes."""
    for number in numbers:
        x, y, width, height, area = stripes.boxes[number].tolist()
        thickness = min(area / width, width)
        size = max(em, thickness * (2 if width > 5 * thickness else 1.3))
        left, top = max(0, round(x - size)), max(0, round(y - 0.8 * size))
        window = np.s_[top : round(y + height + 0.8 * size), left : round(x + width + size)]
        labels = stripes.labels[window]
        strokes, upright = _strokes(pixels[window], labels == number, (labels > 0) & (labels != number), size)
        if not strokes.any():
            continue
        for line in _lines(Ink(left, top, strokes).part(strokes), em):
            ruled = upright[line.top - top + line.height // 2, line.left - left :]
            tall = min(line.height, max(0.72 * em, 0.75 * line.height))
            widest = _WIDEST_SPACE * max(tall, 0.6 * em)
            cuts = [end for start, end in line.gaps() if end - start > widest or ruled[start:end].any()]
            yield from (line.between(start, end) for start, end in pairwise([0, *cuts, line.width]))


def _grown(mask: Mask, width: float, height: float) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), _box(width, height)), bool)


def _strokes(patch: Pixels, own: Mask, others: Mask, size: float) -> tuple[Mask, Pixels]:
    """The ink that belongs to the stripe ``own``, and the rules that run down through it."""
    grey = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY)
    near = _grown(own, 0.5 * size, 0.6 * size)
    rim = grey[near & ~_grown(own, 0.3 * size, 0.3 * size)]
    darkest, lightest = np.percentile(grey[own], [3, 97])
    ground = np.median(rim) if len(rim) else 255
    contrast = _contrast(patch, size, ground - darkest > lightest - ground)
    strongest = max(np.percentile(contrast[own], 97), 2 * _FAINTEST)
    strokes = (contrast > 0.45 * strongest).view(np.uint8)
    level, upright = _rules(strokes, 2.2 * size, max(1.45 * size, own.any(axis=1).sum() + 0.6 * size))
    # The letters of heavy type run together, and are no rule.
    strokes &= ~((level & ~own) | upright)
    count, blobs, boxes, _ = cv2.connectedComponentsWithStats(strokes)
    inside, touching, foreign = (np.bincount(blobs[where], minlength=count) for where in (near, own, others))
    height, area = boxes[:, 3], boxes[:, 4]
    is_text = (inside > 0.5 * area) & (touching >= foreign) & (area > (size / 14) ** 2)
    is_text |= (touching > 0.25 * area) & (height < 2.6 * size)
    is_text[0] = False
    # Where a tail touches the line below, only this line's share of the blob is kept.
    kept = is_text[blobs] & (near | ~((foreign > 0) | (height > 1.4 * size))[blobs])
    faint = (contrast > 0.25 * strongest) & ~_grown(kept, 5, 5) & ~others & (level | upright == 0)
    return kept | _dashes(faint, _grown(own, 1.7 * size, 1), size), upright


def _dashes(faint: Mask, band: Mask, size: float) -> Mask:
    """A minus sign is often too thin to count as ink, and is all the difference between two figures."""
    count, blobs, boxes, _ = cv2.connectedComponentsWithStats(faint.view(np.uint8))
    _, _, width, height, area = boxes.T
    is_dash = (width > 1.4 * height) & (0.15 * size < width) & (width < 0.7 * size) & (height < 0.22 * size)
    is_dash &= (np.bincount(blobs[band], minlength=count) > 0.8 * area) & (area > 0.6 * width * height)
    return np.asarray(is_dash[blobs])


def _lines(ink: Ink, em: float) -> Iterator[Ink]:
    """OCR may take lines that stand close under each other for one."""
    counts, shortest = ink.strokes.sum(axis=1), round(0.5 * em)
    cuts = [0]
    while ink.height - cuts[-1] > 2.4 * shortest:
        start = cuts[-1] + shortest
        cut = start + int(counts[start : min(start + 2 * shortest, ink.height - shortest)].argmin())
        # The bar of a fraction has gaps over and under it, but narrow ones.
        is_clear = counts[cut : cut + round(0.15 * em)].max() == 0
        if not (
            is_clear or (ink.width > 3 * em and counts[cut] < 0.1 * counts.max() and ink.height > 1.5 * em)
        ):
            break
        cuts.append(cut + int(counts[cut:].astype(bool).argmax()))
    rows = np.arange(ink.height)[:, None]
    return (
        ink.part(ink.strokes & (start <= rows) & (rows < end)) for start, end in pairwise([*cuts, ink.height])
    )


def painted(inks: list[Ink], shape: tuple[int, ...]) -> Pixels:
    mask = np.zeros(shape[:2], np.uint8)
    for ink in inks:
        part = mask[ink.top : ink.bottom, ink.left : ink.right]
        part |= ink.strokes[: part.shape[0], : part.shape[1]]
    return mask


def other_ink(pixels: Pixels, found: list[Ink], em: float) -> tuple[list[Ink], Pixels]:
    """Marks of the size of type on plain ground that OCR passed over, mostly lone digits and dashes.

    And the strokes of drawings: all that is neither text nor a rule.
    """
    taken = cv2.dilate(painted(found, pixels.shape), _box(em / 4, em / 4))
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    dark, light = (
        cv2.morphologyEx(grey, kind, _box(em / 2, em / 2)) for kind in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)
    )
    usual = np.percentile(np.maximum(dark, light)[taken.view(bool)], 85) if found else 255
    strays = []
    for contrast in (light, dark):
        strokes = (contrast > max(_FAINTEST, 0.25 * usual)).view(np.uint8)
        level, upright = _rules(strokes, 2.2 * em, 1.45 * em)
        # A faint rule breaks up into dashes.
        known = taken | cv2.dilate(level, _box(1.5 * em, 3)) | upright
        strokes &= ~known
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(strokes, _box(em / 2, em / 4)))
        for number, (x, y, width, height, _) in enumerate(boxes.tolist()):
            if number and height < 1.5 * em and 0.58 * em < width < 6 * em:
                window = np.s_[y : y + height, x : x + width]
                own = (labels[window] == number) & strokes[window].view(bool)
                peak = contrast[window][own].max()
                ink = Ink(x, y, own).part(own & (contrast[window] > 0.5 * peak))
                is_sized = ink.height > 0.45 * em or (ink.is_dash and ink.height < em / 4 < 1.3 * ink.width)
                if is_sized and _stands_alone(grey, known, ink, em, peak):
                    strays.append(ink)
                    strokes[window][own] = 0
    # The corner of a shaded cell looks like a dash too, but is level with no text.
    middles = np.array([(ink.top + ink.bottom) / 2 for ink in found + strays if not ink.is_dash] or [0])
    return [ink for ink in strays if not ink.is_dash or abs(middles - ink.top).min() < 0.3 * em], strokes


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
