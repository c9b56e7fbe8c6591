"""A map file of version 2 opens whole."""

from pathlib import Path

import pandas as pd

import terrain_analysis as ta

SAVED = Path(__file__).parents[1] / "saved" / "v2" / "map.csv"


def the_salient():
    hexes = pd.DataFrame({"hex": ["1205", "1206", "1305", "1307", "1405", "1406"], "terrain": "clear"})
    return (
        ta.HexMap.from_frame(hexes, name="The salient", shifted="odd")
        .with_terrain("1206", "hills")
        .with_overlay("1206", "woods")
        .with_elevation("1206", 2)
        .with_hexside([("1305", "1405")], "river")
        .with_route(["1205", "1305", "1405"], "road", bridges=True)
        .with_label("1205", "Weston")
    )


def test_a_version_2_map_keeps_its_numbers_and_holes():
    assert SAVED.read_text(encoding="utf-8-sig").startswith("terrain-analysis map,2")
    assert ta.HexMap.load(SAVED) == the_salient()
