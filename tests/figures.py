"""Reading a figure as a person would: its words, and whether they collide."""

import numpy as np
from matplotlib.text import Text


def axes(figure):
    return [each for ax in figure.axes for each in (ax, *ax.child_axes)]


def labels(figure):
    """Every piece of text that is drawn: titles, ticks, axis labels, legends and annotations."""
    found = []
    for ax in axes(figure):
        found += [*ax.texts, ax.title, *(ax.get_legend().findobj(Text) if ax.get_legend() else [])]
        for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
            low, high = sorted(axis.get_view_interval())
            ticks = zip(axis.get_major_ticks(), axis.get_majorticklocs(), strict=False)
            axis.get_ticklabels()  # This fills their texts in.
            found += [text for tick, at in ticks if low <= at <= high for text in (tick.label1, tick.label2)]
            found.append(axis.label)
    return [text for text in found if text.get_visible() and text.get_text()]


def words(figure):
    return [text.get_text().replace("\n", " ") for text in labels(figure)]


def prose(figure):
    return " ".join(words(figure))


def caption(figure):
    return " ".join(text.get_text() for text in labels(figure) if text.get_gid() == "caption")


def beside(figure, label, within=3.5):
    """The words on the same line as the first label that reads so, from left to right."""
    figure.draw_without_rendering()
    boxes = [(text.get_window_extent(), text.get_text().replace("\n", " ")) for text in labels(figure)]
    first = min((box for box, text in boxes if text == label), key=lambda box: (box.x0, -box.y0))
    near = 2 * within * figure.dpi / 72
    found = [(box.x0, text) for box, text in boxes if abs(box.y0 + box.y1 - first.y0 - first.y1) < near]
    return [text for x, text in sorted(found) if x > first.x0]


def collisions(figure, frame=None):
    """Pairs of labels that overlap, and labels that cross the frame, by matplotlib's own measure."""
    figure.draw_without_rendering()
    texts, frame = labels(figure), frame or figure.bbox
    boxes = np.array([text.get_window_extent().extents for text in texts])
    left, bottom, right, top = boxes.T
    outside = (left < frame.x0 - 1) | (right > frame.x1 + 1) | (bottom < frame.y0 - 1) | (top > frame.y1 + 1)
    wide = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    high = np.minimum.outer(top, top) - np.maximum.outer(bottom, bottom)
    pairs = np.argwhere(np.triu((wide > 0.5) & (high > 0.5), 1))
    found = [(texts[a].get_text(), texts[b].get_text()) for a, b in pairs]
    return found + [(texts[index].get_text(), "the edge") for index in np.flatnonzero(outside)]
