from fractions import Fraction

import pytest

import terrain_analysis as ta
from terrain_analysis.model.scale import derived_scale


def chart(track):
    return ta.read(text=f"Terrain\tMP\tCombat\nClear\t1\tNE\nWoods\t2\t+1\nTrack\t{track}\tNE\n")


@pytest.mark.parametrize(
    "cell",
    ["-1 (not below 1½)", "-1 (min. 1.5)", "-2 (not below 1 1/2)", "-1 (min 1,5)", "-1 (no lower than 1½)"],
)
def test_a_reduction_stops_at_its_floor(cell):
    game = chart(cell)
    assert game.movement["floor"].dropna().tolist() == [1.5]
    assert ta.move_cost(game, ["Woods", "Track"]).cost == Fraction(3, 2)
    assert ta.move_cost(game, ["Clear", "Track"]).cost == 1


@pytest.mark.parametrize("cell", ["+1 per level", "+1/level", "+1 for each level", "+1 per contour"])
def test_a_cost_per_level_grows_with_the_climb(cell):
    game = ta.read(text=f"Terrain\tMP\tCombat\nClear\t1\tNE\nWoods\t2\t+1\nSlope hexside\t{cell}\tNE\n")
    assert game.movement["per_level"].tolist() == [False, False, True]
    assert ta.move_cost(game, ["Clear", "Slope"], climb=3).cost == 4


@pytest.mark.parametrize(
    ("words", "meters"),
    [
        ("3 km", 3000),
        ("3km", 3000),
        ("about 1,500 m per hex", 1500),
        ("2,5 km", 2500),
        ("1½ miles", 2414.016),
        ("1 hex = 100 yards", 91.44),
        ("half a mile", 804.672),
        ("3-5 km", None),
        ("3 to 5 km", None),
        ("varies", None),
        ("0 km", None),
    ],
)
def test_a_hex_size_gives_metres(words, meters):
    assert derived_scale({"hex_size": words}).get("hex_meters") == pytest.approx(meters)


@pytest.mark.parametrize(
    ("words", "hours"),
    [
        ("2 days", 48),
        ("one week", 168),
        ("20 min", 1 / 3),
        ("half a month", 365),
        ("1 hour, with 1 to 4 activations", 1),
        ("1 hour 30 minutes", None),
        ("days", None),
    ],
)
def test_a_turn_length_gives_hours(words, hours):
    assert derived_scale({"turn_length": words}).get("turn_hours") == pytest.approx(hours)


def test_a_profile_gives_scale_and_kind(tmp_path):
    profile = tmp_path / "p.toml"
    profile.write_text('[game]\nhex_size = "3 km"\nturn_length = "2 days"\nturn_hours = 20\nera = "ww2"\n')
    (facts,) = ta.read(text="Terrain\tMP\nClear\t1\nWoods\t2\n", profile=profile).games.to_dict("records")
    assert (facts["hex_meters"], facts["turn_hours"], facts["era"]) == (3000, 20, "ww2")
