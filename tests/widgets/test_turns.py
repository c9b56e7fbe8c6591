"""JupyterLab delivers the messages of different controls on different threads, and may do so at once."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import ipywidgets as w
import pytest
from driving import choose, visible

import terrain_analysis as ta
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.bench.grid import Grid
from terrain_analysis.widgets.map import MapWidget

PATIENCE, MOMENT = 60, 0.2


def overlap(monkeypatch, owner, name, first, second):
    """Start ``second`` on another thread just as ``first`` is about to leave the method ``owner.name``."""
    method, reached, started = getattr(owner, name), Event(), []
    with ThreadPoolExecutor(1) as pool:

        def interrupted(*args, **options):
            result = method(*args, **options)
            if not reached.is_set():
                reached.set()
                started.append(pool.submit(second))
                wait(started, MOMENT)
            return result

        monkeypatch.setattr(owner, name, interrupted)
        first()
        started[0].result(PATIENCE)


def test_a_choice_made_during_a_redraw_is_not_dropped(charts, monkeypatch):
    game = charts["barbarossa"]
    board = ta.widgets.map(game, unit="motorized", start="0309", allowance=7)
    overlap(
        monkeypatch,
        type(board._board),
        "show",
        lambda: choose(board, allowance="5"),
        lambda: choose(board, weather="Mud"),
    )
    expected = ta.reach(board.map, game, "0309", unit="motorized", weather="mud", allowance=5)
    assert board.reach.equals(expected)


def test_a_cell_selected_while_the_map_opens_turns_the_map(monkeypatch):
    start = ta.draft(terrains=["Clear"], name="mine").set_unit("Foot", allowance=6)
    bench = ta.widgets.workbench(start)
    (grid,) = visible(bench, Grid)
    grid._handle_custom_msg({"look": [0, 3]}, [])
    overlap(
        monkeypatch,
        MapWidget,
        "_redraw",
        lambda: choose(bench, view="Map"),
        lambda: grid._handle_custom_msg({"look": [0, 1]}, []),
    )
    (board,) = visible(bench, MapWidget)
    assert board._unit.value == "Foot"


@pytest.mark.parametrize("name", ["explorer", "calculator", "map", "workbench"])
def test_no_control_acts_out_of_turn(charts, name):
    widget = getattr(ta.widgets, name)(charts["barbarossa"])

    def shown():
        return [each.value for each in visible(widget, w.HTML | w.Image | kit.Clickable)]

    before = shown()
    pickers = [each for each in visible(widget, w.Dropdown | w.ToggleButtons) if len(each.options) > 1][:4]
    with ThreadPoolExecutor(len(pickers)) as pool:
        with kit.in_turn():
            changes = [pool.submit(setattr, each, "index", int(not each.index)) for each in pickers]
            assert not wait(changes, MOMENT).done
            assert shown() == before
        for change in changes:
            change.result(PATIENCE)
    assert shown() != before
