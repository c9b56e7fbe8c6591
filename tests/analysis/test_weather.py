import pytest

import terrain_analysis as ta

CHART = """\
Terrain\tDry\tMud
Clear\t1\t2
Sand\t3\t2
Hills\t2\t2
Swamp\tP\t3
Gorge\t3\tP
Lake\tP\tP
Forest\t2\tAll
Dunes\tAll\t3
Jungle\tAll\tAll
Marsh\t2\t#REF!
Scrub\t#REF!\t2
"""
pytestmark = pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")


@pytest.fixture(scope="module")
def table():
    return ta.compare_weather(ta.read(text=CHART, name="mine")).set_index("terrain")


def test_each_kind_of_change(table):
    assert table["change"].to_dict() == {
        "Clear": "harder", "Sand": "easier", "Hills": "same", "Swamp": "opens", "Gorge": "closes",
        "Lake": "same", "Forest": "harder", "Dunes": "easier", "Jungle": "same",
        "Marsh": "unknown", "Scrub": "unknown",
    }  # fmt: skip


def test_a_ratio_needs_two_costs(table):
    assert table["ratio"].dropna().to_dict() == {"Clear": 2, "Sand": pytest.approx(2 / 3), "Hills": 1}


def test_doubt_about_the_dry_cost_carries_over(table):
    assert table.loc["Scrub", ["cost", "status", "reason"]].tolist() == [2, "unknown", "unreadable"]


def test_a_footnote_counts(charts):
    (row,) = ta.compare_weather(
        charts["barbarossa"], terrain="clear", unit="tracked", weather="mud"
    ).itertuples()
    assert (row.dry_cost, row.cost, row.ratio, row.change) == (1, 3, 3, "harder")


def test_a_game_without_weather_has_no_rows_but_the_same_columns(charts):
    some, none = ta.compare_weather(charts), ta.compare_weather(charts["asl"])
    assert set(some["game"]) == {"barbarossa", "grand-europa"}
    assert "dry" not in set(some["weather_class"])
    assert none.empty
    assert none.dtypes.equals(some.dtypes)


def test_a_wrong_name_is_refused(charts):
    with pytest.raises(ta.ChartError, match="Nearest: Mud"):
        ta.compare_weather(charts, weather="mudd")
