import pytest
from library_page import PAGE, current_page, weathers

import terrain_analysis as ta
from terrain_analysis.cli import main
from terrain_analysis.model.resources import DATA
from terrain_analysis.reading.bundled import read_rest_of_library


@pytest.fixture(scope="module")
def library():
    return ta.library()


def test_the_saved_library_is_not_stale(charts, library):
    assert charts + read_rest_of_library(DATA / "charts") == library, "Run: terrain-analysis build"


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == current_page(), "Run: python tests/library_page.py"


def test_it_has_45_games_and_11_with_weather_while_load_has_five(charts):
    games = ta.library(medium=["board", "digital"])
    assert len(games) >= 45
    assert sum(bool(weathers(games[game])) for game in games) >= 11
    assert list(charts) == ["asl", "barbarossa", "dead-of-winter", "grand-europa", "terrain-key"]
    assert list(ta.library(medium="model")) == ["dupuy"]


def test_every_game_is_described_and_fits_its_profile(library):
    assert library.games[["title", "era", "level", "medium", "credit"]].notna().all().all()
    assert library.games.title.is_unique
    assert not {"profile_unmatched", "correction_skipped", "guessed_column"} & set(library.findings.code)
    assert "unknown" not in {*library.movement.status, *library.combat.status}


def test_clear_ground_is_the_baseline_of_every_game_that_prices_movement(library):
    games = library.games[library.games.game.isin(library.movement.game)]
    clear = games.merge(library.terrains, left_on=["game", "clear_terrain"], right_on=["game", "terrain"])
    assert list(clear.terrain_class) == ["clear"] * len(games)


def test_filters_combine(library):
    picked = ta.library(era="WW2", level=["operational", "Grand tactical"]).games
    wanted = library.games.query("era == 'ww2' and level in ['operational', 'grand_tactical']")
    assert list(picked.game) == list(wanted.game)
    assert {"smolensk", "devils-cauldron"} <= set(picked.game)
    assert len(ta.library(era="fantasy", medium="model")) == 0


@pytest.mark.parametrize(
    ("asked", "message"), [({"era": "ww3"}, "ww2"), ({"level": 3}, "level="), ({"medium": [None]}, "board")]
)
def test_a_wrong_filter_names_the_right_words(asked, message):
    with pytest.raises(ta.ChartError, match=message):
        ta.library(**asked)


def test_the_yardsticks_costs_are_the_inverse_of_its_speeds(library):
    model = library["dupuy"]
    terrain = model.properties.query("property == 'Mobility'").set_index("terrain").value.astype(float)
    weather = model.side_tables.query("column == 'Mobility'").set_index("row").value.astype(float)
    speeds = model.movement.terrain.map(terrain) * model.movement.weather.map(weather)
    assert list(model.movement.value * speeds) == pytest.approx([1] * 70, abs=1e-3)


def test_a_command_takes_any_library_id(capsys):
    assert main(["cost", "smolensk", "Forest", "--unit", "Truck"]) == 0
    assert "4" in capsys.readouterr().out


def test_build_splits_sources_that_have_a_core(tmp_path):
    for game in ("a", "b"):
        (tmp_path / "charts" / game).mkdir(parents=True)
        (tmp_path / "charts" / game / "chart.csv").write_text("Terrain,MP\nClear,1\nWoods,2\n")
    build = ["build", "--sources", str(tmp_path / "charts"), "-o"]
    assert main([*build, str(tmp_path / "all")]) == 0
    assert list(ta.load(tmp_path / "all")) == ["a", "b"]
    (tmp_path / "charts" / "core.txt").write_text("b\n")
    assert main([*build, str(tmp_path / "split")]) == 0
    assert list(ta.load(tmp_path / "split")) == ["b"]
    assert list(ta.load(tmp_path / "split" / "library")) == ["b", "a"]


@pytest.mark.parametrize(
    ("game", "terrain", "asked", "cost"),
    [
        ("campaign-north-africa", ["Rough", "Road", "Ridge"], {"unit": "Mot"}, 0.5),
        ("campaign-north-africa", ["Rough", "Track", "Ridge"], {"unit": "Mot"}, 4),
        ("campaign-north-africa", ["Rough", "Track", "Down Escarpment"], {"unit": "Mot"}, 10),
        ("campaign-north-africa", ["Clear", "Wadi", "Road"], {"unit": "Mot", "when": "rainstorm"}, 2.5),
        ("beyond-the-rhine", ["Hills", "Roads"], {"unit": "Truck", "when": "interdicted"}, 1),
        ("devils-cauldron", ["Polder", "Road"], {"unit": "Wheel", "when": "column"}, 0.5),
        ("next-war", "Highlands", {"unit": "Mountain infantry", "weather": "Storm"}, 3),
        ("objective-kiev", ["Forest", "Railway / Railroad"], {}, 1),
        ("red-star-rising", "Swamp", {"unit": "Motorized", "weather": "snow"}, 2),
        ("south-mountain", ["Clear", "Road", "Slope"], {"unit": "Column"}, 1),
    ],
)
def test_footnotes_take_effect(game, terrain, asked, cost):
    assert ta.move_cost(game, terrain, **asked).cost == cost


def test_two_doublings_make_a_tripling_in_guderian():
    assert ta.defense("panzergruppe-guderian", ["Forest", "River hexside"]).defense_multiplier == 3
    assert ta.defense("panzergruppe-guderian", ["Clear", "River hexside"]).defense_multiplier == 2
