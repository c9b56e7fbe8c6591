"""The workbench without a browser: its grid is sent the requests that a browser would send."""

from fractions import Fraction
from itertools import count

import ipywidgets as w
import pytest
from driving import choose, click, control, saved, text, visible
from typed import RESULTS

import terrain_analysis as ta
from terrain_analysis.maps.hexmap import ground_of
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.bench.grid import Grid
from terrain_analysis.widgets.kit import Picture
from terrain_analysis.widgets.map import MapWidget
from terrain_analysis.widgets.mapping.board import Board

TICKETS = count()


@pytest.fixture
def bench(charts):
    start = ta.draft(terrains=["Clear", "Woods", "River"], weathers=["Dry", "Mud"], name="mine")
    start = (
        start.set("Clear", 2, weather="Mud").set("Woods", 3).set("River", "+1").set_unit("Foot", allowance=6)
    )
    start = start.set("Woods", "+1 DRM", table="combat").set("River", "+2 DRM", table="combat")
    return ta.widgets.workbench(start, against=charts[["barbarossa"]])


def grid(bench):
    return visible(bench, Grid)[0]


def ask(bench, **request):
    ticket = str(next(TICKETS))
    grid(bench)._handle_custom_msg(request | {"ticket": ticket}, [])
    assert "look" in request or grid(bench).sheet["ticket"] == ticket


def enter(bench, row, column, words):
    ask(bench, fill=words, rows=[row, row], columns=[column, column])
    ask(bench, look=[row, column])


def cell(bench, row, column):
    return grid(bench).sheet["rows"][row][column]


def press(bench, label, tooltip=None):
    next(
        b for b in visible(bench, w.Button) if b.description == label and tooltip in (None, b.tooltip)
    ).click()


def test_an_edit_shows_its_knock_on_and_can_be_undone_and_redone(bench):
    start = bench.draft
    enter(bench, 0, 3, "2½")
    assert bench.draft == start.set("Clear", "2½", unit="Foot", weather="Mud")
    assert "changed" in cell(bench, 0, 3)["marks"]
    assert (cell(bench, 2, 3)["result"], cell(bench, 2, 3)["marks"]) == ("=3½", "moved")
    press(bench, "Undo")
    assert (bench.draft, cell(bench, 2, 3)["result"]) == (start, "=3")
    assert control(bench, "Undo").disabled
    ask(bench, step=1)
    assert cell(bench, 0, 3)["text"] == "2½"


def test_a_finding_marks_its_cell_and_a_click_goes_there(bench):
    enter(bench, 1, 2, "3 (")
    ask(bench, look=[0, 1])
    assert "error" in cell(bench, 1, 2)["marks"]
    assert "error" not in cell(bench, 1, 1)["marks"]
    assert "1 error" in text(bench)
    click(bench, "error")
    assert grid(bench).selected == [1, 2]


def test_a_pasted_block_is_one_step(bench):
    start = bench.draft
    ask(bench, paste='4\t5\r\n"+2\n(a)"\t', at=[1, 1])
    assert bench.draft.grid.iloc[1:, :2].to_numpy().tolist() == [["4", "5"], ["+2 (a)", ""]]
    ask(bench, step=-1)
    assert bench.draft == start


def test_a_block_with_names_goes_to_those_rows(bench):
    ask(bench, paste="Marsh\t3\tP\nwoods\t2\t4", at=[3, 0])
    assert bench.draft.grid["Dry / Motorized"].to_dict() == {
        "Clear": "1",
        "Woods": "4",
        "River": "+1",
        "Marsh": "P",
    }


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"paste": "1\n2\n3", "at": [1, 1]}, "room for 2 by 5"),
        ({"paste": "1\t2\t3", "at": [1, 4]}, "room for 2 by 2"),
        ({"paste": "Terrain\tFoot\nMarsh\t2", "at": [0, 0]}, "Leave the headings out"),
        ({"fill": "2", "rows": [3, 3], "columns": [1, 1]}, "a name first"),
        ({"fill": "", "rows": [1, 1], "columns": [0, 0]}, "needs a name"),
        ({"fill": "clear", "rows": [1, 1], "columns": [0, 0]}, "already has"),
    ],
)
def test_what_cannot_be_done_is_explained_and_changes_nothing(bench, request_, words):
    start = bench.draft
    ask(bench, **request_)
    assert words in text(bench)
    assert bench.draft == start


def test_rows_and_columns_are_added_renamed_classed_and_removed(bench):
    enter(bench, 3, 0, "Zzz")
    choose(bench, terrain_class="marsh")
    press(bench, "↑")
    assert (list(bench.draft.grid.index[2:]), grid(bench).selected) == (["Zzz", "River"], [2, 0])
    assert bench.draft.terrains.terrain_class[2] == "marsh"
    ask(bench, look=[1, 3])
    choose(bench, add_a="weather", called="Snow")
    press(bench, "Add as a copy")
    choose(bench, unit="Rifles", usual_allowance="4", title="Kursk")
    press(bench, "Remove", "Remove this weather")
    assert list(bench.draft.grid.columns[::2]) == ["Dry / Rifles", "Snow / Rifles", "Combat"]
    assert ta.pace(bench.draft, terrain="Clear", unit="Rifles", weather="Snow").hexes.item() == 2
    assert bench.draft.title == "Kursk"


def test_the_views_follow_the_draft(bench):
    for view in ("Compare", "Changes"):
        choose(bench, view=view)
        ask(bench, look=[1, 1])
        before = visible(bench, Picture)[0].value
        enter(bench, 1, 1, str(len(view) + (view == "Changes")))
        assert visible(bench, Picture)[0].value != before
    choose(bench, view="Nearest")
    assert "barbarossa" in text(bench).lower()
    choose(bench, view="Footnotes", mark="a", says="Tanks bog.")
    press(bench, "Set")
    assert list(bench.draft.notes.text) == ["Tanks bog."]


def test_a_changed_cell_changes_the_reach(bench):
    choose(bench, view="Map")
    ask(bench, look=[0, 3])
    (board,) = visible(bench, MapWidget)
    before = (board.reach.turns == 1).sum()
    enter(bench, 0, 3, "3")
    start = board.reach.hex[board.reach.cost == 0].item()
    assert board.reach.cost.equals(ta.reach(board.map, bench.draft, start, unit="Foot", weather="Mud").cost)
    assert (board.reach.turns == 1).sum() < before


def saved_games():
    return kit.working_folder().games()


def test_saving_keeps_other_games_and_replaces_only_its_own_work_unasked(bench, charts):
    theirs = ta.draft(name="mine")
    (charts["asl"] + theirs).save(kit.working_folder().path)
    press(bench, "Save")
    assert "Replace it?" in text(bench)
    assert saved_games()["mine"] == theirs
    press(bench, "Replace")
    enter(bench, 1, 1, "4")
    press(bench, "Save")
    press(bench, "Undo")
    press(bench, "Save")
    assert saved_games() == charts["asl"] + bench.draft


def test_starting_again_from_a_game_does_not_overwrite_its_draft_unasked(bench):
    earlier = ta.draft("barbarossa").set("Hills", "7")
    earlier.save(kit.working_folder().path)
    bench = ta.widgets.workbench()
    assert bench.draft == earlier
    choose(bench, start_again_from=("barbarossa",))
    press(bench, "Save")
    assert "Replace it?" in text(bench)
    assert saved_games() == earlier
    press(bench, "Undo")
    assert "Replace it?" not in text(bench)
    assert bench.draft == earlier


def test_starting_again_from_a_saved_draft_gives_its_newest_version(bench, charts):
    press(bench, "Save")
    bench = ta.widgets.workbench(against=saved_games() + charts)
    enter(bench, 1, 1, "4")
    press(bench, "Save")
    newest = bench.draft
    choose(bench, start_again_from=("mine",))
    assert bench.draft == newest


def test_a_version_that_was_saved_elsewhere_is_not_replaced_unasked(bench):
    press(bench, "Save")
    bench.draft.set("Woods", "9").save(kit.working_folder().path, replace=True)
    enter(bench, 1, 1, "4")
    press(bench, "Save")
    assert "Replace it?" in text(bench)


def test_unsaved_work_shows_and_is_not_left_unasked(bench):
    other = ta.draft(name="other")
    other.save(kit.working_folder().path)
    press(bench, "Save")
    assert "Unsaved" not in text(bench)
    enter(bench, 1, 1, "4")
    edited = bench.draft
    choose(bench, open_a_draft="other")
    assert "Unsaved" in text(bench)
    assert bench.draft == edited
    press(bench, "Leave them")
    assert bench.draft == other
    assert "Unsaved" not in text(bench)
    press(bench, "Undo")
    assert "Unsaved" in text(bench)


def test_a_new_workbench_brings_back_unsaved_work_and_saves_it_over_its_own_version(bench):
    press(bench, "Save")
    enter(bench, 1, 1, "2 (")
    again = ta.widgets.workbench()
    press(again, "Bring back unsaved work")
    assert again.draft == bench.draft
    assert "changed" in cell(again, 1, 1)["marks"]
    press(again, "Save")
    assert saved_games() == bench.draft
    assert "Bring back unsaved work" not in [b.description for b in visible(ta.widgets.workbench(), w.Button)]


def test_a_double_click_on_remove_takes_one_row(bench):
    ask(bench, look=[1, 1])
    for _ in range(2):
        press(bench, "Remove", "Remove this terrain")
    assert list(bench.draft.grid.index) == ["Clear", "River"]
    ask(bench, look=[1, 1])
    press(bench, "Remove", "Remove this terrain")
    assert list(bench.draft.grid.index) == ["Clear"]


def test_the_map_follows_a_new_id_and_a_renamed_terrain(bench):
    press(bench, "Save")
    bench = ta.widgets.workbench()
    enter(bench, 1, 0, "Zzz")
    choose(bench, view="Map")
    (board,) = visible(bench, MapWidget)
    choose(board, paint=next(value for label, value in control(board, "Paint").options if "Zzz" in label))
    ground = ground_of(board.map)
    stroke = [ground.grid.centres[ground.index("0303")].tolist()] * 2
    visible(board, Board)[0]._handle_custom_msg({"stroke": stroke}, [])
    choose(bench, id="second")
    enter(bench, 1, 0, "Yyy")
    enter(bench, 1, 1, "5")
    assert control(board, "Game").value == "second"
    assert board.map.hexes.set_index("hex").terrain["0303"] == "Yyy"
    assert visible(board, Board)
    for _ in range(2):
        press(bench, "Undo")
    assert board.map.hexes.set_index("hex").terrain["0303"] == "Zzz"


@pytest.mark.parametrize("words", ["0", "-1", "3/2", "2 asdf"])
def test_a_doubtful_entry_is_marked(bench, words):
    enter(bench, 1, 1, words)
    assert {"warning", "error"} & set(cell(bench, 1, 1)["marks"].split())
    assert words in cell(bench, 1, 1)["says"]


@pytest.mark.parametrize("kind", ["XLSX", "CSV"])
def test_the_downloads_read_back_as_the_draft(bench, kind):
    bench.draft = bench.draft.set_note("Q", "Prohibited").set("Woods", "Q", unit="Motorized", weather="Mud")
    name, content = saved(bench, kind)
    assert name == f"mine.{kind.lower()}"
    assert ta.diff(bench.draft, ta.read(content)).query("table in ['movement', 'combat']").empty


def test_it_opens_on_every_kind_of_start(charts):
    handed = []
    for start in (
        *charts,
        ta.draft(),
        ta.draft(units=[]).set("Woods", "2 (1 Mountain infantry)"),
        charts,
        None,
    ):
        bench = ta.widgets.workbench(start, on_save=handed.append)
        assert "ta-message" not in "".join(
            each.value for each in visible(bench, w.HTML) if "<style" not in each.value
        )
        assert [row[0]["text"] for row in grid(bench).sheet["rows"]] == list(bench.draft.terrains.terrain)
    press(bench, "Use in the other tabs")
    assert handed == [bench.draft]


def test_the_odds_follow_an_attached_table_and_each_edit(bench):
    choose(bench, view="Odds")
    control(bench, "Paste a results table, with its legend").value = RESULTS
    press(bench, "Attach")
    choose(bench, results_that_count_as_success="DR, DE")
    assert ta.odds(bench.draft, "Clear").success == Fraction(2, 3)
    before = visible(bench, Picture)[0].value
    enter(bench, 1, 5, "-4 DRM")
    assert visible(bench, Picture)[0].value != before
    press(bench, "Take it off")
    assert bench.draft.dice_tables.empty


def test_a_footnote_shows_its_rule_and_can_be_reworded_and_switched_off(bench):
    choose(bench, view="Footnotes", mark="a", says="Motorized units pay 1 more.")
    press(bench, "Set")
    enter(bench, 1, 0, "Woods (a)")
    assert (cell(bench, 1, 0)["text"], cell(bench, 1, 0)["result"]) == ("Woods", "(a)")
    assert [cell(bench, 1, column)["result"] for column in (1, 2)] == ["", "=4"]
    assert "3 → 4" in text(bench)
    choose(bench, wording="Motorized units pay 2 more.")
    press(bench, "Reword")
    assert cell(bench, 1, 2)["result"] == "=5"
    assert ta.move_cost(ta.read(saved(bench, "CSV")[1]), "Woods", unit="Motorized").cost == 5
    choose(bench, wording="Motorized units may not enter.")
    press(bench, "Reword")
    assert cell(bench, 1, 2)["result"] == "=P"
    press(bench, "Switch off")
    assert cell(bench, 1, 2)["result"] == ""


def test_a_minor_road_dearer_than_the_clear_ground_that_it_is_for_is_marked(charts):
    bench = ta.widgets.workbench("barbarossa", against=charts)
    row = list(bench.draft.grid.index).index("Minor Road (clear terrain)")
    enter(bench, row, 1, "2")
    assert "warning" in cell(bench, row, 1)["marks"]
