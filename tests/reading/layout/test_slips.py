"""Headers and rows that are out of place, and figures that only look like costs."""

COSTS = "Terrain¦Foot¦Horse\nClear¦1¦1\nWoods¦2¦3\nMarsh¦3¦4"


def test_a_column_of_pictures_with_no_heading(read):
    chart = read("Terrain,Foot,Horse,Combat\n,Clear,1,1,0\n,Woods,2,3,1L\n,Marsh,3,4,2L")
    assert (chart.movement("Woods"), chart.combat("Woods")) == ({"Foot": 2, "Horse": 3}, {"": -1})


def test_a_second_page_repeats_only_the_top_of_the_header(read):
    top = "Terrain¦Movement¦¦Combat"
    chart = read(f"{top}\n¦Foot¦Motor¦\nClear¦1¦1¦NE\nWoods¦2¦3¦1L\n\n{top}\nRiver¦+1¦+2¦2L\nRidge¦+1¦+3¦1L")
    assert chart.movement("Ridge") == {"Foot": 1, "Motor": 3}


def test_a_price_beside_the_movement_cost(read):
    chart = read("Terrain¦Cost¦Move\nPlains¦15¦1\nWoods¦30¦2")
    assert (chart.movement("Woods"), chart.properties("Woods")) == ({"": 2}, {"Cost": "30"})


def test_a_later_table_of_bare_costs_is_doubted(read):
    chart = read("Terrain¦Move\nPlains¦1\nWoods¦2\n\nWorks\nTerrain¦Cost\nRoad¦4\nBridge¦8")
    assert (chart.statuses("movement", "Woods"), chart.statuses("movement", "Road")) == (
        ["read"],
        ["inferred"],
    )


def test_two_units_run_together_in_one_column(read):
    chart = read("Terrain¦Infantry Cavalry¦Combat\nClear¦1 1¦NE\nWoods¦2 3¦1L\nRoad¦1 1/2¦NE")
    assert chart.movement("Road") == {"Infantry": 1, "Cavalry": 0.5}


def test_a_row_that_has_slipped_to_the_left(read):
    chart = read(
        "Terrain,Foot,Horse,Combat,Notes\nClear,1,1,NE,\nTown,2,1L,,\nWoods,2,3,1L,Dark\nHill,2,2,1L,"
    )
    assert chart.statuses("movement", "Town") == ["inferred", "inferred"]
    assert chart.statuses("movement", "Hill") == ["read", "read"]


def test_a_list_of_units_straight_beside_the_chart(read):
    chart = read(
        "Terrain¦Foot¦Horse¦Unit¦Move\nClear¦1¦1¦Infantry¦4\nWoods¦2¦3¦Cavalry¦8\nTown¦1¦2¦Artillery¦3"
    )
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 3}


def test_rows_about_cover_under_the_costs(read):
    chart = read(f"{COSTS}\nCover values\nTown¦3¦2\nTrench¦2¦1")
    assert (chart.movement("Town"), chart.statuses("combat", "Town")) == ({}, ["inferred", "inferred"])


def test_a_unit_after_a_dash_in_the_name(read):
    chart = read("Terrain¦MP\nClear¦1\nMarsh - Infantry¦3\nMarsh - Armor¦P")
    assert chart.movement("Marsh") == {"Infantry": 3, "Armor": "prohibited"}


def test_a_rivers_dash_in_a_lone_column_of_costs_is_doubted(read):
    chart = read("Terrain¦Move\nClear¦1\nWoods¦2\nHill¦2\nLake¦-\nRiver¦-")
    assert (chart.statuses("movement", "Lake"), chart.statuses("movement", "River")) == (
        ["read"],
        ["inferred"],
    )


def test_a_row_of_heading_words_is_no_header(read):
    chart = read(f"{COSTS}\nEntry Area¦Other terrain¦Other terrain\nHills¦2¦5")
    assert chart.movement("Entry Area") == {"Foot": "other_terrain", "Horse": "other_terrain"}
    assert chart.movement("Hills") == {"Foot": 2, "Horse": 5}
