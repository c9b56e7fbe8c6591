"""The legend and footnotes: which keys a chart defines, and what each does in a cell."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from terrain_analysis.model.names import bare, fold
from terrain_analysis.notation.grammar import LONGEST_CELL, tidy
from terrain_analysis.notation.words import Sense, ground_of, phrase_at, roles_in

_GLYPH = r"(?:\*{1,4}|[†‡]{1,3}|[^\w\s()\[\]{}\"'“‘«<>.,;:=+•·&/^|!?¿¡$-])"
_FOOTNOTE = re.compile(
    r"(?:[^\W\d_]{4,9} ?: ?)?(?P<key>\^\{[^{}]{1,5}\}|\(\w{1,2}\)|\[\w{1,2}\]|(?:\d\d?|[a-z])[.)](?= )"
    r"|\d(?= [A-Z][a-z]+ [a-z]+ [a-z]))"
    rf" ?[=:]? ?|(?P<glyph>{_GLYPH})(?![\d*]| ?[=:]) ?|(?i:note) (?P<note>\w{{1,2}}) ?[:.] ?"
)
_NEXT_FOOTNOTE = re.compile(r"(?<=[^\W\d]{2}[.;]) (?=(?:[(\[][a-z][)\]] |\*{1,3} ?|[†‡] ?|\^\{\w\} ?)[A-Z])")
_KEY = r"[^\s=:;,]{1,8}(?: [A-Z][a-z]{1,3})?"
_DEFINITION = re.compile(
    rf"(?:^|(?<=[;,.:|] )|(?<=\n)|(?<= )(?=\S{{1,4}} ?= ))(?P<key>{_KEY})"
    r"(?P<sign> ?= ?| ?: ?| - | (?:stands for|means|denotes|indicates|signifie|bedeutet|significa) )(?=\S)"
)
_UNSIGNED = re.compile(r"(?P<key>\[\S{1,3}\]|[A-Z/]{1,4}|[a-z]{2}) (?P<text>[A-Z].*)", re.DOTALL)
_SENTINEL = re.compile(r"0|-1|[5-9]\d|\d{3,4}")
_SUBJECT = re.compile(
    rf"(?:[Aa]n? \w+ of )?(?P<key>[A-Z]{{1,4}}|{_SENTINEL.pattern}|{_GLYPH}) (?P<rest>[a-z].{{2,80}})"
)
_CITATION = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_HARMLESS = {"filler", "move", "cost", "points", "as", "effect", "all", "or", "and", "permit", "verb", "see"}
_SILENT = ("mark", "term")


@dataclass(frozen=True, eq=False)
class Legend:
    """What the text round a table says about its cells."""

    senses: Mapping[str, Sense] = field(default_factory=dict)
    """By key as printed. A key that gives no kind has the role "mark", or "term" if it is a long one."""
    footnotes: frozenset[str] = frozenset()
    """The keys of footnotes, both bare and as printed: ``a`` and ``(a)``."""
    definitions: Mapping[str, str] = field(default_factory=dict)
    """What the chart says of each key that gives no kind by itself."""
    sentences: tuple[str, ...] = ()
    terrains: Mapping[str, str] = field(default_factory=dict)
    """The chart's terrain names, by their folded forms."""

    def sense(self, key: str) -> Sense | None:
        """One letter keeps its case, since d and D may differ; ``ot`` also answers for ``OT``."""
        found = self.senses.get(key)
        if found is None and len(key) > 1:
            found = self.senses.get(key.upper()) or self.senses.get(key.lower())
            return None if found and found.role in _SILENT else found
        return found


def split_note(line: str) -> list[tuple[str, str | None, str]]:
    """The (kind, key, text) of each note in a line; the kind is legend, footnote or text."""
    if len(parts := _NEXT_FOOTNOTE.split(tidy(line))) > 1 and len(line) <= LONGEST_CELL:
        return [note for part in parts for note in split_note(part)]
    text = re.sub(r"^[-•] (?![=:])", "", tidy(line))
    if len(text) > LONGEST_CELL:
        return [("text", None, line.strip())]
    if (found := _FOOTNOTE.match(text)) and text[found.end() :]:
        key = found["glyph"] or found["note"] or found["key"].strip("^{}()[].")
        return [("footnote", key, text[found.end() :])]
    return _definitions(text) or ([("text", None, line.strip())] if text else [])


def _definitions(text: str) -> list[tuple[str, str | None, str]]:
    found = list(_DEFINITION.finditer(text))
    keys = [match for match in found if _is_key(match, listed=len(found) > 3)]
    if not keys:
        unsigned = _UNSIGNED.fullmatch(text)
        if unsigned and (unsigned["key"][0] == "[" or _sense_of(unsigned["text"]).role in _KINDS):
            return [("legend", unsigned["key"], unsigned["text"])]
        return []
    notes: list[tuple[str, str | None, str]] = []
    if lead := text[: keys[0].start()].strip():
        notes.append(("text", None, lead))
    for match, end in zip(keys, [*(key.start() for key in keys[1:]), len(text)], strict=True):
        key = match["key"].strip("\"'“”") or match["key"]
        notes.append(("legend", key, text[match.end() : end].strip(" ;,|\n")))
    return notes


def _is_key(match: re.Match[str], *, listed: bool) -> bool:
    """Before a colon, an ordinary word ("Note:", "Mud:") opens a sentence, unless it is in a long list."""
    key, sign = match["key"], match["sign"]
    figures = key[0].isdigit() and (sign == ":" or "." in key)
    if figures or fold(key) in ("key", "note", "notes", "legend", "legende", "nb"):
        return False
    if "=" in sign:
        return True
    short = len(key) <= 2 + (len(sign) > 3) or (len(key) <= 5 and (key.isupper() or not key.isalpha()))
    return "weather" not in roles_in(key) and (short or (listed and ":" in sign))


_KINDS = ("prohibited", "no_effect", "other_terrain", "not_applicable")


def _sense_of(definition: str) -> Sense:
    """What a definition makes its key: a symbol if it says one plain thing, else a mark."""
    first = re.split(r"[.;:] | [-·•] |\n", _CITATION.sub("", definition))[0].strip(" .")
    roles = roles_in(first)
    if "halt" in roles:
        return Sense("halt")
    if "other_terrain" in roles and not {"add", "if", "times", "factor", "negation"} & set(roles):
        return Sense("other_terrain")
    said = set(roles[: roles.index("except")] if "except" in roles else roles) - _HARMLESS - {"across"}
    for kind in _KINDS:
        opens = roles[:1] == (kind,) and not said & {"unit", "weather", "side", "topic", "if", "mode"}
        if opens or (kind in said and said <= {kind, "negation", "attacker", "no_effect"}):
            return Sense(kind)
    if said <= {"negation", "attacker"} and "negation" in said:
        return Sense("no_effect" if {"effect", "cost"} & set(roles) else "prohibited")
    return _share(first, roles, said) or _name(first, roles, said)


def _share(text: str, roles: tuple[str, ...], said: set[str]) -> Sense | None:
    spent = {"allowance", "points", "move"} & set(roles) or roles == ("all",)
    if not spent or not said <= {"allowance", "factor"}:
        return None
    words = fold(text).split()
    factors = [s.value for n in range(len(words)) if (s := phrase_at(words, n)[0]) and s.role == "factor"]
    if factors and (factors[0] or 1) < 1 and ("allowance" in roles or "points" in roles):
        return Sense("share", factors[0])
    return Sense("share", 1.0) if "all" in roles and not factors else None


def _name(text: str, roles: tuple[str, ...], said: set[str]) -> Sense:
    """A key that abbreviates a word with a role, or that points at another terrain."""
    if said <= {"column", "number", "left", "right", "word"} and len(said & {"left", "right"}) == 1:
        return Sense("left" if "left" in said else "right")
    if "see" not in roles and len(said) == 1 and said <= {"attacker", "defender", "drm", "column", "weather"}:
        return Sense(next(iter(said)))
    if "defender" in said and "effect" in roles and "add" in said and "number" not in said:
        return Sense("defender")
    if "unit" in said and said <= {"unit", "grade"}:
        return Sense("unit")
    if not said and "points" in roles:
        return Sense("points")
    like = re.fullmatch(r"(?:\w+ ){0,2}as (?:per |for )?(\S+(?: \S+)?)", text, re.IGNORECASE)
    return Sense("same_as", target=like[1]) if like and ground_of(like[1]) else Sense("mark")


def read_legend(lines: Sequence[str], symbols: Mapping[str, str], terrains: Sequence[str] = ()) -> Legend:
    """The legend of a chart, from all the text outside its table. A profile's ``symbols`` outrank it."""
    return _read_legend(tuple(lines), tuple(symbols.items()), tuple(terrains))


@lru_cache(maxsize=64)
def _read_legend(
    lines: tuple[str, ...], symbols: tuple[tuple[str, str], ...], terrains: tuple[str, ...]
) -> Legend:
    texts = [tidy(line) for line in lines if len(line) <= LONGEST_CELL]
    sentences = tuple(part for text in texts for part in re.split(r"(?<=[a-z]{2}\.) ", text))
    footnotes: set[str] = set()
    alone: dict[str, str] = {}
    defined: list[tuple[str | None, str]] = []
    for line in (part for text in texts for part in _NEXT_FOOTNOTE.split(text)):
        for kind, key, text in split_note(line):
            if kind == "footnote" and key:
                footnotes |= {key, line.split()[0]}
                listed = [(inner, meaning) for _, inner, meaning in _definitions(text)]
                defined += listed if len(listed) > 2 else []
                alone[key] = text
            else:
                defined.append((key, text))
    senses = dict(filter(None, map(_spoken, sentences)))
    senses |= {
        key: sense for sentence in sentences for key, sense in _subjects(sentence) if key not in senses
    }
    for key, meaning in defined:
        if key and (sense := _key_sense(key, meaning)):
            if key not in senses or senses[key].role in _SILENT:
                senses[key] = sense
        elif key:
            footnotes.add(key)
    own = {tidy(key): "all" if said == "allowance" else tidy(said).replace("_", " ") for key, said in symbols}
    senses |= {key: _sense_of(said) for key, said in own.items()}
    definitions = {
        key: said
        for key, said in [*defined, *own.items()]
        if key in senses and senses[key].role in (*_SILENT, "halt")
    }
    # A footnote's sign that fills a cell by itself stands for what the footnote says.
    definitions |= {key: said for key, said in alone.items() if not key.isalnum() and key not in senses}
    return Legend(senses, frozenset(footnotes), definitions, sentences, _by_name(terrains))


def _spoken(sentence: str) -> tuple[str, Sense] | None:
    """A key that a sentence explains: "A dash means that entry is forbidden", "99 indicates no entry"."""
    roles = roles_in(sentence)
    if "means" not in roles:
        return None
    before, said = roles[: roles.index("means")], set(roles[roles.index("means") :])
    code = re.search(r"(?<!\S)[\"'“(]?(0|-1?|[5-9]\d|\d{3,4}|X)[\"'”)]? (?:\w+ ){0,4}?[^\W\d]", sentence)
    key = "-" if "dash_name" in before else code[1] if code and len(before) < 8 else None
    if key and "not_applicable" in said:
        return key, Sense("not_applicable")
    barred = "prohibited" in said or ({"negation", "move"} <= said and not said & {"cost", "effect"})
    if key is None or barred == ("no_effect" in said):
        return None
    return key, Sense("prohibited" if barred else "no_effect")


def _subjects(sentence: str) -> Iterator[tuple[str, Sense]]:
    """Keys that open a clause: "A takes all movement and N cannot be entered", "PR prohibited"."""
    for clause in re.split(r"[;,.] | and ", sentence.lstrip(";#/ ")):
        if found := _SUBJECT.fullmatch(clause):
            # The A of "A river stops all movement" is no key.
            first = "".join(roles_in(found["rest"])[:1])
            says = first in ("cost", "negation", *_KINDS) or found["rest"].startswith("is ")
            if says and (sense := _sense_of(found["rest"])).role in (*_KINDS, "share"):
                yield found["key"], sense


def _key_sense(key: str, meaning: str) -> Sense | None:
    """None for a number that only opens a footnote."""
    sense = _sense_of(meaning)
    both_ways = sense.role == "mark" and {"left", "right"} <= set(roles_in(meaning))
    if key in ("L", "R") and (both_ways or sense.role == "column"):
        return Sense("left" if key == "L" else "right")
    if key.lstrip("-").isdigit():
        return sense if _SENTINEL.fullmatch(key) and sense.role in (*_KINDS, "halt", "share") else None
    return Sense("term") if sense.role == "mark" and len(key) > 2 and key[0].isalpha() else sense


def _by_name(terrains: tuple[str, ...]) -> dict[str, str]:
    """A name answers without its parenthesis too; where several then answer, it is only the printed words."""
    short: dict[str, str] = {}
    for name in dict.fromkeys(terrains):
        short[fold(bare(name))] = bare(name) if fold(bare(name)) in short else name
    return short | {fold(name): name for name in terrains}
