"""A second try at the flattened rows that did not fit, by what their words mean in each column."""

import re
from dataclasses import replace
from functools import cache
from itertools import groupby

from terrain_analysis.notation import awkwardness
from terrain_analysis.notation.words import ground_of, roles_in
from terrain_analysis.reading.layout.table import Cells, Reading, Unplaced, cells_of
from terrain_analysis.reading.layout.words import cell_is, heading

_MOST_WORDS = 40
_MOST_LOOSE_WORDS = 500
_MOST_COLUMNS = 12
_LONGEST_CELL = 18
_MOST_AWKWARD = 4
_FIGURE = re.compile(r"[-+−–x×]?[\d½⅓¼]")

_Cut = tuple[int, tuple[str, ...]]
"""How awkward the cells are, and their texts."""


def _role(text: str) -> str:
    said = heading(text)
    return "combat" if "cover" in said.tags else said.role or "movement"


def _can_begin(words: list[str], reading: Reading) -> bool:
    first = words[0]
    if first[0].islower():
        return any(reading.is_value(" ".join(words[:size])) for size in (1, 2))
    said = heading(first)
    # The MP of "2 MP" and the DRM of "-1 DRM" end a cell.
    return first[0] not in "(*†/" and not (first.isupper() and said.known and said.role)


def _cuts(words: list[str], roles: list[str], reading: Reading) -> list[_Cut]:
    """The two least awkward ways to give each column a cell."""

    def cost(start: int, end: int, column: int) -> int | None:
        text = " ".join(words[start:end])
        if roles[column] != "property":
            own = awkwardness(text, roles[column], reading.legend)
            return None if own is None else own + text[0].islower()
        if column == len(roles) - 1:
            return 0
        return 0 if end == start + 1 and (cell_is(text, "answers") or not _FIGURE.match(text)) else 2

    @cache
    def best(start: int, column: int) -> list[_Cut]:
        if start == len(words):
            blank = roles[column:] in ([], ["property"])
            return [(len(roles) - column, ("",) * (len(roles) - column))] if blank else []
        if column == len(roles) or (start and not _can_begin(words[start:], reading)):
            return []
        last = len(words) if column == len(roles) - 1 else min(len(words), start + _LONGEST_CELL)
        found = []
        for end in range(start + 1, last + 1):
            if (rests := best(end, column + 1)) and (own := cost(start, end, column)) is not None:
                found += [(own + more, (" ".join(words[start:end]), *rest)) for more, rest in rests]
        return sorted(found)[:2]

    return best(0, 0)


def _only(cuts: list[_Cut]) -> list[str]:
    if not cuts or cuts[0][0] > _MOST_AWKWARD or (cuts[1:] and cuts[1][0] == cuts[0][0]):
        return []
    return list(cuts[0][1])


def _merged(name: str, words: list[str], roles: list[str], reading: Reading) -> list[str]:
    """The row if one cell stood across all the units, as Prohibited does, or a road's cost."""
    runs = [(role, len(list(run))) for role, run in groupby(roles)]
    if runs[0][0] != "movement" or runs[0][1] < 2:
        return []
    rest = roles[runs[0][1] :]
    if "prohibited" in roles_in(text := " ".join(words)) and len(roles_in(text)) == 1:
        return ["" if role == "property" else text for role in roles]
    cuts = _cuts(words, ["movement", *rest], reading)
    texts = _only(cuts)
    if not texts or (_FIGURE.match(texts[0]) and "route" not in ground_of(name)):
        return []
    return [texts[0]] * runs[0][1] + texts[1:]


def recut(rows: list[Cells], reading: Reading) -> list[Cells]:
    """The table, with each unplaced row cut where exactly one way makes sense of all its cells."""
    header, *body = rows
    roles = [_role(cell.text) for cell in header[1:]]
    # So many words that do not fit are prose, and would take long to try.
    loose = sum(len(row[-1].text.split()) for row in body if isinstance(row[-1], Unplaced))
    if not 0 < len(roles) <= _MOST_COLUMNS or loose > _MOST_LOOSE_WORDS or isinstance(header[-1], Unplaced):
        return rows
    return [header, *(_row(row, roles, reading) if isinstance(row[-1], Unplaced) else row for row in body)]


def _row(row: Cells, roles: list[str], reading: Reading) -> Cells:
    name, words = row[0], row[-1].text.split()
    if len(row) != len(roles) + 1 or not 0 < len(words) <= _MOST_WORDS:
        return row
    cuts = _cuts(words, roles, reading)
    texts = _only(cuts) or ([] if cuts and not cuts[0][0] else _merged(name.text, words, roles, reading))
    if not texts:
        return row
    doubt = (
        f"The row of {name.text} ({name.source}) has no breaks between its cells, and was taken to be: "
        f"{' | '.join(texts)}. Put tabs between them to be sure."
    )
    line = replace(name, source=row[-1].source.rpartition(", cell ")[0], doubt=doubt)
    return [name, *cells_of(line, [name.text, *texts])[1:]]
