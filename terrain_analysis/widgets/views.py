"""The explorer's comparisons: the table, the figure, the Python, and each row's receipts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from terrain_analysis import plot
from terrain_analysis.analysis.combat import compare_combat
from terrain_analysis.analysis.movement import compare_movement, movers
from terrain_analysis.analysis.weather import compare_weather
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.records import records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.choice import unit_name
from terrain_analysis.plot.marks import times
from terrain_analysis.plot.render import render, themed_svg
from terrain_analysis.rules.combat import find_attacker, subjects
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.receipt import share_of_allowance
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.receipts import Question

Column = Callable[[Row], str]
_MOST_ROWS = 1500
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


def _signed(column: str) -> Column:
    return lambda row: figure(row[column], signed=True) if row[column] else ""


def _factor(column: str) -> Column:
    return lambda row: "" if row[column] in (None, 1) else f"×{figure(row[column])}"


def _modifier(row: Row) -> str:
    drm = row["defender_drm"]
    return _answer(row, "sign not known" if drm is None else figure(drm, signed=bool(drm)))


@dataclass(frozen=True)
class View:
    name: str
    """That of its function in ``ta.plot``."""
    compare: Callable[..., pd.DataFrame]
    takes: tuple[str, ...]
    figures: dict[str, Column]
    lacking: str = "These games have nothing for this choice. Pick more games, terrains, units or weathers."


VIEWS = {
    "Movement": View(
        "movement",
        compare_movement,
        ("terrain", "unit", "weather", "baseline"),
        {"Cost": _cost(), "vs dry clear": _ratio("vs_dry_clear"), "vs clear": _ratio("vs_clear")},
    ),
    "Weather": View(
        "weather",
        compare_weather,
        ("terrain", "unit", "weather"),
        {"Dry cost": _cost("dry_"), "Cost": _cost(), "Change": lambda row: str(row["change"])},
        "There is nothing to set against dry weather. Pick a game whose chart has weather, a weather "
        "other than dry, and terrains and units that it has.",
    ),
    "Combat": View(
        "combat",
        compare_combat,
        ("terrain", "attacker", "weather"),
        {
            "DRM (+ helps defender)": _modifier,
            "Shift": _signed("shift"),
            "Attack": _factor("attack_multiplier"),
            "Defence": lambda row: f"{_factor('defense_multiplier')(row)} {_signed('defense_bonus')(row)}",
        },
    ),
}


class Selection:
    """One view of some games. ``games`` and each of the ``choices`` may be None, for all."""

    def __init__(self, view: View, charts: Charts, games: list[str] | None, choices: dict[str, Any]) -> None:
        self.view, self._games = view, games
        self._charts = charts if games is None else charts[games]
        if view.name == "weather" and choices["weather"]:
            # Dry is what the others are measured against.
            choices = choices | {"weather": [name for name in choices["weather"] if name != "dry"]}
            if not choices["weather"]:
                raise ChartError(view.lacking)
        self._options = {"unit" if what == "attacker" else what: _short(v) for what, v in choices.items()}
        self._filters = {what: value for what, value in self._options.items() if what != "baseline"}
        self._units = tuple(choices.get("unit") or filter(None, [choices.get("attacker")]))
        self.table = view.compare(self._charts, **self._filters)
        if self.table.empty:
            raise ChartError(view.lacking)
        self.picture = themed_svg(self.figure())
        self._rows = records(self.table.head(_MOST_ROWS))

    def figure(self) -> Figure:
        return render(getattr(plot, self.view.name), self._charts, **self._options)

    def lines(self, variable: str) -> list[str]:
        """The Python that gives the figure, and the table."""
        charts = variable if self._games is None else f"{variable}[{kit.literal(_short(self._games))}]"
        return [
            kit.call(f"ta.plot.{self.view.name}", charts, **self._options),
            kit.call(f"ta.{self.view.compare.__name__}", charts, **self._filters),
        ]

    def html(self) -> str:
        combat = self.view.name == "combat"
        columns: dict[str, Column] = {
            "Game": lambda row: str(row["game"]),
            "Terrain": lambda row: str(row["label"] or row["terrain"]),
            "Attacker" if combat else "Unit": (lambda row: row["unit"] or "") if combat else _mover,
            "Weather": lambda row: str(row["weather"] or row["weather_class"]),
            **self.view.figures,
            "Also": lambda row: row["effects"] or "",
        }
        lines = ([column(row) for column in columns.values()] for row in self._rows)
        more = len(self.table) - len(self._rows)
        return kit.table(list(columns), lines, right=self.view.figures, keyed=True) + (
            kit.hint(f"{more} more rows are in the CSV. Pick less to see them here.") if more else ""
        )

    def questions(self, number: int) -> list[Question]:
        """The calls that a row's figures come from."""
        row = self._rows[number]
        game = self._charts[row["game"]]
        index = game_of(game)
        if self.view.name == "combat":
            each = [list(dict.fromkeys(filter(None, [*self._units, column]))) for column in subjects(index)]
            unit = _short(next(asked for asked in each if find_attacker(index, asked).name == row["unit"]))
            return [Question(game, "combat", row["terrain"], {"unit": unit, "weather": row["weather"]})]
        # A column such as Mot/Art answers for several units, and the rules may tell them apart.
        unit = next(
            mover.name or kind
            for mover, kind in movers(index, self._units)
            if (mover.printed, kind) == (row["unit"], row["unit_class"])
        )
        dry = [None] if self.view.name == "weather" and row["weather_class"] != "dry" else []
        return [
            Question(game, "movement", row["terrain"], {"unit": unit, "weather": weather})
            for weather in [*dry, row["weather"]]
        ]


def _mover(row: Row) -> str:
    name, kind = unit_name(row), row["unit_class"]
    return name if name.casefold() == kind else f"{name} ({kind})"


def _short(value: Any) -> Any:
    """A list of one is written as that one."""
    return (value[0] if len(value) == 1 else value or None) if isinstance(value, list) else value
