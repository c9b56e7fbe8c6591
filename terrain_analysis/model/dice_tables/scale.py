"""What the headings of a results table measure: odds, a differential or firepower."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from terrain_analysis.model.dice import OR_LESS, OR_MORE, plain_label
from terrain_analysis.model.names import bare

_FIGURE = r"(?:\d+(?:\.\d+)?|\.\d+)"
_RATIO = re.compile(rf"({_FIGURE}) ?(:|-|/|to|zu|contre) ?({_FIGURE})")
_SIGNED = re.compile(rf"(?:(?<![\d.])[+-])?{_FIGURE}")
_AT_MOST = re.compile(rf"^(?:≤|<=?|=<|up to|less than|under|below|bis)|(?:{OR_LESS}|-)$")
_AT_LEAST = re.compile(rf"^(?:≥|>=?|=>|more than|over|above|ab)|{OR_MORE}$|\+(?=:|$)")
_STRICT = re.compile(r"[<>](?!=)|less than|more than|under|over|below|above")
_LINKS = re.compile(r"[\s,;/%-]|\.\.+|to|or|and")
_HALVES = str.maketrans({"½": ".5", "¼": ".25", "¾": ".75"})
_JUST = Fraction(1, 10**6)


class Step(NamedTuple):
    """A column's place on its scale."""

    column: int
    low: Fraction
    high: Fraction
    open_below: bool
    open_above: bool


@dataclass(frozen=True)
class Scale:
    kind: str
    """``odds``, ``differential`` or ``fire``."""
    steps: tuple[Step, ...]
    """From the weakest attack up."""

    def place(self, value: Fraction) -> int | None:
        """The step that a value rounds down to, in the defender's favour. None below the table."""
        reached = [
            at for at, step in enumerate(self.steps) if (-inf if step.open_below else step.low) <= value
        ]
        return reached[-1] if reached else None

    def is_above(self, value: Fraction) -> bool:
        """Whether a value would have had a further column, had the table gone on."""
        return not self.steps[-1].open_above and value >= self.steps[-1].high + 1


def scale_of(headings: Sequence[str]) -> Scale | None:
    """None unless every heading that is not blank has its place, in order."""
    return _scale_of(tuple(headings))


@lru_cache(maxsize=1024)
def _scale_of(headings: tuple[str, ...]) -> Scale | None:
    labels = {at: _plain(text) for at, text in enumerate(headings) if _plain(text).strip("-")}
    if len(labels) < 2:
        return None
    ratios = [found for label in labels.values() for found in _RATIO.finditer(label)]
    # "1-2" alone could be a range. Odds run on to "1-1" or "2-1", which no range does.
    signed = any(re.search(r"(?<![\d.])[+-]\d", label.replace(" ", "")) for label in labels.values())
    odds = any(r[2] == ":" or (Fraction(r[1]) >= Fraction(r[3]) and not signed) for r in ratios)
    percent = any("%" in label for label in labels.values())
    kind = "odds" if odds or percent else "differential" if signed else "fire"
    steps = [_step(at, label, ratios=odds, percent=percent and not odds) for at, label in labels.items()]
    known = [step for step in steps if step]
    if len(known) < len(steps):
        return None
    for ordered in (known, known[::-1]):
        if all(a.low < b.low for a, b in pairwise(ordered)):
            return Scale(kind, tuple(ordered))
    return None


def value_of(asked: str, kind: str) -> Fraction | None:
    """Odds such as ``3:1``, ``7-2`` or ``250%``, or a plain figure."""
    label = _plain(asked)
    step = _step(0, label, ratios=kind == "odds" and "%" not in label, percent="%" in label)
    plain = step and step.low == step.high and not (step.open_below or step.open_above)
    return step.low if step and plain else None


def _plain(heading: str) -> str:
    text = plain_label(bare(heading)).translate(_HALVES)
    text = re.sub(r"(?<=\d) (?=\.\d)", "", text)
    return re.sub(r"^(\d),(\d)(?= ?:)|(?<=:)(\d),(\d)$", lambda m: m[0].replace(",", "."), text)


def _step(column: int, label: str, *, ratios: bool, percent: bool) -> Step | None:
    below, above = bool(_AT_MOST.search(label)), bool(_AT_LEAST.search(label))
    core = _AT_LEAST.sub("", _AT_MOST.sub("", label)).strip()
    if ratios and (found := list(_RATIO.finditer(core))):
        if any(Fraction(each[3]) == 0 for each in found):
            return None
        values, rest = [Fraction(each[1]) / Fraction(each[3]) for each in found], _RATIO.sub("", core)
    else:
        # "6/50" is the firepower, and then the calibre that counts as such.
        core = re.sub(r"^(\d+\+?) ?/ ?\d\d+\+?$", r"\1", core).rstrip("+").replace("%", "")
        core = re.sub(r"(?<=\d) ?- ?(?=\d)", " to ", core) if core[:1] not in "+-" else core
        values, rest = [Fraction(each) for each in _SIGNED.findall(core)], _SIGNED.sub("", core)
    if not values or _LINKS.sub("", rest):
        return None
    low, high = (each / (100 if percent else 1) for each in (min(values), max(values)))
    if _STRICT.match(label):
        low = high = low - _JUST if below else low + _JUST
    return Step(column, low, high, below, above)
