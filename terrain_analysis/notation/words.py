"""The built-in words, from data/vocabulary/notation*.toml."""

import re
import tomllib
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from terrain_analysis.model.names import fold
from terrain_analysis.model.resources import DATA
from terrain_analysis.model.vocabulary import lexicon


@dataclass(frozen=True)
class Sense:
    """What a word does in a clause: its role, and the figure or terrain that it stands for."""

    role: str
    value: float | None = None
    target: str | None = None


@dataclass(frozen=True)
class Vocabulary:
    phrases: dict[str, Sense]
    beginnings: frozenset[str]
    """Every proper beginning of a phrase, so that a search knows when to give up."""
    months: dict[str, int]
    ground: dict[str, str]


def _classified() -> dict[str, Sense]:
    """The nouns for units and weathers that the classifier knows, and their plurals."""
    return {
        " ".join(words) + ending: Sense(role)
        for role, stem in (("weather", "weather"), ("unit", "units"))
        for words in lexicon(stem).nouns
        for ending in ("", "s")
    }


@cache
def vocabulary() -> Vocabulary:
    phrases: dict[str, Sense] = {}
    months: dict[str, int] = {}
    ground: dict[str, str] = {}
    # English has the shortest file name and is read first, so that it keeps the words that others share.
    for path in sorted((DATA / "vocabulary").glob("notation*.toml"), key=lambda p: (len(p.name), p.name)):
        lists = tomllib.loads(path.read_text(encoding="utf-8"))
        senses = [(Sense(role), words) for role, words in lists["roles"].items()]
        for role in ("number", "factor"):
            senses += [(Sense(role, float(Fraction(n))), words) for n, words in lists[f"{role}s"].items()]
        phrases = {fold(word): sense for sense, words in senses for word in words} | phrases
        months = {fold(word): int(n) for n, words in lists["months"].items() for word in words} | months
        ground = {fold(word): kind for kind, words in lists["ground"].items() for word in words} | ground
    phrases = _classified() | phrases
    beginnings = {" ".join(p.split()[:n]) for p in phrases for n in range(1, len(p.split()))}
    return Vocabulary(phrases, frozenset(beginnings), months, ground)


def phrase_at(words: list[str], start: int) -> tuple[Sense | None, int]:
    """The longest phrase that begins at ``words[start]``, and the index after it. The words are folded."""
    known = vocabulary()
    found, after, phrase = None, start + 1, ""
    for end in range(start, len(words)):
        phrase = f"{phrase} {words[end]}" if phrase else words[end]
        if phrase in known.phrases:
            found, after = known.phrases[phrase], end + 1
        if phrase not in known.beginnings:
            break
    return found, after


@lru_cache(maxsize=4096)
def roles_in(text: str) -> tuple[str, ...]:
    """The role of each word or phrase of a heading or a note, in order; "word" where it has none."""
    spaced = "".join(
        f" {b}" if a.islower() and b.isupper() else b for a, b in zip(f" {text}", text, strict=False)
    )
    words = fold(re.sub(r"(?<!\d)%", " percent ", spaced)).split()
    roles, at = [], 0
    while at < len(words):
        sense, after = phrase_at(words, at)
        # In running text "at" and "off" are only prepositions, but a short heading means attack by them.
        plain = words[at] == "at" or (words[at] == "off" and len(words) > 3)
        roles.append("filler" if plain else sense.role if sense else "word")
        at = after
    return tuple(roles)


@lru_cache(maxsize=4096)
def ground_of(name: str) -> frozenset[str]:
    """What a terrain's name suggests: any of open, slow, water, route, edge, place and action."""
    ground = vocabulary().ground
    stems = (
        word if word in ground else word.removesuffix("s").removesuffix("n") for word in fold(name).split()
    )
    return frozenset(ground[word] for word in stems if word in ground)
