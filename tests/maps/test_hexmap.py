import csv
import io
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

import terrain_analysis as ta
from terrain_analysis.maps.hexmap import ground_of

SMALL = (
    ta.HexMap.filled(3, 3, name="=1+1")
    .with_terrain("0102", "Forêt")
    .with_terrain("0301", "Glacier, Salt Marsh/Desert")
    .with_overlay("0202", "woods")
    .with_overlay("0202", "town")
    .with_elevation("0303", -2)
    .with_label("0101", "@Höhe; 112")
    .with_label("0103", "007")
    .with_label("0203", "May 1")
    .with_hexside(("0202", "0201"), "river")
    .with_route(["0201", "0203"], bridges=True)
)


@pytest.fixture
def saved(tmp_path):
    SMALL.save(tmp_path / "small.csv")
    return tmp_path / "small.csv"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "0102 0103 0201 0203 0302 0303"),
        ({"shifted": "odd"}, "0101 0102 0201 0203 0301 0302"),
        ({"orientation": "pointed"}, "0102 0201 0203 0301 0302 0303"),
    ],
)
def test_neighbours(options, expected):
    assert ta.HexMap.filled(3, 3, **options).neighbours("0202") == expected.split()


def test_numbers_grow_with_the_map():
    large = ta.HexMap.filled(200, 12)
    assert list(large.hexes.hex.iloc[[0, -1]]) == ["001001", "200012"]
    assert (
        large.neighbours("0101")
        == large.neighbours("001001")
        == large.neighbours(1001)
        == ["001002", "002001"]
    )


def test_editing_makes_a_new_map():
    blank = ta.HexMap.filled(3, 3)
    blank.with_terrain("0101", "woods").with_elevation("0101", 1).with_route(["0101", "0103"])
    table = blank.hexes
    table.iloc[0, 3] = 9
    assert blank == ta.HexMap.filled(3, 3) != SMALL
    assert SMALL.hexsides.to_numpy().tolist() == [
        ["0201", "0202", "bridge | river", "road"],
        ["0202", "0203", "", "road"],
    ]
    assert SMALL.with_route(["0203", "0201"], None).with_hexside(("0201", "0202"), None).hexsides.empty


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: ta.HexMap.filled(0, 3), "columns, not 0"),
        (lambda: ta.HexMap.filled(3, 2.5), "rows, not 2.5"),
        (lambda: ta.HexMap.filled(3, 3, orientation="pointy"), "Nearest: pointed"),
        (lambda: ta.HexMap.generate(seed=-1), "A seed"),
        (lambda: SMALL.with_terrain("0404", "woods"), "0404 is off the map"),
        (lambda: SMALL.with_terrain("0101", None), "A terrain is"),
        (lambda: SMALL.with_elevation("0101", 1.5), "whole number"),
        (lambda: SMALL.with_hexside(("0101", "0303"), "river"), "0101 and 0303 share no hexside"),
        (lambda: SMALL.with_hexside("0101", "river"), "between two hexes"),
        (lambda: SMALL.with_route("0101"), "two hexes or more"),
        (lambda: SMALL.save("map.xlsx"), "map.csv"),
    ],
)
def test_mistakes_are_named(make, said):
    with pytest.raises(ta.ChartError, match=said):
        make()


@pytest.mark.parametrize("hexmap", [SMALL, ta.HexMap.generate(101, 9, orientation="pointed")])
def test_a_saved_map_loads(hexmap, tmp_path):
    hexmap.save(tmp_path / "new" / "map.csv")
    loaded = ta.HexMap.load(tmp_path / "new" / "map.csv")
    assert loaded.hexes.equals(hexmap.hexes) and loaded.hexsides.equals(hexmap.hexsides)
    assert (loaded.name, loaded.orientation) == (hexmap.name, hexmap.orientation)


@pytest.mark.parametrize(("delimiter", "encoding"), [(";", "cp1252"), (",", "utf-8-sig"), ("\t", "utf-16")])
def test_a_map_survives_what_spreadsheets_do(saved, delimiter, encoding):
    lines = list(csv.reader(io.StringIO(saved.read_text("utf-8-sig"))))
    hexes = [[str(int(line[0])), *line[1:], ""] for line in reversed(lines[7:])]
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([[], *lines[:6], [""] * 5, lines[6], *hexes, [""] * 12])
    assert ta.HexMap.load(out.getvalue().encode(encoding)) == SMALL


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_map_survives_libreoffice(saved, tmp_path):
    options = [
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--infilter=CSV:44,34,76",
    ]
    target = ["--convert-to", "csv:Text - txt - csv (StarCalc):59,34,1", "--outdir", tmp_path / "out"]
    subprocess.run(["soffice", *options, *target, saved], check=True, capture_output=True)
    assert b"\n101;" in (tmp_path / "out" / "small.csv").read_bytes()
    assert ta.HexMap.load(tmp_path / "out" / "small.csv") == SMALL


def test_a_hexside_may_be_written_from_either_hex():
    text = "terrain-analysis map,1\ncolumns,1\nrows,2\n"
    text += "Hex,Terrain,Side N,Notes\n101,clear\n102,woods,river,mine\n"
    assert ta.HexMap.load(text.encode()).hexsides.to_numpy().tolist() == [["0101", "0102", "river", ""]]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("map,1", "map,3", "line 1: The map is in format 3.*Upgrade"),
        ("terrain-analysis map", "Terrain", "line 1: A map file starts with"),
        ("rows,3", "rows,three", "line 4: .*rows, not 'three'"),
        ("rows,3", "", "line 7: .*'rows,20'"),
        ("overlays", "overlay", "line 7: There is no column 'overlay'"),
        ("0302,clear", "0402,clear", "line 15: Hex 0402 is off the map"),
        ("0302,clear", "0201,clear", "line 15: Hex 0201 is on line 11 too"),
        ("0302,clear", "0302,", "line 15: Hex 0302 has no terrain"),
        ("0302,clear,,0", "0302,clear,,high", "line 15: An elevation"),
        ("0302,clear,,0,,", "0302,clear,,0,,river", "line 15: The side NE of hex 0302 is off the map"),
        ("0302,clear", '0302,"clear', "line 15: .*quotation mark"),
        ("0302,clear,,0,,,,,,,", "", "ends without hex 0302"),
        ("0302,clear,,0,,,,,,,", "0302,clear,,0,,,,,,,,x", "line 15: 'x' is under no heading"),
    ],
)
def test_a_broken_file_names_the_line(saved, old, new, said):
    saved.write_text(saved.read_text("utf-8-sig").replace(old, new), "utf-8")
    with pytest.raises(ta.ChartError, match=f"small.csv, .*{said}"):
        ta.HexMap.load(saved)


@pytest.mark.parametrize("content", [b"", b"terrain-analysis map,1\n", bytes(range(256))])
def test_a_file_that_is_no_map_is_refused(content):
    with pytest.raises(ta.ChartError, match="The map file"):
        ta.HexMap.load(content)


def test_a_failed_save_leaves_the_earlier_map(saved, monkeypatch):
    def full_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(ta.ChartError, match="No space left"):
        ta.HexMap.filled(2, 2).save(saved)
    assert ta.HexMap.load(saved) == SMALL
    assert list(saved.parent.iterdir()) == [saved]


def pieces(pairs):
    _, ends = np.unique(np.ravel(pairs), return_inverse=True)
    graph = coo_array((np.ones(len(pairs)), tuple(ends.reshape(-1, 2).T)), shape=(ends.max() + 1,) * 2)
    return connected_components(graph, directed=False)[0]


@pytest.mark.parametrize("seed", range(8))
def test_generated_rivers_and_roads_are_connected(seed):
    hexmap = ta.HexMap.generate(20 + 3 * seed, 16, seed=seed, orientation=["flat", "pointed"][seed % 2])
    sides, hexes, grid = hexmap.hexsides, hexmap.hexes, ground_of(hexmap).grid
    wet, roads = sides.features.str.contains("river|stream"), sides.routes.str.contains("Road|track")
    assert pieces(sides[roads][["hex", "neighbour"]].to_numpy()) == 1
    towns = hexes.hex[(hexes.terrain == "city") | (hexes.overlays == "town")]
    assert len(towns) > 5 and set(towns) <= {*sides[roads].hex, *sides[roads].neighbour}
    assert sides.features.str.contains("bridge").equals(wet & (sides.routes != ""))
    held = [grid.holder(grid.index(a), grid.index(b)) for a, b in sides[wet][["hex", "neighbour"]].to_numpy()]
    assert pieces(np.round(grid.ends(*np.array(held).T), 3) @ (1, 1j)) == 1


def test_a_seed_fixes_the_map():
    assert ta.HexMap.generate(seed=5) == ta.HexMap.generate(seed=5)
    assert not ta.HexMap.generate(seed=5).hexes.equals(ta.HexMap.generate(seed=6).hexes)


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (1, 9), (9, 1), (2, 2), (3, 3), (4, 30)])
def test_any_size_can_be_generated(columns, rows):
    assert len(ta.HexMap.generate(columns, rows)) == columns * rows
