"""``ta.draft``: a chart that a designer can edit.

A draft keeps a game's rows as they were read, and lays them out as one regular grid. An edit reads only the
cell that was typed, so all that a profile said of the other cells still holds.
"""

from terrain_analysis.drafting.editing import Draft
from terrain_analysis.drafting.starting import draft

__all__ = ["Draft", "draft"]
