"""What a bare figure means when it is typed into a cell. Alone, "3" says nothing of shifts or die rolls."""

import re
from fractions import Fraction

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.schema import Row

_BARE = re.compile(r"([-+]?)(\d*\.?\d+|\d+/[1-9]\d*)")


def in_its_column(typed: str, table: str, cell: list[Row], column: list[Row]) -> str | list[Row]:
    """A correction's ``now``: the text, or else the effect that the figure has in the cell's own column."""
    figure = _figure(typed)
    if figure is None or figure == 0:
        return typed
    if table == "movement":
        return [{"kind": "extra", "value": figure}] if figure < 0 else typed
    alike = _with_figures(cell) or _with_figures(column)
    kinds = {row["kind"] for row in alike}
    if len(kinds) > 1:
        raise ChartError(f"This column has several kinds of figure. Say which, as in {typed} DRM or 1L.")
    if kinds <= {"drm"}:
        return typed
    (kind,) = kinds
    # A column headed "Shifts left" prints 2 for a shift of -2.
    printed = [(row["value"], _figure(row["raw"] or "")) for row in column if row["kind"] == kind]
    scales = {value / each for value, each in printed if value and each}
    if kind == "shift" and len(scales) != 1 and typed[0].isdigit():
        raise ChartError(f"Say which way the shift goes: {typed}L or {typed}R.")
    value = figure * (scales.pop() if len(scales) == 1 else 1)
    if kind.endswith("multiplier") and value < 0:
        raise ChartError(f"This column multiplies, so {typed} cannot stand in it. For a die roll, add DRM.")
    return [{"kind": kind, "value": value}]


def _figure(text: str) -> float | None:
    found = _BARE.fullmatch("".join(text.split()).replace("−", "-").replace("–", "-").replace("½", ".5"))
    return float(Fraction(found[0])) if found else None


def _with_figures(effects: list[Row]) -> list[Row]:
    return [row for row in effects if row["value"] is not None]
