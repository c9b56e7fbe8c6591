"""Questions to the calculator, and their receipts as cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from terrain_analysis.model.charts import Charts
from terrain_analysis.rules.combat import defense
from terrain_analysis.rules.movement import move_cost
from terrain_analysis.rules.receipt import Defense, Move
from terrain_analysis.widgets import kit


@dataclass
class Question:
    """One call of ``move_cost`` or ``defense``, which can be both made and shown."""

    game: Charts
    table: str
    """``movement`` or ``combat``."""
    terrain: str | list[str]
    options: dict[str, Any]

    @cached_property
    def receipt(self) -> Move | Defense:
        if self.table == "movement":
            return move_cost(self.game, self.terrain, **self.options)
        return defense(self.game, self.terrain, **self.options)

    @property
    def sources(self) -> set[str]:
        """The cells and footnotes that the answer rests on."""
        return {step.source for step in self.receipt.steps if step.source}

    def line(self, variable: str) -> str:
        """The call, in a notebook where ``variable`` holds the charts."""
        function = "ta.move_cost" if self.table == "movement" else "ta.defense"
        given = {name: value for name, value in self.options.items() if value}
        return kit.call(function, f"{variable}[{kit.literal(self.receipt.game)}]", self.terrain, **given)

    def card(self, variable: str) -> str:
        title = "The move" if self.table == "movement" else "The defence"
        return card(title, self.receipt._repr_html_() + kit.code(self.line(variable)))


def card(title: str, html: str) -> str:
    return f'<div class="ta-card"><h4>{escape(title)}</h4>{html}</div>'


def cards(each: Iterable[str]) -> str:
    return f'<div class="ta-cards">{"".join(each)}</div>'
