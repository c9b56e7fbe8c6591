"""The file that a command writes."""

import re
from collections.abc import Iterable
from pathlib import Path

from terrain_analysis.model.errors import ChartError


def output_path(out: str, *words: str) -> Path:
    """``out`` as a path, unless it is one of the charts that the words name."""
    path = Path(out).expanduser()
    sources = [Path(word).expanduser() for word in words]
    if path.is_file() and any(source.exists() and source.samefile(path) for source in sources):
        raise ChartError(f"{path} is the chart itself, and would be lost. Choose another name with -o.")
    return path


def default_name(games: Iterable[str], ending: str) -> str:
    """``kursk-aid.pdf``. The id of a saved game may be any text, so it is not trusted as a path."""
    return "-".join([*re.findall(r"\w+", next(iter(games), "")), ending])
