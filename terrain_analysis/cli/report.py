"""Write one HTML page with a chart, its findings and its place among other games.

terrain-analysis report kursk.xlsx                 writes kursk-report.html
terrain-analysis report kursk.xlsx -o review.html
"""

import argparse

from terrain_analysis.cli._charts import GAME_HELP, add_profile, open_game
from terrain_analysis.cli._output import default_name, output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", help=GAME_HELP)
    parser.add_argument("-o", "--out", help="an .html file (default: GAME-report.html in this folder)")
    parser.add_argument("--library", action="store_true", help="compare with the whole library of games")
    add_profile(parser)


def run(args: argparse.Namespace) -> int:
    from terrain_analysis.model.library import library
    from terrain_analysis.output.report import report

    game = open_game(args.game, args.profile)
    out = output_path(args.out or default_name(game, "report.html"), args.game)
    report(game, out, against=library() if args.library else None)
    print(f"Wrote {out}")
    return 0
