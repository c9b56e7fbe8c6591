import re
import tomllib

from browsing import download, reload, restart
from chart_pictures import write_picture
from own_chart import DRAFT, ROAD
from playwright.sync_api import expect

import terrain_analysis as ta

WEB_PAGE = """<table><tr><th rowspan=2>Terrain<th colspan=2>Dry<th colspan=2>Mud
<tr><th>Foot MP<th>Tank MP<th>Foot MP<th>Tank MP<tr><td>Clear<td>1<td>1<td>2<td>2
<tr><td>Woods<td>2<sup>1</sup><td>4<td>3<td>6<tr><td>Hills<td>2<td>3<td>3<td>5</table><p>1. Blocks sight."""
_COPY = """flavours => navigator.clipboard.write([new ClipboardItem(Object.fromEntries(
    Object.entries(flavours).map(([type, content]) =>
        [type, new Blob([Array.isArray(content) ? new Uint8Array(content) : content], {type})])))])"""


def upload(page, name, content):
    path = page.folder / name
    path.write_bytes(content)
    page.get_by_label("Upload a file").set_input_files(path)


def test_upload_correct_and_download_in_jupyterlab(lab):
    page = lab("import terrain_analysis as ta\nta.widgets.importer()")
    widget = page.locator(".ta-importer")
    # Over the 10 MiB that one message can hold: a chart after a large picture.
    rows = "".join(f"<tr><td>{line.replace(',', '<td>')}" for line in DRAFT.splitlines())
    upload(page, "big.html", f'<img src="data:image/png;base64,{"A" * 11_000_000}"><table>{rows}'.encode())
    expect(widget.locator(".ta-tally").first).to_contain_text("big.html 6 terrains")

    upload(page, "dvina.csv", DRAFT.replace("Zaimka", "$x$ <b>Zaimka</b>").encode())
    widget.locator(f'.ta-doubts [data-key="{ROAD}"]').click()
    widget.get_by_label("Should read").fill("1/2")
    widget.get_by_label("Should read").press("Enter")
    expect(widget.locator("td.corrected.picked")).to_have_text("#REF!")
    expect(widget.locator("td.terrain", has_text="Zaimka")).to_contain_text("$x$")
    profile = tomllib.loads(download(widget.locator(".ta-download")).decode())
    assert [(each["terrain"], each["now"]) for each in profile["corrections"]] == [("Road", "1/2")]
    widget.get_by_role("button", name="Undo").click()
    expect(widget.locator("td.unknown")).to_have_text(["Q", "Q", "#REF!"])


def paste(box, **flavours):
    """As Ctrl+V does. ``png`` is a list of bytes."""
    box.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    box.focus()
    box.page.evaluate(_COPY, {f"{'image' if k == 'png' else 'text'}/{k}": v for k, v in flavours.items()})
    box.press("ControlOrMeta+a")
    box.press("ControlOrMeta+v")


def open_tab(page, title):
    page.get_by_role("tab", name=title).click()
    return page.locator(f".ta-{title.lower()}")


def test_work_outlasts_a_reload_and_a_restart(app):
    page = app()
    widget = open_tab(page, "Importer")
    upload(page, "empty.csv", b"")
    expect(widget).to_contain_text("empty.csv: it is empty")
    paste(widget.get_by_label("Paste"), html=WEB_PAGE, plain="Terrain Dry Mud Woods 21")
    widget.get_by_role("button", name="Read the text").click()
    widget.get_by_role("cell", name="4", exact=True).click()
    widget.get_by_label("Should read").fill("-3")
    widget.get_by_label("Should read").press("Enter")
    expect(widget).to_contain_text("-3 to the cost")

    reload(page)
    expect(widget.locator(".ta-unsaved")).to_have_text("Unsaved")
    expect(widget.locator("td.corrected")).to_have_text("4")
    widget.get_by_role("button", name="Save", exact=True).click()
    expect(widget).to_contain_text("Saved my-chart in my-charts. Its corrections are saved too.")
    expect(widget.locator(".ta-unsaved-mark")).to_have_count(0)
    woods = ta.load(page.folder / "my-charts").movement.query("terrain == 'Woods'")
    assert woods[["weather", "value"]].values.tolist() == [["Dry", 2], ["Dry", -3], ["Mud", 3], ["Mud", 6]]

    restart(page)
    paste(widget.get_by_label("Paste"), html=WEB_PAGE, plain="Terrain Dry Mud Woods 21")
    widget.get_by_role("button", name="Read the text").click()
    expect(widget.get_by_label("Game id")).to_have_value("my-chart-2")
    widget.get_by_role("button", name="Apply its corrections").click()
    expect(widget.locator("td.corrected")).to_have_text("4")
    for title in ("Explorer", "Calculator", "Map", "Workbench", "Saved"):
        expect(open_tab(page, title).locator("option", has_text="my-chart").first).to_be_attached()


def test_from_a_picture_through_one_correction_to_a_comparison(app):
    rows = [line.split(",") for line in DRAFT.replace("#REF!", "7").replace("Q", "P").splitlines()]
    page = app()
    widget = open_tab(page, "Importer")
    upload(page, "dvina.png", write_picture(rows))
    widget.locator(".ta-sheet").get_by_role("cell", name="4", exact=True).click()
    expect(widget.get_by_alt_text("As printed")).to_be_visible()
    widget.get_by_label("Should read").fill("9")
    widget.get_by_label("Should read").press("Enter")
    expect(widget).to_contain_text("1 cell changed")
    expect(widget.locator(".ta-picture svg")).to_contain_text("dvina")

    reload(page)
    expect(widget.locator(".ta-tally").first).to_contain_text("6 terrains")
    picture = widget.get_by_alt_text("The page")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    size = picture.bounding_box()
    upper_part = {"x": size["width"] - 1, "y": size["height"] * 0.7}
    picture.drag_to(picture, source_position={"x": 1, "y": 1}, target_position=upper_part)
    expect(widget.locator(".ta-tally").first).to_contain_text("4 terrains")
    widget.get_by_role("button", name="Save", exact=True).click()
    expect(widget).to_contain_text("Saved dvina")
    explorer = open_tab(page, "Explorer")
    explorer.get_by_label("Games").select_option("dvina")
    expect(explorer.get_by_role("row", name=re.compile(r"dvina Woods Tank.* 9 "))).to_be_visible()

    open_tab(page, "Importer")
    paste(widget.get_by_label("Paste"), png=list(write_picture(rows[:4])))
    expect(widget.locator(".ta-tally").first).to_contain_text("screenshot.png 3 terrains")
