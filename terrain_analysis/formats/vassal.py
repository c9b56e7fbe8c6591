"""A VASSAL module: a zip whose build file lists its charts. Only those that are asked for are unpacked."""

import re
import zipfile
from pathlib import Path, PurePosixPath
from typing import IO

from PIL.Image import Image

from terrain_analysis.formats import limits
from terrain_analysis.formats.archive import parse_xml, tag
from terrain_analysis.formats.detect import BUILD_FILES, read_bytes
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.pages import Pages
from terrain_analysis.formats.picture.files import PicturePages
from terrain_analysis.formats.placing import within
from terrain_analysis.model.errors import ChartError

# By the last part of an element's name: the attributes that hold its title and its file.
_CHARTS = {
    "Chart": ("chartName", "fileName"),
    "HtmlChart": ("chartName", "fileName"),
    "HelpFile": ("title", "fileName"),
    "Board": ("name", "image"),
}
_PICTURE = re.compile(r"\.(png|jpe?g|gif|webp|tiff?|bmp)$", re.IGNORECASE)
_DOCUMENT = re.compile(r"\.(html?|txt)$", re.IGNORECASE)


class ModulePages(Pages):
    def __init__(self, file: Path | IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(file)
        names = set(self._zip.namelist())
        build = parse_xml(self._unpacked(next(n for n in BUILD_FILES if n in names), limits.UNPACKED_BYTES))
        charts: dict[str, str] = {}
        # Some modules show a chart as a map's board. Those come last, for most boards are maps.
        for element in sorted(build.iter(), key=lambda element: tag(element).endswith(".Board")):
            title, name = (element.get(key, "") for key in _CHARTS.get(tag(element).rpartition(".")[2], "  "))
            for path in (f"images/{name}", name, f"images/{name}.gif"):
                if name and path in names and (_PICTURE.search(path) or _DOCUMENT.search(path)):
                    charts.setdefault(path, title.strip() or PurePosixPath(name).stem)
        if not charts:
            raise ChartError("the module lists no charts. Give a picture of the chart, or the rulebook.")
        self._files, self.titles = list(charts), list(charts.values())

    def _unpacked(self, name: str, most: int = limits.FILE_BYTES) -> bytes:
        if self._zip.getinfo(name).file_size > most:
            raise limits.too_large(f"its {name} unpacks to over {most // limits.MEGABYTE} MB")
        with self._zip.open(name) as part:
            return part.read(most)

    def text(self, page: int) -> str:
        return f"{self.titles[page - 1]}\n{PurePosixPath(self._files[page - 1]).stem}"

    def _image(self, page: int, longest: int) -> Image:
        if not self.has_pictures(page):
            raise ChartError(f"{self.titles[page - 1]} is text, so there is no picture of it.")
        return PicturePages(self._unpacked(self._files[page - 1])).image(1, longest)

    def has_pictures(self, page: int) -> bool:
        return not _DOCUMENT.search(self._files[page - 1])

    def document(self, page: int) -> list[Grid | Text] | None:
        name = self._files[page - 1]
        return within(f"page {page}", read_bytes(self._unpacked(name))) if _DOCUMENT.search(name) else None
