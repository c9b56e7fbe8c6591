import random

import pytest

from terrain_analysis.model.errors import ChartError

WOODS = {"Foot @ Dry": 2, "Wheeled @ Dry": 3, "Foot @ Mud": 4, "Wheeled @ Mud": 5}


@pytest.mark.parametrize(
    "text",
    [
        "Terrain¦Foot¦Wheeled\nDry\nClear¦1¦1\nWoods¦2¦3\nMud\nClear¦2¦3\nWoods¦4¦5",
        "Dry weather:¦Foot¦Wheeled\nClear¦1¦1\nWoods¦2¦3\nMud weather:¦Foot¦Wheeled\nClear¦2¦3\nWoods¦4¦5",
        "Foot movement\nTerrain¦Dry¦Mud\nClear¦1¦2\nWoods¦2¦4\n\n"
        "Wheeled movement\nTerrain¦Dry¦Mud\nClear¦1¦3\nWoods¦3¦5",
        "Terrain¦Unit¦Weather¦Cost\nWoods¦Foot¦Dry¦2\nWoods¦Wheeled¦Dry¦3\nWoods¦Foot¦Mud¦4\n"
        "Woods¦Wheeled¦Mud¦5\nClear¦Foot¦Dry¦1",
        "Weather¦Unit¦Town¦Woods¦Hill\nDry¦Foot¦1¦2¦2\n¦Wheeled¦1¦3¦2\nMud¦Foot¦2¦4¦3\n¦Wheeled¦3¦5¦4",
        "Dry\nTown¦Woods¦Hill\n1¦2¦2¦Foot\n1¦3¦2¦Wheeled\n\nMud\nTown¦Woods¦Hill\n2¦4¦3¦Foot\n3¦5¦4¦Wheeled",
    ],
    ids=["labels", "corners", "titles", "long", "across", "names last"],
)
def test_one_chart_in_many_layouts(read, text):
    chart = read(text)
    assert chart.movement("Woods") == WOODS
    assert not chart.codes


@pytest.mark.parametrize("seed", range(40))
def test_random_charts_read_back(read, seed):
    rng = random.Random(seed)
    terrains = rng.sample(
        ["Town", "Woods", "Marsh", "Hill", "Orchard", "Rough", "Glimmer"], rng.randint(4, 7)
    )
    units = rng.sample(["Infantry", "Cavalry", "Artillery", "Tracked", "Truck"], rng.randint(2, 4))
    costs = {terrain: {unit: rng.randint(1, 9) for unit in units} for terrain in terrains}
    suffix = rng.choice(["", " MP", " movement"])
    rows = [["Terrain", *(unit + suffix for unit in units)]]
    rows += [[terrain, *map(str, costs[terrain].values())] for terrain in terrains]
    if rng.random() < 0.4:
        rows = [list(row) for row in zip(*rows, strict=True)]
        between = "¦"
    else:
        between = rng.choice(["¦", ",", " ", "\n"])
    above = rng.choice(["", "Terrain Effects Chart\n", "We use this one at the club.\n\n"])
    chart = read(above + "\n".join(between.join(row) for row in rows))
    assert {terrain: chart.movement(terrain) for terrain in chart.terrains} == costs


def test_a_parenthesized_exception_holds_in_the_parenthesized_weather(read):
    chart = read("""
        Terrain¦Movement¦¦Combat
        Winter (Snow) Weather:¦Motor¦Other¦Exceptions
        Clear¦3¦2¦No Effect
        Woods¦4¦3¦(1 Ski) -1
    """)
    assert chart.movement("Woods") == {
        "Motor @ Winter (Snow)": 4,
        "Other @ Winter (Snow)": 3,
        "Ski @ Snow": 1,
    }
    assert chart.rows("movement", unit="Ski")[0]["condition"] is None


def test_a_game_s_title_is_no_weather_or_unit(read):
    chart = read("Panzers of Winter\nTerrain¦MP\nClear¦1\nWoods¦2")
    assert chart.movement("Woods") == {"": 2}
    assert chart.tables["games"][0]["title"] == "Panzers of Winter"


def test_separate_tables_are_joined_and_others_stand_aside(read):
    chart = read("""
        Terrain effects on movement
        Terrain¦Infantry¦Armor
        Clear¦1¦1
        Woods¦2¦3

        Terrain effects on combat
        Terrain¦Infantry¦Armor
        Clear¦x1¦x2
        woods¦x1¦x1/2

        Stacking limits
        Terrain¦Infantry¦Armor
        Clear¦6¦5
        Woods¦4¦3

        Unit Table
        Unit¦Attack¦Move
        Infantry¦2¦4
        Armor¦4¦8
    """)
    assert chart.terrains == ["Clear", "Woods"]
    assert chart.movement("Woods") == {"Infantry": 2, "Armor": 3}
    assert chart.combat("Woods") == {"Infantry": 1, "Armor": 0.5}
    assert chart.properties("Woods") == {"Stacking limits / Infantry": "4", "Stacking limits / Armor": "3"}
    assert chart.rows("side_tables", table="Unit Table", row="Armor", column="Move")[0]["value"] == "8"


def test_tables_side_by_side(read):
    chart = read("""
        Terrain¦MP¦Terrain¦Combat DRM¦¦Die¦1:1¦2:1
        Clear¦1¦Woods¦-1¦¦1¦AE¦DR
        Woods¦2¦Town¦-2¦¦2¦AR¦DE
    """)
    assert chart.movement("Woods") == {"": 2}
    assert chart.combat("Woods") == {"": -1}
    assert len(chart.tables["side_tables"]) == 4


def test_rows_go_on_after_a_page_break(read):
    chart = read("Terrain¦Foot¦Horse\nClear¦1¦1\n\nPage 1\n\nGlimmer¦2¦3\nVoidscar¦3¦4")
    assert chart.movement("Voidscar") == {"Foot": 3, "Horse": 4}


@pytest.mark.parametrize(
    "text",
    [
        "Name¦Move cost¦Defense\nGlimmer¦1¦0\nVoidscar¦2¦+1\nAshreach¦3¦+2",
        "Terrain¦Glimmer¦Voidscar¦Ashreach\nMove cost¦1¦2¦3\nDefense¦0¦+1¦+2",
    ],
)
def test_invented_names(read, text):
    assert read(text).movement("Ashreach") == {"": 3}


def test_a_column_that_mixes_movement_and_combat(read):
    chart = read("Terrain¦Effects\nClear¦1 MP\nWoods¦2 MP; defender doubled\nRiver¦+1 MP, attacker halved")
    assert (chart.movement("River"), chart.combat("River")) == ({"": 1}, {"": 0.5})


def test_nothing_around_the_chart_is_dropped(read):
    chart = read("""
        Fen Raid Terrain Chart
        Terrain¦Foot¦Horse¦LOS
        Clear¦1¦1¦Open
        Lake¦Q¦Q¦Open
        Q¦Prohibited¦¦

        STACKING
        1. Infantry 18 points
        2. Cavalry 12 points

        Panic Table
        Cause¦Foot¦Horse
        Leader falls¦Retreat one hex at once¦
        Flank turned¦Lose one step now¦Roll a die again
    """)
    assert chart.movement("Lake") == {"Foot": "prohibited", "Horse": "prohibited"}
    assert chart.rows("notes", kind="legend", key="Q")
    assert chart.rows("notes", kind="title", text="Fen Raid Terrain Chart")
    assert chart.rows("side_tables", table="STACKING", row="Cavalry")[0]["value"] == "12 points"
    assert (
        chart.rows("side_tables", row="Leader falls", column="Horse")[0]["value"] == "Retreat one hex at once"
    )
    assert chart.rows("findings", code="merged_cell", table="side_tables")
    roles = {row["text"]: row["role"] for row in chart.tables["cells"]}
    assert [roles[text] for text in ("LOS", "Lake", "1", "Open", "Cause")] == [
        *("header", "terrain", "movement", "property", "side_table")
    ]
    assert {row["source"] for row in chart.tables["movement"]} <= {
        row["source"] for row in chart.tables["cells"]
    }


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Terrain,Foot MP,Combat", "no terrain rows"),
        ("We crossed the river at noon.\nThe woods cost us 2 hours.", "No table"),
        ("Die¦1/2¦1/1\n1¦AE¦AR\n2¦AR¦DR", "not a terrain chart"),
        ("Item,Cost\nClear soup,2\nHill honey,3\nTea,1\nJam,2", "not a terrain chart"),
        ("Name¦Move¦Attack¦Defense\nOrc¦4¦3¦2\nGoblin¦5¦1¦1\nTroll¦3¦6¦5", "not a terrain chart"),
        ("Terrain¦Stacking\nClear¦6\nWoods¦3", "none of its columns"),
    ],
)
def test_refusals(read, text, reason):
    with pytest.raises(ChartError, match=reason):
        read(text)


@pytest.mark.parametrize("seed", range(10))
def test_any_jumble_is_read_or_refused(read, seed):
    rng = random.Random(seed)
    texts = [
        "",
        "",
        "",
        "Terrain",
        "Woods",
        "Clear",
        "Mud",
        "Foot",
        "MP",
        "Combat",
        "Hexsides",
        "1",
        "+2",
        "P",
    ]
    texts += ["Minor", "Unit", "Effects", "a (b) (c)", "P = no", "Defender doubled", "1. item", "*"]
    for _ in range(20):
        between = rng.choice(["¦", "¦", " ", "\n"])
        rows = [rng.choices(texts, k=rng.randint(1, 5)) for _ in range(rng.randint(1, 8))]
        try:
            chart = read("\n".join(between.join(row) for row in rows))
        except ChartError:
            continue
        assert chart.tables["movement"] or chart.tables["combat"]
        assert len(set(chart.terrains)) == len(chart.terrains)
        for table in ("movement", "combat"):
            keys = [(row["terrain"], row["unit"], row["weather"]) for row in chart.rows(table, primary=True)]
            assert len(keys) == len(set(keys))
            assert set(keys) == {(row["terrain"], row["unit"], row["weather"]) for row in chart.tables[table]}
