"""What the explorer shows for one set of choices: the table, the figure, the Python, and the receipts."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

import terrain_analysis as ta
from terrain_analysis.analysis.columns import CLASSES, comparable
from terrain_analysis.analysis.combat import attacker_called
from terrain_analysis.analysis.movement import movers
from terrain_analysis.analysis.selection import games
from terrain_analysis.analysis.titles import titles
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.records import records
from terrain_analysis.model.schema import UNIT_CLASSES, Row
from terrain_analysis.plot.choice import MOST_BANDS
from terrain_analysis.plot.render import render
from terrain_analysis.rules.combat import subjects
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import condition_named, has_unit_columns
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.receipts import Question, card
from terrain_analysis.widgets.views import Column, View

_MOST_ROWS = 400
_ONLY_FOR_PLOTS = ("baseline", "highlight", "by")


class Selection:
    """One view of some games, or of all that the explorer has. Each of the ``choices`` may be None."""

    def __init__(self, view: View, charts: Charts, choices: dict[str, Any], *, is_all: bool = True) -> None:
        self.view, self._charts, self._is_all = view, charts, is_all
        if view.plot == "weather" and choices["weather"]:
            # Dry is what the others are measured against.
            choices = choices | {"weather": [name for name in choices["weather"] if name != "dry"]}
            if not choices["weather"]:
                raise ChartError(view.lacking)
        if len(charts) == 1 and "every_column" in choices:
            # One game's plot shows every column, and the table under it must have them too.
            choices = choices | {"every_column": True}
        self._choices = choices
        given = {"unit" if what == "attacker" else what: short(v) for what, v in choices.items() if v}
        self._filters = {
            what: v for what, v in given.items() if what not in _ONLY_FOR_PLOTS
        } | view.table_options
        if "unit" in choices and "unit" not in given:
            # A plot that is not told its units shows only a few, so "all" has to be spelled out.
            given["unit"] = short(classes_in(charts, "unit"))
            self._filters |= {"unit": given["unit"]} if view.plot == "classes" else {}
        self.table: pd.DataFrame = getattr(ta, view.compare)(charts, **self._filters)
        if self.table.empty:
            raise ChartError(view.lacking)
        self._rows = records(self.table.head(_MOST_ROWS))
        self._plot, self._options = self._picture_for(given)

    def _picture_for(self, given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """The view's own plot, or one that has room for so many games."""
        plot, crowded = self.view.plot, self.table["game"].nunique() > MOST_BANDS
        if plot == "movement" and crowded and self.table["terrain_class"].nunique() > 2:
            return "classes", given
        if plot == "odds" and crowded:
            return "spread", given | {"value": "strength_needed"}
        return plot, {what: value for what, value in given.items() if what != "ratio"}

    def figure(self) -> Figure:
        return render(getattr(ta.plot, self._plot), self._charts, **self._options)

    def lines(self, variable: str) -> list[str]:
        """The Python that gives the figure, and the table. ``variable`` holds all the explorer's games."""
        ids = [] if self._is_all else list(self._charts)
        source = f"{variable}[{kit.literal(short(ids))}]" if ids else variable
        options = dict(self._options)
        if marked := options.pop("highlight", None):
            marks = f", highlight={variable}[{kit.literal(short(list(marked)))}])"
        else:
            marks = ")"
        return [
            kit.call(f"ta.plot.{self._plot}", source, **options).removesuffix(")") + marks,
            kit.call(f"ta.{self.view.compare}", source, **self._filters),
        ]

    def html(self) -> str:
        named = titles(self._charts)
        columns: dict[str, Column] = {
            "Game": lambda row: named[row["game"]],
            "Terrain": lambda row: str(row.get("label") or row["terrain"]),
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

    def cards(self, number: int, variable: str) -> list[str]:
        """A row's receipts. Only a row of odds names a results table."""
        questions = self.questions(number)
        if not self._rows[number].get("table"):
            return [question.card(variable) for question in questions]
        (asked,) = questions
        options = {name: v for name, v in asked.options.items() if v} | {"ratio": self._choices["ratio"]}
        line = kit.call("ta.odds", f"{variable}[{kit.literal(asked.receipt.game)}]", asked.terrain, **options)
        receipt = ta.odds(asked.game, asked.terrain, **options)
        return [card("The attack", receipt._repr_html_() + kit.code(line))]

    def questions(self, number: int) -> list[Question]:
        """The calls that a row's figures come from."""
        row = self._rows[number]
        game = self._charts[row["game"]]
        index = game_of(game)
        when = short([word for word in self._choices.get("when") or () if condition_named(index, word)])
        if "attacker" in self.view.takes:
            asked = [*filter(None, [self._choices["attacker"]])]
            each = [list(dict.fromkeys(filter(None, [*asked, column]))) for column in subjects(index)]
            unit = short(next(words for words in each if attacker_called(index, words).name == row["unit"]))
            return [
                Question(
                    game, "combat", row["terrain"], {"unit": unit, "weather": row["weather"], "when": when}
                )
            ]
        # A column such as Mot/Art answers for several units, and the rules may tell them apart.
        found = movers(
            index, tuple(self._choices.get("unit") or UNIT_CLASSES), bool(self._choices.get("every_column"))
        )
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


def offered(game: Game, what: str) -> list[Row]:
    return list(game.terrains.values()) if what == "terrain" else comparable(game, what)


def classes_in(charts: Charts, what: str) -> list[str]:
    found = {row[f"{what}_class"] for game in games(charts) for row in offered(game, what)}
    if what == "unit" and not all(map(has_unit_columns, games(charts))):
        found.add("foot")
    return [kind for kind in CLASSES[what] if kind in found]
