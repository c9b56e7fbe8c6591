from pathlib import Path

import pytest
from typed import SOUND, typed

import terrain_analysis as ta

WEATHER = """Terrain|Dry|Mud|Frost|Snow|Combat DRM
Clear|1|2|1|2|NE
Woods|2|3|2|3|+1
Swamp|3|P|1|2|+2
River|+2|+3|+1|NE|+1
"""


def found(chart, **options):
    table = ta.check(chart, **options).fillna("")
    table = table[table.severity != "note"]
    return list(zip(table.code, table.severity, table.terrain, table.unit, strict=True))


def texts(chart, finding):
    cells = chart.cells.fillna("").set_index("source").text
    return [cells[source] for source in finding.source.split("; ")]


@pytest.mark.parametrize("text", [SOUND, WEATHER])
def test_a_sound_chart_has_no_findings(text):
    table = ta.check(typed(text))
    assert table.empty
    assert list(table) == ["game", "code", "severity", "terrain", "unit", "weather", "message", "source"]


@pytest.mark.parametrize(
    ("old", "new", "finding", "cells"),
    [
        ("Hills|2|2", "Hills|2|", ("hole", "error", "Hills", "Horse"), [""]),
        ("Hills|2|2|3", "Hills|||", ("hole", "error", "Hills", ""), ["", "", ""]),
        ("3|+2", "3|", ("hole", "warning", "Hills", ""), [""]),
        ("Hills|2|2", "Hills|2|#REF!", ("unreadable_cell", "error", "Hills", "Horse"), ["#REF!"]),
        ("Hills|2|2", "Hills|2|TBD", ("no_figure", "error", "Hills", "Horse"), ["TBD"]),
        ("Hills|2|2", "Hills|2|As Moor", ("no_figure", "error", "Hills", "Horse"), ["As Moor"]),
        ("Road|1/2", "Road|2", ("road_dearer_than_ground", "warning", "Road", "Foot"), ["2", "1"]),
        ("Hills|2|2", "Hills|2|0.5", ("cheaper_than_clear", "warning", "Hills", "Horse"), ["0.5", "1"]),
        ("Woods|2", "Woods|20", ("far_from_other_games", "warning", "Woods", "Foot"), ["20"]),
        ("3|+2", "3|+12", ("far_from_other_games", "warning", "Hills", ""), ["+12"]),
        ("Woods|2", "Woods|2 (b)", ("undefined_mark", "warning", "Woods", "Foot"), ["2 (b)"]),
    ],
)
def test_one_slip_gives_one_finding_that_points_at_its_cells(old, new, finding, cells):
    chart = typed(SOUND.replace(old, new))
    assert found(chart) == [finding]
    assert texts(chart, ta.check(chart).iloc[0]) == cells


def test_a_chart_that_is_mostly_empty():
    chart = typed("Terrain|Foot MP|Mech MP|Horse MP\nClear|1|1|\nWoods|2||\nHills|3||\nMarsh|4||\n")
    assert [row[2:] for row in found(chart)] == [
        ("Woods", "Mech"),
        ("Hills", "Mech"),
        ("Marsh", "Mech"),
        ("", "Horse"),
    ]


def test_terrains_priced_as_each_other_have_no_price():
    chart = typed(SOUND + "Scrub|As Heath|2|2|NE\nHeath|As Scrub|3|3|+1\n")
    assert [(code, name) for code, _, name, _ in found(chart)] == [
        ("circular_reference", "Scrub"),
        ("circular_reference", "Heath"),
    ]


def test_a_footnote_must_be_used():
    note = "\n(a) Engineers pay 1 less.\n"
    assert found(typed(SOUND + note)) == [("unused_mark", "warning", "", "")]
    assert found(typed(SOUND.replace("Woods|2", "Woods|2 (a)") + note)) == []


def test_twins_and_near_twins():
    table = ta.check(typed(SOUND + "Copse|2|3|4|+1\nRough|2|2|4|+2\nSea|P|P|P|P\nLake|P|P|P|P\n"))
    assert list(table.code) == ["same_terrain", "nearly_same_terrain"]
    assert "Woods and Copse" in table.message[0]
    assert "Hills and Rough" in table.message[1]


@pytest.mark.parametrize(
    ("old", "new", "terrain", "weather"),
    [("Woods|2|3", "Woods|4|3", "Woods", None), ("Swamp|3|P", "Swamp|3|2", "Swamp", "Mud")],
)
def test_bad_weather_that_helps(old, new, terrain, weather):
    text = WEATHER.replace(old, new).replace("Woods|4|3|2", "Woods|4|3|4")
    (row,) = ta.check(typed(text)).query("code == 'weather_helps'").fillna("").itertuples()
    assert (row.terrain, row.weather) == (terrain, weather or "")


def test_allowances_by_name_by_class_and_for_all():
    chart = typed(SOUND)
    assert found(chart, allowance=4) == []
    assert found(chart, allowance={"Horse": 3}) == [("over_allowance", "warning", "Marsh", "Horse")]
    assert [row[2:] for row in found(chart, allowance={"tracked": 3})] == [
        ("Woods", "Mech"),
        ("River", "Mech"),
    ]
    for bad in (0, "six", {"Zeppelin": 3}):
        with pytest.raises(ta.ChartError):
            ta.check(chart, allowance=bad)


def test_the_published_games(charts):
    table = ta.check(charts)
    grave = table[table.severity != "note"]
    assert list(zip(grave.game, grave.code, strict=True)) == [
        ("asl", "undefined_mark"),
        ("dead-of-winter", "cheaper_than_clear"),
        ("dead-of-winter", "same_terrain"),
    ]
    assert (grave.terrain.iloc[1], grave.unit.iloc[1]) == ("Orchard", "Artillery")
    assert "Up Gradual Slope and Down Steep Slope" in grave.message.iloc[2]
    assert not table.message.str.contains("Motorway").any()
    for game, source in zip(table.game, table.source, strict=True):
        assert set(source.split("; ")) <= set(charts[game].cells.source)


def test_the_invented_charts_raise_few_alarms():
    files = sorted((Path(__file__).parents[1] / "charts").glob("*/chart.*"))
    alarms = [(path.parent.name, *row[:3]) for path in files for row in found(ta.read(path))]
    assert [alarm for alarm in alarms if not alarm[1].startswith("note_")] == [
        ("designer-draft", "no_figure", "error", "Chaung"),
        ("solitaire-pocket", "same_terrain", "warning", "Broken"),
    ]


@pytest.mark.parametrize(
    ("terrain", "text", "code"),
    [
        ("Minor Road (clear terrain)", "2", "road_dearer_than_ground"),
        *((terrain, text, "doubtful_entry") for terrain in ("Clear", "Woods") for text in ("0", "-1", "3/2")),
        ("Hills", "2 asdf", "doubtful_entry"),
        ("Hills", "OT", "no_cost"),
    ],
)
def test_a_slip_typed_into_a_draft_is_found(terrain, text, code):
    start = ta.draft("barbarossa")
    assert found(start) == []
    assert (code, terrain) in [(row[0], row[2]) for row in found(start.set(terrain, text, weather="Dry"))]


def test_what_is_usual_is_up_to_the_games_that_are_given():
    chart = typed(SOUND.replace("Woods|2", "Woods|12"))
    dense = [typed(SOUND.replace("Woods|2", "Woods|9"), name) for name in "ab"]
    models = [ta.draft(game).set_game(medium="model") for game in dense]
    far = [("far_from_other_games", "warning", "Woods", "Foot")]
    assert found(chart, against=dense) == []
    assert found(chart, against=ta.library(level="operational")) == far
    assert found(chart, against=[ta.load(), *models]) == far
