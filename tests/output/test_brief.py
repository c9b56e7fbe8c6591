import pandas as pd

import terrain_analysis as ta
from terrain_analysis.cli import main

CHART = "Terrain,Foot MP,Tank MP,Combat\nClear,3,3,NE\nWoods,4,P,-1 DRM\nMarsh,ALL,5,NE\n"


def sent(data, tmp_path, **options):
    ta.export(data, tmp_path / "sent.csv", brief=True, **options)
    return pd.read_csv(tmp_path / "sent.csv")


def test_a_comparison_for_a_colleague(tmp_path):
    (tmp_path / "orel.toml").write_text('format = 1\n[game]\ntitle = "Orel 1943"')
    mine = ta.read(text=CHART, name="orel", profile=tmp_path / "orel.toml")
    costs = ta.compare_movement(mine)
    table = sent(costs.assign(my_rank=1), tmp_path).set_index(["Terrain", "Unit"])
    assert set(table["Game"]) == {"Orel 1943"}
    assert table.loc[("Woods", "Foot"), ["Cost", "Times dry clear"]].tolist() == [4, 1.33]
    assert table.loc[("Woods", "Tank"), "Outcome"] == "prohibited"
    assert table.loc[("Marsh", "Foot"), "Share of allowance"] == 1
    assert "My rank" in table
    assert len(table.columns) <= 9
    assert "line " not in (tmp_path / "sent.csv").read_text(encoding="utf-8")


def test_a_doubt_is_not_lost_on_the_way(charts, tmp_path):
    full = ta.compare_movement(charts["grand-europa"])
    table = sent(full[full.status == "inferred"], tmp_path)
    assert set(table["Certainty"]) == {"best guess"}


def test_modifiers_say_whom_they_help(charts, tmp_path):
    fights = ta.compare_combat(charts[["asl", "grand-europa"]], terrain="woods", weather="dry")
    table = sent(fights, tmp_path)
    assert table[["Die modifier", "It helps"]].values.tolist() == [[1, "defender"], [-1, "defender"]]
    shifted = ta.read(text="Terrain,MP,Combat\nClear,1,NE\nWoods,2,2L")
    assert sent(ta.compare_combat(shifted), tmp_path)["Column shift"].tolist()[1] == "2 for the defender"


def test_whole_charts_and_the_command(charts, tmp_path):
    assert set(sent(charts, tmp_path, pivot=True)["Game"]) == set(charts.games.title)
    assert main(["export", "asl", "--brief", "-o", str(tmp_path / "asl.xlsx")]) == 0
    sheets = pd.read_excel(tmp_path / "asl.xlsx", sheet_name=None)
    assert list(sheets) == ["movement", "combat", "notes"]
    assert not any("Source" in sheet for sheet in sheets.values())
