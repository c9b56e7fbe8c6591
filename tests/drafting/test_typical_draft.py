"""A draft that is filled from what other games charge."""

import pytest

import terrain_analysis as ta


def cost(chart, terrain, unit, weather):
    return ta.move_cost(chart, terrain, unit=unit, weather=weather).cost


def test_typical_figures_are_medians_that_name_their_games():
    three = [
        ta.draft(name=name).set("Clear", clear).set("Woods", woods).charts
        for name, clear, woods in (("a", 1, 2), ("b", 2, 6), ("c", 1, "P"))
    ]
    typical = ta.draft(typical=three[0] + three[1] + three[2])
    assert (typical.cell("Clear"), typical.cell("Woods"), typical.cell("Marsh")) == ("1", "3", "")
    said = typical.charts.findings.query("terrain == 'Woods' and unit == 'Foot'").message.item()
    assert said.endswith("a 2, b 3, c P.")
    assert typical.set("Woods", "4").charts.findings.query("terrain == 'Woods'").empty


def test_a_typical_chart_has_no_road_dearer_than_clear_and_no_helpful_mud(charts):
    grid = ta.draft(typical=charts, weathers=["Dry", "Mud"])
    costs = ta.compare_movement(grid, unit="foot").pivot(index="terrain", columns="weather", values="cost")
    assert (costs.Mud >= costs.Dry).all()
    assert (costs.loc["Road"] <= costs.loc["Clear"]).all()


@pytest.mark.parametrize("part", [{}, {"era": "ww2"}, {"era": "horse_and_musket"}, {"level": "tactical"}])
def test_a_typical_draft_of_the_library_passes_the_checks_and_makes_sense(part):
    games = ta.library(**part)
    typical = ta.draft(typical=games, weathers=["Dry", "Mud"])
    assert set(ta.check(typical, against=games).severity) <= {"note"}
    costs = (
        ta.compare_movement(typical).fillna({"cost": 99}).pivot_table("cost", "terrain", ["weather", "unit"])
    )
    for cheaper, dearer in [
        ("Road", "Clear"),
        ("Clear", "Woods"),
        ("Woods", "Mountain"),
        ("Town", "Mountain"),
    ]:
        assert (costs.loc[cheaper] <= costs.loc[dearer]).all()
    assert (costs["Dry"] <= costs["Mud"]).all(axis=None)


def test_a_typical_town_is_not_dearer_than_a_mountain_and_the_yardstick_is_no_game(charts):
    typical = ta.draft(typical=charts, weathers=["Dry", "Mud"])
    assert cost(typical, "Town", "Foot", "Mud") <= cost(typical, "Mountain", "Foot", "Mud")
    assert ta.draft(typical=charts + ta.library(medium="model"), weathers=["Dry", "Mud"]) == typical
