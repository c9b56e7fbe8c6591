"""``ta.restore``: bring back the games that a save dropped or replaced."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from terrain_analysis.model import store
from terrain_analysis.model.charts import Charts, join, load, merged, rewrite, saved_games
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.files import as_path


def restore(
    folder: str | os.PathLike[str], games: str | Iterable[str] | None = None, *, back: int = 1
) -> Charts:
    """Put back into the folder what the latest save dropped or replaced, and return those games.

    ``games`` names the ids to bring back, whichever save displaced them. ``back=2`` takes the time before
    the latest, and so on. The folder's other games stay, and what this call replaces is kept in its turn.
    """
    path = as_path(folder, "my-charts")
    if type(back) is not int or back < 1:
        raise ChartError(f"back={back!r} must be a whole number from 1, which is the latest save.")
    if not store.history(path):
        remedy = "No save has dropped or replaced a game there." if path.is_dir() else "Check the path."
        raise ChartError(f"{path} has nothing to restore. {remedy}")
    with store.locked(path):
        kept = earlier_games(path)
        if games is None:
            restored = _nth(kept, back, f"{path} has")
        else:
            ids = [games] if isinstance(games, str) else dict.fromkeys(games)
            restored = join(_nth(_versions(kept, game, path), back, f"{game} has") for game in ids)
        rewrite(path, merged(saved_games(path), restored))
    return restored


def earlier_games(folder: Path) -> list[Charts]:
    """What each save dropped or replaced, the latest first."""
    kept = []
    for path in store.history(folder):
        with suppress(ChartError):  # tables that were kept because they were damaged
            kept.append(load(path))
    return kept


def _versions(kept: list[Charts], game: str, folder: Path) -> list[Charts]:
    versions = [charts[game] for charts in kept if game in charts]
    if not versions:
        raise no_such("earlier game", game, (game for charts in kept for game in charts), str(folder))
    return versions


def _nth(versions: list[Charts], back: int, whose: str) -> Charts:
    if back > len(versions):
        count = f"{len(versions)} earlier version{'' if len(versions) == 1 else 's'}"
        raise ChartError(f"{whose} {count}, so it cannot go back {back}.")
    return versions[back - 1]
