"""Maps as people keep them: a grid of terrain names, a list of hexes, a DataFrame or a Tiled map."""

from terrain_analysis.maps.importing.files import is_tileset, open_map, says_its_layout
from terrain_analysis.maps.importing.placing import renamed
from terrain_analysis.maps.importing.tables import Layout, from_frame, with_hexsides

__all__ = ["Layout", "from_frame", "is_tileset", "open_map", "renamed", "says_its_layout", "with_hexsides"]
