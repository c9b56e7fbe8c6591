"""How figures reach a notebook, a widget and a file."""

import io
import subprocess
import sys

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image
from servers import PATIENCE, jupyter_environment

import terrain_analysis as ta
from terrain_analysis.plot.render import picture, render


def pixels(figure):
    return np.asarray(Image.open(io.BytesIO(picture(figure))), dtype=int)


def test_only_a_direct_call_uses_pyplot(charts):
    plt.close("all")
    render(ta.plot.pace, charts)
    with pytest.raises(ta.ChartError):
        render(ta.plot.pace, charts, terrain="nowhere")
    assert plt.get_fignums() == []
    assert ta.plot.pace(charts) is plt.gcf()
    plt.close("all")


def test_a_name_is_the_function_even_after_its_module_is_imported():
    code = (
        "import terrain_analysis.plot.weather, terrain_analysis as ta\n"
        "from terrain_analysis.plot.pace import pace\n"
        "assert ta.plot.pace is pace and callable(ta.plot.weather)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_plot_shows_once_wherever_it_stands_in_a_cell(tmp_path):
    call = "ta.plot.combat(game)"
    first = f"import terrain_analysis as ta\ngame = ta.load()['terrain-key']\n{call}"
    sources = [first, f"{call};", f"figure = {call}", "figure", f"{call}\n{call}", f"display({call})"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=PATIENCE, startup_timeout=PATIENCE).execute(
        env=jupyter_environment(tmp_path)
    )
    shown = [sum("image/png" in output.get("data", {}) for output in cell.outputs) for cell in notebook.cells]
    assert shown == [1, 1, 1, 1, 2, 1]
