"""Which lower headings stand under which upper ones, when only their order is known."""

from collections.abc import Sequence
from functools import lru_cache

from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.reading.propose.weights import HEADER_COSTS as COSTS
from terrain_analysis.reading.tables.words import heading, is_terrain, is_unit

Stack = tuple[tuple[int, int], ...]
"""The headings over one column, top down, each as its row and its place in that row."""
_KEPT = 12
_MOST_HEADINGS = 60


@lru_cache(maxsize=4096)
def kind_of(text: str) -> str:
    """movement, combat, property, subject, unit, weather, terrain or unknown."""
    said = heading(text)
    if said.role == "combat" and not said.tags & {"combat", "weak_combat"}:
        return "subject"
    if said.role:
        return said.role
    if is_unit(said.label) and unit_classes(said.label) != CATCH_ALL:
        return "unit"
    return "weather" if said.weather else "terrain" if is_terrain(text) else "unknown"


@lru_cache(maxsize=16384)
def _group_cost(parent: str, children: tuple[str, ...]) -> float:
    kind, kinds = kind_of(parent), [kind_of(child) for child in children]
    if not parent:
        alone = all(
            heading(child).role and each != "subject" for child, each in zip(children, kinds, strict=True)
        )
        return COSTS["heading outside the groups" if alone else "header left out"] * len(children)
    if not children:
        return COSTS["bare group heading"] * (kind in ("movement", "weather") and not heading(parent).label)
    fitting = {
        "movement": ("unit", "weather", "movement", "unknown"),
        "combat": ("unit", "subject", "combat", "weather", "unknown"),
        "subject": ("unit", "combat", "unknown"),
        "weather": ("unit", "movement", "combat", "unknown"),
        "unit": ("weather", "movement", "combat", "unknown"),
        "terrain": ("movement", "combat"),
    }.get(kind, ("unit", "unknown"))
    return (
        COSTS["odd heading in a group"] * sum(each not in fitting for each in kinds)
        + COSTS["twin headings"] * (len(children) - len(set(children)))
        + COSTS["mixed group"] * (len(set(kinds) - {"unknown"}) > 1)
        + COSTS["group of one"] * (len(children) == 1)
        + COSTS["unlikely group heading"] * (kind in ("property", "unknown", "subject"))
    )


def _dealt(parents: list[str], children: Sequence[str]) -> list[tuple[float, tuple[int, ...]]]:
    """The likeliest numbers of children for each parent, by a beam search."""
    beam: list[tuple[float, tuple[int, ...], tuple[str, ...]]] = [(0, (), ())]
    for number, parent in enumerate(parents, 1):
        grown: dict[int, list[tuple[float, tuple[int, ...], tuple[str, ...]]]] = {}
        for cost, counts, before in beam:
            start = sum(counts)
            for end in range(len(children) if number == len(parents) else start, len(children) + 1):
                group = tuple(children[start:end])
                again = COSTS["group repeats"] * (len(group) > 1 and group == before)
                total = cost + _group_cost(parent, group) + again
                grown.setdefault(end, []).append((total, (*counts, end - start), group or before))
        beam = [state for states in grown.values() for state in sorted(states)[: _KEPT // 2]]
    return sorted((cost, counts) for cost, counts, _ in beam)[:_KEPT]


def nestings(tiers: Sequence[Sequence[str]]) -> list[tuple[float, list[Stack]]]:
    """The likeliest ways to put each row of headings under the row above, with their costs."""
    if not all(tiers) or sum(map(len, tiers)) > _MOST_HEADINGS:
        return []
    found: list[tuple[float, list[Stack]]] = [(0, [((0, place),) for place in range(len(tiers[0]))])]
    for tier, children in enumerate(tiers[1:], 1):
        deeper = []
        for cost, stacks in found[: _KEPT // 3]:
            open_ = [stack for stack in stacks if stack[-1][0] == tier - 1]
            # Before and after the groups, a lower heading with a role of its own may have none over it.
            parents = ["", *(tiers[tier - 1][stack[-1][1]] for stack in open_), ""]
            for more, (first, *counts, last) in _dealt(parents, children):
                places, taken = iter(range(len(children))), dict(zip(open_, counts, strict=True))
                shares = [((), first), *((stack, taken.get(stack, 0)) for stack in stacks), ((), last)]
                groups = [[(*s, (tier, next(places))) for _ in range(count)] or [s] for s, count in shares]
                deeper.append((cost + more, [stack for group in groups for stack in group if stack]))
        found = sorted(deeper)[:_KEPT]
    return found
