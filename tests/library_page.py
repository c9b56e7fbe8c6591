"""Writes the list of games at the end of docs/library.md.

python tests/library_page.py
"""

from pathlib import Path

import terrain_analysis as ta
from terrain_analysis.model.charts import rows
from terrain_analysis.model.schema import ERAS, WEATHER_CLASSES

PAGE = Path(__file__).parent.parent / "docs" / "library.md"
MARK = "<!-- The rest is written by: python tests/library_page.py -->"


def weathers(game):
    printed = {row["weather_class"] for row in rows(game, "weathers") if not row["from_note"]}
    return [kind for kind in WEATHER_CLASSES[1:-1] if kind in printed]


def listing(library):
    facts = sorted(rows(library, "games"), key=lambda game: (ERAS.index(game["era"]), game["title"]))
    games = [game for game in facts if game["medium"] != "model"]
    lines = [
        "## The games",
        "",
        f"{len(games)} games, of which {sum(bool(weathers(library[game['game']])) for game in games)} "
        "print costs for weather. The last row is the yardstick.",
        "",
        "| id | title | era | level | medium | weather |",
        "|---|---|---|---|---|---|",
    ]
    facts.sort(key=lambda game: game["medium"] == "model")
    for game in facts:
        cells = [game[key] for key in ("title", "era", "level", "medium")]
        lines.append(
            f"| `{game['game']}` | {' | '.join(cells)} | {', '.join(weathers(library[game['game']]))} |"
        )
    lines += ["", "## Credits and limits", ""]
    for game in sorted(facts, key=lambda game: game["title"]):
        made = "; ".join(filter(None, (game["edition"], game["publisher"])))
        said = " ".join(filter(None, (game["credit"], game["coverage"], game["assumptions"])))
        lines.append(f"- **{game['title']}**{f' ({made})' if made else ''}. {said}")
    return "\n".join(lines) + "\n"


def current_page():
    introduction = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return f"{introduction}{MARK}\n\n{listing(ta.library())}"


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
