"""All the tables as a Frictionless data package: CSV files, and a datapackage.json that gives their types."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.files import write_files
from terrain_analysis.model.schema import FORMAT_VERSION, SCHEMAS
from terrain_analysis.output.writers import csv_bytes

DESCRIPTOR = "datapackage.json"
_VERSION_KEY = "terrain_analysis_format_version"
_TYPES = {"string": "string", "double": "number", "int32": "integer", "bool": "boolean"}


def write_package(charts: Charts, folder: Path) -> None:
    files = {folder / name: content for name, content in _files(charts).items()}
    taken = [path.name for path in files if path.exists()]
    if taken and not _is_ours(folder / DESCRIPTOR):
        raise ChartError(f"{folder} holds a {taken[0]} that is not from an export. Choose a new folder.")
    write_files(files)


def zip_bytes(charts: Charts) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _files(charts).items():
            archive.writestr(name, content)
    return file.getvalue()


def _is_ours(descriptor: Path) -> bool:
    try:
        version = int(json.loads(descriptor.read_bytes())[_VERSION_KEY])
    except (OSError, ValueError, KeyError, TypeError):
        return False
    if version > FORMAT_VERSION:
        raise ChartError(f"{descriptor} is from a newer release. Upgrade, or choose a new folder.")
    return True


def _files(charts: Charts) -> dict[str, bytes]:
    """The descriptor comes first: a folder that has it is known as ours, even if the export was cut off."""
    descriptor = {
        "name": "terrain-effects-charts",
        "profile": "tabular-data-package",
        "title": "Terrain Effects Charts",
        "description": "Text that a spreadsheet would take for a formula, date or number starts with an "
        "added apostrophe. Remove one leading apostrophe to get the printed text.",
        _VERSION_KEY: FORMAT_VERSION,
        "resources": [_resource(name) for name in SCHEMAS],
    }
    tables = {f"{name}.csv": csv_bytes(getattr(charts, name)) for name in SCHEMAS}
    return {DESCRIPTOR: json.dumps(descriptor, indent=2).encode() + b"\n", **tables}


def _resource(name: str) -> dict[str, Any]:
    fields = [{"name": field.name, "type": _TYPES[str(field.type)]} for field in SCHEMAS[name]]
    to_games = {"fields": ["game"], "reference": {"resource": "games", "fields": ["game"]}}
    keys = {"primaryKey": ["game"]} if name == "games" else {"foreignKeys": [to_games]}
    return {
        "name": name,
        "path": f"{name}.csv",
        "profile": "tabular-data-resource",
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8-sig",
        "dialect": {"delimiter": ",", "quoteChar": '"', "doubleQuote": True, "skipInitialSpace": False},
        "schema": {"fields": fields, "missingValues": [""], **keys},
    }
