"""Movement and combat in one sentence: "Woods: 2 MP, defender doubled"."""

import re
from collections.abc import Iterable
from dataclasses import replace

from terrain_analysis.formats.document import Cell
from terrain_analysis.notation.words import roles_in
from terrain_analysis.reading.layout.names import last_parenthesis
from terrain_analysis.reading.layout.table import (
    BLANK,
    Cells,
    Found,
    Reading,
    Table,
    Unplaced,
    cells_of,
    filled,
    share,
)
from terrain_analysis.reading.layout.words import cell_is, heading, is_terrain, one_line

_ITEM = re.compile(
    r"(?:[-•*] |\d+[.)] |\[?\d+\.\d+\]? )?([^\W\d][^:=.]{1,50}?)"
    r"(?::| [-–—=]|\.{3,}|(?= costs? | (?:is|are) [a-z]+\b)) +(\S.{0,400})"
)
_CLAUSE = re.compile(r"(?:[;,.]| [-–—|]| and(?= (?:has|have|gives?|doubles?|halves?) )) +(?![^()]*\))")
_VERB = re.compile(r"(?i)^costs? | to (?:enter|cross)$")
_WIDEST = 6
_HEADINGS = ("Movement", "Combat", "Notes")
_ROLES = ("movement", "combat", "property")


def _texts(text: str, usual: str, reading: Reading) -> list[str]:
    """The clauses by role. One that names no role goes with the clause before it."""
    if usual == "property" and cell_is(text, "nothing"):
        return [text, text, ""]
    clauses: dict[str, list[str]] = {role: [] for role in _ROLES}
    role = None
    for clause in _CLAUSE.split(text.rstrip(".")):
        said = heading(clause)
        if said.role in _ROLES:
            role = said.role
        elif role is None and roles_in(clause) == ("filler", "prohibited"):
            role = "movement"
        elif role is None:
            role = usual if reading.is_value(clause) else "property"
        clauses[role].append(clause)
    return ["; ".join(clauses[role]) for role in _ROLES]


def _is_mixed(table: Table, at: int) -> bool:
    said = [heading(row[at].text) for row in table.head]
    # Where no heading names an effect, even a column of "Rules" may hold them.
    roles = {heading(cell.text).role for row in table.head for cell in row} & {"movement", "combat"}
    own = any(each.weather or (each.role and roles) or (each.label and roles) for each in said)
    if own or not any(each.tags for each in said):
        return False
    # A cell that is only a heading, as in a table in long form, states nothing.
    said = [heading(cell.text) for cell in filled(table.column(at))]
    tags = [frozenset() if each.known and not each.label else each.tags for each in said]
    return all(share([role in each for each in tags]) >= 0.25 for role in ("movement", "combat"))


def _unpaired(table: Table) -> Table:
    """A column "Move/Defense" over cells such as "2/+1" is two columns."""
    for at, top in reversed(list(enumerate(table.head[-1] if table.head else []))):
        unit, pair = last_parenthesis(top.text)
        unit, pair = (unit, pair) if "/" in pair else ("", top.text)
        roles = sorted(heading(part).role or "" for part in pair.split("/"))
        if roles != ["combat", "movement"] or share([c.text.count("/") == 1 for c in table.column(at)]) < 0.7:
            continue
        *head, lowest = ([*row[: at + 1], *row[at:]] for row in table.head)
        lowest[at : at + 2] = [replace(top, text=f"{unit} {part}".strip()) for part in pair.split("/")]
        body = [[*row[:at], *_halves(row[at]), *row[at + 1 :]] for row in table.body]
        table = replace(table, head=[*head, lowest], body=body, has_spans=True)
    return table


def _halves(cell: Cell) -> Cells:
    parts = cell.text.split(" / " if " / " in cell.text else "/")
    if len(parts) == 2 or not cell.text:
        return [replace(cell, text=part.strip()) for part in (parts[0], parts[-1])]
    doubt = f"The cell at {cell.source} does not part into movement and combat. Put a slash between spaces."
    return [Unplaced(cell.text, cell.source, doubt=doubt) for _ in range(2)]


def sorted_out(table: Table, reading: Reading) -> Table:
    """The table with a column of "Effects", which mixes the two, made into movement, combat and notes."""
    table = _unpaired(table)
    columns = reversed(range(1, table.width)) if table.width <= _WIDEST else ()
    at = next((at for at in columns if _is_mixed(table, at)), None)
    if at is None:
        return table

    def parted(row: Cells, texts: Iterable[str]) -> Cells:
        return [*row[:at], *(replace(row[at], text=text) for text in texts), *row[at + 1 :]]

    head = [parted(row, _HEADINGS) for row in table.head]
    body = [
        parted(row, _texts(one_line(row[at].text), "property", reading))
        if len(filled(row)) > 1
        else [*row, BLANK, BLANK]
        for row in table.body
    ]
    return replace(table, head=head, body=body, has_spans=True)


def _table(lines: Cells, start: int, end: int, items: list[re.Match[str]], reading: Reading) -> list[Found]:
    if len(items) < 3 or share([is_terrain(item[1]) for item in items]) < 0.6:
        return []
    over = [heading(line.text).role for line in lines[max(0, start - 2) : start]]
    named = [heading(item[2]).tags & {"movement", "combat"} for item in items]
    usual = next((role for role in reversed(over) if role), "movement" if any(named) else "property")
    rows = [
        cells_of(line, [item[1], *_texts(item[2], usual, reading)])
        for line, item in zip(lines[start : end : (end - start) // len(items)], items, strict=True)
    ]
    if not any(reading.is_value(_VERB.sub("", cell.text)) for row in rows for cell in row[1:3]):
        return []
    header = cells_of(Cell("", f"above {lines[start].source}"), ["Terrain", *_HEADINGS])
    return [Found(start, end, [header, *rows])]


def find(lines: Cells, reading: Reading) -> list[Found]:
    """Each item is one line, or a name with its sentence on the line below."""
    tries = (_find(lines, first, step, reading) for first, step in ((0, 1), (0, 2), (1, 2)))
    return max(tries, key=lambda found: sum(table.placed for table in found))


def _find(lines: Cells, first: int, step: int, reading: Reading) -> list[Found]:
    found: list[Found] = []
    items: list[re.Match[str]] = []
    for at in range(first, len(lines) + step, step):
        texts = [line.text for line in lines[at : at + step]]
        whole = len(texts) == step and (step == 1 or texts[-1].endswith("."))
        item = _ITEM.fullmatch(": ".join(texts)) if whole else None
        if (
            item
            and reading.is_name(item[1])
            and len(item[1]) > 2
            and (is_terrain(item[1]) or not heading(item[1]).known)
        ):
            items.append(item)
        else:
            found += _table(lines, at - step * len(items), at, items, reading)
            items = []
    return found
