"""Whole charts, from a file to the main effect of every cell."""

import csv
import io
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from chart_files import WRITERS, saved
from random_charts import ABOVE, BELOW, LAYOUTS, random_chart

import terrain_analysis as ta
from terrain_analysis.model.names import fold

FOLDERS = sorted(path.parent for path in Path(__file__).parents[1].glob("charts/*/expected.csv"))
TEXT_FORMS = ["csv", "semicolons", "tsv", "markdown", "aligned", "boxed", "wiki", "bbcode", "html"]


def main_rows(charts):
    """By table, terrain, unit and weather."""
    return {
        (table, *("" if pd.isna(row[name]) else row[name] for name in ("terrain", "unit", "weather"))): row
        for table in ("movement", "combat")
        for row in getattr(charts, table).to_dict("records")
        if row["primary"]
    }


def effect(row):
    return row["kind"], None if pd.isna(row["value"]) else round(row["value"], 2)


def workbook(tables):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows, _ in tables:
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def random_file(seed):
    chart = random_chart(seed)
    tables = LAYOUTS[seed % len(LAYOUTS)](chart)
    above, below = chart.pick(ABOVE), chart.pick(BELOW)
    if len(tables) == 1:
        _, rows, spans = tables[0]
        # A page is too narrow for more columns.
        form = chart.pick([form for form in WRITERS if len(rows[0]) < 7 or not form.startswith("pdf")])
        return chart, WRITERS[form](rows, spans, above=above, below=below)
    form = chart.pick([*TEXT_FORMS, "sheets", "sheets"])
    if form == "sheets":
        return chart, workbook(tables)
    parts = [
        WRITERS[form](rows, above=[*(above if n == 0 else []), name], below=below * (n == len(tables) - 1))
        for n, (name, rows, _) in enumerate(tables)
    ]
    return chart, b"\n".join([parts[0], *(part.removeprefix(b"\xef\xbb\xbf") for part in parts[1:])])


@pytest.mark.parametrize("seed", range(100))
def test_a_random_chart_is_read_back(seed):
    chart, data = random_file(seed)
    rows = main_rows(ta.read(io.BytesIO(data)))
    assert {key: effect(row) for key, row in rows.items()} == chart.expected
    assert sum(row["status"] != "read" for row in rows.values()) <= 0.15 * len(rows)


def _answer(rows, wanted):
    """The row of that terrain whose unit and weather have the expected words, and the fewest others."""

    def words(*texts):
        return set(fold(" ".join(texts)).split())

    scope = words(wanted["unit"], wanted["weather"])
    found = [
        (len(words(unit, weather) ^ scope), n, row)
        for n, ((table, terrain, unit, weather), row) in enumerate(rows.items())
        if (table, fold(terrain)) == (wanted["table"], fold(wanted["terrain"]))
        and (words(unit, weather) >= scope or words(unit, weather) <= scope)
    ]
    return min(found)[2] if found else None


def _is_right(wanted, row):
    if row is None:
        return False
    if wanted["kind"] == "ambiguous":
        return row["status"] != "read" or row["kind"] == "text" or pd.notna(row["condition"])
    right = wanted["kind"], round(float(wanted["value"]), 2) if wanted["value"] else None
    nothing = [("none", None), ("other_terrain", None)]
    return effect(row) == right or (effect(row) in nothing and (right in nothing or right[1] == 0))


@pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_cell_of_a_test_chart_is_right(folder):
    rows = main_rows(ta.read(next(folder.glob("chart.*"))))
    with (folder / "expected.csv").open(encoding="utf-8", newline="") as file:
        expected = list(csv.DictReader(file))
    assert expected
    assert [wanted for wanted in expected if not _is_right(wanted, _answer(rows, wanted))] == []
