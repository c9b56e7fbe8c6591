"""Gives a chart's terrains, units and weathers their classes, so that it compares with others."""

from terrain_analysis.model.schema import Tables
from terrain_analysis.reading.classify.baseline import choose_clear_terrain, infer_defender_sign
from terrain_analysis.reading.classify.terrains import classify_terrains
from terrain_analysis.reading.classify.units import classify_units
from terrain_analysis.reading.classify.weathers import classify_weathers


def classify(tables: Tables) -> None:
    """Fill in classes, placements, representatives, the clear terrain and the defender's sign, in place."""
    classify_terrains(tables)
    classify_units(tables)
    classify_weathers(tables)
    choose_clear_terrain(tables)
    infer_defender_sign(tables)
