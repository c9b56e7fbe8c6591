"""Deals words into rows and columns at the least cost, by a dynamic programme over (word, column)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple

from terrain_analysis.notation import Legend, roles_in
from terrain_analysis.reading.align.tokens import VALUES, Line, Token, gaps
from terrain_analysis.reading.propose.weights import CELL_COSTS, CELL_KINDS, MARGIN, ROW_COSTS
from terrain_analysis.reading.tables.table import share
from terrain_analysis.reading.tables.words import (
    cell_is,
    heading,
    is_section,
    is_unit,
    placement_in,
    weather_in,
)

_BEAM = 9.0
"""A partial reading that costs this much more than the best one of the same words is dropped."""
_DEAREST_CELL, _DEAREST_START = 10.0, 6.9
_DEAREST_CUT = 2.0
"""A cell of several words does not end where a cut costs this much."""
_LONGEST_CELL, _LONGEST_NAME = 120, 12
FIGURE_COLUMNS = ("movement", "combat", "figures")
SKIPPED = -1


class Step(NamedTuple):
    """Words ``start`` to ``end`` fill the columns ``first`` to ``last``, or are a line that is SKIPPED."""

    start: int
    end: int
    first: int
    last: int
    cost: float


class Alignment(NamedTuple):
    cost: float
    steps: list[Step]
    margins: list[float]
    """For each word, how much dearer the best reading is that puts it in another cell."""


class Words:
    """The body of a table, with the cost of each run of its words as each kind of cell."""

    def __init__(self, lines: Sequence[Line], legend: Legend, *, cell_per_line: bool, across: bool) -> None:
        self.tokens = [token for line in lines for token in line.tokens]
        self.gaps = gaps(lines, legend, cell_per_line=cell_per_line)
        starts = [0, *accumulate(len(line.tokens) for line in lines)]
        self.line_at = dict(zip(starts, lines, strict=False))
        self.across = across
        self._cells: dict[tuple[int, str], list[tuple[int, float]]] = {}

    def shape(self, start: int) -> str:
        token = self.tokens[start]
        return token.shape if token.kind in VALUES else "words"

    def skip_cost(self, line: Line) -> float:
        text, tokens = line.cell.text, line.tokens
        if line.is_note:
            return 0
        if not line.values and (is_section(text) or heading(text).known or text.isupper()):
            return ROW_COSTS["label"]
        named = any(token.is_terrain and not token.lower for token in tokens[:2])
        if not named and len(tokens) > 7 and line.values * 4 < len(tokens):
            return ROW_COSTS["line of prose"]
        lost = ROW_COSTS["value left out"] * min(line.values, 8) + ROW_COSTS["terrain left out"] * named
        return ROW_COSTS["stray line"] + lost

    def cells(self, start: int, kind: str) -> list[tuple[int, float]]:
        """Where a cell of this kind may end, and what it then costs."""
        if (start, kind) not in self._cells:
            self._cells[start, kind] = list(self._cells_from(start, kind))
        return self._cells[start, kind]

    def _cells_from(self, start: int, kind: str) -> Iterator[tuple[int, float]]:
        column, is_name = CELL_KINDS.index(kind), kind in ("name", "label")
        inner, seen = 0.0, set[str]()
        for end in range(
            start + 1, min(len(self.tokens), start + (_LONGEST_NAME if is_name else _LONGEST_CELL)) + 1
        ):
            token, gap = self.tokens[end - 1], self.gaps[end - 1]
            if gap.starts_line and self.line_at[end - 1].is_note:
                return
            if end - 1 > start:
                inner += (
                    gap.join_in_name
                    if is_name
                    else gap.join / (3 if kind == "notes" and token.kind not in VALUES else 1)
                )
            seen.update(self._evidence(token, end - 1 - start))
            if inner > _DEAREST_CELL:
                return
            following = self.gaps[end]
            if following.cut >= _DEAREST_CUT and not following.starts_line and end - start > 2:
                continue
            lacks = [name for name in ("value", "terrain", "unit") if f"has {name}" not in seen]
            evidence = [*seen, *(f"lacks {name}" for name in lacks)]
            cost = inner + sum(CELL_COSTS[name][column] for name in evidence if name in CELL_COSTS)
            if cost <= _DEAREST_CELL:
                yield end, cost + (is_name and max(0, end - start - 4) * ROW_COSTS["long name"])

    def _evidence(self, token: Token, place: int) -> Iterator[str]:
        names_row = (is_unit(token.text) or heading(token.text).strong) if self.across else token.is_terrain
        if token.kind in (*VALUES, "factor") or "negation" in roles_in(token.text):
            yield "has value"
        if names_row and place < 5:
            yield "has terrain"
        if token.kind == "unit" or weather_in(token.text):
            yield "has unit"
        if token.kind == "unit" and place and not self.across:
            yield "has a later unit"
        if token.says and not self.across:
            yield f"says {token.says}"
        if place == 0 and token.kind in VALUES:
            yield f"begins {token.shape}"
            yield (
                "begins with a value"
                if len(token.text) < 6 or token.kind == "figure"
                else "begins with a measure"
            )
        elif place == 0 and not token.lower and _may_end_name(token):
            yield "begins with a terrain"
        elif place == 0 and token.kind in ("mark", "measure", "link"):
            yield f"begins with a {token.kind}"


def _may_end_name(token: Token) -> bool:
    return (token.is_terrain and not cell_is(token.text, "sights")) or bool(placement_in(token.text))


def _steps(
    words: Words, at: int, column: int, kinds: Sequence[str], habits: Sequence[dict[str, float]]
) -> Iterator[Step]:
    """Every way to go on from a word and a column."""
    kind, habit = kinds[column], habits[column]
    if column == 0 and at in words.line_at:
        line = words.line_at[at]
        yield Step(at, at + len(line.tokens), SKIPPED, len(kinds) - 1, words.skip_cost(line))
    if kind != "name" or "label" in kinds:
        yield Step(
            at,
            at,
            column,
            column,
            CELL_COSTS["blank"][CELL_KINDS.index(kind)] + habit.get("blank", habit.get("", 0)),
        )
    if at == len(words.tokens):
        return
    gap = words.gaps[at]
    opening = (gap.new_row if column == 0 else gap.cut + gap.like_a_row * (kind != "name")) + habit.get(
        words.shape(at), habit.get("", 0)
    )
    if opening > _DEAREST_START:
        return
    ends = []
    if kind in FIGURE_COLUMNS and (column == 0 or kinds[column - 1] != kind):
        # One cell may have stood across a run of like columns, or across all the figures.
        run = next((n for n in range(column, len(kinds)) if kinds[n] != kind), len(kinds)) - 1
        figures = (
            next((n for n in range(column, len(kinds)) if kinds[n] not in FIGURE_COLUMNS), len(kinds)) - 1
        )
        ends = [
            last for last in {run, figures if words.tokens[at].shape == "barred" else run} if last > column
        ]
    spread = ROW_COSTS[
        "figure across columns" if words.tokens[at].kind == "figure" else "words across columns"
    ]
    for end, cost in words.cells(at, kind):
        yield Step(at, end, column, column, opening + cost)
        for last in ends:
            yield Step(at, end, column, last, opening + cost + spread)


def align(words: Words, kinds: Sequence[str], habits: Sequence[dict[str, float]] = ()) -> Alignment:
    """The cheapest reading. ``habits`` are those of habits_of."""
    width, size = len(kinds), len(words.tokens)
    habits = habits or [{}] * width
    forward = [[inf] * width for _ in range(size + 1)]
    forward[0][0] = 0
    taken: list[Step] = []
    for at in range(size + 1):
        costs = forward[at]
        limit = min(costs) + _BEAM
        # Blank cells lead from the last column back to the first without using a word.
        for column in (
            [*range(1, width), 0, *range(1, width)] if kinds[0] != "name" else [*range(1, width), 0]
        ):
            if costs[column] == inf or (costs[column] > limit and column):
                continue
            for step in _steps(words, at, column, kinds, habits):
                total, following = costs[column] + step.cost, (step.last + 1) % width
                least = forward[step.end][following]
                if total < least + MARGIN:
                    forward[step.end][following] = min(least, total)
                    taken.append(step)
    return _traced(taken, forward, width)


def _traced(taken: list[Step], forward: list[list[float]], width: int) -> Alignment:
    """The best steps, and their margins, from the cost of the cheapest whole reading through each step."""
    size = len(forward) - 1
    best = forward[size][0]
    backward = {(size, 0): 0.0}
    chosen: dict[tuple[int, int], Step] = {}
    close = []
    for step in reversed(taken):
        origin = (step.start, max(step.first, 0))
        rest = step.cost + backward.get((step.end, (step.last + 1) % width), inf)
        if rest < backward.get(origin, inf):
            backward[origin], chosen[origin] = rest, step
        if (loss := forward[step.start][origin[1]] + rest - best) < MARGIN:
            close.append((step, loss))
    steps, place = [], (0, 0)
    while place != (size, 0):
        steps.append(chosen[place])
        place = (steps[-1].end, (steps[-1].last + 1) % width)
    margins, own = [inf] * size, set(steps)
    for step, loss in close:
        for at in range(step.start, step.end) if step not in own else ():
            margins[at] = min(margins[at], loss)
    return Alignment(best, steps, margins)


def habits_of(words: Words, steps: Sequence[Step], width: int) -> list[dict[str, float]]:
    """The cost of each shape in each column, by how seldom the column has it. Columns are alike within."""
    counts = [Counter[str]() for _ in range(width)]
    for step in steps:
        if step.first != SKIPPED:
            counts[step.first][words.shape(step.start) if step.end > step.start else "blank"] += 1
    rare = ROW_COSTS["unlike its column"]
    return [
        {"": rare} | {shape: rare * max(0, 1 - 3 * (count - 1) / own.total()) for shape, count in own.items()}
        for own in counts
    ]


def settled_kinds(words: Words, steps: Sequence[Step], kinds: Sequence[str]) -> tuple[str, ...]:
    """A column that only a unit heads is about what most of its cells look like."""

    def settled(column: int) -> str:
        cells = [words.tokens[step.start : step.end] for step in steps if step.first == column]
        fights = share(
            any(t.says == "combat" or t.shape in ("minus", "factor") for t in cell) for cell in cells
        )
        return "movement" if fights < 0.3 else "combat"

    return tuple(
        settled(at) if kind == "figures" and not words.across else kind for at, kind in enumerate(kinds)
    )
