"""Finds the word that decides a name's class. The files in data/vocabulary explain their own tiers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from terrain_analysis.model.names import fold, listed

Words = tuple[str, ...]

_HEAD_COMES_FIRST = {"english": False, "french": True, "german": False, "spanish": True}
_TIERS = ("alone", "weak", "nouns", "strong")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("x", ""))
# Tried on German words only, or "Fire" would be a fir.
_GERMAN_ENDINGS = ("", "e", "n", "en", "er", "es")
_SHORTEST_STEM = 3
_CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[a-z]{3})(?=\d)")


def words_of(name: str) -> Words:
    return tuple(fold(_CAMEL_CASE.sub(" ", name)).split())


@dataclass(frozen=True)
class Entry:
    meaning: str
    tier: int
    head_first: bool = False


class Lexicon:
    """One vocabulary file, indexed."""

    def __init__(self, file: Mapping[str, Any]) -> None:
        self.entries: dict[Words, Entry] = {}
        for language, head_first in _HEAD_COMES_FIRST.items():
            for tier, name in enumerate(_TIERS):
                for phrase, meaning in _phrases(file[language].get(name, {})):
                    self.entries.setdefault(phrase, Entry(meaning, tier, head_first))
        self._tails = {
            phrase[0] + ending: Entry(meaning, _TIERS.index("nouns"))
            for phrase, meaning in _phrases(file["german"].get("tails", {}))
            for ending in _GERMAN_ENDINGS[:4]
        }
        self._german = {
            word + ending: word
            for tier in file["german"].values()
            for phrase, _ in _phrases(tier)
            for word in phrase
            for ending in _GERMAN_ENDINGS
            if len(word) > _SHORTEST_STEM
        }
        self._links = {fold(word) for word in listed(file["links"])}
        self._filler = {fold(word) for word in listed(file["filler"])}
        self._known = {word for phrase in self.entries for word in phrase} | self._filler
        self._longest = max(map(len, self.entries))

    def singular(self, word: str) -> str:
        for plural, ending in _PLURALS:
            stem = word.removesuffix(plural) + ending
            if word.endswith(plural) and len(stem) >= _SHORTEST_STEM and stem in self._known:
                return stem
        return word if word in self._known else self._german.get(word, word)

    def is_noun(self, word: str) -> bool:
        entry = self.entries.get((self.singular(word),))
        return entry is not None and entry.tier >= _TIERS.index("nouns")

    @property
    def nouns(self) -> list[Words]:
        """The phrases that name their class wherever they stand."""
        return [words for words, entry in self.entries.items() if entry.tier >= _TIERS.index("nouns")]

    def gist(self, words: Words) -> Words:
        """The words in the singular, less those that say nothing: ``Clear Hexes`` is ``clear``."""
        singular = map(self.singular, words)
        return tuple(word for word in singular if word not in self._filler)

    def meaning(self, words: Words) -> str | None:
        """What the main part of a name means, or failing that the part after "with" or "in"."""
        whole = self.entries.get(words) or self.entries.get(self.gist(words))
        if whole:
            return whole.meaning
        # "AT Ditch" and "Dug in" hold a link, so phrases are found before the name is cut.
        found = [
            (sum(word in self._links for word in words[:start]), -entry.tier, start, entry)
            for start, entry in self._found(words)
        ]
        if not found:
            return None
        best = min(match[:2] for match in found)
        rivals = [match[3] for match in found if match[:2] == best]
        return (rivals[0] if any(entry.head_first for entry in rivals) else rivals[-1]).meaning

    def _found(self, words: Words) -> Iterator[tuple[int, Entry]]:
        singular = tuple(map(self.singular, words))
        start = 0
        while start < len(words):
            for end in range(min(len(words), start + self._longest), start, -1):
                entry = self.entries.get(words[start:end]) or self.entries.get(singular[start:end])
                if entry and entry.tier:
                    break
            else:
                end, entry = start + 1, self._compound(words[start])
            if entry:
                yield start, entry
            start = end

    def _compound(self, word: str) -> Entry | None:
        tails = (word[cut:] for cut in range(_SHORTEST_STEM, len(word)))
        return next((self._tails[tail] for tail in tails if tail in self._tails), None)


def _phrases(tier: Mapping[str, str]) -> Iterator[tuple[Words, str]]:
    return ((words_of(phrase), meaning) for meaning, text in tier.items() for phrase in listed(text))
