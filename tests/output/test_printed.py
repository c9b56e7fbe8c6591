import pytest
from lxml import html
from matplotlib.backends.backend_agg import FigureCanvasAgg

import terrain_analysis as ta
from terrain_analysis.output.printed import excerpt_html, key_html, printed_html
from terrain_analysis.output.printed_figure import printed_figure

PAGE = b"""<table>
<tr><th rowspan=2>Terrain</th><th colspan=2>Movement</th></tr><tr><th>Foot</th><th>Horse</th></tr>
<tr><td>Clear</td><td colspan=2>1</td></tr>
<tr><td>Woods</td><td>2</td><td>3 (a)</td></tr>
<tr><td>Marsh</td><td>&lt;b&gt;%% $x$</td><td>4</td></tr>
</table><p>(a) Horses must stop &amp; rest.</p>"""


@pytest.fixture
def game():
    with pytest.warns(ta.ChartWarning):
        return ta.read(PAGE, name="mine")


def test_spans_roles_doubts_and_outside_notes_are_shown(game):
    page = html.fromstring(printed_html(game))
    cells = {cell.text: cell for cell in page.iter("td")}
    assert (cells["Terrain"].get("rowspan"), cells["1"].get("colspan")) == ("2", "2")
    assert set(cells["2"].classes) == {"movement", "read"}
    assert "unknown" in cells["<b>%% $x$"].classes
    assert "Horses must stop & rest." in page.text_content()
    assert "not read" in key_html(game)


def test_an_excerpt_has_the_marked_row_under_its_headings(game):
    source = game.movement.query("terrain == 'Woods' and unit == 'Horse'").source.iloc[0]
    page = html.fromstring(excerpt_html(game, {source}))
    assert [[cell.text for cell in line] for line in page.iter("tr")] == [
        ["Terrain", "Movement"],
        ["Foot", "Horse"],
        ["Woods", "2", "3 (a)"],
    ]
    assert [cell.text for cell in page.find_class("marked")] == ["3 (a)"]
    assert excerpt_html(game, {"note (a)"}) == ""


def test_no_printed_text_is_lost(charts):
    for game in charts:
        shown = [cell.text for cell in html.fromstring(printed_html(charts[game])).iter("td") if cell.text]
        assert shown == list(charts[game].cells.text.dropna())


def test_in_the_picture_every_text_stays_in_its_cell(game, charts):
    for each in (game, charts["terrain-key"]):
        figure = printed_figure(each)
        FigureCanvasAgg(figure)
        (ax,) = figure.axes
        assert len(ax.texts) > 10
        for text, cell in zip(ax.texts, ax.patches, strict=True):
            room = cell.get_window_extent().padded(1)
            assert all(room.contains(*corner) for corner in text.get_window_extent().corners()), text
