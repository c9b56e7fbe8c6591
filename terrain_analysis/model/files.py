"""Writing files so that a failure leaves the earlier ones whole."""

import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from terrain_analysis.model.errors import ChartError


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
