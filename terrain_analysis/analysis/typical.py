"""``ta.typical``: what games charge for a class of terrain, with each game counted once."""

from collections.abc import Iterable
from math import inf

import numpy as np
import pandas as pd

from terrain_analysis.analysis.classes import class_table, plainest
from terrain_analysis.analysis.odds import compare_odds
from terrain_analysis.analysis.selection import checked_flag, frame
from terrain_analysis.analysis.titles import is_yardstick, titles
from terrain_analysis.model import schema
from terrain_analysis.model.charts import Charts, Games, as_charts, rows
from terrain_analysis.model.errors import no_such
from terrain_analysis.model.records import grouped, records
from terrain_analysis.model.schema import Row
from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.naming import Names, words
from terrain_analysis.rules.odds import Ratio

CLASSES = {
    "terrain_class": schema.TERRAIN_CLASSES,
    "unit_class": schema.UNIT_CLASSES,
    "weather_class": schema.WEATHER_CLASSES,
}
GROUPS = {"era": schema.ERAS, "level": schema.LEVELS, "medium": schema.MEDIA}
_SUMMARY: dict[str, type] = {
    "games": int,
    **dict.fromkeys(("median", "low", "high", "prohibited", "whole_allowance"), float),
    **dict.fromkeys(("priced", "inferred", "no_figure"), int),
    "yardstick": float,
}
_EACH_GAME: dict[str, type] = {
    **dict.fromkeys((*CLASSES, "game", "title", *GROUPS, "terrain", "unit", "weather", "answer"), str),
    **dict.fromkeys(("cost", "vs_dry_clear", "vs_clear"), float),
    "status": str,
}
_MOTOR_AGE = ("ww2", "modern", "science_fiction", "several")
_HORSE_AGE = (*schema.ERAS[: schema.ERAS.index("ww2")], "fantasy", "several")
# A chart with one column for all units says nothing of tanks if it is about 1757.
_ERAS_WITH = {"tracked": _MOTOR_AGE, "wheeled": _MOTOR_AGE, "horse": _HORSE_AGE}


def typical(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    by: str | None = None,
    each_game: bool = False,
) -> pd.DataFrame:
    """A row for each terrain, unit and weather class, and with ``by`` for each era, level or medium.

    ``games`` answer for the row, and ``prohibited`` and ``whole_allowance`` are shares of them. The others
    are ``priced``: ``median``, ``low`` and ``high`` are the quartiles of their ``vs_dry_clear``. The
    ``yardstick`` is never counted. ``each_game`` gives the figures behind the rows instead.
    """
    keys = row_keys(by)
    found = game_figures(as_charts(charts), terrain, unit, weather, when)
    if checked_flag("each_game", each_game):
        return frame(found, _EACH_GAME)
    yardsticks = {class_key(row): row["vs_dry_clear"] for row in found if is_yardstick(row)}
    summaries = [
        {key: own[0][key] for key in keys} | summary(own) | {"yardstick": yardsticks.get(class_key(own[0]))}
        for own in in_rows((row for row in found if not is_yardstick(row)), keys).values()
    ]
    return frame(summaries, dict.fromkeys(keys, str) | _SUMMARY)


def game_figures(charts: Charts, terrain: Names, unit: Names, weather: Names, when: Names) -> list[Row]:
    """One row of ``compare_movement`` for each game and class, with the game's facts and its ``answer``."""
    asked = words(unit, "unit")
    table = class_table(
        charts, terrain=terrain, unit=asked or schema.UNIT_CLASSES, weather=weather, when=when, tidy=True
    )
    facts, named = {game["game"]: game for game in rows(charts, "games")}, titles(charts)
    found: dict[tuple[str, ...], Row] = {}
    for row in records(table):
        game = facts[row["game"]]
        if row["unit"] or _has_such_units(game, row["unit_class"], bool(asked)):
            more = {"title": named[row["game"]], "answer": _answer(row)} | {key: game[key] for key in GROUPS}
            found.setdefault((row["game"], *class_key(row)), row | more)
    return list(found.values())


def odds_figures(
    charts: Charts, terrain: Names, unit: Names, weather: Names, when: Names, ratio: Ratio
) -> list[Row]:
    """The same of ``compare_odds``, for the ordinary attacker. "prohibited" is also where no odds will do."""
    table = compare_odds(charts, terrain=terrain, unit=unit, weather=weather, when=when, ratio=ratio)
    facts, named, found = {game["game"]: game for game in rows(charts, "games")}, titles(charts), []
    compared = [row for row in records(table) if terrain or row["terrain_class"] != "other"]
    for (game, _), own in grouped(compared, lambda row: (row["game"], row["terrain_class"])).items():
        own = [row for row in own if row["strength_needed"] is not None] or own
        name = plainest(game_of(charts[game]), [row["terrain"] for row in own], any_will_do=True)
        by_weather = grouped((row for row in own if row["terrain"] == name), lambda row: row["weather_class"])
        for columns in by_weather.values():
            row = min(columns, key=_is_special_attacker)
            answer = {None: "no_figure", inf: "prohibited"}.get(row["strength_needed"], "priced")
            more = {"unit_class": None, "title": named[game], "answer": answer}
            found.append(row | more | {key: facts[game][key] for key in GROUPS})
    return found


def _is_special_attacker(row: Row) -> bool:
    return bool(row["unit"]) and unit_classes(row["unit"]) not in (("foot",), CATCH_ALL)


def _has_such_units(game: Row, unit_class: str, asked: bool) -> bool:
    """Whether a chart's figures for all units may stand for this class."""
    if unit_class == "foot":
        return True
    return game["era"] in _ERAS_WITH.get(unit_class, ()) if game["era"] else asked


def _answer(row: Row) -> str:
    if row["outcome"] == "prohibited":
        return "prohibited"
    if row["vs_dry_clear"] is not None:
        return "priced"
    takes_allowance = row["outcome"] == "allowed" and row["cost"] is None and row["allowance_share"]
    return "whole_allowance" if takes_allowance else "no_figure"


def class_key(row: Row) -> tuple[str, ...]:
    return tuple(row[key] for key in CLASSES)


def row_keys(by: object) -> list[str]:
    if by is None:
        return list(CLASSES)
    if not isinstance(by, str) or by not in GROUPS:
        raise no_such("by", by, GROUPS)
    return [*CLASSES, by]


def in_rows(found: Iterable[Row], keys: list[str]) -> dict[tuple[str, ...], list[Row]]:
    """Grouped by these columns, in the order of their classes. Games without an era come last."""
    orders = [(*(CLASSES | GROUPS)[key], None) for key in keys]
    groups = grouped(found, lambda row: tuple(row[key] for key in keys))
    ranks = {key: [order.index(part) for order, part in zip(orders, key, strict=True)] for key in groups}
    return {key: groups[key] for key in sorted(groups, key=ranks.__getitem__)}


def summary(own: list[Row], value: str = "vs_dry_clear") -> Row:
    answered = [row for row in own if row["answer"] != "no_figure"]
    priced = [row[value] for row in answered if row["answer"] == "priced"]
    low, median, high = np.quantile(priced, [0.25, 0.5, 0.75]).tolist() if priced else (None, None, None)
    shares = {
        answer: sum(row["answer"] == answer for row in answered) / len(answered) if answered else None
        for answer in ("prohibited", "whole_allowance")
    }
    return shares | {
        "games": len(answered),
        "median": median,
        "low": low,
        "high": high,
        "priced": len(priced),
        "inferred": sum(row["status"] == "inferred" for row in answered),
        "no_figure": len(own) - len(answered),
    }
