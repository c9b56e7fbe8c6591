"""Saves that drop games, meet other saves, are cut off or are damaged afterwards."""

import os
import random
import stat
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import pytest

import terrain_analysis as ta
from terrain_analysis.cli import main
from terrain_analysis.model import store
from terrain_analysis.model.table_file import parse_table

CHART = "Terrain,MP,Combat\nClear,1,NE\nWoods,{},-1\nMarsh,3,NE\n"


def game(name, woods=2):
    return ta.read(text=CHART.format(woods), name=name)


def woods(folder, name):
    return ta.move_cost(ta.load(folder)[name], "Woods").cost


def test_a_save_names_what_it_drops_and_one_call_brings_it_back(tmp_path):
    (game("kursk") + game("orel") + game("rzhev")).save(tmp_path)
    with pytest.warns(ta.ChartWarning, match=r"dropped kursk, rzhev.*ta\.restore.*add=True"):
        game("orel").save(tmp_path)
    assert list(ta.load(tmp_path)) == ["orel"]
    assert list(ta.restore(tmp_path)) == ["kursk", "rzhev"]
    assert ta.load(tmp_path) == game("orel") + game("kursk") + game("rzhev")


def test_adding_keeps_the_other_games_without_a_warning(tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for name, cost in [("kursk", 2), ("orel", 2), ("kursk", 4)]:
            game(name, cost).save(tmp_path / "new", add=True)
    assert ta.load(tmp_path / "new") == game("kursk", 4) + game("orel")


def test_every_replaced_version_can_be_brought_back(tmp_path):
    for cost in (2, 3, 3, 4):
        game("kursk", cost).save(tmp_path)
    ta.restore(tmp_path, "kursk", back=2)
    assert woods(tmp_path, "kursk") == 2
    ta.restore(tmp_path)
    assert woods(tmp_path, "kursk") == 4


def test_restoring_what_is_not_there(tmp_path):
    game("kursk").save(tmp_path)
    with pytest.raises(ta.ChartError, match="nothing to restore"):
        ta.restore(tmp_path)
    game("kursk", 3).save(tmp_path)
    with pytest.raises(ta.ChartError, match="Nearest: kursk"):
        ta.restore(tmp_path, "kurks")
    with pytest.raises(ta.ChartError, match="1 earlier version, so it cannot go back 2"):
        ta.restore(tmp_path, back=2)


def test_the_restore_command(tmp_path, capsys):
    for cost in (2, 5):
        game("kursk", cost).save(tmp_path)
    assert main(["restore", str(tmp_path), "--list"]) == 0
    assert (capsys.readouterr().out, woods(tmp_path, "kursk")) == ("1: kursk\n", 5)
    assert main(["restore", str(tmp_path), "kursk"]) == 0
    assert woods(tmp_path, "kursk") == 2


SAVER = """
import sys
import terrain_analysis as ta

mine = ta.load(sys.argv[1])
for folder in map(str.strip, sys.stdin):
    mine.save(folder, add=True)
    assert set(mine) <= set(ta.load(folder))
    print(flush=True)
"""


def test_two_processes_saving_at_once_lose_nothing(tmp_path):
    savers = []
    for name in ("kursk", "orel"):
        game(name).save(tmp_path / name)
        command = [sys.executable, "-c", SAVER, tmp_path / name]
        savers.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
    with savers[0], savers[1]:
        for trial in range(100):
            folder = tmp_path / str(trial)
            for saver in savers:
                print(folder, file=saver.stdin, flush=True)
            assert [saver.stdout.readline() for saver in savers] == ["\n", "\n"]
            assert sorted(ta.load(folder)) == ["kursk", "orel"]


def test_a_load_that_a_save_overtakes_gives_one_whole_version(tmp_path, monkeypatch):
    game("kursk").save(tmp_path)
    read_bytes, waiting = Path.read_bytes, [game("kursk", 5) + game("orel")]

    def overtaken(path):
        if path.name == "movement.parquet" and waiting:
            waiting.pop().save(tmp_path)
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", overtaken)
    assert ta.load(tmp_path) == game("kursk", 5) + game("orel")


@pytest.mark.parametrize("after", [0, 1, 5, 14])
def test_import_goes_on_after_a_kill_during_the_first_save(tmp_path, monkeypatch, after):
    folder, replace, calls = tmp_path / "mine", Path.replace, iter(range(99))

    def killed(path, target):
        if next(calls) == after:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", killed)
        patch.setattr(store, "_roll_back", lambda folder: None)
        with pytest.raises(KeyboardInterrupt):
            game("kursk").save(folder)
    (tmp_path / "orel.csv").write_text(CHART.format(2))
    assert main(["import", str(tmp_path / "orel.csv"), "-o", str(folder)]) == 0
    assert list(ta.load(folder)) == ["orel"]


def test_an_export_cannot_overwrite_a_saved_table(tmp_path, capsys):
    game("kursk").save(tmp_path)
    assert main(["export", "asl", "-o", str(tmp_path / "movement.parquet")]) == 2
    assert "tables of a saved folder" in capsys.readouterr().err
    assert ta.load(tmp_path) == game("kursk")
    for _ in range(2):
        ta.export("asl", tmp_path / "exports" / "movement.parquet")


def test_a_flipped_bit_never_loads_as_another_value(tmp_path):
    game("kursk").save(tmp_path)
    path = tmp_path / "movement.parquet"
    sound = path.read_bytes()
    expected, refused = parse_table("movement", sound, path), 0
    for bit in random.Random(1).sample(range(len(sound) * 8), 1500):
        damaged = bytearray(sound)
        damaged[bit // 8] ^= 1 << bit % 8
        try:
            assert parse_table("movement", bytes(damaged), path).equals(expected), bit
        except ta.ChartError:
            refused += 1
    assert refused > 100


def test_saving_over_damaged_tables_keeps_them(tmp_path):
    game("kursk").save(tmp_path)
    (tmp_path / "combat.parquet").write_bytes(b"PAR1")
    movement = (tmp_path / "movement.parquet").read_bytes()
    with pytest.raises(ta.ChartError, match="damaged"):
        game("orel").save(tmp_path, add=True)
    game("orel").save(tmp_path)
    assert (tmp_path / ".earlier-games" / "1" / "movement.parquet").read_bytes() == movement


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither colons in names nor modes")
def test_a_colon_in_the_name_and_a_files_mode(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game("kursk").save("Kursk: 1943")
    table = Path("Kursk: 1943", "movement.parquet")
    table.chmod(0o640)
    game("orel").save("Kursk: 1943", add=True)
    assert list(ta.load("Kursk: 1943")) == ["kursk", "orel"]
    assert stat.S_IMODE(table.stat().st_mode) == 0o640


def test_a_workbook_needs_no_room_for_temporary_files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "no such folder"))
    ta.export(game("kursk"), tmp_path / "kursk.xlsx", pivot=True)
    assert (tmp_path / "kursk.xlsx").read_bytes().startswith(b"PK")


def test_the_apps_subfolders_do_not_make_a_folder_foreign(tmp_path):
    (tmp_path / "maps").mkdir()
    game("kursk").save(tmp_path)
    assert list(ta.load(tmp_path)) == ["kursk"]
