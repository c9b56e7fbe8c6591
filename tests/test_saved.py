"""What a user saved with any release opens whole."""

from fractions import Fraction
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import terrain_analysis as ta

SAVED = Path(__file__).parent / "saved"
V1, V2 = SAVED / "v1", SAVED / "v2"


@pytest.fixture(params=["folder", "profile"])
def dvina(request):
    if request.param == "folder":
        return ta.load(V1 / "charts")
    return ta.read(V1 / "chart.csv", name="dvina", profile=V1 / "profile.toml")


@pytest.mark.parametrize(
    ("terrain", "unit", "when", "cost"),
    [
        ("Woods", "Tank", (), 4),
        ("Woods", "Tank", "guards", 3),
        ("Woods", "wheeled", (), 4),
        ("Gully", "Foot", "guided", 1),
        ("Balka", "Tank", (), None),
        ("Marsh", "Tank", (), 5),
        ("River", "Tank", (), 3),
        ("River", "Tank", "frozen", 2),
        ("Road", "Tank", (), Fraction(1, 3)),
    ],
)
def test_version_1_gives_the_same_costs(dvina, terrain, unit, when, cost):
    move = ta.move_cost(dvina, terrain, unit=unit, when=when)
    assert (move.outcome, move.cost) == ("prohibited" if cost is None else "allowed", cost)


def test_version_1_keeps_its_facts_and_doubts(dvina):
    assert dvina.games.loc[0, ["title", "die", "hex_meters"]].tolist() == ["Dvina", "d10", 5000]
    assert dvina.combat.query("status == 'inferred'").terrain.tolist() == ["Balka"]


@pytest.mark.parametrize(
    "file", sorted(SAVED.glob("*/charts/*.parquet")), ids=lambda file: f"{file.parts[-3]}-{file.stem}"
)
def test_every_value_of_a_saved_folder_comes_back(file):
    saved = pq.read_table(file)
    table = getattr(ta.load(file.parent), file.stem)[saved.column_names].astype(object)
    assert table.where(table.notna(), None).to_dict("records") == saved.to_pylist()


def test_a_version_1_map_opens_whole():
    assert ta.HexMap.load(V1 / "map.csv") == (
        ta.HexMap.filled(4, 3, "clear", name="The ford", orientation="pointed")
        .with_terrain("0202", "hills")
        .with_overlay("0202", "woods")
        .with_elevation("0202", 1)
        .with_hexside([("0301", "0401")], "river")
        .with_route(["0101", "0401"], "road", bridges=True)
        .with_label("0101", "Weston")
    )


@pytest.mark.parametrize("kept_as", ["folder", "profile"])
def test_version_2_keeps_its_footnotes_floors_edits_and_results_table(kept_as):
    if kept_as == "folder":
        lovat = ta.load(V2 / "charts")
    else:
        lovat = ta.read(V2 / "chart.csv", name="lovat", profile=V2 / "profile.toml")
    assert ta.move_cost(lovat, "Woods", unit="Ski", weather="snow").cost == 1
    assert ta.move_cost(lovat, ["Woods", "Track"], unit="Foot").cost == Fraction(3, 2)
    assert ta.move_cost(lovat, "Gully", unit="Foot").cost == 2
    assert ta.move_cost(lovat, "Gully", unit="Armor").cost == 3
    assert ta.odds(lovat, "Woods", ratio="3:1").success == Fraction(2, 3)
    assert lovat.games.loc[0, ["era", "hex_meters"]].tolist() == ["ww2", 3000]
