"""Look for slips in a chart, and exit with 1 if there are errors.

terrain-analysis check kursk.xlsx
terrain-analysis check kursk.xlsx --allowance foot=4 --allowance Mech=10 --strict
"""

import argparse
import warnings

from terrain_analysis.cli._charts import CHARTS_HELP, add_profile, open_all
from terrain_analysis.model.errors import ChartError, ChartWarning

_MOST_CELLS = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("charts", nargs="+", help=CHARTS_HELP)
    parser.add_argument(
        "--allowance",
        action="append",
        default=[],
        metavar="[UNIT=]POINTS",
        help="the movement allowance of all units, or of one; may be repeated",
    )
    parser.add_argument("--strict", action="store_true", help="exit with 1 on warnings too")
    parser.add_argument("--library", action="store_true", help="compare with the whole library of games")
    add_profile(parser)


def run(args: argparse.Namespace) -> int:
    from terrain_analysis.analysis.check import check, tally
    from terrain_analysis.model.library import library

    allowance = _allowance(args.allowance)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ChartWarning)  # The findings name the same cells.
        charts = open_all(args.charts, args.profile)
    findings = check(charts, allowance=allowance, against=library() if args.library else None)
    for game in charts:
        own = findings[findings["game"] == game]
        for row in own.fillna("").to_dict("records"):
            print(f"{game}: {row['severity']} [{row['code']}] {row['message']}")
            if cells := row["source"] and row["source"].split("; "):
                more = len(cells) - _MOST_CELLS
                print(f"    at {'; '.join(cells[:_MOST_CELLS])}{f'; and {more} more' if more > 0 else ''}")
        print(f"{game}: {tally(own)}")
    return int(findings["severity"].isin(["error", "warning"] if args.strict else ["error"]).any())


def _allowance(words: list[str]) -> float | dict[str, float]:
    found = {}
    for word in words:
        unit, _, points = word.rpartition("=")
        try:
            found[unit] = float(points)
        except ValueError:
            raise ChartError(f"--allowance takes points, as in 6 or foot=4, not {word!r}.") from None
    if "" in found and len(found) > 1:
        raise ChartError("Give --allowance either once for all units, or once for each unit.")
    return found.get("", found)
