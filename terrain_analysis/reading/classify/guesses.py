"""What the classifiers share: near matches, the plainest of several names, and findings for their guesses."""

from collections.abc import Iterable
from functools import cache
from math import inf
from statistics import fmean

from rapidfuzz import process
from rapidfuzz.distance import OSA

from terrain_analysis.model.lexicon import Words, words_of
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.model.vocabulary import lexicon

# Shorter words are too often one letter from another word: fort, ford, port.
_SHORTEST_MISSPELT = 5
_CHANGED_LETTER_FROM = 6
_TWO_SLIPS_FROM = 9
_SHORTEST_TAIL = 4
_MOST_WORDS = 12


def report(tables: Tables, code: str, message: str, severity: str = "note", **place: str | None) -> None:
    tables["findings"].append({"code": code, "severity": severity, "message": message, **place})


def respelt(name: str, file_stem: str) -> str:
    """The name with its misspelt and run-together words replaced by the vocabulary's."""
    return " ".join(_nearest(word, file_stem) for word in words_of(name)[:_MOST_WORDS])


def plainness(name: str, plainest: str, file_stem: str) -> float:
    """The name's place in a vocabulary's list of plain names, or infinity."""
    return _places(plainest, file_stem).get(lexicon(file_stem).gist(words_of(name)), inf)


def mean_cost(rows: Iterable[Row]) -> float:
    costs = [row["value"] for row in rows if row["primary"] and row["kind"] == "cost" and row["value"]]
    return fmean(costs) if costs else inf


def grouped(rows: Iterable[Row], column: str) -> dict[str, list[Row]]:
    """Rows by a column, in printed order, less those where it is null."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        if row.get(column):
            groups.setdefault(row[column], []).append(row)
    return groups


@cache
def _places(plainest: str, file_stem: str) -> dict[Words, float]:
    names = dict.fromkeys(lexicon(file_stem).gist(words_of(name)) for name in listed(plainest))
    return {name: place for place, name in enumerate(names)}


@cache
def _single_words(file_stem: str) -> dict[str, list[str]]:
    """By first letter, which a slip of the hand seldom changes."""
    by_letter: dict[str, list[str]] = {}
    for phrase in lexicon(file_stem).entries:
        if len(phrase) == 1 and len(phrase[0]) >= _SHORTEST_TAIL:
            by_letter.setdefault(phrase[0][0], []).append(phrase[0])
    return by_letter


def _nearest(word: str, file_stem: str) -> str:
    if len(word) < _SHORTEST_MISSPELT:
        return word
    known = _single_words(file_stem)
    slips = 2 if len(word) >= _TWO_SLIPS_FROM else 1
    for form in (word, word.removesuffix("s")):
        for near, _, _ in process.extract(
            form, known.get(word[0], []), scorer=OSA.distance, score_cutoff=slips
        ):
            one_letter_changed = len(near) == len(form) and sorted(near) != sorted(form)
            if len(word) >= _CHANGED_LETTER_FROM or not one_letter_changed:
                return near
    # Data files run words together: deepforest, hriver.
    tails = (word[cut:] for cut in range(1, len(word) - _SHORTEST_TAIL + 1))
    return next((tail for tail in tails if lexicon(file_stem).is_noun(tail)), word)
