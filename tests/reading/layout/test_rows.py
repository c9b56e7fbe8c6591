import pytest

from terrain_analysis.model.hints import SectionHint


@pytest.mark.parametrize(
    ("printed", "name", "properties"),
    [
        ("Woods 13.", "Woods", {"Rule": "13"}),
        ("Olive Grove* 14.8.", "Olive Grove", {"Rule": "14.8"}),
        ("Trail (see 5.2)", "Trail", {"Rule": "see 5.2"}),
        ("Marsh [Mudflat]", "Marsh", {"Bracketed": "Mudflat"}),
        ("Hedge (soft cover, blocks LOS)", "Hedge", {"Description": "soft cover, blocks LOS"}),
        ("Hill 203", "Hill 203", {}),
        ("Strait (connected)", "Strait (connected)", {}),
        ("Deep Forest Deep Forest", "Deep Forest", {}),
    ],
)
def test_names(read, printed, name, properties):
    chart = read(f"Terrain¦MP\nClear¦1\n{printed}¦2")
    assert chart.terrains == ["Clear", name]
    assert chart.properties(name) == properties


def test_sub_rows_in_one_cell_are_units_or_terrains(read):
    chart = read("""
        Terrain¦Dry MP¦Snow MP¦Combat
        Clear¦1¦2¦None
        Crags (foot) (motorized)¦3 P¦4 5¦+2 DRM
        Tarn (hex) (hexside)¦P P¦2 NE¦Prohibited
    """)
    assert chart.movement("Crags") == {
        "foot @ Dry": 3,
        "foot @ Snow": 4,
        "motorized @ Dry": "prohibited",
        "motorized @ Snow": 5,
    }
    assert chart.combat("Crags") == {"": 2}
    assert chart.movement("Tarn (hex)")["Snow"] == 2
    assert chart.movement("Tarn (hexside)")["Snow"] == "other_terrain"
    assert chart.combat("Tarn (hexside)") == {"": "prohibited"}
    assert [row["placement"] for row in chart.tables["terrains"]] == [None, None, "hex", "hexside"]


@pytest.mark.parametrize(
    "text",
    [
        "Terrain¦¦MP\nClear¦¦1\nRiver¦Minor¦+1\n¦Major¦+2",
        "Terrain¦MP\nClear¦1\nRiver\nMinor¦+1\nMajor¦+2",
    ],
)
def test_kinds_under_one_name(read, text):
    chart = read(text)
    assert chart.terrains == ["Clear", "River (Minor)", "River (Major)"]
    assert chart.movement("River (Major)") == {"": 2}


def test_units_under_a_name_with_no_figures(read):
    chart = read("Terrain¦MP\nClear¦1\nWoods\nInfantry¦2\nArmor¦3\nTown¦1\nArtillery¦+1")
    assert chart.movement("Woods") == {"Infantry": 2, "Armor": 3}
    assert chart.terrains == ["Clear", "Woods", "Town", "Artillery"]


def test_weather_in_the_parentheses_of_twin_names(read):
    chart = read("Terrain¦MP\nRiver (Dry/Mud)¦+2\nRiver (Snow)¦+1\nTrack (Winter)¦1")
    assert chart.movement("River") == {"Dry/Mud": 2, "Snow": 1}
    assert chart.terrains == ["River", "Track (Winter)"]


def test_names_run_together(read):
    chart = read("Terrain¦MP\nClear¦1\nSmall Fort (a) Large Fort (b)¦2\nMinor Canal or Major Canal¦+1")
    assert chart.terrains == ["Clear", "Small Fort", "Large Fort", "Minor Canal or Major Canal"]
    assert chart.movement("Large Fort") == {"": 2}
    assert chart.codes == {"names_run_together"}


@pytest.mark.parametrize(
    "text",
    [
        "Terrain¦MP\nHexes\nClear¦1\nMountain¦3\n\nHexsides\nMountain¦+2\nRiver¦+1",
        "Terrain¦¦MP\nHexes¦Clear¦1\n¦Mountain¦3\nHexsides¦Mountain¦+2\n¦River¦+1",
        "Terrain¦Type¦MP\nClear¦Hex¦1\nMountain¦Hex¦3\nMountain¦Hexside¦+2\nRiver¦Hexside¦+1",
        "Hex terrain¦MP\nClear¦1\nMountain¦3\nHexside terrain¦MP\nMountain¦+2\nRiver¦+1",
    ],
)
def test_a_hexside_with_a_hex_s_name(read, text):
    chart = read(text)
    assert chart.terrains == ["Clear", "Mountain", "Mountain (hexside)", "River"]
    assert chart.movement("Mountain (hexside)") == {"": 2}
    assert chart.rows("terrains", terrain="River")[0]["placement"] == "hexside"


def test_blanks_merged_with_the_cell_above(read):
    chart = read("""
        Terrain¦Movement¦Combat
        Lake¦Prohibited¦Prohibited
        Glacier¦¦
        Canal¦+1 for all units¦No Effect
        Stream¦¦
        River¦¦Attacker halved
        Village¦No Effect¦No Effect
    """)
    assert chart.movement("Glacier") == {"": "prohibited"}
    assert chart.movement("River") == {"": 1}
    assert chart.statuses("movement", "River") == ["inferred"]
    assert chart.statuses("combat", "River") == ["read"]
    assert chart.codes == {"merged_cell"}


def test_a_blank_merged_across_and_blanks_that_are_only_empty(read):
    chart = read("""
        Terrain¦Foot¦Horse¦Guns¦Combat
        Clear¦1¦1¦2¦
        Woods¦2¦¦4¦Defender doubled
        Hill¦2¦2¦3¦
        Lake¦Prohibited¦¦¦
    """)
    assert chart.movement("Woods") == {"Foot": 2, "Guns": 4}
    assert chart.combat("Hill") == {}
    assert set(chart.movement("Lake").values()) == {"prohibited"}
    assert chart.statuses("movement", "Lake") == ["read", "inferred", "inferred"]


def test_ditto_marks_and_wrapped_lines(read):
    chart = read("Terrain¦MP¦Combat\nWoods¦2¦Defender is\n¦¦doubled\nTown¦1¦ditto")
    assert chart.combat("Woods") == chart.combat("Town") == {"": 2}


def test_a_row_of_figures_with_no_name_is_reported(read):
    chart = read("Terrain¦Foot¦Horse\nClear¦1¦1\nWoods¦2¦3\n¦4¦5")
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 3}
    assert chart.codes == {"nameless_row"}
    assert chart.rows("notes", text="4 | 5")


TWICE = """
    Terrain¦MP
    Canal¦+1
    Stream¦+2
    River¦+3
    Lake¦P
    Canal or Stream¦+0
    River¦+1
    Lake¦+2
    Stream¦+0
    Sea¦+4
"""


def test_a_second_run_of_rows_is_flagged(read):
    chart = read(TWICE)
    second = chart.rows("movement", condition="second listing", status="inferred")
    assert [row["terrain"] for row in second] == ["Canal or Stream", "River", "Lake", "Stream", "Sea"]
    assert [row["primary"] for row in second] == [True, False, False, False, True]
    assert chart.movement("River") == {"": 3}


def test_a_hint_gives_the_second_run_its_condition(read):
    chart = read(TWICE, sections=(SectionHint("canal or stream", "frozen"), SectionHint("Fjord", "thaw")))
    rivers = chart.rows("movement", terrain="River")
    assert [(row["value"], row["condition"], row["primary"], row["status"]) for row in rivers] == [
        (3, None, True, "read"),
        (1, "frozen", False, "read"),
    ]
    assert chart.codes == {"lost_heading", "unused_hint"}


def test_a_terrain_called_snow_with_blank_cells_is_no_weather(read):
    chart = read("Terrain¦Foot¦Horse\nClear¦1¦1\nSnow¦¦\nWoods¦2¦3")
    assert chart.movement("Woods") == {"Foot": 2, "Horse": 3}
    assert chart.rows("findings", code="empty_row", terrain="Snow")


def test_a_weather_in_capitals_is_the_header_s_weather(read):
    chart = read("Terrain¦Dry MP¦Mud MP¦Combat\nClear¦1¦2¦None\nTown¦1¦1¦DRY: +1 DRM; MUD: +2 DRM")
    assert chart.combat("Town") == {"Dry": 1, "Mud": 2}
