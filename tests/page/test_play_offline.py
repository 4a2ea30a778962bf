"""Exported HTML files, played from a disk."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from puzzlemill import Bank
from puzzlemill.core.language import Language
from tests.support.accessibility import assert_accessible
from tests.support.banks import fill
from tests.support.browser import watched_page
from tests.support.playing import NO_WEBGL
from tests.support.solving import solve, steer

pytestmark = pytest.mark.xdist_group("play offline")

HOSTILE = "</script><script>alert(1)</script><!--<script>\u2028&amp; {x} %22"
WORDS = {"café": f"A {HOSTILE}", "ice cream": "<!-- cold", "race": "]]> </title>"}
DESIGNS = {
    "maze": {"kind": "maze", "rows": 4, "cols": 5, "surface": "mobius"},
    "obstacles": {"kind": "maze", "rows": 5, "cols": 5, "generator": "obstacles"},
    "hex": {"kind": "maze", "tiling": "hex", "rows": 4, "cols": 4, "surface": "cylinder"},
    "triangle": {"kind": "maze", "tiling": "triangle", "rows": 4, "cols": 6, "surface": "klein"},
    "circle": {"kind": "maze", "tiling": "circle", "rows": 3},
    "weave": {"kind": "maze", "tiling": "weave", "rows": 5, "cols": 5},
    "snake": {"kind": "snake", "surface": "torus", "foods": 2},
    "crossword": {"kind": "crossword", "words": WORDS, "require_all": True, "effort": 0},
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """Gives the record of one of the designs, and the address of its file."""
    folder = tmp_path_factory.mktemp("offline")

    def export(name, **options):
        record = records[name]
        bank.export(folder / "Mes énigmes #1", "html", where=[f"id={record['id']}"], **options)
        return record, (folder / "Mes énigmes #1" / f"{record['id']}.html").as_uri()

    with Bank(folder / "bank.db") as bank:
        fill(bank, *({**design, "count": 1, "seed": 1} for design in DESIGNS.values()))
        records = dict(zip(DESIGNS, bank, strict=True))
        yield export


@pytest.fixture(scope="module")
def screen(browser):
    with watched_page(browser, reduced_motion="reduce") as opened:
        opened.add_init_script(NO_WEBGL)
        yield opened


@pytest.fixture
def page(screen):
    """It must ask for nothing but the file that it is sent to."""
    requests = []

    def note(request):
        if not (request.is_navigation_request() or request.url.startswith("data:")):
            requests.append(request.url)

    screen.on("request", note)
    yield screen
    screen.remove_listener("request", note)
    screen.evaluate("localStorage.clear()")
    assert requests == []


def visit(page, address):
    page.goto(address)
    expect(page.locator(".game")).to_be_visible()


@pytest.mark.parametrize("name", DESIGNS)
def test_it_is_played_to_the_end_and_stays_solved(page, exported, name):
    record, address = exported(name)
    visit(page, address)
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".verdict")).to_contain_text("Not yet.")
    solve(page, record)
    expect(page.locator(".verdict")).to_contain_text("Solved")
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("Solved")


def test_progress_is_kept_for_each_puzzle(page, exported):
    (maze, address), (_, other) = exported("maze"), exported("obstacles")
    visit(page, address)
    steer(page, maze, 2)
    visit(page, other)
    expect(page.locator(".score")).to_contain_text("0 moves")
    visit(page, address)
    expect(page.locator(".score")).to_contain_text("2 moves")


def test_markup_in_a_clue_or_title_stays_text(page, exported):
    record, address = exported("crossword", title=HOSTILE)
    visit(page, address)
    for placed in record["puzzle"]["placements"]:
        expect(page.locator(".clues")).to_contain_text(" ".join(placed["clue"].split()))
    shown = " ".join(HOSTILE.split())
    expect(page.locator(".brand")).to_have_text(shown)
    assert page.title().endswith(shown)


@pytest.mark.chromium_only("The wording does not depend on the browser.")
@pytest.mark.parametrize("language", ["zh", "es", "fr", "de"])
def test_it_speaks_its_own_language(page, exported, language):
    say = Language(language).gettext
    record, address = exported("maze", lang=language)
    visit(page, address)
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("h1")).to_have_text(say("Maze"))
    solve(page, record)
    expect(page.locator(".verdict")).to_contain_text(say("It is a shortest route."))


def test_the_3d_view_is_drawn(browser, exported):
    with watched_page(browser, reduced_motion="reduce") as page:
        visit(page, exported("snake")[1])
        if not page.evaluate("Boolean(document.createElement('canvas').getContext('webgl2'))"):
            expect(page.locator("surface-viewer")).to_contain_text(re.compile("no WebGL 2"))
            pytest.skip("This browser has no WebGL 2 here.")

        def shows_the_snake():
            shot = Image.open(io.BytesIO(page.locator("surface-viewer canvas").screenshot()))
            colours = shot.convert("RGB").getcolors(shot.width * shot.height)
            return sum(count for count, (red, green, _) in colours if green > red + 60) > 500

        assert any(shows_the_snake() for _ in range(20))


@pytest.mark.chromium_only("Firefox cannot be given a dark scheme.")
@pytest.mark.parametrize(("name", "scheme"), [("maze", "light"), ("crossword", "dark")])
def test_it_is_accessible(page, exported, name, scheme):
    page.emulate_media(color_scheme=scheme)
    visit(page, exported(name)[1])
    assert_accessible(page)
