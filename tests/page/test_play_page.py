"""The play page round its game: languages, addresses, and all that can fail to arrive."""

import json
import re

import pytest
from playwright.sync_api import expect

from puzzlemill.core.language import Language
from puzzlemill.core.page_messages import page_messages
from tests.support.browser import watched_page
from tests.support.playing import (
    NO_STORAGE,
    NO_WEBGL,
    PHONE,
    assert_accessible_in_light_and_dark,
    button,
    expect_verdict,
    visit,
)
from tests.support.routes import Route, expect_moves

pytestmark = [pytest.mark.xdist_group("play-page"), pytest.mark.first_case_suffices]

FULL_STORAGE = "() => { Storage.prototype.setItem = () => { throw 1 } }"
JOBS = {
    "maze": {"kind": "maze", "rows": 4, "cols": 5, "surface": "mobius"},
    "circle": {"kind": "maze", "tiling": "circle", "rows": 3},
    "snake": {"kind": "snake", "surface": "torus"},
    "crossword": {"kind": "crossword", "words": "你好,一\n好人,二\n人民,三\n"},
}
ALL_TEXT = """() => [
  document.title,
  document.querySelector("main").textContent,
  ...[...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel),
].join(" ")"""
ONLY_A_DELAY = "the clock is Playwright's, which only Chromium takes"


@pytest.fixture(scope="module")
def records(site):
    return {name: site.fill(**job, count=1, seed="1")[0] for name, job in JOBS.items()}


@pytest.fixture
def maze(records):
    return records["maze"]


@pytest.fixture
def page(phone):
    return phone


@pytest.fixture
def own_page(browser):
    """For a test that leaves a script or a clock in its page."""
    with watched_page(browser, reduced_motion="reduce", **PHONE) as opened:
        opened.add_init_script(NO_WEBGL)
        yield opened


def hold(page, pattern):
    """Leave requests unanswered. The list gathers them."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


@pytest.mark.chromium_only("headless Firefox has no WebGL without a GPU")
def test_a_chinese_browser_is_shown_no_english(browser, site, records):
    with watched_page(browser, locale="zh-CN", reduced_motion="reduce", **PHONE) as page:
        for record in (*records.values(), {"id": "m" + "0" * 20}):
            page.goto(f"{site.url}/play/{record['id']}")
            if "kind" in record:
                button(page, "检查").click()
                expect_verdict(page, "还不对。")
            expect(page.locator("h1")).to_be_visible()
            expect(page.locator("html")).to_have_attribute("lang", "zh")
            words = set(re.findall("[A-Za-z]*[a-z]{2,}", page.evaluate(ALL_TEXT)))
            assert words <= {"Puzzlemill", "Shift", "Home", "Enter", "Tab", "Esc", "Ctrl"}


@pytest.mark.parametrize(
    ("ending", "lang"),
    [("?lang=zh-CN", "zh"), ("?lang=fr", "fr"), ("?lang=tlh", "en"), ("/?lang=DE_at", "de")],
)
def test_any_language_and_a_closing_slash_give_the_puzzle(page, site, maze, ending, lang):
    page.goto(f"{site.url}/play/{maze['id']}{ending}")
    expect(page.locator(".game")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", lang)
    Route(maze).press(page)
    expect_verdict(page, Language(lang).gettext("It is a shortest route."))


def test_the_switch_keeps_progress_even_with_no_storage(own_page, site, maze):
    page = own_page
    page.add_init_script(NO_STORAGE)
    route = Route(maze)
    visit(page, site, maze)
    expect(page.get_by_role("alert")).to_contain_text("cannot save your progress")
    assert_accessible_in_light_and_dark(page)
    route.press(page, stop=2)
    page.get_by_label("Language").select_option(label="Deutsch")
    expect(page.locator(".score")).to_have_text("2 Züge")
    page.keyboard.press("z")
    expect(page.locator(".score")).to_have_text("1 Zug")
    assert page.url.endswith("?lang=de")
    page.set_viewport_size({"width": 320, "height": 600})
    for lang in Language:
        page.locator(".languages").select_option(lang)
        expect(button(page, lang.gettext("Restart"))).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, lang


def test_a_switch_that_fails_leaves_the_game_as_it_was(page, site, maze):
    visit(page, site, maze)
    page.route("**/question?*", lambda route: route.abort())
    page.get_by_label("Language").select_option("es")
    expect(page.get_by_role("alert")).to_contain_text("The language could not be changed.")
    expect(page.get_by_label("Language")).to_have_value("en")
    assert_accessible_in_light_and_dark(page)
    button(page, "Undo").click()
    Route(maze).press(page)
    expect_verdict(page, "Solved")


def test_counts_take_each_languages_plural_forms(page, site):
    page.goto(f"{site.url}/static/dom.js")
    for lang in Language:
        counts = [0, 1, 2, 21, 1200]
        worded = page.evaluate(
            """async ([lang, messages, counts]) => {
              const { tn, useCatalogue } = await import("/static/language.js");
              useCatalogue(lang, messages);
              return counts.map((count) => tn("{count} move", "{count} moves", count));
            }""",
            [lang, page_messages(lang).messages, counts],
        )
        assert worded == [lang.ngettext("{count} move", "{count} moves", n) for n in counts]


def test_storage_that_fills_up_is_told_and_nothing_is_said_to_be_kept(own_page, site, maze):
    page = own_page
    visit(page, site, maze)
    expect(page.get_by_role("alert")).to_have_count(0)
    page.evaluate(FULL_STORAGE)
    page.route("**/api/**", lambda route: route.abort())
    Route(maze).press(page)
    expect(page.get_by_role("alert")).to_contain_text("cannot save your progress")
    expect_verdict(page, "The server cannot be reached. Leave this page open")
    page.add_init_script(NO_STORAGE)
    page.reload()
    expect(page.get_by_role("alert")).to_have_text("The server cannot be reached.")


@pytest.mark.chromium_only(ONLY_A_DELAY)
def test_a_request_that_hangs_is_given_up_and_can_be_tried_again(own_page, site, maze):
    page = own_page
    page.clock.install()
    hold(page, "**/question?*")
    with page.expect_request("**/question?*"):
        page.goto(f"{site.url}/play/{maze['id']}?lang=de")
    page.clock.fast_forward("00:31")
    expect(page.get_by_role("alert")).to_contain_text("Der Server hat zu lange nicht geantwortet.")
    assert_accessible_in_light_and_dark(page)
    page.unroute_all()
    hold(page, "**/check?*")
    button(page, "Erneut versuchen").click()
    with page.expect_request("**/check?*"):
        button(page, "Prüfen").click()
    page.clock.fast_forward("00:31")
    expect_verdict(page, "Nicht geprüft. Der Server hat zu lange nicht geantwortet.")


@pytest.mark.chromium_only(ONLY_A_DELAY)
@pytest.mark.parametrize(
    ("call", "answers", "seconds"),
    [
        ('get("/jobs")', "", 30),
        ('get("/banks/a/changes", { wait: 300 })', "", 330),
        ('post("/preview", {})', "", 60),
        ('post("/preview", {})', "health", None),
        ('post("/word-lists", new Blob(["a"]))', "health", None),
        ('send("/banks/a/export")', "health", None),
        ('get("/jobs")', "headers", 30),
        ('get("/jobs")', "headers and a trickle", None),
    ],
)
def test_only_silence_ends_a_request(own_page, site, call, answers, seconds):
    page = own_page
    page.goto(f"{site.url}/static/dom.js")
    page.clock.install(time=0)
    page.clock.pause_at(10)
    page.evaluate(
        """async (answers) => {
          window.api = await import("/static/api.js");
          window.fetch = (url, { signal }) => new Promise((resolve, reject) => {
            if (!`${url}`.endsWith("/healthz")) {
              const began = Date.now();
              signal.addEventListener("abort", () => (window.waited = Date.now() - began));
            }
            signal.onabort = () => reject(signal.reason);
            const start = (stream) => {
              signal.onabort = () => stream.error(signal.reason);
              const drip = () => stream.enqueue(Uint8Array.of(32));
              if (answers.includes("trickle")) setInterval(drip, 20_000);
            };
            if (answers.includes("headers")) resolve(new Response(new ReadableStream({ start })));
            if (answers === "health" && `${url}`.endsWith("/healthz")) resolve(new Response());
          });
        }""",
        answers,
    )
    page.evaluate(f"() => {{ window.failure = api.{call}.catch((error) => error); }}")
    page.clock.run_for("20:00")
    assert page.evaluate("window.waited") == (seconds and seconds * 1000)
    if seconds:
        assert page.evaluate("async () => (await failure).isPassing")


@pytest.mark.parametrize("script", ["play/main.js", "boards/maze.js"])
def test_a_script_that_fails_to_load_is_told_at_once(page, site, maze, script):
    page.route(f"**/{script}", lambda route: route.abort())
    page.goto(f"{site.url}/play/{maze['id']}?lang=es")
    assert page.get_by_role("alert").is_visible()
    expect(page.get_by_role("alert")).to_contain_text("La página no se ha cargado.")
    expect(page.get_by_role("status")).to_have_count(0)
    assert_accessible_in_light_and_dark(page)
    page.unroute_all()
    page.get_by_role("link", name="Reintentar").click()
    expect_moves(page, 0)


def test_with_no_script_at_all_the_failure_is_told_after_a_while(page, site, maze):
    page.route("**/*.js", lambda route: route.abort())
    page.goto(f"{site.url}/play/{maze['id']}")
    page.evaluate("document.getAnimations().forEach((each) => (each.currentTime = 0))")
    assert page.get_by_role("status").is_visible()
    assert not page.get_by_role("alert").is_visible()
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    expect(page.get_by_role("alert")).to_contain_text("The page has not loaded.")


@pytest.mark.chromium_only("reads the answers' bodies")
def test_a_plain_link_gives_neither_hints_nor_answers(own_page, site, records):
    page = own_page
    for record in records.values():
        answers = []
        page.on("response", lambda response, answers=answers: answers.append(response))
        page.goto(f"{site.url}/play/{record['id']}?hints=true&answers=true")
        button(page, "Check").click()
        expect_verdict(page, "Not yet.")
        offers = page.get_by_role("button", name=re.compile("hint|answer|reveal|solution", re.I))
        expect(offers).to_have_count(0)
        asked = [each for each in answers if "/api/" in each.url]
        assert [each.url.split("?")[0].rpartition("/")[2] for each in asked] == [
            "question",
            "check",
        ]
        told = json.dumps([each.json() for each in asked], ensure_ascii=False)
        words = [each["word"] for each in record["puzzle"].get("placements", [])]
        for secret in [*(words or [record["solution"]["moves"]]), "solution", "seed"]:
            assert f'"{secret}"' not in told
