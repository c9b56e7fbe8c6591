"""A step or an attack as the rules see it, and the test of a rule against it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, cast

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import Game, Rule
from terrain_analysis.rules.naming import (
    Heading,
    Names,
    cases_named,
    condition_named,
    find_terrain,
    terrains_called,
    terrains_printed,
    with_conditions,
    words,
)
from terrain_analysis.rules.receipt import Step


@dataclass
class Term:
    """One terrain's part in a step, or one of its effects in an attack."""

    terrain: str
    terrain_class: str
    placement: str
    priced_as: list[str]
    """The terrain itself, then each that it points at or is treated as."""
    kind: str = "not_stated"
    value: Fraction = Fraction(0)
    row: Row | None = None
    marks: frozenset[str] = frozenset()
    cell_marks: frozenset[str] = frozenset()
    earlier_marks: frozenset[str] = frozenset()
    """Those of its own cell, once it is priced as another terrain."""
    dropped: str | None = None
    """Why it does not count."""
    ignored: bool = False
    """A rule took it out of the step, so that other rules do not see it either."""
    kept: bool = False
    excess: Fraction = Fraction(0)
    """The part of a modifier that a limit on the total takes away."""
    assumed: bool = False
    """It is the clear ground that stands in where no base hex is named."""
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    lines: list[Step] = field(default_factory=list)
    """What rules have added to it."""
    rules: tuple[Rule, ...] = ()
    """Those that have acted on it."""

    def note(self, rule: Rule, default: str) -> str:
        """Record that a rule acted here, and give its words."""
        said = f"{rule.text or default} ({rule.cites})"
        self.rules += (rule,)
        if rule.assumed:
            self.doubts.append(f"Assumed: {said}.")
        return said


@dataclass
class Situation:
    game: Game
    table: str
    unit: Heading
    weather: Heading
    conditions: frozenset[str]
    climb: int = 0
    terms: list[Term] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rivals: tuple[str, ...] = ()
    """The terrains that this step is being priced against, so that two rules cannot go in circles."""

    def term(self, terrain: str, assumed: bool = False) -> Term:
        row = self.game.terrains[terrain]
        return Term(terrain, row["terrain_class"], row["placement"], [terrain], assumed=assumed)

    def live(self) -> list[Term]:
        return [term for term in self.terms if term.dropped is None]

    def firing(
        self, *actions: str, among: list[Term] | None = None, dropped_too: bool = False
    ) -> Iterable[tuple[Rule, Term]]:
        """Each rule with one of these actions, in the profile's order, with each term that it holds for."""
        # A step asks a dozen times, and there is seldom any such rule.
        if (rules := self._rules.get(actions)) is None:
            rules = self._holding(actions)
        return self._fired(rules, among, dropped_too) if rules else ()

    def _fired(
        self, rules: list[tuple[Rule, "_Tests"]], among: list[Term] | None, dropped_too: bool
    ) -> Iterator[tuple[Rule, Term]]:
        for rule, tests in rules:
            for term in self.terms if among is None else among:
                if (term.dropped is None or (dropped_too and rule.from_note)) and self._passes(term, tests):
                    yield rule, term
                    if not rule.test.keys() & _PICKS_A_TERM:
                        break  # It is about the step as a whole, so it acts once.

    def _holding(self, actions: tuple[str, ...]) -> list[tuple[Rule, "_Tests"]]:
        if actions not in self._rules:
            rules = [rule for rule in self.game.rules[self.table] if rule.action in actions]
            tested = ((rule, self._term_tests(rule.test)) for rule in rules)
            self._rules[actions] = [(rule, tests) for rule, tests in tested if tests is not None]
        return self._rules[actions]

    def _term_tests(self, test: dict[str, Any]) -> "_Tests | None":
        """What is left to ask of a terrain. None where the unit, weather or conditions already fail."""
        if not self._holds(test):
            return None
        tests: _Tests = [(_TERM_TESTS[key], wanted) for key, wanted in test.items() if key in _TERM_TESTS]
        either, unless = (
            [each for each in map(self._term_tests, test.get(key, [])) if each is not None]
            for key in ("either", "except")
        )
        if ("either" in test and not either) or not all(unless):
            return None
        if either and all(either):
            tests.append((Situation._passes_any, either))
        if unless:
            tests.append((lambda at, term, each: not at._passes_any(term, each), unless))
        return tests

    def _passes_any(self, term: Term, alternatives: list["_Tests"]) -> bool:
        return any(self._passes(term, tests) for tests in alternatives)

    def _passes(self, term: Term, tests: "_Tests") -> bool:
        for test, wanted in tests:  # noqa: SIM110 - a map asks this so often that all() would show
            if not test(self, term, wanted):
                return False
        return True

    @cached_property
    def _rules(self) -> dict[tuple[str, ...], list[tuple[Rule, "_Tests"]]]:
        """By actions: the rules that hold whatever the terrain, with their tests of it. Steps share it."""
        key = (self.table, self.unit, self.weather, self.conditions, self.climb)
        return cast(dict[Any, Any], self.game.memo.setdefault(key, {}))

    def _holds(self, test: dict[str, Any]) -> bool:
        """The part of a rule's test that does not depend on the terrain."""

        def named(key: str) -> set[str | None]:
            return {condition_named(self.game, word) for word in test.get(key, [])}

        return (
            all(
                what not in test or heading.is_one_of(test[what])
                for what, heading in (("unit", self.unit), ("weather", self.weather))
            )
            and named("when") <= self.conditions
            and self.conditions.isdisjoint(named("unless"))
            and self.climb >= test.get("climb", 0)
        )

    def is_one_of(self, term: Term, names: list[str]) -> bool:
        """In a rule, a class is written in lower case, and means the whole class."""
        key = ("terrains", *names)
        if key not in self.game.memo:
            self.game.memo[key] = {terrain for name in names for terrain in terrains_printed(self.game, name)}
        return term.terrain_class in names or not self.game.memo[key].isdisjoint(term.priced_as)

    def meets(self, names: list[str]) -> bool:
        return any(self.is_one_of(term, names) for term in self.terms if not term.ignored)

    def name_marks(self, term: Term) -> set[str]:
        return {mark for terrain in term.priced_as for mark in listed(self.game.terrains[terrain]["marks"])}

    def has_mark(self, term: Term, marks: list[str]) -> bool:
        """On its figure or its name, unless the profile tells the two apart by using ``terrain_mark``."""
        if not term.marks.isdisjoint(marks):
            return True
        if "marks on names" not in self.game.memo:
            rules = [rule for table in self.game.rules.values() for rule in table]
            apart = {mark for rule in rules for mark in rule.test.get("terrain_mark", [])}
            self.game.memo["marks on names"] = {
                name: set(listed(row["marks"])) - apart for name, row in self.game.terrains.items()
            }
        return not self.game.memo["marks on names"][term.terrain].isdisjoint(marks)


_Tests = list[tuple[Callable[[Situation, Term, Any], bool], Any]]
_GIVE_A_FIGURE = ("set", "allowance", "prohibit", "as_unit")
_PICKS_A_TERM = {
    "terrain",
    "placement",
    "kind",
    "mark",
    "cell_mark",
    "terrain_mark",
    "no_mark",
    "alternative",
    "printed",
}
_TERM_TESTS: dict[str, Callable[[Situation, Term, Any], bool]] = {
    "terrain": lambda at, term, names: at.is_one_of(term, names),
    "placement": lambda _, term, placements: term.placement in placements,
    "kind": lambda _, term, kinds: term.kind in kinds,
    "mark": Situation.has_mark,
    "no_mark": lambda at, term, marks: not at.has_mark(term, marks),
    "cell_mark": lambda _, term, marks: not term.cell_marks.isdisjoint(marks),
    "terrain_mark": lambda at, term, marks: not at.name_marks(term).isdisjoint(marks),
    "alternative": lambda _, term, names: bool(term.row and term.row["conditions"] & set(map(fold, names))),
    "printed": lambda _, term, __: not any(rule.action in _GIVE_A_FIGURE for rule in term.rules),
    "with_other_than": lambda at, _, names: any(
        term.placement in ("hex", "overlay") and not at.is_one_of(term, names) for term in at.terms
    ),
    "with": lambda at, _, names: at.meets(names),
    "without": lambda at, _, names: not at.meets(names),
    "with_mark": lambda at, _, marks: any(
        (term.marks | at.name_marks(term)) & set(marks) for term in at.terms if not term.ignored
    ),
}


@dataclass(frozen=True)
class Meeting:
    """What a step or an attack meets."""

    terrains: list[str]
    """The base hex first, and the rest in printed order."""
    assumed: str | None
    """The base hex, if it was not named."""
    conditions: frozenset[str]
    notes: list[str]


def meet(game: Game, asked: Names, conditions: frozenset[str], *, in_combat: bool = False) -> Meeting:
    if not isinstance(asked, str):
        return _meet(game, asked, conditions, in_combat)
    # A comparison meets each terrain once for every unit and weather.
    if (key := (meet, asked, conditions, in_combat)) not in game.memo:
        game.memo[key] = _meet(game, asked, conditions, in_combat)
    found = game.memo[key]
    return Meeting(list(found.terrains), found.assumed, found.conditions, list(found.notes))


def _meet(game: Game, asked: Names, conditions: frozenset[str], in_combat: bool) -> Meeting:
    meanings = {word: terrains_called(game, word) for word in words(asked, "terrain")}
    has_base = any(
        names and all(game.terrains[name]["placement"] == "hex" for name in names)
        for names in meanings.values()
    )
    found, cases, notes = set(), [], []
    for word, others in meanings.items():
        terrain = find_terrain(game, word)
        if has_base and (
            terrains_printed(game, word) or fold(word) != game.terrains[terrain]["terrain_class"]
        ):
            # Beside a hex, a name that a hex and a hexside share is the hexside's.
            terrain = next((name for name in others if game.terrains[name]["placement"] != "hex"), terrain)
        found.add(terrain)
        cases += cases_named(game, word, terrain)
        if len(others) > 1:
            notes.append(
                f"{word!r} is taken as {game.label(terrain)}, one of {len(others)} that it may mean."
            )
    if not found:
        raise ChartError(f"Name at least one terrain of {game.id}, such as {next(iter(game.terrains))!r}.")
    notes.sort()
    placement = {name: game.terrains[name]["placement"] for name in game.terrains if name in found}
    bases = [name for name in placement if placement[name] == "hex"]
    # A town has a cost of its own, but in a fight it may well stand on a hill.
    ground = [name for name in bases if game.terrains[name]["terrain_class"] != "town"]
    if in_combat and len(ground) == 1 and len(bases) == 2:
        notes.append(f"{' and '.join(map(game.label, bases))} are taken to share the hex.")
    elif len(bases) > 1:
        others = [game.label(name) for name, row in game.terrains.items() if row["placement"] != "hex"]
        raise ChartError(
            f"{' and '.join(bases)} are each a hex's base terrain in {game.id}, and a hex has only one. "
            + (f"These can go with it: {', '.join(others)}." if others else "Name one.")
        )
    clear = game.facts["clear_terrain"]
    assumed = None
    if not bases and clear and clear not in found and set(placement.values()) != {"action"}:
        bases = [assumed := clear]
        notes.append(f"No base terrain was named, so {game.label(clear)} is assumed.")
    return Meeting(
        bases + [name for name in placement if name not in bases],
        assumed,
        with_conditions(game, conditions, cases) if cases else conditions,
        notes,
    )
