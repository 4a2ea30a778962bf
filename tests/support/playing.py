"""What the tests of a player's screens share: devices, and ways to act and to look."""

from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible

ARROWS = {"R": "ArrowRight", "D": "ArrowDown", "L": "ArrowLeft", "U": "ArrowUp"}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x onerror=alert(1)>"

# With no GPU the 3D view is slow to draw, so only the tests that look at it have WebGL.
NO_WEBGL = """
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type) {
    return type === "2d" ? getContext.call(this, type) : null;
  };
"""
NO_STORAGE = 'Object.defineProperty(window, "localStorage", { get() { throw 1 } })'
_IS_UNCOVERED = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const ends = [[(left + right) / 2, top + 1], [(left + right) / 2, bottom - 1]];
  const sides = [[left + 1, (top + bottom) / 2], [right - 1, (top + bottom) / 2]];
  return [...ends, ...sides].every((spot) => element.contains(document.elementFromPoint(...spot)));
}"""


def visit(page, site, record):
    page.goto(f"{site.url}/play/{record['id']}")
    expect(page.locator(".game")).to_be_visible()


def steer(page, moves):
    for move in moves:
        page.keyboard.press(ARROWS[move])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_verdict(page, text):
    expect(page.locator(".verdict")).to_contain_text(text)


def square(page, cell):
    return page.locator(f'[data-cell="{cell[0]},{cell[1]}"]')


def expect_letters(page, cells, letters):
    for cell, letter in zip(cells, letters, strict=True):
        expect(square(page, cell).locator(".letter")).to_have_text(letter)


def assert_in_sight(page, *selectors):
    for selector in selectors:
        assert page.locator(selector).evaluate(_IS_UNCOVERED), selector


def fits_its_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def assert_accessible_in_light_and_dark(page):
    """Firefox cannot be given a dark scheme, so only Chromium is audited."""
    if page.context.browser.browser_type.name == "chromium":
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert_accessible(page)
