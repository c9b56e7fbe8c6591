import os

import pytest
from browsing import download, new_page, reload
from playwright.sync_api import expect
from servers import PROGRAM, Server, wait_until

DOUBLER = """
import ipywidgets as widgets
cost, answer = widgets.Dropdown(options=[1, 2, 3], description="Cost"), widgets.HTML()
def double(change):
    answer.value = f'<a download="cost.csv" href="data:text/csv,{change.new * 2}">Twice: {change.new * 2}</a>'
cost.observe(double, "value")
widgets.VBox([cost, answer]).add_class("doubler")
"""
LISTS = """
import ipywidgets as w
from terrain_analysis.widgets import kit
frame, answer = kit.Frame("lists"), w.HTML().add_class("answer")
one = kit.pick_one("Weather", [("(none)", None), ("Dry", "Dry"), ("Mud", "Mud")])
many = kit.pick_many("Hills")
kit.offer(many, [(f"hill {n}", f"hill {n}") for n in range(20)])
frame.watch(lambda: setattr(answer, "value", f"{one.value!r} {many.value}"), one, many)
frame.controls.children = [one, many, kit.button(frame, "Nothing", lambda: None), answer]
frame
"""


def test_a_widget_answers_and_downloads_in_the_dark_theme(lab):
    page = lab(DOUBLER, theme="dark")
    widget = page.locator(".doubler")
    widget.get_by_label("Cost").select_option("3")
    assert download(widget.get_by_text("Twice: 6")) == b"6"
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")


def test_lists_work_by_keyboard_and_a_restarted_kernel_is_reported(lab):
    page = lab(LISTS)
    weather, answer = page.get_by_label("Weather"), page.locator(".answer")
    weather.press("m")
    expect(answer).to_have_text("'Mud' ('hill 0',)")
    weather.press("Home")
    expect(answer).to_have_text("None ('hill 0',)")
    expect(weather).to_have_value("(none)")
    search = page.get_by_label("Search the list").locator("visible=true")
    for keys, last in (("3 hil", "Enter"), ("1", "Shift+Enter")):
        search.press_sequentially(keys)
        search.press("ArrowDown")
        search.press(last)
    expect(answer).to_have_text("None ('hill 10', 'hill 13')")
    page.get_by_role("button", name="Nothing").press("m")
    expect(page.locator(".jp-MarkdownCell")).to_have_count(0)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.restart()")
    expect(page.locator(".ta-gone")).to_contain_text("kernel has stopped")


def test_a_cell_that_raises_fails_the_test(lab):
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        lab("1 / 0")


def test_the_app_ends_a_reloaded_kernel_and_says_when_it_is_gone(app):
    page = app("--theme", "dark")
    expect(page).to_have_title("Terrain analysis")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    reload(page)
    wait_until(lambda: "Kernel shutdown" in page.server.log)
    assert "403 POST" not in page.server.log
    expect(page.locator(".ta-explorer")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.server.stop()
    expect(page.get_by_role("alert")).to_contain_text("The app has stopped")
    expect(page.locator("[inert] .ta-explorer")).to_be_attached()


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for a browser is a shell script")
@pytest.mark.parametrize("command", ["app", "lab"])
def test_the_browser_gets_in_with_no_token_on_its_command_line(browser, tmp_path, command):
    opener, told = tmp_path / "browser", tmp_path / "told"
    opener.write_text(f'#!/bin/sh\necho "$@" > "{told}.part" && mv "{told}.part" "{told}"\n')
    opener.chmod(0o700)
    variables = {"BROWSER": str(opener), "HOME": str(tmp_path)}
    variables |= {"JUPYTER_TOKEN": "chosen_by_the_user"} if command == "app" else {}
    with Server([*PROGRAM, command], tmp_path, browser=True, **variables) as server:
        wait_until(told.exists)
        assert server.token not in told.read_text()
        (redirect,) = tmp_path.glob("*.html")
        assert (told.read_text().strip(), redirect.stat().st_mode & 0o077) == (redirect.as_uri(), 0)
        with new_page(browser, server) as page:
            page.set_content(redirect.read_text())
            expect(
                page.locator(".ta-app h1" if command == "app" else ".jp-Notebook h1").first
            ).to_be_visible()
    assert not redirect.exists()
