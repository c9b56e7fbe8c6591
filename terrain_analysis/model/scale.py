"""A game's scale in metres and hours, from the words that give it: "3 km", "2 days"."""

import re
import unicodedata
from collections.abc import Mapping

from terrain_analysis.model.schema import Row

_METERS = {
    "m|meters?|metres?": 1.0,
    "km|kms|kilometers?|kilometres?": 1000.0,
    "yds?|yards?": 0.9144,
    "ft|foot|feet": 0.3048,
    "mi|miles?": 1609.344,
    "nm|nautical miles?": 1852.0,
}
_HOURS = {
    "s|secs?|seconds?": 1 / 3600,
    "mins?|minutes?": 1 / 60,
    "h|hrs?|hours?": 1.0,
    "d|days?": 24.0,
    "wks?|weeks?": 168.0,
    "fortnights?": 336.0,
    "months?": 730.0,
    "years?": 8760.0,
}
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a": 1.0, "an": 1.0, "half": 0.5, "half a": 0.5, "half an": 0.5, "a half": 0.5}
_COUNTS |= {word: float(number) for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
_AROUND = re.compile(
    r"^(?:(?:(?:1|one|each) )?(?:hex|turn) ?(?:=|is) ?)?(?:about|approx\.?|approximately|roughly|ca?\.|~)? ?"
    r"| ?(?:\(.*\)|, .*)$| ?(?:across|(?:per |an? |/ ?)(?:hex|turn))(?= \(|, |$)|\.$"
)
_FIGURE = re.compile(r"(\d+(?:\.\d+)?(?![\d/]))?[ -]?(?:(\d+)/([1-9]\d*))?")


def derived_scale(facts: Row) -> Row:
    """``hex_meters`` and ``turn_hours``, where the words give one exactly and the figure is not stated."""
    found = {
        "hex_meters": _measure(facts.get("hex_size") or "", _METERS),
        "turn_hours": _measure(facts.get("turn_length") or "", _HOURS),
    }
    return {key: value for key, value in found.items() if value and facts.get(key) is None}


def _measure(words: str, units: Mapping[str, float]) -> float | None:
    """None for a range, a sum, or anything else that is not one figure and one unit."""
    spaced = re.sub(r"(?=[¼-¾⅐-⅞])", " ", words.casefold())
    plain = " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").split())
    plain = _AROUND.sub("", plain)
    for unit, size in units.items():
        if found := re.fullmatch(rf"(.*?)[ -]?(?<![a-z])(?:{unit})", plain):
            count = _count(found[1])
            if count:
                return count * size
    return None


def _count(words: str) -> float | None:
    if words in _COUNTS:
        return _COUNTS[words]
    digits = re.sub(r"(?<=\d)[, ](?=\d{3}(?!\d))", "", words).replace(",", ".")
    figure = _FIGURE.fullmatch(digits)
    return float(figure[1] or 0) + int(figure[2] or 0) / int(figure[3] or 1) if figure else None
