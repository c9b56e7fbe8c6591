"""``ta.similar``: the games that a chart is most like, on what they share."""

import math
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

import pandas as pd

from terrain_analysis.analysis.combat import compare_combat
from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.analysis.selection import frame
from terrain_analysis.analysis.titles import is_yardstick
from terrain_analysis.model.charts import Charts, Games, as_charts, cached, one_game, rows
from terrain_analysis.model.errors import no_such
from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.names import fold
from terrain_analysis.model.records import records
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import terrains_called

_WIDEST = 2.0
"""The most that one figure counts for, in doublings: four times the cost, or open against closed."""
_FEWEST_TERRAINS, _LEAST_SHARE, _MOST_NAMED = 3, 1 / 4, 3
_THIN = "Too little is shared to rank it with the others."
_BY_NAME_ONLY = ("other", "slope", "fortification", "crossing")
"""Classes whose members have little in common: a cliff and a gentle rise, a pillbox and a minefield."""
_BY_GAME: dict[str, type] = {
    "game": str,
    "distance": float,
    "shared_terrains": int,
    "shared_share": float,
    "shared_figures": int,
    "combat_agreement": float,
    "differs_most": str,
    "note": str,
}
_BY_TERRAIN: dict[str, type] = {
    **dict.fromkeys(("game", "terrain", "other_terrain", "terrain_class"), str),
    "distance": float,
    "shared_figures": int,
    **dict.fromkeys(("unit", "weather", "here", "there"), str),
}


@dataclass(frozen=True)
class _Figures:
    game: Game
    steps: dict[str, dict[tuple[str, str], Row]]
    """By terrain, then by unit class and weather class."""
    cover: dict[str, bool]
    """Whether the terrain helps a defender in dry weather, where the chart says."""


def similar(charts: Games, game: Charts | str, *, by: str = "game") -> pd.DataFrame:
    """The other games of ``charts``, the nearest to ``game`` first. ``game`` is an id in them, or one game.

    Costs are taken as multiples of dry clear ground. ``distance`` is their mean difference in doublings: 0 is
    the same, and 1 is twice or half. It counts only the terrains, units and weathers that both charts have,
    and the ``shared_`` columns say how much that is. ``by="terrain"`` gives a row for each shared terrain,
    those that differ most first, with the unit and weather in which they are furthest apart.
    """
    charts = as_charts(charts)
    chart = charts[game] if isinstance(game, str) else one_game(game)
    if by not in ("game", "terrain"):
        raise no_such("choice of by=", by, ("game", "terrain"))
    own, ranked = _figures(chart), []
    for name in without_models(charts):
        if name not in chart or charts[name] != chart:
            other = _figures(charts[name])
            terrains = _terrain_rows(own, other)
            ranked.append((_game_row(own, other, terrains), terrains))
    best = max((row["shared_figures"] for row, _ in ranked), default=0)
    for row, terrains in ranked:
        # Any two charts agree on a handful of figures, so a thin match must not outrank a broad one.
        thin = row["shared_terrains"] < _FEWEST_TERRAINS or row["shared_figures"] < best * _LEAST_SHARE
        row["note"] = (_THIN if thin else None) if terrains else "No movement cost is shared."
    ranked.sort(key=lambda entry: (entry[0]["note"] is not None, not entry[1], entry[0]["distance"] or 0))
    if by == "terrain":
        return frame([row for _, terrains in ranked for row in terrains], _BY_TERRAIN)
    return frame([row for row, _ in ranked], _BY_GAME)


def without_models(charts: Charts) -> Charts:
    """A yardstick from history stands beside the games, and is never counted as one."""

    def build() -> Charts:
        games = [row["game"] for row in rows(charts, "games") if not is_yardstick(row)]
        return charts if len(games) == len(charts) else charts[games]

    return cached(charts, without_models, build)


def _figures(chart: Charts) -> _Figures:
    def build() -> _Figures:
        steps: dict[str, dict[tuple[str, str], Row]] = defaultdict(dict)
        for row in records(compare_movement(chart)):
            if row["outcome"] != "unknown" and "other" not in (row["unit_class"], row["weather_class"]):
                steps[row["terrain"]][row["unit_class"], row["weather_class"]] = row
        cover: dict[str, bool] = {}
        for row in records(compare_combat(chart, weather="dry")):
            if row["outcome"] == "allowed" and row["defender_drm"] is not None:
                helps = max(row["defender_drm"], -row["shift"], row["defense_bonus"]) > 0
                helps |= row["attack_multiplier"] < row["defense_multiplier"]
                cover[row["terrain"]] = helps or cover.get(row["terrain"], False)
        return _Figures(game_of(chart), dict(steps), cover)

    return cached(chart, similar, build)


def _pairs(own: Game, other: Game) -> list[tuple[str, str]]:
    """Terrains of one name; and of each class that has no such pair, the plainest in each game."""
    names = {fold(other.label(name)): name for name in other.terrains}
    pairs = [
        (name, partner)
        for name, row in own.terrains.items()
        if (partner := names.get(fold(own.label(name))))
        and other.terrains[partner]["terrain_class"] == row["terrain_class"]
        and row["placement"] != "action"
        and row["terrain_class"] != "crossing"  # What it costs hangs on the road and the river.
    ]
    done = {*_BY_NAME_ONLY, *(own.terrains[name]["terrain_class"] for name, _ in pairs)}
    for kind in dict.fromkeys(row["terrain_class"] for row in own.terrains.values()):
        if kind not in done and (partner := _plainest(other, kind)) and (name := _plainest(own, kind)):
            pairs.append((name, partner))
    return pairs


def _plainest(game: Game, kind: str) -> str | None:
    """The first of the class that always costs the same, and is not priced as something else."""
    names = [
        n for n in (*terrains_called(game, kind), *game.terrains) if game.terrains[n]["terrain_class"] == kind
    ]

    def hedged(name: str) -> bool:
        return any(
            r["primary"] and (r["condition"] or r["kind"] == "same_as") for r in game.rows("movement", name)
        )

    return min(names, key=hedged, default=None)


def _is_ranked(row: Row) -> bool:
    """Points say nothing where the unit has no cost for clear ground to measure them by."""
    return row["outcome"] == "prohibited" or (row["vs_dry_clear"], row["allowance_share"]) != (None, None)


def _gap(here: Row, there: Row) -> float | None:
    """None where points meet a share of the allowance, which cannot be ranked."""
    if not (_is_ranked(here) and _is_ranked(there)):
        return None
    if "prohibited" in (here["outcome"], there["outcome"]):
        return 0.0 if here["outcome"] == there["outcome"] else _WIDEST
    for name in ("vs_dry_clear", "allowance_share"):
        one, other = here[name], there[name]
        if one is not None and other is not None:
            return min(abs(math.log2(one / other)), _WIDEST) if one and other else _WIDEST * (one != other)
    return None


def _short(ratio: float) -> str:
    return figure(ratio if exact(ratio).denominator <= 4 else round(ratio, 2))


def _said(row: Row) -> str:
    if row["outcome"] == "prohibited":
        return "prohibited"
    ratio, doubt = row["vs_dry_clear"], "?" if row["status"] == "inferred" else ""
    return (f"{figure(row['allowance_share'])} allowance" if ratio is None else f"×{_short(ratio)}") + doubt


def _terrain_rows(own: _Figures, other: _Figures) -> list[Row]:
    found = []
    for name, partner in _pairs(own.game, other.game):
        gaps = {}
        for key, here in own.steps.get(name, {}).items():
            there = other.steps.get(partner, {}).get(key)
            # Dry clear ground is the yardstick, so it is the same in every game.
            yardstick = name == own.game.facts["clear_terrain"] and key[1] == "dry"
            if there and not yardstick and (gap := _gap(here, there)) is not None:
                # One column may answer for several classes, and counts once.
                gaps[here["unit"], there["unit"], key[1]] = gap, here, there
        if gaps:
            _, here, there = max(gaps.values(), key=lambda entry: entry[0])
            found.append(
                {
                    **{key: here[key] for key in ("terrain", "terrain_class", "unit", "weather")},
                    **{"game": other.game.id, "other_terrain": partner, "shared_figures": len(gaps)},
                    **{"here": _said(here), "there": _said(there)},
                    "distance": fmean(gap for gap, _, _ in gaps.values()),
                }
            )
    return sorted(found, key=lambda row: -row["distance"])


def _game_row(own: _Figures, other: _Figures, terrains: list[Row]) -> Row:
    pairs = _pairs(own.game, other.game)
    agreed = [own.cover[a] == other.cover[b] for a, b in pairs if a in own.cover and b in other.cover]
    # A terrain is shared if it was compared, or is the yardstick of those that were.
    shared = {row["terrain"] for row in terrains} | {own.game.facts["clear_terrain"]} if terrains else set()
    shared.discard(None)
    apart = [
        f"{own.game.label(row['terrain'])} ({row['here']} against {row['there']}"
        + "".join(f" {word} {row[key]}" for word, key in (("for", "unit"), ("in", "weather")) if row[key])
        + ")"
        for row in terrains[:_MOST_NAMED]
        if row["distance"]
    ]
    return {
        "game": other.game.id,
        "distance": fmean(row["distance"] for row in terrains) if terrains else None,
        "shared_terrains": len(shared),
        "shared_share": len(shared) / len(own.game.terrains),
        "shared_figures": sum(row["shared_figures"] for row in terrains),
        "combat_agreement": fmean(agreed) if agreed else None,
        "differs_most": "; ".join(apart) or None,
    }
