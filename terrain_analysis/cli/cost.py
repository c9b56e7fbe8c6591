"""Price one step, with a receipt."""

from argparse import ArgumentParser, Namespace

from terrain_analysis.cli._charts import GAME_HELP, add_profile, open_game


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", help=GAME_HELP)
    parser.add_argument("terrain", nargs="+", help="all that the step meets: hex, overlays, hexsides, road")
    parser.add_argument("--unit", help="a printed name or a class")
    parser.add_argument("--weather", help="a printed name or a class; dry if left out")
    parser.add_argument("--when", action="append", default=[], help="a condition that holds; may be repeated")
    parser.add_argument("--climb", type=int, default=0, help="levels gained")
    parser.add_argument("--allowance", type=float, help="turns a share such as ALL into points")
    add_profile(parser)


def run(args: Namespace) -> int:
    from terrain_analysis.rules.movement import move_cost

    options = {key: getattr(args, key) for key in ("unit", "weather", "when", "climb", "allowance")}
    print(move_cost(open_game(args.game, args.profile), args.terrain, **options))
    return 0
