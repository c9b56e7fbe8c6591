import lxml.html
import pytest
from typed import SOUND, typed

import terrain_analysis as ta


def page_of(chart, folder):
    ta.report(chart, folder / "report.html")
    return lxml.html.fromstring((folder / "report.html").read_text(encoding="utf-8"))


def test_the_page_has_the_chart_its_findings_and_its_neighbours(charts, tmp_path):
    page = page_of(charts["dead-of-winter"], tmp_path)
    text = page.text_content()
    assert "Orchard is cheaper than Clear" in text
    assert "Breastworks" in text
    neighbours = page.find_class("list")[0].xpath(".//tr/td[1]/text()")
    assert sorted(neighbours) == ["Advanced Squad Leader", "Barbarossa", "Grand Europa", "Terrain Key"]
    links = [link for _, _, link, _ in page.iterlinks()]
    assert links
    assert all(link.startswith("data:image/png") for link in links)


def test_text_stays_text_under_a_bundled_games_id(tmp_path):
    name = "<script>alert(1)</script>"
    page = page_of(typed(f"{SOUND}{name}|2|3|4|+1\n", "asl"), tmp_path)
    assert page.xpath("//script") == []
    assert f"Woods and {name} are the same" in page.text_content()
    assert "Advanced Squad Leader" in page.find_class("list")[0].xpath(".//tr/td[1]/text()")


def test_only_html(tmp_path):
    with pytest.raises(ta.ChartError, match="html"):
        ta.report("asl", tmp_path / "chart.xlsx")
