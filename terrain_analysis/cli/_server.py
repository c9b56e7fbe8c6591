"""What the lab and the app share: a Jupyter server that only this computer can reach."""

import argparse
import atexit
import os
import socket
import tempfile
from functools import partial
from html import escape
from pathlib import Path
from threading import Thread, Timer
from urllib.parse import urlencode

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.files import as_path

LOOPBACK = "127.0.0.1"
# Past the default of 10 MiB, an upload is lost without a word and the widget stays broken.
TORNADO_SETTINGS = {"websocket_max_message_size": 256 * 2**20}
_PAGE_SECONDS = 120


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the port to serve on (default: a free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--work", metavar="FOLDER", help="the working folder (default: my-charts)")


def server_options(args: argparse.Namespace, app: str) -> list[str]:
    """The command-line options for the Jupyter application whose class is called ``app``."""
    # The kernel must be this Python, which has the package, and not one that the user once registered.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    if args.work is not None:
        from terrain_analysis.model.working_folder import FOLDER_VARIABLE

        os.environ[FOLDER_VARIABLE] = str(as_path(args.work, "my-charts").resolve())
    options = [f"--{app}.ip={LOOPBACK}", *(["--no-browser"] if args.no_browser else [])]
    if args.port is None:
        return options
    try:
        with socket.create_server((LOOPBACK, args.port)) as probe:
            return [*options, f"--{app}.port={probe.getsockname()[1]}", f"--{app}.port_retries=0"]
    except (OSError, OverflowError) as error:
        raise ChartError(
            f"Port {args.port} is taken or not allowed. Choose another, or leave --port out."
        ) from error


def open_browser(url: str) -> None:
    """Open an address that holds the token, through a page that only this user can read.

    Every user of the computer can see the browser's command line. The page is in the home folder because
    browsers that run in a sandbox, as on Ubuntu, cannot read temporary or hidden folders.
    """
    import webbrowser

    try:
        handle, name = tempfile.mkstemp(".html", "open-terrain-analysis-", Path.home())
    except OSError:
        print("Open the address above in your browser.", flush=True)
        return
    with os.fdopen(handle, "w", encoding="utf-8") as page:
        page.write(f'<meta http-equiv="refresh" content="0;url={escape(url)}"><title>Opening…</title>')
    remove = partial(Path(name).unlink, missing_ok=True)
    atexit.register(remove)
    for thread in (Thread(target=webbrowser.open, args=[Path(name).as_uri()]), Timer(_PAGE_SECONDS, remove)):
        thread.daemon = True
        thread.start()


def with_token(url: str, token: str) -> str:
    return f"{url}?{urlencode({'token': token})}"
