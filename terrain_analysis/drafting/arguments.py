"""The arguments of a Draft's methods, checked."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product
from numbers import Real

from terrain_analysis.drafting import headings
from terrain_analysis.drafting.sheet import EFFECTS, Scope, Sheet
from terrain_analysis.model.dice import DIE
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.figures import figure
from terrain_analysis.model.names import alternatives, fold
from terrain_analysis.model.schema import ERAS, LEVELS, MEDIA
from terrain_analysis.rules.naming import Names, words

_CHOICES = {"era": ERAS, "level": LEVELS, "medium": MEDIA}
_WORDED = (
    *("title", "edition", "publisher", "die", "defender_sign", "hex_size", "turn_length", "assumptions"),
    *("credit", "coverage", *_CHOICES),
)
_MEASURED = ("hex_meters", "turn_hours")


def one_of(what: str, word: object, valid: Sequence[str]) -> str:
    for name in valid:
        if fold(name) == fold(str(word)):
            return name
    raise no_such(what, word, valid)


def classes(axis: str, asked: Names) -> list[str]:
    return [one_of(f"{axis} class", word, headings.CLASSES[axis]) for word in words(asked, f"{axis}_class")]


def cell_text(text: object) -> str:
    if isinstance(text, Fraction) and "." in figure(text):
        return str(text)
    if isinstance(text, Real) and not isinstance(text, bool) and math.isfinite(text):
        return figure(float(text))
    if text is not None and not isinstance(text, str):
        raise ChartError(f"A cell takes text in chart notation, such as '+1', or a number, but not {text!r}.")
    return " ".join((text or "").split())


def positive(what: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ChartError(f"{what} must be a number above 0, not {value!r}.")
    return float(value)


def new_name(what: str, name: object, taken: Iterable[str | None]) -> str:
    if not isinstance(name, str) or not name.strip():
        raise ChartError(f"{name!r} cannot be the name of a {what}. Give a word or two.")
    for other in taken:
        if other and fold(other) == fold(name):
            raise ChartError(f"The draft already has the {what} {other!r}. Choose another name.")
    return " ".join(name.split())


def new_heading(sheet: Sheet, axis: str, name: object, instead_of: str | None = None) -> str:
    others = [row for row in sheet.tables[f"{axis}s"] if instead_of is None or row[axis] != instead_of]
    found = new_name(axis, name, [row[axis] for row in others])
    if instead_of is None:
        # A name that two columns answered to would get the figures of only one.
        for part in alternatives(found):
            new_name(axis, part, [row["name"] for row in others])
    return found


def heading(sheet: Sheet, axis: str, word: str, table: str = "movement") -> str:
    word = new_name(axis, word, ())
    if one_of("table", table, EFFECTS) == "combat":
        return headings.find_subject(sheet, word)
    if found := headings.find(sheet, axis, word):
        return found
    raise ChartError(f"The draft has no column for {word!r}. Add a weather, and its figures become Dry's.")


def scopes(sheet: Sheet, table: str, unit: Names, weather: Names) -> list[tuple[Scope, str | None]]:
    """The columns that are meant, each with the unit that is meant if that is only an exception in it."""
    table = one_of("table", table, EFFECTS)
    weathers = [headings.find(sheet, "weather", word) for word in words(weather, "weather")]
    for name in weathers:
        if any(row["weather"] == name and row["falls_back_to"] for row in sheet.tables["weathers"]):
            raise ChartError(
                f"{name} has no cells of its own: its rules change another weather's. Set those."
            )
    units: list[str | None] = [heading(sheet, "unit", word, table) for word in words(unit, "unit")]
    if not units and table == "combat":
        units = sheet.headings[table, "unit"]
    return [
        (Scope(table, sheet.home(table, "weather", each), home), None if home == name else name)
        for each, name in product(weathers or [None], units or [None])
        for home in [sheet.home(table, "unit", name)]
    ]


def fact(key: str, value: object) -> str | float | None:
    if key in _MEASURED:
        return positive(key, value)
    if key not in _WORDED:
        raise no_such("fact about a game", key, ["name", *_WORDED, *_MEASURED])
    if not isinstance(value, str):
        raise ChartError(f"{key} takes text, not {value!r}.")
    if key in _CHOICES and value:
        return one_of(key, value, _CHOICES[key])
    if key == "die" and value and not DIE.fullmatch(value):
        raise ChartError(f"{value!r} is not a die. Write it like d6, 2d6 or d10.")
    if key == "defender_sign" and value not in ("+", "-", ""):
        raise ChartError(f"defender_sign is '+' or '-', whichever helps the defender, not {value!r}.")
    return value.strip() or None
