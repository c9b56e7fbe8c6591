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


def test_group_headings_that_only_their_place_assigns_are_doubted(read):
    chart = read("¦¦Movement¦¦¦Combat¦\nTerrain¦Foot¦Horse¦Guns¦Fire¦Melee¦Charge\nWoods¦2¦3¦4¦-1¦-1¦-2")
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 3, "Guns": 4}
    assert chart.statuses("movement", "Woods") == ["inferred", "read", "inferred"]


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
    assert chart.codes == {"doubtful_heading"}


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
    assert (chart.combat("Hamlet"), chart.statuses("combat", "Hamlet")) == ({"": -1}, ["inferred"])
    assert chart.statuses("combat", "Lake") == ["read"]


def test_flattened_rows_that_lack_entries_are_guessed(read):
    chart = read("Terrain Inf Cav Art Combat\nClear 1 1 1\nWoods 2 3 4 1L\nTown 1 2 2 2L\nMarsh 3PP 1L")
    assert chart.movement("Marsh") == {"Inf": 3, "Cav": "prohibited", "Art": "prohibited"}
    assert (chart.movement("Clear")["Art"], chart.combat("Clear")) == (1, {})
    assert {*chart.statuses("movement", "Marsh"), *chart.statuses("movement", "Clear")} == {"inferred"}


def test_a_long_cell_before_a_name_without_cells_is_doubted(read):
    long = "Prohibited (see rules) 3 Inf, 6 Cav (see rules)"
    chart = read(f"Terrain\nMovement\nClear\n1\nWoods\n2\nMarsh\n3\nWall\n{long}\nDitch")
    assert "read" not in chart.statuses("movement", "Wall")


def test_a_title_about_combat_names_no_unit_for_movement(read):
    chart = read("Tank Battle\n\nTerrain¦MP¦DRM\nClear¦1¦0\nWoods¦2¦-1")
    assert (chart.movement("Woods"), chart.combat("Woods")) == ({"": 2}, {"": -1})


def test_a_footnote_whose_number_is_no_longer_raised(read):
    chart = read("Terrain¦MP\nClear¦1\nWoods¦2¹\n\n1 Must stop on entry")
    assert [(row["key"], row["text"]) for row in chart.rows("notes", kind="footnote")] == [
        ("1", "Must stop on entry")
    ]


def test_a_lone_symbol_is_unknown_unless_the_chart_explains_it(read):
    chart = read("Terrain¦MP\nClear¦1\nWoods¦Q\nLake¦†\n\n† Only when frozen.")
    assert (chart.movement("Woods"), chart.movement("Lake")) == ({"": "unknown"}, {"": "text"})
    assert chart.codes == {"symbol_not_in_legend"}


def test_figures_under_an_unknown_heading_are_reported(read):
    chart = read("Terrain¦MP¦DRM¦Zorp¦Stacking\nClear¦1¦0¦1¦6\nWoods¦2¦-1¦2¦4")
    assert [row["raw"] for row in chart.rows("findings", code="unread_column")] == ["Zorp"]


def test_row_numbers_are_no_costs(read):
    chart = read(",Terrain,Foot,Tank\n0,Clear,1,1\n1,Woods,2,3\n2,Marsh,3,P")
    assert chart.movement("Woods") == {"Foot": 2, "Tank": 3}


def test_a_spreadsheet_s_letters_and_numbers_are_left_aside(read):
    chart = read("¦A¦B¦C\n1¦Ice War¦¦\n2¦Terrain¦Foot¦Ski\n3¦Clear¦2¦1\n4¦Woods¦3¦2\n5¦P = prohibited¦¦")
    assert (chart.terrains, chart.movement("Woods")) == (["Clear", "Woods"], {"Foot": 3, "Ski": 2})


def test_a_combat_cell_merged_over_the_weathers_holds_in_all(read):
    chart = read(
        "<table><tr><th>Terrain<th>Weather<th>MP<th>Combat"
        "<tr><td rowspan=2>Clear<td>Dry<td>1<td>NE<tr><td>Mud<td>2<td>1L"
        "<tr><td rowspan=2>Woods<td>Dry<td>2<td rowspan=2>2L<tr><td>Mud<td>3</table>"
    )
    assert (chart.combat("Clear"), chart.combat("Woods")) == ({"Dry": "none", "Mud": -1}, {"": -2})


def test_the_legend_s_own_word_for_a_defence_bonus(read):
    chart = read(
        "Terrain¦Combat\nWoods¦+2 TB\nHill¦1L\n\nTB = Terrain bonus, added to the defender's strength."
    )
    assert [(row["kind"], row["value"]) for row in chart.rows("combat", terrain="Woods")] == [
        ("defense_bonus", 2)
    ]


def test_postures_in_a_combat_table_are_all_subjects(read):
    chart = read(
        "Fire column shifts\nTerrain¦Target posture¦Target posture¦Target posture\n"
        "¦Move¦Fire¦Dug In\nOpen¦1R¦0¦1L\nWoods¦0¦1L¦3L"
    )
    assert (chart.movement("Woods"), chart.combat("Woods")) == (
        {},
        {"Move": "none", "Fire": -1, "Dug In": -3},
    )


def test_a_row_under_a_merged_label_is_no_header(read):
    chart = read(
        "<table><tr><th>Kind<th>Terrain<th>MP<th>Combat<th>Supply<tr><td>Hex<td>Clear<td>1<td>NE<td>Yes"
        "<tr><td rowspan=2>Hexside<td>River<td>+1<td>1L<td>Yes"
        "<tr><td>Lake<td colspan=2>Impassable<td>No</table>"
    )
    assert chart.movement("Lake") == {"": "prohibited"}


def test_a_key_in_a_heading_is_part_of_the_legend(read):
    chart = read("Terrain¦Foot MP (0 = impassable)¦Tank MP\nClear¦1¦1\nWoods¦2¦0")
    assert chart.movement("Woods") == {"Foot": 2, "Tank": "prohibited"}
    assert chart.statuses("movement", "Woods") == ["read", "read"]


def test_a_heading_that_the_legend_spells_out_after_a_dash(read):
    chart = read("Terrain¦Foot¦TM\nClear¦1¦±0\nWoods¦2¦+2\n\nTM – Target Modifier, added to the die roll")
    assert (chart.combat("Clear"), chart.combat("Woods")) == ({"": "none"}, {"": 2})


def test_a_game_s_name_is_no_unit(read):
    assert read("TankStorm TEC\n\nTerrain¦MP\nClear¦1\nWoods¦2").movement("Woods") == {"": 2}


def test_a_lone_footnote_sign_means_what_its_footnote_says(read):
    chart = read("Terrain¦MP\nClear¦1\nWoods¦2*\nTown¦*\n\n* As other terrain in the hex.")
    assert (chart.movement("Woods"), chart.movement("Town")) == ({"": 2}, {"": "other_terrain"})


def test_dm_may_be_a_defence_modifier_and_not_a_die_s(read):
    chart = read("Terrain¦DM\nClear¦+0 DM\nWoods¦+2 DM")
    assert chart.statuses("combat", "Woods") == ["inferred"]


def test_a_row_of_units_that_has_lost_its_indent(read):
    chart = read("Terrain¦MP Cost¦¦Combat\nFoot¦Mech\nClear¦1¦1¦NE\nRoad¦1¦$\\frac{1}{4}$¦1R")
    assert (chart.movement("Road"), chart.combat("Road")) == ({"Foot": 1, "Mech": 0.25}, {"": 1})


def test_sub_rows_share_out_a_cell_of_words(read):
    chart = read("Terrain¦MP¦Combat\nClear¦1¦NE\nRiver (unbridged) (bridged)¦P +1¦Prohibited Attacker halved")
    assert chart.combat("River (bridged)") == {"": 0.5}


def test_ap_under_combat_is_no_action_point(read):
    chart = read("Terrain¦MP¦Combat DRM¦\n¦¦AP¦HE\nClear¦1¦0¦0\nWoods¦2¦-1¦-2")
    assert (chart.movement("Woods"), chart.combat("Woods")) == ({"": 2}, {"AP": -1, "HE": -2})


def test_a_heading_in_capitals_that_was_hyphenated(read):
    chart = read('Terrain,Combat,"BOMBARD-\nMENT"\nClear,NE,NE\nWoods,1L,-1 DRM')
    assert chart.combat("Woods") == {"": -1, "BOMBARDMENT": -1}


def test_a_flag_for_impassable_outranks_a_nominal_cost(read):
    chart = read("name,move_cost,passable\nplains,1,true\nforest,2,true\nmountain,1,false")
    assert (chart.movement("forest"), chart.movement("mountain")) == ({"": 2}, {"": "prohibited"})
    assert chart.statuses("movement", "mountain")[0] == "inferred"


@pytest.mark.parametrize(
    "text",
    [
        "^ Terrain ^ Movement ^^\n^ ::: ^ Foot ^ Mech ^\n| Clear | 1 | 1 |\n| Woods | 2 | 3 |",
        "+-------+------+------+\n|Terrain|  Movement   |\n|       | Foot | Mech |\n+-------+------+------+\n"
        "|Clear  | 1    | 1    |\n+-------+------+------+\n|Woods  | 2    | 3    |\n+-------+------+------+",
        "Unit¦Foot¦Mech\nTerrain¦¦\nClear¦1¦1\nWoods¦2¦3",
        "Terrain      Foot    Mech\n\nClear        1       1\nWoods        2       3\nTown         1       2",
        "Clear: Movement: 1\nWoods: Movement: Foot 2, Mech 3\nTown: Movement: 1",
    ],
    ids=["dokuwiki", "boxed tiers", "pandas index", "gap under header", "cards"],
)
def test_other_ways_to_head_two_units(read, text):
    assert read(text).movement("Woods") == {"Foot": 2, "Mech": 3}


def test_cover_in_signed_figures_is_combat(read):
    chart = read("Terrain¦Move¦Cover\nOpen¦1¦0\nWoods¦2¦+2")
    assert (chart.combat("Woods"), chart.statuses("combat", "Woods")) == ({"": 2}, ["inferred"])


def test_bare_percentages_of_speed(read):
    chart = read("Terrain,foot,wheeled\nClear,100,100\nRough,80,50\nWoods,50,0")
    assert chart.movement("Woods") == {"foot": 2, "wheeled": "prohibited"}
    assert set(chart.statuses("movement", "Woods")) == {"inferred"}


def test_a_die_among_shifts_and_a_ban_that_is_not_on_entry(read):
    chart = read("Terrain¦MP¦Combat\nWoods¦Whole turn¦1L\nTown¦No battle on entry¦Subtract 1 from die")
    assert (chart.movement("Woods"), chart.movement("Town")) == ({"": 1}, {"": "text"})
    assert [row["kind"] for row in chart.rows("combat")] == ["shift", "drm"]


def test_a_cell_on_each_line_with_marks_and_hyphens_on_their_own(read):
    cells = "Terrain|MP|Combat|Clear|1|NE|Woods|2|a|-1 DRM|Steep hex-|side|+1|-2 DRM|1|Pond|P|Not|applicable"
    chart = read(f"{cells}|Town|1|-1 DRM".replace("|", "\n"))
    assert (chart.combat("Steep hexside"), chart.combat("Pond")) == ({"": -2}, {"": "not_applicable"})
    assert chart.rows("movement", terrain="Woods")[0]["marks"] == "a"


def test_a_percentage_that_is_highest_in_the_open_is_a_chance_to_be_hit(read):
    chart = read("Terrain¦To be hit\nClear¦70%\nWoods¦40%")
    assert (chart.combat("Woods"), chart.statuses("combat", "Woods")) == ({"": 60}, ["inferred"])
