"""The one writer of effects: rows of ``movement`` and ``combat`` as text that reads back as those rows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.schema import Row

ABBREVIATIONS = {"none": "NE", "prohibited": "P", "other_terrain": "OT", "not_applicable": "N/A"}
"""What is written for the kinds that have no figure, unless the caller has words of its own."""
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Forms(NamedTuple):
    notation: str
    prose: str


_FORMS = {
    "cost": _Forms("{size}", "{size}"),
    "extra": _Forms("{signed}", "{signed}"),
    "multiplier": _Forms("×{size}", "×{size}"),
    "allowance": _Forms("{size} MA", "{size} of allowance"),
    "drm": _Forms("{signed} DRM", "{signed} DRM"),
    "shift": _Forms("{size}{side}", "{signed} column shift"),
    "attack_multiplier": _Forms("{attacker} ×{size}", "attack ×{size}"),
    "defense_multiplier": _Forms("Defender ×{size}", "defense ×{size}"),
    "defense_bonus": _Forms("{signed} to defense strength", "defense {signed}"),
}


def write_cell(
    rows: Sequence[Row],
    unit: str | None = None,
    weather: str | None = None,
    words: Mapping[str, str] = ABBREVIATIONS,
) -> str:
    """A cell's effects as clauses, such as ``3; 2 Mtn, Cav; Snow: 1 Ski``.

    ``unit`` and ``weather`` are the headings that it stands under, which it need not name.
    """
    units: dict[tuple[str, str, str, bool], list[str]] = {}
    for row in rows:
        named_weather = row["weather"] if row["weather"] not in (weather, None) else ""
        named_unit = row["unit"] if row["unit"] not in (unit, None) else ""
        key = (named_weather, *_effect_and_condition(row, words), bool(named_unit))
        units.setdefault(key, []).append(named_unit)
    clauses: dict[str, list[str]] = {"": []}
    for (name, effect, condition, _), names in units.items():
        clauses.setdefault(name, []).append(f"{effect} {', '.join(dict.fromkeys(names))}".strip() + condition)
    # A weather governs all that follows it, so what holds in every weather comes first.
    general = clauses.pop("")
    weathers: dict[str, list[str]] = {}
    for name, said in clauses.items():
        weathers.setdefault("; ".join(said), []).append(name)
    by_weather = [f"{', '.join(names)}: {said}" for said, names in weathers.items()]
    if general and by_weather and all(r["kind"] == "text" for r in rows if r["weather"] in (weather, None)):
        return f"{'; '.join(by_weather)}. Note: {'; '.join(general)}"  # A remark must not lead the cell.
    return "; ".join([*general, *by_weather])


def write_note(note: Row) -> str:
    """A row of ``notes`` as a chart prints it, which is also how a legend is read."""
    key, text = note["key"], note["text"] or ""
    if not key:
        return text
    if note["kind"] == "legend":
        return f"{key} = {text}"
    return f"({key}) {text}" if key.isalnum() else f"{key} {text}"


def with_marks(text: str, marks: Sequence[str]) -> str:
    """``Woods* (a, b)``, or ``2¹``."""
    numbers = "˒".join(mark.translate(_RAISED) for mark in marks if mark.isdigit())
    signs = "".join(mark for mark in marks if not mark.isalnum())
    letters = ", ".join(mark for mark in marks if mark.isalnum() and not mark.isdigit())
    return text + numbers + signs + (f" ({letters})" if letters else "")


def has_figure(row: Row) -> bool:
    return row["kind"] in _FORMS and row["value"] is not None


def figure_in_prose(row: Row) -> str:
    """``attack ×½``, for a reader who knows no notation."""
    kind, value = row["kind"], row["value"]
    if (kind, value) == ("allowance", 1):
        return "all of allowance"
    return _FORMS[kind].prose.format(size=figure(value), signed=figure(value, signed=True))


def _effect_and_condition(row: Row, words: Mapping[str, str]) -> tuple[str, str]:
    """The units that the effect is for go between the two."""
    effect, conditions = _effect(row, words), listed(row["condition"])
    if conditions and row["kind"] == "same_as":
        return f"{', '.join(conditions)}: {effect}", ""
    # A remark may be the very words that its condition was taken from.
    said = set(fold(effect).split())
    unsaid = [condition for condition in conditions if not set(fold(condition).split()) <= said]
    return effect, f" if {' and '.join(unsaid)}" if unsaid else ""


def _effect(row: Row, words: Mapping[str, str]) -> str:
    kind, marks = row["kind"], listed(row["marks"])
    if kind in ("text", "unknown"):
        text = (row["detail"] if kind == "text" else row["raw"]) or ""
        marks = [mark for mark in marks if mark not in text]
    else:
        text = f"As {row['target']}" if kind == "same_as" else words.get(kind) or _figure_in_notation(row)
        if kind != "attack_multiplier":  # That kind names the attacker itself.
            text += (f" for {row['applies_to']}" if row["applies_to"] else "") + _exception(row)
    # A legend's capitals stand bare, and a footnote's letters in parentheses.
    capitals = [mark for mark in marks if mark.isalpha() and not mark.islower()]
    return " ".join([with_marks(text, [mark for mark in marks if mark not in capitals]), *capitals]).strip()


def _figure_in_notation(row: Row) -> str:
    """``+1 DRM``, ``-1 MP (not below 1½)`` or ``Armor attacker ×½``."""
    kind, value = row["kind"], row["value"]
    if value is None:
        return str(row["detail"] or row["raw"] or "")
    form = _FORMS[kind].notation
    if (kind, value) == ("allowance", 1):
        form = "ALL"
    elif kind == "extra" and value <= 0:
        form += " MP"  # A bare -1 may be read as a dash with a footnote.
    elif kind == "defense_bonus" and "%" in (row["detail"] or ""):
        form = "Defense {signed}%"
    attacker = f"{row['applies_to']} attacker" if row["applies_to"] else "Attacker"
    text = form.format(
        size=_exactly(abs(value) if kind == "shift" else value),
        signed=figure(value, signed=True),
        side="L" if value < 0 else "R",
        attacker=attacker + _exception(row),
    )
    floor = "" if row.get("floor") is None else f" (not below {_exactly(row['floor'])})"
    return text + (" per level" if row.get("per_level") else "") + floor


def _exception(row: Row) -> str:
    return f" (not {row['excepting']})" if row["excepting"] else ""


def _exactly(value: float) -> str:
    """⅙ has no glyph in ``figure``, and 0.167 is another number."""
    text = figure(value)
    return str(exact(value)) if abs(value - round(value, 3)) > 1e-9 and text[-1].isdigit() else text
