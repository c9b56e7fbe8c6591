"""Maps as people keep them."""

import base64
import io
import json
import struct
import zlib

import pandas as pd
import pytest
from PIL import Image

import terrain_analysis as ta

ROWS = [["clear", "woods", "clear"], ["hills", "clear", "town"]]
EXPECTED = (
    ta.HexMap.filled(3, 2)
    .with_terrain("0201", "woods")
    .with_terrain("0102", "hills")
    .with_terrain("0302", "town")
)
PARTIAL = b"1205,clear\n1206,woods\n1207,clear\n1305,clear\n1307,clear\n1405-1407,clear\n"
VERSION_2 = """terrain-analysis map,2
name,Corner
columns,2
rows,2
orientation,flat
shifted,even
first column,12
first row,0
hexes,3
hex,terrain,overlays,elevation,label,side NE,side SE,side S,route NE,route SE,route S
1200,clear,,0,,,,river,,,
1201,hills,woods,1,Top,,,,,,
1301,clear,,0,,,,,,,
"""


def terrain(land):
    return dict(zip(land.hexes.hex, land.hexes.terrain, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "clear,woods,clear\nhills,clear,town\n",
        "\ufeffclear; woods ;clear\r\nhills;clear;town;\r\n\r\n",
        "The eastern sheet\n\n\tclear\twoods\tclear\n\thills\tclear\ttown",
        ",01,02,03\n01,clear,woods,clear\n02,hills,clear,town",
        ",A,B,C\n1,clear,woods,clear\n2,hills,clear,town",
        "clear  woods  clear\nhills  clear  town",
        pd.DataFrame(ROWS).to_csv(),
        pd.DataFrame(ROWS).to_csv(index=False),
        "101,clear\n102,hills\n201,woods\n202,clear\n301,clear\n302,town",
        "Terrain Type,Hex No\nclear,01.01\nhills,01.02\nwoods,02.01\nclear,02.02\nclear,03.01\ntown,03.02",
        "col,row,terrain\n1,1,clear\n1,2,hills\n2,1,woods\n2,2,clear\n3,1,clear\n3,2,town",
        EXPECTED.hexes.to_csv(),
    ],
)
def test_grids_and_lists(text):
    assert terrain(ta.HexMap.load(text.encode())) == terrain(EXPECTED)


def test_workbooks_and_frames(tmp_path):
    with pd.ExcelWriter(tmp_path / "map.xlsx") as book:
        pd.DataFrame([["A map of mine"]]).to_excel(book, sheet_name="Notes", header=False, index=False)
        pd.DataFrame(ROWS).to_excel(book, sheet_name="Map", header=False, index=False, startrow=2, startcol=1)
    assert terrain(ta.HexMap.load(tmp_path / "map.xlsx")) == terrain(EXPECTED)
    numbered = EXPECTED.hexes.astype({"hex": int}).set_index("hex")[["terrain"]]
    assert ta.HexMap.from_frame(pd.DataFrame(ROWS)) == ta.HexMap.from_frame(numbered) == EXPECTED
    for name in ("river-line", "ridge-farm"):
        land = ta.HexMap.load(name)
        assert ta.HexMap.from_frame(land.hexes, land.hexsides) == land


def test_a_part_of_a_sheet_keeps_its_numbers_and_holes(tmp_path):
    land = ta.HexMap.load(PARTIAL)
    assert len(land) == 8 and land.neighbours("1206") == ["1205", "1207", "1307"]
    assert ta.HexMap.load(PARTIAL, shifted="odd").neighbours("1206") == ["1205", "1207", "1305"]
    asked = {"unit": "motorized", "allowance": 20}
    assert ta.route(land, "barbarossa", "1206", "1406", **asked).hexes == ("1206", "1307", "1406")
    assert ta.reach(land, "barbarossa", 1205, **asked).hex.tolist() == land.hexes.hex.tolist()
    assert ta.compare_reach(land, "barbarossa", "1205", **asked).share[0] == 1
    with pytest.raises(ta.ChartError, match="no hex 1306"):
        land.neighbours("1306")
    land.save(tmp_path / "part.csv")
    assert ta.HexMap.load(tmp_path / "part.csv") == land


def test_version_2_opens_and_a_cut_file_does_not():
    land = ta.HexMap.load(VERSION_2.encode())
    assert terrain(land) == {"1200": "clear", "1201": "hills", "1301": "clear"}
    assert land.hexsides.features.tolist() == ["river"]
    with pytest.raises(ta.ChartError, match="has 2 hexes"):
        ta.HexMap.load(VERSION_2.rpartition("1301")[0].encode())


def test_roads_in_cells_become_links_and_blank_cells_holes():
    land = ta.HexMap.load(b"road,clear\nwoods + road,\ntown,hills+woods")
    assert land.hexsides.to_numpy().tolist() == [["0101", "0102", "", "road"], ["0102", "0103", "", "road"]]
    assert terrain(land) == {
        "0101": "clear",
        "0102": "woods",
        "0103": "town",
        "0201": "clear",
        "0203": "hills",
    }


def test_unknown_names_are_named_with_the_remedy():
    land = ta.HexMap.load(b"clear,zork\nzork,void\nclear,clear")
    with pytest.raises(ta.ChartError, match=r"Hex 0102.*with_names"):
        ta.reach(land, "barbarossa", "0101", unit="motorized")
    assert set(terrain(land.with_names({"Zork": "woods", "void": None})).values()) == {"clear", "woods"}


TILES = [1, 2, 1, 3 | 0x80000000, 1, 4]
TILESET = """<tileset {} name="land" tilewidth="8" tileheight="8"><image source="land.png"/>
<tile id="0" type="clear"/><tile id="1" class="woods"/>
<tile id="2"><properties><property name="Terrain" value="hills"/></properties></tile></tileset>"""


def tmx(tileset, kind="hexagonal", axis="x", index="odd"):
    data = base64.b64encode(zlib.compress(struct.pack("<6I", *TILES))).decode()
    return f"""<?xml version="1.0"?><map orientation="{kind}" width="3" height="2"
    tilewidth="8" tileheight="8" staggeraxis="{axis}" staggerindex="{index}">{tileset}
    <layer name="Ground" width="3" height="2">
    <data encoding="base64" compression="zlib">{data}</data></layer>
    <layer name="Draft" visible="0" width="3" height="2"><data encoding="csv">2,2,2,2,2,2</data></layer>
    <objectgroup><object id="1" template="gone.tx"/></objectgroup></map>""".encode()


def test_tiled_xml(tmp_path):
    land = ta.HexMap.load(tmx(TILESET.format('firstgid="1"')), names={"land 3": "town"})
    assert land == EXPECTED
    (tmp_path / "map.tmx").write_bytes(
        tmx('<tileset firstgid="1" source="land.tsx"/>', axis="y", index="even")
    )
    assert terrain(ta.HexMap.load(tmp_path / "map.tmx"))["0201"] == "land 1"
    (tmp_path / "land.tsx").write_text(TILESET.format(""))
    land = ta.HexMap.load(tmp_path / "map.tmx")
    assert (terrain(land)["0201"], land.orientation, land.shifted) == ("woods", "pointed", "odd")


def test_tiled_json_with_layers_and_chunks():
    def layer(*tiles):
        chunk = {"x": -1, "y": 4, "width": 2, "height": 2, "data": tiles}
        return {"type": "tilelayer", "width": 2, "height": 2, "chunks": [chunk]}

    tiles = [
        {"id": 0, "type": "hills"},
        {"id": 1, "image": "art/woods.png", "imagewidth": 8, "imageheight": 8},
    ]
    size = {"width": 9, "height": 9, "tilewidth": 8, "tileheight": 8, "infinite": True}
    content = size | {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd"}
    content |= {"layers": [layer(1, 1, 1, 0), {"type": "group", "layers": [layer(0, 2, 0, 0)]}]}
    land = ta.HexMap.load(json.dumps(content | {"tilesets": [{"firstgid": 1, "tiles": tiles}]}).encode())
    assert land.hexes.overlays.tolist() == ["", "", "woods"] and land.shifted == "odd"


def png():
    Image.new("RGB", (4, 4)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (png(), "a picture.*spreadsheet"),
        (b"%PDF-1.4\n", "a PDF"),
        (b'{"hexes": []}', "JSON.*CSV"),
        (b"<?xml version='1.0'?><world/>", "XML"),
        (b"<svg></svg>", "SVG"),
        (TILESET.format("").encode(), "tileset"),
        (tmx("", kind="orthogonal"), "orthogonal"),
        (tmx("")[:200], "Tiled map that cannot be read"),
        (b"Terrain,Foot,Horse\nClear,1,1\nWoods,2,3", "terrain chart"),
        (b"Once upon a time there was a map.", "A map is a grid"),
        (b"name,town\nAnn,Rome\nBob,Oslo", "not terrain names"),
        (b"hex,terrain\n0101,clear\nB7,woods", "line 3: 'B7' is not a hex number"),
        (b"0101,clear\n0102,clear\n0101,woods", "line 3: Hex 0101 is on line 1"),
    ],
)
def test_any_other_file_is_named_with_what_to_do(content, said):
    with pytest.raises(ta.ChartError, match=said):
        ta.HexMap.load(content)
