from pathlib import Path

import pandas as pd
import pytest
from typed import SOUND

from terrain_analysis.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"good": SOUND, "holed": SOUND.replace("Hills|2", "Hills|")}.items():
        Path(name).mkdir()
        Path(name, "kursk.tsv").write_text(text.replace("|", "\t"))


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("good/kursk.tsv", 0, "0 errors"),
        ("holed/kursk.tsv", 1, "at line 4, column 2"),
        ("dead-of-winter", 0, "Orchard"),
        ("dead-of-winter --strict", 1, "2 warnings"),
        ("good/kursk.tsv --allowance foot=2", 0, "over_allowance"),
        ("good/kursk.tsv --allowance lots", 2, "takes points"),
        ("missing.tsv", 2, "missing.tsv"),
    ],
)
def test_check(words, status, said, capsys):
    assert main(["check", *words.split()]) == status
    assert said in "".join(capsys.readouterr())


def test_diff_of_two_files_of_one_name(capsys):
    assert main(["diff", "good/kursk.tsv", "holed/kursk.tsv", "-o", "changes.csv"]) == 0
    assert "Hills, Foot" in capsys.readouterr().out
    assert list(pd.read_csv("changes.csv").change) == ["removed"]
    assert main(["diff", "good/kursk.tsv", "good/kursk.tsv", "-o", "changes.png"]) == 0
    assert "No differences" in capsys.readouterr().out
    assert Path("changes.png").read_bytes().startswith(b"\x89PNG")


def test_report_and_aid_name_their_files():
    assert main(["report", "good/kursk.tsv"]) == main(["aid", "good/kursk.tsv"]) == 0
    assert "Marsh" in Path("kursk-report.html").read_text(encoding="utf-8")
    assert Path("kursk-aid.pdf").read_bytes().startswith(b"%PDF")


def test_the_chart_itself_is_not_overwritten(capsys):
    assert main(["aid", "good/kursk.tsv", "-o", "kursk.xlsx"]) == 0
    before = Path("kursk.xlsx").read_bytes()
    assert main(["aid", "kursk.xlsx", "-o", "kursk.xlsx"]) == 2
    assert "would be lost" in capsys.readouterr().err
    assert Path("kursk.xlsx").read_bytes() == before
