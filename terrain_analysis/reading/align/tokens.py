"""Lines of flattened text as words, each with what it looks like and what it costs to cut before it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.names import fold
from terrain_analysis.notation import Legend, phrase_at, roles_in, split_note
from terrain_analysis.reading.propose.weights import GAP_COSTS
from terrain_analysis.reading.tables.shapes import look, role_named
from terrain_analysis.reading.tables.table import share
from terrain_analysis.reading.tables.words import cell_is, heading, is_corner, is_terrain

_FIGURE = re.compile(r"[-+−–×x±*\[]{0,2} ?[.]?[\d½⅓⅔¼¾]|[A-Z]{1,4}[x×+(]\d|[LR]\d")
_WORD = re.compile(r"(?:[+x×]|[-−–](?= \S+ (?:DRM|[Cc]ol))) [\d½⅓¼]\S*|\S+")
_MARK = re.compile(r"[*†‡]+|\^\{.*\}|[(\[]\w[)\]]|[¹²³⁴-⁹]+")
_RULE_NUMBER = re.compile(r"(?:[4-9]|\d\d)\.(?![05]$|[27]5)\d\d?\.?|\d\d?\.\d\.")
_NUMBERING = re.compile(r"\d\d?[.)]")
_RUN_TOGETHER = re.compile(r"(?<!\S)\dP{2,}(?!\S)")
_PAGE_EDGE = re.compile(
    r"(?:\d+ )?(?:©|\(c\) \d{4}|copyright).{0,80}"
    r"|page \d+(?: of \d+)?|[^.]{0,50}\b(?:rules|rulebook)\b[^.]{0,12} \d\d+",
    re.IGNORECASE,
)
_KINDS = {
    **dict.fromkeys(("prohibited", "no_effect", "other_terrain", "not_applicable", "na", "halt"), "symbol"),
    **dict.fromkeys(("cross", "all", "share"), "symbol"),
    **dict.fromkeys(("points", "drm", "column", "left", "right", "percent", "hexes", "allowance"), "measure"),
    **dict.fromkeys(("if", "except", "against", "as", "and", "or", "see", "add", "subtract"), "link"),
    **dict.fromkeys(("filler", "across", "negation", "verb", "divided", "grade"), "link"),
    "factor": "factor",
    "unit": "unit",
}
VALUES = ("figure", "symbol", "answer")


class Token(NamedTuple):
    text: str
    kind: str
    """figure, symbol, answer, factor, measure, unit, link, mark, rule or word."""
    shape: str
    """As shapes.look gives it."""
    says: str | None
    is_terrain: bool
    lower: bool
    """It begins with a small letter."""


@lru_cache(maxsize=16384)
def _token(text: str, legend: Legend) -> Token:
    bare, seen = text.rstrip(".,;:") or text, look(text.rstrip(",;:") or text, legend)
    roles = roles_in(bare)
    role = legend.senses[bare].role if bare in legend.senses else roles[0] if len(roles) == 1 else ""
    if _MARK.fullmatch(bare):
        kind = "mark"
    elif _RULE_NUMBER.fullmatch(text):
        kind = "rule"
    elif _FIGURE.match(text):
        kind = "figure"
    elif bare in ("+", "x", "×", "&", "/", "="):
        kind = "link"
    elif seen.shape == "answer":
        kind = "answer"
    elif bare in ("additional", "extra", "more"):
        kind = "measure"
    elif role == "filler" and len(bare) > 2 and "connector" not in heading(bare).tags:
        kind = "word"
    elif role in _KINDS and not (len(bare) == 1 and _KINDS[role] == "link" and bare.isupper()):
        kind = _KINDS[role]
    else:
        kind = "symbol" if seen.is_value and not (role == "number" or is_terrain(bare)) else "word"
    says = "combat" if seen.shape == "shift" else role_named(roles)
    return Token(text, kind, seen.shape, says, kind not in VALUES and is_terrain(bare), text[0].islower())


@dataclass(frozen=True)
class Line:
    cell: Cell
    tokens: tuple[Token, ...]
    ruled: frozenset[int]
    """The tokens that a bar or a tab stands before."""
    is_note: bool
    """It is a footnote, a line of the legend or the edge of a page."""

    @cached_property
    def values(self) -> int:
        return sum(token.kind in VALUES for token in self.tokens)

    @cached_property
    def is_named(self) -> bool:
        """Whether it begins with the name of a terrain."""
        return any(token.is_terrain and not token.lower for token in self.tokens[:3])


def _phrases(text: str) -> Iterator[str]:
    """The words, with a phrase of the notation such as "No effect" kept whole."""
    words = _WORD.findall(text)
    folded = [fold(word) if word[0].isalpha() else word for word in words]
    at = 0
    while at < len(words):
        end = phrase_at(folded, at)[1]
        whole = all(word[-1].isalpha() for word in words[at : end - 1]) and not any(
            map(str.isdigit, words[at])
        )
        end = end if whole else at + 1
        yield " ".join(words[at:end])
        at = end


def line_of(cell: Cell, legend: Legend) -> Line:
    text = _RUN_TOGETHER.sub(
        lambda found: " ".join(found[0]), re.sub(r"\.{3,}|(?<!\S)\^(?!\S)", "|", cell.text)
    )
    tokens: list[Token] = []
    ruled = set()
    for part in text.split("|"):
        ruled.add(len(tokens))
        tokens += [_token(phrase, legend) for phrase in _phrases(part)]
    if len(cell.text) == 1 and cell.text in "abcdefgh":
        tokens[0] = tokens[0]._replace(kind="mark")
    if is_corner(cell.text) and len(tokens) == 1 and not heading(cell.text).role:
        # "Hex terrain" alone on a line is a label, and no cost.
        tokens[0] = tokens[0]._replace(kind="word")
    if len(tokens) > 1 and _NUMBERING.fullmatch(tokens[0].text) and any(t.is_terrain for t in tokens[1:3]):
        tokens[0] = tokens[0]._replace(kind="rule")
    kind, key, _ = (split_note(cell.text) or [("text", None, "")])[0]
    # A numbered row, or "Att: x2", may look like a note.
    named = any(token.is_terrain for token in tokens[:3]) and (
        sum(t.kind in VALUES for t in tokens) * 4 > len(tokens) or len(tokens) < 4
    )
    defines = kind == "footnote" or (kind == "legend" and not heading(key or "").known)
    return Line(
        cell,
        tuple(tokens),
        frozenset(ruled),
        (defines and not named and len(tokens) > 1) or bool(_PAGE_EDGE.fullmatch(cell.text)),
    )


def has_cell_per_line(lines: Sequence[Line]) -> bool:
    """Whether each cell is on a line of its own, and not each row."""
    cells = rows = 0
    for line in (line for line in lines if not line.is_note):
        kinds = [token.kind in VALUES for token in line.tokens]
        run = any(a and b for a, b in pairwise(kinds))
        named = line.is_named and (not kinds[0] or line.values > 2)
        if (run and (line.values > 2 or all(kinds) or named)) or (named and line.values):
            rows += 1
        elif kinds[0] or (named and len(kinds) < 4):
            cells += 1
    return cells > 2 * rows


def _gap_before_value(before: Token, after: Token, legend: Legend) -> str:
    if before.text.isdigit() and re.match(r"1/[234]|[½⅓¼]", after.text):
        return "mixed number"
    if before.shape == "other_terrain" and " " in after.text and after.kind == "figure":
        return "mixed number"
    if after.text in legend.footnotes and before.kind in VALUES:
        return "before a footnote key" if before.kind == "figure" else "footnote key after a word"
    if before.kind in (*VALUES, "mark", "factor") or (
        before.kind == "measure" and not before.text.casefold().startswith("shift")
    ):
        return "small word after a value" if after.lower and len(after.text) > 4 else "between values"
    return "figure after a word" if after.kind == "figure" or after.lower else "symbol after a word"


def _gap(before: Token, after: Token, depth: int, legend: Legend) -> str:
    """The key in GAP_COSTS for the place between two words."""
    ends, kind = before.text[-1], after.kind
    hyphenated = ends == "-" and len(before.text) > 2 and after.lower
    if depth > 0 or hyphenated or kind == "mark" or after.text[0] in "/&":
        return "inside brackets"
    if (
        len(after.text) == 1
        and before.kind in VALUES
        and (after.text in "abcdefgh" or (kind not in VALUES and after.text.isalpha()))
    ):
        return "before a small word"
    if after.text[0] in "([" and not (kind == "figure" and after.shape == "factor"):
        return "before an aside"
    # A capital No, or Light, may be a whole cell when a value follows it.
    whole = kind in VALUES and before.text.istitle() and before.text not in ("See", "Add", "Subtract", "As")
    if ends in ",;:/&" or (before.kind == "link" and not whole):
        return "after a link"
    if kind in VALUES:
        return _gap_before_value(before, after, legend)
    if (
        kind == "measure"
        and before.kind in ("figure", "symbol", "measure", "factor")
        and after.text != "Shift"
    ):
        return "before a measure"
    if after.lower:
        return "before a small word"
    if kind == "link" and not after.text.isalpha():
        return "before a sign"
    if ends == "." and before.kind != "unit":
        return "after a sentence"
    if before.kind in (*VALUES, "mark", "measure", "factor"):
        return "unit after a figure" if kind == "unit" else "capital after a value"
    return "between capitals" if not before.lower else "capital after a word"


class Gap(NamedTuple):
    """What it costs to treat the place before a word in each way."""

    join: float
    join_in_name: float
    cut: float
    new_row: float
    starts_line: bool = False
    like_a_row: float = 0
    """What it adds to any reading but that a name begins here."""
    is_footnote_key: bool = False


def _by_words(before: Token | None, after: Token, depth: int, legend: Legend) -> Gap:
    name = _gap(before, after, depth, legend) if before else "between values"
    join, cut = GAP_COSTS[name]
    in_name = 0.0
    if after.kind == "rule" and name != "between values":
        cut += GAP_COSTS["before a measure"][1]
    elif (after.kind in VALUES or after.text == "See") and not (before and cell_is(before.text, "numbered")):
        in_name = GAP_COSTS["value in a name"][0]
    elif name == "capital after a word" and not after.is_terrain:
        in_name = join
    return Gap(join, in_name, cut, cut, is_footnote_key="footnote key" in name)


def _at_line_break(gap: Gap, line: Line, before: Token | None, *, cell_per_line: bool) -> Gap:
    first = line.tokens[0]
    join, cut = GAP_COSTS["line break between cells" if cell_per_line else "line break in a row"]
    if gap.cut >= GAP_COSTS["before a small word"][1] or gap.is_footnote_key:
        join = GAP_COSTS["wrapped line"][0]
    named = first.kind == "word" and line.is_named and not cell_is(line.cell.text, "sights")
    signs = [
        named,
        named and line.values and not cell_per_line,
        line.values > 2 and first.kind != "unit" and len(first.text) > 4,
    ]
    like_a_row = GAP_COSTS["line that is a row"][0] * share(signs) * first.text[0].isupper()
    in_name = gap.join_in_name + join / 2 + like_a_row * (before is not None and before.kind in VALUES)
    own = gap.cut / 3 if cell_per_line else gap.cut
    return Gap(gap.join + join + like_a_row, in_name, own + cut, own / 2, True, like_a_row)


def gaps(lines: Sequence[Line], legend: Legend, *, cell_per_line: bool) -> list[Gap]:
    """One for each token of the lines, and one for their end."""
    found: list[Gap] = []
    before, depth = None, 0
    for line in lines:
        holds_rows = len(lines) < 4 and line.values > 2 and sum(t.is_terrain for t in line.tokens) > 2
        # A bracket that was never closed must not swallow the next row.
        depth *= line.tokens[0].text[0].isalnum() and not line.is_named
        for at, token in enumerate(line.tokens):
            gap = _by_words(before, token, depth, legend)
            if at == 0:
                found.append(_at_line_break(gap, line, before, cell_per_line=cell_per_line))
            elif at in line.ruled:
                join, new_row = GAP_COSTS["bar"]
                found.append(Gap(join, join, 0, new_row))
            elif cell_per_line or len(line.ruled) > 1:
                join, cut = GAP_COSTS["inside a cell's line"]
                found.append(Gap(min(gap.join, join), gap.join_in_name / 3, gap.cut + cut, gap.cut + cut))
            else:
                found.append(Gap(*gap[:3], gap.cut + GAP_COSTS["row inside a line"][1] * (not holds_rows)))
            depth = max(0, depth + sum(map(token.text.count, "([")) - sum(map(token.text.count, ")]")))
            before = token
    return [*found, Gap(0, 0, 0, 0, starts_line=True)]
