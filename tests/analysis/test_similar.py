import pytest
from typed import SOUND, edited, typed

import terrain_analysis as ta

SMALL = "Terrain|Movement cost\nClear|{}\nWoods|{}\nHills|{}\nSea|P\n"


def test_the_scale_of_the_points_does_not_matter():
    games = typed(SMALL.format(2, 4, 6), "doubled") + typed(SMALL.format(1, 4, 3), "dense")
    table = ta.similar(games, typed(SMALL.format(1, 2, 3)))
    assert list(table.game) == ["doubled", "dense"]
    assert list(table.distance) == pytest.approx([0, 1 / 3])
    assert list(table.shared_terrains) == [4, 4]
    assert list(table.shared_figures) == [3, 3]
    assert table.differs_most[1] == "Woods (×2 against ×4)"


def test_an_edition_is_nearest_to_its_game(charts):
    mine = edited("barbarossa", "Hills\t2", "Hills\t6")
    assert ta.similar(charts, mine).game[0] == "barbarossa"
    first = ta.similar(charts, mine, by="terrain").iloc[0]
    assert (first.terrain, first.weather, first.here, first.there) == ("Hills", "Dry", "×6", "×2")


def test_a_thin_match_does_not_outrank_a_broad_one(charts):
    table = ta.similar(charts, "barbarossa").set_index("game")
    assert table.index[0] == "grand-europa"
    assert "barbarossa" not in table.index
    assert "Too little" in table.note["terrain-key"]


def test_nothing_shared_is_no_distance():
    (row,) = ta.similar(typed("Terrain|Combat DRM\nClear|0\nWoods|+1\n", "other"), typed(SOUND)).itertuples()
    assert row.distance != row.distance
    assert (row.shared_terrains, row.combat_agreement) == (0, 1)


def test_bad_arguments(charts):
    with pytest.raises(ta.ChartError, match="barbarossa"):
        ta.similar(charts, "barbarosa")
    with pytest.raises(ta.ChartError, match="terrain"):
        ta.similar(charts, "asl", by="hex")


@pytest.mark.parametrize("clear", ["", "P"])
def test_a_unit_with_no_cost_for_clear_is_left_out(charts, clear, tmp_path):
    chart = typed(f"Terrain|Foot MP|Mech MP\nClear|1|{clear}\nMarsh|2|3\nMountain|3|5\n")
    table = ta.similar(charts, chart, by="terrain").query("game == 'barbarossa'")
    assert set(zip(table.terrain, table.unit, strict=True)) == {("Marsh", "Foot"), ("Mountain", "Foot")}
    ta.report(chart, tmp_path / "report.html")
    assert "Marsh" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_yardstick_is_not_ranked_as_a_game():
    games = ta.library(medium="model") + ta.library(era="ww1")
    assert set(ta.similar(games, typed(SOUND)).game) == set(ta.library(era="ww1"))
