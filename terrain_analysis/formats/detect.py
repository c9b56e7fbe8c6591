"""Tell a file's format from its content."""

from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.encoding import decode
from terrain_analysis.formats.text import read_text


def read_bytes(data: bytes) -> list[Grid | Text]:
    return read_string(decode(data))


def read_string(text: str) -> list[Grid | Text]:
    return read_text(text.removeprefix("\ufeff"))
