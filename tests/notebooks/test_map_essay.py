from essays import prose

import terrain_analysis as ta
from terrain_analysis.model.figures import figure

TEXT = prose("08-map.ipynb")
LAND = ta.HexMap.load("river-line")


def figures(hexmap, game, unit="tracked"):
    table = ta.compare_reach(hexmap, game, "Zapadny", unit=unit, weather=["dry", "mud", "snow"])
    return table.itertuples()


def test_barbarossa(charts):
    dry, mud, snow = figures(LAND, charts["barbarossa"])
    assert f"any of {dry.hexes} hexes after one turn" in TEXT
    assert ta.route(LAND, charts["barbarossa"], "Zapadny", "Mostov", unit="motorized").turns == 1
    assert f"In mud it has {mud.hexes} hexes" in TEXT
    assert f"from {dry.turns_to_cross} turns to {mud.turns_to_cross} turns. Under" in TEXT
    assert f"{dry.km_to_cross:.0f} km in one" in TEXT
    assert snow.hexes > mud.hexes


def test_the_way_to_olshany(charts):
    dry, mud = (
        ta.route(LAND, charts["barbarossa"], "Zapadny", "Olshany", unit="motorized", weather=weather)
        for weather in ("dry", "mud")
    )
    assert f"{dry.cost} points when dry now costs {mud.cost} points" in TEXT
    assert f"It also takes {mud.turns} turns" in TEXT
    assert "Main Road" in mud.moves[0].terrain


def test_grand_europa(charts):
    dry, mud, snow = figures(LAND, charts["grand-europa"])
    _, on_foot, _ = figures(LAND, charts["grand-europa"], "foot")
    assert f"gives {dry.hexes} hexes. In mud it gives {mud.hexes} hexes" in TEXT
    assert f"from {dry.turns_to_cross} turns to {mud.turns_to_cross} turns, and" in TEXT
    assert f"the infantry, at {on_foot.turns_to_cross} turns" in TEXT
    assert f"{dry.km_to_cross:.0f} km in the other" in TEXT
    assert snow.hexes > mud.hexes


def test_without_the_road(charts):
    roadless = LAND
    for link in LAND.hexsides.itertuples():
        if "Main Road" in link.routes:
            roadless = roadless.with_route([link.hex, link.neighbour], None)
    dry, mud, _ = figures(roadless, charts["barbarossa"])
    assert f"the reach is still {dry.hexes} hexes" in TEXT
    assert f"has {mud.hexes} hexes, and the east edge is {mud.turns_to_cross} turns away" in TEXT


def test_the_autumn_advance(charts):
    sky = ta.weather_table(ta.library()["beyond-the-rhine"])
    autumn = {"unit": "tracked", "weather": sky, "periods": ["October 15-29"] * 2 + ["November 1-15"]}
    quick, slow = (
        ta.arrival(LAND, charts[game], "Zapadny", "Vostochny", **autumn)
        for game in ("barbarossa", "grand-europa")
    )
    soon, late = quick.chance[0], slow.chance[0]
    assert f"of {quick.turn[0]} turns in {soon.numerator} games out of {soon.denominator}" in TEXT
    assert f"always there by turn {quick.turn.max()}" in TEXT and quick.chance.sum() == 1
    assert f"its {slow.turn[0]} turns in only {late.numerator} games out of {late.denominator}" in TEXT
    assert f"takes {slow.attrs['mean']:.1f} turns on average" in TEXT
    assert f"fails {1 - slow.set_index('turn').by_then[4]:.0%} of the time" in TEXT


def test_the_chokepoints():
    dry, mud, bridge = (
        ta.chokepoints(LAND, "barbarossa", "Zapadny", "Vostochny", unit="tracked", **asked).iloc[0]
        for asked in ({}, {"weather": "mud"}, {"weather": "mud", "crossings": True})
    )
    assert f"hold {mud.label}, which costs the division {figure(mud.detour)} points" in TEXT
    assert f"costs it only {figure(bridge.detour)} points" in TEXT
    assert f"no hex is worth more than {figure(dry.detour)} points" in TEXT
