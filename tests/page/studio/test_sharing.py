"""The owner's side of a set, in Chromium. The server has a token."""

import pytest
from playwright.sync_api import expect

from tests.support.banks import MAZES, fill
from tests.support.browser import watched_page
from tests.support.studio import (
    MARKUP,
    PHONE,
    audit,
    bank_of,
    box,
    button,
    expect_thumbnails,
    link,
    visit,
)
from tests.support.web import Site

pytestmark = pytest.mark.xdist_group("sharing")

TOKEN = "for-the-teacher"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("sharing"), PUZZLEMILL_TOKEN=TOKEN) as running:
        yield running


@pytest.fixture(scope="module")
def page(browser, site):
    with watched_page(browser, viewport=PHONE, reduced_motion="reduce") as opened:
        visit(opened, site, "sets")
        box(opened, "Token").fill(TOKEN)
        button(opened, "Continue").click()
        expect(opened.locator("h1")).to_have_text("Nothing is shared")
        yield opened


def test_ticked_puzzles_become_a_link_and_a_code_in_their_order_without_the_retired(page, site):
    with bank_of(site, "ticked") as bank:
        fill(bank, MAZES | {"count": 5, "seed": 1})
        bank.retire(where="position=2")
    visit(page, site, "browse", bank="ticked", order="-position")
    for position in (1, 2, 4):
        box(page, f"Tick Maze {position}").check()
    button(page, "Share…").click()
    expect(page.get_by_role("dialog")).to_have_accessible_name("Share 2 puzzles")
    box(page, "Title").fill("Week 1")
    box(page, "Give hints").check()
    audit(page)
    button(page, "Make the link").click()
    expect(page.get_by_role("dialog")).to_contain_text("The link opens 2 puzzles, with hints.")

    (made,) = site.get("/banks/ticked/sets")["sets"]
    assert (made["positions"], made["hints"], made["answers"]) == ([4, 1], True, False)
    expect(box(page, "Link")).to_have_value(made["link"])
    expect(page.get_by_alt_text("The link as a QR code")).not_to_have_js_property("naturalWidth", 0)
    audit(page)
    with page.expect_download() as download:
        button(page, "Save the code").click()
    code = site.http.get(f"/banks/ticked/sets/{made['id']}/qr.png").content
    assert download.value.suggested_filename == "Week 1.png"
    assert download.value.path().read_bytes() == code
    link(page, "All sets").click()
    expect(page.get_by_role("article")).to_contain_text("Week 1")


def test_selection_that_is_too_large_for_a_set_is_cut_only_as_the_owner_says(page, site):
    with bank_of(site, "large") as bank:
        fill(bank, MAZES | {"count": 501, "seed": 1})
    visit(page, site, "browse", bank="large")
    button(page, "Share all…").click()
    expect(box(page, "How many")).to_have_value("500")
    for typed, said in [("", "at most 500"), ("few", "“How many” should be a whole number")]:
        box(page, "How many").fill(typed)
        button(page, "Make the link").click()
        expect(page.locator(".error:visible")).to_contain_text(said)
    box(page, "How many").fill("3")
    button(page, "Make the link").click()
    expect(page.get_by_role("dialog")).to_contain_text("The link opens 3 puzzles")
    expect(page.get_by_role("dialog")).to_have_accessible_name("Shared")
    assert [each["positions"] for each in site.get("/banks/large/sets")["sets"]] == [[1, 2, 3]]


def test_set_is_shown_to_a_room_withdrawn_after_asking_and_can_still_be_browsed(page, site):
    with bank_of(site, "closing") as bank:
        fill(bank, MAZES | {"count": 4, "seed": 1})
        rows = bank.summaries(where="position=2,4")
    made = site.post("/banks/closing/sets", where=["position=2,4"], title=MARKUP)
    shared = f"/shared/{made['link'].rpartition('/')[2]}"
    visit(page, site, "sets", bank="closing")
    button(page, "Show large").click()
    shown = page.get_by_role("dialog", name=MARKUP)
    expect(shown).to_contain_text(made["link"])
    expect(shown.get_by_role("img")).to_be_in_viewport(ratio=1)
    audit(page)
    button(page, "Close").click()

    button(page, f"Withdraw {MARKUP}").click()
    audit(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert site.http.get(shared).status_code == 200
    audit(page)
    button(page, f"Withdraw {MARKUP}").click()
    button(page, "Withdraw").click()
    expect(page.get_by_role("heading", name="Withdrawn")).to_be_focused()
    assert site.http.get(shared).status_code == 404
    audit(page)
    link(page, f"Browse {MARKUP}").click()
    expect_thumbnails(page, rows)
