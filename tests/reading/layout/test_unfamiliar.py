"""Layouts whose headings the vocabulary does not know, and slips that must not pass unseen."""

import pytest


def test_labels_that_come_round_for_each_terrain_are_units(read):
    chart = read("""
        Terrain¦Order¦MP
        Clear¦Deployed¦1
        ¦Marching¦1/2
        Woods¦Deployed¦3
        ¦Marching¦2
        """)
    assert chart.movement("Woods") == {"Deployed": 3, "Marching": 2}
    assert not chart.codes


def test_figures_without_a_name_put_the_row_above_in_doubt(read):
    chart = read("Terrain¦MP¦DRM\nClear¦1¦0\nWoods¦2¦-1\n¦4¦-2\nTown¦1¦-2")
    assert [chart.statuses("movement", name) for name in chart.terrains] == [["read"], ["inferred"], ["read"]]


@pytest.mark.parametrize("row", ["Woods,2,-1", "Woods, old,2,3,-1"])
def test_a_row_with_the_wrong_number_of_cells_is_in_doubt(read, row):
    chart = read(f"Terrain,Foot MP,Horse MP,DRM\nClear,1,1,0\n{row}\nTown,1,2,-2\nMarsh,3,4,-1")
    assert "read" not in chart.statuses("movement", "Woods")
    assert chart.statuses("movement", "Town") == ["read", "read"]
    assert "ragged_row" in chart.codes


def test_the_legend_explains_headings(read):
    chart = read("""
        Terrain¦EC¦FM¦SL
        Clear¦1¦0¦3
        Woods¦2¦+1¦2
        EC = Entry cost; FM = Fire modifier; SL = Stacking limit
        """)
    assert (chart.movement("Woods"), chart.combat("Woods")) == ({"": 2}, {"": 1})
    assert chart.properties("Woods") == {"SL": "2"}


def test_a_strange_column_beside_units_is_no_sure_cost(read):
    chart = read("Terrain¦Inf¦Cav¦Art¦Fatigue¦Zeal\nClear¦1¦1¦1¦0¦2\nWoods¦2¦3¦4¦1¦3\nTown¦1¦2¦2¦0¦2")
    assert chart.properties("Woods") == {"Fatigue": "1"}
    assert chart.statuses("movement", "Woods") == ["read", "read", "read", "inferred"]


def test_factors_by_unit_are_movement_where_combat_has_its_own_row(read):
    chart = read("¦Open¦Scrub¦Woods\nFoot¦x1¦x1¦x2\nWheeled¦x2¦x3¦x4\nTo-hit modifier¦0¦-1¦-2")
    assert (chart.movement("Woods"), chart.combat("Woods")) == ({"Foot": 2, "Wheeled": 4}, {"": -2})


def test_changes_by_weather_stay_movement(read):
    chart = read("Terrain¦Dry¦Mud¦Snow\nSteppe¦1¦+1¦+1\nForest¦2¦+1¦NE\nSwamp¦3¦+2¦-1")
    assert (len(chart.movement("Swamp")), chart.combat("Swamp")) == (3, {})


def test_cells_can_name_their_role_under_any_heading(read):
    chart = read("Tile¦Slog\nField¦1 AP\nWoods¦2 AP (scouts pay 1)\nLake¦not on your life\nCrag¦ask again")
    assert (chart.movement("Field"), chart.statuses("movement", "Field")) == ({"": 1}, ["inferred"])


def test_twin_columns_are_both_kept_and_doubted(read):
    chart = read("Terrain¦Foot¦Horse¦Foot¦Horse\nClear¦1¦1¦2¦2\nWoods¦2¦3¦4¦5")
    assert list(chart.movement("Woods").values()) == [2, 3, 4, 5]
    assert set(chart.statuses("movement", "Woods")) == {"inferred"}


def test_two_listings_are_doubted_where_they_differ(read):
    chart = read("Terrain¦MP¦Combat\nClear¦1¦NE\nWoods¦2¦1L\nRiver¦+1¦1L\nWoods¦3¦1L")
    assert chart.statuses("movement", "Woods") == ["inferred", "inferred"]
    assert chart.statuses("combat", "Woods") == ["read", "inferred"]


def test_a_later_table_under_a_strange_title_is_doubted(read):
    head = "Terrain¦Foot¦Horse"
    chart = read(f"{head}\nClear¦1¦1\nWoods¦2¦3\n\nStraggling\n{head}\nClear¦2¦2\nWoods¦3¦4")
    assert chart.statuses("movement", "Woods") == ["read", "read", "inferred", "inferred"]


def test_group_headings_over_the_middle_of_their_columns(read):
    chart = read("¦¦Movement¦¦¦Combat¦\nTerrain¦Foot¦Horse¦Guns¦Fire¦Melee¦Charge\nWoods¦2¦3¦4¦-1¦-1¦-2")
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 3, "Guns": 4}
    assert chart.combat("Woods") == {"Fire": -1, "Melee": -1, "Charge": -2}


def test_slashed_headings(read):
    chart = read("Terrain¦Move/DRM\nClear¦1/0\nWoods¦2/+1\nTown¦1/+2")
    assert (chart.movement("Woods"), chart.combat("Woods")) == ({"": 2}, {"": 1})
    chart = read("Terrain¦MP¦Att/Def DRM\nClear¦1¦0/0\nWoods¦2¦-1/+1")
    assert chart.combat("Woods") == {"Att": -1, "Def": 1}


def test_a_row_that_begins_with_a_link_belongs_to_the_terrain_above(read):
    chart = read("Terrain¦MP\nClear¦1\nWoods¦2\nin snow¦3\nwith road¦1")
    assert (chart.movement("Woods"), chart.movement("Woods (with road)")) == ({"": 2, "snow": 3}, {"": 1})


def test_names_on_the_right_and_a_row_of_totals(read):
    chart = read("DRM¦Horse¦Foot¦Terrain\n0¦1¦1¦Clear\n-1¦3¦2¦Woods\n-2¦2¦1¦Town\n-3¦6¦4¦Total")
    assert (chart.terrains, chart.combat("Woods")) == (["Clear", "Woods", "Town"], {"": -1})


@pytest.mark.parametrize(
    "text",
    [
        "// Terrain | MP | DRM\n// --------+----+----\n// Clear | 1 | 0\n// Woods | 2 | -1",
        "\x1b[1m| Terrain | MP | DRM |\x1b[0m\n|-|-|-|\n| Clear | 1 | 0 |\n| Woods | 2 | -1 |",
        "Costs Terrain MP DRM Clear 1 0 Woods 2 -1 Steep Hill 3 -2 P = Prohibited",
        "Terrain Move\nCost DRM LOS Notes\nClear 1 0 Open\nWoods 2 -1 Screen 2 No guns\nTown 1 -2 Screen",
        "Terrain MP DRM\nLevel 1 Hill 2 -1\nWoods 2 -1\nLevel 2 Hill 3 -2",
        "Terrain Blocks LOS? MP DRM\nClear No 1 0\nWoods Yes 2 -1\nTown Yes 1 -2",
        "Terrain Movement Points Effect on Combat\nClear 1 None\nWoods 2 Subtract 1 from roll\nFen 3 None",
        "Terrain\nClear\nWoods\nTown\nMP\n1\n2\n1\nDRM\n0\n-1\n-2",
        "Clear - 1 MP - no effect\nWoods - 2 MP - -1 DRM\nTown - 1 MP - -2 DRM",
        "- Clear costs 1 MP.\n- Woods cost 2 MP to enter. Subtract 1 from the die roll.\n- Towns cost 1 MP.",
        "\\begin{tabular}{lcc}\nTerrain & MP & DRM \\\\\n\\hline\nWoods & 2 & $-1$ \\\\\n\\end{tabular}",
        "\n".join(f"[t_{n}]\nname = {n}\nmove_cost = 2\ndrm = -1" for n in ("Fen", "Woods", "Hill")),
        "\n".join(f"## {n}\nCosts 2 MP. Subtract 1 from the die roll." for n in ("Fen", "Woods", "Hill")),
        "Terrain MP DRM\nClear 1 0\nTown 1 -2\n© 1999 The Press\nRules of Play 23\nWoods 2 -1",
        "Terrain Example MP DRM\nClear 1 0\nWoods 2 -1",
        "Terrain MP Combat\nClear 1 MP NE\nWoods 2 MP - 1 DRM\nTown 1 MP NE",
        "Terrain MP DRM\nClear\n1 0\nWoods\n2 -1\nTown\n1 -2",
        "Terrain MP Combat\nClear 1 NE\nWoodsa 2 1Ld\na. Must stop.\nd. Not in fog.",
        "Terrain LOS MP DRM\n1. Clear - 1 0\n2. Woods Obstacle 2 -1\n3. Crops Hindrance 1 0",
        "Terrain MP Combat Tank Shift?\nClear 1 NE Yes\nWoods 2 -1 DRM No\nTown 1 -2 DRM No",
        "Type de terrain Coût en PM Effet sur le combat\nPlaine 1 0\nWoods 2 -1\nMarais 3 -1",
        "Terrain\nMP\nDRM\nSight\nClear\n1\n0\nFree\nWoods\n2\n-1\nScreened\nTown\n1\n-2\nScreened",
        "Terrain¦MP¦Attacker's die roll\nClear¦1¦0\nWoods¦2¦-1",
    ],
)
def test_one_chart_in_many_shapes(read, text):
    chart = read(text)
    assert (chart.movement("Woods"), chart.combat("Woods")) == ({"": 2}, {"": -1})


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_flattened_names_that_wrapped(read, gap):
    rows = ["Terrain MP DRM", "Clear 1 0", "Light\nWoods 2 -1", "Town\nHexside +1 -2", "Marsh 3 0"]
    assert read("\n".join(rows).replace(" ", gap)).terrains == [
        "Clear",
        "Light Woods",
        "Town Hexside",
        "Marsh",
    ]


@pytest.mark.parametrize(
    "header", ["Dry Mud\nTerrain Leg Mech Leg Mech", "Terrain Dry Mud\nLeg Mech Leg Mech"]
)
def test_flattened_weathers_over_units(read, header):
    chart = read(f"{header}\nSteppe 1 1 2 3\nWoods 2 3 4 5")
    assert chart.movement("Woods") == {"Leg @ Dry": 2, "Mech @ Dry": 3, "Leg @ Mud": 4, "Mech @ Mud": 5}


@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_flattened_header_of_three_rows(read, gap):
    rows = ["Terrain Movement Combat", "Dry Mud", "Leg Mech Leg Mech", "Fen 3 4 5 6 NE", "Woods 2 3 4 5 1L"]
    chart = read("\n".join(rows).replace(" ", gap))
    assert chart.movement("Woods") == {"Leg @ Dry": 2, "Mech @ Dry": 3, "Leg @ Mud": 4, "Mech @ Mud": 5}
    assert chart.combat("Woods") == {"": -1}


def test_a_flattened_header_is_cut_again_to_fit_the_rows(read):
    chart = read("Terrain Line Limbered Leader\nClear 1 1 1\nWoods 2 4 1\nTown 1 2 1")
    assert chart.movement("Woods") == {"Line": 2, "Limbered": 4, "Leader": 1}


def test_a_flattened_header_that_fits_by_chance_is_doubted(read):
    chart = read("Terrain\nName\nFoot MP\nHorse MP\nClear\n1\n1\n2\nWoods\n2\n3\n4\nTown\n1\n2\n2")
    assert set(chart.statuses("movement", "Woods")) == {"inferred"}


def test_a_flattened_sum_is_one_cell(read):
    chart = read("Terrain Foot Horse Notes\nClear 1 1\nWoods 2 3\nWall 1 + COT COT + 2 Hexside")
    assert chart.movement("Wall") == {"Foot": 1, "Horse": 2}


def test_flattened_rows_for_each_unit(read):
    chart = read("Terrain MP\nClear Foot 1\nHorse 1\nWoods Foot 2\nHorse 4")
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 4}


def test_rows_that_fit_are_doubted_among_many_that_do_not(read):
    chart = read("Terrain Foot Horse Guns\nClear 1 1 2\nWoods 2 3 4\nMarsh 3 5\nHill 2\nTown 1 2 2 3")
    assert set(chart.statuses("movement", "Woods")) == {"inferred"}


def test_flattened_cells_of_words_that_wrapped(read):
    chart = read("""
        Terrain Movement Combat
        Clear 1 MP None
        Wood 2 MP for infantry; 3 MP
        for cavalry Defender tripled
        Hamlet Same as other terrain in the
        hex Shift 1 left
        Lake Prohibited Prohibited
        """)
    assert (chart.movement("Wood"), chart.combat("Wood")) == ({"infantry": 2, "cavalry": 3}, {"": 3})
    assert chart.combat("Hamlet") == {"": -1}
    assert chart.statuses("combat", "Lake") == ["read"]


def test_flattened_rows_that_lack_entries_are_guessed(read):
    chart = read("Terrain Inf Cav Art Combat\nClear 1 1 1\nWoods 2 3 4 1L\nTown 1 2 2 2L\nMarsh 3PP 1L")
    assert chart.movement("Marsh") == {"Inf": 3, "Cav": "prohibited", "Art": "prohibited"}
    assert (chart.movement("Clear")["Art"], chart.combat("Clear")) == (1, {})
    assert set(chart.statuses("movement", "Clear")) == {"inferred"}


def test_a_long_cell_before_a_name_without_cells_is_doubted(read):
    long = "Prohibited (see rules) 3 Inf, 6 Cav (see rules)"
    chart = read(f"Terrain\nMovement\nClear\n1\nWoods\n2\nMarsh\n3\nWall\n{long}\nDitch")
    assert "read" not in chart.statuses("movement", "Wall")
