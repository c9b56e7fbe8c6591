"""Plots of the comparisons. Each takes Charts and returns a matplotlib Figure; docs/plots.md shows them.

Importing a submodule binds its name here only the first time. So importing every function now keeps
``ta.plot.weather`` the function, whatever is imported later.
"""

from terrain_analysis.plot.arrival import arrival
from terrain_analysis.plot.chokepoints import chokepoints
from terrain_analysis.plot.classes import classes
from terrain_analysis.plot.combat import combat
from terrain_analysis.plot.crossings import crossings
from terrain_analysis.plot.diff import diff
from terrain_analysis.plot.matrix import matrix
from terrain_analysis.plot.movement import movement
from terrain_analysis.plot.odds import odds
from terrain_analysis.plot.pace import pace
from terrain_analysis.plot.reach import hexmap, reach
from terrain_analysis.plot.spread import spread
from terrain_analysis.plot.units import units
from terrain_analysis.plot.weather import weather

__all__ = [
    "arrival",
    "chokepoints",
    "classes",
    "combat",
    "crossings",
    "diff",
    "hexmap",
    "matrix",
    "movement",
    "odds",
    "pace",
    "reach",
    "spread",
    "units",
    "weather",
]


def __dir__() -> list[str]:
    return __all__
