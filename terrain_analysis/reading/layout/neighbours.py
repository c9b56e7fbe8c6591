"""Columns of figures with strange headings, which take the role of a neighbour that they resemble.

Left as properties, they would let that neighbour answer for their units.
"""

import re
from itertools import pairwise

from terrain_analysis.reading.layout.looks import guess_role, is_named, looks_of
from terrain_analysis.reading.layout.table import Chart, Doubt, Field, Reading, share
from terrain_analysis.reading.layout.words import heading

_ODDS = re.compile(r"\d ?[LR]$|[LR]\d$|[x×] ?[\d.½]|[\d.]+[x×]$")
_SAME_COSTS = 0.4


def join_between(chart: Chart, figures: list[Field]) -> None:
    """A column of figures with no role, between two unit columns of one role, is another unit's."""
    bare = {field.at for field in figures}
    for left, field, right in zip(chart.fields, chart.fields[1:], chart.fields[2:], strict=False):
        unsure = field.role == "property" or field.doubt is not None
        if (
            field.at in bare
            and unsure
            and left.role == right.role == "movement"
            and not (left.doubt or left.stated)
        ):
            field.role, field.doubt = "movement", None


def _costs_alike(chart: Chart, field: Field, other: Field, reading: Reading) -> bool:
    """Units pay the same for much of the ground, which a count of tiles or a yield does only by chance."""
    own = looks_of(chart, field, reading)
    if own.costs < 0.5 or own.zeros > looks_of(chart, other, reading).zeros or own.combat:
        return False
    pairs = zip(chart.table.sample(field.at), chart.table.sample(other.at), strict=True)
    # One stranger that has been taken for a unit vouches for the next.
    in_run = other.doubt is not None and not is_named(other) and own.costs == 1
    return in_run or not field.headings or share([a.text == b.text for a, b in pairs]) >= _SAME_COSTS


def _effects_alike(chart: Chart, field: Field, other: Field, reading: Reading, *, titled: bool) -> bool:
    """Shifts and factors speak for themselves; signed figures need a sign that combat has several kinds."""
    columns = [[cell.text for cell in chart.table.sample(each.at) if cell.text] for each in (field, other)]
    if all(share([_ODDS.match(text) is not None for text in texts]) >= 0.4 for texts in columns):
        return True
    one_of_several = titled or is_named(other) or "subject" in heading(other.heading).tags
    both = (looks_of(chart, each, reading) for each in (field, other))
    return one_of_several and all(looks.zeros + looks.combat >= 0.5 for looks in both)


def join_alike(chart: Chart, figures: list[Field], reading: Reading, titled: str | None) -> None:
    """``titled`` is the role that the table's title gives."""
    bare = {field.at for field in figures}
    pairs = list(pairwise(chart.fields))
    for other, field in [*pairs, *(pair[::-1] for pair in reversed(pairs))]:
        if field.role != "property" or field.at not in bare:
            continue
        if other.role == "movement" and other.at < field.at:
            alike = _costs_alike(chart, field, other, reading)
        else:
            alike = other.role == "combat" and _effects_alike(
                chart, field, other, reading, titled=titled == "combat"
            )
        # Figures with no heading show that the one before them stood over several columns.
        spanned = not field.headings and other.at == field.at - 1 and other.role in ("movement", "combat")
        if alike or (spanned and other.role == "combat"):
            guess_role(field, other.role, chart)
            if spanned and not other.doubt:
                other.doubt = Doubt(
                    "doubtful_heading",
                    f"{other.heading!r} may stand over several columns, and the chart does not say how they "
                    "differ. Give each a heading of its own.",
                )
