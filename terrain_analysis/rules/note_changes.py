"""Which figures each sentence of the notes changes, found by asking the calculator with and without it."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from itertools import product
from typing import Any, NamedTuple

from terrain_analysis.model.charts import Charts, cached, rows
from terrain_analysis.model.figures import figure
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.combat import assess, find_attacker
from terrain_analysis.rules.game import Game, Rule, game_of
from terrain_analysis.rules.movement import price
from terrain_analysis.rules.naming import find_conditions, find_unit, find_weather, has_unit_columns
from terrain_analysis.rules.receipt import Defense, Move, combat_figure, share_of_allowance

_MODIFIERS = ("drm", "shift", "attack_multiplier", "defense_multiplier", "defense_bonus")


class Change(NamedTuple):
    terrain: str
    """The step, such as "Mountain + Road", with any condition in brackets."""
    unit: str | None
    """The units that it holds for. None for all of them; likewise the weather."""
    weather: str | None
    before: str
    after: str


def note_changes(game: Charts) -> list[tuple[Row, list[Change]]]:
    """Each row of ``sentences``, with what it changes."""

    def build() -> list[tuple[Row, list[Change]]]:
        index = game_of(game)
        return [
            (row, _changes(index, row) if row["status"] in ("rule", "assumed") else [])
            for row in rows(game, "sentences")
        ]

    return cached(game, note_changes, build)


def _changes(game: Game, sentence: Row) -> list[Change]:
    def is_own(rule: Rule) -> bool:
        cited = not (name := sentence["key"] or sentence["terrain"]) or name in rule.cites
        return rule.sentence == sentence["sentence"] and cited

    without = copy(game)
    without.memo = {}
    without.rules = defaultdict(
        list, {t: [r for r in rules if not is_own(r)] for t, rules in game.rules.items()}
    )
    weathers = _names(game.weathers, "weather")
    found = []
    for table in ("movement", "combat"):
        own = [rule for rule in game.rules[table] if is_own(rule) and rule.action != "doubt"]
        units: list[str | None] = [*_names(game.units, "unit")]
        if table == "combat":
            units = [None, *dict.fromkeys(name for rule in own for name in rule.test.get("unit", ()))]
        elif not has_unit_columns(game):
            units.insert(0, None)
        for step, when in dict.fromkeys(case for rule in own for case in _cases(game, rule)):
            differences: dict[tuple[str, str], dict[str | None, list[str]]] = defaultdict(
                lambda: defaultdict(list)
            )
            for unit, weather in product(units, weathers):
                before, after = (_answer(each, table, step, unit, weather, when) for each in (without, game))
                if before != after:
                    differences[before, after][unit].append(weather)
            label = " + ".join(map(game.label, step)) + (f" ({', '.join(when)})" if when else "")
            for (before, after), by_unit in differences.items():
                for skies in dict.fromkeys(map(tuple, by_unit.values())):
                    who = [unit for unit, each in by_unit.items() if tuple(each) == skies]
                    named = None if len(who) == len(units) or None in who else ", ".join(map(str, who))
                    found.append(
                        Change(
                            label,
                            named,
                            None if len(skies) == len(weathers) else ", ".join(skies),
                            before,
                            after,
                        )
                    )
    return found


def _names(headings: list[Row], what: str) -> list[str]:
    """One name for each heading."""
    first: dict[str | None, str] = {}
    for row in headings:
        first.setdefault(row[what], row["name"])
    return list(dict.fromkeys(first.values()))


def _cases(game: Game, rule: Rule) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The steps and conditions in which a rule may show."""
    test: dict[str, Any] = rule.test
    terrains = test.get("terrain") or list(game.terrains)
    marks = set(test.get("with_mark", ()))
    beside = test.get("with") or [
        terrain
        for terrain, effects in game.effects["movement"].items()
        if any(marks & set(listed(row["marks"])) for row in effects)
    ]
    if rule.action in ("at_most", "once") and "terrain" not in test:
        beside = [name for name, row in game.terrains.items() if row["placement"] == "hexside"]
    conditions = dict.fromkeys(tuple(each.get("when", ())) for each in test.get("either", [test]))
    for terrain, other, when in product(terrains, beside or [None], conditions):
        step = tuple(dict.fromkeys(filter(None, (terrain, other))))
        if sum(game.terrains[name]["placement"] == "hex" for name in step) < 2:
            yield step, when


def _answer(
    game: Game, table: str, step: tuple[str, ...], unit: str | None, weather: str, when: tuple[str, ...]
) -> str:
    sky, holding = find_weather(game, weather), find_conditions(game, when)
    receipt: Move | Defense
    if table == "movement":
        receipt = price(game, step, find_unit(game, unit), sky, holding)
    else:
        receipt = assess(game, step, find_attacker(game, unit, by_class=True), sky, holding)
    if receipt.outcome != "allowed":
        return "prohibited" if receipt.outcome == "prohibited" else "no figure"
    if isinstance(receipt, Move):
        return (
            share_of_allowance(receipt.allowance_share)
            if receipt.allowance_share
            else figure(receipt.cost or 0)
        )
    acting = [kind for kind in _MODIFIERS if getattr(receipt, kind) != kind.endswith("multiplier")]
    return ", ".join(combat_figure(kind, getattr(receipt, kind)) for kind in acting) or "no modifier"
