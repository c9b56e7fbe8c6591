"""The user can always finish the job: by naming the columns, or by stating the layout in a profile."""

import pytest

import terrain_analysis as ta
from terrain_analysis.formats import open_document
from terrain_analysis.model.hints import Hints
from terrain_analysis.model.layout import StatedColumn, StatedLayout
from terrain_analysis.reading import NoChartError, find_tables

HEADINGS = ["Foot MP", "Tank MP", "Combat"]
STRANGE = "Qux¦Zorp¦Blix\nAaa¦1¦0\nBbb¦2¦-1\nCcc¦3¦-2"


@pytest.mark.parametrize("gap", ["\t", " ", "\n"])
@pytest.mark.parametrize("header", [[], ["Zorp Qux Blix"]])
def test_named_columns_stand_for_lost_headings(gap, header):
    rows = ["Clear 1 1 NE", "Woods 2 3 1L", "Marsh 3 P 1L"]
    text = "\n".join([*header, *(row.replace(" ", gap) for row in rows)])
    chart = ta.read(text=text, columns=HEADINGS)
    woods = chart.movement.query("terrain == 'Woods'")
    assert list(zip(woods.unit, woods.value, woods.status, strict=True)) == [
        ("Foot", 2, "read"),
        ("Tank", 3, "read"),
    ]
    assert list(chart.combat.kind) == ["none", "shift", "shift"]


@pytest.mark.parametrize("columns", ["Foot MP", [], [1, 2]])
def test_columns_must_be_a_list_of_headings(columns):
    with pytest.raises(ta.ChartError, match="no list of headings"):
        ta.read(text="Clear 1\nWoods 2", columns=columns)


def test_a_wrong_number_of_headings_is_refused_or_never_sure():
    with pytest.raises(ta.ChartError, match="3 columns after its names"):
        ta.read(text="Terrain\tMP\nClear\t1\nWoods\t2\nHill\t2", columns=HEADINGS)


def test_a_table_of_unknown_words_opens_as_a_guess(read):
    with pytest.raises(NoChartError):
        read(STRANGE)
    chart = read(STRANGE, layouts=(StatedLayout(use=True),))
    assert (chart.movement("Bbb"), chart.combat("Bbb")) == ({"": 2}, {"": -1})
    assert chart.statuses("movement", "Bbb") == ["inferred"]


def test_stated_columns_are_sure(read):
    columns = (StatedColumn(2, role="movement", unit="Foot", weather="Mud"), StatedColumn(3, heading="DRM"))
    chart = read(STRANGE, layouts=(StatedLayout(use=True, columns=columns),))
    assert (chart.movement("Bbb"), chart.combat("Bbb")) == ({"Foot @ Mud": 2}, {"": -1})
    assert not chart.codes


def test_a_profile_turns_a_table_and_counts_its_header_rows(tmp_path):
    profile = tmp_path / "p.toml"
    profile.write_text('[[layout]]\nuse = true\nturned = true\nheader_rows = 1\nweather = "Snow"\n')
    chart = ta.read(text="Qux\tAaa\tBbb\nFoot MP\t1\t2\nTank MP\t3\t4", profile=profile)
    rows = chart.movement.query("terrain == 'Bbb'")
    assert list(zip(rows.unit, rows.weather, rows.value, strict=True)) == [
        ("Foot", "Snow", 2),
        ("Tank", "Snow", 4),
    ]


def test_another_table_of_the_file_is_picked(read):
    text = "Terrain¦MP\nClear¦1\nWoods¦2\n\nOld edition\nTerrain¦MP\nClear¦3\nWoods¦4"
    chart = read(text, layouts=(StatedLayout(1, use=False),))
    assert chart.movement("Woods") == {"": 4}
    assert chart.rows("side_tables", row="Woods", value="2")


def test_a_stated_section_row_is_no_terrain(read):
    chart = read(
        "Terrain¦MP\nClear¦1\nRivers¦see below\nStream¦+1", layouts=(StatedLayout(section_rows=(3,)),)
    )
    assert chart.terrains == ["Clear", "Stream"]


def test_a_layout_for_a_table_that_is_not_there_is_reported(read):
    assert read("Terrain¦MP\nClear¦1\nWoods¦2", layouts=(StatedLayout(4, turned=True),)).codes == {
        "unused_hint"
    }


def test_a_group_heading_leads_to_all_its_columns():
    text = "Terrain\tDry\t\tMud\t\n\tFoot\tTank\tFoot\tTank\nClear\t1\t1\t2\t3\nWoods\t2\t3\t3\t5"
    (table,) = find_tables(open_document(None, text=text), Hints())
    assert (table.layout.header_rows, table.columns_of(table.rows[0][3].source)) == (2, [3, 4])


@pytest.mark.parametrize("game", ["barbarossa", "grand-europa"])
def test_our_own_export_reads_back_as_the_same_chart(charts, game, tmp_path):
    ta.export(charts[game], tmp_path / "all.csv")
    back = ta.read(tmp_path / "all.csv", name=game)
    for table in ("movement", "combat"):
        ours, read_back = (getattr(each, table).drop(columns="source") for each in (charts[game], back))
        assert read_back.equals(ours)


def test_an_export_of_several_games_is_refused(charts, tmp_path):
    ta.export(charts, tmp_path / "all.csv")
    with pytest.raises(ta.ChartError, match="several games"):
        ta.read(tmp_path / "all.csv")
