"""``ta.odds``: the chance that an attack succeeds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import isfinite
from numbers import Real

from terrain_analysis.model.charts import Charts, one_game
from terrain_analysis.model.dice import label_key
from terrain_analysis.model.dice_tables.reference import REFERENCE
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.scale import value_of
from terrain_analysis.model.dice_tables.stored import own_tables, pick
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import exact, figure
from terrain_analysis.rules.attack import Attack, NoAnswerError, Strengths, combat_system, written
from terrain_analysis.rules.combat import defense, find_attacker
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.heading_rows import row_is_the_effect
from terrain_analysis.rules.naming import Names
from terrain_analysis.rules.receipt import Defense, Step, _Receipt

Ratio = str | float | Fraction | tuple[float, float]
_EXAMPLES = {"odds": "'3:1'", "differential": "'+3'", "fire": "8"}


@dataclass(frozen=True, repr=False)
class Odds(_Receipt):
    """An attack's chances, with its receipt."""

    defense: Defense
    table: ResultsTable | None = None
    column: str | None = None
    """The heading of the column on which the die is rolled."""
    chances: dict[str, Fraction] = field(default_factory=dict)
    """By printed result. Empty where there is no roll."""
    success: Fraction | None = None
    """The chance of one of ``table.success``."""

    def _total(self) -> str:
        return f"{percent(self.success or Fraction(0))} success on the {self.column} column"


def odds(
    game: Charts | str,
    terrain: str | Iterable[str],
    *,
    ratio: Ratio = "3:1",
    unit: Names = None,
    weather: str | None = None,
    when: Names = (),
    table: ResultsTable | str | int | None = None,
    success: Names = None,
    row: str | None = None,
) -> Odds:
    """The chances of an attack on ``terrain``, with all that ``defense`` gives the defender applied.

    ``ratio`` is before terrain: odds such as ``"3:1"``, a difference, a firepower, or both strengths as
    ``(12, 4)``. ``table`` and ``success`` default to the game's own; a game of odds that has no table gets
    the reference table. ``row`` picks the table's row of headings, where the terrain does not.
    """
    charts = one_game(game)
    index, terrain_effect = game_of(charts), defense(charts, terrain, unit=unit, weather=weather, when=when)
    subject = find_attacker(index, unit, by_class=True).printed
    chosen = table_for(charts, table, success, subject)
    if chosen is None:
        strengths_of(ratio, "fire" if isinstance(ratio, Real) else "odds")
        return _unanswered(_begun(terrain_effect, None), NoAnswerError(why_no_table(charts, subject)))
    heading_row = None if row is None else chosen.heading_row(row)
    return resolve(index, terrain_effect, chosen, _asked(ratio, chosen, heading_row), heading_row)


def table_for(
    game: Charts, table: ResultsTable | str | int | None, success: Names, subject: str | None
) -> ResultsTable | None:
    """The table that was given, the game's own, or the reference table. None for a game without odds."""
    own = own_tables(game, ResultsTable)
    if isinstance(table, ResultsTable):
        found = table
    elif table is not None and not (own and isinstance(table, str | int)):
        raise ChartError(f"table= takes what ta.results_table gives, and not {table!r}.")
    elif own and (table is not None or combat_system(game_of(game), own, subject) == own[0].measures):
        found = pick(own, table, next(iter(game)))
    elif combat_system(game_of(game), own, subject) == "odds":
        found = REFERENCE
    else:
        return None
    return found if success is None else found.with_success(success)


def why_no_table(game: Charts, subject: str | None) -> str:
    system = combat_system(game_of(game), own_tables(game, ResultsTable), subject)
    how = {"fire": "by fire", "differential": "by the difference in strength"}.get(system, "without odds")
    return (
        f"{f'The {subject} column' if subject else 'Combat'} is resolved {how}, on a table that is not known."
    )


def strengths_of(ratio: object, kind: str) -> Strengths:
    if isinstance(ratio, tuple | list) and len(ratio) == 2 and all(_is_figure(n) and n > 0 for n in ratio):
        return Strengths(exact(ratio[0]), exact(ratio[1]), are_points=True)
    value = value_of(ratio, kind) if isinstance(ratio, str) else exact(ratio) if _is_figure(ratio) else None
    is_difference = isinstance(ratio, str) and ratio.lstrip().startswith("+")
    if value is None or ((value <= 0 or is_difference) and kind != "differential"):
        raise ChartError(
            f"ratio={ratio!r} is no attack on a table of {kind}. Give {_EXAMPLES.get(kind, 'a figure')}, "
            "or both strengths, as in (12, 4)."
        )
    return Strengths(value, Fraction(kind == "odds"))


def _is_figure(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and isfinite(value)


def _asked(ratio: Ratio, table: ResultsTable, row: int | None) -> Strengths:
    """A printed heading such as "6-8" stands for the least that reaches it."""
    if isinstance(ratio, str) and (scale := table.scale(row or 0)) and value_of(ratio, scale.kind) is None:
        for step in scale.steps:
            if label_key(table.headings(row or 0)[step.column]) == label_key(ratio):
                return Strengths(step.low, Fraction(scale.kind == "odds"))
    return strengths_of(ratio, table.measures)


def resolve(
    game: Game, terrain: Defense, table: ResultsTable, strengths: Strengths, row: int | None = None
) -> Odds:
    """``odds`` for callers that have the defence, the table and the strengths already."""
    terrain = with_rows_as_effects(game, terrain, table)
    result = _begun(terrain, table)
    if terrain.outcome != "allowed":
        return result
    try:
        attack = Attack(game, terrain, table, row)
        value = attack.value(strengths)
        result = _with(result, *attack.lines, _strength_line(strengths, value, attack.scale.kind))
        place, lines = attack.place(value)
        chances = dict(attack.chances(place))
        result = replace(_with(result, *lines), column=attack.heading(place), chances=chances)
        result = _with(result, _roll_line(attack, chances))
        success = attack.success(place)
    except NoAnswerError as error:
        return _unanswered(result, error)
    reading = table.success_reading
    counted = ", ".join(reading.results) or "no result"
    line = Step("Success", percent(success), remark=counted, source=reading.rule, doubt=reading.doubt)
    return replace(_with(result, line), success=success)


def no_effect(like: Defense) -> Defense:
    """The same terrain, with no figure that changes the attack."""
    nought, one = Fraction(0), Fraction(1)
    return replace(
        like,
        outcome="allowed",
        reason=None,
        drm=nought,
        defender_drm=nought,
        shift=nought,
        defense_bonus=nought,
        attack_multiplier=one,
        defense_multiplier=one,
    )


def with_rows_as_effects(game: Game, terrain: Defense, table: ResultsTable) -> Defense:
    """Where the table has a row for each terrain, the chart need give no figure."""
    if terrain.outcome != "unknown" or not table.terrains:
        return terrain
    open_steps = [step for step in terrain.steps if step.shown != "no effect"]
    if not all(step.terrain and row_is_the_effect(game, table, step.terrain) for step in open_steps):
        return terrain
    steps = (
        replace(s, shown="its row", remark=None, doubt=None) if s in open_steps else s for s in terrain.steps
    )
    return replace(no_effect(terrain), steps=tuple(steps))


def _begun(terrain: Defense, table: ResultsTable | None) -> Odds:
    shared = {name: getattr(terrain, name) for name in _Receipt.__dataclass_fields__}
    return Odds(**shared, defense=terrain, table=table)


def _with(result: Odds, *lines: Step) -> Odds:
    return replace(result, steps=(*result.steps, *lines))


def _unanswered(result: Odds, error: NoAnswerError) -> Odds:
    if result.outcome != "allowed":
        return result
    outcome = "unknown" if error.reason else "prohibited"
    return replace(result, outcome=outcome, reason=error.reason, notes=(error.why, *result.notes))


def _strength_line(strengths: Strengths, value: Fraction, kind: str) -> Step:
    if strengths.are_points:
        given = f"{figure(strengths.attack)} against {figure(strengths.defence)}"
    else:
        given = written(strengths.attack, kind)
    shown = written(value, kind)
    remark = None if given == shown else f"{given} before the terrain"
    return Step("The attack", shown, remark=remark, source="as asked")


def _roll_line(attack: Attack, chances: dict[str, Fraction]) -> Step:
    dice = attack.table.die + (f" {figure(attack.modifier, signed=True)}" if attack.modifier else "")
    results = ", ".join(f"{result or 'blank'} {percent(chance)}" for result, chance in chances.items())
    return Step("The roll", dice, remark=results, source=attack.table.name, doubt=attack.sign_doubt())


def percent(chance: Fraction | float) -> str:
    """Never 0% or 100% for what is merely close to it."""
    return (
        re.sub(r"^0%", "<1%", f"{float(chance):.0%}").replace("100%", ">99%")
        if 0 < chance < 1
        else f"{float(chance):.0%}"
    )
