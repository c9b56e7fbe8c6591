"""What a column looks like, whatever its heading calls it."""

import re
from dataclasses import dataclass

from terrain_analysis.reading.layout.table import Chart, Doubt, Field, Reading, Unplaced, filled, share
from terrain_analysis.reading.layout.words import LONGEST_LABEL, cell_is, heading, is_unit, words

_COST = re.compile(r"[*]?(?:\d{1,3}(?:[.,/]\d+)?|[.]\d+|\d?[½⅓¼¾⅔])(?![\d:%x×]|[LR]$|\s%|[.,]\d|-\d+$)")
_COMBAT = re.compile(
    r"[-−–]\s?\d|\[?[x×]\s?[\d.½]|[\d.]+\s?[x×%]|\+?\d(?:[LR]| L)$|[LR]\d$|[←→]"
    r"|.*\b(?:halved|doubled|tripled|left|right)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Looks:
    """Shares of a column's cells."""

    values: float
    costs: float
    combat: float
    answers: float
    lowers: float
    zeros: float
    """Zeros and signed figures, which modify something."""
    says: str | None
    """The role that words in the cells name: "2 MP", "-1 DRM"."""


def looks_of(chart: Chart, field: Field, reading: Reading) -> Looks:
    cells = chart.table.sample(field.at)
    texts = [cell.text[:LONGEST_LABEL] for cell in cells if cell.text and not isinstance(cell, Unplaced)]
    tags = [{word.tag for word in words(text)} for text in texts]
    moves, fights = (share([role in each for each in tags]) for role in ("movement", "combat"))
    says = None
    if max(moves, fights) >= 0.3 and max(moves, fights) >= 2 * min(moves, fights):
        says = "movement" if moves > fights else "combat"
    return Looks(
        values=share([reading.is_value(text) for text in texts]),
        costs=share([_COST.match(text) is not None and text != "0" for text in texts]),
        combat=share([_COMBAT.match(text) is not None for text in texts]),
        answers=share([cell_is(text, "answers") for text in texts]),
        lowers=share([text[0] in "-−–" and len(text) > 1 for text in texts]),
        zeros=share([text == "0" or (text[0] in "+-−–" and len(text) > 1) for text in texts]),
        says=says,
    )


def guess_role(field: Field, role: str, chart: Chart) -> None:
    first = filled(chart.table.column(field.at))[0].source
    named = (
        f"The column {field.heading!r}"
        if field.headings
        else f"The column with no heading that starts at {first}"
    )
    field.role = role
    field.doubt = Doubt(
        "guessed_column",
        f"{named} was read as {role}, but nothing in the chart says so. "
        "Put Movement or Combat in its heading, or give its role in a profile.",
    )


def is_named(field: Field, depth: int = 0) -> bool:
    """Whether a unit or weather heads it, in its lowest ``depth`` headings or in any."""
    said = [heading(text) for text in field.headings[-depth:]]
    return any(
        is_unit(each.label) or (each.label and "units" in each.tags) or (each.weather and each.known)
        for each in said
    )
