"""Weather tables in the ways that games print them."""

import warnings
from fractions import Fraction as F

import pytest

import terrain_analysis as ta

OCTOBER = {"Dry": F(2, 3), "Mud": F(1, 3)}
BY_ROLL = "Die|Sep|October|Nov\n1-2|Dry|Dry|Dry\n3-4|Dry|Dry|Mud\n5|Dry|Mud|Mud\n6|Mud|Mud|Snow"
BY_WEATHER = "Month|Dry|Mud|Snow\nSep|1-5|6|-\nOctober|1-4|5,6|–\nNov|1-2|3-5|6"
ALL_YEAR = "Die|Weather\n0 or less|Dry\n1-4|Dry\n5-6|Mud\n7+|Snow"


def read(table, *notes, die="1d6"):
    return ta.weather_table(text="\n".join([table.replace("|", "\t"), "", *notes]), die=die)


def turned(table):
    return "\n".join(map("|".join, zip(*(line.split("|") for line in table.splitlines()), strict=True)))


@pytest.mark.parametrize(
    "table",
    [
        BY_ROLL,
        turned(BY_ROLL),
        BY_WEATHER,
        turned(BY_WEATHER),
        ALL_YEAR,
        turned(ALL_YEAR),
        "Weather|Roll\nDry|1-4\nMud|5-6",
        "Roll|Weather|Effect\n1-4|Dry|None\n5-6|Mud|Half speed",
        "Month|Weather\nSep|1-5 Dry, 6 Mud\nOctober|1-4 Dry, 5-6 Mud",
        "Month|Weather\nSep|Dry (1-5), Mud (6)\nOctober|Dry (1-4), Mud (5-6)",
        "Sep: 1-5 = Dry; 6 = Mud\nOctober: 1-4 = Dry; 5-6 = Mud",
        "Turn|Month|Dry|Mud*\n1|Sep|Auto|\n2|October|1-4|5-6\n3|Nov|1|2-6",
        "Month|Dry|Mud|Notes\nSep|1-5|6|Harvest\nOctober|≤4|5+|",
        "|Ground||Sky|\nMonth|Dry|Mud|Fair|Cloudy\nSep|1-5|6|2-9|10-12\nOctober|1-4|5-6|2-7|8-12",
        "Month|Dry|Mud\nMar/Apr|1|2-6\nSep-Nov|1-4|5-6",
        "Month|Dry|Mud\nOct 1-15|1-4|5-6\nOct 16-31|1-4|5-6\nNov|1|2-6",
    ],
)
def test_ways_of_printing_one_roll(table):
    assert read(table).chances("October") == OCTOBER


def test_periods_by_turn_and_by_date():
    by_turn = read("Turn|Dry|Mud\n1-3|1-6|-\n4-6|1-4|5-6\n7+|1|2-6")
    assert by_turn.chances("4-6") == by_turn.chances(5) == by_turn.chances("Turn 5") == OCTOBER
    across = read(
        "|Game turn\nDie|1|2|3|4|5|6\n"
        + "\n".join(f"{n}|" + "Dry|" * (7 - n) + "Mud|" * (n - 1) for n in range(1, 7))
    )
    assert across.chances(3) == OCTOBER
    by_date = read("|October||November\nDie|1-15|16-31|1-30\n1-4|Dry|Dry|Mud\n5-6|Dry|Mud|Mud")
    assert by_date.periods == ["October 1-15", "October 16-31", "November 1-30"]
    assert by_date.chances("October 16–31") == by_date.chances("20 Oct") == OCTOBER
    with pytest.raises(ta.ChartError, match="differ within October"):
        by_date.chances("October")
    with pytest.raises(ta.ChartError, match="no period 'May'"):
        by_date.chances("May")


@pytest.mark.parametrize(
    "notes",
    [
        ["+1 if the previous turn was Mud."],
        ["Add one to the die roll if last turn's weather was Mud or Snow."],
        ["DRM: -1 after Dry, +1 after Mud"],
        ["If the previous weather was Mud, add 1."],
        ["Previous weather\tDRM", "Dry\t0", "Mud\t+1"],
        ["Modifiers:", "Previous turn Mud: +1"],
        ["Modifiers", "Mud last turn\t+1"],
    ],
)
def test_last_turns_weather_modifies_the_roll(notes):
    sky = read(ALL_YEAR, *notes)
    assert sky.chances(after="mud") == {"Dry": F(1, 2), "Mud": F(1, 3), "Snow": F(1, 6)}
    assert sky.chances() == OCTOBER and sky.remembers


@pytest.mark.parametrize(
    "table",
    [
        "|Previous weather\nDie|Dry|Mud\n1-2|Dry|Dry\n3-4|Dry|Mud\n5-6|Mud|Mud",
        "Last turn|Dry|Mud\nDry|1-4|5-6\nMud|1-2|3-6",
        "Die|After Dry|After Mud\n1-2|Dry|Dry\n3-4|Dry|Mud\n5-6|Mud|Mud",
    ],
)
def test_a_column_for_each_weather_of_the_turn_before(table):
    sky = read(table)
    assert sky.chances(after="Dry") == sky.chances("Dry") == sky.chances("May", after="Dry") == OCTOBER
    assert sky.chances(after="Mud")["Mud"] == F(2, 3)


@pytest.mark.parametrize("notes", [["Add 1 in November."], ["Month\tModifier", "October\t0", "November\t+1"]])
def test_the_month_modifies_the_roll(notes):
    sky = read(ALL_YEAR, *notes)
    assert sky.chances("October") == OCTOBER and sky.chances("November")["Snow"] == F(1, 6)


@pytest.mark.parametrize(
    ("table", "note", "period", "after"),
    [
        (ALL_YEAR, "+1 for each consecutive turn of Mud.", None, "Mud"),
        (ALL_YEAR, "+1 if the previous turn was not Dry.", None, "Mud"),
        (ALL_YEAR, "Snow after Mud is treated as Mud.", None, "Mud"),
        (ALL_YEAR, "Treat Snow as Mud if it was Dry.", None, "Dry"),
        (ALL_YEAR, "Add 1 to the roll in November north of the river.", "November", None),
        (ALL_YEAR, "Add 2 to the roll from turn 8 on.", 9, None),
        (ALL_YEAR, "+1 from November on.", "December", None),
        (ALL_YEAR, "+1 after October.", "December", None),
        (ALL_YEAR, "Treat Mud as Dry in July.", "July", None),
        (ALL_YEAR, "Month\tOctober\tNovember\nDRM\t0\t+1", "November", None),
        (ALL_YEAR, "The roll is one higher if it rained last turn.", None, "Mud"),
        (ALL_YEAR, "Mud: +1", None, "Mud"),
        (ALL_YEAR, "Previous weather\tDRM\nGood\t0\nPoor\t+1", None, "Mud"),
        (BY_ROLL, "", "October", "Fog"),
        (BY_ROLL, "", None, None),
        (BY_ROLL.replace("5|Dry|Mud", "5|Dry|-"), "", "October", None),
        (BY_WEATHER.replace("5,6", "4-6"), "", "October", None),
        (BY_WEATHER.replace("5,6", "6"), "", "October", None),
        (BY_WEATHER.replace("5,6", "five"), "", "October", None),
    ],
)
def test_what_is_in_doubt_is_refused(table, note, period, after):
    with warnings.catch_warnings(action="ignore"), pytest.raises(ta.ChartError):
        read(table, note).chances(period, after)


def test_the_turn_modifies_the_roll():
    sky = read(ALL_YEAR, "Turn\tDRM", "1-3\t0", "4-6\t+1")
    assert sky.chances(2) == OCTOBER and sky.chances(5) == sky.chances("4-6") != OCTOBER


def test_a_second_roll_in_the_table_is_picked_by_its_dice():
    table = "Month|Dry|Mud|Fair|Cloudy\nSep|1-5|6|2-9|10-12\nOctober|1-4|5-6|2-7|8-12"
    assert read(table, die="2d6").chances("October") == {"Fair": F(21, 36), "Cloudy": F(15, 36)}
    assert "Fair and Cloudy are another roll" in repr(read(table))
