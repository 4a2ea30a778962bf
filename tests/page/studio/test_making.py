"""Making puzzles in the page, in Chromium: word lists, options, orders, messages and cards."""

import json
import re

import openpyxl
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.support import studio
from tests.support.browser import watched_page
from tests.support.studio import (
    MARKUP,
    PHONE,
    WORK_MS,
    audit,
    button,
    expect_settled,
    fill_order,
    link,
    pick,
    radio,
    submit,
)

pytestmark = pytest.mark.xdist_group("making")


@pytest.fixture(scope="module")
def tab(browser):
    with watched_page(browser, viewport=PHONE, reduced_motion="reduce") as opened:
        yield opened


@pytest.fixture
def page(tab, site):
    tab.goto(site.url)
    yield tab
    tab.unroute_all(behavior="ignoreErrors")
    tab.evaluate("sessionStorage.clear()")


def box(page, label):
    """Each way to give a list has the same controls, and only one way is shown."""
    return studio.box(page, label).locator("visible=true")


def upload(page, name, content, label="Choose a file of words"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label(label, exact=True).set_input_files(file)


def expect_read(page, *cells):
    expect(page.locator(".list-table:visible td")).to_have_text(cells)


def clues_of(record):
    return {each["word"]: each["clue"] for each in record["puzzle"]["placements"]}


def stored(site):
    return [each["filename"] for each in site.get("/word-lists")["word_lists"] if not each["name"]]


def test_sheet_header_and_columns_are_corrected_even_after_a_reload(page, site, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Word", "Clue"], ["oak", "A tree"], ["ash", "Another"]]:
        book.active.append(row)
    spanish = book.create_sheet("Spanish")
    for row in [["cat", "gato"], ["duck", "pato"], ["bull", "toro"]]:
        spanish.append(row)
    book.save(tmp_path / "book")
    pick(page, "Crossword", "Upload")
    upload(page, "term.xlsx", (tmp_path / "book").read_bytes())
    expect_read(page, "ASH", "Another", "OAK", "A tree")
    expect(page.locator(".reading:visible")).to_contain_text("use “Sheet: Spanish”")
    audit(page)

    box(page, "Sheet").select_option("Spanish")
    expect_read(page, "BULL", "toro", "CAT", "gato", "DUCK", "pato")
    page.reload()
    box(page, "Clue column").select_option("2")
    box(page, "Word column").select_option("2")
    expect_read(page, "GATO", "cat", "PATO", "duck", "TORO", "bull")
    box(page, "Header").select_option("Yes")
    expect_read(page, "PATO", "duck", "TORO", "bull")
    (record,) = submit(page, site, "sheets")
    assert clues_of(record) == {"PATO": "duck", "TORO": "bull"}
    assert stored(site).count("term.xlsx") == 1


def test_refused_file_is_corrected_and_is_spelt_in_its_own_language(page, site):
    pick(page, "Crossword", "Upload")
    text = "word,clue,score\nkır,Ova,yüksek\nkir,Leke,düşük\n"
    upload(page, "tr.csv", text.encode("cp1254"))
    expect(page.locator(".reading .notice.bad")).to_contain_text("use “Score column: None”")
    audit(page)
    button(page, "Make the puzzles").click()
    expect(page.locator(".error:visible")).to_contain_text("cannot be read in this way")

    box(page, "Score column").select_option("None")
    box(page, "Encoding").select_option("Turkish")
    expect_read(page, "KIR", "Ova")
    page.locator("summary").click()
    expect(box(page, "Language").locator("option").first).to_have_text("Auto: Any")
    box(page, "Language").select_option("Turkish")
    (record,) = submit(page, site, "turkish")
    assert clues_of(record) == {"KIR": "Ova", "KİR": "Leke"}


def test_paste_is_shown_as_read_and_takes_a_separator_of_its_own(page, site):
    pick(page, "Crossword", "Paste")
    box(page, "Your words and clues").fill(f"otter IS {MARKUP}\nstoat IS A hunter")
    box(page, "Separator").select_option("Other…")
    box(page, "Other separator").fill(" IS ")
    expect_read(page, "OTTER", MARKUP, "STOAT", "A hunter")
    audit(page)
    assert "Pasted list" not in stored(site)
    (record,) = submit(page, site, "pasted")
    assert clues_of(record) == {"OTTER": MARKUP, "STOAT": "A hunter"}
    assert "Pasted list" in stored(site)


def test_stored_lists_go_by_file_and_date_and_only_unused_ones_are_removed(page, site):
    def store(name, words):
        answer = site.http.post("/word-lists", content=words, params={"filename": name})
        return answer.json()["hash"]

    spare, needed = store(f"{MARKUP}.csv", "mole\nvole\n"), store("needed.csv", "wren\nrook\n")
    page.reload()
    pick(page, "Crossword")
    box(page, "Word list").select_option(spare)
    dated = rf"{re.escape(MARKUP)}\.csv, \d+ \w+ 20\d\d, \d\d:\d\d \(2 words\)"
    expect(box(page, "Word list").locator(":checked")).to_have_text(re.compile(dated))
    button(page, "Stored lists…").click()
    site.fill(kind="crossword", words=needed, count=1, bank="needy")

    button(page, re.compile("Remove needed")).click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("A job uses this")
    expect(page.get_by_role("listitem").filter(has_text="needed.csv")).to_contain_text("In use")
    audit(page)
    button(page, re.compile("Remove <img")).click()
    expect(page.get_by_role("dialog")).not_to_contain_text(MARKUP)
    button(page, "Close").click()
    expect(page.locator(".preview")).to_contain_text("Choose a list.")
    statuses = [site.http.get(f"/word-lists/{each}").status_code for each in (spare, needed)]
    assert statuses == [404, 200]


def test_options_that_do_not_go_together_are_neither_offered_nor_sent(page, site):
    expect(box(page, "Invert the shape")).to_have_count(0)
    pick(page, "Torus")
    box(page, "Columns").fill("9")
    box(page, "Rows").fill("15")
    button(page, re.compile("Show all")).click()
    pick(page, "Circle", "Star")
    expect(box(page, "Invert the shape")).to_be_visible()
    for withheld in (radio(page, "Torus"), box(page, "Columns"), box(page, "Mask")):
        expect(withheld).to_have_count(0)
    page.locator("summary").click()
    audit(page)
    (record,) = submit(page, site, "round")
    assert (record["puzzle"]["tiling"], record["puzzle"]["surface"]) == ("circle", "plane")
    assert "#" in "".join(record["recipe"]["params"]["mask"])
    expect(page.locator(".job").first).to_contain_text("Circle · Backtracker")

    link(page, "Make").click()
    expect(radio(page, "Star")).to_be_checked()
    box(page, "Generator").select_option("Obstacles")
    expect(radio(page, "Circle")).to_have_count(0)
    expect_settled(page)
    expect(page.locator(".preview")).to_contain_text("15 × 9 · Torus")


def test_large_picture_is_a_mask_of_a_usable_size(page, site, tmp_path):
    picture = Image.new("RGB", (1600, 800), "white")
    ImageDraw.Draw(picture).polygon([(20, 780), (800, 20), (1580, 780)], "navy")
    picture.save(tmp_path / "hill.jpg")
    chooser = "Read the mask from a picture or a text file"
    upload(page, "junk.png", b"\x89PNG\0\1\2", chooser)
    expect(page.locator(".error:visible")).to_contain_text("junk.png cannot be read")
    upload(page, "hill.jpg", (tmp_path / "hill.jpg").read_bytes(), chooser)
    expect(button(page, "Remove the picture")).to_be_visible()
    page.reload()
    expect(box(page, "Columns")).to_have_attribute("placeholder", "Auto: 40")
    audit(page)
    mask = submit(page, site, "hill")[0]["recipe"]["params"]["mask"]
    widths = [row.count(".") for row in mask]
    assert len(mask) == 20
    assert widths[:-1] == sorted(widths[:-1])
    assert widths[1] < 6 < 34 < widths[-2]


def test_decoys_and_limits_hold_in_the_preview_and_in_the_job(page, site):
    box(page, "Generator").select_option("decoy")
    for label, number in [("Rows", "10"), ("Columns", "10"), ("Decoys", "3")]:
        box(page, label).fill(number)
    button(page, "Add a limit").click()
    box(page, "Measure").select_option("Length")
    box(page, "At least").fill("24")
    box(page, "At most").fill("2")
    expect(page.locator(".error:visible")).to_have_text(
        "“Length” cannot be at least 24 and at most 2."
    )
    audit(page)
    with page.expect_response("**/preview", timeout=WORK_MS) as previewed:
        box(page, "At most").fill("24")
    assert previewed.value.json()["record"]["grade"]["metrics"]["length"] == 24

    submit(page, site, "limited", count=3)
    expect(page.locator(".job").first).to_contain_text(re.compile(r"Length\s≥\s24"))
    for puzzle in site.get("/banks/limited/list")["puzzles"]:
        assert puzzle["measures"]["length"] == 24
        assert puzzle["measures"]["decoys"] >= 3


def test_newspaper_holds_a_theme_that_was_corrected(page, site):
    pick(page, "Crossword", "Newspaper")
    box(page, "Word list").select_option("everyday")
    box(page, "Style").select_option("British")
    expect(box(page, "Style").locator("option")).to_have_count(3)
    box(page, "Rows").fill("7")
    radio(page.get_by_role("group", name="Theme"), "Paste").check()
    box(page, "Your theme and its clues").fill("nutria\totter\n")
    box(page, "Word column").select_option("2")
    expect_read(page, "OTTER", "nutria")
    audit(page)
    (record,) = submit(page, site, "themed")
    assert clues_of(record)["OTTER"] == "nutria"


def test_card_keeps_warnings_and_left_out_words_and_islands_then_place_them(page, site):
    pick(page, "Crossword", "Paste")
    box(page, "Your words and clues").fill("otter,A\nstoat,B\nlynx,C\notter,D")
    why = re.compile("Left out: LYNX.*shares no letter.*“Islands”")
    expect(page.locator(".preview .left-out")).to_contain_text(why, timeout=WORK_MS)
    submit(page, site, "lonely")
    page.reload()
    card = page.locator(".job").first
    expect(card).to_contain_text("Pasted list repeats words")
    expect(card.locator(".left-out")).to_contain_text(why)
    expect(card.locator(".notice", has_text="LYNX")).to_have_count(1)
    audit(page)
    job = site.get("/jobs", bank="lonely")["jobs"][0]
    expect(card.get_by_role("link")).to_have_attribute(
        "href", f"#/browse?bank=lonely&where=job%3D{job['id']}"
    )

    link(page, "Make").click()
    box(page, "Islands").check()
    box(page, "Given letters").fill("1")
    (record,) = submit(page, site, "islands")
    assert clues_of(record).keys() == {"OTTER", "STOAT", "LYNX"}
    assert record["recipe"]["params"]["given"] == 1


def test_orders_of_20_and_30_give_50_while_the_first_still_waits(page, site):
    blocker = site.post("/jobs", bank="sum", kind="snake", count=10**8)
    for count in (20, 30):
        link(page, "Make").click()
        fill_order(page, "sum", count)
        button(page, "Make the puzzles").click()
        expect(page.locator(".job").first).to_contain_text(f"0 of {count} puzzles. Waiting")
    audit(page)
    site.post(f"/jobs/{blocker['id']}/cancel")
    site.finished(site.get("/jobs", bank="sum")["jobs"][0])
    assert len(site.get("/banks/sum/list", kind="maze")["puzzles"]) == 50


def test_neither_a_retry_nor_a_second_click_orders_twice(page, site):
    def lose_the_answer(route):
        site.finished(site.post("/jobs", **json.loads(route.request.post_data)))
        route.abort()

    fill_order(page, "once", 2)
    page.route("**/api/v1/jobs", lose_the_answer, times=1)
    button(page, "Make the puzzles").click()
    expect(page.locator(".order .notice")).to_contain_text("cannot be reached")
    page.reload()

    held = []
    page.route("**/api/v1/jobs?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/v1/jobs?*"):
        button(page, "Make the puzzles").dblclick()
    button(page, "Make the puzzles").click()
    held[0].continue_()
    expect(page.locator(".job").first).to_contain_text("2 of 2 puzzles")
    assert len(site.get("/jobs", bank="once")["jobs"]) == 1


def test_messages_name_the_fields_as_the_page_does_and_routes_keep_their_keys(page, site):
    pick(page, "Crossword", "Paste")
    box(page, "Your words and clues").fill("cat,A\ncot,B")
    expect(box(page, "Cross a seam")).to_have_count(0)
    pick(page, "Cylinder")
    box(page, "Rows").fill("lots")
    expect(page.locator(".error:visible")).to_have_text(
        "“Rows” should be a whole number (got 'lots')."
    )
    box(page, "Rows").fill("5")
    with page.expect_request(lambda sent: '"cols":3' in (sent.post_data or "")) as asked:
        box(page, "Columns").fill("3")
    expect(page.locator(".error:visible")).to_contain_text("use “Cross a seam: off”")
    refusal = site.http.post("/preview", json=asked.value.post_data_json).json()
    assert "cross_seam: false" in refusal["detail"]

    pick(page, "Snake")
    box(page, "Length").fill("39")
    expect(page.locator(".error:visible")).to_contain_text("“Length” can be at most")
    audit(page)


def test_short_job_names_the_fields_to_change(page, site):
    site.finished(site.post("/jobs", bank="tiny", kind="maze", count=50, rows=2, cols=2))
    page.goto(f"{site.url}/#/jobs?bank=tiny")
    expect(page.locator(".job .badge")).to_have_text("Short")
    expect(page.locator(".job .notice")).to_contain_text("Lower “How many”, use a new “Bank”")
    audit(page)
    page.goto(f"{site.url}/#/jobs?bank=unknown")
    expect(page.get_by_text("No jobs yet")).to_be_visible()
    audit(page)


def test_script_that_fails_to_load_is_told_and_trying_again_keeps_the_view(page, site):
    page.route("**/studio/jobs.js", lambda route: route.abort(), times=1)
    studio.visit(page, site, "jobs", bank="unknown")
    expect(page.get_by_role("heading", level=1)).to_contain_text("The page has not loaded.")
    expect(page.get_by_text("Loading…")).to_be_hidden()
    audit(page)
    link(page, "Try again").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Jobs of unknown")


def test_token_dialog_is_accessible_and_waiting_for_it_is_no_failure_to_load(page):
    page.route("**/kinds", lambda route: route.fulfill(status=401))
    page.reload()
    box(page, "Token").fill("two words")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("plain letters")
    expect(page.get_by_text("The page has not loaded.")).to_have_count(0)
    audit(page)
