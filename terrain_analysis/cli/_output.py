"""The file that a command writes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.files import as_path

if TYPE_CHECKING:
    import pandas as pd

RESULT_HELP = "a plot (.png, .svg, .pdf) or a table (.csv, .xlsx, .md, .parquet)"
_PICTURES, _TABLES = (".png", ".svg", ".pdf"), (".csv", ".xlsx", ".md", ".markdown", ".parquet")
_PRINT_DPI = 200


def output_path(out: str, *words: str) -> Path:
    """``out`` as a path, unless it is one of the charts that the words name."""
    path = as_path(out, "out.csv")
    sources = [as_path(word, "chart.csv") for word in words]
    if path.is_file() and any(source.exists() and source.samefile(path) for source in sources):
        raise ChartError(f"{path} is the chart itself, and would be lost. Choose another name with -o.")
    return path


def result_path(out: str, *words: str) -> Path:
    """As ``output_path``, for a file that ``write_result`` can write."""
    path = output_path(out, *words)
    if path.suffix.lower() not in (*_PICTURES, *_TABLES):
        raise ChartError(f"Cannot write {path}. End its name in one of {', '.join((*_PICTURES, *_TABLES))}.")
    return path


def write_result(
    path: Path, table: Callable[[], pd.DataFrame], plot_name: str, *charts: object, **options: object
) -> None:
    """Write the table or, if the suffix is a picture's, that plot of the charts."""
    if path.suffix.lower() in _PICTURES:
        from terrain_analysis import plot
        from terrain_analysis.model.files import write_files
        from terrain_analysis.plot.render import picture, render

        figure = render(getattr(plot, plot_name), *charts, **options)
        write_files({path: picture(figure, path.suffix.lower()[1:], dpi=_PRINT_DPI)})
    else:
        from terrain_analysis.output.export import export

        export(table(), path)
    print(f"Wrote {path}")


def default_name(games: Iterable[str], ending: str) -> str:
    """``kursk-aid.pdf``. The id of a saved game may be any text, so it is not trusted as a path."""
    return "-".join([*re.findall(r"\w+", next(iter(games), "")), ending])
