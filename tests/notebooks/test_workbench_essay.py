"""The design essay's own cells are run, and each figure in its prose is built here from their drafts."""

import nbformat
import pytest
from essays import prose

import terrain_analysis as ta
from terrain_analysis.model.resources import NOTEBOOKS

NAME = "07-workbench.ipynb"
TEXT = prose(NAME)


@pytest.fixture(scope="module")
def drafts():
    names = {"ta": ta}
    for cell in nbformat.read(NOTEBOOKS / NAME, as_version=4).cells:
        if cell.cell_type == "code" and cell.source.startswith(("start =", "second =", "final =")):
            exec(cell.source, names)
    return names


def in_mud(draft, terrain):
    return ta.move_cost(draft, terrain, unit="Panzer", weather="Mud").cost


def test_the_costs(drafts):
    start, second = drafts["start"], drafts["second"]
    assert f"a panzer pays {in_mud(start, 'Clear')} for clear ground" in TEXT
    assert f"pays {in_mud(second, 'Balka')} for a balka and {in_mud(second, 'Clear')} for open steppe" in TEXT


def test_the_checks(drafts):
    assert ta.check(drafts["start"]).query("severity == 'warning'").terrain.tolist() == ["Hills"]
    assert set(ta.check(drafts["second"]).query("severity == 'warning'").terrain) == {"Hills", "Balka"}
    (left,) = ta.check(drafts["final"]).itertuples()
    assert (left.severity, "Woods and Hills" in left.message) == ("note", True)


def test_the_reach_and_the_nearest_game(drafts, charts):
    reach = ta.compare_reach("river-line", drafts["final"], "Zapadny", unit="Panzer", weather=["Dry", "Mud"])
    assert f"the typical allowance of {reach.allowance[0]:g}." in TEXT
    assert f"reaches {reach.hexes[0]} hexes in dry weather, and {reach.hexes[1]} in mud" in TEXT
    nearest = ta.similar(charts, drafts["final"]).iloc[0]
    title = charts[nearest.game].games.title.item()
    assert f"nearest to {title}, at a distance of {nearest.distance:.2f}," in TEXT
