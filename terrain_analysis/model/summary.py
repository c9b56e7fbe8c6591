"""What Charts show of themselves in Jupyter and in a terminal."""

from collections import Counter
from collections.abc import Callable
from html import escape

import pyarrow as pa

from terrain_analysis.model.schema import SCHEMAS

_MOST_GAMES = 20
_HEADINGS = ("game", "title", "terrains", "units", "weather", "figures", "unsure", "findings")
TableByName = Callable[[str], pa.Table]


def summary_text(table: TableByName) -> str:
    lines = [
        f"  {game}: {terrains} terrains, {figures} figures ({unsure} unsure), {findings} findings"
        for game, _, terrains, _, _, figures, unsure, findings in _lines(table)
    ]
    return "\n".join([_heading(table), *lines])


def summary_html(table: TableByName) -> str:
    def line(tag: str, cells: tuple[str, ...]) -> str:
        return (
            "<tr>" + "".join(f'<{tag} style="text-align:left">{escape(c)}</{tag}>' for c in cells) + "</tr>"
        )

    body = "".join(line("td", cells) for cells in _lines(table))
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><b>{_heading(table)}</b>'
        f"<table><thead>{line('th', _HEADINGS)}</thead><tbody>{body}</tbody></table>"
        f"<small>Tables: {', '.join(f'<code>.{name}</code>' for name in SCHEMAS)}</small></div>"
    )


def _heading(table: TableByName) -> str:
    count = len(table("games"))
    shown = f", the first {_MOST_GAMES} shown" if count > _MOST_GAMES else ""
    return f"Charts of {count} game{'' if count == 1 else 's'}{shown}"


def _lines(table: TableByName) -> list[tuple[str, ...]]:
    def pairs(name: str, column: str) -> list[tuple[str, str]]:
        return list(zip(table(name)["game"].to_pylist(), table(name)[column].to_pylist(), strict=True))

    def names(found: list[tuple[str, str]], game: str) -> str:
        return ", ".join(dict.fromkeys(name for owner, name in found if owner == game and name)) or "none"

    terrains, findings = (Counter(table(name)["game"].to_pylist()) for name in ("terrains", "findings"))
    statuses = pairs("movement", "status") + pairs("combat", "status")
    figures = Counter(game for game, _ in statuses)
    unsure = Counter(game for game, status in statuses if status in ("inferred", "unknown"))
    units, weathers = pairs("units", "unit"), pairs("weathers", "weather")
    return [
        (
            *(game, title or "", str(terrains[game]), names(units, game), names(weathers, game)),
            *(str(count[game]) for count in (figures, unsure, findings)),
        )
        for game, title in pairs("games", "title")[:_MOST_GAMES]
    ]
