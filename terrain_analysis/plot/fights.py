"""Combat rows as the combat and crossings plots word them."""

from terrain_analysis.analysis.combat import compare_combat
from terrain_analysis.analysis.selection import conditions_in
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.figures import exact
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.choice import records
from terrain_analysis.rules.combat import assess, find_attacker
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.naming import find_weather
from terrain_analysis.rules.receipt import combat_figure

NO_EFFECT = {"drm": 0, "shift": 0, "attack_multiplier": 1, "defense_multiplier": 1, "defense_bonus": 0}


def fights(charts: Charts, asked: dict[str, list[str]]) -> list[Row]:
    """The rows of ``compare_combat``, each with its ``drm`` as the chart signs it and players know it."""
    rows = records(compare_combat(charts, **asked))
    for row in rows:
        game, helping = game_of(charts[row["game"]]), row["defender_drm"]
        row["drm"] = helping and (-helping if game.facts["defender_sign"] == "-" else helping)
        if helping is None and row["outcome"] == "allowed":
            # Whom it helps is not known, so the comparison has no figure. The receipt has.
            attacker, weather = find_attacker(game, row["unit"]), find_weather(game, row["weather"])
            conditions = conditions_in(game, tuple(asked["when"]))
            row["drm"] = assess(game, row["terrain"], attacker, weather, conditions).drm
    return rows


def worded(row: Row) -> dict[str, str]:
    """Each figure of a row that has an effect, in the receipt's words."""
    acting = (kind for kind, idle in NO_EFFECT.items() if row[kind] not in (None, idle))
    return {kind: combat_figure(kind, exact(row[kind])) for kind in acting}
