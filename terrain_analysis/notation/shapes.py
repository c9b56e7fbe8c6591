"""Quick questions that the layout reader asks about a text before it knows which column it is in."""

import re
from functools import lru_cache

from terrain_analysis.notation.damaged import damage
from terrain_analysis.notation.grammar import parse, raise_marks, split_keys, tidy
from terrain_analysis.notation.legend import Legend
from terrain_analysis.notation.tags import HEADS, JOINTS, MEASURES, Tokens, has, tag

_LONGEST_VALUE = 40
_SHORTHAND = HEADS | JOINTS | MEASURES | {"mark", "stop", "break", "allowance", "halt"}
_ROUND_A_FIGURE = _SHORTHAND | {"attacker", "defender", "filler", "unit", "colon", "except", "speed", "add"}
_MARK = re.compile(
    r"\^\{[^{}]*\}|\*+|[†‡§¶♦◆☉©■●▲#@]+(?!\w)|(?<!\w)\((?:[a-z](?:, ?[a-z])*)\)|\[(?:\w|\d\d)(?:, ?\w)*\]"
    r"|\((?P<key>\d\d?|[A-Za-z])\)"
)


@lru_cache(maxsize=8192)
def is_value(text: str, legend: Legend) -> bool:
    """Whether a cell is short chart notation (a figure, P, NE, 2d, 1L), and no name, heading or sentence."""
    text = tidy(text) if len(text) <= 4 * _LONGEST_VALUE else ""
    if not text or len(text) > _LONGEST_VALUE:
        return False
    if damage(text, "movement"):
        return True
    parsed = parse(text) or ()
    if len(parsed) == 1 and parsed[0].role == "word" and text in legend.senses:
        return legend.senses[text].role in HEADS | {"mark", "halt"}
    return any(_is_shorthand(tag(parsed, text, table, legend)) for table in ("movement", "combat"))


def _is_shorthand(tokens: Tokens) -> bool:
    flat = [inner for token in tokens for inner in (token.inner if has(token.inner, *HEADS) else [token])]
    roles = {token.role for token in flat} - {"group"}
    figure = any(
        token.role == "factor" or (token.role == "number" and not token.text.isalpha()) for token in flat
    )
    if has(tokens[:1], "word") and tokens[0].text.isupper() and has(tokens[1:2], "colon"):
        roles.discard("word")
    if has(tokens[:1], "filler"):
        return False
    return bool(roles & (HEADS | {"halt"})) and roles <= (_ROUND_A_FIGURE if figure else _SHORTHAND)


def split_stack(text: str, count: int, legend: Legend) -> list[str] | None:
    """The cell of each of ``count`` sub-rows, from "3 P" or "+1 (b) +2 (b)"; None if it does not split so."""
    text = tidy(text)
    lines = text.split("\n")
    if len(lines) == count and (count == 1 or all(is_value(line, legend) for line in lines)):
        return lines
    # Two spaces keep "1 1/2" from being one and a half, for when that reading gives too few cells.
    for spelling in (text, re.sub(r"(?<=\d) (?=\d/\d|[¼-¾⅐-⅞])", "  ", text)):
        tokens = tag(parse(spelling) or (), spelling, "movement", legend)
        if not all(token.role in _SHORTHAND | {"group"} for token in tokens):
            continue
        heads = [n for n, token in enumerate(tokens) if token.role in HEADS]
        starts = [n for n in heads if not n or tokens[n - 1].role not in JOINTS]
        if len(starts) != count and len(heads) == count and spelling.count(" / ") == count - 1:
            return spelling.split(" / ")
        if len(starts) == count:
            cuts = [0, *(tokens[n].start for n in starts[1:]), len(spelling)]
            return [spelling[cuts[n] : cuts[n + 1]].strip() for n in range(count)]
    # "Prohibited Attacker halved" parts at its capital.
    halves = [
        [text[: gap.start()], text[gap.end() :]] for gap in re.finditer(r"(?<=[a-z]) (?=[A-Z][a-z])", text)
    ]
    pairs = [pair for pair in halves if all(is_value(half, legend) for half in pair)]
    return pairs[0] if count == 2 and len(pairs) == 1 else None


def split_marks(name: str, legend: Legend) -> tuple[str, tuple[str, ...]]:
    """A name or heading without its footnote marks, and the marks."""
    marks: list[str] = []

    def take(found: re.Match[str]) -> str:
        if found["key"] and found["key"] not in legend.footnotes:
            return found[0]
        marks.extend(split_keys(found[0]))
        return ""

    plain = " ".join(_MARK.sub(take, raise_marks(name)).split())
    return (plain, tuple(dict.fromkeys(marks))) if plain else (" ".join(name.split()), ())
