from essays import prose

import terrain_analysis as ta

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
