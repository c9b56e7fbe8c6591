"""Copy the notebooks to a working folder and open them in JupyterLab.

A notebook that you have changed is never replaced. Delete or rename it to get a fresh copy.
"""

import argparse
import hashlib
import os
import warnings
from importlib import import_module
from pathlib import Path
from typing import Any

from terrain_analysis.cli._server import (
    TORNADO_SETTINGS,
    add_server_arguments,
    open_browser,
    server_options,
    with_token,
)
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.files import as_path, write_files
from terrain_analysis.model.resources import NOTEBOOKS

_START = "01-start-here.ipynb"
# The digests of all that was ever copied: a file that still has one is unedited, and may be updated.
_RECORD = ".copied-notebooks"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", default="my-notebooks", metavar="DIR", help="default: %(default)s"
    )
    add_server_arguments(parser)


def run(args: argparse.Namespace) -> int:
    options = server_options(args, "ServerApp")
    folder = as_path(args.folder, "notebooks").resolve()
    if folder.exists() and not folder.is_dir():
        raise ChartError(f"{folder} is a file. Give a folder for the notebooks.")
    for name in copy_notebooks(NOTEBOOKS, folder):
        print(f"Kept your own {name}.")
    print(f"The notebooks are in {folder}. Run > Run All Cells starts the widgets; Ctrl+C stops.", flush=True)

    from jupyterlab.labapp import LabApp

    # As it loads, Voila unmutes Jupyter's warnings about its own insides, which no user can act on.
    with warnings.catch_warnings():
        import_module("voila")

    os.chdir(folder)
    lab: Any = LabApp
    server = lab.initialize_server(
        [
            *options,
            "--allow-root",
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{_START}",
            f"--ServerApp.tornado_settings={TORNADO_SETTINGS}",
        ]
    )
    start = f"{server.connection_url}lab/tree/{_START}"
    server.launch_browser = lambda: open_browser(with_token(start, server.identity_provider.token))
    server.start()
    return 0


def copy_notebooks(source: Path, folder: Path) -> list[Path]:
    """Copy the notebooks and the files that they use. Returns those that the user has changed."""
    record = folder / _RECORD
    digests = set(record.read_bytes().split()) if record.exists() else set()
    edited = []
    folder.mkdir(parents=True, exist_ok=True)
    for original in sorted(filter(Path.is_file, source.rglob("*"))):
        name = original.relative_to(source)
        if any(part.startswith((".", "__")) for part in name.parts):
            continue
        content, copy = original.read_bytes(), folder / name
        present = copy.read_bytes() if copy.exists() else None
        if present != content:
            if present is not None and _digest(present) not in digests:
                edited.append(name)
                continue
            digests.add(_digest(content))
            write_files({copy: content, record: b"\n".join(sorted(digests))})
        if copy.suffix == ".ipynb":
            _trust(content)
    return edited


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _trust(notebook: bytes) -> None:
    """Jupyter strips the styles from the saved tables of a notebook that is not signed."""
    from nbformat import reads, sign

    notary = sign.NotebookNotary()  # type: ignore[no-untyped-call]
    notary.sign(reads(notebook.decode(), as_version=4))  # type: ignore[no-untyped-call]
    notary.store.close()
