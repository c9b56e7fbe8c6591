"""What a result does to each side, from the table's legend, and whether the attack has then succeeded."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from terrain_analysis.model.dice import label_key, plain_label
from terrain_analysis.model.dice_tables.words import is_only, pattern, says
from terrain_analysis.model.names import fold
from terrain_analysis.model.vocabulary import vocabulary

_CODE = r"[^\s=:,;()]{1,8}"
_KEY = rf"{_CODE}(?: [A-Z][a-z]{{1,4}})?(?: \d)?(?:(?:, | or | ?\(or ){_CODE}\)?)*"
_LINE = re.compile(rf"({_KEY})(?: ?= ?|: | [-–—] )(.+)", re.DOTALL)
_NEXT_ENTRY = re.compile(rf"(?<=[.;,]) +(?={_CODE} ?= ?|[A-Z][A-Z\d#]{{0,3}}[a-z]?: )|\n")
_PART = re.compile(r"(?:[A-Z]+(?![A-Z\d])|[A-Za-z])\d*|\d+")
_NOTHING = re.compile(r"[-•·.●0]*")
_DENIES_ONLY_ITSELF = re.compile(r"(?<=\w) (?:with no|without) .*|\bnot (?=in |on |adjacent)")
_RETREAT, _ELIMINATED = 10, 100


@dataclass(frozen=True)
class Harm:
    """What befalls one side."""

    weight: int = 0
    """For comparing the two sides: a step lost is 1, a retreat 10, elimination 100."""
    driven_out: bool = False
    may_stay: bool = False
    """It can take losses in place of the retreat."""

    def __add__(self, other: "Harm") -> "Harm":
        return Harm(
            self.weight + other.weight, self.driven_out or other.driven_out, self.may_stay or other.may_stay
        )


class Effect(NamedTuple):
    attacker: Harm = Harm()
    defender: Harm = Harm()
    usual: bool = False
    """It rests on what the code usually means, and not on the legend."""


def legend_of(notes: Iterable[str]) -> dict[str, str]:
    """Each code with its meaning, from lines such as ``DR = defender retreats``."""
    legend: dict[str, str] = {}
    for note in notes:
        first = _LINE.match(note)
        own, *others = _NEXT_ENTRY.split(note[first.end(1) :] if first else note)
        for piece in [(first[1] if first else "") + own, *others]:
            if found := _LINE.fullmatch(piece.strip()):
                for code in re.split(r", | or | ?\(or |\)", found[1]):
                    if code:
                        legend.setdefault(code, found[2].strip(" ,;"))
    return legend


class Legend:
    def __init__(self, notes: Sequence[str], *, fire: bool) -> None:
        self._printed = legend_of(notes)
        self._usual: dict[str, str] = vocabulary("dice")["usual_results"]
        self._order = _order_of_sides(notes)
        # Fire strikes only its target, so its legend need not say whom.
        self._default_side = "defender" if fire else None

    def effect(self, result: str) -> Effect | None:
        """None where the legend does not explain all of the result."""
        text = " ".join(re.sub(r"\^\{[^}]*\}|[*†‡§¹²³⁰⁴-⁹]", "", result).split())
        if whole := self._code(text, self._default_side, 0):
            return whole
        halves = [half.strip() for half in text.split("/")]
        if len(halves) == 1:
            halves = (
                re.split(r"[,+&] ?| ", text) if text[:1] in "AD" else re.split(r"(?<=\w) ?- ?(?=\w)", text)
            )
        sides = self._order if len(halves) == 2 else (self._default_side,) * len(halves)
        return _total([self._half(half, side) for half, side in zip(halves, sides, strict=True)])

    def _half(self, text: str, side: str | None) -> Effect | None:
        if whole := self._code(text, side, 0):
            return whole
        if text in self._printed:
            return None  # The legend has its own meaning for it, which is not understood.
        if len(text) > 1 and text[0] in "AD" and self._default_side is None:
            side, text = ("attacker" if text[0] == "A" else "defender"), text[1:]
            if text.isdigit() and "#" not in self._printed:
                return _for(side, Harm(int(text)))._replace(usual=True)
        if side is None or _PART.sub("", text).strip(" ,+"):
            return None
        return _total([self._part(part, side) for part in _PART.findall(text)])

    def _part(self, text: str, side: str) -> Effect | None:
        if found := self._code(text, side, 0):
            return found
        if text.isdigit():
            return _for(side, Harm(int(text)))
        usual = {"R": "retreats", "E": "eliminated", "L": "loses a step"}.get(text[0].upper())
        harm = _harm(usual, int(text[1:] or 1)) if usual and not text[1:].strip("0123456789") else None
        return _for(side, harm)._replace(usual=True) if harm else None

    def _code(self, code: str, side: str | None, depth: int) -> Effect | None:
        if _NOTHING.fullmatch(plain_label(code)):
            return Effect()
        count = int(digits[0]) if (digits := re.search(r"\d+", code)) else 1
        spellings = (code, *(re.sub(r"\d+", sign, code) for sign in ("#", "n", "x")))
        meaning = next((self._printed[each] for each in spellings if each in self._printed), None)
        meaning = meaning or _without_case(self._printed, code)
        if meaning is not None:
            return self._meaning(meaning, code, side, count, depth)
        if len(code) > 7 and (spelt_out := self._meaning(code, code, side, count, depth)):
            return spelt_out
        usual = _without_case(self._usual, code)
        effect = self._meaning(usual, code, side, count, depth) if usual else None
        return effect and effect._replace(usual=True)

    def _meaning(self, meaning: str, code: str, side: str | None, count: int, depth: int) -> Effect | None:
        own = {"A": "attacker", "D": "defender"}.get(code[0]) if len(code) > 1 else None
        if own and "(or " in meaning:  # "The attacker (or defender)", for a pair of codes.
            harm = _harm(re.sub(r"\(or [^)]*\)", "", meaning), count)
            return _for(own, harm) if harm else None
        found: list[Effect | None] = [
            self._code(word, side, depth + 1)
            for word in re.findall(r"\b[A-Z][A-Z\d]+\b", meaning)
            if word != code and word in self._printed and depth < 2
        ]
        for sides, words in _by_side(meaning, side or own):
            if harm := _harm(words, count):
                found += [_for(each, harm) for each in sides] or [None if harm.weight else Effect()]
        if says(meaning, "legend", "exchange") and not any(each and each.defender.weight for each in found):
            return Effect(Harm(1), Harm(_ELIMINATED, driven_out=True), usual=True)
        return _total(found) if found else None


def _without_case(meanings: dict[str, str], code: str) -> str | None:
    found = [meaning for key, meaning in meanings.items() if label_key(key) == label_key(code)]
    return found[0] if len(found) == 1 and len(code) > 1 and not code[1:].isdigit() else None


def _order_of_sides(notes: Sequence[str]) -> tuple[str | None, str | None]:
    """Whose result stands before the slash, where a note says so."""
    for note in notes:
        text = fold(note)
        attacker, defender = (pattern("legend", side).search(text) for side in ("attacker", "defender"))
        if attacker and defender and ("/" in note or re.search(r"\b(slash|left|first)\b", text)):
            first, second = ("attacker", "defender")[:: 1 if attacker.start() < defender.start() else -1]
            place = re.search(r"\b(left|first|before|right|second|after)\b", text)
            return (second, first) if place and place[1] in ("right", "second", "after") else (first, second)
    return None, None


def _by_side(meaning: str, side: str | None) -> list[tuple[tuple[str, ...], str]]:
    """The clauses of a meaning, each with the sides that it speaks of."""
    sides: tuple[str, ...] = (side,) if side else ()
    clauses = []
    for clause in re.split(r"[.;:,]|\b(?:and|but|while|then)\b(?! retreating)", meaning):
        text = fold(clause)
        named = [(m.start(), s) for s in ("attacker", "defender") if (m := pattern("legend", s).search(text))]
        if says(clause, "legend", "both"):
            sides = ("attacker", "defender")
        elif named:
            # In "the attacker forces the defender to retreat", it befalls the second.
            between = re.sub(r"(?: (?:the|all|each|one))* $", "", text[: max(named)[0]]).rpartition(" ")[2]
            sides = ((max if is_only(between, "legend", "acts_on") else min)(named)[1],)
        clauses.append((sides, clause))
    return clauses


def _harm(words: str, count: int) -> Harm | None:
    """None where the words tell of nothing that is known."""
    if (rest := _DENIES_ONLY_ITSELF.sub("", words)) != words:
        return _harm(rest, count) or Harm()
    retreat, gone, loss = (says(words, "legend", what) for what in ("retreat", "eliminated", "loss"))
    if says(words, "legend", "negation"):
        return Harm()
    if retreat and (loss or gone) and says(words, "legend", "choice") and not re.search(r"\bone or\b", words):
        return Harm(count, driven_out=True, may_stay=True)
    if gone and not loss and not says(words, "legend", "part"):
        return Harm(_ELIMINATED, driven_out=True)
    if retreat or loss or gone:
        return Harm(_RETREAT * retreat + count * (loss or gone), driven_out=retreat)
    return Harm() if says(words, "legend", "no_effect") or says(words, "legend", "disorder") else None


def _for(side: str, harm: Harm) -> Effect:
    return Effect(attacker=harm) if side == "attacker" else Effect(defender=harm)


def _total(effects: Sequence[Effect | None]) -> Effect | None:
    total = Effect()
    for each in effects:
        if each is None:
            return None
        total = Effect(
            total.attacker + each.attacker, total.defender + each.defender, total.usual or each.usual
        )
    return total


@dataclass(frozen=True)
class Success:
    """The results that count as a successful attack."""

    results: tuple[str, ...]
    unexplained: tuple[str, ...] = ()
    rule: str = "as given"
    doubt: str | None = None


def success_of(results: Sequence[str], notes: Sequence[str], *, fire: bool) -> Success:
    legend = Legend(notes, fire=fire)
    effects = {result: effect for result in results if (effect := legend.effect(result))}
    unexplained = tuple(result for result in results if result not in effects)
    by_losses = fire or not any(effect.defender.driven_out for effect in effects.values())
    won = {
        result: effect
        for result, effect in effects.items()
        if (by_losses or effect.defender.driven_out) and effect.defender.weight > effect.attacker.weight
    }
    rule = (
        "the defender loses more than the attacker"
        if by_losses
        else "the defender is driven out or eliminated, and fares worse than the attacker"
    )
    success = Success(tuple(won), unexplained, rule)
    if usual := [result for result, effect in effects.items() if effect.usual]:
        return replace(success, doubt=f"The legend does not explain {', '.join(usual[:6])}: read as usual.")
    if any(effect.defender.may_stay for effect in won.values()):
        return replace(success, doubt="A result counts even where the defender may take losses and stay.")
    return success
