"""Playing each tiling, by keyboard and by touch."""

from itertools import pairwise
from math import atan2, cos, dist, pi, sin

import pytest
from playwright.sync_api import expect

from puzzlemill.engines.maze import ENGINE
from tests.page.test_play import NO_WEBGL, PHONE, button, expect_verdict, fits_its_screen, visit
from tests.support.browser import watched_page
from tests.support.web import Site

pytestmark = pytest.mark.xdist_group("play-tilings")

MAZES = {
    "hex": {"tiling": "hex", "surface": "mobius", "rows": 5, "cols": 7},
    "triangle": {"tiling": "triangle", "surface": "klein", "rows": 4, "cols": 8},
    "circle": {"tiling": "circle", "rows": 5, "endpoints": "farthest"},
    "weave": {"tiling": "weave", "rows": 7, "cols": 7, "endpoints": "farthest"},
}
KEYS = ["ArrowRight", "d", "ArrowDown", "a", "ArrowLeft", "q", "ArrowUp", "e"]
SOLVED = "Solved in the fewest moves!"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("tilings")) as started:
        yield started


@pytest.fixture(scope="module", params=MAZES)
def maze(site, request):
    mazes = site.fill(kind="maze", count=4, seed="1", **MAZES[request.param])
    return max(mazes, key=lambda record: record["solution"]["length"])


@pytest.fixture(scope="module")
def screens(browser):
    with (
        watched_page(browser, reduced_motion="reduce") as desktop,
        watched_page(browser, reduced_motion="reduce", **PHONE) as mobile,
    ):
        for screen in (desktop, mobile):
            screen.add_init_script(NO_WEBGL + "if (location.host) localStorage.clear();")
        yield desktop, mobile


def steps_of(record):
    """For each move, the centre that it leaves and the door that it goes through."""
    view = ENGINE.view(record["puzzle"])
    return [
        (view["centres"][cell], next(way["door"] for way in view["exits"][cell] if way["to"] == to))
        for cell, to in pairwise(record["solution"]["cells"])
    ]


def heading(centre, door):
    return atan2(door[1] - centre[1], door[0] - centre[0])


def on_screen(page, record, point):
    box, (wide, high) = (
        page.locator(".board").bounding_box(),
        ENGINE.view(record["puzzle"])["extent"],
    )
    surface = record["puzzle"]["surface"]
    margins = [2.1 if glued else 0.6 for glued in (surface != "plane", surface == "klein")]
    side = min(box["width"] / (wide + margins[0]), box["height"] / (high + margins[1]))
    return (
        box["x"] + box["width"] / 2 + (point[0] - wide / 2) * side,
        box["y"] + box["height"] / 2 + (point[1] - high / 2) * side,
    )


def moves_made(page):
    return int(page.locator(".score").inner_text().split()[0])


def test_the_key_that_points_at_each_door_solves_the_maze(screens, site, maze):
    page = screens[0]
    visit(page, site, maze)
    for step in steps_of(maze):
        page.keyboard.press(KEYS[round(heading(*step) * 4 / pi) % 8])
    expect_verdict(page, SOLVED)
    page.keyboard.press("z")
    assert moves_made(page) == maze["solution"]["length"] - 1


def test_tapping_each_cell_or_seam_letter_solves_the_maze_on_a_phone(screens, site, maze):
    phone, view = screens[1], ENGINE.view(maze["puzzle"])
    visit(phone, site, maze)
    assert fits_its_screen(phone)
    for (centre, door), cell in zip(steps_of(maze), maze["solution"]["cells"][1:], strict=True):
        point = view["centres"][cell]
        if dist(point, centre) > 2.1:
            point = min((gate["at"] for gate in view["gates"]), key=lambda at: dist(at, door))
        phone.touchscreen.tap(*on_screen(phone, maze, point))
    expect_verdict(phone, SOLVED)


@pytest.mark.chromium_only("swipes through CDP")
def test_swipes_run_from_turning_to_turning(screens, site, maze):
    phone, steps, swipes = screens[1], steps_of(maze), 0
    visit(phone, site, maze)
    box, device = phone.locator(".board").bounding_box(), phone.context.new_cdp_session(phone)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    while (made := moves_made(phone)) < len(steps):
        angle, swipes = heading(*steps[made]), swipes + 1
        for kind, points in (
            ("touchStart", [{"x": x, "y": y}]),
            ("touchMove", [{"x": x + 60 * cos(angle), "y": y + 60 * sin(angle)}]),
            ("touchEnd", []),
        ):
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        assert moves_made(phone) > made
    expect_verdict(phone, SOLVED)
    assert swipes < len(steps)


def test_a_wall_is_refused_and_a_step_back_is_not_counted(screens, site, maze):
    page = screens[0]
    visit(page, site, maze)
    names = ["right", "down right", "down", "down left", "left", "up left", "up", "up right"]
    way = round(heading(*steps_of(maze)[0]) * 4 / pi)
    expect(page.locator(".readout")).to_contain_text(f"Open: {names[way % 8]}")
    button(page, f"Move {names[(way + 4) % 8]}").click()
    expect(page.locator(".remark")).to_have_text("A wall is in the way.")
    button(page, f"Move {names[way % 8]}").click()
    assert moves_made(page) == 1
    button(page, "Check").click()
    expect_verdict(page, "not at the goal")
    page.mouse.click(*on_screen(page, maze, steps_of(maze)[0][0]))
    assert moves_made(page) == 0


@pytest.mark.parametrize("maze", ["hex", "triangle"], indirect=True)
def test_the_studio_steps_through_the_solution_on_its_surface(screens, site, maze):
    page = screens[0]
    visit(page, site, maze)
    steps = page.evaluate(
        """async (puzzle) => {
          const { showcase } = await import("/static/surface/showcase.js");
          return showcase(puzzle).querySelector("input").max;
        }""",
        {"kind": "maze", "view": ENGINE.view(maze["puzzle"]), "record": maze},
    )
    assert int(steps) == maze["solution"]["length"]
