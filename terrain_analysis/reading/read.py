"""``ta.read``: from a file to Charts."""

import os
import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

from terrain_analysis.formats.document import Document
from terrain_analysis.model.charts import Charts, from_tables
from terrain_analysis.model.errors import ChartError, ChartWarning
from terrain_analysis.model.names import fold
from terrain_analysis.model.profile import Profile, open_profile
from terrain_analysis.model.schema import Tables
from terrain_analysis.reading.chart import read_chart
from terrain_analysis.reading.classify import classify
from terrain_analysis.reading.corrections import correct
from terrain_analysis.reading.dice import add_dice_tables
from terrain_analysis.reading.overrides import override
from terrain_analysis.reading.pages import open_chart
from terrain_analysis.reading.proofing.grid_edits import edited

_MOST_NAMED = 8


def read(
    source: str | os.PathLike[str] | bytes | IO[bytes] | IO[str] | None = None,
    *,
    text: str | None = None,
    name: str | None = None,
    profile: str | os.PathLike[str] | None = None,
    columns: Sequence[str] | None = None,
    page: int | None = None,
    region: tuple[float, float, float, float] | None = None,
) -> Charts:
    """Read a chart from a path, bytes or a file object, or from pasted ``text``.

    ``name`` is the game's id; by default it comes from the file's name. ``profile`` is a bundled game's id
    or the path of a TOML file. Cells that cannot be read get one ChartWarning, and all that was doubtful is
    in ``findings``. ``columns`` are the headings after the name, for a chart that has lost them.

    The chart is searched for in a rulebook, picture or VASSAL module. ``page``, counted from 1, and
    ``region``, (left, top, right, bottom) in shares of the page, point at it.
    """
    if (source is None) == (text is None):
        raise ChartError("Give ta.read either a file or text=, and not both.")
    if name is not None and not (isinstance(name, str) and name.strip()):
        raise ChartError(f"name={name!r} cannot be a game's id. Give a word, such as 'kursk'.")
    if columns is not None and not (
        isinstance(columns, list | tuple) and columns and all(isinstance(each, str) for each in columns)
    ):
        raise ChartError(
            f"columns={columns!r} is no list of headings. Give one such as ['Foot MP', 'Combat']."
        )
    document = open_chart(source, text=text, page=page, region=region)
    tables = read_tables(document, open_profile(profile), tuple(columns or ()))
    _warn_of_unread_cells(document, tables)
    return from_tables(name or game_id_of(source), tables)


def read_document(document: Document, name: str, profile: Profile) -> Charts:
    """For callers that hold a grid and a profile already, and show the findings themselves."""
    return from_tables(name, read_tables(document, profile))


def read_tables(document: Document, profile: Profile, headings: tuple[str, ...] = ()) -> Tables:
    document, misfits = edited(document, profile)
    tables = read_chart(document, replace(profile.hints, headings=headings))
    tables["findings"] += misfits
    correct(tables, profile)
    classify(tables)
    override(tables, profile)
    add_dice_tables(document, tables)
    return tables


def game_id_of(source: object) -> str:
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(path, str | os.PathLike):
        return "my-chart"
    file = Path(path).absolute()
    # kursk/chart.tsv is about Kursk.
    stem = file.parent.name if file.stem.casefold() == "chart" else file.stem
    return re.sub(r"\W+", "-", fold(stem)).strip("-") or "my-chart"


def _warn_of_unread_cells(document: Document, tables: Tables) -> None:
    unread = {
        row["source"]: f"{' / '.join(filter(None, (row['terrain'], row.get('unit'))))} ({row['source']})"
        for row in tables["movement"] + tables["combat"]
        if row["status"] == "unknown"
    }
    if unread:
        named = "; ".join(list(unread.values())[:_MOST_NAMED]) + (
            "; ..." if len(unread) > _MOST_NAMED else ""
        )
        warnings.warn(
            f"{document.name}: {len(unread)} of its cells could not be read and have no value: {named}. "
            "See .findings, then mend the cells or correct them in a profile.",
            ChartWarning,
            stacklevel=3,
        )
