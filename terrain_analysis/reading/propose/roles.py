"""The role of each column: the best run of roles across the table, and how near its rivals come."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from terrain_analysis.model.layout import EFFECT_ROLES
from terrain_analysis.notation import Legend
from terrain_analysis.reading.propose import score
from terrain_analysis.reading.propose.score import Evidence, Headings
from terrain_analysis.reading.propose.weights import MARGIN, ROLES, WORDLESS_MARGIN
from terrain_analysis.reading.tables.table import Table
from terrain_analysis.reading.tables.words import heading

_STATED = 100


class Role(NamedTuple):
    name: str
    sure: bool
    """It leads its runner-up by the margin."""


def _evidence(table: Table, headings: Sequence[Headings], names: int, legend: Legend) -> dict[int, Evidence]:
    used = [at for at in range(table.width) if at != names and table.texts(at)]
    found = {at: score.heading_evidence(headings[at], legend) for at in used}
    title = score.title_evidence(table)
    labels = {at: score.label_evidence(table, at, names, headings[at], legend) for at in used}
    keys = [at for at in used if labels[at].get("labels come round")]
    stating = {
        role: {at for at in used if found[at].get(f"own heading: {role}") and at not in keys}
        for role in EFFECT_ROLES
    }
    # A title is about the columns that have no other explanation.
    explained = any(stating[role] for role in EFFECT_ROLES if f"title: {role}" in title)
    kinds = {at for at in used if found[at].get("kind of combat") and "title: combat" not in title}
    if any(heading(text).role in EFFECT_ROLES for at in keys for text in table.texts(at)):
        # A table in long form, whose rows say what their figures are.
        title = {"title: movement": 1}
    for at, evidence in found.items():
        evidence |= score.cell_evidence(table, at, names, legend)
        evidence |= labels[at]
        evidence["any column"] = 1
        for role, columns in stating.items():
            evidence[f"no other column says {role}"] = not columns - {at}
        evidence["no other column says combat"] /= 2 if kinds - {at} else 1
        evidence |= {name: amount / (1 + 2 * explained) for name, amount in title.items()}
        bare_cost = [heading(text).tags for text in headings[at]] == [{"weak_movement"}]
        evidence["bare cost beside movement"] = bare_cost and bool(stating["movement"])
    return found


def _best_run(scores: list[dict[str, float]], bonds: list[float]) -> list[str]:
    """The Viterbi algorithm. ``bonds[n]`` is gained where columns n and n + 1 have the same effect role."""
    runs = {role: (scores[0][role], [role]) for role in ROLES}
    for own, bond in zip(scores[1:], bonds, strict=True):
        runs = {
            role: max(
                (total + own[role] + bond * (last == role in EFFECT_ROLES), [*run, role])
                for last, (total, run) in runs.items()
            )
            for role in ROLES
        }
    return max(runs.values())[1]


def _margins(scores: list[dict[str, float]], bonds: list[float], roles: list[str]) -> list[float]:
    """What is lost, for each column changed, by giving it another role alone or with its neighbours.

    Columns of one table err together, so six weak hints must not add up to a strong one.
    """
    margins = [float("inf")] * len(roles)
    for role, group in groupby(range(len(roles)), key=roles.__getitem__):
        run = list(group)
        first, last = run[0], run[-1]
        for start, end in {span for at in run for span in ((at, at), (first, at), (at, last))}:
            for rival in (each for each in ROLES if each != role):
                loss = sum(scores[at][role] - scores[at][rival] for at in range(start, end + 1))
                for outside, edge in ((start - 1, start - 1), (end + 1, end)):
                    if 0 <= outside < len(roles) and roles[outside] in EFFECT_ROLES:
                        loss += bonds[edge] * ((roles[outside] == role) - (roles[outside] == rival))
                for at in range(start, end + 1):
                    margins[at] = min(margins[at], loss / (end - start + 1))
    return margins


def _has_word_for(role: str, evidence: Evidence) -> bool:
    names = ("own heading", "group heading", "weak heading", "title", "earlier table")
    general = ("unit heading", "weather heading", "kind of combat", "costs of excepted units")
    return evidence.get(f"cells say {role}", 0) > 0.5 or any(
        evidence.get(name, 0) >= 0.5 for name in (*general, *(f"{name}: {role}" for name in names))
    )


def _may_modify_the_cost(evidence: Evidence) -> bool:
    """As "Mud modifier" may, where other columns are headed Movement and Combat."""
    has = {name for name, amount in evidence.items() if amount}
    says_combat = {"own heading: combat", "group heading: combat", "cells say combat", "shift"}
    is_alone = {"no other column says combat", "no other column says movement"}
    return bool(
        "weak heading: combat" in has
        and has & {"weather heading", "unit heading"}
        and not has & (says_combat | is_alone)
    )


def choose_roles(
    table: Table,
    headings: Sequence[Headings],
    names: int,
    stated: Mapping[int, str],
    earlier: Mapping[tuple[str, ...], str],
    legend: Legend,
) -> tuple[float, dict[int, Role]]:
    """How much the cells speak against the best roles, and the role of each column that has cells.

    ``earlier`` has the roles that the same headings had in the table before.
    """
    evidence = _evidence(table, headings, names, legend)
    if not evidence:
        return 0, {}
    columns = list(evidence)
    for at in (
        columns if not score.title_evidence(table).keys() & {"title: combat", "title: property"} else ()
    ):
        if (role := earlier.get(tuple(headings[at]))) in EFFECT_ROLES:
            evidence[at][f"earlier table: {role}"] = 1
    scores = [score.weigh_roles(evidence[at]) for at in columns]
    for at, own in zip(columns, scores, strict=True):
        if at in stated:
            own[stated[at] if stated[at] in ROLES else "label"] += _STATED
    bonds = [score.bond(table, left, right, headings, legend) for left, right in pairwise(columns)]
    roles = _best_run(scores, bonds)
    worded = [
        at in stated or _has_word_for(role, evidence[at]) for at, role in zip(columns, roles, strict=True)
    ]
    chosen = {}
    for n, (at, role, margin) in enumerate(zip(columns, roles, _margins(scores, bonds, roles), strict=True)):
        flanked = 0 < n < len(roles) - 1 and all(worded[m] and roles[m] == role for m in (n - 1, n + 1))
        is_sure = margin >= (MARGIN if worded[n] or flanked else WORDLESS_MARGIN)
        is_sure = is_sure and (at in stated or role != "combat" or not _may_modify_the_cost(evidence[at]))
        chosen[at] = Role(stated.get(at, role), is_sure)
    looks = [score.weigh_roles(score.cell_evidence(table, at, names, legend)) for at in columns]
    return sum(max(own.values()) - own[role] for own, role in zip(looks, roles, strict=True)), chosen
