"""A draft as Jupyter shows it."""

from html import escape
from itertools import groupby

import pandas as pd

from terrain_analysis.drafting.sheet import AXES, EFFECTS, Scope, Sheet, covering, text_of
from terrain_analysis.drafting.typed import TITLES, column_texts
from terrain_analysis.model.names import listed
from terrain_analysis.notation.writing import with_marks, write_note

_RULED = "border:1px solid #80808066;padding:3px 10px;"
_HEADING = f"{_RULED}text-align:center;background:#80808033"
_MARKED = {"inferred": ("#e69f0055", "?"), "unknown": ("#d55e0066", "!")}


def column_name(column: Scope) -> str:
    """Short, and unique in the draft: ``Mud / Foot``, ``Combat / Fire``."""
    lead = column.table.title() if column.table == "combat" or not any(column[1:]) else None
    return " / ".join(filter(None, (lead, column.weather, column.unit)))


def grid_frame(sheet: Sheet) -> pd.DataFrame:
    texts = {column_name(column): column_texts(sheet, column) for column in sheet.columns()}
    lines = [[column.get(terrain, "") for column in texts.values()] for terrain in sheet.terrains]
    return pd.DataFrame(lines, index=pd.Index(list(sheet.terrains), name="Terrain"), columns=list(texts))


def header_rows(sheet: Sheet) -> list[list[tuple[str, Scope, int, int]]]:
    """Each heading with its first column, and the columns and rows that it spans."""
    columns = sheet.columns()
    axes = [axis for axis in AXES if any(getattr(column, axis) for column in columns)]
    lines: list[list[tuple[str, Scope, int, int]]] = [[] for _ in range(1 + len(axes))]
    for table in EFFECTS:
        own = sheet.columns(table)
        levels = [axis for axis in axes if sheet.headings[table, axis] != [None]]
        tall = len(lines) - len(levels)
        lines[0].append((TITLES[table], own[0], len(own), tall))
        for line, axis in enumerate(levels, tall):
            for _, run in groupby(own, lambda column: column if axis == "unit" else column.weather):  # noqa: B023
                first, *rest = run
                lines[line].append((getattr(first, axis) or "", first, 1 + len(rest), 1))
    return lines


def chart_html(sheet: Sheet) -> str:
    header = header_rows(sheet)
    lines = [
        "".join(
            f'<th colspan="{wide}" rowspan="{tall}" style="{_HEADING}">{escape(text)}</th>'
            for text, _, wide, tall in line
        )
        for line in header
    ]
    lines[0] = f'<th rowspan="{len(header)}" style="{_HEADING}">Terrain</th>{lines[0]}'
    cells = {table: sheet.cells(table) for table in EFFECTS}
    for name, terrain in sheet.terrains.items():
        own = cells["movement"][name] | cells["combat"][name]
        label = with_marks(terrain["label"] or name, listed(terrain["marks"]))
        line = f'<th style="{_RULED}text-align:left">{escape(label)}</th>'
        for column in sheet.columns():
            rows = own.get(scope := covering(own, column) or column, [])
            tint, sign = next((_MARKED[r["status"]] for r in rows if r["status"] in _MARKED), ("none", ""))
            remark = escape(" ".join(dict.fromkeys(f["message"] for row in rows for f in row["findings"])))
            text = escape(text_of(scope, rows)) if rows else ""
            side = "left" if column.table == "combat" else "center"
            line += f'<td style="{_RULED}text-align:{side};background:{tint}"'
            line += f' title="{remark}">{text} <b>{sign}</b></td>' if sign else f">{text}</td>"
        lines.append(line)
    shown = [n for n in sheet.tables["notes"] if n["kind"] != "title"]
    keyed = [escape(write_note(note)) for note in shown]
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(sheet.facts["title"] or sheet.name)}</b>'
        '<table style="border-collapse:collapse;margin:4px 0;table-layout:auto">'
        + "".join(f'<tr style="background:none">{line}</tr>' for line in lines)
        + f"</table><small>{'<br>'.join(keyed)}</small></div>"
    )
