"""From a file of any format to grids of cells and the text around them. Knows nothing of wargames."""

import os
from pathlib import Path
from typing import IO

from terrain_analysis.formats import limits
from terrain_analysis.formats.detect import read_bytes, read_string
from terrain_analysis.formats.document import Document, Grid, Text
from terrain_analysis.formats.runs import tidy
from terrain_analysis.model.errors import ChartError

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]

__all__ = ["Source", "open_document"]


def open_document(source: Source | None = None, *, text: str | None = None) -> Document:
    """Open a path, bytes or a file object, or else pasted ``text``. The content tells the format."""
    if (source is None) == (text is None):
        raise ChartError("Give either a file or text=, and not both.")
    if source is None and not isinstance(text, str):
        raise ChartError(
            f"text= takes a string, not {type(text).__name__}. Give a file as the first argument."
        )
    name, content = ("pasted text", text or "") if source is None else _load(source)
    try:
        if len(content) > limits.FILE_BYTES:
            raise limits.too_large(f"it is over {limits.FILE_BYTES // limits.MEGABYTE} MB")
        blocks = read_string(content) if isinstance(content, str) else read_bytes(content)
        _check(blocks)
    except ChartError as error:
        raise ChartError(f"{name}: {error}") from error.__cause__
    return Document(name, tuple(blocks))


def _load(source: Source) -> tuple[str, bytes | str]:
    if isinstance(source, bytes | bytearray | memoryview):
        return "the file", bytes(source)
    if isinstance(source, str | os.PathLike):
        return _load_path(os.fsdecode(source))
    if not callable(getattr(source, "read", None)):
        raise ChartError(
            f"A chart cannot be read from a value of type {type(source).__name__}. "
            "Give a path, bytes, an open file or text=."
        )
    path = getattr(source, "name", None)
    name = tidy(Path(path).name) if isinstance(path, str) else "the file"
    try:
        # A file that was just written, or read once already, stands at its end.
        content = source.read(limits.FILE_BYTES + 1)
        if not content and hasattr(source, "seekable") and source.seekable():
            source.seek(0)
            content = source.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError, TypeError) as error:
        raise ChartError(
            f"{name} cannot be read ({error}). Give its path, or open it with mode 'rb'."
        ) from error
    return name, content if isinstance(content, str) else bytes(content or b"")


def _load_path(path: str) -> tuple[str, bytes]:
    if "\n" in path or "\t" in path:
        raise ChartError("That looks like a chart and not a file's name. Give pasted text as text=.")
    if path.startswith(("http://", "https://")):
        raise ChartError(
            f"{path} is a web address, and nothing is ever fetched. Save the page and give the file."
        )
    try:
        file = Path(path).expanduser()
        if file.is_dir():
            raise ChartError(f"{path or '.'} is a folder. Give the chart's file.")
        with file.open("rb") as stream:
            return tidy(file.name), stream.read(limits.FILE_BYTES + 1)
    except ChartError:
        raise
    except FileNotFoundError:
        raise ChartError(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ChartError(
            f"{path[:200]} cannot be opened ({reason}). Check its name and permissions."
        ) from error


def _check(blocks: list[Grid | Text]) -> None:
    count = longest = 0
    for block in blocks:
        pieces = [block] if isinstance(block, Text) else [cell for row in block.rows for cell in row]
        count += len(pieces)
        for piece in pieces:
            if len(piece.text) > longest:
                longest = len(piece.text)
                limits.check_length(piece.text, piece.source)
    limits.check_cells(count)
    if not longest:
        raise ChartError("it is empty. Check that the chart was saved in it, as text and not as a picture.")
