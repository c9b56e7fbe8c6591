"""A folder of Parquet files, one a table.

A save keeps a copy of the earlier tables in a hidden folder until all the new ones are in place. While
that copy exists it is the truth, so a save that is cut off at any point loses nothing. The folder itself
is never replaced: it may be the working directory, or hold the user's own files.
"""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.schema import FORMAT_VERSION, SCHEMAS

_VERSION_KEY = b"terrain_analysis.format_version"
_EARLIER, _SCRATCH = ".earlier-tables", ".unfinished-save"
_HARMLESS = {_EARLIER, _SCRATCH, ".DS_Store", "Thumbs.db", "desktop.ini"}
_FILES = {name: f"{name}.parquet" for name in SCHEMAS}


def read_folder(folder: Path) -> dict[str, pa.Table]:
    if not folder.is_dir():
        remedy = "Use ta.read for a chart file." if folder.exists() else "Check the path."
        raise ChartError(f"{folder} is not a folder of saved charts. {remedy}")
    whole = folder / _EARLIER if (folder / _EARLIER).is_dir() else folder
    if not (whole / _FILES["games"]).exists():
        raise ChartError(f"{folder} holds no saved charts. Give a folder that Charts.save wrote.")
    return {name: _read_table(whole / file, SCHEMAS[name]) for name, file in _FILES.items()}


def write_folder(folder: Path, tables: Mapping[str, pa.Table]) -> None:
    try:
        _refuse_foreign(folder)
        folder.mkdir(parents=True, exist_ok=True)
        _roll_back(folder)
        try:
            _replace_tables(folder, tables)
        finally:
            with suppress(OSError):
                _roll_back(folder)
    except OSError as error:
        raise ChartError(
            f"Could not save to {folder}: {error.strerror or error}. "
            "What was saved there before is unchanged. Choose a folder that you can write to."
        ) from error


def _read_table(path: Path, schema: pa.Schema) -> pa.Table:
    try:
        with pq.ParquetFile(path) as file:
            _check_version(path, file.schema_arrow)
            return file.read(columns=schema.names, use_threads=False).select(schema.names).cast(schema)
    except (OSError, KeyError, pa.ArrowException) as error:
        raise ChartError(
            f"{path} is missing or damaged. Restore it, or read and save the charts again."
        ) from error


def _check_version(path: Path, schema: pa.Schema) -> None:
    version = (schema.metadata or {}).get(_VERSION_KEY, b"")
    if not version.isdigit():
        raise ChartError(f"{path} was not written by terrain_analysis. Choose another folder.")
    if int(version) > FORMAT_VERSION:
        raise ChartError(
            f"{path} has format version {int(version)}, which is newer than this release's version "
            f"{FORMAT_VERSION}. Upgrade terrain-analysis to use it."
        )


def _refuse_foreign(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise ChartError(f"{folder} is a file. Save to a new or empty folder.")
    ours = [folder / file for file in _FILES.values() if (folder / file).exists()]
    readable = 0
    for path in ours:
        # A damaged table among sound ones is ours all the same, and saving again is the cure.
        with suppress(pa.ArrowException):
            _check_version(path, pq.read_schema(path))
            readable += 1
    if not readable and {path.name for path in folder.iterdir()} - _HARMLESS:
        raise ChartError(f"{folder} holds other files and no saved charts. Save to a new or empty folder.")


def _replace_tables(folder: Path, tables: Mapping[str, pa.Table]) -> None:
    new, copy = folder / _SCRATCH / "new", folder / _SCRATCH / "copy"
    new.mkdir(parents=True)
    copy.mkdir()
    for name, file in _FILES.items():
        table = tables[name].combine_chunks().replace_schema_metadata({_VERSION_KEY: str(FORMAT_VERSION)})
        pq.write_table(table, new / file)
        if (folder / file).exists():
            shutil.copy2(folder / file, copy / file)
    copy.replace(folder / _EARLIER)
    for file in _FILES.values():
        (new / file).replace(folder / file)
    (folder / _EARLIER).replace(copy)  # the one step that makes the save count


def _roll_back(folder: Path) -> None:
    """Undo a save that did not finish, and clear away what any save leaves behind."""
    earlier, scratch = folder / _EARLIER, folder / _SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)
    if earlier.is_dir():
        for file in _FILES.values():
            if (earlier / file).exists():
                shutil.copy2(earlier / file, folder / file)
            else:
                (folder / file).unlink(missing_ok=True)
        earlier.replace(scratch)
        shutil.rmtree(scratch)
