"""What makes the reader unsure of a figure, and the like case that does not."""

import pytest

from terrain_analysis.notation import Column, Entry, Sharers, read_column, read_legend

TERRAINS = ("Clear", "Woods", "Marsh", "Stream hexside")


def column(table, heading, cells, note="", sharers=()):
    entries = tuple(map(Entry, cells.split("|"), TERRAINS))
    return read_column(Column(table, heading, entries, Sharers(sharers)), read_legend([note], {}))


@pytest.mark.parametrize(
    ("table", "heading", "cells", "note", "code"),
    [
        ("movement", "Infantry", "6|3|2", "", "speed_or_cost"),
        ("movement", "Infantry", "2|3|1", "", None),
        ("movement", "Travel time (hours)", "4|6|8", "", "speed_or_cost"),
        ("movement", "Max move", "3|1|3", "", "speed_or_cost"),
        ("movement", "Move cost / List of tiles", "1|2|3", "", None),
        ("movement", "Movement modifier", "0|-1|-2", "", "speed_or_cost"),
        ("movement", "Move", "1|2|31", "1. Only by road.", "out_of_scale"),
        ("movement", "Move", "1|2|12", "", None),
        ("movement", "Move", "1|2|40", "", "out_of_scale"),
        ("movement", "Move", "1|2|8.21", "", "out_of_scale"),
        ("movement", "Move", "1|2|3|1", "", "cost_or_extra"),
        ("movement", "Move", "1|2|4+", "", "cost_or_extra"),
        ("movement", "Move", "1|2|2 up 1 down", "", "rival_figures"),
        ("movement", "Move", "1|2|1/2 move", "", "speed_or_cost"),
        ("movement", "Move", "1|2|2 or 3", "", "unexplained_pair"),
        ("movement", "Move", "1|2|2 or 3", "The second figure is for going uphill.", None),
        ("movement", "Move", "1|2|2 or 3", "The second figure is for guns.", "unexplained_pair"),
        ("combat", "Combat", "0|-1", "", "bare_figure"),
        ("combat", "Combat", "0|-1", "Figures are added to the die roll.", None),
        ("combat", "Combat modifier", "0|-1", "", None),
        ("combat", "DRM", "0|(1)", "", "lone_parentheses"),
        ("combat", "DRM", "0|1-", "", "sign_after_figure"),
        ("combat", "DRM", "0|-1/3", "", "bare_figure"),
        ("combat", "To hit", "4+|5+|6", "", "bare_figure"),
        ("combat", "Fire defense", "9|11|12", "", "bare_figure"),
        ("combat", "Combat", "NE|3 Add 1 to die roll", "", "rival_figures"),
    ],
)
def test_the_last_cell_is_doubted_for_its_reason(table, heading, cells, note, code):
    main = column(table, heading, cells, note)[-1][0]
    assert (main.code, main.status == "read") == (code, code is None)


@pytest.mark.parametrize(
    ("table", "text", "note", "expected"),
    [
        ("movement", "No movement restrictions", "", [("other_terrain", None)]),
        ("movement", "One-half movement point", "", [("cost", 0.5)]),
        ("movement", "One and a half MP", "", [("cost", 1.5)]),
        ("movement", "uses up all your remaining AP", "", [("allowance", 1)]),
        ("movement", "can't walk here", "", [("prohibited", None)]),
        ("movement", "2 turns", "", [("text", None)]),
        ("movement", "３", "", [("cost", 3)]),
        ("movement", "Lancers may not enter", "", [("text", None), ("prohibited", None)]),
        ("combat", "No combat allowed", "", [("prohibited", None)]),
        ("combat", "No combat restrictions", "", [("none", None)]),
        ("combat", "No attacks in Winter turns", "", [("text", None), ("prohibited", None)]),
        ("combat", "May attack only across bridges", "", [("prohibited", None), ("text", None)]),
        ("combat", "Units attacked here are doubled", "", [("defense_multiplier", 2)]),
        ("combat", "Defense doubled, max +5", "", [("defense_multiplier", 2), ("text", None)]),
        ("combat", "-1", "Figures are columns on the odds table.", [("shift", -1)]),
    ],
)
def test_wordings(table, text, note, expected):
    effects = column(table, table, f"|{text}", note)[-1]
    assert [(effect.kind, effect.value) for effect in effects] == expected


def test_a_note_can_make_hexside_costs_extras():
    effects = column("movement", "Move", "1|2|3|1", "Hexside costs are added to the cost of the hex.")
    assert [cell[0].kind for cell in effects] == ["cost", "cost", "cost", "extra"]


def test_each_side_of_a_pair_has_its_own_factor():
    (effects,) = column("combat", "Att/Def", "x1/2 / x2", sharers=("Att", "Def"))
    assert [(e.unit, e.kind, e.value, e.status) for e in effects] == [
        ("Att", "attack_multiplier", 0.5, "read"),
        ("Def", "defense_multiplier", 2, "read"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Infantry only; 3 MP", [("prohibited", None, None, "inferred"), ("cost", 3, "Infantry", "read")]),
        (
            "Tanks only by road; others 2",
            [("prohibited", None, "Tanks", "inferred"), ("cost", 2, None, "read")],
        ),
        ("Only at a bridge; +1 MP", [("prohibited", None, None, "inferred"), ("extra", 1, None, "read")]),
        ("Closed unless frozen, then 2", [("prohibited", None, None, "read"), ("cost", 2, None, "inferred")]),
        ("Movement halved", [("multiplier", 2, None, "inferred")]),
        ("Half a move to cross", [("allowance", 0.5, None, "read")]),
        ("2 hexes per MP", [("cost", 0.5, None, "read")]),
        ("1 MP for 4 hexes", [("cost", 0.25, None, "read")]),
        ("Units moving entirely along it get +1 MP", [("extra", 1, None, "inferred")]),
        ("½ in column", [("cost", 0.5, None, "read")]),
    ],
)
def test_words_that_turn_a_figure_round(text, expected):
    effects = column("movement", "Movement cost", f"1|{text}")[-1]
    assert [(e.kind, e.value, e.unit, e.status) for e in effects if e.kind != "text"] == expected


@pytest.mark.parametrize(
    ("text", "note", "kind", "status"),
    [
        ("As other terrain in the hex", "", "other_terrain", "read"),
        ("No effect; use other terrain", "", "other_terrain", "read"),
        ("2 for all", "", "cost", "read"),
        ("2 {4}", "", "cost", "read"),
        ("All\nother units 2", "", "cost", "read"),
        ("= Woods", "", "same_as", "read"),
        ("•", "", "other_terrain", "inferred"),
        ("Gate only", "", "prohibited", "inferred"),
        ("Ski only, +1", "", "prohibited", "inferred"),
        ("nur auf Straßen", "", "prohibited", "inferred"),
        ("1 bonus move", "", "text", "read"),
        ("A", "A takes all movement and N cannot be entered", "allowance", "read"),
        ("N", "A takes all movement and N cannot be entered", "prohibited", "read"),
        ("PR", "PR prohibited; NE no effect", "prohibited", "read"),
        ("ZZ", "NA = not allowed · ZZ = other terrain · ¹ roll a die", "other_terrain", "read"),
    ],
)
def test_the_main_effect_of_an_odd_movement_cell(text, note, kind, status):
    main = column("movement", "Movement cost", f"1|{text}", note)[-1][0]
    assert (main.kind, main.status) == (kind, status)
