"""Read a phrase's ink. Its shape tells what OCR cannot: a raised mark from a digit, and ½ from 12."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from terrain_analysis.formats.page.sheet import Pixels
from terrain_analysis.formats.picture.ink import Ink, united
from terrain_analysis.formats.picture.ocr import Character, read_line

_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹_", "0123456789-")
_AS_DIGITS = str.maketrans("lI|i!]Oo", "11111100")
_DENOMINATORS = {"½": "2", "¼": "4", "¾": "4"}
_FRACTIONS = {"1/2": "½", "1/4": "¼", "3/4": "¾"}
_RAISED = 0.76
"""A raised mark ends within this share of the way from the top of a word to its baseline."""
_LONGEST_FIGURE = 7
_KEY = re.compile(r"\w{1,2}(?:,\w{1,2})*|[*†‡]+|\(\w{1,2}\)")


@dataclass
class Reading:
    """A word."""

    text: str
    ink: Ink
    confidence: float


@dataclass
class InkReader:
    pixels: Pixels
    em: float
    printed: Pixels
    """The ink of all phrases."""

    def words(self, ink: Ink) -> list[Reading]:
        if ink.is_dash and ink.height < self.em / 3:
            return [Reading("-" if ink.width < 0.75 * self.em else "—", ink, 1)]
        words = [self._by_shape(word) for word in self._split(ink, self._read(ink))]
        if words and words[0].text[0] in "012356789" and _starts_with_dash(words[0].ink):
            words[0].text, words[0].confidence = f"-{words[0].text}", min(words[0].confidence, 0.5)
        text = " ".join(word.text for word in words)
        if 0 < len(text) <= _LONGEST_FIGURE and "^" not in text and not re.search("[/½¼¾]", text):
            # A figure has no spelling to go by, so it must read the same at another size.
            again = self._text(ink, margin=0.45, stretch=1.3)[0]
            if _essence(again) != _essence(text):
                words[0].confidence = min(words[0].confidence, 0.5)
        return words

    def _read(self, ink: Ink, margin: float = 0.22, stretch: float = 1) -> list[Character]:
        """The ink on its own ground, without rules and neighbours. Places are in the ink's pixels."""
        tall = ink.height if ink.height > 0.3 * self.em else 0.7 * self.em
        above, beside, halo = round(margin * tall + (tall - ink.height) / 2), round(0.4 * tall), 3
        above, beside = max(above, halo), max(beside, halo)
        centre = ink.left + (ink.width - 1) / 2, ink.top + (ink.height - 1) / 2
        patch = cv2.getRectSubPix(self.pixels, (ink.width + 2 * beside, ink.height + 2 * above), centre)
        strokes = np.pad(ink.strokes, ((above, above), (beside, beside))).astype(np.uint8)
        near = cv2.dilate(strokes, np.ones((2 * halo + 1, 2 * halo + 1), np.uint8)).view(bool)
        rim = near & ~cv2.dilate(strokes, np.ones((2 * halo - 1, 2 * halo - 1), np.uint8)).view(bool)
        # Thin strokes may be missing from the ink, so all within its box is kept.
        others = self.printed[ink.top : ink.bottom, ink.left : ink.right] & ~ink.strokes
        near[above:-above, beside:-beside] |= cv2.dilate(others, np.ones((5, 5), np.uint8)) == 0
        patch[~near] = np.median(patch[rim], axis=0)
        return [one._replace(x=one.x * patch.shape[1] - beside) for one in read_line(patch, stretch)]

    def _text(self, ink: Ink, margin: float = 0.22, stretch: float = 1) -> tuple[str, float]:
        characters = [one for one in self._read(ink, margin, stretch) if one.text != " "]
        text = "".join(one.text for one in characters).translate(_PLAIN)
        return text, min((one.confidence for one in characters), default=0)

    def _split(self, ink: Ink, characters: list[Character]) -> Iterator[Reading]:
        """At the gaps in the ink where OCR read a space, or should have."""
        letters = [(n, one) for n, one in enumerate(characters) if one.text != " "]
        gaps, cuts = ink.gaps(), [(0, 0)]
        for index, ((before, one), (after, other)) in enumerate(pairwise(letters), 1):
            between = [gap for gap in gaps if one.x - 2 < sum(gap) / 2 < other.x + 2 and gap[1] > cuts[-1][1]]
            start, end = max(between, key=lambda gap: gap[1] - gap[0], default=(0, 0))
            if after > before + 1 or end - start > 0.65 * max(ink.height, 0.7 * self.em):
                cuts.append((index, end or round((one.x + other.x) / 2)))
        for (first, start), (last, end) in pairwise([*cuts, (len(letters), ink.width)]):
            own, part = [one for _, one in letters[first:last]], ink.between(start, end)
            if own and part.width:
                text = "".join(one.text for one in own)
                # A word with one unsure letter is still that word.
                confidences = sorted(one.confidence for one in own)
                is_word = re.fullmatch(r"\W*[^\W\d]{4,}\W*", text)
                yield Reading(text, part, confidences[1 if is_word else 0])

    def _by_shape(self, word: Reading) -> Reading:
        if len(word.text) == 1 and word.text not in "½¼¾%" and word.ink.width < word.ink.height:
            return word
        body, mark = self._raised_end(word)
        if mark and (name := re.fullmatch(r"(.*[^\W\d]{3}\)?)(\d[\d,]{0,4})", word.text.translate(_PLAIN))):
            return Reading(f"{name[1]}^{{{name[2]}}}", word.ink, word.confidence)
        fraction = self._fraction(body) if re.search(r"[\d½¼¾%/]", word.text) else None
        # OCR may read a fraction's figures as well as the fraction.
        word.text = re.sub(
            "(?<=½)2|(?<=[¼¾])4" + "|^1(?=½)" * (body.width < 1.35 * body.height), "", word.text
        )
        if not (mark or fraction) and word.text[-1] in _DENOMINATORS:
            return self._checked_fraction(word)
        if not (mark or fraction):
            is_odd = re.search(r"\d\d", word.text) and _is_uneven(word)
            return Reading(word.text, word.ink, min(word.confidence, 0.5 if is_odd else 1))
        text, confidence = fraction or (("-", 1) if body.is_dash else self._text(body))
        if not fraction and re.search(r"\d\d", text) and _is_uneven(Reading(text, body, 0)):
            confidence = min(confidence, 0.5)
        if mark:
            key, sure = self._text(mark)
            key = re.sub("^[xX×]$", "*", key.lstrip(","))
            is_spelled = word.text.isalpha() and word.confidence > 0.8
            if not _KEY.fullmatch(key) or (is_spelled and _essence(text + key) != _essence(word.text)):
                return Reading(word.text, word.ink, word.confidence if is_spelled else 0.5)
            key = key.translate(_AS_DIGITS)
            text, confidence = text + (key if "*" in key else f"^{{{key}}}"), min(confidence, 0.4 + sure)
        return Reading(text, word.ink, confidence)

    def _checked_fraction(self, word: Reading) -> Reading:
        """OCR has no sign for a third, and reads ½ for it. So the lower figure is read on its own."""
        ink = word.ink
        rows, columns = np.ogrid[: ink.height, : ink.width]
        corner = (rows > 0.35 * ink.height) & (ink.width - columns < 0.3 * ink.height + 0.25 * rows)
        lower = self._text(ink.part(ink.strokes & corner))[0] if (ink.strokes & corner).any() else ""
        if lower == _DENOMINATORS[word.text[-1]]:
            return word
        third = f"{word.text[:-1]}{' ' * word.text[-2:-1].isdigit()}1/3"
        return Reading(third if lower == "3" else word.text, ink, 0.5)

    def _raised_end(self, word: Reading) -> tuple[Ink, Ink | None]:
        ink = word.ink
        if word.text[-1] in "'’\"”°.,:;)]-–—" or ink.height < 0.4 * self.em:
            return ink, None
        filled = ink.strokes.any(axis=0)
        lowest = np.where(filled, ink.height - ink.strokes[::-1].argmax(axis=0), 0)
        blobs = ink.blobs()
        is_dashed = len(blobs) > 1 and blobs[0].is_dash and blobs[0].right <= blobs[1].left + 2
        if is_dashed and word.text[0] != "." and united(blobs[1:]).bottom <= blobs[0].bottom + 1:
            return blobs[0], united(blobs[1:])
        feet = [blob.bottom - ink.top for blob in blobs if blob.height > 0.4 * ink.height] or [ink.height]
        # In a word, some letters have tails. In a figure, whatever ends above the lowest is raised.
        low = sorted(foot for foot in feet if foot > 0.65 * max(feet))
        base = low[len(low) // 3] if re.search(r"[^\W\d]{3}", word.text) else low[-1]
        if not (lowest > _RAISED * base).any():
            return ink, None
        start = int(np.flatnonzero(lowest > _RAISED * base)[-1]) + 1
        # The arm of a 7 or a P overhangs too, but is of one piece with its stem.
        apart = [
            b
            for b in blobs
            if b.left - ink.left >= start - 0.12 * base and b.bottom - ink.top <= _RAISED * base
        ]
        mark = united(apart) if 0 < len(apart) < len(blobs) else None
        if mark and mark.height > 0.33 * base and mark.top < ink.top + 0.15 * base:
            return united([blob for blob in blobs if not any(blob is other for other in apart)]), mark
        body, mark = ink.between(0, start), ink.between(start, ink.width)
        is_higher = mark.top < body.top - 0.1 * base and word.text[-1].isnumeric()
        return (body, mark) if is_higher and mark.width > 0.25 * base < mark.height else (ink, None)

    def _fraction(self, ink: Ink) -> tuple[str, float] | None:
        """A small figure at the top, and then one at the bottom, beside it or under it."""
        blobs = [blob for blob in ink.blobs() if blob.height > 0.3 * ink.height]
        small = [blob for blob in blobs if blob.height < 0.75 * ink.height]
        upper = [
            b
            for b in small
            if b.bottom < ink.bottom - 0.28 * ink.height and b.top < ink.top + 0.2 * ink.height
        ]
        if len(upper) != 1 or upper[0].width > 0.85 * upper[0].height:
            return None
        over = upper[0]
        lower = [
            b for b in blobs if b.right > over.left and b.top > over.top + 0.25 * ink.height and b is not over
        ]
        if not lower or lower[0].left - over.right > 0.8 * ink.height:
            return None
        parts = [self._text(part) for part in (over, lower[0])]
        text = "/".join(part.translate(_AS_DIGITS) for part, _ in parts)
        if not (re.fullmatch(r"[1-9]/[2-9]", text) and text[0] < text[2]):
            return None
        start, end = min(over.left, lower[0].left) - ink.left, max(over.right, lower[0].right) - ink.left
        before, after = (
            self._text(part) if part.width > 0.15 * ink.height else ("", 1.0)
            for part in (ink.between(0, start - 1), ink.between(end + 1, ink.width))
        )
        whole = before[0].translate(_AS_DIGITS) if len(before[0]) == 1 else before[0]
        text = _FRACTIONS.get(text, " " * whole[-1:].isdigit() + text)
        return whole + text + after[0], min(0.3 + parts[0][1], parts[1][1], 0.3 + before[1], after[1])


def _starts_with_dash(ink: Ink) -> bool:
    first = ink.between(0, round(0.22 * ink.height))
    is_flat = first.height < 0.3 * ink.height and first.width >= round(0.22 * ink.height) - 1
    return is_flat and ink.top + 0.35 * ink.height < first.top < ink.top + 0.7 * ink.height


def _essence(text: str) -> str:
    return (
        re.sub("[–—−]", "-", text.translate(_PLAIN).translate(_AS_DIGITS))
        .replace("×", "x")
        .replace(" ", "")
        .casefold()
    )


def _is_uneven(word: Reading) -> bool:
    """Digits all stand on one line, and only a 7 ends in an overhang."""
    ink = word.ink
    blobs = [blob for blob in ink.blobs() if 0.4 * ink.height < blob.height > 1.1 * blob.width]
    end = ink.between(ink.width - ink.height // 3, ink.width)
    overhangs = word.text[-1] in "012345689" and end.bottom < ink.bottom - 0.22 * ink.height
    return overhangs or any(blob.bottom < ink.bottom - 0.3 * ink.height for blob in blobs)
