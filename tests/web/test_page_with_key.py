"""The page, with a bank's key for its token."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import watched_page

pytestmark = pytest.mark.xdist_group("web")


def test_page_makes_and_shows_the_keys_bank_alone_and_asks_again_once_it_is_removed(
    browser, site, records
):
    key = site.post("/keys", role="write", bank="year 5")
    with watched_page(browser, reduced_motion="reduce") as page:
        page.goto(site.url)
        page.get_by_label("Token", exact=True).fill(key["token"])
        page.keyboard.press("Enter")
        expect(page.get_by_label("Bank", exact=True)).to_have_attribute("placeholder", "year 5")
        page.get_by_label("How many", exact=True).fill("2")
        page.get_by_role("button", name="Make the puzzles").click()
        expect(page.locator(".job")).to_have_text([re.compile(r"Done.*Bank\syear 5")])
        page.goto(f"{site.url}/#/browse")
        expect(page.locator(".thumbnails strong")).to_have_text(["Maze 1", "Maze 2"])
        assert "mixed" not in page.content()

        site.http.delete(f"/keys/{key['id']}")
        page.reload()
        expect(page.get_by_role("dialog")).to_contain_text("not accepted")
