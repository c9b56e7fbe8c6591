"""The classes of terrain, unit and weather names, from the words in data/vocabulary."""

import re
import tomllib
from functools import cache, lru_cache
from typing import Any

from terrain_analysis.model.lexicon import Lexicon, Words, words_of
from terrain_analysis.model.names import alternatives, bare, listed
from terrain_analysis.model.resources import DATA

CATCH_ALL = ("other",)
"""What ``unit_classes`` gives for "Other" and "All others"."""

# Longer text is prose, whatever words it holds.
_LONGEST_NAME = 160
_ASIDE = re.compile(r"\s[-–—]\s|[:;\[\]]")
_MOTOR_CLASSES = {"tracked", "wheeled"}


@cache
def vocabulary(file_stem: str) -> dict[str, Any]:
    """A file of data/vocabulary. Every caller gets the same dict, so leave it unchanged."""
    return tomllib.loads((DATA / "vocabulary" / f"{file_stem}.toml").read_text(encoding="utf-8"))


@cache
def lexicon(file_stem: str) -> Lexicon:
    return Lexicon(vocabulary(file_stem))


@lru_cache(maxsize=16384)
def terrain_class(name: str) -> str | None:
    """The class of the first terrain in a name, or clear if that is among them."""
    main, asides = _parts(name)
    terrain = lexicon("terrain")
    named = [(found, words) for words in main if (found := terrain.meaning(words))]
    named = named or [(found, words) for words in asides if (found := terrain.meaning(words))]
    if not named:
        return None
    (first, first_words), (_, last_words) = named[0], named[-1]
    # In "Sea or Lake Ferry" both waters only say what kind of ferry it is.
    if len(first_words) == 1 and first == "water" == terrain.meaning(last_words[:-1]):
        named.reverse()
    found, words = min(named, key=lambda pair: (pair[0] != "clear", pair[0] == "other"))
    # "River, Major" and "Woods (heavy)" set the qualifier apart; "Minor or Major" gives no one size.
    apart = [part[0] for part in main + asides if len(part) == 1]
    return _qualified(found, {*words, *(apart if len(main + asides) == 2 else [])})


@lru_cache(maxsize=16384)
def unit_classes(name: str) -> tuple[str, ...]:
    """Every class that a heading answers for: ``Mot/Art`` is tracked, wheeled and artillery."""
    for parts in _parts(name):
        if classes := [found for words in parts for found in _unit_classes(words)]:
            return tuple(dict.fromkeys(classes))
    return ()


@lru_cache(maxsize=16384)
def weather_class(name: str) -> str | None:
    """The class of the first weather in a name."""
    main, asides = _parts(name)
    for words in main + asides:
        if found := lexicon("weather").meaning(words):
            if words[0] not in listed(vocabulary("weather")["negations"]):
                return found
            return "other" if found == "dry" else "dry"
    return None


def _parts(name: str) -> tuple[list[Words], list[Words]]:
    """The alternatives in a name: those outside its parentheses, and those inside."""
    if len(name) > _LONGEST_NAME:
        return [], []
    main, every = (
        [words for part in alternatives(_ASIDE.sub(",", text)) if (words := words_of(part))]
        for text in (bare(name), name)
    )
    return main, [words for words in every if words not in main]


def _qualified(found: str, words: set[str]) -> str:
    for qualifier in vocabulary("terrain")["qualifiers"]:
        if qualifier["from"] == found:
            wanted = {words_of(word)[0] for word in listed(qualifier["words"])}
            if any(word in wanted or word.removesuffix("s") in wanted for word in words):
                return str(qualifier["to"])
    return found


def _unit_classes(words: Words) -> tuple[str, ...]:
    units = lexicon("units")
    negations = listed(vocabulary("units")["negations"])
    for at, word in enumerate(words):
        if word in negations and (opposite := units.meaning(words[at + 1 : at + 2])):
            ordinary = "foot" if _MOTOR_CLASSES & set(opposite.split()) else "other"
            return tuple((units.meaning(words[:at] + words[at + 2 :]) or ordinary).split())
    return tuple((units.meaning(words) or "").split())
