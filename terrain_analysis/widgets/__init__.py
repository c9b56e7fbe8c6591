"""Controls for Jupyter and for the app. They ask the calculator, and do no game arithmetic."""

# Imported at once, so that each name is the function and not the module that it comes from.
from terrain_analysis.widgets.app import app
from terrain_analysis.widgets.calculator import calculator
from terrain_analysis.widgets.explorer import explorer
from terrain_analysis.widgets.importer import importer
from terrain_analysis.widgets.map import map
from terrain_analysis.widgets.printed import printed
from terrain_analysis.widgets.workbench import workbench

__all__ = [
    "app",
    "calculator",
    "explorer",
    "importer",
    "map",
    "printed",
    "workbench",
]


def __dir__() -> list[str]:
    return __all__
