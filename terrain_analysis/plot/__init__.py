"""Plots of the comparisons. Each takes Charts and returns a matplotlib Figure; docs/plots.md shows them.

Importing a submodule binds its name here only the first time. So importing every function now keeps
``ta.plot.weather`` the function, whatever is imported later.
"""

from terrain_analysis.plot.movement import movement as movement
from terrain_analysis.plot.weather import weather as weather
