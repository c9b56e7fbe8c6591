"""Footnotes beside profiles, edits and saved folders. tests/notation/test_sentences.txt has the wordings."""

import pytest
from footnoted import chart_text, footnoted

import terrain_analysis as ta
from terrain_analysis.model.charts import from_tables, rows
from terrain_analysis.model.resources import DATA
from terrain_analysis.model.schema import SCHEMAS
from terrain_analysis.notation.sentences import adopt_notes, apply_notes, decide
from terrain_analysis.rules.note_changes import Change, note_changes

BARBAROSSA = (DATA / "charts/barbarossa/chart.tsv").read_text(encoding="utf-8")
WEATHERS = (
    "Terrain\tDry\tMud\tSnow\tDRM\tNotes\n"
    "Clear\t1\t2\t2\t0\t\n"
    "Woods\t2\t3\t3\t+1\t{note}\n"
    "Marsh\t3\t4\t2\t+1\t\n"
    "River hexside\t+1\t+2\t+1\t+2\t\n\n{line}\n"
)


@pytest.fixture
def profile(tmp_path):
    def write(text):
        (tmp_path / "p.toml").write_text(text, encoding="utf-8")
        return tmp_path / "p.toml"

    return write


def answer(game, terrain, unit=None, weather=None, **options):
    move = ta.move_cost(game, terrain, unit=unit, weather=weather, **options)
    return move.cost if move.outcome == "allowed" else move.outcome, move.status


def codes(game):
    return {code for code in game.findings["code"] if code.startswith(("note_", "rule_", "profile_"))}


def tables_of(game):
    return {name: rows(game, name) for name in SCHEMAS}


def test_a_weather_that_only_a_note_names_compares():
    game = footnoted("Woods", "Doubled in mud. Cavalry pay 1 more.")
    table = ta.compare_movement(game, terrain="woods").set_index(["unit_class", "weather_class"])["cost"]
    assert (table["foot", "dry"], table["foot", "mud"], table["horse", "dry"]) == (2, 4, 3)


def test_a_unit_that_borrows_a_column_does_not_take_on_its_kind():
    game = footnoted("Woods", "Infantry pay 1 less. Cavalry pay 1 more. Rangers pay 1 more in snow.")
    assert [answer(game, "Woods", unit)[0] for unit in ("Foot", "Cavalry", "Rangers")] == [1, 3, 1]
    assert answer(game, "Hills", "Cavalry") == (2, "inferred")
    assert answer(game, "Hills", "ranger units") == (2, "read")


def test_a_rule_for_dry_weather_does_not_hold_in_a_notes_mud():
    game = footnoted("Woods", "Costs 1 in dry weather. Motorized units pay 5 in mud.")
    assert answer(game, "Woods", "Foot", "mud") == (2, "read")


def test_a_notes_column_and_printed_weathers():
    game = ta.read(text=WEATHERS.format(note="Ski units ignore snow. Armor pays 1 more.", line=""))
    assert answer(game, "Woods", "Ski", "Snow") == (2, "read")
    assert answer(game, "Woods", "foot", "Snow") == (3, "read")
    assert answer(game, "Woods", "tank", "Mud") == (4, "read")
    assert answer(game, "Marsh", "tank", "Mud") == (4, "read")


def test_what_a_note_says_of_frozen_rivers_puts_printed_snow_in_doubt():
    game = ta.read(text=WEATHERS.format(note="", line="Rivers have no effect when frozen."))
    assert answer(game, "River", weather="Frozen") == (1, "read")
    assert answer(game, "River", weather="Snow") == (3, "inferred")
    assert answer(game, "River", weather="Mud") == (4, "read")


def test_a_line_that_may_only_describe_a_printed_weather_is_unsure():
    game = ta.read(text=WEATHERS.format(note="", line="In mud, every hex costs 1 more."))
    assert answer(game, "Woods", weather="Mud")[1] == "inferred"


def test_a_limit_on_modifiers_and_on_factors():
    game = ta.read(text=WEATHERS.format(note="", line="The total DRM may not exceed +2."))
    assert ta.defense(game, ["Woods", "River"]).drm == 2
    chart = (
        "Terrain\tMP\tCombat\nClear\t1\tNE\nWoods\t2\tDefender doubled\nRiver hexside\t+1\tDefender doubled\n"
    )
    game = ta.read(text=f"{chart}\nThe defender is never more than doubled.")
    assert ta.defense(game, ["Woods", "River"]).defense_multiplier == 2


def test_a_note_that_runs_over_two_lines_is_one_sentence():
    game = footnoted("Woods", "Motorized units pay 1 more\nin mud.")
    assert [answer(game, "Woods", "Motorized", sky)[0] for sky in ("dry", "mud")] == [3, 4]


def test_a_line_on_the_allowance_changes_pace_and_no_cost():
    game = footnoted("", "Movement allowances are halved in mud.")
    table = ta.pace(game, terrain="woods", unit="foot", allowance=8).set_index("weather_class")
    assert (table["hexes"].to_dict(), set(table["cost"])) == ({"dry": 4, "mud": 2}, {2})


def test_a_sentence_that_is_not_understood_is_a_finding_and_a_doubt():
    game = footnoted("Marsh", "Vehicles tend to sink.")
    assert codes(game) == {"note_not_understood"}
    assert answer(game, "Marsh", "Motorized") == (4, "inferred")
    assert answer(game, "Woods", "Motorized") == (3, "read")
    assert ta.check(game)["message"].str.contains("Vehicles tend to sink").any()


def test_a_mark_whose_note_is_missing_is_a_doubt():
    game = ta.read(text=BARBAROSSA.replace("(a) Every", "(z) Every"), profile="barbarossa")
    assert answer(game, "Clear", "motorized", "Mud") == (2, "inferred")


def test_a_receipt_quotes_the_sentence_and_gives_the_whole_note():
    game = footnoted("Woods/Motorized", "Doubled in mud. Blocks line of sight.")
    move = ta.move_cost(game, "Woods", unit="Motorized", weather="Mud")
    assert (move.steps[-1].label, move.steps[-1].source) == ("“Doubled in mud.”", "note (a)")
    assert move.notes == ("Woods, note (a): Doubled in mud. Blocks line of sight.",)
    assert ta.move_cost(game, "Woods", unit="Foot", weather="Mud").notes == ()


def test_editing_a_bundled_footnote_changes_the_price():
    game = ta.read(text=BARBAROSSA.replace("pays 1 MP more", "pays 3 MP more"), profile="barbarossa")
    assert answer(game, "Clear", "motorized", "Mud") == (5, "read")
    assert answer(game, "Clear", "motorized", "Mud", when="soviet armor") == (2, "read")


def test_a_profiles_rule_is_flagged_when_its_note_changes():
    edited = BARBAROSSA.replace("still costs +1 in all", "still costs +2 in all")
    game = ta.read(text=edited, profile="barbarossa")
    assert "rule_stale" in codes(game)
    assert answer(game, ["Strongpoint", "Fortified Line"], "motorized")[1] == "inferred"


def test_a_note_that_is_reworded_into_a_rule_sets_the_profiles_aside():
    edited = BARBAROSSA.replace("For Lingering Mud, see rule 5.14.", "Costs 2 more in Lingering Mud.")
    game = ta.read(text=edited, profile="barbarossa")
    assert "rule_stale" in codes(game)
    assert answer(game, "Woods", "non-motorized", when="lingering mud")[0] == 4


@pytest.mark.parametrize("test", ['mark = "a"', 'terrain = "Woods"\ncites = "note (a)"', 'terrain = "woods"'])
def test_a_rule_that_the_profile_has_is_not_applied_twice(profile, test):
    rule = f'[[rules]]\n{test}\nunit = "Motorized"\nweather = "mud"\nadd = 1\n'
    game = footnoted("Woods", "In mud, motorized units spend 1 more.", profile=profile(rule))
    assert answer(game, "Woods", "Motorized", "Mud") == (4, "read")
    assert not codes(game)


def test_a_profile_that_disagrees_with_its_note_is_flagged(profile):
    rule = profile('[[rules]]\nmark = "a"\nunit = "Motorized"\nadd = 1\n')
    game = footnoted("Woods/Motorized", "Motorized units pay 3 more.", profile=rule)
    assert (answer(game, "Woods", "Motorized"), codes(game)) == ((4, "inferred"), {"rule_disagrees"})


def test_a_profiles_mark_matches_one_on_the_name(profile):
    rule = profile('[[rules]]\nmark = "a"\nadd = 2\n')
    assert answer(footnoted("Woods", "Blorp applies.", profile=rule), "Woods", "Foot") == (4, "read")


@pytest.mark.parametrize(
    "test",
    ['mark = "z"', 'terrain_mark = "a"', 'mark = "a"\nterrain = "Hills"', 'mark = "a"\nunit = "Motorized"'],
)
def test_a_rule_that_can_match_nothing_is_a_finding(profile, test):
    game = footnoted("Woods/Foot", "Blocks sight.", profile=profile(f"[[rules]]\n{test}\nadd = 2\n"))
    assert codes(game) == {"rule_matches_nothing"}


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        ("", (3, "inferred")),
        ('state = "confirmed"', (3, "read")),
        ('now = "+4 in rain."', (5, "read")),
    ],
)
def test_a_profile_confirms_or_rewords_a_sentence(profile, decision, expected):
    entry = profile(decision and f'[[sentences]]\nwas = "+1 in rain."\n{decision}\n')
    assert (
        answer(footnoted("River hexside", "+1 in rain.", profile=entry), "River", "Foot", "Rain") == expected
    )


def test_a_sentence_that_is_switched_off_takes_its_weather_with_it(profile):
    entry = profile('[[sentences]]\nwas = "Doubled in mud."\nstate = "off"\n')
    game = footnoted("Woods", "Doubled in mud. Rangers pay 1.", profile=entry)
    assert (list(game.weathers["name"]), answer(game, "Woods", "Rangers")) == (["dry"], (1, "read"))
    assert "×2" in game.sentences["reading"][0]
    assert codes(footnoted("Woods", "Tripled in mud.", profile=entry)) == {"profile_unmatched"}


@pytest.mark.parametrize("name", ["barbarossa", "asl", "own"])
def test_reading_the_notes_again_changes_nothing(charts, name):
    game = (
        charts[name] if name in charts else footnoted("Woods", "Tanks pay 5 in mud. It is eerie.", name=name)
    )
    tables = tables_of(game)
    apply_notes(tables)
    assert from_tables(name, tables) == game


def test_a_folder_of_format_1_keeps_its_answers_until_a_note_is_edited():
    tables = tables_of(footnoted("Woods/Motorized", "Motorized units pay 1 more."))
    tables |= {"sentences": [], "rules": []}
    assert answer(from_tables("old", tables), "Woods", "Motorized") == (3, "inferred")
    adopt_notes(tables)
    apply_notes(tables)
    assert answer(from_tables("old", tables), "Woods", "Motorized") == (3, "inferred")
    decide(tables, {"was": "Motorized units pay 1 more.", "now": "Motorized units pay 2 more."})
    apply_notes(tables)
    assert answer(from_tables("old", tables), "Woods", "Motorized") == (5, "read")


def test_each_sentence_lists_what_it_changes():
    ((_, road), (_, mud)) = note_changes(footnoted("Mountain", "Vehicles need a road. Doubled in mud."))
    assert road == [Change("Mountain + Road", "Motorized", None, "prohibited", "½")]
    assert mud == [Change("Mountain", "Foot", "Mud", "4", "8")]


@pytest.mark.parametrize(
    "note", ["x0 in mud.", "Divide by 0 in mud.", "((", "1/0", "pay " * 500, "a, " * 40, "<b>&", "é²"]
)
def test_no_note_breaks_the_reading(note):
    assert answer(ta.read(text=chart_text("Woods", note)), "Hills", "Foot") == (2, "read")
