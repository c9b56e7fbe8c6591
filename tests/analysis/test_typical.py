import io

import figures
import matplotlib.pyplot as plt
import pandas as pd
import pytest

import terrain_analysis as ta
from terrain_analysis.formats import open_document
from terrain_analysis.model.profile import parse_profile
from terrain_analysis.reading.read import read_document


def game(name, rows, heading="Terrain,Tank MP", **facts):
    text = f"{heading}\n" + rows.replace(";", "\n") + "\n\nP = Prohibited\n"
    return read_document(open_document(None, text=text), name, parse_profile({"game": facts}, name))


@pytest.fixture(scope="module")
def few():
    return sum(
        [
            game("one", "Clear,1;Woods,2;Light Woods,9;Orchard,9", era="ww2"),
            game("two", "Clear,2;Woods,6", era="ww2"),
            game("three", "Clear,1;Woods,8", era="modern"),
            game("closed", "Clear,1;Woods,P", era="modern"),
            game("slow", "Clear,1;Woods,ALL"),
            game("silent", "Clear,1;Woods,See 4.2"),
            game("model", "Clear,1;Woods,1.5", medium="model", title="History"),
        ]
    )


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def points(figure, gid):
    return [point for line in figure.axes[0].lines if line.get_gid() == gid for point in line.get_xydata()]


def test_each_game_counts_once_and_the_yardstick_never(few):
    (row,) = ta.typical(few, terrain="woods").to_dict("records")
    assert row == {
        **{"terrain_class": "woods", "unit_class": "tracked", "weather_class": "dry"},
        **{"games": 5, "priced": 3, "low": 2.5, "median": 3, "high": 5.5},
        **{"prohibited": 0.2, "whole_allowance": 0.2, "inferred": 0, "no_figure": 1, "yardstick": 1.5},
    }


def test_a_terrain_that_every_game_closes_keeps_its_row(few):
    (row,) = ta.typical(few["closed"], terrain="woods").itertuples()
    assert (row.games, row.prohibited, pd.isna(row.median)) == (1, 1, True)


def test_by_era_keeps_the_games_without_one(few):
    table = ta.typical(few, terrain="woods", by="era")
    assert list(table.era.fillna("none")) == ["ww2", "modern", "none"]
    assert list(table.games) == [2, 2, 1]


def test_each_game_lists_what_was_counted(few):
    table = ta.typical(few, terrain="woods", each_game=True).set_index("game")
    assert table.answer[["one", "closed", "slow", "silent"]].tolist() == [
        *("priced", "prohibited", "whole_allowance", "no_figure")
    ]
    assert table.terrain["one"] == "Woods"


@pytest.mark.parametrize(
    ("era", "classes"), [("ww2", ["foot", "wheeled", "tracked"]), ("horse_and_musket", ["foot", "horse"])]
)
def test_one_column_for_all_units_counts_for_those_of_its_era(era, classes):
    plain = game("plain", "Clear,1;Woods,2", "Terrain,MP", era=era)
    assert list(ta.typical(plain, terrain="woods").unit_class) == classes
    assert len(ta.typical(plain, terrain="woods", unit="tank")) == ("tracked" in classes)


def test_a_filter_gives_the_rows_of_the_whole_table():
    whole = ta.typical(ta.library()).query("terrain_class == 'woods' and unit_class == 'tracked'")
    part = ta.typical(ta.library(), terrain="woods", unit="tracked")
    pd.testing.assert_frame_equal(whole.reset_index(drop=True), part)


def test_nothing_selected_is_an_empty_table_with_the_same_columns(few):
    empty = ta.typical(few, terrain="marsh")
    assert empty.empty
    assert empty.dtypes.equals(ta.typical(few).dtypes)
    assert "None of these games" in " ".join(figures.words(ta.plot.spread(few, terrain="marsh")))


@pytest.mark.parametrize("function", ["typical", "spread"])
def test_a_wrong_grouping_names_the_right_ones(few, function):
    with pytest.raises(ta.ChartError, match="era, level, medium"):
        (ta.typical if function == "typical" else ta.plot.spread)(few, by="publisher")


def test_the_plot_has_a_dot_for_each_counted_game(few):
    figure = ta.plot.spread(few, terrain="woods", unit="tracked")
    ticks = {label.get_text(): label.get_position()[0] for label in figure.axes[0].get_xticklabels()}
    wanted = [ticks["2×"], pytest.approx(1.585, abs=1e-3), ticks["8×"], ticks["ALL"], ticks["P"]]
    assert sorted(x for x, _ in points(figure, "games")) == wanted
    assert [2**x for x, _ in points(figure, "median")] == pytest.approx([3, 3])
    assert [2**x for x, _ in points(figure, "yardstick")] == pytest.approx([1.5])
    assert {"Woods (5 games)", "model: History (not counted)"} <= set(figures.words(figure))
    assert "clear ground: silent." in figures.caption(figure)


def test_a_users_game_is_marked_in_every_group_and_not_counted(few):
    mine = game("one", "Clear,1;Woods,4")
    figure = ta.plot.spread(few, terrain="woods", unit="tracked", by="era", highlight=mine)
    assert [2**x for x, _ in points(figure, "highlight")] == [4, 4, 4]
    assert len(points(figure, "games")) == 5
    member = ta.plot.spread(few, terrain="woods", unit="tracked", by="era", highlight=few["one"])
    assert [2**x for x, _ in points(member, "highlight")] == [2]


def test_a_marked_game_without_the_terrain_is_named(few):
    mine = game("mine", "Clear,1;Marsh,4")
    assert "mark for mine" in figures.caption(
        ta.plot.spread(few, terrain="woods", unit="tank", highlight=mine)
    )


@pytest.mark.parametrize("count", [1, 5, None])
def test_no_words_collide_however_many_games(count):
    library = ta.library()
    figure = ta.plot.spread(library[list(library)[:count]], title="Mine", caption=False)
    figure.savefig(io.BytesIO(), format="svg")
    assert figure.axes[0].get_title() == "Mine"
    assert figures.collisions(figure) == []


def test_the_one_scale_has_the_games_of_odds_and_names_the_others():
    def fought(name, effect, system):
        return game(name, f"Clear,1,NE;Town,1,{effect}", "Terrain,MP,Combat", combat_system=system)

    games = [
        fought("double", "Defender doubled", "odds"),
        fought("closed", "Prohibited", "odds"),
        fought("shooting", "+1 DRM", "fire"),
    ]
    figure = ta.plot.spread(games, terrain="town", value="strength_needed")
    ticks = {label.get_text(): label.get_position()[0] for label in figure.axes[0].get_xticklabels()}
    assert sorted(x for x, _ in points(figure, "games")) == [ticks["2×"], ticks["never"]]
    assert "figure: shooting." in figures.caption(figure)
    assert "results table of 2 games" in figures.caption(figure)
