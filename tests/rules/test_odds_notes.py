"""What the notes under a results table say of its ends, and of its results."""

import pytest

import terrain_analysis as ta

TABLE = "Die\t1:2\t1:1\t2:1\n1-2\tAE\tAR\tDR\n3-4\tAR\tDR\tDR\n5-6\tAR\tDR\tDE\n\n"


@pytest.fixture(scope="module")
def game():
    return ta.read(text="Terrain\tMP\tCombat\nClear\t1\tNone\nTown\t1\t1 left")


@pytest.mark.parametrize(
    ("note", "below", "above"),
    [
        ("Odds less than 1:2 are treated as 1:2 and odds greater than 2:1 as 2:1.", "1:2", "2:1"),
        ("Attacks below 1:2 are not allowed. Those above 2:1 use the last column.", "prohibited", "2:1"),
        ("Die rolls less than 1 are treated as 1.", "unknown", "2:1"),
        ("Units with less than 2 steps may not advance.", "unknown", "2:1"),
        ("Odds greater than 2:1 are an automatic DE.", "unknown", "unknown"),
        ("Attacks over 2:1 use the 2:1 column with +1 for each further step.", "unknown", "unknown"),
    ],
)
def test_only_a_note_about_the_columns_settles_an_attack_off_the_table(game, note, below, above):
    table = ta.results_table(text=TABLE + note, die="1d6")
    fights = [ta.odds(game, "Clear", ratio=ratio, table=table) for ratio in ("1:4", "5:1")]
    assert [fight.column or fight.outcome for fight in fights] == [below, above]


@pytest.mark.parametrize(
    "legend",
    [
        "DR = The attacker forces the defender to retreat\nAR = The defender repulses the attacker",
        "DR = Defender retreats with no loss\nDE = Defender eliminated without a retreat",
        "DR = Defending units that are not in a city retreat",
    ],
)
def test_success_follows_whom_a_result_befalls(legend):
    assert ta.results_table(text=TABLE + legend, die="1d6").success == ["DR", "DE"]


def test_a_difference_is_no_attack_on_a_table_of_odds(game):
    with pytest.raises(ta.ChartError, match="table of odds"):
        ta.odds(game, "Clear", ratio="+2", table=ta.results_table(text=TABLE, die="1d6"))
