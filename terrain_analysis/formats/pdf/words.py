"""From a PDF's letters to words and lines, with raised letters kept apart from their figures."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from pdfminer.layout import LTChar

from terrain_analysis.formats.runs import Position, Run, join_runs, symbol_font
from terrain_analysis.formats.text.columns import Piece, Word

UNKNOWN = "\ufffd"
_UNMAPPED = re.compile(r"\(cid:\d+\)")


class Letter(NamedTuple):
    text: str
    left: float
    right: float
    base: float
    """Down from the top of the page."""
    size: float


@dataclass
class Term:
    """Letters drawn one after another with no space between."""

    letters: list[Letter]
    left: float
    right: float
    base: float
    size: float
    spaced: bool = False
    """A space character was drawn before it."""
    apart: bool = False
    """It starts a cell, however narrow the gap before it."""
    font: str = ""
    order: int = 0
    """Its place in the order of drawing."""
    depth: float = 0
    """For a whole cell in a row with wrapped cells, how far below it the row's last line is."""

    @property
    def middle(self) -> float:
        return self.base - self.size / 2


def terms_of(characters: Iterable[LTChar], height: float) -> list[Term]:
    terms: list[Term] = []
    seen: set[tuple[str, int, int]] = set()
    upended: list[LTChar] = []
    spaced = False
    for character in characters:
        text = symbol_font(_UNMAPPED.sub(UNKNOWN, character.get_text())).replace("\x00", UNKNOWN)
        along, rise = abs(character.matrix[0]), abs(character.matrix[1])
        key = text, round(character.x0), round(character.y0)
        if rise > along / 10:
            # Headings may stand on end. What lies aslant is a watermark.
            upended += [character] if along < rise / 10 else []
        elif not text.strip():
            spaced = True
        elif key not in seen:  # Some programs make bold by drawing twice.
            seen.add(key)
            letter = Letter(text, character.x0, character.x1, height - character.y0, character.height)
            _add(terms, letter, spaced, character.fontname)
            spaced = False
    _mark_apart(terms)
    return terms + list(_upended(upended, height))


def _add(terms: list[Term], letter: Letter, spaced: bool, font: str) -> None:
    last = terms[-1] if terms else None
    if (
        last
        and not spaced
        and abs(letter.base - last.base) < 0.6 * max(letter.size, last.size)
        and -0.3 < (letter.left - last.right) / max(last.size, 1) < 0.15
    ):
        last.letters.append(letter)
        last.right = letter.right
        if letter.size > last.size:
            last.base, last.size = letter.base, letter.size
    else:
        terms.append(
            Term(
                [letter],
                letter.left,
                letter.right,
                letter.base,
                letter.size,
                spaced,
                font=font,
                order=len(terms),
            )
        )


def _mark_apart(terms: list[Term]) -> None:
    """Where a page draws its spaces, a gap with no space in it lies between cells."""
    narrow = [
        term
        for before, term in pairwise(terms)
        if share_line(before, term) and 0.2 < (term.left - before.right) / max(term.size, 1) < 0.62
    ]
    if sum(term.spaced for term in narrow) > len(narrow) / 2:
        for term in narrow:
            term.apart = not term.spaced


def _upended(characters: list[LTChar], height: float) -> Iterator[Term]:
    """Each run of text on end is one term, at its foot."""
    starts = [
        n
        for n, (before, character) in enumerate(pairwise(characters), 1)
        if abs(character.x0 - before.x0) > character.width / 2
        or abs(character.y0 - before.y0) > 2 * character.width
    ]
    for start, end in pairwise([0, *starts, len(characters)] if characters else []):
        run = characters[start:end]
        text = "".join(character.get_text() for character in run)
        letter = Letter(
            text, run[0].x0, run[0].x1, height - min(character.y0 for character in run), run[0].width
        )
        yield Term([letter], *letter[1:])


def lines_of(terms: Iterable[Term]) -> list[list[Term]]:
    lines: list[list[Term]] = []
    main: Term | None = None
    for term in sorted(terms, key=lambda term: term.base):
        if main and share_line(main, term):
            lines[-1].append(term)
            main = term if term.size > main.size * 1.1 else main
        else:
            lines.append([term])
            main = term
    return [sorted(line, key=lambda term: term.left) for line in lines]


def share_line(upper: Term, lower: Term) -> bool:
    small, large = sorted((upper.size, lower.size))
    return abs(lower.base - upper.base) < large * (0.6 if small < 0.85 * large else 0.3)


def base_of(line: Sequence[Term]) -> float:
    return median(term.base for term in line)


def is_gap(before: Term, term: Term) -> bool:
    """More than a space, even a stretched one."""
    gap = (term.left - before.right) / max(term.size, before.size, 1)
    if term.apart or before.depth or term.depth or (gap > 0.2 and term.order > before.order + 1):
        return True
    return gap > (0.85 if term.spaced else 0.62)


def pieces_of(line: Sequence[Term], em: float) -> list[Piece]:
    groups = [[line[0]]]
    for before, term in pairwise(line):
        if is_gap(before, term):
            groups.append([])
        groups[-1].append(term)
    return [piece for group in groups if (piece := tuple(_words(group, em)))]


def text_of_terms(terms: Iterable[Term]) -> str:
    return "\n".join(" ".join(word.text for word in _words(line, 1)) for line in lines_of(terms))


def _words(terms: Sequence[Term], em: float) -> Iterator[Word]:
    letters = [letter for term in terms for letter in term.letters]
    main = max(letters, key=lambda letter: (round(letter.size), letter.base))
    starts = [
        n
        for n, (before, term) in enumerate(pairwise(terms), 1)
        if term.spaced or term.left - before.right > 0.15 * main.size
    ]
    for start, end in pairwise([0, *starts, len(terms)]):
        runs: list[Run] = [
            (letter.text, _position(letter, main)) for term in terms[start:end] for letter in term.letters
        ]
        if any(_collide(one, other) for one, other in pairwise(terms[start:end])):
            runs.append((UNKNOWN, "plain"))
        if text := join_runs(runs):
            yield Word(text, terms[start].left / em, terms[end - 1].right / em)


def _collide(one: Term, other: Term) -> bool:
    """Text that ran out of its cell lies over other text. An accent over its letter does no harm."""
    is_accent = any(len(term.letters) == 1 and term.letters[0].text in "`´¨^ˆ~˜¸˚ˇ" for term in (one, other))
    return one.right - other.left > 0.35 * one.size and not is_accent


def _position(letter: Letter, main: Letter) -> Position:
    rise = (main.base - letter.base) / max(main.size, 1)
    is_small = letter.size < 0.9 * main.size
    if rise > (0.2 if is_small else 0.28):
        return "raised"
    return "lowered" if is_small and rise < 0 else "plain"
