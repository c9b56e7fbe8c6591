"""The essay on defence. Each sentence with a figure is built here from the data."""

import re

from essays import prose

import terrain_analysis as ta
from terrain_analysis.model.figures import figure


def one(table, game, label=None):
    (row,) = table[(table["game"] == game) & (label is None or table["label"] == label)].itertuples()
    return row


def only(values):
    (value,) = set(values)
    return figure(value)


def defence(charts):
    dry, snow = (ta.compare_combat(charts, weather=weather) for weather in ("dry", "snow"))
    fire, shock = (dry[dry["unit"] == column] for column in ("Fire", "Shock"))
    woods = [
        one(dry, "asl", "Woods"),
        one(dry, "grand-europa", "Woods"),
        one(fire, "dead-of-winter", "Woods"),
    ]
    yield f"Woods give the defender {only(row.defender_drm for row in woods)} on the die"
    dice = charts.games.set_index("game")["die"]
    asl, europa, winter = ((round(100 * row.die_swing), dice[row.game]) for row in woods)
    yield (
        f"up to {asl[0]} percentage points on ASL's {asl[1]} and {europa[0]} on Grand Europa's {europa[1]}, "
        f"and only {winter[0]} on Dead of Winter's {winter[1]}."
    )
    yield f"Barbarossa's woods give {one(dry, 'barbarossa', 'Woods').defender_drm or 'no'} modifier"
    assert set(dry[dry["game"] == "terrain-key"]["outcome"]) == {"unknown"}
    stone = one(dry, "asl", "Building Stone")
    assert stone.die_swing == dry[dry["terrain_class"].isin(["town", "city"])]["die_swing"].max()
    yield f"a stone building's +{figure(stone.defender_drm)} moves"
    yield f"a result by up to {100 * stone.die_swing:.0f} points"
    yield f"Barbarossa's city manages {100 * one(dry, 'barbarossa', 'City').die_swing:.0f}."
    city = one(dry, "grand-europa", "Major (Partial Hex) City")
    yield f"major city has {city.defender_drm or 'no'} modifier"
    yield f"and multiplies the attack by {figure(city.attack_multiplier)}, which"
    flowing, frozen = (one(table, "barbarossa", "River hexside").defender_drm for table in (dry, snow))
    yield f"gives +{figure(flowing)} if all attack across, and {frozen or 'nothing'} in snow"
    halved = only(one(table, "grand-europa", "River/Canal").attack_multiplier for table in (dry, snow))
    yield f"Europa multiplies the attack by {halved}, in snow too"
    assert ta.defense(charts["grand-europa"], "River/Canal", when="frozen").attack_multiplier == 1
    assert one(shock, "dead-of-winter", "River").outcome == "prohibited"
    assert one(fire, "dead-of-winter", "River").defender_drm == 0
    both = ta.defense(charts["barbarossa"], ["City", "River hexside"], unit="Armor")
    yield f"to +{both.drm}, and the armour's strength is multiplied by {figure(both.attack_multiplier)} "


def odds():
    game = ta.library()["panzergruppe-guderian"]
    clear, city, river, both = (
        ta.odds(game, each) for each in ("Clear", "Major City", "River", ["Major City", "River"])
    )
    assert city.column == river.column == both.column
    yield f"across a river at {clear.column.replace('-', ':')}"
    yield f"succeeds {float(clear.success):.0%} of the time"
    yield f"it is {float(city.success):.0%}, and against both {float(both.success):.0%}"
    yield f"to the {both.column} column"
    games = ta.library()[["battle-for-moscow", "panzergruppe-guderian", "russian-campaign", "grand-europa"]]
    rivers = ta.compare_odds(games, terrain="river", ratio="3:1", weather="dry").dropna(subset="success")
    yield f"At 3:1 each takes {only((-100 * rivers.change).round())} points off"
    yield f"{figure(rivers.strength_needed.iloc[0])} times the strength in Battle for Moscow"
    yield f"and {only(rivers.strength_needed.iloc[1:])} times in the others"


def test_every_figure_in_the_prose_is_the_computed_one(charts):
    text = re.sub(r"\]\([^)]*\)", "]", prose("04-defence.ipynb"))
    for claim in (*defence(charts), *odds()):
        assert claim in text
        text = text.replace(claim, "")
    assert re.findall(r".{0,30}[\d½⅓⅔¼¾]", text) == []
