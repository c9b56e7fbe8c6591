"""The explorer in JupyterLab, on the library."""

from browsing import download
from driving import csv_rows
from playwright.sync_api import expect

SOURCE = "import terrain_analysis as ta\nta.widgets.explorer()"
BRIGHTNESS = """element => {
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillStyle = getComputedStyle(element).fill;
  pen.fillRect(0, 0, 1, 1);
  return pen.getImageData(0, 0, 1, 1).data[1];
}"""


def test_from_the_library_to_one_cell_on_a_dark_page(lab):
    explorer = lab(SOURCE, theme="dark").locator(".ta-explorer")
    picture = explorer.locator(".ta-picture svg")
    expect(picture).to_contain_text("Beyond the Rhine")
    assert picture.locator("path").first.evaluate(BRIGHTNESS) < 60
    assert picture.get_by_text("Woods: how slow is it?").evaluate(BRIGHTNESS) > 200

    explorer.get_by_label("Games", exact=True).select_option(label="Barbarossa")
    explorer.get_by_label("Terrains", exact=True).select_option("hills")
    expect(picture).to_contain_text("Hills: how slow is it?")
    expect(explorer.get_by_role("row")).to_have_count(5)
    brief = csv_rows(download(explorer.get_by_role("button", name="CSV for a colleague")))
    assert [(line["Game"], line["Cost"]) for line in brief] == [("Barbarossa", cost) for cost in "2323"]
    assert download(explorer.get_by_role("button", name="PNG")).startswith(b"\x89PNG")
    explorer.get_by_role("row", name="Barbarossa Hills motorized (tracked) Mud 3 ").click()
    expect(explorer.locator(".ta-receipt")).to_contain_text("3 MP")
    expect(explorer.locator("td.marked")).to_have_text("3")

    explorer.get_by_label("Units", exact=True).select_option([])
    expect(explorer.get_by_role("status")).to_contain_text("No units are picked")
    expect(picture).to_be_hidden()
