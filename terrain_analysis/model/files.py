"""Paths that users give, and writing files so that a failure leaves the earlier ones whole."""

import os
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from terrain_analysis.model.errors import ChartError


def as_path(path: object, example: str) -> Path:
    """The path argument of a public function, checked, so that asking whether it exists cannot fail."""
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or not text or "\0" in text:
        given = repr(text) if isinstance(text, str) else type(text).__name__
        raise ChartError(f"Expected a path, such as {example!r}, but got {given}.")
    found = Path(text)
    with suppress(RuntimeError):  # "~draft.csv" names no user, so it stays as it is, as in a shell
        found = found.expanduser()
    try:
        (found / "any").exists()  # a folder must also let us look inside
    except OSError as error:
        raise ChartError(f"Cannot use {found}: {error.strerror}. Check its name and permissions.") from error
    return found


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write each file beside its place, and move them into place, in order, only when all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            target = path.resolve()  # a link stays a link
            if target.exists() and not target.is_file():
                raise ChartError(f"{path} is there already and is not a file. Choose another name.")
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = target.with_name(f".unfinished-{secrets.token_hex(6)}")
            drafts[target].write_bytes(content)
            if target.exists():
                shutil.copymode(target, drafts[target])
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise ChartError(
            f"Could not write {path}: {error.strerror or error}. "
            "Close it if another program has it open, or choose a folder that you can write to."
        ) from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
