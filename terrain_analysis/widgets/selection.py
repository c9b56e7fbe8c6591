"""What the explorer shows for one set of choices: the table, the figure, the Python, and the receipts."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

import terrain_analysis as ta
from terrain_analysis.analysis.movement import movers
from terrain_analysis.analysis.titles import titles
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.records import records
from terrain_analysis.plot.choice import MOST_BANDS
from terrain_analysis.plot.render import render
from terrain_analysis.rules.combat import find_attacker, subjects
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.naming import condition_named
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.receipts import Question
from terrain_analysis.widgets.views import Column, View

_MOST_ROWS = 400
_ONLY_FOR_PLOTS = ("baseline", "highlight")


class Selection:
    """One view of some games, which the Python ``source`` gives. Each of the ``choices`` may be None."""

    def __init__(self, view: View, charts: Charts, source: str, choices: dict[str, Any]) -> None:
        self.view, self._charts, self._source = view, charts, source
        if view.plot == "weather" and choices["weather"]:
            # Dry is what the others are measured against.
            choices = choices | {"weather": [name for name in choices["weather"] if name != "dry"]}
            if not choices["weather"]:
                raise ChartError(view.lacking)
        if len(charts) == 1 and "every_column" in choices:
            # One game's plot shows every column, and the table under it must have them too.
            choices = choices | {"every_column": True}
        self._choices = choices
        self._options = {"unit" if what == "attacker" else what: short(v) for what, v in choices.items()}
        self._filters = {what: value for what, value in self._options.items() if what not in _ONLY_FOR_PLOTS}
        self._filters = {what: value for what, value in self._filters.items() if value} | view.table_options
        self.table: pd.DataFrame = getattr(ta, view.compare)(charts, **self._filters)
        if self.table.empty:
            raise ChartError(view.lacking)
        self._rows = records(self.table.head(_MOST_ROWS))
        # A line for each game and terrain is no picture when there are hundreds. A cell for each is.
        crowded = self.table["game"].nunique() > MOST_BANDS and self.table["terrain_class"].nunique() > 2
        self._plot = "classes" if crowded and view.plot == "movement" else view.plot

    def figure(self) -> Figure:
        return render(getattr(ta.plot, self._plot), self._charts, **self._given())

    def _given(self) -> dict[str, Any]:
        return {what: value for what, value in self._options.items() if value}

    def lines(self) -> list[str]:
        """The Python that gives the figure, and the table."""
        return [
            kit.call(f"ta.plot.{self._plot}", self._source, **self._given()),
            kit.call(f"ta.{self.view.compare}", self._source, **self._filters),
        ]

    def html(self) -> str:
        named = titles(self._charts)
        columns: dict[str, Column] = {
            "Game": lambda row: named[row["game"]],
            "Terrain": lambda row: str(row["label"] or row["terrain"]),
            **self.view.who,
            "Weather": lambda row: str(row["weather"] or row["weather_class"]),
            **self.view.figures,
            "Also": lambda row: row.get("effects") or "",
        }
        lines = ([column(row) for column in columns.values()] for row in self._rows)
        more = len(self.table) - len(self._rows)
        return kit.table(list(columns), lines, right=self.view.figures, keyed=True) + (
            kit.hint(f"The CSV has {counted(more, 'more row')}. Pick less to see them here.") if more else ""
        )

    def questions(self, number: int) -> list[Question]:
        """The calls that a row's figures come from."""
        row = self._rows[number]
        game = self._charts[row["game"]]
        index = game_of(game)
        when = short([word for word in self._choices.get("when") or () if condition_named(index, word)])
        if "attacker" in self.view.takes:
            asked = [*filter(None, [self._choices["attacker"]])]
            each = [list(dict.fromkeys(filter(None, [*asked, column]))) for column in subjects(index)]
            unit = short(next(words for words in each if find_attacker(index, words).name == row["unit"]))
            return [
                Question(
                    game, "combat", row["terrain"], {"unit": unit, "weather": row["weather"], "when": when}
                )
            ]
        # A column such as Mot/Art answers for several units, and the rules may tell them apart.
        found = movers(index, tuple(self._choices.get("unit") or ()), bool(self._choices.get("every_column")))
        unit = next(
            mover.name for mover, kind in found if (mover.printed, kind) == (row["unit"], row["unit_class"])
        )
        dry = [None] if self.view.plot == "weather" else []
        return [
            Question(game, "movement", row["terrain"], {"unit": unit, "weather": weather, "when": when})
            for weather in dict.fromkeys([*dry, row["weather"]])
        ]


def short(value: Any) -> Any:
    """A list of one is written as that one."""
    return (value[0] if len(value) == 1 else value or None) if isinstance(value, list) else value
