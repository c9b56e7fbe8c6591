"""``ta.library``: every bundled game."""

from collections.abc import Iterable

from terrain_analysis.model.charts import Charts, library_charts, rows
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.schema import ERAS, LEVELS, MEDIA

Words = str | Iterable[str] | None


def library(era: Words = None, level: Words = None, medium: Words = None) -> Charts:
    """Every bundled game, or those of an era, a level and a medium. Each takes one word or a list.

    The yardstick from history has the medium "model", so ``medium=["board", "digital"]`` leaves it out.
    """
    asked = {"era": (era, ERAS), "level": (level, LEVELS), "medium": (medium, MEDIA)}
    wanted = {
        fact: _checked(fact, words, valid) for fact, (words, valid) in asked.items() if words is not None
    }
    whole = library_charts()
    if not wanted:
        return whole
    games = rows(whole, "games")
    return whole[[game["game"] for game in games if all(game[fact] in wanted[fact] for fact in wanted)]]


def _checked(fact: str, words: object, valid: tuple[str, ...]) -> set[str]:
    if isinstance(words, str):
        words = [words]
    if not isinstance(words, Iterable):
        raise ChartError(f"{fact}= takes a word or a list of words, such as {valid[0]!r}, not {words!r}.")
    found = set()
    for word in words:
        name = str(word).strip().casefold().replace(" ", "_").replace("-", "_")
        if name not in valid:
            raise no_such(fact, word, valid)
        found.add(name)
    return found
