import pytest
from driving import choose, control, csv_rows, page, saved, text

import terrain_analysis as ta


@pytest.fixture
def calculator(charts):
    return ta.widgets.calculator(charts)


def test_a_step_gives_both_receipts_their_python_and_a_csv(calculator, charts):
    choose(calculator, game="barbarossa", unit="motorized", weather="Mud", base_hex="Hills")
    choose(calculator, overlays=("Woods",), hexsides=("River hexside",))
    assert "7 MP" in text(calculator)
    assert "+2 DRM" in text(calculator)
    move, fight, attack = (
        eval(line, {"ta": ta, "charts": charts}) for line in page(calculator).xpath("//code/text()")
    )
    assert (move.cost, fight.drm) == (7, 2)
    assert attack.defense == fight
    rows = [row for row in csv_rows(saved(calculator, "CSV")[1]) if row["table"] == "movement"]
    assert [(row["term"], row["cost"]) for row in rows] == [
        ("Hills", "3"),
        ("Woods", "2"),
        ("River hexside", "2"),
        ("Total", "7"),
    ]
    choose(calculator, route="Main Road")
    assert "3 MP" in text(calculator)


def test_climb_allowance_and_conditions(calculator):
    choose(calculator, base_hex="Woods", levels_climbed=1)
    assert "4 MF" in text(calculator)
    choose(calculator, levels_climbed=0, unit="Fully Tracked", allowance="13½")
    assert "13½ MP" in text(calculator)
    choose(calculator, conditions=("indirect",))
    assert "-1 DRM" in text(calculator)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"allowance": "lots"}, "is not a number"),
        ({"allowance": "0"}, "above 0"),
        ({"allowance": "-2"}, "above 0"),
        ({"conditions": ("shallow", "deep")}, "cannot both hold"),
        ({"base_hex": None}, "Nothing is picked"),
    ],
)
def test_a_choice_that_makes_no_sense_is_answered_in_words(calculator, choices, words):
    choose(calculator, **choices)
    assert words in text(calculator)
    assert "The move" not in text(calculator)


def test_another_game_starts_afresh(calculator):
    choose(calculator, base_hex="Woods", levels_climbed=2, allowance="4")
    choose(calculator, game="grand-europa")
    assert control(calculator, "Base hex").value == "Clear"
    assert "climb=" not in text(calculator)
    assert "allowance=" not in text(calculator)


def test_every_option_of_every_game_gives_a_receipt(calculator, charts):
    for game in charts:
        choose(calculator, game=game)
        for label in ("Unit", "Weather", "Attacker", "Route", "Base hex"):
            picker = control(calculator, label)
            for _, value in picker.options[: -1 if label == "Base hex" else None]:
                picker.value = value
                assert calculator.message.value == "", (game, label, value)


def test_the_defence_follows_the_unit(calculator):
    choose(calculator, game="grand-europa")
    choose(calculator, base_hex="Forest", unit="Other")
    assert "defender), attack ×½" not in text(calculator)
    choose(calculator, unit="Mot")
    assert "defender), attack ×½" in text(calculator)


def test_the_odds_follow_the_attack_and_what_counts_as_success(calculator):
    choose(calculator, game="barbarossa")
    assert "67% success on the 3:1 column" in text(calculator)
    choose(calculator, attack="soon")
    assert "Type an attack such as 3:1" in text(calculator)
    assert "The move" in text(calculator)
    choose(calculator, attack="6:1", success=("DE",))
    assert 'success=["DE"]' in text(calculator)
    choose(calculator, game="asl")
    assert "There are no odds to show" in text(calculator)


def test_it_opens_on_the_library_and_every_game_answers():
    calculator = ta.widgets.calculator()
    games = control(calculator, "Game")
    assert ("Advanced Squad Leader", "asl") in games.options
    assert len(games.options) >= 45
    for _, game in games.options:
        games.value = game
        assert calculator.message.value == "", game


def test_new_charts_keep_the_choices(calculator, charts):
    choose(calculator, game="barbarossa")
    choose(calculator, base_hex="Hills", allowance="5")
    calculator.set_charts(ta.load()[["barbarossa"]])
    assert (control(calculator, "Base hex").value, control(calculator, "Allowance").value) == ("Hills", "5")
