import pytest

HEADER = "Terrain Light Infantry Heavy Cavalry Guns Combat Effect\nClear 1 1 2 No effect\n"
FOOT = "River +1 +2 Not allowed Attacker halved\nTown 1 1 2 Defender doubled"


def test_a_row_on_each_line(read):
    chart = read(f"{HEADER}Light Woods 1 1/2 2 3 1 column left\n{FOOT}")
    assert chart.movement("Light Woods") == {"Light Infantry": 1.5, "Heavy Cavalry": 2, "Guns": 3}
    assert chart.combat("Light Woods") == {"": -1}
    assert chart.movement("River")["Guns"] == "prohibited"
    assert not chart.codes


@pytest.mark.parametrize(
    "row",
    [
        "Bog 3 4 1 column left",
        "Bog 3 4 -1 DRM Cavalry may not charge",
        "Bog 7 2 2 3 Defender doubled",
        "Bog 3",
    ],
)
def test_a_row_that_does_not_fit_is_never_sure(read, row):
    chart = read(f"{HEADER}{row}\n{FOOT}")
    assert set(chart.statuses("movement", "Bog")) in ({"unknown"}, {"inferred"})
    assert chart.movement("Town") == {"Light Infantry": 1, "Heavy Cavalry": 1, "Guns": 2}


def test_a_row_that_lacks_a_cost_is_never_shifted(read):
    chart = read(f"{HEADER}Bog 3 4 1 column left\n{FOOT}")
    assert (chart.statuses("movement", "Bog"), chart.combat("Bog")) == (["unknown"] * 3, {"": -1})
    assert "unplaced_row" in chart.codes


def test_units_on_a_second_header_line(read):
    chart = read("Terrain Movement Fire DRM Notes\nLeg Track\nClear 1 1 0\nWoods 2 3 -1 Blocks sight")
    assert chart.movement("Woods") == {"Leg": 2, "Track": 3}
    assert chart.properties("Woods") == {"Notes": "Blocks sight"}


def test_a_cell_on_each_line(read):
    cells = "Terrain;Movement;Combat;Infantry;Cavalry;Clear;1;1;No effect;Glimmer;2;3;-1 DRM;Bog;3;"
    cells += "Town;1;2;-2 DRM;River;+1;+2;Attacker halved;Swamp;4;*Horses must stop;Page 2"
    chart = read(cells.replace(";", "\n"))
    assert chart.movement("Glimmer") == {"Infantry": 2, "Cavalry": 3}
    assert chart.combat("Town") == {"": -2}
    assert "read" not in chart.statuses("movement", "Bog") + chart.statuses("movement", "Swamp")


def test_a_second_table_of_lines_has_its_own_header(read):
    cells = "Terrain;Movement;Clear;1;Woods;2;Hill;3;Terrain;Combat DRM;Clear;0;Woods;-1;Hill;-2"
    chart = read(cells.replace(";", "\n"))
    assert (chart.movement("Hill"), chart.combat("Hill")) == ({"": 3}, {"": -2})


def test_a_list_of_sentences(read):
    chart = read("""
        - Clear: 1 MP.
        - Woods: 2 MP; defender doubled. Blocks line of sight.
        - River: +1 MP to cross, attacker halved.
    """)
    assert (chart.movement("Woods"), chart.combat("Woods")) == ({"": 2}, {"": 2})
    assert chart.properties("Woods") == {"Notes": "Blocks line of sight"}


def test_a_card_for_each_terrain(read):
    chart = read("""
        ### Plains
        - Movement cost: 1
        - Defense bonus: 0%
        ### Forest
        Dense trees.
        - Defense bonus: 25%
        - Movement cost: 2
        ### Hills
        - Movement cost: 3
    """)
    assert (chart.movement("Forest"), chart.combat("Forest")) == ({"": 2}, {"": 25})
    assert chart.properties("Forest") == {"Description": "Dense trees."}
    assert chart.combat("Hills") == {}


def test_rows_with_no_header(read):
    chart = read("Clear 1 MP No effect\nWoods 2 MP -1 DRM\nHill 3 MP -2 DRM\nRoad 1/2 MP No effect")
    assert (chart.movement("Hill"), chart.combat("Hill")) == ({"": 3}, {"": -2})
    assert chart.terrains == ["Clear", "Woods", "Hill", "Road"]


def test_headings_that_are_easily_cut_in_the_wrong_place(read):
    shared = read("Terrain MP Cost Mech/Foot Combat\nClear 1/1 None\nWoods 3/2 1L\nHill 4/2 2L")
    assert shared.movement("Woods") == {"Mech": 3, "Foot": 2}
    modifier = read("Terrain Inf Cav Modifier\nClear 1 1 0\nWoods 2 3 -1")
    assert (modifier.movement("Woods"), modifier.combat("Woods")) == ({"Inf": 2, "Cav": 3}, {"": -1})


def test_a_combat_cell_that_starts_on_a_line_of_its_own(read):
    chart = read("""
        Terrain Foot Mech Combat
        Clear 1 1 NE
        Forest 2 P
        Defender doubled; no
        Armor Shift
        Town 1 2 1L
        Marsh 3 P 1L
        """)
    assert chart.terrains == ["Clear", "Forest", "Town", "Marsh"]
    assert (chart.movement("Forest"), chart.combat("Forest")) == ({"Foot": 2, "Mech": "prohibited"}, {"": 2})


def test_clear_in_a_column_about_sight_is_no_terrain(read):
    cells = "Terrain|Move|LOS|Clear|1|Clear|Woods|2|Blocks|Marsh|3|Clear|Town|1|Blocks"
    chart = read(cells.replace("|", "\n"))
    assert (chart.movement("Marsh"), chart.properties("Marsh")) == ({"": 3}, {"LOS": "Clear"})


def test_lined_up_text_whose_marks_and_names_stand_half_a_line_off(read):
    chart = read("""
                           Movement Cost        Close
        Terrain                                 Combat
                       Foot       Horse         DRM
        Clear           1           1            0
                          a
        Forest          2           4            -2
        Sunken
                        1           2            -1
        Road
        Marsh           3           4            -1
        """)
    assert (chart.movement("Sunken Road"), chart.combat("Sunken Road")) == ({"Foot": 1, "Horse": 2}, {"": -1})
    assert [row["marks"] for row in chart.rows("movement", unit="Foot")] == [None, "a", None, None]


def test_a_mixed_number_before_a_combat_cell_that_wrapped(read):
    chart = read("Terrain Foot Horse Combat\nClear 1 1 NE\nHill 1 1/2 2\nDefender\ndoubled\nTown 1 2 1L")
    assert (chart.movement("Hill"), chart.combat("Hill")) == ({"Foot": 1.5, "Horse": 2}, {"": 2})


def test_a_raised_mark_at_the_end_of_a_row_that_does_not_fit(read):
    chart = read("Terrain Foot Horse Combat\nClear 1 1 NE\nWoods 2 3 1L\nHill 2 2 1L\nMarsh 3 by day 4 3¹")
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 3}
    assert chart.statuses("movement", "Marsh")[0] == "inferred"
