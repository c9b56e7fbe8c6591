"""Combat rows as the combat and crossings plots word them."""

from terrain_analysis.model.figures import exact
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.receipt import combat_figure

NO_EFFECT = {"drm": 0, "shift": 0, "attack_multiplier": 1, "defense_multiplier": 1, "defense_bonus": 0}


def worded(row: Row) -> dict[str, str]:
    """Each figure of a row that has an effect, in the receipt's words."""
    acting = (kind for kind, idle in NO_EFFECT.items() if row[kind] not in (None, idle))
    return {kind: combat_figure(kind, exact(row[kind])) for kind in acting}
