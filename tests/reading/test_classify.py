import pytest

from terrain_analysis.model.schema import empty_tables
from terrain_analysis.reading.classify import classify

KINDS = {"P": "prohibited", "OT": "other_terrain", "?": "text"}


def effect(terrain, cell, unit=None, weather=None, raw=None):
    kind = KINDS.get(cell, "extra" if cell[0] in "+-" else "cost")
    value = None if cell in KINDS else float(cell)
    names = {"terrain": terrain, "unit": unit, "weather": weather}
    return {**names, "primary": True, "kind": kind, "value": value, "raw": raw or cell}


def classified(movement, drms=None, stated=None):
    tables = empty_tables()
    tables["games"] = [{}]
    tables["movement"] = movement
    tables["combat"] = [{**effect(name, drm), "kind": "drm"} for name, drm in (drms or {}).items()]
    names = dict.fromkeys(row["terrain"] for row in movement + tables["combat"])
    tables["terrains"] = [{"terrain": name, "placement": stated} for name in names]
    classify(tables)
    return tables


def grid(units=(None,), weathers=(None,)):
    return [effect(name, "1", u, w) for name in ("Clear", "Woods", "Hill") for u in units for w in weathers]


def codes(tables):
    return [finding["code"] for finding in tables["findings"]]


def representatives(tables, what, column):
    chosen = [(row[f"{what}_class"], row[column]) for row in tables[f"{what}s"] if row["representative"]]
    assert len(dict(chosen)) == len(chosen)
    return dict(chosen)


@pytest.mark.parametrize(
    ("name", "cells", "stated", "placement"),
    [
        ("Woods", "2 3", None, "hex"),
        ("Woods", "2 +1", None, "overlay"),
        ("Woods", "+1", "hex", "overlay"),
        ("Town", "OT", None, "overlay"),
        ("Lake", "P", None, "hex"),
        ("Lake Hexside", "P", None, "hexside"),
        ("River", "+1 P", None, "hexside"),
        ("River", "P", None, "hexside"),
        ("River", "3 P", None, "hex"),
        ("River", "3", "hexside", "hexside"),
        ("River (hex)", "+1", None, "overlay"),
        ("Road", "0.5", "hexside", "route"),
        ("Ford", "1", None, "hexside"),
        ("Border", "OT", None, "hexside"),
        ("Fort", "?", None, "overlay"),
        ("Change facing", "1", None, "action"),
        ("Rock Formation", "2", None, "hex"),
    ],
)
def test_placement(name, cells, stated, placement):
    tables = classified([effect(name, cell) for cell in cells.split()], stated=stated)
    assert tables["terrains"][0]["placement"] == placement


@pytest.mark.parametrize(
    ("name", "expected", "code"),
    [
        ("Mountian", "mountain", "terrain_class_guessed"),
        ("Heavy Forrest", "forest", "terrain_class_guessed"),
        ("bluecity", "city", "terrain_class_guessed"),
        ("Red Cross", "other", "terrain_class_unknown"),
        ("Nuclear Plant", "other", "terrain_class_unknown"),
    ],
)
def test_a_guessed_class_has_a_finding(name, expected, code):
    tables = classified([effect("Clear", "1"), effect(name, "2")])
    assert (tables["terrains"][1]["terrain_class"], codes(tables)) == (expected, [code])


def test_the_plainest_column_represents_its_class():
    tables = classified(grid(["Skirmish", "Infantry", "Armored Car", "Truck", "Halftrack", "Fully Tracked"]))
    expected = {"foot": "Infantry", "wheeled": "Truck", "tracked": "Fully Tracked"}
    assert representatives(tables, "unit", "unit") == expected


def test_mechanized_and_motorized_share_out_the_vehicles():
    tables = classified(grid(["Motorized", "Mech"]))
    assert representatives(tables, "unit", "unit") == {"tracked": "Mech", "wheeled": "Motorized"}


def test_units_named_in_cells_fall_back_to_their_column():
    named = [effect("Hill", "1", unit, raw="2 (1 Lt Inf, Cav, Art)") for unit in ("Lt Inf", "Cav", "Art")]
    tables = classified(grid(["Mot/Art", "Other"]) + named)
    assert representatives(tables, "unit", "unit") == {
        **dict.fromkeys(("tracked", "wheeled", "artillery"), "Mot/Art"),
        "foot": "Other",
        "horse": "Cav",
    }
    parents = {row["unit"]: row["falls_back_to"] for row in tables["units"]}
    assert parents == {"Mot/Art": None, "Other": None, "Lt Inf": "Other", "Cav": "Other", "Art": None}


def test_others_in_a_cell_answers_to_the_catch_all_column():
    tables = classified([*grid(["Mot", "Other"]), effect("River", "+3", "Others", raw="P Mot, +3 Others")])
    assert {row["unit"] for row in tables["units"] if row["name"] == "Other"} == {"Other", "Others"}
    assert representatives(tables, "unit", "unit")["foot"] == "Other"


def test_a_column_with_blank_cells_borrows_no_figures():
    tables = classified([*grid(["Tracked", "Other"]), effect("Clear", "1", "Halftrack")])
    assert {row["falls_back_to"] for row in tables["units"]} == {None}


@pytest.mark.parametrize(("column", "foot"), [("Infantry", "Infantry"), ("Ski", "Others")])
def test_the_catch_all_is_foot_unless_ordinary_foot_has_a_column(column, foot):
    assert representatives(classified(grid([column, "Others"])), "unit", "unit")["foot"] == foot


def test_a_misspelt_or_unknown_unit_has_a_finding():
    tables = classified(grid(["Calvary", "Infantery", "Zerg"]))
    assert representatives(tables, "unit", "unit")["foot"] == "Infantery"
    assert {"unit_class_guessed", "unit_class_unknown"} == set(codes(tables))


def test_each_name_in_a_weather_heading_has_its_class():
    movement = [*grid(weathers=["Clear or Frost", "Winter (Snow)"]), effect("Hill", "3", weather="Snow")]
    tables = classified(movement)
    assert representatives(tables, "weather", "name") == {"dry": "Clear", "frost": "Frost", "snow": "Snow"}
    assert representatives(tables, "weather", "weather")["snow"] == "Winter (Snow)"


def test_a_chart_without_units_or_weather():
    tables = classified(grid())
    assert (tables["units"], codes(tables)) == ([], [])
    assert representatives(tables, "weather", "weather") == {"dry": None}


def test_figures_that_name_no_weather_are_the_dry_ones():
    tables = classified(grid(weathers=[None, "Mud"]))
    assert (representatives(tables, "weather", "weather"), codes(tables)) == ({"dry": None, "mud": "Mud"}, [])


def test_the_mildest_weather_stands_in_for_dry():
    tables = classified([effect("Clear", "3", weather="Spring"), effect("Clear", "2", weather="Autumn")])
    assert representatives(tables, "weather", "weather")["dry"] == "Autumn"
    assert codes(tables) == ["dry_weather_assumed"]


@pytest.mark.parametrize(
    ("cells", "clear", "findings"),
    [
        ({"Valley": "1", "Open Ground": "2"}, "Open Ground", []),
        ({"Clear": "OT", "Woods": "2"}, "Clear", []),
        ({"Road": "0.5", "Sea": "1", "Jungle": "3", "Desert": "2"}, "Desert", ["clear_terrain_assumed"]),
        ({"River": "+1"}, None, ["no_clear_terrain"]),
    ],
)
def test_clear_terrain(cells, clear, findings):
    tables = classified([effect(name, cell) for name, cell in cells.items()])
    assert (tables["games"][0]["clear_terrain"], codes(tables)) == (clear, findings)


@pytest.mark.parametrize(
    ("drms", "sign", "severities"),
    [
        ({"Clear": "-1", "Road": "-1", "Woods": "+1"}, "+", ["note"]),
        ({"Woods": "-1", "Town": "-2"}, "-", ["note"]),
        ({"Woods": "+1", "Town": "-2"}, "-", ["warning"]),
        ({"Woods": "0"}, None, []),
    ],
)
def test_defender_sign(drms, sign, severities):
    tables = classified([], drms)
    assert tables["games"][0]["defender_sign"] == sign
    assert [finding["severity"] for finding in tables["findings"]] == severities
