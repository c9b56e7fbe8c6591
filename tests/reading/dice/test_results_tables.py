"""Results tables in the ways that games print them."""

import random
import warnings
from collections import Counter
from fractions import Fraction as F
from itertools import product

import openpyxl
import pytest
from chart_files import WRITERS

import terrain_analysis as ta

BODY = [
    "AE AR EX DR",
    "AR AR DR DR",
    "AR EX DR DE",
    "NE DR DR DE",
    "NE DR DE DE",
    "DR DE DE DE",
]
ODDS = ["1:2", "1:1", "2:1", "3:1"]
THIRD_COLUMN = {"EX": F(1, 6), "DR": F(1, 2), "DE": F(1, 3)}


def grid(headings=ODDS, rolls="123456", corner="Die", body=BODY):
    return [[corner, *headings], *([str(r), *line.split()] for r, line in zip(rolls, body, strict=True))]


def tsv(rows, *notes):
    return "\n".join([*("\t".join(row) for row in rows), "", *notes])


def turned(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def read(rows, *notes, **options):
    return ta.results_table(text=tsv(rows, *notes), **options)


@pytest.mark.parametrize("turn", [list, turned])
@pytest.mark.parametrize(
    ("headings", "measures", "asked"),
    [
        (ODDS, "odds", "5:2"),
        (["1-2", "1-1", "2-1", "3-1"], "odds", "2:1"),
        (["1/2", "1/1", "2/1", "3/1"], "odds", "2:1"),
        (["1 to 2", "1 to 1", "2 to 1", "3 to 1 or more"], "odds", "2-1"),
        (["≤1:2", "1:1", "1.5:1", "2:1+"], "odds", "3:2"),
        (["< 1:1", "1:1", "1,5:1", "≥ 2:1"], "odds", "1.75:1"),
        (["1:2", "1:1", "1½:1", "2:1"], "odds", "3:2"),
        (["1-3, 1-2", "1-1", "2-1, 3-1", "4-1"], "odds", "3:1"),
        (["50-99%", "100-199%", "200-299%", "300%+"], "odds", "250%"),
        (["6:1", "4:1", "2:1", "1:1"], "odds", "3:1"),
        (["-2 or less", "-1,0", "+1,+2", "+3 or more"], "differential", 2),
        (["−4 to −2", "−1 to 0", "+1 to +3", "+4"], "differential", "+2"),
        (["1", "2", "3-5", "6+"], "fire", 4),
        (["½", "1", "2", "4"], "fire", 3),
        (["1/20", "2/30", "4/37", "6/50"], "fire", 5),
    ],
)
def test_every_kind_of_heading_either_way_round(headings, measures, asked, turn):
    table = read(turn(grid(headings, corner="")), die="1d6")
    assert (table.measures, table.columns(), table.status) == (measures, headings, "read")
    assert table.chances(headings[2]) == table.chances(asked) == THIRD_COLUMN


@pytest.mark.parametrize(
    ("rolls", "die", "dr"),
    [
        (["≤1", 2, 3, 4, 5, "≥6"], "1d6", F(1, 2)),
        (["<2", 2, 3, 4, 5, ">5"], "1d6", F(1, 2)),
        (["1 or less", 2, 3, 4, 5, "6 or more"], "1d6", F(1, 2)),
        ([6, 5, 4, 3, 2, 1], "1d6", F(1, 2)),
        (["2,3", "4, 5", "6 or 7", "8", "9-10", "11–12"], "2d6", F(23, 36)),
        (["1-2", "3-4", "5", "6", "7-9", "0"], "1d10", F(4, 10)),
        (["0-1", "2", "3", "4", "5-7", "8-9"], "d10(0-9)", F(3, 10)),
        (["11-16", "21-23", "24-33", "34-46", "51-62", "63-66"], "d66", F(18, 36)),
        (["01-05", "06-20", "21-50", "51-75", "76-95", "96-00"], "d100", F(70, 100)),
    ],
)
def test_rolls_and_the_die_that_they_suggest(rolls, die, dr):
    table = read(grid(rolls=rolls))
    assert table.die == die and table.chances("2:1")["DR"] == dr
    assert list(table.findings.code) == ["die_inferred"] and table.status == "inferred"
    assert read(grid(rolls=rolls), die=die).findings.empty


def test_a_die_that_the_table_names_is_not_flagged():
    rows = grid(rolls=["2 or less", "3-4", "5-6", "7-8", "9-10", "11+"])
    assert read(rows, "Roll two dice.").status == "read"
    assert read(rows, "Roll 1d12.").die == "1d12"


@pytest.mark.parametrize("seed", range(40))
def test_chances_agree_with_rolling_every_face(seed):
    pick = random.Random(seed)
    die, faces = pick.choice(
        [
            ("1d6", list(range(1, 7))),
            ("2d6", [a + b for a, b in product(range(1, 7), repeat=2)]),
            ("3d6", [sum(each) for each in product(range(1, 7), repeat=3)]),
            ("1d10", list(range(1, 11))),
            ("d10(0-9)", list(range(10))),
        ]
    )
    low, high = min(faces) - pick.randrange(3), max(faces) + pick.randrange(3)
    odds = [f"{n}:1" for n in range(1, pick.randrange(4, 9))]
    cells = {
        (r, c): pick.choice(["AE", "-", "1/2", "0", "1", "DR2"]) for r in range(low, high + 1) for c in odds
    }
    labels = {low: pick.choice([f"{low}", f"≤{low}"]), high: pick.choice([f"{high}", f"{high}+"])}
    rows = [
        ["Roll", *odds],
        *([labels.get(r, str(r)), *(cells[r, c] for c in odds)] for r in range(low, high + 1)),
    ]
    table = read(pick.choice([list, turned])(rows), die=die)
    for column, drm in product(odds, (-20, -2, 0, 1, 4)):
        rolled = Counter(cells[min(max(face + drm, low), high), column] for face in faces)
        assert table.chances(column, drm) == {result: F(n, len(faces)) for result, n in rolled.items()}


def test_a_modifier_on_tens_and_units_counts_in_sixes():
    table = read(grid(rolls=["11-16", "21-26", "31-36", "41-46", "51-56", "61-66"]), die="d66")
    assert table.chances("2:1", 6) == {"DR": F(1, 2), "DE": F(1, 2)}
    assert table.chances("2:1", 1)["EX"] == F(5, 36)


def test_heading_rows_by_terrain():
    rows = [["", "1", "2", "3", "4"], ["Woods, Town*", "1:1", "2:1", "3:1", "4:1"], ["Clear", "", *ODDS[1:]]]
    table = read([*rows, ["Die roll"], *grid()[1:]], die="1d6")
    assert table.terrains == ["Woods, Town*", "Clear"]
    assert table.chances("3:1", terrain="town") == table.chances("2:1", terrain="Clear") == THIRD_COLUMN
    with pytest.raises(ta.ChartError, match="Name one: Woods"):
        table.chances("3:1")


@pytest.mark.parametrize(
    "text",
    [
        "Combat Results Table\nDie Roll 1:2 1:1 2:1 3:1\n" + "\n".join(map(" ".join, grid()[1:])),
        "1:2 1:1 2:1 3:1\n" + "\n".join(map(" ".join, grid()[1:])) + "\nDR = defender retreats.",
        "\n".join("".join(f"{cell:<7}" for cell in row) for row in grid()),
        "\n".join(",".join(["", "", *row]) for row in [["CRT"], [], *grid(), grid()[0]]),
        "\n".join(";".join([*row, row[0]]) for row in grid()),
        tsv([[*row[1:], row[0]] for row in grid()]),
        tsv([ODDS, *grid()[1:]]),
        tsv([["Die", "Odds"], ["Roll", *ODDS], *grid()[1:]]),
        tsv([["", "", *ODDS], *([word, *row] for word, row in zip("DIE   ", grid()[1:], strict=True))]),
        tsv([[*row, note] for row, note in zip(grid(), ["Notes", "DR = retreat", *[""] * 5], strict=True)]),
        tsv([["", "Die roll"], *turned(grid(corner="Odds"))]),
        "<table><tr><th rowspan=2>Die<th colspan=4>Odds<tr><th>"
        + "<th>".join(ODDS)
        + "".join("<tr><td>" + "<td>".join(row) for row in grid()[1:])
        + "</table>",
        tsv(
            [
                ["Odds", "AR", "EX", "DR", "DE"],
                ["1:1", "1-2", "3", "4-5", "6"],
                ["2:1", "-", "1", "2-4", "5-6"],
            ]
        ),
    ],
)
def test_ways_of_typing_one_table(text):
    assert ta.results_table(text=text, die="1d6").chances("2:1") == THIRD_COLUMN


@pytest.mark.parametrize(
    "headings",
    [
        "Woods 1:1 2:1 3:1 4:1\nClear 1:2 1:1 2:1",
        "Clear 1:1 2:1 3:1 4:1\nWoods 1:1 2:1 3:1",
        "Woods 1:1 2:1 3:1 4:1\nClear 2:1 3:1 4:1",
    ],
)
def test_stepped_headings_that_could_stand_either_way_are_refused(headings):
    text = f"{headings}\n" + "\n".join(map(" ".join, grid()[1:]))
    with pytest.raises(ta.ChartError):
        ta.results_table(text=text).chances("2:1", terrain="Clear")


@pytest.mark.parametrize("kind", WRITERS)
def test_every_format(kind):
    content = WRITERS[kind](grid(), above=["Combat Results Table"], below=["EX = no effect."])
    table = ta.results_table(content, die="1d6")
    assert table.chances("2:1") == THIRD_COLUMN and table.success == ["DR", "DE"]


def test_a_workbook_with_merged_results(tmp_path):
    book = openpyxl.Workbook()
    for row in grid():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.active.merge_cells("D3:D5")
    book.save(tmp_path / "crt.xlsx")
    assert ta.results_table(tmp_path / "crt.xlsx").chances("2:1") == THIRD_COLUMN


def test_a_column_each_for_attacker_and_defender():
    rows = [["Die", "1:1", "", "2:1", ""], ["", "A", "D", "A", "D"], ["1-3", "2", "0", "1", "1"]]
    table = read([*rows, ["4-6", "1", "1", "-", "2"]], die="1d6")
    assert table.chances("2:1") == {"1/1": F(1, 2), "-/2": F(1, 2)} and table.success == ["-/2"]


@pytest.mark.parametrize(
    ("rolls", "code", "said"),
    [
        ("123567", "missing_roll", "nothing for a roll of 4"),
        ("123356", "repeated_roll", "two answers for a roll of 3"),
    ],
)
def test_a_missed_or_repeated_roll_is_a_finding_and_no_answer(rolls, code, said):
    with pytest.warns(ta.ChartWarning):
        table = read(grid(rolls=rolls), die="1d6")
    assert code in set(table.findings.code)
    with pytest.raises(ta.ChartError, match=said):
        table.chances("2:1")


def lost_merge():
    rows = grid()
    rows[3][3] = ""
    return rows


@pytest.mark.parametrize(
    ("rows", "die", "column", "drm"),
    [
        (grid(), "2d6", "2:1", 0),
        (grid(), "1d6", "5:1", 0),
        (grid(), "1d6", "1:3", 0),
        (grid(), "1d6", "2:1", 0.5),
        (grid(["1:1", "2:1", "2:1", "3:1"]), "1d6", "2:1", 0),
        ([*grid(), ["7 and so on", "DE", "DE", "DE", "DE"]], "1d6", "2:1", 1),
        ([grid()[0], ["nought", "AE", "AE", "AR", "AR"], *grid()[1:]], "1d6", "2:1", -1),
        (lost_merge(), "1d6", "2:1", 0),
        (grid(body=[*BODY[:5], 'DR DE " DE']), "1d6", "2:1", 0),
        (grid(["1:2", "1:1", "2:1"]), "1d6", "3:1", 0),
        (grid("123456", corner="", body=["- - 1 1 2 2"] * 6), "1d6", "3", 0),
        ([["Terrain", "MP"], ["Clear", "1"], ["Woods", "2"]], "1d6", "1", 0),
    ],
)
def test_what_is_in_doubt_is_refused(rows, die, column, drm):
    with warnings.catch_warnings(action="ignore"), pytest.raises(ta.ChartError):
        read(rows, die=die).chances(column, drm)


def test_the_user_settles_which_way_the_rolls_run():
    rows = grid("123456", corner="", body=["- - 1 1 2 2"] * 6)
    assert read(rows, rolls="down").chances("3") == {"1": 1}
    assert read(rows, rolls="across").chances("3")["1"] == F(1, 3)


def test_blanks_in_a_corner_are_no_effect():
    rows = [["Die", "1", "2", "4"], ["1-2", "", "", "1"], ["3-4", "", "1", "1"], ["5-6", "1", "1", "2"]]
    assert read(rows, die="1d6").chances("1") == {"": F(2, 3), "1": F(1, 3)}


def test_blanks_in_a_table_that_repeats_its_results_are_no_effect():
    rows = [["Dice", "1", "2", "4"], ["2-3", "M", "M", "X"], ["4-5", "", "M", "M"], ["6-8", "", "", "M"]]
    rows += [["9-10", "", "M", "M"], ["11-12", "M", "X", "X"]]
    assert read(rows, die="2d6").chances("1")["M"] == F(1, 6)


def test_a_table_of_one_column():
    table = read([["Modified die roll", "Result"], ["≤2", "AR"], ["3-4", "NE"], ["≥5", "DR"]], die="1d6")
    assert table.chances(drm=1)["DR"] == table.chances("Result", 1)["DR"] == F(1, 2)


def test_terrains_side_by_side():
    table = read([["", "Clear", "", "Woods", ""], *grid(["1:1", "2:1"] * 2)], die="1d6")
    assert table.chances("1:1", terrain="Woods") == THIRD_COLUMN != table.chances("1:1", terrain="Clear")


def test_numbered_columns_do_not_hide_headings_that_are_no_scale():
    assert read([["", *"1234"], *grid(["A", "AB", "1", "2"])], die="1d6").chances("1") == THIRD_COLUMN


def test_one_of_several_tables_is_picked_by_its_title():
    text = tsv([["Mobile CRT"], *grid(), [], ["Assault CRT"], *grid(body=["AE AE EX EX"] * 6)])
    with pytest.raises(ta.ChartError, match=r"2 results tables.*Assault CRT"):
        ta.results_table(text=text)
    assert ta.results_table(text=text, title="assault").chances("2:1") == {"EX": 1}
    assert ta.results_table(text=text, title=1).chances("2:1") == THIRD_COLUMN


@pytest.mark.parametrize(
    ("results", "legend", "success"),
    [
        ("AR DR DE NE", [], "DR DE"),
        (
            "Ar Dr Ex De",
            [
                "Ar = Attacker Retreats, Dr = Defender Retreats, De = Defender Eliminated",
                "Ex = Exchange: all defenders are eliminated, and the attacker loses as much",
            ],
            "Dr Ex De",
        ),
        (
            "A B C D",
            [
                "A: attacker retreats",
                "B: both sides lose a step",
                "C: defender loses a step and holds",
                "D: defender routs",
            ],
            "D",
        ),
        (
            "BR DR EX C",
            [
                "BR - Both retreat.",
                "DR - Defender retreats; attacker may advance.",
                "EX - Each side loses a step. No retreat.",
                "C - Contact",
            ],
            "DR",
        ),
        ("2/0 1/1 1/2 0/2", ["Losses are attacker/defender."], "1/2 0/2"),
        (
            "2/0 1/1 1/2 0/2",
            ["The defender's losses are right of the slash, the attacker's left."],
            "1/2 0/2",
        ),
        (
            "A1 D1 D1/A1 D2",
            ["A1, A2 = attacker retreats that far", "D1, D2 = defender retreats that far"],
            "D1 D2",
        ),
        (
            "AL1 DL1 DR2 DE",
            [
                "AL# = attacker loses # steps",
                "DL# = defender loses # steps",
                "DR# = defender retreats # hexes",
                "DE = defender eliminated",
            ],
            "DR2 DE",
        ),
        (
            "AR NR DR X",
            [
                "AR = attacker retreats",
                "NR = defender does not retreat",
                "DR = defender retreats",
                "X = one defending unit is eliminated",
            ],
            "DR",
        ),
    ],
)
def test_success_is_read_from_the_legend(results, legend, success):
    assert read(grid(body=[results] * 6), *legend).success == success.split()


def test_success_is_shown_and_can_be_changed():
    table = read(grid(body=["<& AR DR DE"] * 6))
    assert "DR, DE" in repr(table) and "does not say what <& would mean" in repr(table)
    assert "&lt;&amp; would" in table._repr_html_()
    assert table.with_success("de").success == ["DE"]
    with pytest.raises(ta.ChartError, match="no result 'XX'"):
        table.with_success(["XX"])


def test_a_table_in_a_charts_file_belongs_to_the_game_and_is_saved_with_it(tmp_path):
    chart = [["Terrain", "MP", "Combat"], ["Clear", "1", "-"], ["Town", "1", "1 left"], []]
    weather = [[], ["Weather"], ["Die", "May", "June"], ["1-4", "Dry", "Dry"], ["5-6", "Mud", "Dry"]]
    game = ta.read(text=tsv([*chart, ["Combat Results"], *grid(), ["EX = no effect"], *weather]), name="own")
    game.save(tmp_path / "saved")
    again = ta.load(tmp_path / "saved")
    assert list(again.terrains.terrain) == ["Clear", "Town"]
    assert ta.results_table(again) == ta.results_table(game)
    assert ta.results_table(again).chances("2:1") == THIRD_COLUMN
    assert ta.results_table(again).success == ["DR", "DE"]
    assert ta.weather_table(again).chances("May") == {"Dry": F(2, 3), "Mud": F(1, 3)}


def test_the_library_has_its_tables_and_no_others():
    tables = ta.library().dice_tables.groupby("kind").game.unique()
    assert len(tables["results"]) == 8 and len(tables["weather"]) == 3
    assert ta.results_table(ta.library()["battle-for-moscow"]).chances("3:1")["DR"] == F(1, 2)
    assert ta.load().dice_tables.empty
