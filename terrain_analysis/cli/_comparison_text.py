"""What ``compare`` prints. It is imported only when the command runs."""

import pandas as pd

from terrain_analysis.model.figures import figure
from terrain_analysis.model.records import records
from terrain_analysis.model.schema import Row
from terrain_analysis.output.flat import plain
from terrain_analysis.plot.marks import ALL, no_cost, refusal


def table_text(table: pd.DataFrame, columns: list[str]) -> str:
    if table.empty:
        return "No rows: none of these games has that terrain, unit and weather together."
    rows = records(table)
    # One printed column may answer for several classes, and is shown once.
    body = list(
        dict.fromkeys(
            tuple(" ".join(str(plain(_cell(row, name))).split()) for name in columns) for row in rows
        )
    )
    heads = [{"label": "terrain", "weather_class": "weather"}.get(name, name) for name in columns]
    filled = [column for column in zip(heads, *body, strict=True) if any(column[1:])]
    padded = [[text.ljust(max(map(len, column))) for text in column] for column in filled]
    lines = ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]
    if any(row["status"] == "inferred" for row in rows):
        lines += ["", "? marks a best guess. Save the table with -o to read why."]
    return "\n".join(lines)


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
    else:
        return text
    return f"{text}?" if row["status"] == "inferred" else text
