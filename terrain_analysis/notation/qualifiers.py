"""The words beside a figure that change its arithmetic: "not below 2" and "per level"."""

import re
from collections.abc import Iterable, Iterator

from terrain_analysis.model.schema import Row
from terrain_analysis.notation.grammar import Token, parse, tidy

_LOWER_LIMIT = re.compile(r"\b(?:below|(?:less|lower|fewer) than|min(?:imum)?|at least)\b\.?(.*)", re.I)
_PER_LEVEL = re.compile(r"(?:\b(?:per|each|every) |/ ?)(?:level|elevation|contour)\b", re.I)
_SAME_CASE = ("source", "terrain", "unit", "weather", "condition")


def fill_qualifiers(rows: list[Row]) -> None:
    """Set ``floor`` and ``per_level`` on the rows of a movement or combat table."""
    for row in rows:
        has_figure = row["value"] is not None
        row["per_level"] = has_figure and bool(row.get("per_level") or _PER_LEVEL.search(row["detail"] or ""))
        if row["kind"] == "extra" and row["value"] < 0 and row.get("floor") is None:
            # The limit may have been read as a remark of its own.
            beside = [row, *(r for r in rows if r["kind"] == "text" and _same_case(r, row))]
            floors = (_floor_in(each["detail"] or "") for each in beside)
            row["floor"] = next((floor for floor in floors if floor is not None), None)


def _same_case(one: Row, other: Row) -> bool:
    return all(one[key] == other[key] for key in _SAME_CASE)


def _floor_in(words: str) -> float | None:
    limit = _LOWER_LIMIT.search(words)
    return next(_numbers(parse(tidy(limit[1])) or ()), None) if limit else None


def _numbers(tokens: Iterable[Token]) -> Iterator[float]:
    for token in tokens:
        if token.role == "number" and token.value is not None:
            yield token.value
        yield from _numbers(token.inner)
