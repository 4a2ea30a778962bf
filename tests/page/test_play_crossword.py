"""A pupil's work on a crossword: none of it is lost, and the keys go on playing."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    button,
    expect_letters,
    expect_verdict,
    square,
    visit,
)

pytestmark = pytest.mark.xdist_group("play-crossword")

# The ring is CAT across the top, COW and TOE down the sides, and WOE across the bottom.
TOP, LEFT = [(0, 0), (0, 1), (0, 2)], [(0, 0), (1, 0), (2, 0)]
RIGHT, BOTTOM = [(0, 2), (1, 2), (2, 2)], [(2, 0), (2, 1), (2, 2)]
ASLEEP = """
  for (const type of ["storage", "focus", "visibilitychange"]) {
    addEventListener(type, (event) => event.stopImmediatePropagation(), true);
  }
"""
composes = pytest.mark.chromium_only("composes through CDP")


@pytest.fixture
def page(desktop):
    return desktop


@pytest.fixture
def other_tab(page):
    with page.context.new_page() as opened:
        yield opened


@pytest.fixture(scope="module")
def ring(site):
    words = "cat,Purrer\ncow,Mooer\ntoe,Digit\nwoe,Grief\n"
    pattern = ["...", ".#.", "..."]
    [record] = site.fill(
        kind="crossword", count=1, seed="2", generator="dense", pattern=pattern, words=words
    )
    assert "".join(record["puzzle"]["grid"][0]) == "CAT"
    return record


def enter(page, name, text):
    """Type from the start of the entry whose clue has this name."""
    page.locator(".clues button", has_text=name).click()
    page.keyboard.type(text)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def compose(page, text):
    device = page.context.new_cdp_session(page)
    ends = {"selectionStart": len(text), "selectionEnd": len(text)}
    device.send("Input.imeSetComposition", {"text": text, **ends})
    device.detach()


def shown(page):
    return "".join(page.locator(".letter").all_inner_texts())


def test_two_tabs_play_one_game(page, other_tab, site, ring):
    visit(page, site, ring)
    visit(other_tab, site, ring)
    enter(other_tab, "Grief", "woe")
    button(other_tab, "Check").click()
    expect(page.locator(".mark.right")).to_have_count(1)
    page.keyboard.type("c")
    expect_letters(other_tab, [TOP[0], *BOTTOM], "CWOE")
    button(other_tab, "Undo").click()
    expect_letters(page, [TOP[0], *BOTTOM], ["", *"WOE"])


@pytest.mark.parametrize(
    ("key", "left"), [("t", "CATWOE"), ("Backspace", "CWOE"), ("Control+z", "CA")]
)
def test_a_tab_that_slept_catches_up_before_its_next_key(page, other_tab, site, ring, key, left):
    other_tab.add_init_script(ASLEEP)
    visit(other_tab, site, ring)
    other_tab.keyboard.type("ca")
    visit(page, site, ring)
    enter(page, "Grief", "woe")
    other_tab.wait_for_function("() => Object.values(localStorage).join().includes('\"e\"')")
    assert shown(other_tab) == "CA"
    other_tab.keyboard.press(key)
    assert shown(other_tab) == left
    other_tab.reload()
    expect(other_tab.locator(".game")).to_be_visible()
    assert shown(other_tab) == left


def test_a_page_that_comes_back_from_the_cache_shows_what_was_done_meanwhile(page, site, ring):
    visit(page, site, ring)
    # A page is sent no event for its own writing, just as for any while it is in the cache.
    page.evaluate(
        """(key) => {
          localStorage.setItem(key, '["c", "a", "t"]');
          dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
        }""",
        f"puzzlemill.play.{ring['id']}",
    )
    expect_letters(page, TOP, "CAT")


@pytest.mark.parametrize("notes", [None, "{", '{"steps": [7], "marks": {"1 across": 1}}'])
def test_letters_saved_by_release_1_0_0_open_whatever_the_notes(page, site, ring, notes):
    stored = {f"puzzlemill.play.{ring['id']}": json.dumps([*"caT", "", "", "o", "", "", ""])}
    stored |= {f"puzzlemill.notes.{ring['id']}": notes} if notes else {}
    page.goto(f"{site.url}/static/dom.js")
    page.evaluate("stored => Object.assign(localStorage, stored) && null", stored)
    visit(page, site, ring)
    button(page, "Undo").click()
    assert shown(page) == "CATO"


def test_saved_progress_uses_any_store_and_never_writes_over_newer_work(page, site):
    page.goto(f"{site.url}/static/dom.js")
    told, left, kept = page.evaluate(
        """async () => {
          const { Saved } = await import("./play/saved.js");
          const items = new Map();
          const getItem = (key) => items.get(key) ?? null;
          const store = { getItem, setItem: (key, text) => items.set(key, text) };
          const full = { getItem, setItem() { throw new Error("No room."); } };
          const [older, newer, told] = [new Saved("m1", store), new Saved("m1", store), []];
          older.onChange((progress) => told.push(progress));
          newer.write(["R", "D"]);
          older.write(["L"]);
          return [told, newer.read(), [newer.isKept, new Saved("m1", full).isKept]];
        }"""
    )
    assert (told, left, kept) == ([["R", "D"]], ["R", "D"], [True, False])


def test_restart_asks_and_is_undone_even_after_a_reload(page, site, ring):
    visit(page, site, ring)
    page.keyboard.type("cat")
    button(page, "Check").click()
    expect(page.locator(".mark.right")).to_have_count(1)
    for refusal in ("Escape", "Enter"):
        button(page, "Restart").click()
        expect(page.get_by_role("dialog", name="Start again?")).to_be_visible()
        press(page, "x", refusal)
        expect(page.get_by_role("dialog")).to_be_hidden()
        assert shown(page) == "CAT"
    button(page, "Restart").click()
    button(page, "Empty the grid").click()
    enter(page, "Purrer", "cat")
    expect(page.locator(".mark.right")).to_have_count(0)
    page.reload()
    button(page, "Undo").click()
    assert shown(page) == ""
    button(page, "Undo").click()
    assert shown(page) == "CAT"
    expect(page.locator(".mark.right")).to_have_count(1)


@composes
@pytest.mark.parametrize("ending", ["square", "clue", "commit", "blur", "reload"])
def test_unfinished_pinyin_is_dropped_however_it_ends(page, site, ending):
    words = "一心一意,专心\n三心二意,不专心\n"
    [record] = site.fill(kind="crossword", count=1, seed="1", words=words, effort=5)
    first, second = record["puzzle"]["placements"]
    visit(page, site, record)
    page.keyboard.insert_text(first["word"])
    page.keyboard.press("Enter")
    compose(page, "san xin er")
    {
        "square": square(page, first["cells"][0]).click,
        "clue": page.locator(".clues button").first.click,
        # Some systems commit the spelling as it stands, before the page hears of the tap.
        "commit": lambda: page.keyboard.insert_text("san xin er"),
        "blur": page.locator("h1").click,
        "reload": page.reload,
    }[ending]()
    expect_letters(page, first["cells"], first["word"])
    assert shown(page) == first["word"]
    page.locator(".clues button").last.click()
    compose(page, "san xin er yi")
    page.keyboard.insert_text(second["word"])
    expect_verdict(page, "Solved!")


@composes
@pytest.mark.parametrize("words", ["rabbit\ntiger\n", "사과나무\n나비\n", "ねこ\nこあら\n"])
def test_a_composed_word_in_the_puzzles_own_letters_is_kept_at_a_tap(page, site, words):
    [record] = site.fill(kind="crossword", count=1, seed="1", words=words, effort=5)
    first, second = record["puzzle"]["placements"]
    visit(page, site, record)
    compose(page, first["word"])
    expect_letters(page, first["cells"], first["word"])
    square(page, second["cells"][-1]).click()
    assert shown(page) == first["word"]


def test_the_keys_go_on_playing_after_a_button_or_a_click_elsewhere(page, site, ring):
    visit(page, site, ring)
    enter(page, "Grief", "woe")
    enter(page, "Purrer", "x")
    button(page, "Undo").click()
    press(page, "Space", "c")
    assert shown(page) == "CWOE"
    expect(page.locator(".prompt b")).to_have_text("1 down")
    button(page, "Check").click()
    press(page, "o")
    expect_letters(page, LEFT, "COW")
    page.locator("h1").click()
    press(page, "Home", "ArrowRight", "ArrowRight")
    button(page, "Check").focus()
    press(page, "a")
    expect_letters(page, TOP[:2], "CA")


def test_words_marked_right_stay_as_they_are_and_marks_outlast_a_reload(page, site, ring):
    visit(page, site, ring)
    enter(page, "Purrer", "cat")
    enter(page, "Grief", "wax")
    button(page, "Check").click()
    expect(page.locator(".mark.right")).to_have_count(1)
    page.reload()
    expect(page.locator(".mark:not(:empty)")).to_have_text(["right", "wrong"])
    enter(page, "Purrer", "dog")
    press(page, "Delete", *["Backspace"] * 3)
    expect_letters(page, TOP, "CAT")
    # A crossing word is typed whole, whatever its first letter, or without that letter.
    for typed, letters in (("toe", "TOE"), ("xyz", "TYZ"), ("ip", "TIP")):
        enter(page, "Digit", typed)
        expect_letters(page, RIGHT, letters)
    press(page, *["Backspace"] * 4)
    expect_letters(page, RIGHT, ["T", "", ""])


def test_a_numbered_square_chooses_the_word_that_starts_there(page, site, ring):
    visit(page, site, ring)
    # The cursor is on the square already, at the end of 1 across.
    press(page, "End")
    for cell, name in (
        (RIGHT[0], "2 down"),
        (BOTTOM[0], "3 across"),
        (BOTTOM[0], "1 down"),
        (TOP[0], "1 down"),
        (TOP[0], "1 across"),
    ):
        square(page, cell).click()
        expect(page.locator(".prompt b")).to_have_text(name)


def test_a_host_reads_the_game_and_has_it_adopt_an_answer_as_one_step(page, site, ring):
    page.goto(f"{site.url}/static/dom.js")
    answer, standing = page.evaluate(
        """async (question) => {
          const { layOutPuzzle } = await import("./play/table.js");
          const { Saved } = await import("./play/saved.js");
          const game = layOutPuzzle(document.body, { question, saved: new Saved(question.id) });
          game.adopt({ "1 across": "CAT", "3 across": ["W", "", "E"] });
          game.adopt({ "1 down": ["", "O", ""] });
          return [game.answer(), game.standing()];
        }""",
        site.get(f"/puzzles/{ring['id']}/question"),
    )
    assert answer == {"1 across": "CAT", "1 down": "COW"}
    assert standing.pop("answer")["3 across"] == ["W", "", "E"]
    assert standing == {"entry": "1 down", "row": 2, "col": 0}
    for left in ("CATWE", ""):
        button(page, "Undo").click()
        assert shown(page) == left
