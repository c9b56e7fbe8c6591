import re

import pandas as pd
import pytest

from terrain_analysis.cli import main


def printed(capsys, *arguments):
    assert main(["compare", *arguments]) == 0
    heads, *lines = capsys.readouterr().out.split("\n\n")[0].splitlines()
    starts = [found.start() for found in re.finditer(r"\S+", heads)]
    spans = list(zip(starts, [*starts[1:], None], strict=True))
    return [{heads[a:b].strip(): line[a:b].strip() for a, b in spans} for line in lines]


def test_a_table_gives_figures_and_words(capsys):
    rows = printed(capsys, "--terrain", "woods", "--unit", "tracked", "--weather", "dry", "--weather", "mud")
    costs = {(row["game"], row["weather"]): row["cost"] for row in rows}
    assert (costs["asl", "dry"], costs["barbarossa", "mud"]) == ("ALL", "5")


def test_no_answer_is_never_a_blank(capsys):
    (row,) = printed(capsys, "terrain-key", "--view", "combat", "--terrain", "woods")
    assert row["defender_drm"] == "not stated on the chart"


def test_the_weather_view(capsys):
    (row,) = printed(
        capsys, "barbarossa", "--view=weather", "--terrain=Swamp", "--unit=tracked", "--weather=snow"
    )
    assert (row["dry_cost"], row["cost"], row["change"]) == ("prohibited", "3", "opens")


@pytest.mark.parametrize("view", ["movement", "matrix", "crossings", "weather", "units", "combat", "pace"])
def test_every_view_prints_and_plots(view, tmp_path, capsys):
    assert {row["game"] for row in printed(capsys, "barbarossa", "--view", view)} == {"barbarossa"}
    assert (
        main(["compare", "barbarossa", "--view", view, "--terrain=river", "-o", str(tmp_path / "a.PNG")]) == 0
    )
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_chart_file_compares_beside_a_bundled_game(tmp_path):
    (tmp_path / "mine.csv").write_text("Terrain,MP\nClear,1\nWoods,7\nHills,2\n")
    out = tmp_path / "woods.csv"
    assert (
        main(["compare", "asl", str(tmp_path / "mine.csv"), "--terrain=woods", "--unit=foot", "-o", str(out)])
        == 0
    )
    assert pd.read_csv(out).set_index("game")["cost"].to_dict() == {"asl": 2, "mine": 7}


def test_an_empty_selection_says_so(capsys):
    assert main(["compare", "asl", "--weather", "mud"]) == 0
    assert capsys.readouterr().out.startswith("No rows")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["-o", "plot.gif"], ".png"),
        (["--title", "Mud"], "for a plot"),
        (["--brief"], "for a saved table"),
        (["--era", "wwii"], "ww2"),
        (["--allowance", "5"], "--view pace"),
        (["--terrain", "wods", "-o", "plot.svg"], "Nearest: woods"),
        (["mine.csv", "-o", "mine.csv"], "would be lost"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(arguments, said, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text("kept")
    assert main(["compare", *arguments]) == 2
    assert said.casefold() in capsys.readouterr().err.casefold()
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"mine.csv": "kept"}


def test_a_modifier_has_the_charts_sign_and_says_whom_it_helps(capsys):
    (row,) = printed(
        capsys, "grand-europa", "--view=combat", "--terrain=Great (Full Hex) City", "--weather=dry"
    )
    assert (row["defender_drm"], row["drm"]) == ("1", "-1 DRM (helps the defender)")


def test_a_column_that_is_left_out_is_named_with_the_flag_that_shows_it(tmp_path, capsys):
    (chart := tmp_path / "mine.csv").write_text("Terrain,Dry,Rain,Mud\nClear,1,2,3\nWoods,2,3,5\n")
    assert main(["compare", str(chart)]) == 0
    assert "Not shown: Rain in mine. Add --every-column" in capsys.readouterr().out
    rows = printed(capsys, str(chart), "--terrain=woods", "--every-column")
    assert {row["weather"]: row["cost"] for row in rows} == {"dry": "2", "Rain": "3", "Mud": "5"}


def test_classes_of_a_part_of_the_library(tmp_path, capsys):
    asked = ["compare", "--era=ww2", "--level=operational", "--view=classes", "--terrain=woods"]
    assert main(asked) == 0
    out = capsys.readouterr().out
    assert "Beyond the Rhine" in out and "Advanced Squad Leader" not in out
    assert main([*asked, "--title=Trees", "--caption=", "-o", str(tmp_path / "a.svg")]) == 0
    svg = (tmp_path / "a.svg").read_text()
    assert "Trees" in svg and "Baseline" not in svg


def test_a_brief_table_has_titles(tmp_path):
    assert main(["compare", "asl", "--terrain=woods", "--brief", "-o", str(tmp_path / "a.csv")]) == 0
    assert set(pd.read_csv(tmp_path / "a.csv")["Game"]) == {"Advanced Squad Leader"}
