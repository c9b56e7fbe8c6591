"""The ``terrain-analysis`` command.

Each module here whose name has no leading underscore is a command (``import_.py`` is ``import``). It has a
docstring, whose first line is its summary, ``add_arguments(parser)`` and ``run(args) -> int``. It imports
anything heavy inside ``run``, so that ``--help`` answers at once.
"""

import argparse
import io
import os
import pkgutil
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from terrain_analysis import __version__
from terrain_analysis.model.errors import ChartError, ChartWarning

_PROGRAM = "terrain-analysis"
_REFUSED, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks ½ shows \xbd: ugly, but neither a crash nor a lost figure.
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(argv)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader (head, less) has seen enough. Python flushes once more as it exits, so give that a sink.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (ChartError, OSError) as error:
        named = isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}."
        print(f"{_PROGRAM}: {named or error}", file=sys.stderr)
        return _REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _run(argv: Sequence[str] | None) -> int:
    parser = _parser()
    try:
        args = parser.parse_args(argv)
    except SystemExit as stop:  # argparse has printed the help, the version or a complaint
        return int(stop.code or 0)
    if "_command" not in args:
        parser.print_help()
        return 0
    with warnings.catch_warnings():
        warnings.simplefilter("always", ChartWarning)
        warnings.showwarning = _show_warning
        return int(args._command.run(args))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=_PROGRAM,
        description="Read, compare and design the Terrain Effects Charts of board wargames.",
        epilog=f"'{_PROGRAM} COMMAND --help' explains a command.",
    )
    parser.add_argument("--version", action="version", version=f"{_PROGRAM} {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        if found.name.startswith("_"):
            continue
        module = import_module(f"{__name__}.{found.name}")
        description = module.__doc__ or ""
        command = commands.add_parser(
            found.name.rstrip("_").replace("_", "-"),
            help=description.partition("\n")[0],
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        command.set_defaults(_command=module)
    return parser


def _show_warning(message: Warning | str, *_where: object, **_named: object) -> None:
    print("Warning:", *str(message).split(), file=sys.stderr)
