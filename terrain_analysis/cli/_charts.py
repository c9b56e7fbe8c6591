"""What a word on the command line may stand for: a bundled game, a saved folder or a chart file."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.files import as_path

if TYPE_CHECKING:
    from terrain_analysis.model.charts import Charts

CHARTS_HELP = "a bundled game's id, a folder of saved charts or a chart file"
GAME_HELP = "a bundled game's id, a chart file, a folder with one saved game, or FOLDER/GAME"


def add_profile(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", help="read chart files with this TOML file or bundled game's profile")


def open_game(word: str, profile: str | None = None) -> Charts:
    """The game that one word names. ``profile`` is for a chart file, and is refused for anything else."""
    charts = open_all([word], profile)
    if len(charts) > 1:
        raise ChartError(
            f"{word} holds {len(charts)} games, and this command takes one. "
            f"Pick one, as in {Path(word) / next(iter(charts))}."
        )
    return charts


def open_all(words: Sequence[str], profile: str | None = None) -> Charts:
    """The charts that the words name, together, or the bundled games if there are no words."""
    from terrain_analysis.model.charts import join, load

    if profile is not None and not any(_is_file(as_path(word, "chart.csv")) for word in words):
        raise ChartError("--profile is for reading a chart file, and none was given. Leave it out.")
    if not words:
        return load()
    opened: dict[str, tuple[str, Charts]] = {}
    for word in dict.fromkeys(words):
        charts = _open(word, profile)
        for game in charts:
            if game in opened:
                raise ChartError(
                    f"{opened[game][0]} and {word} both have the game id {game!r}. "
                    "A file's id comes from its name, so rename it or leave one out."
                )
            opened[game] = word, charts[game]
    return join(charts for _, charts in opened.values())


def _is_file(path: Path) -> bool:
    return path.exists() and not path.is_dir()


def _open(word: str, profile: str | None) -> Charts:
    from terrain_analysis.model.charts import library_charts, load

    path = as_path(word, "chart.csv")
    if _is_file(path):
        from terrain_analysis.reading.read import read

        return read(path, profile=profile)
    # A folder that only happens to be called "asl" does not hide the game; ./asl means the folder.
    if word.casefold() in (bundled := library_charts()) and not (path / "games.parquet").exists():
        return bundled[word]
    if path.is_dir():
        return load(path)
    if path.name != word and (path.parent / "games.parquet").exists():
        return load(path.parent)[path.name]
    raise no_such("file, folder or bundled game", word, bundled)
