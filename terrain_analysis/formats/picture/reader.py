"""From a picture to the phrases and edges on it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import sqrt
from statistics import median

import cv2
import numpy as np
from PIL.Image import Image

from terrain_analysis.formats import limits
from terrain_analysis.formats.page.edges import EM_PIXELS, find_edges
from terrain_analysis.formats.page.sheet import Matrix, Phrase, Pixels, Sheet
from terrain_analysis.formats.pages import Region
from terrain_analysis.formats.picture.ink import Ink, Stripes, joined, line_inks, other_ink, painted
from terrain_analysis.formats.picture.ocr import Character, read_line, text_mask
from terrain_analysis.formats.picture.straighten import (
    quarter_turns,
    short_lines,
    straightening,
    stripe_thickness,
)
from terrain_analysis.formats.picture.words import InkReader, Reading
from terrain_analysis.formats.text.columns import Word

_UNSURE = "OCR is not sure of this cell. Compare it with the picture."
_TINY = "The type is so small that OCR may have missed a sign or a point. Compare the cell with the picture."
_SURE = 0.85
_SMALLEST_EM = 11
"""Pixels, in the picture as given. Below it OCR reads -1 as 4 and 1/2 as 12, and is confident."""
_FIGURE = re.compile(r".*[\d½¼¾].*|.{1,2}")
_ROUND = re.compile(r"[-—oO0°8cC•.:,]+")
"""What OCR makes of trees, stones and strokes."""
_FIRST_LOOK_PIXELS = 1_600_000
_MOST_LOOK_PIXELS = 4_000_000
_SKIMMED_PIXELS = 700_000
_SKIMMED_LINES = 50
_THINNEST_STRIPE = 5.5
_EM = 30
"""Pixels, in the straightened picture."""
_MOST_PIXELS = 14_000_000
_STRIPES_IN_EM = 2.1
_FAINTEST_EDGE = 9


def read_picture(image: Image, page: int, region: Region) -> Sheet:
    left, top, right, bottom = (
        round(share * side) for share, side in zip(region, image.size * 2, strict=True)
    )
    pixels = np.asarray(image.crop((left, top, max(right, left + 1), max(bottom, top + 1))))
    mask = _text_mask(pixels)
    if not stripe_thickness(mask):
        return Sheet(page, 1, 1, [], [], [], np.eye(3))
    middle = mask.shape[1] / 2, mask.shape[0] / 2
    pixels, mask, to_straight = _straightened(pixels, mask)
    em = _STRIPES_IN_EM * stripe_thickness(mask) or _EM
    stripes = Stripes(mask)
    if len(stripes.boxes) > limits.PICTURE_PHRASES:
        raise limits.too_large(f"the picture has over {limits.PICTURE_PHRASES:,} pieces of text")
    turned, level = [], []
    for number, stripe in stripes.all():
        if stripe.height > max(1.5 * em, 2 * stripe.width) and (characters := _on_end(pixels, stripe)):
            turned.append((stripe, characters))
        elif stripe.height > 0.15 * em:
            level.append(number)
    inks = list(line_inks(pixels, stripes, level, em))
    em = median([_cap_height(ink) / 0.7 for ink in inks if ink.width > 2 * ink.height > em / 2] or [em])
    covered = [
        Ink(max(0, ink.left - ink.width // 2), ink.top, np.ones((ink.height, 2 * ink.width), bool))
        for ink, _ in turned
    ]
    strays, drawings = other_ink(pixels, inks + covered, em)
    inks = joined(inks + strays, pixels, em)
    reader = InkReader(pixels, em, painted(inks, pixels.shape))
    read = [(ink, words) for ink in inks if _is_text(words := reader.words(ink), ink, drawings, em)]
    phrases = [phrase for _, words in read for phrase in _phrases(words, em)] + [
        _turned_phrase(*pair, em) for pair in turned
    ]
    if em / _enlargement(to_straight, *middle) < _SMALLEST_EM:
        phrases = [replace(one, doubt=_TINY) if _FIGURE.fullmatch(one.text) else one for one in phrases]

    shrink = min(1.0, EM_PIXELS / em)
    text = (
        cv2.dilate(painted([ink for ink, _ in read] + covered, pixels.shape), np.ones((5, 5), np.uint8)) * 255
    )
    small, text = (cv2.resize(layer, None, None, shrink, shrink, cv2.INTER_AREA) for layer in (pixels, text))
    noise = int(np.median(cv2.absdiff(small[2:], small[:-2])))
    across, down = find_edges(small, em * shrink, _FAINTEST_EDGE + 2 * noise, text > 0)
    to_image = np.array(
        [[1 / image.width, 0, left / image.width], [0, 1 / image.height, top / image.height], [0, 0, 1]]
    )
    to_shares = to_image @ np.linalg.inv(to_straight) @ np.diag([em, em, 1])
    return Sheet(page, pixels.shape[1] / em, pixels.shape[0] / em, phrases, across, down, to_shares, True)


def skim_picture(image: Image) -> str:
    """The short lines that stand in columns, at a tenth of the cost of reading the page."""
    pixels = np.asarray(image)
    mask = text_mask(pixels, min(1, sqrt(_SKIMMED_PIXELS / (image.width * image.height))))
    lines = short_lines(pixels, mask)[:_SKIMMED_LINES]
    return "\n".join("".join(character.text for character in read_line(line)) for line in lines)


def _text_mask(pixels: Pixels) -> Pixels:
    """Tiny type is looked for again, larger."""
    area = max(pixels.shape[0], 32) * max(pixels.shape[1], 32)
    scale = min(1.5, sqrt(_FIRST_LOOK_PIXELS / area))
    mask = text_mask(pixels, scale)
    thickness = stripe_thickness(mask) * scale
    if 0 < thickness < _THINNEST_STRIPE:
        return text_mask(
            pixels, min(scale * 1.5 * _THINNEST_STRIPE / thickness, sqrt(_MOST_LOOK_PIXELS / area))
        )
    return mask


def _straightened(pixels: Pixels, mask: Pixels) -> tuple[Pixels, Pixels, Matrix]:
    """Upright, square, and with its type at the usual size."""
    turned = np.eye(3)
    for _ in range(quarter_turns(pixels, mask)):
        turned = np.array([[0, 1, 0], [-1, 0, mask.shape[1] - 1], [0, 0, 1]]) @ turned
        pixels, mask = (cv2.rotate(layer, cv2.ROTATE_90_COUNTERCLOCKWISE) for layer in (pixels, mask))
    height, width = mask.shape
    matrix = straightening(pixels, mask)
    x, y, depth = matrix @ [[0, width, width, 0], [0, 0, height, height], [1, 1, 1, 1]]
    if depth.min() < 0.4:
        # No camera sees a page so; the lines were those of a drawing.
        matrix, x, y, depth = np.eye(3), np.array([0, width]), np.array([0, height]), np.ones(2)
    x, y = x / depth, y / depth
    scale = min(_EM / (_STRIPES_IN_EM * stripe_thickness(mask)), sqrt(_MOST_PIXELS / (np.ptp(x) * np.ptp(y))))
    matrix = np.array([[scale, 0, -scale * x.min()], [0, scale, -scale * y.min()], [0, 0, 1]]) @ matrix
    size = max(1, round(np.ptp(x) * scale)), max(1, round(np.ptp(y) * scale))
    if scale < 0.7:
        pixels = cv2.GaussianBlur(pixels, (0, 0), 0.35 / scale)
    pixels = cv2.warpPerspective(pixels, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return pixels, cv2.warpPerspective(mask, matrix, size), matrix @ turned


def _enlargement(matrix: Matrix, x: float, y: float) -> float:
    """How many times longer a perspective transform makes things at this point."""
    return sqrt(abs(np.linalg.det(matrix) / (matrix[2] @ (x, y, 1)) ** 3))


def _base(ink: Ink) -> float:
    """The height at which most letters end."""
    feet = sorted(blob.bottom for blob in ink.blobs() if blob.height > 0.4 * ink.height) or [ink.bottom]
    low = [foot for foot in feet if foot > ink.top + 0.65 * ink.height] or feet
    return low[(len(low) - 1) // 3]


def _cap_height(ink: Ink) -> float:
    return _base(ink) - ink.top


def _is_text(words: list[Reading], ink: Ink, drawings: Pixels, em: float) -> bool:
    """OCR reads a letter or two into many an icon. Text that it cannot read well is kept, to be doubted."""
    if not words:
        return False
    text, confidence = "".join(word.text for word in words), median(word.confidence for word in words)
    if len(text) > 3 and confidence > 0.7:
        return True
    reach = round(0.7 * em)
    around = drawings[
        max(0, ink.top - reach) : ink.bottom + reach, max(0, ink.left - reach) : ink.right + reach
    ]
    is_in_drawing = around.sum() > 0.2 * em**2
    is_sure = confidence > _SURE and not _ROUND.fullmatch(text)
    return (is_sure or not is_in_drawing) and (
        ink.height < (1.5 if is_sure or len(text) > 1 else 1.15) * em or (is_sure and len(text) > 2)
    )


def _phrases(readings: list[Reading], em: float) -> Iterator[Phrase]:
    """Two figures with a wide space between them are two cells."""
    starts = [
        number
        for number, (one, other) in enumerate(pairwise(readings), 1)
        if other.ink.left - one.ink.right > 0.5 * em
        and one.text[-1].isdigit()
        and re.match(r"\W?\d", other.text)
    ]
    for start, end in pairwise([0, *starts, len(readings)]):
        own = readings[start:end]
        tall = [word for word in own if re.search(r"[^\W_acegmnopqrsuvwxyz]", word.text)]
        plain = [word for word in tall if not re.search(r"[(\[/^½¼¾]", word.text)]
        if plain:
            base, size = median(_base(w.ink) for w in plain), median(_cap_height(w.ink) for w in plain) / 0.7
        elif small := [word for word in own if word.text.isalpha()]:
            base, size = median(_base(word.ink) for word in small), em
        else:
            base, size = (own[0].ink.top + own[0].ink.bottom) / 2 + 0.3 * em, em
        words = tuple(Word(word.text, word.ink.left / em, word.ink.right / em) for word in own)
        is_sure = min(word.confidence for word in own) > _SURE
        yield Phrase(
            words, base / em, 1 if 0.85 < size / em < 1.15 else size / em, None if is_sure else _UNSURE
        )


def _on_end(pixels: Pixels, stripe: Ink) -> list[Character]:
    """A heading that is written upwards or downwards, and not a column of lone digits."""
    margin = round(0.6 * stripe.width)
    patch = pixels[
        max(0, stripe.top - margin) : stripe.bottom + margin,
        max(0, stripe.left - margin) : stripe.right + margin,
    ]
    ways = [read_line(np.ascontiguousarray(np.rot90(patch, turns))) for turns in (1, 3)]
    best = max(ways, key=lambda characters: sum(one.confidence**4 for one in characters))
    text = "".join(one.text for one in best).strip()
    is_word = re.search(r"[^\W\d]{3}", text) and median(one.confidence for one in best) > 0.9
    return best if is_word else []


def _turned_phrase(stripe: Ink, characters: list[Character], em: float) -> Phrase:
    text = "".join(one.text for one in characters).strip()
    x = (stripe.left + stripe.right) / 2 / em
    doubt = None if min(one.confidence for one in characters) > 0.5 else _UNSURE
    return Phrase((Word(text, x - 0.4, x + 0.4),), stripe.bottom / em, 1, doubt)
