import pytest
from browsing import download, new_page
from playwright.sync_api import expect
from servers import PROGRAM, Server

DOUBLER = """
import ipywidgets as widgets
cost, answer = widgets.Dropdown(options=[1, 2, 3], description="Cost"), widgets.HTML()
def double(change):
    answer.value = f'<a download="cost.csv" href="data:text/csv,{change.new * 2}">Twice: {change.new * 2}</a>'
cost.observe(double, "value")
widgets.VBox([cost, answer]).add_class("doubler")
"""


def test_a_widget_answers_and_downloads_in_the_dark_theme(lab):
    page = lab(DOUBLER, theme="dark")
    widget = page.locator(".doubler")
    widget.get_by_label("Cost").select_option("3")
    assert download(widget.get_by_text("Twice: 6")) == b"6"
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")


def test_a_cell_that_raises_fails_the_test(lab):
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        lab("1 / 0")


def test_the_app_shows_widgets_in_the_chosen_theme(app):
    page = app("--theme", "dark")
    expect(page).to_have_title("Terrain analysis")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")


def test_the_lab_command_opens_the_start_notebook(browser, tmp_path):
    with Server([*PROGRAM, "lab"], tmp_path) as server, new_page(browser, server) as page:
        page.goto(server.url)
        expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("01-start-here.ipynb")
        expect(page.locator(".jp-Notebook h1").first).to_be_visible()
