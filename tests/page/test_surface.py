"""The 3D view: its forms glue as the surfaces do, its labels read, and it rests when it can."""

import io
from itertools import combinations
from math import dist

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import puzzlemill
from puzzlemill.core.surface import DIRECTIONS, OFFSETS, Surface
from puzzlemill.engines import crossword
from tests.support.browser import watched_page
from tests.support.commands import wait_until

pytestmark = pytest.mark.xdist_group("play")

GLUED = ["cylinder", "mobius", "torus", "klein"]
LIES = [(0.5, 0), (0.28, 0), (0.83, 0.31), (-1.4, -0.77), (2.05, 0.5)]

COUNT_DRAWS = """
  window.draws = 0;
  const { clear } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.clear = function (mask) {
    window.draws++;
    window.gl = this;
    clear.call(this, mask);
  };
  window.drawsIn = async (frames) => {
    const before = draws;
    while (frames-- && draws === before) await new Promise(requestAnimationFrame);
    return draws - before;
  };
"""


@pytest.fixture(scope="module")
def page(browser, site):
    with watched_page(browser, viewport={"width": 420, "height": 500}) as opened:
        opened.add_init_script(COUNT_DRAWS)
        opened.goto(f"{site.url}/static/dom.js")
        opened.add_style_tag(url="base.css")
        yield opened


def in_space(page, surface, lie, points):
    """Where points of the grid, each given as a row and a column, lie on its form."""
    view = {"surface": surface.name, "rows": surface.rows, "cols": surface.cols}
    return page.evaluate(
        """async ([view, [along, around], points]) => {
          const { Surface } = await import("./boards/geometry.js");
          const { Form } = await import("./surface/forms.js");
          const sheet = new Form(new Surface(view)).sheet({ along, around, rolled: 1 });
          return points.map(([row, col]) => sheet(col / view.cols)(row / view.rows));
        }""",
        [view, list(lie), [list(point) for point in points]],
    )


def show(page, kind, motion="reduce", **params):
    record = puzzlemill.make(kind, seed=1, **params)
    view = crossword.ENGINE.view(record["puzzle"]) if kind == "crossword" else record["puzzle"]
    page.emulate_media(reduced_motion=motion, color_scheme="light")
    page.evaluate(
        """async (puzzle) => {
          const { showcase } = await import("./surface/showcase.js");
          document.body.replaceChildren(showcase(puzzle));
          while (!(await drawsIn(1)));
        }""",
        {"kind": kind, "view": view, "record": record},
    )
    return record


def picture(page):
    page.evaluate("drawsIn(3)")
    shot = page.screenshot(clip=page.locator("canvas").bounding_box())
    return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), int)[8:-8, 8:-8]


def differ(one, other):
    return (abs(one - other).max(axis=2) > 40).mean() > 0.002


def is_resting(page):
    """Whether the view stops drawing, once any movement that was under way has ended."""
    return wait_until(lambda: page.evaluate("drawsIn(6)") == 0)


def wait_for_turning(page):
    page.evaluate("async () => { for (const goal = draws + 3; draws < goal; ) await drawsIn(1); }")


@pytest.mark.parametrize("name", GLUED)
@pytest.mark.parametrize(("rows", "cols"), [(4, 7), (3, 30), (9, 3)])
def test_two_cells_share_a_side_in_space_exactly_when_they_are_neighbours(page, name, rows, cols):
    surface = Surface(name, rows, cols)
    sides = [(surface.cell(index), way) for index in range(surface.size) for way in DIRECTIONS]
    # A point just inside the middle of each side, so that each belongs to one cell.
    points = [
        (row + 0.5 + OFFSETS[way][0] * 0.4999999, col + 0.5 + OFFSETS[way][1] * 0.4999999)
        for (row, col), way in sides
    ]
    glued = {
        frozenset([(cell, way), (beyond, way ^ 2)])
        for cell, way in sides
        if (beyond := surface.step(cell, way))
    }
    for lie in LIES:
        places = zip(sides, in_space(page, surface, lie, points), strict=True)
        pairs = combinations(places, 2)
        assert {frozenset([a, b]) for (a, at), (b, to) in pairs if dist(at, to) < 1e-4} == glued


@pytest.mark.parametrize("name", GLUED)
def test_the_sheet_is_not_torn_where_the_ends_of_its_form_meet(page, name):
    surface = Surface(name, 5, 5)
    for lie in LIES[2:]:
        line = np.array(in_space(page, surface, lie, [(1.2, col / 200) for col in range(1001)]))
        assert np.linalg.norm(np.diff(line, axis=0), axis=1).max() < 0.06


@pytest.mark.parametrize("name", GLUED)
def test_a_label_is_unmirrored_and_upright_from_any_side(page, name):
    labels = page.evaluate(
        """async (name) => {
          const { Surface } = await import("./boards/geometry.js");
          const { Form } = await import("./surface/forms.js");
          const { inView, patchesOf, projected } = await import("./surface/mesh.js");
          const surface = new Surface({ surface: name, rows: 40, cols: 60 });
          return Array.from({ length: 300 }, (_, n) => {
            const pose = { along: n * 0.37, around: n * 0.13, rolled: 1, yaw: n, pitch: n * 0.7 };
            const at = [((n * 7) % 60) + 0.5, ((n * 11) % 40) + 0.5];
            const label = { at, size: 0.02, tile: [0, 0, 1] };
            const { vertices } = patchesOf(inView(new Form(surface), pose), surface, [label]);
            return [0, 8, 16].map((first) => [
              ...projected(vertices.slice(first)), vertices[first + 6], vertices[first + 7],
            ]);
          });
        }""",
        name,
    )
    checked = 0
    for corners in np.array(labels):
        sides = corners[1:] - corners[0]
        # Where the glyph's own rightward and downward go on the screen, whose y is up.
        right, down = axes = np.linalg.solve(sides[:, 2:], sides[:, :2])
        if np.linalg.cond(axes) < 3:  # The rest are seen almost edge on.
            checked += 1
            assert right[0] > 0 > down[1]
            assert np.linalg.det(axes) < 0
    assert checked > 120


@pytest.mark.parametrize("name", GLUED)
def test_the_route_and_the_seam_are_drawn_with_no_gpu(page, name):
    show(page, "maze", surface=name, rows=5, cols=8)
    red, green, blue = picture(page).transpose(2, 0, 1)
    assert (red > green + 80).mean() > 0.01
    assert (blue > red + 80).mean() > 0.001


def test_the_chosen_word_is_highlighted_on_both_sides_of_the_seam(page):
    show(page, "crossword", surface="mobius", words="animals", word_count=6, effort=50)
    expect(page.locator("option:checked")).to_contain_text("over the seam")
    before = picture(page)
    red, _, blue = before.transpose(2, 0, 1)
    front = before.shape[0] // 2
    seam = np.median(np.nonzero((blue > red + 80)[front:])[1])
    word = np.nonzero(red > blue + 50)[1]
    assert min((word < seam - 5).sum(), (word > seam + 5).sum()) > 50
    page.get_by_label("Word").select_option(index=5)
    assert differ(before, picture(page))


def test_it_turns_by_drag_and_by_keyboard_and_unrolls(page):
    show(page, "snake", surface="klein")
    home = picture(page)
    page.mouse.move(200, 150)
    page.mouse.down()
    page.mouse.move(260, 170)
    page.mouse.up()
    assert differ(home, picture(page))
    page.keyboard.press("Home")
    assert not differ(home, picture(page))
    page.keyboard.press("ArrowLeft")
    assert differ(home, picture(page))
    page.get_by_role("button", name="Unroll").click()
    assert differ(home, picture(page))
    page.get_by_role("button", name="Roll up").click()
    assert not differ(home, picture(page))


def test_it_stays_still_for_those_who_prefer_reduced_motion(page):
    show(page, "maze", surface="torus", rows=4, cols=4)
    assert is_resting(page)


def test_it_stops_when_reduced_motion_is_turned_on_but_not_when_it_is_turned_off(page):
    def prefer(motion):
        page.evaluate("""() => {
          window.query = matchMedia("(prefers-reduced-motion: reduce)");
          window.changed = new Promise((done) => (query.onchange = done));
        }""")
        page.emulate_media(reduced_motion=motion)
        page.evaluate("changed.then(() => {})")

    show(page, "maze", surface="torus", rows=4, cols=4)
    page.get_by_role("button", name="Turn").click()
    prefer("no-preference")
    assert page.get_by_role("button", name="Pause").is_visible()
    prefer("reduce")
    assert is_resting(page)


def test_it_draws_nothing_while_paused_out_of_sight_or_removed(page):
    show(page, "maze", "no-preference", surface="torus", rows=4, cols=4)
    wait_for_turning(page)
    page.get_by_role("button", name="Pause").click()
    assert is_resting(page)
    page.get_by_role("button", name="Turn").click()
    wait_for_turning(page)
    page.evaluate("document.body.style.paddingTop = '200vh'")
    page.evaluate("scrollTo(0, 0)")
    assert is_resting(page)
    page.evaluate("document.body.style.paddingTop = ''")
    wait_for_turning(page)
    page.evaluate("document.body.replaceChildren()")
    assert is_resting(page)
    assert page.evaluate("gl.isContextLost()")


def test_the_plane_and_an_unknown_kind_have_no_showcase(page):
    shown = page.evaluate(
        'async (puzzles) => puzzles.map((await import("./surface/showcase.js")).showcase)',
        [
            {"kind": "maze", "view": {"surface": "plane"}},
            {"kind": "sudoku", "view": {"surface": "torus"}},
        ],
    )
    assert shown == [None, None]
