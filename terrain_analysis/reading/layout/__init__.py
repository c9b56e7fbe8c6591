"""Grids to tables: finds the chart, its headers and its rows, and hands the cells to the notation."""

from terrain_analysis.reading.layout.reader import read_chart

__all__ = ["read_chart"]
