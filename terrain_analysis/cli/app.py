"""Open all the widgets in a browser, with no code to write.

The app has the bundled games and any charts that you name. Only this computer can reach it. Ctrl+C stops it.
"""

import argparse
import json
import tempfile
import threading
from pathlib import Path
from typing import Any

from terrain_analysis.cli._charts import add_profile, open_all
from terrain_analysis.cli._server import TORNADO_SETTINGS, add_server_arguments, server_options

# Voila starts the kernel beside the notebook, but paths that the user types are meant from where they stand.
_CELL = """\
import os
import terrain_analysis as ta
from terrain_analysis.widgets.app import app
os.chdir({here!a})
app(ta.load({saved!a}))"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("charts", nargs="*", help="a chart file or a folder of saved charts, to add")
    parser.add_argument("--theme", choices=["light", "dark"], default="light", help="default: %(default)s")
    add_profile(parser)
    add_server_arguments(parser)


def run(args: argparse.Namespace) -> int:
    options = [*server_options(args, "Voila"), f"--theme={args.theme}"]
    with tempfile.TemporaryDirectory(prefix="terrain-analysis-") as temporary:
        saved, notebook = Path(temporary, "charts"), Path(temporary, "Terrain analysis.ipynb")
        _save_charts(args, saved)
        notebook.write_text(_notebook(_CELL.format(here=str(Path.cwd()), saved=str(saved))))
        _serve(notebook, options)
    return 0


def _save_charts(args: argparse.Namespace, folder: Path) -> None:
    """Read once, here, so that a bad file is refused in the terminal and each new page opens quickly."""
    from terrain_analysis.model.keeping import put_first

    bundled, own = open_all([]), open_all(args.charts, args.profile)
    for game in own:
        if game in bundled and own[game] != bundled[game]:
            print(f"Your {game} takes the place of the bundled one.")
    put_first(own, bundled).save(folder)


def _notebook(code: str) -> str:
    cell: dict[str, Any] = {
        "cell_type": "code",
        "source": code,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}, "cells": [cell]}
    )


def _serve(notebook: Path, options: list[str]) -> None:
    import webbrowser

    from voila.app import Voila

    # The app opens and saves files as the user, so other users and web pages must not get in.
    voila: Any = Voila(auto_token=True, tornado_settings=TORNADO_SETTINGS)
    # Voila's own way of opening the browser leaves the token out, and lands on a login page.
    voila.launch_browser = lambda: threading.Thread(
        target=webbrowser.open, args=[voila.display_url], daemon=True
    ).start()
    voila.initialize([str(notebook), "--show_tracebacks=True", *options])
    voila.start()
