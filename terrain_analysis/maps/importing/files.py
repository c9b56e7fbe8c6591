"""Tell what kind of map a file is from its content."""

import io
import re
from pathlib import PurePath

from terrain_analysis.formats import open_document
from terrain_analysis.formats.detect import paged_kind
from terrain_analysis.formats.document import Grid as Table
from terrain_analysis.maps import mapfile
from terrain_analysis.maps.ground import Ground
from terrain_analysis.maps.importing.tables import FORMS, Layout, from_lines
from terrain_analysis.maps.importing.tiled import Beside, from_tiled
from terrain_analysis.model.errors import ChartError

_TRACE = "Type its terrain into a spreadsheet, a cell for each hex, or paint it in the map widget."
_EXPORT = "Export it as a grid of terrain names in CSV."
_TILESET = rb"^\s*(?:<\?xml[^>]*>\s*)?<tileset\b|\"type\"\s*:\s*\"tileset\""
_OTHER_FORMATS = {
    rb"<svg\b": f"an SVG drawing. {_TRACE}",
    rb"^\x1f\x8b": f"a compressed file, such as a Worldographer map. {_EXPORT}",
    rb"^\s*<\?xml(?![^\0]*<(?:Workbook|html|office:))": f"XML, but no Tiled map. {_EXPORT}",
    rb"^\s*[\[{]\s*[\"\[{]": f"JSON, but no Tiled map. {_EXPORT}",
}
_DOCUMENT = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0|\s*[<|]|\{\\rtf")
_TILED = re.compile(rb"<map\b[^>]*\borientation=|\"(?:tilesets|tilewidth|tiledversion)\"\s*:")


def is_tileset(content: bytes) -> bool:
    return bool(re.search(_TILESET, content.removeprefix(b"\xef\xbb\xbf"))) and b'"layers"' not in content


def says_its_layout(content: bytes) -> bool:
    return mapfile.is_map_file(content) or bool(_TILED.search(content))


def open_map(content: bytes, file: str, layout: Layout, beside: Beside = lambda _: None) -> Ground:
    """``beside`` gives the files that this one names, such as a tileset."""
    if mapfile.is_map_file(content):
        return _as_stated(mapfile.parse(content, file), file, layout)
    text = content.removeprefix(b"\xef\xbb\xbf")
    other = next((said for sign, said in _OTHER_FORMATS.items() if re.search(sign, text[:4096])), None)
    try:
        if is_tileset(text):
            raise ChartError("it is a Tiled tileset. Open the map that uses it.")
        if _TILED.search(text):
            return _named(_as_stated(from_tiled(text, beside), "it", layout), file)
        if other:
            raise ChartError(f"it is {other}")
        if kind := paged_kind(io.BytesIO(content)):
            raise ChartError(
                f"it is a {kind.replace('module', 'VASSAL module')}, which has no hexes to read. {_TRACE}"
            )
    except ChartError as error:
        raise ChartError(f"{file}: {error}") from None
    read = _from_tables if _DOCUMENT.match(text) else _from_text
    return _named(read(content, file, layout), file)


def _from_text(content: bytes, file: str, layout: Layout) -> Ground:
    lines = dict(mapfile.csv_lines(content, file))
    if all(len(cells) == 1 for cells in lines.values()):
        lines = {number: cells[0].split() for number, cells in lines.items()}
    return from_lines([(n, lines.get(n, [])) for n in range(1, max(lines, default=0) + 1)], file, layout)


def _from_tables(content: bytes, file: str, layout: Layout) -> Ground:
    stream = io.BytesIO(content)
    stream.name = file
    try:
        tables = [block for block in open_document(stream).blocks if isinstance(block, Table)]
    except ChartError as error:
        raise ChartError(f"{str(error).partition('. ')[0].rstrip('.')}. {FORMS}") from None
    errors = []
    # A workbook may have a sheet of notes or a key beside the map, which is its largest.
    for table in sorted(tables, key=lambda table: -sum(bool(c.text) for row in table.rows for c in row)):
        lines = [(n, [" ".join(cell.text.split()) for cell in row]) for n, row in enumerate(table.rows, 1)]
        try:
            if lines and lines[0][1] and mapfile.is_map_file(lines[0][1][0].encode()):
                filled = ((n, [cell.removeprefix("'") for cell in cells]) for n, cells in lines if any(cells))
                return _as_stated(mapfile.parse_lines(filled, file), file, layout)
            return from_lines(lines, file, layout)
        except ChartError as error:
            errors.append(error)
    raise errors[0] if errors else ChartError(f"{file}: it is text with no table. {FORMS}")


def _as_stated(ground: Ground, file: str, layout: Layout) -> Ground:
    stated = Layout(ground.grid.orientation, ground.grid.shifted)
    if any(given not in (None, own) for given, own in zip(layout, stated, strict=True)):
        raise ChartError(f"{file} says itself how its hexes lie: {stated.orientation}, {stated.shifted}.")
    return ground


def _named(ground: Ground, file: str) -> Ground:
    return ground if ground.name or not PurePath(file).suffix else ground.but(name=PurePath(file).stem)
