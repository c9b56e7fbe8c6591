"""The cells as the file gave them, and the forms that retype, add and take out cells."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as w

from terrain_analysis.formats.document import Cell, Document, Text
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.profile_edits import with_added
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing.pages import quoted_html
from terrain_analysis.widgets.importing.steps import Step, pieces

Apply = Callable[[Profile, str], None]
_MOST_ROWS = 400
_ACTIONS = {
    "Insert": {"insert_row": "Row above", "insert_column": "Column left", "insert_cell": "Cell left"},
    "Delete": {"delete_row": "This row", "delete_column": "This column", "delete_cell": "This cell"},
}
_START = "Click a cell to retype it, or to insert or delete there. Your file is not changed."


def document_html(document: Document) -> str:
    def cell(piece: Cell | Text) -> str:
        spans = (
            f' rowspan="{piece.row_span}" colspan="{piece.column_span}"' if isinstance(piece, Cell) else ""
        )
        key = escape(piece.source)
        return f'<td data-key="{key}" title="{key}" tabindex="0"{spans}>{escape(piece.text)}</td>'

    tables, left = [], _MOST_ROWS
    for block in document.blocks:
        if left <= 0:
            break
        if isinstance(block, Text):
            tables.append(f'<table class="line"><tr>{cell(block)}</tr></table>')
            left -= 1
            continue
        width, lines = max(map(len, block.rows), default=1), []
        for row in block.rows[:left]:
            cells = "".join(cell(each) for each in row if not each.covered)
            # A title or a footnote would make the first column as wide as itself.
            lines.append(cells.replace('colspan="1"', f'colspan="{width}"') if len(row) == 1 else cells)
        tables.append(f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>")
        left -= len(block.rows)
    more = kit.hint(f"Only the first {_MOST_ROWS} rows are shown.") if left < 0 else ""
    return f'<div class="ta-printed ta-raw">{"".join(tables)}</div>{more}'


def grid_forms(frame: kit.Frame, step: Step, source: str, apply: Apply) -> list[Any]:
    piece = _piece(step, source)
    if piece is None:
        return [w.HTML(kit.hint(_START))]
    forms = [w.HTML(quoted_html(source, piece.text or "(blank)")), text_form(frame, step, source, apply)]
    for verb, actions in _ACTIONS.items():
        buttons = [
            kit.button(frame, label, partial(_edit, step, piece, apply, action)).add_class("ta-small")
            for action, label in actions.items()
            if isinstance(piece, Cell) or action.endswith("row")
        ]
        title = w.HTML(f"<h4>{verb}</h4>", layout={"flex": "1 1 100%"})
        forms.append(kit.form(title, *buttons))
    return forms


def text_form(frame: kit.Frame, step: Step, source: str, apply: Apply) -> Any:
    """None where the address is that of a part of a cell."""
    if (piece := _piece(step, source)) is None:
        return None
    several_lines = "\n" in piece.text
    box = kit.labelled((w.Textarea if several_lines else w.Text)(piece.text, description="Printed text"))
    done = kit.button(frame, "Retype", lambda: _edit(step, piece, apply, "set", text=box.value.strip()))
    kit.on_enter(box, done)
    return kit.form(box, done)


def _piece(step: Step, source: str) -> Cell | Text | None:
    return next((piece for piece in pieces(step.document) if piece.source == source), None)


def _edit(step: Step, piece: Cell | Text, apply: Apply, action: str, **text: str) -> None:
    edit = {"cell": piece.source, "was": piece.text, "action": action, **text}
    unchanged = text.get("text") == piece.text and not piece.doubt
    apply(step.profile if unchanged else with_added(step.profile, "edits", edit), "Edited the grid.")
