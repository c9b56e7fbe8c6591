"""``ta.lookup``: the rest of a chart, by its words."""

import pandas as pd

from terrain_analysis.analysis.selection import frame, terrains_meant
from terrain_analysis.model.charts import Charts, as_charts, load, rows
from terrain_analysis.model.errors import no_such
from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import TERRAIN_CLASSES, Row

_COLUMNS: dict[str, type] = dict.fromkeys(("game", "table", "row", "column", "value", "source"), str)
_PROPERTIES = "properties"
_ALSO_PRINTED = {"line of sight": ("los", "blocking", "obstructed"), "burning": ("kindle", "burn")}


def lookup(
    charts: Charts | str, topic: str | None = None, *, row: str | None = None, column: str | None = None
) -> pd.DataFrame:
    """Look something up in the side tables, or in the terrains' properties.

    ``topic`` is words from a side table's title ("2nd Disorder", "stacking") or a property's heading
    ("LOS"). ``row`` is words from a row's label, or a terrain; ``column`` is words from a column's.
    """
    charts = load()[charts] if isinstance(charts, str) else as_charts(charts)
    found = rows(charts, "side_tables") + [
        entry | {"table": _PROPERTIES, "row": entry["terrain"], "column": entry["property"]}
        for entry in rows(charts, _PROPERTIES)
    ]
    found = [
        entry | {"topic": entry["column" if entry["table"] == _PROPERTIES else "table"]} for entry in found
    ]
    if topic is not None:
        found = _narrow(found, "topic", topic)
    if row is not None:
        is_class = row in TERRAIN_CLASSES and all(entry["table"] == _PROPERTIES for entry in found)
        meant = terrains_meant(charts, row) if is_class else None
        found = [e for e in found if (e["game"], e["row"]) in meant] if meant else _narrow(found, "row", row)
    if column is not None:
        found = _narrow(found, "column", column)
    return frame(found, _COLUMNS)


def _narrow(entries: list[Row], key: str, asked: str) -> list[Row]:
    """In each game, the entries labelled just so, or else those whose label has all the words."""
    wanted = [fold(str(asked)), *_ALSO_PRINTED.get(fold(str(asked)), ())]
    exact = {entry["game"] for entry in entries if fold(entry[key] or "") in wanted}

    def matches(entry: Row) -> bool:
        label = fold(entry[key] or "")
        if entry["game"] in exact:
            return label in wanted
        return any(all(_has(label, word) for word in words.split()) for words in wanted)

    if found := [entry for entry in entries if matches(entry)]:
        return found
    raise no_such(key, asked, [entry[key] for entry in entries if entry[key]])


def _has(label: str, word: str) -> bool:
    # Six letters are enough of a stem: "fortification" finds "Fortifiable".
    return any(
        printed == word if len(word) < 4 else printed.startswith(word[:6]) for printed in label.split()
    )
