"""Plots of the comparisons. Each takes Charts and returns a matplotlib Figure; docs/plots.md shows them.

Importing a submodule binds its name here only the first time. So importing every function now keeps
``ta.plot.weather`` the function, whatever is imported later.
"""

from terrain_analysis.plot.combat import combat as combat
from terrain_analysis.plot.crossings import crossings as crossings
from terrain_analysis.plot.diff import diff as diff
from terrain_analysis.plot.matrix import matrix as matrix
from terrain_analysis.plot.movement import movement as movement
from terrain_analysis.plot.pace import pace as pace
from terrain_analysis.plot.reach import hexmap as hexmap
from terrain_analysis.plot.reach import reach as reach
from terrain_analysis.plot.units import units as units
from terrain_analysis.plot.weather import weather as weather
