import json
from pathlib import Path

from essays import prose

import terrain_analysis as ta

TEXT = prose("05-calculator.ipynb")
STEP = ["River hexside", "Clear", "Woods"]


def test_the_river_and_the_road(charts):
    across, by_road = (
        ta.move_cost(charts["barbarossa"], step, unit="motorized", weather="Mud")
        for step in (STEP, [*STEP, "Main Road", "Bridges"])
    )
    (footnote,) = [step.cost for step in across.steps if "(a)" in step.source]
    assert f"they add, to {across.cost} points" in TEXT
    assert f"charges motorized units {footnote} more" in TEXT
    assert f"the step costs {by_road.cost}." in TEXT


def test_the_hill_and_the_tank(charts):
    level, uphill = (ta.move_cost(charts["asl"], "Woods", unit="Infantry", climb=n).cost for n in (0, 1))
    tank = ta.move_cost(charts["asl"], "Woods", unit="Fully Tracked", allowance=14)
    assert f"infantry {level} on the level and {uphill} uphill" in TEXT
    assert f"A tank with 14 points spends all {tank.cost}," in TEXT


def test_the_major_river_and_the_defender(charts):
    game = charts["barbarossa"]
    assert f"outcome is `{ta.move_cost(game, 'Major River hexside', unit='motorized').outcome}`" in TEXT
    assert f"worth +{ta.defense(game, ['Hills', 'River hexside']).drm} on the die" in TEXT


def test_the_readers_own_footnotes():
    cells = json.loads((Path(__file__).parents[2] / "notebooks/05-calculator.ipynb").read_text("utf-8"))[
        "cells"
    ]
    names = {"ta": ta}
    exec("".join(next(cell for cell in cells if cell["id"] == "own-notes")["source"]), names)
    own, other = (
        ta.move_cost(names["mine"], "Mountain", unit=u, weather="Mud").cost for u in ("Mountain", "Foot")
    )
    assert f"{own} points, where other foot pays {other}" in TEXT
    assert ta.move_cost(names["mine"], "Marsh", unit="Motorized").status == "inferred"
