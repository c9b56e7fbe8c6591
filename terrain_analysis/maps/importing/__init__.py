"""Maps as people keep them: a grid of terrain names, a list of hexes, a DataFrame or a Tiled map."""

from terrain_analysis.maps.importing.files import open_map
from terrain_analysis.maps.importing.placing import renamed
from terrain_analysis.maps.importing.tables import Layout, from_frame, with_hexsides

__all__ = ["Layout", "from_frame", "open_map", "renamed", "with_hexsides"]
