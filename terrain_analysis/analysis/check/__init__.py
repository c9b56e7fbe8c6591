"""``ta.check``: what a developer would query in a chart. docs/checks.md lists the codes."""

from collections.abc import Mapping
from fractions import Fraction

import pandas as pd

from terrain_analysis.analysis.check import chances, costs, gaps, holes, marks, peers, twins
from terrain_analysis.analysis.check.finding import Finding
from terrain_analysis.analysis.selection import checked_words, frame
from terrain_analysis.analysis.similar import without_models
from terrain_analysis.model.charts import Charts, Games, as_charts, bundled_charts, cached
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.schema import SEVERITIES, Row
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.movement import checked_allowance

_COLUMNS: dict[str, type] = dict.fromkeys(
    ("game", "code", "severity", "terrain", "unit", "weather", "message", "source"), str
)


def check(
    charts: Games,
    *,
    allowance: float | Fraction | Mapping[str, float | Fraction] | None = None,
    against: Games | None = None,
) -> pd.DataFrame:
    """A row for each finding, the gravest of each game first.

    An ``error`` leaves a player without an answer, a ``warning`` is probably not meant, and a ``note`` is
    worth a look. ``source`` has the addresses of the cells, joined by "; ". ``allowance`` is the movement
    allowance of all units, or of each by name or class; it outranks the profile's. ``against`` holds the
    games that say what is usual, such as ``ta.library(era="ww2")``; by default, those of ``ta.load()``.
    """
    charts = as_charts(charts)
    asked = allowance if isinstance(allowance, Mapping) else {} if allowance is None else {None: allowance}
    checked_words(charts, "unit", [word for word in asked if word is not None])
    allowances = {word: checked_allowance(points) for word, points in asked.items()}
    published = without_models(bundled_charts() if against is None else as_charts(against))
    found = []
    for name in charts:
        game = game_of(charts[name])
        others = [game_of(published[other]) for other in published if other != name]
        findings = [
            *_findings(charts[name]),
            *peers.far_costs(game, others),
            *peers.far_modifiers(game, others),
            *costs.over_allowance(game, allowances),
        ]
        findings.sort(key=lambda finding: -SEVERITIES.index(finding.severity))
        found += [_row(name, finding) for finding in findings]
    return frame(found, _COLUMNS)


def tally(findings: pd.DataFrame) -> str:
    """``1 error, 0 warnings, 2 notes``."""
    return ", ".join(counted((findings["severity"] == word).sum(), word) for word in reversed(SEVERITIES))


def _findings(chart: Charts) -> list[Finding]:
    def build() -> list[Finding]:
        game = game_of(chart)
        unused = list(marks.unused(chart))
        told = [finding.sources for finding in unused]
        return [
            *gaps.unreadable(game),
            *gaps.stray_words(game),
            *gaps.no_cost(game),
            *holes.holes(chart),
            *holes.empty_columns(chart),
            *costs.dear_roads(game),
            *costs.cheaper_than_clear(game),
            *costs.helpful_weather(game),
            *twins.twins(chart),
            *chances.table_faults(chart),
            *chances.odd_chances(chart),
            *marks.undefined(chart),
            *unused,
            *(finding for finding in gaps.guesses(chart) if finding.sources not in told),
        ]

    return cached(chart, check, build)


def _row(game: str, finding: Finding) -> Row:
    sources = dict.fromkeys(filter(None, finding.sources))
    return {**vars(finding), "game": game, "source": "; ".join(sources) or None}
