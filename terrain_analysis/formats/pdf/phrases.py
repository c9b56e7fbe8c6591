"""From a PDF's letters to words and phrases, with raised letters kept apart from their figures."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import cos, hypot, radians, sin

from terrain_analysis.formats.page.sheet import Edge, Phrase
from terrain_analysis.formats.pdf.letters import Letter
from terrain_analysis.formats.runs import Position, Run, join_runs
from terrain_analysis.formats.text.columns import Word

_OVERPRINTED = "In the PDF, this cell's text is printed over other text."
_ACCENTS = dict(zip("`´¨ˆ˜¸˚ˇ", "\u0300\u0301\u0308\u0302\u0303\u0327\u030a\u030c", strict=True))
_SPACE = 0.15
_WIDEST_GAP = 0.62
_WIDEST_SPACE = 0.85


def phrases_of(letters: Sequence[Letter], down: Sequence[Edge]) -> list[Phrase]:
    level = _with_accents([letter for letter in letters if abs(letter.angle) < 6])
    narrow = [other for one, other in pairwise(level) if 0.2 < _gap(one, other) < _WIDEST_GAP]
    draws_spaces = sum(letter.spaced for letter in narrow) > len(narrow) / 2
    runs: list[list[Letter]] = []
    for letter in level:
        if runs and _follows(runs[-1][-1], letter, draws_spaces, down):
            runs[-1].append(letter)
        else:
            runs.append([letter])
    phrases = [phrase for order, run in enumerate(_rejoined(runs)) if (phrase := _phrase(run, order)).words]
    return phrases + _turned([letter for letter in letters if abs(letter.angle) >= 6])


def _with_accents(letters: list[Letter]) -> list[Letter]:
    """TeX draws an accent and then its letter under it."""
    kept: list[Letter] = []
    for letter in letters:
        if kept and kept[-1].text in _ACCENTS and _gap(kept[-1], letter) < -0.2:
            accent = kept.pop()
            letter = letter._replace(text=letter.text + _ACCENTS[accent.text], spaced=accent.spaced)
        kept.append(letter)
    return kept


def _gap(one: Letter, other: Letter) -> float:
    return (other.left - one.right) / max(one.size, other.size)


def _share_line(one: Letter, other: Letter) -> bool:
    small, large = sorted((one.size, other.size))
    return abs(one.base - other.base) < large * (0.6 if small < 0.85 * large else 0.3)


def _is_ruled(one: Letter, other: Letter, down: Sequence[Edge]) -> bool:
    middle = other.base - other.size / 3
    return any(one.right - 0.15 < edge.at < other.left + 0.15 and edge.covers(middle) for edge in down)


def _follows(one: Letter, other: Letter, draws_spaces: bool, down: Sequence[Edge]) -> bool:
    gap = _gap(one, other)
    is_fraction = max(one.size, other.size) < 0.85 and abs(one.base - other.base) < 1 and -1.2 < gap < 0.2
    if not (_share_line(one, other) and other.left >= one.left - 0.05) and not is_fraction:
        return False
    if other.spaced:
        return gap < _WIDEST_SPACE
    if one.drawing != other.drawing and _is_ruled(one, other, down):
        return False
    # Where a page draws its spaces, a gap with no space in it lies between cells.
    return gap < (0.17 if draws_spaces and one.drawing != other.drawing else _WIDEST_GAP)


def _rejoined(runs: list[list[Letter]]) -> list[list[Letter]]:
    """A raised mark or a correction may be drawn long after the text that it touches."""
    kept: list[list[Letter]] = []
    by_height: dict[int, list[list[Letter]]] = {}
    for run in runs:
        first, level = run[0], round(run[0].base)
        for other in (other for near in (level - 1, level, level + 1) for other in by_height.get(near, ())):
            is_mark = first.size < 0.85 * other[-1].size and -0.3 < _gap(other[-1], first) < _SPACE
            is_over = first.left < other[-1].right - 0.2 and other[0].left < run[-1].right - 0.2
            if _share_line(other[-1], first) and (is_mark or is_over):
                other += run
                break
        else:
            kept.append(run)
            by_height.setdefault(level, []).append(run)
    return kept


def _phrase(run: list[Letter], order: int) -> Phrase:
    main = max(run, key=lambda letter: (round(letter.size, 1), letter.base))
    starts = [
        n for n, (one, other) in enumerate(pairwise(run), 1) if other.spaced or _gap(one, other) > _SPACE
    ]
    words = []
    for start, end in pairwise([0, *starts, len(run)]):
        letters = run[start:end]
        if text := join_runs(_runs(letters, main)):
            words.append(Word(text, min(one.left for one in letters), max(one.right for one in letters)))
    collides = any(
        _gap(one, other) < -0.35 and one.drawing != other.drawing and abs(one.base - other.base) < 0.3
        for one, other in pairwise(run)
    )
    return Phrase(tuple(words), main.base, main.size, _OVERPRINTED if collides else None, order)


def _runs(letters: list[Letter], main: Letter) -> Iterator[Run]:
    for before, letter in zip([None, *letters], letters, strict=False):
        if before and letter.base - before.base > 0.5 * letter.size and _gap(before, letter) < -0.3:
            # One figure over another.
            yield "⁄", "plain"
            yield letter.text, "lowered"
        else:
            yield letter.text, _position(letter, main)


def _position(letter: Letter, main: Letter) -> Position:
    rise = (main.base - letter.base) / main.size
    is_small = letter.size < 0.9 * main.size
    if rise > (0.2 if is_small else 0.28):
        return "raised"
    return "lowered" if is_small and rise < 0 else "plain"


def _turned(letters: list[Letter]) -> list[Phrase]:
    """Each run of text on end or aslant is one phrase, at its foot. One that slants alone is a watermark."""
    runs: list[list[Letter]] = []
    for letter in letters:
        last = runs[-1][-1] if runs else None
        if last and hypot(letter.left - last.left, letter.base - last.base) < 1.5 * letter.size:
            runs[-1].append(letter)
        else:
            runs.append([letter])
    phrases = []
    for run in runs:
        foot = max(run[0], run[-1], key=lambda letter: letter.base)
        in_a_row = sum(abs(other[0].base - run[0].base) < 2 for other in runs) > 1
        if abs(abs(foot.angle) - 90) < 6 or (in_a_row and foot.size < 2):
            text = "".join(" " * letter.spaced + letter.text for letter in run).strip()
            along = min(1.5, abs(run[-1].left - run[0].left) / 2) * cos(radians(foot.angle))
            x = foot.left - 0.35 * foot.size * sin(radians(foot.angle)) + along
            phrases.append(Phrase((Word(text, x - 0.4, x + 0.4),), foot.base, foot.size))
    return phrases
