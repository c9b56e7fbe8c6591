"""The games that a widget shows, and the Python that gives the same games."""

import os
import sys
from collections.abc import Callable

from terrain_analysis.model.charts import Charts, Games, as_charts, bundled_charts, cached, library_charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.working_folder import FOLDER_VARIABLE, all_games, working_folder
from terrain_analysis.widgets.kit.parts import literal
from terrain_analysis.widgets.kit.turns import in_turn


def given_charts(charts: Games | None) -> Charts:
    """A widget's ``charts`` argument. With none, the working folder's games and then the library."""
    found = with_all_games() if charts is None else as_charts(charts)
    if not len(found):
        raise ChartError("These Charts have no games. Give some from ta.load() or ta.read().")
    return found


def with_all_games(first: Charts | None = None, python: str = "") -> Charts:
    """``all_games(first)``, which ``variable`` can name. ``python`` is the source of ``first``."""
    folder = os.environ.get(FOLDER_VARIABLE)
    arguments = filter(None, [python, folder and f"folder={literal(folder)}"])
    return known_as(all_games(first), f"ta.all_games({', '.join(arguments)})")


def known_as(charts: Charts, python: str) -> Charts:
    """Have ``variable`` give this source for these charts."""
    cached(charts, variable, lambda: python)
    return charts


def follow_folder(charts: Games | None, set_charts: Callable[[Charts], None]) -> None:
    """Keep a widget that was given no ``charts`` up to date with what other widgets save."""
    if charts is None:
        working_folder().watch(in_turn()(lambda: set_charts(with_all_games())))


def variable(charts: Charts) -> str:
    """Python that gives these charts, such as what the user's notebook calls them."""
    names = [name for name, value in vars(sys.modules["__main__"]).copy().items() if value is charts]
    own = next((name for name in names if not name.startswith("_")), None)
    return own or cached(charts, variable, lambda: _loading(charts))


def _loading(charts: Charts) -> str:
    if charts == bundled_charts():
        return "ta.load()"
    library = library_charts()
    if not all(game in library and library[game] == charts[game] for game in charts):
        return "charts"
    return "ta.library()" + ("" if len(charts) == len(library) else f"[{literal(list(charts))}]")
