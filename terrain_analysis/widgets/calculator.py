"""``ta.widgets.calculator``: a step's cost, the defender's bonus and the attack's odds, with receipts."""

from typing import Any

import ipywidgets as w
import pandas as pd

from terrain_analysis.model.charts import Charts, Games
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.vocabulary import unit_classes
from terrain_analysis.output.printed import excerpt_html
from terrain_analysis.rules.combat import subjects
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import find_conditions
from terrain_analysis.rules.receipt import answer, side_remarks
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.odds_view import OddsView
from terrain_analysis.widgets.receipts import Question, card, cards

_NONE = ("(none)", None)
_THE_UNIT = ("the unit", "")
_NOTHING = {
    "movement": ("The move", "The chart gives no movement costs."),
    "combat": ("The defence", "The chart gives no combat effects for this."),
}
_LISTS = {"overlay": "Overlays", "hexside": "Hexsides", "action": "Actions"}


def calculator(charts: Games | None = None) -> Any:
    """Put a step together, and see what it costs, what the defender gets and how an attack would go."""
    widget = _Calculator(kit.given_charts(charts))
    kit.follow_folder(charts, widget.set_charts)
    return widget


class _Calculator(kit.Frame):
    def __init__(self, charts: Charts) -> None:
        super().__init__("calculator")
        self._charts, self._variable = charts, kit.variable(charts)
        self._shown: Charts | None = None
        self._questions: list[Question] = []
        self._game = kit.pick_one("Game", kit.game_options(charts))
        self._base, self._route = kit.pick_one("Base hex"), kit.pick_one("Route")
        self._unit, self._weather, self._attacker = map(kit.pick_one, ("Unit", "Weather", "Attacker"))
        self._lists = {placement: kit.pick_many(label, rows=5) for placement, label in _LISTS.items()}
        self._when = kit.pick_many("Conditions", rows=5)
        self._climb = kit.labelled(w.BoundedIntText(description="Levels climbed", min=0, max=99))
        self._allowance = kit.text("Allowance", placeholder="optional")
        self._holding, self._receipts, self._cells = w.HTML(), w.HTML(), kit.Clickable()
        self._odds = OddsView()
        lines = [
            (self._game, self._unit, self._weather, self._attacker),
            (self._base, self._route, self._climb, self._allowance),
            (*self._lists.values(), self._when),
        ]
        self.controls.children = [kit.panel(*(kit.row(*line) for line in lines), self._holding)]
        about = w.HTML(kit.hint("The cells that these answers rest on are outlined."))
        save = kit.downloads(self, name=lambda: f"{self._game.value}-receipt", table=self._as_table)
        self.results.children = [self._receipts, self._cells, kit.row(about, *save), self._odds.box]
        self.watch(self._redraw, *(control for line in lines for control in line), *self._odds.controls)
        self.refresh(self._redraw)

    def set_charts(self, charts: Charts) -> None:
        """Offer other games, and keep the choices that still apply."""

        def change() -> None:
            self._charts, self._variable = charts, kit.variable(charts)
            kit.offer(self._game, kit.game_options(charts))
            self._redraw()

        self.refresh(change)

    def _redraw(self) -> None:
        game = self._charts[self._game.value]
        index = game_of(game)
        if self._shown is not game:
            self._offer(game, afresh=self._shown is None or index.id not in self._shown)
            self._shown = game
        when = [name for name in self._when.value if name]
        self._holding.value = _holding(index, when)
        chosen = [self._base.value, *(name for picker in self._lists.values() for name in picker.value)]
        terrain = [name for name in [*chosen, self._route.value] if name]
        if not terrain:
            raise ChartError("Nothing is picked. Pick a base hex, or something that the step meets.")
        common = {"weather": self._weather.value if len(self._weather.options) > 1 else None, "when": when}
        extras = {"climb": self._climb.value, "allowance": kit.typed_allowance(self._allowance.value)}
        move = Question(game, "movement", terrain, {"unit": self._unit.value, **common, **extras})
        # A road that the combat columns pass over is no part of the fight.
        fought = [
            name
            for name in terrain
            if index.terrains[name]["placement"] not in ("route", "action") or index.rows("combat", name)
        ]
        fight = Question(game, "combat", fought, {"unit": self._attacking(index), **common})
        has_move, has_fight = (any(index.effects[table].values()) for table in ("movement", "combat"))
        asked = {move.table: has_move, fight.table: has_fight and fought}
        self._questions = [question for question in (move, fight) if asked[question.table]]
        self._receipts.value = cards(
            question.card(self._variable) if asked[question.table] else card(*_NOTHING[question.table])
            for question in (move, fight)
        )
        self._cells.value = excerpt_html(game, {s for question in self._questions for s in question.sources})
        self._questions += self._odds.show(fight if asked["combat"] else None, self._variable)

    def _attacking(self, game: Game) -> str | list[str] | None:
        """The unit that is picked attacks, unless another attacker is. A combat column goes with either."""
        unit, attacker = self._unit.value, self._attacker.value
        if attacker == _THE_UNIT[1]:
            return unit  # type: ignore[no-any-return]
        is_mode = attacker and attacker in subjects(game) and not unit_classes(attacker)
        return [unit, attacker] if unit and is_mode else attacker

    def _offer(self, game: Charts, *, afresh: bool) -> None:
        """Fill the controls with a game's own names. What it has none of is switched off."""
        index = game_of(game)

        def placed(placement: str) -> kit.Options:
            found = [name for name, row in index.terrains.items() if row["placement"] == placement]
            labels = [index.label(name) for name in found]
            return [(a if labels.count(a) == 1 else b, b) for a, b in zip(labels, found, strict=True)]

        conditions = [(row["condition"], row["condition"]) for row in index.conditions.values()]
        offers = {
            self._base: [*placed("hex"), _NONE],
            self._route: [_NONE, *placed("route")],
            self._unit: kit.unit_options(game),
            self._weather: kit.weather_options(game),
            self._attacker: [_THE_UNIT, *kit.attacker_options(game)],
            self._when: [_NONE, *conditions],
            **{picker: [_NONE, *placed(placement)] for placement, picker in self._lists.items()},
        }
        for picker, options in offers.items():
            clear = [index.facts["clear_terrain"]] if picker is self._base else []
            if afresh:
                picker.options = []  # A name means something else in another game, so nothing is kept.
            kit.offer(picker, options, otherwise=filter(None, clear))
            picker.disabled = len(options) < 2
        if afresh:
            self._climb.value, self._allowance.value = 0, ""
        kit.show(self._lists["action"], placed("action"))

    def _as_table(self) -> pd.DataFrame:
        """Each receipt's lines, then its answer and remarks."""
        lines = []
        for question in self._questions:
            receipt = question.receipt
            asked = {"game": receipt.game, "table": question.table, "step": " + ".join(receipt.terrain)}
            asked |= {"unit": receipt.unit or "", "weather": receipt.weather or ""}
            parts: list[dict[str, object]] = [
                {"term": step.label, "shown": step.shown, "cost": step.cost}
                | {key: getattr(step, key) for key in ("remark", "doubt", "raw", "source")}
                for step in receipt.steps
            ]
            cost = getattr(receipt, "cost", None)
            if cost is None:
                parts = [part | {"cost": None} for part in parts]
            remarks = " ".join(f"{kind}: {line}" for kind, line in side_remarks(receipt))
            parts.append({"term": "Total", "shown": answer(receipt), "cost": cost, "remark": remarks})
            lines += [{**asked, **part} for part in parts]
        return pd.DataFrame(lines)


def _holding(game: Game, when: list[str]) -> str:
    """What the chosen conditions mean, and which others hold without being asked for."""
    holding = find_conditions(game, when)
    rows = [row for key, row in game.conditions.items() if key in holding]
    meanings = [f"{r['condition']}: {r['meaning']}" for r in rows if r["condition"] in when and r["meaning"]]
    unasked = ", ".join(row["condition"] for row in rows if row["condition"] not in when)
    return kit.hint(" ".join([kit.SEVERAL, *meanings, f"Taken to hold: {unasked}." if unasked else ""]))
