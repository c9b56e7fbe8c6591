import sys

import ipywidgets as w
import pytest
from driving import control, text, visible

import terrain_analysis as ta
from terrain_analysis.widgets.app import TABS


@pytest.fixture
def savers(monkeypatch):
    """Adds a tab that makes games, and collects the ``on_save`` of each time that it is built."""
    found = []
    monkeypatch.setitem(TABS, "Maker", lambda _, on_save: found.append(on_save) or w.HTML("making"))
    return found


def open_tab(app, title):
    (tabs,) = visible(app, w.Tab)[:1]
    tabs.selected_index = tabs.titles.index(title)
    return tabs.children[tabs.selected_index]


def test_names_are_functions_whatever_was_imported():
    assert "terrain_analysis.widgets.explorer" in sys.modules
    assert all(callable(getattr(ta.widgets, name)) for name in ta.widgets.__all__)


def test_a_tab_is_built_once_when_first_opened(charts, savers):
    app = ta.widgets.app(charts)
    assert savers == []
    for title in ("Maker", "Explorer", "Maker"):
        open_tab(app, title)
    assert len(savers) == 1


def test_a_new_game_reaches_the_other_tabs_and_work_is_kept(charts, savers, monkeypatch):
    busy, given = w.HTML("unsaved"), []
    busy.set_charts = given.append
    monkeypatch.setitem(TABS, "Busy", lambda *_: busy)
    app = ta.widgets.app(charts)
    for title in ("Calculator", "Busy", "Maker"):
        open_tab(app, title)
    for cost in (4, 5):
        savers[0](ta.read(text=f"Terrain\tMP cost\nClear\t{cost}\nWoods\t6\nHills\t7\n", name="mine"))
    assert "in place of the earlier mine" in text(app)
    assert list(given[-1]) == ["mine", *charts]
    assert "5 MP" in text(open_tab(app, "Calculator"))
    assert ("mine", "mine") in control(open_tab(app, "Explorer"), "Games").options


def test_a_tab_that_fails_says_so_and_the_others_still_work(charts, monkeypatch):
    monkeypatch.setitem(TABS, "Broken", lambda *_: 1 / 0)
    app = ta.widgets.app(charts)
    open_tab(app, "Broken")
    assert "ZeroDivisionError" in text(app)
    assert "The move" in text(open_tab(app, "Calculator"))
    assert "ZeroDivisionError" not in text(app)
