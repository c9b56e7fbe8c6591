"""Structure counts where the words are unknown, and a narrow margin is doubted."""

from dataclasses import replace

import pytest

from terrain_analysis.formats import open_document
from terrain_analysis.formats.document import Document
from terrain_analysis.model.hints import Hints
from terrain_analysis.reading import read_chart

BY_WEATHER = {"Inf @ Dry": 2, "Armor @ Dry": 4, "Inf @ Mud": 3, "Armor @ Mud": 7}


def test_header_rows_that_are_packed_to_the_left(read):
    chart = read("Terrain¦Dry¦Mud¦Combat\nInf¦Armor¦Inf¦Armor\nClear¦1¦1¦2¦3¦NE\nWoods¦2¦4¦3¦7¦-1 DRM")
    assert (chart.movement("Woods"), chart.combat("Woods")) == (BY_WEATHER, {"": -1})


def test_an_unknown_word_beside_a_weather_is_a_weather(read):
    chart = read("Terrain¦Dry¦¦Soggy¦\n¦Inf¦Mech¦Inf¦Mech\nClear¦1¦1¦2¦3\nWoods¦2¦4¦3¦7")
    assert [row["weather"] for row in chart.rows("movement", terrain="Woods")] == [
        "Dry",
        "Dry",
        "Soggy",
        "Soggy",
    ]


@pytest.mark.parametrize(
    ("clear", "woods", "table", "status"),
    [
        ("1¦1", "2¦3", "movement", "read"),
        ("6¦5", "4¦3", "movement", "inferred"),
        ("0¦0", "-1¦-2", "combat", "inferred"),
    ],
)
def test_unit_headings_alone_do_not_make_a_column_movement(read, clear, woods, table, status):
    chart = read(f"Terrain¦Infantry¦Armor\nClear¦{clear}\nWoods¦{woods}")
    assert chart.statuses(table, "Woods") == [status] * 2


def test_a_table_of_hexsides_follows_the_table_of_hexes(read):
    hexes = "Terrain¦Foot¦Mot¦Assault\nClear¦1¦1¦-\nRough¦2¦4¦1L"
    chart = read(f"{hexes}\n\nHexside¦Foot¦Mot¦Assault\nRidge¦+2¦+4¦2L\nWadi¦+1¦+4¦1L")
    assert (chart.movement("Ridge"), chart.combat("Ridge")) == ({"Foot": 2, "Mot": 4}, {"": -2})


def test_remarks_under_a_name_are_no_part_of_it(read):
    chart = read('Terrain,MP\nClear,1\n"Mountain\nNo air drops\nNo overruns",4\n"Sunken\nRoad",1')
    assert chart.terrains == ["Clear", "Mountain", "Sunken Road"]
    assert chart.properties("Mountain") == {"Description": "No air drops; No overruns"}


def test_two_terrains_in_one_row(read):
    chart = read("Terrain¦Inf¦Cav\nClear¦1¦1\nWoods¦2¦3\nUphill / Downhill¦+2 / +1¦+3 / -1")
    assert (chart.movement("Uphill"), chart.movement("Downhill")) == (
        {"Inf": 2, "Cav": 3},
        {"Inf": 1, "Cav": -1},
    )


def test_a_ditto_beside_an_extra_repeats_it(read):
    chart = read("Terrain¦Dry¦Mud\nClear¦1¦2\nWoods¦2¦4\nWall¦+1¦ditto")
    assert [(row["kind"], row["status"]) for row in chart.rows("movement", terrain="Wall")][1] == (
        "extra",
        "inferred",
    )


def test_ways_of_moving_over_terrains_that_run_across(read):
    chart = read("""
        Unit¦Moving in Column¦¦Moving in Line¦
        ¦Clear Town¦Woods¦Clear¦Town Woods
        Infantry¦1¦2¦2¦3
        Cavalry¦1¦3¦2¦5
    """)
    assert chart.movement("Town") == {
        "Infantry Column": 1,
        "Cavalry Column": 1,
        "Infantry Line": 3,
        "Cavalry Line": 5,
    }


def test_a_sentence_about_the_other_terrain_holds_for_the_whole_row(read):
    chart = read("Terrain¦Foot¦Mot¦Combat\nClear¦1¦1¦-\nWoods¦2¦3¦1L\nVillage¦Same as other terrain in hex¦¦")
    assert chart.combat("Village") == {"": "other_terrain"}


@pytest.mark.parametrize(("row", "column", "doubted"), [(2, 1, 1), (2, 0, 2), (0, 1, 2)])
def test_a_cell_that_its_format_doubts_makes_its_rows_inferred(row, column, doubted):
    (grid,) = open_document(None, text="Terrain\tFoot MP\tTank MP\nClear\t1\t1\nWoods\t2\t3").blocks
    rows = [list(each) for each in grid.rows]
    rows[row][column] = replace(rows[row][column], doubt="It is smudged.")
    tables = read_chart(Document("scan", (replace(grid, rows=tuple(map(tuple, rows))),)), Hints())
    assert [each["status"] for each in tables["movement"]].count("inferred") == doubted


@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize(
    "header",
    [
        "Terrain|Dry|Mud|Combat/Inf|Armor|Inf|Armor",
        "Dry|Mud/Terrain|Inf|Armor|Inf|Armor|Combat",
        "Terrain|Dry Inf|Dry Armor|Mud Inf|Mud Armor|Combat",
    ],
)
def test_a_flattened_chart_ends_where_the_results_table_begins(read, header, gap):
    rows = (
        "Clear|1|1|2|3|No effect/Woods|2|4|3|7|Defender doubled/Town|1|1|2|2|1L/Die|1:1|2:1/1|AE|DR/2|AR|DE"
    )
    chart = read(f"{header}/{rows}".replace("|", gap).replace("/", "\n"))
    assert (chart.movement("Woods"), chart.combat("Woods")) == (BY_WEATHER, {"": 2})
    assert chart.terrains == ["Clear", "Woods", "Town"]


@pytest.mark.parametrize(
    "text",
    [
        "Terrain Movement Combat\nClear\nWoods\nMarsh\n1 MP\n2 MP\n3 MP\nNo effect\n1L\n2L",
        "^ Terrain ^ MP Cost ^ Combat ^ | Clear | 1 | NE | | Woods | 2 | 1L | | Marsh | 3 | 2L |",
    ],
    ids=["column by column", "on one line"],
)
def test_text_that_has_lost_its_rows(read, text):
    assert (read(text).movement("Woods"), read(text).combat("Woods")) == ({"": 2}, {"": -1})


@pytest.mark.parametrize("slip", ["1. 5", "l.5", "1/", "Ð1"])
def test_a_slip_of_the_hand_is_not_sure(read, slip):
    assert "read" not in read(f"Terrain¦MP\nClear¦1\nWoods¦{slip}\nHill¦2").statuses("movement", "Woods")


def test_a_dash_among_sentences_bars_nothing(read):
    chart = read(
        "Terrain¦Naval Movement\nClear¦-\nReef¦Costs one extra point to enter\n"
        "Ice¦Naval units cannot enter an ice hex."
    )
    assert [chart.movement(name)["Naval"] for name in chart.terrains] == ["other_terrain", 1, "prohibited"]


def test_dice_that_are_added_to_the_defence(read):
    (row,) = read("Terrain¦Defensive dice bonus\nClear¦0\nCity¦+2d6").rows("combat", terrain="City")
    assert (row["kind"], row["value"]) == ("defense_bonus", 2)


def test_rows_go_on_after_a_label_in_a_column_of_pictures(read):
    chart = read("""
        ¦Terrain¦Foot MP¦Mech MP
        t1¦Clear¦1¦2
        t2¦Woods¦2¦3
        Hexsides¦¦¦
        t3¦River¦+1¦+2
        t4¦Ridge¦+2¦+3
    """)
    assert chart.movement("River") == {"Foot": 1, "Mech": 2}


def test_flattened_headings_that_wrapped_word_by_word(read):
    chart = read(
        "Terrain Foot Leader Defense\nBonus\nBlocks\nLOS\n"
        "Clear 1 1 None No\nWoods 2 1 +1 Yes\nTown 1 1 +2 Yes"
    )
    assert (chart.movement("Woods"), chart.combat("Woods")) == ({"Foot": 2, "Leader": 1}, {"": 1})


def test_cards_whose_entries_wrapped(read):
    cards = [
        f"{name}\nMovement: 2 MP\nCombat: Shift the odds one\ncolumn left."
        for name in ("Woods", "Hill", "Town")
    ]
    assert read("\n".join(["TERRAIN KEY", *cards])).combat("Hill") == {"": -1}


def test_a_unit_s_own_allowance_among_the_terrains_is_no_terrain(read):
    chart = read("Unit¦MA¦Clear¦Woods¦Swamp¦Notes\nInfantry¦4¦1¦2¦3¦Slow\nArmor¦8¦1¦3¦P¦Fast")
    assert chart.terrains == ["Clear", "Woods", "Swamp"]
