"""Arguments that many public functions share are taken, and refused, alike by all of them."""

import errno
from functools import partial
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.figure import Figure

import terrain_analysis as ta
from terrain_analysis.plot.render import picture, render

CHART = "Terrain,Foot MP\nClear,1\nWoods,2\nSwamp,3\n"
TABLES = {
    **{name: getattr(ta, name) for name in ("compare_movement", "compare_combat", "compare_weather")},
    **{name: getattr(ta, name) for name in ("pace", "check", "lookup")},
    "similar": partial(ta.similar, game="barbarossa"),
    "compare_reach": partial(ta.compare_reach, ta.HexMap.filled(3, 3), start="0101", unit="foot"),
}
PATHS = {
    "load": ta.load,
    "save": lambda path: ta.load().save(path),
    "draft": lambda path: ta.draft().save(path),
    "export": lambda path: ta.export(ta.load(), path),
    "player_aid": lambda path: ta.player_aid("asl", path),
    "report": lambda path: ta.report("asl", path),
    "profile": lambda path: ta.read(text=CHART, profile=path),
    "load map": ta.HexMap.load,
    "save map": lambda path: ta.HexMap.filled(2, 2).save(path),
}


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_ids_and_lists_stand_for_charts(charts, table):
    mine = ta.read(text=CHART)
    pd.testing.assert_frame_equal(table("Barbarossa"), table(charts["barbarossa"]))
    pd.testing.assert_frame_equal(table(iter(["barbarossa", mine])), table(charts["barbarossa"] + mine))
    with pytest.raises(ta.ChartError, match=r"Nearest: barbarossa.*ta\.read"):
        table(["barbarosa"])
    for wrong in (None, 3, [3], b"asl", charts.games):
        with pytest.raises(ta.ChartError, match="Expected Charts"):
            table(wrong)


@pytest.mark.parametrize("name", ["weather", "movement", "matrix", "units", "crossings", "combat", "pace"])
def test_a_plot_takes_ids(charts, name):
    draw = partial(render, getattr(ta.plot, name), terrain="river")
    assert picture(draw(iter(["barbarossa"]))) == picture(draw(charts["barbarossa"]))


def test_export_and_widgets_take_ids():
    ta.export(["asl", "terrain-key"], "games.parquet", table="games")
    assert list(pd.read_parquet("games.parquet").game) == ["asl", "terrain-key"]
    ta.widgets.calculator("asl")
    with pytest.raises(ta.ChartError, match="savefig"):
        ta.export(Figure(), "plot.png")
    with pytest.raises(ta.ChartError, match="Expected a path"):
        ta.export("out.csv", ta.load())


def test_only_charts_add_up(charts):
    assert sum(charts[game] for game in charts) == charts
    with pytest.raises(ta.ChartError, match=r"ta\.read"):
        charts + "draft.csv"
    with pytest.raises(ta.ChartError, match=r"ta\.read"):
        1 + charts


@pytest.mark.parametrize("use", PATHS.values(), ids=PATHS)
@pytest.mark.parametrize("path", [3, ["a.csv"], "", "a\0.csv", "a" * 300], ids=lambda path: repr(path)[:9])
def test_what_is_no_path_is_refused(use, path, tmp_path):
    with pytest.raises(ta.ChartError):
        use(path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("use", PATHS.values(), ids=PATHS)
def test_a_folder_that_cannot_be_looked_into_is_refused(use, monkeypatch):
    exists = Path.exists

    def guarded(path, **options):
        # File modes would not stop root, and mean something else on Windows.
        if path.parent.name == "private":
            raise PermissionError(errno.EACCES, "Permission denied")
        return exists(path, **options)

    Path("private").mkdir()
    monkeypatch.setattr(Path, "exists", guarded)
    with pytest.raises(ta.ChartError, match="Permission denied"):
        use("private")


@pytest.mark.parametrize("add", ["add_unit", "add_weather"])
def test_a_column_is_like_one_name(add):
    with pytest.raises(ta.ChartError, match="cannot be the name"):
        getattr(ta.draft(), add)("Sleet", like=["Foot"])
