"""The same cell means different things under different headings, legends and neighbours."""

import pytest

from terrain_analysis.notation import Column, Entry, Sharers, read_column, read_legend


def effects(cells, heading, table="movement", notes=(), sharers=(), section=""):
    entries = tuple(Entry(text, terrain, section) for terrain, text in cells.items())
    return read_column(Column(table, heading, entries, Sharers(sharers)), read_legend(notes, {}))[-1]


def last(*args, **options):
    main = effects(*args, **options)[0]
    return main.kind, main.value, main.status


@pytest.mark.parametrize(
    ("cells", "heading", "expected"),
    [
        ({"Clear": "1", "Road": "1/2"}, "MP", ("cost", 0.5, "read")),
        ({"Clear": "1/1", "Hills": "2/2", "Woods": "1/2"}, "MP", ("cost", 1, "inferred")),
        ({"Clear": "1", "Woods": "2/3"}, "MP", ("cost", 2, "inferred")),
        ({"Clear": "1", "Sea": "-"}, "MP", ("prohibited", None, "read")),
        ({"Clear": "1", "Sea": "P", "Town": "-"}, "MP", ("other_terrain", None, "inferred")),
        ({"Sea": "P", "Ramp": "N/A"}, "MP", ("not_applicable", None, "read")),
        ({"Clear": "1", "Sea": "0"}, "MP", ("prohibited", None, "inferred")),
        ({"River": "+1", "Bridge": "0"}, "MP", ("other_terrain", None, "read")),
        ({"Clear": "1", "Sea": "-1"}, "MP", ("prohibited", None, "inferred")),
        ({"River": "+1", "Trail": "-1"}, "MP", ("extra", -1, "read")),
        ({"Clear": "1", "Woods": "0.5"}, "Speed", ("multiplier", 2, "read")),
        ({"Clear": "100%", "Woods": "50%"}, "Movement", ("multiplier", 2, "inferred")),
        ({"Clear": "100%", "Woods": "150%"}, "Cost", ("multiplier", 1.5, "read")),
        ({"Clear": "0", "Woods": "1"}, "Movement penalty", ("extra", 1, "inferred")),
    ],
)
def test_movement(cells, heading, expected):
    assert last(cells, heading) == expected


@pytest.mark.parametrize(
    ("cells", "heading", "expected"),
    [
        ({"Woods": "2"}, "Combat DRM", ("drm", 2, "read")),
        ({"Woods": "2"}, "Columns left", ("shift", -2, "read")),
        ({"Woods": "+2"}, "Column shift", ("shift", -2, "inferred")),
        ({"Woods": "20"}, "DefensePct", ("defense_bonus", 20, "read")),
        ({"Clear": "0", "Woods": "2"}, "Defense", ("defense_bonus", 2, "read")),
        ({"Clear": "1.0", "Woods": "1.5"}, "Defense", ("defense_multiplier", 1.5, "read")),
        ({"Woods": "x0.5"}, "Damage to defender", ("attack_multiplier", 0.5, "read")),
        ({"Woods": "x0.5"}, "Defense", ("defense_multiplier", 0.5, "inferred")),
        ({"Hills": "-1 col", "Woods": "-2"}, "Combat", ("shift", -2, "read")),
    ],
)
def test_combat(cells, heading, expected):
    assert last(cells, heading, "combat") == expected


def test_the_notes_say_what_a_combat_figure_is():
    notes = ["All combat figures are column shifts."]
    assert last({"Woods": "-1"}, "Combat", "combat", notes) == ("shift", -1, "read")


def test_a_section_says_that_its_figures_are_added():
    assert last({"Brook": "1"}, "MP", section="Hexsides (add to the hex)") == ("extra", 1, "read")


def test_sharers_take_the_figures_in_order():
    found = effects({"Woods": "1/2/P"}, "MP", sharers=("Foot", "Horse", "Guns"))
    assert [(e.unit, e.value, e.condition) for e in found] == [
        ("Foot", 1, None),
        ("Horse", 2, None),
        ("Guns", None, None),
    ]


def test_too_few_figures_for_the_sharers_are_doubted():
    assert last({"Woods": "2/2"}, "MP", sharers=("Foot", "Horse", "Guns"))[2] == "inferred"


def test_a_code_for_impassable_leaves_the_combat_column_alone():
    notes = ["A cost of -1 means that the unit cannot enter."]
    assert last({"Woods": "-1"}, "MP", notes=notes) == ("prohibited", None, "read")
    assert last({"Woods": "-1"}, "DRM", "combat", notes) == ("drm", -1, "read")
