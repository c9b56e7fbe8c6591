"""Tidy rows laid out like a chart: terrain down, weather and units across, all of a cell's effects in it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import figure
from terrain_analysis.model.schema import Row
from terrain_analysis.notation.writing import figure_in_prose, has_figure
from terrain_analysis.output.flat import Value, flatten, grid, heading

_WORDS = {"none": "no effect", "other_terrain": "as other terrain", "not_applicable": "not applicable"}
_QUALIFIERS = {"applies_to": "for {}", "excepting": "except {}", "condition": "when {}"}


def _effect(row: Row) -> Value:
    kind, value, detail = row["kind"], row["value"], row.get("detail")
    if has_figure(row):
        words = figure_in_prose(row)
    elif kind == "text":
        words, detail = detail or row.get("raw") or kind, None
    elif kind == "unknown":
        words = f"unknown: {row.get('raw') or ''}".removesuffix(": ")
    elif kind == "same_as":
        words = f"as {row.get('target') or 'another terrain'}"
    else:
        words = _WORDS.get(kind) or str(kind)
    notes = [detail, *(form.format(row[column]) for column, form in _QUALIFIERS.items() if row.get(column))]
    text = _annotated(words, notes, row) + (f" [{row['marks']}]" if row.get("marks") else "")
    return value if kind == "cost" and text == words else text


def _step(row: Row) -> Value:
    cost, share = row["cost"], row.get("allowance_share")
    if cost is None and share is None:
        return _outcome(row)
    kind, value = ("allowance", share) if cost is None else ("cost", cost)
    return _effect({"kind": kind, "value": value, "detail": row.get("effects"), "status": row.get("status")})


def _fight(row: Row) -> Value:
    neutral = {"defender_drm": 0, "shift": 0, "attack_multiplier": 1, "defense_multiplier": 1}
    if row.get("outcome") == "prohibited" or all(row.get(column) is None for column in neutral):
        return _outcome(row)
    figures = [
        f"{column.replace('_', ' ')} {figure(row[column], signed=not nothing)}"
        for column, nothing in (neutral | {"defense_bonus": 0}).items()
        if row.get(column) not in (None, nothing)
    ]
    return _annotated(", ".join(figures) or "no modifier", [row.get("effects")], row)


def _outcome(row: Row) -> str:
    """Why a comparison has no figure."""
    outcome = row.get("outcome") or "unknown"
    words = row.get("reason") or outcome if outcome == "unknown" else outcome
    return _annotated(words.replace("_", " "), [], row)


def _annotated(words: str, notes: Iterable[str | None], row: Row) -> str:
    said = ", ".join(filter(None, [*notes, "inferred" if row.get("status") == "inferred" else None]))
    return f"{words} ({said})" if said else words


class _Layout(NamedTuple):
    needs: set[str]
    down: Sequence[str]
    across: Sequence[str]
    cell: Callable[[Row], Any]


_LAYOUTS = [
    _Layout({"terrain", "kind", "value"}, ["terrain"], ["table", "weather", "unit"], _effect),
    _Layout({"terrain", "outcome", "cost"}, ["terrain"], ["weather_class", "unit_class"], _step),
    _Layout({"terrain", "defender_drm"}, ["terrain"], ["weather_class", "unit"], _fight),
    _Layout({"terrain", "property", "value"}, ["terrain"], ["property"], lambda row: row["value"]),
    _Layout({"table", "row", "column", "value"}, ["table", "row"], ["column"], lambda row: row["value"]),
    _Layout({"grid", "row", "column", "text"}, ["grid", "row"], ["column"], lambda row: row["text"]),
]


def like_a_chart(frame: pd.DataFrame) -> pd.DataFrame:
    """Rows and columns keep the order in which they first appear, which is the printed order."""
    columns = set(flatten(frame).columns)
    layout = next((layout for layout in _LAYOUTS if layout.needs <= columns), None)
    if layout is None:
        raise ChartError(
            "Only movement, combat, properties, side_tables, cells and the movement and combat comparisons "
            "can be pivoted. Export this table as it is, or pivot it with pandas first."
        )
    down = [column for column in ["game", *layout.down] if column in columns]
    names, *values = grid(frame)
    rows = [dict(zip(map(str, names), line, strict=True)) for line in values]
    over = _telling_apart(rows, down, layout.across)
    cells: dict[tuple[Value, ...], dict[str, list[Value]]] = {}
    blocks: dict[Value, dict[str, None]] = {}
    for row in rows:
        across = heading(tuple(row.get(column) for column in over)) or "all"
        blocks.setdefault(row.get(over[0]), {})[across] = None
        effects = cells.setdefault(tuple(row[column] for column in down), {}).setdefault(across, [])
        if (effect := layout.cell(row)) is not None and effect not in effects:
            effects.insert(0 if row.get("primary") else len(effects), effect)
    headings = list(dict.fromkeys(across for block in blocks.values() for across in block))
    body = [[*key, *(_joined(line.get(across, [])) for across in headings)] for key, line in cells.items()]
    return pd.DataFrame(body, columns=[*down, *headings], dtype=object)


def _telling_apart(rows: list[Row], down: Sequence[str], across: Sequence[str]) -> Sequence[str]:
    """Classes let games share columns. Printed names are added where two of one class would share a cell."""
    named = list(dict.fromkeys(name for column in across for name in (column, column.removesuffix("_class"))))
    by_class, by_name = (
        {tuple(map(row.get, [*down, *columns])) for row in rows} for columns in (across, named)
    )
    return across if len(by_class) == len(by_name) else named


def _joined(effects: list[Value]) -> Value:
    if len(effects) < 2:
        return next(iter(effects), None)
    return "; ".join(figure(effect) if isinstance(effect, float) else str(effect) for effect in effects)
