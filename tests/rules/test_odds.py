"""Terrain as a change in the chance to win."""

import random
from fractions import Fraction as F
from math import inf

import pytest
from figures import words

import terrain_analysis as ta
from terrain_analysis.plot.render import render

CHART = """Terrain\tMP\tCombat
Clear\t1\tNo effect
Woods\t2\t-1 DRM
Town\t1\t1 column left
Mountain\t3\tDefender doubled
Fort\t1\t+2 to defense strength
River hexside\t+1\tAttacker halved
Lake\tProhibited\tProhibited

A negative DRM favours the defender.
"""
CRT = """Combat Results Table
Die\t1:2\t1:1\t2:1\t3:1\t4:1
1\tAE\tAE\tAR\tAR\tNE
2\tAE\tAR\tAR\tNE\tDR
3\tAR\tAR\tNE\tDR\tDR
4\tAR\tNE\tDR\tDR\tDR
5\tAR\tDR\tDR\tDR\tDE
6\tNE\tDR\tDR\tDE\tDE

Roll 1d6.
AE = attacker eliminated
AR = attacker retreats
NE = no effect
DR = defender retreats
DE = defender eliminated
"""


@pytest.fixture(scope="module")
def game():
    return ta.read(text=f"{CHART}\n{CRT}", name="own")


@pytest.mark.parametrize(
    ("terrain", "ratio", "column", "success"),
    [
        ("Clear", "3:1", "3:1", F(2, 3)),
        ("Clear", (11, 3), "3:1", F(2, 3)),
        ("Woods", 3, "3:1", F(1, 2)),
        ("Town", "3-1", "2:1", F(1, 2)),
        ("Mountain", "3:1", "1:1", F(1, 3)),
        ("Mountain", "8:1", "4:1", F(5, 6)),
        (["Town", "River"], "3:1", "1:2", 0),
        ("Fort", (12, 2), "3:1", F(2, 3)),
    ],
)
def test_multipliers_rounding_shifts_and_modifiers(game, terrain, ratio, column, success):
    fight = ta.odds(game, terrain, ratio=ratio)
    assert (fight.column, fight.success, sum(fight.chances.values())) == (column, success, 1)
    assert f"on the {column} column" in repr(fight) and "DR, DE" in fight._repr_html_()


def test_what_the_table_or_the_chart_does_not_say_is_said(game):
    assert ta.odds(game, "Town").status == "read"
    for terrain, ratio, said in [("Town", "1:2", "off the table"), ("Fort", "3:1", "both strengths")]:
        fight = ta.odds(game, terrain, ratio=ratio)
        assert (fight.status, fight.success, fight.chances) == ("unknown", None, {}) and said in repr(fight)
    above = ta.odds(game, "Clear", ratio="9:1")
    assert (above.column, above.status) == ("4:1", "inferred") and "off the table" in repr(above)
    assert ta.odds(game, "Lake").outcome == "prohibited"


def test_the_tables_notes_settle_its_ends(game):
    def at(ratio, note):
        return ta.odds(game, "Clear", ratio=ratio, table=ta.results_table(text=CRT + note))

    ends = "Odds greater than 4:1 are treated as 4:1. Odds less than 1:2 are treated as 1:2."
    assert [(at(r, ends).column, at(r, ends).status) for r in ("9:1", "1:9")] == [
        ("4:1", "read"),
        ("1:2", "read"),
    ]
    assert at("1:9", "Attacks below 1:2 are not allowed.").outcome == "prohibited"


def test_success_can_be_changed_and_is_never_guessed(game):
    assert ta.odds(game, "Clear", success=["DE"]).success == F(1, 6)
    strange = ta.results_table(text=CRT.replace("\tNE", "\tZ"))
    fight = ta.odds(game, "Clear", table=strange)
    assert fight.success is None and fight.chances["Z"] == F(1, 6) and "does not explain Z" in repr(fight)


def test_a_modifier_that_helps_the_wrong_side_is_flagged(game):
    head, *rows = CRT.split("\n\n")[0].splitlines()[1:]
    low_is_good = "\n".join([head, *(f"{7 - int(row[0])}{row[1:]}" for row in reversed(rows))])
    fight = ta.odds(game, "Woods", table=ta.results_table(text=low_is_good, die="1d6"))
    assert "helps the attacker" in repr(fight)


def test_a_differential_table(game):
    table = ta.results_table(text=CRT.replace("1:2\t1:1\t2:1\t3:1\t4:1", "-1\t0\t+1\t+2,+3\t+4"))
    assert ta.odds(game, "Town", ratio="+3", table=table).column == "+1"
    assert ta.odds(game, "Mountain", ratio=(8, 4), table=table).column == "0"
    assert ta.odds(game, "Mountain", ratio="+4", table=table).success is None


@pytest.mark.parametrize(
    "chart",
    [
        "Terrain\tMP\nClear\t1\nWoods\t2\nSwamp\t3",
        "Terrain\tMP\tCombat\nClear\t1\tOpen\nWoods\t2\tClose\nSwamp\t3\tWet",
    ],
)
def test_heading_rows_are_the_terrains_effect(chart):
    rows = "Woods, Close\t1:1\t2:1\t3:1\t4:1\t5:1\nClear, Open"
    table, game = ta.results_table(text=CRT.replace("Die", rows)), ta.read(text=chart)
    assert [ta.odds(game, name, table=table).success for name in ("Clear", "Woods", "Swamp")] == [
        F(2, 3),
        F(1, 2),
        None,
    ]
    assert ta.compare_odds(game, terrain="Woods", table=table).strength_needed.tolist() == [
        pytest.approx(4 / 3)
    ]


@pytest.mark.parametrize("seed", range(20))
def test_odds_agree_with_rolling_every_face(game, seed):
    pick = random.Random(seed)
    attack, defence, river = pick.randint(8, 30), pick.randint(1, 4), pick.random() < 0.5
    terrain = pick.choice(["Clear", "Woods", "Town", "Mountain"])
    ratio = F(attack, 2 if river else 1) / (defence * (2 if terrain == "Mountain" else 1))
    column = min(int(ratio), 4) - (terrain == "Town")
    cells = [line.split("\t")[1:] for line in CRT.splitlines()[2:8]]
    wins = sum(cells[max(face - (terrain == "Woods"), 0)][column][0] == "D" for face in range(6))
    assert ta.odds(game, [terrain, *["River"] * river], ratio=(attack, defence)).success == F(wins, 6)


def test_one_scale_across_games(game, charts):
    table = ta.compare_odds(
        game + charts[["asl", "grand-europa"]], terrain=["town", "mountain", "water"], weather="dry"
    )
    own = table[table.game == "own"].set_index("terrain")
    assert own.loc["Town", ["success", "clear_success", "strength_needed"]].tolist() == pytest.approx(
        [1 / 2, 2 / 3, 4 / 3]
    )
    assert own.strength_needed[["Mountain", "Lake"]].tolist() == [2, inf]
    assert set(own.status) == {"read"}
    borrowed = table[(table.game == "grand-europa") & table.success.notna()]
    assert set(zip(borrowed.table, borrowed.status, strict=True)) == {("reference", "inferred")}
    fire = table[table.game == "asl"]
    assert table.attrs["left_out"] == ["asl"] and fire.success.isna().all() and fire.die_swing.max() > 0


def test_a_pip_is_worth_its_share_of_the_games_own_die():
    assert ta.odds("barbarossa", "Hills").success == F(2, 3) - F(1, 10)


def test_the_plot_has_a_line_for_each_effect_and_names_what_it_leaves_out(game, charts):
    figure = render(ta.plot.odds, game)
    lines = {line.get_gid(): list(line.get_ydata()) for line in figure.axes[0].lines}
    assert lines["Mountain and River hexside"][1:] == pytest.approx([0, 1 / 3, 1 / 3, 1 / 2])
    assert "Lake (no attack)" in " ".join(words(figure))
    several = " ".join(" ".join(words(render(ta.plot.odds, game + charts))).split())
    assert "reference table" in several and "Advanced Squad Leader" in several


@pytest.mark.parametrize(
    "options",
    [
        {"ratio": "lots"},
        {"ratio": 0},
        {"ratio": "3:0"},
        {"ratio": None},
        {"table": 3.5},
        {"success": "XX"},
        {"row": "Woods"},
    ],
)
def test_bad_arguments_are_named(game, options):
    with pytest.raises(ta.ChartError):
        ta.odds(game, "Clear", **options)
