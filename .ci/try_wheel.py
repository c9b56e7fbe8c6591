"""Build the wheel, install it in a clean environment outside the checkout, and use it as a stranger would."""

import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from servers import Server  # noqa: E402

CHART = "Terrain,Foot MP,Horse MP,Combat\nClear,1,1,No effect\nWoods,2,3,-1 DRM\nSwamp,3,4,-2 DRM\n"
LOAD = """
import sys, terrain_analysis as ta
from importlib.resources import files
assert ta.__file__.startswith(sys.prefix), ta.__file__
assert files(ta).joinpath("py.typed").is_file()
assert len(ta.compare_movement(ta.load(), terrain="woods")) > 0
assert len(ta.typical(ta.library(), terrain="woods")) > 0

# The wheel is installed without the ocr extra, so a picture gets the command that adds it.
from PIL import Image
Image.radial_gradient("L").save("chart.png")
try:
    ta.read("chart.png")
except ta.ChartError as error:
    assert "pip install" in str(error), error
else:
    raise AssertionError("A picture was read without OCR.")
"""


def run(*command: object) -> None:
    print("+", *command, flush=True)
    subprocess.run([str(word) for word in command], check=True)


def install(folder: Path) -> Path:
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT)  # the wheel is built from the sdist
    run(sys.executable, "-m", "venv", folder / "env")
    [wheel] = (folder / "dist").glob("*.whl")
    run(folder / "env/bin/pip", "install", "-q", "--disable-pip-version-check", "--no-compile", wheel)
    return folder / "env/bin"


def try_commands(program: Path) -> None:
    run(program, "--version")
    Path("draft.csv").write_text(CHART)
    run(program, "import", "draft.csv", "-o", "saved")
    run(program, "export", "saved", "--table", "movement", "-o", "movement.csv")
    with Path("movement.csv").open(encoding="utf-8-sig", newline="") as file:
        costs = {(row["terrain"], row["unit"]): row["value"] for row in csv.DictReader(file)}
    assert costs["Woods", "Horse"] == "3", costs
    run(program, "export", "-o", "package")
    assert Path("package/datapackage.json").is_file()


def try_servers(program: Path, folder: Path) -> None:
    with Server([program, "lab"], folder) as lab:
        assert "jupyter-config-data" in lab.get("/lab")
        assert "terrain_analysis" in lab.get("/api/contents/01-start-here.ipynb")
    with Server([program, "app", "draft.csv"], folder) as app:
        page = app.get("/")
        assert "application/vnd.jupyter.widget-view+json" in page, page[-3000:]
        assert "Traceback" not in page, page[-3000:]


def main() -> None:
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        os.chdir(folder)
        programs = install(folder)
        run(programs / "python", "-c", LOAD)
        try_commands(programs / "terrain-analysis")
        try_servers(programs / "terrain-analysis", folder)
    print("The wheel works.")


if __name__ == "__main__":
    main()
