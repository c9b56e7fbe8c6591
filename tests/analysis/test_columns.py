"""Which printed columns a comparison shows, and what it says of the rest."""

import pytest
from figures import beside

import terrain_analysis as ta
from terrain_analysis.analysis.classes import class_table
from terrain_analysis.analysis.titles import titles
from terrain_analysis.plot.render import render

pytestmark = pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")


@pytest.fixture(scope="module")
def rainy():
    return ta.read(text="Terrain\tDry\tRain\tMud\nClear\t1\t2\t3\nWoods\t2\t3\t5\n", name="rainy")


@pytest.fixture(scope="module")
def alpine():
    return ta.read(text="Terrain\tLeg\tMountain\tMech\nClear\t1\t1\t1\nHills\t3\t2\t4\n", name="alpine")


@pytest.mark.parametrize("compare", [ta.compare_movement, ta.compare_weather, ta.compare_combat])
def test_a_second_weather_of_a_class_is_named_and_can_be_shown(rainy, compare):
    usual = compare(rainy)
    assert "Rain" not in set(usual.weather)
    assert all("Not shown: Rain" in note for note in usual[usual.weather == "Mud"].note)
    every = compare(rainy, every_column=True)
    assert {"Rain", "Mud"} <= set(every.weather)
    assert not any("Not shown" in note for note in every.note.dropna())


def test_a_second_unit_of_a_class_is_named_and_can_be_shown(alpine):
    assert "Not shown: Mountain" in ta.compare_movement(alpine, unit="foot").note[0]
    hills = ta.compare_movement(alpine, terrain="hills", unit="foot", every_column=True)
    assert dict(zip(hills.unit, hills.cost, strict=True)) == {"Leg": 3, "Mountain": 2}


def test_every_weather_is_set_against_dry(rainy):
    woods = ta.compare_weather(rainy, terrain="woods", every_column=True)
    assert dict(zip(woods.weather, woods.ratio, strict=True)) == {"Rain": 1.5, "Mud": 2.5}


def test_names_that_share_a_column_are_not_shown_twice(charts):
    weathers = set(ta.compare_movement(charts["grand-europa"], every_column=True).weather)
    assert "Mud" in weathers
    assert "Rain" not in weathers


def test_every_column_takes_only_true_or_false(rainy):
    with pytest.raises(ta.ChartError, match="True or False"):
        ta.compare_movement(rainy, every_column="no")


@pytest.mark.parametrize(("word", "kind"), [("infantry", "foot"), ("tank", "tracked"), ("armor", "tracked")])
def test_a_word_of_the_vocabulary_stands_for_its_class(charts, rainy, word, kind):
    by_word, by_class = (ta.compare_movement(charts + rainy, unit=unit) for unit in (word, kind))
    assert by_word.drop(columns="note").equals(by_class.drop(columns="note"))
    assert f"has no {word}, so" in by_word[by_word.game == "barbarossa"].note.iloc[0]


def test_a_printed_name_wins_over_its_class(charts):
    found = ta.compare_movement(charts[["asl", "barbarossa"]], terrain="clear", unit="Truck")
    assert dict(zip(found.game, found.unit, strict=True)) == {"asl": "Truck", "barbarossa": "motorized"}


def test_special_troops_do_not_stand_for_their_class(charts):
    assert set(ta.compare_movement(charts, unit="Ski").game) == {"grand-europa"}


def test_a_river_that_freezes_adds_less_though_the_step_costs_the_same(charts):
    found = ta.compare_weather(charts["barbarossa"], terrain="River hexside", unit="foot", weather="snow")
    (row,) = found.itertuples()
    assert (row.dry_cost, row.cost, row.change) == (2, 2, "same")
    assert (row.dry_own_cost, row.own_cost, row.own_change) == (1, 0, "easier")


def test_a_hex_or_a_road_is_its_own_whole_cost(charts):
    found = ta.compare_movement(charts["barbarossa"], terrain=["Hills", "Main Road"], weather="mud")
    assert found.own_cost.equals(found.cost)


def test_a_draft_does_not_pass_for_the_game_that_it_started_from(charts):
    mine = ta.draft(charts["barbarossa"], name="kursk").charts
    named = titles(charts + mine)
    assert named["barbarossa"] == "Barbarossa"
    assert "kursk" in named["kursk"].casefold()
    assert ta.compare_weather(charts).attrs["titles"]["asl"] == "Advanced Squad Leader"


def test_the_class_table_has_one_row_for_a_class(charts):
    table = class_table(charts, terrain=["woods", "marsh", "river"], unit="tracked")
    assert list(table.index) == ["woods", "marsh", "river"]
    assert list(table["Barbarossa", "motorized"].loc["woods"]) == ["3", "5", "3", "4"]
    assert table["Advanced Squad Leader"].loc["woods"].item() == "ALL"
    rows = class_table(charts["grand-europa"], terrain=["marsh", "river", "road"], tidy=True)
    assert set(rows.label) == {"Swamp", "River/Canal", "All-Weather Road"}


def test_a_row_for_one_season_stands_for_no_class():
    text = "Terrain\tMP\nClear\t2\nFrozen Swamp\t2\nSwamp\t6\nLake (frozen)\t2\n"
    table = class_table(ta.read(text=text, name="mine"), value="vs_dry_clear")
    assert table.iloc[:, 0].to_dict() == {"clear": "1", "marsh": "3"}


def test_an_empty_class_table(charts):
    assert class_table(charts["asl"], weather="mud").empty


def test_the_terrain_named_after_its_class_stands_for_it():
    mine = ta.read(text="Terrain\tMP\nClear\t1\nOrchard\t2\nWoods\t3\n", name="mine")
    assert class_table(mine, terrain="woods", tidy=True).label.item() == "Woods"


def test_a_chart_without_units_answers_for_tanks_only_if_its_era_had_them(rainy):
    kolin = ta.library(era="horse_and_musket")
    assert ta.compare_movement(kolin, unit="tracked").unit.notna().all()
    assert ta.compare_movement(kolin, unit="horse").unit.isna().any()
    assert not ta.compare_movement(rainy, unit="tracked").empty


def test_a_word_for_an_attacker_stands_for_its_class_too(charts):
    cities = ta.compare_combat(charts, terrain="city", unit="tank", weather="dry")
    assert set(cities.game) == {"asl", "barbarossa", "grand-europa"}
    assert set(cities[cities.game == "barbarossa"].attack_multiplier) == {0.5}


def test_what_only_a_note_names_is_compared():
    notes = "(a) Mountain units pay 1 less.\nIn mud, all off-road movement costs +1."
    mine = ta.read(text=f"Terrain\tMP\nClear\t1\nWoods\t2\nHills\t3 (a)\n\n{notes}", name="mine")
    (usual,) = ta.compare_weather(mine, terrain="hills").itertuples()
    assert (usual.weather, usual.dry_cost, usual.cost) == ("Mud", 3, 4)
    assert "Not shown: Mountain" in usual.note
    assert ta.compare_weather(mine, terrain="hills", every_column=True).cost.tolist() == [4, 3]
    assert beside(render(ta.plot.weather, mine), "Hills") == ["3", "4", "2", "3"]
