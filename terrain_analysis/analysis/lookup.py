"""``ta.lookup``: the rest of a chart, by its words."""

import pandas as pd

from terrain_analysis.analysis.selection import frame, games, terrains_meant
from terrain_analysis.model.charts import Charts, Games, as_charts, rows
from terrain_analysis.model.errors import no_such
from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import TERRAIN_CLASSES, UNIT_CLASSES, Row
from terrain_analysis.model.vocabulary import unit_classes
from terrain_analysis.rules.naming import terrains_printed

_COLUMNS: dict[str, type] = dict.fromkeys(("game", "table", "row", "column", "value", "source"), str)
_PROPERTIES = "properties"
_UNHEADED = "Description"
_ALSO_PRINTED = {
    "line of sight": ("los", "blocking", "obstructed"),
    "los": ("line of sight", "blocking", "obstructed"),
    "burning": ("kindle", "burn"),
}


def lookup(
    charts: Games, topic: str | None = None, *, row: str | None = None, column: str | None = None
) -> pd.DataFrame:
    """Look something up in the side tables, or in the terrains' properties.

    ``topic`` is words from a side table's title ("2nd Disorder", "stacking") or a property's heading
    ("LOS"). ``row`` is words from a row's label, or a terrain; ``column`` is words from a column's.
    Either may be a class of unit.
    """
    charts = as_charts(charts)
    found = rows(charts, "side_tables") + [
        entry | {"table": _PROPERTIES, "row": entry["terrain"], "column": entry["property"]}
        for entry in rows(charts, _PROPERTIES)
    ]
    found = [entry | {"topic": _topic(entry)} for entry in found]
    if topic is not None:
        found = _narrow(found, "topic", topic)
    if row is not None:
        found = _of_terrain(charts, found, row) or _narrow(found, "row", row)
    if column is not None:
        found = _narrow(found, "column", column)
    return frame(found, _COLUMNS)


def _topic(entry: Row) -> str:
    """Words that stand in a terrain's name, such as "soft cover", have no heading but themselves."""
    if entry["table"] != _PROPERTIES:
        return str(entry["table"])
    return str(entry["value" if entry["column"] == _UNHEADED else "column"])


def _of_terrain(charts: Charts, entries: list[Row], word: str) -> list[Row]:
    """The properties of the terrains that a word means, by class, by name or by a corrected name."""
    if not isinstance(word, str) or any(entry["table"] != _PROPERTIES for entry in entries):
        return []
    if word in TERRAIN_CLASSES:
        meant = terrains_meant(charts, word)
    else:
        meant = {(game.id, name) for game in games(charts) for name in terrains_printed(game, word)}
    return [entry for entry in entries if (entry["game"], entry["row"]) in meant]


def _narrow(entries: list[Row], key: str, asked: str) -> list[Row]:
    """In each game, the entries labelled just so, or else those whose label has all the words."""
    wanted = [fold(str(asked)), *_ALSO_PRINTED.get(fold(str(asked)), ())]
    exact = {entry["game"] for entry in entries if fold(entry[key] or "") in wanted}

    def matches(entry: Row) -> bool:
        label = fold(entry[key] or "")
        if entry["game"] in exact:
            return label in wanted
        if key != "topic" and wanted[0] in UNIT_CLASSES and wanted[0] in unit_classes(entry[key] or ""):
            return True
        return any(all(_has(label, word) for word in words.split()) for words in wanted)

    if found := [entry for entry in entries if matches(entry)]:
        return found
    raise no_such(key, asked, [entry[key] for entry in entries if entry[key]])


def _has(label: str, word: str) -> bool:
    # Six letters are enough of a stem: "fortification" finds "Fortifiable".
    return any(
        printed == word if len(word) < 4 else printed.startswith(word[:6]) for printed in label.split()
    )
