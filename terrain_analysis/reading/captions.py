"""Sort the captions of a key of hex drawings into an ordinary chart: Terrain, Movement, Combat and Notes."""

import re
from dataclasses import replace
from functools import cache

from terrain_analysis.formats.document import Cell, Grid
from terrain_analysis.model.vocabulary import terrain_class, vocabulary

_HEADINGS = ("Terrain", "Movement", "Combat", "Notes")
_ROLES = {"Movement": ("movement",), "Combat": ("combat", "subject", "cover"), "Notes": ("property",)}
_CLAUSE_END = re.compile(r"[,;] (?![^()]*\))|(?<=[a-z]{4}\.) (?=[A-Z])|\n")
_WRAPPED = re.compile(r"(?<![.,;])\n(?=[a-z(]|[^()]*\))")
_LONGEST_PLAIN = 4
_RUN_TOGETHER = "The caption runs its effects together, and was cut into movement and combat by its words."


def as_chart(key: Grid) -> Grid:
    """``key`` has a row for each caption: its heading and its text."""
    rows = [tuple(Cell(text, f"key, column {n}", header=True) for n, text in enumerate(_HEADINGS, 1))]
    for name, caption in key.rows:
        effects = _by_role(caption.text)
        is_terrain = terrain_class(name.text) is not None
        is_name = name.text[:1].isalpha() and not name.text.endswith(".")
        if is_name and ("Movement" in effects or (is_terrain and "Combat" in effects)):
            rows.append((name, *(_cell(caption, role, effects.get(role, "")) for role in _HEADINGS[1:])))
    return Grid(tuple(rows), has_spans=True)


def _cell(caption: Cell, role: str, text: str) -> Cell:
    is_long = len(text.split()) > _LONGEST_PLAIN
    doubt = caption.doubt or (_RUN_TOGETHER if is_long else None)
    return replace(caption, text=text, source=f"{caption.source}, {role.lower()}", doubt=doubt)


@cache
def _words(role: str) -> re.Pattern[str]:
    words = (word for group in _ROLES[role] for word in vocabulary("headings")["headings"][group])
    return re.compile(rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, words))})(?:s|ing)?\b", re.IGNORECASE)


def _roles(text: str) -> list[str]:
    roles = [role for role in _ROLES if _words(role).search(text)]
    return [role for role in roles if role != "Notes"] or roles


def _by_role(caption: str) -> dict[str, str]:
    """A line that names no role, or starts in lower case, is part of the clause before or after it."""
    clauses: list[str] = []
    for part in _CLAUSE_END.split(_WRAPPED.sub(" ", caption)):
        is_open = bool(clauses) and not _roles(clauses[-1]) and not clauses[-1].endswith(".")
        if is_open or (clauses and not _roles(part) and part[:1].islower()):
            clauses[-1] += f" {part}"
        else:
            clauses.append(part)
    effects: dict[str, list[str]] = {}
    for clause in clauses:
        for role in _roles(clause) or ["Notes"]:
            effects.setdefault(role, []).append(clause)
    return {role: "; ".join(own) for role, own in effects.items()}
