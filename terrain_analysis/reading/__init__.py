"""From a document's grids and text to Charts. Other packages import only the names here."""

from terrain_analysis.reading.chart import NoChartError, read_chart
from terrain_analysis.reading.classify.baseline import choose_clear_terrain, infer_defender_sign
from terrain_analysis.reading.classify.terrains import classify_terrains
from terrain_analysis.reading.dice import results_table
from terrain_analysis.reading.pages import open_chart
from terrain_analysis.reading.read import game_id_of, read_document
from terrain_analysis.reading.survey import FoundTable, find_tables

__all__ = [
    "FoundTable",
    "NoChartError",
    "choose_clear_terrain",
    "classify_terrains",
    "find_tables",
    "game_id_of",
    "infer_defender_sign",
    "open_chart",
    "read_chart",
    "read_document",
    "results_table",
]
