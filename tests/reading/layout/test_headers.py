import pytest

from terrain_analysis.model.hints import ColumnHint


def test_group_headings_spread_over_their_columns(read):
    chart = read("""
        Terrain¦Movement¦¦¦¦Combat¦Stacking
        ¦Dry¦¦Mud¦¦¦
        ¦Foot¦Mech¦Foot¦Mech¦¦
        Clear¦1¦1¦2¦3¦NE¦6
        Woods¦2¦3¦4¦5¦1L¦7
    """)
    assert chart.movement("Woods") == {"Foot @ Dry": 2, "Mech @ Dry": 3, "Foot @ Mud": 4, "Mech @ Mud": 5}
    assert chart.combat("Woods") == {"": -1}
    assert chart.properties("Woods") == {"Stacking": "7"}
    assert not chart.codes


def test_centred_group_headings(read):
    chart = read("""
        ¦¦Movement¦¦¦Combat DRM¦
        Terrain¦Foot¦Horse¦Gun¦Foot¦Horse¦Gun
        Clear¦1¦1¦2¦0¦+1¦0
        Woods¦2¦3¦4¦-1¦-2¦-3
    """)
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 3, "Gun": 4}
    assert chart.combat("Woods") == {"Foot": -1, "Horse": -2, "Gun": -3}


@pytest.mark.parametrize(
    ("header", "keys"),
    [
        ("Foot MP¦Cost for Cavalry", ["Foot", "Cavalry"]),
        ("Dry Leg¦Mud Leg", ["Leg @ Dry", "Leg @ Mud"]),
        ("MP (Summer)¦MP (Deep Snow)", ["Summer", "Deep Snow"]),
        ("move_cost_foot¦MoveCostWheeled", ["foot", "Wheeled"]),
        ("Infanterie¦Panzer", ["Infanterie", "Panzer"]),
        ("Zorp MP¦Supply Wagon MP", ["Zorp", "Supply Wagon"]),
        ("Normal MP¦Forced MP", ["Normal", "Forced"]),
    ],
)
def test_units_and_weathers_lose_their_generic_words(read, header, keys):
    chart = read(f"Terrain¦{header}\nClear¦1¦1\nWoods¦2¦3")
    assert chart.movement("Woods") == dict(zip(keys, [2, 3], strict=True))


def test_a_shifted_header_is_put_right_and_reported(read):
    chart = read("""
        Terrain¦Movement¦¦Snow/ Ice¦Combat
        ¦Dry¦Ice¦¦
        Clear¦1¦2¦None¦
        Hills¦2¦3¦+1 DRM¦
    """)
    assert chart.movement("Hills") == {"Dry": 2, "Snow/Ice": 3}
    assert chart.combat("Hills") == {"": 1}
    assert chart.codes == {"shifted_header"}


def test_a_header_without_its_corner(read):
    chart = read("Foot,Horse,Guns\nClear,1,1,2\nWoods,2,3,4\nHill,2,2,3")
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 3, "Guns": 4}


def test_units_that_share_a_cell(read):
    chart = read("""
        Terrain¦Movement Leg/AFV¦Fire DRM Leg/AFV¦Assault DRM
        Clear¦1/1¦0/0¦0
        Woods¦1/2¦-2/-1¦-3
        Town¦2/3¦-3/-1¦-2
    """)
    assert chart.movement("Woods") == {"Leg": 1, "AFV": 2}
    assert chart.combat("Woods") == {"Fire Leg": -2, "Fire AFV": -1, "Assault": -3}


def test_a_road_s_half_is_not_shared_by_the_units_of_one_column(read):
    chart = read("Terrain¦Mot/Art¦Foot\nClear¦1¦1\nRoad¦1/2¦1")
    assert chart.movement("Road") == {"Mot/Art": 0.5, "Foot": 1}


def test_figures_that_are_neither_movement_nor_combat_are_properties(read):
    chart = read("""
        Terrain¦Food¦Move cost¦Defense bonus¦Appeal¦Other
        Grassland¦2¦1¦10%¦3¦Farms
        Hills¦1¦2¦50%¦4¦Mines
    """)
    assert chart.movement("Hills") == {"": 2}
    assert chart.combat("Hills") == {"": 50}
    assert chart.properties("Hills") == {"Food": "1", "Appeal": "4", "Other": "Mines"}


def test_a_modifier_for_a_weather_beside_a_combat_column_may_be_the_costs(read):
    chart = read("Terrain¦MP cost¦Mud modifier¦Combat\nClear¦1¦0¦-\nWoods¦2¦+1¦1L\nSwamp¦3¦-1¦1L")
    assert [row["source"] for row in chart.rows("findings", code="guessed_column")] != []
    doubted = [row for row in chart.tables["combat"] + chart.tables["movement"] if row["weather"] == "Mud"]
    assert {row["status"] for row in doubted} == {"inferred"}


def test_a_guessed_role_is_inferred_until_a_hint_gives_it(read):
    text = "Terrain¦Zorp¦Blix\nClear¦1¦1\nWoods¦2¦3"
    guessed = read(text)
    assert guessed.statuses("movement", "Woods") == ["inferred", "inferred"]
    assert {row["source"] for row in guessed.tables["movement"]} == {
        row["source"] for row in guessed.rows("findings", code="guessed_column")
    }
    told = read(text, columns={"zorp": ColumnHint("movement", "Foot", "Mud"), "Blix": ColumnHint("property")})
    assert told.movement("Woods") == {"Foot @ Mud": 2}
    assert told.properties("Woods") == {"Blix": "3"}
    assert not told.codes


def test_hints_name_the_terrain_column_and_whole_headings(read):
    chart = read(
        """
        Item¦Movement¦
        ¦Foot¦Horse
        Glimmer¦1¦2
        Voidscar¦3¦4
        """,
        columns={"Item": ColumnHint("terrain"), "Movement / Horse": ColumnHint(unit="")},
    )
    assert chart.movement("Voidscar") == {"Foot": 3, "": 4}


def test_a_hint_that_fits_no_column_is_reported(read):
    chart = read("Terrain¦Foot MP\nClear¦1\nWoods¦2", columns={"Fot MP": ColumnHint("combat")})
    (finding,) = chart.rows("findings", code="unused_hint")
    assert "Nearest: Foot MP" in finding["message"]


def test_the_profile_s_symbols_reach_the_cells(read):
    chart = read("Terrain¦Foot MP\nClear¦1\nWoods¦Q", symbols={"Q": "prohibited"})
    assert chart.movement("Woods") == {"Foot": "prohibited"}


def test_marks_on_a_heading_go_to_its_cells_and_marks_on_a_name_do_not(read):
    chart = read("Terrain¦Foot MP*¦Horse MP\nClear¦1¦1\nWoods†¦2¦3")
    assert [row["marks"] for row in chart.rows("movement", terrain="Woods")] == ["*", None]
    assert chart.rows("terrains", terrain="Woods")[0]["marks"] == "†"
