"""What every plot has round it: a title above, and a key, footnotes and a caption below."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.model.phrases import capital
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.lettering import fit, width, wrap
from terrain_analysis.plot.marks import INFERRED, KEY, Mark, times
from terrain_analysis.plot.sheet import Sheet
from terrain_analysis.plot.style import (
    BODY,
    HEAD,
    INK,
    LEADING,
    MUTED,
    PAPER,
    SMALL,
    TITLE,
    ink_on,
    ratio_colour,
)

# Not letters or figures, which a reader would take for the chart's own footnotes.
_SIGNS, _LAST_SIGN = "†‡§¶‖#◊", "*"
_NARROWEST, _KEY_LINE = 480.0, 18.0


class Page(Sheet):
    """Draw the body from (0, 0) rightwards and down, then call ``finish``."""

    def __init__(self) -> None:
        super().__init__()
        self.key: list[list[Mark]] = []
        """Entries of the plot's own, each a run of swatches with the meaning on the last."""
        self._meanings: set[str] = set()
        self._footnotes: dict[str, str] = {}

    def mark(
        self, x: float, y: float, wide: float, high: float, mark: Mark, *, sign: str = "", size: float = BODY
    ) -> None:
        """A cell from ``x`` rightwards, centred on ``y``. Its meaning goes into the key."""
        self._meanings.add(mark.meaning)
        ink = mark.ink or ink_on(mark.fill)
        fill = mark.fill
        if mark.inferred and ink == PAPER:
            # Dashes do not show on a dark cell, so it is hollow, like an inferred bar or dot.
            fill, ink = PAPER, mark.fill
        self.box(x, y, wide, high, fill, edge=mark.edge)
        if mark.inferred:
            self.box(x + 0.6, y, wide - 1.2, high - 1.2, "none", edge=ink, dashed=True)
        text = mark.text + (self.doubt() if mark.inferred and mark is not INFERRED else "") + sign
        self.text(
            x + wide / 2, y, text, size=size, colour=ink, align="center", bold=mark.bold, italic=mark.inferred
        )

    def chip(self, x: float, y: float, mark: Mark, sign: str = "") -> float:
        """A small mark in place of a bar or a dot. Returns its right edge."""
        wide = mark_width(mark, sign, SMALL)
        self.mark(x, y, wide, 11.5, mark, sign=sign, size=SMALL)
        return x + wide

    def bar(self, start: float, end: float, y: float, colour: str, *, inferred: bool = False) -> None:
        """An inferred bar is only an outline."""
        fill, edge = (PAPER, colour) if inferred else (colour, "none")
        self.box(min(start, end), y, abs(end - start), 9, fill, edge=edge, dashed=inferred)

    def note(self, x: float, y: float, text: str, *, colour: str = INK, italic: bool = False) -> None:
        """The figure beside a bar or a dot, which no grid line runs through."""
        self.box(x - 1, y, width(text, SMALL) + 1, 10, PAPER)
        self.text(x, y, text, size=SMALL, colour=colour, italic=italic)

    def doubt(self, row: Row | None = None) -> str:
        """The question mark after an inferred figure."""
        if row is not None and row["status"] != "inferred":
            return ""
        self._meanings.add(INFERRED.meaning)
        return "?"

    def sign(self, row: Row | None) -> str:
        """The footnote sign for what else happens in this step, if anything does."""
        if row is None or not row.get("effects"):
            return ""
        return self._footnotes.setdefault(row["effects"], _SIGNS[len(self._footnotes) :][:1] or _LAST_SIGN)

    def key_ratios(self, ratios: Sequence[float], meaning: str) -> None:
        """A key to ``ratio_colour`` that spans these ratios."""
        low, high = min([0.5, *ratios]), max([2, *ratios])
        steps = [2.0**power for power in range(-3, 4) if low / 2 < 2.0**power < high * 2]
        self.key.append([Mark(times(step), ratio_colour(step), meaning) for step in steps])

    def finish(
        self, title: str, subtitle: str, caption: Sequence[str], size: tuple[float, float], ax: Axes | None
    ) -> Figure:
        wide = max(size[0], _NARROWEST)
        top = self._above(wrap(subtitle, wide, HEAD, False, 3), -12, HEAD, MUTED) if subtitle else -8
        top = self._above(wrap(capital(title), wide, TITLE, True, 2), top - 2, TITLE, INK)
        y = self._key(size[1] + 8, wide)
        for paragraph in (self._footnote_text(), *caption):
            if paragraph:
                lines = wrap(paragraph, wide, SMALL, False, 8)
                high = len(lines) * SMALL * LEADING
                self.text(0, y + 3 + high / 2, lines, size=SMALL, colour=MUTED)
                y += 3 + high
        return self.figure(wide, top, y, ax)

    def _above(self, lines: tuple[str, ...], y: float, size: float, colour: str) -> float:
        high = len(lines) * size * LEADING
        self.text(0, y - high / 2, lines, size=size, colour=colour, bold=size == TITLE)
        return y - high

    def _key(self, y: float, wide: float) -> float:
        x = wide
        for run in [*self.key, *([mark] for mark in KEY if mark.meaning in self._meanings)]:
            meaning = fit(run[-1].meaning, wide / 2, SMALL)
            if x + sum(mark_width(mark, "", SMALL) for mark in run) + width(meaning, SMALL) + 5 > wide:
                x, y = 0, y + _KEY_LINE
            for mark in run:
                x = self.chip(x, y - _KEY_LINE / 2, mark)
            self.text(x + 5, y - _KEY_LINE / 2, meaning, size=SMALL)
            x += width(meaning, SMALL) + 18
        return y

    def _footnote_text(self) -> str:
        notes = {sign: fit(text.rstrip("."), 520, SMALL) for text, sign in self._footnotes.items()}
        if list(self._footnotes.values()).count(_LAST_SIGN) > 1:
            notes[_LAST_SIGN] = "More applies: see the comparison's effects column"
        return " ".join(f"{sign} {text}." for sign, text in notes.items())


def mark_width(mark: Mark, sign: str = "", size: float = BODY) -> float:
    return max(20, width(mark.text + "?" * mark.inferred + sign, size, mark.bold) + 7)


def nothing(why: str, ax: Axes | None) -> Figure:
    """The picture of an empty selection."""
    lines = wrap(why, _NARROWEST, HEAD + 1, False, 8)
    high = len(lines) * (HEAD + 1) * LEADING
    sheet = Sheet()
    sheet.text(0, 24 + high / 2, lines, size=HEAD + 1, colour=MUTED)
    sheet.text(0, 8, "Nothing to draw", size=TITLE, bold=True)
    return sheet.figure(_NARROWEST, 0, 24 + high, ax)
