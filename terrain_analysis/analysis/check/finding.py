"""A finding, and the helpers that the checks share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from terrain_analysis.model.phrases import in_words
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import Heading

_MOST_LISTED = 5


@dataclass(frozen=True)
class Finding:
    code: str
    severity: str
    message: str
    sources: Sequence[str | None] = ()
    terrain: str | None = None
    unit: str | None = None
    weather: str | None = None


@dataclass(frozen=True)
class Case:
    """One unit in one weather, for which a terrain's figure is odd."""

    unit: Heading
    weather: Heading
    figures: str
    sources: Sequence[str | None]


def of_cases(
    game: Game, code: str, terrain: str, cases: list[Case], claim: str, remedy: str, severity: str = "warning"
) -> list[Finding]:
    """One finding for all of a terrain's cases, so that one slip does not fill the list."""
    # Units and weathers that read the same cell to the same effect are one case.
    distinct: dict[object, Case] = {}
    for case in cases:
        distinct.setdefault((case.sources[0], case.figures), case)
    if not distinct:
        return []
    words = []
    for key, case in distinct.items():
        alike = [other for other in cases if (other.sources[0], other.figures) == key]
        units = list(dict.fromkeys(filter(None, (other.unit.printed for other in alike))))
        weathers = list(dict.fromkeys(filter(None, (other.weather.name for other in alike))))
        scope = (f" for {some(units)}" if units else "") + (f" in {some(weathers)}" if weathers else "")
        words.append(case.figures + scope)
    message = f"{game.label(terrain)} {claim}: {some(words, '; ')}. {remedy}"
    unit, weather = only(c.unit.printed for c in cases), only(c.weather.printed for c in cases)
    return [Finding(code, severity, message, [s for c in cases for s in c.sources], terrain, unit, weather)]


def effect_rows(game: Game) -> list[Row]:
    return [row for table in game.effects.values() for found in table.values() for row in found]


def only(values: Iterable[str | None]) -> str | None:
    """The value, if they are all one."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def some(words: Sequence[str], comma: str = ", ") -> str:
    """As many of the words as a finding has room for."""
    return in_words(words, _MOST_LISTED, comma=comma)
