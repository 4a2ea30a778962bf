"""Playing each tiling, by keyboard and by touch."""

import re
from itertools import pairwise
from math import atan2, cos, pi, sin

import pytest
from playwright.sync_api import expect

from puzzlemill.engines.maze import ENGINE
from tests.support.playing import (
    button,
    expect_verdict,
    fits_its_screen,
    visit,
)
from tests.support.routes import Route, drag_finger, expect_moves

pytestmark = [pytest.mark.xdist_group("play-tilings"), pytest.mark.first_case_suffices]

MAZES = {
    "hex": {"tiling": "hex", "surface": "mobius", "rows": 5, "cols": 7},
    "triangle": {"tiling": "triangle", "surface": "klein", "rows": 4, "cols": 8},
    "circle": {"tiling": "circle", "rows": 5, "endpoints": "farthest"},
    "weave": {"tiling": "weave", "rows": 7, "cols": 7, "endpoints": "farthest"},
}
SOLVED = "Solved in the fewest moves!"


@pytest.fixture(params=MAZES)
def maze(site, request):
    mazes = site.fill(kind="maze", count=4, seed="1", **MAZES[request.param])
    return max(mazes, key=lambda record: record["solution"]["length"])


@pytest.fixture
def page(desktop):
    return desktop


def steps_of(record):
    """For each move, the centre that it leaves and the door that it goes through."""
    view = ENGINE.view(record["puzzle"])
    return [
        (view["centres"][cell], next(way["door"] for way in view["exits"][cell] if way["to"] == to))
        for cell, to in pairwise(record["solution"]["cells"])
    ]


def heading(centre, door):
    return atan2(door[1] - centre[1], door[0] - centre[0])


def moves_made(page):
    return int(page.locator(".score").inner_text().split()[0])


def test_the_key_that_points_at_each_door_solves_the_maze(desktop, site, maze):
    visit(desktop, site, maze)
    Route(maze).press(desktop)
    expect_verdict(desktop, SOLVED)
    desktop.keyboard.press("z")
    expect_moves(desktop, maze["solution"]["length"] - 1)


def test_tapping_each_cell_or_seam_letter_solves_the_maze_on_a_phone(phone, site, maze):
    route = Route(maze)
    visit(phone, site, maze)
    assert fits_its_screen(phone)
    for point in route.on_screen(phone, [step.aim for step in route.steps]):
        phone.touchscreen.tap(*point)
    expect_verdict(phone, SOLVED)


@pytest.mark.chromium_only("swipes through CDP")
def test_swipes_run_from_turning_to_turning(phone, site, maze):
    steps, swipes = steps_of(maze), 0
    visit(phone, site, maze)
    box = phone.locator(".board").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    while (made := moves_made(phone)) < len(steps):
        angle, swipes = heading(*steps[made]), swipes + 1
        drag_finger(phone, [(x, y), (x + 60 * cos(angle), y + 60 * sin(angle))])
        expect(phone.locator(".score")).not_to_have_text(re.compile(f"^{made} "))
        assert moves_made(phone) > made
    expect_verdict(phone, SOLVED)
    assert swipes < len(steps)


def test_a_wall_is_refused_and_a_step_back_is_not_counted(page, site, maze):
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
    page.mouse.click(*Route(maze).on_screen(page, [steps_of(maze)[0][0]])[0])
    assert moves_made(page) == 0


@pytest.mark.parametrize("maze", ["hex", "triangle"], indirect=True)
def test_the_studio_steps_through_the_solution_on_its_surface(page, site, maze):
    visit(page, site, maze)
    steps = page.evaluate(
        """async (puzzle) => {
          const { showcase } = await import("/static/surface/showcase.js");
          return showcase(puzzle).querySelector("input").max;
        }""",
        {"kind": "maze", "view": ENGINE.view(maze["puzzle"]), "record": maze},
    )
    assert int(steps) == maze["solution"]["length"]
