"""What ``compare`` prints. It is imported only when the command runs."""

import pandas as pd

from terrain_analysis.analysis.columns import column_name, not_shown
from terrain_analysis.analysis.selection import games
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.figures import figure
from terrain_analysis.model.phrases import in_words
from terrain_analysis.model.records import grouped, records
from terrain_analysis.model.schema import Row
from terrain_analysis.output.flat import plain
from terrain_analysis.plot.fights import with_sides
from terrain_analysis.plot.marks import ALL, no_cost, refusal
from terrain_analysis.rules.naming import Names, words

_NO_ROWS = "No rows: none of these games has that terrain, unit and weather together."


def classes_text(table: pd.DataFrame) -> str:
    """Turned, because a terminal has room for the classes across, but not for the games."""
    if table.empty:
        return _NO_ROWS
    turned = table.T.rename(index=lambda name: " ".join(str(plain(name)).split()))
    return turned.rename_axis(columns=None).to_string()


def table_text(table: pd.DataFrame, columns: list[str]) -> str:
    if table.empty:
        return _NO_ROWS
    rows = records(table)
    for own in grouped(rows, lambda row: (row["game"], row["weather_class"])).values():
        # The class is the same word in every game, but does not tell Rain from Mud.
        if len({row["weather"] for row in own}) == 1 and own[0]["weather_class"] != "other":
            for row in own:
                row["weather"] = row["weather_class"]
    # One printed column may answer for several classes, and is shown once.
    body = list(
        dict.fromkeys(
            tuple(" ".join(str(plain(_cell(row, name))).split()) for name in columns) for row in rows
        )
    )
    heads = ["terrain" if name == "label" else name for name in columns]
    filled = [column for column in zip(heads, *body, strict=True) if any(column[1:])]
    padded = [[text.ljust(max(map(len, column))) for text in column] for column in filled]
    lines = ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]
    if any(row["status"] == "inferred" for row in rows):
        lines += ["", "? marks a best guess. Save the table with -o to read why."]
    return "\n".join(lines)


def hidden_text(charts: Charts, asked: dict[str, Names]) -> str:
    """Names the printed columns that another of their class stands for."""
    said = []
    for game in games(charts):
        names = [
            column_name(what, row)
            for what, given in asked.items()
            for row in not_shown(game, what, tuple(words(given, what)))
        ]
        said += [f"{in_words(names, len(names))} in {game.id}"] * bool(names)
    text = f"Not shown: {'; '.join(said)}. Add --every-column for them." * bool(said)
    return " ".join(str(plain(text)).split())


def _cell(row: Row, name: str) -> str:
    """A figure, or in the column of the answer the reason why there is none."""
    value = row[name]
    text = (
        "" if value is None else value if isinstance(value, str) else f"{value:.2f}".rstrip("0").rstrip(".")
    )
    if name == "dry_cost":
        row = (
            row
            | {key: row[f"dry_{key}"] for key in ("outcome", "cost", "allowance_share")}
            | {"status": None}
        )
    if name in ("cost", "dry_cost"):
        mark = no_cost(row)
        text = figure(value) if mark is None else mark.text if mark.meaning == ALL.meaning else mark.meaning
    elif name == "defender_drm":
        mark = refusal(row)
        text = mark.meaning if mark else text or "sign not known"
    elif name == "drm":
        # The chart's own sign, which the effects beside it share.
        return with_sides(row)[0] if value else ""
    elif name == "defense_bonus":
        return f"{text}%" if row["bonus_unit"] == "percent" else text
    elif name == "own_change":
        return "" if text in (row["change"], "unknown") else text
    else:
        return text
    return f"{text}?" if row["status"] == "inferred" else text
