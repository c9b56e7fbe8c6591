"""What a column's heading, the legend and the column as a whole say about its bare figures and dashes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean

from terrain_analysis.model.names import fold
from terrain_analysis.notation.claims import Claim
from terrain_analysis.notation.effect import Column, Entry
from terrain_analysis.notation.legend import Legend
from terrain_analysis.notation.words import ground_of, roles_in

Read = Sequence[tuple[Entry, Sequence[Claim]]]

_ON_PAIRS = re.compile(r"/|\b(?:first|second|1st|2nd|slash|premi|erste|primer)", re.IGNORECASE)
_DIE_ROLL = re.compile(r"drm|modifi|\bdi(?:c?e)\b", re.IGNORECASE)
_PENALTY = re.compile(r"penalt|malus|reduction", re.IGNORECASE)
_GAIN = re.compile(r"\bmove\w* bonus|\bgained\b", re.IGNORECASE)
_SHOWN = re.compile(r"\b(?:number|amount|figure|value)s? (?:shown|listed|given|below|above)", re.IGNORECASE)
_HOW_FAR = re.compile(r"\b(?:number of|how many) (?:hexes|spaces|squares|tiles)|\bhow far\b", re.IGNORECASE)
_MODIFIER = re.compile(r"\bmod|modifi", re.IGNORECASE)


@dataclass(frozen=True)
class Conventions:
    heading: frozenset[str]
    """The roles of the heading's words."""
    own: frozenset[str]
    """The same for its first part that says anything, which outranks the rest."""
    explained: frozenset[str]
    """The roles of the words in the notes that name the column."""
    noted: frozenset[str]
    """Which of drm, column and strength the notes speak of, and whom their multipliers hit."""
    damage: bool
    """Whether the figures scale the damage that a defender takes."""
    heads: Counter[str]
    """How many cells have each kind of figure or symbol."""
    measures: frozenset[str]
    """The measures that cells of the column spell out."""
    bare: tuple[float, ...]
    """The figures that have no sign, smallest first."""
    signed: tuple[float, ...]
    """Likewise those that have one."""
    decimals: bool
    """Whether any figure is printed with a decimal part, if only as 1.0."""
    open_value: float | None
    slow_value: float | None
    """The mean figure of open ground, and of woods, hills and marsh."""
    sign_bars: bool
    """Whether a dash stands where no unit could pass for free: on water or on open ground."""
    open_is_dash: bool
    """Whether open ground has a dash, in a column whose other cells are sentences."""
    runs_backwards: bool
    """Whether all bad going has smaller figures than good, as speeds have and costs have not."""
    modifiers: bool
    """Whether the heading calls the figures modifiers."""
    penalties: bool
    """Whether the column's own heading calls them a penalty or a modifier, and no cost."""
    gains: bool
    """Whether that heading calls them a bonus."""
    deducts: bool
    """Whether that heading says that figures with no sign are taken off the roll or the defense."""
    footnotes: frozenset[str]
    explains_pairs: bool
    """Whether the heading or a note may say what the second of two figures is."""
    all_add: bool
    """Whether a note says that every figure comes on top of a basic cost."""
    counts_hexes: bool
    """Whether a note says that the figures are the hexes that a unit may move."""
    hexsides_add: bool
    """Whether a note says that the cost of a hexside is added."""

    @cached_property
    def fractional(self) -> bool:
        """Whether the figures lie round 1, as factors do."""
        return bool(self.bare) and self.bare[-1] <= 2 and any(0 < value < 1 for value in self.bare)

    @cached_property
    def uneven(self) -> int:
        """How many figures are not whole."""
        return sum(value % 1 != 0 for value in self.bare)

    @property
    def largest(self) -> float:
        return self.bare[-1] if self.bare else 0


def conventions(column: Column, read: Read, legend: Legend) -> Conventions:
    parts = [part for part in column.heading.split(" / ") if part.strip()]
    telling = {"drm", "column", "left", "right", "percent", "times", "attacker", "defender", "speed", "cost"}
    own = next((r for part in parts if telling & (r := frozenset(roles_in(part)))), frozenset())
    notes = " ".join(sentence for part in parts[:2] for sentence in _notes_on(part, legend))
    mains = [(entry, claims[0].head) for entry, claims in read if claims and claims[0].head]
    figures = [(e, h) for e, h in mains if h.role in ("number", "factor") and h.value is not None]
    numbers = [head for _, head in figures if head.role == "number"]

    level, slow, routes = (
        [head.value or 0.0 for entry, head in figures if ground_of(entry.terrain) == {ground}]
        for ground in ("open", "slow", "route")
    )

    return Conventions(
        heading=frozenset(role for part in parts for role in roles_in(part)),
        own=own,
        explained=frozenset(roles_in(notes)),
        noted=_noted(legend),
        damage=any(
            word in fold(f"{column.heading} {notes}").split() for word in ("damage", "degats", "schaden")
        ),
        heads=Counter(head.role for _, head in mains),
        measures=frozenset(
            role
            for _, claims in read
            for c in claims
            if c.head and c.head.role in ("number", "factor")
            for role in c.roles
        ),
        bare=tuple(sorted(head.value or 0.0 for head in numbers if not head.signed)),
        signed=tuple(sorted(head.value or 0.0 for head in numbers if head.signed)),
        decimals=any(not head.text.lstrip("+- ").isdigit() and not head.text.isalpha() for head in numbers),
        open_value=fmean(level) if level else None,
        slow_value=fmean(slow) if slow else None,
        sign_bars=any(h.role == "sign" and ground_of(e.terrain) in ({"water"}, {"open"}) for e, h in mains),
        open_is_dash=any(len(e.text.split()) > 4 for e, _ in read)
        and any(h.role == "sign" and ground_of(e.terrain) == {"open"} for e, h in mains),
        runs_backwards=0 < max(slow, default=0) < min(level or routes, default=0)
        or (1 < max(level, default=0) < min(routes, default=0) and max(slow, default=0) <= max(level)),
        modifiers=_MODIFIER.search(column.heading) is not None,
        penalties={"effect", "cost", "points"} & set(roles_in(parts[0] if parts else "")) == {"effect"}
        and _PENALTY.search(parts[0]) is not None,
        gains=bool(parts) and _GAIN.search(parts[0]) is not None,
        deducts=_deducts(parts[0] if parts else ""),
        footnotes=legend.footnotes,
        explains_pairs=any(map(_explains_pairs, [*parts, *legend.sentences])),
        all_add=_all_add(legend),
        counts_hexes=_counts_hexes(legend),
        hexsides_add=_hexsides_add(legend),
    )


def _deducts(heading: str) -> bool:
    roles = set(roles_in(heading))
    lowers = "subtract" in roles or re.search("(?i)penalt|malus|reduction", heading) is not None
    return lowers and bool(roles & {"drm", "defender"}) and not roles & {"add", "word"}


def _explains_pairs(text: str) -> bool:
    """Where the figures are those of different units or weathers, the first does not hold for them all."""
    return _ON_PAIRS.search(text) is not None and not {"unit", "weather"} & set(roles_in(text))


def _notes_on(heading: str, legend: Legend) -> list[str]:
    """The sentences that name the heading, if it is more than a word that any note may hold."""
    name, roles = fold(heading), set(roles_in(heading))
    if len(name) < 3 or len(name) > 40:
        return []
    if " " not in name and len(name) > 3 and "word" not in roles:
        defining = re.compile(rf"(?:^|\. ){re.escape(heading)} (?:is|are) ", re.IGNORECASE)
        return [
            sentence[found.start() :] for sentence in legend.sentences if (found := defining.search(sentence))
        ]
    return [sentence for sentence in legend.sentences if f" {name} " in f" {fold(sentence)} "]


@lru_cache(maxsize=64)
def _all_add(legend: Legend) -> bool:
    return any(
        _SHOWN.search(sentence)
        and {"add", "cost"} <= (roles := set(roles_in(sentence)))
        and not (ground_of(sentence) or roles & {"if", "unit", "weather", "drm"} or "+" in sentence)
        for sentence in legend.sentences
    )


@lru_cache(maxsize=64)
def _counts_hexes(legend: Legend) -> bool:
    return any(
        _HOW_FAR.search(sentence)
        and "move" in (roles := set(roles_in(sentence)))
        and not roles & {"cost", "points", "topic", "allowance"}
        for sentence in legend.sentences
    )


@lru_cache(maxsize=64)
def _hexsides_add(legend: Legend) -> bool:
    return any(
        "edge" in ground_of(sentence)
        and "add" in (roles := set(roles_in(sentence)))
        and roles & {"cost", "points"}
        and not re.search(r"\d", sentence)
        for sentence in legend.sentences
    )


@lru_cache(maxsize=64)
def _noted(legend: Legend) -> frozenset[str]:
    noted: set[str] = set()
    for sentence in legend.sentences:
        roles = set(roles_in(sentence))
        # "Roll for bog" says nothing of what the figures modify.
        if roles & {"add", "subtract", "effect", "attacker", "defender"} or _DIE_ROLL.search(sentence):
            noted |= roles & {"drm"}
        if "column" in roles and (re.search("(?i)shift|odds|crt", sentence) or roles & {"left", "right"}):
            noted |= {"column"} | (roles & {"left"} if "right" not in roles else set())
        general = not re.search(r"\d", sentence) and not roles & {"drm", "dice", "column", "unit", "if"}
        if (
            general
            and "strength" in roles
            and roles & {"add", "subtract"}
            and roles & {"attacker", "defender"}
        ):
            noted.add("strength")
        if ("[" in sentence and "#" in sentence) or "times" in roles:
            sides = [role for role in roles_in(sentence) if role in ("attacker", "defender")]
            noted.update(sides[:1])
    return frozenset(noted)
