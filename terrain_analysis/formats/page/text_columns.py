"""A few short notes that are set in two columns. ``panels`` parts only longer runs of text."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, takewhile

from terrain_analysis.formats.page.sheet import PhraseLine

_NARROWEST_GUTTER = 2
_FEWEST_WORDS = 3
"""On each side. A key and its meaning, or a name and its figure, have fewer."""


def in_reading_order(lines: Sequence[PhraseLine]) -> Iterator[PhraseLine]:
    at = 0
    while at < len(lines):
        x = _second_column(lines[at])
        if x is None:
            yield lines[at]
            at += 1
            continue
        beside = list(takewhile(partial(_leaves_clear, x), lines[at:]))
        yield from filter(None, ([p for p in line if p.right < x] for line in beside))
        yield from in_reading_order(list(filter(None, ([p for p in line if p.left > x] for line in beside))))
        at += len(beside)


def _second_column(line: PhraseLine) -> float | None:
    """Just left of where a second sentence starts on this line."""
    for count, (one, other) in enumerate(pairwise(line), 1):
        words = [
            [word.text for phrase in side for word in phrase.words] for side in (line[:count], line[count:])
        ]
        is_worded = all(sum(word[:2].isalpha() for word in side) >= _FEWEST_WORDS for side in words)
        x = other.left - other.size
        if other.left - one.right > _NARROWEST_GUTTER * other.size and is_worded and _leaves_clear(x, line):
            return x
    return None


def _leaves_clear(x: float, line: PhraseLine) -> bool:
    return not any(phrase.left <= x <= phrase.right for phrase in line)
