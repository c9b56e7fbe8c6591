"""The rules that every chart is taken to have: a road replaces the ground, and a bridge opens a river."""

from terrain_analysis.rules.situation import Situation, Term

WHOLE = ("cost", "allowance")
"""The kinds that price the whole hex, and so cannot be added to one another."""
_RIVERS = ("stream", "river", "major_river")
_GROUND = ("clear", "crops", "brush", "woods", "forest", "rough", "hills", "mountain", "marsh", "desert")
_GROUND_AND_TOWNS = (*_GROUND, "town", "city")


def bridge_rivers(at: Situation) -> None:
    """A bridge or ford cancels the river. A unit that may not use it can still wade, if the river lets it."""
    for crossing in [term for term in at.live() if term.terrain_class == "crossing"]:
        rivers = [term for term in at.live() if term.terrain_class in _RIVERS]
        closed = crossing.kind == "prohibited" and crossing.placement == "hexside"
        if closed and rivers and all(term.kind != "prohibited" for term in rivers):
            crossing.dropped = "not open to this unit, which crosses without it"
            continue
        for term in rivers:
            # "Only at bridges" has had its say on this crossing already.
            by_routes = (
                test for rule in term.rules for test in rule.test.get("except", []) if "with" in test
            )
            if term.kind != "prohibited" or not any(by_routes):
                term.dropped = f"crossed by {at.game.label(crossing.terrain)}"


def closed_route(at: Situation) -> Term | None:
    """A route that this unit may not use, if it can do without. A profile's ban closes the whole step."""
    for term in at.live():
        if term.placement == "route" and term.kind == "prohibited":
            is_alone = all(other is term or other.assumed for other in at.terms)
            by_profile = any(rule.action == "prohibit" and not rule.from_note for rule in term.rules)
            # "P in swamp" says that the road does not open the swamp.
            for_this_ground = term.row and term.row["conditions"]
            return None if is_alone or by_profile or for_this_ground else term
    return None


def prefer_crossings(at: Situation) -> None:
    """In an attack, a bridge or ford with an effect of its own replaces the river's. Otherwise that holds."""
    if any(term.terrain_class == "crossing" and term.value for term in at.live()):
        bridge_rivers(at)


def replace_clear(at: Situation) -> None:
    """In an attack, what clear ground gives is for plain ground, and not for the town or road on it."""
    clear = at.game.facts["clear_terrain"]
    others = [term for term in at.live() if term.terrain != clear and term.row]
    for ground in [term for term in at.live() if term.terrain == clear]:
        blank = ground.assumed and ground.row is None
        if not blank and ground.value == (1 if ground.kind.endswith("multiplier") else 0):
            continue
        for term in others:
            if (
                term.kind == ground.kind
                or (ground.assumed and term.kind == "none")
                or (blank and term.kind != "other_terrain")
            ):
                ground.dropped = f"replaced by {at.game.label(term.terrain)}"
                if not blank and "combat" not in at.game.profiled:
                    term.doubts.append(f"It is taken to replace the effect of {at.game.label(clear)}.")
                break


def follow_route(at: Situation) -> None:
    """A route with its own cost replaces the hex and what grows on it, but opens nothing that is closed."""
    route = next((term for term in at.live() if term.placement == "route" and term.kind in WHOLE), None)
    if route is None:
        return
    if cheaper := _cheaper_than(at, route):
        route.dropped = f"dearer than {at.game.label(cheaper.terrain)}, so it is not used"
        cheaper.doubts.append("The route costs more than the hex, so the unit is taken to pay for the hex.")
        return
    for term in at.live():
        ground = _is_ground(term)
        if term.kind == "opened" or (
            ground and not term.kept and term.kind not in ("prohibited", "other_terrain")
        ):
            term.dropped = f"replaced by {at.game.label(route.terrain)}"
        elif (ground or term.marks) and term.kind == "prohibited" and "movement" not in at.game.profiled:
            term.doubts.append("Many games let a road open such terrain. A profile can say that this does.")


def _is_ground(term: Term) -> bool:
    return term.placement == "hex" or (
        term.placement == "overlay" and term.terrain_class in _GROUND_AND_TOWNS
    )


def _cheaper_than(at: Situation, route: Term) -> Term | None:
    """The hex, if it costs less than the route. A route that is dearer than clear ground is meant to be."""
    ground = [term for term in at.live() if _is_ground(term) and term.kind != "other_terrain"]
    if route.kept or route.kind != "cost" or len(ground) != 1 or ground[0].terrain_class == "clear":
        return None
    (term,) = ground
    return term if term.kind == "cost" and not term.assumed and term.value < route.value else None


def keep_one_whole_cost(at: Situation) -> None:
    """An overlay's whole cost replaces the hex's. So does a hexside's, if it is the dearer."""
    whole = [term for term in at.live() if term.kind in WHOLE and term.placement != "action"]
    if len(whole) < 2:
        return
    overlays = [term for term in whole if term.placement == "overlay"]
    hexsides = [term for term in whole if term.placement == "hexside"]
    ground = overlays or [term for term in whole if term.placement != "hexside"]
    crossings = [term for term in hexsides if term.terrain_class == "crossing"]
    # With no hex named, a bridge's whole cost is the step's: in many games the bridge is the hex.
    winner = max(hexsides + [term for term in ground if not (crossings and term.assumed)], key=_dearness)
    for term in whole:
        hard_going = term.placement == "hex" and term.priced_as[-1] != at.game.facts["clear_terrain"]
        if winner.placement == "overlay" and hard_going and _dearness(term) > _dearness(winner):
            winner.doubts.append(f"Its whole cost replaces {at.game.label(term.terrain)}, which is dearer.")
    if hexsides and winner.kind == "cost" and not crossings:
        winner.doubts.append(
            "A hexside has a whole cost. The dearer of it and the hex is taken, not their sum."
        )
    for term in whole:
        if term is not winner:
            term.dropped = f"replaced by {at.game.label(winner.terrain)}"


def _dearness(term: Term) -> tuple[bool, float]:
    return term.kind == "allowance", float(term.value)
