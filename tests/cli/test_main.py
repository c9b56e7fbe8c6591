import os
import socket
import subprocess
import sys
import warnings

import nbformat
import pandas as pd
import pytest
from nbformat.sign import NotebookNotary
from servers import PROGRAM, Server

import terrain_analysis as ta
from terrain_analysis.cli import export, main
from terrain_analysis.cli._charts import open_all, open_game
from terrain_analysis.cli.lab import copy_notebooks

CHART = "Terrain,Foot MP,Combat\nClear,1,No effect\nWoods,2,-1 DRM\nSwamp,3,-2 DRM\n"
PRINTING = """
import sys
from terrain_analysis.cli import export, main
export.run = lambda args: print("1\\u00bd\\n" * int(args.out), end="") or 0
sys.exit(main(["export", "-o", sys.argv[1]]))
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    (tmp_path / "draft.csv").write_text(CHART)


@pytest.mark.parametrize(("option", "answer"), [("--help", "export"), ("--version", ta.__version__)])
def test_help_and_version_import_nothing_heavy(option, answer):
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], option]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split()[-1] for line in done.stderr.splitlines()}
    assert answer in done.stdout
    assert "argparse" in imported
    assert not imported & {"pandas", "pyarrow", "numpy", "matplotlib"}


@pytest.mark.parametrize(
    ("error", "line"),
    [(ta.ChartError("Mend B2."), "Mend B2."), (PermissionError(13, "Denied", "a.csv"), "a.csv: Denied.")],
)
def test_warnings_and_errors_are_one_line_each(error, line, monkeypatch, capsys):
    def run(args):
        warnings.warn("Two\nlines", ta.ChartWarning, stacklevel=1)
        raise error

    monkeypatch.setattr(export, "run", run)
    assert main(["export", "-o", "x.csv"]) == 2
    assert capsys.readouterr().err == f"Warning: Two lines\nterrain-analysis: {line}\n"


def test_a_console_without_unicode_loses_no_figure():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert subprocess.check_output([sys.executable, "-c", PRINTING, "1"], env=ascii_only).strip() == rb"1\xbd"


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as an ordinary error")
def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-c", PRINTING, "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_word_is_a_game_a_folder_or_a_file(charts, tmp_path):
    charts["barbarossa"].save("saved")
    (tmp_path / "asl").mkdir()
    assert list(open_all(["asl", "saved", "draft.csv"])) == ["asl", "barbarossa", "draft"]
    with pytest.raises(ta.ChartError, match="Nearest: barbarossa"):
        open_game("barbarosa")
    with pytest.raises(ta.ChartError, match="saved and barbarossa both"):
        open_all(["saved", "barbarossa"])
    with pytest.raises(ta.ChartError, match="--profile is for"):
        open_game("asl", "barbarossa")


def test_one_game_is_picked_from_a_folder_of_several(charts, capsys):
    charts.save("saved")
    assert main(["cost", "saved", "woods", "--unit", "foot"]) == 2
    advised = capsys.readouterr().err.split()[-1].rstrip(".")
    assert open_game(advised) == charts["asl"]
    with pytest.raises(ta.ChartError, match="Nearest: barbarossa"):
        open_game("saved/barbarosa")


def test_a_tilde_that_names_no_user_is_part_of_the_name(tmp_path):
    assert main(["cost", "~no-such-user.csv", "woods"]) == 2
    assert main(["export", "asl", "-o", "~no-such-user.csv"]) == 0
    assert (tmp_path / "~no-such-user.csv").exists()


def test_export_writes_a_chart_file_pivoted():
    assert main(["export", "draft.csv", "--table", "movement", "--pivot", "-o", "out.csv"]) == 0
    assert pd.read_csv("out.csv")["Foot"].tolist() == [1, 2, 3]


def test_export_never_replaces_its_source(tmp_path):
    assert main(["export", "draft.csv", "-o", "./draft.csv"]) == 2
    assert (tmp_path / "draft.csv").read_text() == CHART


def test_lab_updates_and_trusts_its_copies_but_keeps_edits(tmp_path):
    source, folder = tmp_path / "bundled", tmp_path / "mine"
    source.mkdir()

    def release(code):
        for name in ("a.ipynb", "b.ipynb"):
            nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), source / name)
        return [path.name for path in copy_notebooks(source, folder)]

    assert release("1") == []
    (folder / "a.ipynb").write_text("my work")
    assert release("2") == ["a.ipynb"]
    assert (folder / "a.ipynb").read_text() == "my work"
    updated = nbformat.read(folder / "b.ipynb", as_version=4)
    assert updated.cells[0].source == "2"
    assert NotebookNotary().check_signature(updated)


@pytest.mark.parametrize("command", ["lab", "app"])
def test_a_taken_port_is_refused(command, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main([command, "--port", str(taken.getsockname()[1])]) == 2
    assert "leave --port out" in capsys.readouterr().err


def test_the_app_refuses_a_bad_file_before_it_serves(tmp_path, capsys):
    (tmp_path / "empty.csv").touch()
    assert main(["app", "empty.csv"]) == 2
    assert "empty.csv" in capsys.readouterr().err


def test_the_app_asks_for_its_token(tmp_path):
    with Server([*PROGRAM, "app"], tmp_path) as server:
        assert 'type="password"' in server.get("/", token=False)
