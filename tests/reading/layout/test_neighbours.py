"""Columns that would be dropped or mistaken, so that another column answered for them."""


def test_unknown_peoples_beside_the_ordinary_cost(read):
    chart = read("Terrain¦MP¦Gnomes¦Trolls\nClear¦1¦1¦1\nWoods¦2¦1¦3\nMarsh¦3¦3¦2")
    assert chart.movement("Woods") == {"": 2, "Gnomes": 1, "Trolls": 3}
    assert chart.statuses("movement", "Woods") == ["read", "inferred", "inferred"]


def test_a_count_beside_the_costs_stays_a_property(read):
    chart = read("Terrain¦MP¦Copies\nClear¦1¦14\nWoods¦2¦6\nMarsh¦3¦2")
    assert (chart.movement("Woods"), chart.properties("Woods")) == ({"": 2}, {"Copies": "6"})


def test_costs_that_have_lost_their_headings(read):
    chart = read("Terrain¦Movement¦¦Combat\nClear¦1¦2¦NE\nWoods¦2¦5¦1L\nTown¦1¦3¦2L")
    assert list(chart.movement("Woods").values()) == [2, 5]


def test_a_strange_kind_of_combat_beside_a_known_one(read):
    chart = read("Terrain¦MP¦Aimed¦Barrage\nClear¦1¦0¦0\nWoods¦2¦-2¦+1\nTown¦1¦-3¦-1")
    assert chart.combat("Woods") == {"Aimed": -2, "Barrage": 1}


def test_factors_beside_factors(read):
    chart = read("Terrain¦MP¦Defender¦Prepared\nClear¦1¦x1¦x2\nWoods¦2¦x2¦x3")
    assert chart.combat("Woods") == {"": 2, "Prepared": 3}


def test_a_unit_with_no_modifiers_among_units_with_some(read):
    chart = read("Terrain¦Move¦Infantry¦Artillery\nClear¦1¦0¦0\nWoods¦2¦-1¦0\nTown¦1¦-2¦0")
    assert chart.combat("Town") == {"Infantry": -2, "Artillery": "none"}


def test_a_column_of_exceptions(read):
    chart = read("Terrain¦MP¦Exceptions\nClear¦1¦\nWoods¦2¦Cavalry 4, Artillery P\nHill¦2¦Artillery 3")
    assert chart.movement("Woods") == {"": 2, "Cavalry": 4, "Artillery": "prohibited"}


def test_short_rows_do_not_make_a_unit_a_combat_column(read):
    rows = "Clear¦1¦1¦NE\nWoods¦2¦3¦-1 DRM\nHill¦2¦2¦NE\nTown¦1¦-2 DRM\nFort¦1¦-3 DRM"
    assert read(f"Terrain¦Foot¦Horse¦Combat\n{rows}").movement("Woods") == {"Foot": 2, "Horse": 3}


def test_prose_says_that_a_table_of_units_is_about_combat(read):
    chart = read("These are the defense values of each unit.\n\nTerrain¦Foot¦Horse\nClear¦2¦3\nWoods¦4¦1")
    assert not chart.movement("Woods")
    assert chart.statuses("combat", "Woods") == ["inferred", "inferred"]


def test_move_and_defense_in_each_units_cell(read):
    chart = read("Terrain¦Foot (Move/Def)¦Horse (Move/Def)\nClear¦1/0¦1/0\nWoods¦2/+2¦3/+1")
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 3}
    assert chart.combat("Woods") == {"Foot": 2, "Horse": 1}


def test_terrains_across_over_move_and_defense(read):
    chart = read(
        "Unit¦Clear¦¦Woods¦¦Hills¦\n¦Move¦DRM¦Move¦DRM¦Move¦DRM\nFoot¦1¦0¦2¦-2¦2¦-1\nTank¦1¦0¦4¦-1¦3¦0"
    )
    assert chart.combat("Woods") == {"Foot": -2, "Tank": -1}


def test_units_that_are_named_after_terrain(read):
    rows = "Normal¦1¦2¦4¦6¦5\nWoods bonus¦1¦2¦2¦6¦5\nHills bonus¦1¦2¦4¦3¦5\nFlying¦1¦1¦1¦1¦1"
    chart = read(f"Movement costs\nType¦Road¦Plain¦Woods¦Hills¦Swamp\n{rows}")
    assert list(chart.movement("Hills").values()) == [6, 6, 3, 1]


def test_a_pair_of_units_that_look_like_a_weather_and_a_terrain(read):
    chart = read("Terrain¦MP Normal/Mountain\nClear¦1/1\nHills¦3/2\nPeak¦P/4")
    assert chart.movement("Hills") == {"Normal": 3, "Mountain": 2}


def test_headings_of_a_data_file(read):
    chart = read(
        "Name,Class,iMove,defensebonus,bImpassable\nPlain,base,1,0,0\nWoods,feature,2,3,0\nPeak,base,1,0,1"
    )
    assert (chart.combat("Woods"), chart.movement("Peak")) == ({"": 3}, {"": "prohibited"})


def test_figures_that_are_highest_on_the_road_are_speeds(read):
    assert (
        read("Terrain¦Foot¦Horse\nRoad¦3¦6\nOpen¦2¦4\nTown¦1¦1").statuses("movement", "Open")
        == ["inferred"] * 2
    )
