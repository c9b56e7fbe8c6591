"""What a sentence says, in its own words: clauses, each with one effect and the cases that it holds in."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any


class NotUnderstoodError(Exception):
    """The sentence cannot become a rule. The message says why, for the user."""


@dataclass(frozen=True)
class Who:
    """A kind of unit as a sentence names it. With no words and no conditions it is every unit."""

    words: str = ""
    conditions: tuple[str, ...] = ()
    negated: bool = False
    """As in "non-motorized"."""
    on_ground: bool = False
    guessed: bool = False
    """It has a word that the vocabulary lacks."""


@dataclass(frozen=True)
class Place:
    """A terrain word, and the chart's terrains that it means."""

    exactly: tuple[str, ...]
    broadly: tuple[str, ...]
    """With their kin: "river" is Major River too."""


@dataclass(frozen=True)
class Scope:
    """A case. Each part that is given must hold, by any one of its members."""

    whos: tuple[Who, ...] = ()
    weathers: tuple[str, ...] = ()
    places: tuple[Place, ...] = ()
    routes: tuple[Place, ...] = ()
    conditions: tuple[str, ...] = ()
    on_road: bool = False
    """Along any road or track. "Off-road" has this for its exception."""

    def __bool__(self) -> bool:
        return any(vars(self).values())


ON_ROAD = Scope(on_road=True)


@dataclass
class Clause:
    action: str = ""
    value: Fraction | None = None
    target: Any = None
    """A kind of combat figure, or the Place, Who or weather whose figures are borrowed."""
    table: str | None = None
    """None where the words fit movement and combat alike."""
    scope: Scope = field(default_factory=Scope)
    exceptions: list[Scope] = field(default_factory=list)
    beside: tuple[Place, ...] = ()
    """The marsh of "roads have no effect in marsh"."""
    than: Who | tuple[Place, ...] | None = None
    """The unit or terrain whose cost it starts from: "1 more than infantry", "twice the Clear cost"."""
    at_least: Fraction | None = None
    at_most: Fraction | None = None
    rounding: str | None = None
    roles: frozenset[str] = frozenset()
    """The roles of all its words."""
    fronted: frozenset[str] = frozenset()
    """The parts of its scope that open the sentence, and so hold for the clauses after it."""
    joint: str = ""
    """The role of the word or sign that joins it to the clause before."""
    assumptions: list[str] = field(default_factory=list)
    """Each choice that was made between two readings."""
    may_reach_further: bool = False
    """By the reading that was not chosen, it holds in other cases too."""
    perhaps_only_in: tuple[str, ...] = ()
    """The weathers of the next clause, which may be meant for both."""

    @property
    def has_verb(self) -> bool:
        """False for the "cavalry 3" of "infantry pay 1, cavalry 3"."""
        return not self.roles <= _VERBLESS


_VERBLESS = {
    "who",
    "weather",
    "place",
    "route",
    "case",
    "other",
    "n",
    "signed",
    "factor",
    "shifted",
    "mp",
    "more",
}
_VERBLESS |= {
    "less",
    "extra",
    "in",
    "for",
    "if",
    "by",
    "colon",
    "comma",
    "and",
    "or",
    "only",
    "all",
    "otherwise",
    "elsewhere",
    "in_place",
}
