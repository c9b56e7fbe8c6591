"""What typing and pasting in the grid do to a draft. Column 0 has the names; a row past the end is new."""

import csv
import io
import re
from collections.abc import Sequence

from terrain_analysis.drafting.editing import Draft, sheet_of, typed_in
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.names import fold

_MARKED_NAME = re.compile(r"(.*?\S)\s*(\([a-z](?:, ?[a-z])*\)|[*†‡]+)")


def filled(draft: Draft, text: str, rows: Sequence[int], columns: Sequence[int]) -> Draft:
    """One text in all the cells from a first to a last row and column. Only a name by itself is a name."""
    sheet = sheet_of(draft)
    names = list(sheet.terrains)[rows[0] : rows[1] + 1]
    if columns[1] == 0 and rows[0] == rows[1]:
        if names and not text:
            raise ChartError(f"A terrain needs a name. To take {names[0]} out, press Remove under the grid.")
        name, marks = _name_and_marks(text)
        draft = draft.rename_terrain(names[0], name) if names and name != names[0] else draft
        draft = draft if names else draft.add_terrain(name)
        return draft.set_terrain(name, marks=marks) if marks else draft
    if not names:
        raise ChartError("Give the new terrain a name first, in the first column.")
    scopes = sheet.columns()[max(columns[0], 1) - 1 : columns[1]]
    return typed_in(draft, [(name, scope, text) for name in names for scope in scopes])


def pasted(draft: Draft, text: str, row: int, column: int) -> Draft:
    """A block from a spreadsheet. One that begins with names goes to the rows of those names, or new ones."""
    block = [line or [""] for line in csv.reader(io.StringIO(text, newline=""), delimiter="\t")]
    scopes = sheet_of(draft).columns()[max(column, 1) - 1 :]
    if column == 0:
        block = [line for line in block if any(map(str.strip, line))]
        draft, names = _named(draft, [line.pop(0) for line in block])
    else:
        names = list(sheet_of(draft).terrains)[row:]
    if any(cell.strip() for at, line in enumerate(block) for cell in line[len(scopes) * (at < len(names)) :]):
        raise ChartError(
            f"Nothing was pasted: the block has {len(block)} by {max(map(len, block))} cells, and from here "
            f"there is room for {len(names)} by {len(scopes)}. Add the terrains or columns first."
        )
    lines = zip(names, block, strict=False)
    return typed_in(
        draft, [(name, *cell) for name, line in lines for cell in zip(scopes, line, strict=False)]
    )


def _named(draft: Draft, words: list[str]) -> tuple[Draft, list[str]]:
    if any(fold(word) in ("", "terrain") for word in words):
        raise ChartError(
            "Nothing was pasted: each line must begin with a terrain's name. Leave the headings out, "
            "or read the whole chart with the importer and start from that."
        )
    names = []
    for word, marks in map(_name_and_marks, words):
        known = {fold(name): name for name in sheet_of(draft).terrains}
        draft = draft if fold(word) in known else draft.add_terrain(word)
        names.append(known.get(fold(word)) or list(sheet_of(draft).terrains)[-1])
        draft = draft.set_terrain(names[-1], marks=marks) if marks else draft
    return draft, names


def _name_and_marks(text: str) -> tuple[str, str]:
    """Woods and (a), for "Woods (a)"."""
    found = _MARKED_NAME.fullmatch(name := " ".join(text.split()))
    return (found[1], found[2]) if found else (name, "")
