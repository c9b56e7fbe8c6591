import pytest

from terrain_analysis.notation import (
    Column,
    Entry,
    is_value,
    read_column,
    read_legend,
    split_marks,
    split_note,
    split_stack,
)

PLAIN = read_legend([], {})


@pytest.mark.parametrize(
    ("line", "notes"),
    [
        ("(b) Not in mud.", [("footnote", "b", "Not in mud.")]),
        ("² Not in mud.", [("footnote", "2", "Not in mud.")]),
        ("**Not in mud.", [("footnote", "**", "Not in mud.")]),
        (
            "Key: I = Impassable; S = Stop",
            [("text", None, "Key:"), ("legend", "I", "Impassable"), ("legend", "S", "Stop")],
        ),
        ("- = No effect", [("legend", "-", "No effect")]),
        ("Note: mud slows everybody.", [("text", None, "Note: mud slows everybody.")]),
    ],
)
def test_split_note(line, notes):
    assert split_note(line) == notes


@pytest.mark.parametrize(
    ("line", "table", "text", "expected"),
    [
        ("NE = No entry", "movement", "NE", ("prohibited", None, ())),
        ("P: Pay a toll", "movement", "2 P", ("cost", 2, ("P",))),
        ("P = Prohibited to all units at all times", "movement", "P", ("prohibited", None, ())),
        ("H = Half of the movement allowance", "movement", "H", ("allowance", 0.5, ("H",))),
        ("254 = must stop", "movement", "254", ("text", None, ())),
        ("A dash means that entry is forbidden.", "movement", "—", ("prohibited", None, ())),
        ("AT : selon l'autre terrain", "combat", "AT", ("other_terrain", None, ())),
        ("D = Defender doubled", "combat", "D", ("defense_multiplier", 2, ())),
        ("R = Rout check", "combat", "-1R DRM", ("drm", -1, ("R",))),
        ("(1) Only by day.", "movement", "2 (1)", ("cost", 2, ("1",))),
        ("4. Only by day.", "movement", "Prohibited 4", ("prohibited", None, ("4",))),
    ],
)
def test_the_legend_outranks_the_built_in_words(line, table, text, expected):
    (main,) = read_column(Column(table, table, (Entry(text, "Woods"),)), read_legend([line], {}))[0]
    assert (main.kind, main.value, main.marks, main.status) == (*expected, "read")


def test_a_profile_outranks_the_legend():
    legend = read_legend(["X = Prohibited"], {"X": "no effect"})
    assert read_column(Column("movement", "MP", (Entry("X", "Town"),)), legend)[0][0].kind == "other_terrain"


def test_is_value():
    assert [
        t for t in ("2", "P", "NE", "ALL", "2d", "1L", "+1 DRM", "x½", "2 (1/3)") if not is_value(t, PLAIN)
    ] == []
    assert [t for t in ("", "Woods", "MP", "Infantry", "Level 2 Hill", "Turn 3") if is_value(t, PLAIN)] == []


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("4 P", ["4", "P"]),
        ("+2 (c) OT (d)", ["+2 (c)", "OT (d)"]),
        ("2\n3", ["2", "3"]),
        ("1/3 1", ["1/3", "1"]),
        ("1 1/2", ["1", "1/2"]),
        ("2 & COT", None),
        ("See 4.2", None),
    ],
)
def test_split_stack(text, parts):
    assert split_stack(text, 2, PLAIN) == parts


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Redoubt (b, c)", ("Redoubt", ("b", "c"))),
        ("Ford¹†", ("Ford", ("1", "†"))),
        ("Copse ^{[c]}", ("Copse", ("c",))),
        ("Lake (hexside)*", ("Lake (hexside)", ("*",))),
        ("Fort (2)", ("Fort (2)", ())),
    ],
)
def test_split_marks(name, expected):
    assert split_marks(name, PLAIN) == expected


def test_footnotes_that_run_on_in_one_line():
    notes = split_note("P = prohibited. (a) Guards pay 1 less. (b) Not in mud. ** Must stop.")
    assert [key for _, key, _ in notes] == ["P", "a", "b", "**"]


def test_a_dash_that_means_not_applicable():
    assert read_legend(["A dash means not applicable."], {}).senses["-"].role == "not_applicable"


def test_a_code_for_a_stop_reads_as_its_meaning():
    legend = read_legend(["254 = Must stop"], {})
    ((effect,),) = read_column(Column("movement", "MP", (Entry("254", "Mountain"),)), legend)
    assert (effect.kind, effect.detail) == ("text", "Must stop")
