"""A cell's text: as it was typed or printed, or else spelt from its effects in chart notation."""

from terrain_analysis.drafting.sheet import Scope
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row
from terrain_analysis.model.spelling import figure_in_notation, has_figure, qualified, raised

_WORDS = {
    "none": "NE",
    "prohibited": "P",
    "other_terrain": "OT",
    "same_as": "As {target}",
    "not_applicable": "N/A",
    "text": "{detail}",
    "unknown": "{raw}",
}


def text_of(scope: Scope, rows: list[Row]) -> str:
    if all((row["raw"], row["among"]) == (rows[0]["raw"], len(rows)) for row in rows):
        return str(rows[0]["raw"])
    return spelt(scope, rows)


def spelt(scope: Scope, rows: list[Row]) -> str:
    """The effects as clauses, such as ``3; 2 Mtn, Cav; Snow: 1 Ski``."""
    units: dict[tuple[str, str, str, bool], list[str]] = {}
    for row in rows:
        weather, unit = (
            row[axis] if row[axis] != getattr(scope, axis) else "" for axis in ("weather", "unit")
        )
        effect, condition = _effect(row), row["condition"]
        if condition and row["kind"] == "same_as":
            effect, condition = f"{condition}: {effect}", None
        # A remark may be the very words that its condition was taken from.
        ending = f" if {condition}" if condition and condition.casefold() not in effect.casefold() else ""
        units.setdefault((weather, effect, ending, bool(unit)), []).append(unit)
    clauses: dict[str, list[str]] = {"": []}
    for (weather, effect, ending, _), names in units.items():
        clauses.setdefault(weather, []).append(f"{effect} {', '.join(dict.fromkeys(names))}".strip() + ending)
    # A weather governs all that follows it, so what holds in every weather comes first.
    general = clauses.pop("")
    weathers: dict[str, list[str]] = {}
    for weather, said in clauses.items():
        weathers.setdefault("; ".join(said), []).append(weather)
    return "; ".join([*general, *(f"{', '.join(names)}: {said}" for said, names in weathers.items())])


def _effect(row: Row) -> str:
    kind = row["kind"]
    if has_figure(row):
        words = figure_in_notation(row)
    else:
        words = _WORDS[kind].format(**{key: row[key] or "" for key in ("target", "detail", "raw")})
    words = words if kind == "unknown" else qualified(words, row)
    marks = [mark for mark in listed(row["marks"]) if kind not in ("text", "unknown") or mark not in words]
    return (words + "".join(map(_mark, marks))).strip()


def _mark(mark: str) -> str:
    if mark.isdigit():
        return raised(mark)
    return f" ({mark})" if mark.islower() else f" {mark}" if mark.isalpha() else mark
