"""Combat rows as the combat and crossings plots word them."""

from terrain_analysis.model.figures import exact
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.receipt import combat_figure

NO_EFFECT = {"drm": 0, "shift": 0, "attack_multiplier": 1, "defense_multiplier": 1, "defense_bonus": 0}
_SIDES = {True: "helps the defender", False: "helps the attacker", None: "may help either side"}


def worded(row: Row) -> dict[str, str]:
    """Each figure of a row that has an effect, in the receipt's words."""
    acting = (kind for kind, idle in NO_EFFECT.items() if row[kind] not in (None, idle))
    said = {kind: combat_figure(kind, exact(row[kind])) for kind in acting}
    if row["bonus_unit"] == "percent":
        said["defense_bonus"] += "%"
    return said


def helps_defender(row: Row, kind: str) -> bool | None:
    """None where the chart does not say which way its modifiers run."""
    if kind == "drm":
        return None if row["defender_drm"] is None else bool(row["defender_drm"] > 0)
    return bool(row[kind] > NO_EFFECT[kind]) == kind.startswith("defense")


def with_sides(row: Row) -> list[str]:
    """As ``worded``, with whom a modifier helps. A shift or a multiplier says that by itself."""
    return [
        f"{said} ({_SIDES[helps_defender(row, kind)]})" if kind == "drm" else said
        for kind, said in worded(row).items()
    ]
