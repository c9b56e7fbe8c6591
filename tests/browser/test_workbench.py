"""A designer's whole loop in JupyterLab: type, paste, check, see the reach, undo, save and print."""

import re

from browsing import download, reload, restart
from playwright.sync_api import expect

import terrain_analysis as ta

START = """
import terrain_analysis as ta
start = ta.draft(terrains=["Clear", "Woods", "Marsh"], name="kursk").set_unit("Foot", allowance=6)
ta.widgets.workbench(start)
"""
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def cell(page, row, column):
    return page.locator(f'.ta-grid td[data-row="{row}"][data-column="{column}"]')


def button(page, name):
    return page.locator(".ta-workbench").get_by_role("button", name=name, exact=True)


def type_in(page, text):
    """Playwright would insert a tab as a character."""
    for part in re.split("(\t)", text):
        page.keyboard.press("Tab") if part == "\t" else page.keyboard.type(part, delay=20)


def answered(page):
    expect(page.locator(".ta-grid .waiting")).to_have_count(0)


def test_the_whole_loop(lab):
    page = lab(START)
    keys, checks = page.keyboard, page.locator(".ta-checks")
    expect(checks).to_contain_text("Woods has no movement cost")

    # Typed without a pause, so the answers to the first cells arrive while the later ones are being typed.
    cell(page, 1, 1).click()
    type_in(page, "2\t3 (\t+1 DRM\n")
    expect(cell(page, 1, 2)).to_have_class(re.compile("error"))
    expect(checks).to_contain_text("cannot be read")
    expect(cell(page, 1, 3)).to_have_text("+1 DRM")
    for key in ("ArrowUp", "ArrowLeft", "Enter", "Backspace", "Backspace", "Enter", "ArrowLeft"):
        keys.press(key)
    page.evaluate(PASTE, "3\tP\tNE\r\n")
    expect(cell(page, 2, 2)).to_have_text("P")
    keys.press("ArrowDown")
    keys.press("Home")
    type_in(page, "River\t")
    keys.press("Shift+ArrowRight")
    type_in(page, "+1\n")
    expect(cell(page, 3, 2)).to_have_text("+1=2")
    cell(page, 3, 3).click()
    type_in(page, "+2 DRM\n")
    expect(checks).to_contain_text("no query")

    cell(page, 0, 1).click()
    expect(page.locator(".ta-views .ta-picture")).to_be_visible()
    button(page, "Map").click()
    reach = page.locator(".ta-map-figures")
    expect(reach).to_contain_text("in one turn")
    before = reach.text_content()
    cell(page, 0, 1).click()
    type_in(page, "2\n")
    expect(reach).not_to_have_text(before)
    keys.press("Control+z")
    expect(cell(page, 0, 1)).to_have_text("1")
    expect(reach).to_have_text(before)

    button(page, "Save").click()
    expect(page.get_by_text("Saved kursk")).to_be_visible()
    saved = ta.draft(ta.load(page.folder / "my-charts"))
    assert saved.grid.to_numpy().tolist() == [
        ["1", "1", "NE"],
        ["2", "3", "+1 DRM"],
        ["3", "P", "NE"],
        ["+1", "+1", "+2 DRM"],
    ]
    downloads = page.locator(".ta-downloads .ta-download")
    assert download(downloads.filter(has_text="PDF")).startswith(b"%PDF")
    printed = ta.read(download(downloads.filter(has_text="XLSX")))
    assert ta.diff(saved, printed).query("table in ['movement', 'combat']").empty


def test_half_typed_text_survives_an_update_and_keys_stay_in_the_grid(lab):
    page = lab(START, theme="dark")
    cell(page, 1, 1).click()
    type_in(page, "2\tdd")  # To JupyterLab, "dd" deletes the notebook's cell.
    answered(page)
    expect(cell(page, 1, 1)).to_have_class(re.compile("changed"))
    typing = page.locator(".ta-grid-input")
    expect(typing).to_be_focused()
    expect(typing).to_have_value("dd")
    page.keyboard.press("Escape")
    type_in(page, "<b>$x$</b>\n")
    answered(page)
    expect(cell(page, 1, 2)).to_have_text("<b>$x$</b>")
    expect(page.locator(".ta-checks")).to_contain_text("<b>$x$</b>")


def workbench_tab(page):
    page.get_by_role("tab", name="Workbench").click()
    expect(cell(page, 0, 0)).to_be_visible()


def test_the_app_keeps_work_through_a_reload_and_a_restart(app, tmp_path):
    earlier = ta.draft("barbarossa").set("Hills", "3", weather="Dry")
    earlier.save(tmp_path / "my-charts")
    page = app()
    unsaved = page.locator(".ta-workbench .ta-unsaved-mark").first
    workbench_tab(page)
    expect(cell(page, 2, 1)).to_have_text("3")
    expect(unsaved).to_be_hidden()

    cell(page, 1, 0).click()
    expect(page.locator(".ta-workbench").get_by_label("Terrain", exact=True)).to_have_value("Sand")
    page.get_by_title("Remove this terrain").dblclick()
    expect(unsaved).to_be_visible()
    cell(page, 1, 1).click()
    type_in(page, "4\n")
    answered(page)

    reload(page)
    workbench_tab(page)
    expect(cell(page, 1, 0)).to_have_text("Hills")
    expect(cell(page, 1, 1)).to_have_text("4")
    expect(unsaved).to_be_visible()
    button(page, "Save").click()
    expect(unsaved).to_be_hidden()
    saved = ta.load(tmp_path / "my-charts")
    assert len(saved.terrains) == len(earlier.terrains) - 1

    restart(page)
    workbench_tab(page)
    expect(cell(page, 1, 1)).to_have_text("4")
    page.locator(".ta-workbench").get_by_label("Start again from").select_option(label="Barbarossa")
    expect(cell(page, 1, 0)).to_have_text("Sand")
    button(page, "Save").click()
    expect(page.get_by_text("Replace it?")).to_be_visible()
    assert ta.load(tmp_path / "my-charts") == saved

    # The saved draft opens as it is now. Its map follows a new id, and a painted terrain its new name.
    button(page, "Cancel").click()
    page.get_by_label("Open a draft").first.select_option("barbarossa-draft")
    expect(cell(page, 1, 1)).to_have_text("4")
    button(page, "Map").click()
    board = page.locator(".ta-workbench .ta-map")
    board.get_by_label("Paint", exact=True).select_option("Hex: Alpine")
    expect(board.locator(".ta-map-board.painting")).to_be_visible()
    board.locator('[data-hex="0409"]').click()
    expect(board.locator(".ta-map-legend")).to_contain_text("Alpine")
    page.get_by_label("Id", exact=True).fill("second")
    page.keyboard.press("Enter")
    expect(board.get_by_label("Game", exact=True)).to_have_value("second")
    cell(page, 3, 0).click()
    type_in(page, "Zzz\n")
    expect(board.locator(".ta-map-legend")).to_contain_text("Zzz")
