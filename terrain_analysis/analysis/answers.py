"""What one chart answers for a terrain, a unit and a weather, in a form that can be set against another's."""

from dataclasses import dataclass

from terrain_analysis.analysis.steps import MEANING, said, step
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.cells import rows_for
from terrain_analysis.rules.combat import assess
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.movement import price
from terrain_analysis.rules.naming import Heading, condition_named, find_conditions
from terrain_analysis.rules.receipt import Defense, Move, combat_figure
from terrain_analysis.rules.situation import Situation

_FOR_THE_DEFENDER = {
    "defender_drm": 1,
    "shift": -1,
    "attack_multiplier": -1,
    "defense_multiplier": 1,
    "defense_bonus": 1,
}


@dataclass(frozen=True)
class Answer:
    rows: list[Row]
    """The effects of the terrain's own cell."""
    receipt: Move | Defense

    @property
    def text(self) -> str | None:
        return "; ".join(dict.fromkeys(" ".join((row["raw"] or "").split()) for row in self.rows)) or None

    @property
    def source(self) -> str | None:
        return "; ".join(dict.fromkeys(filter(None, (row["source"] for row in self.rows)))) or None

    @property
    def meaning(self) -> set[tuple[object, ...]]:
        # Two cells that cannot be read need not be the same.
        return {
            (*(row[key] for key in MEANING), row["kind"] == "unknown" and row["raw"]) for row in self.rows
        }

    @property
    def cases(self) -> set[str]:
        return {row["condition"] for row in self.rows if row["condition"]}

    @property
    def adds_nothing(self) -> bool:
        own = [line for line in self.receipt.steps if self.rows and line.terrain == self.rows[0]["terrain"]]
        kinds = {row["kind"] for row in self.rows if row["primary"]}
        return kinds == {"other_terrain"} and all(line.shown in ("+0", "no effect") for line in own)

    @property
    def cost(self) -> float | None:
        cost = self.receipt.cost if isinstance(self.receipt, Move) else None
        return None if cost is None else float(cost)

    @property
    def result(self) -> str:
        main = said(self.receipt) if isinstance(self.receipt, Move) else _defence(self.receipt)
        return "; ".join([main, *self.receipt.effects])


def answer(
    table: str, game: Game, terrain: str | None, unit: Heading | None, weather: Heading | None, case: str = ""
) -> Answer | None:
    """None where the chart has no such terrain, unit or weather. ``case`` holds conditions."""
    if terrain is None or unit is None or weather is None:
        return None
    key = (answer, table, terrain, unit, weather, case)
    if key not in game.memo:
        holding = find_conditions(game, [word for word in listed(case) if condition_named(game, word)])
        ranked = rows_for(Situation(game, table, unit, weather, holding), table, terrain)
        receipt: Move | Defense
        if table == "combat":
            receipt = assess(game, terrain, unit, weather, holding)
        else:
            receipt = (
                price(game, terrain, unit, weather, holding) if case else step(game, terrain, unit, weather)
            )
            nearest = min((rank for rank, _ in ranked), default=None)
            ranked = [(rank, row) for rank, row in ranked if rank == nearest or row["condition"]]
        game.memo[key] = Answer([row for _, row in ranked], receipt)
    found: Answer = game.memo[key]
    return found


def _defence(defense: Defense) -> str:
    if defense.outcome != "allowed":
        return (defense.reason or defense.outcome).replace("_", " ")
    kinds = [kind.replace("defender_", "") for kind in _FOR_THE_DEFENDER]
    figures = [kind for kind in kinds if getattr(defense, kind) != kind.endswith("multiplier")]
    return ", ".join(combat_figure(kind, getattr(defense, kind)) for kind in figures) or "no modifier"


def _defenders_gains(new: Defense, old: Defense) -> set[bool]:
    """For each figure that differs, whether the defender is the better for it."""
    pairs = [(getattr(old, kind), getattr(new, kind), sign) for kind, sign in _FOR_THE_DEFENDER.items()]
    return {(now - was) * sign > 0 for was, now, sign in pairs if None not in (was, now) and was != now}


def effect_of(old: Move | Defense, new: Move | Defense) -> str:
    """For the unit that moves or attacks: harder, easier, opens, closes, same, mixed or unknown."""
    if "unknown" in (old.outcome, new.outcome):
        return "unknown"
    if "prohibited" in (old.outcome, new.outcome):
        return "same" if old.outcome == new.outcome else "opens" if new.outcome == "allowed" else "closes"
    if isinstance(old, Defense) or isinstance(new, Defense):
        assert isinstance(old, Defense) and isinstance(new, Defense)
        if old.drm != new.drm and None in (old.defender_drm, new.defender_drm):
            return "unknown"
        gains = _defenders_gains(new, old)
        return "mixed" if len(gains) > 1 else "same" if not gains else "harder" if gains.pop() else "easier"
    was, now = ((move.allowance_share or 0, sum(line.cost for line in move.steps)) for move in (old, new))
    # Points and a part of the allowance cannot be ranked without the allowance. All of it is the dearest.
    if (old.cost is None) != (new.cost is None) and max(was[0], now[0]) < 1:
        return "unknown"
    return "same" if was == now else "harder" if now > was else "easier"
