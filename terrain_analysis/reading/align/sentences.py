"""A chart written as a list: "Woods: 2 MP, defender doubled"."""

import re

from terrain_analysis.formats.document import Cell
from terrain_analysis.notation import Legend
from terrain_analysis.reading.tables.mixed_cells import HEADINGS, clauses_by_role
from terrain_analysis.reading.tables.shapes import look
from terrain_analysis.reading.tables.table import Cells, Rebuilt, cells_of, share
from terrain_analysis.reading.tables.words import heading, is_terrain

_ITEM = re.compile(
    r"(?:[-•*] |\d+[.)] |\[?\d+\.\d+\]? )?([^\W\d][^:=.]{1,50}?)"
    r"(?::| [-–—=]|\.{3,}|(?= costs? | (?:is|are) [a-z]+\b)) +(\S.{0,400})"
)
_VERB = re.compile(r"(?i)^costs? | to (?:enter|cross)$")


def _table(lines: Cells, start: int, end: int, items: list[re.Match[str]], legend: Legend) -> list[Rebuilt]:
    if len(items) < 3 or share([is_terrain(item[1]) for item in items]) < 0.6:
        return []
    over = [heading(line.text).role for line in lines[max(0, start - 2) : start]]
    named = [heading(item[2]).tags & {"movement", "combat"} for item in items]
    usual = next((role for role in reversed(over) if role), "movement" if any(named) else "property")
    rows = [
        cells_of(line, [item[1], *clauses_by_role(item[2], usual, legend)])
        for line, item in zip(lines[start : end : (end - start) // len(items)], items, strict=True)
    ]
    if not any(look(_VERB.sub("", cell.text), legend).is_value for row in rows for cell in row[1:3]):
        return []
    header = cells_of(Cell("", f"above {lines[start].source}"), ["Terrain", *HEADINGS])
    return [Rebuilt(start, end, [header, *rows])]


def find(lines: Cells, legend: Legend) -> list[Rebuilt]:
    """Each item is one line, or a name with its sentence on the line below."""
    tries = (_find(lines, first, step, legend) for first, step in ((0, 1), (0, 2), (1, 2)))
    return max(tries, key=lambda found: sum(len(table.rows) for table in found))


def _find(lines: Cells, first: int, step: int, legend: Legend) -> list[Rebuilt]:
    found: list[Rebuilt] = []
    items: list[re.Match[str]] = []
    for at in range(first, len(lines) + step, step):
        texts = [line.text for line in lines[at : at + step]]
        whole = len(texts) == step and (step == 1 or texts[-1].endswith("."))
        item = _ITEM.fullmatch(": ".join(texts)) if whole else None
        if (
            item
            and look(item[1], legend).is_name
            and len(item[1]) > 2
            and (is_terrain(item[1]) or not heading(item[1]).known)
        ):
            items.append(item)
        else:
            found += _table(lines, at - step * len(items), at, items, legend)
            items = []
    return found
