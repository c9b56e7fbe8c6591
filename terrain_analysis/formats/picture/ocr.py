"""RapidOCR's two networks: one finds lines of text, and one reads a line.

They are run directly, because RapidOCR's own pipeline gives no place or confidence for each character, pads a
lone digit to the width of a line, and can fetch models.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from terrain_analysis.formats.page.sheet import Pixels

_LINE_HEIGHT = 48
_PLAIN = 20
_WIDEST_LINE = 3200
_ALPHABET_END = "\u017f"
_SIGNS = "–—−‘’“”†‡•…⁰⁴⁵⁶⁷⁸⁹←↑→↓≤≥√✓"
_ALIKE = (
    "-–—−_",
    "xX×",
    "Pp",
    "Cc",
    "Ss",
    "Vv",
    "Ww",
    "Zz",
    "0Oo",
    "Kk",
    "Uu",
    "'‘’",
    '"“”',
    "1lI|¹",
    "2²",
    "3³",
)
"""A doubt between two of these changes no meaning, or is settled by the ink or the column."""


class Character(NamedTuple):
    text: str
    x: float
    """In shares of the line's width."""
    confidence: float


@cache
def _network(kind: str) -> Any:
    package = find_spec("rapidocr")
    (model,) = (Path(package.origin if package and package.origin else "").parent / "models").glob(
        f"*_{kind}_*"
    )
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _run(kind: str, pixels: Pixels) -> NDArray[np.float32]:
    batch = pixels[:, :, ::-1].transpose(2, 0, 1)[None].astype(np.float32) / 127.5 - 1
    result: NDArray[np.float32] = _network(kind).run(None, {"x": batch})[0][0]
    return result


def text_mask(pixels: Pixels, scale: float) -> Pixels:
    """A stripe along the middle of each line of text, found at ``scale`` times the size."""
    height, width = pixels.shape[:2]
    size = [max(1, round(side * scale / 32)) * 32 for side in (width, height)]
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    # The network sees rows of text in a plain field of strong colour.
    is_marked = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((25, 25), np.uint8)).max(axis=2) > _PLAIN
    return np.asarray(cv2.resize(_run("det", small)[0] * is_marked, (width, height)) > 0.3, np.uint8)


@cache
def _alphabet() -> tuple[list[str], NDArray[np.intp], NDArray[np.float32]]:
    """The Latin letters and signs, where the network has them, and which of them count as one."""
    known = ["", *_network("rec").get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    places = [n for n, sign in enumerate(known) if (sign <= _ALPHABET_END or sign in _SIGNS) and sign != "ª"]
    signs = [known[n] for n in places]
    alike = np.eye(len(signs), dtype=np.float32)
    for group in _ALIKE:
        members = [signs.index(sign) for sign in group]
        alike[np.ix_(members, members)] = 1
    return signs, np.array(places), alike


@cache
def _weights() -> NDArray[np.float32]:
    return np.array(
        [0.1 if sign.isalpha() and not sign.isascii() else 1 for sign in _alphabet()[0]], np.float32
    )


def read_line(pixels: Pixels, stretch: float = 1) -> list[Character]:
    height, width = pixels.shape[:2]
    size = min(_WIDEST_LINE, max(16, round(stretch * width * _LINE_HEIGHT / height / 8) * 8)), _LINE_HEIGHT
    shrinks = height > _LINE_HEIGHT
    signs, places, alike = _alphabet()
    chances = _run(
        "rec", cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC)
    )
    chances = chances[:, places]
    # The tail of a letter in the line above is easily taken for an accent.
    best = (chances * _weights()).argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    return [
        Character(signs[sign], (start + end) / 2 / len(best), float((chances[start:end] @ alike[sign]).max()))
        for start, end, sign in zip(starts, [*starts[1:], len(best)], best[starts], strict=True)
        if sign
    ]
