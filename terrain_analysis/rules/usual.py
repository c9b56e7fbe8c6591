"""The rules that every chart is taken to have: a road replaces the ground, and a bridge opens a river."""

from terrain_analysis.rules.situation import Situation, Term

WHOLE = ("cost", "allowance")
"""The kinds that price the whole hex, and so cannot be added to one another."""
_RIVERS = ("stream", "river", "major_river")
_GROUND = ("clear", "crops", "brush", "woods", "forest", "rough", "hills", "mountain", "marsh", "desert")
_GROUND_AND_TOWNS = (*_GROUND, "town", "city")


def bridge_rivers(at: Situation) -> None:
    for crossing in at.live():
        if crossing.terrain_class == "crossing":
            for term in at.live():
                if term.terrain_class in _RIVERS:
                    term.dropped = f"crossed by {at.game.label(crossing.terrain)}"


def prefer_crossings(at: Situation) -> None:
    """In an attack, a bridge or ford with an effect of its own replaces the river's. Otherwise that holds."""
    if any(term.terrain_class == "crossing" and term.value for term in at.live()):
        bridge_rivers(at)


def follow_route(at: Situation) -> None:
    """A route with its own cost replaces the hex and what grows on it, but opens nothing that is closed."""
    route = next((term for term in at.live() if term.placement == "route" and term.kind in WHOLE), None)
    if route is None:
        return
    for term in at.live():
        ground = term.placement == "hex" or (
            term.placement == "overlay" and term.terrain_class in _GROUND_AND_TOWNS
        )
        if term.kind == "opened" or (
            ground and not term.kept and term.kind not in ("prohibited", "other_terrain")
        ):
            term.dropped = f"replaced by {at.game.label(route.terrain)}"
        elif ground and term.kind == "prohibited" and not at.game.rules["movement"]:
            term.doubts.append("Many games let a road open such a hex. A profile can say that this one does.")


def keep_one_whole_cost(at: Situation) -> None:
    """An overlay's whole cost replaces the hex's. So does a hexside's, if it is the dearer."""
    whole = [term for term in at.live() if term.kind in WHOLE and term.placement != "action"]
    if len(whole) < 2:
        return
    overlays = [term for term in whole if term.placement == "overlay"]
    hexsides = [term for term in whole if term.placement == "hexside"]
    ground = overlays or [term for term in whole if term.placement != "hexside"]
    winner = max(hexsides + ground, key=_dearness)
    if hexsides and winner.kind == "cost" and not any(term.terrain_class == "crossing" for term in hexsides):
        winner.doubts.append(
            "A hexside has a whole cost. The dearer of it and the hex is taken, not their sum."
        )
    for term in whole:
        if term is not winner:
            term.dropped = f"replaced by {at.game.label(winner.terrain)}"


def _dearness(term: Term) -> tuple[bool, float]:
    return term.kind == "allowance", float(term.value)
