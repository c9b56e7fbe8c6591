"""A folder of Parquet files, one a table.

A save holds the folder's lock, and keeps a copy of the earlier tables in a hidden folder until all the new
ones are in place. While that copy exists it is the truth, so a save that is cut off at any point loses
nothing. The folder itself is never replaced: it may be the working directory, or hold the user's own files.
"""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa

from terrain_analysis.model import table_file
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.migrations import is_in_version
from terrain_analysis.model.schema import SCHEMAS

_BEFORE_SAVE, _SCRATCH, _HISTORY, _LOCK = ".earlier-tables", ".unfinished-save", ".earlier-games", ".lock"
# What a folder may hold before its first save, besides hidden files: the app's work, and system litter.
_HARMLESS = {"profiles", "maps", "Thumbs.db", "desktop.ini"}
_FILES = {name: f"{name}.parquet" for name in SCHEMAS}
_LONGEST_WAIT_SECONDS = 120


def read_folder(folder: Path) -> dict[str, pa.Table]:
    if not folder.is_dir():
        remedy = "Use ta.read for a chart file." if folder.exists() else "Check the path."
        raise ChartError(f"{folder} is not a folder of saved charts. {remedy}")
    # A folder may be read-only, so loading takes no lock. It reads again if a save came in between.
    while True:
        before = _stamp(folder)
        try:
            tables = _read_tables(folder)
        except ChartError:
            if _stamp(folder) == before:
                raise
        else:
            if _stamp(folder) == before:
                return tables


def has_tables(folder: Path) -> bool:
    """False also where the only save so far was cut off."""
    return any(path.exists() for path in _table_paths(folder).values())


def is_foreign(folder: Path) -> bool:
    """Whether a folder holds other files and no saved charts. Another program's tables are an error."""
    # Listed first, so that the files of a save that is under way are seen by the test below as well.
    others = {path.name for path in folder.glob("[!.]*")} - _HARMLESS
    # A damaged table among sound ones is ours all the same, and saving again is the cure.
    readable = [table_file.is_readable(folder / file) for file in _FILES.values()]
    return bool(others) and not any(readable)


def is_saved_table(path: Path) -> bool:
    """Whether writing to this path would spoil a saved folder."""
    target = path.resolve()
    if target.name.casefold() not in _FILES.values():
        return False
    for file in _FILES.values():
        with suppress(ChartError):
            if table_file.is_readable(target.with_name(file)):
                return True
    return False


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder, and keep every other save out of it, from this process or another."""
    from filelock import FileLock, Timeout

    try:
        _refuse_foreign(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK, timeout=_LONGEST_WAIT_SECONDS):
            _roll_back(folder)
            try:
                yield
            finally:
                with suppress(OSError):
                    _roll_back(folder)
    except Timeout as error:
        raise ChartError(
            f"Another program is still saving to {folder}. Let it end, and try again."
        ) from error
    except OSError as error:
        raise ChartError(
            f"Could not save to {folder}: {error.strerror or error}. "
            "What was saved there before is unchanged. Choose a folder that you can write to."
        ) from error


def replace_tables(folder: Path, tables: Mapping[str, pa.Table]) -> None:
    """Put all the tables into a locked folder, or none."""
    new, copy = _write_tables(folder / _SCRATCH / "new", tables), _copy_tables(folder, "copy")
    for path in copy.iterdir():
        shutil.copymode(path, new / path.name)
    copy.replace(folder / _BEFORE_SAVE)
    for file in _FILES.values():
        (new / file).replace(folder / file)
    (folder / _BEFORE_SAVE).replace(copy)  # the one step that makes the save count


def keep_earlier_games(folder: Path, tables: Mapping[str, pa.Table]) -> None:
    """Add the games that a save is about to drop or replace to a locked folder's history."""
    _add_to_history(folder, _write_tables(folder / _SCRATCH / "kept", tables))


def keep_damaged_tables(folder: Path) -> None:
    """Add tables that do not load to the history as they are, because part of them may yet be rescued."""
    _add_to_history(folder, _copy_tables(folder, "kept"))


def history(folder: Path) -> list[Path]:
    """A saved folder for each save that dropped or replaced games, the latest first."""
    kept = [path for path in (folder / _HISTORY).glob("*") if path.name.isdecimal()]
    return sorted(kept, key=lambda path: -int(path.name))


def _add_to_history(folder: Path, kept: Path) -> None:
    latest = max((int(path.name) for path in history(folder)), default=0)
    (folder / _HISTORY).mkdir(exist_ok=True)
    kept.replace(folder / _HISTORY / str(latest + 1))


def _table_paths(folder: Path) -> dict[str, Path]:
    whole = folder / _BEFORE_SAVE if (folder / _BEFORE_SAVE).is_dir() else folder
    return {name: whole / file for name, file in _FILES.items()}


def _stamp(folder: Path) -> list[tuple[Path, int, int]]:
    """Differs once a save has touched the folder."""
    stamp = []
    for path in [folder, *_table_paths(folder).values()]:
        with suppress(OSError):
            status = path.stat()
            stamp.append((path, status.st_ino, status.st_mtime_ns))
    return stamp


def _read_tables(folder: Path) -> dict[str, pa.Table]:
    if not has_tables(folder):
        raise ChartError(f"{folder} holds no saved charts. Give a folder that charts were saved to.")
    paths = _table_paths(folder)
    version = table_file.version_of(_content(paths["games"]), paths["games"])
    return {
        name: table_file.parse_table(name, _content(path), path)
        if is_in_version(name, version)
        else SCHEMAS[name].empty_table()
        for name, path in paths.items()
    }


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise table_file.damaged(path) from error


def _refuse_foreign(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ChartError(f"{folder} is a file. Save to a new or empty folder.")
    if is_foreign(folder):
        raise ChartError(f"{folder} holds other files and no saved charts. Save to a new or empty folder.")


def _write_tables(new: Path, tables: Mapping[str, pa.Table]) -> Path:
    new.mkdir(parents=True)
    for name, file in _FILES.items():
        (new / file).write_bytes(table_file.table_bytes(tables[name]))
    return new


def _copy_tables(folder: Path, name: str) -> Path:
    copy = folder / _SCRATCH / name
    copy.mkdir(parents=True)
    for file in _FILES.values():
        if (folder / file).exists():
            shutil.copy2(folder / file, copy / file)
    return copy


def _roll_back(folder: Path) -> None:
    """Undo a save that did not finish, and clear away what any save leaves behind."""
    before, scratch = folder / _BEFORE_SAVE, folder / _SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)
    if before.is_dir():
        for file in _FILES.values():
            (folder / file).unlink(missing_ok=True)
            if (before / file).exists():
                shutil.copy2(before / file, folder / file)
        before.replace(scratch)
        shutil.rmtree(scratch)
