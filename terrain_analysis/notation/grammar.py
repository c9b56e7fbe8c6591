"""The one grammar of a cell: its figures, marks, brackets, words and joints, whatever they mean."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, LarkError, Tree
from lark import Token as Terminal

LONGEST_CELL = 2000
DEEPEST_BRACKET = 4

_GRAMMAR = r"""
start: _item*
_item: amount | factor | divisor | round | square | MARK | WORD | LEFT | RIGHT
     | STOP | BREAK | COMMA | COLON | SLASH | AND | DASH

amount: SIGN? _number PERCENT?
factor: TIMES (_number | RATIO) | SIGN? _number TIMES_AFTER
divisor: DIVIDE _number
_number: MIXED | FRACTION | DECIMAL
round: OPEN_ROUND _item* CLOSE_ROUND
square: OPEN_SQUARE _item* CLOSE_SQUARE

// Only a proper fraction in lowest terms is one: 2/4, 3/1 and 2/3/4 are alternatives.
_PROPER: /(1\/(10|[2-68])|2\/[35]|3\/[458]|5\/[68])(?![0-9]|[.,][0-9]|\/[0-9-])/
_GLYPH: /[¼-¾⅐-⅞]/
MIXED.6: /[0-9]{1,3}[ -]/ _PROPER | /[0-9]{1,3}[ -]?/ _GLYPH
FRACTION.5: /(?<![0-9]\/)/ _PROPER | _GLYPH
RATIO.5: /[0-9]\/[1-9](?![0-9\/])/
DECIMAL.3: /[0-9]+(\.[0-9]+|,[0-9]{1,2}(?![0-9]|,[0-9]))?|((?<![\w.)])|(?<=[xX]))\.[0-9]+/
SIGN.4: /\+ ?(?=\.?[0-9¼-¾⅐-⅞])|-(?=\.?[0-9¼-¾⅐-⅞])|(?<![\w)] )(?<![\w)])- (?=[0-9¼-¾])/
TIMES.7: /([xX×]|(?<![^ ])\*(?=[0-9]\.[0-9])) ?(?=\.?[0-9¼-¾⅐-⅞])/
TIMES_AFTER.6: /[xX×](?:(?=[CD]?OT\b)|(?![^\W\d_]))(?<=[0-9¼-¾].)|×/
DIVIDE.4: /(÷ ?|(?<![^ ])\/(?=[234]$)(?<![0-9] \/))/
PERCENT.4: "%"

// A rule number, odds, a range, an ordinal and dice are words, although they hold figures.
WORD.4: /[0-9]+(\.[0-9]+){2,}\w* | §+[ ]?[0-9][\w.]* | [0-9]+[:-][0-9]+ | [0-9]+(st|nd|rd|th)\b
    | [0-9]+(,000)+
    | [0-9]?[dD](6|10|20)\b | [nN][\/.][aAeE]\b | [oO][\/.][tT]\b | [A-Za-z]{1,8}(?=x\.?[0-9¼-¾⅐-⅞])
    | [^\W\d_¼-¾⅐-⅞]+('[^\W\d_]+)? | ["″?<>~±]/x
MARK.2: /\^\{[^{}]*\}|\*+|[^\w\s()\[\]\/,;:=.&+|!%'-]/
LEFT.5: /[←⇐⬅◄◀⇦]|<-|<(?=[0-9]$)/
RIGHT.5: /[→⇒➡►▶⇨]|->/
STOP.3: /[;|!•]|\.(?![0-9])/
BREAK.3: /\n/
COMMA.3: ","
COLON.3: /[:=]/
SLASH.3: "/"
AND.3: /[&+]/
DASH: /-+/
OPEN_ROUND: "("
CLOSE_ROUND: ")"
OPEN_SQUARE: "["
CLOSE_SQUARE: "]"
_SPACE.1: /[ _']|(?<=[^\W\d_])-(?=[^\W\d_])|\.(?=[0-9])/
%ignore _SPACE
"""

_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_SMALL_FRACTION = re.compile(rf"(?:([{_RAISED}]+)|\^\{{(\d+)\}})[⁄/]([{_LOWERED}]+)|\^\{{(\d+)\}}⁄(\d+)")
_SUPERSCRIPT = re.compile(rf"[{_RAISED}ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿ]+(?:[,˒][{_RAISED}]+)*|\[\^\w+\]|\^\w\b")
_PLAIN = str.maketrans(
    dict.fromkeys("−–—‑‐‒―－", "-")
    | dict.fromkeys("\t\u00a0\u2009\u202f\u2007", " ")
    | dict.fromkeys("\u200b\u00ad\ufeff\ufe0f`\r")
    | {chr(ord(letter) + 0xFEE0): letter for letter in "0123456789./%()"}
    | {"⁄": "/", "∕": "/", "’": "'", "＋": "+", "：": ":", "✕": "×", "∗": "*"}
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


class Token(NamedTuple):
    """A piece of a cell. The grammar gives it a first role, and the legend and vocabulary a closer one."""

    role: str
    text: str
    start: int
    end: int
    value: float | None = None
    signed: bool = False
    percent: bool = False
    inner: tuple["Token", ...] = ()
    target: str | None = None
    mark: str | None = None
    """The legend's key, where a symbol gives the kind and is a mark as well."""


@lru_cache(maxsize=8192)
def tidy(text: str) -> str:
    """The text with one spelling for minus signs, fractions, spaces and superscripts (``^{1}``)."""
    text = _SMALL_FRACTION.sub(lambda m: " " + "/".join(_lowered(g) for g in m.groups() if g), text)
    # A wiki's one and a half loses the small print that parts it.
    text = re.sub(r"(?<=\d)\+?(?=[1-3]⁄[2-4](?!\d))", " ", text)
    text = re.sub(r"(?:±|\+/-) ?(?=0(?![\d.,]))", "+", raise_marks(text))
    text = re.sub(r"(?<![\^a-z}])\{([^{}]{1,20})\}", r"[\1]", text)
    lines = _CONTROL.sub("", unicodedata.normalize("NFC", text).translate(_PLAIN)).split("\n")
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def raise_marks(text: str) -> str:
    return _SUPERSCRIPT.sub(lambda m: "^{" + _lowered(m[0].strip("[^]").replace("˒", ",")) + "}", text)


def split_keys(mark: str) -> list[str]:
    """The keys in one printed mark: ``(g, h)`` has g and h."""
    return re.findall(r"[^\s,^{}()\[\]]+", mark)


def _lowered(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


@lru_cache(maxsize=8192)
def parse(text: str) -> tuple[Token, ...] | None:
    """The tokens of a tidy text, or None if it is overlong or its brackets do not close."""
    if len(text) > LONGEST_CELL:
        return None
    try:
        return tuple(_tokens(_parser().parse(text), text, 0))
    except (LarkError, ValueError):
        return None


def _tokens(tree: Tree[Terminal], text: str, depth: int) -> Iterator[Token]:
    if depth > DEEPEST_BRACKET:
        raise ValueError("too many brackets")
    for child in tree.children[1:-1] if depth else tree.children:
        if isinstance(child, Terminal):
            yield Token(child.type.lower(), str(child), child.start_pos or 0, child.end_pos or 0)
            continue
        parts = [part for part in child.children if isinstance(part, Terminal)]
        start, end = parts[0].start_pos or 0, parts[-1].end_pos or 0
        if child.data in ("round", "square"):
            yield Token("group", text[start:end], start, end, inner=tuple(_tokens(child, text, depth + 1)))
            continue
        types = {part.type: str(part) for part in parts}
        size = _size(next(types[t] for t in ("MIXED", "FRACTION", "RATIO", "DECIMAL") if t in types))
        if child.data == "divisor" and not size:
            raise ValueError("division by zero")
        value = 1 / size if child.data == "divisor" else -size if "-" in types.get("SIGN", "") else size
        role = "number" if child.data == "amount" else "factor"
        yield Token(role, text[start:end], start, end, value + 0.0, "SIGN" in types, "PERCENT" in types)


def _size(figure: str) -> float:
    if len(figure) > 20:
        raise ValueError("too many digits")
    if unicodedata.category(figure[-1]) == "No":
        return float(figure[:-1].strip(" -") or 0) + unicodedata.numeric(figure[-1])
    if "/" not in figure:
        return float(figure.replace(",", "."))
    *whole, top, bottom = re.split(r"[ /-]", figure)
    return sum(map(int, whole)) + int(top) / int(bottom)
