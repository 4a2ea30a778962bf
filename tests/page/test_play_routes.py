"""Mazes of every tiling and snakes, on every surface: tabs, keys, fingers and small screens."""

from math import dist

import pytest
from playwright.sync_api import expect

from puzzlemill.core.surface import SURFACES
from tests.support.accessibility import assert_accessible
from tests.support.browser import watched_page
from tests.support.playing import (
    PHONE,
    assert_accessible_in_light_and_dark,
    button,
    expect_verdict,
    visit,
)
from tests.support.routes import Route, drag_finger, drag_mouse, expect_moves

pytestmark = [pytest.mark.xdist_group("play-routes"), pytest.mark.first_case_suffices]

FAR = {"kind": "maze", "endpoints": "farthest"}
DESIGNS = {
    "square": FAR | {"rows": 4, "cols": 5},
    "hex": FAR | {"tiling": "hex", "rows": 4, "cols": 6},
    "triangle": FAR | {"tiling": "triangle", "rows": 4, "cols": 8},
    "weave": FAR | {"tiling": "weave", "rows": 6, "cols": 6},
    "circle": FAR | {"tiling": "circle", "rows": 4},
    "snake": {"kind": "snake"},
    "large": {"kind": "maze", "rows": 60, "cols": 60},
}
SIZES_THAT_GLUE = {"hex-mobius": {"rows": 5, "cols": 7}, "hex-klein": {"rows": 4, "cols": 7}}
ONE_OF_EACH = [
    "square-mobius",
    "hex-cylinder",
    "triangle-klein",
    "weave-torus",
    "circle-plane",
    "snake-klein",
]
# One for each sort of steering, where the tiling and the surface play no part.
STEERINGS = ["square-mobius", "hex-cylinder", "snake-klein"]
GLUED = [
    f"{design}-{surface}"
    for design in ("square", "hex", "triangle", "weave", "snake")
    for surface in SURFACES[1:]
]
FLAT = [f"{design}-plane" for design in DESIGNS if design != "large"]


@pytest.fixture(scope="module")
def open_route(site):
    """Shows a puzzle such as "hex-torus". On a glued surface, its solution crosses a seam."""

    def route_of(name):
        design, surface = name.split("-")
        job = DESIGNS[design] | SIZES_THAT_GLUE.get(name, {})
        routes = map(Route, site.fill(**job, surface=surface, count=6, seed="1"))
        return next(
            each
            for each in routes
            if surface == "plane" or 0 < (each.first_seam or 0) < len(each.steps) - 2
        )

    def show(page, name):
        route = route_of(name)
        page.goto(f"{site.url}/play/{route.id}")
        expect(page.locator(".game")).to_be_visible()
        return route

    return show


@pytest.fixture
def page(desktop):
    return desktop


@pytest.mark.parametrize("name", STEERINGS)
def test_two_tabs_play_one_game_and_a_restart_is_undone_after_a_reload(page, open_route, name):
    route = open_route(page, name)
    with page.context.new_page() as newer:
        open_route(newer, name)
        route.press(newer, stop=3)
        expect_moves(page, 3)
        route.press(page, 3, 4)
        expect_moves(newer, 4)
        button(newer, "Restart").click()
        expect_moves(page, 0)
    page.reload()
    button(page, "Undo").click()
    expect_moves(page, 4)


def test_a_tab_that_heard_nothing_catches_up_before_its_next_move(page, open_route):
    route = open_route(page, "square-mobius")
    turns = list(route.record["solution"]["moves"][:3])
    # A tab is sent no event for its own writing. This is also how release 1.0.0 saved a route.
    page.evaluate(
        "([id, turns]) => localStorage.setItem(`puzzlemill.play.${id}`, JSON.stringify(turns))",
        [route.id, turns],
    )
    route.press(page, 3, 4)
    expect_moves(page, 4)


@pytest.mark.parametrize("name", STEERINGS)
def test_an_adopted_answer_is_one_step_that_survives_a_reload(page, site, open_route, name):
    route = open_route(page, name)
    route.press(page, stop=2)
    moves = route.record["solution"]["moves"]
    answer = page.evaluate(
        """async ([question, moves]) => {
          const { layOutPuzzle } = await import("/static/play/table.js");
          const { Saved } = await import("/static/play/saved.js");
          const host = { question, saved: new Saved(question.id), mark: async () => ({}) };
          const game = layOutPuzzle(document.querySelector("main"), host);
          game.adopt(moves);
          return game.answer();
        }""",
        [site.get(f"/puzzles/{route.id}/question"), moves],
    )
    assert answer == moves
    page.reload()
    expect_verdict(page, "Solved")
    button(page, "Undo").click()
    expect_moves(page, 2)


@pytest.mark.parametrize("name", STEERINGS[:2])
def test_keys_play_on_after_a_button_and_space_does_not_press_it_again(page, open_route, name):
    route = open_route(page, name)
    route.press(page, stop=3)
    button(page, "Undo").click()
    page.keyboard.press("Space")
    expect_moves(page, 2)
    button(page, "Undo").press("Enter")
    page.keyboard.press("Space")
    expect_moves(page, 0)
    route.press(page, stop=2)
    page.keyboard.press("Space")
    expect_moves(page, 2)
    button(page, "Check").click()
    expect_verdict(page, "Not yet.")
    route.press(page, 2, 3)
    expect_moves(page, 3)


@pytest.mark.chromium_only("headless Firefox has no WebGL without a GPU")
def test_keys_play_on_after_a_3d_button_but_turn_the_view_that_has_the_focus(browser, open_route):
    with watched_page(browser, reduced_motion="reduce", viewport=PHONE["viewport"]) as page:
        route = open_route(page, "square-mobius")
        button(page, "Unroll").click()
        scrolled = page.evaluate("scrollY")
        route.press(page, stop=1)
        button(page, "Roll up").press("Enter")
        route.press(page, 1, 2)
        expect_moves(page, 2)
        assert page.evaluate("scrollY") == scrolled
        page.locator(".surface-frame").press(route.steps[2].key)
        expect_moves(page, 2)
        assert_accessible(page)


@pytest.mark.chromium_only("drags a finger through CDP")
@pytest.mark.parametrize("name", FLAT + GLUED)
def test_the_route_follows_a_finger_to_the_end(phone, open_route, name):
    route = open_route(phone, name)
    for stroke in route.strokes():
        drag_finger(phone, route.on_screen(phone, stroke))
    expect_moves(phone, len(route.steps))
    expect_verdict(phone, "Solved in the fewest moves!")


def test_a_tunnel_that_runs_over_a_seam_is_taken_by_tapping_its_letter(phone, site):
    routes = map(Route, site.fill(**DESIGNS["weave"], surface="klein", count=6, seed="1"))
    route = next(
        each
        for each in routes
        if any(step.is_seam and dist(step.start, step.aim) > 1.5 for step in each.steps)
    )
    visit(phone, site, route.record)
    for point in route.on_screen(phone, [step.aim for step in route.steps]):
        phone.touchscreen.tap(*point)
    expect_verdict(phone, "Solved in the fewest moves!")


@pytest.mark.parametrize("name", ["square-plane", "circle-plane", "snake-plane"])
def test_dragging_back_takes_the_route_back(page, open_route, name):
    route = open_route(page, name)
    points = route.on_screen(page, next(route.strokes())[:5])
    drag_mouse(page, [*points, points[3], points[2]])
    expect_moves(page, 2)


@pytest.mark.chromium_only("drags a finger through CDP")
def test_a_winding_drag_from_elsewhere_is_no_swipe(phone, open_route):
    route = open_route(phone, "snake-plane")
    x, y = max([(1, 1), (4, 4)], key=lambda point: dist(point, route.steps[0].start))
    drag_finger(phone, route.on_screen(phone, [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]))
    expect(phone.locator(".remark")).to_have_text("To trace a route, start from where you are.")
    expect_moves(phone, 0)


@pytest.mark.parametrize("name", ["snake-plane", "snake-klein", "square-mobius"])
def test_a_tap_that_is_not_in_line_makes_no_move(phone, open_route, name):
    route = open_route(phone, name)
    (x, y), (to_x, to_y) = route.steps[0].start, route.steps[0].aim
    middle = route.view["cols"] / 2, route.view["rows"] / 2
    aside = [(1 if at < half else -1) for at, half in zip((x, y), middle, strict=True)]
    askew = (to_x + aside[0], to_y) if to_x == x else (to_x, to_y + aside[1])
    phone.touchscreen.tap(*route.on_screen(phone, [askew])[0])
    expect(phone.locator(".remark")).to_contain_text("Tap a square in line")
    expect_moves(phone, 0)


@pytest.mark.parametrize("name", ["hex-plane", "triangle-plane", "circle-plane", "weave-plane"])
def test_a_tap_beyond_the_corridor_makes_no_move(phone, open_route, name):
    route = open_route(phone, name)
    phone.touchscreen.tap(*route.on_screen(phone, [route.steps[-1].aim])[0])
    expect(phone.locator(".remark")).to_have_text("Tap a cell along your corridor.")
    expect_moves(phone, 0)


@pytest.mark.parametrize("name", [name for name in ONE_OF_EACH if name in GLUED])
def test_the_seam_is_announced_on_the_step_that_crosses_it_either_way(page, open_route, name):
    route, remark = open_route(page, name), page.locator(".remark")
    over = route.first_seam
    route.press(page, stop=over + 1)
    forward = remark.inner_text()
    assert "seam" in forward
    for is_by_undo in [True] if "snake" in name else [True, False]:
        beyond, crossing = route.steps[over + 1], route.steps[over]
        page.keyboard.press(beyond.key)
        page.keyboard.press("z" if is_by_undo else beyond.back_key)
        expect_moves(page, over + 1)
        assert ("seam" in remark.inner_text()) == beyond.is_seam
        page.keyboard.press("z" if is_by_undo else crossing.back_key)
        expect(remark).to_contain_text("seam")
        rows = [word.strip(".") for word in remark.inner_text().split() if word[0].isdigit()]
        assert rows[::-1] == [word.strip(".") for word in forward.split() if word[0].isdigit()]
        page.keyboard.press(crossing.key)


@pytest.mark.parametrize("name", [name for name in ONE_OF_EACH if "snake" not in name])
def test_check_names_the_cell_as_the_page_does(page, open_route, name):
    open_route(page, name).press(page, stop=3)
    place = page.locator(".readout .visually-hidden").text_content().split(".")[0]
    button(page, "Check").click()
    expect_verdict(page, f"The route ends at {place.removeprefix('At ')}, not at the goal.")


@pytest.mark.parametrize("name", ["square-mobius", "circle-plane", "snake-klein", "large-plane"])
def test_board_and_buttons_fit_a_phone_on_its_side(phone, open_route, name):
    open_route(phone, name)
    for width, height in ((568, 320), (844, 390), (932, 430)):
        phone.set_viewport_size({"width": width, "height": height})
        for part in (".board", ".pad", ".actions"):
            box = phone.locator(part).bounding_box()
            assert box["x"] + box["width"] <= width, part
            assert box["y"] + box["height"] <= height, part
        assert phone.locator(".board").bounding_box()["height"] > 0.7 * height


@pytest.mark.chromium_only("Firefox has no such flash")
def test_a_tap_does_not_flash_the_board(phone, open_route):
    open_route(phone, "square-mobius")
    expect(phone.locator(".board")).to_have_css("-webkit-tap-highlight-color", "rgba(0, 0, 0, 0)")


@pytest.mark.chromium_only("Firefox cannot be given a dark scheme")
@pytest.mark.parametrize(
    ("device", "name"),
    [("phone", "circle-plane"), ("phone", "snake-klein"), ("desktop", "square-mobius")],
)
def test_each_state_of_a_game_is_accessible(browser, request, open_route, device, name):
    page = request.getfixturevalue(device)
    route = open_route(page, name)
    button(page, "Zoom in").click()
    button(page, "Check").click()
    for verdict in ("Not yet.", "Solved"):
        expect_verdict(page, verdict)
        assert_accessible_in_light_and_dark(page)
        route.press(page)
