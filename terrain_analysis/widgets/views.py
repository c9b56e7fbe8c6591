"""The explorer's views: what each one takes, calls and shows in its table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.choice import unit_name
from terrain_analysis.plot.fights import with_sides, worded
from terrain_analysis.plot.marks import times
from terrain_analysis.rules.receipt import share_of_allowance

Column = Callable[[Row], str]
_NO_ANSWER = {"not_applicable": "not applicable", "unreadable": "not read"}


def _answer(row: Row, said: str, prefix: str = "") -> str:
    """What is ``said`` of an allowed step, or why nothing can be. A guess has a question mark."""
    outcome = row[f"{prefix}outcome"]
    if outcome not in ("allowed", "prohibited"):
        return _NO_ANSWER.get(row["reason"], "not stated")
    return (said if outcome == "allowed" else "prohibited") + ("?" if row["status"] == "inferred" else "")


def _cost(prefix: str = "") -> Column:
    def cost(row: Row) -> str:
        points, share = row[f"{prefix}cost"], row[f"{prefix}allowance_share"]
        return _answer(
            row, share_of_allowance(exact(share or 1)) if points is None else figure(points), prefix
        )

    return cost


def _ratio(column: str) -> Column:
    return lambda row: "" if row[column] is None else times(row[column])


def _own_change(row: Row) -> str:
    """Only where the terrain's own part of the step tells another story than the whole."""
    if row["own_change"] == row["change"] or None in (row["dry_own_cost"], row["own_cost"]):
        return ""
    was, now = (figure(row[name], signed=True) for name in ("dry_own_cost", "own_cost"))
    return f"{row['own_change']}: {was} → {now}"


def _modifier(row: Row) -> str:
    """With the chart's own sign, which the other effects in the row have too."""
    return _answer(row, with_sides(row)[0] if row["drm"] else "none")


def _effects(*kinds: str) -> Column:
    return lambda row: ", ".join(said for kind, said in worded(row).items() if kind in kinds)


def _mover(row: Row) -> str:
    name, kind = unit_name(row), row["unit_class"]
    return name if name.casefold() == kind else f"{name} ({kind})"


def _counted_as(row: Row) -> str:
    """A game's part in a spread."""
    said = figure(row["cost"]) if row["cost"] is not None else row["answer"].replace("_", " ")
    return f"{said}?" if row["status"] == "inferred" else said


def _chance(column: str) -> Column:
    return lambda row: "" if row[column] is None else f"{row[column]:.0%}"


def _success(row: Row) -> str:
    return _answer(row, _chance("success")(row))


def _strength_needed(row: Row) -> str:
    needed = row["strength_needed"]
    return "" if needed is None else "no odds will do" if needed == inf else times(needed)


@dataclass(frozen=True)
class View:
    plot: str
    """Its function in ``ta.plot``."""
    compare: str
    """The function of ``ta`` that gives its table."""
    takes: tuple[str, ...]
    who: dict[str, Column]
    figures: dict[str, Column]
    table_options: dict[str, object] = field(default_factory=dict)
    lacking: str = "These games have nothing for this choice. Pick more games, terrains, units or weathers."


_STEP = ("terrain", "unit", "weather", "when", "every_column")
_UNIT: dict[str, Column] = {"Unit": _mover}
_COSTS = {"Cost": _cost(), "vs dry clear": _ratio("vs_dry_clear"), "vs clear": _ratio("vs_clear")}
VIEWS = {
    "Movement": View("movement", "compare_movement", (*_STEP, "baseline"), _UNIT, _COSTS),
    "By class": View("classes", "class_table", (*_STEP, "baseline"), _UNIT, _COSTS, {"tidy": True}),
    "Spread": View(
        "spread",
        "typical",
        ("terrain", "unit", "weather", "when", "by", "highlight"),
        _UNIT,
        _COSTS | {"Cost": _counted_as},
        {"each_game": True},
    ),
    "Weather": View(
        "weather",
        "compare_weather",
        _STEP,
        _UNIT,
        {
            "Dry cost": _cost("dry_"),
            "Cost": _cost(),
            "Change": lambda row: str(row["change"]),
            "The terrain itself": _own_change,
        },
        lacking="There is nothing to set against dry weather. Pick a game whose chart has weather, a weather "
        "other than dry, and terrains and units that it has.",
    ),
    "Combat": View(
        "combat",
        "compare_combat",
        ("terrain", "attacker", "weather", "when", "every_column"),
        {"Attacker": lambda row: row["unit"] or ""},
        {
            "Modifier": _modifier,
            "Shift": _effects("shift"),
            "Strength": _effects("attack_multiplier", "defense_multiplier", "defense_bonus"),
        },
    ),
    "Odds": View(
        "odds",
        "compare_odds",
        ("terrain", "attacker", "weather", "when", "ratio"),
        {"Attacker": lambda row: row["unit"] or "", "Table": lambda row: row["table"] or "not by odds"},
        {
            "Column": lambda row: row["column"] or "",
            "Success": _success,
            "In clear": _chance("clear_success"),
            "Strength needed": _strength_needed,
        },
    ),
}
