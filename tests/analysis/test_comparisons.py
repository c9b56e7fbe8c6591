import pandas as pd
import pytest

import terrain_analysis as ta


def test_one_row_for_each_game_terrain_and_class(charts):
    assert (
        not ta.compare_movement(charts).duplicated(["game", "terrain", "unit_class", "weather_class"]).any()
    )
    assert not ta.compare_combat(charts).duplicated(["game", "terrain", "unit", "weather_class"]).any()


def test_the_two_baselines(charts):
    row = ta.compare_movement(charts["barbarossa"], terrain="Mountains", unit="wheeled", weather="snow").iloc[
        0
    ]
    assert (row.cost, row.vs_dry_clear, row.vs_clear) == (4, 4, 2)


def test_every_row_is_what_the_calculator_says(charts):
    for row in ta.compare_movement(charts).sample(200, random_state=1).itertuples():
        move = ta.move_cost(charts[row.game], row.terrain, unit=row.unit_class, weather=row.weather_class)
        assert row.outcome == move.outcome
        assert pd.isna(row.cost) if move.cost is None else row.cost == float(move.cost)


def test_a_game_without_weather_is_dry_only(charts):
    assert set(ta.compare_movement(charts, weather=["mud", "snow"]).game) == {"barbarossa", "grand-europa"}
    assert ta.compare_movement(charts, weather="Deep Snow").empty


def test_a_class_selects_all_of_it_and_a_name_only_itself(charts):
    assert len(ta.compare_combat(charts["barbarossa"], terrain="CITY", weather="dry")) == 2
    assert set(ta.compare_movement(charts, terrain=["cedars", "Graveyard"]).label) == {"Cedars", "Graveyard"}


def test_a_name_gives_its_own_column(charts):
    table = ta.compare_movement(charts, terrain="brush", unit=["wheeled", "armored car"])
    assert table.query("terrain == 'Brush'").set_index("unit").cost.to_dict() == {
        "Truck": 6,
        "Armored Car": 4,
    }
    cavalry = ta.compare_movement(charts, terrain="Clear", unit="Cav", weather=["Winter", "Snow"])
    assert cavalry.set_index("weather").cost.to_dict() == {"Winter": 2, "Snow": 1}


def test_a_share_of_the_allowance_has_no_ratio(charts):
    row = ta.compare_movement(charts["asl"], terrain="Woods", unit="wheeled").iloc[0]
    assert (row.outcome, row.allowance_share) == ("allowed", 1)
    assert row[["cost", "vs_clear"]].isna().all()


def test_a_condition_holds_in_the_games_that_know_it(charts):
    table = ta.compare_movement(charts, terrain="road", unit="foot", weather="dry", when="march order")
    assert table.query("terrain == 'Road'").set_index("game").cost.to_dict() == {
        "asl": 1,
        "dead-of-winter": 0.5,
    }


def test_what_stands_in_is_said():
    game = ta.read(text="Terrain\tMovement cost\nDunes\t2\nSwamp\t4\nMountains\t6\n")
    table = ta.compare_movement(game, unit="tracked")
    assert list(table.vs_clear) == [1, 2, 3]
    assert set(table.unit_class) == {"tracked"}
    assert "Dunes stands in" in table.note[0]
    assert "all units stand in" in table.note[0]


def test_a_result_is_the_callers_own(charts):
    table = ta.compare_movement(charts)
    table.loc[:, "cost"] = -1.0
    assert ta.compare_movement(charts).cost.min() > 0


@pytest.mark.parametrize("compare", [ta.compare_movement, ta.compare_combat, ta.pace])
@pytest.mark.parametrize(
    "filters", [{"terrain": "wodos"}, {"unit": "zeppelin"}, {"weather": "fog"}, {"when": "x"}]
)
def test_a_word_that_no_game_has(charts, compare, filters):
    with pytest.raises(ta.ChartError, match="There is no"):
        compare(charts, **filters)


def test_combat_signs_agree_and_missing_figures_are_null(charts):
    table = ta.compare_combat(charts, terrain="woods", weather="dry").groupby("game").defender_drm.max()
    assert table.drop("terrain-key").to_dict() == {
        "asl": 1,
        "barbarossa": 0,
        "dead-of-winter": 1,
        "grand-europa": 1,
    }
    assert pd.isna(table["terrain-key"])


def test_combat_for_one_attacker(charts):
    table = ta.compare_combat(charts, terrain="Mountains", unit="Armor", weather="dry")
    assert list(table[table.game == "barbarossa"].attack_multiplier) == [0.5]


def test_pace_is_whole_hexes(charts):
    table = ta.pace(charts["barbarossa"], terrain=["Woods", "Swamp"], unit="motorized", weather="dry")
    table = table.drop_duplicates("terrain")
    assert list(table.hexes) == [2, 0]
    assert table.km_per_day.iloc[0] == pytest.approx(8.047)


def test_pace_takes_allowances_by_game_and_unit(charts):
    allowance = {"foot": 9, "asl": {"Truck": 24}}
    table = ta.pace(charts[["asl", "dead-of-winter"]], terrain="woods", allowance=allowance)
    hexes = table.set_index(["game", "unit"]).hexes
    assert (hexes["asl", "Infantry"], hexes["asl", "Truck"], hexes["dead-of-winter", "Infantry"]) == (4, 1, 4)
    assert pd.isna(hexes["dead-of-winter", "Cavalry"])
    with pytest.raises(ta.ChartError, match="above 0"):
        ta.pace(charts, allowance={"foot": -2})
    with pytest.raises(ta.ChartError, match="by game or by unit"):
        ta.pace(charts, allowance={"fooot": 2})


def test_three_thirds_are_one(charts):
    assert ta.pace(charts, terrain="Pike", unit="foot", when="march order").hexes.item() == 18


def test_grand_tactical_movement_doubles_the_allowance_on_roads(charts):
    table = ta.pace(
        charts["terrain-key"], terrain=["road", "clear"], unit="foot", when="grand tactical", allowance=5
    )
    assert list(table.hexes) == [5, 10]


@pytest.mark.parametrize(
    ("game", "topic", "row", "column", "value"),
    [
        ("dead-of-winter", "2nd disorder", "Shock Table", "Artillery", "Eliminated"),
        ("dead-of-winter", "2nd disorder", "Post Shock", "Cavalry", "Blown (11.58)"),
        ("dead-of-winter", "2nd disorder", "Collapsed", "Artillery", "Rout"),
        ("terrain-key", "stacking", "cavalry", None, "12 Strength points"),
        ("terrain-key", "grand tactical", "2", None, "It is not routed"),
        ("asl", "line of sight", "Wall", None, "Half-Level"),
        ("asl", "burning", "woods", None, "9/7"),
        ("asl", "fortification", "Marsh", None, "No"),
    ],
)
def test_lookup(charts, game, topic, row, column, value):
    assert list(ta.lookup(charts[game], topic, row=row, column=column).value) == [value]


def test_lookup_lists_what_there_is(charts):
    with pytest.raises(ta.ChartError, match="STACKING"):
        ta.lookup(charts["terrain-key"], "supply")


def test_a_share_of_the_allowance_sets_the_pace_whatever_the_allowance(charts):
    assert list(ta.pace(charts["asl"], terrain="Woods", unit="Truck").hexes) == [1]


def test_lookup_finds_what_stands_in_a_name(charts):
    cover = ta.lookup(charts["terrain-key"], "cover", row="Town")
    assert list(cover.value) == ["hard cover, obstructed"]
    assert set(ta.lookup(charts, "LOS", row="woods").game) == {"asl", "dead-of-winter", "terrain-key"}


def test_lookup_takes_corrected_names_and_unit_classes(charts):
    assert list(ta.lookup(charts, "fortification", row="Graveyard").value) == ["Yes"]
    assert list(ta.lookup(charts, "2nd disorder", row="Post Shock", column="foot").value) == ["Lose 1 SP"]


@pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")
@pytest.mark.parametrize("note", ["Infantry pay 5.", "Vehicles pay 5.", "All units except foot pay 5."])
def test_a_note_tells_classes_apart_in_a_chart_without_unit_columns(note):
    mine = ta.read(text=f"Terrain\tMP\nClear\t1\nWoods\t2 (a)\nHills\t3\n\n(a) {note}", name="mine")
    table = ta.compare_movement(mine, terrain="woods", unit=["horse", "foot", "tracked", "artillery"])
    assert set(table.cost) == {2, 5}
    assert list(table.cost) == [ta.move_cost(mine, "Woods", unit=kind).cost for kind in table.unit_class]
