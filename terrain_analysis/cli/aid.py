"""Write a chart as a one-page player aid: PDF, PNG or XLSX.

terrain-analysis aid kursk.xlsx                    writes kursk-aid.pdf
terrain-analysis aid asl -o asl.png --paper Letter
"""

import argparse

from terrain_analysis.cli._charts import GAME_HELP, add_profile, open_game
from terrain_analysis.cli._output import default_name, output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", help=GAME_HELP)
    parser.add_argument("-o", "--out", help="a .pdf, .png or .xlsx (default: GAME-aid.pdf in this folder)")
    parser.add_argument("--paper", default="A4", help="A4 (default) or Letter")
    add_profile(parser)


def run(args: argparse.Namespace) -> int:
    from terrain_analysis.output.player_aid import player_aid

    game = open_game(args.game, args.profile)
    out = output_path(args.out or default_name(game, "aid.pdf"), args.game)
    player_aid(game, out, paper=args.paper)
    print(f"Wrote {out}")
    return 0
