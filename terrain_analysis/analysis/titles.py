"""What games are called in plots, lists and tables for people."""

import re
from collections import Counter
from functools import cache

from terrain_analysis.model.charts import Charts, cached, rows
from terrain_analysis.model.names import fold
from terrain_analysis.model.resources import DATA
from terrain_analysis.model.schema import Row

_ANY_CHART = re.compile(r"\bterrain effects?\b( charts?| tables?)?+( \(TEC\))?(?! \w)", re.IGNORECASE)


@cache
def bundled_ids() -> frozenset[str]:
    return frozenset(folder.name for folder in (DATA / "charts").iterdir())


def is_yardstick(facts: Row) -> bool:
    """A model from history stands beside the games, and is never counted as one."""
    return bool(facts["medium"] == "model")


class _Titles(dict[str, str]):
    def __deepcopy__(self, memo: object) -> "_Titles":
        """pandas deep-copies a table's ``attrs`` whenever a column is taken, and text needs no such care."""
        return _Titles(self)


def titles(charts: Charts) -> dict[str, str]:
    """Each game's title by its id, no two alike.

    A chart's own title is often just "Terrain Effects", and a draft keeps that of the game that it started
    from. So the id goes in front of a title that does not tell which game this is.
    """

    def build() -> dict[str, str]:
        printed = {
            facts["game"]: _ANY_CHART.sub("", facts["title"] or "").strip(" -–—:,.|")
            for facts in rows(charts, "games")
        }
        usual = {game: _title(game, title) for game, title in printed.items()}
        uses = Counter(usual.values())
        rivals = Counter(title for game, title in usual.items() if game in bundled_ids())
        return {
            game: title
            if uses[title] == 1 or (game in bundled_ids() and rivals[title] == 1)
            else f"{game}: {title}"
            for game, title in usual.items()
        }

    return _Titles(cached(charts, titles, build))


def _title(game: str, printed: str) -> str:
    if not any(map(str.isalpha, printed)):
        return game
    return printed if game in bundled_ids() or fold(game) in fold(printed) else f"{game}: {printed}"
