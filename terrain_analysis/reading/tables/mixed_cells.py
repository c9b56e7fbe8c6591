"""Columns that hold both movement and combat: "2 MP, defender doubled", or 2/+1 under Move/Defense."""

import re
from collections.abc import Iterable
from dataclasses import replace

from terrain_analysis.formats.document import Cell
from terrain_analysis.notation import Legend, roles_in
from terrain_analysis.reading.tables.shapes import look
from terrain_analysis.reading.tables.table import BLANK, Cells, Table, Unplaced, filled, share
from terrain_analysis.reading.tables.words import cell_is, heading, last_parenthesis, one_line

HEADINGS = ("Movement", "Combat", "Notes")
_ROLES = ("movement", "combat", "property")
_CLAUSE = re.compile(r"(?:[;,.]| [-–—|]| and(?= (?:has|have|gives?|doubles?|halves?) )) +(?![^()]*\))")
_WIDEST = 6


def clauses_by_role(text: str, usual: str, legend: Legend) -> list[str]:
    """The text for each of HEADINGS. A clause that names no role goes with the one before it."""
    if usual == "property" and cell_is(text, "nothing"):
        return [text, text, ""]
    clauses: dict[str, list[str]] = {role: [] for role in _ROLES}
    role = None
    for clause in _CLAUSE.split(text.rstrip(".")):
        said, seen = heading(clause), look(clause, legend)
        if said.role in _ROLES:
            role = said.role
        elif role is None and [each for each in roles_in(clause) if each != "filler"] == ["prohibited"]:
            role = "movement"
        elif role is None:
            role = usual if seen.is_value else "property"
        clauses[role].append(clause)
    return ["; ".join(clauses[role]) for role in _ROLES]


def _is_mixed(table: Table, at: int) -> bool:
    said = [heading(row[at].text) for row in table.head]
    # Where no heading names an effect, even a column of "Rules" may hold them.
    roles = {heading(cell.text).role for row in table.head for cell in row} & {"movement", "combat"}
    if any(each.weather or (roles and (each.role or each.label)) for each in said):
        return False
    # A cell that is only a heading, as in a table in long form, states nothing.
    tags = [
        frozenset() if each.known and not each.label else each.tags for each in map(heading, table.texts(at))
    ]
    return all(share(role in each for each in tags) >= 0.2 for role in ("movement", "combat"))


def _halves(cell: Cell) -> Cells:
    parts = cell.text.split(" / " if " / " in cell.text else "/")
    if len(parts) == 2 or not cell.text:
        return [replace(cell, text=part.strip()) for part in (parts[0], parts[-1])]
    doubt = f"The cell at {cell.source} does not part into movement and combat. Put a slash between spaces."
    return [Unplaced(cell.text, cell.source, doubt=doubt) for _ in range(2)]


def _unpaired(table: Table, names: int) -> Table:
    for at in reversed(range(names + 1, table.width if table.head else 0)):
        top = table.head[-1][at]
        unit, pair = last_parenthesis(top.text)
        unit, pair = (unit, pair) if "/" in pair else ("", top.text)
        roles = sorted(heading(part).role or "" for part in pair.split("/"))
        if roles == ["combat", "movement"] and share(text.count("/") == 1 for text in table.texts(at)) >= 0.7:
            *head, lowest = ([*row[: at + 1], *row[at:]] for row in table.head)
            lowest[at : at + 2] = [replace(top, text=f"{unit} {part}".strip()) for part in pair.split("/")]
            body = [[*row[:at], *_halves(row[at]), *row[at + 1 :]] for row in table.body]
            table = replace(table, rows=[*head, lowest, *body], has_spans=True)
    return table


def with_roles_apart(table: Table, names: int, legend: Legend) -> Table:
    """The table with each such column after the names made into several."""
    table = _unpaired(table, names)
    columns = reversed(range(names + 1, table.width)) if table.width <= _WIDEST else ()
    at = next((at for at in columns if _is_mixed(table, at)), None)
    if at is None:
        return table

    def parted(row: Cells, texts: Iterable[str]) -> Cells:
        return [*row[:at], *(replace(row[at], text=text) for text in texts), *row[at + 1 :]]

    head = [parted(row, HEADINGS) for row in table.head]
    body = [
        parted(row, clauses_by_role(one_line(row[at].text), "property", legend))
        if len(filled(row)) > 1
        else [*row, BLANK, BLANK]
        for row in table.body
    ]
    return replace(table, rows=head + body, has_spans=True)
