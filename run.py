"""Set up terrain_analysis in .venv, then hand over to it.

python3 run.py                  open the start notebook in JupyterLab
python3 run.py test [ARGS]      run the tests; ARGS go to pytest
python3 run.py COMMAND [ARGS]   run a terrain-analysis command, such as app or export
"""

# Old Pythons must be able to parse this file, so that they can be told that they are too old.
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"
OLDEST = (3, 11)


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call([str(word) for word in command], cwd=ROOT, stdout=output, stderr=output) == 0
    except OSError:
        return False


def make_environment() -> None:
    if succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        return
    # uv makes environments without pip; only one whose Python is gone or unusable is made anew.
    if succeeds(PYTHON, "-m", "ensurepip", quiet=True):
        return
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(
            f"Could not make {VENV}. The folder must be writable, and Python needs its venv and pip modules "
            "(on Debian and Ubuntu: sudo apt install python3-venv)."
        )


def install(extra: str) -> None:
    """Install unless the stamp, which is written last, shows that just this was installed in full."""
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if state in stamp and (not extra or extra in stamp):
        return
    print(f"Installing into {VENV}. The first time takes a few minutes.", file=sys.stderr, flush=True)
    make_environment()
    # pip takes a half-written package for a whole one, so after a cut-off install it must do all again.
    again = ["--force-reinstall"] if "unfinished" in stamp else []
    STAMP.write_text("unfinished")
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]
    if not succeeds(*pip, *again, "--editable", "." + extra):
        sys.exit("The install failed; pip's reason is above. Check the network, then run this again.")
    # onnxruntime has no wheel for some systems and new Pythons, and all but pictures work without it.
    if not succeeds(*pip, *again, "--editable", ".[ocr]"):
        print("Reading pictures could not be installed. Everything else will work.", file=sys.stderr)
    STAMP.write_text(f"{state} {extra}")


def main(args: "list[str]") -> int:
    if sys.version_info < OLDEST:
        found = sys.version.split()[0]
        sys.exit(f"This is Python {found}. Install 3.11 or later from python.org and run this with it.")
    if args[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if args[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *args[1:]]
    else:
        install("")
        if not args or (args[0].startswith("-") and args[0] != "--version"):
            args = ["lab", str(ROOT / "my-notebooks"), *args]
        command = [str(PYTHON), "-m", "terrain_analysis", *args]
    os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", "")
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)  # Windows has no exec that keeps the console


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
