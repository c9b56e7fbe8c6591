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
        if cell.cell_type == "code" and cell.source.startswith(
            ("import", "start =", "second =", "third =", "results =", "final =")
        ):
            exec(cell.source.partition("\nta.plot.")[0], names)
    return names


def in_mud(draft, terrain):
    return ta.move_cost(draft, terrain, unit="Panzer", weather="Mud").cost


def test_the_costs(drafts):
    start, second = drafts["start"], drafts["second"]
    assert f"a panzer pays {in_mud(start, 'Clear')} for clear ground" in TEXT
    assert f"pays {in_mud(second, 'Balka')} for a balka and {in_mud(second, 'Clear')} for open steppe" in TEXT


def test_the_checks(drafts):
    def warnings(name):
        found = ta.check(drafts[name], against=drafts["peers"]).query("severity != 'note'")
        return list(zip(found.code, found.terrain, strict=True))

    assert [warnings(name) for name in ("start", "third", "final")] == [[], [], []]
    assert warnings("second") == [("cheaper_than_clear", "Balka")]
    assert warnings("fourth") == [("no_chance", "River")]
    assert ta.odds(drafts["fourth"], ["City", "River"], ratio="3:1").success == 0


def test_the_reach_and_the_nearest_game(drafts):
    reach = ta.compare_reach("river-line", drafts["final"], "Zapadny", unit="Panzer", weather=["Dry", "Mud"])
    assert f"the typical allowance of {reach.allowance[0]:g}." in TEXT
    assert f"reaches {reach.hexes[0]} hexes in dry weather, and {reach.hexes[1]} in mud" in TEXT
    nearest = ta.similar(drafts["peers"], drafts["final"]).iloc[0]
    title = drafts["peers"][nearest.game].games.title.item()
    assert f"nearest to {title}, at a distance of {nearest.distance:.2f}," in TEXT
