"""The page at `/`, as a person uses it in Chromium."""

import re
from urllib.parse import quote, unquote

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import watched_page
from tests.support.studio import (
    MARKUP,
    ODD_BANK,
    WORK_MS,
    assert_fits,
    audit,
    box,
    button,
    expect_settled,
    expect_thumbnails,
    made_by,
    pick,
    submit,
    visit,
)
from tests.support.web import Site

pytestmark = pytest.mark.xdist_group("studio")

SMALL_PHONE = {"width": 360, "height": 700}
WORDS = [["planet", MARKUP], ["comet", "Icy visitor"], ["meteor", "Shooting star"]]


@pytest.fixture(scope="module")
def tab(browser):
    """Opening a tab and painting it are most of a test's time, so one small tab serves all."""
    with watched_page(
        browser, viewport=SMALL_PHONE, has_touch=True, reduced_motion="reduce"
    ) as opened:
        yield opened


@pytest.fixture
def page(tab):
    yield tab
    tab.evaluate("sessionStorage.clear()")


@pytest.fixture(scope="module")
def shelf(site):
    """The records of a bank that has several pages, kinds and bands."""
    mazes = {"kind": "maze", "count": 30, "rows": 12, "cols": 12}
    for job in [mazes, {"kind": "crossword", "count": 1, "words": WORDS}]:
        site.finished(site.post("/jobs", bank=ODD_BANK, seed="1", **job))
    return site.get(f"/banks/{quote(ODD_BANK)}/puzzles", limit=200)["puzzles"]


def tab_to(page, control):
    for _ in range(40):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {control}.")


def test_keyboard_alone_makes_a_job_that_begins_with_its_preview(page, site):
    page.goto(site.url)
    keys = page.keyboard
    tab_to(page, box(page, "Generator"))
    keys.type("w")
    tab_to(page, page.get_by_role("radio", name="Flat"))
    keys.press("ArrowRight")
    keys.press("ArrowRight")
    for label, text in [("Rows", "5"), ("Columns", "7")]:
        tab_to(page, box(page, label))
        keys.type(text)
    tab_to(page, page.locator("summary"))
    keys.press("Enter")
    tab_to(page, box(page, "Seed"))
    keys.type(str(2**63 - 1))
    keys.press("Enter")  # Too early to start the job.
    expect_settled(page)
    previewed = unquote(page.locator(".preview img").get_attribute("src").partition(",")[2])
    for label, text in [("How many", "3"), ("Bank", "keys")]:
        tab_to(page, box(page, label))
        keys.type(text)
    keys.press("Enter")

    expect(page.get_by_role("heading", name=re.compile(r"Job \d+: Maze")).first).to_be_focused()
    expect(page.locator(".job").first).to_contain_text("3 of 3 puzzles", timeout=WORK_MS)
    (job,) = site.get("/jobs", bank="keys")["jobs"]
    assert (job["generator"], job["seed"]) == ("wilson", str(2**63 - 1))
    assert job["params"].items() >= {"rows": 5, "cols": 7, "surface": "mobius"}.items()
    first = site.get("/banks/keys/puzzles")["puzzles"][0]
    assert previewed == site.http.get(f"/puzzles/{first['id']}/question.svg?bare=true").text


def test_pasted_words_show_as_text_and_outlast_another_kind_a_reload_and_clearing(page, site):
    page.goto(site.url)
    pick(page, "Crossword")
    pick(page, "Paste")
    pasted = "\n".join(f"{word}\t{clue}" for word, clue in [*WORDS, ["comet", "Again"]])
    box(page, "Your words and clues").fill(pasted)
    pick(page, "Maze")
    page.reload()
    pick(page, "Crossword")
    button(page, "Clear my choices").click()
    expect(box(page, "Your words and clues")).to_be_hidden()
    button(page, "Undo clearing").click()

    expect(box(page, "Your words and clues")).to_have_value(pasted)
    expect_settled(page)
    expect(page.locator(".preview .clues")).to_contain_text(MARKUP)
    expect(page.locator(".preview .notice")).to_contain_text(["has HTML", "COMET"])
    (record,) = submit(page, site, "pasted")
    assert [each["clue"] for each in record["puzzle"]["placements"]].count(MARKUP) == 1
    expect(page.locator(".job").first.locator(".notice")).to_have_count(2)


def test_uploaded_spreadsheet_gives_its_words_and_a_bad_file_does_not_lose_them(
    page, site, tmp_path
):
    book = openpyxl.Workbook()
    for row in [["Word", "Clue"], *WORDS]:
        book.active.append(row)
    book.save(tmp_path / "space.xlsx")
    (tmp_path / "empty.csv").touch()
    page.goto(site.url)
    pick(page, "Crossword")
    pick(page, "Upload")
    button(page, "Make the puzzles").click()
    chooser = box(page, "Choose a file of words")
    expect(chooser).to_have_accessible_description("Choose a file of words.")

    chooser.set_input_files(tmp_path / "space.xlsx")
    expect(page.locator(".words")).to_contain_text("space.xlsx has 3 words")
    chooser.set_input_files(tmp_path / "empty.csv")
    expect(page.locator(".words .notice.bad")).to_contain_text("empty.csv")
    (record,) = submit(page, site, "uploaded")
    placed = [[each["answer"], each["clue"]] for each in record["puzzle"]["placements"]]
    assert sorted(placed) == sorted(WORDS)


def test_refusal_stands_beside_its_field_even_when_that_is_folded_away(page, site):
    page.goto(site.url)
    page.locator("summary").click()
    braid = box(page, "Braid (%)")
    braid.fill("150")
    expect(braid).to_have_accessible_description(re.compile("equal to 100"))
    page.locator("summary").click()
    button(page, "Make the puzzles").click()
    expect(braid).to_be_focused()

    braid.fill("")
    box(page, "How many").fill("lots")
    button(page, "Make the puzzles").click()
    expect(page.locator("[aria-invalid=true]")).to_have_value("lots")
    expect(box(page, "How many")).to_be_focused()


def test_slow_preview_is_given_up_once_the_form_has_moved_on(page, site):
    page.route("**/preview", lambda route: None, times=1)
    with page.expect_request("**/preview") as slow:
        page.goto(site.url)
    with page.expect_event("requestfailed") as dropped, page.expect_request("**/preview") as second:
        box(page, "Rows").fill("4")

    assert dropped.value == slow.value
    assert second.value.post_data_json.keys() == {"kind", "rows", "seed"}
    expect_settled(page)
    expect(page.locator(".preview")).to_contain_text("4 × 20")


def test_mask_from_a_windows_file_makes_a_puzzle_that_its_command_makes_again(page, site, tmp_path):
    mask = ["#..#", "....", "#..."]
    (tmp_path / "mask.txt").write_bytes("\r\n".join(mask).encode("utf-16"))
    page.goto(site.url)
    box(page, "Read the mask from a picture or a text file").set_input_files(tmp_path / "mask.txt")
    expect(box(page, "Mask")).to_have_value("\n".join(mask))
    (record,) = submit(page, site, "masked")
    assert record["recipe"]["params"]["mask"] == mask

    visit(page, site, "puzzle", id=record["id"])
    command = box(page, "Command that makes it").input_value()
    assert made_by(command, tmp_path)["digest"] == record["digest"]


def test_job_is_watched_without_losing_the_focus_and_then_cancelled(page, site):
    job = site.post("/jobs", bank="endless", kind="maze", count=10**8, difficulty="easy")
    visit(page, site, "jobs", bank="endless")
    cancel, card = button(page, f"Cancel job {job['id']}"), page.locator(".job")
    cancel.focus()
    seen = card.locator("progress").get_attribute("value")
    expect(card.locator("progress")).not_to_have_attribute("value", seen)
    expect(card).to_contain_text(re.compile(r"Rejected: [\d,]+ of another difficulty"))
    page.keyboard.press("Enter")

    expect(card).to_contain_text("Cancelled")
    expect(card.get_by_role("heading")).to_be_focused()
    ended = site.get(f"/jobs/{job['id']}")
    assert ended["state"] == "cancelled"
    expect(card).to_contain_text(f"{ended['stored']:,} of 100,000,000 puzzles")


def test_new_job_in_a_full_bank_is_browsed_from_its_own_first_puzzle(page, site):
    site.fill(bank="grown", kind="maze", count=30)
    page.goto(site.url)
    records = submit(page, site, "grown", count=2)
    page.locator(".job").first.get_by_role("link").click()
    expect_thumbnails(page, records[30:])


def test_puzzle_shows_its_solution_and_surface_replays_and_retires(page, site):
    (record,) = site.fill(bank="one", kind="maze", count=1, rows=4, cols=9, surface="mobius")
    path = f"/puzzles/{record['id']}"
    visit(page, site, "puzzle", id=record["id"])
    expect(page.locator("main")).to_contain_text(record["id"])
    box(page, "Show the solution").check()
    source = page.get_by_alt_text("The solution").get_attribute("src")
    assert unquote(source.partition(",")[2]) == site.http.get(f"{path}/solution.svg?bare=true").text
    pick(page, "In 3D")
    expect(page.locator(".viewer canvas")).to_be_visible()
    audit(page)
    pick(page, "On paper")
    expect(box(page, "Link to play it")).to_have_value(f"{site.url}/play/{record['id']}?bank=one")
    button(page, "Replay").click()
    expect(page.locator(".notice.good")).to_contain_text("made the same puzzle")

    button(page, "Retire this puzzle…").click()
    button(page, "Keep it").click()
    assert "retired" not in site.get(path)
    button(page, "Retire this puzzle…").click()
    button(page, "Retire it").click()
    expect(page.get_by_text("This puzzle is retired")).to_be_focused()
    assert site.get(path)["retired"]


def test_token_is_asked_for_once_and_polling_outlasts_a_restart(browser, tmp_path):
    token, asked = "s3cret-token", []
    with Site(tmp_path, PUZZLEMILL_TOKEN=token) as site, watched_page(browser) as page:
        page.on("request", lambda request: asked.append(request.url))
        page.clock.install()
        visit(page, site, "browse")
        for wrong, complaint in [("密码", "plain letters"), ("guess", "not accepted")]:
            box(page, "Token").fill(wrong)
            page.keyboard.press("Enter")
            expect(page.get_by_role("dialog")).to_contain_text(complaint)
        box(page, "Token").fill(token)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text("No puzzles yet")
        audit(page)

        page.get_by_role("link", name="Jobs").click()
        page.reload()
        expect(page.get_by_text("No jobs yet")).to_be_visible()
        site.stop()
        page.clock.fast_forward(10_000)
        expect(page.locator(".outage")).to_contain_text("cannot be reached")
        site.start(site.port)
        page.clock.fast_forward(10_000)
        expect(page.locator(".outage")).to_be_empty()
        assert not [url for url in [*asked, page.url] if token in url]


def test_every_view_fits_a_phone_and_its_controls_fit_a_finger(page, site, shelf):
    long_name = "W" * 100
    site.fill(bank=long_name, kind="maze", count=1, rows=3, cols=3)
    views = [
        ("make", {}, ".preview img"),
        ("jobs", {}, ".job"),
        ("browse", {"bank": ODD_BANK}, ".pager"),
        ("browse", {"bank": long_name}, f"h1:has-text('{long_name}')"),
        ("puzzle", {"id": shelf[-1]["id"]}, ".clues"),
    ]
    for view, query, sign in views:
        visit(page, site, view, **query)
        expect(page.locator(sign).first).to_be_visible()
        for summary in page.locator("summary").all():
            summary.tap()
        assert_fits(page)
    button(page, "Download…").tap()
    expect(button(page, "Download 1 puzzle")).to_be_visible()
    assert_fits(page)
