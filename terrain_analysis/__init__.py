"""Read, compare and design the Terrain Effects Charts of board wargames.

The names below are the public surface. The sub-packages, apart from ``plot`` and ``widgets``,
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
    "restore": "model.history",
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
    "Draft": "drafting",
    "draft": "drafting",
    "HexMap": "maps.hexmap",
    "reach": "maps.reach",
    "route": "maps.route",
    "Route": "maps.route",
    "compare_reach": "maps.reach",
    "export": "output.export",
    "player_aid": "output.player_aid",
    "report": "output.report",
    "all_games": "model.working_folder",
    "class_table": "analysis.classes",
    "library": "model.library",
    "typical": "analysis.typical",
    "results_table": "reading.dice",
    "weather_table": "reading.dice",
    "ResultsTable": "model.dice_tables.results",
    "WeatherTable": "model.dice_tables.weather",
    "odds": "rules.odds",
    "Odds": "rules.odds",
    "compare_odds": "analysis.odds",
    "arrival": "maps.arrival",
    "chokepoints": "maps.chokepoints",
}
_PACKAGES = ("plot", "widgets")

if TYPE_CHECKING:
    # For editors and type checkers, which do not run __getattr__.
    from terrain_analysis import plot as plot
    from terrain_analysis import widgets as widgets
    from terrain_analysis.analysis.check import check as check
    from terrain_analysis.analysis.classes import class_table as class_table
    from terrain_analysis.analysis.combat import compare_combat as compare_combat
    from terrain_analysis.analysis.diff import diff as diff
    from terrain_analysis.analysis.lookup import lookup as lookup
    from terrain_analysis.analysis.movement import compare_movement as compare_movement
    from terrain_analysis.analysis.odds import compare_odds as compare_odds
    from terrain_analysis.analysis.pace import pace as pace
    from terrain_analysis.analysis.similar import similar as similar
    from terrain_analysis.analysis.typical import typical as typical
    from terrain_analysis.analysis.weather import compare_weather as compare_weather
    from terrain_analysis.drafting import Draft as Draft
    from terrain_analysis.drafting import draft as draft
    from terrain_analysis.maps.arrival import arrival as arrival
    from terrain_analysis.maps.chokepoints import chokepoints as chokepoints
    from terrain_analysis.maps.hexmap import HexMap as HexMap
    from terrain_analysis.maps.reach import compare_reach as compare_reach
    from terrain_analysis.maps.reach import reach as reach
    from terrain_analysis.maps.route import Route as Route
    from terrain_analysis.maps.route import route as route
    from terrain_analysis.model.charts import Charts as Charts
    from terrain_analysis.model.charts import load as load
    from terrain_analysis.model.dice_tables.results import ResultsTable as ResultsTable
    from terrain_analysis.model.dice_tables.weather import WeatherTable as WeatherTable
    from terrain_analysis.model.errors import ChartError as ChartError
    from terrain_analysis.model.errors import ChartWarning as ChartWarning
    from terrain_analysis.model.history import restore as restore
    from terrain_analysis.model.library import library as library
    from terrain_analysis.model.working_folder import all_games as all_games
    from terrain_analysis.output.export import export as export
    from terrain_analysis.output.player_aid import player_aid as player_aid
    from terrain_analysis.output.report import report as report
    from terrain_analysis.reading.dice import results_table as results_table
    from terrain_analysis.reading.dice import weather_table as weather_table
    from terrain_analysis.reading.read import read as read
    from terrain_analysis.rules.combat import defense as defense
    from terrain_analysis.rules.movement import move_cost as move_cost
    from terrain_analysis.rules.odds import Odds as Odds
    from terrain_analysis.rules.odds import odds as odds
    from terrain_analysis.rules.receipt import Defense as Defense
    from terrain_analysis.rules.receipt import Move as Move
else:
    __all__ = [*_HOMES, *_PACKAGES]

    def __getattr__(name: str) -> object:
        if name in _PACKAGES:
            return import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(__all__)
