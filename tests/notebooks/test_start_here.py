from essays import prose

import terrain_analysis as ta

TEXT = prose("01-start-here.ipynb")


def cost(game, terrain, weather, unit="tracked"):
    return ta.move_cost(game, terrain, unit=unit, weather=weather).cost


def test_woods_across_the_library():
    woods = ta.typical(ta.library(), terrain="woods", unit=["foot", "tracked"], weather=["dry", "mud"])
    woods = woods.set_index(["unit_class", "weather_class"])
    median = woods["median"]
    (dry,) = {median["foot", "dry"], median["tracked", "dry"], median["foot", "mud"]}
    assert f"charges {dry:g} times clear ground, on foot and on tracks alike" in TEXT
    assert f"stays at {dry:g} on foot, and rises to {median['tracked', 'mud']:g} on tracks" in TEXT
    assert f"only {woods.priced['tracked', 'mud']} games put a figure" in TEXT


def test_dry_woods(charts):
    foot = ta.compare_movement(charts, terrain="woods", unit="foot", weather="dry")
    (ratio,) = set(foot.vs_dry_clear)
    assert f"dry woods cost {ratio:g} times clear ground in all {foot.game.nunique()} games" in TEXT
    europa, barbarossa = (cost(charts[game], "Woods", "dry") for game in ("grand-europa", "barbarossa"))
    assert f"pays {europa} points in Grand Europa and {barbarossa} in Barbarossa" in TEXT
    tank = ta.move_cost(charts["asl"], "Woods", unit="tracked")
    assert tank.allowance_share == 1
    assert "bog" in " ".join(tank.effects).casefold()


def test_muddy_woods(charts):
    foot = ta.compare_weather(charts, terrain="woods", unit="foot", weather="mud")
    assert len(foot) == 2
    ((dry, mud),) = set(zip(foot.dry_cost, foot.cost, strict=True))
    assert f"on foot from {dry:g} to {mud:g} in both games" in TEXT


def test_mud_for_motorized_units(charts):
    for terrain, subject in (("Woods", "it goes"), ("Clear", "cost for clear ground")):
        barbarossa, europa = (
            f"from {cost(charts[game], terrain, 'dry')} to {cost(charts[game], terrain, 'mud')}"
            for game in ("barbarossa", "grand-europa")
        )
        assert f"{subject} {barbarossa} in Barbarossa, and {europa} in Grand Europa" in TEXT
    assert cost(charts["grand-europa"], "Woods", "mud") == cost(charts["grand-europa"], "Clear", "mud")


def test_the_receipt(charts):
    game = charts["barbarossa"]
    (extra,) = {cost(game, "Woods", weather) - cost(game, "Clear", weather) for weather in ("dry", "mud")}
    move = ta.move_cost(game, "Woods", unit="motorized", weather="Mud")
    (footnote,) = [step.cost for step in move.steps if "(a)" in step.source]
    assert f"Where does that {move.cost} come from?" in TEXT
    assert f"Woods add {extra} to the ground" in TEXT
    assert f"{footnote} point of that sits in footnote (a)" in TEXT
