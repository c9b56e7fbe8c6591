"""Which of a results table's rows of headings a terrain uses."""

from collections.abc import Iterable

from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.names import alternatives, fold
from terrain_analysis.model.vocabulary import terrain_class
from terrain_analysis.rules.game import Game


def row_for(game: Game, table: ResultsTable, terrains: Iterable[str]) -> tuple[int | None, str | None]:
    """The row that is best for the defender, and any doubt. None where a terrain of the hex has no row."""
    rows, doubts, own_rows = [], [], set[int]()
    for terrain in terrains:
        row, doubt = _own_row(game, table, terrain)
        if row is not None:
            rows.append(row)
            own_rows |= set() if terrain == game.facts["clear_terrain"] else {row}
            doubts += [doubt] if doubt else []
        elif game.terrains[terrain]["placement"] == "hex":
            return None, f"No row of headings of {table.name} names {game.label(terrain)}."
    if not rows:
        return None, f"No row of headings of {table.name} names this terrain."
    if len(own_rows) > 1:
        doubts.append("The terrains have different rows, and the one best for the defender is taken.")
    return max(rows, key=lambda row: _hardness(table, row)), " ".join(doubts) or None


def row_is_the_effect(game: Game, table: ResultsTable, terrain: str) -> bool:
    """Whether all that the chart says of a terrain's combat, if anything, is which row it uses."""
    names = [name for row in table.heading_rows for name in (row, *alternatives(row))]
    cells = [row["raw"] or "" for row in game.rows("combat", terrain)]
    if not cells:
        return _own_row(game, table, terrain)[0] is not None
    return all(any(_same(cell, name) for name in names) for cell in cells)


def _own_row(game: Game, table: ResultsTable, terrain: str) -> tuple[int | None, str | None]:
    names = [[name, *alternatives(name)] for name in table.heading_rows]
    # A chart may name the row in a column of its own: "Combat line: Very Close".
    said = [row["raw"] for row in game.rows("combat", terrain) if row["raw"]]
    label = game.label(terrain)
    for called in (said, [label], alternatives(label)):
        found = [at for at, row in enumerate(names) if any(_same(a, b) for a in called for b in row)]
        if len(found) == 1:
            return found[0], None
    kind = game.terrains[terrain]["terrain_class"]
    found = [at for at, row in enumerate(names) if kind in map(terrain_class, row[1:])]
    if len(found) == 1 and kind != "other":
        return found[
            0
        ], f"{label} is taken to use the row {table.heading_rows[found[0]]}, which is of its class."
    return None, None


def _same(one: str, other: str) -> bool:
    """Word for word, but for endings: Extr Close is Extremely Close, and Highland is Highlands."""
    first, second = (fold(name).removeprefix("any ").split() for name in (one, other))
    return len(first) == len(second) and all(
        a == b or (min(len(a), len(b)) >= 4 and (a.startswith(b) or b.startswith(a)))
        for a, b in zip(first, second, strict=True)
    )


def _hardness(table: ResultsTable, row: int) -> float:
    """What the attacker needs for the columns that every row has."""
    scales = [scale for at in range(len(table.heading_rows)) if (scale := table.scale(at))]
    shared = set.intersection(*({step.column for step in scale.steps} for scale in scales))
    own = table.scale(row)
    return float(sum(step.low for step in own.steps if step.column in shared)) if own else 0
