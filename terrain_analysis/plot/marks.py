"""How each kind of answer looks. Every plot takes its looks from here, so one key serves them all."""

from dataclasses import dataclass, replace
from functools import lru_cache

from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.style import GREEN, PURPLE, SLATE, YELLOW, ratio_colour


@dataclass(frozen=True)
class Mark:
    """A cell of a table, or a chip where a bar would be. A colour may name a grey of the theme."""

    text: str
    fill: str = "paper"
    meaning: str = ""
    """What the key says. Marks that need no key have none."""
    ink: str | None = None
    edge: str = "none"
    bold: bool = False
    inferred: bool = False


PROHIBITED = Mark("P", SLATE, "prohibited")
ALL = Mark("ALL", PURPLE, "takes the whole allowance, or that share of it")
NOT_STATED = Mark("n/s", "paper", "not stated on the chart", "muted", "#9aa1aa")
NOT_APPLICABLE = Mark("n/a", "paper", "not applicable", "muted")
UNREADABLE = Mark("?", YELLOW, "unknown: a cell could not be read", bold=True)
ABSENT = Mark("·", "paper", "not in this game", "muted")
NO_BASELINE = Mark("—", "paper", "no clear ground to compare with", "muted", "rule")
NO_DRY = Mark("2", "paper", "cannot be compared with dry", edge="rule")
OPENS = Mark("P→2", GREEN, "opens", bold=True)
CLOSES = Mark("2→P", "ink", "closes", "paper", bold=True)
INFERRED = Mark("2?", "paper", "inferred: a best guess", inferred=True)
KEY = (
    OPENS,
    CLOSES,
    PROHIBITED,
    ALL,
    INFERRED,
    NOT_STATED,
    NOT_APPLICABLE,
    UNREADABLE,
    NO_DRY,
    NO_BASELINE,
    ABSENT,
)
_NO_ANSWER = {"not_applicable": NOT_APPLICABLE, "unreadable": UNREADABLE}


def refusal(row: Row | None) -> Mark | None:
    """The mark of a row that is prohibited, has no answer or is not there. None where it is allowed."""
    if row is None:
        return ABSENT
    if row["outcome"] == "allowed":
        return None
    return (
        doubted(PROHIBITED, row)
        if row["outcome"] == "prohibited"
        else _NO_ANSWER.get(row["reason"], NOT_STATED)
    )


def no_cost(row: Row | None) -> Mark | None:
    """The mark of a step that has no cost in points. None where it has one."""
    if row is None or row["outcome"] != "allowed":
        return refusal(row)
    if row["cost"] is not None:
        return None
    share = row.get("allowance_share") or 1
    return doubted(ALL if share == 1 else replace(ALL, text=f"{figure(share)} ALL"), row)


def ratio_fill(ratio: float) -> str:
    """No change is the theme's own faint grey, so that on a dark page only what changes stands out."""
    return "band" if ratio == 1 else ratio_colour(ratio)


def doubted(mark: Mark, row: Row) -> Mark:
    return replace(mark, inferred=True) if row["status"] == "inferred" else mark


@lru_cache(maxsize=1024)
def short(ratio: float) -> str:
    """A ratio as a chart would print it, or else to two or three figures."""
    if exact(ratio).numerator == 1 and ratio < 1 / 4:
        return str(exact(ratio))
    return (
        figure(ratio) if exact(ratio).denominator <= 4 else f"{ratio:.2g}" if ratio < 10 else f"{ratio:.0f}"
    )


def points(cost: float) -> str:
    """A cost as a chart would print it, or else to one decimal."""
    return figure(round(cost, 1)) if len(figure(cost).partition(".")[2]) > 2 and cost > 0.5 else figure(cost)


def times(ratio: float) -> str:
    return f"{short(ratio)}×"
