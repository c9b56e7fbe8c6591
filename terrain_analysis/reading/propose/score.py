"""The scorer: gathers the evidence for each reading of a table, and weighs it by weights.py."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from terrain_analysis.model.layout import Layout
from terrain_analysis.model.vocabulary import CATCH_ALL, terrain_class, unit_classes, vocabulary
from terrain_analysis.notation import Legend, ground_of, roles_in
from terrain_analysis.reading.propose.weights import ROLE_WEIGHTS, ROLES, WEIGHTS
from terrain_analysis.reading.tables.shapes import look, spelled_out
from terrain_analysis.reading.tables.table import Cells, Table, Unplaced, filled, share
from terrain_analysis.reading.tables.words import (
    LONGEST_LABEL,
    cell_is,
    heading,
    is_corner,
    is_section,
    is_terrain,
    is_unit,
    titles_of,
    unit_in,
    weather_in,
    words,
)

Evidence = dict[str, float]
Headings = Sequence[str]
"""Those over one column, top down."""
_KEYS = frozenset({"unit_key", "weather_key", "units"})
_MOST_PAIRS = 40


def weigh(evidence: Mapping[str, float]) -> float:
    return sum(WEIGHTS[name] * amount for name, amount in evidence.items())


def weigh_roles(evidence: Mapping[str, float]) -> dict[str, float]:
    found = [(ROLE_WEIGHTS[name], amount) for name, amount in evidence.items() if amount]
    return {role: sum(weights[at] * amount for weights, amount in found) for at, role in enumerate(ROLES)}


def terrain_share(texts: Sequence[str]) -> float:
    """How many of the texts name a terrain. Clear, Mud and Snow may be weathers, and do not count."""
    distinct = set(texts)
    # "As Clear terrain" is an entry.
    plain = [is_terrain(text) and "as" not in roles_in(text) for text in distinct if not weather_in(text)]
    return share(plain or [len(distinct) == 1 and is_terrain(*distinct)])


def _kind_in_header(text: str, row: Sequence[str], legend: Legend) -> str:
    """What a cell would be in a header: a heading, a value, words or prose."""
    said, seen = heading(text), look(text, legend)
    # Normal is a weather beside other weathers, and otherwise an entry.
    entry = seen.is_value and not (said.weather and row.count(text) == 1 < len(row))
    worded = said.known or (said.strong and len(text.split()) < 5)
    if worded and not (entry or any(map(str.isdigit, text)) or roles_in(text)[:1] == ("see",)):
        return "heading"
    defined = text.isalpha() and len(text) > 1 and text in legend.definitions
    return "value" if (seen.is_value or seen.shape not in ("words", "prose")) and not defined else seen.shape


def header_score(row: Cells, upper: Cells | None, legend: Legend) -> float:
    """How much more a row is like headings than like data. ``upper`` is the header row over it."""
    cells, over = filled(row), filled(upper or ())
    merged_down = upper is not None and row[0] is upper[0]
    rest = [cell.text for cell in cells if cell is not row[0]]
    kinds = [_kind_in_header(text, rest, legend) for text in rest]
    known, values, unknown, prose = (
        share(kind == k for kind in kinds) for k in ("heading", "value", "words", "prose")
    )
    lists_terrains = (
        len(rest) > 1 and not values and share(len(t.split()) < 4 and is_terrain(t) for t in rest) > 0.6
    )
    # Clear and Track are headings among headings, and terrains anywhere else.
    among_headings = len(rest) > 1 and known > 0.5 and not values
    leading = [cell.text for cell in cells[:2] if not (heading(cell.text).role or is_corner(cell.text))]
    named = not lists_terrains and any(
        is_terrain(t) and not (among_headings and heading(t).known) for t in leading
    )
    unnamed = (merged_down or not row[0].text) and not named
    corner = any(is_corner(cell.text) for cell in cells[:2]) and not (named or merged_down)
    section_label = upper is not None and is_corner(upper[0].text) and (values or not rest)
    own_name = row[0].text and not (merged_down or corner or heading(row[0].text).known)
    divides = upper is not None and unnamed and len(over) <= len(cells) + 1 and len(filled(row[:2])) < 2
    return weigh(
        {
            "corner word": corner and not section_label,
            "corner is blank or merged": unnamed,
            "marked as header": all(cell.header for cell in cells),
            "known headings": known,
            "unknown short words": unknown,
            "lists terrains": lists_terrains,
            "values": values,
            "sentences": prose,
            "named after a terrain": named,
            "has a name under a header": bool(own_name) and len(over) >= len(cells),
            "figures that divide a heading": values if divides and len(set(rest)) > 1 else 0,
        }
    )


def names_score(table: Table, at: int, legend: Legend) -> float | None:
    """How well a column would do as the names of the terrains; None if it holds no names."""
    texts = table.texts(at)
    names = [text for text in texts if look(text, legend).is_name]
    if not names or len(names) * 2 < len(texts):
        return None
    said = [heading(row[at].text) for row in table.head]
    cornered = any("terrain" in each.tags and not each.strong for each in said)
    distinct = set(names)
    return weigh(
        {
            "names": len(names) / len(table.column(at)),
            "known terrains": terrain_share(names)
            * min(1, len(distinct) / min(3, max(len(texts), table.width - 2))),
            "distinct names": len(distinct) / len(table.column(at)),
            "under a corner word": cornered,
            "under another heading": not cornered and any(each.strong or each.tags & _KEYS for each in said),
            "heading words as names": share(
                not is_terrain(name) and (is_section(name) or is_unit(name) or heading(name).strong)
                for name in distinct
            ),
            "long names": share(look(name, legend).shape == "prose" for name in distinct),
            "distance from the left": at / table.width,
        }
    )


def direction_score(table: Table, names: int, *, turned: bool) -> float:
    """The evidence of the headings that a table runs this way, to add to that of its names."""
    tops = [[heading(row[at].text) for row in table.head] for at in range(table.width) if at != names]
    known = share(any(each.known or each.strong for each in top) for top in tops)
    return weigh({"runs down": not turned, "headings are known": known})


def names_unit(text: str) -> bool:
    said = heading(text)
    other = cell_is(said.label, "modes") or roles_in(said.label) == ("side",)
    return is_unit(said.label) or other or bool(said.label and "units" in said.tags)


def heading_evidence(headings: Headings, legend: Legend) -> Evidence:
    said = [heading(text) for text in headings]
    if said and not any(each.role or each.known for each in said):
        # An abbreviation that the legend spells out, or a word or phrase that wrapped onto a second row.
        others = (spelled_out(headings[-1], legend), "".join(headings), " ".join(headings))
        said = next(([each] for each in map(heading, others) if each.role), said)
    evidence: Evidence = {}
    for each in reversed(said):
        if each.role and not each.strong:
            evidence[f"weak heading: {each.role}"] = 0.5 if each.label and not each.known else 1
        elif each.role == "combat" and "combat" not in each.tags:
            evidence["kind of combat"] = 1
        elif each.role and not any(name.startswith("own") for name in evidence):
            evidence[f"own heading: {each.role}"] = 1
        elif each.role:
            evidence[f"group heading: {each.role}"] = 1
    evidence["unit heading"] = any(map(names_unit, headings))
    evidence["weather heading"] = any(each.weather and each.known for each in said) / (
        1 + evidence["unit heading"]
    )
    return evidence


def title_evidence(table: Table) -> Evidence:
    """What the nearest title, or else the prose just above, says that the table is about."""
    prose = [note.cell.text[:1000] for note in table.above[-2:] if len(note.cell.text.split()) > 5]
    tags = {word.tag.replace("weak_movement", "movement") for text in prose for word in words(text)}
    roles = tags & {"movement", "combat"}
    evidence = {f"prose: {role}": 1.0 for role in roles if len(roles) == 1}
    for said in map(heading, reversed(titles_of(table))):
        if said.tags >= {"movement", "combat"}:
            return {}
        if said.role and (said.known or (said.strong and said.role != "property")):
            # Battle and Assault are common in the names of games.
            return evidence | {f"title: {said.role}": 1 if said.known or said.role == "movement" else 0.3}
    return evidence


@lru_cache(maxsize=256)
def cell_evidence(table: Table, at: int, names: int, legend: Legend) -> Evidence:
    pairs = [
        (name.text, look(cell.text, legend))
        for name, cell in zip(table.column(names), table.column(at), strict=True)
        if cell.text and not isinstance(cell, Unplaced)
    ]
    evidence: Evidence = {}
    for _, seen in pairs:
        for name in filter(None, (seen.shape, seen.says and f"cells say {seen.says}")):
            evidence[name] = evidence.get(name, 0) + 1 / len(pairs)
    evidence["extra on a hexside"] = share(
        seen.shape == "plus" and "edge" in ground_of(name) for name, seen in pairs
    )
    going = vocabulary("headings")["going"]
    ranked = [(going[found], seen) for name, seen in pairs if (found := terrain_class(name)) in going]
    costs = [(rank, seen.cost) for rank, seen in ranked if seen.cost][:_MOST_PAIRS]
    orders = [(a - b) * (x - y) > 0 for (a, x), (b, y) in combinations(costs, 2) if a != b and x != y]
    rising = 2 * share(orders) - 1 if orders else 0
    evidence["clear is cheap and woods dearer" if rising > 0 else "clear is dear and woods cheaper"] = abs(
        rising
    )
    evidence["cells are terrains"] = (
        share(len(t.split()) < 4 and is_terrain(t) for t in set(table.texts(at))) > 0.6
    )
    open_ground = [seen.shape for rank, seen in ranked if rank == going["clear"]]
    evidence["open ground has none"] = share(shape in ("zero", "nothing") for shape in open_ground[:1])
    texts = table.texts(at)
    counts = any(
        [t.zfill(4) for t in texts] == [f"{n + first:04}" for n in range(len(texts))] for first in (0, 1)
    )
    evidence["numbers the rows"] = counts and at < names and len(texts) > 2
    evidence["before the names"] = at < names
    return evidence


def label_evidence(table: Table, at: int, names: int, headings: Headings, legend: Legend) -> Evidence:
    """Whether a column says whom, when or what each row is for."""
    cells = [cell.text for cell in table.column(at)]
    texts, said = set(filter(None, cells)), heading(headings[-1] if headings else "")
    if cell_is(" ".join(headings), "exceptions"):
        about = [set(roles_in(text[:LONGEST_LABEL])) for text in texts]
        costs = share("unit" in roles and not roles & {"attacker", "defender", "topic"} for roles in about)
        return {"costs of excepted units": costs > 0.6}
    if share(look(t, legend).is_name or unit_in(t) or weather_in(t) for t in texts) < 0.6:
        return {}
    rows: Counter[tuple[str, str]] = Counter()
    name = label = ""
    for own, text in zip(table.column(names), cells, strict=True):
        name, label = own.text or name, text or (label if at < names else "")
        rows[name, label] += 1
    terrains, labels = ({pair[side] for pair in rows} for side in (0, 1))
    repeated = len(terrains) < len(cells)
    of_units = share(map(unit_in, texts)) > 0.6 and len(terrains) * 1.5 <= len(cells)
    comes_round = len(rows) >= 1.5 * max(len(terrains), len(labels)) and said.role != "property"
    sections = len(texts) < len(cells) and share(is_section(t) and not weather_in(t) for t in texts) > 0.6
    beside = abs(at - names) == 1 and all(len(text.split()) <= 4 for text in texts)
    unheaded = not headings or "terrain" in said.tags
    kinds = (
        (repeated or (unheaded and not all(cells))) if at > names else len(texts) < len(cells) and unheaded
    )
    return {
        "heading of a key": bool(said.tags & _KEYS) and not (said.role or said.label or said.weather),
        "labels come round": of_units or (comes_round and not said.role),
        "labels sections or kinds": not said.role and (sections or (beside and kinds)),
    }


def bond(table: Table, left: int, right: int, headings: Sequence[Headings], legend: Legend) -> float:
    """The evidence that two neighbouring columns have the same role."""
    own, other = headings[left], headings[right]
    lowest = [heading(each[-1] if each else "") for each in (own, other)]
    grouped = len(own) > 1 and len(other) > 1 and own[0] == other[0]
    # Under a unit or a weather, each column may have a role of its own: Move, DRM.
    grouped = grouped and not (
        heading(own[0]).known and not heading(own[0]).role and any(e.role for e in lowest)
    )
    pairs = [
        (look(a.text, legend), look(b.text, legend))
        for a, b in zip(table.column(left), table.column(right), strict=True)
        if a.text and b.text
    ]
    alike = share(
        a.shape == b.shape != "words" and (not (a.cost and b.cost) or 1 / 2 <= a.cost / b.cost <= 2)
        for a, b in pairs
    )
    return weigh(
        {
            "same group": grouped or (bool(lowest[0].role and not other and table.head) and alike / 1.5),
            "same kind of heading": all(not each.role and (each.label or each.weather) for each in lowest),
            "cells are alike": alike * (not all(each.role for each in lowest)),
        }
    )


def header_fit(table: Table, headings: Sequence[Headings], names: int) -> float:
    """How well headings sit over the columns, whatever they say."""
    used = [tuple(each) for at, each in enumerate(headings) if table.texts(at) and at != names]
    groups: dict[tuple[str, ...], list[str]] = {}
    for each in used:
        if len(each) > 1:
            groups.setdefault(each[:-1], []).append(each[-1])
    patterns = [tuple(group) for group in groups.values() if len(group) > 1]
    return weigh(
        {
            "columns without a heading": used.count(()),
            "headings without a column": sum(
                bool(each) and not table.texts(at) for at, each in enumerate(headings)
            ),
            "twin columns": sum(count - 1 for each, count in Counter(used).items() if each),
            "groups repeat their headings": len(patterns) - len(set(patterns)),
            "corner word over the names": any(map(is_corner, headings[names])),
            "unit over the names": any(map(unit_in, headings[names])),
        }
    )


def chart_score(table: Table, layout: Layout, legend: Legend) -> float:
    """How sure it is that a table is about terrain. A list of units has Move and Defense, but no signs."""
    names = table.texts(layout.names)
    corner = [heading(text) for column in layout.columns[: layout.names + 1][-2:] for text in column.headings]
    own = [heading(text) for text in layout.columns[layout.names].headings]
    moves, fights = (
        [at for at in layout.effects if layout.columns[at].role == role] for role in ("movement", "combat")
    )
    tags = [{tag for text in layout.columns[at].headings for tag in heading(text).tags} for at in moves]
    # The corner of a table that was turned may name what its columns are.
    elsewhere = {"other"} if layout.turned else {"other", *_KEYS}
    in_points = any(share(look(t, legend).says == "movement" for t in table.texts(at)) > 0.5 for at in moves)
    named = [
        any(
            unit_classes(heading(text).label) not in ((), CATCH_ALL) or heading(text).weather
            for text in headings
        )
        for headings in (layout.columns[at].headings for at in moves)
    ]
    return weigh(
        {
            "chart: corner word": any("terrain" in each.tags for each in corner),
            "chart: known terrains": terrain_share(names),
            "chart: terrain in the title": any("terrain" in heading(t).tags for t in titles_of(table)[-2:]),
            "chart: corner is about something else": any(
                each.tags & elsewhere and not (each.weather or "terrain" in each.tags) for each in own
            ),
            "chart: units or weathers as names": share(
                not is_terrain(name) and (is_unit(name) or weather_in(name)) for name in names
            ),
            "chart: movement heading": in_points or any("movement" in each for each in tags),
            "chart: costs to enter": in_points or any(each >= {"movement", "weak_movement"} for each in tags),
            "chart: columns by unit": sum(named) > 1,
            "chart: modifiers": any(
                not layout.columns[at].doubt and not all(map(str.isdigit, table.texts(at))) for at in fights
            ),
        }
    )
