"""Gives each token of a cell its role: by the legend, then by the vocabulary, then by its neighbours."""

import re
from collections.abc import Iterator, Sequence

from terrain_analysis.model.names import fold
from terrain_analysis.model.vocabulary import unit_classes
from terrain_analysis.notation.grammar import Token, split_keys
from terrain_analysis.notation.legend import Legend
from terrain_analysis.notation.words import Sense, ground_of, phrase_at, vocabulary

Tokens = Sequence[Token]

FIGURES = frozenset({"number", "factor", "share"})
SYMBOLS = frozenset(
    {"prohibited", "no_effect", "other_terrain", "not_applicable", "na", "cross", "same_as", "sign"}
)
HEADS = FIGURES | SYMBOLS
"""The roles that say what a clause does. All the others say to whom, when or in what measure."""
MEASURES = frozenset({"points", "drm", "column", "strength", "dice", "hexes", "left", "right", "percent"})
JOINTS = frozenset({"comma", "slash", "and", "or"})
STOPS = frozenset({"stop", "break", "colon"})

_FOOTNOTE_KEYS = re.compile(r"[a-z](?: ?, ?[a-z])*")
_GLYPHS = dict.fromkeys("✗✘✖❌⛔🚫∞Ø∅⊘×", "cross")
_EDGE = Token("stop", "", 0, 0)


def has(tokens: Tokens, *roles: str) -> bool:
    return any(token.role in roles for token in tokens)


def printed(tokens: Tokens, text: str) -> str:
    """The words of the cell from the first of these tokens to the last."""
    return " ".join(text[tokens[0].start : tokens[-1].end].split()) if tokens else ""


def marks_of(tokens: Tokens) -> tuple[str, ...]:
    marks: list[str] = []
    for token in tokens:
        if token.mark:
            marks.append(token.mark)
        elif token.role == "mark":
            marks += split_keys(token.text)
    return tuple(dict.fromkeys(marks))


def tag(tokens: Tokens, text: str, table: str, legend: Legend) -> list[Token]:
    tagged = list(_by_word(tokens, text, table, legend))
    for n, token in enumerate(tagged):
        before = tagged[n - 1] if n else _EDGE
        after = tagged[n + 1] if n + 1 < len(tagged) else _EDGE
        if token.role == "ground" and _names_troops(token, before, after, text, table):
            tagged[n] = token._replace(role="unit")
        elif token.text not in legend.senses or token.role in ("dash", "all"):
            changed = _by_letter(token, before, after, table)
            tagged[n] = changed or _by_place(token, before, after, table)
    return _disarm(_join_names([token for token in tagged if token.role != "skip"], text))


def _by_word(tokens: Tokens, text: str, table: str, legend: Legend) -> Iterator[Token]:
    words = [fold(token.text) if token.role == "word" else "\0" for token in tokens]
    at = 0
    while at < len(tokens):
        token = tokens[at]
        sense, after = phrase_at(words, at) if token.role == "word" else (None, at + 1)
        own = legend.sense(token.text) if after == at + 1 and token.role != "group" else None
        if own and table == "combat" and token.role in ("number", "dash") and own.role != "no_effect":
            # "0 = impassable" is a code of the movement columns; a modifier of 0 is still 0.
            own = None
        if token.role == "group":
            yield _group(token, text, table, legend)
        elif own and _legend_holds(token, own, sense, tokens[at + 1 : at + 2], alone=len(tokens) == 1):
            yield _defined(token, own)
        elif sense:
            end = tokens[after - 1].end
            yield Token(sense.role, text[token.start : end], token.start, end, sense.value)
        else:
            yield from _unlisted(token, legend)
        at = after


def _legend_holds(
    token: Token, own: Sense, built_in: Sense | None, following: Tokens, *, alone: bool
) -> bool:
    if token.role in ("number", "dash") and own.role not in ("mark", "term"):
        return True
    if token.role != "word":
        return alone and own.role != "mark"
    if built_in and own.role in ("mark", "term"):
        # A definition that was not understood does not unseat MP or Mtn, nor the "a" of a sentence.
        sentence = bool(following) and following[0].text.islower() and len(following[0].text) > 1
        return (built_in.role in SYMBOLS or len(token.text) == 1) and not sentence
    return True


def _defined(token: Token, sense: Sense) -> Token:
    role = {"term": "word", "halt": "mark" if len(token.text) < 3 and token.role == "word" else "halt"}
    kept = sense.role in ("share", "same_as") and len(token.text) < 3
    return token._replace(
        role=role.get(sense.role, sense.role),
        value=sense.value,
        target=sense.target,
        mark=token.text if kept else None,
    )


def _unlisted(token: Token, legend: Legend) -> Iterator[Token]:
    word, known = token.text, vocabulary()
    if token.role != "word":
        yield token._replace(role=_GLYPHS.get(word, token.role))
    elif fold(word) in known.months:
        yield token._replace(role="month")
    elif any(
        name in known.ground or name in legend.terrains for name in (fold(word), fold(word).removesuffix("s"))
    ):
        yield token._replace(role="ground")
    elif len(word) == 2 and word[0] in "LR" and word[1] in legend.footnotes:
        # A shift's direction and a footnote that was once raised: 2Ld.
        yield token._replace(text=word[0], end=token.start + 1)
        yield Token("mark", word[1], token.start + 1, token.end)
    else:
        # Keys that have run together, as NAP for NA P.
        for cut in range(1, len(word) if word.isupper() and len(word) < 5 else 0):
            first, second = legend.senses.get(word[:cut]), legend.senses.get(word[cut:])
            if first and second and second.role == "mark":
                yield _defined(token._replace(text=word[:cut], end=token.start + cut), first)
                yield Token("mark", word[cut:], token.start + cut, token.end)
                return
        yield token


def _group(token: Token, text: str, table: str, legend: Legend) -> Token:
    inside = token.text[1:-1].strip()
    if _FOOTNOTE_KEYS.fullmatch(inside) or token.text in legend.footnotes:
        return token._replace(role="filler" if inside == "s" else "mark", inner=())
    if re.fullmatch(r"[1-9]\d?\.(?!5$|25$|75$|33$|67$)\d+[a-z]?", inside):
        return token._replace(inner=(Token("see", inside, token.start + 1, token.end - 1),))
    return token._replace(inner=tuple(tag(token.inner, text, table, legend)))


def _by_letter(token: Token, before: Token, after: Token, table: str) -> Token | None:
    """A lone letter beside a figure is a direction, a side or a mark, whatever word it may also be."""
    if len(token.text) != 1 or not token.text.isalpha():
        return None
    letter, beside = token.text.upper(), "number" in (before.role, after.role) or before.role == "column"
    last = after.role in STOPS | JOINTS | {"mark", "group"}
    if after.role == "colon" and token.role == "word":
        return None
    if token.text == "x" and before.role == "number" and not last:
        return token._replace(role="times")
    if table == "combat":
        if (letter in "LRG" or token.text == "I") and beside:
            return token._replace(role="right" if letter == "R" else "left")
        if token.text in "AD" and (
            after.role in ("factor", "number") or (last and before.role in ("filler", "factor"))
        ):
            return token._replace(role="attacker" if letter == "A" else "defender")
    glued = before.role in HEADS and before.end == token.start
    if token.role == "word" or (
        token.role in ("filler", "cross", "or", "and")
        and (glued or last)
        and before is not _EDGE
        and before.role not in JOINTS
    ):
        return token._replace(role="mark")
    return None


def _by_place(token: Token, before: Token, after: Token, table: str) -> Token:
    """The words whose role depends on what stands beside them."""
    role, word = token.role, token.text.casefold()
    closed = after.role in STOPS | JOINTS | {"mark", "group"}
    spent = (closed and before.text not in ("for", "to")) or after.role in _AFTER_ALL or len(after.text) == 1
    if role == "all" and table == "movement" and spent and not word.endswith("ly"):
        return token._replace(role="share", value=1.0)
    if role == "weather" and after.text.casefold() in ("hex", "hexes", "hexside"):
        return token._replace(role="ground")
    if role == "stop" and word == "." and _abbreviates(before, after):
        return token._replace(role="skip")
    if role == "dash":
        return token._replace(role=_dash(before, after, closed=closed))
    if token.text.isalpha() and (other := _second_sense(word, before, after, table, closed=closed)):
        return token._replace(role=other)
    return token


def _names_troops(token: Token, before: Token, after: Token, text: str, table: str) -> bool:
    """Troops are called after the ground that they train for: "jungle units", "2 for Alpine"."""
    word = fold(token.text)
    opens = before.role in STOPS | JOINTS | HEADS | {"points", "except", "negation"}
    if not (opens or fold(before.text) in ("for", "non")) or ground_of(word) != {"slow"} or word[-1] == "s":
        return False
    if fold(after.text) in ("unit", "units", "troops") or after.role == "unit":
        return True
    # Beside another terrain, as in "Clear 1, Mountain 2", it is a terrain too.
    alone = not ground_of(fold(text).replace(word, ""))
    ends = after.role in STOPS | JOINTS | HEADS | {"mark", "only"}
    return table == "movement" and alone and ends and bool(unit_classes(word)) and text != token.text


def _dash(before: Token, after: Token, *, closed: bool) -> str:
    """A dash is a cell's whole sign, a loose minus, part of a span of months, or a pause."""
    if before.role in STOPS | {"slash"} and closed:
        return "sign"
    if after.role == "number" and before.role in ("attacker", "defender", "drm", "column"):
        return "subtract"
    return "skip" if before.role == "month" or (before.role in HEADS and after.role == "unit") else "colon"


def _second_sense(word: str, before: Token, after: Token, table: str, *, closed: bool) -> str | None:
    counted = before.role in ("number", "subtract", "add")
    listed = after.role in ("colon", "or", "comma", "slash") and before.role not in ("as", "filler")
    senses = {
        "at": ("filler", not (after.role == "factor" and before.role in STOPS | JOINTS)),
        "normal": ("filler", not closed and after.role not in ("cost", "move", "speed")),
        "level": ("column", counted and table == "combat"),
        "levels": ("column", counted and table == "combat"),
        "column": ("side", table == "movement" and before.text.casefold() == "in"),
        "die": ("dice", counted),
        "hex": ("hexes", before.role in ("number", "add")),
        "turn": ("allowance" if before.role == "all" else "other_measure", before.role in ("number", "all")),
        "turns": ("other_measure", before.role == "number"),
        "clear": ("weather", listed),
        "bog": ("ground", closed and before.text.casefold() in ("in", "into", "through")),
        "other": ("unit", closed or after.role in FIGURES),
        "los": ("filler", after.role in ("unit", "attacker", "defender", "points", "dice")),
        "keine": ("negation", not closed),
        "aucun": ("negation", not closed),
        "aucune": ("negation", not closed),
    }
    role, holds = senses.get(word, (None, False))
    return role if holds else None


_AFTER_ALL = ("points", "allowance", "if", "except", "against", "only", "see")


def _abbreviates(before: Token, after: Token) -> bool:
    if before.role in ("unit", "grade", "attacker", "defender", "against", "month", "aside", "except"):
        return len(before.text) <= 5
    return after.role in JOINTS or (after.text[:1].islower() and len(before.text) <= 5)


def _join_names(tokens: list[Token], text: str) -> list[Token]:
    """One token for Lt Inf, non-motorized, Mot/Art and Nov-Jun."""
    joined: list[Token] = []
    for token in tokens:
        while joined and (count := _belongs(joined, token)):
            start = joined[-count].start
            token = token._replace(text=text[start : token.end], start=start)
            del joined[-count:]
        joined.append(token)
    return joined


def _belongs(before: list[Token], token: Token) -> int:
    """How many of the tokens before are part of the same name."""
    last = before[-1]
    if token.role == "month":
        return int(last.role == "month" or last.text == "May")
    if token.role != "unit":
        return 0
    if last.role == "slash" and len(before) > 1 and before[-2].role == "unit":
        return 2 if before[-2].end + 1 == token.start else 0
    return int(last.role in ("grade", "unit") or last.text.casefold() == "non")


def _disarm(tokens: list[Token]) -> list[Token]:
    """Figures that are no effect: rule numbers, limits, and the numbers of a list."""
    cited, item = False, 1
    for n, token in enumerate(tokens):
        following = tokens[n + 1 : n + 3]
        if (
            token.text == str(item)
            and len(following) == 2
            and following[0].text == "."
            and (item > 1 or n == 0 or tokens[n - 1].role == "colon")
        ):
            tokens[n], item = token._replace(role="stop"), item + 1
        elif cited and token.role in ("number", "factor", "mark") and not token.signed:
            tokens[n] = token._replace(role="word")
        cited = token.role in ("see", "aside") or (
            cited and token.role not in ("stop", "comma", "break", "colon")
        )
    return tokens
