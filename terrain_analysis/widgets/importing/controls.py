"""The importer's own controls."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Int, Unicode

from terrain_analysis.formats import limits
from terrain_analysis.model.errors import ChartError
from terrain_analysis.widgets import kit


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class _FileTaker(AnyWidget):  # type: ignore[misc]
    """Puts together a file that send_file.js sends in pieces. ``take`` gets it as a temporary file."""

    limit = Int(limits.MODULE_BYTES).tag(sync=True)

    def __init__(self, frame: kit.Frame, take: Callable[[Path], None], **traits: Any) -> None:
        super().__init__(**traits)
        self._frame, self._take = frame, take
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self.on_msg(self.receive)

    def receive(self, _: object, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        with self._frame.guard():
            file = self._add(piece, b"".join(buffers))
            if file.stat().st_size < piece["size"]:
                self.send({"next": file.stat().st_size})
                return
            self._take(file)
        if self._folder:
            self._folder.cleanup()
        self.send({})

    def _add(self, piece: dict[str, Any], content: bytes) -> Path:
        name = Path(piece["name"]).name
        if piece["size"] > self.limit:
            raise limits.too_large(f"{name} is over {self.limit // limits.MEGABYTE} MB")
        if piece.get("start") == 0 or self._folder is None:
            self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        file = Path(self._folder.name, name)
        if piece.get("start") != (file.stat().st_size if file.exists() else 0):
            raise ChartError(f"{name} could not be uploaded. Try again, or give its path.")
        with file.open("ab") as stream:
            stream.write(content)
        return file


class Upload(_FileTaker):
    """A place to pick or drop a file of any size that the reader takes."""

    _esm = asset("send_file.js") + asset("upload.js")


class Paste(_FileTaker, w.Textarea):  # type: ignore[misc]
    """A text box that also takes a screenshot. ``html`` is the clipboard's, until the text is changed."""

    _esm = asset("send_file.js") + asset("paste.js")
    description = Unicode("Paste").tag(sync=True)
    html = Unicode().tag(sync=True)


class Steady(kit.Clickable):
    """Keeps its place when it is redrawn, and scrolls to whatever is picked from elsewhere."""

    _esm = str(kit.Clickable._esm).replace("export default", "const clickable =") + asset("steady.js")


def part() -> kit.Frame:
    """A frame within the importer, so that a message shows beside the controls that caused it."""
    return kit.Frame("importer-part")
