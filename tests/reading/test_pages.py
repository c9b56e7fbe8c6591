"""Finding the chart in a rulebook or a module."""

import io

import pytest
from chart_files import pdf_of, pdf_table, write_html, zipped
from chart_pictures import drawn, saved, write_picture
from reportlab.platypus import Image, PageBreak, Paragraph, Table

import terrain_analysis as ta
from terrain_analysis.formats import open_pages, search
from terrain_analysis.reading import open_chart

CHART = [
    ["Terrain", "Movement Cost", "Combat"],
    ["Clear", "1", "No effect"],
    ["Woods", "2", "-1 DRM"],
    ["Swamp", "3", "-1 DRM"],
    ["Town", "1", "-2 DRM"],
]
COSTS = {"Clear": 1, "Woods": 2, "Swamp": 3, "Town": 1}
POINTS = [["Place", "Points"], ["Town of Aldby", "5"], ["Bridge at Ness", "3"], ["Each gun", "1"]]
PROSE = "Woods, Swamp and Hills slow a unit that is not on a Road, and a River stops it for 1 turn. " * 8


def costs(charts):
    return dict(zip(charts.movement.terrain, charts.movement.value, strict=True))


def rulebook(count, pages):
    contents = [pages.get(number, Paragraph(PROSE)) for number in range(1, count + 1)]
    return pdf_of([part for content in contents for part in (content, PageBreak())], pagesize=(595, 842))


def test_only_the_page_of_the_chart_is_read_from_a_long_rulebook():
    data, steps = rulebook(130, {3: pdf_table(POINTS), 71: pdf_table(CHART), 72: pdf_table(POINTS)}), []
    assert open_chart(data, progress=lambda *step: steps.append(step)).pages == (71,)
    assert (130, 130, "Searching pages") in steps
    assert costs(ta.read(data)) == COSTS


def test_a_chart_that_goes_on_over_the_page():
    rest = [["Mountain", "4", "-3 DRM"], ["Desert", "2", "No effect"]]
    data = rulebook(9, {5: Table(CHART, 90), 6: Table(rest, 90)})
    assert costs(ta.read(data)) == COSTS | {"Mountain": 4, "Desert": 2}


def test_a_chart_that_is_a_picture_in_a_typed_rulebook():
    data = rulebook(9, {7: Image(io.BytesIO(write_picture(CHART)), 300, 170)})
    assert costs(ta.read(data)) == COSTS


def test_page_and_region_point_at_one_of_several_charts():
    winter = [CHART[0], *([name, "5", combat] for name, _, combat in CHART[1:])]
    data = rulebook(6, {2: pdf_table(CHART), 5: Table([[pdf_table(CHART), pdf_table(winter)]], 240)})
    assert costs(ta.read(data, page=5, region=(0.5, 0, 1, 1))) == dict.fromkeys(COSTS, 5)


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ({"page": 4}, "no page 4. Give a page from 1 to 3"),
        ({"page": 0}, "counting from 1"),
        ({"page": "2"}, "whole number"),
        ({"region": (0, 0, 400, 300)}, "shares of the page"),
        ({"region": (0.5, 0, 0.5, 1)}, "shares of the page"),
        ({"region": "top"}, "shares of the page"),
        ({"page": 1, "region": (0, 0.9, 1, 1)}, "Check the page and the region"),
    ],
)
def test_a_wrong_page_or_region(place, message):
    with pytest.raises(ta.ChartError, match=message):
        ta.read(rulebook(3, {}), **place)


def test_a_format_without_pages():
    with pytest.raises(ta.ChartError, match="has no pages"):
        ta.read(write_html(CHART), page=1)


def test_a_long_rulebook_without_a_chart():
    with pytest.raises(ta.ChartError, match=r"no chart was found in its 101 pages.*which page"):
        ta.read(rulebook(101, {}))


def module(chart, file):
    build = f"""<VASSAL.build.GameModule><VASSAL.build.module.Map>
        <VASSAL.build.module.map.boardPicker.Board name="Map" image="map.png"/></VASSAL.build.module.Map>
        <VASSAL.build.module.ChartWindow>
        <VASSAL.build.widget.Chart chartName="Combat Results" fileName="crt.png"/>
        <VASSAL.build.widget.{chart} chartName="TEC" fileName="{file}"/>
        <VASSAL.build.widget.Chart chartName="Lost" fileName="lost.png"/>
        </VASSAL.build.module.ChartWindow></VASSAL.build.GameModule>"""
    parts = {"images/b.png": write_picture(CHART), "b.html": write_html(CHART)}
    return zipped(
        {"buildFile.xml": build, "images/map.png": "never opened", "images/crt.png": "nor this", **parts}
    )


@pytest.mark.parametrize(("chart", "file"), [("Chart", "b.png"), ("HtmlChart", "b.html")])
def test_a_module_lists_its_charts_and_opens_the_terrain_chart_alone(tmp_path, chart, file):
    path = tmp_path / "aldby.vmod"
    path.write_bytes(module(chart, file))
    assert open_pages(path).titles == ["Combat Results", "TEC", "Map"]
    assert costs(ta.read(path)) == COSTS


def test_a_scanned_rulebook_is_skimmed_and_one_page_is_read(monkeypatch):
    blank = drawn([["Sequence of Play"]])
    pages = [blank, drawn(CHART), drawn(POINTS), blank, blank]
    read, recognise = [], search.recognise
    monkeypatch.setattr(search, "recognise", lambda *given: read.append(given[1]) or recognise(*given))
    assert costs(ta.read(saved(pages[0], "TIFF", save_all=True, append_images=pages[1:]))) == COSTS
    assert read == [2]
