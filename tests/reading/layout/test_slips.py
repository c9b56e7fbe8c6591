"""Headers and rows that are out of place, and figures that only look like costs."""

import pytest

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


def test_a_row_that_renames_the_columns(read):
    chart = read(
        "Terrain¦Foot¦Horse¦Combat\nClear¦1¦1¦NE\nWoods¦2¦3¦1L\nRoads¦Dry¦Mud¦\nHighway¦1¦2¦NE\nTrail¦2¦3¦1R"
    )
    assert (chart.movement("Trail"), chart.combat("Trail")) == ({"Dry": 2, "Mud": 3}, {"": 1})


def test_headings_that_begin_with_a_figure(read):
    chart = read("Terrain¦Movement¦¦Combat\n¦1-2 SP¦3+ SP¦\nClear¦1¦2¦NE\nWoods¦2¦4¦1L")
    assert chart.movement("Woods") == {"1-2 SP": 2, "3+ SP": 4}


def test_the_lines_of_a_results_table_are_no_sure_modifiers(read):
    chart = read("Terrain¦MP¦Combat modifier¦¦\nHills¦3¦-1¦0¦+1\nWoods¦2¦-2¦-1¦0\nClear¦1¦-3¦-2¦-1")
    assert set(chart.statuses("combat", "Woods")) == {"inferred"}


def test_units_that_come_round_under_the_terrains(read):
    chart = read("Terrain¦MP\nClear¦1\nWoods¦2\nCavalry¦4\nArtillery¦5\nMarsh¦3\nCavalry¦P")
    assert chart.movement("Woods") == {"": 2, "Cavalry": 4, "Artillery": 5}
    assert chart.movement("Marsh") == {"": 3, "Cavalry": "prohibited"}


@pytest.mark.parametrize(
    ("cells", "note", "expected"),
    [
        (("1/1", "2/5"), "#/# = Infantry/Armor", {"Infantry": 2, "Armor": 5}),
        (("1-1", "2-5"), "Costs are for infantry-cavalry.", {"infantry": 2, "cavalry": 5}),
        (("1/1", "2/5"), "Left of the slash: foot. Right of it: tanks.", {"foot": 2, "tanks": 5}),
        (("1 (1)", "2 (5)"), "Tanks pay the cost in ( ).", {"": 2, "Tanks": 5}),
        (("1 [1]", "2 [5]"), "[#] = motorized", {"": 2, "motorized": 5}),
    ],
)
def test_a_key_says_whose_each_cost_is(read, cells, note, expected):
    assert read(f"Terrain¦MP\nClear¦{cells[0]}\nWoods¦{cells[1]}\n\n{note}").movement("Woods") == expected


def test_a_note_says_whose_each_modifier_is(read):
    table = "Terrain¦MP¦DRM\nClear¦1/1¦0/0\nWoods¦2/4¦-1/-3"
    chart = read(f"{table}\n\nThe first modifier is for fire, the second for melee.")
    assert (chart.combat("Woods"), chart.movement("Woods")) == ({"fire": -1, "melee": -3}, {"": 2})


def test_a_pair_with_a_ban_that_nothing_explains(read):
    assert read("Terrain¦MP\nClear¦1\nMarsh¦3/P").statuses("movement", "Marsh")[0] == "inferred"


@pytest.mark.parametrize(
    ("head", "cell"),
    [
        ("MP Foot [Horse]", "2 [5]"),
        ("MP (Foot/Horse)", "2/5"),
        ("MP\n¦Foot/Horse", "2/5"),
    ],
)
def test_one_pair_is_enough_under_the_only_heading(read, head, cell):
    chart = read(f"Terrain¦{head}\nClear¦1\nWoods¦{cell}\nHill¦2\nTown¦1\nMarsh¦3")
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 5}
