"""From a file of any format to grids of cells and the text around them. Knows nothing of wargames."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from pathlib import Path
from typing import IO

from terrain_analysis.formats import limits
from terrain_analysis.formats.detect import guarded, paged_kind, read_bytes, read_string
from terrain_analysis.formats.document import Document, Grid, Text
from terrain_analysis.formats.pages import WHOLE_PAGE, Pages, Progress, Region
from terrain_analysis.formats.runs import tidy
from terrain_analysis.formats.unread import with_doubts
from terrain_analysis.model.errors import ChartError

Stream = bytes | bytearray | memoryview | IO[bytes] | IO[str]
Source = str | os.PathLike[str] | Stream

__all__ = ["Pages", "Progress", "Region", "Source", "Stream", "load_stream", "open_document", "open_pages"]


def open_document(
    source: Source | None = None,
    *,
    text: str | None = None,
    page: int | None = None,
    region: Region | None = None,
    progress: Progress | None = None,
    rank: Callable[[str], float] | None = None,
) -> Document:
    """Open a path, bytes or a file object, or else pasted ``text``. The content tells the format.

    ``page`` and ``region`` point at a part of a PDF, picture or module. Without ``page``, ``rank`` finds it:
    it says how much a page's text, a table's rows or a title looks like what is wanted, 1 being just enough.
    """
    if (source is None) == (text is None):
        raise ChartError("Give either a file or text=, and not both.")
    if source is None and not isinstance(text, str):
        raise ChartError(
            f"text= takes a string, not {type(text).__name__}. Give a file as the first argument."
        )
    _check_place(page, region)
    name, content = ("pasted text", text or "") if source is None else _load(source)
    numbers: list[int] = []
    with _named(name):
        if paged := _paged(content):
            from terrain_analysis.formats.search import Search

            search = Search(paged[1], rank, progress or (lambda *_: None), region or WHOLE_PAGE)
            with guarded(paged[0]):
                numbers, blocks = search.read(page and int(page))
            blocks = list(map(with_doubts, blocks))
            if not blocks:
                raise ChartError(
                    "no text can be seen in it. Check the page and the region, or scan it larger."
                )
        elif page is not None or region is not None:
            raise ChartError(
                "it has no pages. Leave out the page and the region, which are for PDFs and pictures."
            )
        else:
            whole = content if isinstance(content, str) else _bytes(content, limits.FILE_BYTES)
            _check_size(len(whole), limits.FILE_BYTES)
            blocks = read_string(whole) if isinstance(whole, str) else read_bytes(whole)
        _check(blocks)
    return Document(name, tuple(blocks), tuple(numbers))


def open_pages(source: Source) -> Pages | None:
    """The pages of a PDF or picture, or the charts of a VASSAL module. Other formats have none."""
    name, content = _load(source)
    with _named(name):
        paged = _paged(content)
    return paged[1] if paged else None


@contextmanager
def _named(name: str) -> Iterator[None]:
    try:
        yield
    except ChartError as error:
        raise ChartError(f"{name}: {error}") from error.__cause__


def _check_place(page: object, region: object) -> None:
    if page is not None and (not isinstance(page, Integral) or isinstance(page, bool) or int(page) < 1):
        raise ChartError(f"page={page!r} is no page. Give a whole number, counting from 1.")
    sides = list(region) if isinstance(region, tuple | list) else []
    shares = [float(side) for side in sides if isinstance(side, Real)]
    is_box = len(shares) == len(sides) == 4 and all(0 <= shares[n] < shares[n + 2] <= 1 for n in (0, 1))
    if region is not None and not is_box:
        raise ChartError(
            f"region={region!r} is no part of a page. Give (left, top, right, bottom) in shares of the page "
            "from 0 to 1: (0, 0.5, 1, 1) is the lower half."
        )


def _paged(content: Path | bytes | str) -> tuple[str, Pages] | None:
    if isinstance(content, str):
        return None
    with content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as stream:
        kind = paged_kind(stream)
    if kind is None:
        return None
    with guarded(kind):
        if kind == "PDF":
            from terrain_analysis.formats.pdf.reader import PdfPages

            return kind, PdfPages(_bytes(content, limits.PDF_BYTES))
        if kind == "picture":
            from terrain_analysis.formats.picture.files import PicturePages

            return kind, PicturePages(_bytes(content, limits.FILE_BYTES))
        from terrain_analysis.formats.vassal import ModulePages

        return kind, ModulePages(content if isinstance(content, Path) else io.BytesIO(content))


def _bytes(content: Path | bytes, most: int) -> bytes:
    _check_size(content.stat().st_size if isinstance(content, Path) else len(content), most)
    return content.read_bytes() if isinstance(content, Path) else content


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise limits.too_large(f"it is over {most // limits.MEGABYTE} MB")


def _load(source: Source) -> tuple[str, Path | bytes | str]:
    """A file on disk is left there, since little of a module is ever read."""
    return _load_path(os.fsdecode(source)) if isinstance(source, str | os.PathLike) else load_stream(source)


def load_stream(source: Stream) -> tuple[str, bytes | str]:
    """Its name and its content."""
    if isinstance(source, bytes | bytearray | memoryview):
        return "the file", bytes(source)
    if not callable(getattr(source, "read", None)):
        raise ChartError(
            f"A chart cannot be read from a value of type {type(source).__name__}. "
            "Give a path, bytes, an open file or text=."
        )
    path = getattr(source, "name", None)
    name = tidy(Path(path).name) if isinstance(path, str) else "the file"
    try:
        # A file that was just written, or read once already, stands at its end.
        content = source.read(limits.MODULE_BYTES + 1)
        if not content and hasattr(source, "seekable") and source.seekable():
            source.seek(0)
            content = source.read(limits.MODULE_BYTES + 1)
    except (OSError, ValueError, TypeError) as error:
        raise ChartError(
            f"{name} cannot be read ({error}). Give its path, or open it with mode 'rb'."
        ) from error
    with _named(name):
        _check_size(len(content or ""), limits.MODULE_BYTES)
    return name, content if isinstance(content, str) else bytes(content or b"")


def _load_path(path: str) -> tuple[str, Path | bytes]:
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
            return tidy(file.name), file if file.is_file() else stream.read(limits.FILE_BYTES + 1)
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
