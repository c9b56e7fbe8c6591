from playwright.sync_api import expect


def test_a_receipt_scrolls_into_view(lab):
    page = lab('import terrain_analysis as ta\nta.widgets.printed("barbarossa")')
    page.locator("td[data-key='line 5, column 3']").click()
    expect(page.locator(".ta-receipt").last).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".ta-receipt").last).to_contain_text("apart from Soviet Armor")
