"""A hexagonal map from the Tiled editor, read by pytiled-parser."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree import ElementTree

import pytiled_parser

from terrain_analysis.maps.grid import Grid
from terrain_analysis.maps.ground import SEPARATOR, Ground
from terrain_analysis.maps.importing.placing import ground_of_stacks
from terrain_analysis.model.errors import ChartError

Beside = Callable[[str], bytes | None]

_TILE_BITS = 0x0FFFFFFF
"""The higher bits say how a tile is flipped or turned."""
# The parser insists on attributes that older versions of Tiled do not write, and that a map does not need.
_MAP = {"infinite": 0, "nextlayerid": 1, "nextobjectid": 1, "renderorder": "right-down", "tiledversion": "1"}
_TILESET = {
    "name": "tile",
    "tilecount": 0,
    "columns": 0,
    "tilewidth": 1,
    "tileheight": 1,
    "margin": 0,
    "spacing": 0,
}


def from_tiled(content: bytes, beside: Beside) -> Ground:
    try:
        with TemporaryDirectory() as folder:
            path = Path(folder) / "map"
            path.write_bytes(_completed(content, lambda source: _tileset(source, beside, Path(folder))))
            tiled = pytiled_parser.parse_map(path)
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        SyntaxError,
        OSError,
        zlib.error,
        pytiled_parser.UnknownFormat,
    ) as error:
        raise ChartError(
            f"it is a Tiled map that cannot be read ({error}). Save it again, with CSV as the layer format."
        ) from None
    if tiled.orientation != "hexagonal":
        raise ChartError(f"it is a Tiled map of {tiled.orientation} tiles. Only hexagonal maps can be read.")
    stacks: dict[tuple[int, int], tuple[str, ...]] = {}
    names: dict[int, str] = {}
    for place, tile in _tiles(tiled.layers):
        if tile not in names:
            names[tile] = " ".join(_name(tiled, tile).replace(SEPARATOR, " ").split())
        stacks[place] = (*stacks.get(place, ()), names[tile])
    if not stacks:
        raise ChartError("it is a Tiled map with no tiles on a visible layer.")
    left, top, (wide, high) = 0, 0, tiled.map_size
    if tiled.infinite:
        (left, top), (right, bottom) = (
            [end(axis) for axis in zip(*stacks, strict=True)] for end in (min, max)
        )
        wide, high = right - left + 1, bottom - top + 1
    flat = tiled.stagger_axis == "x"
    # Tiled counts from 0, so its odd columns are our even ones.
    even = (tiled.stagger_index != "even") != bool((left if flat else top) % 2)
    grid = Grid(int(wide), int(high), "flat" if flat else "pointed", "even" if even else "odd")
    inside = {(x - left, y - top): stack for (x, y), stack in stacks.items()}
    return ground_of_stacks(
        grid, {x * grid.rows + y: s for (x, y), s in inside.items() if x < wide and y < high}
    )


def _completed(content: bytes, tileset_file: Callable[[str], str]) -> bytes:
    """The map with its tilesets at hand, and without objects and pictures, whose files may be missing."""
    if content.lstrip().startswith(b"<"):
        root = ElementTree.fromstring(content)
        root.attrib = {key: str(value) for key, value in _MAP.items()} | {"version": "1"} | root.attrib
        for parent in root.iter():
            parent[:] = [child for child in parent if child.tag not in ("objectgroup", "imagelayer")]
        for tileset in root.findall("tileset"):
            if source := tileset.get("source"):
                tileset.set("source", tileset_file(source))
            _complete_tileset(tileset)
        return bytes(ElementTree.tostring(root))
    data = _MAP | {"version": "1"} | json.loads(content)
    data["layers"] = _tile_layers(data["layers"])
    data["tilesets"] = [
        each | {"source": tileset_file(each["source"])} if "source" in each else _TILESET | each
        for each in data["tilesets"]
    ]
    return json.dumps(data).encode()


def _complete_tileset(tileset: ElementTree.Element) -> None:
    tileset.attrib = {key: str(value) for key, value in _TILESET.items()} | tileset.attrib
    for image in tileset.iter("image"):
        image.attrib = {"width": "1", "height": "1"} | image.attrib


def _tile_layers(layers: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        {"name": "", "opacity": 1, "visible": True}
        | each
        | ({"layers": _tile_layers(each["layers"])} if "layers" in each else {})
        for each in layers
        if each["type"] in ("tilelayer", "group")
    ]


def _tileset(source: str, beside: Beside, folder: Path) -> str:
    """A copy of a tileset's file. Without the file its tiles still have numbers."""
    content = beside(source) or json.dumps({"name": PurePosixPath(source).stem}).encode()
    if content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
        _complete_tileset(root := ElementTree.fromstring(content))
        content = ElementTree.tostring(root)
    else:
        content = json.dumps(_TILESET | json.loads(content)).encode()
    path = folder / f"tileset-{len(list(folder.iterdir()))}"
    path.write_bytes(content)
    return path.name


def _tiles(layers: Iterable[pytiled_parser.Layer]) -> Iterator[tuple[tuple[int, int], int]]:
    """Each tile with its column and row, from the lowest layer up."""
    for layer in (layer for layer in layers if layer.visible):
        if isinstance(layer, pytiled_parser.LayerGroup):
            yield from _tiles(layer.layers or [])
        elif isinstance(layer, pytiled_parser.TileLayer):
            chunks = [
                ((chunk.coordinates.x, chunk.coordinates.y), chunk.data) for chunk in layer.chunks or []
            ]
            for (left, top), rows in chunks or [((0, 0), layer.data or [])]:
                for y, row in enumerate(rows, int(top)):
                    yield from (((x, y), tile & _TILE_BITS) for x, tile in enumerate(row, int(left)) if tile)


def _name(tiled: pytiled_parser.TiledMap, number: int) -> str:
    """Its property "terrain", its class, its terrain set's colour or its picture's name; else its number."""
    first = max((first for first in tiled.tilesets if first <= number), default=None)
    if first is None:
        return f"tile {number}"
    tileset, own = tiled.tilesets[first], number - first
    tile = (tileset.tiles or {}).get(own)
    properties = {key.casefold(): value for key, value in ((tile and tile.properties) or {}).items()}
    colours = {
        each.wang_colors[colour - 1].name
        for each in tileset.wang_sets or []
        if own in each.wang_tiles
        for colour in each.wang_tiles[own].wang_id
        if colour
    }
    names = (
        properties.get("terrain"),
        tile and tile.class_,
        properties.get("type") or properties.get("name"),
        colours.pop() if len(colours) == 1 else None,
        tile and tile.image and tile.image.stem,
    )
    return str(next(filter(None, names), f"{tileset.name} {own}"))
