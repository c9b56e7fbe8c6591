"""From a sentence to tokens, and patterns over their roles."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import count
from typing import Any, NamedTuple

from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.vocabulary import vocabulary

Words = tuple[str, ...]


class Token(NamedTuple):
    role: str
    text: str = ""
    value: Any = None


Senses = Mapping[Words, Sequence[Token]]
"""What each phrase may be, the likeliest first."""

_NUMBER = r"(?:\d{1,3}[ -])?\d[/⁄][1-9]\d?(?![\d/])|\d{1,3}(?:\.\d{1,2})?(?![\d.]?\d)|\.\d{1,2}"
_PIECE = re.compile(
    rf"(?P<shifted>\d ?[LR]\b|\b[LR]\d\b)"
    rf"|(?P<factor>(?:\b[xX]|×) ?(?:{_NUMBER})|(?:{_NUMBER})(?:[xX]\b| ?×))"
    rf"|(?P<signed>(?:\+ ?|(?<![\w)])-)(?:{_NUMBER}))"
    rf"|(?P<n>{_NUMBER})"
    r"|(?P<word>[^\W\d_]+(?:'[^\W\d_]+)?|\d+|[&%])"
    r"|(?P<comma>[,()\[\]])|(?P<semi>;)|(?P<colon>[:=]| -+ )|(?P<or>/)"
    r"|(?P<other>[^\s.!*\"“”'‘-])"
)
_RULE_NUMBER = r"(?:§ ?)?[A-Z]?\d+(?:\.\d+)+[a-z]?"
_CITATION = re.compile(
    rf"[(\[](?:(?:see|cf\.?|per) )?(?:(?:rules?|cases?|section) "
    rf"(?:{_RULE_NUMBER}|\d+)|{_RULE_NUMBER}(?<!\D[0-3]\.5))[)\]]"
    r"|\(turns? [\d, -]+\)|(?:(?<=one )|(?<=two )|(?<=three )|(?<=four ))\(\d\)"
    rf"|[(\[]see [^()\[\]]{{1,14}}\d[a-z]?[)\]]|[,;] see (?:rules? |cases? )?{_RULE_NUMBER}(?=\.?$)",
    re.IGNORECASE,
)
_PLAIN = str.maketrans({"−": "-", "–": "-", "—": " - ", "‑": "-", "’": "'"})
_ENDINGS = (
    ("ies", "y"),
    ("shes", "sh"),
    ("ches", "ch"),
    ("xes", "x"),
    ("sses", "ss"),
    ("ss", "ss"),
    ("s", ""),
)
_SHORTEST_PLURAL = 4
_LONGEST_PHRASE = 7


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """The word folded and without a final -s, so that plurals and verbs need one entry each."""
    word = fold(word).replace(" ", "")
    if len(word) >= _SHORTEST_PLURAL:
        for plural, singular in _ENDINGS:
            if word.endswith(plural):
                return word.removesuffix(plural) + singular
    return word


@lru_cache(maxsize=16384)
def stems(phrase: str) -> Words:
    return tuple(map(stem, re.findall(r"[^\W_]+(?:'[^\W_]+)?|[&%/]", phrase)))


@cache
def words_in(*path: str) -> dict[str, list[str]]:
    """A table of sentences.toml, each value as a list."""
    table = vocabulary("sentences")
    for name in path:
        table = table[name]
    return {key: listed(" ".join(text.split())) for key, text in table.items() if isinstance(text, str)}


@cache
def function_words() -> Senses:
    senses: dict[Words, list[Token]] = {}
    entries = [(Token(role), words) for role, words in words_in("roles").items()]
    for table, role in (("numbers", "n"), ("factors", "factor")):
        entries += [(Token(role, "", Fraction(n)), words) for n, words in words_in(table).items()]
    for token, words in entries:
        for word in words:
            senses.setdefault(stems(word), []).append(token)
    return senses


@cache
def _paraphrases() -> list[tuple[str, re.Pattern[str]]]:
    table = sorted(words_in("paraphrases").items(), key=lambda entry: -len(entry[0]))
    return [(said, re.compile(rf"\b(?:{'|'.join(words)})\b", re.IGNORECASE)) for said, words in table]


def tagged(sentence: str, *lexicons: Senses) -> list[list[Token]]:
    """The senses of each word or phrase, in the order of the lexicons. An unknown one has the role "word"."""
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", sentence)
    text = _CITATION.sub("", unicodedata.normalize("NFKC", spaced).translate(_PLAIN))
    text = re.sub(r"\+(?=\d ?[LR]\b)", "additional ", text)
    text = re.sub(r"(?<=\b\d),(?=5\b)", ".", text)
    for said, wordings in _paraphrases():
        text = wordings.sub(said, text)
    pieces = [(match.lastgroup or "", match[0]) for match in _PIECE.finditer(text)]
    keys = [stem(piece) if kind == "word" else piece for kind, piece in pieces]
    found, at = [], 0
    while at < len(pieces):
        for end in range(min(len(pieces), at + _LONGEST_PHRASE), at, -1):
            phrase = tuple(keys[at:end])
            if senses := [sense for lexicon in lexicons for sense in lexicon.get(phrase, ())]:
                break
        if not senses or (end == at + 1 and pieces[at][0] != "word"):
            end, senses = at + 1, [_by_shape(*pieces[at])]
        said = " ".join(piece for _, piece in pieces[at:end])
        by_role = {sense.role: sense._replace(text=said) for sense in reversed(senses)}
        if senses[0].role != "skip":
            found.append([by_role[role] for role in dict.fromkeys(sense.role for sense in senses)])
        at = end
    return found


def _by_shape(kind: str, text: str) -> Token:
    if kind in ("n", "signed", "factor", "shifted"):
        digits = text.strip("+-xX×LR ")
        if kind != "factor" and re.fullmatch("[2-9]/.*", digits):
            return Token("word")  # 3/4 may be one figure for each column.
        digits = digits.replace("⁄", "/")
        size = sum(map(Fraction, re.split("[ -]", digits)), Fraction(0))
        return Token(kind, text, -size if text[0] == "-" or "L" in text else size)
    return Token("word" if kind == "other" else kind)


_LETTERS: defaultdict[str, str] = defaultdict(map(chr, count(0xE000)).__next__)
"""A character for each role, from the private use area."""


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """A pattern is a regular expression whose words are roles. Each role becomes one character."""
    return re.compile(re.sub(r"(?<![<\w])[a-z_]+", lambda m: _LETTERS[m[0]], pattern).replace(" ", ""))


def _spelt(tokens: Sequence[Token]) -> str:
    return "".join([_LETTERS[token.role] for token in tokens])


def is_all(pattern: str, tokens: Sequence[Token]) -> bool:
    return _compiled(pattern).fullmatch(_spelt(tokens)) is not None


def has(pattern: str, tokens: Sequence[Token]) -> bool:
    return _compiled(pattern).search(_spelt(tokens)) is not None


def spans(pattern: str, tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Where the pattern matches: its group "it" if that took part, else the whole match."""
    matches = _compiled(pattern).finditer(_spelt(tokens))
    return (match.span("it" if match.groupdict().get("it") else 0) for match in matches)


def rewrite(
    tokens: list[Token], pattern: str, make: Callable[[list[Token]], Token] | str | None
) -> list[Token]:
    """Replace each match by one token, or by none, and give the tokens that were there."""
    gone: list[Token] = []
    for start, end in reversed(list(spans(pattern, tokens))):
        old = tokens[start:end]
        gone[:0] = old
        if isinstance(make, str):
            value = next((token.value for token in old if token.value is not None), None)
            tokens[start:end] = [Token(make, " ".join(token.text for token in old), value)]
        else:
            tokens[start:end] = [make(old)] if make else []
    return gone


def value_of(tokens: Sequence[Token], *roles: str) -> Any:
    return next((token.value for token in tokens if token.role in roles), None)
