"""Bring back the games that a save dropped from a folder, or replaced.

terrain-analysis restore my-charts                  what the latest such save displaced
terrain-analysis restore my-charts kursk --back 2   one game, as it was two versions ago
terrain-analysis restore my-charts --list           what there is to bring back
"""

import argparse

from terrain_analysis.model.files import as_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", help="a folder of saved charts")
    parser.add_argument("games", nargs="*", help="the ids to bring back")
    parser.add_argument("--back", type=int, default=1, help="how many versions to go back (default: 1)")
    parser.add_argument("--list", action="store_true", help="list the kept games, and change nothing")


def run(args: argparse.Namespace) -> int:
    from terrain_analysis.model.history import earlier_games, restore

    if args.list:
        kept = earlier_games(as_path(args.folder, "my-charts"))
        lines = [f"{back}: {', '.join(charts)}" for back, charts in enumerate(kept, 1)]
        print("\n".join(lines) or f"{args.folder} has nothing to restore.")
    else:
        restored = restore(args.folder, args.games or None, back=args.back)
        print(f"Restored {', '.join(restored)} in {args.folder}")
    return 0
