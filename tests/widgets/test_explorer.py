from html import escape

import pandas as pd
import pytest
from driving import choose, click, control, csv_rows, page, saved, text, visible
from figures import prose
from matplotlib import pyplot

import terrain_analysis as ta
from terrain_analysis.output.writers import csv_bytes
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.selection import Selection
from terrain_analysis.widgets.views import VIEWS


@pytest.fixture
def explorer(charts):
    return ta.widgets.explorer(charts)


def lines(widget):
    return page(widget).xpath("//code/text()")


def test_it_opens_on_woods_in_mud(explorer):
    costs = {
        (r["game"], r["unit_class"], r["weather"]): r["cost"] for r in csv_rows(saved(explorer, "CSV")[1])
    }
    assert costs["barbarossa", "tracked", "Mud"] == "5"
    assert "Advanced Squad Leader Woods Fully Tracked (tracked) dry all of the allowance" in text(explorer)


@pytest.mark.parametrize("view", VIEWS)
def test_the_python_and_the_downloads_give_what_is_on_screen(explorer, charts, view):
    choose(explorer, games=("barbarossa", "grand-europa"), baseline="clear", view=view)
    choose(explorer, terrains=("marsh", "hills"), weathers=("snow",))
    figure, table = (eval(line, {"ta": ta, "charts": charts}) for line in lines(explorer))
    (shown,) = visible(explorer, kit.Picture)
    assert all(escape(word, quote=False) in shown.value for word in prose(figure).split())
    pyplot.close(figure)
    assert saved(explorer, "CSV") == (f"{VIEWS[view].plot}.csv", csv_bytes(table))
    assert set(table.terrain_class) == {"marsh", "hills"}
    assert len(page(explorer).xpath("//tr[@data-key]")) == len(table)
    assert figure.axes[0].get_title().encode() in saved(explorer, "SVG")[1]


def test_a_row_leads_to_its_receipt_and_its_cells(explorer):
    click(explorer, "Barbarossa", "motorized (tracked)", "Mud")
    assert "5 MP" in text(explorer)
    assert "note (a)" in text(explorer)
    assert page(explorer).xpath("//td[contains(@class, 'marked')]/text()") == ["2 (a)", "+1 +2"]
    assert eval(lines(explorer)[-1]).cost == 5
    choose(explorer, weathers=("dry",))
    assert "5 MP" not in text(explorer)


@pytest.mark.parametrize(
    ("view", "choices", "column"),
    [
        ("Movement", {"unit": None}, "cost"),
        ("Movement", {"unit": ["Halftrack", "Ski", "Mtn"]}, "cost"),
        ("Movement", {"unit": ["tank"], "every_column": True, "when": ["march order"]}, "cost"),
        ("By class", {"unit": None}, "cost"),
        ("Weather", {"unit": None}, "cost"),
        ("Combat", {"attacker": None}, "defender_drm"),
        ("Combat", {"attacker": "Armor"}, "attack_multiplier"),
        ("Combat", {"attacker": "Shock"}, "defender_drm"),
    ],
)
def test_every_rows_receipt_has_the_rows_figure(charts, view, choices, column):
    terrain = ["woods", "mountain", "marsh", "river", "road", "city"]
    selection = Selection(VIEWS[view], charts, {"terrain": terrain, "weather": None, **choices})
    for number, row in selection.table.head(400).iterrows():
        receipt = selection.questions(number)[-1].receipt
        figure = getattr(receipt, column)
        assert receipt.outcome == row.outcome
        assert pd.isna(row[column]) if figure is None else float(figure) == row[column]


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"games": ()}, "No games are picked"),
        ({"terrains": ()}, "No terrains are picked"),
        ({"games": ("asl",), "weathers": ("mud",)}, "nothing for this choice"),
        ({"view": "Weather", "weathers": ("dry",)}, "nothing to set against dry"),
    ],
)
def test_an_empty_selection_says_so_and_shows_no_old_figures(explorer, choices, words):
    choose(explorer, **choices)
    assert words in text(explorer)
    assert visible(explorer, kit.Picture | kit.Download) == []
    choose(explorer, games=(None,), terrains=("woods",), weathers=("mud",))
    assert words not in text(explorer)
    assert visible(explorer, kit.Picture)


def test_going_from_game_to_game_loses_no_choice(explorer):
    choose(explorer, games=("terrain-key",))
    choose(explorer, games=("barbarossa",))
    assert control(explorer, "Weathers").value == ("dry", "mud")
    assert control(explorer, "Units").value == ("foot", "tracked")


def test_all_terrains_means_all_in_the_plot_too(explorer):
    choose(explorer, games=("dead-of-winter", "terrain-key"), terrains=(None,))
    assert b"Stream" in saved(explorer, "SVG")[1]


def test_a_fault_shows_in_the_widget(explorer, monkeypatch):
    monkeypatch.setattr(ta.plot, "combat", lambda *_, **__: 1 / 0)
    choose(explorer, view="Combat")
    assert "ZeroDivisionError" in page(explorer).xpath("//*[@role='alert']/text()")[0]


def test_a_printed_cell_leads_to_a_receipt_for_each_unit(explorer):
    choose(explorer, view="As printed", game="barbarossa")
    click(explorer, "line 5, column 3")
    assert "(non-motorized, Mud) 2 MP" in text(explorer)
    assert "(motorized, Mud) 3 MP" in text(explorer)
    assert "Mountains" in text(eval(lines(explorer)[-1]))
    assert b"Clear,1,2 (a),1,2" in saved(explorer, "CSV")[1]
    assert b"Mountains" in saved(explorer, "SVG")[1]
    assert saved(explorer, "PNG")[1].startswith(b"\x89PNG")


def test_the_python_uses_the_notebooks_own_name_for_the_charts(charts, monkeypatch):
    some = charts[["asl", "barbarossa"]]
    monkeypatch.setattr("__main__.mine", some, raising=False)
    assert lines(ta.widgets.explorer(some))[0].startswith("ta.plot.movement(mine, ")


def test_a_cell_that_points_to_another_terrain_has_a_receipt_too():
    chart = ta.widgets.printed(ta.read(text="Terrain\tMP cost\nClear\t1\nWoods\t3\nOrchard\tAs Woods\n"))
    click(chart, "As Woods")
    assert "3 MP" in text(chart)


def test_a_row_has_one_sign_convention_and_says_whom_it_helps(explorer):
    choose(explorer, view="Combat", games=("grand-europa",), terrains=("city",), weathers=("dry",))
    (row,) = [" ".join(row.itertext()) for row in page(explorer).xpath("//tr[td='Great (Full Hex) City']")]
    assert "-1 DRM (helps the defender)" in row
    assert "-2 DRM" in row
    assert "+" not in row


def test_a_condition_changes_the_figures_the_python_and_the_receipt(explorer, charts):
    choose(explorer, games=("barbarossa",), units=("tracked",), weathers=("mud",))
    choose(explorer, conditions=("soviet armor",))
    assert eval(lines(explorer)[1]).cost.tolist() == [4]
    click(explorer, "Woods")
    assert "4 MP" in text(explorer)


def test_every_printed_column_is_one_tick_away(explorer):
    choose(explorer, games=("asl", "barbarossa"), units=("tracked",))
    assert "Halftrack" not in text(explorer)
    choose(explorer, every_printed_column=True)
    assert "Halftrack" in text(explorer)
    assert "Halftrack" in set(eval(lines(explorer)[1]).unit)


def test_the_csv_for_a_colleague_has_titles_and_no_addresses(explorer):
    (first, *_) = csv_rows(saved(explorer, "CSV for a colleague")[1])
    assert first["Game"] == "Advanced Squad Leader"
    assert "line " not in " ".join(first.values())


MINE = "Terrain\tFoot MP\nClear\t1\nWoods\t7\n"


def test_it_opens_on_the_library_and_filters_by_era_and_level():
    explorer = ta.widgets.explorer()
    facts = ta.library().games
    assert f"{(facts.medium != 'model').sum()} games, and a yardstick" in text(explorer)
    assert ("Advanced Squad Leader", "asl") in control(explorer, "Games").options
    kit.working_folder().save_game(ta.read(text=MINE, name="mine"))
    choose(explorer, era="ww2", level="operational")
    offered = {game for _, game in control(explorer, "Games").options}
    assert offered == {None, "mine", *ta.library(era="ww2", level="operational")}
    assert {"mine", "beyond-the-rhine"} <= set(eval(lines(explorer)[1]).game) <= offered


def test_new_games_keep_the_choices(explorer, charts):
    choose(explorer, terrains=("woods", "clear"), view="By class")
    explorer.set_charts(ta.read(text=MINE, name="mine") + charts)
    assert "mine Woods Foot" in text(explorer)
    assert set(control(explorer, "Terrains").value) == {"woods", "clear"}


def test_the_spread_marks_the_users_own_game():
    mine = ta.read(text=MINE, name="mine")
    kit.working_folder().save_game(mine)
    explorer = ta.widgets.explorer()
    choose(explorer, view="Spread")
    choose(explorer, a_row_for="era", units=("foot",), weathers=("dry",))
    assert "mine" in visible(explorer, kit.Picture)[0].value
    figure = eval(lines(explorer)[0])
    assert "mine" in prose(figure)
    pyplot.close(figure)
    click(explorer, "mine")
    assert "7 MP" in text(explorer)


def test_the_odds_view_leads_to_the_attacks_receipt():
    explorer = ta.widgets.explorer(ta.library())
    choose(explorer, view="Odds")
    choose(explorer, odds="2:1", terrains=("town",), weathers=("dry",))
    assert "ta.plot.spread(" in lines(explorer)[0]
    row = next(row for row in eval(lines(explorer)[1]).itertuples() if row.success > 0)
    visible(explorer, kit.Clickable)[0].picked = str(row.Index)
    assert float(eval(lines(explorer)[-1]).success) == row.success
    assert f"success on the {row.column} column" in text(explorer)
    click(explorer, "Advanced Squad Leader", "not by odds")
    assert "+2 DRM" in text(explorer)
