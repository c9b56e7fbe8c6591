import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from terrain_analysis.model.schema import COMBAT_KINDS, MOVEMENT_KINDS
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


def read(text, table="movement", notes=()):
    legend = read_legend(notes, {}, ["Clear", "Woods", "Paved Road"])
    return read_column(Column(table, table, (Entry(text, "Heath"),)), legend)[0]


def rows(effects, *fields):
    return [tuple(getattr(effect, field) for field in ("kind", "value", *fields)) for effect in effects]


def cases(table, status, meanings):
    return [
        (table, status, text, *meaning) for meaning, texts in meanings.items() for text in texts.split("|")
    ]


@pytest.mark.parametrize(
    ("table", "status", "text", "kind", "value"),
    cases(
        "movement",
        "read",
        {
            ("cost", 2): "2|2 MP|2MP per hex|Two movement points|2¹|2^{1,2}|2†|2 (a)|2; must stop|2 PM|2 (4)",
            ("cost", 1.5): "1½|1 ½|1 1/2|1-1/2|1,5|1.5 BP",
            ("cost", 0.5): "1/2|.5|¹⁄₂|1/2²|½ MP",
            ("extra", 1): "+1|+ 1|OT+1|1 & COT|Other terrain +1|Costs 1 additional MP to cross",
            ("multiplier", 2): "x2|×2|2x|OTx2|2 x COT|Double cost|Half speed|Doppelte Kosten",
            ("allowance", 1): "ALL|All MPs|Entire movement allowance|Takes a full move|Tous les PM",
            ("allowance", 0.5): "Half MA|1/2 MA|Takes half a move to cross",
            ("prohibited", None): "P|May not enter|Prohibited except at bridges|Interdit|Verboten|Prohibido",
            ("other_terrain", None): "NE|+0|No additional cost|Same as other terrain in hex|Full move",
            ("same_as", None): "As Clear|Treat as woods",
            ("text", None): 'See 8.31|Must stop|Negates other terrain|2-3|-2"|1d6'
            "|Not prohibited|May move only one hex|1,000",
        },
    )
    + cases(
        "combat",
        "read",
        {
            ("shift", -1): "1L|L1|←1|-1 col|Shift one column to the left|1 column in defender's favor"
            "|Odds reduced 1 level|1 colonne à gauche|1 Spalte nach links|1 columna a la izquierda",
            ("shift", 2): "2R|2 columns right|→→",
            ("defense_multiplier", 1.5): "Defense increased by half",
            ("drm", -1): "−1 DRM|Subtract one from the die roll|DRM -1|Attacker - 1 DRM|-1 au dé",
            ("defense_multiplier", 2): "Defender doubled|Def. x2|Dx2|Defender\ndoubled|Défenseur doublé"
            "|Defender's strength multiplied by 2|Verteidiger verdoppelt",
            ("attack_multiplier", 0.5): "Attacker halved|Att x.5|Att ÷2|Attacker ½|Atacante a la mitad",
            ("defense_bonus", 25): "+25% defense|Defender adds 25 to his strength",
            ("none", None): "0|–|No effect|Fords do not modify the odds|No overruns",
            ("prohibited", None): "May not attack across|No combat",
            (
                "text",
                None,
            ): "Defender not doubled|+1 morale|Hits on 5-6|4+|Defender rolls 2 dice|Retreat prohibited",
        },
    )
    + cases(
        "movement",
        "inferred",
        {("cost", 0.5): "2-Jan|2024-01-02", ("prohibited", None): "X|N/A|255|Ski only"},
    )
    + cases("combat", "inferred", {("defense_multiplier", 2): "x2|Doubled", ("shift", -2): "Shift two"})
    + cases(
        "movement",
        "unknown",
        {("unknown", None): "1/0|0/0|inf|nan|1e999|=1+1|@SUM(1,2)|#NAME?|3-Feb|45293|3 5|<i>7</i>|(2"},
    ),
)
def test_main_effect(table, status, text, kind, value):
    main = read(text, table)[0]
    assert (main.kind, main.value, main.status) == (kind, value, status)


@pytest.mark.parametrize("text", ["(" * 5000, "(" * 900 + "2" + ")" * 900, "9" * 5000, "9" * 400])
def test_monstrous_cells_are_unknown_with_a_short_finding(text):
    (effect,) = read(text)
    assert (effect.status, effect.value) == ("unknown", None)
    assert len(effect.doubt) < 250


def test_alternatives_are_labelled_and_share_the_last_marks():
    assert rows(read("3 [2/4] †"), "condition", "marks") == [
        ("cost", 3, None, ("†",)),
        ("cost", 2, "bracketed", ("†",)),
        ("cost", 4, "bracketed, 2nd figure", ("†",)),
    ]


@pytest.mark.parametrize(
    "text",
    ["2 Inf, Cav / Art prohibited", "Inf, Cav 2; Art P", "Inf/ Cav: 2, Art: P", "2 for Inf and Cav (Art P)"],
)
def test_units_in_a_cell(text):
    assert rows(read(text), "unit") == [("cost", 2, "Inf"), ("cost", 2, "Cav"), ("prohibited", None, "Art")]


@pytest.mark.parametrize("text", ["Dry 1, Mud 3", "Dry: 1 Mud: 3", "DRY = 1\nMUD = 3", "1 if Dry; 3 in Mud"])
def test_weathers_in_a_cell(text):
    assert rows(read(text), "weather") == [("cost", 1, "Dry"), ("cost", 3, "Mud")]


def test_an_excepted_unit_does_not_get_the_main_reading():
    assert rows(read("Impassable except to infantry"), "unit") == [
        ("prohibited", None, None),
        ("text", None, "infantry"),
    ]


def test_combat_prose_keeps_weather_condition_and_subject():
    text = (
        "Dry, Frost: -1 DRM if all attackers attack across Snow: Mech attacker (not Eng) halved; No overruns"
    )
    assert rows(read(text, "combat"), "weather", "condition", "applies_to", "excepting") == [
        ("drm", -1, "Dry", "all across", None, None),
        ("drm", -1, "Frost", "all across", None, None),
        ("attack_multiplier", 0.5, "Snow", None, "Mech", "Eng"),
        ("text", None, "Snow", None, None, None),
    ]


def test_each_kind_of_combat_with_a_figure_is_a_subject():
    assert rows(read("Fire -1, Melee -2", "combat"), "unit") == [("drm", -1, "Fire"), ("drm", -2, "Melee")]


def test_costs_that_have_run_into_a_combat_cell():
    assert rows(read("3 Cav (2 Ski) -2", "combat"), "table", "unit", "condition") == [
        ("drm", -2, "combat", None, None),
        ("cost", 3, "movement", "Cav", None),
        ("cost", 2, "movement", "Ski", "parenthesized"),
    ]


def test_same_as_gives_the_charts_own_name():
    assert read("as paved road hex")[0].target == "Paved Road"


PIECES = [
    "1",
    "2",
    "0",
    "1/2",
    "½",
    "+",
    "-",
    "x",
    "%",
    "/",
    ",",
    ";",
    ":",
    "=",
    ".",
    "(",
    ")",
    "[",
    "]",
    "*",
    "^{a}",
    "\n",
    "&",
    "P",
    "NE",
    "OT",
    "all",
    "as",
    "if",
    "not",
    "only",
    "except",
    "and",
    "or",
    "Inf",
    "Mud",
    "Nov",
    "Defender",
    "attacker",
    "halved",
    "left",
    "DRM",
    "MP",
    "see",
    "Clear",
    "Axis",
    "Note",
    "Zzz",
    "up",
    "fire",
    "non",
    "May",
    "a",
    "L",
    "stop",
    "÷",
    "Q",
]
NOTES = ["Q = half of the movement allowance", "1. A note", "A dash means no entry."]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map(" ".join) | st.text(max_size=20))
def test_any_text_gives_sound_effects(text):
    legend = read_legend([text, *NOTES], {})
    is_value(text, legend), split_stack(text, 2, legend), split_marks(text, legend), split_note(text)
    for table in ("movement", "combat"):
        for effect in read_column(Column(table, text, (Entry(text, "Woods"),)), legend)[0]:
            assert effect.kind in (MOVEMENT_KINDS if effect.table == "movement" else COMBAT_KINDS)
            assert (effect.status == "read") == (effect.doubt is None) == (effect.code is None)
            assert effect.value is None or abs(effect.value) < 1e25
