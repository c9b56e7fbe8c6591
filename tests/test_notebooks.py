import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from servers import PATIENCE, jupyter_environment

from terrain_analysis.model.resources import NOTEBOOKS

each_notebook = pytest.mark.parametrize("name", sorted(path.name for path in NOTEBOOKS.glob("*.ipynb")))
ABSOLUTE_PATH = re.compile(
    r"(?<![\w./<-])/(?:home|Users|root|tmp|work|usr|opt|var|mnt|private)/|\b[A-Z]:\\+\w+\\|site-packages"
)


def complaints(notebook):
    """Tracebacks, and warnings too: they print a path and look like a fault."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"]


def test_there_is_a_start_notebook():
    assert (NOTEBOOKS / "01-start-here.ipynb").is_file()


@each_notebook
def test_the_notebook_runs_in_a_working_folder(name, tmp_path):
    folder = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    notebook = nbformat.read(folder / name, as_version=4)
    client = NotebookClient(notebook, timeout=PATIENCE, startup_timeout=PATIENCE)
    client.execute(cwd=str(folder), env=jupyter_environment(tmp_path))
    # A fresh machine's first plot announces that it is building the font cache.
    assert [output for output in complaints(notebook) if "font cache" not in output.get("text", "")] == []


@each_notebook
def test_the_committed_notebook_was_run_from_top_to_bottom(name):
    notebook = nbformat.read(NOTEBOOKS / name, as_version=4)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts
    assert counts == list(range(1, len(counts) + 1))
    assert complaints(notebook) == []
    assert notebook.metadata.kernelspec.name == "python3"


@each_notebook
def test_the_committed_notebook_holds_no_absolute_path(name):
    assert ABSOLUTE_PATH.findall((NOTEBOOKS / name).read_text(encoding="utf-8")) == []
