import nbformat
import pytest
from essays import prose

import terrain_analysis as ta
from terrain_analysis.model.resources import NOTEBOOKS

NAME = "06-your-own-chart.ipynb"
TEXT = prose(NAME)


@pytest.fixture(scope="module")
def essay():
    """The notebook's variables. Its chart is written in its cells, so they are run, less the pictures."""
    names = {}
    for cell in nbformat.read(NOTEBOOKS / NAME, as_version=4).cells:
        if cell.cell_type == "code" and "ta.plot" not in cell.source and "ta.widgets" not in cell.source:
            exec(cell.source, names)
    return names


def test_the_first_reading(essay):
    first = essay["first"]
    tank = first.movement.query("unit == 'Tank'")
    assert f"a figure for {tank.value.count()} of the tank's {len(tank)} cells, and one of those" in TEXT
    (guess,) = tank.query("status == 'inferred'").value
    assert f"takes it as {guess:g}," in TEXT
    assert set(first.movement.query("unit == 'Aerosan'").status) == {"inferred"}
    assert f"has the class `{first.terrains.set_index('terrain').terrain_class['Zaimka']}`" in TEXT


def test_the_corrected_reading(essay):
    mine = essay["mine"]
    assert f"Now it has {mine.units.unit.nunique()} units, and no cell is unsure" in TEXT
    assert {*mine.movement.status, *mine.combat.status} == {"read", "corrected"}


def test_the_woods(essay):
    asked = {"terrain": "woods", "unit": ["foot", "tracked"], "weather": "dry"}
    mine, usual = (
        ta.typical(games, **asked).set_index("unit_class") for games in (essay["mine"], ta.library())
    )
    assert f"my tanks {mine['median']['tracked']:g} times clear ground" in TEXT
    assert f"The typical game charges {usual['median']['tracked']:g} times" in TEXT
    each = ta.typical(ta.library(), **asked, each_game=True).query("unit_class == 'tracked'")
    assert f"goes above {each.vs_dry_clear.max():g}," in TEXT
    assert min(usual.prohibited["tracked"], usual.whole_allowance["tracked"]) > 0
    (foot,) = {mine["median"]["foot"], usual["median"]["foot"]}
    assert f"My infantry pay {foot:g} times, which is typical" in TEXT


def test_the_next_edition(essay):
    woods, forest = (ta.move_cost(essay["second"], name, unit="Tank") for name in ("Woods", "Forest"))
    assert f"Woods cost {woods.cost}, and the Q in the new row is `{forest.outcome}`" in TEXT
