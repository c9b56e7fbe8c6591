"""Tell a file's format from its content. A library is imported only for a file that needs it."""

import json
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Literal

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.encoding import decode
from terrain_analysis.formats.placing import within
from terrain_analysis.formats.text.markup import with_plain_links
from terrain_analysis.formats.text.reader import read_text
from terrain_analysis.formats.unread import with_doubts
from terrain_analysis.formats.web.embedded import embedded_tables
from terrain_analysis.model.errors import ChartError

Blocks = list[Grid | Text]

BUILD_FILES = ("buildFile.xml", "buildFile")
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|BM.{4}\x00{4}|RIFF.{4}WEBP", re.DOTALL
)
_UNREAD_PICTURE = re.compile(rb".{4}ftyp(?:hei|avif|mif1)", re.DOTALL)
_PACKED = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ", b"BZh91AY")
_UNPACK = (
    "it is an archive, or a document of a kind that cannot be read. Unpack it, or save it as XLSX or PDF."
)
_PDF = re.compile(rb"(?:^|[\r\n\xbf])%PDF-\d")
_WEB_ARCHIVE = re.compile(rb"^Content-Type: *multipart/related", re.IGNORECASE | re.MULTILINE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_WHOLE_PAGE = re.compile(r"<(?:!doctype html|html|body)\b", re.IGNORECASE)
_FRAGMENT = re.compile(r"<(?:table|div|ul|ol|dl|pre|p|h[1-6]|meta|section)\b[^<>]{0,999}>", re.IGNORECASE)
_EMBEDDED_PICTURE = re.compile(r"data:[\w/+.-]{1,40};base64,[A-Za-z0-9+/=]++")


def paged_kind(stream: IO[bytes]) -> Literal["PDF", "picture", "module"] | None:
    start = stream.read(1024)
    if start.startswith(b"PK\x03\x04"):
        with guarded("workbook, document or module"):
            return "module" if set(BUILD_FILES) & set(zipfile.ZipFile(stream).namelist()) else None
    if _UNREAD_PICTURE.match(start):
        raise ChartError("it is a HEIC or AVIF picture. Save it as JPEG or PNG.")
    return "picture" if _PICTURE.match(start) else "PDF" if _PDF.search(start) else None


def read_bytes(data: bytes) -> Blocks:
    if data.startswith(b"PK\x03\x04"):
        return _guarded("workbook or document", lambda: _read_archive(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        from terrain_analysis.formats.office.xls import read_xls

        return _guarded("workbook", lambda: read_xls(data))
    if data.startswith(_PACKED):
        raise ChartError(_UNPACK)
    if data.startswith(b"PAR1") and data.endswith(b"PAR1"):
        raise ChartError("it is one Parquet table of a saved folder. Open the whole folder instead.")
    if data.startswith(b"bplist"):
        raise ChartError(
            "it is a Safari web archive. Save the page as Page Source, or copy the table and paste it."
        )
    if _WEB_ARCHIVE.search(data[:4096]):
        return _guarded("web archive", lambda: read_string(_page_in_web_archive(data)))
    text = decode(data)
    if len(_CONTROL.findall(sample := text[:20_000])) > max(8, len(sample) // 20):
        raise ChartError(
            "it is not text, a spreadsheet, a Word file or a PDF. Save the chart as CSV or XLSX."
        )
    return read_string(text)


def _page_in_web_archive(data: bytes) -> str:
    """MHTML is an e-mail whose parts are a page and its pictures and style sheets."""
    from email import message_from_bytes

    parts = [
        (part.get_content_type(), part.get_payload(decode=True)) for part in message_from_bytes(data).walk()
    ]
    texts = [
        (kind, decode(body)) for kind, body in parts if kind.startswith("text/") and isinstance(body, bytes)
    ]
    page = next(text for kind, text in texts if kind == "text/html")
    return page + "".join(f"<style>{text}</style>" for kind, text in texts if kind == "text/css")


def read_string(text: str) -> Blocks:
    text = text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if ";base64," in text:
        text = _EMBEDDED_PICTURE.sub("data:", text)
    if len(text) > limits.TEXT_BYTES:
        raise limits.too_large(f"it has over {limits.TEXT_BYTES // limits.MEGABYTE} MB of text")
    start = text[:4096].lstrip()
    if start.startswith("{\\rtf"):
        raise ChartError("it is an RTF document. Save it as DOCX or PDF, or paste the table as text.")
    if start.startswith(("{", "[")) and _is_json(text):
        raise ChartError("it is JSON, which has no rows and columns as a chart does. Save the table as CSV.")
    if start.startswith("<"):
        return _guarded("page", lambda: _read_tagged(text, start))
    return _guarded("text", lambda: _read_mixed(text))


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _guarded(what: str, read: Callable[[], Blocks]) -> Blocks:
    with guarded(what):
        return list(map(with_doubts, read()))


@contextmanager
def guarded(what: str) -> Iterator[None]:
    try:
        yield
    except (ChartError, ImportError):
        raise
    except RecursionError:
        raise ChartError(
            f"the {what} is nested too deeply to read. Copy the chart alone into a new file."
        ) from None
    except Exception as error:
        # A broken file makes the libraries raise errors of every type, so none can be named here.
        raise ChartError(f"the {what} is damaged or incomplete. Save or download it again.") from error


def _read_archive(data: bytes) -> Blocks:
    from terrain_analysis.formats.archive import Archive, tag
    from terrain_analysis.formats.office.docx import read_docx
    from terrain_analysis.formats.office.opendocument import read_opendocument

    archive = Archive(data)
    for main_part in archive.related("", "officeDocument"):
        kind = tag(archive.xml(main_part)) if main_part.endswith(".xml") else ""
        if kind == "workbook":
            from terrain_analysis.formats.office.xlsx import read_xlsx

            return read_xlsx(archive, main_part)
        if kind == "document":
            return read_docx(archive, main_part)
    manifest = "META-INF/manifest.xml"
    if manifest in archive and b"encryption-data" in archive.read(manifest):
        raise limits.password_protected()
    if "content.xml" in archive:
        return read_opendocument(archive.xml("content.xml"))
    raise ChartError(_UNPACK)


def _read_tagged(text: str, start: str) -> Blocks:
    from terrain_analysis.formats.web.html import read_html

    if "<office:document" in start or "<Workbook" in start or re.match(r"(<\?xml[^>]*>\s*)?<svg", start):
        raise ChartError("it is a drawing or a document saved as plain XML. Save it as XLSX, ODS or PDF.")
    if _WHOLE_PAGE.search(start):
        return read_html(text)
    if not _FRAGMENT.search(text) or re.search(r"^#{1,6} ", text, re.MULTILINE):
        return _read_mixed(text)
    # Markdown may start with a tag too.
    page = read_html(text)
    if any(isinstance(block, Grid) for block in page):
        return page
    plain = read_text(text)
    return plain if any(isinstance(block, Grid) for block in plain) else page


def _read_mixed(text: str) -> Blocks:
    """Text, in which some tables may be written in HTML, BBCode or wiki markup."""
    text = with_plain_links(text)
    blocks: Blocks = []
    done = cells = 0
    line = 1
    for start, end, table in embedded_tables(text):
        from terrain_analysis.formats.web.html import read_html

        found = read_text(text[done:start], line)
        line += text.count("\n", done, start)
        found += within(f"line {line}", read_html(table))
        # Each table costs as much time as a hundred cells.
        cells += 100 + sum(sum(map(len, block.rows)) if isinstance(block, Grid) else 1 for block in found)
        limits.check_cells(cells)
        blocks += found
        line += text.count("\n", start, end)
        done = end
    return blocks + read_text(text[done:], line)
