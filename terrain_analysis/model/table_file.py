"""One table as the bytes of a Parquet file, with its format version and a checksum.

The checksum is of the whole file. Parquet's own leave out the page headers, where a flipped bit changes
values too. Arrow is only ever given bytes, because it takes a path with a colon for a URI.
"""

import zlib
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.migrations import from_version_1
from terrain_analysis.model.schema import FORMAT_VERSION, SCHEMAS

_VERSION_KEY = b"terrain_analysis.format_version"
_CHECKSUM_KEY, _NO_CHECKSUM = b"terrain_analysis.checksum", b"crc32:--------"
# What Arrow raises for a damaged file: its own errors, and Python's for garbled names and sizes.
_UNREADABLE = (OSError, KeyError, UnicodeError, MemoryError, pa.ArrowException)


def table_bytes(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    versioned = table.combine_chunks().replace_schema_metadata({_VERSION_KEY: str(FORMAT_VERSION)})
    with pq.ParquetWriter(sink, versioned.schema) as writer:
        writer.write_table(versioned)
        writer.add_key_value_metadata({_CHECKSUM_KEY: _NO_CHECKSUM})
    content = bytes(sink.getvalue())
    return _checksum(content).join(content.rsplit(_NO_CHECKSUM, 1))


def _checksum(content: bytes) -> bytes:
    return b"crc32:%08x" % zlib.crc32(content)


def parse_table(name: str, content: bytes, path: Path) -> pa.Table:
    """The table in today's format. ``path`` is for messages."""
    schema = SCHEMAS[name]
    try:
        file = pq.ParquetFile(pa.BufferReader(content))
        version = _version(file, path)
        stated = file.metadata.metadata.get(_CHECKSUM_KEY)  # version 1 has none
        if stated and stated != _checksum(_NO_CHECKSUM.join(content.rsplit(stated, 1))):
            raise damaged(path)
        table = file.read(use_threads=False)
        if version == 1:
            table = from_version_1(name, table)
        return table.select(schema.names).cast(schema)
    except _UNREADABLE as error:
        raise damaged(path) from error


def version_of(content: bytes, path: Path) -> int:
    try:
        return _version(pq.ParquetFile(pa.BufferReader(content)), path)
    except _UNREADABLE as error:
        raise damaged(path) from error


def is_readable(path: Path) -> bool:
    """Whether a file opens as one of our tables. Another program's table, or a newer one, is an error."""
    try:
        return bool(_version(pq.ParquetFile(pa.BufferReader(path.read_bytes())), path))
    except _UNREADABLE:
        return False


def damaged(path: Path) -> ChartError:
    return ChartError(
        f"{path} is missing or damaged. Put back a copy of it, or read and save the charts again."
    )


def _version(file: pq.ParquetFile, path: Path) -> int:
    version = (file.schema_arrow.metadata or {}).get(_VERSION_KEY, b"")
    if not version.isdigit():
        raise ChartError(f"{path} was not written by terrain_analysis. Choose another folder.")
    if int(version) > FORMAT_VERSION:
        raise ChartError(
            f"{path} has format version {int(version)}, which is newer than this release's version "
            f"{FORMAT_VERSION}. Upgrade terrain-analysis to use it."
        )
    return int(version)
