"""``ta.report``: one HTML page with a chart, its findings and its place among other games."""

import base64
import os
from collections.abc import Iterable, Sequence
from html import escape

from terrain_analysis.analysis.check import check, tally
from terrain_analysis.analysis.similar import similar, without_models
from terrain_analysis.analysis.titles import titles
from terrain_analysis.model.charts import (
    Charts,
    Games,
    as_charts,
    bundled_charts,
    from_tables,
    one_game,
    rows,
)
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.files import as_path, write_files
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.records import records
from terrain_analysis.model.schema import SCHEMAS, Row
from terrain_analysis.output.flat import plain
from terrain_analysis.output.printed import PRINTED_CSS, excerpt_html, key_html, printed_html
from terrain_analysis.plot import combat, matrix, weather
from terrain_analysis.plot.render import picture, render

_CSS = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1d232b; background: #fff; max-width: 1100px;
  margin: 24px auto; padding: 0 16px; overflow-wrap: break-word }
h1 { margin-bottom: 0 } h2 { margin-top: 1.8em; border-bottom: 1px solid #dcdfe4 }
img { max-width: 100%; display: block; margin: 16px 0 }
.muted { color: #5c6570 } .wide { overflow-x: auto }
.list { border-collapse: collapse; width: 100%; font-size: 14px }
.list :is(th, td) { text-align: left; vertical-align: top; padding: 4px 10px 4px 0;
  border-bottom: 1px solid #dcdfe4 }
.list td:first-child { white-space: nowrap }
.finding { border-left: 4px solid #aab0b8; margin: 10px 0; padding: 2px 12px; break-inside: avoid }
.finding.error { border-color: #d55e00 } .finding.warning { border-color: #e69f00 }
summary { cursor: pointer; color: #5c6570; font-size: 13px }
"""
# The policy makes a browser refuse any fetch or script, whatever a chart's text may hold.
_HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
"""
_MOST_DIFFERENCES, _MOST_LISTED, _MOST_PLOTTED = 8, 10, 5


def report(game: Charts | str, path: str | os.PathLike[str], *, against: Games | None = None) -> None:
    """Write the chart as it was read, what ``ta.check`` finds, and its place among other games.

    ``against`` holds those, such as ``ta.library()``; by default, the games of ``ta.load()``.
    The page needs no other file and no network, so it can be mailed as it is.
    """
    target = as_path(path, "report.html")
    if target.suffix.lower() not in (".html", ".htm"):
        raise ChartError(f"Cannot write a report to {path!r}. End the file's name in .html.")
    write_files({target: report_html(game, against).encode(errors="replace")})


def report_html(game: Charts | str, against: Games | None = None) -> str:
    games = without_models(bundled_charts() if against is None else as_charts(against))
    chart = one_game(game)
    (facts,) = rows(chart, "games")
    title, found = _text(facts["title"] or facts["game"]), check(chart, against=games)
    findings = records(found)
    marked = {cell for row in findings if row["severity"] != "note" for cell in _cells(row)}
    about = [facts["edition"], facts["file"], f"{len(rows(chart, 'terrains'))} terrains", tally(found)]
    parts = [
        f"{_HEAD}<title>{title}</title><style>{_CSS}{PRINTED_CSS}</style></head><body><h1>{title}</h1>",
        f'<p class="muted">{" · ".join(map(_text, filter(None, about)))}</p>',
        "<h2>Findings</h2>",
        *([_finding(chart, row) for row in findings] or ["<p>The checks find nothing to query.</p>"]),
        "<h2>The chart</h2>",
        '<p class="muted">Cells with an error or a warning are outlined.</p>' * bool(marked),
        f'{key_html(chart)}<div class="wide">{printed_html(chart, marked=marked)}</div>',
        _reading_notes(chart),
        "<h2>Among other games</h2>",
        *_place(chart, games),
        "</body></html>",
    ]
    return "\n".join(parts)


def _text(value: object) -> str:
    return "–" if value is None else escape(str(plain(value)))


def _cells(finding: Row) -> list[str]:
    return str(finding["source"]).split("; ") if finding["source"] else []


def _finding(chart: Charts, row: Row) -> str:
    excerpt = excerpt_html(chart, set(_cells(row)))
    shown = f'<details><summary>Show the cells</summary><div class="wide">{excerpt}</div></details>'
    return (
        f'<div class="finding {row["severity"]}"><b>{row["severity"].capitalize()}</b> '
        f'<code class="muted">{_text(row["code"])}</code><br>'
        f"{_text(row['message'])}{shown if excerpt else ''}</div>"
    )


def _reading_notes(chart: Charts) -> str:
    notes = dict.fromkeys(row["message"] for row in rows(chart, "findings") if row["severity"] == "note")
    items = "".join(f"<li>{_text(note)}</li>" for note in notes)
    return (
        f"<details><summary>How it was read, and what was assumed</summary><ul>{items}</ul></details>"
        * bool(notes)
    )


def _table(headings: Sequence[str], lines: Iterable[Sequence[object]]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{_text(cell)}</td>' for cell in line)}</tr>" for line in lines)
    return f'<div class="wide"><table class="list"><tr>{head}</tr>{body}</table></div>'


def _place(chart: Charts, games: Charts) -> list[str]:
    (name,) = chart
    others = games[[game for game in games if game != name or games[game] != chart]]
    if not len(others):
        return ["<p>No other game was given.</p>"]
    if name in others:
        # An edition of a game is set beside that game, so it needs an id of its own.
        chart = from_tables(f"{name} (this chart)", {table: rows(chart, table) for table in SCHEMAS})
    nearest, title_of = records(similar(others, chart))[:_MOST_LISTED], titles(others)
    together = chart + others[[row["game"] for row in nearest[:_MOST_PLOTTED]]]
    lines = ([title_of[row["game"]], *_nearness(row)] for row in nearest)
    parts = [
        f"<p>The nearest of {counted(len(others), 'game')} come first. "
        "Costs are multiples of clear ground in dry weather. A distance of 0 is the same, and 1 is "
        "twice or half on average. Only what both charts have is counted.</p>",
        _table(("Game", "Distance", "Shared", "Differs most (this chart first)"), lines),
    ]
    apart = [row for row in records(similar(others, chart, by="terrain")) if row["distance"]]
    if apart := [row for row in apart if row["game"] == nearest[0]["game"]][:_MOST_DIFFERENCES]:
        columns = ("terrain", "other_terrain", "unit", "weather", "here", "there")
        parts += [
            f"<h3>Where it parts from {_text(title_of[nearest[0]['game']])}</h3>",
            _table(
                ("Terrain", "Set against", "Unit", "Weather", "Here", "There"),
                ([row[c] for c in columns] for row in apart),
            ),
        ]
    has_weather = len({row["weather_class"] for row in rows(chart, "weathers")}) > 1
    plots = [
        (matrix, together, "Movement costs by terrain and game", rows(chart, "movement")),
        (weather, chart, "What weather does to movement", has_weather),
        (combat, together, "What the defender gets, by game", rows(chart, "combat")),
    ]
    for plot, charts, words, wanted in plots:
        if wanted:
            image = base64.b64encode(picture(render(plot, charts))).decode()
            parts.append(f'<img alt="{words}" src="data:image/png;base64,{image}">')
    return parts


def _nearness(row: Row) -> list[object]:
    shared = f"{row['shared_terrains']} terrains ({row['shared_share']:.0%}), {row['shared_figures']} figures"
    distance = None if row["distance"] is None else f"{row['distance']:.2f}"
    return [distance, shared, " ".join(filter(None, (row["note"], row["differs_most"]))) or None]
