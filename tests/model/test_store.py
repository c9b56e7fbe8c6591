import pickle
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow.parquet as pq
import pytest

import terrain_analysis as ta
from terrain_analysis.model import store
from terrain_analysis.model.schema import SCHEMAS


def test_every_table_and_cost_survives(charts, tmp_path):
    charts.save(tmp_path / "new" / "folder")
    loaded = ta.load(tmp_path / "new" / "folder")
    for name in SCHEMAS:
        pd.testing.assert_frame_equal(getattr(loaded, name), getattr(charts, name))
    pd.testing.assert_frame_equal(ta.compare_movement(loaded), ta.compare_movement(charts))
    pd.testing.assert_frame_equal(ta.compare_combat(loaded), ta.compare_combat(charts))


def test_duckdb_needs_no_help(charts, tmp_path):
    charts.save(tmp_path)
    query = f"""
        select m.value from '{tmp_path}/movement.parquet' m
        join '{tmp_path}/terrains.parquet' t using (game, terrain)
        where game = 'dead-of-winter' and terrain_class = 'woods' and unit = 'Cavalry' and m."primary"
    """
    assert duckdb.sql(query).fetchall() == [(3.0,)]


@pytest.mark.parametrize("killed", [False, True], ids=["interrupted", "killed"])
@pytest.mark.parametrize("after", [0, 1, 2, 7, len(SCHEMAS) + 2])
def test_a_save_that_is_cut_off_leaves_the_earlier_data(charts, tmp_path, monkeypatch, after, killed):
    charts["asl"].save(tmp_path)
    replace, calls = Path.replace, iter(range(99))

    def failing(path, target):
        if next(calls) == after:
            if killed:  # A killed process does not clean up after itself.
                patch.setattr(store, "_roll_back", lambda folder: None)
            raise KeyboardInterrupt
        return replace(path, target)

    roll_back = store._roll_back
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", failing)
        patch.setattr(store, "_roll_back", lambda folder: roll_back(folder))
        with pytest.raises(KeyboardInterrupt):
            charts["barbarossa"].save(tmp_path)
    assert ta.load(tmp_path) == charts["asl"]
    charts["terrain-key"].save(tmp_path, add=True)
    assert ta.load(tmp_path) == charts[["asl", "terrain-key"]]
    left = {path.name for path in tmp_path.iterdir()} - {".lock", ".earlier-games"}
    assert left == {f"{name}.parquet" for name in SCHEMAS}


@pytest.mark.parametrize("name", ["thesis.txt", "games.parquet"])
def test_a_folder_that_is_not_ours_is_left_alone(charts, tmp_path, name):
    pd.DataFrame({"game": ["chess"]}).to_parquet(tmp_path / name)
    before = (tmp_path / name).read_bytes()
    with pytest.raises(ta.ChartError, match="folder"):
        charts.save(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_the_users_files_in_our_folder_are_kept(charts, tmp_path):
    charts["asl"].save(tmp_path)
    (tmp_path / "ideas.txt").write_text("more mud")
    charts.save(tmp_path)
    assert (tmp_path / "ideas.txt").read_text() == "more mud"


def test_a_newer_format_is_neither_read_nor_overwritten(charts, tmp_path):
    charts.save(tmp_path)
    table = pq.read_table(tmp_path / "games.parquet")
    pq.write_table(
        table.replace_schema_metadata({"terrain_analysis.format_version": "99"}), tmp_path / "games.parquet"
    )
    for action in (ta.load, charts.save):
        with pytest.raises(ta.ChartError, match=r"version 99.*Upgrade"):
            action(tmp_path)


def test_missing_and_damaged_folders(charts, tmp_path):
    with pytest.raises(ta.ChartError, match="Check the path"):
        ta.load(tmp_path / "nowhere")
    with pytest.raises(ta.ChartError, match="no saved charts"):
        ta.load(tmp_path)
    charts.save(tmp_path)
    (tmp_path / "combat.parquet").write_bytes(b"PAR1")
    with pytest.raises(ta.ChartError, match=r"combat\.parquet is missing or damaged"):
        ta.load(tmp_path)


def test_charts_never_change(charts):
    frame = charts.movement
    frame.loc[:, "value"] = 99.0
    assert charts.movement.value.max() < 99
    with pytest.raises(AttributeError):
        charts.movement = frame


def test_picking_and_joining(charts):
    both = charts["ASL"] + charts["barbarossa"]
    assert list(both) == list(both.games.game) == ["asl", "barbarossa"]
    assert both == charts[["asl", "barbarossa"]] == pickle.loads(pickle.dumps(both))
    with pytest.raises(ta.ChartError, match="twice"):
        both + charts["asl"]
    with pytest.raises(ta.ChartError, match="Nearest: barbarossa"):
        charts["barbarosa"]


def test_the_summary_names_games_units_and_weather(charts):
    assert all(word in charts._repr_html_() for word in ("Dead of Winter", "Halftrack", "Mud (Rain)"))
    assert "asl: 44 terrains" in repr(charts)
