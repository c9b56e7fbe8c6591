"""An effect's figure, written out: in chart notation, which reads back, or in plain words."""

from typing import NamedTuple

from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.schema import Row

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


def has_figure(row: Row) -> bool:
    return row["kind"] in _FORMS and row["value"] is not None


def figure_in_prose(row: Row) -> str:
    """``attack ×½``, for a reader who knows no notation."""
    kind, value = row["kind"], row["value"]
    if (kind, value) == ("allowance", 1):
        return "all of allowance"
    return _FORMS[kind].prose.format(size=figure(value), signed=figure(value, signed=True))


def figure_in_notation(row: Row) -> str:
    """``+1 DRM``, or ``Armor attacker ×½``. ``qualified`` adds whom the other kinds are for."""
    kind, value, detail = row["kind"], row["value"], row["detail"] or ""
    form = _FORMS[kind].notation
    if (kind, value) == ("allowance", 1):
        form = "ALL"
    elif kind == "extra" and value <= 0:
        form += " MP"  # A bare -1 may be read as a dash with a footnote.
    elif kind == "defense_bonus" and "%" in detail:
        form = "Defense {signed}%"
    text = form.format(
        size=_exactly(abs(value) if kind == "shift" else value),
        signed=figure(value, signed=True),
        side="L" if value < 0 else "R",
        attacker=(f"{row['applies_to']} attacker" if row["applies_to"] else "Attacker") + _but(row),
    )
    return text + " per level" * ("per level" in detail)


def qualified(text: str, row: Row) -> str:
    """The effect's notation, with whom it is for and whom it is not for. Some kinds say that themselves."""
    if row["kind"] in ("text", "attack_multiplier"):
        return text
    return text + (f" for {row['applies_to']}" if row["applies_to"] else "") + _but(row)


def raised(digits: str) -> str:
    return digits.translate(_RAISED)


def _but(row: Row) -> str:
    return f" (not {row['excepting']})" if row["excepting"] else ""


def _exactly(value: float) -> str:
    """⅙ has no glyph in ``figure``, and 0.167 is another number."""
    text = figure(value)
    return str(exact(value)) if abs(value - round(value, 3)) > 1e-9 and text[-1].isdigit() else text
