"""What the defence notebook says of the odds."""

from essays import prose

import terrain_analysis as ta
from terrain_analysis.model.figures import figure

TEXT = prose("04-defence.ipynb")


def test_a_city_behind_a_river():
    game = ta.library()["panzergruppe-guderian"]
    clear, city, river, both = (
        ta.odds(game, each) for each in ("Clear", "Major City", "River", ["Major City", "River"])
    )
    assert f"succeeds {float(clear.success):.0%} of the time" in TEXT and city.success == river.success
    assert f"it is {float(city.success):.0%}, and against both {float(both.success):.0%}" in TEXT
    assert f"on the {both.column} column" in TEXT


def test_rivers_on_one_scale():
    games = ta.library()[["battle-for-moscow", "panzergruppe-guderian", "russian-campaign", "grand-europa"]]
    rivers = ta.compare_odds(games, terrain="river", weather="dry").dropna(subset="success")
    (change,), (others,) = set(rivers.change.round(2)), set(rivers.strength_needed.iloc[1:])
    assert f"each takes {-100 * change:.0f} points off" in TEXT
    assert f"{figure(rivers.strength_needed.iloc[0])} times the strength in Battle for Moscow" in TEXT
    assert f"and {figure(others)} times in the others" in TEXT
