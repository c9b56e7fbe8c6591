"""The bundled games, read from their sources."""

from collections.abc import Iterable
from pathlib import Path

from terrain_analysis.model.charts import Charts, join
from terrain_analysis.model.errors import ChartError
from terrain_analysis.reading.dice import with_tables_beside
from terrain_analysis.reading.read import read


def read_sources(folder: Path) -> Charts:
    """The games of ``ta.load()``: those that the folder's core.txt lists, or all if it has no such list."""
    core = _core(folder)
    return _read_all(chart for chart in _charts(folder) if not core or chart.parent.name in core)


def read_rest_of_library(folder: Path) -> Charts:
    """The games that ``read_sources`` leaves."""
    core = _core(folder)
    return _read_all(chart for chart in _charts(folder) if core and chart.parent.name not in core)


def _core(folder: Path) -> list[str]:
    listing = folder / "core.txt"
    return listing.read_text(encoding="utf-8").split() if listing.exists() else []


def _charts(folder: Path) -> list[Path]:
    charts = sorted(folder.glob("*/chart.*"))
    if not charts:
        raise ChartError(f"{folder} has no charts. Put each one in a folder of its own, as <game>/chart.tsv.")
    return charts


def _read_all(charts: Iterable[Path]) -> Charts:
    return join(map(_read_one, charts))


def _read_one(chart: Path) -> Charts:
    profile = chart.with_name("profile.toml")
    game = read(chart, name=chart.parent.name, profile=profile if profile.exists() else None)
    return with_tables_beside(game, chart)
