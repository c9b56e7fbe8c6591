import csv
import io
import json
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import frictionless
import openpyxl
import pandas as pd
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import terrain_analysis as ta
from terrain_analysis.model.charts import from_tables
from terrain_analysis.model.schema import SCHEMAS
from terrain_analysis.output.writers import csv_bytes

RISKY = ["1/2", "1 1/2", "4/5/6", "1-2", "3:1", "+1", "+1 DRM", "-1 DRM", "=1+1", " =1+1", "@SUM(1,2)", "(1)"]
RISKY += ["50%", "007", "1.10", "1e3", "3 P", "Nov 1", "TRUE", "#N/A", "$5", "'tis"]
HARMLESS = ["½", "1½", "Woods", "NA", "2d", "Nov-Jun", "A1", "E5", "2 (b)", 'a "b", c;=1+1']


def effect(terrain, unit, kind, value=None, **more):
    row = {"terrain": terrain, "unit": unit, "kind": kind, "value": value}
    return row | {"primary": True, "status": "read"} | more


@pytest.fixture
def game():
    movement = [
        effect("Road", "Foot", "cost", 0.5, raw="1/2"),
        effect("Road", "Horse", "cost", 1 / 3, condition="column", primary=False),
        effect("Road", "Horse", "cost", 1),
        effect("Bog", "Foot", "extra", 1, marks="a", status="inferred", raw="+1a"),
        effect("Bog", "Horse", "prohibited", raw="NA"),
        effect("Cliff", "Foot", "allowance", 1),
        effect("Cliff", "Horse", "unknown", status="unknown", raw="=2*3\x07"),
    ]
    combat = [effect("Bog", None, "drm", -1, excepting="Rangers", raw="-1 DRM")]
    return from_tables("fens", {"games": [{"title": "Fens"}], "movement": movement, "combat": combat})


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_csv_guards_only_what_a_spreadsheet_would_change():
    texts = [*RISKY, *HARMLESS, "-1", "2.5"]
    content = csv_bytes(pd.DataFrame([texts], columns=texts))
    assert content.startswith(b"\xef\xbb\xbf")
    assert csv_rows(content) == [[*(f"'{text}" for text in RISKY), *HARMLESS, "-1", "2.5"]] * 2


@given(st.text("'=+-1/ ,;\"\n\ta½"))
def test_taking_off_one_apostrophe_gives_the_text_back(text):
    [_, [written]] = csv_rows(csv_bytes(pd.DataFrame({"raw": [text]})))
    assert written.removeprefix("'") == text


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on PATH")
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_real_spreadsheet_changes_nothing(suffix, tmp_path):
    texts = RISKY + HARMLESS
    ta.export(pd.DataFrame([[*texts, -1]], columns=[*texts, "drm"]), tmp_path / f"t.{suffix}")
    # The most eager import there is: split at , and ;, detect dates, evaluate formulas.
    eager = ["--infilter=CSV:44/59,34,76,1,,1033,false,true,,,false,,true"] if suffix == "csv" else []
    own_profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
    command = ["soffice", own_profile, "--headless", *eager, "--convert-to", "xlsx", "--outdir", "opened"]
    subprocess.run([*command, f"t.{suffix}"], cwd=tmp_path, check=True, timeout=300)
    headings, row = openpyxl.load_workbook(tmp_path / "opened/t.xlsx").active.rows
    for cells in (headings[:-1], row[:-1]):
        assert {cell.data_type for cell in cells} == {"s"}
        assert [cell.value.removeprefix("'") if eager else cell.value for cell in cells] == texts
    assert row[-1].value == -1


def test_xlsx_has_every_table_with_text_as_text(game, tmp_path):
    ta.export(game, tmp_path / "all.XLSX")
    book = openpyxl.load_workbook(io.BytesIO((tmp_path / "all.XLSX").read_bytes()))
    assert book.sheetnames == list(SCHEMAS)
    cells = {cell.value: cell.data_type for name in book.sheetnames for row in book[name] for cell in row}
    assert [cells[value] for value in ("1/2", "=2*3␇", "-1 DRM", -1, 0.5)] == ["s", "s", "s", "n", "n"]


def test_charts_as_one_csv_have_movement_and_combat(game, tmp_path):
    ta.export(game, tmp_path / "new/out.csv")
    frame = pd.read_csv(tmp_path / "new/out.csv")
    assert frame["table"].tolist() == ["movement"] * 7 + ["combat"]
    assert frame["value"].iloc[-1] == -1


def test_parquet_keeps_the_declared_types_and_the_exact_text(game, tmp_path):
    ta.export(game, tmp_path / "m.parquet", table="movement")
    table = pq.read_table(tmp_path / "m.parquet")
    assert table.schema.equals(SCHEMAS["movement"])
    assert table["raw"][-1].as_py() == "=2*3\x07"


def test_parquet_takes_fractions_and_mixed_columns(tmp_path):
    ta.export(pd.DataFrame({"cost": [Fraction(1, 2), None], "cell": [2, "P"]}), tmp_path / "t.parquet")
    assert pq.read_table(tmp_path / "t.parquet").to_pydict() == {"cost": [0.5, None], "cell": ["2", "P"]}


def test_pivot_keeps_the_order_and_every_qualifier(game, tmp_path):
    ta.export(game, tmp_path / "chart.xlsx", pivot=True)
    assert list(openpyxl.load_workbook(tmp_path / "chart.xlsx")["fens"].values) == [
        ("game", "terrain", "movement / Foot", "movement / Horse", "combat"),
        ("fens", "Road", 0.5, "1; ⅓ (when column)", None),
        ("fens", "Bog", "+1 (inferred) [a]", "prohibited", "-1 DRM (except Rangers)"),
        ("fens", "Cliff", "all of allowance", "unknown: =2*3␇", None),
    ]


def test_a_pivoted_comparison_says_why_a_cost_is_missing(tmp_path):
    rows = [("Bog", "Foot", "allowed", 3), ("Bog", "Horse", "prohibited", None)]
    frame = pd.DataFrame(rows, columns=["terrain", "unit", "outcome", "cost"]).assign(weather_class="mud")
    ta.export(frame, tmp_path / "t.csv", pivot=True)
    expected = [["terrain", "mud / Foot", "mud / Horse"], ["Bog", "3", "prohibited"]]
    assert csv_rows((tmp_path / "t.csv").read_bytes()) == expected


def test_pivoted_games_share_columns_by_class_but_two_units_never_share_a_cell(tmp_path):
    frame = pd.DataFrame({"game": ["a", "b"], "unit": ["Leg", "Ski"], "cost": [3, 2]})
    frame = frame.assign(terrain="Bog", unit_class="foot", outcome="allowed")
    for rows, headings in [(frame, ["foot"]), (frame.assign(game="a"), ["foot / Leg", "foot / Ski"])]:
        ta.export(rows, tmp_path / "t.csv", pivot=True)
        assert csv_rows((tmp_path / "t.csv").read_bytes())[0][2:] == headings


def test_a_pivoted_combat_comparison_keeps_no_effect_and_no_figures_apart(tmp_path):
    rows = [("Bog", "allowed", 1, "no armor"), ("Road", "allowed", 0, None), ("Fen", "unknown", None, None)]
    frame = pd.DataFrame(rows, columns=["terrain", "outcome", "defender_drm", "effects"])
    ta.export(frame, tmp_path / "t.csv", pivot=True)
    cells = [cell for _, cell in csv_rows((tmp_path / "t.csv").read_bytes())[1:]]
    assert cells == ["defender drm +1 (no armor)", "no modifier", "unknown"]


def test_an_index_is_kept_unless_it_only_numbers_the_rows():
    tidy = pd.DataFrame(
        {"terrain": ["Bog", "Bog"], "weather": "Mud", "unit": ["Foot", "Ski"], "cost": [3, 2]}
    )
    wide = tidy.pivot(index="terrain", columns=["weather", "unit"], values="cost")
    assert csv_rows(csv_bytes(wide)) == [["terrain", "Mud / Foot", "Mud / Ski"], ["Bog", "3", "2"]]
    assert csv_rows(csv_bytes(wide.rename_axis(None)))[1] == ["Bog", "3", "2"]
    assert csv_rows(csv_bytes(tidy[tidy.cost == 2]))[1] == ["Bog", "Mud", "Ski", "2"]


def test_markdown_shows_markup_as_text(tmp_path):
    ta.export(pd.DataFrame({"a|b_c": ["<script>x</script> $1$ *a*\n[b](c)"]}), tmp_path / "t.md")
    assert (tmp_path / "t.md").read_text().splitlines() == [
        r"| a\|b_c |",
        "| --- |",
        r"| &lt;script&gt;x&lt;/script&gt; \$1\$ \*a\*<br>[b\](c) |",
    ]


@pytest.mark.parametrize(
    ("path", "opened"),
    [("pack", "pack/datapackage.json"), ("datapackage.json",) * 2, ("pack.zip",) * 2],
)
def test_the_data_package_is_valid(game, path, opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ta.export(game, path)
    ta.export(game, path)
    package = frictionless.Package(opened)
    assert package.resource_names == list(SCHEMAS)
    assert package.validate().flatten(["message"]) == []
    assert package.get_resource("combat").read_rows()[0]["value"] == -1


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("notes.csv", "mine", "not from an export"),
        ("datapackage.json", "{}", "not from an export"),
        ("datapackage.json", json.dumps({"terrain_analysis_format_version": 99}), "newer release"),
    ],
)
def test_a_package_never_replaces_the_files_of_others(game, name, content, reason, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(ta.ChartError, match=reason):
        ta.export(game, tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: content}


def test_a_failed_write_leaves_the_earlier_file(game, tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "t.csv").write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(ta.ChartError, match=r"t\.csv: No space left"):
        ta.export(game, tmp_path / "t.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("name", "options", "remedy"),
    [
        ("t.xls", {}, r"\.xlsx"),
        ("t", {"table": "combat"}, r"\.csv"),
        ("t.csv", {"table": "movment"}, "Nearest: movement"),
        ("t.csv", {"table": "notes", "pivot": True}, "as it is"),
        ("t.csv", {"pivot": "movement"}, "True or False"),
    ],
)
def test_mistakes_are_refused_and_write_nothing(game, name, options, remedy, tmp_path):
    with pytest.raises(ta.ChartError, match=remedy):
        ta.export(game, tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


def test_xlsx_refuses_to_cut_a_long_cell(tmp_path):
    with pytest.raises(ta.ChartError, match="row 1, raw: too long"):
        ta.export(pd.DataFrame({"raw": ["x" * 40_000]}), tmp_path / "t.xlsx")
