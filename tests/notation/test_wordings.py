"""Wordings whose first figure, taken at its face, is not the cell's main effect."""

import pytest

from terrain_analysis.notation import Column, Entry, read_column, read_legend


def effects(table, heading, terrain, text, first="1", note=""):
    entries = (Entry(first, "Clear"), Entry(text, terrain))
    return read_column(Column(table, heading, entries), read_legend([note], {}, ["Clear"]))[-1]


def main(found):
    return found[0].kind, found[0].value, found[0].status


@pytest.mark.parametrize(
    ("terrain", "text", "expected"),
    [
        ("Road", "1/2 the cost of other terrain", ("multiplier", 0.5, "read")),
        ("Road", "+1 if the whole move is on it", ("extra", 1, "inferred")),
        ("Bridge", "+1", ("extra", 1, "read")),
        ("Road", "Reduces cost to 1", ("cost", 1, "inferred")),
        ("River", "Cross on 5+", ("text", None, "read")),
        ("River", "3 MP + hex", ("extra", 3, "read")),
        ("River", "3 to cross", ("cost", 3, "inferred")),
        ("River", "Free at a ford, otherwise +2", ("extra", 2, "read")),
        ("Woods", "Road: 1; Off-road: 3", ("cost", 3, "inferred")),
        ("Woods", "Difficult (3)", ("cost", 3, "inferred")),
        ("Woods", "Normal (1)", ("cost", 1, "inferred")),
        ("Woods", "60%", ("multiplier", 0.6, "inferred")),
    ],
)
def test_movement(terrain, text, expected):
    assert main(effects("movement", "MP cost", terrain, text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Defender at 150%", ("defense_multiplier", 1.5, "inferred")),
        ("Other terrain, plus 2L", ("shift", -2, "read")),
        ("+1 to the defender's die", ("drm", 1, "read")),
        ("Hard cover (-2 to hit)", ("drm", -2, "inferred")),
        ("No battles", ("prohibited", None, "read")),
        ("No blows across", ("none", None, "inferred")),
        ("Ford only: 2L", ("prohibited", None, "inferred")),
    ],
)
def test_combat(text, expected):
    assert main(effects("combat", "Combat", "River", text, first="NE")) == expected


@pytest.mark.parametrize(
    ("table", "heading", "cells", "note", "expected"),
    [
        ("movement", "Move penalty", ("None", "2"), "", ("extra", 2)),
        ("movement", "Move penalty", ("0%", "50%"), "", ("multiplier", 2)),
        ("movement", "Movement bonus", ("1", "2"), "", ("cost", 2)),
        ("movement", "Guns", ("Not allowed", "NA"), "", ("prohibited", None)),
        ("combat", "Subtract from die roll", ("0", "2"), "", ("drm", -2)),
        ("combat", "Defense penalty", ("0", "1"), "", ("defense_bonus", -1)),
        ("combat", "Modifier", ("0", "+2"), "Add it to the defender's strength.", ("defense_bonus", 2)),
    ],
)
def test_a_heading_or_note_that_changes_the_sense(table, heading, cells, note, expected):
    assert main(effects(table, heading, "Marsh", cells[1], cells[0], note)) == (*expected, "inferred")


def test_a_label_does_not_reach_a_clause_with_its_own_subject():
    found = effects("movement", "MP", "Marsh", "Infantry: 3; all others prohibited")
    assert [(each.unit, each.kind) for each in found] == [("Infantry", "cost"), (None, "prohibited")]


def test_as_clear_in_one_weather():
    found = effects("movement", "MP", "Marsh", "4; treat as Clear when frozen")
    assert [(each.weather, each.kind) for each in found] == [(None, "cost"), ("frozen", "same_as")]


def test_a_note_that_defines_a_heading_of_one_word():
    note = "Squads have 5. Cover is added to the die roll."
    assert main(effects("combat", "Cover", "Woods", "+2", "0", note)) == ("drm", 2, "read")


@pytest.mark.parametrize(
    ("table", "heading", "cells", "note", "expected"),
    [
        ("combat", "Defense", "125%|80%|150%", "", ("defense_multiplier", 1.5, "inferred")),
        ("combat", "Defense", "25%|0%|150%", "", ("defense_bonus", 150, "read")),
        ("combat", "Defense factor", "2|1|3", "", ("defense_bonus", 3, "inferred")),
        ("combat", "Defense bonus", "2|1|3", "", ("defense_bonus", 3, "read")),
        ("combat", "Defense", "2|3|4", "Defense is the number of dice to roll.", ("drm", 4, "inferred")),
        ("combat", "Modifier", "-1|0|-2", "Each point is a column on the CRT.", ("shift", -2, "read")),
        ("movement", "Foot", "1|2|2", "A hex costs 1; add the amount shown.", ("extra", 2, "inferred")),
        ("movement", "Foot", "1|2|2", "It shows how many hexes a unit moves.", ("cost", 2, "inferred")),
    ],
)
def test_a_chart_with_no_open_ground(table, heading, cells, note, expected):
    entries = tuple(map(Entry, cells.split("|"), ("Town", "Lake", "River")))
    assert main(read_column(Column(table, heading, entries), read_legend([note], {}))[-1]) == expected


@pytest.mark.parametrize(
    ("text", "troops"),
    [
        ("3 (2 for Alpine)", "Alpine"),
        ("3 (Mountain 2)", "Mountain"),
        ("3; 2 for jungle units", "jungle"),
        ("Alpine troops 2, others 3", "Alpine"),
        ("Alpine: 2; Others: 3", "Alpine"),
    ],
)
def test_troops_named_after_terrain(text, troops):
    found = effects("movement", "MP", "Rough", text)
    assert {(each.unit, each.value, each.condition) for each in found} == {(None, 3, None), (troops, 2, None)}


@pytest.mark.parametrize("text", ["2 for each mountain hex", "2 in mountains", "In jungle units pay 2"])
def test_terrain_that_only_restates_the_row(text):
    (found,) = effects("movement", "MP", "Mountain", text)
    assert (found.unit, found.value, found.condition) == (None, 2, None)


def test_the_others_are_the_main_case_after_an_unknown_label():
    found = effects("movement", "MP", "Rough", "Gurkhas: 2; Others: 3")
    assert [(each.value, each.condition) for each in found] == [(3, None), (2, "Gurkhas")]
