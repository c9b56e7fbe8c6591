"""Show a spreadsheet's number as its format does: a stored 1 may be printed +1, x1, 1L or 100%."""

import math
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from terrain_analysis.formats.placing import Box
from terrain_analysis.formats.runs import tidy

DATE_DOUBT = "The spreadsheet holds a date or time here, which is what it makes of a typed 1/2 or 2-3."
_LONGEST_FORMAT = 255
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\[\]]*\]|general|am/pm|e[+-]0+|y+|m+|d+|h+|s+|.', re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DATE_PART = re.compile(r"y+|m+|d+|h+|s+|\[h+\]", re.IGNORECASE)
_FRACTION = re.compile(r"([#0?]+ +)?([#0?]+) ?/ ?([#0?]+|[1-9]\d*)")
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_DIGITS = ("0", "#", "?")
# A file gives these formats by their number alone. Those that vary by country are dates or times.
_BUILT_IN = {
    **dict.fromkeys([14, *range(27, 37), *range(50, 59)], "m/d/yyyy"),
    **dict.fromkeys([18, 19, 20, 21, 45, 46, 47], "h:mm"),
}


def format_code(number: int, code: str | None) -> str:
    return _BUILT_IN.get(number, code or "General")


def text_in_format(text: str, code: str) -> str:
    """A format may have a part for text: "+"@ shows a typed 1 as +1."""
    tokens = _TOKEN.findall(code.rpartition(";")[2]) if text and len(code) <= _LONGEST_FORMAT else []
    if "@" not in tokens or tokens == ["@"]:
        return text
    return tidy("".join(text if token == "@" else _printed(token) for token in tokens))


def number_box(value: float, code: str, *, from_1904: bool = False) -> Box:
    if not math.isfinite(value) or code.lower() in ("general", "@", "") or len(code) > _LONGEST_FORMAT:
        return Box(_general(value))
    tokens, signed = _section(value, _sections(code))
    if any(map(_DATE_PART.fullmatch, tokens)) and not any(token in ("#", "?") for token in tokens):
        return Box(tidy(_date(value, tokens, from_1904)), doubt=DATE_DOUBT)
    size = abs(value) * 100 ** tokens.count("%") if tokens.count("%") < 3 else abs(value)
    places = [n for n, token in enumerate(tokens) if token in _DIGITS or token.lower() == "general"]
    if not places:
        return Box(tidy(_literal(tokens)))
    first, last = places[0], places[-1] + 1
    first -= first > 0 and tokens[first - 1] == "."
    if fixed := re.match(r"/?\d+", "".join(tokens[last:])) if "/" in tokens[first : last + 1] else None:
        last += fixed.end()
    figure, shown = _figure(size, tokens[first:last])
    sign = "-" if signed and value < 0 and shown else ""
    text = tidy(sign + _literal(tokens[:first]) + figure + _literal(tokens[last:]))
    return Box(text, doubt=rounding_doubt(size, shown))


def rounding_doubt(stored: float, shown: float) -> str | None:
    """0.33 for a third is fair, and 1 for a half is not."""
    if abs(stored - shown) <= abs(stored) / 20 + 1e-9:
        return None
    return f"The cell holds {_general(stored)}, which its number format rounds to {_general(shown)}."


def _general(value: float) -> str:
    return f"{value + 0.0:.10g}"


def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [section for section in sections[:3] if "@" not in section] or [["General"]]


def _section(value: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The part of the format for this value, and whether a minus sign must be added to it."""
    conditions = [next(filter(None, map(_CONDITION.fullmatch, section)), None) for section in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions, strict=True):
            if not condition:
                return section, True
            if _TESTS[condition[1]](value, float(condition[2])):
                return section, not (condition[1] in ("<", "=") and float(condition[2]) <= 0)
        return ["General"], True
    if value < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if value == 0 and len(sections) > 2 else 0], True


def _literal(tokens: list[str]) -> str:
    return "".join(map(_printed, tokens))


def _printed(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].split("-")[0]
    if len(token) == 1:
        return token
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": "", "[": ""}.get(token[0], token)


def _figure(size: float, tokens: list[str]) -> tuple[str, float]:
    """The digits, and the value that they stand for."""
    pattern = _literal(tokens)
    if fraction := _FRACTION.fullmatch(pattern):
        return _fraction(size, bool(fraction[1]), fraction[3])
    if pattern.strip("0#?,.") or size > 1e15:
        return _general(size), size
    whole, _, decimals = pattern.partition(".")
    step = Decimal(1).scaleb(-min(len(decimals), 15))
    rounded = Decimal(f"{size:.15g}").quantize(step, ROUND_HALF_UP, Context(prec=40))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    before = before.lstrip("0").zfill(whole.count("0"))
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before + (f".{after}" if after else ""), float(rounded)


def _fraction(size: float, mixed: bool, below: str) -> tuple[str, float]:
    if below[0] in _DIGITS:
        nearest = Fraction(size).limit_denominator(10 ** len(below) - 1)
        top, bottom = nearest.numerator, nearest.denominator
    else:
        top, bottom = int(Fraction(size) * int(below) + Fraction(1, 2)), int(below)
    whole, rest = divmod(top, bottom)
    if not mixed and top:
        return f"{top}/{bottom}", top / bottom
    return f"{whole or ''} {rest}/{bottom}".strip() if rest else str(whole), top / bottom


def _date(serial: float, tokens: list[str], from_1904: bool) -> str:
    # Excel counts a 29 February 1900 that never was.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    if not 0 <= serial < 2_900_000:
        return "########"
    moment = epoch + timedelta(seconds=round(serial * 86400))
    month = _MONTHS[moment.month - 1]
    words = {
        "mmm": month[:3],
        "mmmm": month,
        "ddd": f"{moment:%a}",
        "dddd": f"{moment:%A}",
        "yy": f"{moment:%y}",
    }
    words["am/pm"] = "AM" if moment.hour < 12 else "PM"
    numbers = {"y": moment.year, "m": moment.month, "d": moment.day, "h": moment.hour, "s": moment.second}
    parts = []
    for token in tokens:
        part = token.lower()
        if part in words:
            parts.append(words[part])
        elif _DATE_PART.fullmatch(part):
            part = part.strip("[]")
            is_minute = part[0] == "m" and (parts[-1:] == [":"] or tokens[len(parts) + 1 :][:1] == [":"])
            parts.append(str(moment.minute if is_minute else numbers[part[0]]).zfill(min(len(part), 2)))
        else:
            parts.append(_printed(token))
    return "".join(parts)
