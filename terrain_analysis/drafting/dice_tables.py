"""Attaching a results table or a weather table to a draft."""

from terrain_analysis.drafting.sheet import Sheet
from terrain_analysis.model.dice_tables.stored import attach, detach
from terrain_analysis.model.dice_tables.table import DiceTable
from terrain_analysis.model.errors import ChartError
from terrain_analysis.notation.writing import write_note


def set_table(sheet: Sheet, kind: type[DiceTable], table: object) -> None:
    """Put it in place of the draft's tables of that kind. None only takes those off."""
    if table is not None and not isinstance(table, kind):
        raise ChartError(f"Give what ta.{kind.kind}_table returns, or None, and not {type(table).__name__}.")
    tables = sheet.tables
    # A table that stood in the chart's own file is among its side tables and notes too.
    old = {row.get("source") for row in tables["dice_tables"] if row["kind"] == kind.kind}
    gone = {cell["table"] for cell in tables["side_tables"] if cell["source"] in old}
    tables["side_tables"] = [cell for cell in tables["side_tables"] if cell["table"] not in gone]
    said = {row["text"] for row in tables["dice_tables"] if row["kind"] == kind.kind and gone}
    tables["notes"] = [note for note in tables["notes"] if write_note(note) not in said]
    detach(tables, kind.kind)
    if table is not None:
        attach(tables, table)
        # Its addresses are those of another file, and could be taken for cells of this chart.
        for row in (row for row in tables["dice_tables"] if row["kind"] == kind.kind and row.get("source")):
            row["source"] = f"{kind.kind} table › column {row['column']} › roll {row['key']}"
