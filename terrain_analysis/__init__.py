"""Read, compare and design the Terrain Effects Charts of board wargames.

The names in ``__all__`` are the public surface. The sub-packages, apart from ``plot`` and ``widgets``,
are internal. Names load on first use, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

_HOMES = {
    "ChartError": "model.errors",
    "ChartWarning": "model.errors",
    "Charts": "model.charts",
    "load": "model.charts",
    "read": "reading.read",
    "Move": "rules.receipt",
    "Defense": "rules.receipt",
    "move_cost": "rules.movement",
    "defense": "rules.combat",
    "lookup": "analysis.lookup",
    "pace": "analysis.pace",
    "compare_movement": "analysis.movement",
    "compare_combat": "analysis.combat",
    "compare_weather": "analysis.weather",
    "check": "analysis.check",
    "diff": "analysis.diff",
    "similar": "analysis.similar",
    "Draft": "analysis.draft",
    "draft": "analysis.draft",
    "HexMap": "maps.hexmap",
    "reach": "maps.reach",
    "route": "maps.route",
    "Route": "maps.route",
    "compare_reach": "maps.reach",
    "export": "output.export",
    "player_aid": "output.player_aid",
    "report": "output.report",
}
_PACKAGES = ("plot", "widgets")
__all__ = [*_HOMES, *_PACKAGES]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _PACKAGES:
            return import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(__all__)
