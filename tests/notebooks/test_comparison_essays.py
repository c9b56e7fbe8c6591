"""The essays on movement and weather. Each sentence with a figure is built here from the data."""

import re

import pytest
from essays import prose

import terrain_analysis as ta
from terrain_analysis.model.figures import figure


def one(table, game, label=None):
    (row,) = table[(table["game"] == game) & (label is None or table["label"] == label)].itertuples()
    return row


def only(values):
    (value,) = set(values)
    return figure(value)


def across_games(charts):
    def step(game, label, unit="foot", weather="dry"):
        return one(ta.compare_movement(charts, unit=unit, weather=weather), game, label)

    def slow(*asked):
        return figure(step(*asked).vs_dry_clear)

    library = ta.library()
    usual = ta.typical(library, terrain=["woods", "hills", "marsh", "river"], unit="foot", weather="dry")
    yield f"a river, the median game charges {only(usual['median'])} times clear"
    town = ta.typical(library, terrain="town", unit="foot", weather="dry", by="level").set_index("level")
    tactical, operational = (figure(town["median"][level]) for level in ("tactical", "operational"))
    yield f"tactical game charges {tactical} times clear, and the median operational game {operational}."
    shelf = ta.library(era="ww2", level="operational")
    marsh = ta.class_table(shelf, terrain="marsh", unit="tracked", weather="dry", tidy=True)
    assert {"allowed", "prohibited"} <= set(marsh["outcome"])
    yield (
        f"(ASL) costs {slow('asl', 'Building Stone')} times open ground, "
        f"while a city in Barbarossa costs {slow('barbarossa', 'City')}."
    )
    yield (
        f"woods cost {slow('barbarossa', 'Woods', 'tracked')} times clear in Barbarossa and "
        f"{slow('grand-europa', 'Woods', 'tracked')} times in Grand Europa"
    )
    yield f"for forest, at {slow('grand-europa', 'Forest', 'tracked')} times"
    assert step("asl", "Woods", "tracked").allowance_share == 1
    dry, mud = (step("barbarossa", "Woods", "tracked", weather) for weather in ("dry", "mud"))
    yield (
        f"from {figure(dry.cost)} points to {figure(mud.cost)}, "
        f"while the multiple falls from {figure(dry.vs_clear)} to {figure(mud.vs_clear)}."
    )
    costs = [step("grand-europa", name, "tracked", "mud").cost for name in ("Woods", "Clear")]
    yield f"woods and clear both cost {only(costs)},"

    def added(weather):
        water, clear = (
            ta.compare_movement(charts, terrain=terrain, unit="foot", weather=weather)
            .groupby("game")["cost"]
            .min()
            for terrain in (["stream", "river"], "clear")
        )
        return water - clear

    yield f"adds {only(added('dry'))} point for foot in dry weather, in every game"
    yield f"Dead of Winter's river is {step('dead-of-winter', 'River').outcome} outright"
    yield f"Barbarossa's adds {figure(added('mud')['barbarossa'])} in mud"
    assert step("grand-europa", "River/Canal").status == "inferred"
    km = ta.pace(charts, terrain="clear", unit="foot", weather="dry").set_index("game")["km_per_day"]
    yield (
        f"covers {km['barbarossa']:.0f} km a day in Barbarossa, {km['dead-of-winter']:.0f} in Dead of Winter "
        f"and {km['grand-europa']:.0f} in Grand Europa"
    )
    yield f"squad would make {km['asl']:.0f},"


def weather(charts):
    library = ta.compare_weather(ta.library(medium=["board", "digital"]))
    open_ground = library[library["terrain_class"] == "clear"].groupby("weather_class")["change"]
    harder = open_ground.apply(lambda changes: (changes == "harder").mean())
    assert harder["mud"] > 0.5 > harder["frost"]
    assert "opens" not in set(library[library["weather_class"] == "mud"]["change"])
    (river,) = ta.compare_weather(
        "barbarossa", terrain="River hexside", unit="foot", weather="snow"
    ).itertuples()
    yield f"costs {figure(river.dry_cost)} when dry and {figure(river.cost)} in snow"
    yield f"falls from {figure(river.dry_own_cost)} to {figure(river.own_cost)},"
    tracked = ta.compare_weather(charts, unit="tracked")
    mud, snow, frost = (tracked[tracked["weather_class"] == name] for name in ("mud", "snow", "frost"))
    barbarossa, europa = (figure(one(mud, game, "Clear").ratio) for game in ("barbarossa", "grand-europa"))
    yield f"clear ground by {barbarossa} in Barbarossa and by {europa} in Grand Europa"
    forest = ta.compare_movement(charts["grand-europa"], terrain="forest", unit="tracked")
    yield f"forest costs motorized units {only(forest['cost'])} in every weather"
    everyone = ta.compare_weather(charts)
    worst = everyone.loc[everyone["ratio"].idxmax()]
    assert (worst.game, worst.label[:10]) == ("barbarossa", "Minor Road")
    yield f"from {figure(worst.dry_cost)} to {figure(worst.cost)}, or {figure(worst.ratio)} times its dry"
    foot = ta.compare_weather(charts, unit="foot", weather="mud")
    yield f"foot pays {only(foot[foot['terrain_class'] == 'clear']['ratio'])} times its dry cost in both"
    both = foot.merge(mud, on=["game", "label", "terrain_class"], suffixes=("_foot", "_tracked"))
    drawn = both[both["terrain_class"].isin(["clear", "woods", "hills", "marsh", "crops"])]
    assert set(drawn.query("ratio_foot > ratio_tracked")["label"]) == {"Canal Intensive", "Hedgerows"}
    cell, footnote = ta.move_cost(charts["barbarossa"], "Clear", unit="motorized", weather="Mud").steps
    yield f"prints {cell.cost} for everybody, and footnote (a) adds {footnote.cost} for"
    opens, closes = ((snow["change"] == change).sum() for change in ("opens", "closes"))
    yield f"snow opens {opens} terrains and closes {closes},"
    yield f"while mud opens {(mud['change'] == 'opens').sum() or 'none'}"
    assert one(frost, "barbarossa", "Swamp").change == "opens"
    yield f"costs {figure(one(frost, 'barbarossa', 'Swamp').cost)} once it freezes"
    swamp, clear = (figure(one(snow, "grand-europa", name).cost) for name in ("Swamp", "Clear"))
    yield f"pay {swamp} for swamp and {clear} for clear ground"


@pytest.mark.parametrize(("name", "claims"), [("02-across-games", across_games), ("03-weather", weather)])
def test_every_figure_in_the_prose_is_the_computed_one(name, claims, charts):
    text = re.sub(r"\]\([^)]*\)", "]", prose(f"{name}.ipynb"))
    for claim in claims(charts):
        assert claim in text
        text = text.replace(claim, "")
    assert re.findall(r".{0,30}[\d½⅓⅔¼¾]", text) == []
