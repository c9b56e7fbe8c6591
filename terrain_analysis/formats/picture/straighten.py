"""Undo a picture's quarter turns, skew and perspective."""

import cv2
import numpy as np
from numpy.typing import NDArray

from terrain_analysis.formats.page.sheet import Matrix, Pixels
from terrain_analysis.formats.picture.ocr import read_line

Segments = NDArray[np.float64]
"""A row for each: x and y of its middle, its slope, and its length."""

_SLIGHT = 0.002
_MOST_WORDS = 3000


def _stripes(mask: Pixels) -> list[tuple[float, float, float, float, float]]:
    """Each line of text: x and y of its middle, its angle (-45 to 135 degrees), length and thickness."""
    stripes = []
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), (length, thickness), angle = cv2.minAreaRect(contour)
        if length < thickness:
            length, thickness, angle = thickness, length, angle + 90
        if length > 2.5 * thickness > 5:
            stripes.append((x, y, (angle + 45) % 180 - 45, length, thickness))
    return stripes


def stripe_thickness(mask: Pixels) -> float:
    return float(np.median([stripe[4] for stripe in _stripes(mask)] or [0]))


def _cut_out(pixels: Pixels, stripe: tuple[float, ...]) -> Pixels:
    """The line of text along a stripe, or the middle of a long one."""
    x, y, angle, length, thickness = stripe
    width, height = round(min(length + 2 * thickness, 30 * thickness)), round(2.6 * thickness)
    turn = cv2.getRotationMatrix2D((x, y), angle, 1) + np.array(
        [[0, 0, width / 2 - x], [0, 0, height / 2 - y]]
    )
    return np.asarray(cv2.warpAffine(pixels, turn, (width, height), borderMode=cv2.BORDER_REPLICATE))


def short_lines(pixels: Pixels, mask: Pixels) -> list[Pixels]:
    """Those that may be headings or names, the ones in the longest columns first."""
    stripes = [stripe for stripe in _stripes(mask) if stripe[2] < 45 and stripe[3] < 28 * stripe[4]]
    places = np.array([(x - length / 2, x, y) for x, y, _, length, _ in stripes]).reshape(-1, 3)
    offsets, thickness = abs(places[:, None] - places), stripe_thickness(mask)
    in_column = ((offsets[..., :2].min(axis=2) < thickness) & (offsets[..., 2] < 20 * thickness)).sum(axis=1)
    return [_cut_out(pixels, stripes[n]) for n in np.argsort(-in_column) if in_column[n] > 2]


def quarter_turns(pixels: Pixels, mask: Pixels) -> int:
    """How many, against the clock, set the text upright. Its longest lines are read both ways to tell."""
    stripes = sorted(_stripes(mask), key=lambda stripe: -stripe[3])
    on_end = sum(stripe[3] * (1 if stripe[2] > 45 else -1) for stripe in stripes) > 0
    lead = 0.0
    for line in [_cut_out(pixels, stripe) for stripe in stripes[:20] if (stripe[2] > 45) == on_end][:4]:
        for sign, way in ((1, line), (-1, np.ascontiguousarray(line[::-1, ::-1]))):
            lead += sign * sum(character.confidence**4 for character in read_line(way))
    return on_end + 2 * (lead < 0)


def straightening(pixels: Pixels, mask: Pixels) -> Matrix:
    """Makes lines of text and rules level, and the rules and margins that run down the page upright."""
    height, width = mask.shape
    unit = max(width, height) / 2
    centred = np.array([[1 / unit, 0, -width / 2 / unit], [0, 1 / unit, -height / 2 / unit], [0, 0, 1]])
    text = np.array([(x, y, np.tan(np.radians(a)), n) for x, y, a, n, _ in _stripes(mask) if a < 45]).reshape(
        -1, 4
    )
    if not len(text):
        return np.eye(3)
    skew = float(np.median(text[text[:, 3] >= np.median(text[:, 3]), 2]))
    across, down = _straight_edges(pixels, mask, skew)
    middle = np.array([width / 2, height / 2, 0, 0])
    scale = np.array([unit, unit, 1, unit])
    slope, fan = _vanishing((np.concatenate([text, across, _rows(mask, skew)]) - middle) / scale, skew)
    down = (np.concatenate([down, _margins(mask, slope)]) - middle) / scale
    lean, splay = _vanishing(down[:, [1, 0, 2, 3]], -slope)
    if max(abs(slope), abs(fan), abs(lean), abs(splay)) < _SLIGHT:
        return np.eye(3)
    # Its columns are the points where level lines, and upright ones, meet.
    seen = np.array([[1, lean, 0], [slope, 1, 0], [-fan, -splay, 1]])
    return np.asarray(np.linalg.inv(centred) @ np.linalg.inv(seen) @ centred, np.float64)


def _straight_edges(pixels: Pixels, mask: Pixels, skew: float) -> tuple[Segments, Segments]:
    """Those that run across, and those that run down, whose slope is that of x by y."""
    shrink = min(1.0, 1200 / max(mask.shape))
    grey = cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), None, None, shrink, shrink, cv2.INTER_AREA)
    found = cv2.createLineSegmentDetector().detect(grey)[0]
    x, y, to_x, to_y = (np.zeros((0, 4)) if found is None else found.reshape(-1, 4) / shrink).T
    run, fall = to_x - x + 1e-9, to_y - y + 1e-9
    length = np.hypot(run, fall)
    long = length > 4 * stripe_thickness(mask)
    across = np.stack([(x + to_x) / 2, (y + to_y) / 2, fall / run, length], axis=1)
    down = np.stack([(x + to_x) / 2, (y + to_y) / 2, run / fall, length], axis=1)
    return across[long & (abs(across[:, 2] - skew) < 0.2)], down[long & (abs(down[:, 2] + skew) < 0.25)]


def _rows(mask: Pixels, skew: float) -> Segments:
    """Lines through words that follow each other, for a table's cells are too short to show a slope."""
    centres = cv2.connectedComponentsWithStats(mask, connectivity=4)[3][1 : _MOST_WORDS + 1]
    near = 0.7 * stripe_thickness(mask)
    rows: list[list[tuple[float, float]]] = []
    for x, y in sorted(centres.tolist()):
        offsets = [abs(y - row[-1][1] - skew * (x - row[-1][0])) for row in rows]
        if offsets and min(offsets) < near:
            rows[offsets.index(min(offsets))].append((x, y))
        else:
            rows.append([(x, y)])
    lines = []
    for x, y in (np.array(row).T for row in rows if len(row) > 3):
        slope, start = np.polyfit(x, y, 1)
        if np.std(y - slope * x - start) < near / 5:
            lines.append((x.mean(), y.mean(), slope, np.ptp(x) / 2))
    return np.array(lines).reshape(-1, 4)


def _margins(mask: Pixels, slope: float) -> Segments:
    """Straight lines through the starts of many lines of text, as down a column of names."""
    stripes = np.array([stripe for stripe in _stripes(mask) if stripe[2] < 45])
    x = stripes[:, 0] - stripes[:, 3] / 2 * np.cos(np.radians(stripes[:, 2]))
    y = stripes[:, 1] - stripes[:, 3] / 2 * np.sin(np.radians(stripes[:, 2]))
    near, leans = 0.3 * np.median(stripes[:, 4]), np.arange(-0.2, 0.2, 0.004) - slope
    margins: list[tuple[float, ...]] = []
    while len(x) > 5 and len(x) < 600 and len(margins) < 4:
        starts = x - leans[:, None] * y
        in_line = abs(starts[:, :, None] - starts[:, None, :]) < near
        own = in_line.reshape(-1, len(x))[in_line.sum(axis=2).argmax()]
        if own.sum() < 6:
            break
        margins.append((x[own].mean(), y[own].mean(), np.polyfit(y[own], x[own], 1)[0], np.ptp(y[own]) / 2))
        x, y = x[~own], y[~own]
    return np.array(margins).reshape(-1, 4)


def _vanishing(segments: Segments, expected: float) -> tuple[float, float]:
    """The slope at the middle of the picture, and how it changes from one line to the next."""
    x, y, slopes, lengths = segments.T
    terms = np.stack([np.ones_like(x), y - slopes * x], axis=1)
    fit = np.array([expected, 0.0])
    # With few segments, or all in one place, the page is taken to be flat and square.
    prior = np.diag([1e-3, 1e-3])
    for tolerance in (0.1, 0.05, 0.02, 0.01, 0.005, 0.005):
        weights = lengths**2 / (1 + ((slopes - terms @ fit) / tolerance) ** 2) ** 2
        weighted = terms.T * weights
        fit = np.linalg.solve(weighted @ terms + prior, weighted @ slopes + prior @ [expected, 0])
    return float(fit[0]), float(fit[1])
