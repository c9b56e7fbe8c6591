"""What a game's own results table says of its terrain, and faults in its tables of dice."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from terrain_analysis.analysis.check.finding import Finding, only, some
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.dice import dice_named
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.stored import own_tables
from terrain_analysis.model.dice_tables.table import DiceTable
from terrain_analysis.rules.attack import Strengths, written
from terrain_analysis.rules.combat import assess, find_attacker
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import find_conditions, find_weather
from terrain_analysis.rules.odds import percent, resolve, table_for
from terrain_analysis.rules.receipt import Defense

_USUAL_ODDS, _MOST_ODDS = Fraction(3), 12
_NOT_ORDINARY = ("fortification", "other", "water", "crossing", "major_river")
"""These are meant to stop an attack, or are not met at every turn."""


def table_faults(chart: Charts) -> Iterator[Finding]:
    for table in own_tables(chart, DiceTable):
        for fault in table.finding_list:
            if fault.severity != "note":
                severity = "error" if fault.severity == "error" else "note"
                yield Finding(fault.code, severity, fault.message, [fault.source])
    die, results = game_of(chart).facts["die"], own_tables(chart, ResultsTable)
    if die and results and all(len(dice_named(die).faces) != len(table.dice.faces) for table in results):
        message = (
            f"The chart's die is {die}, but {results[0].name} is rolled on {results[0].die}. Make them agree."
        )
        yield Finding("dice_differ", "warning", message)


def odd_chances(chart: Charts) -> Iterator[Finding]:
    """Terrains that leave no chance to an attack which would usually succeed in the clear."""
    game = game_of(chart)
    clear = game.facts["clear_terrain"]
    if not clear or not own_tables(chart, ResultsTable):
        return
    table = table_for(chart, 1, None, None)
    if table is None or table.measures not in ("odds", "differential"):
        return
    attacks = _Attacks(game, table)
    if (usual := attacks.usual(clear)) is None:
        return
    yield from _wrong_sign(game, attacks, table)
    hopeless: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for terrains in _combinations(game):
        # One terrain may well need high odds by itself, and then says nothing new beside another.
        parts = [tuple(name for name in terrains if name != left) for left in terrains] * (len(terrains) > 1)
        if attacks.chance(terrains, usual) != 0 or any(attacks.chance(part, usual) == 0 for part in parts):
            continue
        if parts or attacks.least(terrains, usual) is None:
            hopeless[terrains[-1]].append(terrains)
    for last, found in hopeless.items():
        named = [" + ".join(map(game.label, terrains)) + attacks.needs(terrains, usual) for terrains in found]
        message = (
            f"An attack at {written(usual, table.measures)} succeeds "
            f"{percent(attacks.chance((clear,), usual) or 0)} of the time in {game.label(clear)}, and never "
            f"against {some(named, '; ')}. Lessen an effect, or let only the best one count."
        )
        names = dict.fromkeys(name for terrains in found for name in reversed(terrains))
        sources = [row["source"] for name in names for row in game.rows("combat", name)]
        yield Finding("no_chance", "warning", message, sources, last)


def _wrong_sign(game: Game, attacks: "_Attacks", table: ResultsTable) -> Iterator[Finding]:
    """A chart whose +1 is for the defender, beside a table on which the attacker wants a high roll."""
    clear, strengths = (game.facts["clear_terrain"],), [Fraction(strength) for strength in (1, 2, 3)]

    def helps_attacker(name: str) -> bool:
        pairs = [(attacks.chance((name,), each), attacks.chance(clear, each)) for each in strengths]
        return any(here is not None and there is not None and here > there for here, there in pairs)

    cover = [name for name in game.terrains if (attacks.defense((name,)).defender_drm or 0) > 0]
    if helping := list(filter(helps_attacker, cover)):
        message = (
            f"The modifier of {some([game.label(name) for name in helping])} is meant for the defender, "
            f"but on {table.name} it helps the attacker. Turn the signs round, or the table."
        )
        sources = [row["source"] for name in helping for row in game.rows("combat", name)]
        yield Finding("modifier_helps_attacker", "warning", message, sources, only(helping))


def _combinations(game: Game) -> Iterator[tuple[str, ...]]:
    """Each hex, with one overlay or none, behind one hexside or none. Clear ground goes without saying."""
    ordinary: dict[str, list[str]] = defaultdict(list)
    for name, row in game.terrains.items():
        if row["terrain_class"] not in _NOT_ORDINARY and name != game.facts["clear_terrain"]:
            ordinary[row["placement"]].append(name)
    for names in product(*(["", *ordinary[placement]] for placement in ("hex", "overlay", "hexside"))):
        if any(names):
            yield tuple(filter(None, names))


class _Attacks:
    """By the ordinary attacker in dry weather. A strength is odds to one, or a difference."""

    def __init__(self, game: Game, table: ResultsTable) -> None:
        self._game, self._table = game, table
        self._case = find_attacker(game, None), find_weather(game, None), find_conditions(game, ())
        self._defenses: dict[tuple[str, ...], Defense] = {}
        self._strengths = [Fraction(strength) for strength in range(1, _MOST_ODDS + 1)]

    def defense(self, terrains: tuple[str, ...]) -> Defense:
        if terrains not in self._defenses:
            self._defenses[terrains] = assess(self._game, terrains, *self._case)
        return self._defenses[terrains]

    def chance(self, terrains: tuple[str, ...], strength: Fraction) -> Fraction | None:
        """None where the chart forbids the attack or does not say."""
        strengths = Strengths(strength, Fraction(self._table.measures == "odds"))
        return resolve(self._game, self.defense(terrains), self._table, strengths).success

    def usual(self, clear: str) -> Fraction | None:
        """3:1, or else the least that succeeds half the time in the clear."""
        if self._table.measures == "odds" and self.chance((clear,), _USUAL_ODDS):
            return _USUAL_ODDS
        return next((each for each in self._strengths if 2 * (self.chance((clear,), each) or 0) >= 1), None)

    def least(self, terrains: tuple[str, ...], above: Fraction) -> Fraction | None:
        return next((each for each in self._strengths if each > above and self.chance(terrains, each)), None)

    def needs(self, terrains: tuple[str, ...], above: Fraction) -> str:
        least, kind = self.least(terrains, above), self._table.measures
        if least is None:
            return f" (nor does one at {written(self._strengths[-1], kind)})"
        return f" (the first chance is at {written(least, kind)})"
