"""``ta.player_aid``: a chart on one page, to print or to put into a module."""

import os
import warnings
from dataclasses import replace
from typing import NoReturn

from terrain_analysis.model.charts import Charts, one_game
from terrain_analysis.model.errors import ChartError, ChartWarning, no_such
from terrain_analysis.model.files import as_path, write_files
from terrain_analysis.output.aid.content import PAPERS, Aid, compose, remarks_below
from terrain_analysis.output.aid.fit import Layout, fit
from terrain_analysis.output.aid.page import pdf_bytes, png_bytes
from terrain_analysis.output.aid.typeface import lacking
from terrain_analysis.output.aid.workbook import xlsx_bytes

_KINDS = ("pdf", "png", "xlsx")
_LEGIBLE, _COMFORTABLE = 5.0, 7.0


def player_aid(game: Charts | str, path: str | os.PathLike[str], *, paper: str = "A4") -> None:
    """Write the chart with its legend and footnotes on one page: .pdf, .png or .xlsx, by the suffix.

    ``paper`` is ``"A4"`` or ``"Letter"``. The page is turned on its side where that allows larger type.
    A profile's corrections are printed in place of the cells that they correct.
    """
    target = as_path(path, "aid.pdf")
    if target.suffix.lower()[1:] not in _KINDS:
        raise ChartError(
            f"Cannot write a player aid to {path!r}. End the file's name in .pdf, .png or .xlsx."
        )
    write_files({target: aid_bytes(game, target.suffix.lower()[1:], paper=paper)})


def aid_bytes(game: Charts | str, kind: str, *, paper: str = "A4") -> bytes:
    """The file's content, for a download. ``kind`` is pdf, png or xlsx."""
    chart = one_game(game)
    if (sheet := next((name for name in PAPERS if name.casefold() == str(paper).casefold()), None)) is None:
        raise no_such("paper", paper, PAPERS)
    (name,) = chart

    aid = compose(chart)
    if kind == "xlsx":
        return xlsx_bytes(aid, _sheet_layout(name, replace(aid, side_tables=[]), sheet), sheet)
    aid, layout = _best_page(name, aid, sheet)
    if layout.size < _LEGIBLE:
        _warn(
            f"{name} goes on one page only in {layout.size:.1f} point type. Print it enlarged, or shorten it."
        )
    tables = [*aid.tables, *(side.table for side in aid.side_tables)]
    cells = [cell.text for table in tables for row in table.head + table.body for cell in row]
    if letters := lacking("".join([aid.title, *aid.notes, *cells])):
        _warn(f"{name}: the type has no {' '.join(letters[:8])}. Write the aid as .xlsx, and print that.")
    pdf = pdf_bytes(aid, layout)
    return pdf if kind == "pdf" else png_bytes(pdf)


def _best_page(name: str, whole: Aid, paper: str) -> tuple[Aid, Layout]:
    """The aid with as many of its side tables as leave the type comfortable."""
    aid = whole.with_only([side for side in whole.side_tables if side.is_needed])
    layout = _layout(name, aid, paper)
    if layout.size < _COMFORTABLE:
        # A column of remarks makes every row tall. Under the table, they may leave room for larger type.
        other = remarks_below(aid)
        if (roomier := _layout(name, other, paper)).size > layout.size * 1.05:
            whole, aid, layout = remarks_below(whole), other, roomier
    smallest = min(layout.size, _COMFORTABLE)
    for side in (side for side in whole.side_tables if not side.is_needed):
        fuller = whole.with_only([*aid.side_tables, side])
        if (tried := fit(fuller, PAPERS[paper], 3)) and tried.size >= smallest:
            aid, layout = fuller, tried
    return aid, layout


def _sheet_layout(name: str, aid: Aid, paper: str) -> Layout:
    """A worksheet keeps each table in one piece, so a very long one is laid out as if on a longer page."""
    width, height = PAPERS[paper]
    tries = (fit(aid, (width, height * pages), 1) for pages in (1, 2, 4, 8))
    return next((layout for layout in tries if layout and layout.size >= _LEGIBLE - 1), None) or _too_large(
        name
    )


def _layout(name: str, aid: Aid, paper: str) -> Layout:
    return fit(aid, PAPERS[paper], 3) or _too_large(name)


def _too_large(name: str) -> NoReturn:
    raise ChartError(f"{name} is too large for one page in any type. Split the chart, or use ta.export.")


def _warn(message: str) -> None:
    warnings.warn(message, ChartWarning, stacklevel=4)
