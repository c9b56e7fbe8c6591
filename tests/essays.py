"""The committed notebooks: what their prose says, and how to run one again before committing it.

python tests/essays.py 01-start-here.ipynb
"""

import base64
import io
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image
from servers import PATIENCE, jupyter_environment

from terrain_analysis.model.resources import NOTEBOOKS


def prose(name):
    """A notebook's Markdown on one line, without its bold marks."""
    cells = nbformat.read(NOTEBOOKS / name, as_version=4).cells
    text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return " ".join(text.replace("**", "").split())


def smaller(png):
    """In 256 colours, a picture looks the same and takes a quarter of the room in git."""
    out = io.BytesIO()
    picture = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        out, "png", optimize=True
    )
    return base64.b64encode(out.getvalue()).decode()


def run_and_save(name):
    """Run a notebook in a scratch folder, and save its outputs without widget state."""
    notebook = nbformat.read(NOTEBOOKS / name, as_version=4)
    with tempfile.TemporaryDirectory() as home:
        folder = shutil.copytree(NOTEBOOKS, Path(home, "notebooks"))
        client = NotebookClient(notebook, timeout=PATIENCE, record_timing=False, store_widget_state=False)
        client.execute(cwd=str(folder), env=jupyter_environment(home))
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # JupyterLab shows an error for a widget without state. Its plain text says to run the cell.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
            if "image/png" in output.get("data", {}):
                output.data["image/png"] = smaller(output.data["image/png"])
    nbformat.write(notebook, NOTEBOOKS / name)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        run_and_save(Path(path).name)
