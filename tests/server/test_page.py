from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

EXAMPLE = Path(__file__).parents[2] / "examples/report.pdf"


@pytest.fixture
def opened(page, address):
    asked, errors = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", errors.append)
    page.set_default_timeout(240_000)
    assert page.goto(address).ok
    yield page
    assert [url for url in asked if not url.removeprefix("blob:").startswith(address)] == errors == []


def test_a_scan_shows_the_report_and_gives_the_workpaper(opened):
    opened.set_viewport_size({"width": 390, "height": 800})
    opened.set_input_files("input[name=files]", EXAMPLE)
    opened.get_by_role("button", name="Scan").click()
    assert "findings in 1 document" in opened.frame_locator("iframe").locator("h1").inner_text()
    assert opened.evaluate("document.documentElement.scrollWidth") <= 390
    with opened.expect_download() as download:
        opened.get_by_text("Download the workpaper").click()
    with download.value.path().open("rb") as file:
        assert "Checks" in CalamineWorkbook.from_filelike(file).sheet_names


def test_a_bad_file_is_explained(opened):
    opened.set_input_files("input[name=files]", {"name": "<b>.pdf", "mimeType": "text/plain", "buffer": b"x"})
    opened.get_by_role("button", name="Scan").click()
    assert opened.get_by_role("alert").inner_text().startswith("<b>.pdf: is not a PDF")


def test_a_pasted_text_is_checked(opened):
    opened.get_by_role("link", name="Check a text").click()
    opened.get_by_label("The text to check").fill("The bridge opened in 1981.")
    opened.get_by_label("Or paste a source").fill("The bridge opened in 1974.")
    opened.get_by_role("button", name="Check").click()
    assert "1974" in opened.frame_locator("iframe").locator("figure").first.text_content()


def test_a_pair_is_marked_by_code_points_and_markup_stays_text(opened):
    opened.get_by_role("link", name="Try a pair").click()
    opened.get_by_label("Taken as true").fill("🚲 The <i>shop</i> has 30 bicycles.")
    opened.get_by_label("In question").fill("The shop has 45 bicycles.")
    opened.get_by_role("button", name="Judge").click()
    assert opened.locator(".card h2").inner_text() == "Contradiction"
    assert opened.locator(".card mark").first.inner_text().startswith("30")
    assert opened.locator(".card i").count() == 0


def test_the_page_asks_for_the_token(page, guarded_address):
    page.goto(guarded_address)
    page.set_input_files("input[name=files]", {"name": "a.pdf", "mimeType": "text/plain", "buffer": b"x"})
    page.get_by_role("button", name="Scan").click()
    page.get_by_label("This service needs its token").fill("a-token-for-this-test")
    page.get_by_role("button", name="Scan").click()
    page.get_by_text("a.pdf: is not a PDF").wait_for(timeout=240_000)
