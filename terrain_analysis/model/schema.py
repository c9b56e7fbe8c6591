"""The tables, declared once. docs/tables.md explains each column."""

from typing import Any

import pyarrow as pa

FORMAT_VERSION = 2

Row = dict[str, Any]
Tables = dict[str, list[Row]]
"""Tables under construction, by name. A column that a row leaves out is null, or false."""

MOVEMENT_KINDS = (
    *("cost", "extra", "multiplier", "allowance", "prohibited"),
    *("other_terrain", "same_as", "not_applicable", "text", "unknown"),
)
COMBAT_KINDS = (
    *("drm", "shift", "defense_multiplier", "attack_multiplier", "defense_bonus", "none", "prohibited"),
    *("other_terrain", "same_as", "not_applicable", "text", "unknown"),
)
STATUSES = ("read", "corrected", "inferred", "unknown")
TERRAIN_CLASSES = (
    *("clear", "crops", "brush", "woods", "forest", "rough", "hills", "mountain", "marsh", "desert"),
    *("town", "city", "stream", "river", "major_river", "water", "slope", "wall"),
    *("road", "track", "rail", "crossing", "fortification", "other"),
)
PLACEMENTS = ("hex", "overlay", "hexside", "route", "action")
UNIT_CLASSES = ("foot", "horse", "artillery", "wheeled", "tracked", "leader", "air", "naval", "other")
WEATHER_CLASSES = ("dry", "mud", "frost", "snow", "other")
ERAS = (
    *("ancient", "medieval", "pike_and_shot", "horse_and_musket", "rifle_and_rail", "ww1", "ww2", "modern"),
    *("science_fiction", "fantasy", "several"),
)
LEVELS = ("tactical", "grand_tactical", "operational", "strategic")
MEDIA = ("board", "digital", "model")
COMBAT_SYSTEMS = ("odds", "differential", "fire", "other")
SEVERITIES = ("note", "warning", "error")

_TYPES = {"": pa.string(), "float": pa.float64(), "int": pa.int32(), "bool": pa.bool_()}


def _schema(columns: str) -> pa.Schema:
    """Every table starts with ``game``. A column is text unless it is written ``name:type``."""
    fields = (column.partition(":") for column in ["game", *columns.split()])
    return pa.schema([(name, _TYPES[kind]) for name, _, kind in fields])


_EFFECTS = _schema(
    "terrain unit weather condition primary:bool kind value:float marks target "
    "applies_to excepting detail status raw source floor:float per_level:bool"
)
SCHEMAS: dict[str, pa.Schema] = {
    "games": _schema(
        "title edition publisher die defender_sign hex_size hex_meters:float turn_length turn_hours:float "
        "clear_terrain assumptions file era level medium credit coverage combat_system"
    ),
    "terrains": _schema("terrain label terrain_class placement aliases marks section source"),
    "units": _schema(
        "unit name unit_class representative:bool falls_back_to allowance:float points from_note:bool aliases"
    ),
    "weathers": _schema(
        "weather name weather_class representative:bool falls_back_to from_note:bool aliases"
    ),
    "conditions": _schema("condition default:bool group implies aliases meaning from_note:bool"),
    "movement": _EFFECTS,
    "combat": _EFFECTS,
    "rules": _schema(
        "table test action value:float target per_level:bool assumed:bool text cites sentence note_text"
    ),
    "cells": _schema("grid:int row:int column:int row_span:int column_span:int text role source"),
    "properties": _schema("terrain property value source"),
    "notes": _schema("kind key text source"),
    "sentences": _schema("key terrain sentence status reading state source"),
    "side_tables": _schema("table row column value source"),
    "dice_tables": _schema("kind number:int part column:int key text source"),
    "findings": _schema("code severity table terrain unit weather message raw source"),
}


def empty_tables() -> Tables:
    return {name: [] for name in SCHEMAS}


def to_arrow(name: str, game: str, rows: list[Row]) -> pa.Table:
    """One game's rows as an Arrow table."""
    schema = SCHEMAS[name]
    columns: list[list[Any]] = [[game] * len(rows)]
    for column, kind in zip(schema.names[1:], schema.types[1:], strict=True):
        values = [row.get(column) for row in rows]
        columns.append([bool(value) for value in values] if pa.types.is_boolean(kind) else values)
    return pa.Table.from_arrays(columns, schema=schema)
