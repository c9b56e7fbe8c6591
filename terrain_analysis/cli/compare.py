"""Compare games: print a table, or save it or a plot.

terrain-analysis compare --terrain woods --unit tracked                 what woods cost, in every game
terrain-analysis compare barbarossa draft.xlsx --view weather           your chart beside a published one
terrain-analysis compare --view combat --terrain city -o cities.xlsx    the whole table, in a file
terrain-analysis compare --view matrix -o overview.png                  a plot: .png, .svg or .pdf
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

import terrain_analysis as ta
from terrain_analysis.cli._charts import CHARTS_HELP, add_profile, open_all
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
_PICTURES, _TABLES = (".png", ".svg", ".pdf"), (".csv", ".xlsx", ".md", ".markdown", ".parquet")
_OPTIONS_FOR = {"baseline": ("movement", "matrix"), "allowance": ("pace",)}
_PRINT_DPI = 200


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
    parser.add_argument(
        "-o", "--out", help="a plot (.png, .svg, .pdf) or a table (.csv, .xlsx, .md, .parquet)"
    )
    add_profile(parser)


def run(args: argparse.Namespace) -> int:
    out = None if args.out is None else _checked_out(args)
    options = {what: getattr(args, what) for what in ("terrain", "unit", "weather", "when")}
    for option, views in _OPTIONS_FOR.items():
        if getattr(args, option) is not None:
            if args.view not in views:
                raise ChartError(f"--{option} is for --view {' or '.join(views)}. Leave it out.")
            options[option] = getattr(args, option)
    charts = open_all(args.charts, args.profile)
    if out is None:
        print(_text(_table(charts, args.view, options), _VIEWS[args.view][1].split()))
        return 0
    if out.suffix.lower() in _PICTURES:
        _save_plot(charts, args.view, options, out)
    else:
        from terrain_analysis.output.export import export

        export(_table(charts, args.view, options), out)
    print(f"Wrote {out}")
    return 0


def _checked_out(args: argparse.Namespace) -> Path:
    out = Path(args.out).expanduser()
    if out.suffix.lower() not in (*_PICTURES, *_TABLES):
        raise ChartError(f"Cannot write {out}. End its name in one of {', '.join((*_PICTURES, *_TABLES))}.")
    sources = (Path(word).expanduser() for word in args.charts)
    if out.is_file() and any(source.exists() and source.samefile(out) for source in sources):
        raise ChartError(f"{out} is the chart itself, and would be lost. Save under another name.")
    return out


def _save_plot(charts: Charts, view: str, options: dict[str, Any], out: Path) -> None:
    from terrain_analysis import plot
    from terrain_analysis.output.files import write_files
    from terrain_analysis.plot.render import picture, render

    figure = render(getattr(plot, view), charts, **options)
    write_files({out: picture(figure, out.suffix.lower()[1:], dpi=_PRINT_DPI)})


def _table(charts: Charts, view: str, options: dict[str, Any]) -> pd.DataFrame:
    from terrain_analysis.plot.crossings import WATERS

    # A table has both baselines.
    asked = {option: value for option, value in options.items() if option != "baseline"}
    if view == "crossings":
        asked["terrain"] = asked["terrain"] or WATERS
    table: pd.DataFrame = getattr(ta, _VIEWS[view][0])(charts, **asked)
    return table


def _text(table: pd.DataFrame, columns: list[str]) -> str:
    from terrain_analysis.output.flat import plain
    from terrain_analysis.plot.choice import records

    if table.empty:
        return "No rows: none of these games has that terrain, unit and weather together."
    rows = records(table)
    # One printed column may answer for several classes, and is shown once.
    body = list(
        dict.fromkeys(
            tuple(" ".join(str(plain(_cell(row, name))).split()) for name in columns) for row in rows
        )
    )
    heads = [{"label": "terrain", "weather_class": "weather"}.get(name, name) for name in columns]
    filled = [column for column in zip(heads, *body, strict=True) if any(column[1:])]
    padded = [[text.ljust(max(map(len, column))) for text in column] for column in filled]
    lines = ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]
    if any(row["status"] == "inferred" for row in rows):
        lines += ["", "? marks a best guess. Save the table with -o to read why."]
    return "\n".join(lines)


def _cell(row: dict[str, Any], name: str) -> str:
    """A figure, or in the column of the answer the reason why there is none."""
    from terrain_analysis.model.figures import figure
    from terrain_analysis.plot.marks import ALL, no_cost, refusal

    value = row[name]
    text = (
        "" if value is None else value if isinstance(value, str) else f"{value:.2f}".rstrip("0").rstrip(".")
    )
    if name == "dry_cost":
        row = (
            row
            | {key: row[f"dry_{key}"] for key in ("outcome", "cost", "allowance_share")}
            | {"status": None}
        )
    if name in ("cost", "dry_cost"):
        mark = no_cost(row)
        text = figure(value) if mark is None else mark.text if mark.meaning == ALL.meaning else mark.meaning
    elif name == "defender_drm":
        mark = refusal(row)
        text = mark.meaning if mark else text or "sign not known"
    else:
        return text
    return f"{text}?" if row["status"] == "inferred" else text
