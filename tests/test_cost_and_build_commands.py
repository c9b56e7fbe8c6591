import terrain_analysis as ta
from terrain_analysis.cli import main


def test_cost_prints_a_receipt(capsys):
    assert main(["cost", "barbarossa", "Hills", "Woods", "--unit", "motorized", "--weather", "mud"]) == 0
    assert "= 5 MP" in capsys.readouterr().out


def test_cost_with_a_wrong_name(capsys):
    assert main(["cost", "barbarossa", "Hils", "--unit", "foot"]) == 2
    assert "Nearest: Hills" in capsys.readouterr().err


def test_build_reads_a_folder_of_sources(tmp_path):
    (tmp_path / "in" / "kursk").mkdir(parents=True)
    (tmp_path / "in" / "kursk" / "chart.tsv").write_text("Terrain\tFoot MP\nClear\t1\nWoods\t2\n")
    (tmp_path / "in" / "kursk" / "profile.toml").write_text('[game]\ntitle = "Kursk 1943"')
    assert main(["build", "--sources", str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 0
    assert ta.load(tmp_path / "out")["kursk"].games.title.item() == "Kursk 1943"
