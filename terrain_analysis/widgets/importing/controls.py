"""The importer's own controls."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Int

from terrain_analysis.formats import limits
from terrain_analysis.model.errors import ChartError
from terrain_analysis.widgets import kit


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Upload(AnyWidget):  # type: ignore[misc]
    """A place to pick or drop a file of any size that the reader takes. ``take`` gets its name and bytes."""

    _esm = asset("upload.js")
    limit = Int(limits.FILE_BYTES).tag(sync=True)

    def __init__(self, frame: kit.Frame, take: Callable[[str, bytes], None]) -> None:
        super().__init__()
        self._frame, self._take, self._content = frame, take, bytearray()
        self.on_msg(self.receive)

    def receive(self, _: object, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        name, size = piece["name"], piece["size"]
        if not piece.get("start"):
            self._content = bytearray()
        self._content += b"".join(buffers)
        if "start" in piece and len(self._content) < size:
            return
        content, self._content = bytes(self._content), bytearray()
        with self._frame.guard():
            if size > self.limit:
                raise limits.too_large(f"{name} is over {self.limit // limits.MEGABYTE} MB")
            if "start" not in piece or len(content) != size:
                raise ChartError(f"{name} could not be uploaded. Try again, or give its path.")
            self._take(name, content)
        self.send({})


class Steady(kit.Clickable):
    """Keeps its place when it is redrawn, and scrolls to whatever is picked from elsewhere."""

    _esm = str(kit.Clickable._esm).replace("export default", "const clickable =") + asset("steady.js")


def part() -> kit.Frame:
    """A frame within the importer, so that a message shows beside the controls that caused it."""
    return kit.Frame("importer-part")
