import sys

import ipywidgets as w
from driving import choose, control, page, text, visible

import terrain_analysis as ta
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.app import TABS


def mine(cost, name="mine"):
    return ta.read(text=f"Terrain\tMP cost\nClear\t{cost}\nWoods\t6\nHills\t7\n", name=name)


def open_tab(app, title):
    (tabs,) = visible(app, w.Tab)[:1]
    tabs.selected_index = tabs.titles.index(title)
    return tabs.children[tabs.selected_index]


def test_names_are_functions_whatever_was_imported():
    assert "terrain_analysis.widgets.explorer" in sys.modules
    assert all(callable(getattr(ta.widgets, name)) for name in ta.widgets.__all__)


def test_a_tab_is_built_once_when_first_opened(charts, monkeypatch):
    built = []
    monkeypatch.setitem(TABS, "Counted", lambda _: built.append(1) or w.HTML("here"))
    app = ta.widgets.app(charts)
    assert built == []
    for title in ("Counted", "Explorer", "Counted"):
        open_tab(app, title)
    assert built == [1]


def test_a_saved_game_reaches_the_other_tabs_and_work_is_kept(charts, monkeypatch):
    busy, given = w.HTML("unsaved"), []
    busy.set_charts = given.append
    monkeypatch.setitem(TABS, "Busy", lambda *_: busy)
    app = ta.widgets.app(charts)
    for title in ("Calculator", "Busy"):
        open_tab(app, title)
    kit.working_folder().save_game(mine(4))
    kit.working_folder().save_game(mine(5), over=mine(4))
    assert list(given[-1]) == ["mine", *charts]
    choose(open_tab(app, "Calculator"), game="mine")
    assert "5 MP" in text(open_tab(app, "Calculator"))
    assert ("mine", "mine") in control(open_tab(app, "Explorer"), "Games").options


def test_what_a_notebook_saved_is_there_when_a_tab_is_opened():
    app = ta.widgets.app()
    mine(4).save(kit.working_folder().path)
    calculator = open_tab(app, "Calculator")
    choose(calculator, game="mine")
    (line, *_) = [line for line in page(calculator).xpath("//code/text()") if "move_cost" in line]
    assert eval(line).cost == 4


def test_a_removed_or_replaced_game_is_brought_back_without_python():
    folder = kit.working_folder()
    folder.save_game(mine(4))
    folder.save_game(mine(5), over=mine(4))
    saved = open_tab(ta.widgets.app("asl"), "Saved")
    control(saved, "Remove").click()
    assert folder.games() == mine(5)
    control(saved, "Remove it").click()
    assert not folder.games()
    choose(saved, version=1)
    control(saved, "Bring this version back").click()
    assert ta.load(folder.path) == mine(4)


def test_a_damaged_folder_is_reported_and_the_app_opens():
    folder = kit.working_folder().path
    mine(4).save(folder)
    (folder / "movement.parquet").write_bytes(b"spoilt")
    app = ta.widgets.app()
    assert "movement.parquet" in text(app)
    assert "The move" in text(open_tab(app, "Calculator"))


def test_a_tab_that_fails_says_so_and_the_others_still_work(charts, monkeypatch):
    monkeypatch.setitem(TABS, "Broken", lambda *_: 1 / 0)
    app = ta.widgets.app(charts)
    open_tab(app, "Broken")
    assert "ZeroDivisionError" in text(app)
    assert "The move" in text(open_tab(app, "Calculator"))
    assert "ZeroDivisionError" not in text(app)
