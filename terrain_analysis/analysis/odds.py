"""``ta.compare_odds``: terrain as a change in the chance to win, on one scale for every game of odds."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

import pandas as pd

from terrain_analysis.analysis.columns import headings
from terrain_analysis.analysis.combat import attackers_in, compare_combat, defense_in
from terrain_analysis.analysis.selection import checked_conditions, checked_words, conditions_in, frame
from terrain_analysis.analysis.titles import titles
from terrain_analysis.model.charts import Charts, Games, as_charts
from terrain_analysis.model.dice_tables.reference import REFERENCE
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.stored import own_tables
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.records import by_game, records
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.attack import Attack, NoAnswerError, Strengths, combat_system
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import Names, heading, words
from terrain_analysis.rules.odds import Odds, Ratio, no_effect, resolve, strengths_of, with_rows_as_effects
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
    clear: Defense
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
    rows = []
    for case in cases(charts, terrain=terrain, unit=unit, weather=weather, when=when, table=table):
        measured = _on_the_scale(case, strengths)
        note = " ".join(dict.fromkeys(filter(None, [case.row["note"], *measured["notes"]]))) or None
        unsure = measured["status"] == "read" and "inferred" in (case.defense.status, case.clear.status)
        rows.append(
            case.row | measured | {"note": note, "status": "inferred" if unsure else measured["status"]}
        )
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
    for game_id, rows in by_game(records(compared[compared["placement"] != "action"])).items():
        game = game_of(charts[game_id])
        attackers = {each.name: each for each in attackers_in(game, units)}
        skies = {
            s.name: s
            for r in headings(game, "weather", weathers, False)
            if (s := heading(game, "weather", r))
        }
        conditions, own = conditions_in(game, asked), own_tables(charts[game_id], ResultsTable)
        # A column of words alone, such as the name of a row of the results table, is no attacker.
        figured = {r["unit"] for each in game.effects["combat"].values() for r in each if r["kind"] != "text"}
        systems = {name: combat_system(game, own, each.printed) for name, each in attackers.items()}
        for row in rows:
            at, system = (attackers[row["unit"]], skies[row["weather"]], conditions), systems[row["unit"]]
            if figured and at[0].printed not in figured:
                continue
            here, clear = defense_in(game, row["terrain"], *at), game.facts["clear_terrain"]
            # Of a game's several tables the first is its main one.
            usual = own[0] if own and own[0].measures == system else REFERENCE if system == "odds" else None
            in_clear = (
                defense_in(game, clear, *at) if clear else replace(no_effect(here), terrain=(), steps=())
            )
            if chosen := table or usual:
                here, in_clear = (with_rows_as_effects(game, each, chosen) for each in (here, in_clear))
            yield Case(row, game, here, in_clear, chosen, table.measures if table else system)


def _effect(defense: Defense, table: ResultsTable) -> Hashable:
    """All of a defence that bears on the roll. Most of a game's terrains share theirs with others."""
    figures = defense.drm, defense.shift, defense.attack_multiplier, defense.defense_multiplier
    bonus = defense.defense_bonus and tuple(step.shown for step in defense.steps)
    return defense.outcome, defense.reason, *figures, bonus, defense.terrain if table.terrains else None


def _fight(game: Game, defense: Defense, table: ResultsTable, strengths: Strengths) -> tuple[Odds, list[str]]:
    """The attack on the first terrain that had this effect, and what the table adds of doubt or refusal."""
    key = (_fight, table, strengths, _effect(defense, table))
    if key not in game.memo:
        fight = resolve(game, defense, table, strengths)
        refusal = fight.notes[: len(fight.notes) - len(defense.notes)]
        game.memo[key] = fight, [*refusal, *(s.doubt for s in fight.steps[len(defense.steps) :] if s.doubt)]
    found: tuple[Odds, list[str]] = game.memo[key]
    return found


def _on_the_scale(case: Case, strengths: Strengths) -> Row:
    table = case.table
    if table is None or case.system != "odds":
        note = f"Left out of this scale: its combat is resolved {_RESOLVED.get(case.system, 'without odds')}."
        empty = dict.fromkeys(("column", "success", "clear_success", "change", "strength_needed", "table"))
        return empty | {
            "outcome": "unknown",
            "status": "unknown",
            "reason": "not_applicable",
            "notes": [note],
        }
    key = (_on_the_scale, table, strengths, _effect(case.defense, table), _effect(case.clear, table))
    if key not in case.game.memo:
        (fight, said), (in_clear, _) = (
            _fight(case.game, d, table, strengths) for d in (case.defense, case.clear)
        )
        both = fight.success is not None and in_clear.success is not None
        case.game.memo[key] = {
            "outcome": fight.outcome,
            "column": fight.column,
            "success": _as_float(fight.success),
            "clear_success": _as_float(in_clear.success),
            "change": float((fight.success or 0) - (in_clear.success or 0)) if both else None,
            "strength_needed": _strength_needed(case, fight, in_clear, strengths),
            "table": "reference" if table is REFERENCE else table.title or "its own",
            "status": "unknown"
            if fight.outcome == "unknown"
            else "inferred"
            if said and fight.column
            else "read",
            "reason": fight.reason,
            "notes": said,
        }
    found: Row = case.game.memo[key]
    return found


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
        row = Attack(case.game, case.clear, case.table).row or 0
    except NoAnswerError:
        row = 0
    scale = case.table.scale(row)
    return {case.table.headings(row)[step.column]: step.low for step in scale.steps} if scale else {}


def chances_of_success(case: Case) -> tuple[float | None, ...]:
    """For each of ``printed_attacks``."""
    if case.table is None:
        return ()
    defence = Fraction(case.table.measures == "odds")
    attacks = (Strengths(each, defence) for each in printed_attacks(case).values())
    return tuple(_as_float(_fight(case.game, case.defense, case.table, each)[0].success) for each in attacks)
