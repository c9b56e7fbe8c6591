"""``ta.compare_odds``: terrain as a change in the chance to win, on one scale for every game of odds."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

import pandas as pd

from terrain_analysis.analysis.columns import headings
from terrain_analysis.analysis.combat import attackers_in, compare_combat
from terrain_analysis.analysis.selection import checked_conditions, checked_words, conditions_in, frame
from terrain_analysis.analysis.titles import titles
from terrain_analysis.model.charts import Charts, Games, as_charts
from terrain_analysis.model.dice_tables.reference import REFERENCE
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.stored import own_tables
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.attack import Attack, NoAnswerError, Strengths, combat_system
from terrain_analysis.rules.combat import assess
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import Heading, Names, heading, words
from terrain_analysis.rules.odds import Odds, Ratio, resolve, strengths_of, table_for
from terrain_analysis.rules.receipt import Defense

_KEYS = ("game", "terrain", "terrain_class", "weather", "weather_class", "unit", "outcome")
_COLUMNS: dict[str, type] = {
    **dict.fromkeys((*_KEYS, "column"), str),
    **dict.fromkeys(("success", "clear_success", "change", "strength_needed", "die_swing"), float),
    **dict.fromkeys(("table", "status", "reason", "note", "label", "placement"), str),
}
_RESOLVED = {"fire": "by fire", "differential": "by the difference in strength"}


class Case(NamedTuple):
    """One row of ``compare_combat``, with what is needed to attack there."""

    row: Row
    game: Game
    defense: Defense
    clear: Defense | None
    table: ResultsTable | None
    """None where the game's combat has no table of odds."""
    system: str


def compare_odds(
    charts: Games,
    *,
    terrain: Names = None,
    ratio: Ratio = "3:1",
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    table: ResultsTable | None = None,
) -> pd.DataFrame:
    """A row for each game, terrain, weather class and combat column: the chance of success at ``ratio``.

    ``clear_success`` is that of the same attack in clear, and ``strength_needed`` how many times stronger the
    attacker must be to win it back (inf if no odds do). ``table`` replaces every game's own. A game of odds
    that has none gets the reference table and is ``inferred``. Other games have only their ``die_swing``, and
    are named in ``attrs["left_out"]``.
    """
    charts, strengths = as_charts(charts), strengths_of(ratio, "odds")
    rows = [
        case.row | _on_the_scale(case, strengths)
        for case in cases(charts, terrain=terrain, unit=unit, weather=weather, when=when, table=table)
    ]
    result = frame(rows, _COLUMNS)
    placed = {row["game"] for row in rows if row["table"]}
    result.attrs["titles"] = titles(charts)
    result.attrs["left_out"] = list(dict.fromkeys(row["game"] for row in rows if row["game"] not in placed))
    return result


def cases(
    charts: Charts, *, terrain: Names, unit: Names, weather: Names, when: Names, table: ResultsTable | None
) -> Iterator[Case]:
    if table is not None and not isinstance(table, ResultsTable):
        raise ChartError(f"table= takes what ta.results_table gives, and not {table!r}.")
    compared = compare_combat(charts, terrain=terrain, unit=unit, weather=weather, when=when)
    units, weathers = tuple(words(unit, "unit")), checked_words(charts, "weather", weather)
    asked = checked_conditions(charts, when)
    for game_id, part in compared[compared["placement"] != "action"].groupby("game", sort=False):
        game = game_of(charts[str(game_id)])
        attackers = {each.name: each for each in attackers_in(game, units)}
        skies = [heading(game, "weather", row) for row in headings(game, "weather", weathers, False)]
        conditions, own = conditions_in(game, asked), own_tables(charts[game.id], ResultsTable)
        # A column of words alone, such as the name of a row of the results table, is no attacker.
        figured = {r["unit"] for rows in game.effects["combat"].values() for r in rows if r["kind"] != "text"}
        for record in part.to_dict("records"):
            row = {str(key): None if pd.isna(value) else value for key, value in record.items()}
            attacker, sky = attackers[row["unit"]], next(sky for sky in skies if sky.name == row["weather"])
            if figured and attacker.printed not in figured:
                continue
            here, name = (
                _defense(game, row["terrain"], attacker, sky, conditions),
                game.facts["clear_terrain"],
            )
            clear = _defense(game, name, attacker, sky, conditions) if name else None
            system = combat_system(game, own, attacker.printed)
            # Of a game's several tables the first is its main one.
            main = own[0] if own and own[0].measures == system else None
            chosen = table or main or table_for(charts[game.id], None, None, attacker.printed)
            yield Case(row, game, here, clear, chosen, table.measures if table else system)


def _defense(game: Game, terrain: str, unit: Heading, weather: Heading, when: frozenset[str]) -> Defense:
    key = (_defense, terrain, unit, weather, when)
    if key not in game.memo:
        game.memo[key] = assess(game, terrain, unit, weather, when)
    found: Defense = game.memo[key]
    return found


def _on_the_scale(case: Case, strengths: Strengths) -> Row:
    empty = dict.fromkeys(("column", "success", "clear_success", "change", "strength_needed", "table"))
    if case.table is None or case.system != "odds":
        how = _RESOLVED.get(case.system, "without odds")
        note = f"Left out of this scale: its combat is resolved {how}."
        return empty | {"outcome": "unknown", "status": "unknown", "reason": "not_applicable", "note": note}
    fight = resolve(case.game, case.defense, case.table, strengths)
    in_clear = resolve(case.game, case.clear or _no_effect(case.defense), case.table, strengths)
    doubts = [step.doubt for step in (*fight.steps, *in_clear.steps) if step.doubt]
    notes = [*(fight.notes[:1] if fight.success is None else ()), case.row["note"], *doubts]
    both = fight.success is not None and in_clear.success is not None
    return {
        "outcome": fight.outcome,
        "column": fight.column,
        "success": _as_float(fight.success),
        "clear_success": _as_float(in_clear.success),
        "change": float((fight.success or 0) - (in_clear.success or 0)) if both else None,
        "strength_needed": _strength_needed(case, fight, in_clear, strengths),
        "table": "reference" if case.table is REFERENCE else case.table.title or "its own",
        "status": "inferred" if doubts and fight.status == "read" else fight.status,
        "reason": fight.reason,
        "note": " ".join(dict.fromkeys(filter(None, notes))) or None,
    }


def _no_effect(like: Defense) -> Defense:
    """Clear, in a chart that has no row for it."""
    nought, one = Fraction(0), Fraction(1)
    figures = {"drm": nought, "shift": nought, "attack_multiplier": one, "defense_multiplier": one}
    return replace(like, outcome="allowed", reason=None, steps=(), defense_bonus=nought, **figures)


def _strength_needed(case: Case, fight: Odds, in_clear: Odds, strengths: Strengths) -> float | None:
    if case.defense.outcome == "prohibited":
        return inf
    if case.defense.outcome != "allowed" or in_clear.success is None or fight.table is None:
        return None
    try:
        attack = Attack(case.game, case.defense, fight.table)
        factor = attack.strength_needed(attack.value(strengths), in_clear.success)
    except NoAnswerError:
        return None
    return inf if factor is None else float(factor)


def _as_float(value: Fraction | None) -> float | None:
    return None if value is None else float(value)


def printed_attacks(case: Case) -> dict[str, Fraction]:
    """The headings that an attack on clear terrain uses, each with the least strength that reaches it."""
    if case.table is None:
        return {}
    try:
        row = Attack(case.game, case.clear or _no_effect(case.defense), case.table).row or 0
    except NoAnswerError:
        row = 0
    scale = case.table.scale(row)
    return {case.table.headings(row)[step.column]: step.low for step in scale.steps} if scale else {}


def attacks_on(case: Case, attacks: Iterable[Fraction]) -> list[Odds]:
    if case.table is None:
        return []
    defence = Fraction(case.table.measures == "odds")
    return [resolve(case.game, case.defense, case.table, Strengths(each, defence)) for each in attacks]
