"""Write tables as CSV, XLSX, Markdown or Parquet, or all of them as a data package.

terrain-analysis export -o tables.xlsx                       every table, a sheet each
terrain-analysis export -o tables                            a folder of CSV files with datapackage.json
terrain-analysis export asl --table movement -o asl.csv      one table of one game
terrain-analysis export draft.xlsx --pivot -o draft.md       your own chart, as it was understood
"""

import argparse

from terrain_analysis.cli._charts import CHARTS_HELP, add_profile, open_all
from terrain_analysis.cli._output import output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("charts", nargs="*", help=f"{CHARTS_HELP} (default: the bundled games)")
    parser.add_argument(
        "-o", "--out", required=True, help="a .csv, .xlsx, .md, .parquet or .zip, or a folder"
    )
    parser.add_argument("--table", help="one table, such as movement, combat, terrains, notes or findings")
    parser.add_argument("--game", action="append", help="only this game; may be repeated")
    parser.add_argument("--pivot", action="store_true", help="terrain down, units and weather across")
    parser.add_argument("--brief", action="store_true", help="titles, few columns and round figures")
    add_profile(parser)


def run(args: argparse.Namespace) -> int:
    from terrain_analysis.output.export import export

    out = output_path(args.out, *args.charts)
    charts = open_all(args.charts, args.profile)
    export(
        charts[args.game] if args.game else charts,
        args.out,
        table=args.table,
        pivot=args.pivot,
        brief=args.brief,
    )
    print(f"Wrote {out}")
    return 0
