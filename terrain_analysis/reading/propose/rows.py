"""What each row under the header is, and which of its blanks were merged cells."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import groupby

from terrain_analysis.model.layout import Doubt, Layout, RowLayout
from terrain_analysis.model.names import fold
from terrain_analysis.notation import Legend, roles_in
from terrain_analysis.reading.tables.shapes import look
from terrain_analysis.reading.tables.table import BLANK, Cells, Table, filled, share
from terrain_analysis.reading.tables.words import (
    LONGEST_LABEL,
    cell_is,
    heading,
    is_section,
    is_terrain,
    placement_in,
    unit_in,
    weather_in,
)

_FIGURE = re.compile(r"[^a-zA-Z]*")
_RARELY_SHORT, _RARELY_LONG = 0.3, 0.75
"""The shares of ragged rows up to which each is taken for a slip, and not for the file's habit."""


def _is_sub_row(text: str) -> bool:
    own = text.strip("-–• ")
    if cell_is(own, "kinds") or fold(own) in ("hex", "hexside"):
        return True
    return not is_terrain(own) and bool(unit_in(own) or weather_in(own))


def _heads_names(label: str, name: str) -> bool:
    """Whether a terrain word is a label over the name below it: RIVERS or Rivers over Minor River."""
    plural = label.endswith("s") and fold(label)[:-1] in fold(name).split()
    return plural or (label.isupper() and not name.isupper())


def _lone_cell_kind(row: Cells, under: str, names: int, *, heads_block: bool) -> str:
    cell = filled(row)[0]
    indented = names > 0 and cell is row[names] and not row[0].text
    if cell_is(cell.text, "grounds") and not heads_block:
        return "terrain"
    if is_section(cell.text) or not (indented or is_terrain(cell.text)):
        return "section"
    if _is_sub_row(under):
        return "parent"
    labels = cell is not row[names] or cell.column_span > 1 or _heads_names(cell.text, under)
    return "section" if labels else "terrain"


def _is_of_units(name: str) -> bool:
    """A unit's own Move, MA or Notes, among terrains that run across."""
    said = heading(name)
    return not is_terrain(name) and (bool(said.known and said.role) or roles_in(name) == ("allowance",))


def _carries_on(row: Cells, above: Cells, layout: Layout) -> bool:
    """A nameless row of words under cells of words."""
    return all(
        layout.columns[at].role in ("movement", "combat", "property")
        and cell is not above[at]
        and not (cell.text[0].isdigit() or _FIGURE.fullmatch(cell.text) or _FIGURE.fullmatch(above[at].text))
        for at, cell in enumerate(row)
        if cell.text
    )


def _kinds(table: Table, layout: Layout, sections: Collection[int]) -> list[str]:
    names, body = layout.names, table.body
    counts = Counter(cell.text for cell in filled(table.column(names)))
    again = {name for name, count in counts.items() if count > 1}
    # Units or weathers that come round under terrains that are each listed once are their exceptions.
    cases = bool(again) and next(iter(counts)) not in again and all(map(_is_sub_row, again))
    kinds: list[str] = []
    for number, row in enumerate(body):
        name, last = row[names].text, "".join(kinds[-1:])
        under = body[number + 1][names].text if number + 1 < len(body) else ""
        linked = not name[:1].isupper() and cell_is(name.lstrip("-–.… ").partition(" ")[0], "links")
        if number + table.header_rows + 1 in sections:
            kinds.append("section")
        elif last not in ("", "section") and _carries_on(row, body[number - 1], layout):
            kinds.append("continuation")
        elif len(filled(row)) == 1:
            kinds.append(_lone_cell_kind(row, under, names, heads_block=not kinds or bool(again)))
        elif (number == len(body) - 1 and cell_is(name, "sums")) or (layout.turned and _is_of_units(name)):
            kinds.append("note")
        elif last not in ("", "section") and (
            linked or (_is_sub_row(name) and (last in ("parent", "sub_row") or (cases and name in again)))
        ):
            kinds.append("sub_row")
        else:
            kinds.append("terrain")
    return kinds


def _merges_down(texts: list[str]) -> bool:
    """Many blanks in a column of words, which spells out "No effect" where it means that."""
    printed = list(filter(None, texts))
    wordy = share(not _FIGURE.fullmatch(text) for text in printed) >= 0.6
    many = len(texts) - len(printed) >= max(3, len(texts) / 6)
    return many and wordy and any(cell_is(text, "nothing") for text in printed)


def _merged_across(row: Cells, group: list[int], role: str) -> list[int]:
    """The blanks beside the only cell among columns of one role, if that is words or the first of many."""
    printed = [at for at in group if row[at].text]
    if len(printed) != 1:
        return []
    text, first = row[printed[0]].text, printed[0] == group[0]
    if role == "movement":
        spans = (first and (not _FIGURE.fullmatch(text) or len(group) > 2)) or len(text.split()) > 2
    else:
        spans = first and len(text) > 5 and not re.search(r"\d", text) and len(group) > 2
    return [at for at in group if spans and at != printed[0]]


def _spans_the_row(row: Cells, layout: Layout) -> list[int]:
    """The blanks after a row's only entry, if that sends the reader to the other terrain or to a rule."""
    first, *rest = layout.effects or [0]
    roles = roles_in(row[first].text[:LONGEST_LABEL])
    general = ("other_terrain" in roles or roles[:1] == ("see",)) and len(row[first].text.split()) > 3
    return rest if general and not filled(row[first + 1 :]) else []


def _raggedness(row: Cells, layout: Layout, legend: Legend) -> str | None:
    headed = [at for at, column in enumerate(layout.columns) if column.headings]
    if not headed or not layout.effects or len(filled(row)) < 3:
        return None
    last = headed[-1]
    if row[last].text and any(look(cell.text, legend).is_value for cell in row[last + 1 :]):
        return "more"
    short = row[last] is BLANK and layout.effects[-1] == last
    return "fewer" if short and all(row[at].text for at in layout.effects[:-1]) else None


def _slip(row: Cells, layout: Layout, fault: str | None, legend: Legend) -> Doubt | None:
    name = row[layout.names]
    fights = [at for at in layout.effects if layout.columns[at].role == "combat"]
    for at in layout.effects if fights and not row[fights[-1]].text else ():
        seen = look(row[at].text, legend)
        if at not in fights and seen.is_value and (seen.shape == "shift" or seen.says == "combat"):
            return Doubt(
                "ragged_row",
                f"{row[at].text!r} ({row[at].source}) looks like a combat entry, so the row of {name.text} "
                "may have slipped to the left. Give it one cell for each heading.",
            )
    message = (
        f"The row of {name.text} ({name.source}) has {fault} cells than the header, so its figures may "
        "stand under the wrong headings. Give it one cell for each heading."
    )
    return Doubt("ragged_row", message) if fault else None


def _section_role(text: str, layout: Layout) -> tuple[str | None, Doubt | None]:
    """The role that a label gives to the rows under it, where only units head the columns."""
    said = heading(text)
    if any(heading(each).strong for at in layout.effects for each in layout.columns[at].headings):
        return None, None
    if said.known and said.strong:
        return said.role, None
    if said.tags & {"cover", "combat"} and "movement" not in said.tags and not placement_in(text):
        message = f"The rows under {text!r} were read as combat. Give them a header of their own to be sure."
        return "combat", Doubt("guessed_column", message)
    return None, None


def row_layouts(table: Table, layout: Layout, sections: Collection[int], legend: Legend) -> list[RowLayout]:
    kinds = _kinds(table, layout, sections)
    lost = not table.has_spans
    data = [row for row, kind in zip(table.body, kinds, strict=True) if kind in ("terrain", "sub_row")]
    down = {at for at in layout.effects if lost and _merges_down([row[at].text for row in data])}
    groups = [
        (role, list(run)) for role, run in groupby(layout.effects, key=lambda at: layout.columns[at].role)
    ]
    faults = [_raggedness(row, layout, legend) if lost else None for row in table.body]
    rare = {"fewer": faults.count("fewer") <= _RARELY_SHORT * len(faults)}
    rare["more"] = faults.count("more") <= _RARELY_LONG * len(faults)
    found: list[RowLayout] = []
    role, role_doubt = None, None
    for row, kind, fault in zip(table.body, kinds, faults, strict=True):
        if kind == "section" and (said := _section_role(filled(row)[0].text, layout))[0]:
            role, role_doubt = said
        beside = [
            at
            for own, group in groups
            if lost and not down & {*group}
            for at in _merged_across(row, group, own)
        ]
        beside = _spans_the_row(row, layout) or beside if lost else []
        above = [at for at in down if not row[at].text]
        slip = _slip(row, layout, fault if fault and rare[fault] else None, legend)
        found.append(RowLayout(kind, role, tuple(beside), tuple(above), slip or role_doubt))
    return found
