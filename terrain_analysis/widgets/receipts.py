"""Questions to the calculator, and their receipts as cards."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from anywidget import AnyWidget
from traitlets import Int

from terrain_analysis.model.charts import Charts
from terrain_analysis.rules.combat import defense
from terrain_analysis.rules.movement import move_cost
from terrain_analysis.rules.odds import Odds, odds
from terrain_analysis.rules.receipt import Defense, Move
from terrain_analysis.widgets import kit

_CALLS: dict[str, tuple[str, Callable[..., Move | Defense | Odds]]] = {
    "movement": ("The move", move_cost),
    "combat": ("The defence", defense),
    "odds": ("The attack", odds),
}


class Scroller(AnyWidget):  # type: ignore[misc]
    """Takes no room. Each new request scrolls the page until the widget before it is in view."""

    _esm = """export default { render({ model, el }) {
      el.hidden = true;
      // The HTML before it is drawn by a message of its own, which may still be on its way.
      const reveal = () => el.previousElementSibling?.scrollIntoView({ block: "nearest" });
      model.on("change:requests", () => setTimeout(reveal, 100));
    } };"""
    requests = Int().tag(sync=True)


@dataclass
class Question:
    """One call of ``move_cost``, ``defense`` or ``odds``, which can be both made and shown."""

    game: Charts
    table: str
    """``movement``, ``combat`` or ``odds``."""
    terrain: str | list[str]
    options: dict[str, Any]

    @cached_property
    def receipt(self) -> Move | Defense | Odds:
        return _CALLS[self.table][1](self.game, self.terrain, **self.options)

    @property
    def sources(self) -> set[str]:
        """The cells and footnotes that the answer rests on."""
        return {step.source for step in self.receipt.steps if step.source}

    def line(self, variable: str) -> str:
        """The call, in a notebook where ``variable`` holds the charts."""
        function = f"ta.{_CALLS[self.table][1].__name__}"
        given = {name: value for name, value in self.options.items() if value}
        return kit.call(function, one_of(variable, self.receipt.game), self.terrain, **given)

    def card(self, variable: str) -> str:
        return card(_CALLS[self.table][0], self.receipt._repr_html_() + kit.code(self.line(variable)))


def one_of(variable: str, game: str) -> str:
    """Python for one game of the charts that ``variable`` gives."""
    return f"{variable.removesuffix(f'[[{kit.literal(game)}]]')}[{kit.literal(game)}]"


def card(title: str, html: str) -> str:
    return f'<div class="ta-card"><h4>{escape(title)}</h4>{html}</div>'


def cards(each: Iterable[str]) -> str:
    return f'<div class="ta-cards">{"".join(each)}</div>'
