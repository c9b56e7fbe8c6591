"""Show the cells that differ between two charts, and what that does to costs and combat.

terrain-analysis diff kursk-1.xlsx kursk-2.xlsx
terrain-analysis diff barbarossa house-rules.tsv --profile barbarossa -o changes.png
"""

import argparse
from typing import Any

from terrain_analysis.cli._charts import GAME_HELP, add_profile, open_game
from terrain_analysis.cli._output import RESULT_HELP, result_path, write_result
from terrain_analysis.model.files import as_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", help=GAME_HELP)
    parser.add_argument("new", help="likewise")
    parser.add_argument("-o", "--out", help=f"also write {RESULT_HELP}")
    add_profile(parser)


def run(args: argparse.Namespace) -> int:
    from terrain_analysis.analysis.diff import diff

    words = (args.old, args.new)
    out = args.out and result_path(args.out, *words)
    # Where only one of the two is a file, the profile is for that one.
    files = [word for word in words if as_path(word, "chart.csv").is_file()] or words
    old, new = (open_game(word, args.profile if word in files else None) for word in words)
    changes = diff(old, new)
    for row in changes.astype(object).fillna("").to_dict("records"):
        print(_line(row))
    if changes.empty:
        print("No differences.")
    if out:
        write_result(out, lambda: changes, "diff", old, new)
    return 0


def _line(row: dict[Any, Any]) -> str:
    def both(old: str, new: str) -> str:
        return " -> ".join(dict.fromkeys(filter(None, (old, new))))

    place = ", ".join(filter(None, (row[name] for name in ("terrain", "unit", "weather", "detail"))))
    cell = "" if row["change"] == "knock_on" else both(row["old"], row["new"])
    result = both(row["old_result"], row["new_result"])
    doubt = "unsure" if row["status"] == "inferred" else ""
    effect = ", ".join(filter(None, (row["effect"], doubt)))
    said = "  ".join(filter(None, (cell, result and f"[in play: {result}]", effect)))
    return f"{row['change'].replace('_', '-'):<8}  {row['table']:<8}  {place and place + ':  '}{said}"
