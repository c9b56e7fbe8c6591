"""``ta.export``: which tables go into which kind of file."""

import os

import pandas as pd

from terrain_analysis.analysis.titles import titles
from terrain_analysis.model.charts import Charts, Games, as_charts, library_charts
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.files import as_path, write_files
from terrain_analysis.model.schema import SCHEMAS
from terrain_analysis.model.store import is_saved_table
from terrain_analysis.output.brief import for_a_colleague
from terrain_analysis.output.datapackage import DESCRIPTOR, write_package, zip_bytes
from terrain_analysis.output.pivot import like_a_chart
from terrain_analysis.output.writers import csv_bytes, markdown_bytes, parquet_bytes, xlsx_bytes

_ONE_TABLE = {".csv": csv_bytes, ".parquet": parquet_bytes}
_MANY_TABLES = {".xlsx": xlsx_bytes, ".md": markdown_bytes, ".markdown": markdown_bytes}
_BRIEF_TABLES = ("movement", "combat", "notes")
_FILE_KINDS = ".csv, .xlsx, .md or .parquet"


def export(
    table_or_charts: pd.DataFrame | pd.Series | Games,
    path: str | os.PathLike[str],
    *,
    table: str | None = None,
    pivot: bool = False,
    brief: bool = False,
) -> None:
    """Write a DataFrame or Charts as .csv, .xlsx, .md or .parquet, by the suffix of ``path``.

    ``table`` names one table of the Charts. Without it, .xlsx and .md get every table, .csv and .parquet get
    movement and combat together, and a folder or .zip gets a Frictionless data package. ``pivot`` lays the
    rows out like a chart. ``brief`` is for a colleague: titles, the columns that matter and round figures.
    A file that is there already is replaced, but only by a whole one.
    """
    target = as_path(path, "costs.csv")
    data = table_or_charts.to_frame() if isinstance(table_or_charts, pd.Series) else table_or_charts
    if isinstance(data, str | list | tuple) and data and all(isinstance(one, Charts | str) for one in data):
        data = as_charts(data)
    if not isinstance(data, pd.DataFrame | Charts):
        raise ChartError(f"Expected a DataFrame or Charts to export, but got {_described(data)}.")
    _check(data, table, pivot)
    if is_saved_table(target):
        raise ChartError(
            f"{target} is one of the tables of a saved folder, which would no longer load. "
            "Export under another name, or to another folder."
        )
    suffix = "" if os.fspath(path).endswith(("/", os.sep)) else target.suffix.lower()
    if suffix in _ONE_TABLE:
        frame = _one_table(data, table, pivot, brief)
        write_files({target: _ONE_TABLE[suffix](frame)})
    elif suffix in _MANY_TABLES:
        write_files({target: _MANY_TABLES[suffix](_named_tables(data, table, pivot, brief))})
    elif not isinstance(data, Charts) or table is not None or pivot or brief:
        raise ChartError(f"Cannot write one table to {target}. End the file's name in {_FILE_KINDS}.")
    elif suffix == ".zip":
        write_files({target: zip_bytes(data)})
    elif target.name == DESCRIPTOR:
        write_package(data, target.parent)
    elif not suffix or target.is_dir():
        write_package(data, target)
    else:
        raise ChartError(f"Cannot write {target}. End its name in {_FILE_KINDS}, or give a folder or .zip.")


def _described(data: object) -> str:
    return "a figure. Save that with its savefig method" if hasattr(data, "savefig") else type(data).__name__


def _check(data: pd.DataFrame | Charts, table: object, pivot: object) -> None:
    if table is not None and not isinstance(data, Charts):
        raise ChartError("table= picks a table of Charts. Leave it out to export a DataFrame.")
    if table is not None and str(table).casefold() not in SCHEMAS:
        raise no_such("table", table, SCHEMAS)
    if pivot not in (True, False):
        raise ChartError(f"pivot={pivot!r} must be True or False. Name the table with table=.")


def _one_table(data: pd.DataFrame | Charts, table: str | None, pivot: bool, brief: bool) -> pd.DataFrame:
    frame = data
    if isinstance(frame, Charts):
        frame = _effects(frame) if table is None else getattr(frame, table.casefold())
    frame = like_a_chart(frame) if pivot else frame
    return for_a_colleague(frame, _titles(data)) if brief else frame


def _named_tables(
    data: pd.DataFrame | Charts, table: str | None, pivot: bool, brief: bool
) -> dict[str, pd.DataFrame]:
    if isinstance(data, Charts) and pivot and len(data):
        # Games share few units, so each is better off with its own columns.
        return {game: _one_table(data[game], table, pivot, brief) for game in data}
    if isinstance(data, Charts) and table is None:
        return {name: _one_table(data, name, False, brief) for name in (_BRIEF_TABLES if brief else SCHEMAS)}
    return {table or "table": _one_table(data, table, pivot, brief)}


def _titles(data: pd.DataFrame | Charts) -> dict[str, str]:
    """A comparison carries its games' titles. Where pandas has dropped them, the bundled ones are known."""
    if isinstance(data, pd.DataFrame) and "titles" in data.attrs:
        return dict(data.attrs["titles"])
    return titles(data if isinstance(data, Charts) else library_charts())


def _effects(charts: Charts) -> pd.DataFrame:
    """Movement and combat, which have the same columns, told apart by ``table``."""
    movement, combat = charts.movement, charts.combat
    movement.insert(1, "table", "movement")
    combat.insert(1, "table", "combat")
    return pd.concat([movement, combat], ignore_index=True)
