"""A cell's text: as it was typed or printed, or else spelt from its effects in chart notation."""

from terrain_analysis.analysis.draft.sheet import Scope
from terrain_analysis.model.figures import figure
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_FORMS = {
    "cost": "{plain}",
    "extra": "{signed}",
    "multiplier": "×{plain}",
    "allowance": "{plain} MA",
    "drm": "{signed} DRM",
    "attack_multiplier": "{attacker} ×{plain}",
    "defense_multiplier": "{defender} ×{plain}",
    "defense_bonus": "{signed}{percent} defense strength",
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
    kind, value = row["kind"], row["value"] or 0
    but = f" (not {row['excepting']})" if row["excepting"] else ""
    if kind == "shift":
        words = f"{figure(abs(value))}L" if value < 0 else f"{figure(value)} column right"
    elif (kind, value) == ("allowance", 1):
        words = "ALL"
    else:
        words = _FORMS[kind].format(
            plain=figure(value),
            signed=figure(value, signed=True),
            percent="%" if row["detail"] == "%" else "",
            **{side: f"{row['applies_to'] or ''} {side}{but}".strip() for side in ("attacker", "defender")},
            **{key: row[key] or "" for key in ("target", "detail", "raw")},
        )
    if kind.endswith("_multiplier"):
        words = words[0].upper() + words[1:]
    elif kind not in ("text", "unknown") and (row["applies_to"] or but):
        words += f" for {row['applies_to'] or 'attacker'}{but}"
    marks = [mark for mark in listed(row["marks"]) if kind not in ("text", "unknown") or mark not in words]
    return (words + "".join(map(_mark, marks))).strip()


def _mark(mark: str) -> str:
    if mark.isdigit():
        return mark.translate(_RAISED)
    return f" ({mark})" if mark.islower() else f" {mark}" if mark.isalpha() else mark
