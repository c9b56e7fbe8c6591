"""Cuts a cell into clauses that each say one thing, and finds the labels that govern them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from terrain_analysis.notation.grammar import Token
from terrain_analysis.notation.tags import FIGURES, HEADS, JOINTS, MEASURES, Tokens, has

_NAMES = ("unit", "weather")
_SAYS = (*HEADS, "negation", "permit", "verb", "halt")
_LEADS_ON = ("filler", "if", "except", "against", "as", "negation", "grade", "side", "all", "only", *JOINTS)
_TRAILS = MEASURES | {"mark", "group"}


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    label: tuple[Token, ...] = ()
    """The words before a colon: "Mud or Snow", "Nov-Jun"."""
    joint: str = "stop"
    """What joins it to the clause before: stop, comma, slash, and, or, or "none"."""


def cut(tokens: Tokens) -> list[Clause]:
    clauses = []
    for label, run in _labelled(tokens):
        for sentence in _sentences(run):
            for joint, piece in _pieces(sentence):
                for n, (inner, part) in enumerate(_parts(piece)):
                    if part:
                        clauses.append(Clause(tuple(part), tuple(label), inner if n else joint))
    return clauses


def _labelled(tokens: Tokens) -> Iterator[tuple[Tokens, Tokens]]:
    """A label governs all up to the next one."""
    label: Tokens = ()
    run: list[Token] = []
    for token in tokens:
        start = _label_start(run) if token.role == "colon" else None
        if start is None:
            run.append(token._replace(role="stop") if token.role == "colon" else token)
            continue
        yield label, run[:start]
        label, run = run[start:], []
    yield label, run or label


def _label_start(run: Tokens) -> int | None:
    start = len(run)
    while (
        start and run[start - 1].role not in ("stop", "break", "comma") and run[start - 1].role not in HEADS
    ):
        start -= 1
    names = len(run)
    while (
        names and run[names - 1].role in (*_NAMES, *JOINTS) and run[names - 1].role in (run[-1].role, *JOINTS)
    ):
        names -= 1
    while names < len(run) and run[names].role in JOINTS:
        names += 1
    if start == len(run):
        return None
    if names < len(run) and (run[-1].role == "weather" or names <= start):
        return names - 1 if names and run[names - 1].role == "if" else names
    whole = start == 0 or run[start - 1].role in ("stop", "break", "comma")
    if (
        whole
        and len(run) - start <= 6
        and not has(run[start:], "as")
        and run[-1].role not in ("month", "see")
    ):
        return start
    return len(run) - 1 if run[-1].text[0].isupper() else None


def _sentences(tokens: Tokens) -> Iterator[Tokens]:
    sentence: list[Token] = []
    for n, token in enumerate(tokens):
        if token.role == "stop" or (sentence and _starts_anew(sentence, tokens[n : n + 12])):
            yield sentence
            sentence = []
        if token.role not in ("stop", "break"):
            sentence.append(token)
    yield sentence


def _starts_anew(sentence: Tokens, rest: Tokens) -> bool:
    """Whether a sentence begins here without a full stop, as when the lines of a cell have been joined."""
    first, last = rest[0], sentence[-1]
    if first.role == "break":
        opens = has(rest[1:2], *HEADS, "word", "topic", "negation", "attacker", "defender", "see", "halt")
        return opens and last.role not in _LEADS_ON and has(sentence, *_SAYS)
    if not first.text[0].isupper() or last.role in _LEADS_ON or first.role in MEASURES | {"mark"}:
        return False
    if first.role == "negation":
        return first.text.casefold() == "no" and len(rest) > 1 and has(sentence, *_SAYS)
    ended = last.role in ("drm", "group", "no_effect") or last.text.islower()
    ahead = rest[: next((n for n, t in enumerate(rest) if t.role in ("stop", "comma")), len(rest))]
    says = has(ahead[1:], "permit", "verb", "prohibited", "factor") or first.role == "na"
    return ended and says and first.role not in FIGURES and has(sentence, *_SAYS)


def _pieces(sentence: Tokens) -> list[tuple[str, list[Token]]]:
    """Split at the commas, but leave a list of names, or a condition, with the clause that it belongs to."""
    starts = [n for n, token in enumerate(sentence) if token.role == "comma" or n == 0]
    raw = [list(sentence[start:end]) for start, end in pairwise([*starts, len(sentence)])]
    pieces: list[list[Token]] = []
    waiting: list[Token] = []
    for piece, following in pairwise([*raw, []]):
        words = [token for token in piece if token.role != "comma"]
        if not words:
            continue
        if pieces and has(pieces[-1][-1:], "unit") and [t.role for t in words[:2]] == ["unit", "slash"]:
            # In "2 Inf, Cav / Art P" the slash parts more than the comma does.
            pieces[-1] += piece
        elif pieces and not waiting and _looks_back(words, pieces[-1], following):
            pieces[-1] += piece
        elif following and _looks_ahead(words):
            waiting += piece
        else:
            pieces.append(waiting + piece)
            waiting = []
    pieces += [waiting] if waiting else []
    return [("comma", p[1:]) if p[0].role == "comma" else ("stop", p) for p in pieces]


def _only_names(words: Tokens) -> bool:
    return all(token.role in (*_NAMES, *JOINTS, "mark", "filler") for token in words)


def _looks_back(words: Tokens, previous: Tokens, following: Tokens) -> bool:
    """The Cav of "1 Inf, Cav", or a condition after its comma."""
    if has(words, *HEADS):
        return False
    if words[0].role in ("if", "except", "aside", "only"):
        return True
    ends_list = has(following[1:2], *FIGURES) or (has(previous[-1:], *_NAMES) and not has(following, *HEADS))
    return _only_names(words) and (not following or ends_list)


def _looks_ahead(words: Tokens) -> bool:
    """The Inf of "Inf, Cav halved", or the start of "Attacking uphill, ..."."""
    if has(words, *HEADS):
        return False
    opening = has(words, "attacker") or not has(words, "word", "topic", "see", "subtract", "ground")
    return _only_names(words) or words[0].role in ("if", "only") or (opening and not has(words, *_SAYS))


def _parts(piece: Tokens) -> Iterator[tuple[str, Tokens]]:
    """Split a piece between its heads."""
    heads = _heads(piece)
    named_after = (
        bool(heads) and heads[0] == 0 and piece[-1].role in (*_NAMES, "group", "attacker", "defender")
    )
    joint, start = "stop", 0
    for first, second in pairwise(heads):
        at, skip = _boundary(piece, first, second, named_after=named_after)
        yield joint, piece[start:at]
        joint, start = piece[at].role if skip else "none", at + skip
    yield joint, piece[start:]


def _heads(piece: Tokens) -> list[int]:
    heads: list[int] = []
    for n, token in enumerate(piece):
        denial = (
            token.role in ("negation", "halt", "topic")
            and bool(heads or token.role != "topic")
            and n > 0
            and piece[n - 1].role == "and"
        )
        # In "4 Cav / Art may not cross" the ban is Art's alone.
        roles = tuple(each.role for each in piece[max(n - 3, 0) : n + 1] if each.role != "permit")
        denial = denial or (bool(heads) and roles[-3:] == ("slash", "unit", "negation"))
        # A mark with a slash after it stands for an alternative of its own: M/2.
        lone = token.role == "mark" and not heads and n == 0 and token.text.isalpha() and has(piece, "slash")
        if (token.role in HEADS or denial or lone) and not (heads and _same_clause(piece, heads[-1], n)):
            heads.append(n)
    return heads


def _same_clause(piece: Tokens, first: int, second: int) -> bool:
    """Two heads that make one statement: 2 & COT, OT x2, or a figure inside a condition."""
    between, roles = piece[first + 1 : second], {piece[first].role, piece[second].role}
    if (
        piece[second].role == "number"
        and has(piece[:first], "topic", "word")
        and not piece[second].signed
        and not has(piece, "unit", "weather")
    ):
        return True
    if has(between, "slash", "or", "otherwise"):
        return False
    if "other_terrain" in roles and roles & {"number", "factor"}:
        linked = has(between, "and", "add", "subtract", "aside", "filler", "times") or "factor" in roles
        return linked or (piece[first].signed and not has(between, "mark")) or piece[second].signed
    if roles <= {"no_effect", "other_terrain"} and "other_terrain" in roles:
        return True
    if roles == {"no_effect", "factor"} and not between:
        return True
    ahead = [token for token in piece[second + 1 :] if token.role not in MEASURES]
    return has(between, "if", "aside") and not has(between[-1:], "and") and not has(ahead[:1], "if")


def _boundary(piece: Tokens, first: int, second: int, *, named_after: bool) -> tuple[int, int]:
    """Where the first head's clause ends, and how many tokens (a joint) lie before the next begins."""
    gap = range(first + 1, second)
    joints = [n for n in gap if piece[n].role in JOINTS]
    if joints:
        slashes = [n for n in joints if piece[n].role == "slash"]
        return (joints[-1] if joints[-1] == second - 1 else (slashes or joints)[0]), 1
    turns = [n for n in gap if piece[n].role in ("except", "otherwise")]
    if turns or named_after or has(piece[first:second], "if"):
        return (turns or [second])[0], 0
    return next((n for n in gap if piece[n].role not in _TRAILS), second), 0
