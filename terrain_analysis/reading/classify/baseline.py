"""What a game's figures are measured against: its clear terrain, and the sign that helps the defender."""

from math import inf

from terrain_analysis.model.names import alternatives
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.model.vocabulary import vocabulary
from terrain_analysis.reading.classify.guesses import grouped, mean_cost, plainness, report

_COVER = {
    *("woods", "forest", "rough", "hills", "mountain", "town", "city"),
    *("stream", "river", "major_river", "wall", "fortification"),
}
_MOST_CITED = 3


def choose_clear_terrain(tables: Tables) -> None:
    movement = grouped(tables["movement"], "terrain")

    def rank(terrain: Row) -> tuple[float, int, bool, float]:
        names = alternatives(terrain["terrain"])
        place = min(plainness(name, vocabulary("terrain")["plainest"], "terrain") for name in names)
        is_clear = terrain["terrain_class"] == "clear"
        cost = mean_cost(movement.get(terrain["terrain"], []))
        return (place, len(names), False, cost) if is_clear and place < inf else (inf, 0, not is_clear, cost)

    # Clear may be printed as "no effect", which makes any other terrain an overlay.
    candidates = [
        terrain
        for terrain in tables["terrains"]
        if (terrain["placement"] == "overlay" and rank(terrain)[0] < inf)
        or (terrain["placement"] == "hex" and (terrain["terrain_class"] == "clear" or rank(terrain)[3] < inf))
    ]
    # A sea hex is cheap only for ships.
    land = [terrain for terrain in candidates if terrain["terrain_class"] != "water"]
    clear = min(land or candidates, key=rank, default=None)
    tables["games"][0]["clear_terrain"] = clear["terrain"] if clear else None
    if clear is None:
        if movement:
            message = (
                "The chart prices no hex of clear terrain, so what it adds to a hex has no total. "
                "Add a row for clear terrain."
            )
            report(tables, "no_clear_terrain", message)
        return
    clear["placement"] = "hex"
    if clear["terrain_class"] != "clear":
        message = (
            f"The chart has no clear terrain, so its cheapest hex, {clear['terrain']!r}, stands in for it. "
            "To choose another, name the clear terrain in a profile."
        )
        report(tables, "clear_terrain_assumed", message, terrain=clear["terrain"])


def infer_defender_sign(tables: Tables) -> None:
    """Cover helps the defender in every game, so the sign that most cover has is his."""
    modifiers = grouped((row for row in tables["combat"] if row["kind"] == "drm" and row["value"]), "terrain")
    tables["games"][0]["defender_sign"] = None
    if not modifiers:
        return
    cover = {terrain["terrain"] for terrain in tables["terrains"] if terrain["terrain_class"] in _COVER}
    witnesses = [name for name in modifiers if name in cover] or list(modifiers)
    figures = {name: _ordinary_modifier(modifiers[name]) for name in witnesses}
    plus = [name for name in witnesses if figures[name] > 0]
    minus = [name for name in witnesses if figures[name] < 0]
    sign, agree, differ = ("+", plus, minus)
    if (len(minus), -sum(figures.values())) > (len(plus), 0):
        sign, agree, differ = ("-", minus, plus)
    tables["games"][0]["defender_sign"] = sign
    cited = ", ".join(f"{name} {figures[name]:+g}" for name in agree[:_MOST_CITED])
    against = f", although {len(differ)} of {len(witnesses)} have the other sign" if differ else ""
    message = (
        f"A {'positive' if sign == '+' else 'negative'} die roll modifier is taken to favour the defender, "
        f"judging by the terrain ({cited}){against}. If that is wrong, set the sign in a profile."
    )
    doubtful = 2 * len(differ) >= len(agree) or not cover & set(modifiers)
    report(tables, "defender_sign_inferred", message, "warning" if doubtful else "note", table="combat")


def _ordinary_modifier(rows: list[Row]) -> float:
    ordinary = min(rows, key=lambda row: (bool(row.get("condition")), bool(row.get("applies_to"))))
    return float(ordinary["value"])
