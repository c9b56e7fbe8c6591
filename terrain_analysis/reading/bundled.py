"""The bundled games, read from their sources."""

from pathlib import Path

from terrain_analysis.model.charts import Charts, join
from terrain_analysis.model.errors import ChartError
from terrain_analysis.reading.read import read


def read_sources(folder: Path) -> Charts:
    """Every ``<game>/chart.*`` under the folder, each with the ``profile.toml`` beside it if there is one."""
    charts = sorted(folder.glob("*/chart.*"))
    if not charts:
        raise ChartError(f"{folder} has no charts. Put each one in a folder of its own, as <game>/chart.tsv.")
    profiles = [chart.with_name("profile.toml") for chart in charts]
    return join(
        read(chart, name=chart.parent.name, profile=profile if profile.exists() else None)
        for chart, profile in zip(charts, profiles, strict=True)
    )
