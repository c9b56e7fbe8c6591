import tomllib

from browsing import download
from own_chart import DRAFT, ROAD
from playwright.sync_api import expect

import terrain_analysis as ta


def upload(page, name, content):
    path = page.folder / name
    path.write_bytes(content)
    page.get_by_label("Upload a file").set_input_files(path)


def test_upload_correct_and_download_in_jupyterlab(lab):
    page = lab("import terrain_analysis as ta\nta.widgets.importer()")
    widget = page.locator(".ta-importer")
    upload(page, "huge.csv", b"1" * 51_000_000)
    expect(widget).to_contain_text("huge.csv is over 50 MB")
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


def test_paste_save_and_hand_over_in_the_app(app):
    page = app()
    page.get_by_role("tab", name="Importer").click()
    widget = page.locator(".ta-importer")
    upload(page, "empty.csv", b"")
    expect(widget).to_contain_text("empty.csv: it is empty")
    widget.get_by_label("Paste").fill(DRAFT)
    widget.get_by_role("button", name="Read the text").click()
    widget.get_by_role("button", name="Save the charts").click()
    expect(widget).to_contain_text("Saved my-chart in my-charts")
    assert list(ta.load(page.folder / "my-charts")) == ["my-chart"]
    page.get_by_role("tab", name="Calculator").click()
    expect(page.locator(".ta-calculator").get_by_label("Game")).to_have_value("my-chart")
