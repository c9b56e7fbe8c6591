"""``ta.widgets.printed``: one game's chart as printed, where a click on a cell gives its receipts."""

from collections.abc import Iterator
from html import escape
from itertools import product
from typing import Any

import ipywidgets as w

from terrain_analysis.model.charts import Charts, one_game, rows
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import figure
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row
from terrain_analysis.output.pivot import like_a_chart
from terrain_analysis.output.printed import key_html, printed_html
from terrain_analysis.output.printed_figure import printed_figure
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.naming import has_unit_columns
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.receipts import Question, Scroller, card, cards, one_of

_READING = (
    "unit",
    "weather",
    "condition",
    "applies_to",
    "kind",
    "value",
    "target",
    "detail",
    "marks",
    "status",
)


def printed(game: Charts | str) -> Any:
    """One game's chart as printed. A click on a cell shows how it was read, and its receipts."""
    charts = one_game(game)
    frame = kit.Frame("chart")
    view = PrintedView(frame, kit.variable(charts))
    frame.results.children = [view.box]
    frame.refresh(lambda: view.show(charts))
    return frame


class PrintedView:
    def __init__(self, frame: kit.Frame, variable: str) -> None:
        self._variable = variable
        self._key, self._code, self.chart, self.detail = w.HTML(), w.HTML(), kit.Clickable(), w.HTML()
        self.downloads = kit.downloads(
            frame,
            name=lambda: f"{next(iter(self._game))}-chart",
            table=lambda: like_a_chart(self._game.cells).drop(columns=["game", "grid", "row"]),
            figure=lambda: printed_figure(self._game),
        )
        self._scroller = Scroller()
        self.box = kit.stack(
            self._key, self.chart, self.detail, self._scroller, kit.row(self._code, *self.downloads)
        )
        self.chart.observe(frame.guard()(self._explain), "picked")

    def show(self, game: Charts) -> None:
        self._game = game
        self._key.value = key_html(game)
        self.chart.picked, self.chart.value = "", printed_html(game, clickable=True)
        self.detail.value = kit.hint("Click a movement or combat cell for its reading and its receipts.")
        self._code.value = kit.code(f"ta.widgets.printed({one_of(self._variable, *game)})")

    def _explain(self, _: object) -> None:
        if source := self.chart.picked:
            self.detail.value = ""
            receipts = [question.card(self._variable) for question in questions_about(self._game, source)]
            self.detail.value = f'<div class="ta-cards">{_reading(self._game, source)}</div>' + cards(
                receipts
            )
            self._scroller.requests += 1


def questions_about(game: Charts, source: str) -> list[Question]:
    """A question for each different answer that rests on a cell."""
    asked = [
        question
        for table in ("movement", "combat")
        for effect in rows(game, table)
        if effect["source"] == source
        for question in _questions(game, table, effect)
    ]
    # A cell that points to another terrain is not cited itself.
    citing = [question for question in asked if source in question.sources] or asked
    found: dict[object, Question] = {}
    for question in citing:
        found.setdefault(
            (question.receipt.outcome, question.receipt.steps, question.receipt.effects), question
        )
    return list(found.values())


def _questions(game: Charts, table: str, effect: Row) -> Iterator[Question]:
    index = game_of(game)
    weathers = [each["name"] for each in index.weathers if each["weather"] == effect["weather"] is not None]
    units: list[Any]
    if table == "combat":
        column = [] if effect["unit"] is None else [effect["unit"]]
        units = [column + listed(effect["applies_to"])[:1] or None]
    elif effect["unit"]:
        units = [each["name"] for each in index.units if each["unit"] == effect["unit"]]
    else:
        units = [each["name"] for each in index.units] if has_unit_columns(index) else [None]
    for unit, weather in product(units, weathers or [None]):
        options = {"unit": unit, "weather": weather, "when": listed(effect["condition"])}
        question = Question(game, table, effect["terrain"], options)
        try:
            question.receipt  # noqa: B018
        except ChartError:
            continue  # The cell names a case that the calculator does not take. Its reading is still shown.
        yield question


def _reading(game: Charts, source: str) -> str:
    effects = [
        row for table in ("movement", "combat") for row in rows(game, table) if row["source"] == source
    ]
    shown = [column for column in _READING if any(effect[column] is not None for effect in effects)]
    lines = [
        [figure(row[c]) if isinstance(row[c], float) else row[c] or "" for c in shown] for row in effects
    ]
    findings = dict.fromkeys(row["message"] for row in rows(game, "findings") if row["source"] == source)
    return card(
        f"How {source} was read",
        (kit.table(shown, lines) if effects else "") + "".join(f"<p>{escape(each)}</p>" for each in findings),
    )
