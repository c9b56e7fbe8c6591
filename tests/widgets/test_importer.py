from fractions import Fraction
from pathlib import Path

import pytest
from chart_files import write_html, write_pdf, zipped
from driving import choose, click, control, page, saved, text, visible
from own_chart import DRAFT, NEXT_EDITION, ROAD

import terrain_analysis as ta
from terrain_analysis.widgets.importing import comparison
from terrain_analysis.widgets.importing.controls import Upload
from terrain_analysis.widgets.importing.page_panel import PageView
from terrain_analysis.widgets.kit import Picture

RENDER = comparison.render
OTHER_GAME = "Ground\tLegion MP\tMelee\nOpen\t1\t0\nForest\t2\t+1 DRM\nRidge\t3\t+2 DRM\n"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Drawing the comparison after every correction would take most of these tests' time.
    figure = RENDER(ta.plot.movement, ta.load()["terrain-key"], terrain="clear", unit="foot")
    monkeypatch.setattr(comparison, "render", lambda *_, **__: figure)


@pytest.fixture
def widget():
    return ta.widgets.importer(text=DRAFT, name="dvina")


def press(widget, button, **values):
    choose(widget, **values)
    control(widget, button).click()


def upload(widget, name, content):
    (box,) = visible(widget, Upload)
    for start in range(0, len(content) or 1, 100):
        piece = {"name": name, "size": len(content), "start": start}
        box.receive(box, piece, [memoryview(content[start : start + 100])])


def correct_all(widget):
    click(widget, "line 1, column 4")
    press(widget, "Correct the column", holds="movement", for_unit="Sledge")
    click(widget, "Marsh / Tank")
    press(widget, "Define", everywhere_means="prohibited")
    click(widget, ROAD)
    press(widget, "Correct", should_read="1/2")
    click(widget, "Zaimka")
    press(widget, "Set", **{"class": "town", "placement": "overlay"})
    choose(widget, view="Classes")
    click(widget, "unit: Sledge")
    press(widget, "Set", **{"class": ("horse",)})
    choose(widget, die="2d6", helps_the_defender="+")


def test_there_is_no_result_before_a_chart_is_read():
    widget = ta.widgets.importer()
    with pytest.raises(ta.ChartError, match="no chart yet"):
        _ = widget.charts
    press(widget, "Read the text")
    assert "Paste the chart" in text(widget)


def test_paste_path_and_upload_read_alike():
    Path("a.csv").write_text(DRAFT)
    widget, read = ta.widgets.importer(), {}
    for way in (
        lambda: press(widget, "Read the text", paste=DRAFT),
        lambda: press(widget, "Read the file", path='"a.csv"'),
        lambda: upload(widget, "B 2.csv", DRAFT.encode()),
    ):
        way()
        read[widget.charts.games.game[0]] = widget.charts.movement.drop(columns="game").to_csv()
    assert list(read) == ["my-chart", "a", "b-2"]
    assert len(set(read.values())) == 1


def test_doubts_come_first_and_every_cell_tells_its_reading(widget):
    shown = page(widget)
    assert shown.xpath("//@data-key")[:3] == ["line 5, column 3", "line 6, column 3", ROAD]
    assert shown.xpath("//td[contains(@class, 'unknown')]/text()") == ["Q", "Q", "#REF!"]
    for source, words in {
        "line 6, column 5": "Read as combat: River hexside: attack ×½",
        "line 1, column 3": "Read as a heading: movement / Tank",
        "line 3, column 4": "Woods: Aerosan: 3",
    }.items():
        click(widget, source)
        assert words in text(widget)


def test_the_corrections_are_a_profile_that_reads_the_next_edition(widget):
    correct_all(widget)
    press(widget, "Save")
    profile = Path("my-charts/profiles/dvina.toml")
    assert saved(widget, "Profile") == ("dvina.toml", profile.read_bytes())
    assert ta.read(text=DRAFT, name="dvina", profile=profile) == widget.charts
    game = ta.read(text=NEXT_EDITION, profile=profile)
    assert ta.move_cost(game, "Hills", unit="Tank").outcome == "prohibited"
    assert ta.move_cost(game, "Road", unit="Tank").cost == Fraction(1, 2)
    assert ta.move_cost(game, "town", unit="horse").cost == 5
    assert (game.games.die[0], game.games.defender_sign[0]) == ("2d6", "+")


def test_undo_goes_back_a_step_at_a_time(widget):
    first = widget.charts
    correct_all(widget)
    press(widget, "Undo")
    assert (widget.charts.games.defender_sign[0], control(widget, "Die").value) == ("-", "2d6")
    for _ in range(6):
        press(widget, "Undo")
    assert (widget.charts, widget.profile, control(widget, "Undo").disabled) == (first, "format = 1\n", True)


def test_a_typed_scale_is_understood(widget):
    choose(widget, hex_size="3 km", turn_length="2 days")
    assert widget.charts.games[["hex_meters", "turn_hours"]].values.tolist() == [[3000, 48]]


def test_a_guess_can_be_confirmed():
    widget = ta.widgets.importer(text=DRAFT.replace("#REF!", "2-Jan"))
    click(widget, ROAD)
    press(widget, "It is right")
    assert widget.charts.movement.set_index("source").loc[ROAD, ["value", "status"]].tolist() == [
        0.5,
        "corrected",
    ]


def test_one_column_of_a_group_is_corrected_alone():
    widget = ta.widgets.importer(
        text="Terrain,Dry,,Thaw,\n,Foot,Tank,Foot,Tank\nClear,1,1,2,3\nWoods,2,3,3,5\nHills,2,4,3,6"
    )
    click(widget, "line 2, column 5")
    press(widget, "Correct the column", for_unit="Truck")
    assert list(widget.charts.movement.unit[:4]) == ["Foot", "Tank", "Foot", "Truck"]
    click(widget, "line 1, column 4")
    press(widget, "Set", **{"class": ("snow",)})
    assert ta.move_cost(widget.charts, "Woods", unit="Truck", weather="snow").cost == 5


def test_a_heading_at_the_side_is_corrected():
    widget = ta.widgets.importer(text="Terrain,Clear,Woods,Hills\nFoot MP,1,2,2\nTank MP,1,3,4")
    click(widget, "Tank MP")
    assert "movement / Tank" in text(widget)
    press(widget, "Correct the column", for_unit="Truck")
    assert ta.move_cost(widget.charts, "Hills", unit="Truck").cost == 4


def test_what_is_refused_leaves_the_work_as_it_was(widget):
    correct_all(widget)
    before = widget.charts, widget.profile
    for attempt, words in (
        (lambda: upload(widget, "empty.csv", b""), "empty.csv: it is empty"),
        (
            lambda: visible(widget, Upload)[0].receive(None, {"name": "huge.xlsx", "size": 10**10}, []),
            "over 1000 MB",
        ),
        (lambda: upload(widget, "mine.toml", b"format = 9"), "Upgrade"),
        (lambda: press(widget, "Read the file", path="absent.csv"), "no file absent.csv"),
        (lambda: press(widget, "Set", **{"class": ()}), "at least one class"),
        (lambda: choose(widget, die="six"), "not a die"),
        (lambda: choose(widget, game_id=" "), "cannot be a game's id"),
    ):
        attempt()
        assert words in text(widget)
        assert (widget.charts, widget.profile) == before
    assert (control(widget, "Die").value, control(widget, "Game id").value) == ("2d6", "dvina")


def cost(widget, terrain, **asked):
    return ta.move_cost(widget.charts, terrain, **asked).cost


def reads_again(widget, chart):
    Path("again.toml").write_text(widget.profile, encoding="utf-8")
    return ta.read(text=chart, profile="again.toml") == widget.charts


def test_a_table_of_unknown_words_opens_as_a_guess():
    chart = "Qua,Zib,Vorp\nBlorp,1,7\nSnarf,2,8\nWump,3,9"
    widget = ta.widgets.importer(text=chart)
    assert set(widget.charts.movement.status) == {"inferred"}
    assert page(widget).xpath("//tr/@data-key[contains(., 'column 2')]") == ["table 1: column 2"]
    for heading, role in (("Vorp", "movement"), ("Zib", "property")):
        click(widget, heading)
        press(widget, "Correct the column", holds=role)
    assert widget.charts.movement[["value", "status"]].values.tolist() == [[n, "read"] for n in (7, 8, 9)]
    assert reads_again(widget, chart)


def test_a_group_heading_gets_its_weather_in_one_step():
    chart = "Terrain,Alpha,,Beta,\n,Foot,Tank,Foot,Tank\nClear,1,1,2,3\nWoods,2,3,3,5\nHills,2,4,3,6"
    widget = ta.widgets.importer(text=chart)
    for heading, weather in (("Alpha", "Dry"), ("Beta", "Mud")):
        click(widget, heading)
        press(widget, "Correct 2 columns", holds="movement", for_weather=weather)
    assert [cost(widget, "Woods", unit="Tank", weather=each) for each in ("dry", "mud")] == [3, 5]
    assert reads_again(widget, chart)


def test_a_column_with_no_heading_is_named():
    chart = "Terrain,Foot MP,\nClear,1,1\nWoods,2,4\nHills,2,3"
    widget = ta.widgets.importer(text=chart)
    click(widget, "line 3, column 3")
    press(widget, "Its column…")
    press(widget, "Correct the column", heading="Tank MP")
    assert (cost(widget, "Woods", unit="Foot"), cost(widget, "Woods", unit="Tank")) == (2, 4)
    assert reads_again(widget, chart)


def test_lost_headings_are_typed_in_one_line():
    chart = "Clear 1 1\nWoods 2 4\nHills 2 3\nMarsh 3 5"
    widget = ta.widgets.importer(text=chart)
    choose(widget, lost_headings="Foot MP, Tank MP")
    assert cost(widget, "Marsh", unit="Tank") == 5
    assert ta.widgets.importer(text=chart, columns=["Foot MP", "Tank MP"]).charts == widget.charts


def test_headings_that_do_not_fit_can_be_taken_back(widget):
    first = widget.charts
    choose(widget, lost_headings="Foot MP")
    assert "do not fit" in text(widget)
    choose(widget, lost_headings="")
    assert widget.charts == first


def test_the_table_is_turned_and_its_header_rows_are_set():
    chart = "Qua,Blorp,Snarf,Wump\nZib,1,2,3\nVorp,4,5,6\nKlee,7,8,9"
    widget = ta.widgets.importer(text=chart)
    first = list(widget.charts.terrains.terrain)
    press(widget, "Turn the table")
    names = list(widget.charts.terrains.terrain)
    assert sorted([first, names]) == [["Blorp", "Snarf", "Wump"], ["Zib", "Vorp", "Klee"]]
    choose(widget, header_rows=2)
    assert list(widget.charts.terrains.terrain) == names[1:]
    assert reads_again(widget, chart)


def test_another_table_of_the_file_is_picked():
    chart = "Terrain,MP\nClear,1\nWoods,2\nHills,3\n\nQua,Zib\nBlorp,4\nSnarf,5\nWump,6"
    widget = ta.widgets.importer(text=chart)
    press(widget, "Read it instead", table=2)
    assert list(widget.charts.movement.value) == [4, 5, 6]
    assert reads_again(widget, chart)


def test_a_footnote_shows_its_rule_and_is_reworded_or_switched_off():
    chart = "Terrain,MP\nClear,1\nWoods,2 (a)\nHills,3\n\n(a) Doubled in mud."
    widget = ta.widgets.importer(text=chart)
    assert ("in force" in text(widget), cost(widget, "Woods", weather="mud")) == (True, 4)
    press(widget, "Reword", wording="Tripled in mud.")
    assert cost(widget, "Woods", weather="mud") == 6
    assert reads_again(widget, chart)
    press(widget, "Switch off")
    assert widget.charts.rules.empty
    press(widget, "Undo")
    assert cost(widget, "Woods", weather="mud") == 6


def test_another_chart_gets_the_corrections_only_on_request(widget):
    correct_all(widget)
    corrections = widget.profile
    press(widget, "Read the text", paste=NEXT_EDITION)
    assert widget.profile == "format = 1\n"
    press(widget, "Apply its corrections")
    assert widget.profile == corrections
    assert ta.move_cost(widget.charts, "Hills", unit="Tank").outcome == "prohibited"


def test_a_mended_file_keeps_its_corrections():
    Path("a.csv").write_text(DRAFT)
    widget = ta.widgets.importer("a.csv")
    choose(widget, die="d6")
    Path("a.csv").write_text(DRAFT.replace("#REF!", "3"))
    press(widget, "Read the file", path="a.csv")
    assert (widget.charts.games.die[0], ta.move_cost(widget.charts, "Road", unit="Tank").cost) == ("d6", 3)


def test_an_uploaded_profile_is_added_to(widget):
    upload(widget, "mine.toml", b'[game]\npublisher = "Me"\n[[rules]]\nterrain = "Woods"\nadd = 10')
    choose(widget, die="d6")
    assert widget.charts.games.publisher[0] == "Me"
    assert ta.move_cost(widget.charts, "Woods", unit="Tank").cost == 14


def test_saving_adds_and_asks_before_it_replaces(widget, charts):
    charts["asl"].save("my-charts")
    assert "Unsaved" in text(widget)
    press(widget, "Save")
    assert "Unsaved" not in text(widget)
    choose(widget, die="d6")
    assert "Unsaved" in text(widget)
    press(widget, "Save")
    first = widget.charts
    press(widget, "Read the text", paste=NEXT_EDITION)
    press(widget, "Save", game_id="dvina")
    assert "already has a different dvina" in text(widget)
    assert ta.load("my-charts") == charts["asl"] + first
    press(widget, "Replace")
    assert ta.load("my-charts") == charts["asl"] + widget.charts
    assert "ta." not in text(widget)


def test_each_paste_gets_its_own_id():
    for chart in (DRAFT, NEXT_EDITION):
        widget = ta.widgets.importer()
        press(widget, "Read the text", paste=chart)
        press(widget, "Save")
    press(widget, "Read the text", paste=OTHER_GAME)
    press(widget, "Save")
    assert list(ta.load("my-charts")) == ["my-chart", "my-chart-2", "my-chart-3"]


def test_saved_corrections_are_offered_for_that_game_alone(widget):
    correct_all(widget)
    press(widget, "Save")
    later = ta.widgets.importer()
    press(later, "Read the text", paste=OTHER_GAME)
    assert "Corrections are saved" not in text(later)
    press(later, "Read the text", paste=NEXT_EDITION)
    assert ("Corrections are saved for dvina" in text(later), later.profile) == (True, "format = 1\n")
    press(later, "Apply its corrections")
    assert later.profile == widget.profile


@pytest.mark.parametrize("way", ["argument", "typed", "uploaded"])
def test_one_charts_profile_never_touches_the_next(way):
    Path("mine.toml").write_text('[game]\ntitle = "Dvina"\n[symbols]\nQ = "no effect"')
    widget = ta.widgets.importer(profile="mine.toml" if way == "argument" else None)
    if way == "typed":
        control(widget, "Profile (optional)").value = "mine.toml"
    elif way == "uploaded":
        upload(widget, "mine.toml", Path("mine.toml").read_bytes())
    press(widget, "Read the text", paste=DRAFT)
    assert widget.charts.games.title[0] == "Dvina"
    press(widget, "Read the text", paste=OTHER_GAME)
    assert widget.charts == ta.read(text=OTHER_GAME, name="my-chart-2")


def test_a_notebook_offers_unsaved_work_with_its_undo(widget):
    first = widget.charts
    assert not Path("my-charts").exists()
    choose(widget, die="d6")
    later = ta.widgets.importer()
    press(later, "Bring back unsaved work")
    assert later.charts == widget.charts
    press(later, "Undo")
    assert later.charts == first


def test_a_slipped_row_is_mended_in_the_grid_and_the_profile_repeats_it():
    slipped = "Terrain,Foot MP,Tank MP\nClear,1,1\nWodds,2,4\nHills,,3,5\nMarsh,4,6"
    widget = ta.widgets.importer(text=slipped)
    click(widget, "Wodds")
    press(widget, "Retype", printed_text="Woods")
    choose(widget, view="Edit the grid")
    click(widget, "line 4, column 2")
    press(widget, "This cell")
    Path("mended.toml").write_text(widget.profile)
    assert ta.read(text=slipped, profile="mended.toml") == widget.charts
    assert [ta.move_cost(widget.charts, name, unit="Tank").cost for name in ("Woods", "Hills")] == [4, 5]
    choose(widget, view="As read")
    click(widget, "line 4, column 4")
    press(widget, "Correct", should_read="7")
    assert ta.move_cost(widget.charts, "Hills", unit="Tank").cost == 7


def test_the_comparison_has_the_bundled_games_and_the_new_one(monkeypatch, charts):
    drawn = []
    monkeypatch.setattr(comparison, "render", lambda *a, **k: drawn.append((a, k)) or RENDER(*a, **k))
    widget = ta.widgets.importer(text=DRAFT, name="asl", against=charts)
    choose(widget, compare="combat")
    assert [(plot, list(games), asked) for (plot, games), asked in drawn] == [
        (plot, [*charts, "my-asl"], {"terrain": "woods"}) for plot in (ta.plot.movement, ta.plot.combat)
    ]
    assert visible(widget, Picture)[0].value


def woods_at(cost):
    return [["Terrain", "MP"], ["Clear", "1"], ["Woods", cost], ["Hills", "3"], ["Marsh", "4"]]


def test_a_modules_charts_are_listed_and_any_of_them_is_read():
    charts = {"Terrain Effects": "2", "Winter": "7"}
    build = "".join(f'<a.HtmlChart chartName="{name}" fileName="{name}.html"/>' for name in charts)
    files = {f"{name}.html": write_html(woods_at(cost)) for name, cost in charts.items()}
    widget = ta.widgets.importer()
    upload(widget, "game.vmod", zipped({"buildFile.xml": f"<module>{build}</module>", **files}))
    assert [title for title, _ in control(widget, "Page").options] == list(charts)
    assert ta.move_cost(widget.charts, "Woods").cost == 2
    press(widget, "Read this page", page=2)
    assert ta.move_cost(widget.charts, "Woods").cost == 7


def test_a_page_stays_on_show_when_a_region_holds_no_chart():
    widget = ta.widgets.importer(write_pdf(woods_at("2")), region=(0, 0.9, 1, 1))
    assert "not read" in text(widget)
    press(widget, "Read the whole page")
    (view,) = visible(widget, PageView)
    click(widget, "Woods")
    left, top, right, bottom = view.cell
    click(widget, "Hills")
    view._handle_custom_msg({"point": [(left + right) / 2, (top + bottom) / 2]}, [])
    assert page(widget).xpath("//*[@class='ta-quoted']/text()") == ["Woods"]
    assert page(widget).xpath("//img[@alt='As printed']")


def test_chart_text_stays_text():
    mark = "<script>"
    widget = ta.widgets.importer()
    upload(widget, f"{mark}.csv", DRAFT.replace("#REF!", mark).replace("Zaimka", f"Z {mark}").encode())
    for view, key in (("As read", ROAD), ("As read", "line 4, column 1"), ("Classes", "Clear")):
        choose(widget, view=view)
        click(widget, key)
        assert not page(widget).xpath("//script")
    assert text(widget).count(mark) > 1
