"""The plots, and the widget without a browser."""

import pytest
from driving import choose, control, csv_rows, saved, text, visible
from matplotlib.figure import Figure
from matplotlib.text import Text

import terrain_analysis as ta
from terrain_analysis.maps.hexmap import ground_of
from terrain_analysis.plot.render import picture, render
from terrain_analysis.widgets.mapping.board import Board

CHART = "Terrain\tFoot\nClear\t{}\nWoods\t3\nRiver hexside\t+2\nRoad\t1/2\n"
FIELD = ta.HexMap.filled(6, 6)


def words(figure):
    assert picture(figure).startswith(b"\x89PNG")
    return " ".join(each.get_text() for each in figure.findobj(Text))


def send(widget, **message):
    (board,) = visible(widget, Board)
    board._handle_custom_msg(message, [])


def centre(number):
    grid = ground_of(FIELD).grid
    return grid.centres[grid.index(number)]


def draft(clear):
    return ta.read(text=CHART.format(clear), name="draft")


def test_panels_carry_the_figures_and_the_stand_ins(charts):
    asked = {"unit": "tracked", "weather": ["dry", "mud"]}
    said = words(render(ta.plot.reach, "river-line", charts, "Zapadny", **asked))
    table = ta.compare_reach("river-line", charts, "Zapadny", **asked)
    assert len(table) == said.count("in one turn") == 5
    assert all(f"{hexes} hexes in one turn" in said for hexes in table.hexes)
    assert "Rough stands in for hills" in said and "asl has no mud weather" in said


def test_a_large_reach_without_an_allowance_shows_its_nearest_costs():
    said = words(render(ta.plot.reach, ta.HexMap.filled(25, 18), draft(1.5), "0101", unit="foot"))
    assert "4½" in said.split() and "Only the 400 nearest" in said
    assert "nearest" not in words(render(ta.plot.reach, FIELD, draft(1.5), "0101", unit="foot"))


def test_a_plot_goes_on_the_users_axes_and_keeps_text_as_text():
    figure = Figure()
    hexmap = ta.HexMap.filled(1, 2, orientation="pointed").with_label("0101", r"$\nope$")
    assert ta.plot.hexmap(hexmap, ax=figure.subplots()) is figure
    assert r"$\nope$" in words(figure)


def test_a_plot_without_an_allowance_says_so():
    assert "turns are not counted" in words(render(ta.plot.reach, FIELD, "terrain-key", "0101", unit="foot"))


def test_the_widget_shows_what_reach_gives(charts):
    widget = ta.widgets.map(charts, weather="mud")
    send(widget, start="1709")
    expected = ta.reach("river-line", "barbarossa", "1709", unit="motorized", weather="mud")
    assert widget.reach.equals(expected)
    assert f"{(expected.turns <= 1).sum()} hexes in one turn" in text(widget)
    assert len(csv_rows(saved(widget, "CSV")[1])) == len(expected)
    assert saved(widget, "PNG")[1].startswith(b"\x89PNG")


def test_every_game_draws_and_the_kind_of_unit_is_kept(charts):
    widget, units = ta.widgets.map(charts, unit="foot"), []
    for game in charts:
        choose(widget, game=game)
        units.append(control(widget, "Unit").value)
        assert widget.reach.cost.notna().sum() > 400
    assert units == ["Infantry", "non-motorized", "Infantry", "Other", "Infantry"]


def test_a_changed_cell_changes_the_reach():
    widget = ta.widgets.map(draft(1), map=FIELD, start="0303", allowance=2)
    assert "19 hexes" in text(widget)
    widget.set_charts(draft(2))
    assert "7 hexes" in text(widget) and "0303" in text(widget)


def test_painting_and_undoing():
    widget = ta.widgets.map(draft(1), map=FIELD, start="0101", allowance=9)
    strokes = {
        ("hex", "woods"): [centre("0301"), centre("0303")],
        ("hexside", "river"): [0.4 * centre("0101") + 0.6 * centre("0102")],
        ("route", "road"): [centre("0101"), centre("0103")],
        ("elevation", 2): [centre("0606")],
    }
    for brush, stroke in strokes.items():
        choose(widget, paint=brush)
        send(widget, stroke=[point.tolist() for point in stroke])
    expected = FIELD.with_terrain(["0301", "0302", "0303"], "woods").with_hexside(("0101", "0102"), "river")
    expected = expected.with_route(["0101", "0103"], bridges=True)
    assert ta.HexMap.load(saved(widget, "Map file")[1]) == expected.with_elevation("0606", 2)
    control(widget, "Undo").click()
    assert widget.map == expected
    assert widget.reach.set_index("hex").cost["0103"] == 1


def test_a_bad_allowance_is_a_message_and_no_stale_reach():
    widget = ta.widgets.map(draft(1), map=FIELD)
    choose(widget, allowance="lots")
    assert "'lots' is not a number" in text(widget)
    assert not visible(widget, Board)
    with pytest.raises(ta.ChartError, match="No reach"):
        _ = widget.reach


def test_labels_stay_text():
    (board,) = visible(ta.widgets.map(draft(1), map=FIELD.with_label("0202", "<img src=x>")), Board)
    assert "&lt;img" in board.reach["svg"] and "<img" not in board.reach["svg"]


def test_the_widget_opens_with_the_options_of_reach(charts):
    asked = {"unit": "Infantry", "when": "march order", "allowance": 2, "minimum_move": True}
    widget = ta.widgets.map(charts, game="dead-of-winter", start="1709", **asked)
    assert widget.reach.equals(ta.reach("river-line", "dead-of-winter", "1709", **asked))
    with pytest.raises(ta.ChartError, match="no condition"):
        ta.widgets.map(charts, when="moonlight")
