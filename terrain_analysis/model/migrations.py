"""Tables of an earlier format version, brought up to today's."""

import re

import pyarrow as pa

from terrain_analysis.model.scale import derived_scale
from terrain_analysis.model.schema import SCHEMAS, Row

_WIDTHS_IN_VERSION_1 = {
    "games": 13,
    "terrains": 9,
    "units": 8,
    "weathers": 6,
    "conditions": 7,
    "movement": 16,
    "combat": 16,
    "rules": 10,
    "cells": 9,
    "properties": 5,
    "notes": 5,
    "side_tables": 6,
    "findings": 10,
}
_LOWER_LIMIT = re.compile(
    r"\b(?:below|less than|min(?:imum)?|at least)\b\D*?((?<=\s)\.\d.*|\d.*)", re.IGNORECASE
)
_MIXED_NUMBER = re.compile(r"(?:(\d*[.,]\d+|\d+)(?![\d/]))?\s*(?:(\d+)/([1-9]\d*))?")
_VULGAR = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3"})


def from_version_1(name: str, table: pa.Table) -> pa.Table:
    """Version 1 has fewer columns, and keeps a floor and "per level" as words in ``detail``."""
    rows = table.to_pylist()
    if name == "games":
        return pa.Table.from_pylist([row | derived_scale(row) for row in rows], SCHEMAS[name])
    if name in ("movement", "combat"):
        rows = [row | _typed_detail(row) for row in rows]
    for field in SCHEMAS[name]:
        if field.name not in table.column_names and _is_new(name, field.name):
            default = False if pa.types.is_boolean(field.type) else None
            values = [row.get(field.name, default) for row in rows]
            table = table.append_column(field, pa.array(values, field.type))
    return table


def is_in_version(name: str, version: int) -> bool:
    """Whether folders of that version have the table at all."""
    return version > 1 or name in _WIDTHS_IN_VERSION_1


def _is_new(name: str, column: str) -> bool:
    """New columns go at the end of a table. If an older one is missing, the file is damaged."""
    return column in SCHEMAS[name].names[_WIDTHS_IN_VERSION_1[name] :]


def _typed_detail(row: Row) -> Row:
    detail = row["detail"] or ""
    limit = _LOWER_LIMIT.search(detail.translate(_VULGAR))
    is_reduction = row["kind"] == "extra" and (row["value"] or 0) < 0
    floor = None
    if limit and is_reduction and (number := _MIXED_NUMBER.match(limit[1])):
        whole, above, below = number.groups()
        floor = float((whole or "0").replace(",", ".")) + int(above or 0) / int(below or 1)
    return {"floor": floor, "per_level": "per level" in detail and row["kind"] != "text"}
