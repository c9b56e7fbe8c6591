"""The map widget as a place to work: what is opened, painted and saved."""

from datetime import UTC, datetime

from driving import choose, control, csv_rows, saved, text, visible
from ipywidgets import Button

import terrain_analysis as ta
from terrain_analysis.maps.hexmap import ground_of
from terrain_analysis.widgets.mapping.board import Board

CHART = "Terrain\tFoot\nClear\t1\n{}\t3\nLake\tP\n"


def game(name="Bocage"):
    return ta.read(text=CHART.format(name), name="draft")


def paint(widget, number, name="woods"):
    grid = ground_of(widget.map).grid
    choose(widget, paint=("hex", name))
    visible(widget, Board)[0]._handle_custom_msg({"stroke": [grid.centres[grid.index(number)].tolist()]}, [])


def upload(widget, **files):
    control(widget, "Open a map").value = [
        {
            "name": name,
            "type": "",
            "size": 0,
            "content": memoryview(content),
            "last_modified": datetime.now(UTC),
        }
        for name, content in files.items()
    ]


def save_as(widget, name):
    control(widget, "Save as").value = name
    control(widget, "Save map").click()


def at(widget, number):
    return widget.map.hexes.set_index("hex").terrain[number]


def test_a_saved_map_opens_by_itself_and_is_not_replaced_unasked():
    widget = ta.widgets.map(game())
    paint(widget, "0101", "water")
    assert "Unsaved" in text(widget)
    save_as(widget, "Kursk: 1943")
    assert "Unsaved" not in text(widget)
    later = ta.widgets.map(game())
    assert (later.map.name, at(later, "0101")) == ("Kursk: 1943", "water")
    paint(later, "0102", "desert")
    save_as(later, "Kursk: 1943")
    paint(widget, "0103", "desert")
    save_as(widget, "Kursk: 1943")
    assert "Replace it?" in text(widget) and at(ta.widgets.map(game()), "0102") == "desert"
    control(widget, "Replace").click()
    assert at(ta.widgets.map(game()), "0103") == "desert"


def test_unsaved_painting_comes_back_until_it_is_undone():
    paint(ta.widgets.map(game()), "0101", "water")
    later = ta.widgets.map(game())
    control(later, "Bring back unsaved work").click()
    assert at(later, "0101") == "water" and "Unsaved" in text(later)
    control(later, "Undo").click()
    assert later.map == ta.HexMap.load("river-line") and "Unsaved" not in text(later)
    assert "Bring back unsaved work" not in [
        each.description for each in visible(ta.widgets.map(game()), Button)
    ]


def test_an_unknown_name_is_asked_about_once():
    widget = ta.widgets.map(game())
    upload(widget, one=b"clear,zork\nzork,clear\nclear,clear")
    assert "does not know 1 name" in text(widget) and visible(widget, Board)
    control(widget, "zork (as at 0102)").value = "Bocage"
    assert "does not know" not in text(widget) and at(widget, "0102") == "Bocage"
    choose(widget, **{"The file's hexes have": ("pointed", "odd")})
    assert (widget.map.orientation, at(widget, "0102")) == ("pointed", "Bocage")
    upload(widget, two=b"zork,zork\nzork,clear")
    assert "does not know" not in text(widget) and at(widget, "0101") == "Bocage"
    upload(widget, three=b"%PDF-1.4")
    assert "it is a PDF" in text(widget) and len(widget.map) == 4


def test_a_painted_terrain_that_is_renamed_or_removed_leaves_the_map_on_show():
    widget = ta.widgets.map(game("Zork"), map=ta.HexMap.filled(4, 4))
    paint(widget, "0303", "Zork")
    widget.rename_terrain("Zork", "Quux")
    widget.set_charts(game("Quux"))
    assert at(widget, "0303") == "Quux" and widget.reach.cost.notna().all()
    widget.set_charts(game("Woods"))
    assert widget.reach.set_index("hex").outcome["0303"] == "unknown" and "does not know" in text(widget)


def test_chokepoints_follow_the_clicked_goal():
    land = ta.HexMap.filled(3, 3).with_terrain(["0201", "0203"], "Lake")
    widget = ta.widgets.map(game(), map=land, start="0102", end="0101")
    assert "No one hex or crossing matters" in text(widget)
    visible(widget, Board)[0]._handle_custom_msg({"start": "0302"}, [])
    assert "Losing 0202 cuts the way" in text(widget)
    assert [row["hex"].lstrip("'") for row in csv_rows(saved(widget, "CSV")[1])] == ["0202"]
    assert saved(widget, "PNG")[1].startswith(b"\x89PNG")


def test_an_opened_file_tells_what_was_left_out_and_can_be_discarded():
    widget = ta.widgets.map(game())
    upload(widget, own=b"hex,terrain,owner\n0101,clear,Red\n0102,clear,Blue")
    assert "owner left out" in text(widget) and len(widget.map) == 2
    control(widget, "Discard").click()
    control(widget, "Discard it").click()
    assert len(widget.map) > 2 and "Unsaved" not in text(widget)


def test_the_widget_opens_on_the_users_own_game():
    mine = ta.read(text="Terrain\tMP\nClear\t7\nWoods\t9", name="mine")
    widget = ta.widgets.map([ta.load()["barbarossa"], mine], map=ta.HexMap.filled(2, 1), start="0101")
    assert widget.reach.cost.tolist() == [0, 7]
