"""Reading a figure as a person would: its words, and whether they collide."""

import numpy as np
from matplotlib.text import Text


def labels(figure):
    axes = [each for ax in figure.axes for each in (ax, *ax.child_axes)]
    return [text for ax in axes for text in ax.texts if isinstance(text, Text) and text.get_text()]


def words(figure):
    return [text.get_text() for text in labels(figure)]


def prose(figure):
    return " ".join(words(figure))


def beside(figure, label, within=3):
    """The words on the same line as the first label that reads so, from left to right."""
    x, y = next(text.get_position() for text in labels(figure) if text.get_text() == label)
    found = [t for t in labels(figure) if abs(t.get_position()[1] - y) < within and t.get_position()[0] > x]
    return [text.get_text() for text in sorted(found, key=lambda text: text.get_position()[0])]


def collisions(figure, frame=None):
    """Pairs of labels that overlap, and labels that cross the frame, by matplotlib's own measure."""
    figure.canvas.draw()
    texts, frame = labels(figure), frame or figure.bbox
    boxes = np.array([text.get_window_extent().extents for text in texts])
    left, bottom, right, top = boxes.T
    outside = (left < frame.x0) | (right > frame.x1) | (bottom < frame.y0) | (top > frame.y1)
    wide = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    high = np.minimum.outer(top, top) - np.maximum.outer(bottom, bottom)
    pairs = np.argwhere(np.triu((wide > 0.5) & (high > 0.5), 1))
    found = [(texts[a].get_text(), texts[b].get_text()) for a, b in pairs]
    return found + [(texts[index].get_text(), "the edge") for index in np.flatnonzero(outside)]
