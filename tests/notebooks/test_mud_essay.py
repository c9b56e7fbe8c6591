"""The essay on mud. Each claim is built or checked here from the data."""

import pytest
from essays import prose

import terrain_analysis as ta
from terrain_analysis.model.phrases import in_words


@pytest.fixture(scope="module")
def muddy():
    library = ta.library()
    return library[library.weathers.query("weather_class == 'mud' and not from_note").game.unique()]


def table(muddy, terrain, unit, weather, columns, value="vs_dry_clear"):
    """The games' figures by title, and the yardstick's."""
    rows = ta.typical(muddy, terrain=terrain, unit=unit, weather=weather, each_game=True)
    rows = rows.sort_values("terrain_class", ascending=False).drop_duplicates(["game", columns])
    wide = rows.pivot(index="title", columns=columns, values=value)
    (model,) = set(rows.title[rows.medium == "model"])
    return wide.drop(model), wide.loc[model]


def open_ground(muddy):
    games, model = table(muddy, "clear", ["foot", "tracked", "wheeled"], "mud", "unit_class")
    yield f"Of the {len(ta.library(medium=['board', 'digital']))} games in the"
    yield f"{len(games)} print costs for mud"
    assert len(games) == 10, "Ten charts are a small jury"
    assert list(games.median()) == [2, 2, 2], "Mud doubles the cost"
    (factor,) = set(model)
    yield f"the yardstick's {factor:.2f}."

    tanks = games.tracked.dropna()
    assert (tanks > factor).all()
    yield f"All {len(tanks)} that have tracked units"
    yield f"from {tanks.min():g} times to the {tanks.max():g} of {tanks.idxmax()}."
    yield f"In {(games.foot == 1).sum()} of the {len(games)}, infantry does not notice"
    assert not (games.foot > games.tracked).any()
    yield f"and so do {(tanks >= 4).sum()} of these games"

    both = games.dropna()
    (harder,) = both.index[both.wheeled > both.tracked]
    yield f"Of the {len(both)} games with both, only {harder} slows wheels more"
    easier = both.index[both.wheeled < both.tracked]
    dry = table(muddy, "clear", ["tracked", "wheeled"], "dry", "unit_class", "cost")[0].loc[easier]
    assert set(dry.wheeled / dry.tracked) == {2}
    yield f"In {len(easier)} it is the other way round"


def woods(muddy):
    games, model = table(muddy, ["woods", "forest"], "tracked", ["dry", "mud"], "weather_class", "vs_clear")
    assert (games.mud < games.dry).all()
    assert model.mud == pytest.approx(model.dry, abs=1e-3)
    yield f"In all {len(games)} games the woods are a smaller obstacle"
    yield f"in {(games.mud <= 1).sum()} they are no worse than the open"


def marsh(muddy):
    def closes(unit):
        games, _ = table(muddy, "marsh", unit, ["dry", "mud"], "weather_class", "answer")
        return sorted(games.index[(games.dry != "prohibited") & (games.mud == "prohibited")])

    yield f"In {len(closes('tracked'))} games tanks can enter a marsh"
    yield f"cannot in mud: {in_words(closes('tracked'), 9)}."
    (only,) = closes("foot")
    yield f"Only {only} shuts out the infantry"


def snow(muddy):
    games, model = table(muddy, "clear", "tracked", ["mud", "snow"], "weather_class")
    games = games.dropna()
    assert not (games.snow > games.mud).any()
    yield f"Of the {len(games)} games that print both, {(games.mud > games.snow).sum()} make mud the worse"
    yield f"wet cold costs {model.snow:.3g}, against {model.mud:.3g} for rain"


@pytest.mark.parametrize("claims", [open_ground, woods, marsh, snow])
def test_the_prose_is_true(muddy, claims):
    text = prose("09-mud.ipynb")
    assert [claim for claim in claims(muddy) if claim not in text] == []
