"""Open all the widgets in a browser, with no code to write.

The app has the library, the games in your working folder and any charts that you name. Only this computer
can reach it. Ctrl+C stops it.
"""

import argparse
import json
import os
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from terrain_analysis.cli._charts import add_profile, open_all
from terrain_analysis.cli._server import (
    TORNADO_SETTINGS,
    add_server_arguments,
    open_browser,
    server_options,
    with_token,
)
from terrain_analysis.model.files import as_path

# Voila starts the kernel beside the notebook, but paths that the user types are meant from where they stand.
_CELL = """\
import os
from pathlib import Path
from terrain_analysis.model.charts import saved_games
from terrain_analysis.widgets.app import app_with_library
os.chdir({here!a})
app_with_library(saved_games(Path({saved!a})), {python!a})"""
# A page that crashed, or was reloaded before it had opened, never asks for its kernel to be ended.
_END_KERNELS_WITHOUT_A_PAGE = [
    "--MappingKernelManager.cull_idle_timeout=60",
    "--MappingKernelManager.cull_interval=20",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("charts", nargs="*", help="a chart file or a folder of saved charts, to add")
    parser.add_argument("--theme", choices=["light", "dark"], default="light", help="default: %(default)s")
    add_profile(parser)
    add_server_arguments(parser)


def run(args: argparse.Namespace) -> int:
    options = [*server_options(args, "Voila"), f"--theme={args.theme}"]
    with tempfile.TemporaryDirectory(prefix="terrain-analysis-") as temporary:
        saved, notebook = Path(temporary, "charts"), Path(temporary, "Terrain analysis.ipynb")
        python = _save_charts(args, saved)
        notebook.write_text(_notebook(_CELL.format(here=str(Path.cwd()), saved=str(saved), python=python)))
        _serve(notebook, options)
    return 0


def _save_charts(args: argparse.Namespace, folder: Path) -> str:
    """Read once, here, so that a bad file is refused in the terminal and each new page opens quickly.

    Returns the Python that gives the same charts.
    """
    from terrain_analysis.model.working_folder import all_games

    if not args.charts and args.profile is None:
        return ""
    others, own = all_games(), open_all(args.charts, args.profile)
    for game in own:
        if game in others and own[game] != others[game]:
            print(f"The {game} that you named takes the place of the other one.")
    own.save(folder)
    return " + ".join(_python(word, args.profile) for word in dict.fromkeys(args.charts))


def _python(word: str, profile: str | None) -> str:
    path, quoted = as_path(word, "chart.csv"), partial(json.dumps, ensure_ascii=False)
    if path.is_file():
        return f"ta.read({quoted(word)}{f', profile={quoted(profile)}' if profile else ''})"
    if (path / "games.parquet").exists():
        return f"ta.load({quoted(word)})"
    if path.name != word:
        return f"ta.load({quoted(str(path.parent))})[{quoted(path.name)}]"
    return f"ta.library()[{quoted(word)}]"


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


def _set_xsrf_cookie(request: Any, **_: object) -> None:
    """A page that is left asks for its kernel to be ended, and is refused unless it has this cookie."""
    _ = request.xsrf_token


def _serve(notebook: Path, options: list[str]) -> None:
    from voila.app import Voila

    from terrain_analysis.model.working_folder import APP_VARIABLE

    os.environ[APP_VARIABLE] = "1"
    # The app opens and saves files as the user, so other users and web pages must not get in.
    voila: Any = Voila(auto_token=True, tornado_settings=TORNADO_SETTINGS)
    voila.initialize([str(notebook), "--show_tracebacks=True", *_END_KERNELS_WITHOUT_A_PAGE, *options])
    voila.voila_configuration.prelaunch_hook = _set_xsrf_cookie
    wants_browser, voila.open_browser = voila.open_browser, True

    # Voila's own address lacks a token that came from JUPYTER_TOKEN, and lands on a login page.
    def announce() -> None:
        url = with_token(voila.connection_url, voila.identity_provider.token)
        print(f"The app is at {url}\nCtrl+C stops it.", flush=True)
        if wants_browser:
            open_browser(url)

    voila.launch_browser = announce
    voila.start()
