"""Which of a terrain's rows answer for a unit, a weather and some conditions."""

import re
from fractions import Fraction
from operator import itemgetter

from terrain_analysis.model.figures import exact
from terrain_analysis.model.names import alternatives, fold, listed
from terrain_analysis.model.schema import Row
from terrain_analysis.model.vocabulary import terrain_class
from terrain_analysis.rules.naming import terrains_called, terrains_printed
from terrain_analysis.rules.situation import Situation, Term

_LONGEST_CHAIN = 6
_PREPOSITION = re.compile(r"^(?:in|into|on|through|for) (?:an? |the )?")
_IN_THE_HEX = ("hex", "overlay")
_CASE = itemgetter("unit", "weather", "conditions")


def rows_for(at: Situation, table: str, terrain: str) -> list[tuple[tuple[int, int], Row]]:
    """The rows for this unit and weather, whatever their conditions, each with how near its headings are."""
    key = (table, terrain, at.unit, at.weather)
    if (found := at.game.memo.get(key)) is None:
        found = at.game.memo[key] = _ranked(at, at.game.rows(table, terrain))
    return list(found)


def _ranked(at: Situation, rows: list[Row]) -> list[tuple[tuple[int, int], Row]]:
    units, weathers = at.unit.ranks, at.weather.ranks
    ranked = [(units.get(row["unit"]), weathers.get(row["weather"]), row) for row in rows]
    if all(weather is None for _, weather, _ in ranked):
        # A combat cell may say "Winter" where the movement columns say "Snow".
        kin = {row["weather"] for row in at.game.weathers if row["weather_class"] in at.weather.classes}
        ranked = [(unit, 0 if row["weather"] in kin else None, row) for unit, _, row in ranked]
    return [
        ((unit, weather), row) for unit, weather, row in ranked if unit is not None and weather is not None
    ]


def holding(at: Situation, term: Term, rows: list[Row]) -> list[Row]:
    """The rows whose conditions hold. Without a profile to say what they mean, the main one is assumed."""
    found = [row for row in rows if all(_holds(at, term, name) for name in row["conditions"])]
    main = next((row for row in rows if row["primary"]), None)
    if main is None or main in found:
        return found
    if any(row["conditions"] or (row["kind"] != "text" and not row["applies_to"]) for row in found):
        return found
    if any(at.game.conditions.get(name, {}).get("meaning") for name in main["conditions"]):
        return found
    if main["conditions"] != {"all across"}:
        term.doubts.append(f"This holds only in one case, which is assumed: {main['condition']}.")
    return [row for row in rows if row in found or row["conditions"] == main["conditions"]]


def _holds(at: Situation, term: Term, condition: str) -> bool:
    """A condition holds if it was named, or if it is a terrain of the hex entered: "in woods or marsh"."""
    if condition in at.conditions:
        return True
    if (key := ("place", condition)) not in at.game.memo:
        at.game.memo[key] = _terrains_meant(at, condition)
    meant = at.game.memo[key]
    if meant is None:
        term.doubts.append(f"The cell has another figure {condition}, but the chart has no such row.")
    return bool(meant) and any(
        each.terrain in meant and each is not term and each.placement in _IN_THE_HEX for each in at.terms
    )


def _terrains_meant(at: Situation, condition: str) -> list[str] | None:
    """The terrains that a condition names. None if it names one that the chart lacks."""
    if at.game.conditions.get(condition, {}).get("meaning"):
        return []
    names = re.split(" or | and ", _PREPOSITION.sub("", condition))
    meant = [each for name in names for each in terrains_called(at.game, name) or _same_class(at, name)]
    return None if not meant and _PREPOSITION.match(condition) and terrain_class(names[0]) else meant


def _same_class(at: Situation, name: str) -> list[str]:
    """A cell may say "swamp" where the row says Marsh. A longer phrase says more than a terrain."""
    found = None if " " in name else terrain_class(name)
    return terrains_called(at.game, found) if found else []


def narrowness(at: Situation, row: Row) -> tuple[int, int]:
    """How special a row's case is. A condition that was named counts for more than one that is assumed."""
    named = [name for name in row["conditions"] if not at.game.conditions.get(name, {}).get("default")]
    return len(named), len(row["conditions"])


def take(at: Situation, term: Term, row: Row) -> None:
    """Let a term stand on a row."""
    term.row, term.kind = row, row["kind"]
    term.value = exact(row["value"] or 0)
    term.marks |= frozenset(listed(row["marks"]))
    if row["condition"]:
        term.remarks.append(row["condition"])
    if row["status"] in ("inferred", "unknown"):
        term.doubts.append(at.game.doubt(row))


def movement_row(at: Situation, term: Term, terrain: str) -> Row | None:
    """The one row that prices a terrain: that of the narrowest case, then the nearest unit and weather."""
    ranked = rows_for(at, "movement", terrain)
    term.cell_marks |= {mark for _, row in ranked for mark in listed(row["marks"])}
    if len(ranked) == 1 and not ranked[0][1]["conditions"]:
        return ranked[0][1]  # Most cells have one figure, and a library has thousands.
    rank = {id(row): distance for distance, row in ranked}
    rows = holding(at, term, [row for _, row in sorted(ranked, key=lambda entry: entry[0])])
    # A remark beside a figure prices nothing, unless it is the case that was asked for.
    rows = [row for row in rows if row["kind"] != "text" or row["primary"] or row["conditions"]] or rows
    if not rows and ranked:
        cases = " or ".join(dict.fromkeys(row["condition"] for _, row in ranked))
        term.remarks.append(f"priced only for: {cases}")
        # An extra for another case adds nothing to this one. Any other figure for another case is no answer.
        kind = "other_terrain" if all(row["kind"] == "extra" for _, row in ranked) else "not_stated"
        return ranked[0][1] | {"kind": kind, "value": None, "condition": None}
    rows.sort(key=lambda row: (rank[id(row)], not row["primary"]))
    return max(rows, key=lambda row: narrowness(at, row), default=None)


def extras_beside(at: Situation, row: Row) -> list[Fraction]:
    """The points that a cell puts on top of a share of the allowance, as in "half & 3"."""
    beside = _beside(at, row) if row["kind"] == "allowance" else []
    return [exact(other["value"]) for other in beside if other["kind"] == "extra"]


def remarks_beside(at: Situation, row: Row, kind: str) -> list[str]:
    """What the cell says in words, such as "must stop". A row that a rule has given a figure is spent."""
    if "terrains with words" not in at.game.memo:
        rows = at.game.effects["movement"].items()
        worded = {name for name, own in rows if any(each["kind"] == "text" for each in own)}
        at.game.memo["terrains with words"] = worded
    if row["terrain"] not in at.game.memo["terrains with words"]:
        return []
    return [
        other["detail"]
        for other in _beside(at, row)
        if other["kind"] == "text" and other["detail"] and (other is not row or kind == "text")
    ]


def _beside(at: Situation, row: Row) -> list[Row]:
    rows = at.game.rows("movement", row["terrain"])
    return [other for other in rows if other["source"] == row["source"] and _CASE(other) == _CASE(row)]


def targets(at: Situation, term: Term, words: str) -> list[str]:
    """The terrains that a cell or rule points at; several for "wall/hedge". None where it goes in circles."""
    found = terrains_printed(at.game, words)[:1] or [
        name for part in alternatives(words) for name in terrains_called(at.game, part)[:1]
    ]
    return (
        []
        if len(term.priced_as) > _LONGEST_CHAIN
        else [name for name in dict.fromkeys(found) if name not in term.priced_as]
    )


def points_at_movement(words: str | None) -> bool:
    return "movement" in fold(words or "").split()
