"""The modifiers that a weather table's notes give, for last turn's weather or for the time of year."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from terrain_analysis.model.dice import parse_rolls, plain_label
from terrain_analysis.model.dice_tables.periods import days_of
from terrain_analysis.model.dice_tables.words import is_only, names_time_of_year, pattern, says
from terrain_analysis.model.names import fold

UNPLACED = ""
"""The case of a modifier that names neither a period nor the turn before."""
_LONGEST_HEADING = 50
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
_FIGURE = re.compile(
    r"(?<![\w-])(?P<sign>[+-]) ?(?P<digit>\d+)\b"
    r"|\b(?P<verb>add|subtract|deduct)s? (?P<count>\d+|one|two|three|four)\b"
)
_NO_MODIFIER = re.compile(r"[+±]?0|none|-|no modifier|no drm|ne")
_AUTOMATIC = re.compile(r"auto(?:matic(?:ally)?)? (.+)", re.IGNORECASE)
_FILLER = re.compile(
    r"\b(?:if|when|the|a|an|was|is|were|had|it|s|of|to the|from the|on|in|for|during|weather|result|game"
    r"|turn|turns|die|dice|roll|rolls|rolled|drm|drms|modifier|modifiers|apply|there|month|months|ground|condition)\b"
)
_LOOKS_BACK = re.compile(r"\b(?:previous|prior|preceding|last turn|consecutive)")
_TURN_NUMBER = re.compile(r"\b(?:turns?|gt) ?\d")
_ONE_TURN_AGO = re.compile(r"\b(?:previous(?:ly)?|last|prior|preceding|current|yesterday|after|following)\b")


class Modifier(NamedTuple):
    after: bool
    """It depends on last turn's weather, and not on the period."""
    case: str
    """The weather or period as printed; or, where the note is not understood, the words of its condition."""
    value: int | None
    automatic: str | None = None
    """The weather that follows with no roll."""
    note: str = ""

    @property
    def understood(self) -> bool:
        return self.value is not None or self.automatic is not None


def listed_modifier(case: str, text: str, *, after: bool) -> Modifier:
    """A line of a table of modifiers."""
    plain, note = plain_label(text), f"{case}: {text}"
    if _NO_MODIFIER.fullmatch(plain):
        return Modifier(after, case, 0, note=note)
    if found := re.fullmatch(r"([+-]) ?(\d+)(?: drm)?", plain):
        return Modifier(after, case, int(found[1] + found[2]), note=note)
    automatic = _AUTOMATIC.fullmatch(text.strip())
    return Modifier(after, case, None, automatic[1] if automatic else None, note)


def modifiers_of(notes: Iterable[str], weathers: Iterable[str]) -> list[Modifier]:
    """``weathers`` are all the names that the table has for its weathers."""
    names = {fold(name): name for name in weathers}
    found: list[Modifier] = []
    heading = ""
    for note in notes:
        case, colon, text = note.partition(": ")
        if says(note, "headings", "modifier") and not _FIGURE.search(plain_label(note)):
            heading = note  # Of a list: "Previous turn's weather: Modifier".
            if note.endswith(":") or len(note) < _LONGEST_HEADING:
                continue
        line = listed_modifier(case, text, after=says(heading, "headings", "previous"))
        if colon and says(heading, "headings", "turn") and parse_rolls(case) and not line.after:
            found.append(line._replace(case=f"turn {case}"))
        elif colon and (line.after or (line.understood and _is_period(plain_label(case)))):
            found.append(line)
        else:
            found += [each for part in re.split(r"(?<=[.;])\s+|\n", note) for each in _sentence(part, names)]
    return found


def _sentence(sentence: str, names: dict[str, str]) -> list[Modifier]:
    plain = plain_label(sentence)
    names_weather = any(re.search(rf"\b{re.escape(name)}\b", fold(sentence)) for name in names)
    dated = names_time_of_year(sentence) or _TURN_NUMBER.search(plain) is not None
    after = says(sentence, "headings", "previous") and (names_weather or not dated)
    figures = list(_FIGURE.finditer(plain))
    if not figures:
        if after and (names_weather or _LOOKS_BACK.search(plain)):
            condition = re.search(rf"[^,]*{pattern('headings', 'previous').pattern}[^,]*", plain)
            return [Modifier(True, condition[0] if condition else plain, None, note=sentence)]
        replaces = dated and names_weather and says(sentence, "headings", "replaced")
        return [Modifier(False, plain, None, note=sentence)] if replaces else []
    clauses = [plain] if len(figures) == 1 else re.split(r",? (?:and|but) |, ", plain)
    # One list may hold both kinds: "+1 in October, +1 if last turn was Mud".
    found = [
        _clause(clause, names, sentence, after=after)
        or (_clause(clause, names, sentence, after=False) if len(clauses) > 1 else [])
        for clause in clauses
    ]
    if all(found):
        return [modifier for each in found for modifier in each]
    on_the_roll = says(sentence, "headings", "die") or says(sentence, "headings", "modifier")
    bears = after or (dated and (on_the_roll or not names_weather))
    kinds = (True, False) if after and dated and len(figures) > 1 else (after,)
    return [Modifier(kind, plain if bears else UNPLACED, None, note=sentence) for kind in kinds]


def _clause(clause: str, names: dict[str, str], sentence: str, *, after: bool) -> list[Modifier]:
    """Nothing, unless every word of the clause is accounted for."""
    figures = list(_FIGURE.finditer(clause))
    if len(figures) != 1:
        return []
    size = figures[0]["digit"] or figures[0]["count"]
    sign = 1 if figures[0]["sign"] == "+" or figures[0]["verb"] == "add" else -1
    value = sign * int(_COUNTS.get(size, size))
    rest = _FIGURE.sub(" ", clause)
    if not after:
        period = " ".join(_FILLER.sub(" ", rest).split()).strip(" .,;:")
        return [Modifier(False, period, value, note=sentence)] if _is_period(period) else []
    rest, cases = fold(rest), []
    for name in sorted(names, key=len, reverse=True):
        rest, count = re.subn(rf"\b{re.escape(name)}\b", " ", rest)
        cases += [names[name]] * bool(count)
    if re.sub(r"\bor\b", "", _FILLER.sub("", _ONE_TURN_AGO.sub("", rest))).strip():
        return []
    return [Modifier(True, case, value, note=sentence) for case in cases]


def _is_period(text: str) -> bool:
    turns = re.fullmatch(r"turns? (.+)", text)
    return bool(days_of(text) or (turns and parse_rolls(turns[1]))) or is_only(text, "calendar", "seasons")
