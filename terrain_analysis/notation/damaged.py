"""Cells that a spreadsheet or an export has spoilt: errors, formulas, and fractions turned into dates."""

import re

from terrain_analysis.model.names import fold
from terrain_analysis.notation.movement import Meaning
from terrain_analysis.notation.words import vocabulary

_ERROR = re.compile(
    r"#[A-ZÄÖÜ¡¿/0]+[!?]|#N/[AVD]|#{3,}|Err:\d+|[+-]?(?:inf|infinity|NaN|nan|null|NULL|\d+(?:\.\d+)?[eE][+-]?\d+)"
)
_CODE = re.compile(r"^=.|^@[A-Za-z]+\(|</?[A-Za-z]+[^<>]*>")
_SIGN_AFTER = re.compile(r"\d+(?:[.,]\d+)?%?-")
_SLIP = re.compile(r"\d+\. \d+|[lIO][.,]\d+|\d+[.,]{2,}\d+|\d+ ?/|/ ?\d{2,}")
_NAMED_DATE = re.compile(
    r"(?P<day>\d\d?)(?:[-/]|\. ?| )(?P<month>[^\W\d_]{3,9})\.?(?:[- /]\d{2,4})?"
    r"|(?P<month2>[^\W\d_]{3,9})\.?[- ](?P<day2>\d\d?)(?:, \d{4})?"
)
_NUMERIC_DATE = re.compile(
    r"(?:(?:19|20)\d\d-(\d\d)-(\d\d)|(\d\d?)[/.-](\d\d?)[/.-](?:19|20)\d\d)(?:[ T]00:00(?::00)?)?"
)


def damage(text: str, table: str) -> Meaning | None:
    """What can be saved from a spoilt cell; None if the cell is sound."""
    if _ERROR.fullmatch(text):
        return Meaning(
            "unknown", None, ("spreadsheet_error", "is an error value, and what was typed is lost")
        )
    if _CODE.search(text):
        return Meaning("unknown", None, ("formula_or_markup", "is a formula or markup, which is never run"))
    if _SIGN_AFTER.fullmatch(text):
        return Meaning("unknown", None, ("sign_after_figure", 'may be a minus, or may mean "or less"'))
    if _SLIP.fullmatch(text):
        return Meaning("unknown", None, ("typing_slip", "looks like a figure that was mistyped"))
    parts = _date(text)
    if parts is None:
        return None
    if table == "movement" and parts[0] == 1 and parts[1] in (2, 3, 4):
        doubt = f"is a date, which a spreadsheet makes of 1/{parts[1]}; it was taken as that fraction"
        return Meaning("cost", 1 / parts[1], ("fraction_as_date", doubt))
    doubt = f"is a date, which a spreadsheet may have made of {parts[0]}/{parts[1]} or {parts[0]}-{parts[1]}"
    return Meaning("unknown", None, ("fraction_as_date", doubt))


def _date(text: str) -> list[int] | None:
    """The day and the month, the smaller first: which was which depends on the spreadsheet's country."""
    if found := _NUMERIC_DATE.fullmatch(text):
        return sorted(int(part) for part in found.groups() if part)
    found = _NAMED_DATE.fullmatch(text)
    month = vocabulary().months.get(fold(found["month"] or found["month2"])) if found else None
    return sorted([month, int(found["day"] or found["day2"])]) if found and month else None
