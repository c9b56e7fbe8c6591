"""One game's chart as it was printed, tinted by each cell's role and by how sure its reading is."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby

from terrain_analysis.model.charts import Charts, cached, rows
from terrain_analysis.model.names import fold
from terrain_analysis.model.records import grouped
from terrain_analysis.model.schema import STATUSES, Row

ROLE_TINTS = {
    **dict.fromkeys(("title", "header", "section"), "#80808040"),
    "terrain": "#8080801a",
    "movement": "#0072b21f",
    "combat": "#cc79a72b",
    "property": "#009e731c",
}
STATUS_TINTS = {"corrected": "#56b4e966", "inferred": "#e69f0066", "unknown": "#d55e0080"}
STATUS_SIGNS = {"corrected": "✎", "inferred": "?", "unknown": "!"}
KEY = {
    **{role: role for role in ("movement", "combat", "property")},
    "corrected": "corrected by the profile",
    "inferred": "a best guess",
    "unknown": "not read",
}
PROSE = ("title", "section", "note")
"""Roles whose text runs on over the empty cells to its right."""
_WORDY = 40

# The tints are translucent, so that one stylesheet serves light and dark pages.
PRINTED_CSS = (
    """
.ta-printed table { border-collapse: collapse; table-layout: auto; width: 100%; margin: 0 0 8px;
  font-size: 12px; line-height: 1.35; color: inherit }
.ta-printed td { border: 1px solid #80808055; padding: 3px 6px; text-align: center; vertical-align: middle;
  white-space: pre-line; min-width: 3.5em }
.ta-printed :is(.title, .header, .section, .terrain) { font-weight: 600 }
.ta-printed :is(.title, .section, .terrain, .note, .side_table) { text-align: left }
.ta-printed .marked { outline: 2px solid var(--jp-brand-color1, #0072b2); outline-offset: -2px }
.ta-printed .wordy { min-width: 14em }
.ta-printed p { margin: 3px 0; font-size: 12px; line-height: 1.35 }
.ta-printed .key span { display: inline-block; margin: 0 6px 2px 0; padding: 1px 8px; border-radius: 3px }
"""
    + "".join(f".ta-printed .{k} {{ background: {v} }}\n" for k, v in (ROLE_TINTS | STATUS_TINTS).items())
    + "".join(
        f'.ta-printed .{status}::after {{ content: "{sign}"; font-weight: 700; margin-left: .5em }}\n'
        for status, sign in STATUS_SIGNS.items()
    )
)


@dataclass(frozen=True)
class Box:
    """A cell in its place on the page, once the empty rows and columns are closed up."""

    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    text: str = ""
    role: str = "blank"
    source: str = ""
    status: str | None = None
    """That of its least sure reading. None where no effect was read from it."""
    remark: str = ""
    """What the findings say of it."""


def grids(game: Charts) -> list[list[Box]]:
    """Each of the game's grids in reading order, with a box over every place in it."""

    def build() -> list[list[Box]]:
        statuses: dict[str, str] = {}
        effects = rows(game, "movement") + rows(game, "combat")
        for effect in sorted(effects, key=lambda effect: STATUSES.index(effect["status"])):
            statuses[effect["source"]] = effect["status"]
        remarks: dict[str, dict[str, None]] = defaultdict(dict)
        for finding in rows(game, "findings"):
            remarks[finding["source"]][finding["message"]] = None
        shown = [cell for cell in rows(game, "cells") if cell["text"] or cell["source"] in statuses]
        for cell in _slipped_headings(shown, effects):
            cell["column"] -= 1
            statuses[cell["source"]] = "corrected"
            remarks[cell["source"]][
                "It is printed one column further right than the cells that it heads."
            ] = None
        return [
            _filled_in(
                [
                    replace(box, status=statuses.get(box.source), remark=" ".join(remarks[box.source]))
                    for box in _closed_up(list(cells))
                ]
            )
            for _, cells in groupby(shown, lambda cell: cell["grid"])
        ]

    return cached(game, grids, build)


def _slipped_headings(cells: list[Row], effects: list[Row]) -> list[Row]:
    """The end of a header row that has slipped right, so that its last heading stands over nothing."""
    headings = {
        effect["source"]: {fold(effect[key] or "") for key in ("unit", "weather")} for effect in effects
    }
    found = []
    for grid in grouped(cells, lambda cell: cell["grid"]).values():
        at = {(cell["row"], cell["column"]): cell for cell in grid}
        columns = grouped((cell for cell in grid if cell["source"] in headings), lambda cell: cell["column"])
        edge = max(cell["column"] for cell in grid)
        last = [cell for cell in grid if cell["column"] == edge]
        if len(last) != 1 or last[0]["role"] != "header":
            continue
        run, row = last, last[0]["row"]
        while before := at.get((row, run[0]["column"] - 1)):
            run = [before, *run]
        # The reader has taken the first of them for the heading of the column to its left.
        left = columns.get(run[0]["column"] - 1, [])
        if any(fold(run[0]["text"]) in headings[cell["source"]] for cell in left):
            found += run
    return found


def _closed_up(cells: list[Row]) -> list[Box]:
    starts = {axis: sorted({cell[axis] for cell in cells}) for axis in ("row", "column")}

    def place(cell: Row, axis: str) -> tuple[int, int]:
        first = bisect_left(starts[axis], cell[axis])
        return first, bisect_left(starts[axis], cell[axis] + cell[f"{axis}_span"]) - first

    boxes = []
    for cell in cells:
        (row, height), (column, width) = place(cell, "row"), place(cell, "column")
        boxes.append(Box(row, column, height, width, cell["text"] or "", cell["role"], cell["source"]))
    return boxes


def _filled_in(boxes: list[Box]) -> list[Box]:
    height, width = size(boxes)
    starts = {(box.row, box.column): box for box in boxes}
    taken = {
        (box.row + down, box.column + across)
        for box in boxes
        for down in range(box.row_span)
        for across in range(box.column_span)
    }
    headers = {box.row for box in boxes if box.role == "header"}
    page: list[Box] = []
    for row in range(height):
        for column in range(width):
            last = page[-1] if page else Box(-1, -1)
            if (row, column) in starts:
                page.append(starts[row, column])
            elif (row, column) in taken:
                continue
            elif last.role in PROSE and (last.row, last.row_span, last.column + last.column_span) == (
                row,
                1,
                column,
            ):
                page[-1] = replace(last, column_span=last.column_span + 1)
            else:
                page.append(Box(row, column, role="header" if row in headers else "blank"))
    return page


def size(boxes: list[Box]) -> tuple[int, int]:
    """A grid's rows and columns."""
    return max(b.row + b.row_span for b in boxes), max(b.column + b.column_span for b in boxes)


def loose_notes(game: Charts) -> list[str]:
    """The legend and footnotes that were printed outside the grids."""
    inside = {box.source for boxes in grids(game) for box in boxes}
    outside = (note for note in rows(game, "notes") if note["source"] not in inside)
    return [": ".join(filter(None, (note["key"], note["text"]))) for note in outside]


def printed_html(game: Charts, *, marked: Collection[str] = (), clickable: bool = False) -> str:
    """The whole chart, to be styled by ``PRINTED_CSS``. ``marked`` holds the sources of cells to outline.

    With ``clickable``, each cell that has a reading or a finding carries its source as ``data-key``.
    """
    tables = "".join(_table(boxes, marked, clickable) for boxes in grids(game))
    return _wrapped(tables + "".join(f"<p>{escape(note)}</p>" for note in loose_notes(game)))


def excerpt_html(game: Charts, marked: Collection[str]) -> str:
    """Only the rows with the marked cells, under their headings. Empty if the chart has none of them."""
    tables = "".join(
        _table(_excerpt(boxes, wanted), marked, False)
        for boxes in grids(game)
        if (wanted := {box.row for box in boxes if box.source in marked})
    )
    return tables and _wrapped(tables)


def key_html(game: Charts) -> str:
    """What the tints in this chart mean."""
    used = {kind for boxes in grids(game) for box in boxes for kind in (box.role, box.status)}
    spans = "".join(f'<span class="{kind}">{words}</span>' for kind, words in KEY.items() if kind in used)
    return _wrapped(f'<p class="key">{spans}</p>')


def _excerpt(boxes: list[Box], wanted: set[int]) -> list[Box]:
    def rows_with(*roles: str) -> set[int]:
        return {box.row for box in boxes if box.role in roles and box.text}

    headers, labels, named = rows_with("header"), rows_with("section", "title"), rows_with("terrain")
    kept = set(wanted)
    for row in wanted:
        # A sub-row has no name of its own, and a block's weather may stand in a label over it.
        for above in (named, labels):
            kept.add(max((other for other in above if other <= row), default=row))
        header = max((other for other in headers if other <= row), default=-1)
        while header in headers:
            kept.add(header)
            header -= 1
    order = sorted(kept)
    cut = []
    for box in boxes:
        first, end = bisect_left(order, box.row), bisect_left(order, box.row + box.row_span)
        if end > first:
            cut.append(replace(box, row=first, row_span=end - first))
    return sorted(cut, key=lambda box: (box.row, box.column))


def _table(boxes: list[Box], marked: Collection[str], clickable: bool) -> str:
    lines = [""] * size(boxes)[0]
    for box in boxes:
        looks = {"marked": box.source and box.source in marked, "wordy": len(box.text) > _WORDY}
        attributes = {
            "class": " ".join(filter(None, (box.role, box.status, *filter(looks.get, looks)))),
            "rowspan": box.row_span > 1 and box.row_span,
            "colspan": box.column_span > 1 and box.column_span,
            "title": ". ".join(filter(None, (box.source, box.remark))),
        }
        if clickable and (box.status or box.remark):
            attributes |= {"data-key": box.source, "tabindex": "0"}
        said = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items() if value)
        lines[box.row] += f"<td{said}>{escape(box.text)}</td>"
    first, end = _head(boxes)
    parts = (("", lines[:first]), ("head", lines[first:end]), ("", lines[end:]))
    bodies = (
        f'<tbody class="{name}"><tr>{"</tr><tr>".join(part)}</tr></tbody>' for name, part in parts if part
    )
    return f"<table>{''.join(bodies)}</table>"


def _head(boxes: list[Box]) -> tuple[int, int]:
    """The rows that may stay in view as the grid scrolls. None where it has several blocks of headings."""
    headers = {box.row + down for box in boxes if box.role == "header" for down in range(box.row_span)}
    first, end = min(headers, default=0), max(headers, default=-1) + 1
    cuts_a_cell = any(box.row < edge < box.row + box.row_span for box in boxes for edge in (first, end))
    return (0, 0) if cuts_a_cell or len(headers) < end - first else (first, end)


def _wrapped(html: str) -> str:
    return f'<div class="ta-printed tex2jax_ignore mathjax_ignore">{html}</div>'
