"""What a claim means in a movement column."""

import re
from typing import NamedTuple

from terrain_analysis.model.vocabulary import terrain_class
from terrain_analysis.notation.claims import Claim, Doubt
from terrain_analysis.notation.conventions import Conventions
from terrain_analysis.notation.effect import Entry
from terrain_analysis.notation.grammar import Token
from terrain_analysis.notation.words import ground_of, roles_in

_COUNTS_AS = ("as", "number", "hexes")
_ONE_POINT = re.compile(r"^one.\w+ .*(?:point|factor|\b[MA][PF])\b|\bpoint\b| an? [MA][PF]\b", re.IGNORECASE)
_INVERTED = ("speed_or_cost", "was taken as a factor on speed, and inverted to give the cost")
_GAINS = re.compile(r"\b(?:bonus|gets?|gains?|receives?)\b", re.IGNORECASE)
_TO_ROLL = re.compile(r"(?<![\d+])[2-6]\+(?! ?(?:\d|C?OT|M[PF]))(?: [a-z]{1,3}\b|$)")
_ROADS = ("road", "track")
_SENTINELS = (99, 100, 255, 256, 999, 1000, 9999, 10000, 32767, 65535, 99999)


class Meaning(NamedTuple):
    kind: str
    value: float | None = None
    doubt: Doubt | None = None


def guess(kind: str, what: str, value: float | None = None, code: str = "symbol_not_in_legend") -> Meaning:
    return Meaning(kind, value, (code, f"is not explained by the chart, and was taken as {what}"))


def movement_meaning(head: Token, claim: Claim, entry: Entry, column: Conventions) -> Meaning:
    found = _meaning(head, claim, entry, column)
    if found.kind != "multiplier" or found.doubt or found.value in (None, 1) or claim.qualified:
        return found
    against = {"slow"} if (found.value or 0) < 1 else {"route"}
    if ground_of(entry.terrain) == against and not claim.says("cost", "other_terrain"):
        doubt = (
            "speed_or_cost",
            "makes bad going cheaper or a road dearer, so it may be the other way round",
        )
        return found._replace(doubt=doubt)
    return found


def _meaning(head: Token, claim: Claim, entry: Entry, column: Conventions) -> Meaning:
    value = head.value or 0.0
    if head.role == "share":
        return Meaning("allowance", value)
    if head.role == "factor":
        return _factor(head, claim, entry, column)
    if head.role == "number":
        return _number(head, claim, entry, column)
    if head.role == "sign":
        return _dash(entry, column)
    if head.role == "na":
        if column.heads["prohibited"]:
            # The question of a cost does arise in woods and marsh.
            slow = ground_of(entry.terrain) == {"slow"} and "weather" not in column.heading
            return guess("prohibited", "not allowed") if slow else Meaning("not_applicable")
        if (
            ground_of(entry.terrain) in ({"place"}, {"action"})
            and column.heads["na"] < column.heads["number"]
        ):
            return guess("not_applicable", "not applicable")
        return guess("prohibited", "not allowed")
    if head.role == "cross":
        return guess("prohibited", "prohibited")
    return _nothing(head, entry, column) if head.role == "no_effect" else Meaning(head.role)


def _nothing(head: Token, entry: Entry, column: Conventions) -> Meaning:
    """Among plain costs, a full move may be what it takes, and None a program's word for no entry."""
    word = head.text.casefold()
    if word == "full" and column.largest:
        return guess("allowance", "the whole allowance", 1.0)
    coded = set(column.heads) == {"number", "no_effect"} and not column.signed
    if word == "none" and coded and ground_of(entry.terrain) in ({"slow"}, {"water"}):
        return guess("prohibited", "a code for impassable", code="sentinel_figure")
    return Meaning("other_terrain")


def _dash(entry: Entry, column: Conventions) -> Meaning:
    ground = ground_of(entry.terrain)
    if ground == {"slow"} and not column.heads["no_effect"] and column.open_value and column.signed:
        return guess("prohibited", "prohibited")
    # A dash bars the way only among plain costs, and not in a column of remarks or of extras.
    extras = not column.bare or "add" in column.measures
    if extras and column.open_is_dash and not column.signed and "water" not in ground:
        return Meaning("other_terrain")
    if (
        column.heads["prohibited"]
        or column.heads["cross"]
        or ((column.signed or extras) and "water" not in ground)
    ):
        return guess("other_terrain", "no effect")
    plain = set(column.heads) <= {"number", "sign"} and not extras
    mostly = column.heads["sign"] > column.heads["number"]
    if plain and column.sign_bars and (mostly or not ground & {"route", "place"}):
        # In a lone column of costs, a river's dash may only say that it has no cost of its own.
        lone = ground == {"edge"} and not mostly and "unit" not in column.heading and column.heads["sign"] < 3
        return guess("prohibited", "prohibited") if lone else Meaning("prohibited")
    if ground & {"route", "place"} and not mostly:
        return guess("other_terrain", "no effect")
    return guess("prohibited", "prohibited")


def _speed(share: float, doubt: Doubt | None = None) -> Meaning:
    """Half the speed is twice the cost."""
    return Meaning("multiplier", 1 / share, doubt) if share > 0 else Meaning("prohibited", None, doubt)


def _scaled(share: float, claim: Claim, column: Conventions) -> Meaning:
    """A factor, which may be on the cost or on the speed."""
    if claim.says("cost", "other_terrain", "points"):
        return Meaning("multiplier", share)
    if claim.says("speed", "allowance") or "speed" in column.own | column.explained:
        return _speed(share)
    if "cost" in column.heading or "points" in column.heading:
        return Meaning("multiplier", share)
    slow, level = column.slow_value, column.open_value
    slower = slow is not None and (
        slow < level if level is not None else slow < 1 or (share < 1 and 5 < slow < 100)
    )
    if slower or claim.says("move"):
        return _speed(share, _INVERTED)
    return Meaning("multiplier", share)


def _factor(head: Token, claim: Claim, entry: Entry, column: Conventions) -> Meaning:
    value = head.value or 0.0
    if head.signed:
        return Meaning("unknown", None, ("sum_or_factor", "could be a sum or a factor"))
    of_a_move = claim.roles[:1] == ("cost",) and "move" in claim.roles and claim.roles[-1] != "cost"
    of_a_move = of_a_move or claim.roles[:3] == ("factor", "filler", "move")
    if (claim.says("allowance") or of_a_move) and value <= 1 and head.text[0].isalpha():
        return Meaning("allowance", value)
    if value < 1 and claim.says("points") and _ONE_POINT.search(claim.words):
        return Meaning("cost", value)
    if (
        head.text[0].isalpha()
        and len(head.text) > 3
        and value < 1
        and not claim.says("cost", "speed", "move", "other_terrain")
    ):
        return guess("allowance", "that share of the allowance", value, "share_or_factor")
    # Whatever the heading says, "movement halved" makes woods no cheaper, nor "doubled" a road dearer.
    bare = claim.says("move") and not claim.says("cost", "other_terrain", "points", "speed", "allowance")
    if bare and (value < 1) != ("route" in ground_of(entry.terrain)):
        return _speed(value, _INVERTED)
    return _scaled(value, claim, column)


def _number(head: Token, claim: Claim, entry: Entry, column: Conventions) -> Meaning:
    value = head.value or 0.0
    share = value / (100 if head.percent else 1)
    if claim.says("allowance") and (0 < share < 1 or (share == 1 and not head.signed)):
        return (
            guess("allowance", "that share of the allowance", share)
            if head.signed
            else Meaning("allowance", share)
        )
    if len(claim.roles) == 1 and not head.signed and _holds_speeds(column):
        return _speed(value / 100, _INVERTED)
    if head.percent or claim.says("percent") or ("percent" in column.own and column.largest > 9):
        return _percentage(head, claim, column)
    if claim.says("times", "divided", "speed") and value > 0 and not head.signed:
        return _scaled(1 / value if claim.says("divided") else value, claim, column)
    if _counts_something_else(head, claim):
        return Meaning("text")
    if claim.roles == ("number", "move") and 0 < value < 1 and "route" not in ground_of(entry.terrain):
        return _speed(value, _INVERTED)
    if _is_share_of_terrain(head, claim):
        return Meaning("multiplier", value)
    if claim.says("subtract"):
        if f" to {head.text}" in claim.words:
            return guess("cost", "the whole cost", value, "sign_in_words")
        return guess("extra", "points off the cost", -abs(value), "sign_in_words")
    if head.signed or claim.says("add", "other_terrain") or _adds_to_hex(claim):
        return _extra(value, claim, entry, column)
    if not claim.says("points") and _holds_factors(column):
        scaled = _scaled(value, claim, column)
        said = {"times", "speed"} & (column.own | column.explained)
        return scaled if said or scaled.doubt else guess("multiplier", "a factor", value, "bare_figure")
    return _cost(head, claim, entry, column)


def _counts_something_else(head: Token, claim: Claim) -> bool:
    """A distance, a time, a roll to be made or a change to the allowance."""
    distance = claim.says("hexes") and not claim.says("cost", "add") and claim.roles[-3:] != _COUNTS_AS
    in_points = claim.roles[:2] == ("number", "points") and claim.says("and")
    capped = claim.says("subtract") and not claim.says("cost") and f" to {head.text}" in claim.words
    return (
        distance
        or capped
        or claim.roles[:2] == ("number", "other_measure")
        or (claim.says("allowance", "speed", "dice", "drm", "column") and not in_points)
        or (not head.signed and "bonus" in claim.words.casefold())
        or (len(claim.roles) > 2 and _TO_ROLL.search(claim.words) is not None)
    )


def _is_share_of_terrain(head: Token, claim: Claim) -> bool:
    """ "1/2 the cost of other terrain" is a factor, where "1/2 plus other terrain" is a sum."""
    fraction = 0 < (head.value or 0) < 1 and not head.signed and claim.roles[0] == "number"
    return fraction and claim.says("other_terrain") and not claim.says("add", "and", "aside", "points")


def _adds_to_hex(claim: Claim) -> bool:
    """ "2+" and "2 MP + hex"."""
    roles = [role for role in claim.roles if role != "filler"]
    return roles[-1:] == ["and"]


def _percentage(head: Token, claim: Claim, column: Conventions) -> Meaning:
    value = (head.value or 0.0) * (-1 if claim.says("subtract") else 1)
    if column.penalties and not head.signed and 0 <= value < 100 and not claim.says("add", "cost"):
        return _speed(1 - value / 100, ("speed_or_cost", "was taken as a loss of that share of the speed"))
    change = head.signed or claim.says("add", "subtract")
    scaled = _scaled(change + value / 100, claim, column)
    said = claim.says("cost", "speed") or {"cost", "speed"} & (column.own | column.explained)
    if said or scaled.doubt:
        return scaled
    doubt = ("speed_or_cost", "does not say whether it is a share of the speed or of the cost")
    return _speed(change + value / 100, doubt) if value < 100 * (not change) else scaled._replace(doubt=doubt)


def _holds_speeds(column: Conventions) -> bool:
    """Bare percentages: open ground has 100, and bad going less."""
    said = {"percent", "cost", "points"} & column.heading or column.heads["number"] < 3
    return column.open_value == 100 and 0 < (column.slow_value or 0) < 100 and not said


def _holds_factors(column: Conventions) -> bool:
    if {"times"} & column.own or {"times", "speed"} <= column.explained:
        return True
    if "speed" in column.own:
        return column.fractional
    slower = (column.slow_value or 1) < 1 and column.open_value == 1
    return column.fractional and not {"cost", "points"} & column.heading and slower


def _extra(value: float, claim: Claim, entry: Entry, column: Conventions) -> Meaning:
    usual = column.signed[(len(column.signed) - 1) // 2] if column.signed else value
    if value >= 20 and value > 8 * usual > 0:
        return Meaning("extra", value, ("out_of_scale", "is far above the rest of its column"))
    coded = not ground_of(entry.terrain) & {"route", "edge"} or len(column.signed) > 3
    if value < 0 and len(claim.roles) == 1 and coded:
        if column.signed[:1] == column.signed[-1:] == (value,) and column.largest:
            return guess("prohibited", "a code for impassable", code="sentinel_figure")
        if not column.largest and (column.slow_value or 0) < 0:
            return guess("extra", "a loss of that much movement", -value, "speed_or_cost")
    # Bad going that is cheaper, or a road that is dearer, is more likely a change to the unit's allowance.
    lowers = value < 0 and not claim.says("other_terrain", "cost") and "route" not in ground_of(entry.terrain)
    if (lowers and not claim.says("way")) or (
        value > 0 and (column.slow_value or 0) < 0 and not column.largest
    ):
        return guess("extra", "a change to the cost, not to the allowance", value, "speed_or_cost")
    # A bridge may take a toll, but a road gives a point for a move made all along it.
    road = ground_of(entry.terrain) == {"route"} and terrain_class(entry.terrain) in _ROADS
    if value > 0 and road and not claim.says("cost", "other_terrain", "way"):
        return guess("extra", "a change to the cost, not to the allowance", value, "speed_or_cost")
    if value and (claim.roles == ("number", "and") or _GAINS.search(claim.words)):
        return guess("extra", "added to the cost", value, "cost_or_extra")
    return Meaning("extra", value) if value else Meaning("other_terrain")


def _cost(head: Token, claim: Claim, entry: Entry, column: Conventions) -> Meaning:
    value, ground = head.value or 0.0, ground_of(entry.terrain)
    usual = column.bare[len(column.bare) // 4] if column.bare else 1
    if value in _SENTINELS and (value >= 20 * usual or (value in (99, 255, 999, 9999) and usual == value)):
        return guess("prohibited", "a code for impassable", code="sentinel_figure")
    if value >= 2000 or (value > 90 and value >= 50 * usual > 0):
        return Meaning(
            "unknown", None, ("implausible_figure", "is too large for a cost: a code or a date, perhaps")
        )
    if value == 0:
        return (
            Meaning("other_terrain")
            if claim.says("points") or "edge" in ground_of(entry.section)
            else _zero(head, ground, column)
        )
    if "route" not in ground and column.penalties and not column.open_value and not claim.says("cost"):
        return guess("extra", "added to the cost, since it is called a penalty", value, "cost_or_extra")
    if "route" not in ground and max(column.signed[-1:], default=0) <= 0:
        if "add" in roles_in(entry.section) or ("add" in column.heading and not column.open_value):
            return Meaning("extra", value)
        if column.open_value == 0:
            return guess("extra", "an extra, since open ground has 0", value, "cost_or_extra")
        if column.all_add and not column.open_value:
            return guess("extra", "an extra, as a note says", value, "cost_or_extra")
    hexside = "edge" in ground_of(entry.section) or "hexside" in entry.terrain.casefold()
    hexside = hexside or (ground == {"edge"} and claim.says("move") and "cross" in claim.words)
    if "route" not in ground and column.hexsides_add and (hexside or "edge" in ground):
        return guess("extra", "an extra, as a note says of hexsides", value, "cost_or_extra")
    if hexside and "route" not in ground and not column.signed:
        return guess("cost", "the whole cost, although a hexside's is often added", value, "cost_or_extra")
    return Meaning("cost", value, _misfit(head, claim, column))


def _misfit(head: Token, claim: Claim, column: Conventions) -> Doubt | None:
    """Why a plain figure may be no cost, going by its heading and by the rest of its column."""
    value, in_points = head.value or 0.0, claim.says("points") or {"points", "cost"} & column.heading
    dearer = (column.slow_value or 0) > (column.open_value or 0)
    # "Leg MA" over costs only names a way of moving.
    limits = column.heading & {"allowance", "aside"} and not dearer
    if column.counts_hexes and not in_points and not dearer:
        return (
            "speed_or_cost",
            "was taken as a cost, although a note speaks of the hexes that a unit may move",
        )
    if column.gains:
        return "speed_or_cost", "was taken as a cost, although the heading calls it a bonus"
    if "speed" in column.own or (not in_points and (limits or column.heading & {"other_measure", "hexes"})):
        return "speed_or_cost", "was taken as a cost, although the heading may mean a distance or a time"
    if column.runs_backwards and not claim.says("points") and "cost" not in column.heading:
        return (
            "speed_or_cost",
            "was taken as a cost, although its column has less for bad going than for good",
        )
    if claim.says("points") or not column.bare:
        return None
    middle = column.bare[(len(column.bare) - 1) // 2]
    if value > 10 and value > 5 * middle and head.text.isdigit() and head.text[-1] in column.footnotes:
        return "out_of_scale", f"is far above the rest of its column; the {head.text[-1]} may be a footnote"
    if value >= 20 and value > 10 * middle:
        return "out_of_scale", "is far above the rest of its column"
    if value > 2 * middle and value > 4 and value % 0.25 and column.uneven < 3:
        return "out_of_scale", "is unlike the rest of its column, and may be the number of a rule"
    return None


def _zero(head: Token, ground: frozenset[str], column: Conventions) -> Meaning:
    if len(head.text) > 1 and "water" not in ground:
        return Meaning("cost", 0.0)
    coded = not column.signed and not column.heads["prohibited"] and set(column.heads) == {"number"}
    if coded and column.open_value != 0 and not ground & {"route", "edge", "place"}:
        return guess("prohibited", "a code for impassable", code="sentinel_figure")
    if coded and (column.open_value == 0 or "route" not in ground) and column.largest:
        return guess("other_terrain", "adding nothing", code="sentinel_figure")
    return Meaning("other_terrain")
