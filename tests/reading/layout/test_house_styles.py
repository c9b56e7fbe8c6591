"""Headings, legends and habits of one publisher or one data file."""

import pytest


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


@pytest.mark.parametrize(
    "text",
    [
        "Terrain,Movement,Cost\nClear,Foot,1\nClear,Mech,1\nWoods,Foot,2\nWoods,Mech,3",
        "¦¦Move cost¦\nNo.¦Name¦Foot¦Mech\n00¦Clear¦1¦1\n01¦Woods¦2¦3",
        "Terrain Foot MP Mech MP\nClear.........1.......1\nWoods.........2.......3\nTown..........1.......2",
    ],
    ids=["units under Movement", "group over a corner", "dot leaders"],
)
def test_more_ways_to_head_two_units(read, text):
    assert read(text).movement("Woods") == {"Foot": 2, "Mech": 3}


@pytest.mark.parametrize(
    "text",
    [
        "terrain,stat,value\nClear,move_cost,1\nClear,drm,0\nWoods,move_cost,2\nWoods,drm,-1",
        "id,basic-move-cost,combat-drm\nClear,1,0\nWoods,2,-1",
        "Terrain¦Game effect¦Look\nClear¦Move 1¦Flat\nWoods¦Move 2, -1 DRM¦Trees\nHill¦Move 2, -2 DRM¦High",
        "Terrain¦MP¦Combat\nClear¦1¦NE\nWoods¦2¦Take 1 from the attacker's roll",
    ],
    ids=["long form", "hyphens", "one column", "take from"],
)
def test_other_ways_to_print_a_cost_and_a_modifier(read, text):
    assert (read(text).movement("Woods"), read(text).combat("Woods")) == ({"": 2}, {"": -1})


def test_figures_may_head_columns(read):
    assert read("Terrain¦1941¦1942\nClear¦1¦1\nWoods¦2¦3").movement("Woods") == {"1941": 2, "1942": 3}


def test_the_prose_above_says_that_percentages_are_movement(read):
    chart = read(
        "Each step takes this share of its movement points.\n\nTerrain¦Novice\nGrass¦100%\nSand¦150%"
    )
    assert (chart.movement("Sand"), chart.statuses("movement", "Sand")) == ({"": 1.5}, ["inferred"])


@pytest.mark.parametrize("gap", ["¦", ""])
def test_a_second_list_of_terrains_keeps_its_own_rows(read, gap):
    rows = ["Terrain¦MP¦_Defender in¦DRM", "Clear¦1¦_Woods¦-2", "Woods¦2¦_Hill¦-1", "Hill¦3¦_Clear¦0"]
    chart = read("\n".join(rows).replace("_", gap))
    assert (chart.movement("Woods"), chart.combat("Woods")) == ({"": 2}, {"": -2})


def test_normal_is_a_weather_in_a_column_of_weathers(read):
    chart = read("Terrain¦Weather¦MP\nOpen¦Normal¦1\n¦Monsoon¦3\nJungle¦Normal¦3\n¦Monsoon¦5")
    assert chart.movement("Jungle") == {"Normal": 3, "Monsoon": 5}


def test_a_combat_dash_is_doubted_where_the_unit_cannot_go(read):
    chart = read("Terrain¦Foot MP¦Tank MP¦Foot DRM¦Tank DRM\nClear¦1¦1¦-¦-\nMountain¦3¦P¦-¦-\nHill¦2¦2¦-1¦No")
    assert chart.statuses("combat", "Clear") == ["read", "read"]
    assert chart.statuses("combat", "Mountain") == ["read", "inferred"]
    assert chart.statuses("combat", "Hill")[:2] == ["read", "inferred"]


def test_a_spanish_shift_to_the_left(read):
    assert read("Terreno¦PM¦Combate\nLlano¦1¦0\nBosque¦2¦2I").combat("Bosque") == {"": -2}


def test_a_chart_in_a_closed_tab(read):
    items = "<ul><li>Clear: 1 MP<li>Woods: 2<span hidden>9</span> MP<li>Marsh: 3 MP</ul>"
    assert read(f'<html><div style="display:none">{items}</div></html>').movement("Woods") == {"": 2}


def test_weathers_stacked_in_a_cell_of_their_own(read):
    chart = read('Terrain,Season,MP\nClear,"Summer\nWinter","1\n2"\nLake,"Summer\nWinter","P\n1"')
    assert chart.movement("Lake") == {"Summer": "prohibited", "Winter": 1}


def test_a_column_that_says_which_costs_are_added(read):
    chart = read("Terrain,Charged as,MP\nClear,to enter,1\nWoods,to enter,2\nFence,added to hex cost,1")
    assert [row["kind"] for row in chart.rows("movement")] == ["cost", "cost", "extra"]


def test_signed_shifts_keep_their_signs_where_the_heading_names_one_way(read):
    chart = read("Terrain¦Shift (negative is left)\nClear¦0\nWoods¦-2\nBeach¦+1\nLake¦No battle across")
    assert [chart.combat(name)[""] for name in ("Woods", "Beach", "Lake")] == [-2, 1, "prohibited"]


def test_words_for_nothing_among_plain_costs(read):
    chart = read("Terrain¦Leg¦AT Wheel\nClear¦1¦1\nWoods¦2¦None\nCreek¦full move¦3")
    assert chart.movement("Woods") == {"Leg": 2, "AT Wheel": "prohibited"}
    assert [row["kind"] for row in chart.rows("movement", status="inferred", unit="Leg")] == ["allowance"]


def test_long_form_with_a_weather_and_a_column_of_units_headed_mobility(read):
    rows = [
        f"{weather},{terrain},{unit},{n + extra}"
        for extra, weather in enumerate(["dry", "mud"])
        for terrain in ("open", "woods")
        for n, unit in enumerate(["leg", "tracked"], 1)
    ]
    chart = read("\n".join(["weather,terrain,mobility,mp", *rows]))
    assert chart.movement("woods") == {"leg @ dry": 1, "tracked @ dry": 2, "leg @ mud": 2, "tracked @ mud": 3}


def test_uneven_figures_are_no_factors_where_open_ground_has_0(read):
    chart = read("Terrain¦Defense\nClear¦0\nWoods¦0.5\nFort¦3")
    assert [row["kind"] for row in chart.rows("combat")] == ["none", "defense_bonus", "defense_bonus"]


def test_tightly_set_cells(read):
    chart = read("Terrain¦MP\nClear¦1\nSlope¦2xCOT\nFen¦2+1⁄2\nDitch¦+2 Inf / +4 Cav / Art may not cross")
    assert [row["kind"] for row in chart.rows("movement", terrain="Slope")] == ["multiplier"]
    assert chart.movement("Fen") == {"": 2.5}
    assert chart.movement("Ditch") == {"Inf": 2, "Cav": 4, "Art": "prohibited"}
