from browsing import download
from driving import csv_rows
from playwright.sync_api import expect

START = "import terrain_analysis as ta\ncharts = ta.load()\n"
MARKUP = "Terrain\tFoot MP\nClear\t1\nMarsh\t3\n<script>1</script> $x^2$ Woods\t2\n"


def save(widget, kind):
    return download(widget.get_by_role("button", name=f"↓ {kind}", exact=True))


def test_the_calculator_and_a_chart_whose_text_looks_like_markup(lab):
    page = lab(START + "ta.widgets.calculator(charts)", f"ta.widgets.printed(ta.read(text={MARKUP!r}))")
    calculator = page.locator(".ta-calculator")
    calculator.get_by_label("Game").select_option("barbarossa")
    expect(calculator.get_by_label("Base hex")).to_have_value("Clear")
    calculator.get_by_label("Unit").select_option("motorized")
    calculator.get_by_label("Weather").select_option("Mud")
    calculator.get_by_label("Overlays").select_option("Woods")
    calculator.get_by_label("Hexsides").select_option("River hexside")
    expect(calculator.locator(".ta-receipt")).to_contain_text(["7 MP", "+1 DRM"])
    assert next(r["cost"] for r in csv_rows(save(calculator, "CSV")) if r["term"] == "Total") == "7"

    chart = page.locator(".ta-chart")
    chart.get_by_role("cell", name="2", exact=True).click()
    expect(chart.locator(".ta-receipt")).to_contain_text("2 MP")
    expect(chart.locator("td.terrain").last).to_contain_text("<script>1</script> $x^2$")
    expect(chart.locator("script, mjx-container")).to_have_count(0)
    assert b"Marsh,3" in save(chart, "CSV")


def test_the_app(app):
    page = app()
    explorer = page.locator(".ta-explorer")
    explorer.get_by_role("button", name="Weather").click()
    expect(
        explorer.get_by_role("row", name="barbarossa Woods motorized (tracked) Mud 3 5 harder")
    ).to_be_visible()
    lines = csv_rows(save(explorer, "CSV"))
    assert [line["change"] for line in lines if line["game"] == "barbarossa"] == ["harder"] * 2
    page.get_by_role("tab", name="Calculator").click()
    page.get_by_label("Base hex").select_option("Woods")
    expect(page.locator(".ta-calculator .ta-receipt").first).to_contain_text("2 MF")
