import random
from itertools import product

import pytest

import terrain_analysis as ta

GAMES = list(ta.load())
OUTCOMES = {"allowed", "prohibited", "unknown"}


def random_steps(game, count=150):
    chance = random.Random(next(iter(game)))
    terrains = game.terrains
    hexes, others = (list(terrains.terrain[(terrains.placement == "hex") == base]) for base in (True, False))
    units, weathers = list(game.units.name), list(game.weathers.name)
    conditions = list(game.conditions.condition)
    for _ in range(count):
        terrain = [chance.choice(hexes), *chance.sample(others, chance.randint(0, 4))]
        options = {
            "weather": chance.choice(weathers),
            "when": chance.sample(conditions, chance.randint(0, 1)),
        }
        moving = {
            "unit": chance.choice(units),
            "climb": chance.randint(0, 2),
            "allowance": chance.choice([None, 13]),
        }
        yield terrain, chance.sample(terrain, len(terrain)), options, moving


@pytest.mark.parametrize("name", GAMES)
def test_the_order_of_terrain_does_not_matter(charts, name):
    game = charts[name]
    for terrain, shuffled, options, moving in random_steps(game):
        assert ta.move_cost(game, terrain, **options, **moving) == ta.move_cost(
            game, shuffled, **options, **moving
        )
        assert ta.defense(game, terrain, **options) == ta.defense(game, shuffled, **options)


@pytest.mark.parametrize("name", GAMES)
def test_a_receipt_sums_to_its_cost(charts, name):
    game = charts[name]
    moves = [
        ta.move_cost(game, terrain, **options, **moving) for terrain, _, options, moving in random_steps(game)
    ]
    priced = [move for move in moves if move.cost is not None]
    assert len(priced) > 10
    for move in priced:
        assert sum(step.cost for step in move.steps) == move.cost > 0
        assert all(step.cost == 0 for step in move.steps if step.shown == "–")


@pytest.mark.parametrize("name", GAMES)
def test_every_question_has_an_outcome(charts, name):
    game = charts[name]
    for terrain, weather in product(game.terrains.terrain, set(game.weathers.name)):
        assert ta.defense(game, terrain, weather=weather).outcome in OUTCOMES
        for unit in game.units.drop_duplicates("unit").unit:
            move = ta.move_cost(game, terrain, unit=unit, weather=weather)
            assert move.outcome in OUTCOMES
            assert (move.outcome == "allowed") == (move.cost is not None or move.allowance_share is not None)
            assert (move.outcome == "unknown") == (move.reason is not None)
