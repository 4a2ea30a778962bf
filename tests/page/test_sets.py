"""A pupil's way through a shared set. The server has a token, and the pupil never has it."""

import re

import pytest
from playwright.sync_api import expect

from puzzlemill import Bank, check
from tests.support.banks import CROSSWORDS, fill
from tests.support.browser import watched_page
from tests.support.playing import (
    ARROWS,
    MARKUP,
    NO_STORAGE,
    assert_accessible_in_light_and_dark,
    assert_in_sight,
    expect_letters,
    expect_verdict,
    fits_its_screen,
)
from tests.support.routes import Route
from tests.support.web import Site

pytestmark = pytest.mark.xdist_group("sets")

SMALL = {"kind": "maze", "count": 1, "seed": 1, "rows": 3}
JOBS = [
    SMALL | {"count": 3, "cols": 4, "generator": "prim"},
    CROSSWORDS | {"count": 1, "seed": 1},
    {"kind": "snake", "count": 1, "seed": 1, "difficulty": "easy", "surface": "klein"},
    SMALL | {"tiling": "hex", "cols": 4, "surface": "cylinder"},
    SMALL | {"tiling": "circle"},
    SMALL | {"tiling": "triangle", "cols": 5},
    SMALL | {"tiling": "weave", "rows": 4, "cols": 4},
]
CROSSWORD = 4


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    with Bank(tmp_path_factory.mktemp("sets") / "puzzlemill.db") as opened:
        fill(opened, *JOBS)
        yield opened


@pytest.fixture(scope="module")
def site(bank, tmp_path_factory):
    variables = {"PUZZLEMILL_DB": bank._address, "PUZZLEMILL_TOKEN": "not-for-pupils"}
    with Site(tmp_path_factory.mktemp("site"), "--workers", 1, **variables) as started:
        yield started


@pytest.fixture
def page(phone):
    return phone


def share(site, **flags):
    return site.post("/banks/default/sets", **flags)


def record_at(bank, position):
    return next(bank.puzzles(where=f"position={position}"))


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def agree(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def solve_maze(page, bank, position):
    expect(page.locator("h1")).to_have_text(f"{position}. Maze")
    for move in record_at(bank, position)["solution"]["moves"]:
        page.keyboard.press(ARROWS[move])
    expect(page.locator(".verdict")).to_contain_text("Solved")


def expect_states(page, *states):
    expect(page.locator(".set-puzzles .state")).to_have_text(list(states))


def take_hint(page, name):
    with page.expect_response("**/hint"):
        press(page, f"Hint: {name}")
    expect(page.locator(".help-remark")).not_to_have_text("Thinking…")
    return page.locator(".help-remark").inner_text()


def audit(page):
    assert_accessible_in_light_and_dark(page)
    assert fits_its_screen(page)


def test_pupil_goes_from_puzzle_to_puzzle_to_the_finish_and_can_start_again(site, bank, page):
    page.goto(share(site, limit=3, title=MARKUP)["link"])
    expect(page.locator("h1")).to_have_text(MARKUP)
    audit(page)
    number, title = (page.locator(f".set-puzzles {part}").first for part in (".number", "strong"))
    assert number.bounding_box()["y"] + number.bounding_box()["height"] <= title.bounding_box()["y"]
    press(page, "Begin", "link")
    expect(page.get_by_role("link", name="Skip")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Hint|answer"))).to_have_count(0)
    press(page, "Skip", "link")
    for position in (2, 3):
        solve_maze(page, bank, position)
        press(page, "Next puzzle", "link")
    press(page, "All puzzles", "link")
    page.reload()
    expect_states(page, "easy", "Solved", "Solved")
    press(page, "Carry on", "link")
    solve_maze(page, bank, 1)
    audit(page)
    press(page, "Finish", "link")
    expect(page.get_by_role("heading", name="All solved. Well done!")).to_be_visible()
    press(page, "Start again")
    audit(page)
    agree(page, "Start again")
    expect_states(page, "easy", "easy", "easy")


def test_two_tabs_lose_no_tick_and_each_shows_the_others(site, bank, page):
    link, other = share(site, limit=3)["link"], page.context.new_page()
    page.goto(f"{link}#1")
    other.goto(f"{link}#2")
    solve_maze(other, bank, 2)
    press(other, "All puzzles", "link")
    solve_maze(page, bank, 1)
    expect(page.get_by_role("link", name="Next puzzle")).to_have_attribute("href", "#3")
    expect_states(other, "Solved", "Solved", "easy")
    other.close()


@pytest.mark.parametrize("position", [1, 5, 6, 7, 8, 9])
def test_hints_alone_solve_a_route_on_every_tiling(site, bank, page, position):
    page.goto(share(site, where=[f"position={position}"], hints=True)["link"] + "#1")
    for step in Route(record_at(bank, position)).steps:
        assert take_hint(page, "the next move") == "One move further."
        assert ("seam" in page.locator(".remark").inner_text()) == step.is_seam
    expect(page.locator(".verdict")).to_contain_text("Solved in the fewest moves!")
    assert take_hint(page, "the next move") == "That is right already."
    expect(page.locator(".set-bar")).to_contain_text("1 of 1 solved")


def test_hint_backs_out_of_a_dead_end_and_undo_takes_it_back(site, bank, page):
    record = record_at(bank, 1)
    key = record["solution"]["moves"]
    astray = next(
        key[:kept] + move
        for kept in range(len(key))
        for move in "RD"
        if move != key[kept] and "route ends" in check(record, key[:kept] + move).reason
    )
    page.goto(share(site, limit=1, hints=True)["link"] + "#1")
    expect(page.locator(".score")).to_have_text("0 moves")
    for move in astray:
        page.keyboard.press(ARROWS[move])
    place = page.locator(".readout .visually-hidden")
    before = place.inner_text()
    assert take_hint(page, "the next move") == "Back 1 move, and then another way."
    expect(place).not_to_have_text(before)
    page.keyboard.press("z")
    expect(place).to_have_text(before)
    expect(page.locator(".help-remark")).to_be_empty()


def test_hint_that_comes_after_the_pupil_has_moved_on_takes_nothing_back(site, bank, page):
    held = []
    page.route("**/hint", lambda route: held.append(route))
    page.goto(share(site, limit=1, hints=True)["link"] + "#1")
    with page.expect_request("**/hint"):
        press(page, "Hint: the next move")
    for move in record_at(bank, 1)["solution"]["moves"][:3]:
        page.keyboard.press(ARROWS[move])
    held[0].continue_()
    expect(page.locator(".help-remark")).to_be_empty()
    expect(page.locator(".score")).to_have_text("3 moves")


def test_letter_hint_goes_past_what_is_right_and_word_hints_finish_the_grid(site, bank, page):
    entries = record_at(bank, CROSSWORD)["puzzle"]["placements"]
    first = entries[0]
    page.goto(share(site, kind="crossword", hints=True)["link"] + "#1")
    page.locator(".lists").get_by_text(first["clue"]).click()
    page.keyboard.type(first["word"][:2].lower())
    hints = [take_hint(page, "a letter") for _ in range(2)]
    assert hints == [f"{letter} goes in {first['number']} across." for letter in first["word"][2:4]]
    audit(page)
    assert {take_hint(page, "a word").split()[0] for _ in entries} == {e["word"] for e in entries}
    expect(page.locator(".verdict")).to_contain_text("Solved!")


def test_typing_goes_on_after_a_hint_and_all_of_it_outlasts_a_reload(site, bank, desktop):
    page, first = desktop, record_at(bank, CROSSWORD)["puzzle"]["placements"][0]
    page.goto(share(site, kind="crossword", hints=True)["link"] + "#1")
    page.locator(".lists").get_by_text(first["clue"]).click()
    page.keyboard.type(first["word"][0])
    take_hint(page, "a letter")
    page.keyboard.type(first["word"][2:])
    expect_letters(page, first["cells"], first["word"])
    expect(page.locator(".help-remark")).to_be_empty()
    # That word is right, so the hint is for another, which becomes the chosen one.
    name = take_hint(page, "a letter").partition(" goes in ")[2].rstrip(".")
    expect(page.locator(".prompt b")).to_have_text(name)
    audit(page)
    page.reload()
    for _ in range(2):
        press(page, "Undo")
    expect(page.locator(".letter:not(:empty)")).to_have_text(list(first["word"][:2]))


def test_answer_is_undone_and_starting_again_leaves_the_next_pupil_nothing_to_undo(site, desktop):
    page, link = desktop, share(site, kind="crossword", answers=True)["link"]
    letters = page.locator(".letter:not(:empty)")
    page.goto(f"{link}#1")
    expect(page.locator(".typing")).to_be_focused()
    page.keyboard.type("qz")
    press(page, "Show the answer")
    agree(page, "Show the answer")
    expect_verdict(page, "Solved")
    expect(page.locator(".typing")).to_be_focused()
    press(page, "Undo")
    expect(letters).to_have_text(["Q", "Z"])
    press(page, "Restart")
    agree(page, "Empty the grid")
    press(page, "All puzzles", "link")
    press(page, "Start again")
    agree(page, "Start again")
    press(page, "Begin", "link")
    press(page, "Undo")
    expect(letters).to_have_count(0)


@pytest.mark.parametrize("position", [CROSSWORD, 5, 7])
def test_board_and_buttons_fit_a_phone_either_way_up(site, page, position):
    page.goto(share(site, where=[f"position={position}"], hints=True)["link"] + "#1")
    for width, height in ((390, 664), (750, 340)):
        page.set_viewport_size({"width": width, "height": height})
        assert_in_sight(page, ".set-bar .back", ".languages", ".field", ".actions")


@pytest.mark.parametrize("position", [1, CROSSWORD, 6])
def test_answer_is_shown_after_asking_and_earns_no_tick(site, page, position):
    page.goto(share(site, where=[f"position={position}"], answers=True)["link"] + "#1")
    press(page, "Show the answer")
    expect(page.get_by_text("does not count as solved")).to_be_visible()
    if position == 1:
        audit(page)
    agree(page, "Show the answer")
    expect(page.locator(".verdict")).to_contain_text("Solved")
    press(page, "Finish", "link")
    expect_states(page, "Answer seen")
    expect(page.get_by_role("heading", name="All done")).to_be_visible()
    expect(page.get_by_text("0 of 1 solved")).to_be_visible()


def test_withdrawal_closes_even_a_puzzle_in_play_and_says_so_kindly(site, page):
    made = share(site, limit=1)
    page.goto(made["link"] + "#1")
    expect(page.locator("h1")).to_have_text("1. Maze")
    site.post(f"/banks/default/sets/{made['id']}/withdraw")
    press(page, "Check")
    expect(page.locator("h1")).to_have_text("This set is closed")
    page.reload()
    expect(page.get_by_text("Ask them for a new link.")).to_be_visible()
    audit(page)


def test_retired_puzzle_leaves_the_set_which_can_be_finished_without_it(site, bank, page):
    link = share(site, limit=2)["link"]
    bank.retire(where="position=1")
    try:
        page.goto(f"{link}#1")
        expect(page.get_by_text("That puzzle is not in this set.")).to_be_visible()
        press(page, "Begin", "link")
        solve_maze(page, bank, 2)
        expect(page.get_by_role("link", name="Finish")).to_be_visible()
    finally:
        bank.unretire(where="position=1")


def test_starting_again_clears_even_a_puzzle_that_is_retired_for_now(site, bank, page):
    page.goto(share(site, limit=2)["link"] + "#1")
    for position, onward in ((1, "Next puzzle"), (2, "Finish")):
        solve_maze(page, bank, position)
        press(page, onward, "link")
    bank.retire(where="position=2")
    try:
        page.reload()
        press(page, "Start again")
        agree(page, "Start again")
        expect_states(page, "easy")
    finally:
        bank.unretire(where="position=2")
    page.reload()
    expect_states(page, "easy", "easy")


def test_switch_of_language_keeps_the_puzzle_and_the_work(site, page):
    page.goto(share(site, limit=2, hints=True)["link"] + "/?lang=zh-CN")
    press(page, "开始", "link")
    press(page, "提示：下一步")
    expect(page.locator(".help-remark")).to_have_text("前进了一步。")
    assert not re.search("[a-z]{3}", page.locator("main").inner_text().replace("Shift", ""))
    page.get_by_role("combobox").select_option("de")
    expect(page.locator(".score")).to_have_text("1 Zug")
    press(page, "Alle Rätsel", "link")
    expect_states(page, "Angefangen", "leicht")


def test_set_works_under_a_prefix_and_its_link_is_in_no_referer(site, bank, page):
    secret, asked = share(site, limit=1)["link"].rpartition("/")[2], []

    def proxy(route):
        asked.append((route.request.url, route.request.all_headers().get("referer", "")))
        route.fulfill(response=route.fetch(url=route.request.url.replace("/school/", "/")))

    page.route("**/*", proxy)
    page.goto(f"{site.url}/school/s/{secret}#1")
    solve_maze(page, bank, 1)
    assert all("/school/" in url and secret not in referer for url, referer in asked)


def test_failed_load_can_be_tried_again(site, page):
    page.route("**/question*", lambda route: route.abort(), times=1)
    page.goto(share(site, limit=1)["link"] + "#1")
    expect(page.get_by_role("alert")).to_have_text("The server cannot be reached.")
    press(page, "Try again")
    expect(page.locator("h1")).to_have_text("1. Maze")


def test_with_storage_blocked_ticks_last_as_long_as_the_page_and_it_says_so(site, bank, browser):
    with watched_page(browser) as page:
        page.add_init_script(NO_STORAGE)
        page.goto(share(site, limit=2)["link"] + "#1")
        solve_maze(page, bank, 1)
        press(page, "All puzzles", "link")
        expect_states(page, "Solved", "easy")
        expect(page.get_by_text("This browser cannot save your progress.")).to_be_visible()
