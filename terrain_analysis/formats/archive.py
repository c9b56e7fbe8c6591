"""The zipped XML of XLSX, ODS and DOCX files."""

import io
import posixpath
import zipfile
from typing import Any

from lxml import etree

from terrain_analysis.formats import limits

Element = Any
"""An lxml element. lxml has no type annotations."""


class Archive:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {info.filename.replace("\\", "/").lower(): info for info in self._zip.infolist()}
        self._unpacked: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    @property
    def names(self) -> list[str]:
        return [info.filename.replace("\\", "/") for info in self._parts.values()]

    def related(self, part: str, kind: str) -> list[str]:
        """The parts that an Office file's part links to, by the kind of link. "" is the file itself."""
        folder, name = posixpath.split(part)
        links = self.optional_xml(posixpath.join(folder, "_rels", f"{name}.rels"))
        targets = [link.get("Target") for link in links if link.get("Type", "").endswith(f"/{kind}")]
        paths = [posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/") for target in targets]
        return [path for path in paths if path in self]

    def related_xml(self, part: str, kind: str) -> Element:
        return self.optional_xml(next(iter(self.related(part, kind)), ""))

    def read(self, name: str) -> bytes:
        part = self._parts[name.lower()]
        self._unpacked[part.filename] = part.file_size
        if sum(self._unpacked.values()) > limits.UNPACKED_BYTES:
            raise limits.too_large(f"it unpacks to over {limits.UNPACKED_BYTES // limits.MEGABYTE} MB")
        with self._zip.open(part) as stream:
            # Asking for a size stops a part that is larger than it says.
            return stream.read(part.file_size + 1)

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name))

    def optional_xml(self, name: str) -> Element:
        return self.xml(name) if name in self else etree.Element("missing")


def parse_xml(data: bytes) -> Element:
    limits.check_cells(data.count(b"<") // limits.TAGS_PER_CELL)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def tag(element: Element) -> str:
    """Names are matched without their namespace, which differs between strict and transitional files."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element, name: str, default: str = "") -> str:
    if element is not None:
        for key, value in element.items():
            if key.rpartition("}")[2] == name:
                return str(value)
    return default


def is_on(switch: Element) -> bool:
    """Office's switches, such as <strike/>, are on unless their value says otherwise."""
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")
