"""Units or weathers that share a column, each with a figure of its own in a cell such as 2/4 or 2 (4)."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from terrain_analysis.model.layout import ColumnLayout
from terrain_analysis.model.names import fold
from terrain_analysis.notation import Sharers
from terrain_analysis.reading.tables.table import share
from terrain_analysis.reading.tables.words import (
    heading,
    is_unit,
    listed_words,
    tidy,
    unit_in,
    weather_in,
    words,
)

_COST = re.compile(r"\+?[\d½⅓¼][\d/.½]*\*?|P")
_SLASHED = re.compile(r"[^\s/(),:]+(?: ?/ ?[^\s/(),:]+)+")
_LISTED = {"-": re.compile(r"[^\W\d]+(?:-[^\W\d]+)+"), ",": re.compile(r"[^\W\d]+(?:, ?[^\W\d]+)+")}
_SIDES = re.compile(r"\b(?:at\w* ?/ ?def|def\w* ?/ ?at)", re.IGNORECASE)
_BRACKETED = re.compile(r"(.*?)[(\[]([^()\[\]]+)[)\]](.*)")
_BRACKETED_FIGURE = re.compile(r"\S+ ?[(\[](?:[+x]?[\d½⅓¼][\d/.½]*|[A-Z]{1,3})[)\]]\W?")
_PAIR_KEY = re.compile(r"[#a-zA-Z\d] ?/ ?[#a-zA-Z\d]\b|# ?/ ?#")
_BRACKET_KEY = re.compile(r"^[(\[][xnXN][)\]]|[(\[] ?#? ?[)\]]")
_CLAUSE = re.compile(r"[,;]| (?:and|while|et|und|y) (?=the |le |la |die |der |el )")


def _is_named(name: str) -> bool:
    return is_unit(name) or bool(weather_in(name)) or heading(name).tags == {"subject"}


def _name(text: str) -> str:
    said = heading(text)
    return " ".join(filter(None, (said.weather, said.label)))


def _from_heading(text: str, role: str, *, has_unit: bool) -> Iterator[tuple[Sharers, bool]]:
    """What the heading may list, the likeliest first, and whether all of its names are known."""
    said = heading(text)
    # In "Foot MP / Heavy guns MP" the spaces show that each name may have several words.
    whole = tuple(map(_name, re.split(r" / ", text)))
    if len(whole) > 1 and all(map(_is_named, whole)):
        yield Sharers(whole), True
    sides = text if role == "combat" and _SIDES.search(text) else ""
    for found in _SLASHED.findall(f"{said.label}, {said.weather}, {sides}"):
        names = tuple(name.strip() for name in found.split("/"))
        yield Sharers(names), bool(sides) or all(map(_is_named, names))
    if said.label and said.weather:
        # The Normal of "Normal/Mountain" is no weather.
        for found in _SLASHED.findall(text):
            names = tuple(name.strip() for name in found.split("/"))
            if all(map(_name, names)):
                yield Sharers(names), all(map(_is_named, names))
    for between, pattern in _LISTED.items():
        for found in pattern.findall(text):
            if all(map(_is_named, names := tuple(name.strip() for name in found.split(between)))):
                yield Sharers(names, between), True
    # A converter runs two narrow columns together, headings and figures alike.
    if len(names := tuple(said.label.split())) > 1 and all(map(unit_in, names)):
        yield Sharers(names, " "), False
    if (found := _BRACKETED.fullmatch(text)) and _is_named(inner := _name(found[2])):
        outer = _name(found[1] + found[3])
        alike = not outer or (_is_named(outer) and is_unit(outer) == is_unit(inner))
        # Over columns that have units of their own, "(Column)" is a way of moving.
        if alike and not (has_unit and is_unit(inner) and not outer):
            yield Sharers((outer, inner), "("), True


def _whom(clause: str) -> str:
    """The clause's words from its first unit or weather to its last."""
    found = words(clause)
    named = [
        at
        for at, word in enumerate(found)
        if word.tag in ("weather", "subject") or (word.tag == "word" and is_unit(word.text))
    ]
    if not named:
        return ""
    first = named[0] - (named[0] > 0 and found[named[0] - 1].tag == "qualifier")
    text = tidy(clause[found[first].start : found[named[-1]].end])
    return text if len(text.split()) <= 5 else ""


def _says(text: str, name: str) -> bool:
    folded = f" {fold(text)}"
    return any(f" {phrase}" in folded for phrase in listed_words("pairs", name))


def _is_about(sentence: str, role: str) -> bool:
    """A note that names no role is about the costs."""
    tags = {word.tag for word in words(sentence)}
    fights = bool(tags & {"combat", "subject", "weak_combat"})
    return fights if role == "combat" else not fights or bool(tags & {"movement", "weak_movement"})


def _from_note(sentence: str) -> Iterator[Sharers]:
    clauses = _CLAUSE.split(sentence)
    first, second = ([each for each in clauses if _says(each, name)] for name in ("first", "second"))
    if len(first) == len(second) == 1 and first != second and _whom(second[0]):
        yield Sharers((_whom(first[0]), _whom(second[0])))
    if _says(sentence, "figures") or _PAIR_KEY.match(sentence):
        for between, pattern in (("/", _SLASHED), ("-", _LISTED["-"])):
            for found in pattern.findall(sentence):
                if all(map(_is_named, names := tuple(name.strip(" .") for name in found.split(between)))):
                    yield Sharers(names, between)
    on_brackets = _BRACKET_KEY.search(sentence) or (
        _says(sentence, "figures") and _says(sentence, "brackets")
    )
    if ";" not in sentence and on_brackets and (name := _whom(sentence)):
        yield Sharers(("", name), "(")


@lru_cache(maxsize=16)
def _in_notes(notes: tuple[str, ...]) -> list[tuple[str, Sharers]]:
    # "Left of the slash: foot. Right of it: horse."
    couples = [f"{a}; {b}" for a, b in pairwise(notes) if _says(a, "first") and _says(b, "second")]
    return [(sentence, sharers) for sentence in [*notes, *couples] for sharers in _from_note(sentence)]


def _fits(sharers: Sharers, texts: list[str], *, known: bool, alone: bool = False) -> bool:
    """Whether enough figures come in such sets. One is, where no other column shares the units out."""
    least = 0 if known and alone else 0.4 if known else 0.7
    if sharers.between == "(":
        return sum(_BRACKETED_FIGURE.fullmatch(text) is not None for text in texts) >= max(
            1, least * len(texts)
        )
    if sharers.between == " ":
        parted = [text.split() for text in texts]
        whole = [len(parts) == len(sharers.names) and all(map(_COST.fullmatch, parts)) for parts in parted]
        return share(whole) >= 0.6
    sets = [text for text in texts if text.count(sharers.between) == len(sharers.names) - 1]
    fractions = all(re.match(r"[+x×]?1/[234]\b", text) for text in sets) and len(sets) < len(texts)
    return bool(sets) and not fractions and len(sets) >= least * len(texts)


def without(text: str, sharers: Sharers) -> str:
    """What is left of a heading's words for the column as a whole."""
    names = "|".join(re.escape(word) for name in sharers.names for word in name.split())
    rest = re.sub(rf"(?<!\w)(?:{names})(?!\w)", " ", text) if names else text
    return text if rest == text else tidy(re.sub(r"[()\[\]/,]", " ", rest))


def sharers_of(column: ColumnLayout, texts: Sequence[str], notes: Sequence[str], *, alone: bool) -> Sharers:
    """Who shares the column of these cells, by its headings or else by the chart's notes."""
    figures = [text for text in texts if re.search(r"\d", text)]
    if not any(re.search(r"\S ?[-/,(\[] ?\S|\d\s\+?[\dP]", text) for text in figures):
        return Sharers()
    for text in reversed(column.headings):
        has_unit = any(heading(other).label for other in column.headings if other != text)
        for sharers, known in _from_heading(text, column.role, has_unit=has_unit):
            if _fits(sharers, figures, known=known, alone=alone):
                return sharers
    # A note does not say which column it means, so it cannot name a unit in a column that has one.
    has_unit = any(heading(text).label for text in column.headings)
    for sentence, sharers in _in_notes(tuple(notes)):
        fits = _is_about(sentence, column.role) and _fits(sharers, figures, known=True)
        if fits and not (has_unit and is_unit(sharers.names[-1])):
            return sharers
    return Sharers()
