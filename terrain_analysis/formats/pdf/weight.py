"""Refuse a PDF that unpacks to too much, before pdfium, which has no limits, is given a page of it."""

import io
import logging
import zlib
from contextlib import suppress
from typing import Any

from pdfminer.ascii85 import ascii85decode
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream, resolve1

from terrain_analysis.formats import limits

# pdfminer logs a warning for every oddity of a file, none of which matters here.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL)

_DRAWING_A_PART = 200
"""Drawing a part takes as much memory as so many bytes of instructions, however small the part."""


def check_weight(data: bytes) -> None:
    parts: dict[int | None, int] = {}
    total = 0
    for number, page in enumerate(PDFPage.create_pages(PDFDocument(PDFParser(io.BytesIO(data)))), 1):
        streams = [stream for stream in map(resolve1, page.contents) if isinstance(stream, PDFStream)]
        weight = sum(_weight(stream, page.resources, parts) for stream in streams)
        total += weight
        if weight > limits.PAGE_BYTES:
            raise limits.too_large(f"page {number} unpacks to over {limits.PAGE_BYTES // limits.MEGABYTE} MB")
        if total > limits.PDF_UNPACKED_BYTES:
            raise limits.too_large(f"it unpacks to over {limits.PDF_UNPACKED_BYTES // limits.MEGABYTE} MB")


def _weight(stream: PDFStream, resources: Any, parts: dict[int | None, int]) -> int:
    """A part counts each time that it is drawn, since a small file can draw one part a million times."""
    content = _unpacked(stream)
    weight = len(content)
    drawn = resolve1((resolve1(resources) or {}).get("XObject")) if b"Do" in content else None
    for name, link in (drawn or {}).items():
        times = sum(content.count(f"/{name}{after}".encode()) for after in " \r\n\t")
        part = resolve1(link) if times else None
        if not isinstance(part, PDFStream):
            continue
        if resolve1(part.get("Width", 0)) * resolve1(part.get("Height", 0)) > limits.PDF_PIXELS:
            raise limits.too_large(
                f"a picture in it has over {limits.PDF_PIXELS // 1_000_000} million pixels"
            )
        if getattr(part.get("Subtype"), "name", "") == "Form":
            if part.objid not in parts:
                parts[part.objid] = 0  # It may draw itself.
                parts[part.objid] = _weight(part, part.get("Resources", resources), parts)
            weight += times * (parts[part.objid] + _DRAWING_A_PART)
    return weight


def _unpacked(stream: PDFStream) -> bytes:
    """Only up to the limit, where pdfminer would unpack all of it."""
    data = stream.rawdata or b""
    if stream.decipher and stream.objid is not None and stream.genno is not None:
        data = stream.decipher(stream.objid, stream.genno, data, stream.attrs)
    with suppress(zlib.error, ValueError):
        for method, _ in stream.get_filters():
            if method.name in ("FlateDecode", "Fl"):
                data = zlib.decompressobj().decompress(data, limits.PAGE_BYTES + 1)
            elif method.name in ("ASCII85Decode", "A85"):
                data = ascii85decode(data)
            if len(data) > limits.PAGE_BYTES:
                break
    return data
