"""The names that a sentence may use: the chart's own first, then the vocabulary's."""

from collections.abc import Iterable
from functools import cache

from terrain_analysis.model.names import alternatives, bare, listed
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes, vocabulary
from terrain_analysis.notation.sentences.clause import Place
from terrain_analysis.notation.sentences.headings import names_of
from terrain_analysis.notation.sentences.tokens import Senses, Token, Words, function_words, stems, words_in

ROUTE_CLASSES = ("road", "track", "rail", "crossing")
_PLACEMENT_WORDS = ("hex", "hexside", "side", "terrain")


def lexicons(tables: Tables) -> tuple[Senses, ...]:
    """In the order in which a word's senses are tried."""
    return function_words(), _places(tables["terrains"]), _printed(tables), _general_names()


def _index(entries: Iterable[tuple[str, Token]]) -> Senses:
    senses: dict[Words, list[Token]] = {}
    for phrase, token in entries:
        senses.setdefault(stems(phrase), []).append(token)
    return senses


@cache
def _general_names() -> Senses:
    units, weathers = words_in("units"), words_in("weathers")
    english = vocabulary("units")["english"]
    troops = [
        word
        for tier in ("strong", "nouns", "weak")
        for text in english[tier].values()
        for word in listed(text)
    ]
    troops += [
        word
        for table in ("abbreviations", "whole_classes")
        for each in words_in("units", table).values()
        for word in each
    ]
    skies = [word for text in vocabulary("weather")["english"]["nouns"].values() for word in listed(text)]
    spellings = [(word, name) for name, words in words_in("weathers", "spellings").items() for word in words]
    return _index(
        [
            *((word, Token("sky", "", name)) for word, name in spellings),
            *((word, Token("sky", "", word.capitalize())) for word in [*skies, *weathers["words"]]),
            *((word, Token("state", "", word)) for word in units["states"]),
            *((word, Token("troop")) for word in [*troops, *units["special_foot"], *units["kinds"]]),
            *((word, Token("grade")) for word in units["grades"]),
            *((word, Token("sky_grade", "", word.capitalize())) for word in weathers["grades"]),
        ]
    )


def _printed(tables: Tables) -> Senses:
    singled_out = [name for row in tables["combat"] for name in listed(row.get("applies_to"))]
    units = [name for row in tables["units"] for name in (row["unit"], *names_of(row)) if name]
    return _index(
        [
            *(
                (name, Token("troop"))
                for name in dict.fromkeys(units + singled_out)
                if unit_classes(name) != CATCH_ALL
            ),
            *((name, Token("sky", "", name)) for row in tables["weathers"] for name in names_of(row)),
            *(
                (name, Token("state", "", row["condition"]))
                for row in tables["conditions"]
                if row.get("meaning")
                for name in (row["condition"], *listed(row.get("aliases")))
            ),
        ]
    )


def _places(terrains: list[Row]) -> Senses:
    """A name printed just so wins over a part of a name, and that over a class."""
    tiers: list[dict[Words, list[str]]] = [{}, {}, {}]
    by_ending: dict[Words, list[str]] = {}
    for row in terrains:
        names = {name for name in (row["terrain"], row.get("label"), *listed(row.get("aliases"))) if name}
        whole, short = {stems(name) for name in names}, {_unplaced(stems(bare(name))) for name in names}
        parts = {_unplaced(stems(part)) for name in names for part in alternatives(bare(name))}
        endings = {part[start:] for part in parts for start in range(len(part))}
        for index, phrases in zip((*tiers, by_ending), (whole, short, parts, endings), strict=True):
            for phrase in phrases:
                index.setdefault(phrase, []).append(row["terrain"])
    kinds_of = {row["terrain"]: {row.get("terrain_class"), row.get("placement")} for row in terrains}
    routes = {name for name, kinds in kinds_of.items() if not kinds.isdisjoint(("route", *ROUTE_CLASSES))}
    general = _general_terrains()
    by_class = {
        phrase: [name for name, own in kinds_of.items() if own & kinds] or by_ending.get(phrase, [])
        for phrase, kinds in general.items()
    }
    senses = {}
    for phrase, exactly in (by_class | tiers[2] | tiers[1] | tiers[0]).items():
        is_route = routes.issuperset(exactly) if exactly else general[phrase] <= set(ROUTE_CLASSES)
        kin = [name for name in by_ending.get(phrase, ()) if (name in routes) == is_route]
        kin += by_class.get(phrase, []) if is_route else []
        place = Place(tuple(exactly), tuple(dict.fromkeys([*exactly, *kin])))
        senses[phrase] = [Token("route" if is_route else "place", "", place)]
    return senses


@cache
def _general_terrains() -> dict[Words, set[str]]:
    """The classes, or the placement, that each word stands for."""
    return {
        stems(word): set(kinds.split()) for kinds, words in words_in("terrains").items() for word in words
    }


def _unplaced(words: Words) -> Words:
    while len(words) > 1 and words[-1] in _PLACEMENT_WORDS:
        words = words[:-1]
    return words
