"""Files to refuse and cells to flag, from the file to what the user gets."""

import csv
import warnings

import openpyxl
import pytest
from chart_files import encrypted_workbook, pdf_of, saved, write_xlsx
from reportlab.platypus import Paragraph, Spacer

import terrain_analysis as ta

SOUND = "Terrain\tFoot MP\tHorse MP\tDRM\nHeath\t1\t1\t0\nForest\t2\t3\t-1\nHill\t2\t2\t-1\n"


def far_cells(*places):
    book = openpyxl.Workbook()
    for place in places:
        book.active[place] = "Fen"
    return saved(book)


REFUSED = {
    "empty.csv": (lambda: b"", "is empty"),
    "story.txt": (
        lambda: b"Woods, hills and 2 rivers lay ahead.\nThe road cost us 3 days, or 4.",
        "No table",
    ),
    "odds.tsv": (lambda: b"Die\t1/2\t1/1\t2/1\n1\tAE\tAR\tDR\n2\tAR\tDR\tDE\n", "not a terrain chart"),
    "larder.csv": (lambda: b"Item,Cost\nClear soup,2\nHill honey,3\nTea,1\nJam,2\n", "not a terrain chart"),
    "header.csv": (lambda: b"Terrain,Movement,Combat\n", "no terrain rows"),
    "picture.csv": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(40), "picture is damaged"),
    "scan.pdf": (lambda: pdf_of([Spacer(1, 1)]), "no text"),
    "locked.pdf": (lambda: pdf_of([Paragraph("Fen")], encrypt="word"), "password protected"),
    "cut.xlsx": (lambda: write_xlsx([["Terrain", "MP"], ["Fen", "2"]])[:2000], "damaged or incomplete"),
    "locked.xlsx": (encrypted_workbook, "password protected"),
    "corners.xlsx": (lambda: far_cells("A1", "XFD1048576"), "No table"),
    "corner.xlsx": (lambda: far_cells("XFD1048576"), "No table"),
    "wide.html": (lambda: b"<table><tr><td>Fen<td colspan=100000000>2</table>", "spans over"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_by_name(tmp_path, name):
    make, reason = REFUSED[name]
    (tmp_path / name).write_bytes(make())
    with pytest.raises(ta.ChartError, match=reason) as refusal:
        ta.read(tmp_path / name)
    assert name in str(refusal.value)


@pytest.mark.parametrize(
    "cell",
    [
        *("(" * 5000 + "2" + ")" * 5000, "(" * 5000 + "2"),
        *("1/0", "0/0", "inf", "nan", "1e999", "9" * 5000),
        *("=1+1", "@SUM(1,2)", "<script>go(7)</script>"),
    ],
    ids=lambda cell: f"{cell[:8]}-{len(cell)}",
)
def test_a_bad_cell_is_flagged_and_the_rest_is_read(cell):
    with pytest.warns(ta.ChartWarning, match=r"Fen / Foot \(line 5, column 2\)"):
        charts = ta.read(text=f"{SOUND}Fen\t{cell}\t4\t-1\n")
    rows = charts.movement.set_index(["terrain", "unit"])
    assert list(rows.loc["Fen", "Foot"][["kind", "status", "raw"]]) == ["unknown", "unknown", cell]
    assert list(rows.value.dropna()) == [1, 1, 2, 3, 2, 2, 4]
    assert "line 5, column 2" in set(charts.findings.source)


def test_formulas_and_control_characters_are_exported_as_harmless_text(tmp_path):
    with warnings.catch_warnings(action="ignore", category=ta.ChartWarning):
        charts = ta.read(text=f"{SOUND}Fen\t=1+1\t@SUM(1,2)\t-1\nRe\x07eds\x00\t\x1b3\t4\t-1\n")
    assert list(charts.movement.query("terrain == 'Reeds'").value) == [3, 4]
    ta.export(charts, tmp_path / "all.xlsx")
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "all.xlsx") for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
    assert -1 in {cell.value for cell in cells}
    ta.export(charts, tmp_path / "all.csv")
    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        fields = [field for row in csv.reader(file) for field in row]
    assert any("=1+1" in field for field in fields)
    assert not [field for field in fields if field.startswith(("=1", "@"))]
