"""What the lab and the app share: a Jupyter server that only this computer can reach."""

import argparse
import os
import socket

from terrain_analysis.model.errors import ChartError

LOOPBACK = "127.0.0.1"
# Past the default of 10 MiB, an upload is lost without a word and the widget stays broken.
TORNADO_SETTINGS = {"websocket_max_message_size": 256 * 2**20}


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the port to serve on (default: a free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def server_options(args: argparse.Namespace, app: str) -> list[str]:
    """The command-line options for the Jupyter application whose class is called ``app``."""
    # The kernel must be this Python, which has the package, and not one that the user once registered.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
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
