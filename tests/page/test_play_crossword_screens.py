"""A crossword on each screen: what is in sight, what it says, and what axe-core makes of it."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.browser import watched_page
from tests.support.playing import (
    assert_accessible_in_light_and_dark,
    assert_in_sight,
    button,
    expect_verdict,
    square,
    visit,
)

pytestmark = [
    pytest.mark.xdist_group("play-crossword-screens"),
    pytest.mark.chromium_only("needs a touch screen, a dark scheme and WebGL"),
]

UPRIGHT, LANDSCAPE = {"width": 390, "height": 664}, {"width": 750, "height": 340}


def made(site, **design):
    return site.fill(kind="crossword", count=1, seed="1", **design)[0]


@pytest.fixture(scope="module")
def large(site):
    return made(site, words="animals", rows=28, cols=28, word_count=60, effort=1)


@pytest.fixture(scope="module")
def mobius(site):
    words = "giraffe,Tall one\nelephant,Big one\npenguin\nleopard\nrabbit,Hopper\n"
    return made(site, words=words, surface="mobius", given=1, effort=20)


def side_of_a_square(page):
    return page.locator(".cursor").bounding_box()["width"]


def test_a_tap_flashes_nothing(phone, site, mobius):
    visit(phone, site, mobius)
    expect(phone.locator(".cursor")).to_have_css("-webkit-tap-highlight-color", "rgba(0, 0, 0, 0)")


@pytest.mark.parametrize("screen", [UPRIGHT, LANDSCAPE], ids=["upright", "landscape"])
def test_a_large_grid_zooms_with_its_square_and_clue_in_sight(phone, site, large, screen):
    assert min(large["puzzle"]["rows"], large["puzzle"]["cols"]) >= 26
    phone.set_viewport_size(screen)
    visit(phone, site, large)
    assert_in_sight(phone, ".actions")
    phone.locator(".clues button").last.tap()
    for _ in range(3):
        button(phone, "Zoom in").tap()
        assert_in_sight(phone, ".cursor", ".prompt")
    assert side_of_a_square(phone) >= 44
    for key in ["Enter", "End", "Shift+Enter", "End"] * 2:
        phone.keyboard.press(key)
        assert_in_sight(phone, ".cursor", ".prompt")
    for _ in range(7):
        button(phone, "Zoom out").tap()
    assert phone.locator(".scroller").evaluate(
        "it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight"
    )
    assert phone.evaluate("document.documentElement.scrollWidth") == screen["width"]


def test_a_pinch_zooms_the_grid_about_the_fingers_and_not_the_page(phone, site, large):
    visit(phone, site, large)
    cell = min(
        (cell for each in large["puzzle"]["placements"] for cell in each["cells"]),
        key=lambda cell: abs(cell[0] - 10) + abs(cell[1] - 10),
    )
    square(phone, cell).tap()
    before, device = phone.locator(".cursor").bounding_box(), phone.context.new_cdp_session(phone)
    x, y = before["x"], before["y"]
    for kind, reach in (("touchStart", 30), ("touchMove", 50), ("touchMove", 75), ("touchEnd", 0)):
        fingers = [{"x": x - reach, "y": y}, {"x": x + reach, "y": y}] if reach else []
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    after = phone.locator(".cursor").bounding_box()
    assert after["width"] - 1 == pytest.approx(2.5 * (before["width"] - 1), abs=1)
    assert (after["x"], after["y"]) == pytest.approx((x, y), abs=3)
    assert phone.evaluate("visualViewport.scale") == 1


def test_in_landscape_the_grid_its_clue_and_the_buttons_fit_one_screen(phone, site, mobius):
    phone.set_viewport_size(LANDSCAPE)
    visit(phone, site, mobius)
    assert_in_sight(phone, ".scroller", ".prompt", ".actions")


def test_a_keyboard_that_opens_leaves_the_square_and_its_clue_in_sight(phone, site, large):
    visit(phone, site, large)
    phone.locator(".clues button").last.tap()
    phone.set_viewport_size({"width": 390, "height": 300})
    expect(phone.locator(".cursor")).to_be_in_viewport(ratio=1)
    assert_in_sight(phone, ".cursor", ".prompt")


def test_the_keys_go_on_playing_after_the_3d_view_is_used(browser, site, mobius):
    with watched_page(browser, reduced_motion="reduce") as page:
        visit(page, site, mobius)
        button(page, "Unroll").click()
        page.keyboard.press("ArrowRight")
        expect(page.locator("#cursor")).to_contain_text("Letter 2 of")
        expect(page.locator(".typing")).to_be_focused()
        page.locator(".surface-frame").click()
        page.keyboard.press("q")
        expect(page.locator(".letter", has_text="Q")).to_have_count(1)


def test_a_newspaper_grid_is_played_to_the_end(phone, site):
    record = made(site, generator="newspaper", rows=7, cols=7)
    visit(phone, site, record)
    words = {
        f"{each['number']} {each['direction']}": each for each in record["puzzle"]["placements"]
    }
    phone.locator(".cursor").tap()
    for _ in words:
        name = phone.locator(".prompt b").inner_text()
        if name.endswith("across"):
            phone.keyboard.insert_text(words[name]["word"])
        phone.keyboard.press("Enter")
    expect_verdict(phone, "Solved!")
    assert_accessible(phone)


def test_every_sentence_and_label_is_in_the_players_language(phone, site, mobius):
    phone.goto(f"{site.url}/play/{mobius['id']}?lang=zh")
    phone.locator(".cursor").tap()
    phone.keyboard.type("q" * 8)
    button(phone, "检查").tap()
    expect(phone.locator(".mark.wrong")).to_have_text("错")
    english = phone.locator("main").evaluate(
        """(main) => {
          const puzzles = ".clue > :first-child, .squares, .bank ul, .typing";
          for (const each of main.querySelectorAll(puzzles)) each.remove();
          const labels = [...main.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel);
          return [main.textContent, ...labels].join(" ").match(/[A-Za-z]{3,}/g);
        }"""
    )
    assert set(english) <= {"Enter", "Shift", "WebGL", "Home"}


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_each_state_is_accessible(browser, request, site, mobius, device):
    page = request.getfixturevalue(device)
    first, second, *others = mobius["puzzle"]["placements"]

    def enter(placement, word):
        name = f"{placement['number']} {placement['direction']}"
        while page.locator(".prompt b").inner_text() != name:
            page.keyboard.press("Enter")
        page.keyboard.press("Home")
        page.keyboard.insert_text(word)

    visit(page, site, mobius)
    enter(second, "q" * len(second["cells"]))
    enter(first, first["word"])
    button(page, "Check").click()
    expect(page.locator(".mark.right")).to_have_count(1)
    assert_accessible_in_light_and_dark(page)
    button(page, "Restart").click()
    assert_accessible_in_light_and_dark(page)
    page.keyboard.press("Escape")
    for placement in (second, *others):
        enter(placement, placement["word"])
    expect_verdict(page, "Solved!")
    assert_accessible_in_light_and_dark(page)
