"""What the words of a heading, title or label say."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cache, lru_cache

from terrain_analysis.model.names import fold
from terrain_analysis.model.vocabulary import (
    CATCH_ALL,
    terrain_class,
    unit_classes,
    vocabulary,
    weather_class,
)
from terrain_analysis.reading.tables.table import Table

_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})")
_TYPE_PREFIX = re.compile(r"^[bifn](?=[A-Z][a-z])")
_LONGEST_WORD = 30
_JOINED = re.compile(r"[/&,]|\b(?:and|et|und|y)\b", re.IGNORECASE)
KEY_IN_HEADING = re.compile(r"\(([^\s()]{1,4} ?= ?[^\W\d][^()]{2,80})\)")
_RULE_NUMBER = re.compile(r" [(\[]\d+\.\d[\w.]*[)\]]")
_EFFECT_ON = re.compile(r"effects? on ", re.IGNORECASE)
_LONGEST_PHRASE = 3
_UNNAMED_SHEET = re.compile(r"(?:sheet|table|page|feuille?|tabelle|hoja) ?\d+", re.IGNORECASE)
DEFINITION = re.compile(r"\S{1,8} ?[=:] ?\S+ ?\S|[*†‡¹²³]|\^\{|[(\[]\w[)\]] \w")
"""How a line of a legend or a footnote begins."""
_LAST_PARENTHESIS = re.compile(r"\s*\(([^()]*)\)$")
LONGEST_LABEL = 160
"""Characters. Longer text is prose, and is not searched for heading words."""

_KEBAB = ("movement", "combat", "weak_movement", "weak_combat", "property")
"""A word of these shows that the hyphens of a heading such as move-cost stand for spaces."""
_LABEL = frozenset({"word", "subject", "qualifier"})
_ROLES = {"movement": "movement", "combat": "combat", "subject": "combat"}
_WEAK_ROLES = {"cover": "property", "weak_movement": "movement", "weak_combat": "combat"}


@dataclass(frozen=True, slots=True)
class Word:
    """A word or phrase. ``tag`` is its list in headings.toml, or "weather", or "word" for any other."""

    text: str
    tag: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Heading:
    tags: frozenset[str] = frozenset()
    role: str | None = None
    strong: bool = False
    """The role is stated outright, not by a word such as "cost" or "bonus"."""
    label: str = ""
    """What is left without the generic words and the weather: a unit or a subject."""
    weather: str = ""
    specific: str = ""
    """The label with its role words, which is all that tells "Attack" from "Defense"."""
    known: bool = False
    """It has no word but those of headings, units and weathers."""


@cache
def _tags() -> dict[str, str]:
    lists = vocabulary("headings")["headings"]
    return {fold(phrase): tag for tag, phrases in lists.items() for phrase in phrases}


@cache
def listed_words(table: str, name: str) -> frozenset[str]:
    return frozenset(fold(phrase) for phrase in vocabulary("headings")[table][name])


def mentions(text: str, table: str, name: str) -> bool:
    padded = f" {fold(text[:LONGEST_LABEL])} "
    return any(f" {phrase} " in padded or f" {phrase}s " in padded for phrase in listed_words(table, name))


def cell_is(text: str, name: str) -> bool:
    return len(text) < LONGEST_LABEL and fold(text) in listed_words("cells", name)


def one_line(text: str) -> str:
    return " ".join(re.sub(r"(?<=[a-z])-\n(?=[a-z])|(?<=[A-Z]{4})-\n(?=[A-Z]{2})", "", text).split())


def _tag(phrase: str) -> str | None:
    folded = fold(phrase.removesuffix("'s").removesuffix("’s"))
    plural = len(folded) > 3 and folded.endswith("s")
    return _tags().get(folded) or (_tags().get(folded[:-1]) if plural else None)


def words(text: str) -> list[Word]:
    """The longest phrases of the vocabulary, and the words between them."""
    spans = [match.span() for match in _WORD.finditer(text)]
    found: list[Word] = []
    at = 0
    while at < len(spans):
        for size in range(min(_LONGEST_PHRASE, len(spans) - at), 0, -1):
            start, end = spans[at][0], spans[at + size - 1][1]
            # The Effect of "Terrain Effect on Movement" belongs with what follows.
            leads_on = size > 1 and _EFFECT_ON.match(text, spans[at + size - 1][0])
            if not leads_on and (tag := _tag(text[start:end])):
                break
        phrase = text[start:end]
        if tag is None or (phrase == "AT" and not text.isupper()):
            tag = "weather" if len(phrase) > 2 and weather_class(phrase) else "word"
        if tag == "weather" and found and found[-1].tag == "qualifier":
            start = found.pop().start
        found.append(Word(text[start:end], tag, start, end))
        at += size
    return found


def tidy(piece: str) -> str:
    piece = piece.strip(" ,;:/-–—?=&")
    if piece.count("(") != piece.count(")") or piece.find(")") < piece.find("("):
        piece = re.sub(r"[()]", " ", piece)
    elif piece.startswith("(") and piece.endswith(")") and piece.count("(") == 1:
        piece = piece[1:-1]
    piece = re.sub(r"(?<=\S)/ | /(?=\S)", "/", " ".join(piece.split())).strip(" ,;:/").lstrip(". ")
    return piece if _WORD.search(piece) else ""


def _only(text: str, found: list[Word], tags: Container[str]) -> str:
    """The text of the words with these tags, and of the small words that join them."""
    keep = [word.tag in tags for word in found]
    for at, word in enumerate(found):
        after_kept = at > 0 and keep[at - 1]
        if word.tag == "connector" and after_kept and at + 1 < len(found) and keep[at + 1]:
            keep[at] = True
        elif word.tag == "units" and after_kept and "word" in tags:
            keep[at] = not unit_classes(found[at - 1].text) or len(found) == 2
    pieces, start = [], 0
    for word, kept in zip(found, keep, strict=True):
        if not kept:
            pieces.append(text[start : word.start])
            start = word.end
    return " ".join(filter(None, map(tidy, [*pieces, text[start:]])))


def _role(text: str, tags: frozenset[str]) -> tuple[str | None, bool]:
    if text.endswith("?") and len(text.split()) <= 2 * _LONGEST_PHRASE:
        # "Tank shift?" is answered with yes or no.
        return "property", True
    stated = {role for tag, role in _ROLES.items() if tag in tags}
    # "Supply MP" is about supply, but "Combat effects and notes" is about combat.
    if "property" in tags and not (stated and _JOINED.search(text)):
        return "property", True
    if tags >= {"cover", "weak_combat"}:
        return "combat", True
    if len(stated) == 1:
        return stated.pop(), True
    if stated:
        return (None, False) if "combat" in tags or _JOINED.search(text) else ("movement", True)
    return next((role for tag, role in _WEAK_ROLES.items() if tag in tags), None), False


def unglued(word: str) -> str:
    """The two heading words of a data file's "defensebonus"."""
    if word.isalpha() and len(word) < _LONGEST_WORD and not _tag(word):
        for at in range(3, len(word) - 2):
            if _tag(word[:at]) in ("movement", "combat") and _tag(word[at:]) not in (None, "connector"):
                return f"{word[:at]} {word[at:]}"
    return word


def without_type(name: str) -> str:
    """The words of a data file's bImpassable or is_passable."""
    return _CAMEL.sub(" ", _TYPE_PREFIX.sub("", name)).replace("_", " ")


@lru_cache(maxsize=8192)
def heading(text: str) -> Heading:
    if len(text) > LONGEST_LABEL:
        return Heading()
    text = one_line(_RULE_NUMBER.sub("", KEY_IN_HEADING.sub("", text)).replace("_", " "))
    if " " not in text:
        text = unglued(without_type(text))
        if text.islower() and any(_tag(part) in _KEBAB for part in text.split("-")) and not _tag(text):
            text = text.replace("-", " ")
    found = words(text)
    tags = frozenset(word.tag for word in found)
    label = _only(text, found, _LABEL)
    strangers = [word for word in found if word.tag == "word" and not unit_classes(word.text)]
    known = bool(found) and (not strangers or (len(strangers) == 1 and len(found) == 2 and is_unit(label)))
    known = known and not (label and found[-1].tag != "word" and not is_unit(label) and "subject" not in tags)
    return Heading(
        tags,
        *_role(text, tags),
        label=label,
        weather=_only(text, found, {"weather"}),
        specific=_only(text, found, _LABEL | {"movement", "combat", "cover", "weak_combat", "weak_movement"}),
        known=known,
    )


@lru_cache(maxsize=8192)
def is_terrain(text: str) -> bool:
    return 2 < len(text) < LONGEST_LABEL // 2 and terrain_class(one_line(text)) is not None


@lru_cache(maxsize=8192)
def is_unit(text: str) -> bool:
    return 0 < len(text.split()) <= 6 and bool(unit_classes(text))


@lru_cache(maxsize=8192)
def weather_in(text: str) -> str:
    """The weather of a label that names nothing else: "Mud turns", but not "Dead of Winter"."""
    said = heading(text)
    ground = "terrain" in said.tags and (is_terrain(said.weather) or cell_is(said.weather, "kinds"))
    return "" if said.label or ground else said.weather


@lru_cache(maxsize=8192)
def unit_in(text: str) -> str:
    """The unit of a label that names nothing else."""
    said = heading(text)
    if "terrain" in said.tags and unit_classes(said.label) == CATCH_ALL:
        return ""
    return said.label if said.known and is_unit(said.label) and not is_terrain(text) else ""


def placement_in(text: str) -> str | None:
    """hex or hexside, where a label says one of them and not both."""
    if not mentions(text, "sections", "hexside"):
        return "hex" if mentions(text, "sections", "hex") and heading(text).known else None
    lead = text.partition("(")[0]
    return None if _JOINED.search(lead) and mentions(lead, "sections", "hex") else "hexside"


def is_corner(text: str) -> bool:
    """A heading over the names, such as "Terrain type"."""
    said = heading(text)
    return said.known and "terrain" in said.tags and not (said.label or said.weather)


@lru_cache(maxsize=8192)
def is_section(text: str) -> bool:
    """A label over a run of rows, and not a terrain."""
    if text.endswith(":") or weather_in(text):
        return True
    named = any(mentions(text, "sections", name) for name in ("hex", "hexside", "other"))
    return named and not is_terrain(text.partition("(")[0])


def last_parenthesis(text: str) -> tuple[str, str]:
    """``River`` and ``Snow`` for ``River (Snow)``."""
    found = _LAST_PARENTHESIS.search(text)
    return (text[: found.start()], found[1].strip()) if found and found.start() else (text, "")


def titles_of(table: Table) -> list[str]:
    """The sheet's name and the lines over the table that may be its titles, nearest last."""
    titles: list[str] = []
    headed = False
    for distance, note in enumerate(reversed(table.above), 1):
        text = one_line(note.cell.text)
        size = len(text.split())
        short = size <= (5 if text.endswith(".") else 10) and not DEFINITION.match(text) and "=" not in text
        leads_in = text.endswith("?") or (distance <= 2 and text.endswith(":"))
        worded = len(text) < LONGEST_LABEL and text[0].isalnum()
        if worded and (note.heading or ((short or leads_in) and distance <= 4)):
            titles.append(text.rstrip("."))
        elif headed:
            break
        headed |= note.heading
    sheet = [table.name] if table.name and not _UNNAMED_SHEET.fullmatch(table.name) else []
    return sheet + titles[:3][::-1]


def title_role(titles: list[str]) -> str | None:
    """The role that the nearest title gives to columns that have none of their own."""
    for title in reversed(titles):
        said = heading(title)
        if said.tags >= {"movement", "combat"}:
            return None
        if said.role and (said.role != "property" or said.known) and (said.strong or said.known):
            return said.role
    return None
