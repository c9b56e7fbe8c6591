"""A finding, and the wording that the checks share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import Heading

_MOST_CASES = 4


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
    game: Game, code: str, terrain: str, cases: list[Case], claim: str, remedy: str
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
    return [Finding(code, "warning", message, [s for c in cases for s in c.sources], terrain, unit, weather)]


def only(values: Iterable[str | None]) -> str | None:
    """The value, if they are all one."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def some(words: Sequence[str], comma: str = ", ") -> str:
    """``a, b and c``, or ``a, b, c and 7 more``."""
    if len(words) > _MOST_CASES + 1:
        words = [*words[:_MOST_CASES], f"{len(words) - _MOST_CASES} more"]
    last = " and " if comma == ", " else comma
    return last.join(filter(None, [comma.join(words[:-1]), *words[-1:]]))
