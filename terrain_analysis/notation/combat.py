"""What a claim means in a combat column."""

from terrain_analysis.notation.claims import Claim
from terrain_analysis.notation.conventions import Conventions
from terrain_analysis.notation.effect import Entry
from terrain_analysis.notation.grammar import Token
from terrain_analysis.notation.movement import Meaning, guess
from terrain_analysis.notation.words import ground_of, roles_in

_LARGEST = {"column": 9, "drm": 100}
_SIDES = {"attacker", "defender"}
_MULTIPLIERS = {"attacker": "attack_multiplier", "defender": "defense_multiplier"}


def combat_meaning(head: Token, claim: Claim, entry: Entry, column: Conventions) -> Meaning:
    if head.role == "number":
        return _number(head, claim, entry, column)
    if head.role == "factor":
        if head.signed:
            return Meaning("unknown", None, ("sum_or_factor", "could be a sum or a factor"))
        value = head.value or 0.0
        if value < 1 and " by " in claim.words and claim.says("add", "subtract"):
            value = 1 + value if claim.says("add") else 1 - value
        return _multiplier(value, claim, entry, column)
    if head.role == "sign":
        doubtful = column.heads["no_effect"] or (column.heads["factor"] and column.open_value is not None)
        return (
            guess("none", "no effect") if doubtful or "water" in ground_of(entry.terrain) else Meaning("none")
        )
    if head.role == "na":
        return guess("not_applicable", "not applicable")
    if head.role == "cross":
        return guess("prohibited", "prohibited")
    return Meaning({"no_effect": "none", "share": "text"}.get(head.role, head.role))


def _side(claim: Claim) -> str | None:
    """Whom the clause speaks of: the last one named before the figure, or else the first after it."""
    at = claim.roles.index(claim.head.role) if claim.head and claim.head.role in claim.roles else 0
    before = [role for role in claim.roles[:at] if role in _SIDES]
    # "When attacking" names the side too.
    when = [roles[0] for roles in map(roles_in, claim.conditions) if len(roles) == 1]
    after = [role for role in (*claim.roles[at:], *when) if role in _SIDES]
    return "defender" if "defender" in before[:1] else next(iter(before[-1:] or after), None)


def _column_side(column: Conventions) -> str | None:
    if column.damage and column.open_value != 0:
        return "attacker"
    sides = next((found for roles in (column.own, column.heading) if (found := roles & _SIDES)), frozenset())
    return next(iter(sides)) if len(sides) == 1 else None


def _multiplier(value: float, claim: Claim, entry: Entry, column: Conventions) -> Meaning:
    side = _side(claim)
    passive = "attacked" in claim.words.casefold()
    if (
        side == "attacker"
        and value > 1
        and (claim.says("across", "ground") or passive)
        and "open" not in ground_of(entry.terrain)
    ):
        return guess("defense_multiplier", "a factor on the defender", value, "side_not_stated")
    if side:
        return Meaning(_MULTIPLIERS[side], value)
    side = _column_side(column)
    hurts = value > 1 if side == "attacker" else 0 < value < 1
    if side and hurts and ground_of(entry.terrain) & {"slow", "place", "edge"}:
        return guess(_MULTIPLIERS[side], f"a factor on the {side}, by the heading", value, "side_not_stated")
    noted = column.noted & _SIDES
    if side is None and len(noted) == 1 and len(claim.roles) - claim.roles.count("mark") == 1:
        side = next(iter(noted))
    if side:
        return Meaning(_MULTIPLIERS[side], value)
    # Terrain helps the defender, so it is he that is doubled and the attacker that is halved.
    usual = value if value != 1 else column.slow_value or 1
    side = "defender" if usual > 1 and (column.slow_value or 1) >= 1 else "attacker"
    attacking = claim.says("across") or any(
        "attacker" in roles_in(c) or "way" in roles_in(c) for c in claim.conditions
    )
    if value < 1 and (attacking or (claim.says("unit") and "attacker" in column.measures)):
        return Meaning("attack_multiplier", value)
    return guess(_MULTIPLIERS[side], f"a factor on the {side}", value, "side_not_stated")


def _number(head: Token, claim: Claim, entry: Entry, column: Conventions) -> Meaning:
    value = head.value or 0.0
    value = -abs(value) if claim.says("subtract") else value
    if abs(value) >= 1000:
        return Meaning("unknown", None, ("implausible_figure", "is too large: a code or a date, perhaps"))
    if claim.says("times", "divided") and value > 0:
        return _multiplier(1 / value if claim.says("divided") else value, claim, entry, column)
    measure, sure = _measure(head, claim, column)
    counts_dice = claim.says("dice") and not (head.signed or claim.says("add", "subtract"))
    if counts_dice or claim.roles[-2:] == ("number", "and") or abs(value) > _LARGEST.get(measure, 1000):
        return Meaning("text")
    if measure == "factor":
        found = _multiplier(value, claim, entry, column)
    elif value == 0:
        return Meaning("none")
    elif measure == "column":
        found = _shift(value, head, claim, column)
    elif measure == "drm":
        found, sure = Meaning("drm", value), sure and value % 1 == 0
    else:
        found = _bonus(value, head, claim, column, percent=measure == "percent")
    # Where open ground has a plain figure too, the column gives numbers to roll or to use, not changes.
    absolute = column.open_value or (measure == "drm" and column.largest > 4)
    absolute = absolute or "dice" in column.explained or _may_be_factors(measure, column)
    if measure in ("drm", "strength") and absolute and not column.signed and claim.roles == ("number",):
        sure = False
    # A penalty to the roll is as often added as taken off, but one to the defense is no bonus.
    lowered = found.kind == "defense_bonus" or (found.kind == "drm" and "subtract" in column.own)
    if column.deducts and lowered and not (head.signed or found.doubt):
        return guess(found.kind, "a deduction, by the heading", -value, "sign_in_words")
    if sure or found.doubt or found.value is None:
        return found
    return guess(
        found.kind,
        f"a {found.kind.replace('_', ' ').replace('drm', 'die roll modifier')}",
        found.value,
        "bare_figure",
    )


def _may_be_factors(measure: str, column: Conventions) -> bool:
    """Strengths that start at 1, in a column that has no terrain without an effect and speaks of no bonus."""
    all_figures = set(column.heads) == {"number"} and len(column.bare) > 2
    return measure == "strength" and all_figures and column.bare[0] == 1 and "effect" not in column.own


def _measure(head: Token, claim: Claim, column: Conventions) -> tuple[str, bool]:
    """What a figure counts (drm, column, percent, strength or factor), and whether the chart says so."""
    changes = head.signed or claim.says("add", "subtract")
    if head.percent or claim.says("percent"):
        return "percent", True
    if claim.says("left", "right", "column"):
        return "column", True
    if claim.says("dice") and changes and (_side(claim) or _column_side(column)) == "defender":
        return "strength", "dice" in column.heading
    if claim.says("drm", "dice") or claim.words.casefold().endswith((" from die", " to die", "'s die")):
        return "drm", not claim.says("dice")
    if not changes and 0 < (head.value or 0) < 1 and _side(claim):
        return "factor", True
    if claim.says("strength", "points"):
        return "strength", changes
    for roles in (column.own, column.heading, column.explained):
        if named := _named_measure(roles, signed=changes):
            return named, not claim.says("unit") or claim.says("attacker")
    if claim.says("defender") and "drm" not in column.measures:
        return _likely(claim, column, signed=changes)
    spelled = _named_measure(column.measures & {"drm", "column", "left", "right"}, signed=changes)
    return (
        (spelled, not claim.says("defender", "unit")) if spelled else _likely(claim, column, signed=changes)
    )


def _named_measure(roles: frozenset[str], *, signed: bool) -> str | None:
    named = {"column" if role in ("left", "right") else role for role in roles} & {"drm", "column", "percent"}
    if "times" in roles and not signed and not named:
        return "factor"
    return next(iter(named)) if len(named) == 1 else None


def _likely(claim: Claim, column: Conventions, *, signed: bool) -> tuple[str, bool]:
    side = _side(claim) or _column_side(column)
    if not signed and column.bare and not column.signed:
        if column.open_value == 100:
            return "percent", False
        # No factor makes open ground worth nothing.
        uneven = column.decimals and column.open_value != 0
        if uneven or (column.open_value == 1 and column.bare[0] == 1 and column.largest <= 4):
            return "factor", uneven and side is not None
    noted = column.noted & {"drm", "column"}
    if "strength" in column.noted and not noted and side is None:
        return "strength", False
    if len(noted) == 1 and not claim.says("unit") and (side != "defender" or claim.says("defender")):
        return next(iter(noted)), signed and side != "defender"
    if side == "defender":
        return "strength", not noted and not claim.says("defender") and (
            not column.signed or "strength" in column.heading
        )
    if not signed and column.largest >= 10:
        return "strength", False
    # A bare -1 may as well be a column or a strength point, unless the chart speaks of dice or modifiers.
    rolled = column.modifiers or "die" in claim.words.casefold().split()
    said = (rolled or "drm" in noted | column.measures) and "column" not in noted | column.heading
    return "drm", signed and said and not claim.says("unit", "mode")


def _shift(value: float, head: Token, claim: Claim, column: Conventions) -> Meaning:
    """Left, towards the defender, is negative."""
    if claim.says("left", "right"):
        return Meaning("shift", -abs(value) if claim.says("left") else abs(value))
    if claim.says("favour") and _side(claim):
        return Meaning("shift", -abs(value) if _side(claim) == "defender" else abs(value))
    ways = (column.own | column.explained) & {"left", "right"}
    # "Negative is left" names one way, but the signs of the column show both.
    both = min(column.signed[:1], default=0) < 0 and (column.slow_value or 0) <= 0
    if len(ways) == 1 and not (both and head.signed) and (value > 0 or (column.slow_value or 0) > 0):
        return Meaning("shift", -value if "left" in ways else value)
    if claim.says("subtract"):
        return Meaning("shift", value)
    if value < 0:
        return (
            Meaning("shift", value)
            if (column.slow_value or 0) <= 0
            else guess("shift", "a shift to the right", -value, "shift_direction")
        )
    if claim.says("way"):
        return guess("shift", "a shift to the left", -value, "shift_direction")
    if head.signed and both and _side(claim) != "defender":
        return Meaning("shift", value)
    if not head.signed and (_column_side(column) == "defender" or "left" in column.noted):
        return Meaning("shift", -value)
    return guess("shift", "a shift to the left, for the defender", -value, "shift_direction")


def _bonus(value: float, head: Token, claim: Claim, column: Conventions, *, percent: bool) -> Meaning:
    side = _side(claim) or _column_side(column)
    changes = head.signed or claim.says("add", "subtract")
    if side == "attacker":
        if not percent:
            return Meaning("text")
        factor = (changes or "effect" in column.own) + value / 100
        return guess("attack_multiplier", "a factor on the attacker", factor, "percentage_as_factor")
    # Nobody adds 100% to the defender on the best of ground, or says "at 150%" of a bonus.
    whole = column.open_value == 100 or (column.open_value is None and column.bare[:1] == (100,))
    whole = whole or (value > 100 and claim.says("defender") and not claim.says("effect"))
    round_100 = (
        bool(column.bare) and column.bare[0] >= 50 and column.largest > 100 and "effect" not in column.own
    )
    if percent and not changes and (whole or round_100 or "times" in column.own):
        return guess("defense_multiplier", "a factor on the defender", value / 100, "percentage_as_factor")
    if percent and not changes and (column.open_value or 0) > max(column.slow_value or 100, 49):
        return guess("defense_bonus", "the chance of a miss", 100 - value, "percentage_as_factor")
    if side is None and (column.slow_value or 0) < 0:
        return guess("defense_bonus", "added to the defender", value, "side_not_stated")
    return Meaning("defense_bonus", value)
