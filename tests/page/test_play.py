"""Playing each kind in a browser."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from puzzlemill.core.surface import MOVES, Surface
from tests.support.browser import watched_page
from tests.support.playing import (
    ARROWS,
    MARKUP,
    NO_STORAGE,
    NO_WEBGL,
    PHONE,
    button,
    expect_letters,
    expect_verdict,
    fits_its_screen,
    square,
    steer,
    visit,
)
from tests.support.routes import Route, drag_finger, drag_mouse

pytestmark = pytest.mark.xdist_group("play")

NAMES = {"R": "right", "D": "down", "L": "left", "U": "up"}
ANIMALS = ["giraffe", "elephant", "penguin", "leopard", "rabbit", "sea otter"]


@pytest.fixture
def page(desktop):
    return desktop


@pytest.fixture(scope="module")
def maze(site):
    mazes = site.fill(kind="maze", count=12, seed="1", rows=4, cols=5, surface="mobius")
    return next(each for each in mazes if route_is_twisted(each))


@pytest.fixture(scope="module")
def riddle(site):
    riddles = site.fill(kind="snake", count=8, seed="1", surface="klein")
    return next(each for each in riddles if route_is_twisted(each))


@pytest.fixture(scope="module")
def crossword(site):
    words = "".join(f"{animal},{MARKUP} {place}\n" for place, animal in enumerate(ANIMALS))
    crosswords = site.fill(
        kind="crossword", count=4, seed="1", surface="mobius", words=words, effort=50
    )
    return next(each for each in crosswords if twisted_word(each))


def route_of(record):
    puzzle = record["puzzle"]
    cells = [tuple(puzzle.get("start") or puzzle["body"][0])]
    for move in record["solution"]["moves"]:
        cells.append(Surface.of(puzzle).step(cells[-1], MOVES.index(move)))
    return cells


def twist_in(cells):
    """The place of the first cell that is reached over a seam, and on another row."""
    changes = (one[0] != other[0] and one[1] != other[1] for one, other in pairwise(cells))
    return next((place for place, is_twist in enumerate(changes, 1) if is_twist), None)


def route_is_twisted(record):
    return twist_in(route_of(record)) is not None


def twisted_word(record):
    return next((each for each in record["puzzle"]["placements"] if twist_in(each["cells"])), None)


def expect_at(page, cell):
    expect(page.locator(".readout")).to_contain_text(f"At row {cell[0] + 1}, column {cell[1] + 1}.")


def clue(page, placement):
    listed = page.locator(".clues section", has_text=placement["direction"].title())
    return listed.get_by_role("button", name=re.compile(f"^{placement['number']} "))


def copy(page, text):
    """Put text on the clipboard by its keys, which needs no permission."""
    page.evaluate(
        """(text) => addEventListener("copy", (event) => {
          event.clipboardData.setData("text/plain", text);
          event.preventDefault();
        }, { once: true })""",
        text,
    )
    page.keyboard.press("ControlOrMeta+c")


def swipe(page, move):
    box = page.locator(".board").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    right, down = {"R": (60, 0), "D": (0, 60), "L": (-60, 0), "U": (0, -60)}[move]
    drag_finger(page, [(x, y), (x + right, y + down)])


def test_a_maze_is_walked_over_a_twisted_seam_by_keyboard_with_no_token(page, site, maze):
    requests = []
    page.on("request", lambda request: requests.append(request))
    moves, cells = maze["solution"]["moves"], route_of(maze)
    over = twist_in(cells)
    visit(page, site, maze)
    steer(page, moves[:over])
    expect_at(page, cells[over])
    expect(page.locator(".remark")).to_contain_text(f"joins row {cells[over][0] + 1}")
    steer(page, moves[over:])
    expect_verdict(page, f"Solved in the fewest moves! The route takes {len(moves)} moves.")
    assert not any("authorization" in request.headers for request in requests)
    assert page.request.get(f"{site.url}/api/v1/puzzles/{maze['id']}").status == 401


def test_a_route_is_undone_restarted_and_kept_over_a_reload(page, site, maze):
    moves, cells = maze["solution"]["moves"], route_of(maze)
    visit(page, site, maze)
    steer(page, moves[:3])
    page.keyboard.press("Backspace")
    expect_at(page, cells[2])
    button(page, "Check").click()
    expect_verdict(page, f"Not yet. The route ends at row {cells[2][0] + 1}, column")
    button(page, "Restart").click()
    expect_at(page, cells[0])
    expect(page.locator(".verdict")).to_be_empty()
    page.reload()
    button(page, "Undo").click()
    expect_at(page, cells[2])
    steer(page, MOVES[MOVES.index(moves[1]) ^ 2])
    expect(page.locator(".score")).to_have_text("1 move")


def test_a_longer_route_among_obstacles_is_right_but_not_shortest(page, site):
    [field] = site.fill(
        kind="maze", count=1, seed="1", generator="obstacles", rows=2, cols=3, open_percent=100
    )
    visit(page, site, field)
    steer(page, "U")
    expect(page.locator(".remark")).to_have_text("That is the edge of the maze.")
    steer(page, "DRURD")
    expect_verdict(page, "Solved! The route takes 5 moves. There is a shorter one.")
    expect(page.locator("surface-viewer")).to_have_count(0)


@pytest.mark.chromium_only("swipes through CDP")
def test_a_large_maze_is_seen_through_a_window_and_run_by_swiping(phone, site):
    [large] = site.fill(kind="maze", count=1, seed="1", rows=210, cols=210)
    cells, grid = route_of(large), large["puzzle"]["grid"]
    ways_out = [int(grid[row][col], 16).bit_count() for row, col in cells]
    turnings = [0, *(place for place in range(1, 200) if ways_out[place] > 2)][:5]
    assert turnings[-1] > len(turnings)
    visit(phone, site, large)
    expect(phone.locator(".map")).to_be_visible()
    for place, following in pairwise(turnings):
        swipe(phone, large["solution"]["moves"][place])
        expect_at(phone, cells[following])
    assert fits_its_screen(phone)


def test_a_maze_is_tapped_and_traced(phone, site, maze):
    route = Route(maze)
    visit(phone, site, maze)
    for point in route.on_screen(phone, [step.aim for step in route.steps]):
        phone.touchscreen.tap(*point)
    expect_verdict(phone, "Solved")
    button(phone, "Restart").tap()
    drag_mouse(phone, route.on_screen(phone, next(route.strokes())))
    expect_at(phone, route_of(maze)[route.first_seam + 1])


@pytest.mark.chromium_only("swipes through CDP")
def test_a_snake_is_steered_over_a_twisted_seam_by_touch(phone, site, riddle):
    moves, cells = riddle["solution"]["moves"], route_of(riddle)
    over = twist_in(cells)
    visit(phone, site, riddle)
    for move in moves[:over]:
        swipe(phone, move)
    expect_at(phone, cells[over])
    button(phone, f"Move {NAMES[MOVES[MOVES.index(moves[over - 1]) ^ 2]]}").tap()
    expect(phone.locator(".remark")).to_have_text("The snake cannot turn straight back.")
    button(phone, "Undo").tap()
    expect_at(phone, cells[over - 1])
    for move in moves[over - 1 :]:
        button(phone, f"Move {NAMES[move]}").tap()
    expect_verdict(phone, "Solved in the fewest moves!")
    expect(phone.locator(".score")).to_have_text(f"{len(moves)} moves · 4 of 4 eaten")
    assert fits_its_screen(phone)


@pytest.mark.parametrize(
    "params",
    [{"generator": "shift"}, {"generator": "marathon", "rows": 4, "cols": 4, "foods": 6}],
    ids=["shift", "marathon"],
)
def test_the_other_snake_puzzles_are_played_to_the_end(page, site, params):
    [record] = site.fill(kind="snake", count=1, seed="1", **params)
    visit(page, site, record)
    steer(page, record["solution"]["moves"])
    expect_verdict(page, f"The route takes {record['solution']['length']} moves.")
    expect(page.locator(".verdict .good")).to_be_visible()


def test_a_crossword_is_typed_over_a_twisted_seam_by_keyboard(page, site, crossword):
    placements = {
        f"{each['number']} {each['direction']}": each for each in crossword["puzzle"]["placements"]
    }
    visit(page, site, crossword)
    for _ in placements:
        page.keyboard.type(placements[page.locator(".prompt b").inner_text()]["answer"])
        page.keyboard.press("Enter")
    expect_verdict(page, f"Solved! Entries right: {len(placements)} of {len(placements)}.")
    word = twisted_word(crossword)
    cells, over = word["cells"], twist_in(word["cells"])
    expect_letters(page, cells, word["word"])
    clue(page, word).click()
    steer(page, "R" * over)
    expect(square(page, cells[over])).to_contain_class("cursor")
    expect(page.locator(".square.word")).to_have_count(len(cells))
    expect(page.locator(".gate.lit")).to_have_count(2)


def test_a_clue_that_looks_like_markup_shows_as_text(page, site, crossword):
    visit(page, site, crossword)
    expect(page.locator(".prompt")).to_contain_text(MARKUP)
    expect(clue(page, twisted_word(crossword))).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)


def test_a_wrong_word_is_marked_until_it_is_changed(phone, site, crossword):
    word = twisted_word(crossword)
    cells = word["cells"]
    visit(phone, site, crossword)
    clue(phone, word).tap()
    phone.keyboard.type(word["word"][:-1] + "qzz")
    button(phone, "Check").tap()
    expect_verdict(phone, f"Wrong: {word['number']} across.")
    expect(phone.locator(".mark.wrong")).to_have_count(1)
    square(phone, cells[-1]).tap()
    phone.keyboard.press("Backspace")
    expect(phone.locator(".mark.wrong")).to_have_count(0)
    button(phone, "Undo").tap()
    expect_letters(phone, cells[-1:], "Q")
    phone.reload()
    expect_letters(phone, cells, word["word"][:-1] + "Q")
    clue(phone, word).tap()
    phone.keyboard.type(word["word"])
    button(phone, "Check").tap()
    expect(clue(phone, word).locator(".mark")).to_have_text("right")
    assert fits_its_screen(phone)


def test_a_shared_square_switches_between_across_and_down(page, site, crossword):
    cells = [tuple(cell) for each in crossword["puzzle"]["placements"] for cell in each["cells"]]
    shared = square(page, next(cell for cell in cells[1:] if cells.count(cell) == 2))
    visit(page, site, crossword)
    shared.click()
    first, second = ["across", "down"][:: 1 if "across" in page.inner_text(".prompt b") else -1]
    shared.click()
    expect(page.locator(".prompt b")).to_contain_text(second)
    page.keyboard.press("Space")
    expect(page.locator(".prompt b")).to_contain_text(first)


def test_space_turns_at_the_end_of_a_word_but_not_within_it(page, site):
    ring = {"generator": "dense", "pattern": ["...", ".#.", "..."], "words": "cat\ncow\ntoe\nwoe\n"}
    [record] = site.fill(kind="crossword", count=1, seed="1", **ring)
    visit(page, site, record)
    square(page, (0, 1)).click()
    page.keyboard.press("Home")
    page.keyboard.type("x y")
    expect(page.locator(".prompt b")).to_contain_text("1 across")
    page.keyboard.type("z ")
    expect(page.locator(".prompt b")).to_contain_text("2 down")


@pytest.mark.chromium_only("composes through CDP")
def test_chinese_comes_through_an_input_method_several_characters_at_once(page, site):
    words = "一心一意,专心\n三心二意,不专心\n"
    [record] = site.fill(kind="crossword", count=1, seed="1", words=words, effort=5)
    first, second = record["puzzle"]["placements"]
    visit(page, site, record)
    device = page.context.new_cdp_session(page)
    for spelt, chosen in (("yi xin yi", first["word"][:3]), ("yi", first["word"][3:])):
        ends = {"selectionStart": len(spelt), "selectionEnd": len(spelt)}
        device.send("Input.imeSetComposition", {"text": spelt, **ends})
        page.keyboard.insert_text(chosen)
    expect_letters(page, first["cells"], first["word"])
    # Spelling that is given up leaves nothing behind.
    page.keyboard.press("Enter")
    for text in ("san xin", ""):
        device.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": 0, "selectionEnd": 0}
        )
    expect_letters(page, first["cells"], first["word"])
    expect(page.locator(".letter:not(:empty)")).to_have_count(4)
    page.keyboard.insert_text(second["word"])
    expect_verdict(page, "Solved!")


def test_a_vowel_sign_joins_its_letter_and_a_paste_fills_the_word(page, site):
    [record] = site.fill(kind="crossword", count=1, seed="1", words="किताब\nबादल\nकिला\n", effort=5)
    grid, (first, *others) = record["puzzle"]["grid"], record["puzzle"]["placements"]
    visit(page, site, record)
    page.keyboard.type(first["word"])
    expect_letters(page, first["cells"], [grid[row][col] for row, col in first["cells"]])
    for other in others:
        clue(page, other).click()
        page.keyboard.press("End")
        copy(page, f" {other['word']}\n")
        page.keyboard.press("ControlOrMeta+v")
    expect_verdict(page, "Solved!")


def test_hebrew_runs_from_right_to_left_and_is_filled_from_the_word_bank(page, site):
    [record] = site.fill(kind="crossword", count=1, seed="1", words="שלום\nילדה\nספרים\n", effort=5)
    placements = record["puzzle"]["placements"]
    across = next(each for each in placements if each["direction"] == "across")
    first, second = (square(page, cell) for cell in across["cells"][:2])
    visit(page, site, record)
    assert second.bounding_box()["x"] < first.bounding_box()["x"]
    clue(page, across).click()
    page.keyboard.press("ArrowLeft")
    expect(second).to_contain_class("cursor")
    for placement in placements:
        clue(page, placement).click()
        button(page, placement["word"]).click()
    expect_verdict(page, "Solved!")
    expect(page.locator(".bank .used")).to_have_count(len(placements))


def test_a_given_letter_stays_and_may_be_typed_or_left_out(page, site):
    pattern, words = "C..\n.#.\n...\n", "cat\ncow\nten\nwin\n"
    [record] = site.fill(
        kind="crossword", count=1, seed="1", generator="dense", pattern=pattern, words=words
    )
    top = [(0, 0), (0, 1), (0, 2)]
    visit(page, site, record)
    page.keyboard.type("cat")
    expect_letters(page, top, "CAT")
    for _ in range(4):
        page.keyboard.press("Backspace")
    expect_letters(page, top, ["C", "", ""])
    page.keyboard.type("ow")
    expect_letters(page, top, "COW")


def test_islands_with_given_letters_are_played_to_the_end(page, site):
    words = "cat, Purrer\ndog, Barker\nemu, Tall bird\n"
    [record] = site.fill(kind="crossword", count=1, seed="1", words=words, islands=True, given=1)
    puzzle = record["puzzle"]
    visit(page, site, record)
    expect_letters(page, puzzle["given"], [puzzle["grid"][r][c] for r, c in puzzle["given"]])
    for placement in puzzle["placements"]:
        page.keyboard.type(placement["answer"])
        page.keyboard.press("Enter")
    expect_verdict(page, "3 of 3")


@pytest.mark.chromium_only("headless Firefox has no WebGL without a GPU")
def test_the_3d_view_follows_the_play(browser, site, maze, crossword):
    with watched_page(browser, reduced_motion="reduce", **PHONE) as page:
        for record, key in ((maze, ARROWS[maze["solution"]["moves"][0]]), (crossword, "w")):
            visit(page, site, record)
            page.locator(".typing, .field[tabindex]").focus()
            view = page.locator(".surface-frame")
            before = view.screenshot()
            page.keyboard.press(key)
            assert view.screenshot() != before
            assert fits_its_screen(page)


@pytest.mark.chromium_only("headless Firefox has no WebGL without a GPU")
def test_the_3d_view_turns_until_the_player_begins(browser, site, crossword):
    with watched_page(browser, viewport={"width": 360, "height": 400}) as page:
        visit(page, site, crossword)
        expect(button(page, "Pause")).to_be_attached()
        page.keyboard.press("w")
        expect(button(page, "Turn")).to_be_attached()


def test_the_controls_fit_beside_the_3d_view_at_any_width(page, site, maze):
    visit(page, site, maze)
    for width in (320, 360, 600, 900, 1000, 1200):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.locator(".game").evaluate("game => game.scrollWidth <= game.clientWidth"), width


def test_a_browser_with_no_webgl_and_no_storage_can_still_play(browser, site, maze):
    with watched_page(browser) as page:
        page.add_init_script(NO_WEBGL)
        page.add_init_script(NO_STORAGE)
        visit(page, site, maze)
        expect(page.locator("surface-viewer")).to_contain_text("cannot show the Möbius strip in 3D")
        steer(page, maze["solution"]["moves"])
        expect_verdict(page, "Solved")


def test_a_kind_that_the_page_does_not_know_gets_its_picture_and_a_box(page, site, maze):
    question = site.get(f"/puzzles/{maze['id']}/question") | {"kind": "sudoku", "view": {}}
    page.route("**/question?*", lambda route: route.fulfill(json=question))
    visit(page, site, maze)
    expect(page.get_by_alt_text(question["alt"])).not_to_have_js_property("naturalWidth", 0)
    page.get_by_label("Your answer").fill(maze["solution"]["moves"])
    page.reload()
    page.get_by_label("Your answer").press("Enter")
    expect_verdict(page, "Solved")


def test_a_missing_puzzle_is_said_to_be_missing(page, site):
    page.goto(f"{site.url}/play/m{'0' * 20}")
    expect(page.get_by_role("heading")).to_have_text("There is no such puzzle")


def test_an_outage_is_explained_and_loses_nothing(page, site, maze):
    outage = {"detail": "The database is away.", "field": None}
    visit(page, site, maze)
    page.route("**/api/**", lambda route: route.fulfill(status=503, json=outage))
    steer(page, maze["solution"]["moves"])
    expect_verdict(page, "Not checked. The database is away. Your answer is kept")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("The database is away.")
    page.unroute("**/api/**")
    button(page, "Try again").click()
    expect_verdict(page, "Solved")
