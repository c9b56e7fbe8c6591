import pytest
from browsing import download, notebook_page, reload, restart
from playwright.sync_api import expect

import terrain_analysis as ta


def hexagon(page, number):
    return page.locator(f'[data-hex="{number}"]')


def one_turn(hexmap, start, weather="dry"):
    found = ta.reach(hexmap, "barbarossa", start, unit="motorized", weather=weather)
    return f"{(found.turns <= 1).sum()} hexes"


@pytest.fixture(scope="module")
def notebook(browser, lab_server):
    """Starting a kernel costs more than the tests do, so they share one, with a widget each."""
    cells = ["import terrain_analysis as ta\nta.widgets.map()", "ta.widgets.map(map=ta.HexMap.filled(3, 3))"]
    with notebook_page(browser, lab_server, *cells, theme="dark") as page:
        yield page


def test_a_click_changes_the_reach_and_a_hover_shows_the_route(notebook):
    page = notebook.locator(".ta-map").first
    figures, drawn = page.locator(".ta-map-figures"), page.locator("svg.reach")
    expect(figures).to_contain_text(one_turn("river-line", "0309"))
    before = drawn.inner_html()

    hexagon(page, "1709").click()
    expect(figures).to_contain_text("Mostov (1709)")
    expect(figures).to_contain_text(one_turn("river-line", "1709"))
    assert drawn.inner_html() != before

    page.get_by_label("Weather").select_option("Mud")
    expect(figures).to_contain_text(one_turn("river-line", "1709", "mud"))
    hexagon(page, "2013").hover()
    route = ta.route("river-line", "barbarossa", "1709", "2013", unit="motorized", weather="mud")
    expect(page.locator(".ta-map-receipt .answer")).to_contain_text(f"{route.cost} MP")
    assert len(page.locator(".trail .line").get_attribute("points").split()) == len(route.hexes)


def test_a_drag_paints_and_a_map_can_be_opened_and_saved(notebook, tmp_path):
    field = ta.HexMap.filled(8, 6)
    field.save(tmp_path / "field.csv")
    page = notebook.locator(".ta-map").last
    page.scroll_into_view_if_needed()
    with notebook.expect_file_chooser() as chooser:
        page.locator(".widget-upload").click()
    chooser.value.set_files(tmp_path / "field.csv")
    expect(page.locator("[data-hex]")).to_have_count(len(field))

    page.get_by_label("Paint").select_option("Hex: water")
    expect(page.locator(".ta-map-board.painting")).to_be_visible()
    hexagon(page, "0301").drag_to(hexagon(page, "0306"))
    expect(page.locator(".ta-map-figures")).to_contain_text("12 hexes")
    hexagon(page, "0505").hover()
    expect(page.locator(".ta-map-receipt")).to_contain_text("every way in is prohibited")
    lake = [f"030{row}" for row in range(1, 7)]
    assert ta.HexMap.load(download(page.get_by_text("Map file"))) == field.with_terrain(lake, "water")


def test_a_map_of_ones_own_is_asked_about_and_outlives_a_reload_and_a_restart(app, tmp_path):
    rows = [
        f"{column}{row:02},{'zork' if column == 13 else 'clear'}"
        for column in (12, 13, 14)
        for row in (5, 6, 7)
    ]
    (tmp_path / "front.csv").write_text("\n".join(row for row in rows if not row.startswith("1306")))

    def open_tab():
        page.get_by_role("tab", name="Map").click()
        return page.locator(".ta-map")

    page = app()
    tab = open_tab()
    hexagon(page, "2013").hover()
    with page.expect_file_chooser() as chooser:
        tab.locator(".widget-upload").click()
    chooser.value.set_files(tmp_path / "front.csv")
    expect(tab.locator("[data-hex]")).to_have_count(8)
    tab.get_by_label("zork").select_option("woods")
    expect(tab.get_by_label("zork")).to_be_hidden()
    tab.get_by_label("Paint").select_option("Hex: water")
    expect(tab.locator(".ta-map-board.painting")).to_be_visible()
    hexagon(page, "1305").click()
    expect(tab.locator(".ta-map-legend")).to_contain_text("water")

    reload(page)
    tab = open_tab()
    expect(tab.locator(".ta-unsaved-mark")).to_be_visible()
    expect(tab.locator(".ta-map-legend")).to_contain_text("water")
    tab.get_by_label("Save as").press("Enter")
    expect(tab.locator(".ta-unsaved-mark")).to_be_hidden()

    restart(page)
    tab = open_tab()
    expect(tab.locator("[data-hex]")).to_have_count(8)
    tab.get_by_label("Show").select_option("Chokepoints: a click sets the goal")
    expect(tab.locator(".ta-map-legend")).to_contain_text("cheapest route")
    hexagon(page, "1407").click()
    expect(tab.locator(".ta-map-figures")).to_contain_text("Losing 1307 cuts the way")
