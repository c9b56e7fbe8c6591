"""Compare games: print a table, or save it or a plot.

terrain-analysis compare --terrain woods --unit tracked                 what woods cost, in every game
terrain-analysis compare barbarossa draft.xlsx --view weather           your chart beside a published one
terrain-analysis compare --view combat --terrain city -o cities.xlsx    the whole table, in a file
terrain-analysis compare --view matrix -o overview.png                  a plot: .png, .svg or .pdf
"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, Any

import terrain_analysis as ta
from terrain_analysis.cli._charts import CHARTS_HELP, add_profile, open_all
from terrain_analysis.cli._output import RESULT_HELP, result_path, write_result
from terrain_analysis.model.errors import ChartError

if TYPE_CHECKING:
    import pandas as pd

    from terrain_analysis.model.charts import Charts

_STEP = "game label unit weather_class"
_MOVEMENT = ("compare_movement", f"{_STEP} cost vs_dry_clear vs_clear effects")
_WEATHER = ("compare_weather", f"{_STEP} dry_cost cost change ratio effects")
_COMBAT = f"{_STEP} defender_drm die_swing shift attack_multiplier defense_multiplier defense_bonus effects"
# For each plot: the function that gives its table, and the columns that a terminal has room for.
_VIEWS = {
    "movement": _MOVEMENT,
    "matrix": _MOVEMENT,
    "crossings": _MOVEMENT,
    "weather": _WEATHER,
    "units": _WEATHER,
    "combat": ("compare_combat", _COMBAT),
    "pace": ("pace", f"{_STEP} cost allowance hexes km_per_day"),
}
_OPTIONS_FOR = {"baseline": ("movement", "matrix"), "allowance": ("pace",)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("charts", nargs="*", help=f"{CHARTS_HELP} (default: the bundled games)")
    parser.add_argument(
        "--view", choices=_VIEWS, default="movement", help="what to compare (default: movement)"
    )
    for what in ("terrain", "unit", "weather"):
        parser.add_argument(f"--{what}", action="append", help="a class or a printed name; may be repeated")
    parser.add_argument("--when", action="append", help="a condition, such as 'march order'; may be repeated")
    parser.add_argument("--baseline", choices=("dry_clear", "clear"), help="for a movement or matrix plot")
    parser.add_argument("--allowance", type=float, help="movement points, for pace")
    parser.add_argument("-o", "--out", help=RESULT_HELP)
    add_profile(parser)


def run(args: argparse.Namespace) -> int:
    out = None if args.out is None else result_path(args.out, *args.charts)
    options = {what: getattr(args, what) for what in ("terrain", "unit", "weather", "when")}
    for option, views in _OPTIONS_FOR.items():
        if getattr(args, option) is not None:
            if args.view not in views:
                raise ChartError(f"--{option} is for --view {' or '.join(views)}. Leave it out.")
            options[option] = getattr(args, option)
    charts = open_all(args.charts, args.profile)
    if out is None:
        from terrain_analysis.cli._comparison_text import table_text

        print(table_text(_table(charts, args.view, options), _VIEWS[args.view][1].split()))
    else:
        write_result(out, lambda: _table(charts, args.view, options), args.view, charts, **options)
    return 0


def _table(charts: Charts, view: str, options: dict[str, Any]) -> pd.DataFrame:
    from terrain_analysis.plot.crossings import WATERS

    # A table has both baselines.
    asked = {option: value for option, value in options.items() if option != "baseline"}
    if view == "crossings":
        asked["terrain"] = asked["terrain"] or WATERS
    table: pd.DataFrame = getattr(ta, _VIEWS[view][0])(charts, **asked)
    return table
