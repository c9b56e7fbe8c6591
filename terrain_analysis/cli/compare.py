"""Compare games: print a table, or save it or a plot.

terrain-analysis compare --terrain woods --unit tracked                 what woods cost, in every game
terrain-analysis compare barbarossa draft.xlsx --view weather           your chart beside a published one
terrain-analysis compare --view combat --terrain city -o cities.xlsx    the whole table, in a file
terrain-analysis compare draft.xlsx --era ww2 --view classes            your chart among the library's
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

_STEP = "game label unit weather"
_MOVEMENT = ("compare_movement", f"{_STEP} cost vs_dry_clear vs_clear effects")
_WEATHER = ("compare_weather", f"{_STEP} dry_cost cost change ratio own_change effects")
_COMBAT = (
    f"{_STEP} defender_drm die_swing shift attack_multiplier defense_multiplier defense_bonus drm effects"
)
# For each plot: the function that gives its table, and the columns that a terminal has room for.
_VIEWS = {
    "movement": _MOVEMENT,
    "matrix": _MOVEMENT,
    "classes": ("class_table", ""),
    "crossings": _MOVEMENT,
    "weather": _WEATHER,
    "units": _WEATHER,
    "combat": ("compare_combat", _COMBAT),
    "pace": ("pace", f"{_STEP} cost allowance hexes km_per_day"),
}
_OPTIONS_FOR = {
    "baseline": ("movement", "matrix", "classes"),
    "allowance": ("pace",),
    "every_column": tuple(_VIEWS),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("charts", nargs="*", help=f"{CHARTS_HELP} (default: the bundled games)")
    parser.add_argument(
        "--view", choices=_VIEWS, default="movement", help="what to compare (default: movement)"
    )
    for what in ("terrain", "unit", "weather"):
        parser.add_argument(f"--{what}", action="append", help="a class or a printed name; may be repeated")
    parser.add_argument("--when", action="append", help="a condition, such as 'march order'; may be repeated")
    parser.add_argument("--baseline", choices=("dry_clear", "clear"), help="for movement, matrix or classes")
    parser.add_argument("--allowance", type=float, help="movement points, for pace")
    parser.add_argument(
        "--every-column",
        action="store_true",
        default=None,
        help="all units and weathers, not one of each class",
    )
    parser.add_argument("--library", action="store_true", help="add the library's games")
    parser.add_argument("--era", action="append", help="add the library's games of an era, such as ww2")
    parser.add_argument("--level", action="append", help="the same by level, such as operational")
    for what in ("title", "caption"):
        parser.add_argument(f"--{what}", help=f"a plot's {what}; '' for none")
    parser.add_argument("--brief", action="store_true", help="save a table with titles and few columns")
    parser.add_argument("-o", "--out", help=RESULT_HELP)
    add_profile(parser)


def run(args: argparse.Namespace) -> int:
    out = None if args.out is None else result_path(args.out, *args.charts)
    options = {what: getattr(args, what) for what in ("terrain", "unit", "weather", "when")}
    for option, views in _OPTIONS_FOR.items():
        if getattr(args, option) is not None:
            if args.view not in views:
                raise ChartError(
                    f"--{option.replace('_', '-')} is for --view {' or '.join(views)}. Leave it out."
                )
            options[option] = getattr(args, option)
    charts = _charts(args)
    is_plot = out is not None and out.suffix.lower() in (".png", ".svg", ".pdf")
    wording = {what: getattr(args, what) for what in ("title", "caption") if getattr(args, what) is not None}
    if wording and not is_plot:
        raise ChartError(f"--{next(iter(wording))} is for a plot. Name one with -o, as in -o plot.png.")
    if args.brief and (is_plot or out is None):
        raise ChartError("--brief is for a saved table. Name one with -o, as in -o table.csv.")
    if out is None:
        from terrain_analysis.cli._comparison_text import classes_text, hidden_text, table_text

        table, columns = _table(charts, args.view, options), _VIEWS[args.view][1].split()
        print(table_text(table, columns) if columns else classes_text(table))
        # The units of a combat table are attackers, which are all shown.
        asked = {what: options[what] for what in ("unit", "weather")[args.view == "combat" :]}
        if not (args.every_column or table.empty) and (said := hidden_text(charts, asked)):
            print(f"\n{said}")
    elif args.brief:
        ta.export(_table(charts, args.view, options), out, brief=True)
        print(f"Wrote {out}")
    else:
        write_result(out, lambda: _table(charts, args.view, options), args.view, charts, **options, **wording)
    return 0


def _charts(args: argparse.Namespace) -> Charts:
    if not (args.library or args.era or args.level):
        return open_all(args.charts, args.profile)
    shelf = ta.library(era=args.era, level=args.level)
    if not args.charts and args.profile is None:
        return shelf
    named = open_all(args.charts, args.profile)
    return named + shelf[[game for game in shelf if game not in named]]


def _table(charts: Charts, view: str, options: dict[str, Any]) -> pd.DataFrame:
    from terrain_analysis.plot.crossings import WATERS

    # A table has both baselines.
    asked = {option: value for option, value in options.items() if option != "baseline"}
    if view == "classes" and "baseline" in options:
        asked["value"] = f"vs_{options['baseline']}"
    if view == "crossings":
        asked["terrain"] = asked["terrain"] or WATERS
    table: pd.DataFrame = getattr(ta, _VIEWS[view][0])(charts, **asked)
    return table
